"""The controls that stand in a sentence."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Generic

from PySide6.QtCore import QRectF, QSignalBlocker, QSize, Qt, Slot
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent, QValidator
from PySide6.QtWidgets import QLabel, QMenu, QPushButton, QWidgetAction

from fairgames.games.lists import has_breaks, one_line
from fairgames.models.rules.custom.values import Offers, is_negated, listed, negated, ticked
from fairgames.models.rules.draft import T
from fairgames.sheets.numbers import Number, probability
from fairgames.ui.kit.answers import answers
from fairgames.ui.kit.currency_box import DropDown
from fairgames.ui.kit.layout import add_submenu, button, empty_menu, frame, grid
from fairgames.ui.kit.text import label, named, set_tone, show_text
from fairgames.ui.kit.theme import theme
from fairgames.ui.rules.cell import DraftField
from fairgames.ui.rules.form import HIDDEN, offering

_LONGEST_SHOWN = 34
_AGAINST = ("", "not ", "more than ", "less than ", "at least ", "at most ")


def word(text: str = "") -> QLabel:
    return label(text, "sentence")


class Pick(DropDown, Generic[T]):
    """A drop-down as wide as what it says. `chosen` is given the key of an option."""

    def __init__(self, name: str, chosen: Callable[[T], object], role: str) -> None:
        super().__init__(maxVisibleItems=24)
        named(self, name)
        self.setProperty("role", role)
        self._chosen, self._fitted = chosen, ""
        self._keys: list[T] = []
        self._texts: list[str] = []
        self.currentIndexChanged.connect(self._choose)

    def show_options(self, options: Mapping[T, str], current: T) -> None:
        self._keys = list(options)
        with QSignalBlocker(self):
            if (texts := list(options.values())) != self._texts:
                self._texts = texts
                self.clear()
                self.addItems(texts)
            self.setCurrentIndex(self._keys.index(current))
        if self.currentText() != self._fitted:
            self._fitted = self.currentText()
            self.updateGeometry()

    def sizeHint(self) -> QSize:
        self.ensurePolished()
        metrics = self.fontMetrics()
        width = metrics.horizontalAdvance(self.currentText()[:_LONGEST_SHOWN]) + metrics.height() * 3 // 2 + 16
        return QSize(width, metrics.height() + 12)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint().boundedTo(QSize(120, 1 << 20))

    def showPopup(self) -> None:
        metrics = self.fontMetrics()
        widest = max(map(metrics.horizontalAdvance, self._texts))
        self.view().setMinimumWidth(widest + 2 * metrics.height())
        super().showPopup()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Passing through an option would act on it, and some make a step or a result.
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.showPopup()
        else:
            super().keyPressEvent(event)

    @Slot(int)
    def _choose(self, place: int) -> None:
        self._chosen(self._keys[place])


class PastedList(QValidator):
    """A validator that puts commas into a pasted column or row, whose breaks a field would show as spaces."""

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        if has_breaks(text):
            text, position = one_line(text), len(one_line(text[:position]))
        return QValidator.State.Acceptable, text, position


class Chance(QLabel):
    """A probability, over a bar of its size."""

    def __init__(self, name: str) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, margin=4)
        self.setAccessibleName(name)
        self.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._share = 0.0

    def show_chance(
        self, chance: Number | None, never: str, note: str = "", *, waiting: bool, wrong: bool = True
    ) -> None:
        """With no `chance` it has only the `note`, unless `waiting`. For 0 it says `never`, which may be `wrong`."""
        hidden = answers().hidden
        self._share = 0 if hidden or chance is None else float(chance)
        if hidden:
            text = HIDDEN
        elif chance is None:
            text = "…" if waiting else note
        else:
            text = f"{probability(chance)} {note}".strip() if chance else never
        show_text(self, text)
        set_tone(self, "loss" if wrong and text == never else "")
        self.update()

    def sizeHint(self) -> QSize:
        return super().sizeHint().expandedTo(QSize(self.fontMetrics().horizontalAdvance("11/36 = 30.56%") + 10, 0))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._share:
            top = (self.height() + self.fontMetrics().height()) / 2
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(Qt.PenStyle.NoPen)
                for colour, share in ((theme().colours.line, 1.0), (theme().colours.series[0], self._share)):
                    painter.setBrush(QColor(colour))
                    painter.drawRoundedRect(QRectF(4, top, max(3.0, share * (self.width() - 8)), 4), 2, 2)
        super().paintEvent(event)


def menu_button(text: str, name: str, fill: Callable[[QMenu], object]) -> QPushButton:
    """Its menu is filled each time that it opens."""
    made = named(button(text, role="small", tip=name), name)
    made.setMenu(menu := QMenu(made))

    def refill() -> None:
        empty_menu(menu)
        fill(menu)

    def leave() -> None:
        # The menu takes the mouse, so the button never hears that it has gone.
        made.setAttribute(Qt.WidgetAttribute.WA_UnderMouse, False)

    menu.aboutToShow.connect(refill)
    menu.aboutToHide.connect(leave)
    return made


def offer_values(menu: QMenu, field: DraftField, offers: Offers) -> None:
    """A pad that stays open while several values are ticked, and under it such groups as `odd`.

    Of only two values, both together would always hold, so a click swaps them.
    """
    pad, keys = grid(3, 3), dict[str, QPushButton]()
    across = 6 if all(len(each) < 4 for each in offers.single) else 4

    def toggled() -> None:
        field.enter(listed((each for each, key in keys.items() if key.isChecked()), field.text()))

    def swap_to(value: str) -> None:
        menu.close()
        field.enter(listed([value], field.text()))

    chosen = ticked(field.text(), offers.single)
    for place, value in enumerate(offers.single):
        clicked = partial(swap_to, value) if len(offers.single) == 2 else toggled
        key = keys[value] = named(button(value.replace("&", "&&"), clicked), value)
        key.setCheckable(True)
        key.setChecked(value in chosen)
        pad.addWidget(key, *divmod(place, across))
    if keys:
        action = QWidgetAction(menu)
        action.setDefaultWidget(frame(pad, "", (8, 8)))
        menu.addAction(action)
    for name in offers.names:
        offering([f"{words}{name}" for words in _AGAINST])(add_submenu(menu, f"{name}…"), field)
    offering(offers.groups)(menu, field)
    menu.addSeparator()
    other = menu.addAction("not: anything but these", partial(_negate, field))
    other.setCheckable(True)
    other.setChecked(is_negated(field.text()))


def _negate(field: DraftField) -> None:
    field.enter(negated(field.text()))
