"""The ways to account for a step in one stage's weight, each with the cost of the step if it is true."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations_with_replacement
from typing import NamedTuple

from firmware.referee.losses import losses
from firmware.referee.stack import MOST_PIECES, Piece, PieceKind, Stack
from firmware.referee.world import World

# These bound the work: nothing that fits worse, or is further off, is ever the likeliest.
_WORST_FIT, _FAR_CARDS, _MOST_LOSSES, _LARGEST_PILE = 12.0, 1.0, 6, 50
_GAIN_PIECES = 8  # the calibration counts for as much as this many pieces weighed in play
_OUTLIER_SIGMAS, _FAR_SIGMAS = 2.0, 5.0
_OFF_CENTRE = 0.012  # of its weight: a cell reads a piece differently by where on the box it stands
_IN_ORDER = 0.7
_LEANS = (0.08, 0.9)  # of a card's weight
_OBJECT_ERROR = 0.01  # of its weight; a cell is linear to about this
_OBJECT_CARDS = (3.0, 600.0)  # from more than any pair of pieces to a full cell
_LIGHT_OBJECTS = 0.003  # the share that weigh like pieces: to call one a piece is the smaller mistake
_BOX_CARDS = 4.0  # the lightest box weighs far more than this


class Change(NamedTuple):
    stack: Stack  # afterwards
    cost: float = 0.0
    added: tuple[Piece, ...] = ()
    gone: tuple[Piece, ...] = ()  # from the bottom

    def costing(self, more: float) -> "Change":
        return self._replace(cost=self.cost + more)


def either(costs: Iterable[float]) -> float:
    """The cost of any one of these."""
    costs = list(costs)
    least = min(costs)
    return least - math.log(sum([math.exp(least - cost) for cost in costs]))


def new_piece(world: World, stack: Stack, kinds: Sequence[PieceKind], at: int) -> Piece:
    kind = kinds[at]
    weight = kind.weight * stack.gain
    return Piece(
        weight,
        weight * (kind.spread or world.piece_spread),
        at if kind.like is None else kind.like,
        0 if kind.marked else None,
    )


def _ways_back(held: tuple[Piece, ...]) -> dict[tuple[Piece, ...], float]:
    shares: dict[tuple[Piece, ...], float] = {(piece,): (1 - _IN_ORDER) / 2 / len(held) for piece in held}
    shares |= {held[:count]: (1 - _IN_ORDER) / 2 / (len(held) - 1) for count in range(2, len(held) + 1)}
    return shares | {held[:1]: _IN_ORDER}


class Weigher:
    """One step of one stack. A `step` of None is not known yet, and fits anything that leaves it as it is."""

    def __init__(
        self, world: World, kinds: Sequence[PieceKind], stack: Stack, step: float | None, error: float
    ) -> None:
        self._world, self._kinds, self.stack, self._error = world, kinds, stack, error
        self._step, self._weighed = step or 0.0, step is not None

    @property
    def most_that_can_fall(self) -> float:
        return self.stack.pieces_weight

    def unchanged(self) -> Iterator[Change]:
        if (cost := self._misfit(0.0, ())) < _WORST_FIT:
            yield Change(self.stack, cost)

    def added(self, count: int, marked: bool = False) -> Iterator[Change]:
        """New pieces, of whichever kinds."""
        kinds = [kind for kind in self._kinds if kind.marked == marked]
        weights = [kind.weight * self.stack.gain * count for kind in kinds]
        if not kinds or self._step < max(min(weights) - _FAR_CARDS, 0):
            return
        far = max(_FAR_CARDS, *(_FAR_SIGMAS * (kind.spread or 0) * kind.weight for kind in kinds))
        if self._step > max(weights) + far and not marked:
            return
        ways = [(cost + self._misfit(1, pieces), pieces) for cost, pieces in self._new(count, marked)]
        if (cost := either(cost for cost, _ in ways)) > _WORST_FIT or len(
            self.stack.pieces
        ) + count > MOST_PIECES:
            return
        expected = min(ways, key=lambda way: way[0])[1]
        pieces, stack = self._refitted(expected, self._step), self.stack
        most = _OUTLIER_SIGMAS * self._world.piece_spread
        if count == 1 and not self._kinds[pieces[0].kind].spread:
            stack = stack._replace(
                gain=stack.gain
                * (1 + (min(max(pieces[0].weight / expected[0].weight - 1, -most), most)) / _GAIN_PIECES)
            )
        yield Change(stack.plus(*pieces), cost, pieces)

    def piled(self) -> Iterator[Change]:
        """Any number of new plain pieces, each further one half as likely."""
        weights = [kind.weight * self.stack.gain for kind in self._kinds if not kind.marked]
        fewest, most = int(self._step / max(weights)), math.ceil(self._step / min(weights))
        for count in range(max(fewest, 1), min(most, _LARGEST_PILE) + 1):
            yield from (change.costing(count * math.log(2)) for change in self.added(count))

    def returned(self, held: tuple[Piece, ...], whole: bool = False) -> Iterator[Change]:
        """Pieces that were lifted: all of them, or else any one or the lowest few."""
        if self._step <= 0 or not held:
            return
        # They mostly go back one at a time, in the order that they stood in.
        sets = {held: 1.0} if whole or not held[1:] else _ways_back(held)
        alike: dict[object, list[tuple[float, tuple[Piece, ...]]]] = {}
        for pieces, share in sets.items():
            if abs(self._step - sum([piece.weight for piece in pieces])) < _FAR_CARDS:
                key = tuple((piece.kind, piece.mark) for piece in pieces)
                alike.setdefault(key, []).append((self._misfit(1, pieces) - math.log(share), pieces))
        for ways in alike.values():
            if (cost := either(cost for cost, _ in ways)) < _WORST_FIT:
                pieces = min(ways, key=lambda way: way[0])[1]
                yield Change(self.stack.plus(*self._refitted(pieces, self._step)), cost, pieces)

    def lifted(self, count: int, from_a_heap: bool = False) -> Iterator[Change]:
        """The top pieces. A single one may also be another, and in a heap is as likely to be."""
        pieces = self.stack.pieces
        if self._step >= 0 or count > len(pieces):
            return
        odd = 0.0 if count > 1 else 0.5 if from_a_heap else self._world.out_of_order
        places = [(tuple(range(len(pieces) - count, len(pieces))), 1 - odd)]
        places += [((at,), odd / (len(pieces) - 1)) for at in reversed(range(len(pieces) - 1)) if odd]
        found: dict[object, tuple[float, tuple[int, ...]]] = {}
        for these, share in places:
            gone = [pieces[at] for at in these]
            if abs(self._step + sum([piece.weight for piece in gone])) < _FAR_CARDS:
                key = gone[0].kind, sum([piece.mark is not None for piece in pieces[these[0] :]])
                cost, first = found.get(key, (math.inf, these))
                found[key] = either((cost, self._misfit(-1, gone) - math.log(share))), first
        yield from (self._without(pieces, these, cost) for cost, these in found.values() if cost < _WORST_FIT)

    def lifted_several(self) -> Iterator[Change]:
        counts = range(2, len(self.stack.pieces) + 1)
        return (change.costing(math.log(len(counts))) for count in counts for change in self.lifted(count))

    def fallen(self, new: int = 0, held: tuple[Piece, ...] = ()) -> Iterator[Change]:
        """Any of the tower, after so many new pieces or those held were set on it."""
        if not (self.stack.pieces or new or held):
            return
        if not self._weighed:
            yield Change(self.stack)
            return
        ways = []
        for cost, pieces in self._new(new, False):
            brought = (*held, *pieces)
            tower = self.stack.plus(*brought).pieces
            ways += [
                (cost + fit, places, leaning, tower, brought)
                for fit, places, leaning in self._fits(tower, brought)
            ]
        for cost, places, leaning, tower, brought in sorted(ways, key=lambda way: way[0])[:_MOST_LOSSES]:
            change = self._without(tower, places, cost)
            yield change._replace(
                stack=change.stack._replace(leaning=self.stack.leaning + leaning), added=brought
            )

    def from_elsewhere(self, pieces: tuple[Piece, ...]) -> tuple[Piece, ...]:
        """As this scale would weigh pieces that another one weighed."""
        differ = self._world.scales_differ
        return tuple(piece._replace(error=math.hypot(piece.error, differ * piece.weight)) for piece in pieces)

    def of_another(self, step: float, error: float) -> "Weigher":
        return type(self)(self._world, self._kinds, self.stack, step, error)

    def after(self, *pieces: Piece) -> "Weigher":
        """For a second move, which followed these too closely for the stage to come to rest."""
        step, error = (
            self._step - sum(p.weight for p in pieces),
            math.hypot(self._error, *(p.error for p in pieces)),
        )
        return type(self)(self._world, self._kinds, self.stack.plus(*pieces), step, error)

    def after_a_marked_piece(self) -> "Weigher":
        at = next(at for at, kind in enumerate(self._kinds) if kind.marked)
        return self.after(new_piece(self._world, self.stack, self._kinds, at))

    def without_the_leaning(self) -> "Weigher | None":
        stack, leaning = self.stack._replace(leaning=0.0), self.stack.leaning
        error = self._error * math.sqrt(2)  # it was weighed as it came, too
        return type(self)(self._world, self._kinds, stack, self._step + leaning, error) if leaning else None

    def without_an_object(self) -> list["Weigher"]:
        objects = self.stack.objects
        lighter = {(*objects[:at], *objects[at + 1 :]) for at in range(len(objects))} | {objects[:0]}
        return [
            type(self)(
                self._world,
                self._kinds,
                self.stack._replace(objects=left),
                self._step + (taken := sum(objects) - sum(left)),
                math.hypot(self._error, self._error, _OBJECT_ERROR * taken),
            )
            for left in sorted(lighter - {objects})
        ]

    def object_moved(self) -> list[Change]:
        """One came or changed its weight, or the box was lifted."""
        stack, step, (lightest, heaviest) = self.stack, self._step, _OBJECT_CARDS
        cost = math.log(max(abs(step), lightest) * math.log(heaviest / lightest))
        cost -= math.log(_LIGHT_OBJECTS) * (abs(step) < lightest)
        below_the_box = -step - stack.pieces_weight - sum(stack.objects)
        if stack.box_off or (step < 0 and stack.objects and below_the_box < _BOX_CARDS):
            # A glass was drunk from, or the box came back with something else on it.
            rest = sum(stack.objects) + step
            return [
                Change(
                    stack._replace(objects=(rest,) * (abs(rest) > 1)),
                    cost - math.log(self._world.out_of_order),
                )
            ]
        if step > _LEANS[0] or below_the_box > _BOX_CARDS:
            return [Change(stack._replace(objects=(*stack.objects, step)), cost)]
        return []

    def _fits(
        self, tower: tuple[Piece, ...], brought: tuple[Piece, ...]
    ) -> Iterator[tuple[float, tuple[int, ...], float]]:
        """The cost of each set's having gone, and the weight that then leans on the box."""
        world, lost = self._world, sum(piece.weight for piece in brought) - self._step
        came = range(len(tower) - len(brought), len(tower))
        for loss in losses(tower, world.leaves) if lost > -_FAR_CARDS else ():
            if abs(off := loss.weight - lost) > _FAR_CARDS:
                continue
            # A piece that came and went adds nothing to the doubt about the weight, and one that stayed does.
            variance = loss.variance + sum(
                tower[at].error ** 2 * (-1 if at in loss.places else 1) for at in came
            )
            misfit = world.misfit(off, self._error, max(variance, 0.0))
            yield misfit - math.log(loss.chance * (1 - world.leans)), loss.places, 0.0
            if loss.places and _LEANS[0] < off < _LEANS[1]:
                yield -math.log(loss.chance * world.leans / (_LEANS[1] - _LEANS[0])), loss.places, off

    def _new(self, count: int, marked: bool) -> Iterator[tuple[float, tuple[Piece, ...]]]:
        kinds = self._kinds
        pieces = {
            at: new_piece(self._world, self.stack, kinds, at)
            for at, kind in enumerate(kinds)
            if kind.marked == marked
        }
        for drawn in combinations_with_replacement(pieces, count):
            orders = math.lgamma(count + 1) - sum(math.lgamma(drawn.count(at) + 1) for at in pieces)
            yield -orders - sum(math.log(kinds[at].share) for at in drawn), tuple(pieces[at] for at in drawn)

    def _misfit(self, sign: float, pieces: Sequence[Piece]) -> float:
        off = self._step - sign * sum([piece.weight for piece in pieces])
        return self._world.misfit(off, self._error, sum([piece.error**2 for piece in pieces]))

    def _refitted(self, pieces: tuple[Piece, ...], total: float) -> tuple[Piece, ...]:
        """Each takes a share of the difference, by how little was known of it."""
        weighing, off = self._world.variance(self._error), total - sum(piece.weight for piece in pieces)
        variances = [piece.error**2 for piece in pieces]
        # After a surprise, either this weighing or the old belief is wrong, and it is not known which.
        surprise = max(off**2 / _OUTLIER_SIGMAS**2 - weighing - sum(variances), 0.0)
        variances = [variance + surprise / len(pieces) for variance in variances]
        whole = weighing + surprise + sum(variances)
        return tuple(
            piece._replace(
                weight=max(piece.weight + off * variance / whole, piece.weight / 2),
                error=max(
                    math.sqrt(variance * (1 - variance / whole) + surprise), _OFF_CENTRE * piece.weight
                ),
            )
            for piece, variance in zip(pieces, variances, strict=True)
        )

    def _without(self, pieces: tuple[Piece, ...], places: tuple[int, ...], cost: float) -> Change:
        kept = tuple(piece for at, piece in enumerate(pieces) if at not in places)
        gone = tuple(pieces[at] for at in places)
        gone = self._refitted(gone, -self._step) if len(gone) == 1 and pieces is self.stack.pieces else gone
        return Change(self.stack._replace(pieces=kept), cost, gone=gone)
