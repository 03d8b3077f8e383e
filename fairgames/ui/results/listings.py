"""The results on paper. Pages are painted row by row, as laying out a long table in a text document takes seconds."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from PySide6.QtCore import QBuffer, QDate, QLineF, QLocale, QMarginsF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPagedPaintDevice, QPageLayout, QPageSize, QPainter, QPdfWriter, QPen
from PySide6.QtWidgets import QWidget

from fairgames.files.atomic import atomically
from fairgames.files.scores.values import HEADINGS, score_text
from fairgames.games.errors import InputError
from fairgames.games.money import counted
from fairgames.games.results import Test
from fairgames.models.results.cells import NO_SCORE
from fairgames.models.results.export import Export
from fairgames.ui.kit.dialogs import save_in_background
from fairgames.ui.kit.theme import LIGHT, poster_font

WIDTH = 500
"""Of a page, in units of about a point."""
# The left edge and the width of the ID, name, score and outcome.
_COLUMNS = ((6, 84), (96, 262), (362, 70), (448, 52))
_LEFT = Qt.AlignmentFlag.AlignLeft.value | Qt.TextFlag.TextWordWrap.value
_RIGHT = Qt.AlignmentFlag.AlignRight.value
_FOOT = 24


def saved_pdf(path: Path, rows: Export, listings: Sequence[str]) -> Iterator[None]:
    # Through memory, as QPdfWriter says nothing when a disk is full.
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle("Test results")
    writer.setCreator("Fair Games")
    letter = QLocale().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.Letter if letter else QPageSize.PageSizeId.A4))
    yield from painted(writer, rows, listings)
    with atomically(path) as draft:
        draft.write_bytes(buffer.data().data())


def print_listings(page: QWidget, rows: Export, listings: Sequence[str]) -> None:
    from PySide6.QtPrintSupport import QPrintDialog, QPrinter

    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setDocName("Test results")
    dialog = QPrintDialog(printer, page)
    dialog.setOption(QPrintDialog.PrintDialogOption.PrintPageRange, False)
    dialog.accepted.connect(lambda: save_in_background(page, Path("print job"), painted(printer, rows, listings)))
    dialog.finished.connect(dialog.deleteLater)
    dialog.setModal(True)
    dialog.show()


def painted(device: QPagedPaintDevice, rows: Export, listings: Sequence[str]) -> Iterator[None]:
    """A job that paints the summary and then each listing."""
    device.setPageMargins(QMarginsF(17, 15, 17, 13), QPageLayout.Unit.Millimeter)
    painter = QPainter()
    if not painter.begin(device):
        raise InputError("The results cannot be printed: the printer does not answer.")
    try:
        pages = _Pages(device, painter, rows.pass_mark)
        pages.open_with(rows)
        for title, tests in rows.listings(listings).items():
            yield from pages.list(title, tests)
    finally:
        painter.end()


class _Pages:
    def __init__(self, device: QPagedPaintDevice, painter: QPainter, pass_mark: float) -> None:
        self._device, self._painter, self._pass_mark = device, painter, pass_mark
        scale = device.width() / WIDTH
        painter.scale(scale, scale)
        self._bottom = device.height() / scale - _FOOT
        self._number, self._y = 1, 0.0
        self._foot()

    def open_with(self, rows: Export) -> None:
        for stripe in range(0, 25, 2):
            self._painter.fillRect(QRectF(stripe * WIDTH / 25, 0, WIDTH / 25, 9), QColor(LIGHT.accent))
        self._rule(9, LIGHT.accent)
        self._painter.setFont(poster_font(24))
        self._write(QRectF(0, 18, WIDTH, 34), "Test results")
        summary = rows.summary()
        self._use_font(10)
        self._write(
            QRectF(0, 30, WIDTH, 16), QLocale().toString(QDate.currentDate(), "d MMMM yyyy"), LIGHT.muted, _RIGHT
        )
        said = ". ".join(filter(None, [f"Pass mark {score_text(rows.pass_mark)}: {summary.passed}", rows.narrowing]))
        self._y = 58 + self._write(QRectF(0, 52, WIDTH, 80), said + ".")
        for place, (name, figure) in enumerate(summary.figures().items()):
            left, width = place * WIDTH / 6, WIDTH / 6
            self._use_font(9)
            self._write(QRectF(left, self._y, width, 14), name, LIGHT.muted)
            self._use_font(16 if len(figure) < 8 else 8, bold=True)
            self._write(QRectF(left, self._y + 12, width, 24), figure)
        self._y += 34

    def list(self, title: str, tests: list[Test]) -> Iterator[None]:
        if self._y + 110 > self._bottom:
            self._turn()
        self._head(title, counted(len(tests), "result"))
        for place, test in enumerate(tests):
            outcome = "" if test.score is None else "passed" if test.score >= self._pass_mark else "failed"
            cells = str(test.id), test.name, score_text(test.score) or NO_SCORE, outcome
            room = QRectF(0, 0, WIDTH, self._bottom - 60)
            height = 4 + min(room.height(), max(self._height(cells[n], _COLUMNS[n][1]) for n in (0, 1)))
            if self._y + height > self._bottom:
                self._turn()
                self._head(title, "continued")
            if place % 2:
                self._painter.fillRect(QRectF(0, self._y, WIDTH, height), QColor(LIGHT.stripe))
            self._row(cells, height)
            yield None

    def _head(self, title: str, aside: str) -> None:
        self._y += 16 if self._y else 0
        self._use_font(13, bold=True)
        self._write(QRectF(0, self._y, WIDTH, 20), title, LIGHT.accent)
        self._use_font(9)
        self._write(QRectF(0, self._y + 4, WIDTH, 16), aside, LIGHT.muted, _RIGHT)
        self._y += 20
        self._use_font(10, bold=True)
        self._row((*HEADINGS, "Result"), 17)
        self._rule(self._y, LIGHT.ink)
        self._y += 1
        self._use_font(10)

    def _row(self, cells: Sequence[str], height: float) -> None:
        for column, (text, (left, width)) in enumerate(zip(cells, _COLUMNS, strict=True)):
            box = QRectF(left, self._y + 2, width, height - 2)
            self._write(
                box, text, flags=self._wrapping(text, width) if column != 2 else _RIGHT | Qt.TextFlag.TextDontClip.value
            )
        self._y += height

    def _wrapping(self, text: str, width: float) -> int:
        """Between words, unless one word is too long for the column."""
        if len(text) * 12 < width or self._painter.boundingRect(QRectF(0, 0, width, 0), _LEFT, text).width() <= width:
            return _LEFT
        return Qt.TextFlag.TextWrapAnywhere.value

    def _height(self, text: str, width: float) -> float:
        return self._painter.boundingRect(QRectF(0, 0, width, 0), self._wrapping(text, width), text or " ").height()

    def _turn(self) -> None:
        self._device.newPage()
        self._number, self._y = self._number + 1, 0
        self._foot()

    def _foot(self) -> None:
        self._use_font(8)
        box = QRectF(0, self._bottom + 10, WIDTH, _FOOT - 10)
        self._write(box, "Fair Games: test results", LIGHT.muted)
        self._write(box, f"Page {self._number}", LIGHT.muted, _RIGHT)

    def _rule(self, y: float, colour: str) -> None:
        self._painter.setPen(QPen(QColor(colour), 0.7))
        self._painter.drawLine(QLineF(0, y, WIDTH, y))

    def _use_font(self, size: int, *, bold: bool = False) -> None:
        font = QFont()
        font.setPixelSize(size)
        font.setBold(bold)
        font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
        self._painter.setFont(font)

    def _write(self, box: QRectF, text: str, colour: str = LIGHT.ink, flags: int = _LEFT) -> float:
        """Returns the height of the text."""
        self._painter.setPen(QColor(colour))
        return self._painter.drawText(box, flags, text).height()
