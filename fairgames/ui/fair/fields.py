"""Fields that change the fair as they are typed in, and follow it when something else does."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QSignalBlocker, Slot
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QCheckBox, QMenu, QSizePolicy, QWidget

from fairgames.common.errors import InputError, RulesError
from fairgames.common.money import OtherCurrencyError
from fairgames.fair.fair import Fair
from fairgames.fair.stall import Stall
from fairgames.games.items import MOST_COSTS
from fairgames.models.fair.model import FairModel
from fairgames.ui.kit.layout import bare, column, row
from fairgames.ui.kit.stepper import AidedField, Step
from fairgames.ui.kit.text import label


class FairField(AidedField[str]):
    """A field that edits a fair.

    `shown` gives its text, and `change` what typing does. A value that is refused changes nothing.
    """

    def __init__(
        self,
        model: FairModel,
        name: str,
        shown: Callable[[Fair], str],
        change: Callable[[Fair, str], Fair],
        *,
        digits: int = 7,
        hint: str = "",
        step: Step | None = None,
        offer: Callable[[QMenu], object] | None = None,
    ) -> None:
        """With no `digits` it takes the room that there is."""
        super().__init__(name, str, digits=digits or 8, step=step, offer=offer)
        self._model, self._shown, self._change = model, shown, change
        self._followed: str | None = None
        self._about: object = None
        self._typing, self._visit = False, object()
        self.setPlaceholderText(hint)
        self.message.hide()
        if not digits:
            self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.accepted.connect(self._apply)

    def follow(self) -> None:
        text, before = self._shown(self._model.fair), self._followed
        moved, self._followed, self._about = self._about != self._subject(), text, self._subject()
        if (moved or text != before) and not self._typing:
            self._put(text)

    def explain(self, fault: str) -> None:
        changed = fault != self.message.text()
        super().explain(fault)
        if self.message.parent():
            self.message.setVisible(bool(fault))
        if changed:
            self._model.checked.emit()

    def show_in_force(self) -> None:
        self._put(self._shown(self._model.fair))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._visit = object()
        if not self.message.text() and self._followed not in (None, self.text()):
            self._put(self._followed or "")

    def _subject(self) -> object:
        return self._model.key, self._model.place

    def _put(self, text: str) -> None:
        with QSignalBlocker(self):
            self.setText(text)
            self.setCursorPosition(0)
        self._visit = object()
        self.explain("")

    @Slot(object)
    def _apply(self, text: str) -> None:
        self._typing = True
        try:
            self._model.edit(lambda fair: self._change(fair, text), f"change to {self.accessibleName()}", self._visit)
        except OtherCurrencyError as error:
            code = self._model.fair.currency.code
            self.explain(f"This fair is in {code}. To plan it in {error.currency.code}, change Currency at the top.")
        except InputError as error:
            self.explain(error.cause if isinstance(error, RulesError) else str(error))
        finally:
            self._typing = False


class StallFields:
    """Makes the fields of one stall, and keeps them in step with it."""

    def __init__(self, model: FairModel, place: int) -> None:
        self.model, self.place = model, place
        self._followers: list[Callable[[], object]] = []

    @property
    def stall(self) -> Stall:
        return self.model.fair.stalls[self.place]

    def field(
        self, name: str, shown: Callable[[Stall], str], change: Callable[[Stall, str], Stall], **looks: Any
    ) -> FairField:
        def changed(fair: Fair, text: str) -> Fair:
            return fair.with_stall(self.place, change(fair.stalls[self.place], text))

        return self.fair_field(name, shown, changed, **looks)

    def fair_field(
        self, name: str, shown: Callable[[Stall], str], change: Callable[[Fair, str], Fair], **looks: Any
    ) -> FairField:
        """One whose change may reach other stalls."""
        made = FairField(self.model, name, lambda fair: shown(fair.stalls[self.place]), change, **looks)
        self._followers.append(made.follow)
        return made

    def tick(self, text: str, shown: Callable[[Stall], bool], change: Callable[[Stall, bool], Stall]) -> QCheckBox:
        box = QCheckBox(text)
        box.clicked.connect(lambda on: self.edit(lambda stall: change(stall, on), f"change to {text}"))
        self.watch(lambda stall: box.setChecked(shown(stall)))
        return box

    def edit(self, change: Callable[[Stall], Stall], name: str) -> None:
        """For a button or a box."""
        with self.model.telling_refusals():
            self.model.edit_stall(change, name, place=self.place)

    def watch(self, show: Callable[[Stall], object]) -> None:
        self._followers.append(lambda: show(self.stall))

    def follow(self) -> None:
        for follow in self._followers:
            follow()


def amount_text(cents: int | None, stall: Stall | Fair) -> str:
    return "" if cents is None else stall.currency.write(cents)


def read_amount(text: str, stall: Stall | Fair, least: int = 0, most: int = MOST_COSTS) -> int | None:
    """None for an empty field."""
    return stall.currency.read(text, least, most) if text.strip() else None


def captioned(field: FairField, caption: str = "", after: str = "") -> QWidget:
    field.caption.setText((caption or field.accessibleName()).replace("&", "&&"))
    unit = [label(after)] if after else []
    return bare(row(field.caption, field, *unit, gap=5))


def messages(*fields: FairField) -> Any:
    """Where the faults of these fields are told: just beneath them."""
    return column(*(field.message for field in fields), gap=0)
