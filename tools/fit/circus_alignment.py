"""Holds the search to the truth of a simulated game of Circus Puppy."""

import json
from bisect import bisect
from functools import cache

from firmware.games.circus.referee.cards import Cards
from firmware.games.circus.referee.causes import DROP, STARS_PRESSED, CircusCauses
from firmware.games.circus.referee.falls import dropping
from firmware.games.circus.referee.story import CircusStory, Conditions, Holding, Waiting
from firmware.games.circus.referee.towers import expecting
from firmware.games.circus.rules.sheet import read_sheet
from firmware.games.circus.rules.state import DEFAULT_STARS
from firmware.games.kit.record import Setup
from firmware.panel.dialogs import STEPS
from firmware.referee.explanations import Explanation
from firmware.referee.habits import Habits
from firmware.referee.stack import Stack
from firmware.referee.world import World
from firmware.sensing.facts import Settled
from firmware.sensing.shapes import Shapes, model_path
from firmware.sim.physics.deeds import Doer
from firmware.sim.players.habits import Purpose
from hal.parts import Button, ButtonEdge, Stage
from tools.fit.alignment import Aligner, Tally
from tools.fit.games import READY_S, PlayedGame, Truth
from tools.fit.quick_network import quick_shapes

_GROUPS = {
    Purpose.TURN: ("begin", "announced", "carry", "finish"),
    Purpose.DROP: ("begin", "announced", "finish"),
    Purpose.ADJUST: ("adjust", "reseat"),
    Purpose.TIDY: ("tidy", "restore"),
}


def align(game: PlayedGame, world: World, habits: Habits) -> Tally:
    return _CircusAligner(game, world, habits).run()


@cache
def _shapes(sharp: bool) -> Shapes:
    return quick_shapes(json.loads(model_path(sharp).read_bytes()))


class _CircusAligner(Aligner[CircusStory]):
    groups, last_resorts = _GROUPS, ("restore",)

    def __init__(self, game: PlayedGame, world: World, habits: Habits) -> None:
        calibration = game.tape.calibration
        cards = Cards(world, calibration.rookie_weight, calibration.stage_card_weight)
        sheet = read_sheet(Setup("circus", ("",) * game.players), ())
        stacks = {stage: expecting(Stack(), sheet.state.tower(stage), cards) for stage in Stage}
        story = CircusStory(sheet=sheet, stacks=stacks, activity=Waiting(READY_S))
        super().__init__(game, CircusCauses(cards, Conditions(), habits), world, story, _shapes)

    def press(self, edge: ButtonEdge) -> None:
        if edge.button is Button.STAGE:
            self.count(self._causes.expecting(self.story), STARS_PRESSED, edge.t_s)
        stars = (self.story.stars or DEFAULT_STARS) + STEPS.get(edge.button, 0)
        self.story = self.story.but(stars=stars, stars_s=edge.t_s)

    def fits(self, explanation: Explanation[CircusStory], truths: list[Truth]) -> bool:
        fell = any(each.deed.doer is Doer.FALL for each in truths)
        leans_rightly = bool(explanation.change.stack.leaning) == truths[-1].leaning
        return super().fits(explanation, truths) and (leans_rightly or not fell)

    def agrees(self, explanation: Explanation[CircusStory], episode: Settled, truths: list[Truth]) -> bool:
        # A hand that moves a card may touch several times, and it is not known which episode has the card.
        truth, every, load = truths[-1], self.truths[episode.stage], explanation.change.stack.load
        later = every[bisect(every, truth.deed.from_s, key=lambda each: each.deed.from_s) :]
        unfinished = truth.deed.until_s > episode.at_s - 0.05 or bool(
            later and later[0].weight == truth.weight
        )
        return load == truth.load or (unfinished and load == self.story.loads[episode.stage])

    def taken(self, explanation: Explanation[CircusStory], after: CircusStory, truth: Truth) -> CircusStory:
        super().taken(explanation, after, truth)
        if (explanation.action or "").endswith(".lift"):
            pieces = self.story.stacks[truth.deed.stage].pieces
            self.tally.lifts += 1
            self.tally.lifts_out_of_order += explanation.change.stack.pieces != pieces[:-1]
        if truth.purpose is Purpose.DROP and isinstance(after.activity, Holding):
            self.count(self._causes.expecting(after), f"{DROP}.", None)
            return dropping(after)
        return after
