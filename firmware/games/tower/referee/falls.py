"""Whose fault a fall is."""

from dataclasses import replace
from functools import partial

from firmware.games.tower.referee.hands import TowerWays, in_the_window
from firmware.games.tower.referee.story import Between, Circumstances, InHand, OnTop, Rebuilding, TowerStory
from firmware.games.tower.rules.moves import Topple
from firmware.referee.causes import Tumble, Way
from firmware.referee.changes import Change

_KNOCKS = ("knock", "knock_with_one", "knock_with_one")  # by the pieces that the hand had set down
# A placer goes back to a shaky tower, so a fall after a touch suggests that the touch was theirs.
_NO_NUDGE = 1.5


def falling(story: TowerStory, tumble: Tumble, now: Circumstances) -> TowerWays:
    doing, state, set_down = story.doing, story.state, tumble.set_down
    on_turn = Topple(None if now.paused else state.turn)
    placer = Topple(state.placer, takes_back=state.placer is not None)
    held = doing.held if isinstance(doing, InHand) and set_down else ()

    def way(group: str, topple: Topple | None) -> Way[TowerStory]:
        action = None if set_down is None else f"{group}.{_KNOCKS[set_down]}"
        then = partial(_fell, tumble, topple, story.touched_s) if topple else partial(_fell_again, tumble)
        return Way(action, tumble.weigher.fallen(0 if held else set_down or 0, held), then)

    if isinstance(doing, InHand):
        yield way("hold", placer if doing.again else Topple(None) if doing.fouled else Topple(state.turn))
    elif isinstance(doing, Rebuilding):
        if not doing.read or tumble.touch or tumble.onset_s - doing.since_s < now.window_s:
            yield way("tidy", None)
        if doing.read:
            yield way("begin", on_turn if tumble.touch else Topple(None))
    elif tumble.touch:
        yield way("begin", on_turn)
        if in_the_window(story, tumble.touch.from_s, now):
            yield way("adjust", placer)
    elif tumble.onset_s - doing.since_s >= now.window_s:
        yield way("", Topple(None))
    elif isinstance(doing, Between) and doing.touched:
        yield way("", on_turn)._replace(cost=_NO_NUDGE * (not story.pulls))
    else:
        yield way("", placer if isinstance(doing, OnTop) else Topple(None))


def toppled(story: TowerStory, topple: Topple, fell_s: float, after_s: float | None = None) -> TowerStory:
    return story.but(sheet=story.sheet.add(topple), doing=Rebuilding(fell_s, after_s))


def _fell(tumble: Tumble, topple: Topple, touched_s: float, story: TowerStory, _change: Change) -> TowerStory:
    call = tumble.call(topple.culprit, touched_s)
    return toppled(story.calling(call), topple, tumble.onset_s, call.after_touch_s)


def _fell_again(tumble: Tumble, story: TowerStory, _change: Change) -> TowerStory:
    """More pieces, before the next tower has begun, cost nothing more."""
    assert isinstance(story.doing, Rebuilding)
    return story.but(doing=replace(story.doing, since_s=max(tumble.onset_s, story.doing.since_s)))
