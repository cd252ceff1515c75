"""Finds a step between two rests in raw counts, before anything is known of what a piece weighs."""

from collections import deque
from statistics import fmean, median
from typing import NamedTuple

_BLOCK_S, _BLOCKS_AT_REST = 0.09, 3  # medians over a block shed bad reads and a hum
_SPREADS_KEPT, _SPREADS_KNOWN = 100, 10
_STILL_SPREADS, _STEP_SPREADS = 2.5, 4.0  # in this room's usual spread over that many blocks
_TREMOR = 0.02  # even a still finger wavers by more than this share of its force
_FOLLOWS = 0.05  # of a drift, at each block


class Step(NamedTuple):
    counts: float
    rest_began_s: float  # of the rest before it
    rest_s: float  # how long that lasted


class Gauge:
    def __init__(self, least_counts: float) -> None:
        self._least_counts = least_counts
        self._block: list[int] = []
        self._block_s = self._rest_began_s = self._rested_s = 0.0
        self._blocks: deque[tuple[float, float]] = deque(maxlen=_BLOCKS_AT_REST)
        self._spreads: deque[float] = deque(maxlen=_SPREADS_KEPT)
        self.level: float | None = None  # the last rest

    def add(self, t_s: float, counts: int) -> Step | None:
        if self._block and abs(t_s - self._block_s) >= _BLOCK_S:
            self._blocks.append((self._block_s, median(self._block)))
            self._block, self._block_s = [counts], t_s
            return self._look() if len(self._blocks) == _BLOCKS_AT_REST else None
        self._block_s = self._block_s if self._block else t_s
        self._block.append(counts)
        return None

    def _look(self) -> Step | None:
        medians = [counts for _, counts in self._blocks]
        level, spread = fmean(medians), max(medians) - min(medians)
        self._spreads.append(spread)
        # Hands may be at work for most of the time, so the usual spread is taken from the quietest quarter.
        usual = sorted(self._spreads)[len(self._spreads) // 4] * (len(self._spreads) >= _SPREADS_KNOWN)
        step = 0.0 if self.level is None else level - self.level
        if spread > max(self._least_counts / 2, _STILL_SPREADS * usual, _TREMOR * abs(step)):
            return None
        return self._rested(level, usual, self._blocks[0][0])

    def rest_now(self) -> Step | None:
        """Finer sensing has found the stage at rest, though too few blocks show it yet."""
        if not self._blocks:
            return None
        since_s, counts = self._blocks[-1]
        return self._rested(median([*self._block, counts]), 0.0, since_s)

    def _rested(self, level: float, usual: float, since_s: float) -> Step | None:
        step = 0.0 if self.level is None else level - self.level
        if self.level is not None and abs(step) < max(self._least_counts, _STEP_SPREADS * usual):
            self.level += _FOLLOWS * step
            self._rested_s = self._block_s
            return None
        found = Step(step, self._rest_began_s, self._rested_s - self._rest_began_s) if step else None
        self.level, self._rest_began_s, self._rested_s = level, since_s, self._block_s
        return found
