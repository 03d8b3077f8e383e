import json
import re
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given, settings

from fairgames.analysis.kinds import simulation
from fairgames.common.work import finish
from fairgames.files.presets import custom_names, preset
from fairgames.files.rules_file import load_rules, read_rules
from fairgames.sheets.kinds import odds_sheets, simulated_sheet, theory_for
from fairgames.sheets.numbers import percent
from tests.custom_games import custom_games
from tests.sheets.reading import all_words, facts, last, rows

SAMPLES = Path(__file__).parents[2] / "files" / "format-2"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text("utf-8"))
MONEY = r"[$£€]|\b[Gg]ain|[Pp]ays|[Pp]rice|Expected value|fair"


def sample(name):
    return load_rules(SAMPLES / f"{name}.toml")


def game(piece, throw, rules, results, top=""):
    return read_rules(
        f'format = 2\ngame = "custom"\ntitle = "Test"\n{top}\n[pieces]\nit = {{ {piece} }}\n'
        f'[[steps]]\nname = "Throw"\n{throw}\nrules = [{rules}]\n[results]\n{results}'
    )


def coin_game(pays, price):
    rules = '{ when = { A = "heads" }, then = "Win" }, { then = "Lose" }'
    return game(
        'kind = "coin"', "throw = { it = 1 }", rules, f"Win = {{ pays = {pays} }}\nLose = {{}}", f"price = {price}"
    )


def odds_of(rules, **how):
    return last(odds_sheets(rules, **how))


def simulated(rules, trials=200, **how):
    return simulated_sheet(finish(theory_for(rules)), simulation(rules, trials, 1), **how)


def test_a_pupil_can_say_why_same_colour_is_not_fair():
    sheet = odds_of(sample("same-colour"))
    assert sheet.answer == (
        "This game is not fair: a go costs £1.00 but pays back only £0.93 on average, so you lose £0.07 a go."
    )
    assert rows(sheet.listings[0]) == [
        ["Same", "14 of 30", "7/15", "46.67%", "+£1.00", "+£0.47 (£7/15)"],
        ["Different", "16 of 30", "8/15", "53.33%", "-£1.00", "-£0.53 (-£8/15)"],
        ["Sum", "", "", "", "", "-£0.07 (-£1/15)"],
    ]
    assert sheet.listings[0].note.startswith("Expected value = 7/15 × £1.00 + 8/15 × (-£1.00) = -£0.07 (-£1/15).")


@pytest.mark.parametrize("name", EXPECTED)
def test_each_known_answer_is_in_the_table(name):
    sheet, known = odds_of(load_rules(SAMPLES / name)), EXPECTED[name]
    shown = {row[0]: row for row in rows(sheet.listings[0])}
    for result, chance in known["results"].items():
        assert percent(Fraction(chance)) in shown[result]
        assert len(chance) > 19 or chance in shown[result]
    if "mean" in known:
        assert sheet.listings[0].rows[-1][-1].plain == pytest.approx(Fraction(known["mean"]) / 100)


@pytest.mark.parametrize(
    ("pays", "price", "ending"),
    [
        (2, 1, "is fair: a go costs $1.00, and pays back $1.00 on average."),
        (3, 1, "pays back $1.50 on average, so you win $0.50 a go."),
        (1.99, 1, "very nearly fair: on average you lose only $0.50 in 100 goes."),
        (1.85, 1, "pays back only $0.925 on average, so you lose $0.075 a go."),
        (-2, 1, "a go costs $1.00, and on average you lose $2.00 a go."),
        (3, 0, "On average a go wins $1.50."),
        (0, 0, "“Win” and “Lose” are equally likely: each has probability 1/2 = 50.00%."),
    ],
)
def test_the_verdict(pays, price, ending):
    assert odds_of(coin_game(pays, price)).answer.endswith(ending)


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("largest-of-two", "“High” is more likely than “Low”: 5/9 against 4/9."),
        ("birthdays", "“Shared” is more likely than “None shared”: 50.73% against 49.27%."),
        ("two-dice-total", "The most likely result is “Total 7”, with probability 1/6 = 16.67%."),
    ],
)
def test_a_game_with_no_money_never_mentions_it(name, answer):
    sheet = odds_of(rules := sample(name))
    assert sheet.answer == answer
    assert not re.search(MONEY, all_words(sheet, odds_of(rules, hidden=True), simulated(rules)))


def test_only_what_a_pupil_could_count_is_called_the_sample_space():
    assert facts(odds_of(preset("horse-race")))["Sample space"] == "36"
    loaded = odds_of(preset("suspect-die"))
    assert ("Sample space" in facts(loaded), "Outcomes" in loaded.listings[0].titles) == (False, False)


def test_skill_is_an_estimate_and_never_luck():
    sheet = odds_of(rules := sample("beanbag-toss"))
    said = all_words(sheet, simulated(rules))
    assert "Estimated probability" in sheet.listings[0].titles
    assert "estimates" in sheet.note
    assert not re.search(r"luck|\d/\d|fair", said)


