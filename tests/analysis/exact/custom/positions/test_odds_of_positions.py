import json
from collections import Counter
from fractions import Fraction
from itertools import permutations
from math import comb

import icepool
import pytest

from fairgames.analysis.exact.custom.effort import Effort
from fairgames.analysis.exact.custom.joint import solve_joint
from fairgames.analysis.exact.custom.odds import NEGLIGIBLE, TooLargeError
from fairgames.analysis.exact.custom.policies import policies
from fairgames.analysis.exact.custom.positions import codes, explorer, results
from fairgames.common.work import finish
from fairgames.games.custom.results import STOPPED
from tests.analysis import every_go
from tests.analysis.exact.custom.making import asked
from tests.analysis.exact.custom.positions.games import FILES, betting, from_file, game, odds
from tests.choice_games import choice_game

KNOWN = [
    (name[:-5], case) for name, cases in json.loads((FILES / "expected.json").read_text()).items() for case in cases
]


@pytest.mark.parametrize(("name", "case"), KNOWN)
def test_known_answers(name, case):
    found = odds(from_file(name).under(case.get("strategy", ())))
    answers = {ending.name: chance for ending, chance in found.endings.items()} | {"mean": found.mean}
    for what, known in case.get("results", {"mean": case.get("mean")}).items():
        if "." in known:
            assert f"{float(answers[what]):.{len(known) - 2}f}" == known
        else:
            assert (answers[what], found.exact) == (Fraction(known), True)


@pytest.mark.parametrize("way", ["as usual", "in floats", "with no room for tables"])
def test_steps_and_questions_of_random_games_are_as_every_go_says(way, monkeypatch):
    if way == "in floats":
        monkeypatch.setattr(results, "MOST_MOVES_EXACT", 0)
    if way == "with no room for tables":
        monkeypatch.setattr(codes, "MOST_CELLS", 2)
    tolerance, first = 1e-9 if way == "in floats" else 0, 100 * len(way)
    for seed in range(first, first + 30):
        rules = choice_game(seed)
        rules = rules.under(["Bold", *rules.played_by[1:]]) if seed % 3 == 0 else rules
        goes = every_go.every_go(rules, finish(policies(rules)))
        found, joint, true = odds(rules), finish(solve_joint(rules)), every_go.joint_of(goes)
        assert found.exact == joint.exact == (not tolerance)
        assert found.endings == pytest.approx(every_go.endings_of(goes), abs=tolerance), seed
        for place, step in enumerate(found.steps):
            visits = [(sum(visit.step == place for visit in go.visits), chance) for go, chance in goes]
            assert step.throws == pytest.approx(sum(count * chance for count, chance in visits), abs=tolerance), seed
            assert step.chance == pytest.approx(sum(chance for count, chance in visits if count), abs=tolerance), seed
        for question in rules.questions:
            assert joint.answer(question) == pytest.approx(true.answer(question), abs=tolerance), seed


def test_the_length_of_a_go_of_craps():
    rules = asked(from_file("craps"), "", "mean throws", "mean throws | Win")
    joint = finish(solve_joint(rules))
    assert [joint.answer(question) for question in rules.questions] == [Fraction(557, 165), Fraction(9858, 3355)]
    assert joint.variance(rules.means[0]) == Fraction(245_672, 27_225)
    found = odds(rules)
    assert (found.mean_throws, found.steps[1].chance) == (Fraction(557, 165), Fraction(2, 3))
    assert (found.steps[0].varying, found.steps[1].varying) == (set(), {0, 1, 2})


def test_large_throws_still_solve_with_a_counter():
    counters = "first = {}"
    dice = game(
        'One: throw = { die = 10 }; Two with set = { first = "total" }',
        'Two: throw = { die = 10 }; total = "more than first" -> Win; Lose',
        counters=counters,
    )
    assert odds(dice).results["Win"] == (10 @ icepool.d6 > 10 @ icepool.d6).probability(True)
    cards = game(
        'One: throw = { deck = 5 }; Two with set = { first = "count hearts" }',
        'Two: throw = { deck = 5 }; "count hearts" = "first" -> Win; Lose',
        counters=counters,
        pieces='deck = { kind = "cards" }',
    )
    ways = sum(comb(13, n) * comb(39, 5 - n) * comb(13 - n, n) * comb(34 + n, 5 - n) for n in range(6))
    assert odds(cards).results["Win"] == Fraction(ways, comb(52, 5) * comb(47, 5))


