import re
import sys
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo
from PySide6.QtWidgets import QDialog, QFileDialog, QMessageBox

from fairgames.common import region
from fairgames.common.money import local_currency
from fairgames.models.kit.jobs import Runner
from fairgames.sheets.sheet import Listing, text_row
from fairgames.ui.paper import output
from fairgames.ui.paper.blocks import PageBreak, PaperTable, Text
from fairgames.ui.paper.output import print_out, write_pdf
from fairgames.ui.paper.pages import paper_size
from fairgames.ui.paper.paper import Paper
from tests.screen import click, words
from tests.ui.paper.reading import pages

THREE_PAGES = Paper("Three", [Text("one"), PageBreak(), Text("two"), PageBreak(), Text("three")], footed=False)


def table(rows, titles=("Number", "Name"), shares=(), whole=False):
    return PaperTable.of(Listing("", titles, list(map(text_row, rows)), worded=2, shares=shares), whole=whole)


def listing(rows):
    return Paper("Listing", [table([[f"n{number}", "x"] for number in range(rows)])])


def test_a_long_table_keeps_every_row_and_repeats_its_headings(saved):
    made = saved(listing(300))
    assert re.findall(r"n(\d+)", " ".join(made)) == list(map(str, range(300)))
    for number, page in enumerate(made, 1):
        assert page.startswith("Number Name")
        assert page.endswith(f"Page {number} of {len(made)}")


def test_a_few_tall_rows_do_not_run_off_the_page(saved):
    rows = [[f"n{number} " + "word " * 90 + f"end{number}", "x"] for number in range(6)]
    made = saved(Paper("Tall", [table(rows, ["Outcome", "Prize"], (0.2, 0.8), whole=True)]))
    assert re.findall(r"end(\d)", " ".join(made)) == list("012345")


def test_a_paragraph_longer_than_a_page_loses_no_word(saved):
    made = saved(Paper("Long", [Text(" ".join(f"w{number}" for number in range(2_000)))], footed=False))
    assert " ".join(made).split() == [f"w{number}" for number in range(2_000)]


def test_page_breaks_leave_no_blank_page(saved):
    blocks = [PageBreak(), Text("one"), PageBreak(), PageBreak(), Text("two"), PageBreak()]
    assert saved(Paper("Two", blocks, footed=False)) == ["one", "two"]


@pytest.mark.skipif(sys.platform != "linux", reason="the other systems' locale is the region already")
@pytest.mark.parametrize(
    ("settings", "formats"),
    [
        ("LANG=en_US.UTF-8", "Letter USD ."),
        ("LANG=en_US.UTF-8 LC_NUMERIC=en_GB.UTF-8 LC_MONETARY=en_GB.UTF-8 LC_PAPER=en_GB.UTF-8", "A4 GBP ."),
        ("LANG=de_DE.UTF-8 LANGUAGE=en", "A4 EUR ,"),
        ("LANG=en_GB LC_PAPER=en_AU LC_ALL=fr_CA@x", "Letter CAD ,"),
        ("LANG=en_NA", "A4 NAD ."),
        ("LANG=dz_BT", "A4 BTN ."),
        ("LANG=C.UTF-8", "Letter USD ."),
    ],
)
def test_paper_money_and_numbers_follow_the_region_not_the_language(monkeypatch, settings, formats):
    monkeypatch.setattr(region, "os", SimpleNamespace(environ=dict(each.split("=") for each in settings.split())))
    region.use_system_formats("en_US")
    found = f"{paper_size().name()} {local_currency().code} {region.notation().decimal}"
    region.use_locale("en_US")
    assert found.replace("Letter / ANSI A", "Letter") == formats


def test_a_save_that_fails_says_why(window, tmp_path, qtbot):
    write_pdf(window, listing(1), tmp_path / "missing" / "paper.pdf")
    qtbot.waitUntil(lambda: "paper.pdf cannot be saved" in words(window), timeout=30_000)


def test_a_save_that_is_stopped_leaves_the_old_file(window, tmp_path, qtbot):
    (path := tmp_path / "out" / "paper.pdf").parent.mkdir()
    path.write_text("old")
    write_pdf(window, listing(5_000), path)
    qtbot.wait(50)
    Runner.stop_all()
    assert [(each, each.read_text()) for each in path.parent.iterdir()] == [(path, "old")]


def test_with_no_printer_the_pdf_is_offered(window, tmp_path, qtbot, monkeypatch):
    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", list)
    print_out(window, THREE_PAGES)
    box = window.findChild(QMessageBox)
    assert box.text() == "No printer is installed."
    click(box, "Save as PDF…")
    dialog = window.findChild(QFileDialog)
    dialog.fileSelected.emit(str(path := tmp_path / "three.pdf"))
    dialog.reject()
    qtbot.waitUntil(path.exists, timeout=30_000)


@pytest.mark.skipif(sys.platform != "linux", reason="the dialog is the system's own")
@pytest.mark.usefixtures("saved")
@pytest.mark.parametrize(
    ("first", "reverse", "copies", "collate", "printed"),
    [
        (2, False, 1, True, "two three"),
        (1, True, 1, True, "three two one"),
        (2, True, 2, True, "three two three two"),
        (2, False, 2, False, "two two three three"),
    ],
)
def test_printing_keeps_to_the_range_order_and_copies(
    window, tmp_path, qtbot, monkeypatch, first, reverse, copies, collate, printed
):
    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", lambda: ["Office"])
    print_out(window, THREE_PAGES)
    dialog = window.findChild(QPrintDialog)
    printer = dialog.printer()
    printer.setOutputFileName(str(path := tmp_path / "printed.pdf"))
    printer.setPrintRange(QPrinter.PrintRange.PageRange)
    printer.setFromTo(first, 3)
    printer.setPageOrder(QPrinter.PageOrder.LastPageFirst if reverse else QPrinter.PageOrder.FirstPageFirst)
    printer.setCopyCount(copies)
    printer.setCollateCopies(collate)
    dialog.done(QDialog.DialogCode.Accepted)
    qtbot.waitUntil(lambda: window.statusBar().currentMessage() == "Saved printed.pdf", timeout=30_000)
    assert pages(path) == printed.split()


def test_cups_gets_the_pages_in_order_and_reverses_those_that_it_picks():
    printer = Mock(wraps=QPrinter(), outputFileName=str, printEngine=Mock())
    printer.setPageOrder(QPrinter.PageOrder.LastPageFirst)
    printer.printEngine().property.return_value = ["page-set", "even"]
    assert output._asked_for(printer, 4) == [1, 2, 3, 4]
    assert printer.printEngine().setProperty.call_args.args[1] == ["page-set", "even", "outputorder", "reverse"]


@pytest.mark.skipif(sys.platform != "linux", reason="CUPS is asked only there")
@pytest.mark.parametrize(("status", "refusal"), [(0, ""), (1, ""), (0x0506, "Not accepting jobs.")])
def test_only_a_failure_from_cups_is_a_refusal(monkeypatch, status, refusal):
    cups = SimpleNamespace(cupsLastError=lambda: status, cupsLastErrorString=lambda: b"Not accepting jobs.")
    monkeypatch.setattr(output.ctypes, "CDLL", lambda name: cups)
    assert output._cups_refusal() == refusal
