import random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit

from fairgames.common.work import finish
from tests.screen import cells, choose, click, click_header, find, find_all, go, type_in, words

Key, Modifier = Qt.Key, Qt.KeyboardModifier


def ids(page):
    return [int(row[0]) for row in cells(page.grid)]


def click_cell(page, row, column, modifier=Modifier.NoModifier):
    spot = page.grid.visualRect(page.grid.model().index(row, column)).center()
    QTest.mouseClick(page.grid.viewport(), Qt.MouseButton.LeftButton, modifier, spot)


def press(key, modifier=Modifier.NoModifier):
    QTest.keyClick(QApplication.focusWidget(), key, modifier)
    QApplication.processEvents()


def type_keys(text, then=Key.Key_Return):
    for character in text:
        press(character)
    press(then)


def paste(text):
    QApplication.clipboard().setText(text)
    press(Key.Key_V, Modifier.ControlModifier)


def test_headers_sort_and_reverse_and_the_selection_follows(page):
    assert find(page, "Results") is page.grid
    assert cells(page.grid)[0] == ["897", "Programming", "42"]
    click_cell(page, 1, 1)
    for title, order in [("Test Score", [900, 899, 897, 898]), ("Test Name", [900, 897, 898, 899])]:
        for expected in (order, order[::-1]):
            click_header(page.grid, title)
            assert ids(page) == expected
            assert [index.data() for index in page.grid.selectedIndexes()] == ["System Analysis and Design"]


def test_passing_only_follows_the_pass_mark(page):
    click(page, "Passing only")
    assert (ids(page), find(page, "Passed").text(), find(page, "Mean").text()) == ([897, 898], "2 of 4 passed", "70")
    type_in(page, "Pass mark", "20")
    assert ids(page) == [897, 898, 899]
    press(Key.Key_Return)
    find(page, "Pass mark").insert("x")
    assert "must be a number" in words(page)
    assert ids(page) == [897, 898, 899]


def test_search_narrows_by_name_or_id_and_keeps_the_selection(page):
    click_cell(page, 3, 1)
    type_in(page, "Search", "PROG")
    assert (ids(page), page.grid.selected_places()) == ([897, 900], [1])
    type_in(page, "Search", "899")
    assert ids(page) == [899]
    assert not find(page, "Remove").isEnabled()


def test_marks_are_typed_down_a_column(page, window):
    click_cell(page, 0, 2)
    type_keys("55,5")
    type_keys("abs")
    assert [row[2] for row in cells(page.grid)] == ["55.5", "no score", "20", "16"]
    choose(window, "Undo change to score")
    assert cells(page.grid)[1][2] == "98"


def test_a_bare_enter_skips_a_pupil(page):
    click_cell(page, 0, 2)
    for mark in ("1", "", "3", "4"):
        type_keys(mark)
    assert [row[2] for row in cells(page.grid)] == ["1", "98", "3", "4"]


@pytest.mark.parametrize("key", [Key.Key_Return, Key.Key_Down, Key.Key_Tab])
@pytest.mark.parametrize("search", ["", "web"])
def test_one_mark_too_many_replaces_nothing_and_up_goes_back_to_the_last(page, key, search):
    type_in(page, "Search", search)
    click_cell(page, len(ids(page)) - 1, 2)
    type_keys("14", key)
    before = cells(page.grid)
    type_keys("15")
    assert (cells(page.grid), before[-1][2], "was not entered" in words(page)) == (before, "14", True)
    press(Key.Key_Up)
    type_keys("13")
    assert (cells(page.grid)[-1][2], "was not entered" in words(page)) == ("13", False)


def test_an_edit_hits_the_row_seen_which_stays_until_the_next_filter(page):
    click(page, "Passing only")
    click_header(page.grid, "Test Score")
    click_header(page.grid, "Test Score")
    click_cell(page, 0, 2)
    type_keys("3")
    assert ids(page) == [898, 897]
    type_keys("41")
    click(page, "Sort again")
    assert (ids(page), find_all(page, "Sort again")) == ([897], [])
    click(page, "Passing only")
    assert [row[::2] for row in cells(page.grid)] == [["897", "41"], ["899", "20"], ["900", "16"], ["898", "3"]]


