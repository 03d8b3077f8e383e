"""Games with choices, players, boards and races, played by mouse and keys."""

import re
from random import Random

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox

from fairgames import api
from fairgames.analysis.exact.custom import policies
from fairgames.analysis.exact.custom.odds import TooLargeError
from fairgames.files.presets import preset
from fairgames.models.custom import pacer
from fairgames.models.custom.seats import computers_for
from fairgames.ui.kit.answers import answers
from fairgames.ui.kit.theme import theme
from tests.choice_games import choice_game as random_game
from tests.models.custom.playing import choice_game, short_pig
from tests.screen import cells, click, find, find_all, go, scroller, settle
from tests.soak import times

GAMES = times(quick=12, long=150)


@pytest.fixture
def hasty(monkeypatch):
    for name in ("COMPUTER_MS", "FOLLOW_ON_MS", "RACE_MS"):
        monkeypatch.setattr(pacer, name, 0)


def seat(page, player, text):
    box = find(page, f"Player {player}", QComboBox)
    box.setCurrentIndex(place := box.findText(text))
    box.activated.emit(place)


def key(which):
    QTest.keyClick(QApplication.focusWidget(), which)
    settle()


def solved(page, qtbot):
    qtbot.waitUntil(lambda: page.model.computer.finder.best is not None, timeout=60_000)


def test_a_plain_game_shows_none_of_this(playing):
    page = playing("doubles")
    shown = {each.accessibleName() or each.text() for each in page.findChildren(QAbstractButton) if each.isVisible()}
    assert shown == {"Go", "Pieces"}
    assert not [box for box in page.findChildren(QComboBox) if box.isVisible()]
    assert find(page, "History")


def test_monty_hall_is_played_on_the_doors_alone(playing):
    page, cars = playing("monty-hall"), 0
    for goes in range(1, 7):
        click(page, "Door 2")
        (opened,) = [door for door in page.felt.table.scene.doors if door.behind is not None]
        assert (opened.label != "2", opened.behind, find(page, "Result").text()) == (True, "Goat", "Stay or switch?")
        assert not find(page, f"Door {opened.label}").isEnabled()
        click(page, f"Door {(other := 4 - int(opened.label))}")
        behind = [door.behind for door in page.felt.table.scene.doors]
        assert sorted(behind) == ["Goat", "Goat", "car"]
        assert find(page, "Result").text() == behind[other - 1].capitalize()
        cars += behind[other - 1] == "car"
        assert f"Switch: Car in {cars} of {goes} go" in find(page, "Results so far").text()


def test_keys_choose_and_the_keyboard_stays_on_the_felt(playing):
    page = playing("two-player-pig")
    seat(page, 2, "A person")
    page.main_control().setFocus()
    for throws in range(1, 16):
        key(Qt.Key.Key_Space if throws % 2 else Qt.Key.Key_R)
        assert len(page.model.go.throws) == throws
    while not page.model.go.options:
        key(Qt.Key.Key_1)
    state = page.model.go.state
    find(page, "Hold").setFocus()
    key(Qt.Key.Key_Space)
    assert page.model.go.state.counters[1 + state.player] == state.counters[1 + state.player] + state.counters[0]
    assert find(page, "Result").text() == f"Player {2 - state.player}’s turn"
    assert QApplication.focusWidget() is find(page, "Roll")


def test_dice_are_kept_by_click_or_key_and_stay_kept(playing):
    page = playing("five-alike")
    click(page, "Go")
    first = page.model.go.throws[-1].shown
    page.felt.table.buttons[0].click()
    page.felt.table.buttons[1].setFocus()
    for digit in (Qt.Key.Key_4, Qt.Key.Key_5, Qt.Key.Key_5):
        key(digit)
    click(page, "Throw the rest")
    assert [each.isChecked() for each in page.felt.table.buttons] == [True, False, False, True, False]
    click(page, "Go")
    assert (page.model.go.finished, page.model.go.throws[-1].shown[::3]) == (True, first[::3])


def test_large_text_leaves_the_choices_in_sight(playing):
    page = playing(short_pig())
    theme().scale = 1.5
    try:
        theme().apply()
        click(page, "Coach")
        settle()
        assert scroller(page.window()).verticalScrollBar().maximum() == 0
    finally:
        theme().scale = 1
        theme().apply()


def test_49_numbers_fit(playing):
    page = playing(choice_game("monty-hall", ("1-3", "1-49"), ('kind = "doors"', 'kind = "spinner"')))
    click(page, "49")
    settle()
    assert sum(each.isEnabled() for each in page.felt.choices.buttons) == 48
    assert (page.width() <= 1280, scroller(page.window()).verticalScrollBar().maximum()) == (True, 0)


