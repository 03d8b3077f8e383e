import json
from collections import Counter
from pathlib import Path

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QListWidget

import fairgames
from fairgames.common.work import finish
from fairgames.files.presets import preset
from fairgames.lesson.papers.report import Trial, project_report
from fairgames.lesson.papers.tasks.task import Setting
from fairgames.lesson.papers.worksheet import worksheet
from fairgames.lesson.tally import Group, Source, Tally
from fairgames.lesson.tally_file import write_tally
from fairgames.lesson.write_up import WriteUp
from fairgames.ui.kit.answers import answers
from tests.screen import cells, choose, click, find, go, settle, type_in, words

GAMES = Path(__file__).parents[2] / "files/format-2"
PASTED = GAMES.with_name("pasted")
EXPECTED = json.loads((PASTED / "expected.json").read_text("utf-8"))


@pytest.fixture
def tally_page(window, qtbot):
    """Shows a tab's Tally page, once it has caught up."""

    def show(tab="Chuck-a-luck"):
        page = go(window, tab, "Tally")
        qtbot.waitUntil(lambda: bool(page.model.sheet) and page.model.sheet.tally == page.model.tally, timeout=60_000)
        return page

    return show


def column(page, title):
    place = [each.title for each in page.counts.columns].index(title)
    return [line[place] for line in cells(page.grid)]


def put_cursor(page, title, row=0):
    page.grid.setFocus()
    index = page.counts.index(row, [each.title for each in page.counts.columns].index(title))
    page.grid.setCurrentIndex(index)
    return index


def type_down(*texts):
    for text in texts:
        for key in text:
            QTest.keyClick(QApplication.focusWidget(), key)
        QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
        settle()


def paste(page, text, at="Result"):
    put_cursor(page, at)
    QApplication.clipboard().setText(text)
    page.paste()


def test_counts_are_typed_down_one_group_and_on_into_the_next(tally_page, open_fairground):
    put_cursor(tally_page(), "Group 1")
    type_down("12", "6", "2", "0", "10", "10")
    page = tally_page()
    assert (column(page, "Group 1"), column(page, "Group 2")) == (
        ["12", "6", "2", "0", "20"],
        ["10", "10", "0", "0", "20"],
    )
    assert column(page, "Relative frequency") == ["55.0%", "40.0%", "5.0%", "0.0%", "100.0%"]
    assert column(page, "Theoretical probability")[0] == "57.9%"
    assert (find(page, "Goes").text(), "within chance" in find(page, "Answer").text()) == ("40", True)
    again = open_fairground()
    assert again.tallies[again.chuck_a_luck].tally.pooled() == {"0": 22, "1": 16, "2": 2}


def test_keys_that_arrive_together_on_a_busy_computer_stay_separate_counts(tally_page, window):
    put_cursor(page := tally_page(), "Group 1")
    for key in "1\r2\r3\r4\r15\r":
        code = Qt.Key.Key_Return if key == "\r" else Qt.Key(ord(key))
        QApplication.sendEvent(window.focusWidget(), QKeyEvent(QEvent.Type.KeyPress, code, Qt.NoModifier, key))
    assert [group.counts for group in page.model.tally.groups] == [{"0": 1, "1": 2, "2": 3, "3": 4}, {"0": 15}]


def test_thirty_groups_are_turned_through_and_the_pooled_figures_stay_in_sight(tally_page):
    paste(page := tally_page(), "\t".join(["12"] * 30))
    grid = tally_page().grid
    settle()
    assert (grid.horizontalScrollBar().maximum(), grid.group_columns[-1] in grid.shown_groups) == (0, True)
    seen = set(grid.shown_groups)
    for _ in range(10):
        click(page, "Earlier groups")
        seen |= set(grid.shown_groups)
    assert (seen, find(page, "Earlier groups").isEnabled()) == (set(grid.group_columns), False)
    put_cursor(page, "Group 1")
    for column in grid.group_columns[1:]:
        QTest.keyClick(grid, Qt.Key.Key_Right)
        assert (grid.currentIndex().column(), grid.isColumnHidden(column)) == (column, False)


