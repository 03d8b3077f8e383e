import gc
import re
from fractions import Fraction

import pytest
from hypothesis import given
from msgspec.structs import replace
from PySide6.QtCore import QObject, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QLabel, QLineEdit, QListWidget, QMenu, QWidget
from shiboken6 import isValid

from fairgames.common.errors import RulesError
from fairgames.common.money import Currency
from fairgames.files.presets import preset
from fairgames.games.devices import Wheel
from fairgames.games.sweepstakes import Prize, Stage, Sweepstakes
from fairgames.models.rules.chuck_a_luck import ChuckALuckDraft
from fairgames.models.rules.sweepstakes import SweepstakesDraft
from fairgames.models.rules.two_up import TwoUpDraft
from fairgames.ui.kit.answers import answers
from fairgames.ui.rules.place import focus_on
from tests.rule_sets import chuck_a_lucks, sweepstakes, two_ups
from tests.screen import choose, click, find, find_all, go, settle, type_in, words


def pick(page, name, option):
    find(page, name, QComboBox).setCurrentText(option)
    QApplication.processEvents()


def show_stage(page, number):
    find(page, "Stages").setCurrentRow(number - 1)
    QApplication.processEvents()


def traces_in(parent):
    """The deleted objects whose Python halves `parent` still keeps in memory."""
    return [each for each in gc.get_referents(parent) if isinstance(each, QObject) and not isValid(each)]


def fill(page, **texts):
    for name, text in texts.items():
        type_in(page, name, text)


@given(sweepstakes(), chuck_a_lucks(), two_ups())
def test_a_form_left_alone_gives_the_same_rules(first, second, third):
    drafts = SweepstakesDraft.of(first), ChuckALuckDraft.of(second), TwoUpDraft.of(third)
    assert [draft.rules() for draft in drafts] == [first, second, third]


def test_the_duck_pond_is_built_from_nothing(window):
    page = go(window, "Sweepstakes", "Rules")
    click(page, "New game")
    click(page, "Add item")
    type_in(page, "Title", "Duck pond")
    for number, (item, count) in ((3, ("gold", "3")), (1, ("yellow", "21")), (2, ("blue", "6"))):
        fill(page, **{f"Item {number}": item, f"Item {number}: how many": count})
    stages = [
        [(None, "Sticker", ".05"), (None, "Bubble wand", ".5"), (None, "Plush duck", "3.65")],
        [("2, 12", "Ride token", "3"), ("7", "Bubble wand", "0,50")],
    ]
    for prizes in stages:
        if prizes is stages[1]:
            choose(page, "Dice")
            click(page, "More: Dice")
        for number, (on, name, value) in enumerate(prizes, 1):
            if number > 1:
                click(page, "Add prize")
            fill(page, **{f"Prize {number}: name": name, f"Prize {number}: value": value})
            if on:
                type_in(page, f"Prize {number}: won on", on)
    assert window.fairground.sweepstakes.rules == preset("duck-pond")
    assert find(page, "Expected value").text() == "$0.75"


