"""Decimal faces, in play, the solver, both of the simulator's paths, the API and a stall's plan."""

from fractions import Fraction

import icepool
import pytest

import fairgames
from fairgames.analysis.exact.custom.solve import solve_custom
from fairgames.analysis.kinds import simulation
from fairgames.analysis.simulate import goes
from fairgames.common.errors import InputError
from fairgames.common.work import finish
from fairgames.fair.wins.custom import custom_wins
from fairgames.games.custom.go import Go, go_stream
from fairgames.games.custom.readings import Reading, Seen
from fairgames.games.custom.results import value_text
from tests.analysis.exact.custom.making import game, solved
from tests.analysis.simulate.test_custom_simulation import agree
from tests.custom_games import typed


def spinner(faces):
    return f'kind = "spinner", faces = "{faces}"'


def everywhere(rules):
    """The exact odds, once the simulator and play have been held to them."""
    odds, stream = finish(solve_custom(rules)), go_stream(1)
    for graph in (goes.state_graph, lambda *_: None):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(goes, "state_graph", graph)
            sample = simulation(rules, 10_000, 1, threads=1)
        assert agree(sample.endings, odds.endings, 10_000)
        assert sample.total == pytest.approx(sum(ending.gain * count for ending, count in sample.endings.items()))
    assert {Go(rules).play_out(stream).ending for _ in range(20)} <= set(odds.endings)
    return odds


@pytest.mark.parametrize(
    ("faces", "count", "when", "chance"),
    [
        ("0.5, 1, 1.5, 2", 2, 'total = "2+"', "13/16"),
        ("0.1, 0.2", 2, 'total = "0.3"', "1/2"),
        ("0.1, 3", 2, 'product = "0.3"', "1/2"),
        ("0.5, 4", 4, 'product = "2+"', "11/16"),
        ("2, 2.5, 3", 1, 'total = ">2"', "2/3"),
        ("2, 2.5, 3", 1, 'total = "less than 3"', "2/3"),
        ("0.5, 1.5, 2", 2, 'total = "0.25-4 by 0.75"', "4/9"),
        ("00, 10, 20", 2, "lowest = 0", "5/9"),
        ("0.5, 1.5, 2", 2, 'total = "odd"', "2/9"),
        ("0.5, 1.5, 2", 2, 'total = "even"', "1/3"),
        ("0.5, 1.5, 2", 2, 'total = "prime"', "1/3"),
        ("0.5, 1.5, 2.5", 2, 'run = "1+"', "0"),
        ("1, 1.5, 2", 3, "run = 2", "4/9"),
        ("-0.5, 0.25, red", 2, 'difference = "0.75"', "2/9"),
        ("1, 2, 3", 2, '"0.5A + .25 * B" = "1.25"', "2/9"),
    ],
)
def test_chances_found_by_listing(faces, count, when, chance):
    assert everywhere(game(spinner(faces), count, f"{when} -> Win", "Lose")).results["Win"] == Fraction(chance)


@pytest.mark.parametrize(
    ("by", "count", "oracle"),
    [
        ("total", 30, lambda die: 30 @ die),
        ("highest", 5, lambda die: die.highest(5)),
        ("lowest", 5, lambda die: die.lowest(5)),
        ("product", 3, lambda die: die * die * die),
        ("A * B - 0.5 * C", 3, lambda die: die * die - Fraction(1, 2) * die),
    ],
)
def test_split_results_agree_with_icepool(by, count, oracle):
    faces = "-1.5, 0.25, 0.5, 1, 2.75"
    known = oracle(icepool.Die([Fraction(face) for face in faces.split(",")]))
    odds = everywhere(game(spinner(faces), count, "Split", by=by))
    found = [(ending.value, chance) for ending, chance in odds.endings.items()]
    assert found == list(zip(known.outcomes(), known.probabilities(), strict=True))
    assert all(isinstance(value, int) == (value.denominator == 1) for value, _ in found)


