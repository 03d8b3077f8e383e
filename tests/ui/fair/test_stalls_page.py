import pytest
from msgspec.structs import replace
from PySide6.QtGui import QColor, QImage
from PySide6.QtWidgets import QAbstractScrollArea
from scipy.stats import binom

from fairgames.common.money import Currency
from fairgames.ui.kit.answers import answers
from fairgames.ui.kit.theme import theme
from tests.fair.planning.stalls import sample
from tests.screen import find, find_all, scroller, words
from tests.ui.fair.volunteer import Volunteer


@pytest.fixture
def ducks(volunteer):
    volunteer.model.open(sample("hook-a-duck"))
    return volunteer.wait()


def test_an_empty_tab_says_what_to_do_first(volunteer):
    assert "choose your first stall" in words(volunteer.page)
    assert not find_all(volunteer.page, "Print the pack…")
    for page in ("Shopping list", "Count-up"):
        assert "Add one on the Stalls page" in volunteer.go(page).reads("Answer")


def test_the_answer_comes_first_and_the_chart_is_behind_more(ducks):
    assert ducks.reads("Answer") == (
        "Spend £112.40 on prizes and £8.00 on other costs. Expect to raise about £30. You break even after 241 goes."
    )
    assert [ducks.reads(name) for name in ("Wet day", "Profit")] == ["-£45.40", "£29.60"]
    assert ducks.reads("To buy: Lolly") == "Needs 260. Buy 13 packs of 20: £26.00."
    assert not find_all(ducks.page, "Profit chart")
    ducks.click("More").type("Confidence", "99")
    assert find(ducks.page, "Profit chart").chart
    assert ducks.reads("To buy: Lolly").startswith(f"Needs {binom.ppf(0.99, 300, 5 / 6):.0f}.")


def test_an_offer_an_estimate_and_a_target(ducks):
    ducks.click("Special offer").type("Share of goes sold by the offer", "60")
    assert ducks.reads("What a go brings") == "A go brings £0.40 on average."
    ducks.click("Special offer").type("Stall target", "£100")
    assert ducks.reads("Price for the target") == "To raise £100, charge 80p a go."
    assert ducks.click("Charge this price").reads("Price") == "£0.80"
    ducks.click("Estimate the goes").type("Hours open", "1,5")
    ducks.type("Seconds a go", "30")
    assert ducks.reads("Goes") == "180"


def test_ducks_and_prizes_are_changed_in_place(ducks):
    ducks.type("How many 1", "10")
    assert ducks.reads("Chance 1") == "2 in 7"
    ducks.click("Add a prize").type("Result 1", "Golden duck")
    ducks.type("Wins 1", "Big bear + 2 lollies + 50p")
    assert ducks.reads("To buy: Big bear").endswith("Type what it costs, or how many you have.")
    ducks.type("You have: Big bear", "8")
    assert "you have only 8. The chance of running out is 60%, likely by go " in ducks.reads("Warnings")
    assert ducks.reads("Wins 1") == "Big bear + 2 × Lolly + £0.50"
    ducks.click("Remove 1")
    assert {item.name for item in ducks.model.stall.items} == {"Small teddy", "Lolly"}


def test_the_tombolas_quick_start(volunteer):
    volunteer.click("Tombola from the prizes I have…")
    assert "1 to 405, and 81 of them win" in find(volunteer.dialog(), "Tickets needed").text()
    volunteer.answer("Make the tombola", Prize="Jam jar")
    assert [volunteer.reads(f"Chance {row}") for row in (1, 2, 3)] == ["1 of 405", "80 of 405", "324 of 405"]
    assert volunteer.reads("Answer") == "There is nothing to buy. Expect to raise about £150."
    # The hamper was left as the dialog's example.
    assert [volunteer.reads(f"You have: {name}") for name in ("Jam jar", "Hamper")] == ["80", ""]
    volunteer.type("Cost: Hamper", "20")
    assert volunteer.reads("Profit") == "£130.00"