@pytest.mark.usefixtures("hasty")
def test_the_computer_plays_as_the_api_does_and_the_score_is_kept(playing, qtbot):
    page = playing(rules := short_pig())
    seat(page, 1, "Computer: Hold at 6")
    for goes in range(1, 6):
        click(page, "Go")
        qtbot.waitUntil(lambda goes=goes: page.model.goes == goes, timeout=60_000)
    plays = api.play(rules, 5, seed=1, strategy=("Hold at 6", "Best"))
    for row, played in zip(page.model.history.rows, plays, strict=True):
        visits = row.taken_up(rules).visits
        acts = [str(it.shown[0] + 1) if it.shown else ("Roll", "Hold")[it.option] for it in visits]
        assert acts == re.findall(r"Roll|Hold|(?<!\()\d", played.text)[:-1]
    wins = [sum(each.result == f"Winner {player}" for each in plays) for player in (1, 2)]
    assert [int(each.note.split()[0]) for each in find(page, "Players").scene.seats] == wins
    assert find(page, "Result").text() == f"Computer {plays[-1].result[-1]} wins"


@pytest.mark.usefixtures("hasty")
def test_the_computer_waits_while_the_page_is_out_of_sight(playing, qtbot, window):
    page = playing("snakes-and-ladders")
    page.felt.press()
    turn = page.model.go
    assert find(page, "Result").text() == "Computer’s turn"
    window.panel.show_page("Library")
    qtbot.wait(30)
    assert page.model.go is turn
    go(window, "My games", "Play")
    qtbot.waitUntil(lambda: find(page, "Result").text() == "Your turn")
    assert [token.square for token in page.felt.board.scene.tokens] == list(page.model.go.state.counters)


@pytest.mark.usefixtures("hasty")
@pytest.mark.parametrize("too_large", [True, False])
def test_another_strategy_stands_in_for_a_best_that_is_stopped_or_too_large(playing, qtbot, monkeypatch, too_large):
    def never(rules):
        while not too_large:
            yield
        raise TooLargeError("It is too large.")

    with monkeypatch.context() as patched:
        patched.setattr(policies, "best_policy", never)
        page = playing(short_pig())
        while page.model.computer.is_persons(page.model.go):
            page.model.choose("Hold" if page.model.go.options else "Roll")
        if not too_large:
            qtbot.waitUntil(lambda: bool(find_all(page, "Stop")))
            click(page, "Stop")
        computer = page.model.computer
        qtbot.waitUntil(lambda: computer.finder.given_up and computer.is_persons(page.model.upcoming))
    told = find(page, "About Best").text()
    assert (told.endswith("plays Hold at 6 instead."), "too large" in told) == (True, too_large)
    if not too_large:
        click(page, "Work out Best")
        solved(page, qtbot)
        assert page.model.computer.seats == ("", "Best")


def test_the_coach_is_off_until_asked_for_and_is_an_answer(playing, qtbot):
    page = playing("monty-hall")
    click(page, "Door 1")
    assert not find_all(page, "Coach’s advice")
    click(page, "Coach")
    solved(page, qtbot)
    (other,) = page.model.offer.open - {"1"}
    assert re.findall(r"\d+%?", find(page, "Coach’s advice").text()) == [other, "67%", "1", "33%"]
    click(page, "Door 1")
    told = find(page, "Coach’s advice").text()
    assert ("Stay or switch?" in told, re.findall(r"\d+%?", told)) == (True, ["1", "33%", other, "67%"])
    answers().set_hidden(True)
    assert not find_all(page, "Coach’s advice") + find_all(page, "Coach")
    answers().reveal()
    click(page, "Door 1")
    click(page, f"Door {max(page.model.offer.open)}")
    assert find(page, "Coach’s advice").text() == "No choice could have been better."


@pytest.mark.usefixtures("hasty")
def test_a_race_lines_up_every_horse_and_runs_to_a_winner(playing, qtbot):
    page = playing(replace(preset("horse-race"), race=3))
    qtbot.waitUntil(lambda: page.felt.board.scene is not None, timeout=30_000)
    assert page.felt.board.scene.names == tuple(map(str, range(2, 13)))
    click(page, "Run race")
    qtbot.waitUntil(lambda: not page.model.pacer.racing, timeout=30_000)
    scene = page.felt.board.scene
    assert (sum(scene.counts), scene.counts[scene.winner]) == (page.model.goes, 3)
    assert find(page, "Result").text() == f"Horse {scene.names[scene.winner]} wins the race"


def test_balls_pile_up_one_or_a_hundred_at_a_time(playing):
    page = playing("galton-board")
    for control in ("Go", "Drop 100", "More"):
        click(page, control)
    slots = [row[1] for row in cells(find(page, "History"))]
    assert (len(slots), page.felt.table.scene.piles) == (101, tuple(slots.count(str(slot)) for slot in range(9)))


def test_any_game_plays_to_its_end_by_what_is_on_the_felt(playing, qtbot):
    for seed in range(GAMES):
        page, chance = playing(replace(random_game(seed), race=seed % 3)), Random(seed)
        model = page.model
        model.watch(False)
        for player in range(model.rules.players if computers_for(model.rules) else 0):
            model.set_seat(player, chance.choice(["", "", *computers_for(model.rules)]))
        model.set_coaching(True)
        model.computer.finder.resume()
        qtbot.waitUntil(lambda model=model: not model.computer.finder.busy, timeout=60_000)
        for _ in range(300):
            chance.choice(page.felt.controls or [find(page, "Go")]).click()
            if model.goes == 3:
                break
        assert model.goes == 3, seed
        assert not page.grab().isNull()
