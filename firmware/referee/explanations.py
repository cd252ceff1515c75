"""Every way in which one story can go on, given what a scale reports, each with its whole cost.

That is the sum of four things: the disturbance's shape, its step, what was done, and how soon.
"""

import math
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Generic, NamedTuple

from firmware.referee.causes import Causes, Handling, S, Tumble, Way
from firmware.referee.changes import Change, Weigher, either
from firmware.referee.habits import Expecting, Tempo
from firmware.referee.story import CallKind, Finger
from firmware.referee.world import World
from firmware.sensing.facts import FALLS, KNOCKS, Cause, Disturbance, Falling, Settled, Touch, Weighed
from hal.parts import Stage

# The contexts of the world's own habits.
STACKED, TOUCHED, FALLEN, NEXT_DOOR = "stacked", "touched", "fallen", "next_door"
FALLS_BY_ITSELF, LANDS = "fall.", "landing."

_BEST_FIT = 3.0  # no step fits so well that it gains more than this
_MARKED_UNSEEN = 3.0  # where a marked piece weighs as much as plain ones, those are twenty times as common
_NEXT_DOOR_S = 3.0  # one tower's fall can bring down another for this long
_LONG_AGO_S = 30.0  # for a tower that nobody has been seen to touch
_SPRING = 1.3  # pieces cannot unload a stage by more than they weigh, give or take its spring
_BAD_SIGNAL = 2.5  # even a poor build turns noisy a dozen times less often than its room stirs
_ONE_STIR_S = 0.5  # sensing may cut one swell or one dropout into several episodes, this close together
_ROOM_ADDS_A_CARD = 3.0  # the network has seen the ends of dropouts do that, but they seldom come alone
_ROOM_UNLOADS = 0.5  # of the cost for a hand: drills are rich in deep dropouts, but a bump can go deep too
_LULL_ERROR = 0.06  # of its weight, since the tower still sways
_FINGER_CARDS = 0.1  # a lighter hand cannot be told from none
_UNSEEN_DRIFT_CARDS, _MOVED_UNSEEN = (
    0.15,
    1.5,
)  # while a scale is off; towers are left alone four times in five


class Explanation(NamedTuple, Generic[S]):
    cost: float  # of the whole story, so far
    cause: Cause | None  # None for a hand that has not left, and for what no scale saw
    action: str | None
    at_s: float  # of the action
    change: Change
    build: Callable[[], S | None]


class Found(Generic[S]):
    """Collects explanations, and says how costly one may be and still matter."""

    def __init__(self, margin: float) -> None:
        self.all: list[Explanation[S]] = []
        self.most_cost, self._margin = math.inf, margin

    def add(self, explanation: Explanation[S]) -> None:
        if explanation.cost < self.most_cost:
            self.all.append(explanation)
            self.most_cost = min(self.most_cost, explanation.cost + self._margin)


