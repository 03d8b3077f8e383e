"""The short cuts for large games are held to the general solver, on games small enough for both."""

from fractions import Fraction

import numpy as np
import pytest
from msgspec.structs import replace

from fairgames.analysis.exact.custom.joint import solve_joint
from fairgames.analysis.exact.custom.positions import apart, codes, duels, facts, solved
from fairgames.analysis.exact.custom.positions.hashing import RowTable
from fairgames.common.work import finish
from fairgames.games.custom.questions import Question
from fairgames.games.custom.readings import Reading
from fairgames.sheets.words.rule_notes import first_player_wins
from tests.analysis.exact.custom.positions.games import from_file, game, odds
from tests.choice_games import choice_game
from tests.soak import times

SHORT = ("100", "9"), ("20", "5")
THREE = ("players = 2", "players = 3")


@pytest.fixture
def all_large(monkeypatch):
    """Call it to have every game count as large."""

    def lower():
        monkeypatch.setattr(duels, "_kept", {})
        for module in (apart, duels):
            monkeypatch.setattr(module, "MOST_MOVES_EXACT", 0)

    return lower


def figures(found):
    steps = {(at, rule): step.throws * it for at, step in enumerate(found.steps) for rule, it in enumerate(step.rules)}
    return {key: float(it) for key, it in (found.endings | steps).items() if it > 1e-12}


@pytest.mark.parametrize(
    "rules",
    [
        from_file("pig", *SHORT).under(("Random", "Hold at 5")),
        from_file("pig", *SHORT, THREE).under(("Hold at 5", "Random", "Hold at 5")),
        from_file("pig", *SHORT, THREE, ('wins = "player"', 'wins = "other"')),
        from_file("pig", *SHORT, THREE, ('wins = "player"', 'by = "bank"')),
        from_file("snakes-and-ladders"),
    ],
)
def test_players_who_never_meet_are_followed_apart(rules, all_large):
    asked = replace(rules, questions=(Question(mean=Reading(rules.counters[-1].name)),))
    together, mean = odds(rules), finish(solve_joint(asked)).mean(asked.means[0])
    all_large()
    assert finish(apart.course_apart(rules))
    assert finish(apart.course_apart(asked))
    assert figures(odds(rules)) == pytest.approx(figures(together), rel=1e-9)
    assert finish(solve_joint(asked)).mean(asked.means[0]) == pytest.approx(mean, rel=1e-9)


@pytest.mark.parametrize(
    "change",
    [
        ('{ turn = "5+" }', '{ "other bank" = "5+" }'),
        ('{ turn = "5+" }', "{ player = 2 }"),
        ('{ turn = "5+" }', '{ throws = "5+" }'),
        ("set = { turn = 0 }", "set = { turn = 1 }"),
        ("set = { turn = 0 }", 'set = { turn = 0, "other bank" = 0 }'),
        ('turn = 0 }, next = true, then = "Roll"', 'turn = 0 }, next = true, then = "Again?"'),
    ],
)
def test_players_who_affect_one_another_are_not(change, all_large):
    all_large()
    assert finish(apart.course_apart(from_file("pig", *SHORT, change).under("Hold at 5"))) is None


def test_three_at_pig_and_four_on_a_board_have_odds_that_favour_going_first():
    for rules in (from_file("pig", THREE), from_file("snakes-and-ladders", ("players = 2", "players = 4"))):
        chances = list((found := odds(rules)).endings.values())
        winning = (
            found.steps[step].throws * found.steps[step].rules[rule]
            for step, thens in enumerate(rules.thens)
            for rule, then in enumerate(thens)
            if then in rules.results
        )
        assert sum(winning) == 1
        assert (len(chances), sum(chances), sorted(chances, reverse=True)) == (rules.players, 1, chances)


@pytest.mark.parametrize("when", ['turn = "5+"', '"other bank" = "at most 3"', "player = 2"])
def test_a_duel_gives_the_first_players_chance_in_either_order(when, all_large):
    rules = from_file("pig", *SHORT, ('turn = "5+"', when))
    pairs = [rules.under((first, second)) for first in rules.strategy_names for second in rules.strategy_names]
    known = [float(first_player_wins(odds(pair))) for pair in pairs]
    all_large()
    assert [finish(duels.first_player_chance(pair)) for pair in pairs] == pytest.approx(known, abs=1e-6)


@pytest.mark.parametrize("seed", range(times(quick=20, long=400)))
def test_the_short_cuts_change_the_odds_of_no_game(seed, all_large):
    rules = choice_game(seed, players=2, secrets=False, questions=False)
    pairs = [rules.under(names) for names in (("Bold", "Random"), ("Best", "Shy"), ("Shy", "Best")) if rules.has_choice]
    known = list(map(odds, pairs))
    all_large()
    for pair, expected in zip(pairs, known, strict=True):
        assert figures(odds(pair)) == pytest.approx(figures(expected), rel=1e-6)
        assert finish(duels.first_player_chance(pair)) in (None, pytest.approx(first_player_wins(expected), abs=1e-5))


def test_a_deck_dealt_card_by_card_and_hashed_gives_the_same_odds(monkeypatch):
    rules = game(
        'Draw: throw = { deck = 1 }; "mine + A" = "8+" -> Lose; More with set = { mine = "mine + A" }',
        'More: choose = ["Hit", "Stand"]; choice = "Hit" -> Draw; Dealer',
        'Dealer: throw = { deck = 1 }; "bank + A" = "8+" -> Win; "bank + A - mine" = "0+" -> Lose;'
        ' Dealer with set = { bank = "bank + A" }',
        counters="mine = {}, bank = {}",
        pieces='deck = { kind = "bag", faces = { 1 = 2, 2 = 3, 3 = 1, 4 = 4 } }',
    )
    quick = odds(rules)
    monkeypatch.setattr(solved, "_kept", {})
    monkeypatch.setattr(facts.FactCounter, "dealt_from", None)
    monkeypatch.setattr(codes, "MOST_CELLS", 4)
    assert odds(rules).results == quick.results
    assert quick.exact
    assert Fraction(1, 4) < quick.results["Win"] < 1


def test_a_table_numbers_each_different_row_once():
    table, known, random = RowTable(3), {}, np.random.default_rng(1)
    for size in (1, 50, 3_000, 60_000, 200):
        rows = random.integers(0, 40, (3, size))

        def number(new, rows=rows):
            yield
            fresh = list(map(tuple, rows.T[new].tolist()))
            assert known.keys().isdisjoint(fresh)
            assert len(set(fresh)) == len(fresh)
            return np.array([known.setdefault(row, len(known)) for row in fresh])

        found = finish(table.numbers(list(rows), number)).tolist()
        assert found == [known[tuple(row)] for row in rows.T.tolist()] == table.find(list(rows)).tolist()
    assert table.find(list(np.array([[40, -1], [0, -1], [0, -1]]))).tolist() == [-1, -1]
