import subprocess

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QDialog, QFileDialog

from fairgames.common.errors import InputError
from fairgames.common.work import finish
from fairgames.marks.controller import Test
from fairgames.marks.lists import Details
from fairgames.models.marks.export import MOST_PDF_ROWS
from fairgames.ui.paper.output import write_pdf
from tests.marks.scores.making import SAMPLES, guessed, xlsx
from tests.marks.scores.test_rows_that_count import hiding_xlsx
from tests.screen import cells, click, click_header, drop, find, find_all, type_in, words
from tests.ui.paper.reading import has_poppler


@pytest.fixture
def open_file(window, settle, tmp_path):
    def open_(sample_or_content):
        path = tmp_path / "scores.csv"
        if isinstance(sample_or_content, bytes):
            path.write_bytes(sample_or_content)
        window.request(None, path if path.exists() else SAMPLES / sample_or_content)
        settle()

    return open_


def dialog_of(window, kind=QDialog):
    (dialog,) = [each for each in window.findChildren(kind) if each.isVisible()]
    return dialog


def pick(qtbot, dialog, name, text):
    box = find(dialog, name)
    box.setCurrentIndex(box.findText(text, Qt.MatchFlag.MatchContains))
    qtbot.waitUntil(lambda: not (hasattr(dialog, "preview") and dialog.preview.busy))


def tick(dialog, name, text):
    ticks = find(dialog, name)
    (item,) = ticks.findItems(text, Qt.MatchFlag.MatchContains)
    ticks.scrollToItem(item)
    QTest.mouseClick(ticks.viewport(), Qt.MouseButton.LeftButton, pos=ticks.visualItemRect(item).center())


def test_a_plain_file_opens_at_once_as_a_new_list(page, fairground, open_file):
    type_in(page, "Search", "web")
    open_file("moodle-gradebook.csv")
    assert cells(page.grid)[1:3] == [["00102", "Pupil Bravo", "39.99"], ["00103", "Pupil Charlie", "no score"]]
    assert "Opened 4 results from moodle-gradebook.csv." in words(page)
    assert fairground.marks.shelf.names() == ["moodle-gradebook", "Sample rows"]
    fairground.marks.undo_stack.undo()
    assert fairground.marks.shelf.names() == ["Sample rows"]
    assert "Opened" not in words(page)


def test_enter_takes_the_best_guess_and_the_next_such_file_opens_unasked(page, window, open_file, settle):
    open_file("canvas-points-possible.csv")
    dialog = dialog_of(window)
    assert cells(find(dialog, "Preview"))[0] == ["3", "", "Points Possible", "100", "Looks like the points possible"]
    QTest.keyClick(dialog.focusWidget(), Qt.Key.Key_Return)
    settle()
    assert cells(page.grid)[:2] == [["301", "Hotel, Pupil", "40"], ["302", "India, Pupil", "no score"]]
    click(page, "List the rows…")
    assert [row[0] for row in cells(find(dialog_of(window), "Remarks"))] == ["2", "3"]
    click(dialog_of(window), "Close")
    open_file("canvas-points-possible.csv")
    click(page, "Keep both")
    settle()
    assert (find(page, "List").currentText(), len(cells(page.grid))) == ("canvas-points-possible (2)", 5)
    assert "As last time" in words(page)


@pytest.mark.parametrize("padding", [0, 3_000])
def test_a_doubtful_row_is_ticked_in(page, window, open_file, settle, qtbot, padding):
    open_file(b"ID,Name,Score\n" + b"".join(b"%d,Ann,4\n" % n for n in range(padding + 2)) + b",Average,5\n")
    view = find(dialog := dialog_of(window), "Preview")
    view.setCurrentIndex(view.model().index(0, 2))
    QTest.keyClick(view, Qt.Key.Key_Space)
    qtbot.waitUntil(lambda: dialog.preview.ready, timeout=30_000)
    assert view.currentIndex().row() == 0
    click(dialog, "Open")
    settle()
    assert page.grid.table.rows[-1].test.name == "Average"


