"""The part of a selling stall's form that says what it sells, at what prices, and what each thing uses."""

from functools import partial

from PySide6.QtWidgets import QWidget

from fairgames.common.numbers import read_count, write_number
from fairgames.fair import selling
from fairgames.fair.fair import Fair
from fairgames.fair.sales import MOST_SALES, Sales
from fairgames.fair.settings import MOST_GOES, MOST_PRICE
from fairgames.fair.signs.price_list import write_uses
from fairgames.fair.stall import Stall
from fairgames.fair.sums import read_guess
from fairgames.fair.visitors import per_visitor_for
from fairgames.ui.fair.costs import costs_by_name, costs_field
from fairgames.ui.fair.fields import FairField, StallFields, amount_text, captioned, messages
from fairgames.ui.fair.following import following_tick
from fairgames.ui.kit.flow import flow
from fairgames.ui.kit.layout import bare, button, column, grid
from fairgames.ui.kit.stepper import count_step
from fairgames.ui.kit.text import label, named, show_if_any

# More characters than this may not all show in a field.
ONE_LINE = 70


def shape_of(stall: Stall) -> object:
    """The form is made again when this changes."""
    return len(stall.sells)


def helpers_form(form: StallFields) -> QWidget:
    told = form.field(
        "For the helpers",
        lambda it: it.rules.helpers if isinstance(it.rules, Sales) else "",
        selling.with_helpers,
        digits=0,
        hint="What they need to know, for their sheet",
    )
    whole = named(label(role="hint", wrap=True), "For the helpers, in full")
    form.watch(lambda _: show_if_any(whole, told.text() if len(told.text()) > ONE_LINE else ""))
    return bare(column(told, told.message, whole, gap=0))


class SalesForm(QWidget):
    """A row for each thing or turn on sale, and the stall's other costs."""

    def __init__(self, form: StallFields) -> None:
        super().__init__()
        self._form, lines, count = form, grid(8, 2), len(form.stall.sells)
        lines.setColumnStretch(0, 2)
        lines.setColumnStretch(3, 3)
        for across, title in enumerate(("On sale", "Price", "Expect to sell", "Stock it uses")):
            lines.addWidget(label(title, "hint"), 0, across)
        for place in range(count):
            fields = self._fields(place)
            for across, field in enumerate(fields):
                lines.addWidget(field, 1 + 2 * place, across)
            if count > 1:
                remove = partial(form.edit, partial(selling.without, place=place), "remove thing on sale")
                cross = named(button("×", remove, "small", tip="Remove this row"), f"Remove {place + 1}")
                lines.addWidget(cross, 1 + 2 * place, 4)
            lines.addLayout(messages(*fields), 2 + 2 * place, 0, 1, 5)
        add = button("Add a thing to sell", partial(form.edit, selling.with_another, "add thing to sell"), "link")
        add.setEnabled(count < MOST_SALES)
        costs, listed = costs_field(form), named(label(role="hint", wrap=True), "Other costs, by name")
        form.watch(lambda it: show_if_any(listed, f"Other costs: {costs_by_name(it)}" if it.settings.itemised else ""))
        pace = form.field(
            "Most served in an hour",
            lambda it: write_number(it.rules.an_hour) if isinstance(it.rules, Sales) and it.rules.an_hour else "",
            lambda it, text: selling.with_an_hour(it, read_count(text, 1, MOST_GOES) if text.strip() else 0),
            hint="no limit",
        )
        pace.setToolTip("However many come, sales stop at this, for the hours that the fair is open")
        beneath = flow(add, captioned(costs), captioned(pace), following_tick(form), gap=14)
        self.setLayout(column(lines, beneath, messages(costs, pace), listed, gap=4))

    def _fields(self, place: int) -> list[FairField]:
        form, number = self._form, place + 1

        def change_sold(stall: Stall, text: str) -> Stall:
            sold = read_guess(text, 0, MOST_GOES)
            each = per_visitor_for(sold, stall.sells[place].per_visitor, form.model.fair)
            return selling.with_sale(stall, place, sold=sold, per_visitor=each)

        def change_uses(fair: Fair, text: str) -> Fair:
            shop = (item for stall in fair.stalls for item in stall.items)
            changed = selling.with_uses(fair.stalls[form.place], place, text, shop, form.model.earlier_prizes)
            return fair.with_stall(form.place, changed)

        uses = form.fair_field(
            f"Uses {number}", lambda it: write_uses(it.sells[place]), change_uses, digits=0, hint="nothing"
        )
        uses.setToolTip("What must be bought or donated for each one sold, such as Cup + 2 Straws")
        return [
            form.field(
                f"On sale {number}",
                lambda it: it.sells[place].name,
                lambda it, text: selling.with_sale(it, place, name=" ".join(text.split())),
                digits=0,
            ),
            form.field(
                f"Price {number}",
                lambda it: amount_text(it.sells[place].price, it),
                lambda it, text: selling.with_sale(it, place, price=it.currency.read(text, 0, MOST_PRICE)),
            ),
            form.field(
                f"Expect to sell {number}",
                lambda it: write_number(it.sells[place].sold),
                change_sold,
                digits=7,
                step=count_step(0, MOST_GOES, 10),
            ),
            uses,
        ]
