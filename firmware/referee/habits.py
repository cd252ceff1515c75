"""What tends to happen next, and how soon, as counted by `make fit`.

In each context, such as "a piece is in the air", an action comes after some gap. Actions are named
`group.action`, and those of one group share their timing. A cost is a negative natural logarithm of a
probability, or of a probability for each second.
"""

import math
from collections.abc import Mapping, Sequence
from itertools import accumulate
from operator import mul
from typing import Any, NamedTuple

GAP_BINS = 64
_BIN_WIDTH, _OFFSET_S = 0.12, 0.3  # each bin is an eighth longer than the last, up to ten minutes
_A_BREAK_S = 90.0  # once the table has left, it says nothing more of any story if they stay away for hours
# People do things that no simulated player did. These are the chances that are kept for them.
_UNSEEN_GROUP, _UNSEEN_ACTION = 5e-4, 1e-3
_CHANGES_PACE = 0.03  # at each move, so that a child who speeds up is followed

Tempo = tuple[float, ...]
"""The chance that a player has each pace, from the briskest."""


class Expecting(NamedTuple):
    """What a story is waiting for."""

    context: str
    since_s: float
    seat: int | None = None  # whose tempo counts
    stretch: float = 1.0  # a house rule makes this wait so much longer than in fitting


def gap_bin(gap_s: float) -> float:
    return min(math.log1p(max(gap_s, 0.0) / _OFFSET_S) / _BIN_WIDTH, GAP_BINS - 1e-6)


class _Group:
    def __init__(self, share: float, actions: Mapping[str, float], gaps: Sequence[Sequence[float]]) -> None:
        self.share, self.actions = share, actions
        self.gaps = list(zip(*gaps, strict=True))  # in each bin, a share for each pace
        self.later = list(zip(*(list(accumulate(reversed(row)))[::-1] for row in gaps), strict=True))


_UNSEEN = _Group(_UNSEEN_GROUP, {}, [[1 / GAP_BINS] * GAP_BINS])


class Habits:
    def __init__(self, stored: Mapping[str, Any]) -> None:
        self.usual_tempo: Tempo = tuple(stored["tempo"])
        self._stored: Mapping[str, Mapping[str, Any]] = stored["contexts"]
        self._contexts: dict[str, dict[str, _Group]] = {}

    def cost(self, expecting: Expecting, action: str, t_s: float, tempo: Tempo) -> float:
        """That this comes next, and at that time. `group.` stands for any action of the group."""
        name, _, deed = action.partition(".")
        if (group := self._groups(expecting.context).get(name)) is None:
            return self.arrival_cost(expecting, t_s, tempo) - math.log(_UNSEEN_GROUP)
        share = max(group.actions.get(deed, 0.0), _UNSEEN_ACTION) if deed and group.actions else 1.0
        return -math.log(group.share * share * self._density(group, expecting, t_s, tempo))

    def choice_cost(self, context: str, group: str) -> float:
        """That this comes next, whenever."""
        return -math.log(self._groups(context).get(group, _UNSEEN).share)

    def arrival_cost(self, expecting: Expecting, t_s: float, tempo: Tempo) -> float:
        """That something comes at that time."""
        groups = (_UNSEEN, *self._groups(expecting.context).values())
        return -math.log(sum(g.share * self._density(g, expecting, t_s, tempo) for g in groups if g.gaps))

    def waiting_cost(self, expecting: Expecting, t_s: float, tempo: Tempo) -> float:
        """That nothing has come by then."""
        passed, at = math.modf(gap_bin(_gap_s(expecting, t_s)))
        left = 0.0
        for group in (_UNSEEN, *self._groups(expecting.context).values()):
            if group.gaps:
                left += group.share * (
                    _mixed(group.later[int(at)], tempo) - passed * _mixed(group.gaps[int(at)], tempo)
                )
        return -math.log(left)

    def rate_cost(self, expecting: Expecting, action: str, t_s: float) -> float:
        """That this comes at that time, when it is known that nothing came before."""
        return self.cost(expecting, action, t_s, self.usual_tempo) - self.waiting_cost(
            expecting, t_s, self.usual_tempo
        )

    def learnt(self, expecting: Expecting, action: str, t_s: float, tempo: Tempo) -> Tempo:
        """The player's tempo, now that they have taken this long."""
        group = self._groups(expecting.context).get(action.partition(".")[0], _UNSEEN)
        shares = group.gaps[int(gap_bin(_gap_s(expecting, t_s)))]
        if len(shares) != len(tempo):
            return tempo
        total = _mixed(shares, tempo)
        return tuple(
            (1 - _CHANGES_PACE) * chance * share / total + _CHANGES_PACE * usual
            for chance, share, usual in zip(tempo, shares, self.usual_tempo, strict=True)
        )

    def _density(self, group: _Group, expecting: Expecting, t_s: float, tempo: Tempo) -> float:
        gap_s = _gap_s(expecting, t_s)
        bin_s = _BIN_WIDTH * (gap_s + _OFFSET_S)
        at = int(gap_bin(gap_s))
        back_from_a_break = _mixed(group.later[at], tempo) / _A_BREAK_S if gap_s > _A_BREAK_S / 2 else 0.0
        return max(_mixed(group.gaps[at], tempo) / bin_s, back_from_a_break) / expecting.stretch

    def _groups(self, context: str) -> dict[str, _Group]:
        if context not in self._contexts:
            stored = self._stored.get(context, {})
            self._contexts[context] = {name: _Group(**group) for name, group in stored.items()}
        return self._contexts[context]


def _gap_s(expecting: Expecting, t_s: float) -> float:
    return min(max(t_s - expecting.since_s, 0.0) / expecting.stretch, _A_BREAK_S)


def _mixed(shares: Sequence[float], tempo: Tempo) -> float:
    mixed: float = shares[0] if len(shares) == 1 else sum(map(mul, shares, tempo))
    return mixed