@pytest.mark.parametrize(("counts", "said"), [("10\n55\n35", "agree with"), ("60\n30\n10", "are far from")])
def test_a_game_of_skill_has_an_estimate_and_no_theory(tally_page, fairground, counts, said):
    fairground.open_rules(fairgames.load_rules(Path(__file__).parents[3] / "resources/stalls/tin-can-alley.toml"))
    paste(page := tally_page("My games"), counts)
    assert f"{said} the estimate" in words(tally_page("My games"))
    assert column(page, "Estimated probability")[0] == "10.0%"
    assert page.model.sheet.groups_chart().series[-1].name == "Estimated"
    tally = page.model.tally
    papers = [worksheet(tally.rules, Setting(), key=True), project_report(Trial(tally), WriteUp(), hidden=False)]
    assert "theor" not in repr(list(map(finish, papers))).lower()


def test_quick_clicks_each_count_one_and_undo_spares_the_goes_played_here(tally_page, window):
    page = tally_page()
    spot = page.grid.visualRect(put_cursor(page, "Group 1", 1))
    for press in (QTest.mouseClick, QTest.mouseDClick):
        press(page.grid.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(spot.right() - 8, spot.center().y()))
    QTest.keyClick(page.grid, Qt.Key.Key_Plus)
    assert column(page, "Group 1")[1] == "3"
    click(go(window, "Chuck-a-luck", "Play"), "Roll")
    tally_page()
    choose(window, "Undo count for One match")
    assert (column(page, "Group 1")[-1], column(page, "Played here")[-1]) == ("2", "1")


def test_a_wrong_count_is_explained_and_changes_nothing(tally_page):
    put_cursor(page := tally_page(), "Group 1")
    type_down("4", "x")
    assert "“x” is not a count" in words(page)
    assert (page.model.tally.pooled(), page.grid.currentIndex().row()) == ({"0": 4}, 1)


def test_a_count_being_typed_is_kept_on_closing(tally_page, window, open_fairground):
    put_cursor(page := tally_page(), "Prediction")
    QTest.keyClick(page.grid, "9")
    window.close()
    again = open_fairground()
    assert again.tallies[again.chuck_a_luck].tally.prediction == {"0": "9"}


@pytest.mark.parametrize(
    "text",
    [
        "5\t7\r\n3\t2\r\n1\t\r\n",
        "Red\tBlue\n5\t7\n3\t2\n1\t0\n",
        "Result\tRed\tBlue\tTotal\nTwo matches\t1\t0\t1\none match\t3\t2\t5\nNo match\t5\t7\t12\nTotal\t9\t9\t18\n",
        "\tNo match\tOne match\tTwo matches\nRed\t5\t3\t1\nBlue\t7\t2\t0\n",
        "Matches\tRed\tBlue\n0\t5\t7\n1\t3\t2\n2\t1\t0\n3\t0\t0\n",
    ],
)
@pytest.mark.parametrize("at", ["Result", "Prediction", "Group 1"])
def test_a_spreadsheet_is_pasted_however_it_is_laid_out(tally_page, text, at):
    paste(page := tally_page(), text, at)
    assert not page.model.tally.prediction
    groups = page.model.tally.groups
    assert [group.counts for group in groups] == [{"0": 5, "1": 3, "2": 1}, {"0": 7, "1": 2}]
    assert [group.name for group in groups] == (["Red", "Blue"] if "Red" in text else ["", ""])


@pytest.mark.parametrize(("text", "groups"), [("5\n3", 0), ("Prediction\tRed\n5\t7\n3\t2", 1)])
def test_a_prediction_is_pasted_alone_or_under_its_title(tally_page, text, groups):
    paste(page := tally_page(), text, "Prediction")
    assert (page.model.tally.prediction, len(page.model.tally.groups)) == ({"0": "5", "1": "3"}, groups)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("1\n2\n3\n4\n5", "room for 4 results"), ("No match\t1\nFive\t2", "“Five”"), ("1\n2.5", "“2.5”")],
)
def test_a_paste_that_does_not_fit_changes_nothing(tally_page, text, cause):
    paste(page := tally_page(), text)
    assert (cause in words(page), page.model.tally.is_empty) == (True, True)


