"""What the display shows and the buttons do at each point of a game."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from firmware.games.kit.events import Event
from firmware.games.kit.extras import RecordsToBeat
from firmware.games.kit.honours import honours
from firmware.games.kit.narration import APPLAUSE
from firmware.games.tower.clocks import Clocks
from firmware.games.tower.referee.story import Between, Idle, InHand, OnTop, Rebuilding
from firmware.games.tower.rules import moves
from firmware.games.tower.rules.sheet import summarise
from firmware.games.tower.rules.state import TALLEST, TowerState
from firmware.games.tower.scorekeeper import TowerKeeper
from firmware.games.tower.views import history, screens
from firmware.games.tower.words import hearts, text
from firmware.panel import cues, lights
from firmware.panel.dialogs import STEPS, Choice, Item
from firmware.panel.panel import Panel
from firmware.panel.players import COLOURS, short_name
from firmware.panel.screen import Screen
from firmware.panel.text import Joined, Words, common
from hal.parts import Button, Colour

_VERDICT_S, _REBUILT_S = 4.0, 3.0  # the least time to read one, and the stillness that shows a tower is ready
_LAST_VERDICT_S = 8.0
_LONG_IN_THE_HAND_S = 12.0


@dataclass(frozen=True)
class TowerTable:
    """What every phase works with."""

    keeper: TowerKeeper
    panel: Panel
    clocks: Clocks
    names: tuple[str, ...]
    records: RecordsToBeat
    announce: Callable[[Event], None]
    flash: Callable[[Screen], None]
    finish: Callable[[], None]

    @property
    def record(self) -> int:
        return self.records.figures.get(TALLEST, 0)


class WhoseFall(Choice[moves.Topple]):
    """What ✕ opens."""


class WasItPlayed(Choice[Callable[[], None]]):
    """What ▶ opens in a turn with no piece yet."""

    YES_AT = 1


class TowerPhase(ABC):
    def __init__(self, table: TowerTable) -> None:
        self._table, self._keeper, self._panel = table, table.keeper, table.panel
        self._since_s = table.panel.now_s

    @property
    @abstractmethod
    def name(self) -> str: ...

    @property
    def _state(self) -> TowerState:
        return self._keeper.story.state

    @property
    def seat(self) -> int | None:
        """Whose turn the table would say that it is."""
        return self._state.turn

    @abstractmethod
    def screen(self) -> Screen: ...

    @abstractmethod
    def press(self, button: Button) -> None:
        """Any but Undo, which is the same everywhere."""

    def bar(self) -> list[Colour]:
        return []

    def other_verdicts(self) -> list[Item]:
        return []

    def tick(self) -> None:
        return

    def _name(self, seat: int) -> Words:
        return short_name(self._table.names, seat)

    def _in_turn(self, *hints: Words) -> Words:
        return screens.in_turn(hints, self._panel.now_s - self._since_s)


class GettingReady(TowerPhase):
    name = "setup"

    def __init__(self, table: TowerTable) -> None:
        super().__init__(table)
        table.announce(Event("aloud", "", spoken=text(f"say.{self._state.rules.style}")))

    def screen(self) -> Screen:
        story = self._keeper.story
        where = text("setup.where", stage=common(f"stage.{story.stage}"))
        what = text("heavy.line") if self._keeper.sensing.heavy else text(f"setup.{self._state.rules.style}")
        return Screen(
            text("setup.title"), (where, what), self._in_turn(text("setup.hint"), text("setup.other"))
        )

    def press(self, button: Button) -> None:
        if button in STEPS:
            self._keeper.use_platform(self._keeper.story.stage.other)
        elif button is Button.NEXT:
            self._keeper.ready()


class _InPlay(TowerPhase):
    def press(self, button: Button) -> None:
        if button is Button.FALL:
            self._ask_whose_fall()
        elif button is Button.NEXT:
            self._next()
        else:
            self._table.flash(screens.standings(self._state, self._table.names, self._table.record))

    @abstractmethod
    def _next(self) -> None: ...

    def _ask_whose_fall(self) -> None:
        state, at_stake = self._state, bool(self._keeper.window_left_s or self._keeper.lost)
        falls = [moves.Topple(seat, at_stake and seat == state.placer) for seat in state.present]
        choices = [(fall, self._name(seat)) for fall, seat in zip(falls, state.present, strict=True)]
        start = next(fall for fall in falls if fall.culprit == self.seat)
        nobody = (moves.Topple(None), text("nobody"))
        self._panel.open(WhoseFall(text("fall.whose"), [*choices, nobody], start, self._keeper.enter))


class Turn(_InPlay):
    def __init__(self, table: TowerTable) -> None:
        super().__init__(table)
        self._ticked_s = self._panel.now_s

    @property
    def name(self) -> str:
        return "holding" if isinstance(self._keeper.story.doing, InHand) else "turn"

    def screen(self) -> Screen:
        state, doing, clocks = self._state, self._keeper.story.doing, self._table.clocks
        if isinstance(doing, InHand) and doing.fouled:
            return Screen(text("foul.wait"), (text("foul.put_back", n=len(doing.held)),), text("foul.hint"))
        left_s = clocks.running.shown_s(clocks.length_s)
        lives = "" if state.rules.together else hearts(state.players[state.turn])
        lines = screens.heights(state, self._table.record), self._instruction()
        corner = (
            lives if left_s is None else f"{left_s // 60}:{left_s % 60:02}" if left_s > 99 else str(left_s)
        )
        return Screen(text("turn.title", name=self._name(state.turn)), lines, self._hint(), corner)

    def bar(self) -> list[Colour]:
        clocks = self._table.clocks
        return clocks.running.bar(clocks.length_s, COLOURS[self._state.turn], self._panel.now_s)

    def tick(self) -> None:
        keeper, clocks, doing = self._keeper, self._table.clocks, self._keeper.story.doing
        passed_s, self._ticked_s = self._panel.now_s - self._ticked_s, self._panel.now_s
        if self._panel.dialogs or (isinstance(doing, InHand) and doing.fouled):
            return
        begun = isinstance(doing, InHand) or (isinstance(doing, Between) and doing.touched)
        cue = clocks.run(passed_s, begun or keeper.hand_at_tower)
        if cue is cues.TIMER_END and clocks.is_chess:
            clocks.refill()
            keeper.enter(moves.OutOfTime())
        elif cue is cues.TIMER_END:
            self._table.announce(Event("time_up", text("turn.time_up"), cue, self.seat))
        elif cue:
            self._panel.cue(cue)

    def _instruction(self) -> Words:
        story = self._keeper.story
        if not isinstance(story.doing, InHand):
            return screens.what_to_do(story.state)
        return text("turn.on_top" if story.pulls else "turn.put_back")

    def _hint(self) -> Words:
        keeper, doing = self._keeper, self._keeper.story.doing
        if keeper.lost:
            return self._in_turn(text("by_hand.lost"), text("by_hand.hint"), text("turn.hint_fall"))
        if keeper.sensing.heavy:
            return self._in_turn(text("heavy.line"), text("by_hand.hint"))
        if isinstance(doing, InHand):
            return text("turn.hint_fall") if self._panel.now_s - doing.since_s > _LONG_IN_THE_HAND_S else ""
        return text("turn.hint_end" if self._state.in_this_turn else "turn.hint_menu")

    def _next(self) -> None:
        keeper, doing = self._keeper, self._keeper.story.doing
        if isinstance(doing, InHand) and doing.fouled:
            keeper.restart_turn()
        elif keeper.lost:
            keeper.enter(moves.Place())
        elif self._state.in_this_turn:
            keeper.enter(moves.EndTurn())
        else:
            answers: list[tuple[Callable[[], None], Words]] = [
                (lambda: None, text("played.no")),
                (partial(keeper.enter, moves.Place()), text("played.yes")),
                (partial(keeper.enter, moves.EndTurn()), text("played.skip")),
            ]
            title = text("played.title", name=self._name(self._state.turn))
            self._panel.open(WasItPlayed(title, answers, answers[0][0], lambda act: act()))


class Countdown(_InPlay):
    """The turn's last piece is booked, and its window is running."""

    name = "countdown"

    @property
    def seat(self) -> int:
        return self._state.turn if self._state.placer is None else self._state.placer

    def screen(self) -> Screen:
        state, lifted = self._state, isinstance(self._keeper.story.doing, InHand)
        beaten = 0 < self._table.record < state.height
        hint = text("turn.put_back" if lifted else "turn.new_record" if beaten else "turn.hands_off")
        corner = "" if lifted else str(math.ceil(self._keeper.window_left_s))
        return Screen(self._name(self.seat), big=str(state.height), hint=hint, corner=corner)

    def bar(self) -> list[Colour]:
        return lights.gauge(lights.SKY, self._keeper.window_left_s / self._keeper.window_s)

    def _next(self) -> None:
        self._keeper.pass_the_window()


