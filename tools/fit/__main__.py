"""`make fit`: remakes the referee's model from seeds. docs/fitting.md has the method."""

import argparse
import json
import multiprocessing
import sys
import time
from collections.abc import Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from firmware.errors import UserError
from firmware.games.circus.referee import causes as circus
from firmware.games.tower.referee import causes as tower
from firmware.referee import world
from firmware.sensing.shapes import ANY_PIECES, FOLDED_CARDS, Shapes, model_path
from firmware.sim.physics.pieces import PieceShape
from tools.fit.drills import card_drill
from tools.fit.examples import Example
from tools.fit.fall_library import FallLibrary
from tools.fit.habits import fit_habits
from tools.fit.piece_drills import piece_drill
from tools.fit.recordings import examples_in
from tools.fit.rigid_falls import rigid_fall
from tools.fit.shapes import Round, ShapeFitter
from tools.fit.tower_games import fit_tower_habits

_RIGID_FALLS, _GAMES = 1800, 300
_ROUNDS = {  # for a fast chip and for a slow one
    True: (Round(400, 10, 1e-2), Round(2600, 30, 8e-3), Round(1200, 10, 1.5e-3, polishes=True)),
    False: (Round(300, 12, 1e-2), Round(1300, 45, 8e-3), Round(500, 10, 1e-3, polishes=True)),
}
_PIECE_FALLS, _TOWER_GAMES = 150, 200
_PIECE_ROUNDS = {
    True: (Round(1000, 6, 5e-3, polishes=True), Round(4000, 16, 5e-3)),
    False: (Round(500, 10, 5e-3, polishes=True), Round(2000, 24, 5e-3)),
}
_RECORDED_REPEATS = 10  # one real move is worth about this many simulated ones


def _read(sharp: bool) -> dict[str, Any]:
    model: dict[str, Any] = json.loads(model_path(sharp).read_bytes())
    return model


def _write(path: Path, model: dict[str, Any]) -> None:
    path.write_text(json.dumps(model, separators=(",", ":")) + "\n")


class _Fit:
    def __init__(self, pool: ProcessPoolExecutor) -> None:
        self._pool, self._began_s = pool, time.monotonic()

    def circus(self, recordings: Path | None) -> None:
        """Its networks and the world are where Tower's fit starts from."""
        recorded = [
            examples_in(recordings, Shapes(_read(sharp)), sharp) if recordings else [] for sharp in _ROUNDS
        ]
        if recordings:
            self._report(f"{sum(map(len, recorded))} labelled disturbances in {recordings}")
        falls = self._falls(_RIGID_FALLS, None)
        fitters = [ShapeFitter(sharp, partial(card_drill, falls)) for sharp in _ROUNDS]
        self._train(fitters, _ROUNDS, [each * _RECORDED_REPEATS for each in recorded], FOLDED_CARDS)
        habits, fitted_world, followed = fit_habits(_GAMES, falls, self._pool.map)
        _write(circus.MODEL_PATH, habits)
        _write(world.MODEL_PATH, fitted_world)
        self._report(f"habits counted in {_GAMES} games of Circus Puppy, {followed:.0%} of them to the end")

    def tower(self) -> None:
        falls = {shape: self._falls(_PIECE_FALLS, shape) for shape in PieceShape}
        fitters = [ShapeFitter(sharp, partial(piece_drill, falls), _read(sharp)) for sharp in _PIECE_ROUNDS]
        self._train(fitters, _PIECE_ROUNDS, [[], []], ANY_PIECES)
        habits, followed = fit_tower_habits(_TOWER_GAMES, falls, self._pool.map)
        _write(tower.MODEL_PATH, habits)
        self._report(f"habits counted in {_TOWER_GAMES} games of Tower, {followed:.0%} of them to the end")

    def _falls(self, tries: int, shape: PieceShape | None) -> FallLibrary:
        falls = FallLibrary(self._pool.map(partial(rigid_fall, shape=shape), range(tries), chunksize=10))
        self._report(f"{len(falls)} rigid-body falls of {shape or 'folded'} pieces")
        return falls

    def _train(
        self,
        fitters: list[ShapeFitter],
        rounds: Mapping[bool, Sequence[Round]],
        recorded: list[list[Example]],
        pieces: str,
    ) -> None:
        for lessons in zip(*rounds.values(), strict=True):
            for fitter, lesson in zip(fitters, lessons, strict=True):
                fitter.gather(lesson, self._pool.map)
            fitters = list(self._pool.map(ShapeFitter.learnt, fitters, lessons, recorded))
            counts = " and ".join(str(len(each.examples)) for each in fitters)
            self._report(f"networks fitted to {counts} disturbances")
        for sharp, fitter in zip(rounds, fitters, strict=True):
            _write(model_path(sharp, pieces), fitter.model)

    def _report(self, done: str) -> None:
        print(f"{(time.monotonic() - self._began_s) / 60:4.1f} min  {done}", flush=True)


def main() -> int:
    parser = argparse.ArgumentParser(prog="make fit", description=__doc__)
    parser.add_argument(
        "--recordings", type=Path, help="a folder of rehearsals and overruled calls to fit too"
    )
    parser.add_argument("--only", choices=("circus", "tower"), help="fit one game's part")
    args = parser.parse_args()
    try:
        with ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn")) as pool:
            fit = _Fit(pool)
            if args.only != "tower":
                fit.circus(args.recordings)
            if args.only != "circus":
                fit.tower()
    except UserError as error:
        print(f"make fit: {error}", file=sys.stderr)
        return 2
    return 0


if __name__ == "__main__":
    sys.exit(main())
