"""Follows one stage from rest, through a disturbance, to the episode that it was."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from firmware.sensing.facts import Cause, Episode, Fact, Falling, Reweighed, Settled, Touched
from firmware.sensing.motion import FILTER_READS, STILL_S, Motion, odds
from firmware.sensing.rest import UNNOTICED_S, WEIGHING_S, Rest
from firmware.sensing.shapes import Readers
from hal.parts import Stage

# These say when the referee is told, which trades its work against its delay. It weighs the chances itself.
_SURE, _LIKELY, _CONCEIVABLE = 0.92, 0.5, 0.003
_ALARM, _PLAIN_ODDS, _NEWS_ODDS = 0.3, 7.0, 1.0
_DEEP_CARDS, _DEEPER, _DEEP_ALARM = 2.0, 1.4, 0.03  # so much has gone that each further loss is news
_LIKELY_FOR_S, _STILL_FOR_S = 0.6, 1.8  # then a stage is weighed, though it is not surely free
_SECOND_LOOKS_S = (0.35, 0.9, WEIGHING_S)
_NEWS_CARDS, _WORTH_TELLING_CARDS = 0.03, 0.7  # of a second look, and of a shift that is surely the room's
_ROUGH_CARDS = 0.05  # a step with this error is worth a second look before the last

_SHORTEST_SHAKE_S = 0.5  # a gentle hand looks like a gust for this long
_LONGEST_SHAKE_S = 3.0  # then it is this room's way
_TUMBLING_S = 0.6  # a piece falls half a metre and bounces in this time
_NOISE_S = 2.2  # most jolts are over by then
_RESTLESS_S = 30.0  # even tidying hands pause within this


@dataclass
class _Watch:
    """An episode that has been told, and may be told better."""

    motion: Motion
    still_since_s: float
    weight_before: float
    told: Settled | None = None
    looks: int = 0


class StageTracker:
    """`weight` is the resting weight less `drift`, so it changes only by an episode's step."""

    def __init__(
        self,
        stage: Stage,
        rest: Rest,
        drift: float,
        other: Callable[[], "StageTracker | None"],
        readers: Readers,
    ) -> None:
        self.rest = rest
        self.weight = rest.level - drift
        self.motion: Motion | None = None
        self.noisy = False
        self._stage, self._other, self._readers = stage, other, readers
        self._watch: _Watch | None = None
        self._outlier = self._touched = False
        self._alarm_odds: float | None = None
        self._alarm_depth = 0.0
        self._doubted_s = 0.0  # when it was last unlikely to be over
        self._hand_elsewhere_s: float | None = None

    @property
    def drift(self) -> float:
        return (self.motion.base if self.motion else self.rest.level) - self.weight

    @property
    def hand_since_s(self) -> float | None:
        return self.motion.hand_from_s if self.motion and self._touched else None

    def add(self, t_s: float, level: float) -> list[Fact] | None:
        rest = self.rest
        rest.keep(t_s, level)
        if self.motion:
            return self._move(self.motion, t_s, level)
        if rest.holds(level):
            self._outlier = False
            return self._look_again(self._watch, t_s, level) if self._watch else None
        if rest.sharp and not self._outlier:  # nothing real begins and ends within one quick conversion
            self._outlier = True
            return None
        facts = self._last_look(self._watch, t_s) if self._watch else []
        other = self._other()
        self.motion = Motion(rest, t_s, other.rest if other else None, self._readers(self._stage, rest.sharp))
        self._watch = self._alarm_odds = self._hand_elsewhere_s = None
        self._outlier, self._touched, self._doubted_s, self._alarm_depth = False, False, t_s, 0.0
        return facts + self._move(self.motion, t_s, level)

    def _move(self, motion: Motion, t_s: float, level: float) -> list[Fact]:
        if not motion.add(t_s, level):
            return []
        reading, lasted_s = motion.reading, t_s - motion.began_s
        noise = reading.chances[Cause.NOISE]
        self.noisy = (noise > _SURE and lasted_s > _NOISE_S) or lasted_s > _RESTLESS_S
        motion.released_s = t_s - reading.since_release_s
        if motion.onset_s > t_s - UNNOTICED_S and (other := self._other()) and other.motion:
            self._note_hand_elsewhere(motion, other)
        facts: list[Fact] = []
        if not self._touched and reading.hand > _SURE and motion.hand_from_s is not None:
            self._touched = True
            facts.append(Touched(t_s, self._stage, motion.hand_from_s))
        if reading.settled < _LIKELY or noise > _LIKELY:
            self._doubted_s = t_s
        if noise < _LIKELY and self._is_over(motion, t_s):
            return facts + self._settle(motion, t_s)
        return facts + self._alarm(motion)

    def _note_hand_elsewhere(self, motion: Motion, other: "StageTracker") -> None:
        assert other.motion
        since_s = other.hand_since_s
        if since_s is not None and since_s < motion.onset_s and other.motion.reading.hand > _LIKELY:
            self._hand_elsewhere_s = since_s

    def _is_over(self, motion: Motion, t_s: float) -> bool:
        reading, lasted_s = motion.reading, t_s - motion.began_s
        tumbling = (
            reading.fall > _LIKELY
            and t_s - motion.onset_s < _TUMBLING_S
            and not self._is_still(t_s - STILL_S)
        )
        if tumbling:
            return False
        if reading.settled > _SURE or t_s - self._doubted_s > _LIKELY_FOR_S:
            if reading.untouched < _LIKELY or lasted_s > _LONGEST_SHAKE_S:
                return True
            return lasted_s > _SHORTEST_SHAKE_S and self._is_still(t_s - _SHORTEST_SHAKE_S / 2)
        return lasted_s > _STILL_FOR_S and self._is_still(t_s - _STILL_FOR_S)

    def _is_still(self, from_s: float) -> bool:
        weights = self.rest.between(from_s) or self.rest.weights[-1:]
        return max(weights) - min(weights) < 2 * self.rest.band

    def _alarm(self, motion: Motion) -> list[Fact]:
        told, fall = self._alarm_odds, motion.reading.fall
        now = min(max(odds(fall), odds(_ALARM) - _NEWS_ODDS), _PLAIN_ODDS)
        news = fall > _ALARM if told is None else abs(now - told) > _NEWS_ODDS
        deeper = fall > _DEEP_ALARM and motion.depth > max(_DEEP_CARDS, _DEEPER * self._alarm_depth)
        if not (news or (deeper and self.rest.sharp)):  # on a slow chip, repeats only delay the call
            return []
        self._alarm_odds, self._alarm_depth = now, motion.depth
        described = {**motion.described(), "hand_elsewhere_s": self._hand_elsewhere_s}
        return [Falling(at_s=motion.now_s, stage=self._stage, depth=motion.depth, **described)]

    def _settle(self, motion: Motion, t_s: float) -> list[Fact]:
        rest, reading = self.rest, motion.reading
        self.motion = None
        if reading.untouched > _LIKELY:
            rest.shook(motion.began_s)
        if reading.untouched > 1 - _CONCEIVABLE and not self._touched and self._alarm_odds is None:
            level, error = rest.mean(since_s := t_s - _SHORTEST_SHAKE_S)
            shifted = abs(motion.step(level, t_s)) > 3 * math.hypot(error, motion.base_error)
            if abs(motion.step(level, t_s)) < _WORTH_TELLING_CARDS:
                rest.resume(level, since_s if shifted else None)
                return []
        # The filter has shown all of the last change since then.
        since_s = min(self._doubted_s + rest.period_s * FILTER_READS / 2, t_s) - STILL_S - rest.period_s / 2
        since_s = max(since_s, t_s - _LIKELY_FOR_S)
        if rest.sharp and not self._is_still(since_s) and self._is_still(t_s - STILL_S):
            since_s = t_s - STILL_S  # the last of a fall or a swing would spoil the mean
        self._watch = _Watch(motion, since_s, self.weight)
        return [self._weigh(self._watch, Episode, t_s, t_s)]

    def _look_again(self, watch: _Watch, t_s: float, level: float) -> list[Fact] | None:
        assert watch.told
        in_doubt = watch.motion.reading.hand > _CONCEIVABLE and watch.looks + 1 < len(_SECOND_LOOKS_S)
        if in_doubt:
            watch.motion.add(t_s, level)
        if t_s - watch.still_since_s < _SECOND_LOOKS_S[watch.looks]:
            return None
        watch.looks += 1
        if watch.looks == len(_SECOND_LOOKS_S):
            self._watch = None
        elif not (watch.motion.now_s > watch.told.at_s or watch.told.error > _ROUGH_CARDS):
            return None
        return self._reweigh(watch, t_s, t_s)

    def _last_look(self, watch: _Watch, t_s: float) -> list[Fact]:
        """The next disturbance has begun, and must start from the same weight as this one ends at."""
        assert watch.told
        return self._reweigh(watch, t_s, t_s - UNNOTICED_S) if t_s - UNNOTICED_S > watch.told.at_s else []

    def _reweigh(self, watch: _Watch, t_s: float, until_s: float) -> list[Fact]:
        told, weight = watch.told, self.weight
        fact = self._weigh(watch, Reweighed, t_s, until_s)
        assert told
        if abs(fact.step - told.step) + told.error - fact.error > _NEWS_CARDS:
            return [fact]
        if told.held_cost < _PLAIN_ODDS / 2 and abs(fact.held_cost - told.held_cost) > _NEWS_ODDS / 2:
            return [fact]
        watch.told, self.weight = told, weight
        return []

    def _weigh(
        self, watch: _Watch, kind: type[Episode | Reweighed], t_s: float, until_s: float
    ) -> Episode | Reweighed:
        motion, shapes, held = watch.motion, watch.motion.shapes, watch.motion.reading.hand
        level, error = self.rest.mean(watch.still_since_s, until_s)
        step = motion.step(level, (watch.still_since_s + until_s) / 2)
        described = motion.described(step)
        self.weight = watch.weight_before + step
        if kind is Episode or self._watch:
            self.rest.resume(level, watch.still_since_s)
        held_cost = shapes.cost(Cause.HAND, held)
        described["costs"][Cause.HAND] = shapes.cost(
            Cause.HAND, motion.reading.chances[Cause.HAND] * (1 - held)
        )
        watch.told = told = kind(
            at_s=t_s,
            stage=self._stage,
            hand_elsewhere_s=self._hand_elsewhere_s,
            weight=self.weight,
            step=step,
            error=math.hypot(error, motion.base_error),
            shape_costs={
                cause: cost - shapes.step_cost(cause, step) for cause, cost in described["costs"].items()
            },
            held_cost=held_cost,
            lull=motion.lull(self.rest, step),
            **described,
        )
        return told
