"""What a hand at the tower can mean. Each function gives the ways to go on from one story."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import product

from firmware.games.tower.referee.story import Between, Circumstances, InHand, OnTop, Rebuilding, TowerStory
from firmware.games.tower.rules.moves import Foul, Place
from firmware.referee.causes import Handling, Way
from firmware.referee.changes import Change
from firmware.referee.stack import Piece
from firmware.referee.story import Call, CallKind
from firmware.referee.uncounted import UncountedWeigher

TowerWays = Iterator[Way[TowerStory]]

_SLOW_S = 0.9  # a block that is worked out of a tower takes longer than one that is lifted off its top
_LIFT_ERRORS = (0.03, 0.07)  # of its weight: the tower sways, and the start of a slow lift passes for drift
_IN_TWO_PARTS = 2.0
_LULL = -3.0  # a quick turn has one over twenty times as often as a touch does
_LONGEST_HALF_LIFT_S = 4.0  # fingers do not bear part of a block, quite still, for longer
_ANOTHER_HAND_S = 0.8  # after a release, before which no other player can have reached the tower


def in_the_window(story: TowerStory, t_s: float, now: Circumstances) -> bool:
    on_top = story.doing
    return isinstance(on_top, OnTop) and not on_top.passed and t_s - on_top.since_s < now.window_s


def beginning(before: TowerStory, handling: Handling, now: Circumstances) -> TowerWays:
    if before.state.over:
        return
    weigher, until_s = _weigher(handling), handling.hand.until_s
    spare = before.doing.spare if isinstance(before.doing, Between) else 0

    def touch(story: TowerStory, _change: Change) -> TowerStory:
        return _played_on(story, before).but(doing=Between(until_s, not now.paused, spare))

    def lift(story: TowerStory, change: Change) -> TowerStory:
        if spare or (now.paused and not story.pulls):
            return story.but(doing=Between(until_s, spare=max(spare - 1, 0)))
        return (
            _played_on(story, before)
            .having_pulled(change.gone[0].weight)
            .but(doing=InHand(until_s, change.gone))
        )

    def place(story: TowerStory, change: Change) -> TowerStory:
        return placed(handling.began_s, until_s, _played_on(story, before), change)

    yield Way("begin.touch", weigher.unchanged(), touch)
    yield Way("begin.lift" + _how(handling), _taken(handling), lift)
    yield Way("begin.place", weigher.added(1), place)
    if before.pulls and not spare and isinstance(handling.lull, UncountedWeigher):
        yield Way("begin.lift" + _how(handling), _out_and_back(weigher, handling.lull), place, _LULL)
    if before.state.room_in_the_turn > 1:
        yield Way("begin.place_two", weigher.added(2), place)


def adjusting(before: TowerStory, handling: Handling, now: Circumstances) -> TowerWays:
    """The placer is not done with their piece."""
    from_s, until_s = handling.hand
    if not in_the_window(before, from_s, now):
        return
    below, nudged = before.stack.pieces[:-1], OnTop(max(until_s, before.doing.since_s), nudged=True)
    yield Way("adjust.nudge", handling.weigher.unchanged(), lambda story, _: story.but(doing=nudged))
    if before.pulls and not before.blocks_differ and from_s - before.doing.since_s > _ANOTHER_HAND_S:
        return  # to lift a block and put it back is just what a turn is; only its weight can say otherwise
    yield Way(
        "adjust.reseat" + _how(handling),
        (change for change in handling.weigher.lifted(1) if change.stack.pieces == below),
        lambda story, change: story.but(doing=InHand(until_s, change.gone, again=True)),
    )


def holding(before: TowerStory, handling: Handling, _now: Circumstances) -> TowerWays:
    in_hand, weigher, until_s = before.doing, _weigher(handling), handling.hand.until_s
    assert isinstance(in_hand, InHand)
    held, is_the_move = in_hand.held, before.pulls and not (in_hand.again or in_hand.fouled)

    def hold(story: TowerStory, pieces: tuple[Piece, ...]) -> TowerStory:
        return story.but(doing=replace(in_hand, since_s=until_s, held=pieces))

    def set_down(story: TowerStory, change: Change) -> TowerStory:
        if left := held[len(change.added) :]:
            return hold(story, left)
        if is_the_move:
            return placed(handling.began_s, until_s, story, change)
        return story.but(doing=OnTop(until_s) if in_hand.again else Between(until_s, not in_hand.fouled))

    def lift_another(story: TowerStory, change: Change) -> TowerStory:
        story = hold(story, (*change.gone, *held))
        return _fouled(handling, story) if is_the_move else story

    def more_of_it(story: TowerStory, change: Change) -> TowerStory:
        return hold(story, (held[0]._replace(weight=held[0].weight + change.gone[0].weight),))

    def one_of_two(story: TowerStory, change: Change) -> TowerStory:
        return _fouled(handling, hold(story, change.added))

    yield Way("hold.touch", weigher.unchanged(), lambda story, _: hold(story, held))
    yield Way("hold.set_down", weigher.returned(held), set_down)
    # Until a whole piece has been weighed, only time tells a second piece from the rest of the first.
    if before.weights or handling.hand.from_s - in_hand.since_s > _LONGEST_HALF_LIFT_S:
        yield Way("hold.lift", _taken(handling), lift_another)
    else:
        yield Way(None, weigher.lifted_several(), more_of_it, _IN_TWO_PARTS)
    if not held[1:]:  # the fingers had only part of its weight when the tower was last still
        action = None if handling.hand.from_s - in_hand.since_s < _SLOW_S else "hold.lift_on"
        yield Way(action, weigher.taken(held), lambda story, change: hold(story, change.gone), _IN_TWO_PARTS)
    if is_the_move:
        half = held[0]._replace(weight=held[0].weight / 2, error=held[0].weight / 20)
        yield Way("hold.one_of_two", weigher.returned((half,)), one_of_two)
    yield Way("hold.place_another", weigher.added(1), partial(_in_its_place, handling, len(held)))


def rebuilding(before: TowerStory, handling: Handling, _now: Circumstances) -> TowerWays:
    fallen, weigher = before.doing, handling.weigher
    assert isinstance(fallen, Rebuilding)
    touched = replace(fallen, since_s=handling.hand.until_s, touched=True)

    def tidied(story: TowerStory, _change: Change) -> TowerStory:
        return story.but(doing=touched)

    yield Way("tidy.touch", weigher.unchanged(), tidied)
    yield Way("tidy.take", weigher.lifted_several(), tidied)
    yield Way("tidy.add", weigher.piled(), tidied)


def placed(began_s: float, until_s: float, story: TowerStory, change: Change) -> TowerStory:
    story = story.having_weighed(change.added).but(
        sheet=story.sheet.add(Place(len(change.added))), doing=OnTop(until_s)
    )
    kind = CallKind.LAID if story.state.in_this_turn else CallKind.PLACED
    return story.calling(Call(kind, story.stage, began_s, story.state.height, onset_s=until_s))


def _played_on(story: TowerStory, before: TowerStory) -> TowerStory:
    """After a fall, what was left standing is the start of the next tower."""
    if not isinstance(before.doing, Rebuilding):
        return story
    if before.pulls or before.surplus <= 0:
        return story.but(ready_weight=before.as_ready().ready_weight)
    return story.going_on_from(before.surplus)


def _in_its_place(handling: Handling, held: int, story: TowerStory, change: Change) -> TowerStory:
    """What was lifted stays off, and another piece has come."""
    if not story.pulls:
        story = story.going_on_from(max(story.state.height - held, 0))
    return placed(handling.began_s, handling.hand.until_s, story, change)


def _fouled(handling: Handling, story: TowerStory) -> TowerStory:
    assert isinstance(story.doing, InHand)
    call = Call(
        CallKind.FOULED,
        handling.stage,
        handling.began_s,
        culprit=story.state.turn,
        onset_s=handling.hand.until_s,
    )
    return story.but(sheet=story.sheet.add(Foul()), doing=replace(story.doing, fouled=True)).calling(call)


def _how(handling: Handling) -> str:
    return "_slowly" if handling.hand.until_s - handling.hand.from_s > _SLOW_S else ""


def _taken(handling: Handling) -> Iterator[Change]:
    for change in _weigher(handling).taken():
        (piece,) = change.gone
        error = max(piece.error, _LIFT_ERRORS[bool(_how(handling))] * piece.weight)
        yield change._replace(gone=(piece._replace(error=error),))


def _out_and_back(weigher: UncountedWeigher, lull: UncountedWeigher) -> Iterator[Change]:
    for out, back in product(lull.taken(), weigher.unchanged()):
        yield Change(back.stack.plus(*out.gone), out.cost + back.cost, added=out.gone)


def _weigher(handling: Handling) -> UncountedWeigher:
    assert isinstance(handling.weigher, UncountedWeigher)
    return handling.weigher
