import pytest
from msgspec.structs import replace

from fairgames.fair.draws import with_name
from fairgames.fair.files.ready_stalls import ready_stall
from fairgames.fair.kinds import stall_of, winnings
from fairgames.fair.prizes import with_prizes
from fairgames.fair.sheets.helper_sheet import helper_sheets
from fairgames.files.presets import preset
from fairgames.games.custom.steps import Rule
from fairgames.games.items import Item
from tests.fair.planning.stalls import sample
from tests.fair.sheets.test_fair import POUNDS, sheet


def texts(table):
    return [tuple(cell.text for cell in row) for row in table.rows]


def told(*stalls):
    return helper_sheets(sheet(*stalls).reports)


def library(name):
    return stall_of(preset(name))


@pytest.mark.parametrize(
    ("stall", "rows"),
    [
        (
            ready_stall("six-sixes", POUNDS),
            [("All six show 6", "Bike"), ("Three, four or five show 6", "Chocolate bar")],
        ),
        (library("big-prize-spinner"), [("Gold", "$20"), ("Silver", "$4")]),
        (library("paid-by-the-spot"), [("Anything", "$1 × the number on the die")]),
        (
            with_prizes(library("two-coins"), "One of each", "50c"),
            [("Both show heads", "No prize"), ("Exactly one shows heads", "50¢")],
        ),
        (
            with_prizes(library("double-six-in-24"), "Win", "$1"),
            [("Both show 6", "$1"), ("This is the 24th roll", "No prize"), ("Anything else", "Roll again")],
        ),
        (sample("hook-a-duck"), [("Star duck", "Small teddy"), ("Plain duck", "Lolly")]),
    ],
    ids=lambda it: getattr(it, "title", ""),
)
def test_the_table_says_what_the_helper_sees_and_gives(stall, rows):
    assert [texts(table) for table in told(stall)[0].tables] == [rows]


def test_a_game_of_several_steps_is_told_by_its_prizes_and_not_its_results():
    assert told(with_prizes(library("late-bus"), "Late", "$1"))[0].steps[1:3] == [
        "Weather: Spin the weather spinner. If it lands on rain, go to “Bus in rain”. Otherwise go to “Bus when dry”.",
        "Bus in rain: Spin the “bus in rain” spinner. If it lands on late, give $1. Otherwise there is no prize.",
    ]


def test_a_step_that_nothing_leads_to_is_on_no_sign_or_sheet():
    rules = preset("same-colour")
    stray = replace(first := rules.steps[0], name="Stray", rules=(Rule((), first.name),))
    plain, unfinished = stall_of(rules), stall_of(replace(rules, steps=(first, stray)))
    chances = sheet(plain).reports[0].chances
    assert winnings(unfinished, chances) == winnings(plain, chances)
    assert told(unfinished) == told(plain)


def test_a_sign_with_no_words_tells_the_player_what_wins():
    stall = library("same-colour")
    assert winnings(stall, sheet(stall).reports[0].chances).how == (
        "Take two balls without looking, and without putting the first back. If they are the same colour, you win $2."
    )
    assert told(stall)[0].before == "Check that the bag has 2 red and 4 blue."


def test_a_sweepstakes_helper_can_tell_the_booby_prizes_that_earn_a_consolation():
    (made,) = told(library("sweepstakes"))
    assert made.tables[0].titles[0] == "1. Flip the coin"
    assert texts(made.tables[0])[1] == ("tails", "9V battery and wire (booby prize)")
    assert "consolation" in made.steps[-1]


def test_a_tombolas_helper_matches_the_ticket_to_a_label():
    assert "number on its label" in " ".join(told(sample("tombola"))[0].steps)


def test_the_stalls_begin_with_just_what_the_fair_has():
    ducks = sample("hook-a-duck")
    assert dict(told(ducks)[0].stock) == {"Lolly": "260", "Small teddy": "72"}
    rich = replace(ducks, items=(Item("Lolly", 2_00, 20, 600), ducks.items[1]))
    assert [dict(each.stock) for each in told(rich, ducks)] == [
        {"Lolly": "340", "Small teddy": "71"},
        {"Lolly": "260", "Small teddy": "61"},
    ]


def test_a_helper_is_told_what_to_do_when_a_donated_prize_runs_out():
    ducks = sample("hook-a-duck")
    assert not told(ducks)[0].notes
    (made,) = told(replace(ducks, items=(ducks.items[0], Item("Small teddy", have=1))))
    assert made.notes == ["When the last Small teddy is won, cross it off the sign: there are no more."]


@pytest.mark.parametrize(("name", "face"), [("Green", "Green"), ("Lucky gold", "gold"), ("not red", "gold")])
def test_a_renamed_result_takes_its_sector_of_the_wheel_with_it(name, face):
    wheel = ready_stall("prize-wheel", POUNDS)
    renamed = with_name(wheel, "Gold", name)
    assert renamed.rules.pieces[0].contents[0] == (face, 1)
    assert sheet(renamed).reports[0].chances[name] == sheet(wheel).reports[0].chances["Gold"]


def test_prizes_still_to_find_are_told_before_the_labels_go_on():
    stall = replace(sample("tombola"), items=(Item("Hamper"), Item("Jar of sweets", have=99)))
    assert told(stall)[0].before.startswith("Still to find: 1 × Hamper. Fold tickets")
