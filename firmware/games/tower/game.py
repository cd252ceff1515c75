"""Tower as the device sees it. Facts go to the referee, and presses to the current phase."""

import math
from functools import partial

from firmware.games.kit.events import Event
from firmware.games.kit.interface import DropInGame, GameContext, Press
from firmware.games.kit.record import Json, Summary
from firmware.games.kit.views import QuestionView, TableView
from firmware.games.tower import announcer, corrections
from firmware.games.tower.clocks import Clocks
from firmware.games.tower.notes import read_notes
from firmware.games.tower.phases import Result, TowerTable, Turn, phase_due
from firmware.games.tower.referee.story import Between, InHand
from firmware.games.tower.rules import moves
from firmware.games.tower.rules.sheet import summarise
from firmware.games.tower.scorekeeper import TowerKeeper
from firmware.games.tower.views import history, strip, table
from firmware.games.tower.views.table import StackerView, TowerView
from firmware.games.tower.words import pieces_name, text
from firmware.panel import cues, lights
from firmware.panel.dialogs import Item
from firmware.panel.players import COLOURS, short_name
from firmware.panel.screen import Screen
from firmware.panel.text import Words
from firmware.sensing.facts import Fact
from hal.parts import Button, Colour

_FLASH_S = 3.0


class TowerGame(DropInGame):
    def __init__(self, context: GameContext) -> None:
        panel, names, notes = context.panel, context.setup.names, read_notes(context.notes)
        self._panel, self._announce, self._names = panel, context.announce, names
        self._clocks = Clocks(panel.settings, len(names), notes.used_s)
        keeper = self._keeper = TowerKeeper(context, notes)
        records = context.records(keeper.story.state.rules.category)
        self._table = TowerTable(
            keeper, panel, self._clocks, names, records, context.announce, self._flash, context.finish
        )
        self._record = self._table.record
        self._flashed: tuple[Screen, float, bool] | None = None  # until when, and whether + redoes
        self._paused = self._warned = False
        self._told_sheet, self._told_turn = keeper.story.sheet, (-1, -1)
        self._phase = phase_due(keeper)(self._table)

    def screen(self) -> Screen:
        return self._flashed[0] if self._flashed else self._phase.screen()

    def lights(self, pixel_count: int) -> list[Colour]:
        state, seat = self._keeper.story.state, self._phase.seat
        if isinstance(self._phase, Result):
            colours = [COLOURS[each] for each in state.winners or state.present]
            return lights.parade(colours, self._panel.now_s, pixel_count)
        lamp = lights.OFF if seat is None else COLOURS[seat]
        return lights.compose(
            pixel_count, strip.field(state, self._record, pixel_count), lamp, self._phase.bar()
        )

    def handle(self, press: Press) -> None:
        offers_redo, self._flashed = bool(self._flashed and self._flashed[2]), None
        if press.button is Button.PLUS and offers_redo:
            self._redo()
        elif press.button is Button.UNDO:
            self._undo()
        else:
            self._phase.press(press.button)
        self._follow()

    def sense(self, fact: Fact) -> None:
        self._keeper.hear(fact)

    def tick(self) -> None:
        keeper = self._keeper
        if (calls := keeper.decide(self._paused)) and (calls.made or calls.withdrawn):
            self._panel.close_dialogs()  # no menu or picker may hide the table
            self._flashed = None
            announcer.announce_calls(calls, self._announce)
            if calls.withdrawn and not calls.made:
                self._flash(Screen(text("withdrawn.title"), (text("withdrawn.line"),)))
        if self._flashed and self._panel.now_s > self._flashed[1]:
            self._flashed = None
        if keeper.sensing.heavy and not self._warned:
            self._announce(Event("heavy", text("heavy.warning"), cues.QUESTION))
        self._warned |= keeper.sensing.heavy
        self._follow()
        self._phase.tick()

    def hand_at_tower(self) -> bool:
        return self._keeper.hand_at_tower

    def pause(self, paused: bool) -> None:
        self._paused = paused
        if paused:
            self._keeper.pass_the_window()

    def menu(self) -> list[Item]:
        items = [Item(text("menu.redo"), self._redo)] * self._keeper.can_redo
        if (correcting := corrections.menu(self._table)).items:
            items.append(Item(text("menu.correct"), partial(self._panel.open, correcting)))
        # A stuck button's job moves to the menu.
        stuck = [button for button in (Button.UNDO, Button.FALL) if button in self._panel.keypad.stuck]
        return items + [Item(text(f"menu.{each}"), partial(self.handle, Press(each))) for each in stuck]

    def set_away(self, seat: int, away: bool) -> None:
        self._keeper.enter(moves.SetAway(seat, away))
        self._follow()

    def end_early(self) -> None:
        self._keeper.enter(moves.Finish())
        self._follow()

    def summary(self) -> Summary:
        return summarise(self._keeper.story.sheet)

    def notes(self) -> Json:
        notes = self._keeper.notes()
        notes.used_s = self._clocks.used_s if self._clocks.is_chess else ()
        return notes.to_json()

    def at_ease(self) -> bool:
        idle = self._phase.name == "turn" and not (self._panel.dialogs or self._clocks.is_chess)
        return idle and self._keeper.nothing_is_open()

    def state(self) -> Json:
        return table.final_state(self._keeper.story.state)

    def table_view(self) -> TowerView:
        keeper, clocks, phase = self._keeper, self._clocks, self._phase
        story, state, final = keeper.story, keeper.story.state, isinstance(phase, Result)
        players = enumerate(zip(state.scores, state.players, strict=True))
        return TowerView(
            phase=phase.name,
            players=tuple(
                StackerView(score, each.lives, each.best, clocks.left_s(seat), away=each.away)
                for seat, (score, each) in players
            ),
            turn=phase.seat,
            over=final,
            winners=state.winners if final else (),
            timer_s=clocks.running.shown_s(clocks.length_s) if isinstance(phase, Turn) else None,
            timer_length_s=clocks.length_s,
            countdown_s=math.ceil(keeper.window_left_s) or None,
            window_s=keeper.window_s,
            fall=table.last_fall(story.sheet, story.stage),
            style=state.rules.style,
            together=state.rules.together,
            pieces=pieces_name(state.rules.pieces),
            stage=story.stage,
            up_next=state.turn,
            moves=len(story.sheet.moves),
            height=state.height,
            record=self._record,
            pieces_a_turn=state.rules.pieces_a_turn,
            in_this_turn=state.in_this_turn,
            fouled=isinstance(story.doing, InHand) and story.doing.fouled,
            spare=story.doing.spare if isinstance(story.doing, Between) else 0,
            just_fell=isinstance(story.sheet.last_move, moves.Topple),
            surplus=story.surplus,
            heavy=keeper.sensing.heavy,
            by_hand=keeper.lost,
        )

    def _question_for(self, seat: int, view: TableView) -> QuestionView | None:
        labels = tuple(item.label for item in self._corrections())
        return QuestionView(text("menu.correct"), labels, 0, optional=True) if labels else None

    def _take(self, seat: int, option: int, chosen: int) -> None:
        self._flashed = None
        self._corrections()[option].act()
        self._follow()

    def _corrections(self) -> list[Item]:
        """What a phone may put right with one tap, unless someone is busy at the panel."""
        if self._panel.dialogs or isinstance(self._phase, Result):
            return []
        items = self._phase.other_verdicts()
        if self._keeper.story.sheet.moves and not self._under_way:
            items.append(Item(text("correct.undo", move=self._last_line()), self._undo))
        return items + [Item(text("menu.redo"), self._redo)] * self._keeper.can_redo

    @property
    def _under_way(self) -> bool:
        held = self._keeper.story.doing
        return isinstance(held, InHand) and not (held.fouled or held.again)

    def _last_line(self) -> Words:
        return history.line(*self._keeper.story.sheet.steps()[-1], partial(short_name, self._names))

    def _follow(self) -> None:
        """Tell of a new move, go to the phase that is due, and tell of a new turn."""
        sheet, told = self._keeper.story.sheet, self._told_sheet
        self._told_sheet = sheet
        is_new = sheet is not told and sheet.moves_in_common(told) < len(sheet.moves)
        if is_new and (event := announcer.last_move_event(sheet, self._names, self._record)):
            self._announce(event)
            if not (isinstance(sheet.last_move, moves.Place | moves.Topple) or sheet.state.over):
                self._flash(Screen(text("title"), (event.words,), long=True))
        if not isinstance(self._phase, due := phase_due(self._keeper)):
            self._phase = due(self._table)
        turn = sheet.state.turn, len(sheet.moves)
        if isinstance(self._phase, Turn) and not sheet.state.in_this_turn and turn != self._told_turn:
            self._told_turn = turn
            self._clocks.begin_turn(turn[0])
            if len(sheet.state.present) > 1 and self._phase.name == "turn":
                # A sound could startle a hand that is already at the tower.
                cue = None if self._keeper.hand_at_tower else cues.TURN
                self._announce(
                    Event("turn", text("turn.title", name=short_name(self._names, turn[0])), cue, turn[0])
                )

    def _undo(self) -> None:
        keeper = self._keeper
        if self._under_way:
            keeper.restart_turn()
        elif keeper.story.sheet.moves:
            line = self._last_line()
            keeper.undo()
            self._announce(Event("undone", text("undone")))
            self._flash(Screen(text("undone"), (line,), text("menu.hint_redo"), long=True), offers_redo=True)
        else:
            self._panel.cue(cues.REFUSE)

    def _redo(self) -> None:
        if self._keeper.can_redo:
            self._keeper.redo()
            self._follow()

    def _flash(self, screen: Screen, offers_redo: bool = False) -> None:
        self._flashed = screen, self._panel.now_s + _FLASH_S, offers_redo
