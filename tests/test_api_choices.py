"""Games with choices, players and races, through the API."""

import json
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest

from fairgames import load_rules, odds, play, simulate
from tests.analysis.simulate.test_custom_simulation import agree

FILES = Path(__file__).parent / "files"
EXPECTED = json.loads((FILES / "choices" / "expected.json").read_text(encoding="utf-8"))
CASES = [pytest.param(name, it, id=f"{name} {it.get('strategy', '')}") for name in EXPECTED for it in EXPECTED[name]]
GOES = 100_000


def game(name):
    return load_rules(FILES / "choices" / f"{name}.toml")


def known(text):
    """A decimal holds to its last place."""
    return pytest.approx(float(text), abs=0.5 / 10 ** len(text.partition(".")[2])) if "." in text else Fraction(text)


@pytest.mark.parametrize(("name", "case"), CASES)
def test_the_known_answers_are_worked_out_and_come_up(name, case):
    rules, strategy = load_rules(FILES / "choices" / name), case.get("strategy")
    exact, simulated = odds(rules, strategy=strategy), simulate(rules, GOES, seed=1, strategy=strategy)
    for key in ("results", "race"):
        wanted = {result: known(chance) for result, chance in case.get(key, {}).items()}
        assert {result: getattr(exact, key)[result] for result in wanted} == wanted
    assert exact.mean == known(case.get("mean", str(exact.mean)))
    assert agree(simulated.results, exact.results, GOES)
    assert agree(simulated.counts, exact.chances, GOES)


def test_each_player_may_have_a_strategy_and_a_large_game_gives_floats():
    rules, seats = game("pig"), ("hold at 20", "Best")
    exact, simulated = odds(rules, strategy=seats), simulate(rules, 20_000, seed=1, strategy=seats)
    assert 0.4 < exact.results["Winner 1"] < 0.5
    assert {type(chance) for chance in exact.results.values()} == {float}
    assert agree(simulated.results, exact.results, 20_000)


def test_a_seed_hides_the_same_cars_whoever_chooses():
    stay, switch = (play(game("monty-hall"), 300, seed=4, strategy=name) for name in ("Stay", "Switch"))
    assert Counter((one.result, other.result) for one, other in zip(stay, switch, strict=True)) == {
        ("Prize", "Goat"): pytest.approx(100, abs=30),
        ("Goat", "Prize"): pytest.approx(200, abs=30),
    }


def test_a_play_tells_what_was_chosen_and_by_whom():
    assert play(game("monty-hall"), seed=1)[0].text == "3; chose 1; 2; chose 3: Prize"
    assert play(game("five-alike"), seed=1)[0].text.startswith("6, 3, 6, 6, 6; kept 6, 6, 6, 6 and got 6, 4, 6, 6, 6;")
    assert play(game("pig"), seed=1, strategy="Random")[0].text.startswith("(1) 6; (1) chose Roll; (1) 3;")


def test_craps_gives_the_goes_that_it_gave_before_it_had_a_counter():
    before = load_rules(FILES / "format-2" / "craps.toml")
    assert play(load_rules("craps"), 300, seed=2026) == play(before, 300, seed=2026)


def test_a_game_with_no_race_has_no_odds_of_one():
    assert odds(game("craps")).race == odds(load_rules("chuck-a-luck")).race == {}


@pytest.mark.parametrize("call", [odds, play, lambda rules, **how: simulate(rules, 10, **how)])
@pytest.mark.parametrize(
    ("name", "strategy", "error", "cause"),
    [
        ("monty-hall", "Swich", ValueError, "no strategy “Swich”.*Switch"),
        ("monty-hall", ("Stay", "Switch"), ValueError, "one for each player: this game has 1"),
        ("monty-hall", (), ValueError, "Best, Random, Stay, Switch"),
        ("monty-hall", 1, TypeError, "must be a name"),
        ("monty-hall", {"Stay"}, TypeError, "must be a name"),
        ("craps", "Switch", ValueError, "no choice to make"),
        ("two-up", "Switch", ValueError, "no choice to make"),
    ],
)
def test_a_wrong_strategy_is_refused_with_the_cause(call, name, strategy, error, cause):
    with pytest.raises(error, match=cause):
        call(load_rules(name), strategy=strategy)