@pytest.mark.parametrize(("column", "text", "fault"), [(0, "898", "ID 898 is taken"), (2, "inf", "not a score")])
def test_a_wrong_value_is_explained_and_not_stored(page, column, text, fault):
    before = cells(page.grid)
    click_cell(page, 0, column)
    type_keys(text)
    assert fault in words(page)
    assert QApplication.focusWidget().text() == text
    press(Key.Key_Escape)
    assert fault not in words(page)
    assert cells(page.grid) == before


def test_add_is_typed_along_the_row_even_when_sorted_and_filtered(page):
    click_header(page.grid, "Test Name")
    click(page, "Passing only")
    click(page, "Add")
    assert isinstance(QApplication.focusWidget(), QLineEdit)
    type_keys("Zoology", Key.Key_Tab)
    type_keys("61")
    assert cells(page.grid)[-1] == ["901", "Zoology", "61"]
    assert not find(page, "Passing only").isChecked()


def test_several_rows_are_removed_and_brought_back(page):
    click_header(page.grid, "Test Score")
    click_cell(page, 0, 1)
    click_cell(page, 2, 0, Modifier.ControlModifier)
    click(page, "Remove")
    assert ids(page) == [899, 898]
    press(Key.Key_Z, Modifier.ControlModifier)
    assert (ids(page), page.grid.selected_places()) == ([900, 899, 897, 898], [0, 2])
    click_cell(page, 0, 0)
    click_cell(page, 1, 2, Modifier.ShiftModifier)
    press(Key.Key_Backspace)
    type_keys("5", Key.Key_Escape)
    assert [row[::2] for row in cells(page.grid)] == [["897", "42"], ["898", "98"]]


def test_cells_are_copied_and_pasted(page):
    click_cell(page, 3, 1)
    paste("'=1+1\t-2,5\r\nArt\t\r\n")
    assert cells(page.grid)[3:] == [["900", "=1+1", "-2.5"], ["901", "Art", "no score"]]
    click_cell(page, 2, 1)
    click_cell(page, 4, 2, Modifier.ShiftModifier)
    press(Key.Key_C, Modifier.ControlModifier)
    assert QApplication.clipboard().text() == "Web Development\t20\n'=1+1\t-2.5\nArt\t\n"
    click_cell(page, 0, 2)
    click_cell(page, 1, 2, Modifier.ShiftModifier)
    paste("7")
    assert [row[2] for row in cells(page.grid)[:3]] == ["7", "7", "20"]


@pytest.mark.parametrize("undone", [False, True])
@pytest.mark.parametrize("rows", [2, 150])
def test_a_second_paste_lands_where_the_first_did(page, undone, rows):
    click_cell(page, 1, 1)
    paste("Pupil Alpha\n" * rows)
    click_cell(page, 1, 2)
    paste("11\n" * rows)
    if undone:
        press(Key.Key_Z, Modifier.ControlModifier)
    paste("55\n66\n")
    assert [row[::2] for row in cells(page.grid)[:3]] == [["897", "42"], ["898", "55"], ["899", "66"]]


@pytest.mark.parametrize("name", ['"Ace" Day', '"Ace', '"Ace"', 'Al "Ace" Day'])
def test_a_pasted_name_keeps_its_quote_marks(page, name):
    click_cell(page, 0, 1)
    paste(f"{name}\t5\r\nBo\t6\r\n")
    assert cells(page.grid)[:2] == [["897", name, "5"], ["898", "Bo", "6"]]
    press(Key.Key_C, Modifier.ControlModifier)
    click_cell(page, 2, 1)
    press(Key.Key_V, Modifier.ControlModifier)
    assert cells(page.grid)[2][1] == name


