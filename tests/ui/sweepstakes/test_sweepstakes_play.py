from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from fairgames.common.money import DOLLARS
from fairgames.files.presets import preset
from fairgames.games.report import report
from fairgames.ui.kit.theme import theme
from tests.screen import cells, click, find, go, words
from tests.ui.pages.playing import press, show_list, tab_to


def test_each_piece_is_played_once_and_the_report_fills_line_by_line(window):
    page = go(window, "Sweepstakes")
    for played, name in enumerate(["Card", "Flip", "Wheel", "Dice"], 1):
        click(page, name)
        click(page, name)
        assert len(cells(find(page, "Report"))) == played
    entry = window.fairground.sweepstakes.entry
    assert [booth.piece.spread[0][1] for booth in page.booths] == list(entry.outcomes)
    assert find(page, "Total Value").text() == DOLLARS.write(entry.total)
    assert f"won {DOLLARS.write(entry.total + entry.consolation)}" in words(window.statusBar())
    click(page, "Copy report")
    assert QApplication.clipboard().text() == report(entry)


def test_the_cards_work_out_multipliers_and_mark_booby_prizes(open_fairground, open_window):
    page = go(open_window(open_fairground(seed=3)), "Sweepstakes")
    click(page, "Play all")
    assert [booth.told() for booth in page.booths[::2]] == [
        "Flipped tails. A 9-volt battery and a wire. $0.49 · booby\N{NO-BREAK SPACE}prize",
        "Came up black 24. Money. 3 × $4.00 = $12.00",
    ]
    assert "You also earned $1.00 in the booby prize contest!" in words(page)


def test_an_earlier_entry_is_looked_back_at_under_its_own_rules(window):
    page = go(window, "Sweepstakes")
    window.fairground.sweepstakes.set_rules(replace(preset("sweepstakes"), title="Ours"))
    click(page, "Play all")
    first = cells(find(page, "Report"))
    window.fairground.sweepstakes.set_rules(preset("duck-pond"))
    QApplication.processEvents()
    assert (cells(find(page, "Report")), len(page.booths)) == ([], 2)
    show_list(page, 1)
    view = find(page, "Earlier entries")
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=view.visualRect(view.model().index(0, 0)).center())
    assert (cells(find(page, "Report")), len(page.booths)) == (first, 4)
    click(page, "Back to entry 2")
    click(page, "Bag")
    assert len(cells(find(page, "Report"))) == 1


def test_the_arrow_keys_look_through_earlier_entries(window):
    page, model = go(window, "Sweepstakes"), window.fairground.sweepstakes
    for _ in range(3):
        click(page, "Play all")
        click(page, "New entry")
    show_list(page, 1)
    tab_to(find(page, "Earlier entries"))
    shown = [model.shown_number]
    for key in (Qt.Key.Key_Return, Qt.Key.Key_Down, Qt.Key.Key_Down, Qt.Key.Key_Up):
        press(key)
        shown.append(model.shown_number)
    assert shown == [4, 3, 2, 1, 2]
    window.fairground.set_seed(2)
    assert model.shown_number == 4
    press(Qt.Key.Key_Return)
    assert model.shown_number == 2
    click(page, "New entry")
    click(page, "Play all")
    assert model.shown_number == 4


def test_an_entry_by_keyboard_alone(window):
    page = go(window, "Sweepstakes")
    tab_to(find(page, "Coin"))
    press(Qt.Key.Key_Space, 4)
    assert window.fairground.sweepstakes.entry.finished
    press(Qt.Key.Key_Space, 2)
    assert (window.fairground.sweepstakes.number, window.fairground.sweepstakes.entry.finished) == (2, True)


def test_quick_presses_each_play_a_piece(window):
    theme().animated = True
    tab_to(find(go(window, "Sweepstakes"), "Coin"))
    press(Qt.Key.Key_Space, 4)
    assert (window.fairground.sweepstakes.entry.played, window.fairground.sweepstakes.in_air(3)) == (3, True)


def test_totals_wait_for_the_animation_and_no_click_is_lost(window, qtbot):
    theme().animated = True
    page, model = go(window, "Chuck-a-luck"), window.fairground.chuck_a_luck
    for landed in range(3):
        QTest.mouseClick(page.dice, Qt.MouseButton.LeftButton)
        assert (model.rolls, page.dice.moving) == (landed, True)
    qtbot.waitUntil(lambda: not page.dice.moving)
    assert (model.rolls, page.dice.spread[0][1].dice) == (3, model.last.dice)


def test_any_click_ends_an_animation_and_still_counts(window):
    theme().animated = True
    page = go(window, "Chuck-a-luck")
    QTest.mouseClick(page.dice, Qt.MouseButton.LeftButton)
    five = find(page, "5")
    QTest.mouseClick(window.windowHandle(), Qt.MouseButton.LeftButton, pos=five.mapTo(window, five.rect().center()))
    assert (page.dice.moving, window.fairground.chuck_a_luck.rolls, five.isChecked()) == (False, 1, True)


def test_play_all_lands_stage_by_stage_and_leaving_the_page_finishes_it(window, qtbot):
    theme().animated = True
    page, model = go(window, "Sweepstakes"), window.fairground.sweepstakes
    with qtbot.waitSignal(model.landed) as first:
        QTest.mouseClick(find(page, "Play all"), Qt.MouseButton.LeftButton)
        assert model.entry.played == 0
    assert first.args == [0]
    go(window, "TwoUP")
    assert model.entry.finished