@pytest.mark.parametrize(
    ("name", "text", "told"),
    [
        ("Goes", "401000", "1 to 100,000"),
        ("Price", "5 bob", "not an amount"),
        ("Price", "5 €", "change Currency"),
        ("Tickets", "99999", "2 to 5,000"),
        ("Winning numbers 1", "1, blue", "winning numbers"),
        ("Wins 1", "Cake + £1.234", "could mean two amounts"),
        ("Stall name", "x" * 61, "limit is 60"),
        ("Visitors", "50 lots", "whole number"),
    ],
)
def test_a_refused_value_is_explained_and_changes_nothing(volunteer, name, text, told):
    before = volunteer.add("Tombola").model.fair
    assert told in volunteer.type(name, text)
    assert (volunteer.model.fair, volunteer.model.undo_stack.count()) == (before, 1)


def test_what_is_half_typed_leaves_no_trace(volunteer):
    volunteer.add("Tombola").type("Tickets", "1000")
    assert [volunteer.reads(name) for name in ("Goes", "Winning numbers 1", "Chance 2")] == [
        "300",
        "300",
        "199 of 1,000",
    ]
    volunteer.model.undo_stack.undo()
    assert volunteer.wait().reads("Tickets") == "300"


def test_fairs_are_named_removed_brought_back_and_kept(volunteer, open_fairground, open_window, qtbot):
    volunteer.add("Raffle").pick("Fair options", "Rename…").answer("OK", Name="Summer")
    volunteer.pick("Fair options", "New fair…").answer("OK", Name="Winter").add("Six sixes", "Lucky dip", "Raffle")
    volunteer.select("Six sixes").pick("This stall", "Remove").type("Price", "70p")
    kept = dict(volunteer.model.fairs)
    assert volunteer.pick("Fair options", "Remove").model.fair.title == "Summer"
    volunteer.model.undo_stack.undo()
    volunteer.window.close()
    fairground = open_fairground()
    again = Volunteer(open_window(fairground), fairground, qtbot)
    assert (again.model.fairs, again.model.fair.title, again.reads("Price")) == (kept, "Winter", "£0.70")


def test_nothing_is_converted_in_silence(ducks):
    find(ducks.page, "Currency").chosen.emit(Currency("EUR"))
    assert "Nothing is converted" in ducks.dialog().informativeText()
    assert ducks.answer("Cancel").model.fair.currency.code == "GBP"
    ducks.pick("Add a stall", "From the Library", "Sweepstakes", "County fair sweepstakes")
    assert "is in USD, and this fair in GBP" in ducks.dialog().text()
    ducks.answer("Keep the numbers").click("Leftovers can be returned or reused").type("Price", "22")
    assert ducks.reads("Profit") == "£222.44"
    ducks.model.open(sample("six-sixes"))
    assert [fair.currency.code for fair in ducks.wait().model.fairs.values()] == ["GBP", "EUR"]
    assert "Nothing is converted" in words(ducks.window)
    assert "It is won on 0.64% of days" in ducks.reads("To buy: Bike")


def test_a_stall_whose_rules_were_changed_comes_back_from_the_library(volunteer, fairground):
    volunteer.add("Tombola").pick("This stall", "Play a copy")
    rules = fairground.custom.rules
    fewer = replace(rules.pieces[0], contents=rules.pieces[0].contents[:100])
    fairground.custom.set_rules(replace(rules, title="Small tombola", pieces=(fewer,)))
    volunteer.go("Stalls").pick("Add a stall", "From the Library", "Small tombola")
    assert [volunteer.reads(name) for name in ("Goes", "Tickets", "Cost: Jar of sweets")] == ["300", "100", "£0.80"]
    assert volunteer.reads("Warnings") == "Hamper: it can never be won, so none is on the shopping list."


def test_a_picture_of_ones_own_is_shrunk_and_kept(ducks, tmp_path, qtbot):
    photo = QImage(3_000, 2_000, QImage.Format.Format_RGB32)
    photo.fill(QColor("teal"))
    photo.save(str(path := tmp_path / "photo.jpg"))
    box = find(ducks.page, "Picture")
    box.activated.emit(box.count() - 1)
    ducks.choose_file(path)
    qtbot.waitUntil(lambda: bool(ducks.model.stall.settings.sign.own_picture), timeout=30_000)
    assert QImage.fromData(ducks.model.stall.settings.sign.own_picture).size().toTuple() == (1_200, 800)
    path.write_text("no picture")
    box.activated.emit(box.count() - 1)
    ducks.choose_file(path)
    qtbot.waitUntil(lambda: "photo.jpg cannot be used as a picture" in words(ducks.window), timeout=30_000)


