"""One disturbance of a stage as it unfolds: what the network makes of it, and when things happened in it."""

import math
from bisect import bisect_left
from statistics import fmean
from typing import Any

from firmware.sensing.facts import Cause, Touch
from firmware.sensing.frames import Frames
from firmware.sensing.rest import UNNOTICED_S, Rest
from firmware.sensing.shapes import Reader, Reading

FILTER_READS = 4  # a converter shows the whole of a change after this many
STILL_S = 0.11  # and then one cycle of a hand's tremor shows that it has gone
_LIKELY = 0.5
_LEAST_LULL_CARDS, _LULL_WAVERS = 0.4, 0.12  # fingers that drag on a tower waver by more than this share
_LULL_PART_S, _LULL_PARTS = 0.11, 3
_BLANK = Reading({cause: float(cause is Cause.ROOM) for cause in Cause}, 0.0, 0.0, 0.0, 0.0)


class Motion:
    def __init__(self, rest: Rest, began_s: float, other: Rest | None, reader: Reader) -> None:
        self.began_s = self.now_s = began_s
        self.base, self.base_error = rest.base(began_s)
        self.reading, self.shapes = _BLANK, reader.shapes
        self.hand_from_s: float | None = None
        self.onset_s = self.released_s = began_s
        self.fall = 0.0  # the best chance of one so far
        self._trend, self._lag_s = rest.trend, FILTER_READS / 2 * rest.period_s
        self._reader, self._frames = reader, Frames(rest, self.base, began_s, other)
        # The network also hears what led up to the moment of noticing.
        start = bisect_left(rest.times_s, max(began_s - UNNOTICED_S, rest.since_s))
        for t_s, weight in zip(rest.times_s[start:-1], rest.weights[start:-1], strict=True):
            self.add(t_s, weight)

    @property
    def depth(self) -> float:
        return self._frames.depth

    def add(self, t_s: float, weight: float) -> bool:
        """Whether this sample gave a new reading."""
        if (features := self._frames.add(t_s, weight)) is None:
            return False
        self.now_s = t_s
        reading = self.reading = self._reader.read(t_s, features)
        if self.hand_from_s is None and reading.hand > _LIKELY:
            self.hand_from_s = t_s - self._lag_s
        # An onset is timed best while it is fresh.
        if self.fall < _LIKELY and (fall := reading.fall) > self.fall:
            self.fall, self.onset_s = fall, t_s - reading.since_onset_s
        return True

    def step(self, level: float, at_s: float) -> float:
        return level - self.base - self._trend * (at_s - self.began_s)

    def lull(self, rest: Rest, step: float) -> float:
        """A piece may leave and come back before the stage is surely at rest. This is what it weighed."""
        if self.depth < _LEAST_LULL_CARDS or abs(step) > _LEAST_LULL_CARDS:
            return 0.0
        weights, count = rest.between(self.began_s, self.now_s), max(round(_LULL_PART_S / rest.period_s), 1)
        missing = [self.base - fmean(weights[at : at + count]) for at in range(0, len(weights), count)]
        for end in range(len(missing), _LULL_PARTS - 1, -1):
            parts = missing[end - _LULL_PARTS : end]
            if min(parts) > max(_LEAST_LULL_CARDS, (1 - _LULL_WAVERS) * max(parts)):
                return fmean(parts)
        return 0.0

    def described(self, step: float | None = None) -> dict[str, Any]:
        """The fields that every Disturbance has."""
        chances = self.reading.chances
        from_s = self.began_s if self.hand_from_s is None else self.hand_from_s
        return {
            "began_s": self.began_s,
            "likeliest": max(chances, key=chances.__getitem__),
            "costs": {cause: self.shapes.cost(cause, chance, step) for cause, chance in chances.items()},
            "handled": Touch(min(from_s, self.released_s), self.released_s),
            "onset_s": self.onset_s,
        }


def odds(chance: float) -> float:
    """As a natural logarithm."""
    return math.log((chance + 1e-6) / (1 - chance + 1e-6))