def test_appending_keeps_the_earlier_rows(page, window, fairground, open_file, settle):
    open_file(b"ID,Name,Score\n897,Resit,60\n1,Art,5\n")
    click(page, "Append instead")
    settle()
    click(dialog_of(window), "Tick all")
    click(dialog_of(window), "Append")
    settle()
    assert [row[:2] for row in cells(page.grid)[::4]] == [["897", "Resit"], ["1", "Art"]]
    assert "1 row added, 1 row changed" in words(page)
    assert fairground.marks.undo_stack.count() == 1


def test_an_edit_made_during_an_append_is_kept(page, fairground, settle):
    page.opener.progressed.connect(lambda done: fairground.marks.edit(0, 2, "77") if done > 80 else None)
    page.opener.paste("Name\tScore\n" + "a\t1\n" * 300)
    page.opener.appending = True
    settle()
    assert (fairground.marks.table.rowCount(), fairground.marks.table.row_at(0).score) == (304, 77)


def test_points_turn_into_percentages_with_one_click(page, open_file, settle):
    open_file("google-forms-out-of.csv")
    assert "out of 50" in words(page)
    click(page, "Turn into percentages")
    settle()
    assert [row[2] for row in cells(page.grid)] == ["84", "14", "100"]
    assert not find_all(page, "Turn into percentages")


def test_a_broken_file_leaves_the_table(page, open_file):
    open_file("refuse-unclosed-quote.csv")
    assert "Line 2: a quote" in words(page)
    assert len(cells(page.grid)) == 4


def test_a_long_open_shows_progress_and_can_be_cancelled(page, fairground, qtbot):
    page.opener.paste("Name\tScore\n" + "a\t1\n" * 200_000)
    qtbot.waitUntil(lambda: bool(find_all(page, "Progress")))
    click(page, "Cancel")
    assert not page.opener.busy
    assert (len(cells(page.grid)), fairground.marks.undo_stack.count()) == (4, 0)


def test_the_preview_waits_for_a_score_column_and_each_becomes_a_list(page, window, fairground, open_file, settle):
    open_file("refuse-two-score-columns.csv")
    dialog = dialog_of(window)
    assert not find(dialog, "Open").isEnabled()
    dialog.accept()
    tick(dialog, "Score columns", "ID number")
    assert "chosen twice" in words(dialog)
    for text in ("ID number", "Week 2", "Week 1"):
        tick(dialog, "Score columns", text)
    assert cells(find(dialog, "Preview"))[0] == ["2", "1501", "Pupil Zulu", "42", "18"]
    click(dialog, "Open")
    settle()
    find(page, "List").setCurrentText("refuse-two-score-columns: Quiz: Week 2 (Real)")
    assert cells(page.grid) == [["1501", "Pupil Zulu", "18"], ["1502", "Pupil Amber", "77"]]
    for _ in ("the choice of list", "the opening"):
        fairground.marks.undo_stack.undo()
    assert fairground.marks.shelf.names() == ["Sample rows"]


def test_choosing_columns_again_takes_the_place_of_the_opening(page, window, fairground, open_file, settle):
    open_file(b"First name,Last name,Score\nAnn,Roy,4\n")
    click(page, "Choose columns…")
    for _ in range(2):
        tick(dialog_of(window), "Name columns", "First name")
    click(dialog_of(window), "Open")
    settle()
    assert (cells(page.grid), fairground.marks.shelf.names()) == ([["1", "Roy Ann", "4"]], ["Sample rows", "scores"])


def test_the_preview_offers_times_100(window, open_file):
    open_file("percent-cells-97.xls")
    dialog = dialog_of(window)
    assert cells(find(dialog, "Preview"))[0][3] == "42"
    find(dialog, "×100: read 0.42 as 42").click()
    assert cells(find(dialog, "Preview"))[0][3] == "0.42"
    click(dialog, "Cancel")


def test_the_preview_offers_sheets(page, window, open_file, settle, qtbot):
    open_file(xlsx([["Name", "Score"], ["Ann", 1]], [["Score", "Name"], [2, "Bo"]]))
    pick(qtbot, dialog_of(window), "Sheet", "Sheet1")
    click(dialog_of(window), "Open")
    settle()
    assert cells(page.grid) == [["1", "Bo", "2"]]