@pytest.mark.parametrize("leaving", ["close", "tab", "list", "file"])
def test_a_cell_being_typed_is_kept(page, window, fairground, open_fairground, settle, leaving):
    samples = fairground.marks.list
    fairground.marks.new_list("Other")
    fairground.marks.choose(samples)
    click_cell(page, 0, 2)
    press("7")
    {
        "close": window.close,
        "tab": lambda: go(window, "TwoUP"),
        "list": lambda: find(page, "List").setCurrentText("Other"),
        "file": lambda: page.opener.paste("Name\tScore\nAnn\t1\n"),
    }[leaving]()
    settle()
    model = open_fairground().marks
    model.choose(model.shelf.lists[-1])
    assert (model.list.name, model.table.row_at(0).score) == ("Sample rows", 7)


def test_a_paste_is_whole_or_nothing_and_may_swap_ids(page):
    click_cell(page, 0, 2)
    paste("1\n4O\n")
    assert "Line 2" in words(page)
    assert cells(page.grid)[0][2] == "42"
    click_cell(page, 0, 0)
    paste("898\n897\n")
    assert ids(page) == [898, 897, 899, 900]


def test_with_nothing_selected_or_with_headings_a_paste_opens_a_table(page, settle):
    page.grid.setFocus()
    paste("1201\tAnn\t42,5\n1202\tBo\t7\n")
    settle()
    assert ids(page) == [1201, 1202]
    click_cell(page, 1, 1)
    paste("Name\tScore\nCy\t5\n")
    settle()
    assert cells(page.grid) == [["1", "Cy", "5"]]


def test_a_name_that_is_only_looked_at_keeps_its_lines(page):
    click_cell(page, 0, 1)
    paste('"Two\nlines"')
    press(Key.Key_F2)
    assert isinstance(QApplication.focusWidget(), QLineEdit)
    press(Key.Key_Return)
    assert cells(page.grid)[0][1] == "Two\nlines"


def test_down_goes_from_search_to_the_table_and_escape_clears_it(page):
    search = type_in(page, "Search", "web")
    press(Key.Key_Down)
    assert (page.grid.hasFocus(), ids(page)) == (True, [899])
    search.setFocus()
    press(Key.Key_Escape)
    assert len(ids(page)) == 4


def test_an_arrow_key_stores_the_edit_and_moves_one_row(page):
    click_cell(page, 0, 2)
    type_keys("98", Key.Key_Down)
    type_keys("x", Key.Key_Down)
    assert "not a score" in words(page)
    assert ([row[2] for row in cells(page.grid)], page.grid.selected_places()) == (["98", "98", "20", "16"], [2])


@pytest.mark.parametrize("key", [Key.Key_Return, Key.Key_Down, Key.Key_Tab])
@pytest.mark.parametrize("descending", [False, True])
@pytest.mark.parametrize("passing", [False, True])
def test_rows_hold_still_while_a_sorted_column_is_typed_down(page, key, descending, passing):
    type_in(page, "Pass mark", "10")
    find(page, "Passing only").setChecked(passing)
    page.grid.sortByColumn(2, Qt.SortOrder(descending))
    order, marks = ids(page), ["99", "1", "50", "5"]
    click_cell(page, 0, 2)
    for mark in marks:
        type_keys(mark, key)
    assert (ids(page), [row[2] for row in cells(page.grid)]) == (order, marks)
    click_header(page.grid, "Test Score")
    fresh = ["50", "99"] if passing else ["1", "5", "50", "99"]
    assert [row[2] for row in cells(page.grid)] == (fresh if descending else fresh[::-1])


@pytest.mark.parametrize("rows", [6, 150])
def test_names_and_then_scores_pasted_on_a_sorted_list_stay_together(page, rows):
    click_header(page.grid, "Test Name")
    pupils = [[f"Pupil {n}", str(n)] for n in range(rows, 0, -1)]
    for column in (1, 2):
        click_cell(page, 0, column)
        paste("\n".join(pupil[column - 1] for pupil in pupils))
    assert [row[1:] for row in cells(page.grid)] == pupils
    click(page, "Sort again")
    assert [row[1:] for row in cells(page.grid)] == pupils[::-1]