def test_a_tombola_shows_its_first_go_and_is_not_called_a_sure_loss():
    sheet = odds_of(sample("tombola"))
    assert sheet.answer == "The probability of a prize is 1/5 = 20.00%."
    assert "first go" in sheet.note
    assert "Expected value" not in facts(sheet)


def test_an_endless_game_says_so_and_its_chart_stays_small():
    sheet = odds_of(rules := sample("wait-for-a-six"))
    assert "under one go in a billion" in sheet.note
    for each in (sheet, simulated(rules)):
        bars = next(picture.drawing for picture in each.pictures if picture.name in ("Probabilities", "Results"))
        assert len(bars.ticks) <= 40
        assert sum(bars.series[0].y) == pytest.approx(100)


def test_many_results_share_bars_but_keep_their_own_rows():
    rules = game('kind = "cards"', "throw = { it = 1 }", '{ then = "Card" }', 'Card = { by = "A" }')
    sheet = simulated(rules, 500)
    assert (len(sheet.listings[0].rows), len(sheet.pictures[0].drawing.ticks) <= 40) == (52, True)
    assert sum(sheet.pictures[0].drawing.series[1].y) == pytest.approx(100)


def test_a_bag_that_can_run_out_says_how_often_and_is_still_simulated():
    again = '{ when = { A = "red" }, then = "Throw" }, { then = "Throw" }'
    assert odds_of(game('kind = "bag", faces = { red = 2, blue = 1 }', "throw = { it = 1 }", again, "")).answer == (
        "No go of this game can be finished."
    )
    rules = game(
        'kind = "bag", faces = { red = 2, blue = 2 }',
        "throw = { it = 2 }",
        '{ when = { "count red" = 2 }, then = "Win" }, { then = "Throw" }',
        "Win = {}",
    )
    assert "With probability 2/3 = 66.67% there is too little left to draw." in odds_of(rules).note
    assert [row[0] for row in rows(simulated(rules).listings[0])] == ["Win", "Not finished"]


def test_a_game_too_large_to_solve_says_why_and_is_still_simulated(monkeypatch):
    monkeypatch.setattr("fairgames.analysis.exact.custom.effort.MOST_EFFORT", 1_000)
    prime = '{ when = { "A * B + C" = "prime" }, then = "Win" }, { then = "Lose" }'
    rules = game('kind = "die", faces = "1-100"', "throw = { it = 3 }", prime, "Win = {}\nLose = {}")
    sheet, played = odds_of(rules), simulated(rules)
    assert ("too large" in sheet.answer, bool(sheet.note), sheet.listings) == (True, True, ())
    assert "too large" in played.note
    assert sum(row[1].key for row in played.listings[0].rows) == 200


@pytest.mark.parametrize("name", custom_names())
def test_hidden_sheets_of_a_ready_made_game_hold_no_answer(name):
    hidden = odds_of(rules := preset(name), hidden=True)
    assert not re.search(r"%|\d/\d|\d of \d|fair|likely", all_words(hidden))
    assert not re.search("Probability|Theoretical|Expected|chance", all_words(simulated(rules, 5, hidden=True)))


@settings(max_examples=12)
@given(custom_games())
def test_any_game_has_sheets_that_add_up(rules):
    sheet, played = odds_of(rules), simulated(rules, 40)
    assert sum(row[1].key for row in played.listings[0].rows) == 40
    for each in (sheet, played, odds_of(rules, hidden=True), simulated(rules, 40, hidden=True)):
        assert len(each.figures) <= 4
        assert all(len(row) == len(listing.titles) for listing in each.listings for row in listing.rows)


def test_a_number_with_no_money_has_its_mean_and_standard_deviation_first():
    sheet = odds_of(game('kind = "die"', "throw = { it = 4 }", '{ then = "Best" }', 'Best = { by = "top 3" }'))
    first = {fact.name: fact.text for fact in sheet.figures}
    assert (first["Mean of the values"], first["Standard deviation"]) == ("12.2446", "2.8468")
    assert not re.search(MONEY, all_words(sheet))


def test_so_has_a_wait_that_can_be_of_any_length():
    rules = '{ when = { A = 1 }, then = "Wait" }, { then = "Throw" }'
    found = facts(
        odds_of(game('kind = "die", faces = "1-20"', "throw = { it = 1 }", rules, 'Wait = { by = "throws" }'))
    )
    assert (found["Mean of the values"], found["Standard deviation"]) == ("20", "19.4936")


def test_one_split_result_among_others_has_its_own_mean():
    rules = '{ when = { A = "odd" }, then = "Odd" }, { then = "Even" }'
    found = facts(odds_of(game('kind = "die"', "throw = { it = 1 }", rules, 'Odd = { by = "A" }\nEven = {}')))
    assert (found["Mean of “Odd”, when it comes up"], found["Standard deviation of “Odd”"]) == ("3", "1.633")


def test_many_fractions_are_banded():
    sheet = odds_of(
        game('kind = "die", faces = "1-30"', "throw = { it = 2 }", '{ then = "Q" }', 'Q = { by = "A / B" }')
    )
    assert sum(sheet.pictures[-1].drawing.series[0].y) == pytest.approx(100)
    assert "Q 1/30" in all_words(sheet)
