"""The rota: who helps on each stall in each slot."""

from collections.abc import Callable, Iterator

from msgspec.structs import replace
from PySide6.QtCore import QAbstractItemModel, QRect, QSize, Qt, Slot
from PySide6.QtGui import QKeyEvent, QKeySequence, QPalette, QResizeEvent
from PySide6.QtWidgets import (
    QApplication,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from fairgames.common.errors import InputError
from fairgames.fair.occasion import read_opening_hours, write_opening_hours
from fairgames.fair.sheets.words import duration
from fairgames.fair.visitors import with_hours
from fairgames.models.fair.model import FairModel
from fairgames.models.fair.rota_table import TROUBLE_ROLE, RotaTable
from fairgames.models.kit.table import Index
from fairgames.ui.fair.fields import FairField, captioned
from fairgames.ui.fair.live_dialog import LiveDialog
from fairgames.ui.kit.dialogs import confirm, put_out
from fairgames.ui.kit.flow import flow
from fairgames.ui.kit.layout import STRETCH, bare, button, row
from fairgames.ui.kit.text import announce, caption_for, label, named, show_if_any, show_text
from fairgames.ui.kit.theme import theme

SLOTS = 20, 30, 45, 60, 90, 120, 180
MOST_CLASHES, PADDING = 2, 12
HINT = (
    "Type names in a slot, with commas between them. “Name 2-4” fills several slots.\n"
    "You can paste a spreadsheet, or lines such as “Tombola: Name 2-3”."
)


class _Cells(QStyledItemDelegate):
    """A delegate that colours a gap or a clash, and keeps what was typed if it is refused."""

    refused: tuple[int, int, str] | None = None

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        if index.data(TROUBLE_ROLE):
            option.palette.setColor(QPalette.ColorRole.Text, theme().tone("loss"))

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        # Qt wraps for the whole width of the cell, and then paints within the style sheet's padding.
        room = QRect(0, 0, option.rect.width() - 2 * PADDING, 0)
        text = option.fontMetrics.boundingRect(room, Qt.TextFlag.TextWordWrap.value, index.data())
        return QSize(option.rect.width(), text.height() + PADDING)

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        super().setEditorData(editor, index)
        if isinstance(editor, QLineEdit) and self.refused and self.refused[:2] == (index.row(), index.column()):
            editor.setText(self.refused[2])

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        assert isinstance(editor, QLineEdit)
        typed = index.row(), index.column(), editor.text()
        self.refused = None if model.setData(index, editor.text()) else typed


class _RotaView(QTableView):
    """The grid of the rota, with the keys of a spreadsheet."""

    def __init__(self, table: RotaTable, fairs: FairModel) -> None:
        super().__init__()
        self.setTabKeyNavigation(False)
        self._table, self._fairs = table, fairs
        self.setModel(table)
        self.setItemDelegate(_Cells(self))
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.verticalHeader().setMaximumWidth(12 * self.fontMetrics().height())
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setCornerButtonEnabled(False)
        self.setCurrentIndex(table.index(0, 1))

    def fit(self) -> None:
        line, slots = self.fontMetrics().height(), self._table.columnCount() - 1
        self.setColumnWidth(0, 4 * line)
        for place in range(1, slots + 1):
            self.setColumnWidth(place, max(8 * line, (self.viewport().width() - 4 * line) // slots))
        self.resizeRowsToContents()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit()

    def paste(self) -> None:
        self._table.paste(self.currentIndex(), QApplication.clipboard().text())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste):
            self.paste()
        elif event.matches(QKeySequence.StandardKey.Copy):
            QApplication.clipboard().setText(self._selected_text())
        elif event.matches(QKeySequence.StandardKey.Undo):
            self._fairs.undo_stack.undo()
        elif event.matches(QKeySequence.StandardKey.Redo):
            self._fairs.undo_stack.redo()
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self._table.fill(self.selectedIndexes(), "")
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            # It would otherwise close the dialog.
            if self.state() != QTableView.State.EditingState:
                self.edit(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def _selected_text(self) -> str:
        rows: dict[int, list[str]] = {}
        for index in sorted(self.selectedIndexes(), key=lambda it: (it.row(), it.column())):
            if index.column():
                rows.setdefault(index.row(), []).append(index.data(Qt.ItemDataRole.EditRole))
        return "\n".join(map("\t".join, rows.values()))


class RotaDialog(LiveDialog):
    """The dialog for the rota, which shows its gaps and clashes as it is filled in."""

    def __init__(self, parent: QWidget, model: FairModel, print_it: Callable[[], object]) -> None:
        super().__init__(parent, model, "Rota")
        self._page = parent
        self._hours = FairField(
            model,
            "Hours",
            lambda fair: write_opening_hours(fair.hours),
            lambda fair, text: with_hours(fair, read_opening_hours(text)),
            digits=16,
            hint="such as 2 to 5pm",
        )
        self._lengths = sorted({*SLOTS, model.fair.slot})
        self._slot = named(QComboBox(), "Each slot lasts")
        self._slot.addItems([duration(minutes) for minutes in self._lengths])
        self._slot.activated.connect(self._choose_slot)
        self._answer = named(label(role="answer", wrap=True), "Rota answer")
        self._clashes = named(label(tone="loss", wrap=True), "In two places")
        self._fault = named(label(tone="loss", wrap=True), "Rota message")
        self._table = RotaTable(model, self)
        self._table.refused.connect(self._explain)
        self._view = named(_RotaView(self._table, model), "Rota")
        self._hint = label(HINT, "hint", wrap=True)
        self._erase = button("Erase the names…", self._ask_to_erase)
        self._with_hours = button("Paste", self._view.paste), button("Print…", print_it)
        top = flow(captioned(self._hours), bare(row(caption_for(self._slot), self._slot, gap=5)), gap=16)
        lines = top, self._hours.message, self._answer, self._clashes, (self._view, 100), STRETCH, self._fault
        self._fault.hide()
        self.set_out(*lines, self._hint, others=(*self._with_hours, self._erase), fixed=False)
        self.resize(min(parent.window().width() - 60, 64 * self.fontMetrics().height()), parent.window().height() - 50)
        (self._view if model.fair.hours else self._hours).setFocus()

    def follow(self) -> None:
        fair = self.model.fair
        self._hours.follow()
        self._table.follow()
        if fair.slot in self._lengths:
            self._slot.setCurrentIndex(self._lengths.index(fair.slot))
        sheet = self._table.sheet
        show_text(self._answer, sheet.answer if fair.hours else "Type the fair's hours, and its slots will appear.")
        show_if_any(self._clashes, " ".join(sheet.clashes[:MOST_CLASHES]))
        for part in (self._view, self._hint, *self._with_hours):
            part.setVisible(bool(fair.hours))
        self._erase.setVisible(bool(fair.hours or sheet.people))
        if not self._view.currentIndex().isValid():
            self._view.setCurrentIndex(self._table.index(0, 1))
        self._view.fit()

    @Slot(int)
    def _choose_slot(self, place: int) -> None:
        self.model.edit(lambda fair: replace(fair, slot=self._lengths[place]), "change to the rota's slots")

    @Slot(str)
    def _explain(self, fault: str) -> None:
        show_if_any(self._fault, fault)
        if fault:
            announce(self, fault)

    def _ask_to_erase(self) -> None:
        detail = (
            "This cannot be undone, and nor can your earlier changes to this fair. Any older copies of the app's data "
            "are deleted. Other fairs, and files that you saved yourself, are not touched."
        )
        confirm(self, "Erase every name on this rota for good?", detail, "Erase", self._erase_names)

    def _erase_names(self) -> None:
        try:
            wiping = self.model.erase_names()
        except InputError as error:
            self._explain(str(error))
            return

        def erasing() -> Iterator[str | None]:
            yield from wiping
            yield "Erased the names on the rota"

        put_out(self._page, erasing())
