"""The game's results, each with its probability, and when asked for, its pay, its split and its prizes."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLabel, QMenu, QWidget

from fairgames.common.errors import InputError, Nth, Place
from fairgames.games.custom import limits
from fairgames.games.items import MOST_ITEMS
from fairgames.models.rules.custom.actions import WINS, set_wins
from fairgames.models.rules.custom.steps import ResultDraft
from fairgames.models.rules.draft import NamedDraft, R, move, read_any_amount
from fairgames.ui.kit.answers import answers
from fairgames.ui.kit.flow import flow
from fairgames.ui.kit.layout import STRETCH, Item, bare, button, column, frame, row
from fairgames.ui.kit.stepper import count_step, money_step
from fairgames.ui.kit.text import label
from fairgames.ui.rules.cell import DraftField
from fairgames.ui.rules.custom.controls import Chance, menu_button
from fairgames.ui.rules.custom.part import BuilderState, Part, PartList
from fairgames.ui.rules.custom.sentence import Sentence, reading_shape
from fairgames.ui.rules.form import Form, offering
from fairgames.ui.rules.rows import Pager, Rows

MONEY = "money"
"""In `BuilderState.opened` once money has been asked for."""
MOST_PRIZES_OFFERED = 30


class _MoneyPart(Part):
    """A part that has amounts of money."""

    def amount(
        self, name: str, row: Callable[[], R], field: Callable[[R], str], place: Place, message: QLabel, least: int
    ) -> DraftField:
        step = money_step(least, limits.MOST_MONEY, currency=lambda: self.draft.currency)
        made = self.field(name, row, field, place, message, 8, step=step)
        self.keep_up(lambda: made.setPlaceholderText(self.draft.currency.write(0)))
        # The focus may be leaving because the form is being set out, which must not be interrupted.
        made.editingFinished.connect(lambda: QTimer.singleShot(0, made, partial(self._tidy, made)))
        return made

    def _tidy(self, field: DraftField) -> None:
        """Show how an amount was understood."""
        if field.isVisible() and not field.accessibleDescription():
            with suppress(InputError):
                field.enter(self.draft.currency.write(read_any_amount(field.text(), self.draft.currency)))


class PricePart(_MoneyPart):
    """The price and the currency, or the button that asks for them."""

    def shape(self) -> object:
        return MONEY in self.state.opened

    def set_out(self) -> Sequence[Item]:
        if MONEY not in self.state.opened:
            ask = button("Add a price and winnings", lambda: self.act(partial(self.state.opened.add, MONEY), "Price"))
            return [row(ask, STRETCH)]
        message = self.message()
        price = self.amount("Price", lambda: self.draft, lambda draft: draft.price, ("price",), message, 0)
        currency = bare(row(label("Currency"), self.currency_box(lambda: self.draft.currency), gap=6))
        return flow(label("A go costs", "strong"), price, currency), message


class ResultsPart(Part):
    """The list of results, a page at a time."""

    def __init__(self, state: BuilderState) -> None:
        super().__init__(state)
        self.pager = Pager("results", lambda: self.edited.emit(None))

    def set_out(self) -> Sequence[Item]:
        return [self.adopt("results", PartList(self.state, self._numbers, partial(_Result, self.state)))]

    def _numbers(self) -> range:
        count = len(self.draft.listed_results)
        if self.state.result_added:
            self.state.result_added = False
            self.pager.turn_to(count - 1)
        return self.pager.numbers(count)


class _Result(_MoneyPart):
    """The form of the result that has this number."""

    def __init__(self, state: BuilderState, number: int) -> None:
        super().__init__(state)
        self._number, self._name, self._place = number, f"Result {number}", Nth("result", number)

    @property
    def _result(self) -> ResultDraft:
        return self.draft.listed_results[self._number - 1]

    def shape(self) -> object:
        result = self._result
        won = self.draft.players > 1 or bool(result.wins)
        return MONEY in self.state.opened, reading_shape(result.by), result if result.prizes else None, won

    def set_out(self) -> Sequence[Item]:
        name, place, money = self._name, self._place, MONEY in self.state.opened
        message, chance = self.message(), Chance(f"{name}: probability")
        self.keep_up(partial(self._show_chance, chance))

        def amount(key: str, field: Callable[[ResultDraft], str]) -> DraftField:
            return self.amount(f"{name}: {key}", lambda: self._result, field, (place, key), message, -limits.MOST_MONEY)

        called = self.field(name, lambda: self._result, lambda result: result.name, (place, "name"), message, -8)
        more = menu_button("…", f"More for result {self._number}", self._fill_menu)
        lines: list[Item] = [row((called, 1), chance, more, gap=6)]
        if self.draft.players > 1 or self._result.wins:
            wins = self.pick(
                f"{name}: who wins", lambda: WINS, lambda: self._result.wins, lambda it: set_wins(self._result, it), ""
            )
            lines += row(wins, STRETCH), self.live(self._winners, "hint", wrap=True)
        paying: list[QWidget] = [label("pays"), amount("pays", lambda result: result.pays)] if money else []
        if by := self._result.by:
            sentence = Sentence(self, lambda: self.draft.step_before(self._result), message, role="")
            split = sentence.reading(f"{name}: split", lambda: self._result.by or by, (place, "by"))
            whole = self.action("×", f"Do not split result {self._number}", self._join, focus=name)
            lines += flow(label("Split by"), *split, whole), self.live(self._parts_of, "hint", wrap=True)
            if money:
                paying += label("plus"), amount("each", lambda result: result.each), label("× its number")
        if paying:
            lines.append(flow(*paying))
        if prizes := self._result.prizes:
            add = partial(self.draft.add_prize, self._result)
            rows = Rows("prize", prizes, ("How many", "Prize"), self._prize_row, add, (0, MOST_ITEMS))
            lines.append(self.adopt("prizes", rows))
        return [frame(column(*lines, message, gap=4), "rule", (8, 5))]

    def _winners(self) -> str:
        return self.state.checks.winners(self._result.name.strip(), answers().hidden) if self._result.wins else ""

    def _parts_of(self) -> str:
        return self.state.checks.parts_of(self._result.name.strip(), answers().hidden)

    def _show_chance(self, shown: Chance) -> None:
        checks = self.state.checks
        chance = checks.of_result(self._number - 1, len(self.draft.listed_results))
        avoided = checks.avoided_result(self._result.name.strip())
        shown.show_chance(chance, avoided or "never reached", waiting=checks.slow, wrong=not avoided)

    def _join(self) -> None:
        self._result.by, self._result.each = None, ""

    def _prize_row(self, rows: Form, prize: NamedDraft, number: int, message: QLabel) -> list[QWidget]:
        place, called = (self._place, "prizes", Nth("prize", number)), f"{self._name}: prize {number}"

        def offer(menu: QMenu, field: DraftField) -> None:
            offering(self.draft.prize_names[:MOST_PRIZES_OFFERED])(menu, field)

        text, count = prize.bindings()
        name = rows.cell(called, text, (*place, "name"), message, -10, offer=offer)
        step = count_step(1, limits.MOST_OF_A_PRIZE)
        return [rows.cell(f"{called}: how many", count, (*place, "number"), message, 4, step=step), name]

    def _fill_menu(self, menu: QMenu) -> None:
        draft, result, name = self.draft, self._result, self._name
        prize = f"{name}: prize {len(result.prizes) + 1}"
        self.item(menu, "Give a prize, such as a sticker", partial(draft.add_prize, result), prize)
        split = partial(draft.split, result)
        self.item(menu, "Split into a result for each value", split, f"{name}: split: reading", enabled=not result.by)
        for text, by in (("Move up", -1), ("Move down", 1)):
            if 0 < (number := self._number + by) <= len(draft.listed_results):
                far = draft.results.index(draft.listed_results[number - 1]) - draft.results.index(result)
                self.item(menu, text, partial(move, draft.results, result, far), f"More for result {number}")
        self.item(menu, "Remove this result", partial(draft.remove_end, result), "Add rule")