class Verdict(TowerPhase):
    """After a fall, and after whatever else has ended the game."""

    name = "fall"

    @property
    def seat(self) -> int | None:
        sheet = self._keeper.story.sheet
        return screens.penalty(sheet.states[-2], sheet.last_move)[1]

    def screen(self) -> Screen:
        story = self._keeper.story
        state, fell = story.state, isinstance(story.sheet.last_move, moves.Topple)
        title, seat = screens.penalty(story.sheet.states[-2], story.sheet.last_move)
        lines: list[Words] = []
        if seat is not None and not state.rules.together:
            lines.append(text("fall.lives", name=self._name(seat), n=state.players[seat].lives))
        elif seat is not None and len(state.present) > 1:
            lines.append(text("fall.in_the_turn", name=self._name(seat)))
        lines.append(text("fall.over") if state.over else text(f"fall.again_{state.rules.style}"))
        hints = [text("fall.hint_result" if state.over else "fall.hint_ready")]
        hints += [text("fall.hint_who"), text("fall.hint_undo")] * fell
        return Screen(title, tuple(lines), self._in_turn(*hints))

    def bar(self) -> list[Colour]:
        return lights.gauge(lights.SKY if self.seat is None else lights.RED, 1)

    def press(self, button: Button) -> None:
        self._since_s = self._panel.now_s
        if button is Button.NEXT:
            (self._keeper.pack_up if self._state.over else self._keeper.ready)()
        elif button in STEPS and (others := self._other_topples()):
            self._blame(others[0 if STEPS[button] > 0 else -1])

    def other_verdicts(self) -> list[Item]:
        before = self._keeper.story.sheet.states[-2]
        return [
            Item(history.line(before, each, before, self._name), partial(self._blame, each))
            for each in self._other_topples()
        ]

    def _other_topples(self) -> list[moves.Topple]:
        """Round the table from the one who is blamed, with nobody after the last seat."""
        sheet = self._keeper.story.sheet
        if not isinstance(topple := sheet.last_move, moves.Topple):
            return []
        culprits, placer = [*sheet.states[-2].present, None], sheet.states[-2].placer
        at = culprits.index(topple.culprit)
        others = culprits[at + 1 :] + culprits[:at]
        return [moves.Topple(each, each is not None and each == placer) for each in others]

    def _blame(self, topple: moves.Topple) -> None:
        self._since_s = self._panel.now_s
        self._keeper.blame(topple)

    def tick(self) -> None:
        keeper, story, shown_s = self._keeper, self._keeper.story, self._panel.now_s - self._since_s
        if self._panel.dialogs:
            self._since_s = self._panel.now_s
        elif story.state.over:
            if shown_s > _LAST_VERDICT_S:
                keeper.pack_up()
        elif isinstance(story.doing, Rebuilding) and shown_s > _VERDICT_S and keeper.still_for_s > _REBUILT_S:
            # A heap that all stayed on the plate weighs as much as a tower that is ready to be pulled.
            weighed = story.ready_weight is not None and not keeper.lost
            if weighed and not story.surplus and (story.doing.touched or not story.pulls):
                keeper.put_the_verdict_away()


