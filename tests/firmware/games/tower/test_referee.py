"""Tower's referee, on facts alone."""

from dataclasses import replace

import pytest

from firmware.games.kit.record import Setup
from firmware.games.tower.referee.causes import TowerCauses
from firmware.games.tower.referee.story import Between, Circumstances, InHand, OnTop, Rebuilding, TowerStory
from firmware.games.tower.rules.moves import Topple
from firmware.games.tower.rules.sheet import read_sheet
from firmware.referee.referee import Referee
from firmware.referee.stack import Piece, Stack
from firmware.sensing.facts import Cause
from hal.parts import Stage
from tests.firmware.referee.facts import episode, falling

HIGH = Stage.HIGH
HELD = (Piece(1.0, 0.02),)
DOINGS = [
    *(Between(0, touched) for touched in (False, True)),
    *(OnTop(0, nudged=nudged) for nudged in (False, True)),
    *(Rebuilding(0, touched=touched) for touched in (False, True)),
    InHand(0, HELD),
    InHand(0, HELD, again=True),
    InHand(0, HELD, fouled=True),
]


def story_of(style, doing, ready_weight=20.0):
    sheet = read_sheet(Setup("tower", ("", ""), options={"style": style}), ())
    return TowerStory(
        sheet=sheet, stacks={HIGH: Stack().weighing(20.0)}, doing=doing, ready_weight=ready_weight
    )


class Table:
    def __init__(self, style):
        self.referee, self.now_s = Referee(TowerCauses(Circumstances()), story_of(style, Between(0))), 0.0
        self.weight = 20.0

    def hear(self, fact, then_s=0.0):
        self.referee.hear(fact)
        for tenths in range(round(10 * then_s) + 1):
            self.now_s = fact.at_s + tenths / 10
            self.referee.decide(self.now_s)
        return self

    def step(self, step, then_s=3.0, lull=0.0, **shape):
        self.weight += step
        fact = episode(self.now_s + 0.4, HIGH, step, error=0.01, **shape)
        return self.hear(replace(fact, weight=self.weight, lull=lull), then_s)

    def pull(self, weight, then_s=6.0):
        return self.step(-weight, 1.5).step(weight, then_s)

    @property
    def standing(self):
        return self.referee.story.state.height, self.referee.story.state.falls


@pytest.mark.parametrize("style", ["build", "pull"])
def test_every_wait_has_habits_so_that_none_counts_against_its_story(style):
    causes = TowerCauses(Circumstances())
    stories = [story_of(style, doing, ready) for doing in DOINGS for ready in (15.0, 20.0, 25.0)]
    waits = {causes.expecting(story) for story in stories}
    assert [
        each for each in waits if causes.habits.waiting_cost(each, 0, causes.habits.usual_tempo) > 1
    ] == []


@pytest.mark.parametrize(("weights", "turns"), [((1.0, 1.2, 0.85, 1.1), 4), ((1.0, 1.0, 1.0, 1.0), 5)])
def test_a_block_that_is_lifted_again_is_no_turn_where_its_weight_shows_it(weights, turns):
    table = Table("pull")
    for weight in weights[:-1]:
        table.pull(weight)
    assert table.pull(weights[-1], then_s=1.0).pull(weights[-1]).standing == (turns, 0)


@pytest.mark.parametrize(("lull", "turns"), [(1.0, 2), (0.0, 1)])
def test_a_lull_of_one_block_is_a_turn(lull, turns):
    assert Table("pull").pull(1.0).step(0.0, 5, lull).standing == (turns, 0)


def test_a_touch_that_leaves_next_to_nothing_is_no_piece():
    table = Table("build").step(1.0, 6).step(1.3, 6).step(0.8, 6)
    assert table.step(0.09, 6).standing == (3, 0)


def test_thinking_after_a_touch_does_not_make_it_a_knock():
    table = Table("build").step(1.0, 6).step(1.0, 6)
    assert table.step(0.0, 60, cause=Cause.KNOCK, hand=0.4).standing == (2, 0)


def test_a_fall_after_a_touch_in_the_window_is_the_placers():
    table = Table("build").step(1.0, 6).step(1.0, 6).step(1.0, 3.5).step(0.0, 0.6)
    assert table.step(-3.0, cause=Cause.FALL).referee.story.sheet.last_move == Topple(0, takes_back=True)


@pytest.mark.parametrize(("depth", "falls"), [(2.5, 0), (12.0, 1)])
def test_a_deep_loss_is_called_at_once_and_a_dragging_hand_is_not(depth, falls):
    table = Table("pull").pull(1.0, then_s=2.5)
    table.hear(falling(table.now_s + 0.5, HIGH, depth, hand=3.0, room=5.0))
    assert table.standing[1] == falls
