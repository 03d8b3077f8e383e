"""Games that a teacher might write, each held to a formula, a published figure or icepool."""

import json
import subprocess
import sys
from fractions import Fraction
from math import comb, perm
from pathlib import Path

import icepool
import pytest

from fairgames.analysis.exact.custom.odds import NEGLIGIBLE
from fairgames.analysis.exact.custom.solve import solve_custom
from fairgames.common.work import finish
from fairgames.files.presets import custom_names, preset
from fairgames.files.rules_file import load_rules
from tests.analysis.exact.custom.making import COIN, DECK, DIE, numbered, solved

SAMPLES = Path(__file__).parents[3] / "files" / "format-2"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))
SUITS = ("hearts", "spades", "clubs", "diamonds")

LARGE = ("snakes-and-ladders", "two-player-pig")


def by_value(odds):
    return {ending.value: chance for ending, chance in odds.endings.items()}


@pytest.mark.parametrize("name", EXPECTED)
def test_the_sample_games(name):
    odds = finish(solve_custom(load_rules(SAMPLES / name)))
    found = {ending.name: str(chance) for ending, chance in odds.endings.items()}
    assert found.items() >= EXPECTED[name]["results"].items()
    assert (odds.mean, odds.exact) == (Fraction(EXPECTED[name].get("mean", 0)), True)
    assert sum(odds.endings.values()) + odds.left == 1
    assert bool(odds.left) == (name == "wait-for-a-six.toml")


@pytest.mark.parametrize("name", sorted(custom_names()))
def test_every_ready_made_game_is_solved_exactly_and_has_no_idle_part(name):
    # Best may shun a part of the game.
    odds = finish(solve_custom(preset(name).under("Random")))
    assert (odds.exact, odds.unfinished, odds.never_reached) == (name not in LARGE, 0, [])
    assert all(step.reached and all(step.rules[:-1]) for step in odds.steps)


@pytest.mark.parametrize("people", [2, 23, 60])
def test_birthdays(people):
    odds = solved(numbered(365), people, 'alike = "2+" -> Win', "Lose")
    assert odds.results["Lose"] == Fraction(perm(365, people), 365**people)


def test_six_of_49():
    matched = by_value(solved(numbered(49, "bag"), 6, "Split", by="count 1-6"))
    assert matched == {hits: Fraction(comb(6, hits) * comb(43, 6 - hits), comb(49, 6)) for hits in range(7)}
    assert solved(numbered(49, "bag"), 6, 'run = "2+" -> Win').results["Win"] == 1 - Fraction(comb(44, 6), comb(49, 6))


def test_five_cards_with_flushes_and_runs():
    """An ace is only high here, so there are 9 runs of ranks."""
    odds = solved(
        DECK,
        5,
        *(f'"count {suit}" = 5, run = 5 -> Win' for suit in SUITS),
        *(f'"count {suit}" = 5 -> Lose' for suit in SUITS),
        "run = 5 -> Lose",
        "alike = 3, different = 2 -> Lose",
    )
    hands = [chance * comb(52, 5) for chance in odds.steps[0].rules[:-1]]
    assert hands == [9] * 4 + [comb(13, 5) - 9] * 4 + [9 * (4**5 - 4), 3_744]


def test_a_hundred_coins():
    odds = solved(COIN, 100, "Split", by="count heads")
    assert by_value(odds) == {heads: Fraction(comb(100, heads), 2**100) for heads in range(101)}
    assert (odds.outcomes, odds.mean, odds.deviation) == (2**100, 50_00, pytest.approx(5_00))


@pytest.mark.parametrize(
    ("count", "reading", "oracle"),
    [
        (100, "total", lambda pool: pool.sum()),
        (100, "highest", lambda pool: pool.highest(1).sum()),
        (30, "lowest", lambda pool: pool.lowest(1).sum()),
        (30, "alike", lambda pool: pool.largest_count()),
        (12, "different", lambda pool: pool.unique().size()),
        (8, "run", lambda pool: pool.largest_straight()),
    ],
)
def test_many_dice_agree_with_icepool(count, reading, oracle):
    die = oracle(icepool.d6.pool(count))
    assert by_value(solved(DIE, count, "Split", by=reading)) == dict(zip(die, die.probabilities(), strict=True))


def test_five_dice_against_five():
    odds = solved(DIE, 10, '"A + B + C + D + E - F - G - H - I - J" = "1+" -> Win')
    assert odds.results["Win"] == (5 @ icepool.d6 > 5 @ icepool.d6).probability(True)


def test_dealing_to_the_first_ace():
    odds = solved(DECK, 1, 'A = "ace" -> Split', "Again", by="throws")
    assert (odds.mean, odds.left, len(odds.endings)) == (Fraction(53, 5) * 100, 0, 49)


def test_a_later_hand_from_the_same_deck_is_as_good_as_the_first():
    later = '[[steps]]\nname = "Later"\nthrow = { it = 5 }\nrules = [{ when = { alike = 2 }, then = "Win" }]'
    assert solved(DECK, 5, "Later", more=later).results["Win"] == Fraction(1_098_240 + 123_552, comb(52, 5))


def test_the_gamblers_ruin():
    wheel, ratio = 'kind = "spinner", faces = { "1" = 18, "-1" = 19 }', Fraction(19, 18)
    odds = solved(wheel, 1, "score = 30 -> Win", "score = -50 -> Lose", "Again", add="A")
    assert (odds.results["Win"], odds.exact) == ((1 - ratio**50) / (1 - ratio**80), True)


def test_how_long_a_fair_walk_lasts():
    odds = solved('kind = "coin", faces = [1, -1]', 1, 'score = "4, -3" -> Split', "Again", add="A", by="throws")
    assert (odds.mean, odds.mean_throws, odds.exact) == (12_00, 12, True)
    assert 0 < odds.left < NEGLIGIBLE


def test_an_endless_score_has_an_exact_mean():
    odds = solved(DIE, 2, "alike = 2 -> Split", "Again", add="total", by="score")
    assert (odds.mean, by_value(odds)[2], by_value(odds)[4]) == (42_00, Fraction(1, 36), Fraction(1, 36))


def test_a_score_matters_only_by_its_remainder():
    odds = solved(DIE, 1, 'score = "multiple of 7" -> Split', "Again", add="A", by="throws")
    assert (odds.mean, odds.exact) == (7_00, True)


def test_rolling_until_the_sum_is_prime():
    odds = solved(DIE, 1, 'score = "prime" -> Win', "Again", add="A")
    assert (float(odds.mean_throws), odds.exact) == (pytest.approx(2.4284979137), False)
    assert 0 < odds.left < NEGLIGIBLE


def test_steps_and_rules_of_craps():
    first, four, *_ = finish(solve_custom(load_rules(SAMPLES / "craps.toml"))).steps
    assert first.rules[:2] == (Fraction(8, 36), Fraction(4, 36))
    assert (four.chance, four.throws) == (Fraction(1, 12), Fraction(1, 3))
    assert four.rules == (Fraction(1, 12), Fraction(1, 6), Fraction(3, 4), 0)


def test_the_solver_needs_no_numpy():
    script = "import sys, fairgames.analysis.exact.custom.solve; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
