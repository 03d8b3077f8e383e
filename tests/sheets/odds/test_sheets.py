import re
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from fairgames.analysis.kinds import simulation
from fairgames.common.money import DOLLARS, POINTS, Currency
from fairgames.common.words import isolated
from fairgames.common.work import finish
from fairgames.games.devices import Bag, Outcome, Wheel
from fairgames.games.sweepstakes import Entry, Prize, Stage, Sweepstakes
from fairgames.games.two_up import MOST_GAMES, Punter, TwoUp
from fairgames.sheets.kinds import odds_sheets, simulated_sheet, theory_for
from fairgames.sheets.numbers import edge_sentence, fine_money, full_percent, percent, probability, summed_percent
from fairgames.sheets.odds.luck import luck_of_entry, luck_of_punter
from tests.analysis.defaults import CHUCK_A_LUCK, DUCK_POND, SWEEPSTAKES, TWO_UP
from tests.rule_sets import chuck_a_lucks, sweepstakes, two_ups
from tests.sheets.reading import all_words, facts, last

DEFAULTS = [SWEEPSTAKES, CHUCK_A_LUCK, TWO_UP]


def wheel_game(numbers, *prizes):
    return Sweepstakes("Wheel", (Stage(Wheel(numbers), prizes),), ())


@pytest.mark.parametrize(
    ("chance", "text"),
    [
        (Fraction(5, 108), "4.63%"),
        (Fraction(21, 32), "65.63%"),
        (0.65625, "65.63%"),
        (0.00145, "0.15%"),
        (Fraction(1, 2), "50.00%"),
        (Fraction(1, 123_456), "0.00081%"),
        (Fraction(1, 10**400), "1.0e-398%"),
        (0.999_999, "99.99990%"),
        (1 - Fraction(1, 10**20), "over 99.9999999%"),
        (0, "0.00%"),
    ],
)
def test_a_percentage_rounds_as_at_school_but_never_to_nothing_or_to_certainty(chance, text):
    assert percent(chance) == text


def test_probabilities_and_amounts_in_words():
    assert summed_percent(0.65625 - 2e-16) == "65.63%"
    assert (full_percent(Fraction(1, 32)), probability(Fraction(7, 15))) == ("3.125%", "7/15 = 46.67%")
    assert [fine_money(DOLLARS, cents) for cents in (100, Fraction(1001, 2), Fraction(-25, 8), 1e-5)] == [
        "$1.00",
        "$5.005",
        "-$0.0313",
        "under $0.0001",
    ]
    assert edge_sentence(Fraction(-1, 50), Currency("GBP")).endswith("you win £2.00 for every £100 you bet.")
    assert "lose $0.001 of" in edge_sentence(Fraction(1, 100_000), DOLLARS)


@settings(max_examples=20)
@given(st.one_of(sweepstakes(), chuck_a_lucks(), two_ups().filter(lambda rules: rules.odds_limit in (1, 2, 3))))
def test_any_rules_have_sheets_whose_sums_add_up(rules):
    odds, sample = last(odds_sheets(rules)), simulation(rules, 50, 1)
    *lines, total = odds.listings[0].rows
    assert sum(line[-1].plain for line in lines) == pytest.approx(total[-1].plain, abs=1e-9)
    simulated, hidden = simulated_sheet(finish(theory_for(rules)), sample), simulated_sheet(None, sample)
    for sheet in (simulated, hidden):
        assert sum(row[1].key for row in sheet.listings[0].rows) == 50
        assert sum(sheet.pictures[0].drawing.series[0].y) == pytest.approx(100)
    for sheet in (odds, simulated, hidden, last(odds_sheets(rules, hidden=True))):
        assert len(sheet.figures) <= 4
        assert all(len(row) == len(each.titles) for each in sheet.listings for row in each.rows)
        assert not re.search(
            r"(?<![\d,.])1(\.0)? (games|rolls|entries|punters|tosses)|lose \$0\.00\b", all_words(sheet)
        )


@pytest.mark.parametrize("rules", DEFAULTS)
@pytest.mark.parametrize(("currency", "sign"), [(Currency("GBP"), "£"), (POINTS, "points")])
def test_every_amount_is_in_the_games_currency_and_the_words_are_the_curriculums(rules, currency, sign):
    rules = replace(rules, currency=currency)
    said = all_words(last(odds_sheets(rules)), simulated_sheet(finish(theory_for(rules)), simulation(rules, 20, 1)))
    assert sign in said
    assert not re.search(r"[$¢]|cents|Chance|chance in|Observed|Exact", said)


