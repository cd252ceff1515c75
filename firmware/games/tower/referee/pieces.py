"""What the next piece may weigh, from those that have been weighed in this game."""

import math
from functools import lru_cache

from firmware.referee.stack import PieceKind

_ANY_SPREAD = 0.3  # how pieces are taken to differ until some are weighed, as a share of their weight
_ALIKE = 0.015  # two weighings of one piece, or of two from one mould, agree to this share
_ODD_ONE = PieceKind(1.5, 0.04, 0.7, like=0)  # a figure among cards, or the one big block


@lru_cache(maxsize=32)
def kinds_after(weights: tuple[float, ...]) -> tuple[PieceKind, ...]:
    """Like those so far, just like the last, of any usual sort, or an odd one."""
    logs = [math.log(weight) for weight in weights] or [0.0]
    count, middle = len(logs), sum(logs) / len(logs)
    variance = sum((each - middle) ** 2 for each in logs) / max(count - 1, 1)
    spread = math.sqrt(variance * (1 + 1 / count) + _ALIKE**2)
    repeats = sum(abs(logs[at] - logs[at - 1]) < 2 * _ALIKE for at in range(1, count))
    share = (1 - _ODD_ONE.share) / (count + 1)  # each weighing has one, and one is kept for a surprise
    return (
        PieceKind(math.exp(middle), share * (count - repeats - 0.5), spread, like=0),
        PieceKind(math.exp(logs[-1]), share * (repeats + 0.25), _ALIKE, like=0),
        PieceKind(math.exp(middle), share * 1.25, max(spread, _ANY_SPREAD), like=0),
        _ODD_ONE._replace(weight=_ODD_ONE.weight * math.exp(middle)),
    )
