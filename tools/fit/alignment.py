"""Finds the story that each simulated game really was, and notes every choice and wait in it.

Counting those, and not the simulator's own moves, fits the habits to what sensing reports: a fumble may be
three episodes, and a feather touch none.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Generic, NamedTuple

from firmware.referee.causes import Causes, S
from firmware.referee.explanations import Explainer, Explanation, Found
from firmware.referee.habits import Expecting
from firmware.referee.world import World
from firmware.sensing.facts import FALLS, KNOCKS, Cause, Settled
from firmware.sensing.scales import Sensing
from firmware.sensing.shapes import NetworkReader, Reader, Shapes
from firmware.sim.physics.deeds import Doer
from firmware.sim.players.habits import Purpose
from hal.parts import ButtonEdge, Stage
from tools.fit.games import PlayedGame, Truth

_CAUSES = {Doer.HAND: (Cause.HAND,), Doer.FALL: FALLS, Doer.DROP: KNOCKS, Doer.LANDING: (Cause.LANDING,)}
_MARGIN = 16.0  # the true story is no further behind than this, even with no habits to go by
_FINGER_CARDS = 0.6  # a touch that seems to move more was the end of a hand that passed for a card
_LEAD_S = 0.5  # a deed belongs to a disturbance that was noticed within this time of its end


class Choice(NamedTuple):
    context: str
    action: str
    gap_s: float | None
    pace: int | None


@dataclass
class Tally:
    choices: list[Choice] = field(default_factory=list)
    fingers_s: list[float] = field(default_factory=list)
    misses: list[tuple[float, float]] = field(default_factory=list)  # of a touch's step, and its stated error
    lifts: int = 0
    lifts_out_of_order: int = 0
    room_episodes: int = 0
    followed: bool = True  # to the end of the game


class Aligner(ABC, Generic[S]):
    groups: Mapping[Purpose, tuple[str, ...]]  # of the actions that may serve each purpose
    last_resorts: tuple[str, ...]  # by weight alone, a piece that is put back cannot be told from a new one

    def __init__(
        self, game: PlayedGame, causes: Causes[S], world: World, story: S, shapes: Callable[[bool], Shapes]
    ) -> None:
        self.game, self.story, self.tally = game, story, Tally()
        self._causes, self._explainer, self._shapes = causes, Explainer(causes, world), shapes
        self.truths = {stage: [each for each in game.truths if each.deed.stage is stage] for stage in Stage}

    @abstractmethod
    def agrees(self, explanation: Explanation[S], episode: Settled, truths: list[Truth]) -> bool:
        """Whether it moves the pieces that were really moved."""

    def press(self, edge: ButtonEdge) -> None:
        return

    def run(self) -> Tally:
        presses = [edge for edge in self.game.edges if edge.down]
        for t_s, episode, truths in sorted(self._episodes(), key=lambda each: each[0]):
            while presses and presses[0].t_s < t_s:
                self.press(presses.pop(0))
            if truths and not self.follow(episode, truths):
                self.tally.followed = False
                break
        return self.tally

    def _episodes(self) -> Iterator[tuple[float, Settled, list[Truth]]]:
        """Each as it was last told, with the deeds in it, and the time by which it takes its place."""
        begun: list[Stage] = []

        def reader(stage: Stage, sharp: bool) -> Reader:
            begun.append(stage)
            return NetworkReader(self._shapes(sharp))

        sensing = Sensing(self.game.tape.calibration, reader)
        first: dict[tuple[Stage, float], float] = {}
        last: dict[tuple[Stage, float], Settled] = {}
        for sample in self.game.tape.samples():
            for fact in sensing.feed(sample):
                if isinstance(fact, Settled):
                    first.setdefault((fact.stage, fact.began_s), fact.at_s)
                    last[fact.stage, fact.began_s] = fact
        self.tally.room_episodes, told_s = len(begun), dict.fromkeys(Stage, 0.0)
        for key, episode in last.items():
            from_s, told_s[episode.stage] = max(episode.began_s - _LEAD_S, told_s[episode.stage]), first[key]
            deeds = [
                t
                for t in self.truths[episode.stage]
                if t.deed.until_s > from_s and t.deed.from_s < first[key]
            ]
            self.tally.room_episodes -= bool(deeds)
            falls_s = [each.deed.from_s for each in deeds if each.deed.doer is Doer.FALL]
            yield (falls_s or [each.deed.until_s for each in deeds[-1:]] or [0.0])[0], episode, deeds
            self._note_held(episode, deeds, first[key])

    def _note_held(self, episode: Settled, truths: list[Truth], told_s: float) -> None:
        if truths and (deed := truths[-1].deed).doer is Doer.HAND and deed.until_s > episode.at_s:
            self.tally.fingers_s.append(deed.until_s - told_s)
        elif len(truths) == 1 and abs(truths[0].deed.leaves) < 1e-9 and abs(episode.step) < _FINGER_CARDS:
            self.tally.misses.append((episode.step, episode.error))

    def follow(self, episode: Settled, truths: list[Truth]) -> bool:
        every: Found[S] = Found(_MARGIN)
        self._explainer.explain(self.story, episode, every)
        found = sorted(
            every.all,
            key=lambda each: (
                each.cause is None,
                (each.action or "").startswith(self.last_resorts),
                each.cost,
            ),
        )
        for explanation in found:
            if not (self.fits(explanation, truths) and self.agrees(explanation, episode, truths)):
                continue
            if (after := explanation.build()) is not None:
                self.story = self.taken(explanation, after, truths[-1])
                return True
        return False

    def fits(self, explanation: Explanation[S], truths: list[Truth]) -> bool:
        doers, action = {each.deed.doer for each in truths}, explanation.action
        doer = next(each for each in (Doer.FALL, Doer.DROP, Doer.HAND, Doer.LANDING) if each in doers)
        if explanation.cause is None:
            return doer is Doer.HAND and truths[-1].deed.until_s > explanation.at_s
        if explanation.cause not in _CAUSES[doer]:
            return False
        if truths[-1].purpose is Purpose.OBJECT:
            return action is None
        if action is None:
            return doer is not Doer.HAND and (truths[0].deed.doer is not Doer.HAND or doer is not Doer.FALL)
        return any(action.partition(".")[0] in self.groups.get(each.purpose, ()) for each in truths)

    def taken(self, explanation: Explanation[S], after: S, truth: Truth) -> S:
        if explanation.action:
            self.count(self._causes.expecting(self.story), explanation.action, explanation.at_s)
        return after

    def count(self, expecting: Expecting, action: str, t_s: float | None) -> None:
        pace = None if expecting.seat is None else self.game.paces[expecting.seat]
        gap_s = None if t_s is None else t_s - expecting.since_s
        self.tally.choices.append(Choice(expecting.context, action, gap_s, pace))