@pytest.mark.parametrize(
    ("rules", "secrets"),
    [
        (SWEEPSTAKES, ["20.8", "19.9", "9.52", "16.67", "1/6"]),
        (CHUCK_A_LUCK, ["4.63", "$5/108", "216", "57.87", "fair"]),
        (TWO_UP, ["427", "31/64", "48.4", "3.125", "29.14"]),
    ],
)
def test_hidden_sheets_hold_no_answer(rules, secrets):
    theory, sample = finish(theory_for(rules)), simulation(rules, 7, 1)
    shown = all_words(last(odds_sheets(rules)), simulated_sheet(theory, sample))
    simulated = simulated_sheet(theory, sample, hidden=True)
    hidden = all_words(*filter(None, odds_sheets(rules, hidden=True)), simulated)
    for secret in [*secrets, "Theoretical", "95% band", "within chance"]:
        assert (secret, secret in shown, secret in hidden) == (secret, True, False)
    assert facts(simulated)["Trials done"] == "7"


@pytest.mark.parametrize(
    ("numbers", "winning", "value", "sentence"),
    [
        (100, "123", 5_00, "On average an entry wins $0.15. But 97% of entries win nothing."),
        (1000, "1", 10, "On average an entry wins $0.0001. But 99.90% of entries win nothing."),
        (4, "123", 4_00, "On average an entry wins $3.00. Of all entries, 75% win $4.00."),
        (2, "12", 4_00, "Every entry wins $4.00."),
    ],
)
def test_the_sentence_says_what_most_entries_win_and_names_no_booby(numbers, winning, value, sentence):
    sheet = last(odds_sheets(rules := wheel_game(numbers, Prize(tuple(winning), "Bear", value))))
    assert sheet.answer == sentence
    assert "booby" not in all_words(last(odds_sheets(replace(rules, stages=rules.stages * 2)))).lower()


def test_a_right_to_left_name_is_kept_apart_on_screen_and_whole_in_a_spreadsheet():
    stage = Stage(Bag((("צהוב", 21), ("זהב", 3))), (Prize(("זהב",), "דובי", 3_00),))
    outcome, prize, *_ = last(odds_sheets(Sweepstakes("RTL", (stage,), ()))).listings[0].rows[0]
    assert (outcome.text.endswith(isolated("זהב")), prize.text, prize.plain) == (True, isolated("דובי"), "דובי")


def test_a_fair_game_with_no_target_is_called_infinite_and_its_stop_is_told():
    rules = replace(TWO_UP, odds_limit=None)
    sheet = next(sheet for sheet in odds_sheets(rules) if sheet and sheet.groups)
    assert "the expected number of games is infinite." in sheet.answer
    assert "A run stops at 1,000,000 games" in sheet.small_print
    simulated = simulated_sheet(finish(theory_for(rules)), simulation(rules, 400, 1))
    label, stopped, *_, expected = simulated.listings[0].rows[-1]
    assert (label.text, expected.text) == ("Stopped at the limit", "4.0")
    assert facts(simulated)["Stopped"] == stopped.text != "0"
    assert last(luck_of_punter(Punter(rules, 900_00, 900_00, wins=MOST_GAMES))).startswith("1.01% of punters are still")


def test_the_sentence_tells_a_true_simulation_from_one_of_other_rules():
    theory = finish(theory_for(CHUCK_A_LUCK))
    other = replace(CHUCK_A_LUCK, pays=(Fraction(1), Fraction(2), Fraction(12)))
    assert simulated_sheet(theory, simulation(CHUCK_A_LUCK, 10**6, 1)).answer.endswith("within chance.")
    assert simulated_sheet(theory, simulation(other, 10**6, 1)).answer.endswith("more than chance readily explains.")


def test_experimental_bars_grow_towards_the_goal():
    sheet = simulated_sheet(finish(theory_for(SWEEPSTAKES)), simulation(SWEEPSTAKES, 250, 1), goal=1_000)
    assert sum(sheet.pictures[0].drawing.series[1].y) == pytest.approx(25)


@pytest.mark.parametrize(
    ("duck", "dice", "sentence"),
    [
        ("gold", "12", "That is the most an entry can win, with probability 1/180 = 0.56%."),
        ("blue", "3", "Luckier than 54% of entries. It won $0.50 in all; the expected value is $0.75."),
    ],
)
def test_how_lucky_an_entry_was(duck, dice, sentence):
    assert last(luck_of_entry(Entry(DUCK_POND, (Outcome(duck), Outcome(dice))))).startswith(sentence)


def test_an_entry_that_won_nothing_is_told_how_many_do():
    rules = wheel_game(100, Prize(("1", "2", "3"), "Bear", 5_00))
    assert last(luck_of_entry(Entry(rules, (Outcome("9"),)))).startswith("It won nothing of value, as 97% of entries")


def test_where_a_run_falls():
    assert last(luck_of_punter(Punter(TWO_UP, 0, 200_00, lost_on_tails=501))) == (
        "This run outlasted 77% of punters. At least half are broke by game 190."
    )
    bold = TwoUp("Bold", 200_00, (10_00,), 5, "bold", 400_00)
    assert last(luck_of_punter(Punter(bold, 400_00, 400_00, wins=1))) == (
        "No run is shorter. 48.44% reach $400 before going broke."
    )
