"""Starting next year's fair: its name, and which leftovers will keep."""

import datetime

from PySide6.QtCore import Slot
from PySide6.QtWidgets import QCheckBox, QWidget

from fairgames.common.numbers import write_number
from fairgames.common.words import isolated
from fairgames.fair.next_year import leftovers, next_title, visitors_counted
from fairgames.models.fair.model import FairModel
from fairgames.ui.kit.dialogs import tell
from fairgames.ui.kit.field import Field
from fairgames.ui.kit.input_dialog import InputDialog
from fairgames.ui.kit.layout import STRETCH, Item, bare, button, column, row
from fairgames.ui.kit.name_dialog import read_name
from fairgames.ui.kit.scrolling import scrolling
from fairgames.ui.kit.text import label

MOST_LINES = 10


def ask_for_next_year(page: QWidget, model: FairModel) -> None:
    _NextYear(page, model).open()


class _NextYear(InputDialog):
    """The dialog that starts next year's fair."""

    def __init__(self, page: QWidget, model: FairModel) -> None:
        super().__init__(page.window(), "Next year's fair")
        self._page, self._model = page, model
        self._name = Field("Name", read_name, next_title(model.fair, datetime.date.today()), digits=32)
        self._name.selectAll()
        self._keeps: dict[str, QCheckBox] = {}
        for key, (name, left, keeps) in leftovers(model.fair).items():
            self._keeps[key] = QCheckBox(f"{write_number(left)} × {isolated(name)}".replace("&", "&&"))
            self._keeps[key].setChecked(keeps)
        lines: list[Item] = [row(self._name.caption, self._name), self._name.message]
        if boxes := list(self._keeps.values()):
            listed: QWidget = bare(column(*boxes, STRETCH, gap=2))
            if len(boxes) > MOST_LINES:
                listed = scrolling(listed)
                listed.setFixedHeight(MOST_LINES * boxes[0].sizeHint().height())
            lines += label("Which leftovers will still be good?", "strong"), listed
        self.set_out(*lines, use=button("OK", self._use, "primary"))

    @Slot()
    def _use(self) -> None:
        if (title := self._name.value()) is None:
            return
        before = isolated(self._model.fair.title)
        came = visitors_counted(self._model.fair)
        crowd = f" Visitors is the {write_number(came)} who paid to come in." if came else ""
        self.accept()
        self._model.start_next_year(title, frozenset(key for key, box in self._keeps.items() if box.isChecked()))
        tell(
            self._page,
            f"Next year's plan is under Stalls, from what you sold and spent, with more of what ran out.{crowd} "
            f"To see this year's count-up again, choose {before} under Fair.",
        )
