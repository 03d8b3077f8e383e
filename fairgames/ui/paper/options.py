"""The choices that a paper offers beside its preview. Each hands its value to `keep`, and the paper is made again."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Protocol

from msgspec import Struct
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QPlainTextEdit, QWidget

from fairgames.ui.kit.layout import bare, button, column
from fairgames.ui.kit.text import label, named

LONGEST_LINE = 200


class Option(Protocol):
    """A setting of a paper, which makes its own control."""

    @property
    def name(self) -> str: ...

    def control(self, changed: Callable[[], None]) -> QWidget: ...


class TickOption(Struct, frozen=True):
    """An option that is on or off."""

    name: str
    on: bool
    keep: Callable[[bool], object]

    def control(self, changed: Callable[[], None]) -> QWidget:
        box = named(QCheckBox(self.name.replace("&", "&&")), self.name)
        box.setChecked(self.on)
        box.toggled.connect(partial(_hand_on, self.keep, changed))
        return box


class TickList(Struct, frozen=True):
    """Options that are on or off, close together under one caption."""

    name: str
    ticks: Sequence[TickOption]

    def control(self, changed: Callable[[], None]) -> QWidget:
        return bare(column(label(self.name, "strong"), *(tick.control(changed) for tick in self.ticks), gap=0))


class DropDownOption(Struct, frozen=True):
    """An option picked from a drop-down. `chosen`, and what `keep` gets, is a place in `choices`."""

    name: str
    choices: Sequence[str]
    chosen: int
    keep: Callable[[int], object]

    def control(self, changed: Callable[[], None]) -> QWidget:
        box = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        box.addItems(list(self.choices))
        box.setCurrentIndex(self.chosen)
        box.currentIndexChanged.connect(partial(_hand_on, self.keep, changed))
        return _captioned(self.name, box)


class TextOption(Struct, frozen=True):
    """An option of a few typed words. `hint` shows while there are none."""

    name: str
    text: str
    keep: Callable[[str], object]
    hint: str = ""

    def control(self, changed: Callable[[], None]) -> QWidget:
        field = QLineEdit(self.text, placeholderText=self.hint, maxLength=LONGEST_LINE)
        field.textChanged.connect(partial(_hand_on, self.keep, changed))
        return _captioned(self.name, field)


class ParagraphOption(TextOption, frozen=True):
    """An option of a typed paragraph or several, of which `lines` show."""

    lines: int = 6

    def control(self, changed: Callable[[], None]) -> QWidget:
        field = QPlainTextEdit(self.text, placeholderText=self.hint, tabChangesFocus=True)
        field.setFixedHeight(self.lines * field.fontMetrics().lineSpacing() + 12)
        field.textChanged.connect(lambda: _hand_on(self.keep, changed, field.toPlainText()))
        return _captioned(self.name, field)


class ButtonOption(Struct, frozen=True):
    """Something that can be done to a paper."""

    name: str
    do: Callable[[], object]

    def control(self, changed: Callable[[], None]) -> QWidget:
        return button(self.name, partial(_hand_on, lambda _: self.do(), changed, None), "small")


def _hand_on(keep: Callable[[Any], object], changed: Callable[[], None], value: object) -> None:
    keep(value)
    changed()


def _captioned(name: str, control: QWidget) -> QWidget:
    caption = label(name, wrap=True)
    caption.setBuddy(named(control, name))
    return bare(column(caption, control, gap=2))