@pytest.mark.parametrize("tab", ["Sweepstakes", "Chuck-a-luck", "TwoUP", "My games"])
def test_goes_played_here_are_counted_and_the_theory_adds_up(tally_page, window, fairground, tab):
    page = go(window, tab, "Play")
    for _ in range(12):
        for name in {"Sweepstakes": ["New entry", "Play all"], "Chuck-a-luck": ["Roll"], "TwoUP": ["Toss"]}.get(
            tab, ["Go"]
        ):
            click(page, name)
    sheet = tally_page(tab).model.sheet
    assert sheet.goes == (fairground.two_up.punter.games if tab == "TwoUP" else 12)
    assert sum(row.chance for row in sheet.rows) == 1


def test_a_result_split_by_value_has_a_row_for_each(tally_page, fairground):
    fairground.open_rules(rules := fairgames.load_rules(GAMES / "two-dice-total.toml"))
    fairground.set_seed(5)
    for _ in range(20):
        fairground.custom.throw()
        fairground.custom.land()
    page = tally_page("My games")
    played = Counter(play.result for play in fairgames.play(rules, 20, seed=5))
    assert column(page, "Result")[:-1] == [f"Total {total}" for total in range(2, 13)]
    assert column(page, "Played here")[:-1] == [str(played[f"Total {total}"]) for total in range(2, 13)]


def test_the_theory_comes_only_with_the_reveal(tally_page):
    paste(page := tally_page(), "0\n0\n0\n30")
    tally_page()
    click(page, "Hide answers")
    assert "Theoretical probability" not in [each.title for each in page.counts.columns]
    assert "“Three matches” came up most often" in words(tally_page())
    click(page, "Reveal answers")
    assert ("more than chance readily explains" in words(tally_page()), answers().hidden) == (True, False)


def test_each_class_has_its_own_tally_and_removing_one_can_be_undone(tally_page, window):
    paste(page := tally_page(), "5\n3")
    choose(window, "New class…")
    type_in(dialog := QApplication.activeModalWidget(), "Name", "9 <b>West</b>")
    click(dialog, "OK")
    paste(page, "1")
    assert [(each.name, each.pooled()) for each in page.model.tallies] == [
        ("9 <b>West</b>", {"0": 1}),
        ("Class 1", {"0": 5, "1": 3}),
    ]
    choose(window, "Remove this tally")
    assert [each.name for each in page.model.tallies] == ["Class 1"]
    choose(window, "Undo remove tally")
    assert (find(page, "Class").currentText(), page.model.tally.pooled()) == ("9 <b>West</b>", {"0": 1})


def test_a_new_bankroll_keeps_the_tally_and_new_chances_begin_another(tally_page, fairground):
    paste(page := tally_page("TwoUP"), "5\n3")
    game = fairground.two_up
    game.set_rules(replace(game.rules, bankroll=100_00))
    assert tally_page("TwoUP").model.sheet.goes == 8
    game.set_rules(replace(game.rules, odds_limit=1))
    assert (tally_page("TwoUP").model.sheet.goes, "game has changed" in words(page)) == (0, True)
    page.model.choose(page.model.tallies[0].id)
    assert column(tally_page("TwoUP"), "Theoretical probability")[0] == "48.4%"


def test_many_files_are_pooled_at_once_and_repeats_are_turned_away(tally_page, window, qtbot, tmp_path):
    def handed_in(file, name, seed, rules="two-up"):
        tally = Tally(name, name, preset(rules), here=Group("", {"heads": 3, "tails": 2}, (Source("", seed, 1, 5),)))
        (path := tmp_path / f"{file}.fairgames").write_text(write_tally(tally), encoding="utf-8")
        return path

    files = [handed_in(number, f"Table {number}", str(number)) for number in range(1, 9)]
    files += [handed_in("copy", "Table 1", "1"), handed_in("seeded", "Late", "2")]
    window.request(None, *files, handed_in("other", "Other", "99", "traditional-two-up"))
    qtbot.waitUntil(lambda: window.panel.page_name == "Tally", timeout=30_000)
    sheet = tally_page("TwoUP").model.sheet
    assert (sheet.goes, len(sheet.settling_chart(sheet.rows[0]).series[0].x)) == (40, 8)
    reasons = ["copy.fairgames was not pooled. It is pooled already", "same seed (2) as “Table 2”", "has other rules"]
    assert [reason for reason in reasons if reason not in words(window.notice)] == []


