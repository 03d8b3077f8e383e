import threading

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QLabel

from fairgames.analysis.kinds import simulation
from fairgames.files.presets import preset
from fairgames.games.two_up import TwoUp
from fairgames.models.questions.first import with_first_question
from fairgames.ui.kit.answers import answers
from fairgames.ui.kit.table_view import TableView
from tests import screen
from tests.odds_screen import filled, open_more, turn_to
from tests.screen import cells, click, find, find_all, go, scroller, type_in, words


@pytest.fixture
def settle(qtbot):
    def wait(page):
        qtbot.waitUntil(lambda: filled(page), timeout=60_000)
        screen.settle()
        return page

    return wait


def run(page, trials):
    type_in(page, "Trials", trials)
    click(page, "Run")
    return page


def shown(page, name):
    return find(page, name, QLabel).text()


def observed(page):
    return [int(row[1].replace(",", "")) for row in cells(page.findChild(TableView))]


@pytest.mark.parametrize("tab", ["Sweepstakes", "Chuck-a-luck", "TwoUP"])
def test_runs_add_up_until_the_sample_is_cleared(window, settle, tab):
    page = settle(go(window, tab, "Simulate"))
    assert "press Run" in shown(page, "Answer")
    click(page, "100")
    click(page, "Run")
    first = observed(settle(page))
    settle(run(page, "2,000"))
    assert (shown(page, "Trials done"), sum(observed(page))) == ("2,100", 2_100)
    assert shown(page, "Answer").startswith("After 2,100")
    assert page.size() == scroller(window).maximumViewportSize()
    click(page, "Clear")
    assert (shown(settle(page), "Trials done"), sum(observed(page))) == ("0", 0)
    assert observed(settle(run(page, "100"))) != first
    assert "Seed 1, series 2." in words(open_more(page))


def test_the_page_gives_the_simulators_sample_for_its_seed(window, fairground, settle):
    page = settle(run(go(window, "TwoUP", "Simulate"), "500"))
    assert shown(page, "Experimental mean") == f"{simulation(fairground.two_up.rules, 500, fairground.seed).mean:.2f}"
    assert shown(page, "Expected value") == "427.01"
    turn_to(open_more(page), "Pictures", "Bankroll paths")
    assert len(find(page, "Bankroll paths chart").chart.series) == 36


@pytest.mark.parametrize(
    ("tab", "typed", "limit"),
    [("TwoUP", "", "10,000,000"), ("TwoUP", "10000001", "10,000,000"), ("Sweepstakes", "0", "1,000,000,000")],
)
def test_wrong_trials_get_a_message_naming_the_limit(window, tab, typed, limit):
    page = run(go(window, tab, "Simulate"), typed)
    assert f"from 1 to {limit}." in words(page)
    assert not page.model.running


def test_stop_keeps_what_has_been_counted(window, qtbot, settle):
    page = run(go(window, "TwoUP", "Simulate"), "10,000,000")
    qtbot.waitUntil(lambda: page.model.trials > 1_000, timeout=30_000)
    assert find_all(page, "Progress")
    click(page, "Stop")
    counted = page.model.trials
    assert sum(observed(settle(page))) == counted < 10_000_000
    assert not find_all(page, "Progress")
    assert sum(observed(settle(run(page, "10")))) == counted + 10


def test_run_in_mid_run_is_neither_lost_nor_different(window, fairground, qtbot, settle):
    page = run(go(window, "Chuck-a-luck", "Simulate"), "30,000,000")
    qtbot.waitUntil(lambda: page.model.trials > 0, timeout=30_000)
    click(page, "Run")
    go(window, "TwoUP", "Play")
    qtbot.waitUntil(lambda: not page.model.busy, timeout=30_000)
    hurried = observed(settle(go(window, "Chuck-a-luck", "Simulate")))
    fairground.set_seed(1)
    settle(run(settle(run(page, "30,000,000")), "30,000,000"))
    assert (observed(page), sum(hurried)) == (hurried, 60_000_000)


