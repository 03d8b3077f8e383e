"""The cards of the Count-up page: what one stall took, spent and had left, and what the other money came to."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QFrame, QMenu

from fairgames.common.errors import InputError
from fairgames.common.names import same_name
from fairgames.common.numbers import read_count, write_number
from fairgames.common.words import isolated
from fairgames.fair.fair import Fair
from fairgames.fair.floats import cash_in, float_of, with_card, with_cash, with_takings
from fairgames.fair.settings import MOST_TAKINGS, worth
from fairgames.fair.stall import Stall
from fairgames.fair.sums import read_sum, read_terms
from fairgames.games.items import MOST_IN_HAND, Item
from fairgames.models.fair.model import FairModel
from fairgames.ui.fair.coin_dialogs import TinDialog, tin_in_words
from fairgames.ui.fair.fields import FairField, StallFields, amount_text, captioned, messages
from fairgames.ui.fair.items_form import MOST_ROWS
from fairgames.ui.kit.flow import flow
from fairgames.ui.kit.layout import button, column, frame
from fairgames.ui.kit.text import label, named, show_if_any


class CountCard:
    """The fields for one stall. A fair of one stall is asked just for its takings, until it asks to count the tin."""

    def __init__(self, model: FairModel, place: int) -> None:
        self._model, self._form = model, StallFields(model, place)
        form, self._opened = self._form, False
        title = form.stall.title
        self._cash = self._amount(
            "Cash in the tin", lambda it: cash_in(it.settings.count), self._with_cash, offer=self._offer
        )
        self._cash.setToolTip("All of it, with the float still in. The list beside it counts by coin")
        card = self._amount("Card", lambda it: it.settings.count.card, lambda it, text: with_card(it, _read(text, it)))
        takings = self._amount(
            "Takings",
            lambda it: it.settings.count.takings,
            lambda it, text: with_takings(it, _read(text, it, -MOST_TAKINGS)),
        )
        takings.setToolTip("The cash and any card payments, less the float. You can type a sum, such as 120-20")
        spent = self._amount(
            "Spent",
            lambda it: it.settings.count.spent,
            lambda it, text: _counted(it, spent=_read(text, it)),
            hint="as planned",
        )
        spent.setToolTip("All that was paid for this stall, if it was not as planned")
        self._open = button("Count the tin", self._open_tin, "link")
        self._tin = flow(captioned(self._cash, "Cash in the tin"), captioned(card, "Card"), gap=10)
        self._sum = named(label(role="hint", wrap=True), f"Sum: {title}")
        self._doubt = named(label(tone="loss", wrap=True), f"Check: {title}")
        items = form.stall.items[:MOST_ROWS]
        left = [_left(form, item) for item in items]
        money = flow(captioned(takings, "Takings"), captioned(spent, "Spent"), self._open, gap=10)
        goods = [captioned(field, isolated(item.name)) for field, item in zip(left, items, strict=True)]
        leftovers = [flow(label("Left over:", "hint"), *goods, gap=10)] if goods else []
        heading = label(isolated(title), "heading", wrap=True)
        faults = messages(self._cash, card, takings, spent, *left)
        parts = heading, self._tin, self._sum, money, *leftovers, self._doubt, faults
        self.frame = frame(column(*parts, gap=2), margins=(12, 6))

    def follow(self, doubts: Sequence[str] = ()) -> None:
        self._form.follow()
        stall = self._form.stall
        count, money = stall.settings.count, stall.currency
        self._opened |= len(self._model.fair.stalls) > 1 or count.less_float is not None or count.card is not None
        self._tin.setVisible(self._opened)
        self._open.setVisible(not self._opened and count.takings is None)
        ahead = f"The float of {money.short(self._float(stall))} is taken off for you."
        show_if_any(self._sum, tin_in_words(stall) or (ahead if self._opened and count.takings is None else ""))
        show_if_any(self._doubt, "\n".join(doubts))

    def _amount(
        self, name: str, shown: Callable[[Stall], int | None], change: Callable[[Stall, str], Stall], **looks: Any
    ) -> FairField:
        name = f"{name}: {self._form.stall.title}"
        return self._form.field(name, lambda it: amount_text(shown(it), it), change, digits=9, **looks)

    def _float(self, stall: Stall) -> int:
        return worth(float_of(stall, self._model.prize_cash(self._form.place)))

    def _with_cash(self, stall: Stall, text: str) -> Stall:
        cash, began = _read(text, stall), self._float(stall)
        if cash is not None and began and -began in read_terms(text, stall.currency, MOST_TAKINGS):
            raise InputError("The float is taken off for you. Type all the cash here, or type this sum under Takings.")
        return with_cash(stall, cash, self._model.prize_cash(self._form.place))

    def _offer(self, menu: QMenu) -> None:
        menu.addAction("Count by coin…", lambda: TinDialog(self.frame, self._model, self._form.place).open())

    def _open_tin(self) -> None:
        self._opened = True
        self.follow()
        self._cash.setFocus()


def lines_card(model: FairModel) -> tuple[QFrame, list[FairField]]:
    """What each line of money really came to. A cost is typed as it is said, with no minus."""

    def field_for(place: int) -> FairField:
        def sign(fair: Fair) -> int:
            return -1 if fair.lines[place].amount < 0 else 1

        def shown(fair: Fair) -> str:
            actual = fair.lines[place].actual
            return amount_text(actual and sign(fair) * actual, fair)

        def change(fair: Fair, text: str) -> Fair:
            typed = read_sum(text, fair.currency, -MOST_TAKINGS, MOST_TAKINGS)
            actual = -abs(typed) if typed and sign(fair) < 0 else typed
            return fair.with_line(place, replace(fair.lines[place], actual=actual))

        return FairField(model, f"Came to: {model.fair.lines[place].name}", shown, change, digits=9, hint="as planned")

    fields = list(map(field_for, range(len(model.fair.lines))))
    named_fields = (captioned(field, isolated(line.name)) for field, line in zip(fields, model.fair.lines, strict=True))
    parts = label("What the other money came to", "heading"), flow(*named_fields, gap=10), messages(*fields)
    return frame(column(*parts, gap=2), margins=(12, 6)), fields


def _read(text: str, stall: Stall, least: int = 0) -> int | None:
    return read_sum(text, stall.currency, least, MOST_TAKINGS)


def _left(form: StallFields, item: Item) -> FairField:
    def change(stall: Stall, text: str) -> Stall:
        others = [each for each in stall.settings.count.left if same_name(each[0]) != item.key]
        counted = [(item.name, read_count(text, 0, MOST_IN_HAND))] if text.strip() else []
        return _counted(stall, left=(*others, *counted))

    def shown(stall: Stall) -> str:
        return "" if (left := stall.settings.count.left_of(item)) is None else write_number(left)

    return form.field(f"{item.name} left: {form.stall.title}", shown, change, digits=4)


def _counted(stall: Stall, **changes: Any) -> Stall:
    return stall.set(count=replace(stall.settings.count, **changes))
