"""What the forms are made of: controls that write into a draft, and places where a fault can be shown."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import TypeVar

from PySide6.QtCore import Signal, Slot
from PySide6.QtWidgets import QBoxLayout, QCheckBox, QComboBox, QLabel, QMenu, QWidget

from fairgames.common.errors import Nth, Place, RulesError
from fairgames.common.money import Currency
from fairgames.models.rules.draft import Binding, Draft, T
from fairgames.models.rules.editing import TypingRun
from fairgames.ui.kit.answers import answers
from fairgames.ui.kit.currency_box import CurrencyBox, DropDown
from fairgames.ui.kit.layout import STRETCH, column, row
from fairgames.ui.kit.stepper import Step
from fairgames.ui.kit.text import label, named
from fairgames.ui.rules.cell import DraftField, Offer

P = TypeVar("P", bound="Form")
W = TypeVar("W", bound=QWidget)
HIDDEN = "?"
"""Stands for a figure while answers are hidden."""


class Form(QWidget):
    """A form, or a part of one."""

    edited = Signal(object)
    """The draft may have changed: with the `TypingRun`, if by typing."""
    currency_chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._places: dict[Place, tuple[DraftField | None, QLabel]] = {}
        self._gathering: set[Place] = set()
        self._parts: dict[str, Form] = {}
        self._refreshers: list[Callable[[], object]] = []
        self.explains_first = False
        """Whether the first of the faults is shown in this form itself, and not in one of its parts."""

    def cell(
        self,
        name: str,
        binding: Binding[str],
        place: Place,
        message: QLabel,
        digits: int,
        step: Step | None = None,
        offer: Offer | None = None,
    ) -> DraftField:
        """A text field, whose fault at `place` goes to `message`. `digits` is as for a `DraftField`."""
        made = DraftField(name, binding, place, digits, step, offer)
        made.accepted.connect(lambda text: self.write(made.binding, text, made.run))
        self._places[place] = made, message
        return made

    def tick(self, name: str, binding: Binding[bool], *, bare: bool = False) -> QCheckBox:
        made = named(QCheckBox("" if bare else name), name)
        made.setChecked(binding.get())
        made.toggled.connect(lambda ticked: self.write(binding, ticked))
        return made

    def drop_down(self, name: str, binding: Binding[T], options: Mapping[T, str]) -> QComboBox:
        made = named(DropDown(), name)
        made.addItems(list(options.values()))
        made.setCurrentIndex(list(options).index(binding.get()))
        made.currentIndexChanged.connect(lambda place: self.write(binding, list(options)[place]))
        return made

    def currency_box(self, currency: Callable[[], Currency]) -> CurrencyBox:
        made = CurrencyBox(currency())
        made.chosen.connect(self.currency_chosen)
        self.keep_up(lambda: made.show_currency(currency()))
        return made

    def naming(self, draft: Draft[T]) -> QBoxLayout:
        """The game's title and currency."""
        message = self.message()
        title = self.cell("Title", Binding(draft, lambda draft: draft.title), ("title",), message, -20)
        currency = row(label("Currency"), self.currency_box(lambda: draft.currency), STRETCH)
        return column(row(title.caption, title), message, currency, gap=6)

    def answer(self, widget: W) -> W:
        """Show `widget` only while answers are not hidden."""
        self.keep_up(lambda: widget.setVisible(not answers().hidden))
        return widget

    def message(self, *place: str | Nth) -> QLabel:
        """A label for faults, which takes no room until it has one."""
        made = label(tone="loss", wrap=True)
        made.setParent(self)
        made.hide()
        if place:
            self._places[place] = None, made
        return made

    def gather(self, *place: str | Nth) -> None:
        """Show at `place` the faults of whatever lies within it, which has no fields of its own."""
        self._gathering.add(place)

    def keep_up(self, refresh: Callable[[], object]) -> None:
        """Call `refresh` after each edit, and when answers are hidden or revealed."""
        self._refreshers.append(refresh)

    def adopt(self, slot: str, part: P) -> P:
        """Pass on the edits of `part`, and pass faults to it, until another takes its `slot`."""
        self._parts[slot] = part
        part.edited.connect(self._pass_on)
        part.currency_chosen.connect(self.currency_chosen)
        return part

    def forget_places(self) -> None:
        self._places.clear()
        self._gathering.clear()
        self._parts.clear()
        self._refreshers.clear()

    def follow(self, written: object = None) -> None:
        """Keep the rest of the form in step with an edit. `written` is the `Binding`, if it is this part's own."""

    def write(self, binding: Binding[T], value: T, run: TypingRun | None = None) -> None:
        if value != binding.get():
            binding.set(value)
            self.follow(binding)
            self.edited.emit(run)

    def show_state(self, faults: Sequence[RulesError]) -> None:
        """Show the draft as it stands, with each fault beside its field, if that is in this part."""
        for _ in self.showing(faults):
            pass

    def showing(self, faults: Sequence[RulesError]) -> Iterator[None]:
        """`show_state` in steps, a part at a time."""
        for refresh in self._refreshers:
            refresh()
        shown: dict[QWidget | None, RulesError] = {}
        for fault in reversed(faults):
            # A fault in a row, such as a name used twice, goes to the row's first field.
            if found := [place for place in self._places if place[: len(fault.place)] == fault.place]:
                shown |= dict.fromkeys(self._places[min(found, key=len)], fault)
            elif found := [place for place in self._gathering if fault.place[: len(place)] == place]:
                shown |= dict.fromkeys(self._places[found[0]], fault)
        self.explains_first = any(fault is faults[0] for fault in shown.values())
        for cell, message in self._places.values():
            message.setText(shown[message].cause if message in shown else "")
            message.setVisible(message in shown)
            if cell:
                cell.follow_draft()
                cell.explain(shown[cell].cause if cell in shown else "")
        for part in self._parts.values():
            yield
            yield from part.showing(faults)

    @Slot(object)
    def _pass_on(self, run: TypingRun | None) -> None:
        self.follow()
        self.edited.emit(run)


def offering(texts: Iterable[str]) -> Offer:
    def offer(menu: QMenu, field: DraftField) -> None:
        for text in texts:
            menu.addAction(text.replace("&", "&&"), partial(field.enter, text))

    return offer
