import tomllib

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication, QComboBox, QLabel

from fairgames.common.work import finish
from fairgames.fair.kinds import game_of, stall_of
from fairgames.fair.planning.plan import Planner
from fairgames.fair.sheets.report import report_of
from fairgames.files.presets import preset
from fairgames.files.rules_file import read_rules, write_rules
from fairgames.games.custom.following import followed
from fairgames.lesson.tally import Group, Tally
from fairgames.lesson.tally_file import tally_from_table, write_tally
from fairgames.lesson.tally_sheet import tally_sheet
from fairgames.ui.kit.answers import answers
from fairgames.ui.rules.custom.fairness import FairnessPart
from tests.odds_screen import figures, filled
from tests.screen import click, find, find_all, go, words
from tests.sheets.odds.test_choices import SAFE_OR_RISKY


def pick(page, text):
    box = find(page, "Strategy", QComboBox)
    box.setCurrentText(text)
    box.activated.emit(box.currentIndex())


def opened(window, game, page):
    window.fairground.open_game(f"ready/{game}", page)
    return go(window, "My games", page)


def test_one_choice_is_shared_and_shows_only_where_there_is_one(window, qtbot):
    pick(opened(window, "monty-hall", "Odds"), "Stay")
    click(page := go(window, "My games", "Simulate"), "Run")
    qtbot.waitUntil(lambda: page.model.trials == 1_000 and filled(page), timeout=30_000)
    assert figures(page, "Probability") == ["33.33%"]
    assert figures(page, "Answer")[0].startswith("With Stay: ")
    click(page := go(window, "My games", "Questions"), "Answer it")
    qtbot.waitUntil(lambda: "1/3" in page.model.answer().headline, timeout=30_000)
    pick(page, "Switch")
    qtbot.waitUntil(lambda: "2/3" in page.model.answer().headline, timeout=30_000)
    for name in ("Odds", "Simulate", "Questions", "Tally"):
        assert not find_all(opened(window, "two-coins", name), "Strategy")


def test_races_are_simulated_against_their_own_theory(window, qtbot):
    page = opened(window, "horse-race", "Simulate")
    for chance in ("38.21%", "16.67%"):
        click(page, "Run")
        qtbot.waitUntil(lambda: page.model.trials == 1_000 and filled(page), timeout=30_000)
        assert figures(page, "Probability") == [chance]
        click(page, "Each trial is a whole race")


def test_pasted_columns_go_to_their_strategies(window, qtbot):
    page = opened(window, "monty-hall", "Tally")
    qtbot.waitUntil(lambda: bool(page.model.sheet), timeout=30_000)
    QApplication.clipboard().setText("\tStayed\tSwitched\nCar\t11\t21\nGoat\t19\t9")
    page.paste()
    qtbot.waitUntil(lambda: bool(page.model.sheet and page.model.sheet.compared), timeout=30_000)
    assert len(page.model.tally.groups) == 1
    assert "Stay: 11 of 30 (37%). Switch: 21 of 30 (70%)." in find(page, "By strategy", QLabel).text()
    assert [3 * sheet.rows[0].chance for sheet in page.model.sheet.compared] == [1, 2]


def test_goes_played_here_are_counted_by_what_was_done(fairground):
    fairground.open_game("ready/monty-hall")
    game = fairground.custom
    for switching in (True, False, True):
        game.choose("1")
        game.land()
        game.choose(game.rules.steps[3].options[game.go.options[-1]].name if switching else "1")
        game.land()
    tally = fairground.tallies[game].tally
    assert {names: sum(tally.following(names).pooled().values()) for names in tally.strategies()} == {
        ("Stay",): 1,
        ("Switch",): 2,
    }


@pytest.mark.parametrize(("name", "agreed"), [("pig", "Hold at 20"), ("higher-or-lower", "Always higher")])
def test_free_play_that_agrees_by_luck_is_held_to_no_theory(name, agreed):
    assert followed(preset(name), [""], [[agreed]]) == ()
    assert followed(preset(name), [agreed], [[]]) == (agreed,)
    sheet = finish(tally_sheet(Tally("a", "Class", preset(name), here=Group("", {"1": 50})), strategy=()))
    assert (sheet.goes, sheet.has_theory) == (50, False)


def test_strategies_travel_in_files_and_part_from_a_changed_one():
    rules = preset("monty-hall")
    tally = Tally("a", "Amy", rules, groups=(Group("", {"Switch\t1": 7, "Stay\t1": 3}),))
    file = tally_from_table(tomllib.loads(write_tally(tally)))
    pooled = Tally("b", "Class", rules).pooling(file.group, file.rules)
    assert pooled.following(("Switch",)).pooled() == {"1": 7}
    stay, switch = rules.strategies
    renamed = pooled.under(replace(rules, strategies=(stay, replace(switch, name="Swap"))))
    assert renamed.following(("Swap",)).pooled() == {"1": 7}
    assert pooled.under(replace(rules, strategies=(stay, replace(switch, lines=())))) is None


def test_a_stall_is_planned_against_best_unless_another_is_kept_with_it():
    rules = preset("monty-hall")
    best = stall_of(replace(rules, price=100, results=(replace(rules.results[0], pays=120), rules.results[1])))
    stay = stall_of(read_rules(write_rules(game_of(best.set(strategy=("Stay",))))))
    for stall, profit, told in ((best, 40_00, "against Best"), (stay, 120_00, "strategy Stay")):
        report = report_of(finish(Planner(stall.rules).forecast(stall)))
        assert (report.plan.mean_profit, told in report.note) == (profit, True)


def test_make_it_fair_allows_for_best_changing_its_choice(window, qtbot):
    window.fairground.open_rules(read_rules(SAFE_OR_RISKY), "Rules")
    page = go(window, "My games", "Rules")
    qtbot.waitUntil(lambda: page.findChild(FairnessPart).state.checks.odds is not None, timeout=30_000)
    click(page, "Make it fair")
    qtbot.waitUntil(lambda: "This game is fair. That is for the strategy “Best”" in words(page), timeout=30_000)
    assert window.fairground.custom.rules.results[0].pays == 300


def test_hidden_answers_take_best_off_the_list(window):
    page = opened(window, "pig", "Simulate")
    answers().set_hidden(True)
    box = find(page, "Strategy", QComboBox)
    shown = box.currentText(), box.findText("Best"), page.model.strategy.rules.played_by
    answers().reveal()
    assert shown == ("Random", -1, ("Random",))
    assert box.findText("Best") == 0