def test_a_sheet_with_pupils_across_the_top_can_be_turned(page, window, open_file, settle):
    open_file(b",Ann,Bo,Cy\nSpelling,14,9,17\n")
    find(dialog_of(window), "Pupils are across the top").click()
    click(dialog_of(window), "Open")
    settle()
    assert cells(page.grid) == [["1", "Ann", "14"], ["2", "Bo", "9"], ["3", "Cy", "17"]]


def test_a_file_can_be_read_in_another_encoding(page, window, open_file, settle, qtbot):
    open_file("Name,Score\nŁukasz,5\n".encode("cp1250"))
    assert "not Unicode" in words(dialog_of(window))
    pick(qtbot, dialog_of(window), "Encoding", "Central")
    click(dialog_of(window), "Open")
    settle()
    assert cells(page.grid) == [["1", "Łukasz", "5"]]


@pytest.mark.parametrize(("rows", "saved"), [("All (4)", [900, 899, 897, 898]), ("Those shown (2)", [900, 897])])
def test_rows_are_saved_in_the_order_shown_as_xlsx_by_default(page, window, qtbot, tmp_path, rows, saved):
    click_header(page.grid, "Test Score")
    type_in(page, "Search", "prog")
    click(page, "Save…")
    click(dialog_of(window), rows)
    chooser = dialog_of(window, QFileDialog)
    chooser.setDirectory(str(tmp_path))
    chooser.accept()
    qtbot.waitUntil(lambda: "Saved" in window.statusBar().currentMessage())
    assert [test.id for test in guessed((tmp_path / "Sample rows.xlsx").read_bytes()).lists[0].tests] == saved


def test_too_many_rows_for_paper_are_refused_unless_none_is_listed(page, fairground):
    model = fairground.marks
    tests = [Test(n, "a", 1) for n in range(MOST_PDF_ROWS + 1)]
    model.put_lists("open", [finish(model.shelf.prepare(Details("Large"), tests))])
    (offer,) = page.own_papers()
    with pytest.raises(InputError, match="5,000"):
        list(offer.make().blocks)
    offer.make().options[0].keep(False)
    assert "0 of 5,001 passed" in next(offer.make().blocks).beneath


@pytest.mark.skipif(not has_poppler(), reason="needs poppler's pdftotext")
def test_the_paper_holds_the_listings_that_are_ticked(page, fairground, qtbot, tmp_path):
    fairground.marks.edit(2, 1, "Web <b>&amp;</b>")
    (offer,) = page.own_papers()
    for option in offer.make().options:
        option.keep(not option.on)
    write_pdf(page, offer.make(), tmp_path / "a.pdf")
    qtbot.waitUntil((tmp_path / "a.pdf").exists, timeout=30_000)
    text = subprocess.run(["pdftotext", "-layout", tmp_path / "a.pdf", "-"], capture_output=True, text=True).stdout
    listed = [int(word) for word in text.split() if word in {"897", "898", "899", "900"}]
    assert listed == [897, 898, 900, 899, 897, 898, 900, 897, 898, 899]
    assert all(each in text for each in ("Web <b>&amp;</b>", "Standard deviation", "Box plot"))


@pytest.mark.parametrize("kind", ["file", "cells"])
def test_a_file_or_cells_can_be_dropped_on_the_table(page, window, settle, kind):
    drop(window, SAMPLES / "no-id-column.csv" if kind == "file" else "Spelling\t61\n", page.grid)
    settle()
    assert cells(page.grid)[0] == ["1", "Spelling", "61"]


def test_the_preview_takes_all_hidden_rows_with_one_tick(page, window, open_file, settle):
    open_file(hiding_xlsx(hidden=True))
    assert "hides 1 row" in words(dialog_of(window))
    find(dialog_of(window), "Take the hidden rows too").click()
    click(dialog_of(window), "Open")
    settle()
    assert len(cells(page.grid)) == 3
    assert "1 hidden row taken in" in words(page)