def test_the_cursor_begins_on_the_prediction(tally_page):
    (page := tally_page()).grid.setFocus()
    type_down("1/2")
    assert column(tally_page(), "Prediction")[0] == "1/2"
    assert page.grid.currentIndex().row() == 1


def test_once_there_are_goes_the_cursor_begins_on_the_empty_group(tally_page, window):
    click(go(window, "Chuck-a-luck", "Play"), "Roll")
    tally_page().grid.setFocus()
    type_down("7")
    assert column(tally_page(), "Group 1")[0] == "7"


def test_typing_where_nothing_can_be_typed_is_explained_until_escape(tally_page):
    put_cursor(page := tally_page(), "Played here")
    QTest.keyClick(page.grid, "5")
    assert "filled in for you" in words(page)
    QTest.keyClick(page.grid, Qt.Key.Key_Escape)
    assert "filled in for you" not in words(page)


def test_a_refusal_does_not_follow_to_another_class(tally_page):
    put_cursor(page := tally_page(), "Group 1")
    type_down("x")
    assert "is not a count" in words(page)
    page.model.begin("7B")
    assert "is not a count" not in words(page)


def test_a_right_click_on_a_group_s_heading_offers_to_rename_that_group(tally_page):
    place = put_cursor(page := tally_page(), "Group 1").column()
    put_cursor(page, "Prediction")
    header = page.grid.horizontalHeader()
    spot = QPoint(header.sectionViewportPosition(place) + 9, 9)
    QApplication.sendEvent(header.viewport(), QContextMenuEvent(QContextMenuEvent.Reason.Mouse, spot, spot))
    menu = QApplication.activePopupWidget()
    assert "Re&name this group…" in [action.text() for action in menu.actions()]
    menu.close()


def test_a_handful_of_goes_gets_no_verdict(tally_page):
    put_cursor(tally_page(), "Group 1")
    type_down("1")
    assert find(tally_page(), "Answer").text() == "There are too few goes to tell much."


def test_a_heading_that_cannot_sort_shows_no_arrow(tally_page):
    header = tally_page().grid.horizontalHeader()
    before = header.grab().toImage()
    header.setSortIndicator(1, Qt.SortOrder.AscendingOrder)
    assert header.grab().toImage() == before


