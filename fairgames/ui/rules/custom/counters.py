"""The game's counters and boards, its players and its race. Each shows only once the game has it."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QCheckBox, QMenu, QWidget

from fairgames.common.errors import Nth
from fairgames.common.words import counted
from fairgames.games.custom import limits
from fairgames.models.rules.custom import actions
from fairgames.models.rules.custom.as_read import jumps_as_read
from fairgames.models.rules.custom.counters import CounterDraft
from fairgames.ui.kit.flow import flow
from fairgames.ui.kit.layout import STRETCH, Item, bare, column, frame, row
from fairgames.ui.kit.stepper import count_step
from fairgames.ui.kit.text import label, named
from fairgames.ui.rules.custom.controls import PastedList, menu_button
from fairgames.ui.rules.custom.part import BuilderState, OptionalPart, Part, PartList


class CountersPart(OptionalPart):
    """The list of counters."""

    def shape(self) -> object:
        return bool(self.draft.counters)

    def set_out_in_full(self) -> Sequence[Item]:
        def add() -> None:
            actions.add_counter(self.draft)
            self.state.focus = f"Counter {len(self.draft.counters)}: name"

        adder = self.action("Add counter", "Add counter", add)
        self.keep_up(lambda: adder.setEnabled(len(self.draft.counters) < limits.MOST_COUNTERS))
        rows = PartList(self.state, lambda: range(1, len(self.draft.counters) + 1), partial(_Counter, self.state))
        return row(label("Counters", "heading"), STRETCH, adder), self.adopt("counters", rows)


class _Counter(Part):
    """The form of the counter that has this number."""

    def __init__(self, state: BuilderState, number: int) -> None:
        super().__init__(state)
        self._number, self._name, self._place = number, f"Counter {number}", Nth("counter", number)

    def _counter(self) -> CounterDraft:
        return self.draft.counters[self._number - 1]

    def shape(self) -> object:
        return self._counter().board, self._counter().has_jumps, self.draft.players > 1 or self._counter().each

    def set_out(self) -> Sequence[Item]:
        name, place, message = self._name, self._place, self.message()
        called = self.field(f"{name}: name", self._counter, lambda it: it.name, (place, "name"), message, 10)
        start = self.field(f"{name}: start", self._counter, lambda it: it.start, (place, "start"), message, 4)
        start.setPlaceholderText("0")
        top: list[QWidget] = [called, bare(row(label("starts at"), start, gap=6))]
        if self.draft.players > 1 or self._counter().each:
            each = named(QCheckBox("one each"), f"{name}: one for each player")
            each.setToolTip("Each player has their own")
            each.clicked.connect(
                lambda ticked: self.act(partial(actions.set_each, self.draft, self._counter(), ticked))
            )
            self.keep_up(lambda: each.setChecked(self._counter().each))
            top.append(each)
        lines: list[Item] = [
            row((flow(*top), 1), menu_button("…", f"More for counter {self._number}", self._fill_menu), gap=6)
        ]
        if self._counter().board:
            step = count_step(1, limits.LONGEST_TRACK)
            size = self.field(
                f"{name}: squares", self._counter, lambda it: it.track, (place, "track"), message, 4, step
            )
            first = self.field(
                f"{name}: first square", self._counter, lambda it: it.lowest, (place, "lowest"), message, 4
            )
            lines.append(flow(label("A token on squares"), first, label("to"), size))
        if self._counter().has_jumps:
            at = place, "jumps"
            jumps = self.field(f"{name}: snakes and ladders", self._counter, lambda it: it.jumps, at, message, -8)
            jumps.setPlaceholderText("3 to 11, 14 to 4")
            jumps.setValidator(PastedList(jumps))
            read = self.live(lambda: jumps_as_read(self._counter()), "hint", wrap=True)
            lines += label("Snakes and ladders"), jumps, read
        self.message_at(message, place)
        return [frame(column(*lines, message, gap=4), "rule", (8, 5))]

    def _fill_menu(self, menu: QMenu) -> None:
        counter = self._counter()
        text = "Take it off its board" if counter.board else "Show it on a board"
        self.item(menu, text, partial(actions.switch_board, self.draft, counter), f"{self._name}: squares")
        self.item(menu, "Remove this counter", partial(actions.remove_counter, self.draft, counter), "Add rule")


class PlayersPart(OptionalPart):
    """The number of players, once there are several."""

    def shape(self) -> object:
        return self.draft.players > 1

    def set_out_in_full(self) -> Sequence[Item]:
        counts = {count: counted(count, "player") for count in range(1, limits.MOST_PLAYERS + 1)}
        players = self.pick(
            "Players", lambda: counts, lambda: self.draft.players, lambda it: actions.set_players(self.draft, it), ""
        )
        advice = "No rule passes the turn yet. Choose “pass the turn” where a rule says what follows."
        stuck = self.live(
            lambda: "" if any(rule.passes for rule in self.draft.all_rules) else advice, "hint", wrap=True
        )
        self.gather("players")
        return flow(players, label("take turns")), stuck, self.message("players")


class RacePart(OptionalPart):
    """The length of the race."""

    def shape(self) -> object:
        return self.draft.racing

    def set_out_in_full(self) -> Sequence[Item]:
        message, step = self.message(), count_step(1, limits.LONGEST_RACE)
        length = self.field("Race", lambda: self.draft, lambda it: it.race, ("race",), message, 4, step)
        remover = self.action("×", "Remove the race", self._remove, "Add rule")
        return flow(
            label("A race:", "strong"), label("first to come up"), length, label("times wins"), remover
        ), message

    def _remove(self) -> None:
        self.draft.racing = False