def test_hidden_answers_hide_the_plan(ducks):
    ducks.click("More")
    answers().set_hidden(True)
    try:
        for page in ("Stalls", "Shopping list", "Count-up"):
            shown = words(ducks.go(page).page)
            assert "Answers are hidden" in shown
            assert not [figure for figure in ("112.40", "29.60", "1 in 6", "260") if figure in shown]
        assert ducks.go("Stalls").table("Stalls") == [["Hook-a-duck", "–", "–", "–"]]
    finally:
        answers().reveal()


def test_nothing_scrolls_sideways_at_large_text(volunteer, qtbot):
    volunteer.add("Hook-a-duck", "Raffle", "Tombola").click("Special offer").click("More")
    volunteer.type("Stall name", "The parents' and friends' grand bottle tombola")
    theme().scale = 1.5
    theme().apply()
    try:
        for page, stall in (("Stalls", 2), ("Stalls", 1), ("Shopping list", 0), ("Count-up", 0)):
            volunteer.go(page).model.select(stall)

            def sideways():
                areas = volunteer.window.findChildren(QAbstractScrollArea)
                return [area for area in areas if area.isVisible() and area.horizontalScrollBar().maximum()]

            qtbot.wait(50)
            qtbot.waitUntil(lambda: not sideways(), timeout=10_000)
            # The form scrolls by itself, and the totals beside it stay in sight.
            qtbot.waitUntil(lambda: not scroller(volunteer.window).verticalScrollBar().maximum())
    finally:
        theme().scale = 1.0
        theme().apply()


@pytest.mark.parametrize(
    ("sold", "chances"),
    [("300", ["1 of 300"] * 3 + ["297 of 300"]), ("2", ["1 of 2", "1 of 2", "never", "never"])],
)
def test_a_raffles_chances_are_among_the_tickets_sold(volunteer, sold, chances):
    volunteer.add("Raffle").type("Goes", sold)
    assert [volunteer.reads(f"Chance {number}") for number in range(1, 5)] == chances


def test_a_stall_that_loses_is_offered_a_price_that_covers_its_costs(ducks):
    ducks.type("Price", "10p")
    assert ducks.reads("Profit").startswith("-")
    assert not ducks.click("Charge this price").reads("Profit").startswith("-")


@pytest.mark.parametrize(
    ("topic", "title"), [("Sweepstakes", "County fair sweepstakes"), ("Expected value", "Waiting for a six")]
)
def test_a_game_with_no_price_arrives_at_one_that_pays_and_is_undone_at_once(ducks, topic, title):
    before = ducks.model.fair
    ducks.pick("Add a stall", "From the Library", topic, title).answer("Keep the numbers")
    plan = ducks.model.report.plan
    assert (plan.stall.title, plan.mean_profit > 0, plan.loss <= 0.05) == (title, True, True)
    ducks.model.undo_stack.undo()
    assert ducks.model.fair == before


def test_a_game_keeps_its_own_price_and_has_no_row_for_what_cannot_happen(ducks):
    ducks.pick("Add a stall", "From the Library", "Famous puzzles", "Craps")
    assert [ducks.reads(name) for name in ("Price", "Result 2")] == ["£1.00", "Lose"]
    assert not find_all(ducks.page, "Result 3")


def test_the_price_stays_under_the_pointer_as_the_answer_shortens(volunteer):
    volunteer.add("Lolly tree").type("Other costs", "1")
    price = find(volunteer.page, "Price")
    before = price.mapTo(volunteer.window, price.pos())
    for name in ("Other costs", "Cost: Lolly", "Cost: Chocolate bar"):
        volunteer.type(name, "0")
    assert volunteer.reads("Answer") == "Still to find: 300 × Lolly, 30 × Chocolate bar. Expect to raise about £150."
    assert price.mapTo(volunteer.window, price.pos()) == before
