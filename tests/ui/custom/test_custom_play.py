import re

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QWidget

from fairgames.common.money import Currency
from fairgames.files.presets import custom_names, preset
from fairgames.files.rules_file import load_rules, read_rules
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.go import Go
from fairgames.games.custom.pieces import Piece
from fairgames.games.custom.readings import Reading
from fairgames.games.custom.results import Result
from fairgames.games.custom.steps import Condition, Rule, Step
from fairgames.games.custom.values import Values
from fairgames.sheets.words.custom_play import standing, telling_pieces
from fairgames.ui.custom import play
from fairgames.ui.kit.answers import answers
from fairgames.ui.kit.theme import theme
from tests.models.custom.test_earlier_plays import EARLIER
from tests.screen import cells, click, find, find_all, scroller, settle, words

TOMBOLA = """
format = 2
game = "custom"
title = "<b>Tombola</b>"
price = 0.5
pieces.tickets = { kind = "bag", faces = "1-5", put_back = "never" }
steps = [{ name = "Draw", throw = { tickets = 1 }, rules = [{ when = { A = 5 }, then = "Jar" }] }]
results.Jar = { prizes = { Jam = 2 } }
"""


def all_said(page):
    shown = [each for each in page.findChildren(QWidget) if each.isVisible()]
    spoken = " ".join(f"{each.accessibleName()} {each.accessibleDescription()} {each.toolTip()}" for each in shown)
    return f"{words(page)} {spoken} {find(page, 'Rules of the game').toPlainText()} {cells(find(page, 'History'))}"


def test_a_click_plays_a_go_and_the_page_tells_it(playing):
    page = playing(preset("same-colour", Currency("GBP")))
    assert find(page, "Result").text() == "Take two balls"
    gain = 0
    for number, control in enumerate(["Pieces", "Go"] * 5, 1):
        click(page, control)
        first, second = (outcome.face for _, outcome in page.pieces.spread[1:])
        result = "Same" if first == second else "Different"
        gain += 1 if first == second else -1
        assert find(page, "Result").text() == result
        assert find(page, "Rules of the game").marked.endswith("you win £2." if first == second else "nothing.")
        assert cells(find(page, "History"))[0][:3] == [str(number), f"{first}, {second}", result]
        assert find(page, "Running gain").text() == f"{'-' * (gain < 0)}£{abs(gain)}.00"


def test_quick_clicks_each_count_once_and_totals_wait_for_the_landing(playing, qtbot):
    page = playing("doubles")
    theme().animated = True
    window = page.window()
    for landed, control in enumerate([page.pieces, find(page, "Go", QAbstractButton)] * 4):
        spot = control.mapTo(window, control.rect().center())
        QTest.mouseClick(window.windowHandle(), Qt.MouseButton.LeftButton, pos=spot)
        assert (page.model.goes, page.pieces.moving, find(page, "Result").text()) == (landed, True, " ")
    for _ in range(3):
        QTest.keyClick(window.windowHandle(), Qt.Key.Key_Space)
    qtbot.waitUntil(lambda: not page.pieces.moving, timeout=30_000)
    assert (find(page, "Goes played").text(), len(cells(find(page, "History")))) == ("11", 11)


def test_a_go_of_several_throws_shows_the_throw_and_the_score(playing, monkeypatch):
    page, said = playing(load_rules(EARLIER / "pig.toml")), []
    monkeypatch.setattr(play, "announce", lambda widget, text: said.append(text))
    rolls = []
    while len(rolls) < 3:
        click(page, "Go")
        rolls = [] if page.model.go.finished else [*rolls, int(page.pieces.spread[0][1].face)]
    assert find(page, "Step and score").text().split() == ["Throw", "3", "·", "Score", str(sum(rolls))]
    assert (find(page, "Result").text(), f"The score is {sum(rolls)}." in said[-1]) == ("Throw again", True)
    click(page, "Play to the end")
    assert find(page, "Result").text().startswith(("Bust", "Bank"))


def test_the_rule_that_decided_is_marked_and_the_next_step_named(playing):
    page = playing("craps")
    while not page.model.go.step or page.model.go.finished:
        click(page, "Go")
    point = sum(int(outcome.face) for _, outcome in page.pieces.spread)
    assert find(page, "Result").text() == "Next: Chase the point"
    assert find(page, "Rules of the game").marked.endswith("go to “Chase the point”.")
    assert [(each.name, each.value) for each in find(page, "Counters").scene.figures] == [("point", str(point))]


