"""What a game tells the search: the things that its players can do, and what each does to its story."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Generic, NamedTuple, TypeVar

from firmware.referee.changes import Change, Weigher
from firmware.referee.habits import Expecting, Habits
from firmware.referee.stack import PieceKind
from firmware.referee.story import Call, CallKind, Story
from firmware.sensing.facts import Touch
from hal.parts import Stage

S = TypeVar("S", bound=Story)


class Handling(NamedTuple):
    """A hand was at this stage."""

    stage: Stage
    weigher: Weigher
    hand: Touch
    began_s: float
    lull: Weigher | None = None  # of a step down that was made good before the stage came to rest


class Tumble(NamedTuple):
    """Pieces fell on this stage."""

    stage: Stage
    weigher: Weigher
    onset_s: float
    began_s: float
    touch: Touch | None  # a hand that was at a tower as it happened
    set_down: int | None  # the pieces that this hand had just put there; None if it was not at this tower
    like_a_lift: bool

    def call(self, culprit: int | None, touched_s: float) -> Call:
        """`touched_s` is the last touch before this, or minus infinity if none was seen."""
        touched_s = self.onset_s if self.touch else min(touched_s, self.onset_s)
        return Call(
            CallKind.FELL,
            self.stage,
            self.began_s,
            culprit=culprit,
            like_a_lift=self.like_a_lift,
            onset_s=self.onset_s,
            touched_s=touched_s if touched_s > -math.inf else None,
        )


class Way(NamedTuple, Generic[S]):
    """One thing that may have been done, with every change of weight that would fit it.

    `then` is called only for the likeliest. It is given the story with the change on its scale, and gives
    None if the rules forbid it.
    """

    action: str | None  # as the habits name it; None if nobody chose to do it
    changes: Iterable[Change]
    then: Callable[[S, Change], S | None]
    cost: float = 0.0  # besides


class Causes(ABC, Generic[S]):
    habits: Habits
    weigher: type[Weigher] = Weigher
    longest_lift_s = math.inf  # after this, the rules take a piece that has not come down for fallen

    @abstractmethod
    def kinds(self, story: S) -> Sequence[PieceKind]: ...

    @abstractmethod
    def expecting(self, story: S) -> Expecting: ...

    @abstractmethod
    def handled(self, story: S, handling: Handling) -> Iterable[Way[S]]: ...

    @abstractmethod
    def fell(self, story: S, tumble: Tumble) -> Iterable[Way[S]]: ...

    @abstractmethod
    def gist(self, story: S) -> Hashable:
        """Stories that agree on this, and on their stacks, will go on alike."""

    def unloading_cost(self, story: S, depth: float) -> float:
        """How much less often a hand takes that much off a scale now than in the network's drills."""
        return 0.0

    def came_to_rest(self, story: S, stage: Stage, change: Change) -> S | None:
        """Pieces of the last fall now lie so: on its own stage, or on another."""
        return story

    def moved_unseen(self, story: S, stage: Stage, change: Change, now_s: float) -> S | None:
        """Pieces came or went while the scale was off."""
        return story

    def meanwhile(self, story: S, now_s: float) -> Sequence[S]:
        """If something that no scale can feel may have happened by now: the story without it, and with it."""
        return ()

    def grace(self, story: S, idle_until_s: float, waiting_cost: float) -> float:
        """How much less likely than another this story may be, and stay on show."""
        return 0.0

    def may_replace(self, shown: S, story: S) -> bool:
        return True
