"""The part of a stall's form that says what its prizes cost, and what to buy."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QLabel, QWidget

from fairgames.common.numbers import read_count, write_number
from fairgames.common.words import isolated
from fairgames.fair.fair import Fair
from fairgames.fair.prizes import with_item
from fairgames.fair.settings import KEPT, LOST
from fairgames.fair.stall import Stall
from fairgames.games.items import MOST_IN_HAND, Item
from fairgames.ui.fair.fields import FairField, StallFields, amount_text, messages, read_amount
from fairgames.ui.kit.layout import STRETCH, column, grid, row
from fairgames.ui.kit.text import label, named, show_text

MOST_ROWS = 40


def shape_of(stall: Stall) -> object:
    """The form is made again when this changes."""
    return [item.name for item in stall.items]


class ItemsForm(QWidget):
    """The cost, pack and stock of each prize, with what to buy."""

    def __init__(self, form: StallFields) -> None:
        super().__init__()
        self._form, items = form, form.stall.items
        self._buys: list[QLabel] = []
        lines = grid(18, 2)
        lines.setColumnStretch(0, 1)
        for place, title in enumerate(
            ("Item" if form.stall.sells else "Prize", "In a pack", "Cost of a pack", "You have")
        ):
            lines.addWidget(label(title, "hint"), 0, place)
        for place, item in enumerate(items[:MOST_ROWS]):
            fields = self._fields(place, item)
            self._buys.append(named(label(role="hint", wrap=True), f"To buy: {item.name}"))
            about = column(label(isolated(item.name), "strong", wrap=True), self._buys[-1], gap=0)
            lines.addLayout(about, 1 + 2 * place, 0)
            for across, field in enumerate(fields, 1):
                lines.addWidget(field, 1 + 2 * place, across)
            lines.addLayout(messages(*fields), 2 + 2 * place, 0, 1, 4)
        kept = form.tick(
            "Leftovers can be returned or reused",
            lambda it: it.settings.kept,
            lambda it, on: it.set(leftovers=KEPT if on else LOST),
        )
        kept.setToolTip("Then only what is won or sold counts as a cost")
        hints = ["For anything donated, leave the cost empty and type how many you have."]
        if len(items) > MOST_ROWS:
            hints.append(f"Only the first {MOST_ROWS} prizes can be changed here.")
        self.setLayout(column(lines, label("\n".join(hints), "hint", wrap=True), row(kept, STRETCH), gap=3))

    def show_buys(self, buys: Mapping[str, str] | None) -> None:
        stalls = self._form.model.fair.stalls
        for shown, item in zip(self._buys, self._form.stall.items, strict=False):
            others = [
                isolated(stall.title)
                for place, stall in enumerate(stalls)
                if place != self._form.place and item.cost and any(it.product == item.product for it in stall.items)
            ]
            shared = f" Packs are shared with {', '.join(others[:3])}{'…' if others[3:] else '.'}" if others else ""
            show_text(shown, "–" if buys is None else buys.get(item.key, "It can never be won.") + shared)

    def _fields(self, place: int, item: Item) -> list[FairField]:
        form = self._form

        def changing(name: str, read: Callable[[str, Fair], int | None]) -> Callable[[Fair, str], Fair]:
            return lambda fair, text: with_item(fair, form.place, item.key, **{name: read(text, fair)})

        def change_have(fair: Fair, text: str) -> Fair:
            if fair.stalls[form.place].items[place].hoped and not text.strip():
                return fair
            return with_item(fair, form.place, item.key, have=read_count(text.strip() or "0", 0, MOST_IN_HAND))

        pack = form.fair_field(
            f"In a pack: {item.name}",
            lambda it: write_number(it.items[place].pack),
            changing("pack", lambda text, _: read_count(text.strip() or "1", 1, MOST_IN_HAND)),
            digits=5,
        )
        cost = form.fair_field(
            f"Cost: {item.name}",
            lambda it: amount_text(it.items[place].cost, it),
            changing("cost", read_amount),
            digits=9,
        )
        have = form.fair_field(
            f"You have: {item.name}",
            lambda it: "" if it.items[place].hoped else write_number(it.items[place].have),
            change_have,
            digits=8,
            hint="none yet",
        )
        form.watch(lambda it: cost.setPlaceholderText("donated" if it.items[place].have else "not known"))
        return [pack, cost, have]
