import sys
from fnmatch import fnmatchcase

import pytest
from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication, QFileDialog, QLabel, QLineEdit, QToolButton

from fairgames.common.money import Currency
from fairgames.models.kit.home_currency import home_currency
from fairgames.ui.kit.dialogs import choose_to_open, choose_to_save, recent_files
from fairgames.ui.kit.theme import theme
from tests.screen import choose, click, find, go, settle, words


def save_as(window, path, kind=None):
    saved = []
    choose_to_save(window, "Chart", {"png": "PNG picture", "svg": "SVG drawing"}, saved.append)
    dialog = window.findChild(QFileDialog)
    if kind:
        dialog.selectNameFilter(kind)
    # As GTK's dialog does.
    dialog.filterSelected.emit("")
    dialog.fileSelected.emit(str(path))
    dialog.reject()
    return saved


@pytest.mark.parametrize(
    ("typed", "kind", "name"),
    [
        ("Year 9.2", None, "Year 9.2.png"),
        ("Year 9", "SVG drawing (*.svg)", "Year 9.svg"),
        ("Year 9.SVG", None, "Year 9.SVG"),
        ("Year 9.2.png", "SVG drawing (*.svg)", "Year 9.2.svg"),
    ],
)
def test_a_saved_file_always_has_its_ending(window, tmp_path, typed, kind, name):
    assert save_as(window, tmp_path / typed, kind) == [tmp_path / name]


@pytest.mark.parametrize(("answer", "count"), [("Cancel", 0), ("Replace", 1)])
def test_an_added_ending_never_replaces_a_file_unasked(window, tmp_path, answer, count):
    (tmp_path / "Year 9.png").touch()
    saved = save_as(window, tmp_path / "Year 9")
    assert not saved
    click(QApplication.activeModalWidget(), answer)
    assert len(saved) == count


@pytest.mark.parametrize(
    ("title", "offered"), [("मेला", "मेला"), ("St Mary’s fair", "St Mary’s fair"), ("\u2068A/B\u2069: £1?", "A B £1")]
)
def test_an_offered_name_loses_only_what_a_file_cannot_have(window, title, offered):
    choose_to_save(window, title, {"pdf": "PDF document"}, print)
    dialog = window.findChild(QFileDialog)
    name = dialog.findChild(QLineEdit, "fileNameEdit").text()
    dialog.reject()
    assert name == f"{offered}.pdf"


@pytest.mark.skipif(sys.platform != "linux", reason="the other systems' dialogs do not mind case")
def test_a_filter_takes_an_ending_in_any_case_and_a_picture_is_not_recent(window, tmp_path):
    choose_to_open(window, "Open", ["Pictures (*.jpg *.png)", "All files (*)"], str, recent=False)
    dialog = window.findChild(QFileDialog)
    pattern = dialog.selectedNameFilter().removeprefix("Pictures (").split()[0]
    dialog.fileSelected.emit(str(tmp_path / "IMG_0001.JPG"))
    dialog.reject()
    assert [fnmatchcase(name, pattern) for name in ("IMG_0001.JPG", "a.jpg", "a.txt")] == [True, True, False]
    assert recent_files() == []


def test_a_folder_that_has_gone_is_not_offered_as_a_file(window, tmp_path):
    QSettings().setValue("folder", str(tmp_path / "Memory stick"))
    choose_to_open(window, "Open", ["All files (*)"], print)
    dialog = window.findChild(QFileDialog)
    offered = dialog.findChild(QLineEdit, "fileNameEdit").text()
    dialog.reject()
    assert offered == ""


def test_the_currency_of_new_games_can_be_chosen(window):
    for answer, code in (("Use this", "GBP"), ("Follow the system", "USD")):
        choose(window, "Currency for new games…")
        find(dialog := QApplication.activeModalWidget(), "Currency").show_currency(Currency("GBP"))
        click(dialog, answer)
        assert home_currency().currency.code == code


def test_the_marks_never_show_in_the_status_bar(window):
    for panel in window.panels:
        go(window, panel.tab.name)
        assert "passed" not in words(window.statusBar())


def test_the_status_bar_never_cuts_a_standing_short_or_writes_over_it(window):
    bar = window.statusBar()
    assert "TwoUP" in words(bar)
    bar.resize(600, bar.height())
    assert ("TwoUP" in words(bar), "0 of 4 played" in words(bar)) == (False, True)
    window.mention("Report copied")
    assert [label.text() for label in bar.findChildren(QLabel) if "Sweepstakes" in label.text()] == []


def test_the_black_arrows_of_qt_s_file_dialog_show_in_the_dark(window):
    theme().mode = "dark"
    theme().apply()
    try:
        window.choose_file()
        dialog = window.findChild(QFileDialog)
        settle()
        image = dialog.grab(dialog.findChild(QToolButton, "toParentButton").geometry()).toImage()
        dialog.reject()
    finally:
        theme().mode = "system"
        theme().apply()
    assert image.pixelColor(3, image.height() // 2).lightness() > 200


def test_a_file_dialog_fits_the_window_with_large_text(window):
    theme().scale = 1.5
    choose_to_save(window, "Chart", {"png": "PNG picture"}, print)
    settle()
    dialog = window.findChild(QFileDialog)
    assert dialog.height() < window.height()
    dialog.reject()
