"""The unit that the first piece sets."""

from random import Random

import pytest

from firmware.sensing.any_pieces import PieceSensing
from firmware.sensing.calibration import Calibration, Scale
from firmware.sensing.facts import Episode, Gauged
from hal.parts import Sample, Stage

PIECE_COUNTS = 30_000
CALIBRATION = Calibration({stage: Scale(2600.0) for stage in Stage})


def samples(rests):
    """Each rest is a weight in pieces, and its seconds."""
    rng = Random(0)
    weights = [pieces for pieces, seconds in rests for _ in range(round(80 * seconds))]
    for at, pieces in enumerate(weights):
        yield Sample(at / 80, Stage.HIGH, round(400_000 + pieces * PIECE_COUNTS + rng.gauss(0, 60)))


def unit_after(rests, expected_step, calibration):
    sensing = PieceSensing(Stage.HIGH, calibration, None)
    sensing.expected_step = expected_step
    for sample in samples(rests):
        sensing.feed(sample)
    return sensing.counts_per_piece / PIECE_COUNTS


def test_a_unit_is_told_before_anything_is_weighed_in_it_however_many_samples_come_at_once():
    sensing = PieceSensing(Stage.HIGH, CALIBRATION, None)
    sensing.expected_step = 1
    facts = [fact for sample in samples([(0, 3), (1, 2), (2, 2)]) for fact in sensing.feed(sample)]
    told = [type(fact) for fact in (*facts, *sensing.tick(7)) if isinstance(fact, Gauged | Episode)]
    assert told == [Gauged, Episode, Episode]


@pytest.mark.parametrize("calibration", [CALIBRATION, None])
@pytest.mark.parametrize("step", [1, -1])
def test_a_still_finger_on_the_first_piece_does_not_set_its_weight(step, calibration):
    rests = [(0, 3), (3, 1.5), (2.4, 1), (step, 2)]
    assert unit_after(rests, step, calibration) == pytest.approx(1, abs=0.02)


@pytest.mark.parametrize(("then", "step"), [(2, 1), (0, 1), (-2, -1), (0, -1)])
def test_the_next_move_does_not_change_it(then, step):
    assert unit_after([(0, 3), (step, 1.5), (then, 2)], step, CALIBRATION) == pytest.approx(1, abs=0.02)
