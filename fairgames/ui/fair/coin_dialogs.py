"""Money counted by coin: the floats before the day, and a stall's tin after it."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QModelIndex, QSignalBlocker, Slot
from PySide6.QtWidgets import QTableView, QWidget

from fairgames.common.numbers import read_count, write_number
from fairgames.common.words import isolated
from fairgames.fair.coins import price_text
from fairgames.fair.fair import Fair
from fairgames.fair.floats import denominations, float_of, with_cash, with_coin, with_float
from fairgames.fair.settings import Coins, worth
from fairgames.fair.sheets.floats import float_sheet
from fairgames.fair.stall import Stall
from fairgames.games.items import MOST_IN_HAND
from fairgames.models.fair.model import FairModel
from fairgames.models.kit.table import Table
from fairgames.ui.fair.fields import FairField, StallFields, messages
from fairgames.ui.fair.live_dialog import LiveDialog
from fairgames.ui.kit.layout import bare, button, column, grid
from fairgames.ui.kit.table_view import WideTable
from fairgames.ui.kit.text import label, named, show_text


def _coin_fields(
    form: StallFields, held: Callable[[Stall], Coins], change: Callable[[Stall, Coins], Stall], across: int
) -> QWidget:
    """How many there are of each coin and note, in rows of `across`."""
    stalls, money = form.model.fair.stalls, form.stall.currency
    strays = (value for it in stalls for value, _ in (*(it.settings.float_coins or ()), *it.settings.count.coins))

    def field_for(value: int) -> FairField:
        return form.field(
            f"How many {price_text(value, money)}",
            lambda it: write_number(count) if (count := dict(held(it)).get(value)) else "",
            lambda it, text: change(it, with_coin(held(it), value, read_count(text.strip() or "0", 0, MOST_IN_HAND))),
            digits=5,
        )

    lines, fields = grid(6, 2), []
    for place, value in enumerate(sorted({*denominations(money), *strays})):
        fields.append(field := field_for(value))
        field.caption.setText(price_text(value, money))
        lines.addWidget(field.caption, 2 * (place // across), place % across)
        lines.addWidget(field, 2 * (place // across) + 1, place % across)
    lines.setColumnStretch(across, 1)
    return bare(column(lines, messages(*fields), gap=0))


def tin_in_words(stall: Stall) -> str:
    """How the takings follow from what was counted."""
    count, money = stall.settings.count, stall.currency
    if count.takings is None or (count.less_float is None and count.takings == (count.card or count.takings)):
        return ""
    cash = money.write(count.takings - (count.card or 0) + (count.less_float or 0))
    less = " in cash" if count.less_float is None else f" − {money.write(count.less_float)} float"
    card = f" + {money.write(count.card)} by card" if count.card else ""
    return f"{cash}{less}{card} = {money.write(count.takings)}"


class TinDialog(LiveDialog):
    """The dialog that counts one stall's tin by coin."""

    def __init__(self, parent: QWidget, model: FairModel, place: int) -> None:
        super().__init__(parent, model, "Count by coin")
        self._form = form = StallFields(model, place)
        self._sum = named(label(role="strong"), "Takings from the tin")
        coins = _coin_fields(
            form,
            lambda it: it.settings.count.coins,
            lambda it, coins: with_cash(it, worth(coins) if coins else None, model.prize_cash(place), coins),
            across=6,
        )
        hint = label("Type how many there are of each in the tin, with the float still in it.", "hint")
        self.set_out(label(isolated(form.stall.title), "heading"), hint, coins, self._sum)

    def follow(self) -> None:
        self._form.follow()
        show_text(self._sum, tin_in_words(self._form.stall))


class FloatsDialog(LiveDialog):
    """The dialog that lists every stall's float by coin, and changes that of the chosen one."""

    def __init__(self, parent: QWidget, model: FairModel, print_them: Callable[[], object]) -> None:
        super().__init__(parent, model, "Floats")
        self._form = form = StallFields(model, model.place)
        self._answer = named(label(role="answer", wrap=True), "Order from the bank")
        self._heading = named(label(role="heading", wrap=True), "Chosen float")
        self._table: Table[Any] = Table([], self)
        self._view = WideTable("Floats", self._table)
        self._view.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self._view.selectionModel().currentRowChanged.connect(self._select)
        self._suggest = button("Use the suggested float", lambda: form.edit(self._suggested, "change to the float"))
        others = self._suggest, button("Give every stall this float", self._copy), button("Print…", print_them)
        coins = _coin_fields(form, self._float, self._with_float, across=12)
        self.set_out(self._answer, (self._view, 1), self._heading, coins, others=others, fixed=False)
        self.resize(self.sizeHint().width(), min(32 * self.fontMetrics().height(), parent.window().height() - 80))

    def follow(self) -> None:
        model = self.model
        self._form.place = model.place
        sheet = float_sheet(model.fair, [model.prize_cash(place) for place in range(len(model.fair.stalls))])
        listing, stall = sheet.stalls, self._form.stall
        show_text(self._answer, sheet.answer)
        show_text(self._heading, f"{isolated(stall.title)}: {stall.currency.write(worth(self._float(stall)))}")
        self._suggest.setEnabled(stall.settings.float_coins is not None)
        rows = [(*cells, place) for place, cells in enumerate([*listing.rows, listing.total])]
        with QSignalBlocker(self._view.selectionModel()):
            if rows != self._table.rows:
                scrolled = self._view.verticalScrollBar().value()
                self._table.set_rows(rows, listing.columns)
                self._view.verticalScrollBar().setValue(scrolled)
            self._view.selectRow(self._table.place_of(model.place))
        self._view.viewport().update()
        self._form.follow()

    def _float(self, stall: Stall) -> Coins:
        return float_of(stall, self.model.prize_cash(self._form.place))

    def _with_float(self, stall: Stall, coins: Coins | None) -> Stall:
        return with_float(stall, coins, self.model.prize_cash(self._form.place))

    def _suggested(self, stall: Stall) -> Stall:
        return self._with_float(stall, None)

    def _copy(self) -> None:
        coins = self._float(self._form.stall)

        def copied(fair: Fair) -> Fair:
            # A tin that has been counted began with the float that it has.
            stalls = (
                it if it.settings.count.less_float is not None else it.set(float_coins=coins) for it in fair.stalls
            )
            return replace(fair, stalls=tuple(stalls))

        with self.model.telling_refusals():
            self.model.edit(copied, "change to every float")

    @Slot(QModelIndex)
    def _select(self, index: QModelIndex) -> None:
        if index.isValid():
            self.model.select(self._table.row_at(index.row())[-1])
