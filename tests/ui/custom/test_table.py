"""What the felt shows and says in the Library's games, and that the keyboard stays in play."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QComboBox, QStyleOptionViewItem

from fairgames.files.presets import preset
from fairgames.games.custom.go import Go
from fairgames.ui.custom import boards, scenes
from fairgames.ui.kit.answers import answers
from fairgames.ui.kit.theme import theme
from fairgames.ui.pieces.art import MarkedArt
from tests.models.custom.playing import short_pig
from tests.pictures import wait_until_still
from tests.screen import cells, click, find, go, settle
from tests.ui.custom.test_choices import key, seat


def test_five_alike_by_keys_from_the_tabs_and_the_last_roll_stays(playing, window):
    page = playing("five-alike")
    window.tabs.tabBar().setFocus()
    for each in (Qt.Key.Key_Space, Qt.Key.Key_1, Qt.Key.Key_3):
        key(each)
    assert QApplication.focusWidget() is find(page, "Throw the rest")
    key(Qt.Key.Key_Return)
    key(Qt.Key.Key_Return)
    done = page.model.go
    assert [throw.option for throw in done.throws] == [None, 0b101, 0b101]
    assert [outcome.face for _, outcome in page.pieces.spread] == [face.label for face in done.faces(done.throws[-1])]


def test_a_digit_picks_while_the_keyboard_is_on_the_tabs(playing, window):
    page = playing("pick-your-numbers")
    window.tabs.tabBar().setFocus()
    for digit in (Qt.Key.Key_3, Qt.Key.Key_7, Qt.Key.Key_9):
        key(digit)
    assert (page.model.go.state.counters, page.model.goes) == ((3, 7, 9), 1)
    settle()

    click(page, "Play again")
    assert (find(page, "Result").text(), page.model.goes) == ("First number", 1)
    go(window, "My games", "Odds")
    window.tabs.tabBar().setFocus()
    key(Qt.Key.Key_3)
    assert not page.model.go.begun


def test_a_number_of_two_digits_is_typed_and_one_that_begins_it_waits_for_enter(playing):
    page = playing("pick-your-numbers")
    page.main_control().setFocus()
    for each in (Qt.Key.Key_1, Qt.Key.Key_0, Qt.Key.Key_1, Qt.Key.Key_Return, Qt.Key.Key_5):
        key(each)
    assert page.model.go.state.counters == (10, 1, 5)


def test_marked_dice_outlast_a_visit_to_another_game(playing):
    page = playing("five-alike")
    click(page, "Go")
    page.felt.table.buttons[1].click()
    playing("doubles")
    click(playing("five-alike"), "Throw the rest")
    assert page.model.go.throws[-1].option == 0b10


def test_a_die_is_picked_by_a_click_and_bears_its_owners_name(playing):
    page = playing("ring-of-dice")
    seat(page, 2, "Computer: No low faces")
    assert find(page, "Pick Red").accessibleDescription().split() == list("224499")
    click(page, "Pick Red")
    while not page.model.go.finished:
        click(page, "Go")
    (mine, own), (theirs, other) = ((art.tag, outcome.face) for art, outcome in page.pieces.spread)
    assert (mine, theirs) == ("You", "Computer")
    assert find(page, "What happened").text() == f"You got {own}. Computer got {other}."
    result = "You win" if own > other else "Computer wins"
    assert cells(find(page, "History")) == [
        ["1", f"You: Red › Computer: Green › You: {own}, Computer: {other}", result]
    ]
    click(page, "Play again")
    click(page, "Pick Blue")
    assert page.model.go.record == ((1,),)


def test_a_win_counts_though_the_opponent_changed_and_stays_its_winners(playing):
    page = playing(short_pig())
    model = page.model
    model.watch(False)
    model.set_seat(1, "Hold at 6")
    while not any(visit.player and visit.option is not None for visit in model.go.visits):
        model.choose("Hold") if "Hold" in model.offer.open else model.throw()
    assert not model.go.finished
    model.set_seat(1, "Random")
    while not model.go.finished:
        model.throw()
    headline, wins = find(page, "Result").text(), ["0 wins", "0 wins"]
    wins[model.go.ending.value - 1] = "1 win"
    assert [each.note for each in find(page, "Players").scene.seats] == wins
    model.set_seat(0, "Random")
    assert find(page, "Result").text() == headline


def test_best_does_not_show_its_hand_while_the_answers_are_hidden(playing):
    page = playing("monty-hall")
    seat(page, 1, "Computer: Best")
    box = find(page, "Player 1", QComboBox)
    answers().set_hidden(True)
    assert (page.model.computer.seats, box.currentText(), box.findData("Best")) == (("Random",), "Computer: Random", -1)
    answers().reveal()
    assert (page.model.computer.seats, box.currentText()) == (("Best",), "Computer: Best")


def test_all_the_rules_can_be_read_before_the_first_choice(playing):
    told = find(playing("pick-your-numbers"), "Rules of the game").toPlainText()
    assert told.startswith("First number: Choose a number from 1 to 10.")
    assert ("“Jackpot”" in told, "emember" in told, "o to" in told) == (True, False, False)


def test_the_rules_keep_their_order_and_the_mark_moves(playing):
    listed = find(page := playing("monty-hall"), "Rules of the game")
    before = listed.toPlainText()
    assert (before.startswith("Hide the car:"), listed.marked) == (True, "Choose a door.")
    click(page, "Door 1")
    assert (listed.toPlainText(), listed.marked) == (before, "Choose a door, but not the open door.")


def test_a_loss_is_yours_and_is_put_down_to_no_strategy_that_it_fitted_by_luck(playing):
    page = playing("higher-or-lower")
    click(page, "Start")
    while not page.model.go.finished:
        click(page, "Higher")
    assert (find(page, "Result").text(), find(page, "Results so far").text()) == ("You lose", "Win 0  ·  Lose 1")


def test_a_game_for_two_has_games_and_says_once_how_to_begin(playing):
    page = playing("two-player-pig")
    assert (find(page, "What happened").text().strip(), page.model.standing) == ("", "Pig for two: 0 games")
    assert (page.model.history.columns[0].title, page.felt.board.scene.headed) == ("Game", False)
    assert find(playing("snakes-and-ladders"), "What happened").text() == "Click the die, or press Go."


def test_the_history_cuts_between_moves(playing):
    history = find(page := playing("monty-hall"), "History")
    click(page, "Door 1")
    click(page, "Door 1")
    option, cell = QStyleOptionViewItem(), history.model().index(0, 1)
    option.rect.setWidth(option.fontMetrics.horizontalAdvance("… › chose 1 and a bit"))
    history.itemDelegateForColumn(1).initStyleOption(option, cell)
    assert option.text.strip() == "… › chose 1"


def test_the_keyboard_starts_on_roll_returns_to_it_and_tabs_from_the_die_to_it(window):
    window.fairground.open_rules(short_pig())
    page = go(window, "My games")
    assert QApplication.focusWidget() is find(page, "Roll")
    page.model.watch(False)
    page.model.set_seat(1, "Random")
    while not page.model.go.state.player:
        key(Qt.Key.Key_H if page.model.go.options else Qt.Key.Key_R)
    assert QApplication.focusWidget() is page.pieces
    while page.model.go.state.player and not page.model.go.finished:
        page.model.throw()
    assert QApplication.focusWidget() is page.felt.choices.buttons[0]
    page.pieces.setFocus()
    key(Qt.Key.Key_Tab)
    assert QApplication.focusWidget() is page.felt.choices.buttons[0]


def test_odds_points_to_a_games_questions(window):
    window.fairground.open_game("ready/screening-test", "Odds")
    wait_until_still(window)
    click(window, "This game’s questions are answered on Questions")
    assert window.panel.page_name == "Questions"


def test_write_a_strategy_scrolls_to_it_though_rules_last_showed_a_short_game(playing, window):
    theme().scale = 1.5
    try:
        theme().apply()
        go(window, "My games", "Rules")
        go(window, "My games", "Library")
        click(playing(short_pig()), "Write a strategy")
        wait_until_still(window)
        assert not find(window, "Add strategy").visibleRegion().isEmpty()
    finally:
        theme().scale = 1
        theme().apply()


def test_the_doors_say_which_stays_and_which_switches():
    asked = Go(rules := preset("monty-hall")).replay([(1,), (0,), (2,)])
    offer = scenes.Offer(asked.step, rules.steps[asked.step].options, frozenset("12"))
    doors = scenes.doors_scene(asked, scenes.doors_of(rules), offer).doors
    assert [door.marks for door in doors] == [("Stay",), ("Switch",), ()]


def test_the_felt_shows_what_is_played_for():
    assert [it.value for it in scenes.figures_scene(Go(preset("higher-or-lower"))).figures] == [scenes.UNSET, "0 of 4"]
    assert boards.board_scene(Go(preset("random-walk")), ["You"]).ends == ((1, "$1"), (9, "$5"))


def test_a_number_that_was_picked_is_ringed_even_in_a_loss():
    spread = scenes.spread_at(Go(preset("pick-your-numbers")).replay([(2,), (6,), (9,), (0, 6, 5)]))
    assert [outcome.face for art, outcome in spread if isinstance(art, MarkedArt) and art.lit] == ["7"]


def test_a_horse_can_be_picked_before_a_race_and_races_won_are_counted(playing, qtbot):
    page = playing(replace(preset("horse-race"), race=2))
    qtbot.waitUntil(lambda: page.felt.board.scene is not None, timeout=30_000)
    model, winners = page.model, []
    for horse in ("7", "5", "9"):
        click(page, f"Pick {horse}")
        while not model.race.winner:
            model.throw()
            assert bool(page.felt.board.buttons) == bool(model.race.winner)
        winners.append(model.race.winner)
        picked = "the winner" if winners[-1].value == int(horse) else f"Horse {horse}"
        assert find(page, "What happened").text().startswith(f"You picked {picked}.")
    model.throw()
    model.start_again()
    assert sorted(model.races_won.elements(), key=str) == sorted(winners, key=str)
    assert f"{winners[0].label} ({winners.count(winners[0])})" in find(page, "Results so far").text()


def test_write_a_strategy_leads_to_its_button_on_rules(playing, window):
    click(playing("pig"), "Write a strategy")
    assert (window.panel.page_name, QApplication.focusWidget().accessibleName()) == ("Rules", "Add strategy")


@pytest.mark.parametrize(("begun", "page_name"), [(True, "Play"), (False, "Library")])
def test_a_go_in_progress_is_back_on_the_table_with_its_coach(
    playing, window, open_fairground, open_window, begun, page_name
):
    page = playing("monty-hall")
    click(page, "Coach")
    if begun:
        click(page, "Door 1")
    window.close()
    again = open_window(open_fairground(seed=None))
    model = again.fairground.custom
    assert (again.panel.page_name, model.computer.coaching, "in progress" in model.standing) == (page_name, True, begun)
