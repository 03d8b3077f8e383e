"""The list beside a worksheet's preview, where its questions are ticked, moved, reworded and added to."""

from collections.abc import Callable
from functools import partial
from textwrap import shorten

from msgspec import Struct
from PySide6.QtCore import QModelIndex, QSignalBlocker, QSize, Qt, QTimer, Slot
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QComboBox,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QPlainTextEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from fairgames.common.errors import InputError
from fairgames.common.words import counted
from fairgames.games.worksheet import AS_USUAL, MOST_LINES
from fairgames.lesson.papers.arranging import Offered
from fairgames.models.kit.table import Index
from fairgames.models.lesson.worksheet import WorksheetModel
from fairgames.sheets.words.values import all_of
from fairgames.ui.kit.answers import answers
from fairgames.ui.kit.layout import STRETCH, button, column, row
from fairgames.ui.kit.text import announce, caption_for, label, named, show_if_any, tip

GOES = (5, 10, 20, 30, 36, 50, 60, 100)
MOST_TOLD = 3
UNWRITTEN = "(Your question)"


class QuestionsOption(Struct, frozen=True):
    """The editor, as an option of the worksheet."""

    model: WorksheetModel
    name: str = "Questions"

    def control(self, changed: Callable[[], None]) -> QWidget:
        return QuestionEditor(self.model, changed)


class QuestionEditor(QWidget):
    """A tick list of a worksheet's questions, over the fields of the chosen one."""

    def __init__(self, model: WorksheetModel, changed: Callable[[], None]) -> None:
        super().__init__()
        self._model, self._changed = model, changed
        self._offered: list[Offered] = []
        self._typing = False
        self._list = named(QListWidget(), "Questions")
        self._list.setDragDropMode(QListWidget.DragDropMode.InternalMove)
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.setWordWrap(True)
        self._list.setItemDelegate(_TwoLines(self._list))
        self._list.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self._list.itemChanged.connect(self._tick)
        self._list.currentRowChanged.connect(self._show_chosen)
        self._list.model().rowsMoved.connect(self._dropped)
        self._up = named(button("↑", partial(self._move, -1), "small", tip="Move up"), "Move up")
        self._down = named(button("↓", partial(self._move, 1), "small", tip="Move down"), "Move down")
        self._add = button("Add question", self._add_own, "small")
        self._remove = button("Remove", self._remove_own, "small")
        self._wording = named(QPlainTextEdit(tabChangesFocus=True, undoRedoEnabled=False), "Wording")
        self._wording.setFixedHeight(4 * self.fontMetrics().lineSpacing() + 12)
        self._wording.textChanged.connect(lambda: self._type(model.reword, self._wording.toPlainText()))
        self._answer = named(QLineEdit(), "Answer")
        self._answer.textEdited.connect(partial(self._type, model.set_answer))
        self._answer_caption = caption_for(self._answer)
        self._doubt = label(role="hint", wrap=True)
        self._confirm = button("Still right", lambda: self._do(model.confirm, self._chosen), "small")
        self._left_out = label(role="hint", wrap=True)
        self._room = named(QComboBox(), "Room for working")
        self._room.addItems(["To suit", "None", *(counted(lines, "line") for lines in range(1, MOST_LINES + 1))])
        self._room.currentIndexChanged.connect(self._set_room)
        self._goes = named(QComboBox(), "Goes to play")
        self._goes.currentIndexChanged.connect(lambda: self._do(model.set_goes, self._goes.currentData()))
        self._fault = label(tone="loss", wrap=True)
        self._undo = button("Undo", lambda: self._do(model.undo_stack.undo), "small")
        self._redo = button("Redo", lambda: self._do(model.undo_stack.redo), "small")
        self._reset = button("Start again", lambda: self._do(model.reset), "link", tip="Go back to the usual worksheet")
        for keys, key in ((QKeySequence.StandardKey.Undo, self._undo), (QKeySequence.StandardKey.Redo, self._redo)):
            QShortcut(keys, self, key.click)
        layout = column(
            caption_for(self._list),
            (self._list, 1),
            self._left_out,
            row(self._up, self._down, self._add, self._remove, STRETCH, gap=4),
            self._wording,
            row(self._answer_caption, (self._answer, 1), self._confirm),
            self._doubt,
            self._fault,
            row(caption_for(self._room), STRETCH, self._room),
            row(caption_for(self._goes), STRETCH, self._goes),
            row(self._undo, self._redo, STRETCH, self._reset, gap=4),
            gap=4,
        )
        layout.setContentsMargins(0, 0, 0, 0)
        self.setLayout(layout)
        model.changed.connect(self._show)
        answers().changed.connect(self._show)
        self._show()

    @property
    def _chosen(self) -> Offered | None:
        place = self._list.currentRow()
        return self._offered[place] if 0 <= place < len(self._offered) else None

    @Slot()
    def _show(self, name: str = "") -> None:
        name = name or (self._chosen.task.id if self._chosen else "")
        before, self._offered = self._list.currentRow(), self._model.offered
        names, number = [it.task.id for it in self._offered], 0
        with QSignalBlocker(self._list):
            while self._list.count() > len(names):
                self._list.takeItem(len(names))
            self._list.addItems([""] * (len(names) - self._list.count()))
            for place, offered in enumerate(self._offered):
                number += offered.is_numbered
                _dress(self._list.item(place), offered, number)
            self._list.setCurrentRow(names.index(name) if name in names else min(max(1, before), len(names) - 1))
        lost = all_of([f"“{text}”" for text in self._model.left_out[:MOST_TOLD]]) if self._model.left_out else ""
        show_if_any(self._left_out, lost and f"Left out, as this sheet’s game does not suit: {lost}")
        with QSignalBlocker(self._goes):
            goes = self._model.choices.goes
            self._goes.clear()
            for each in sorted({0, goes, *GOES}):
                self._goes.addItem(str(each or "To suit"), each)
            self._goes.setCurrentIndex(self._goes.findData(goes))
        self._show_chosen()

    @Slot()
    def _show_chosen(self) -> None:
        chosen, place, stack = self._chosen, self._list.currentRow(), self._model.undo_stack
        choice = self._model.choices.of(chosen.task.id if chosen else "")
        if not self._typing:
            self._fault.hide()
            with QSignalBlocker(self._wording):
                self._wording.setPlainText(chosen.task.text if chosen else "")
        given = chosen and (chosen.answer or chosen.stale)
        if not (self._typing and self._answer.hasFocus()):
            self._answer.setText(given.text if given else "")
        show_if_any(self._doubt, _doubt(chosen) if chosen else "")
        reworded = bool(chosen and chosen.is_reworded)
        self._confirm.setVisible(bool(chosen and reworded and not chosen.answer and (given or not choice.own)))
        usual = chosen and chosen.answer and not chosen.answer.text
        self._answer.setPlaceholderText("The usual one" if usual else "For this sheet’s key")
        self._wording.setPlaceholderText(chosen.usual.text or "Type your question" if chosen else "")
        modes = QLineEdit.EchoMode
        self._answer.setEchoMode(modes.Password if answers().hidden else modes.Normal)
        with QSignalBlocker(self._room):
            self._room.setCurrentIndex(0 if choice.lines is None else choice.lines + 1)
        for part in (self._answer, self._answer_caption):
            part.setVisible(choice.own or reworded)
        self._remove.setVisible(choice.own)
        self._wording.setEnabled(bool(chosen))
        self._add.setEnabled(bool(chosen))
        self._room.setEnabled(bool(chosen and not chosen.task.heading))
        self._up.setEnabled(place > 0)
        self._down.setEnabled(0 <= place < len(self._offered) - 1)
        self._undo.setEnabled(stack.canUndo())
        self._redo.setEnabled(stack.canRedo())
        self._reset.setEnabled(self._model.choices != AS_USUAL)

    def _do(self, edit: Callable[..., object], *given: object) -> object:
        done, fault = None, ""
        try:
            done = edit(*given)
        except InputError as error:
            announce(self, fault := str(error))
        self._show_chosen()
        show_if_any(self._fault, fault)
        self._changed()
        return done

    def _type(self, edit: Callable[[Offered, str], None], text: str) -> None:
        self._typing = True
        # What is pasted from a word processor may hold tabs and its own line breaks.
        self._do(edit, self._chosen, "\n".join(text.replace("\t", " ").splitlines()))
        self._typing = False

    @Slot(QListWidgetItem)
    def _tick(self, item: QListWidgetItem) -> None:
        self._do(self._model.tick, self._offered[self._list.row(item)], item.checkState() == Qt.CheckState.Checked)

    @Slot(int)
    def _set_room(self, place: int) -> None:
        self._do(self._model.set_lines, self._chosen, place - 1 if place else None)

    def _move(self, by: int) -> None:
        if chosen := self._chosen:
            self._do(self._model.move, chosen.task.id, self._list.currentRow() + by)

    @Slot(QModelIndex, int, int, QModelIndex, int)
    def _dropped(self, parent: QModelIndex, first: int, last: int, onto: QModelIndex, before: int) -> None:
        """The list is redrawn only once Qt has finished with the drop."""
        place = before - (before > first)
        self._offered.insert(place, moved := self._offered.pop(first))
        QTimer.singleShot(0, self, partial(self._do, self._model.move, moved.task.id, place))

    def _add_own(self) -> None:
        if name := self._do(self._model.add_own, self._list.currentRow() + 1):
            self._show(str(name))
            self._wording.setFocus()

    def _remove_own(self) -> None:
        if chosen := self._chosen:
            self._list.setFocus()
            self._do(self._model.remove_own, chosen.task.id)


