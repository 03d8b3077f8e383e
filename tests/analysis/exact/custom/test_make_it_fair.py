from fractions import Fraction

import pytest
from hypothesis import HealthCheck, given, reject, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from fairgames.analysis.exact.custom.fair import exactly_fair, pay_for_edge, price_for_edge
from fairgames.analysis.exact.custom.solve import solve_custom
from fairgames.common.errors import InputError
from fairgames.common.work import finish
from fairgames.fair.kinds import game_of
from fairgames.files.presets import preset
from fairgames.lesson.papers.kinds import lesson_of
from fairgames.sheets.odds import custom_verdict
from fairgames.sheets.words.made_fair import made_fair
from fairgames.sheets.words.rule_notes import verdict
from tests.analysis.exact.custom.making import DIE, numbered, solved
from tests.custom_games import custom_games
from tests.fair.planning.stalls import sample

SAME_COLOUR = finish(solve_custom(preset("same-colour")))


def test_the_nearest_whole_cents_and_the_edge_that_is_left():
    price, pay = price_for_edge(SAME_COLOUR), pay_for_edge(SAME_COLOUR, "Same")
    assert (price.amount, price.mean, price.edge) == (93, Fraction(1, 3), Fraction(-1, 279))
    assert (pay.amount, pay.mean, pay.edge) == (214, Fraction(-2, 15), Fraction(1, 750))


def test_any_edge():
    assert price_for_edge(SAME_COLOUR, Fraction(1, 3)).amount == 140
    assert pay_for_edge(SAME_COLOUR, "Same", Fraction(3, 10)).amount == 150


def test_an_endless_game_can_be_exactly_fair():
    fairer = price_for_edge(solved(DIE, 1, "A = 6 -> Split", "Again", by="throws"))
    assert (fairer.amount, fairer.mean) == (6_00, 0)


def test_yen_have_no_cents():
    assert price_for_edge(solved(DIE, 1, "Split", by="A * A", top='currency = "JPY"')).amount == 15_00


def test_nothing_can_be_given_a_pay():
    fairer = pay_for_edge(solved(DIE, 1, "A = 6 -> Win"), "Nothing")
    assert (fairer.rules.results[-1].name, fairer.amount, fairer.mean) == ("Nothing", -20, 0)


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: price_for_edge(solved(DIE, 1, "Lose")), "pays nothing"),
        (lambda: price_for_edge(solved(DIE, 1, "Split", by="0 - A")), "even when the game is free"),
        (lambda: price_for_edge(SAME_COLOUR, 1), "No price is high enough"),
        (lambda: pay_for_edge(solved(DIE, 1, "Lose"), "Win"), "never comes up"),
        (lambda: pay_for_edge(solved(DIE, 1, "Win"), "Win", Fraction(1, 10)), "Give it a price"),
        (lambda: pay_for_edge(solved(numbered(999), 5, "total = 5 -> Win", top="price = 1"), "Win"), "the limit"),
    ],
)
def test_what_cannot_be_done_says_why(attempt, cause):
    with pytest.raises(InputError, match=cause):
        attempt()


@settings(max_examples=20, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(custom_games(), st.booleans(), st.sampled_from([0, Fraction(1, 20)]))
def test_the_changed_game_has_the_mean_that_was_promised(rules, by_price, edge):
    odds = finish(solve_custom(rules))
    try:
        fairer = price_for_edge(odds, edge) if by_price else pay_for_edge(odds, rules.results[0].name, edge)
    except InputError:
        reject()
    assert finish(solve_custom(fairer.rules)).mean == fairer.mean
    assert abs(fairer.mean + edge * fairer.rules.price) <= (50 if rules.currency.code == "JPY" else 0.5)


def test_prizes_count_at_what_they_cost():
    ducks = game_of(sample("hook-a-duck"))  # one in six wins £1.20, and the rest 10p
    odds = finish(solve_custom(ducks))
    assert price_for_edge(odds, Fraction(3, 10)).amount == 40
    assert pay_for_edge(odds, "Star duck", Fraction(3, 10)).amount == 40
    assert verdict(odds).endswith("Prizes count at what they cost.")
    with pytest.raises(InputError, match="“Small teddy” has no cost"):
        price_for_edge(finish(solve_custom(replace(ducks, attachment=""))))


def test_exactly_fair_amounts_are_round_and_near():
    assert [(it.price, it.results[0].pays) for it in exactly_fair(SAME_COLOUR)] == [(70, 1_50), (1_40, 3_00)]
    same, different = SAME_COLOUR.rules.results
    free = replace(SAME_COLOUR.rules, price=0, results=(replace(same, pays=10_00), replace(different, pays=-5_00)))
    assert [[it.pays for it in game.results] for game in exactly_fair(finish(solve_custom(free)))] == [[8_00, -7_00]]


@settings(max_examples=40, suppress_health_check=list(HealthCheck))
@given(custom_games())
def test_what_is_offered_as_exactly_fair_is(rules):
    for game in exactly_fair(finish(solve_custom(rules))):
        assert finish(solve_custom(game)).mean == 0


def test_a_nearly_fair_game_has_one_verdict_everywhere():
    odds = finish(solve_custom((fair := pay_for_edge(SAME_COLOUR, "Same")).rules))
    on_paper = finish(lesson_of(fair.rules, 0, hidden=False)).stakes.verdict
    for said in (verdict(odds), custom_verdict.verdict(odds), on_paper, made_fair(SAME_COLOUR.rules, fair, 0)):
        assert "very nearly fair" in said.lower()


def test_a_pay_is_told_with_what_it_adds_for_each_spot():
    rules = preset("horse-race")
    rules = replace(rules, price=7_50, results=(replace(rules.results[0], each=1_00),))
    told = made_fair(rules, pay_for_edge(finish(solve_custom(rules)), rules.results[0].name), 0)
    assert "$1 × the total + $0.50" in told