def test_a_count_of_picked_numbers_does_not_list_the_draws():
    rules = game(
        'Pick: choose = "1-49"; Draw with set = { mine = "choice" }',
        'Draw: throw = { drum = 6 }; "count mine, 7" = 2 -> Win; Lose',
        counters="mine = {}",
        pieces='drum = { kind = "bag", faces = "1-49" }',
    )
    assert odds(rules).results["Win"] == Fraction(6 * 5, 49 * 48)


def test_a_later_step_reads_many_letters_of_a_deal():
    rules = game(
        'Deal: throw = { bag = 4 }; A = 1, B = "2+", C = "odd", D = "even" -> Lose; Look',
        'Look: ; "A + B" = "more than D", C = "not 2" -> Win; Lose',
        pieces='bag = { kind = "bag", faces = "1-6" }',
    )
    deals = list(permutations(range(1, 7), 4))
    wins = Counter(not (a == 1 and c % 2 and not d % 2) and a + b > d and c != 2 for a, b, c, d in deals)
    assert odds(rules).results["Win"] == Fraction(wins[True], len(deals))


def test_a_walk_too_slow_to_iterate():
    found = odds(betting(200, 700, 1, 1, most=1))
    assert (found.results["Win"], found.mean_throws) == pytest.approx((2 / 7, 200 * 500), rel=1e-8)
    assert found.outlasts_play


def test_a_counter_with_no_bound_is_followed_until_little_is_left():
    rules = game(
        'Roll: throw = { die = 1 }; A = 6 -> Misses; Roll with set = { misses = "misses + 1" }',
        counters="misses = {}",
        results='Misses = { by = "misses", each = 1 }',
    )
    found = odds(rules)
    assert 0 < found.left < NEGLIGIBLE
    assert (float(found.mean), found.exact) == (pytest.approx(500), False)


def test_a_counter_that_nothing_reads_costs_nothing():
    rules = game('Roll: throw = { die = 1 }; A = 6 -> Win; Roll with set = { goes = "goes + 1" }', counters="goes = {}")
    assert (odds(rules).results["Win"], odds(rules).exact) == (1, True)


def test_a_counter_for_each_player_costs_no_more_if_only_one_is_in_use():
    spent = []
    for turn in ("turn = {}", "turn = { each = true }"):
        finder = explorer.Explorer(from_file("pig", ("100", "70"), ("turn = {}", turn)), Effort())
        finish(finder.prepare())
        while not finder.closed:
            finish(finder.deepen())
        spent.append(finder.effort.spent)
    assert spent[1] < 1.2 * spent[0]


def test_a_counter_that_drifts_away_is_refused(monkeypatch):
    monkeypatch.setattr(explorer, "MOST_MOVES", 4_000)
    with pytest.raises(TooLargeError, match="can grow without end"):
        odds(betting(10, 10**9, 2, 1, most=1).under("Random"))


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        ("Next: ; Next", "never_ends"),
        ("Next: throw = { die = 1 }; Next", "never_ends"),
        ('Next: throw = { die = 1 }, only = { A = "less than pot" }; Win', "no_fit"),
        ('Next: choose = "1-2", only = { choice = "less than pot" }; Win', "no_fit"),
        ('Next: throw = { die = 1 }; pot = 0 -> Win; Next with set = { pot = "pot / 3" }', "overflows"),
        ("Next: throw = { bag = 1 }; Next", "runs_out"),
    ],
)
@pytest.mark.parametrize("most_exact", [0, 1_000])
def test_goes_that_are_not_finished(step, cause, most_exact, monkeypatch):
    monkeypatch.setattr(results, "MOST_MOVES_EXACT", most_exact)
    pieces = 'die = { kind = "die" }, bag = { kind = "bag" , faces = "1-3" }'
    found = odds(
        game('Roll: throw = { die = 1 }; A = "1-2" -> Next; Win', step, counters="pot = { start = 1 }", pieces=pieces)
    )
    assert [getattr(found, cause), found.endings[STOPPED], found.results["Win"]] == pytest.approx([1 / 3, 1 / 3, 2 / 3])


def test_other_strategies_are_solved_where_best_is_too_large(monkeypatch):
    monkeypatch.setattr(explorer, "MOST_MOVES", 50_000)
    rules = from_file("pig", ("100", "37"))
    with pytest.raises(TooLargeError, match="too many positions to work out Best"):
        odds(rules)
    assert sum(odds(rules.under("Hold at 20")).endings.values()) == 1
