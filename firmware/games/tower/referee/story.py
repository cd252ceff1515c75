"""One account of a game of Tower: its moves, and what the table is doing now."""

import math
from dataclasses import dataclass
from itertools import accumulate

from firmware.games.tower.rules.moves import SetHeight
from firmware.games.tower.rules.sheet import TowerSheet
from firmware.games.tower.rules.state import WINDOW_S, Style, TowerState
from firmware.referee.stack import Piece, Stack
from firmware.referee.story import Story
from firmware.sensing.facts import Gauged
from hal.parts import Stage

_WEIGHTS_KEPT = 12
_CLEARLY_SIGMAS, _CLEARLY_SHARE = 2.0, 0.05  # two weighings of one block may differ by less


@dataclass(frozen=True)
class Idle:
    """Before the start, and after the end. Pieces come and go freely."""

    since_s: float = 0.0


@dataclass(frozen=True)
class Between:
    """The player on turn has moved nothing."""

    since_s: float
    touched: bool = False
    spare: int = 0  # pieces whose placing was undone, and which may now be taken off


@dataclass(frozen=True)
class InHand:
    since_s: float  # the lift, or the last touch after it
    held: tuple[Piece, ...]
    again: bool = False  # the placer has lifted their own piece, within its window
    fouled: bool = False  # they only have to go back


@dataclass(frozen=True)
class OnTop:
    """A piece is booked. It can be lost until the window after `since_s` has passed."""

    since_s: float  # the placer's last touch
    passed: bool = False  # a touch is now the next player's
    nudged: bool = False


@dataclass(frozen=True)
class Rebuilding:
    since_s: float  # the fall, or the last touch after it
    after_s: float | None = None  # from the last touch to the fall
    touched: bool = False
    read: bool = False  # the display has moved on to the next turn


Doing = Idle | Between | InHand | OnTop | Rebuilding


@dataclass(frozen=True)
class Circumstances:
    window_s: float = WINDOW_S
    paused: bool = False


@dataclass(frozen=True, kw_only=True)
class TowerStory(Story):
    sheet: TowerSheet
    doing: Doing
    ready_weight: float | None = None  # the scale's, as a tower begins
    weights: tuple[float, ...] = ()  # of the last pieces
    built: tuple[float, ...] = ()  # in Build, the weights in this tower from the bottom
    unlike_the_top: tuple[bool, ...] = ()  # whether each of the last blocks pulled weighed clearly so

    @property
    def state(self) -> TowerState:
        return self.sheet.state

    @property
    def pulls(self) -> bool:
        return self.state.rules.style is Style.PULL

    @property
    def stage(self) -> Stage:
        return next(iter(self.stacks))

    @property
    def stack(self) -> Stack:
        return self.stacks[self.stage]

    @property
    def usual_weight(self) -> float:
        return math.exp(sum(map(math.log, self.weights)) / len(self.weights)) if self.weights else 1.0

    @property
    def surplus(self) -> int:
        """About how many pieces more than a ready tower the scale is carrying."""
        if self.ready_weight is None or self.stack.empty is None:
            return 0
        weight = self.stack.weight - self.stack.extras_weight - self.ready_weight
        lowest = list(accumulate(self.built, initial=0.0))
        if not self.pulls and 0 < weight < lowest[-1]:  # what is left of a tower is its lowest pieces
            return min(range(len(lowest)), key=lambda count: abs(lowest[count] - weight))
        return round(weight / self.usual_weight)

    @property
    def blocks_differ(self) -> bool:
        """Enough for the block that was just put on top to be known by its weight."""
        return sum(self.unlike_the_top) >= max(2, len(self.unlike_the_top) / 3)

    def having_pulled(self, weight: float) -> "TowerStory":
        if not self.stack.pieces:
            return self
        top = self.stack.pieces[-1]
        differs = abs(weight - top.weight) > max(_CLEARLY_SIGMAS * top.error, _CLEARLY_SHARE * weight)
        return self.but(unlike_the_top=(*self.unlike_the_top, differs)[-_WEIGHTS_KEPT:])

    def having_weighed(self, pieces: tuple[Piece, ...]) -> "TowerStory":
        weights = [piece.weight for piece in pieces]
        built = () if self.pulls else (*self.built[: self.state.height], *weights)
        return self.but(weights=(*self.weights, *weights)[-_WEIGHTS_KEPT:], built=built)

    def going_on_from(self, height: int) -> "TowerStory":
        return self.but(sheet=self.sheet.add(SetHeight(height)))

    def in_the_unit_of(self, gauged: Gauged) -> "TowerStory":
        """The scale has yet to be weighed in it."""
        scale, stack = abs(gauged.scale), self.stack
        top = tuple(
            each._replace(weight=each.weight * scale, error=each.error * scale) for each in stack.pieces[-1:]
        )
        return self.but(
            stacks={self.stage: Stack(top, tuple(weight * scale for weight in stack.objects))},
            ready_weight=None if self.ready_weight is None else gauged.converted(self.ready_weight),
            weights=tuple(weight * scale for weight in self.weights),
            built=tuple(weight * scale for weight in self.built),
            fingers={},
        )

    def as_ready(self) -> "TowerStory":
        """What stands there now is where a tower begins."""
        stack = self.stack
        return self.but(ready_weight=None if stack.empty is None else stack.weight - stack.extras_weight)