def test_the_mean_follows_typing_and_one_undo_takes_it_all_back(window):
    page = go(window, "Sweepstakes", "Rules")
    field = type_in(page, "Prize 1: value", "19.99")
    assert find(page, "Expected value").text() == "$25.89"
    QTest.keyClick(field, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    QApplication.processEvents()
    assert (find(page, "Expected value").text(), find(page, "Prize 1: value").text()) == ("$20.89", "$9.99")
    click(page, "Redo")
    assert find(page, "Expected value").text() == "$25.89"
    click(page, "Restore defaults")
    assert window.fairground.sweepstakes.rules == preset("sweepstakes")


@pytest.mark.parametrize(
    ("tab", "name", "typed", "told"),
    [
        ("Sweepstakes", "Prize 2: won on", "heads", "already wins prize 1"),
        ("Sweepstakes", "Prize 1: value", "-1", "negative"),
        ("Sweepstakes", "Prize 1: name", "", "cannot be empty"),
        ("Sweepstakes", "Consolation for 2 booby prizes", "x", "not an amount"),
        ("Chuck-a-luck", "Pay for two matches", "-2", "from 0 to 1,000"),
        ("TwoUP", "Limit on odds", "0", "from 1 to 20"),
        ("TwoUP", "Stake 2", "0", "at least $0.01"),
    ],
)
def test_a_fault_is_explained_at_its_field_and_the_rules_in_force_stay(window, tab, name, typed, told):
    page = go(window, tab, "Rules")
    field = find(page, name)
    good = field.text()
    field.setText(typed)
    assert told in field.accessibleDescription()
    assert (words(page).count(told), "Check " in words(page)) == (1, True)
    assert page.model.rules == page.model.default_rules
    click(page, "Undo")
    assert (find(page, name).text(), told in words(page)) == (good, False)


def test_a_fault_with_no_field_is_told_in_full_whatever_the_form_says(window, monkeypatch):
    page = go(window, "TwoUP", "Rules")
    find(page, "Stake 2").setText("0")
    monkeypatch.setattr(page, "faults", lambda: [RulesError("Currency", "nowhere")])
    find(page, "Stake 2").setText("00")
    assert "Check nowhere. Currency" in words(page)


def test_a_refused_value_leaves_no_part_of_itself_in_force(window):
    page = go(window, "Sweepstakes", "Rules")
    type_in(page, "Prize 1: value", "20000")
    assert (page.model.rules, page.model.undo_stack.canUndo()) == (preset("sweepstakes"), False)
    go(window, "Sweepstakes", "Stall")
    assert "“County fair sweepstakes” is not in force (stage 1, prize 1): " in words(window.notice)


def test_rules_of_ones_own_can_be_had_back_after_a_restart(open_fairground, open_window):
    page = go(open_window(open_fairground()), "Sweepstakes", "Rules")
    type_in(page, "Title", "Hoopla")
    click(page, "Restore defaults")
    window = open_window(open_fairground())
    window.menus._presets.aboutToShow.emit()
    choose(window, "Hoopla")
    assert window.fairground.sweepstakes.rules.title == "Hoopla"


def test_opening_presets_again_leaves_no_old_submenu_behind(window):
    type_in(go(window, "Sweepstakes", "Rules"), "Title", "Hoopla")
    presets = window.menus._presets
    for _ in range(3):
        presets.aboutToShow.emit()
        settle()
    assert not traces_in(presets)
    assert len(presets.findChildren(QMenu)) == 1


def test_looking_for_a_control_leaves_no_trace_of_those_that_are_later_replaced(qtbot):
    qtbot.addWidget(form := QWidget())
    box = QComboBox(form)
    box.view()  # Qt makes the parts of its list now
    assert focus_on(form, "Title") is None
    box.deleteLater()
    settle()
    assert not traces_in(form)


def test_a_prize_called_money_is_cash(window):
    page = go(window, "Sweepstakes", "Rules")
    type_in(page, "Prize 1: name", "Money")
    assert page.model.rules.stages[0].prizes[0].cash


def test_stages_are_moved_and_removed(window):
    page, model = go(window, "Sweepstakes", "Rules"), window.fairground.sweepstakes
    show_stage(page, 3)
    click(page, "Move stage up")
    assert [stage.device.key for stage in model.rules.stages] == ["coin", "wheel", "dice", "card"]
    for _ in range(5):
        click(page, "Remove stage")
    assert [stage.device.key for stage in model.rules.stages] == ["coin"]
    assert len(go(window, "Sweepstakes", "Play").booths) == 1


def test_another_device_keeps_the_prizes(window):
    page = go(window, "Sweepstakes", "Rules")
    pick(page, "Device", "Dice")
    prizes = window.fairground.sweepstakes.rules.stages[0].prizes
    assert [(prize.on, prize.value) for prize in prizes] == [(("1", "2", "3"), 999), (("4", "5", "6"), 49)]


def test_prizes_follow_an_item_that_is_renamed_or_removed(window):
    model = window.fairground.sweepstakes
    model.set_rules(preset("duck-pond"))
    page = go(window, "Sweepstakes", "Rules")
    type_in(page, "Item 1", "golden")
    assert [prize.on for prize in model.rules.stages[0].prizes] == [("golden",), ("blue",), ("gold",)]
    assert find(page, "Prize 1: won on").text() == "golden"
    click(page, "Remove item 2")
    assert [prize.name for prize in model.rules.stages[0].prizes] == ["Sticker", "Plush duck"]


def test_a_thousand_prizes_are_shown_a_page_at_a_time(window, qtbot):
    prizes = tuple(Prize((str(number),), f"Prize {number}", number) for number in range(1, 1_001))
    window.fairground.sweepstakes.set_rules(Sweepstakes("Tombola", (Stage(Wheel(1_000), prizes),)))
    page = go(window, "Sweepstakes", "Rules")
    assert not find_all(page, "Prize 13: name")
    qtbot.waitUntil(page.isEnabled, timeout=60_000)
    click(page, "Later prizes")
    find(page, "Prize 13: name").setText("Teddy")
    assert window.fairground.sweepstakes.rules.stages[0].prizes[12].name == "Teddy"


def test_markup_in_a_name_stays_text(window):
    page = go(window, "Sweepstakes", "Rules")
    fill(page, **dict.fromkeys(["Title", "Prize 1: name", "Prize 2: detail"], "<b>x</b>"))
    page = go(window, "Sweepstakes", "Play")
    click(page, "Flip")
    shown = [each for each in window.findChildren(QLabel) if "<b>x</b>" in each.text()]
    assert [each.textFormat() for each in shown] == [Qt.TextFormat.PlainText] * 2


@pytest.mark.parametrize(
    ("chosen", "edge", "pays", "shown"),
    [
        ("Three matches", "0", (1, 2, 20), "0.00%"),
        ("Two matches", "0", (1, Fraction(8, 3), 10), "0.00%"),
        ("Three matches", "2.5%", (1, 2, Fraction(73, 5)), "2.50%"),
        ("Three matches", "50", (1, 2, 10), "4.63%"),
    ],
)
def test_make_it_fair(window, chosen, edge, pays, shown):
    page = go(window, "Chuck-a-luck", "Rules")
    pick(page, "Pay to solve", chosen)
    type_in(page, "Edge wanted", edge)
    click(page, "Make it fair")
    assert (window.fairground.chuck_a_luck.rules.pays, find(page, "House edge").text()) == (pays, shown)
    assert ("Solve for another pay" in words(page)) == (edge == "50")


def test_two_up_is_made_fair_and_bold(window):
    page = go(window, "TwoUP", "Rules")
    assert find(page, "House edge").text() == "3.125%"
    find(page, "Odds in a row lose the bet").click()
    pick(page, "Strategy", "Bold")
    click(page, "Add stake")
    rules = window.fairground.two_up.rules
    assert (rules.odds_limit, rules.strategy, rules.target, rules.stakes) == (
        None,
        "bold",
        400_00,
        (10_00, 20_00, 30_00),
    )
    assert find(page, "House edge").text() == "0.00%"


def keys(page, name, text):
    field = find(page, name)
    field.setFocus()
    field.selectAll()
    QTest.keyClicks(field, text)
    return field


def test_other_fields_take_effect_and_are_saved_beside_a_refused_one(open_fairground, open_window):
    page = go(open_window(open_fairground()), "Sweepstakes", "Rules")
    keys(page, "Prize 2: value", "3")
    keys(page, "Prize 1: value", "20000")
    keys(page, "Prize 2: name", "Kite")
    keys(page, "Consolation for 1 booby prize", "7x")
    keys(page, "Title", "Hoopla")
    assert "at most $10,000" in find(page, "Prize 1: value").accessibleDescription()
    assert "not an amount" in find(page, "Consolation for 1 booby prize").accessibleDescription()
    rules = open_fairground().sweepstakes.rules
    first, second = rules.stages[0].prizes
    assert (rules.title, first.value, second.value, second.name) == ("Hoopla", 9_99, 3_00, "Kite")
    assert rules.consolation == preset("sweepstakes").consolation


@pytest.mark.parametrize("settle", ["enter", "arrow", "select"])
def test_a_typo_keeps_what_the_same_field_had_accepted(window, settle):
    page = go(window, "Sweepstakes", "Rules")
    field = keys(page, "Prize 1: value", "12")
    if settle == "select":
        field.selectAll()
    else:
        key = {"enter": Qt.Key.Key_Return, "arrow": Qt.Key.Key_Up}[settle]
        QTest.keyClick(field, key)
    QTest.keyClicks(field, "00000x")
    assert page.model.rules.stages[0].prizes[0].value == (12_25 if settle == "arrow" else 12_00)


def test_two_fields_that_suit_only_each_other_come_into_force_together(window):
    page = go(window, "Sweepstakes", "Rules")
    keys(page, "Prize 1: won on", "tails")
    keys(page, "Prize 1: value", "x")
    keys(page, "Prize 2: won on", "heads")
    assert [prize.on for prize in page.model.rules.stages[0].prizes] == [("tails",), ("heads",)]


def test_a_row_that_cannot_be_used_yet_holds_back_nothing_else(window):
    page = go(window, "Sweepstakes", "Rules")
    click(page, "Add prize")
    keys(page, "Prize 1: name", "Kite")
    assert [prize.name for prize in page.model.rules.stages[0].prizes][::2] == ["Kite"]
    assert "Name the outcomes" in find(page, "Prize 3: won on").accessibleDescription()


def test_a_space_can_be_typed_in_what_a_bags_prize_is_won_on(window):
    window.fairground.sweepstakes.set_rules(preset("duck-pond"))
    page = go(window, "Sweepstakes", "Rules")
    keys(page, "Item 1", "big duck")
    assert keys(page, "Prize 1: won on", "big duck").text() == "big duck"
    assert page.model.rules.stages[0].prizes[0].on == ("big duck",)


@pytest.mark.parametrize("tab", ["Sweepstakes", "Chuck-a-luck", "TwoUP"])
def test_a_currency_is_chosen_and_amounts_keep_their_numbers(window, tab):
    page = go(window, tab, "Rules")
    before = page.model.rules
    find(page, "Currency").chosen.emit(Currency("JPY"))
    assert page.model.rules == replace(before, currency=Currency("JPY"))
    assert not [field.text() for field in page.findChildren(QLineEdit) if "$" in field.text()]
    click(page, "Undo")
    assert (page.model.rules, find(page, "Currency").currency) == (before, before.currency)
    assert window.statusBar().currentMessage().startswith("Undone: change to the")


def test_an_amount_in_another_currency_is_not_converted_but_offers_the_change(window):
    page = go(window, "Sweepstakes", "Rules")
    type_in(page, "Prize 1: value", "£3")
    assert page.model.rules == preset("sweepstakes")
    click(page, "Change to £")
    rules = page.model.rules
    assert (rules.currency.code, [prize.value for prize in rules.stages[0].prizes]) == ("GBP", [3_00, 49])
    assert (find(page, "Prize 2: value").text(), find_all(page, "Change to £")) == ("£0.49", [])


def test_the_only_amount_sets_the_currency(window):
    page = go(window, "Sweepstakes", "Rules")
    click(page, "New game")
    type_in(page, "Prize 1: value", "30p")
    assert (page.model.rules.currency.code, page.model.rules.stages[0].prizes[0].value) == ("GBP", 30)
    assert "currency is now British Pound" in words(page)


@pytest.mark.parametrize("tab", ["Sweepstakes", "Chuck-a-luck", "TwoUP"])
def test_hidden_answers_are_not_on_the_page(window, tab):
    page = go(window, tab, "Rules")

    def given_away():
        listed = [view.item(row).text() for view in page.findChildren(QListWidget) for row in range(view.count())]
        return re.findall(r"\d%|\$\d|fair|the house\b", " ".join([words(page), *listed]))

    answers().set_hidden(True)
    try:
        assert not given_away()
    finally:
        answers().reveal()
    assert given_away()


def test_a_typo_leaves_a_half_played_entry_to_be_finished(window):
    model = window.fairground.sweepstakes
    click(go(window, "Sweepstakes", "Play"), "Flip")
    model.land()
    half_played = model.entry
    keys(go(window, "Sweepstakes", "Rules"), "Prize 1: value", "20000")
    assert (model.entry, model.entry.played, model.number) == (half_played, 1, 1)


def test_a_prize_s_detail_shows_if_it_has_one_or_needs_one_or_under_more(window):
    page = go(window, "Sweepstakes", "Rules")

    def shown():
        settle()
        return [bool(find_all(page, f"Prize {number}: detail")) for number in (1, 2)]

    assert shown() == [False, True]
    click(page, "More")
    assert shown() == [True, True]
    click(page, "More")
    assert shown() == [False, True]
    fill(page, **{"Prize 1: name": "A charger for any kind of phone"})
    fill(page, **{"Prize 1: name": "Charger", "Prize 2: detail": ""})
    assert shown() == [True, True]
