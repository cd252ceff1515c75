"""Whole games by any simulated family, with what each hand was there for."""

from bisect import bisect
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from firmware.games.circus.rules.state import State, new_game
from firmware.sensing.facts import Load
from firmware.sim.physics.deeds import Deed
from firmware.sim.physics.spec import TableSpec, spread_evenly
from firmware.sim.physics.tower import Kind
from firmware.sim.players.habits import FamilyHabits, Purpose
from firmware.sim.players.manners import FallSource, Manners
from firmware.sim.players.troupe import Troupe
from hal.parts import ButtonEdge, Stage
from tools.fit.tables import BareTable, Tape

READY_S = 1.2  # the scales have been weighed by then
PACES = (0.0, 0.55)  # the slowness up to which a player has the first pace, and the second


class Truth(NamedTuple):
    """A deed, and how it left its stage."""

    deed: Deed
    purpose: Purpose
    load: Load
    objects: bool
    leaning: bool
    weight: float  # of its cards alone
    heap: int
    floor: int
    carried: int  # pieces in the hand


@dataclass
class PlayedGame:
    tape: Tape
    players: int
    paces: list[int]  # by seat
    truths: list[Truth] = field(default_factory=list)
    edges: list[ButtonEdge] = field(default_factory=list)
    piece_errors: list[float] = field(default_factory=list)  # of some dogs, against the calibration
    scales_differ: float = 0.0
    result: State | None = None
    seconds: float = 0.0


class NotingTable(BareTable):
    def begin(self, habits: FamilyHabits, manners: Manners, players: int) -> PlayedGame:
        self._habits = habits
        self.game = PlayedGame(self.tape, players, [bisect(PACES, each - 1e-9) for each in manners.slowness])
        self.table.on_deed = self._note
        return self.game

    def _note(self, deed: Deed) -> None:
        stage: Stage = deed.stage
        tower = self.table.tower(stage)
        load = Load(tower.dogs, tower.stage_cards)
        purpose = self._habits.purpose
        self.game.truths.append(
            Truth(
                deed,
                purpose,
                load,
                bool(tower.clutter),
                bool(tower.leaning),
                tower.weight,
                len(tower.heap),
                len(tower.floor),
                len(self.table.carried),
            )
        )


class GameTable(NotingTable):
    def __init__(self, seed: int, falls: FallSource | None, rate_hz: float = 80.0) -> None:
        super().__init__(seed, TableSpec.lived_in(seed, rate_hz))
        rng = Random(f"family {seed}")
        manners, players = Manners.of_any_family(rng, falls), rng.randint(2, 5)
        self.troupe = Troupe(new_game(players), self.hands, rng, manners)
        self.begin(self.troupe.habits, manners, players)

    def play(self) -> PlayedGame:
        self.wait(READY_S + spread_evenly(self.rng, 0.3, 60) - 0.3)
        while not self.troupe.truth.over:
            self.turn()
        self.wait(8)
        self.game.edges, self.game.result = list(self.hands.buttons.read()), self.troupe.truth
        scales = self.tape.calibration.scales
        gains = {stage: self.table.counts_per_card(stage) / scales[stage].counts_per_card for stage in Stage}
        self.game.scales_differ = gains[Stage.HIGH] / gains[Stage.LOW] - 1
        self.game.piece_errors = [
            piece.weight * gain - 1
            for stage, gain in gains.items()
            for piece in self.table.tower(stage).standing
            if piece.kind is Kind.DOG
        ]
        self.game.seconds = self.clock.now_s()
        return self.game

    def turn(self) -> None:
        self.perform(self.troupe.turn())
