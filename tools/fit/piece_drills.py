"""Drills on one scale, with the pieces of any stacking game."""

from collections.abc import Mapping
from random import Random

from firmware.sim.physics.hands import Hand
from firmware.sim.physics.pieces import PieceSet, PieceShape
from firmware.sim.physics.spec import TableSpec, spread_evenly
from firmware.sim.players.manners import FallSource
from hal.parts import Stage
from tools.fit.drills import LOOK_ALIKES, RATES_HZ, ROOM, Act, Drill
from tools.fit.tables import Tape

PieceFalls = Mapping[PieceShape, FallSource]


def piece_drill(falls: PieceFalls, seed: int, sharp: bool, _look_alikes: bool) -> Tape:
    rng = Random(f"piece drill {seed}")
    pieces = PieceSet.random(rng, rng.choice((*PieceShape, PieceShape.BLOCKS)))
    full = pieces.shape is PieceShape.BLOCKS and rng.random() < 0.7
    spec = pieces.on(TableSpec.lived_in(seed, rng.choice(RATES_HZ[sharp])), rng, full)
    drill = _PieceDrill(seed, spec, falls[pieces.shape])
    drill.use(pieces, spread_evenly(rng, *rng.choice(((0.75, 1.33), (0.75, 1.33), (0.4, 2.5)))))
    drill.heights = (pieces.count // 3, pieces.count) if full else (1, 13)
    return drill.run(_HANDS | _FALLS | ROOM | {act: share / 2 for act, share in LOOK_ALIKES.items()})


class _PieceDrill(Drill):
    heights: tuple[int, int]

    def stages_in_use(self) -> list[Stage]:
        return [Stage.HIGH]

    def restock(self) -> None:
        least, most = self.heights
        if not max(least, 2) <= len(self.table.tower(self.stage).standing) <= most:
            self.until(self.table.set_tower(self.stage, self.rng.randint(max(least, 2), most)) + 1)


_HANDS: dict[Act, float] = {
    Drill.place: 24,
    lambda drill: drill.place(drill.rng.randint(2, 4)): 2,
    lambda drill: drill.place(hand=Hand.HOVERING): 3,
    lambda drill: drill.place(hand=Hand.DROPPED): 1,
    Drill.lift: 10,
    lambda drill: drill.lift(10): 2,
    lambda drill: drill.table.pull(drill.stage): 16,
    lambda drill: drill.table.tap(drill.stage): 6,
    Drill.touch: 6,
    Drill.rest_finger: 1,
    Drill.odd_weight: 1.5,
    Drill.straighten: 1,
}
_FALLS: dict[Act, float] = {
    Drill.fall: 17,
    Drill.grabbed_fall: 1,
    lambda drill: drill.knock(Drill.touch): 4,
    lambda drill: drill.knock(lambda drill: drill.table.pull(drill.stage)): 5,
    lambda drill: drill.knock(Drill.place): 4,
    lambda drill: drill.table.let_slip(drill.stage, drill.rng.random() < 0.5): 6,
}
