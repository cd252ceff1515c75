"""What Tower's players can do at each point, and what they are expected to do."""

import json
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cache
from itertools import chain
from pathlib import Path

from firmware.games.kit.legal import by_the_rules, legally
from firmware.games.tower.referee import falls, hands
from firmware.games.tower.referee.pieces import kinds_after
from firmware.games.tower.referee.story import (
    Between,
    Circumstances,
    Idle,
    InHand,
    OnTop,
    Rebuilding,
    TowerStory,
)
from firmware.games.tower.rules.moves import Topple
from firmware.games.tower.rules.state import WINDOW_S
from firmware.referee.causes import Causes, Handling, Tumble, Way
from firmware.referee.changes import Change
from firmware.referee.habits import Expecting, Habits
from firmware.referee.stack import PieceKind
from firmware.referee.story import CallKind
from firmware.referee.uncounted import UncountedWeigher
from hal.parts import Stage

MODEL_PATH = Path(__file__).with_name("habits.json")
_MOST_MOVES_AMENDED = 3  # people have acted on older calls, so those stand
_LONGEST_RESEAT_S = 13.0  # in Build, a piece that has not come back by then may have slid off unheard
_OVERDUE = -4.0
_OUTSIDE_THE_GAME = 3.0  # to miss a fall is worse than to take a tower that is put away for one
# In usual pieces: how far a hand unloads a tower as it takes one and drags on the rest, often and at most.
_DEEPEST_LIFTS = (2.0, 4.5)
_HANDFUL = 5.0  # in mid-game, a hand takes more than that over a hundred times less often than in a drill
_ONE_PIECE = (0.4, 2.2)  # in usual pieces

_Hands = Callable[[TowerStory, Handling, Circumstances], hands.TowerWays]
_HANDS: dict[type, tuple[_Hands, ...]] = {
    Between: (hands.beginning,),
    OnTop: (hands.beginning, hands.adjusting),
    InHand: (hands.holding,),
    Rebuilding: (hands.beginning, hands.rebuilding),
}


@cache
def fitted_habits() -> Habits:
    return Habits(json.loads(MODEL_PATH.read_bytes()))


class TowerCauses(Causes[TowerStory]):
    weigher = UncountedWeigher
    longest_lift_s = _LONGEST_RESEAT_S

    def __init__(self, now: Circumstances, habits: Habits | None = None) -> None:
        self.now, self.habits = now, habits or fitted_habits()

    def kinds(self, story: TowerStory) -> Sequence[PieceKind]:
        return kinds_after(story.weights)

    def expecting(self, story: TowerStory) -> Expecting:
        doing, state = story.doing, story.state
        seat, stretch = None, 1.0
        match doing:
            case InHand(again=True):
                context, seat = "reseating", state.placer
            case InHand():
                context = "fouled" if doing.fouled and story.pulls else "holding"
                seat = None if doing.fouled else state.turn
            case OnTop(passed=False):
                context = "between_pieces" if state.in_this_turn else "standing"
                context += "_nudged" * doing.nudged
                seat, stretch = state.turn, self.now.window_s / WINDOW_S
            case Rebuilding():
                context = "tidy" if doing.touched else "fallen"
                context += "_ready" * (not story.surplus)
            case _:
                context = "begun" if isinstance(doing, Between) and doing.touched else "waiting"
        return Expecting(f"{state.rules.style}_{context}", doing.since_s, seat, stretch)

    def handled(self, story: TowerStory, handling: Handling) -> Iterable[Way[TowerStory]]:
        weigher = handling.weigher
        anything = chain(weigher.piled(), weigher.lifted_several())
        if isinstance(story.doing, Idle):
            return [Way("begin.", chain(weigher.unchanged(), anything), lambda story, _: story)]
        ways = [way for each in _HANDS[type(story.doing)] for way in each(story, handling, self.now)]
        if not isinstance(story.doing, Rebuilding):  # no part of the game, such as taking the tower down
            after, cost = Between(handling.hand.until_s), _OUTSIDE_THE_GAME * (not self.now.paused)
            ways.append(Way("rearrange.", anything, lambda story, _: story.but(doing=after), cost))
        return map(by_the_rules, ways)

    def fell(self, story: TowerStory, tumble: Tumble) -> Iterable[Way[TowerStory]]:
        if isinstance(story.doing, Idle):
            return [Way(None, tumble.weigher.fallen(tumble.set_down or 0), lambda story, _: story)]
        return map(by_the_rules, falls.falling(story, tumble, self.now))

    def unloading_cost(self, story: TowerStory, depth: float) -> float:
        if isinstance(story.doing, Idle | Rebuilding) or self.now.paused:
            return 0.0
        often, at_most = _DEEPEST_LIFTS
        pieces = (depth - max(sum(story.stack.objects), 0.0)) / story.usual_weight
        return _HANDFUL * min(max((pieces - often) / (at_most - often), 0.0), 1.0)

    def moved_unseen(
        self, story: TowerStory, stage: Stage, change: Change, now_s: float
    ) -> TowerStory | None:
        """One piece is the turn's next step. A greater loss is a fall, whose blame the table may set."""
        doing, pieces = story.doing, change.added or change.gone
        if isinstance(doing, Idle | Rebuilding):
            return story
        is_one = _ONE_PIECE[0] < pieces[0].weight / story.usual_weight < _ONE_PIECE[1]
        if change.gone and is_one and not isinstance(doing, InHand):
            return story.but(doing=InHand(now_s, change.gone))
        if change.gone:
            return legally(falls.toppled, story, Topple(None), now_s)
        if not is_one or (isinstance(doing, InHand) and (doing.again or doing.fouled or not story.pulls)):
            return story.but(doing=Between(now_s))
        long_ago_s = now_s - self.now.window_s  # nobody knows when, so a fall from now on is not held to it
        return legally(hands.placed, now_s, long_ago_s, story, change)

    def grace(self, story: TowerStory, idle_until_s: float, waiting_cost: float) -> float:
        """Taking your time is no fault."""
        match story.doing:
            case InHand(since_s, again=again):
                patient = (story.pulls and not again) or idle_until_s - since_s < _LONGEST_RESEAT_S
                return waiting_cost if patient else _OVERDUE
            case Between(touched=True) | OnTop(nudged=True):
                return waiting_cost
        return 0.0

    def may_replace(self, shown: TowerStory, story: TowerStory) -> bool:
        """Once a fall has been tidied, nothing that follows can say more of whose it was."""
        if _blames_another(shown, story):
            return isinstance(shown.doing, Rebuilding) and not shown.doing.touched
        return shown.sheet.moves_in_common(story.sheet) >= len(shown.sheet.moves) - _MOST_MOVES_AMENDED

    def gist(self, story: TowerStory) -> Hashable:
        held, state = len(story.doing.held) if isinstance(story.doing, InHand) else 0, story.state
        return self.expecting(story)[:2], held, state.players, state.turn, state.height


def _blames_another(shown: TowerStory, story: TowerStory) -> bool:
    blamed = {call.began_s: call.culprit for call in shown.calls if call.kind is CallKind.FELL}
    called = (call for call in story.calls if call.kind is CallKind.FELL)
    return any(blamed.get(call.began_s, call.culprit) != call.culprit for call in called)