class _TwoLines(QStyledItemDelegate):
    """A delegate that gives a question up to two lines, as many begin with the same words."""

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        size = super().sizeHint(option, index)
        return QSize(0, min(size.height(), 2 * option.fontMetrics.lineSpacing() + 8))


def _doubt(offered: Offered) -> str:
    """What the teacher should look at before printing."""
    if offered.unused_words:
        return f"This reads differently here, so your wording is not used: “{shorten(offered.unused_words, 90)}”"
    if not offered.is_reworded or offered.answer:
        return ""
    if offered.stale:
        return "The words or the game have changed since you gave this answer, so the key leaves it out."
    if not offered.usual.text:
        return "The key has no answer to this yet."
    if offered.has_other_numbers:
        return "The numbers are not the usual ones, so the key needs your answer."
    return "Give an answer, or say that the usual one is still right."


def _dress(item: QListWidgetItem, offered: Offered, number: int) -> None:
    text = " ".join(offered.task.text.split()) or UNWRITTEN
    text = f"(Check) {text}" if _doubt(offered) else text
    item.setText(f"{number}. {text}" if offered.is_numbered else text)
    item.setToolTip(tip(text))
    item.setCheckState(Qt.CheckState.Checked if offered.ticked else Qt.CheckState.Unchecked)
    font = item.font()
    font.setBold(offered.task.heading)
    item.setFont(font)
