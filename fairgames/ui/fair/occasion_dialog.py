"""Asks where and when the fair is held."""

import datetime

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from fairgames.common.hours import hours_in_words
from fairgames.fair.occasion import date_in_words, read_date, read_opening_hours, write_opening_hours
from fairgames.fair.visitors import with_hours
from fairgames.models.fair.model import FairModel
from fairgames.ui.fair.fields import FairField
from fairgames.ui.fair.live_dialog import LiveDialog
from fairgames.ui.kit.layout import grid
from fairgames.ui.kit.text import label, named, show_text


class OccasionDialog(LiveDialog):
    """The dialog for the school's name, the date and the hours, with how each was read."""

    def __init__(self, parent: QWidget, model: FairModel) -> None:
        super().__init__(parent, model, "School, date and hours")
        self._fields = [
            FairField(
                model,
                "School",
                lambda fair: fair.school,
                lambda fair, text: replace(fair, school=" ".join(text.split())),
                digits=36,
            ),
            FairField(
                model,
                "Date",
                lambda fair: fair.date.isoformat() if fair.date else "",
                lambda fair, text: replace(fair, date=read_date(text, datetime.date.today())),
                digits=36,
                hint="such as 26 June",
            ),
            FairField(
                model,
                "Hours",
                lambda fair: write_opening_hours(fair.hours),
                lambda fair, text: with_hours(fair, read_opening_hours(text)),
                digits=36,
                hint="such as 2 to 5pm",
            ),
        ]
        self._read = [named(label(role="hint"), f"{name}, in words") for name in ("Date", "Hours")]
        lines = grid(8, 2)
        for place, field in enumerate(self._fields):
            lines.addWidget(field.caption, 3 * place, 0)
            lines.addWidget(field, 3 * place, 1)
            lines.addWidget(field.message, 3 * place + 1, 1)
        for place, read in enumerate(self._read, 1):
            lines.addWidget(read, 3 * place + 2, 1)
        self.set_out(lines)

    def follow(self) -> None:
        for field in self._fields:
            field.follow()
        date, hours = self.model.fair.date, self.model.fair.hours
        show_text(self._read[0], date_in_words(date) if date else "")
        open_for = (
            hours and f"{write_opening_hours(hours)}: every stall is open for {hours_in_words(hours[1] - hours[0])}"
        )
        show_text(self._read[1], open_for or "")
