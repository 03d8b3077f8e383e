"""Each ready-made game has an answer that is known apart from the solver."""

import re
from fractions import Fraction as F
from functools import cache
from math import comb, perm

import pytest

import fairgames
from fairgames.common.money import DOLLARS, POINTS, Currency
from fairgames.files.bundled import RESOURCES
from fairgames.files.presets import custom_names, preset, preset_names
from fairgames.files.ready_made import FIRST_CUSTOM, ready_made
from fairgames.files.rules_file import read_rules
from tests.analysis.solving import odds


@cache
def bust(score):
    """In a turn of Pig that holds at 21: at 20 it makes no difference, so Best takes the first option, Roll."""
    return 0 if score >= 21 else (1 + sum(bust(score + face) for face in range(2, 7))) / F(6)


# A result, its chance, and the expected gain in cents.
KNOWN = {
    "heads-or-tails": ("Heads", F(1, 2), 0),
    "one-die": ("Rolled 6", F(1, 6), 0),
    "unequal-spinner": ("Blue", F(2, 6), 0),
    "prime-spinner": ("Prime", F(8, 20), 0),
    "heart-or-picture": ("Win", F(13 + 12 - 3, 52), 0),
    "mystery-bag": ("Yellow", F(3, 10), 0),
    "suspect-die": ("Rolled 6", F(6, 20), 0),
    "two-coins": ("One of each", F(1, 2), 0),
    "horse-race": ("Horse 7", F(6, 36), 0),
    "doubles": ("Double", F(6, 36), 0),
    "odd-or-even-product": ("Odd", F(1, 4), 0),
    "larger-of-two": ("High", F(20, 36), 0),
    "coin-and-die": ("Heads only", F(5, 12), 0),
    "rock-paper-scissors": ("Second wins", F(1, 3), 0),
    "three-coins": ("Heads 2", F(3, 8), 0),
    "same-colour": ("Same", F(2 + 12, 30), 200 * F(14, 30) - 100),
    "same-colour-put-back": ("Same", F(4 + 16, 36), 200 * F(20, 36) - 100),
    "socks-in-the-dark": ("A pair", F(15 + 6 + 1, 66), 0),
    "at-least-one-ace": ("An ace", 1 - F(comb(48, 3), comb(52, 3)), 0),
    "short-straw": ("Person 5", F(1, 5), 0),
    "five-cards": ("Full house", F(3_744, comb(52, 5)), 0),
    "lottery": ("Matched 6", F(1, 13_983_816), 0),
    "paid-by-the-spot": ("Rolled 3", F(1, 6), -50),
    "big-prize-spinner": ("Big prize", F(1, 20), F(2_000 + 3 * 400, 20) - 200),
    "mind-the-gap": ("Difference 1", F(10, 36), F(7_000, 36) - 200),
    "lucky-seven": ("Seven", F(1, 6), 0),
    "roulette": ("Win", F(18, 38), F(-200, 38)),
    "pig": ("Bust", bust(0), F(12_307_580_075, 15_116_544)),
    "wait-for-a-six": ("Rolls 3", F(25, 216), pytest.approx(600)),
    "birthdays": ("Shared", 1 - F(perm(365, 23), 365**23), 0),
    "monty-hall": ("Car", F(2, 3), 0),
    "six-in-four": ("Win", 1 - F(5, 6) ** 4, 0),
    "double-six-in-24": ("Win", 1 - F(35, 36) ** 24, 0),
    "nine-or-ten": ("Nine", F(25, 216), 0),
    "strange-dice": ("Red wins", F(2, 3), 0),
    "unfinished-match": ("Heads wins", F(11, 16), 0),
    "coin-race": ("THH first", F(3, 4), 0),
    "craps": ("Win", F(244, 495), F(-700, 495)),
    "two-player-pig": ("Winner 1", pytest.approx(0.5305927, abs=1e-7), 0),
    "snakes-and-ladders": ("Winner 1", pytest.approx(0.52349329, abs=1e-8), 0),
    "higher-or-lower": ("Win", F(5_313, 25_000), 0),
    "five-alike": ("Five alike", F(347_897, 7_558_272), 0),
    "ring-of-dice": ("Winner 2", F(5, 9), 0),
    "pick-your-numbers": ("Two right", F(3 * 7, comb(10, 3)), 0),
    "random-walk": ("Big prize", F(3, 8), F(3 * 500 + 5 * 100, 8) - 300),
    "galton-board": ("Slot 4", F(comb(8, 4), 2**8), 0),
    "way-to-school": ("Picked senior bus", F(34, 120), 0),
    "two-for-the-team": ("Runners 1", F(2 * 9 * 11, 20 * 19), 0),
    "tea-or-coffee": ("Picked not tea not coffee", F(6, 30), 0),
    "three-clubs": ("Picked art band chess", F(3, 60), 0),
    "independent-or-not": ("Total 7", F(6, 36), 0),
    "late-bus": ("Late", F(12 + 7, 100), 0),
    "screening-test": ("Positive", F(18 + 98, 1000), 0),
    "three-machines": ("Faulty", F(6 + 12 + 9, 600), 0),
}
# The answers to the questions of those that have any.
ANSWERS = {
    "way-to-school": [F(28, 120), F(48, 120), F(28, 50), F(28, 48)],
    "two-for-the-team": [F(9 * 8, 20 * 19), F(8, 19), F(9, 20), F(8 * 7, 20 * 19)],
    "tea-or-coffee": [F(18 + 15 - 24, 30), F(24, 30), F(24 - 15, 30), F(9, 18)],
    "three-clubs": [F(12, 60), F(60 - 14, 60), F(3 + 7 + 4, 60), F(3, 10)],
    "independent-or-not": [F(1, 6), F(1, 6), F(3, 6), F(6 + 6, 36), 6 + F(7, 2)],
    "late-bus": [F(19, 100), F(12, 100), F(12, 19)],
    "screening-test": [F(18, 18 + 98), F(9, 10), F(116, 1000), F(2, 2 + 882)],
    "three-machines": [F(27, 600), F(12, 27), F(9, 27)],
}


