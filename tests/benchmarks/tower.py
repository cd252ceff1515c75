"""Whole games of Tower by a simulated family, each with its own pieces and table, with no corrections.

A turn is right if the lives, the height and whose turn it is are then as the players really left them, and a
game if all of its turns are. The baseline reads the same samples with fixed weight bands.
"""

import argparse
import json
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random
from statistics import median

from firmware.device.options import DeviceOptions
from firmware.device.play.watcher import Watcher
from firmware.games.kit.events import CallEvent
from firmware.games.tower.rules.state import Style
from firmware.referee.story import CallKind
from firmware.sim.physics.pieces import PieceSet, PieceShape
from firmware.sim.physics.spec import TableSpec
from firmware.sim.players.manners import Manners
from firmware.sim.players.tower import TowerFamily
from firmware.sim.rig import Rig
from hal.parts import Stage
from tests.benchmarks.tower_baseline import Bands

_FALL_CALLED_S = 14.0


class Listener(Watcher):
    def __init__(self):
        self.bands, self.calls, self.now_s = None, [], lambda: 0.0

    def sensed(self, samples, facts):
        for sample in samples if self.bands else ():
            if sample.stage is Stage.HIGH:
                self.bands.add(sample)

    def announced(self, event):
        if isinstance(event, CallEvent) and not event.withdrawn:
            self.calls.append((self.now_s(), event.call.kind))


class MarkedFamily(TowerFamily):
    """It also marks the baseline, and times each fall's call."""

    def __init__(self, rig, heard, *args):
        super().__init__(rig.game, rig.hands, *args)
        self._heard, self._clock = heard, rig.clock
        self.falls_s, self.baseline_wrong = [], 0
        self.lifted_again = []  # the turns in which a placer did that
        lift = self._table.lift
        self._table.lift = lambda stage: self.lifted_again.append(self.turns) or lift(stage)
        self.wrong_turns = set()

    def _look_at_the_display(self):
        yield from super()._look_at_the_display()
        if self._differs():
            self.wrong_turns.add(self.turns)

    def turn(self):
        table, heard, before, began_s = self._table, self._heard, self.truth, self._clock.now_s()
        if not heard.bands:
            piece_counts = table.counts_per_card(Stage.HIGH) * table.pieces.grams / table.spec.card_g
            heard.bands = Bands(piece_counts, self.truth.rules.style is Style.PULL)
            yield 1.5
        heard.bands.events.clear()
        yield from super().turn()
        after, events = self.truth, heard.bands.events
        if after.falls > before.falls:
            called = (at_s for at_s, kind in heard.calls if kind is CallKind.FELL and at_s > began_s)
            self.falls_s.append(next(called, table.fell_s + _FALL_CALLED_S) - table.fell_s)
            self.baseline_wrong += "fall" not in events
            heard.bands = None  # it is told when the next tower is ready
        else:
            self.baseline_wrong += events != ["placed" if after.height > before.height else "foul"]


def table_for(seed, style, evening, rate_hz=80.0):
    rng = Random(f"pieces {seed}")
    pieces = PieceSet.random(rng, PieceShape.BLOCKS if style == Style.PULL else list(PieceShape)[seed % 3])
    spec = (TableSpec.lived_in if evening else TableSpec.random)(seed, rate_hz)
    return pieces, pieces.on(spec, rng, style == Style.PULL)


def family_at(seed, style, evening, rate_hz=80.0, heard=None):
    (pieces, spec), heard = table_for(seed, style, evening, rate_hz), heard or Listener()
    rig = Rig(seed, spec, options=DeviceOptions(watcher=heard), draw=False)
    rig.hands.pieces, heard.now_s = pieces, rig.clock.now_s
    rig.start_game("tower", 2 + seed % 3, style=style)
    rng = Random(f"players {seed}")
    return rig, MarkedFamily(rig, heard, rng, Manners.of_any_family(rng) if evening else Manners.brisk())


def play(seed, **table):
    rig, family = family_at(seed, **table)
    rig.perform(family.play())
    counts = {"turns": family.turns, "wrong": family.wrong_calls, "baseline_wrong": family.baseline_wrong}
    counts["wrong_lifted_again"] = len(family.wrong_turns.intersection(family.lifted_again))
    return {"seed": seed, **counts, "falls_s": family.falls_s}


def summary(games):
    turns = sum(game["turns"] for game in games)

    def marks(key):
        return {
            "turns_right_percent": round(100 * (1 - sum(game[key] for game in games) / turns), 1),
            "games_right_percent": round(100 * sum(not game[key] for game in games) / len(games), 1),
        }

    falls_s = [each for game in games for each in game["falls_s"]]
    timed = {"falls": len(falls_s), "fall_p50_ms": round(1000 * median(falls_s))}
    wrong = {key: sum(game[key] for game in games) for key in ("wrong", "wrong_lifted_again")}
    whole = {"games": len(games), "turns": turns, **marks("wrong"), **wrong}
    return {**whole, **timed, "bands": marks("baseline_wrong")}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100, help="of each style")
    parser.add_argument("--first-seed", type=int, default=100_000, help="lower ones were used in fitting")
    parser.add_argument("--evening", action="store_true", help="slow and clumsy families in restless rooms")
    parser.add_argument("--rate", type=float, default=80.0, help="samples a second")
    parser.add_argument("--jobs", type=int, default=2)
    args = parser.parse_args()
    seeds = range(args.first_seed, args.first_seed + args.games)
    with ProcessPoolExecutor(args.jobs) as pool:
        for style in Style:
            game = partial(play, style=style.value, evening=args.evening, rate_hz=args.rate)
            games = list(pool.map(game, seeds))
            wrong = [each["seed"] for each in games if each["wrong"]]
            print(json.dumps({"style": style, **summary(games), "wrong_seeds": wrong}), flush=True)


if __name__ == "__main__":
    main()
