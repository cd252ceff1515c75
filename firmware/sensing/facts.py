"""What sensing tells the referee. A fact measures; it knows nothing of any game's turns or blame.

Weights are in cards from the converter's own zero, less the drift since power-up. A card is the piece that
the scale was calibrated with. `at_s` is when the fact became known, and the other times say when something
happened. A cost is a negative natural logarithm of a likelihood: 3 more is twenty times less likely.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from hal.parts import Stage


@dataclass(frozen=True)
class Load:
    """What stands on a stage."""

    dogs: int
    stage_cards: int = 0


class Touch(NamedTuple):
    from_s: float
    until_s: float


@dataclass(frozen=True)
class Touched:
    """Something like a hand is on the stage. An Episode or ScaleLost always follows."""

    at_s: float
    stage: Stage
    since_s: float


class Cause(StrEnum):
    ROOM = "room"  # nothing touched the stage: the table shook, the air moved, or the reading drifted
    NOISE = "noise"  # a bad cell or wire
    HAND = "hand"
    LANDING = "landing"  # of a piece that fell from elsewhere
    FALL = "fall"  # with no hand there
    KNOCK = "knock"  # a fall under a hand, or just as it let go
    KNOCK_WITH_ONE = "knock_with_one"  # the same, of a hand that had set one piece down
    KNOCK_WITH_TWO = "knock_with_two"


KNOCKS = (Cause.KNOCK, Cause.KNOCK_WITH_ONE, Cause.KNOCK_WITH_TWO)  # by the pieces set down
FALLS = (Cause.FALL, *KNOCKS)


@dataclass(frozen=True)
class Disturbance:
    """A stage's movement from one rest to the next. A later fact with its `began_s` replaces it."""

    at_s: float
    stage: Stage
    began_s: float
    likeliest: Cause  # by the shape alone
    costs: Mapping[Cause, float]  # of each cause's giving what was seen
    handled: Touch  # when the hand was there, if there was one
    onset_s: float  # when the fall began, if there was one
    hand_elsewhere_s: float | None  # since when a hand had been on another stage, at that onset


@dataclass(frozen=True)
class Falling(Disturbance):
    """It is not over, but pieces may be in the air."""

    depth: float  # the most weight that has been missing


@dataclass(frozen=True)
class Settled(Disturbance):
    weight: float  # afterwards
    step: float
    error: float  # of the step, as a standard deviation
    shape_costs: Mapping[Cause, float]  # the same as `costs`, leaving the step for the referee to weigh
    held_cost: float  # of a hand that has not left, beside `costs`
    lull: float = 0.0  # a weight that was steadily missing for a moment, where the step is nothing


@dataclass(frozen=True)
class Episode(Settled):
    """The stage has come to rest."""

    @property
    def hand(self) -> Touch | None:
        """The likeliest reading, for a plot."""
        if self.likeliest in KNOCKS:
            return Touch(min(self.handled.from_s, self.onset_s), self.onset_s)
        return self.handled if self.likeliest is Cause.HAND else None


@dataclass(frozen=True)
class Reweighed(Settled):
    """The last episode again, now that the stage has been watched for longer."""


@dataclass(frozen=True)
class Weighed:
    """The first rest after power-up, or after a lost scale has returned."""

    at_s: float
    stage: Stage
    weight: float


class Trouble(StrEnum):
    SILENT = "silent"
    STUCK = "stuck"
    SATURATED = "saturated"
    CORRUPT = "corrupt"
    NOISY = "noisy"


@dataclass(frozen=True)
class ScaleLost:
    """The scale cannot be trusted. No other fact comes from it until Weighed."""

    at_s: float
    stage: Stage
    trouble: Trouble


@dataclass(frozen=True)
class Gauged:
    """Weights are in another unit from here on, and a Weighed follows."""

    at_s: float
    stage: Stage
    scale: float  # what was one is now this
    drift: float  # in the old unit; it is counted afresh from now

    def converted(self, weight: float) -> float:
        return (weight + self.drift) * self.scale


Fact = Touched | Falling | Episode | Reweighed | Weighed | ScaleLost | Gauged