class Result(TowerPhase):
    name = "result"

    def __init__(self, table: TowerTable) -> None:
        super().__init__(table)
        screen, winners = self.screen(), self._state.winners
        shared = [self._name(seat) for seat in winners if winners[1:]]
        praise = honours(table.names, summarise(self._keeper.story.sheet), table.records)
        spoken = Joined((screen.title, *shared, APPLAUSE, *praise))
        table.announce(Event("result", screen.title, cues.WIN, winners[0] if winners else None, spoken))

    @property
    def seat(self) -> None:
        return None

    def screen(self) -> Screen:
        return screens.result(self._state, self._table.names, self._table.record)

    def press(self, button: Button) -> None:
        if button is Button.NEXT:
            self._table.finish()


def phase_due(keeper: TowerKeeper) -> type[TowerPhase]:
    story = keeper.story
    doing, last = story.doing, story.sheet.last_move
    if story.state.over:
        judged = isinstance(last, moves.Topple | moves.Foul | moves.OutOfTime) and not isinstance(doing, Idle)
        return Verdict if judged else Result
    if isinstance(doing, Idle):
        return GettingReady
    if isinstance(doing, Rebuilding) and not doing.read and isinstance(last, moves.Topple):
        return Verdict
    at_stake = keeper.window_left_s and not (isinstance(doing, OnTop) and story.state.in_this_turn)
    return Countdown if at_stake else Turn
