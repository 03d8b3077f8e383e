"""The frame of a dialog whose fields change the fair as they are typed in."""

from PySide6.QtCore import Qt, Slot
from PySide6.QtWidgets import QDialog, QLayout, QPushButton, QWidget

from fairgames.models.fair.model import FairModel
from fairgames.ui.fair.fields import FairField
from fairgames.ui.kit.layout import STRETCH, Item, button, column, row


class LiveDialog(QDialog):
    """The base of a dialog that edits the fair in place, so that Undo on the page takes its changes back."""

    def __init__(self, parent: QWidget, model: FairModel, title: str) -> None:
        super().__init__(parent.window())
        self.model = model
        self._about = model.key, len(model.fair.stalls)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def set_out(self, *lines: Item, others: tuple[QPushButton, ...] = (), fixed: bool = True) -> None:
        done = button("Done", self._finish, "primary")
        layout = column(*lines, row(*others, STRETCH, done), gap=6)
        layout.setContentsMargins(16, 14, 16, 14)
        if fixed:
            layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self.setLayout(layout)
        done.setDefault(True)
        self.model.changed.connect(self._redraw)
        self.model.planned.connect(self._redraw)
        self.follow()

    def follow(self) -> None:
        raise NotImplementedError

    @Slot()
    def _redraw(self) -> None:
        if self._about == (self.model.key, len(self.model.fair.stalls)):
            self.follow()
        else:
            self.reject()

    @Slot()
    def _finish(self) -> None:
        if refused := [field for field in self.findChildren(FairField) if field.isVisible() and field.message.text()]:
            refused[0].setFocus()
        else:
            self.accept()
