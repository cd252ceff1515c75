"""Tower on the whole device."""

import json
from dataclasses import replace

import pytest

from firmware.cli.main import main
from firmware.games.tower import settings
from firmware.games.tower.words import text
from firmware.panel import lights
from firmware.panel.players import short_name
from firmware.panel.settings import LANGUAGE
from firmware.panel.text import LANGUAGES
from firmware.sensing.calibration import Calibration, Scale
from firmware.sensing.facts import Load
from firmware.sim.parts import SimParts
from firmware.sim.physics.pieces import SMALL_BLOCKS
from firmware.sim.physics.spec import TableSpec
from firmware.traces.format import write_trace
from firmware.voice.clips import Clips
from firmware.voice.phrases import Phrasebook
from hal.parts import Stage
from tests.support.evening import Evening
from tests.support.phones import Party

HIGH = Stage.HIGH
PIECE, PULL = "place high; wait 7", "pull high; wait 2; place high; wait 7"


def standing(table):
    state = table.state
    return [player["lives"] for player in state["players"]], state["height"], state["turn"]


@pytest.mark.parametrize("grams", [1.2, 6, 35])
def test_pieces_of_any_weight_need_no_calibration_and_no_press(grams):
    table = Evening().play(f"tower build 3 {grams}")
    presses = table.hands.presses
    assert standing(table.play(f"{PIECE}; {PIECE}; touch high; bump; wait 6")) == ([2, 2, 2], 2, 2)
    assert (table.hands.presses, table.flaws()) == (presses, [])


@pytest.mark.parametrize("style", ["build", "pull"])
@pytest.mark.parametrize("counts_per_gram", [1500, -1500])
def test_a_device_that_was_never_calibrated_plays(style, counts_per_gram):
    table = Evening(spec=TableSpec(high=replace(TableSpec().high, counts_per_gram=counts_per_gram)))
    table.device._weighing.calibrate(None)
    turn = PULL if style == "pull" else PIECE
    assert standing(table.play(f"tower {style} 2; {turn}; {turn}; {turn}")) == ([2, 2], 3, 1)


@pytest.mark.long
def test_however_slow_the_hand_a_pulled_piece_is_no_fall():
    table = Evening().play("tower pull 2; tap high; pull high; wait 100")
    assert (table.phase, standing(table)) == ("holding", ([2, 2], 0, 0))
    assert standing(table.play("place high; wait 4")) == ([2, 2], 1, 1)


def test_the_same_block_pulled_again_at_once_is_the_next_turn():
    again = "; ".join(["lift high; wait 1; place high; wait 2"] * 4)
    assert standing(Evening().play(f"tower pull 3; {again}; wait 3")) == ([2, 2, 2], 4, 1)


@pytest.mark.parametrize("rate_hz", [80, 10.67])
def test_a_block_that_is_back_on_top_before_the_scale_has_rested_is_a_turn(rate_hz):
    table = Evening(spec=TableSpec(rate_hz=rate_hz)).play(f"tower pull 3; {PULL}")
    assert standing(table.play("; ".join(["pull high; wait 0.6; place high; wait 7"] * 6)))[1] == 7


def test_two_out_at_once_is_a_foul_and_putting_them_back_is_no_turn():
    table = Evening().play(f"tower pull 2; {PULL}; pull high; wait 2; pull high; wait 5")
    assert "Put 2 pieces back" in table.words
    assert standing(table.play("place high; wait 1; place high; wait 3")) == ([2, 1], 1, 0)


@pytest.mark.parametrize(("after", "lives"), [("wait 4.5", [1, 2]), ("wait 4; bump; wait 2", [2, 2])])
def test_a_fall_is_blamed_by_the_window_and_a_bump_is_forgiven(after, lives):
    table = Evening().play(f"tower build 2; {PIECE}; {PIECE}; {PIECE}; {PIECE}; place high; {after}")
    assert standing(table.play("topple high 4; wait 3"))[:2] == (lives, 0)
    assert table.device.scale_log.evidence["stage"] == "high"
    assert (table.play("rebuild high").phase, table.flaws()) == ("turn", [])


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_game_can_be_followed_by_ear(language):
    table = Evening().set(LANGUAGE, language).set(settings.LIVES, 1)
    table.play(f"tower build 2; {PIECE}; {PIECE}; place high; wait 1; topple high 3; wait 20")
    heard = [file.stem for _, speech in table.speaker.heard if speech for file in speech.files]
    book, blue = Phrasebook(Clips(), language, extras=True), short_name(["", ""], 0)
    for words in (text("say.build"), text("say.lives", name=blue, n=0), text("result.wins", name=blue)):
        clips = [clip.file.stem for clip in book.clips_for(words)]
        assert clips and set(clips) <= set(heard), words


def test_a_dropped_piece_is_a_fall():
    table = Evening().play(f"tower pull 2; {PULL}; pull high; wait 2; drop high; wait 4")
    assert (table.phase, standing(table)[0]) == ("fall", [2, 1])


def test_the_blame_can_be_moved_undone_and_redone():
    table = Evening().play("tower pull 2; pull high; wait 1; topple high 9; wait 2")
    assert standing(table.play("press plus"))[0] == [2, 1]
    assert standing(table.play("press undo"))[0] == [2, 2]
    assert standing(table.play("press plus"))[0] == [2, 1]


