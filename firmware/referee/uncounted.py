"""Steps of a tower whose pieces were not all weighed as they came."""

import math
from collections.abc import Iterator

from firmware.referee.changes import Change, Weigher, either, new_piece
from firmware.referee.stack import Piece

_HEAP = 0.25  # the share of falls that leave everything on the scale
_BOUNCES_OFF = 0.15  # the share, where a piece was coming, in which it alone leaves again
_FROM_THE_TOP = (0.15, 0.05, 0.05)  # the shares in which just the top one, two or three pieces leave
_AMOUNTS = (0.5, 60.0)  # in pieces, from one light one to a whole block tower; each doubling is as likely
_LEAST_AMOUNT = 0.15
_LIGHT, _RATIOS_SPREAD = 0.5, 0.6  # a share of the usual piece, and a standard deviation of its logarithm


class UncountedWeigher(Weigher):
    """Several pieces that come or go together are one amount, and a fall leaves no count behind."""

    @property
    def most_that_can_fall(self) -> float:
        return math.inf

    def added(self, count: int, marked: bool = False) -> Iterator[Change]:
        """Pieces differ by ratios, so however widely they do, none weighs next to nothing."""
        share = max(self._step / count / self._kinds[0].weight, 0.01)
        too_light = max(math.log(min(share, 1)) ** 2 - math.log(_LIGHT) ** 2, 0) / _RATIOS_SPREAD**2 / 2
        return (change.costing(too_light) for change in super().added(count, marked))

    def taken(self, with_: tuple[Piece, ...] = ()) -> Iterator[Change]:
        """One piece that the stack does not know of, which fingers had been bearing as `with_` before."""
        weight = sum(piece.weight for piece in with_) - self._step
        mirror = type(self)(self._world, self._kinds, self.stack._replace(pieces=()), weight, self._error)
        if min(abs(self._step), weight) > _LEAST_AMOUNT:
            yield from (Change(self.stack, each.cost, gone=each.added) for each in mirror.added(1))

    def piled(self) -> Iterator[Change]:
        if self._step > _LEAST_AMOUNT:
            yield Change(self.stack, _amount_cost(self._step), added=(Piece(self._step, self._error),))

    def lifted_several(self) -> Iterator[Change]:
        if -self._step > _LEAST_AMOUNT:
            gone = (Piece(-self._step, self._error),)
            yield Change(self.stack._replace(pieces=()), _amount_cost(-self._step), gone=gone)

    def fallen(self, new: int = 0, held: tuple[Piece, ...] = ()) -> Iterator[Change]:
        after = self.stack._replace(pieces=())
        if not self._weighed:
            yield Change(after)
            return
        brought = (*held, *[new_piece(self._world, self.stack, self._kinds, 0)] * new)
        lost = sum(piece.weight for piece in brought) - self._step
        costs = [self._misfit(1, brought) - math.log(_HEAP)]
        if lost > _LEAST_AMOUNT:
            costs.append(_amount_cost(lost) - math.log(1 - _HEAP - sum(_FROM_THE_TOP)))
        costs += [self._misfit(0, ()) - math.log(_BOUNCES_OFF)] if brought else []
        for count, share in enumerate(_FROM_THE_TOP[: len(self.stack.pieces)], start=1):
            costs.append(self._misfit(-1, self.stack.pieces[-count:]) - math.log(share))
        yield Change(after, either(costs), added=brought)


def _amount_cost(weight: float) -> float:
    least, most = _AMOUNTS
    return math.log(max(weight, least) * math.log(most / least))
