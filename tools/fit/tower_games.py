"""Whole games of Tower by any simulated family, and the story that each really was."""

import json
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import cache, partial
from random import Random
from typing import Any

from firmware.games.kit.record import Setup
from firmware.games.tower.referee.causes import TowerCauses
from firmware.games.tower.referee.story import Between, Circumstances, InHand, Rebuilding, TowerStory
from firmware.games.tower.rules.sheet import TowerSheet, read_sheet
from firmware.games.tower.rules.state import Style
from firmware.referee.explanations import Explanation
from firmware.referee.stack import Stack
from firmware.referee.world import fitted_world
from firmware.sensing.facts import Cause, Settled
from firmware.sensing.shapes import ANY_PIECES, Shapes, model_path
from firmware.sim.physics.deeds import Doer
from firmware.sim.physics.pieces import PieceSet, PieceShape
from firmware.sim.physics.spec import TableSpec, spread_evenly
from firmware.sim.players.habits import Purpose
from firmware.sim.players.manners import Manners
from firmware.sim.players.stackers import Stackers
from hal.parts import Stage
from tools.fit.alignment import Aligner, Choice, Tally
from tools.fit.counting import NO_HABITS, habits_of
from tools.fit.games import NotingTable, PlayedGame, Truth
from tools.fit.piece_drills import PieceFalls
from tools.fit.quick_network import quick_shapes

_GAMES_A_JOB, _MOST_PIECES = 10, 30
_GROUPS = {Purpose.TURN: ("begin", "hold"), Purpose.ADJUST: ("adjust", "hold"), Purpose.TIDY: ("tidy",)}
_A_PIECE = 0.25  # a hand that leaves less than this moved none


def fit_tower_habits(
    games: int,
    falls: PieceFalls,
    spread: Callable[[Callable[[int], list[Tally]], Iterable[int]], Iterable[list[Tally]]],
) -> tuple[dict[str, Any], float]:
    """With the share of games that were followed to their end."""
    tallies = [
        each for some in spread(partial(_tallies, falls), range(0, games, _GAMES_A_JOB)) for each in some
    ]
    choices: list[Choice] = [choice for tally in tallies for choice in tally.choices]
    habits = habits_of(choices)
    for style in Style:  # a thin count leans only on its own style's
        own = habits_of([each for each in choices if each.context.startswith(style)])
        habits["contexts"] |= own["contexts"]
    return habits, sum(tally.followed for tally in tallies) / len(tallies)


def _tallies(falls: PieceFalls, first: int) -> list[Tally]:
    return [tally_of(seed, falls) for seed in range(first, first + _GAMES_A_JOB)]


def tally_of(seed: int, falls: PieceFalls, most_pieces: int = _MOST_PIECES) -> Tally:
    rng, style = Random(f"stackers {seed}"), list(Style)[seed % 2]
    pieces = PieceSet.random(rng, PieceShape.BLOCKS if style is Style.PULL else rng.choice(list(PieceShape)))
    table = NotingTable(seed, pieces.on(TableSpec.lived_in(seed), rng, style is Style.PULL))
    table.use(pieces, spread_evenly(rng, 0.85, 1.2))
    options = {"style": style, "endless": True, "pieces_a_turn": 1 if seed % 2 else rng.choice((1, 1, 2, 3))}
    sheet = read_sheet(Setup("tower", ("",) * rng.randint(1, 5), options=options), ())
    manners = Manners.of_any_family(rng, falls.get(pieces.shape))
    stackers = Stackers(sheet.state, table.hands, rng, manners, Stage.HIGH)
    table.perform(stackers.set_up(pieces))
    table.tape.forget_samples()
    game, ready_s = table.begin(stackers.habits, manners, len(sheet.state.players)), table.clock.now_s()
    table.wait(1.5 + spread_evenly(rng, 0.3, 40))
    for _ in range(most_pieces):
        table.perform(stackers.turn())
    table.wait(3)
    return _TowerAligner(game, sheet, ready_s).run()


@cache
def _shapes(sharp: bool) -> Shapes:
    return quick_shapes(json.loads(model_path(sharp, ANY_PIECES).read_bytes()))


class _TowerAligner(Aligner[TowerStory]):
    groups, last_resorts = _GROUPS, ("hold.place_another",)

    def __init__(self, game: PlayedGame, sheet: TowerSheet, ready_s: float) -> None:
        story = TowerStory(sheet=sheet, stacks={Stage.HIGH: Stack()}, doing=Between(ready_s))
        super().__init__(game, TowerCauses(Circumstances(), NO_HABITS), fitted_world(), story, _shapes)

    def follow(self, episode: Settled, truths: list[Truth]) -> bool:
        if self.story.ready_weight is None:
            self.story = self.story.but(ready_weight=episode.weight - episode.step)
        self.story = self.story.but(unlike_the_top=(True, True))  # so that a block may be lifted again
        if isinstance(self.story.doing, Rebuilding):
            self.story = self.story.but(doing=replace(self.story.doing, read=True))
        return super().follow(episode, truths)

    def fits(self, explanation: Explanation[TowerStory], truths: list[Truth]) -> bool:
        """The rest of a piece that was half out is no action of its own."""
        goes_on = isinstance(self.story.doing, InHand) and not explanation.action and explanation.change.gone
        return super().fits(explanation, truths) or bool(goes_on and explanation.cause is Cause.HAND)

    def agrees(self, explanation: Explanation[TowerStory], episode: Settled, truths: list[Truth]) -> bool:
        truth, change, finger = truths[-1], explanation.change, self.story.fingers.get(Stage.HIGH)
        by_hand = all(each.deed.doer is Doer.HAND for each in truths)
        if explanation.cause is None or not by_hand or truth.purpose is Purpose.OBJECT:
            return True
        moved = episode.step + (finger.weight if finger else 0.0)
        if truth.purpose is Purpose.TIDY or abs(moved) < _A_PIECE:
            return (bool(change.added), bool(change.gone)) == (moved > _A_PIECE, moved < -_A_PIECE)
        if (after := explanation.build()) is None or not (change.added or change.gone):
            return False
        still_pressing = moved > 0 and truth.deed.until_s > episode.at_s
        held = after.doing.held if isinstance(after.doing, InHand) else ()
        return len(held) == truth.carried and not still_pressing