@pytest.mark.parametrize("name", custom_names())
def test_each_has_its_known_answer_and_no_dead_rule(name):
    result, chance, mean = KNOWN[name]
    exact, solved = fairgames.odds(preset(name)), odds(preset(name))
    assert (exact.results[result], exact.mean) == (chance, mean)
    assert exact.answers == ANSWERS.get(name, [])
    assert not any(step.shadowed for step in solved.steps)
    assert not solved.never_reached
    assert not solved.unfinished


@pytest.mark.parametrize(
    ("name", "strategy", "result", "chance"),
    [
        ("monty-hall", "Stay", "Car", F(1, 3)),
        ("monty-hall", "Switch", "Car", F(2, 3)),
        ("pig", "One roll", "Bust", F(1, 6)),
        ("pig", "Hold at 20", "Bust", F(9_440_899, 15_116_544)),
        # Five numbers, each above the last.
        ("higher-or-lower", "Always higher", "Win", F(comb(10, 5), 10**5)),
        ("higher-or-lower", "Lower from 6", "Win", F(5_313, 25_000)),
        ("five-alike", "Match the first die", "Five alike", (1 - F(5, 6) ** 3) ** 4),
        ("pick-your-numbers", "In a row", "Jackpot", F(1, comb(10, 3))),
        ("pick-your-numbers", "Spread out", "Jackpot", F(1, comb(10, 3))),
        ("ring-of-dice", "Highest face", "Winner 1", F(5, 9)),
        ("ring-of-dice", ("Highest face", "No low faces"), "Winner 1", F(4, 9)),
    ],
)
def test_a_named_strategy_has_its_known_answer(name, strategy, result, chance):
    assert fairgames.odds(preset(name), strategy=strategy).results[result] == chance


def test_the_horse_race_has_its_known_winner():
    assert fairgames.odds(preset("horse-race")).race["Horse 7"] == pytest.approx(0.38214099, abs=1e-8)


def test_the_library_lists_each_game_once_but_not_the_misleading_one():
    assert sorted(game.name for game in ready_made()) == sorted({*custom_names(), *preset_names()} - {"lolly-tree"})
    assert len({game.title for game in ready_made()}) == len(ready_made())
    assert all((game.title, game.kind) == (preset(game.name).title, preset(game.name).game) for game in ready_made())
    assert FIRST_CUSTOM in custom_names()


@pytest.mark.parametrize(("name", "currency"), [("craps", Currency("JPY")), ("pig", POINTS), ("duck-pond", DOLLARS)])
def test_only_custom_games_played_for_money_take_the_currency_asked_for(name, currency):
    assert preset(name, Currency("JPY")).currency == currency


def test_their_amounts_are_whole_so_that_any_currency_can_pay_them():
    games = list(map(preset, custom_names()))
    assert not any(
        cents % 100 for game in games for result in game.results for cents in (game.price, result.pays, result.each)
    )


def test_the_manual_names_them_all_and_its_first_example_is_one_of_them():
    text = (RESOURCES / "docs" / "custom-files.md").read_text(encoding="utf-8")
    examples = [read_rules(example).steps for example in re.findall(r"```toml\n(.*?)```", text, re.DOTALL)]
    assert examples[0] == preset("same-colour").steps
    assert [name for name in custom_names() if f"`{name}`" not in text] == []
