"""One scale, for pieces that were never calibrated. Its facts are in pieces, as the first one weighed."""

import math
from collections import deque
from collections.abc import Sequence
from functools import partial

from firmware.sensing.calibration import Calibration, Scale
from firmware.sensing.facts import Episode, Fact, Falling, Gauged, ScaleLost, Trouble, Weighed
from firmware.sensing.gauge import Gauge, Step
from firmware.sensing.scales import Sensing
from firmware.sensing.shapes import ANY_PIECES, fitted_reader
from hal.parts import Sample, Stage

_USUAL_CARD_COUNTS = 2600.0  # 1.7 g on a 1 kg cell, where there is no calibration to say
_LIGHTEST_CARDS, _USUAL_CARDS, _HEAVIEST_CARDS = 0.48, 6.0, 40.0  # pieces of about 0.8, 10 and 70 g
_HEAVY_COUNTS = 560_000  # a little under the least load at which the legs land, on a cell of either size
_NEAR_ENOUGH = 1.4  # the networks know pieces that are this many times the unit, or this part of it
_LOOK_BACK_S = 12.0  # the slowest hand, and the rest before it
_STILL_FINGER_S = 3.0
_SAMPLES_KEPT = 2000
_READERS = partial(fitted_reader, pieces=ANY_PIECES)


class PieceSensing:
    """Until a piece has been weighed, it tells only whether the scale is working.

    Whenever the unit changes, it says `Gauged`, and goes over the last seconds again in the new unit.
    """

    def __init__(self, stage: Stage, calibration: Calibration | None, counts_per_piece: float | None) -> None:
        self.stage = stage
        self._wired = stage.other if calibration and calibration.swapped else stage
        card_counts = calibration.scales[stage].counts_per_card if calibration else _USUAL_CARD_COUNTS
        self._card_counts, self._knows_up = card_counts, calibration is not None
        self._gauge = Gauge(_LIGHTEST_CARDS * abs(card_counts))
        self._samples: deque[Sample] = deque(maxlen=_SAMPLES_KEPT)
        self._waiting: list[Fact] = []
        self._last_step: Step | None = None  # since a first piece has been awaited
        self.expected_step = 0  # 1 or -1 while the next step will be a piece that comes or goes
        self.counts_per_piece = counts_per_piece
        self._unit = counts_per_piece or _USUAL_CARDS * card_counts
        self._empty_counts = calibration.scales[stage].zero_counts if calibration else None
        self._sensing = self._in_the_unit()

    @property
    def heavy(self) -> bool:
        """The load is nearing the platform's stops. With no calibration, the first rest is its zero."""
        if (level := self._gauge.level) is None:
            return False
        self._empty_counts = level if self._empty_counts is None else self._empty_counts
        return abs(level - self._empty_counts) > _HEAVY_COUNTS

    def feed(self, sample: Sample) -> Sequence[Fact]:
        if sample.stage is not self._wired:
            return ()
        sample = sample._replace(stage=self.stage)
        self._samples.append(sample)
        facts = self._sensing.feed(sample)
        step = self._gauge.add(sample.t_s, sample.counts)
        if not step and self.expected_step and self.counts_per_piece and any(map(_is_too_large, facts)):
            step = self._gauge.rest_now()  # before the referee takes one piece for a fall of several
        if step and self._is_a_new_unit(step):
            facts = ()
        elif not self.counts_per_piece:
            facts = [fact for fact in facts if isinstance(fact, Weighed | ScaleLost)]
        return self._after_those_waiting(facts)

    def tick(self, now_s: float) -> Sequence[Fact]:
        return self._after_those_waiting(self._sensing.tick(now_s))

    def weigh_in(self, counts_per_piece: float, from_s: float) -> None:
        """The stage has been at rest since that time. The facts come with the next sample or tick."""
        gauged = Gauged(from_s, self.stage, self._unit / counts_per_piece, self.drift)
        self.counts_per_piece = self._unit = counts_per_piece
        self._sensing = self._in_the_unit()
        again = (self._sensing.feed(sample) for sample in self._samples if sample.t_s >= from_s)
        self._waiting += [gauged, *(fact for facts in again for fact in facts)]

    def fits(self, weight: float) -> bool:
        """Whether the unit will do for pieces of this weight."""
        return 1 / _NEAR_ENOUGH < weight < _NEAR_ENOUGH

    @property
    def trouble(self) -> Trouble | None:
        return self._sensing.trouble(self.stage)

    @property
    def drift(self) -> float:
        return self._sensing.drift(self.stage)

    def in_pieces(self, sample: Sample) -> tuple[Stage, float]:
        """Above the empty scale, for a plot."""
        if sample.stage is not self._wired:
            return self.stage.other, 0.0
        return self.stage, (sample.counts - (self._empty_counts or sample.counts)) / self._unit

    def _after_those_waiting(self, facts: Sequence[Fact]) -> Sequence[Fact]:
        """While the unit may yet be a finger's force, only a stage at rest can show that something fell."""
        waiting, self._waiting = self._waiting, []
        return [fact for fact in (*waiting, *facts) if not (self.expected_step and isinstance(fact, Falling))]

    def _in_the_unit(self) -> Sensing:
        return Sensing(Calibration({self.stage: Scale(self._unit)}), _READERS)

    def _is_a_new_unit(self, step: Step) -> bool:
        last, self._last_step = self._last_step, step if self.expected_step else None
        pieces = [each.counts * self.expected_step / self._unit for each in (last, step) if each]
        if not self.expected_step or (self.counts_per_piece and all(map(self.fits, pieces))):
            return False
        whole, from_s = None, step.rest_began_s
        if last and step.rest_s < _STILL_FINGER_S:  # that rest may have been under a still finger
            self._last_step = both = last._replace(counts=last.counts + step.counts)
            from_s = both.rest_began_s
            cards = both.counts * self.expected_step / self._card_counts
            whole = both if (cards if self._knows_up else abs(cards)) > _LIGHTEST_CARDS else None
        step = whole or step
        up = self._card_counts if self._knows_up else step.counts * self.expected_step
        is_a_piece = abs(step.counts) < _HEAVIEST_CARDS * abs(self._card_counts)  # or else a toy, or a crash
        unit = math.copysign(step.counts if is_a_piece else _USUAL_CARDS * self._card_counts, up)
        fits = self.fits(unit / self._unit if whole else abs(unit / self._unit))
        if self.counts_per_piece and (fits or not is_a_piece):
            return False
        self.weigh_in(unit, max(from_s, self._samples[-1].t_s - _LOOK_BACK_S))
        return True


def _is_too_large(fact: Fact) -> bool:
    return isinstance(fact, Episode) and abs(fact.step) > _NEAR_ENOUGH