def test_a_hundred_spins_are_solved_as_a_hundred_dice_are():
    halves = solved(spinner("0.5, 1, 1.5, 2, 2.5, 3"), 100, 'total = "more than 175" -> Win', "Lose")
    assert halves.results["Win"] == (100 @ icepool.d6).probability(">", 350)


def test_a_product_too_fine_for_64_bits_is_exact():
    odds = everywhere(game(spinner("0.95, 1.05"), 40, "Split", by="product"))
    least, *_, most = odds.endings
    assert (least.value, most.value, most.pays) == (Fraction("0.95") ** 40, Fraction("1.05") ** 40, 7_04)
    assert odds.rules.read_value(value_text(most.value)) == most.value


def test_a_score_too_fine_for_64_bits_is_exact():
    piece = spinner("0.000001, 999999999")
    odds = everywhere(game(piece, 2, "throws = 2 -> Split", "Again", add="A * 0.000001", by="score"))
    assert [ending.value_label for ending in odds.endings] == ["0.000000000002", "999.999999000001", "1999.999998"]


@pytest.mark.parametrize(("throws", "name"), [(2, "Split 1999999999999999"), (3, "Not finished")])
def test_a_decimal_score_is_stopped_at_the_same_limit(throws, name):
    rules = game(spinner("0.5"), 1, f"throws = {throws} -> Split", "Again", add="999999999999999 + A", by="score")
    assert [ending.name for ending in everywhere(rules).endings] == [name]


@pytest.mark.parametrize("by", ["A", "total", "score"])
@pytest.mark.parametrize(
    ("currency", "money", "pays"),
    [
        ("USD", "each = 0.05", [-3, 1, 3, 13]),
        ("USD", "each = -0.05", [3, -1, -3, -13]),
        ("USD", "each = 0.05, pays = 1", [98, 101, 103, 113]),
        ("JPY", "each = 5", [-3_00, 1_00, 3_00, 13_00]),
        ("points", "each = 1", [-50, 25, 50, 250]),
    ],
)
def test_a_pay_is_rounded_to_the_coin_with_a_half_away_from_zero(by, currency, money, pays):
    results, head = f'Win = {{ by = "{by}", {money} }}', f'currency = "{currency}"'
    rules = typed(spinner("-0.5, 0.25, 0.5, 2.50"), 1, '{ then = "Win" }', add="A", results=results, head=head)
    odds = everywhere(rules)
    assert [ending.pays for ending in odds.endings] == pays
    assert odds.mean == finish(custom_wins(rules)).mean_cash == Fraction(sum(pays), 4)


@pytest.mark.parametrize(("each", "mean", "exact"), [("1", 50, True), ("0.01", Fraction(2, 3), False)])
def test_the_mean_of_an_endless_game_allows_for_rounding(each, mean, exact):
    """Half a cent for each of n spins is rounded up if n is odd, as it is 1 time in 3."""
    rules = '{ when = { A = "stop" }, then = "Win" }, { then = "Go" }'
    results = f'Win = {{ by = "score", each = {each} }}'
    odds = finish(solve_custom(typed(spinner("0.5, stop"), 1, rules, add="A", results=results)))
    assert (float(odds.mean), odds.exact) == (pytest.approx(float(mean), abs=1e-6), exact)


def test_the_api_names_results_by_decimals_in_order():
    rules = game(spinner("10, 2.50, -0.5, 2"), 1, "Split", by="A")
    names = ["Win", "Lose", "Split -0.5", "Split 2", "Split 2.5", "Split 10"]
    assert list(fairgames.odds(rules).results) == list(fairgames.simulate(rules, 1_000, seed=1).results) == names
    assert fairgames.odds(rules).chances == dict.fromkeys([-50, 200, 250, 1_000], Fraction(1, 4))


def test_a_formula_takes_decimals_exactly():
    assert Reading("0.1 + 0.2").of(Seen([])) == Fraction(3, 10)
    assert repr(Reading("0.5 * 4").of(Seen([]))) == "2"
    for slip in ("1.2.3 * A", "A.5", "1. + A", "1.5E3"):
        with pytest.raises(InputError, match=r"means nothing here|cannot be worked out"):
            game('kind = "die"', 1, "Win", add=slip)