def test_a_game_of_chances_only_never_mentions_money(playing):
    page = playing(replace(preset("horse-race"), race=0))
    for _ in range(20):
        click(page, "Go")
    assert not re.findall(r"\$|\b(?:gain|pay|cost|free).{0,30}", all_said(page).lower())
    (bars,) = find(page, "Chart of your goes").chart.series
    assert sum(bars.y) == 20


def test_a_secret_stays_one_until_the_reveal(playing):
    page = playing("mystery-bag")
    answers().set_hidden(True)
    click(page, "Go")
    covered = page.pieces.grab().toImage()
    assert "5 red" not in all_said(page)
    answers().reveal()
    assert "5 red" in all_said(page)
    assert page.pieces.grab().toImage() != covered


def test_a_tombolas_tickets_stay_out_until_they_are_put_back(playing):
    page = playing(read_rules(TOMBOLA))
    told = {}
    for _ in range(5):
        click(page, "Go")
        told[page.pieces.spread[1][1].face] = find(page, "What happened").text()
    assert (sorted(told), told["5"]) == (list("12345"), "You win: 2 × Jam.")
    assert "<b>Tombola</b>" in words(page)
    click(page, "Put all back")
    assert page.model.go.weights_in(page.model.rules.tombola) == (1,) * 5
    assert not find_all(playing("doubles"), "Put all back")


def test_reset_can_be_undone(playing):
    page = playing("lucky-seven")
    click(page, "Go")
    click(page, "Reset")
    assert (find(page, "Goes played").text(), find(page, "Running gain").text()) == ("0", "$0.00")
    page.model.undo_stack.undo()
    assert find(page, "Goes played").text() == "1"


def test_every_ready_made_game_plays_and_fits(playing):
    for name in custom_names():
        page = playing(name)
        for player in range(page.model.rules.players if page.model.rules.has_choice else 0):
            page.model.set_seat(player, "Random")
        page.model.play_out()
        while not page.model.go.finished:
            page.model.play_out()
        settle()
        assert page.model.rules.players > 1 or find(page, "Result").text() == page.model.go.ending.name
        assert (page.width() <= 1280, scroller(page.window()).verticalScrollBar().maximum()) == (True, 0)
        thrown = page.pieces if page.pieces.isVisible() else page.felt.table
        assert thrown.height() > 2 * find(page, "Result").height(), name


def test_the_pieces_that_counted_are_ringed():
    def ringed(name, *shown):
        return telling_pieces(Go(preset(name)).replay([shown]))

    assert ringed("six-in-four", 5, 0, 5, 2) == {0, 2}
    assert ringed("six-in-four", 1, 0, 3, 2) == set()
    assert ringed("birthdays", *range(22), 7) == {7, 22}


def test_what_was_read_and_won_is_told():
    rules = preset("lucky-seven")
    assert standing(Go(rules).replay([(2, 3)])).detail == "The total is 7. It pays $6.00, so you gain $5.00."
    assert standing(Go(rules).replay([(2, 2)])).detail == "The total is 6. You lose $1.00."
    assert standing(Go(replace(rules, price=6_00)).replay([(2, 3)])).detail == "The total is 7. You break even."


def test_a_long_list_of_rules_is_written_in_turns_and_a_late_rule_is_marked(playing, qtbot):
    rules = [Rule((Condition(Reading("total"), Values(str(number))),), "Early") for number in range(1, 171)]
    step = Step("Draw", (("ball", 1),), (*rules, Rule((), "Late")))
    page = playing(
        CustomGame("Long", (Piece("ball", "bag", (("500", 1),)),), (step,), (Result("Early"), Result("Late")))
    )
    click(page, "Go")
    listed = find(page, "Rules of the game")
    qtbot.waitUntil(lambda: "Late" in listed.marked)
    lines = listed.toPlainText().splitlines()
    assert len(lines) == 171
    assert lines[-1] == listed.marked
    assert all(f" {number}," in line for number, line in enumerate(lines[:-1], 1))