def test_a_phone_moves_the_blame_and_undoes_the_fall():
    party = Party().play("tower pull 3")
    (phone,) = party.seated(2)
    assert phone.mine["question"] is None
    party.play("pull high; wait 1; topple high 9; wait 2")
    assert [each["en"] for each in phone.mine["question"]["options"]] == [
        "It falls in Orange's turn",
        "It falls in White's turn",
        "It falls, and nobody is to blame",
        "Undo: It falls in Blue's turn",
    ]
    phone.answer(1)
    assert standing(party)[0] == [2, 2, 1]
    phone.answer(3)
    assert standing(party)[0] == [2, 2, 2]
    phone.answer(0)  # Redo is all that is left
    assert standing(party)[0] == [2, 2, 1]


def test_an_undone_piece_may_be_taken_off_and_played_again():
    table = Evening().play(f"tower build 2; {PIECE}; {PIECE}; press undo; wait 2; lift high; wait 3")
    assert standing(table) == ([2, 2], 1, 1)
    assert standing(table.play(PIECE)) == ([2, 2], 2, 0)


def test_walls_and_a_roof_make_one_turn():
    table = Evening().set(settings.PIECES_A_TURN, 3).play(f"tower build 2 2; {PIECE}; {PIECE}")
    assert (standing(table), "Add 1 more" in table.words) == (([2, 2], 2, 0), True)
    assert standing(table.play(PIECE)) == ([2, 2], 3, 1)


def test_the_chess_clock_runs_only_in_ones_own_turn_and_costs_a_life():
    table = Evening().set(settings.CHESS_CLOCK, 60).play(f"tower build 2; wait 40; {PIECE}; {PIECE}")
    assert [player.clock_s < 20 for player in table.game.table_view().players] == [True, False]
    assert standing(table.play("wait 20")) == ([1, 2], 2, 1)


@pytest.mark.parametrize("meanwhile", [False, True])
def test_a_pull_outlasts_a_power_cut(meanwhile):
    table = Evening().play(f"tower pull 2; {PULL}; pull high; wait 2")
    table.cut_power()
    table.play("place high" if meanwhile else "wait 1").resume().play(
        "wait 2" if meanwhile else "wait 2; place high"
    )
    assert standing(table.play("wait 7")) == ([2, 2], 2, 0)


def test_a_heavy_tower_is_warned_of_before_the_stops_and_is_no_fall():
    table = Evening(spec=TableSpec(high=replace(TableSpec().high, stops_g=450))).play("tower build 2 60")
    while not table.game.table_view().heavy:
        table.play("place high; wait 6")
    assert table.table.tower(HIGH).weight * 60 < 450
    assert "Nearly too heavy" in table.words_within(6)
    assert table.play("; ".join(["place high; wait 2"] * 5)).game.summary().falls == 0


def test_records_are_kept_for_each_kind_of_pieces():
    table = Evening()
    table.choose("Tower", "1", "Build", "Cards")  # the games that follow keep this choice
    table.play(f"tower build 1; {PIECE}; {PIECE}; place high; wait 1; topple high 3; wait 10")
    assert table.words.startswith("Well built! | Tallest: 2")
    table.play(f"tower build 1; {PIECE}")
    assert "Height 1  Best 2" in table.words
    assert table.game.lights(42)[:3] == [lights.GREEN, lights.AMBER, lights.PLAIN_SQUARE]
    table.device.runner.end()
    table.choose("Tower", "1", "Build", "New…").play("press next; press stage")
    view = table.game.table_view()
    assert (view.pieces, view.record, table.flaws()) == ("A", 0, [])


def test_circus_puppy_plays_after_it():
    table = Evening().play(f"tower pull 2; {PULL}; players 2; place high; wait 6")
    assert table.scores == [3, 0]


@pytest.mark.parametrize("rate_hz", [56, 10.67])
@pytest.mark.parametrize("style", ["build", "pull"])
def test_a_trace_with_the_three_header_lines_replays(tmp_path, capsys, style, rate_hz):
    parts, path = SimParts(spec=TableSpec(rate_hz=rate_hz)), tmp_path / "tower.csv"
    table, clock = parts.table, parts.clock
    table.use_pieces(replace(SMALL_BLOCKS, grams=25, spread=0.2))
    clock.advance(table.set_tower(HIGH, 8) + 2)
    table.read()
    for _ in range(3):
        clock.advance(3)
        clock.advance(table.pull(HIGH) + 2 - clock.now_s() if style == "pull" else 0)
        clock.advance(table.place(HIGH) - clock.now_s())
    clock.advance(2)
    clock.advance(table.topple(HIGH, 6) + 3 - clock.now_s())
    calibration = Calibration({stage: Scale(table.counts_per_card(stage)) for stage in Stage})
    write_trace(path, calibration, dict.fromkeys(Stage, Load(0)), table.read())
    path.write_text(f"# game: tower\n# style: {style}\n# players: 2\n{path.read_text()}")
    assert main(["replay", "--json", str(path)]) == 0
    events = json.loads(capsys.readouterr().out)["events"]
    assert [(each["type"], each.get("cards", each.get("fault"))) for each in events] == [
        *[("placed", height) for height in (1, 2, 3)],
        ("collapse", True),
    ]


@pytest.mark.parametrize("style", ["build", "pull"])
def test_simulated_players_finish(capsys, style):
    assert main(["sim", "--auto", "--game", "tower", "--style", style, "--players", "1", "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["over"]