@pytest.mark.parametrize("key", [Key.Key_Backspace, Key.Key_Delete])
def test_backspace_empties_a_cell_and_keeps_the_pupil(page, key):
    click(page, "Passing only")
    click_header(page.grid, "Test Score")
    click_cell(page, 0, 2)
    press(key)
    assert cells(page.grid)[0] == ["897", "Programming", "no score"]
    type_keys("17")
    assert [row[::2] for row in cells(page.grid)] == [["897", "17"], ["898", "98"]]
    click_cell(page, 0, 0)
    press(key)
    assert (ids(page), "needs an ID" in words(page)) == ([897, 898], True)
    click_cell(page, 0, 1)
    click_cell(page, 1, 2, Modifier.ControlModifier)
    press(key)
    assert cells(page.grid) == [["897", "", "17"], ["898", "System Analysis and Design", "no score"]]


def test_a_mark_typed_after_a_search_goes_in_the_score(page):
    type_in(page, "Search", "web")
    press(Key.Key_Down)
    type_keys("33")
    assert cells(page.grid) == [["899", "Web Development", "33"]]


def test_undo_shows_the_row_that_it_changes(page, window):
    click_cell(page, 0, 2)
    type_keys("7")
    type_in(page, "Search", "web")
    choose(window, "Undo change to score")
    assert [row[::2] for row in cells(page.grid)] == [["897", "42"], ["899", "20"]]


def test_a_half_typed_mark_is_kept_by_finish_editing(page):
    click_cell(page, 0, 2)
    press("7")
    page.finish_editing()
    assert cells(page.grid)[0][2] == "7"


def test_an_undo_while_typing_drops_the_typing(page, fairground):
    fairground.marks.edit(3, 2, "1")
    click_cell(page, 0, 2)
    press("7")
    fairground.marks.undo_stack.undo()
    assert [row[2] for row in cells(page.grid)] == ["42", "98", "20", "16"]


@pytest.mark.parametrize("seed", [6])
def test_random_clicks_and_keys_leave_the_table_as_it_is_saved(page, fairground, settle, seed):
    chance, model = random.Random(seed), fairground.marks
    keys = [*"4a9,", Key.Key_Return, Key.Key_Tab, Key.Key_Backtab, Key.Key_Down, Key.Key_Up, Key.Key_Escape, Key.Key_F6]
    texts = ["7", "1\n2\n", "a\t5\nb\tx", "1\ta\t50\n2\tb\t\n", "Name\tScore\nCy\t4/5\nDi\t3/5"]

    def on_grid(act):
        if not page.grid.isAncestorOf(QApplication.focusWidget()):
            page.grid.setFocus()
        act()

    def click_with_focus(name):
        for found in find_all(page, name):
            found.setFocus()
            found.click()

    acts = [
        *[lambda: on_grid(lambda: press(chance.choice(keys)))] * 8,
        lambda: on_grid(lambda: press(chance.choice([Key.Key_Delete, Key.Key_Insert]))),
        lambda: on_grid(lambda: press(chance.choice([Key.Key_Z, Key.Key_Y, Key.Key_A]), Modifier.ControlModifier)),
        lambda: on_grid(lambda: paste(chance.choice(texts))),
        lambda: click_cell(page, chance.randrange(5), chance.randrange(3), chance.choice(list(Modifier)[:3])),
        lambda: click_header(page.grid, chance.choice(model.list.details.headings)),
        lambda: find(page, "List").setCurrentIndex(chance.randrange(len(model.shelf.lists))),
        lambda: click_with_focus(
            chance.choice(["Add", "Remove", "Passing only", "Restore sample rows", "Remove list"])
        ),
        lambda: click_with_focus(chance.choice(["Append instead", "Turn into percentages"])),
        lambda: type_in(page, "Search", chance.choice(["", "", "a"])),
    ]
    for _ in range(250):
        chance.choice(acts)()
        QApplication.processEvents()
        while dialog := QApplication.activeModalWidget():
            dialog.reject()
            page.window().activateWindow()
            QApplication.processEvents()
    settle()
    assert finish(model.shelf.read(model.list)).rows == model.table.rows


def test_the_rows_shown_are_counted_only_when_some_are_left_out(page):
    assert "Passes" not in words(page)
    type_in(page, "Search", "Programming")
    assert [find(page, name).text() for name in ("Passed", "Count", "Passes")] == ["2 of 4 passed", "2", "1"]