@pytest.mark.parametrize(
    "change",
    [
        lambda fairground: fairground.two_up.set_rules(replace(fairground.two_up.rules, bankroll=50_00)),
        lambda fairground: fairground.set_seed(2),
        lambda fairground: fairground.start_afresh(),
    ],
)
def test_new_rules_or_a_new_seed_clear_the_sample_even_in_mid_run(window, fairground, qtbot, settle, change):
    page = run(go(window, "TwoUP", "Simulate"), "10,000,000")
    qtbot.waitUntil(lambda: page.model.trials > 0, timeout=30_000)
    change(fairground)
    assert shown(settle(page), "Trials done") == "0"
    assert (page.model.sample.rules, page.model.sample.seed) == (fairground.two_up.rules, fairground.seed)


def test_hiding_the_answers_in_mid_run_keeps_the_run_and_takes_the_theory_away(window, qtbot, settle):
    page = settle(run(go(window, "Chuck-a-luck", "Simulate"), "1,000"))
    run(page, "20,000,000")
    try:
        answers().set_hidden(True)
        assert not find_all(page, "Expected value")
        assert shown(settle(page), "Answer") == "These are the experimental results of 20,001,000 rolls."
        assert [len(row) for row in cells(find(page, "Experimental results", TableView))] == [3] * 4
        click(page, "Reveal")
        assert (shown(settle(page), "Expected value"), shown(page, "Trials done")) == ("-$0.05 (-$5/108)", "20,001,000")
    finally:
        answers().reveal()


def test_trials_do_not_wait_for_a_slow_theory(window, fairground, qtbot):
    stakes = tuple(100 * stake for stake in (1, 2, 3, 5, 7, 11, 499, 500))
    fairground.two_up.set_rules(TwoUp("Slow", 1_000_00, stakes, 19, target=20_000_00))
    page = run(go(window, "TwoUP", "Simulate"), "10")
    qtbot.waitUntil(lambda: "experimental results of 10 punters" in shown(page, "Answer"), timeout=60_000)
    assert "still being worked out" in words(page)


def test_a_custom_game_is_counted_by_named_result(window, fairground, settle):
    fairground.custom.set_rules(preset("horse-race"))
    window.fairground.simulations[window.fairground.custom].run_races(False)
    page = settle(run(go(window, "My games", "Simulate"), "3,600"))
    table = cells(find(page, "Experimental and theoretical", TableView))
    assert [row[0] for row in table] == [f"Horse {number}" for number in range(2, 13)]
    assert (sum(observed(page)), table[5][3:], shown(page, "Probability")) == (3_600, ["16.67%", "600.0"], "16.67%")
    assert shown(page, "Answer").startswith("After 3,600 goes, the gap")
    fairground.custom.set_rules(preset("lucky-seven"))
    assert (shown(settle(page), "Trials done"), shown(page, "Expected value")) == ("0", "$0.00")


def test_closing_in_mid_run_leaves_nothing_running(window, fairground, qtbot):
    def workers():
        return [thread for thread in threading.enumerate() if thread.name.startswith("simulation")]

    page = run(go(window, "Sweepstakes", "Simulate"), "1,000,000,000")
    qtbot.waitUntil(lambda: page.model.trials > 0, timeout=30_000)
    assert workers()
    window.close()
    fairground.close()
    assert not workers()


def test_trials_outlast_any_edit_that_leaves_the_odds_alone(window, fairground, settle):
    fairground.open_game("ready/same-colour")
    game, page = fairground.custom, settle(go(window, "My games", "Simulate"))
    game.set_rules(game.rules.without_questions)
    counts = observed(settle(run(settle(page), "1,000")))
    game.set_rules(replace(game.rules, title="Socks"))
    assert observed(settle(page)) == counts
    assert "press Clear" not in words(page)
    game.set_rules(with_first_question(game.rules))
    assert observed(settle(page)) == counts
    assert "press Clear" in words(page)
    click(page, "Clear")
    settle(run(settle(page), "100"))
    assert "press Clear" not in words(page)
    assert shown(page, "Answer").startswith("Of 100 goes")
    # A lone question has the figures, so the table keeps to the results.
    assert sum(observed(page)) == 100
    game.set_rules(replace(game.rules, price=5))
    assert shown(settle(page), "Trials done") == "0"
