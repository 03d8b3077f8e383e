"""The one way to save a paper as a PDF or to print it. Pages are laid out and painted in a job."""

import ctypes
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QPagedPaintDevice, QPainter, QPdfWriter
from PySide6.QtPrintSupport import QPrintDialog, QPrintEngine, QPrinter, QPrinterInfo
from PySide6.QtWidgets import QDialog, QWidget

from fairgames.common.atomic import atomically
from fairgames.common.errors import InputError
from fairgames.ui.kit.dialogs import choose_to_save, confirm, mention, put_out
from fairgames.ui.kit.host import host_of
from fairgames.ui.paper.pages import Errand, Pages, lay_out, system_layout
from fairgames.ui.paper.paper import Paper

# IPP's status codes from here up are failures.
_IPP_FAILED = 0x0400
# The key under which Qt's dialog leaves its options for CUPS, as names and values in turn.
_CUPS_OPTIONS = QPrintEngine.PrintEnginePropertyKey(0xFE00)


def save_pdf(parent: QWidget, paper: Paper, begun: Callable[[], None] = lambda: None) -> None:
    """Ask where, and save. `begun` is called unless the user cancels."""

    def chosen(path: Path) -> None:
        write_pdf(parent, paper, path)
        begun()

    choose_to_save(parent, paper.title, {"pdf": "PDF document"}, chosen)


def write_pdf(parent: QWidget, paper: Paper, path: Path) -> None:
    _run(parent, _saved(paper, path), f"Saving {path.name}…")


def print_out(parent: QWidget, paper: Paper, begun: Callable[[], None] = lambda: None) -> None:
    """Show the system's print dialog, and print; or, with no printer, offer the PDF."""
    if not QPrinterInfo.availablePrinterNames():
        detail = "You can save the pages as a PDF, and print that from another computer."
        confirm(parent, "No printer is installed.", detail, "Save as PDF…", lambda: save_pdf(parent, paper, begun))
        return
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    # The dialog makes a file name of this.
    printer.setDocName(paper.title.replace("/", " "))
    layout = system_layout(large=paper.large)
    if paper.large or not printer.printerName():
        printer.setPageSize(layout.pageSize())
    printer.setPageMargins(layout.margins(), layout.units())
    dialog = QPrintDialog(printer, parent.window())
    dialog.setWindowTitle(f"Print {paper.title}")
    dialog.accepted.connect(lambda: _run(parent, _printed(paper, printer), "Printing…"))
    dialog.accepted.connect(begun)
    dialog.finished.connect(dialog.deleteLater)
    QDialog.open(dialog)


def _run(parent: QWidget, work: Iterator[Errand | str], doing: str) -> None:
    mention(parent, doing)
    # The job outlasts a preview that began it.
    put_out(host_of(parent) or parent, work)


def _saved(paper: Paper, path: Path) -> Iterator[Errand | str]:
    # QPdfWriter ignores a full disk, so it writes to memory.
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(paper.title)
    writer.setCreator("Fair Games")
    writer.setPageLayout(system_layout(large=paper.large))
    pages = yield from lay_out(paper, writer.pageLayout())
    yield from _painted(pages, writer, range(1, len(pages) + 1))
    with atomically(path) as draft:
        draft.write_bytes(buffer.data().data())
    yield f"Saved {path.name}"


def _printed(paper: Paper, printer: QPrinter) -> Iterator[Errand | str]:
    pages = yield from lay_out(paper, printer.pageLayout())
    yield from _painted(pages, printer, _asked_for(printer, len(pages)))
    if printer.printerState() == QPrinter.PrinterState.Error:
        raise InputError("The printer reported a fault. Try again, or save a PDF and print that.")
    if name := printer.outputFileName():
        yield f"Saved {Path(name).name}"
    elif refusal := _cups_refusal():
        raise InputError(f"Nothing was printed. The print system says: {refusal}")
    else:
        yield "Sent to the printer"


def _asked_for(printer: QPrinter, count: int) -> list[int]:
    """Qt leaves the range and the order to the program, and the copies too where the printer cannot make them."""
    ranged = printer.printRange() == QPrinter.PrintRange.PageRange
    if not (numbers := [each for each in range(1, count + 1) if not ranged or printer.pageRanges().contains(each)]):
        raise InputError(f"Nothing was printed: the last page is page {count}.")
    if printer.pageOrder() == QPrinter.PageOrder.LastPageFirst and not _reversed_by_cups(printer):
        numbers.reverse()
    copies = 1 if printer.supportsMultipleCopies() else printer.copyCount()
    return numbers * copies if printer.collateCopies() else [each for each in numbers for _ in range(copies)]


def _reversed_by_cups(printer: QPrinter) -> bool:
    """Have CUPS reverse the pages, if they go to it: it picks the range and the even pages, by their order."""
    if printer.outputFileName() or not (options := printer.printEngine().property(_CUPS_OPTIONS)):
        return False
    printer.printEngine().setProperty(_CUPS_OPTIONS, [*options, "outputorder", "reverse"])
    return True


def _cups_refusal() -> str:
    """Qt drops the answer that CUPS gives to a job, but CUPS keeps it for the thread that sent the job."""
    if sys.platform in ("win32", "darwin"):
        return ""
    # Qt found the printer through this library, so it is loaded already.
    cups = ctypes.CDLL("libcups.so.2")
    cups.cupsLastErrorString.restype = ctypes.c_char_p
    if cups.cupsLastError() < _IPP_FAILED:
        return ""
    return (cups.cupsLastErrorString() or b"the job was refused.").decode(errors="replace")


def _painted(pages: Pages, device: QPagedPaintDevice, numbers: Sequence[int]) -> Iterator[None]:
    painter = QPainter()
    if not painter.begin(device):
        raise InputError("Printing could not begin. Check the printer, or the file that you chose to print to.")
    try:
        painter.scale(device.width() / pages.size.width(), device.width() / pages.size.width())
        for place, number in enumerate(numbers):
            if place:
                device.newPage()
            yield from pages.paint(painter, number)
    except GeneratorExit:
        if isinstance(device, QPrinter):
            device.abort()
        raise
    finally:
        painter.end()