class Explainer(Generic[S]):
    def __init__(self, causes: Causes[S], world: World) -> None:
        self.causes, self.world = causes, world

    def tempo(self, story: S, expecting: Expecting) -> Tempo:
        usual = self.causes.habits.usual_tempo
        return usual if expecting.seat is None else story.tempos.get(expecting.seat, usual)

    def waiting_cost(self, story: S, until_s: float, reached: Collection[Stage] = ()) -> float:
        """That no hand has come by then, or one has just `reached` a stage, or one has not left."""
        habits, expecting, finger_s = self.causes.habits, self.causes.expecting(story), self.world.finger_s
        tempo = self.tempo(story, expecting)
        if not story.fingers:
            return (habits.arrival_cost if reached else habits.waiting_cost)(expecting, until_s, tempo)
        return sum(
            habits.arrival_cost(expecting, finger.came_s, tempo)
            + self._stayed_cost(finger, until_s)
            + (0.0 if not reached else math.log(finger_s) if stage in reached else self.world.room_cost)
            for stage, finger in story.fingers.items()
        )

    def _stayed_cost(self, finger: Finger, until_s: float) -> float:
        """A hand that has stayed long may well stay longer."""
        return 2 * math.log1p(max(until_s - finger.still_s, 0.0) / self.world.finger_s)

    def explain(self, story: S, fact: Disturbance, found: Found[S]) -> None:
        before, stage, hand = story, fact.stage, fact.handled
        step, error = (fact.step, fact.error) if isinstance(fact, Settled) else (None, 0.0)
        if finger := story.fingers.get(stage):
            leaving = math.log(self.world.finger_s) + self._stayed_cost(finger, fact.began_s)
            story, hand = story.without_finger(stage).costing(leaving), hand._replace(from_s=finger.came_s)
            step, error = None if step is None else step + finger.weight, error * math.sqrt(2)
        weigher = self.causes.weigher(self.world, self.causes.kinds(story), story.stacks[stage], step, error)
        if any(
            (call.kind, call.stage, call.began_s) == (CallKind.FELL, stage, fact.began_s)
            for call in story.calls
        ):
            self._rest_of_the_fall(story, fact, weigher, found)
            return
        if isinstance(fact, Falling):
            fact = self._for_its_depth(story, fact, fact.depth - (finger.weight if finger else 0.0))
        costs = fact.shape_costs if isinstance(fact, Settled) else fact.costs
        self._no_move(before, fact, found)
        for cause in sorted(costs, key=fact.costs.__getitem__):
            if story.cost + costs[cause] - _BEST_FIT > found.most_cost:
                continue
            if cause in FALLS:
                self._fall(story.costing(costs[cause]), fact, weigher, cause, hand, bool(finger), found)
            elif isinstance(fact, Settled) and cause is Cause.HAND:
                by_hand = story.costing(costs[cause])
                lull = weigher.of_another(-fact.lull, _LULL_ERROR * fact.lull) if fact.lull else None
                handling = Handling(stage, weigher, hand, fact.began_s, lull)
                self.explain_hand(by_hand, handling, fact.weight, found)
                self._objects(by_hand, fact, weigher, found)
            elif isinstance(fact, Settled) and cause is Cause.LANDING:
                self._landing(story.costing(costs[cause]), fact, weigher, found)

    def explain_hand(self, story: S, handling: Handling, weight: float | None, found: Found[S]) -> None:
        stage, hand = handling.stage, handling.hand

        def touched(story: S, change: Change) -> S:
            was = story.towers.get(stage)  # a touch leaves a tower as likely to fall as it was
            grown = change.added or (was and was.context == STACKED and not change.gone)
            tower = Expecting(STACKED if grown else TOUCHED, hand.until_s)
            return story.but(
                touched_s=max(hand.until_s, story.touched_s), towers={**story.towers, stage: tower}
            )

        ways = self.causes.handled(story, handling)
        self._price(story, ways, Cause.HAND, hand.from_s, partial(_put, stage, weight, touched), found)

    def explain_weighing(self, story: S, weighed: Weighed, found: Found[S]) -> None:
        """The scale saw nothing of what led here, so this is no move and no fall."""
        stage, stack, story = weighed.stage, story.stacks[weighed.stage], story.without_finger(weighed.stage)
        step = 0.0 if stack.empty is None else weighed.weight - stack.weight
        as_it_was = self.causes.weigher(
            self.world, self.causes.kinds(story), stack, step, _UNSEEN_DRIFT_CARDS
        )

        def moved(story: S, change: Change) -> S | None:
            return self.causes.moved_unseen(story, stage, change, weighed.at_s)

        ways: list[Way[S]] = [
            Way(None, [Change(stack, self.world.misfit(step, _UNSEEN_DRIFT_CARDS))], _as_it_is),
            Way(None, as_it_was.object_moved(), _as_it_is, _MOVED_UNSEEN),
        ]
        for weigher in filter(
            None, (as_it_was, as_it_was.without_the_leaning(), *as_it_was.without_an_object())
        ):
            besides = _MOVED_UNSEEN * (weigher is not as_it_was)
            pieces = chain(
                weigher.piled(),
                (change.costing(_MARKED_UNSEEN) for change in weigher.added(1, True)),
                weigher.lifted(1),
                weigher.lifted_several(),
            )
            ways += [Way(None, weigher.unchanged(), _as_it_is, besides)] * bool(besides)
            ways.append(Way(None, pieces, moved, _MOVED_UNSEEN + besides))
        self._price(story, ways, None, None, partial(_put, stage, weighed.weight, _as_it_is), found)

    def _for_its_depth(self, story: S, alarm: Falling, depth: float) -> Falling:
        more, costs = self.causes.unloading_cost(story, depth), alarm.costs
        if not more:
            return alarm
        untouched = {cause: costs[cause] + _ROOM_UNLOADS * more for cause in (Cause.ROOM, Cause.NOISE)}
        return replace(alarm, costs={**costs, **untouched, Cause.HAND: costs[Cause.HAND] + more})

    def _no_move(self, story: S, fact: Disturbance, found: Found[S]) -> None:
        """The room, or a hand that is still at work."""
        stage, stack, finger = fact.stage, story.stacks[fact.stage], story.fingers.get(fact.stage)
        room = story.cost + self._room_cost(story, fact)

        def add(story: S, cause: Cause | None, then: Callable[[S], S] = lambda story: story) -> None:
            cost = story.cost + self.waiting_cost(story, fact.handled.until_s)
            found.add(Explanation(cost, cause, None, fact.began_s, Change(stack), partial(then, story)))

        if not isinstance(fact, Settled):
            # Waiting stops as the hand comes, so only the chance of its coming just then is added.
            at_s, habits, expecting = fact.handled.from_s, self.causes.habits, self.causes.expecting(story)
            tempo = self.tempo(story, expecting)
            coming = habits.arrival_cost(expecting, at_s, tempo) - habits.waiting_cost(expecting, at_s, tempo)
            coming = either((coming, self.world.object_leaves_cost if stack.objects else math.inf))
            add(
                story.but(cost=either((room, story.cost + fact.costs[Cause.HAND] + coming * (not finger)))),
                Cause.ROOM,
            )
            return
        if not finger:
            add(
                story.but(cost=room, stirred_s={**story.stirred_s, stage: fact.handled.until_s}),
                Cause.ROOM,
                lambda story: story.with_stack(stage, stack.weighing(fact.weight)),
            )
        if (weight := fact.step + (finger.weight if finger else 0.0)) > _FINGER_CARDS:
            resting = Finger(finger.came_s if finger else fact.handled.from_s, fact.handled.until_s, weight)
            cost = story.cost + fact.held_cost
            if finger:
                cost = either((cost, room)) + self._stayed_cost(finger, fact.began_s)
            add(story.but(fingers={**story.fingers, stage: resting}, cost=cost), None)

    def _room_cost(self, story: S, fact: Disturbance) -> float:
        goes_on = fact.began_s - story.stirred_s.get(fact.stage, -math.inf) < _ONE_STIR_S
        sudden = isinstance(fact, Settled) and fact.handled.until_s - fact.began_s < _ONE_STIR_S
        added = min(max(fact.step, 0.0), 1.0) if isinstance(fact, Settled) and sudden else 0.0
        shape = either((fact.costs[Cause.ROOM], fact.costs[Cause.NOISE] + _BAD_SIGNAL))
        return shape + self.world.room_cost * (not goes_on) + _ROOM_ADDS_A_CARD * added**2

    def _objects(self, story: S, fact: Settled, weigher: Weigher, found: Found[S]) -> None:
        ways: list[Way[S]] = [Way(None, weigher.object_moved(), _as_it_is, self.world.object_cost)]
        for lighter in filter(None, (weigher.without_the_leaning(), *weigher.without_an_object())):
            ways.append(Way(None, lighter.unchanged(), _as_it_is, self.world.object_leaves_cost))
        self._price(
            story, ways, Cause.HAND, fact.began_s, partial(_put, fact.stage, fact.weight, _as_it_is), found
        )

    def _rest_of_the_fall(self, story: S, fact: Disturbance, weigher: Weigher, found: Found[S]) -> None:
        """The table had its say while the pieces were in the air, so only their count is still open."""
        then = partial(self._come_to_rest, fact.stage)
        ways: list[Way[S]] = [
            Way(None, weigher.fallen(new), then, fact.costs[cause]) for new, cause in enumerate(KNOCKS)
        ]
        ways.append(Way(None, weigher.fallen(), then, fact.costs[Cause.FALL]))
        weight = fact.weight if isinstance(fact, Settled) else None
        self._price(story, ways, None, None, partial(_put, fact.stage, weight, _as_it_is), found)

    def _come_to_rest(self, stage: Stage, story: S, change: Change) -> S | None:
        return self.causes.came_to_rest(story, stage, change)

    def _landing(self, story: S, fact: Settled, weigher: Weigher, found: Found[S]) -> None:
        if next_door := _next_door(story, fact.stage, fact.began_s):
            cost = self.world.habits.rate_cost(next_door, LANDS, fact.began_s)
            changes = list(weigher.returned(weigher.from_elsewhere(story.loose))) or weigher.added(1)
            way: Way[S] = Way(None, changes, partial(self._come_to_rest, fact.stage), cost)
            self._price(
                story, [way], Cause.LANDING, None, partial(_put, fact.stage, fact.weight, _as_it_is), found
            )

    def _fall(
        self,
        story: S,
        fact: Disturbance,
        weigher: Weigher,
        cause: Cause,
        hand: Touch,
        rested: bool,
        found: Found[S],
    ) -> None:
        stage, onset_s, set_down = fact.stage, fact.onset_s, KNOCKS.index(cause) if cause in KNOCKS else None
        heaviest = max(kind.weight for kind in self.causes.kinds(story) if not kind.marked)
        if (
            isinstance(fact, Falling)
            and fact.depth > _SPRING * weigher.most_that_can_fall + heaviest
            and not rested
        ):
            return
        came_s = [hand.from_s] if set_down is not None or rested else []
        came_s += [finger.came_s for finger in story.fingers.values()]
        came_s += [fact.hand_elsewhere_s] if fact.hand_elsewhere_s is not None else []
        touch = Touch(min(*came_s, onset_s), onset_s) if came_s else None
        if set_down is None:
            story = story.costing(self._by_itself_cost(story, stage, onset_s))
        if isinstance(fact, Settled):  # a lifted piece may tap the tower as it leaves
            like_a_lift = set_down == 0 and _FINGER_CARDS < -fact.step < _SPRING * heaviest
        else:
            like_a_lift = isinstance(fact, Falling) and fact.depth < _SPRING * heaviest

        def fallen(story: S, change: Change) -> S:
            towers = {**story.towers, stage: Expecting(FALLEN, onset_s)}
            return story.but(
                loose=change.gone, towers=towers, touched_s=onset_s if touch else story.touched_s
            )

        ways = self.causes.fell(
            story, Tumble(stage, weigher, onset_s, fact.began_s, touch, set_down, like_a_lift)
        )
        weight = fact.weight if isinstance(fact, Settled) else None
        at_s = touch.from_s if touch and set_down is not None else onset_s
        self._price(story, ways, cause, at_s, partial(_put, stage, weight, fallen), found)

    def _by_itself_cost(self, story: S, stage: Stage, onset_s: float) -> float:
        tower = story.towers.get(stage) or Expecting(TOUCHED, onset_s - _LONG_AGO_S)
        waits = filter(None, (tower, _next_door(story, stage, onset_s)))
        return either(self.world.habits.rate_cost(each, FALLS_BY_ITSELF, onset_s) for each in waits)

    def _price(
        self,
        story: S,
        ways: Iterable[Way[S]],
        cause: Cause | None,
        at_s: float | None,
        put: Callable[[S, Change], S],
        found: Found[S],
    ) -> None:
        habits, expecting = self.causes.habits, self.causes.expecting(story)
        tempo, t_s = self.tempo(story, expecting), expecting.since_s if at_s is None else at_s

        def build(way: Way[S], change: Change, cost: float) -> S | None:
            after = put(story.but(cost=cost), change)
            if way.action and expecting.seat is not None:
                learnt = habits.learnt(expecting, way.action, t_s, tempo)
                after = after.but(tempos={**after.tempos, expecting.seat: learnt})
            return way.then(after, change)

        for way in ways:
            action = way.action
            habit = (
                habits.cost(expecting, action, t_s, tempo)
                if action
                else habits.waiting_cost(expecting, t_s, tempo)
            )
            if (cost := story.cost + way.cost + habit) - _BEST_FIT > found.most_cost:
                continue
            # A story that goes on waiting pays for the whole wait when it ends.
            deferred = 0.0 if action or cause in FALLS else habit
            for change in way.changes:
                whole = cost + change.cost
                found.add(
                    Explanation(
                        whole, cause, action, t_s, change, partial(build, way, change, whole - deferred)
                    )
                )


def _as_it_is(story: S, _change: Change) -> S:
    return story


def _put(stage: Stage, weight: float | None, then: Callable[[S, Change], S], story: S, change: Change) -> S:
    return then(
        story.with_stack(stage, change.stack if weight is None else change.stack.weighing(weight)), change
    )


def _next_door(story: S, stage: Stage, t_s: float) -> Expecting | None:
    """The fall of another tower, if it was only just now."""
    fell_s = [
        each.since_s for other, each in story.towers.items() if other is not stage and each.context == FALLEN
    ]
    return Expecting(NEXT_DOOR, max(fell_s)) if fell_s and t_s - max(fell_s) < _NEXT_DOOR_S else None