def test_a_button_with_a_menu_has_an_arrow(tally_page):
    image = find(tally_page(), "Classes and files").grab().toImage()
    assert "#8c7c66" in [image.pixelColor(image.width() - x, image.height() // 2).name() for x in range(6, 20)]


@pytest.mark.parametrize("at", ["Prediction", "Group 1"])
@pytest.mark.parametrize("name", EXPECTED)
def test_tables_as_teachers_paste_them(tally_page, fairground, name, at):
    expected = EXPECTED[name]
    fairground.open_rules(fairgames.load_rules(PASTED / expected["game"]))
    paste(page := tally_page("My games"), (PASTED / name).read_bytes().decode(), at)
    if name == "raw-rolls.tsv":
        assert page.model.tally.is_empty
        click(QApplication.activeModalWidget(), "Paste")
    frequencies = column(tally_page("My games"), "Frequency")
    assert [int(text.replace(",", "")) for text in frequencies] == [*expected["frequency"], expected["goes"]]
    assert f": {frequencies[-1]} goes." in find(page, "Tally note").text()


def test_a_loaded_die_is_not_hidden_by_its_expected_counts(tally_page, fairground, window):
    fairground.open_rules(fairgames.load_rules(PASTED / "one-die.toml"))
    paste(page := tally_page("My games"), (PASTED / "expected-column.tsv").read_text())
    assert "within chance" not in find(tally_page("My games"), "Answer").text()
    assert find(page, "Tally note").text() == "Pasted 1 group: 60 goes. Left out: Expected."
    choose(window, "Undo paste of 1 group")
    assert page.model.tally.is_empty


def test_a_doubtful_column_is_shown_first_and_can_be_ticked(tally_page):
    paste(page := tally_page(), "\tLeft\tMax\nNo match\t5\t7\nOne match\t3\t2")
    dialog = QApplication.activeModalWidget()
    assert (cells(find(dialog, "Counts to take")), page.model.tally.is_empty) == (
        [["No match", "5"], ["One match", "3"]],
        True,
    )
    find(dialog, "Columns to take", QListWidget).item(1).setCheckState(Qt.CheckState.Checked)
    click(dialog, "Paste")
    assert [group.name for group in page.model.tally.groups] == ["Left", "Max"]


@pytest.mark.parametrize(
    ("text", "warning"), [("9\n9", "replaces what is under Group 1"), ("No match\t5\nOne match\t3", "counted twice")]
)
def test_a_paste_that_replaces_or_repeats_counts_asks_first(tally_page, text, warning):
    paste(page := tally_page(), "5\n3", "Group 1")
    paste(tally_page(), text, "Group 1")
    dialog = QApplication.activeModalWidget()
    assert warning in words(dialog)
    click(dialog, "Cancel")
    assert page.model.tally.pooled() == {"0": 5, "1": 3}


def test_a_count_being_typed_is_kept_when_the_answers_are_hidden(tally_page):
    put_cursor(page := tally_page(), "Group 1")
    QTest.keyClick(page.grid, "9")
    answers().set_hidden(True)
    assert tally_page().model.tally.pooled() == {"0": 9}


def test_typing_goes_on_when_the_rows_are_listed_afresh(tally_page):
    put_cursor(page := tally_page(), "Group 1", 1)
    QTest.keyClick(page.grid, "1")
    page.model.forget_sheet()
    page.model.changed.emit()
    assert tally_page().model.tally.is_empty
    type_down("2")
    assert page.model.tally.pooled() == {"1": 12}


def test_handing_in_asks_whose_goes_they_are_even_if_the_tally_has_a_name(tally_page, window, fairground):
    paste(page := tally_page(), "5\n3")
    page.model.rename("Pupil Alpha")
    for offered in ("Pupil Alpha", ""):
        choose(window, "Save to hand in…")
        dialog = QApplication.activeModalWidget()
        assert find(dialog, "Name", QLineEdit).text() == offered
        click(dialog, "Cancel")
        fairground.start_afresh()
        paste(tally_page(), "1")


def test_goes_that_a_seed_repeats_are_said_to_be_left_out(tally_page, fairground):
    for _ in range(2):
        fairground.set_seed(7)
        fairground.chuck_a_luck.roll(1, 100)
        fairground.chuck_a_luck.land()
    assert "Left out: 1 go of seed 7" in words(tally_page())


def test_tab_passes_over_the_cells_that_are_filled_in_for_you(tally_page):
    put_cursor(page := tally_page(), "Prediction")
    for key in ("3", Qt.Key.Key_Tab, "7", Qt.Key.Key_Tab, Qt.Key.Key_Tab, "2", Qt.Key.Key_Return):
        QTest.keyClick(QApplication.focusWidget(), key)
        settle()
    assert (column(page, "Prediction")[:2], page.model.tally.pooled()) == (["3", "2"], {"0": 7})


def test_another_tally_begins_on_its_first_empty_group(tally_page):
    put_cursor(page := tally_page(), "Group 1")
    type_down("4")
    first = page.model.tally.id
    page.model.begin("Other")
    put_cursor(tally_page(), "Group 1")
    page.model.choose(first)
    tally_page()
    type_down("5")
    assert (column(page, "Group 1")[0], column(page, "Group 2")[0]) == ("4", "5")


def test_a_short_table_leaves_the_charts_the_whole_width(tally_page):
    page = tally_page("Sweepstakes")
    settle()
    assert find(page, "Groups chart").y() == find(page, "Settling chart").y() > page.grid.y()
