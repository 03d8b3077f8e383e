"""Best, and the odds under any strategy, are held to brute force on random games. Every seed is fixed."""

from collections import Counter

import pytest

from fairgames.analysis.exact.custom.joint import solve_joint
from fairgames.analysis.exact.custom.policies import best_policy, policies
from fairgames.common.work import finish
from fairgames.games.custom.results import STOPPED
from tests.analysis.every_go import (
    Chain,
    TooManyError,
    best_worth,
    endings_of,
    every_go,
    joint_of,
    named_policies,
    worth,
)
from tests.analysis.simulate.test_choices import GOES, by_every_path, seated
from tests.analysis.simulate.test_custom_simulation import agree
from tests.analysis.solving import odds
from tests.choice_games import choice_game, choice_game_text
from tests.soak import times

GAMES = times(quick=2, long=20)
SEATS = [("Best",), ("Best", "Best"), ("Best", "Bold"), ("Random", "Best"), ("Shy", "Best")]


class DullError(Exception):
    """A game in which what is tested makes no difference."""


def check_each(check, start, count=GAMES, **features):
    """Games that are too large or too dull are not counted."""
    for seed in range(start, start + 200 * count):
        try:
            check(choice_game(seed, **features), count)
        except (TooManyError, DullError):
            continue
        except Exception as error:
            error.add_note(f"Game {seed}, {features}:\n{choice_game_text(seed, **features)}")
            raise
        if not (count := count - 1):
            return
    pytest.fail("Too few of the games were of use.")


def start_for(seats):
    return 100_000 * (1 + SEATS.index(seats))


def at_random(rules):
    """With Random in the place of Best."""
    return rules.under(["Random" if name == "Best" else name for name in rules.played_by])


def mean_worth(rules, endings):
    return sum(chance * worth(rules, ending) for ending, chance in endings.items())


def check_odds(rules, goes):
    solved, joint, wanted = odds(rules), finish(solve_joint(rules)), joint_of(goes)
    assert (solved.exact, solved.endings) == (True, endings_of(goes))
    assert list(map(joint.answer, rules.questions)) == list(map(wanted.answer, rules.questions))


@pytest.mark.parametrize("secrets", [False, True])
def test_named_strategies_have_the_odds_of_every_go(secrets):
    def check(game, number):
        rules = seated(game, number)
        check_odds(rules, every_go(rules, named_policies(rules)))

    check_each(check, 0, 4 * GAMES, secrets=secrets)


@pytest.mark.parametrize("secrets", [False, True])
@pytest.mark.parametrize("seats", SEATS, ids=" v ".join)
def test_best_does_as_well_as_any_player_could_and_no_better(seats, secrets):
    def check(game, number):
        """Every second game with secrets is one in which it would pay to peek."""
        rules = game.under(seats)
        wanted, goes = best_worth(rules), every_go(rules, finish(policies(rules)))
        assert mean_worth(rules, endings_of(goes)) == wanted
        assert finish(best_policy(rules)).worth == pytest.approx(wanted)
        check_odds(rules, goes)
        check_blind(rules, goes)
        if wanted == (best_worth(rules, peeking=True) if secrets and number % 2 else best_worth(at_random(rules))):
            raise DullError

    check_each(check, start_for(seats), players=len(seats), secrets=secrets)


def check_blind(rules, goes):
    """Wherever a player knows the same, Best has made the same choice."""
    chosen = {}
    for go, _ in goes if rules.secrets else ():
        known, acts = go.known, [visit for visit in go.visits if not visit.automatic]
        for place, visit in enumerate(acts, 1):
            if visit.option is not None and rules.played_by[visit.player] == "Best":
                assert chosen.setdefault(known[:place], known[place].chosen) == known[place].chosen


@pytest.mark.parametrize("seats", SEATS, ids=" v ".join)
def test_where_goes_can_circle_best_is_the_best_of_all_policies(seats):
    def check(game, _):
        chain = Chain(rules := game.under(seats))
        wanted, players = chain.best_of_all_policies(STOPPED), finish(policies(rules))
        endings = Counter(chain.endings(players))
        endings[STOPPED] += 1 - endings.total()
        assert mean_worth(rules, endings) == pytest.approx(wanted, abs=1e-6)
        assert odds(rules).endings == pytest.approx(
            {ending: chance for ending, chance in endings.items() if chance > 1e-12}, abs=1e-9
        )
        if wanted == pytest.approx(Chain(at_random(rules)).best_of_all_policies(STOPPED)):
            raise DullError

    check_each(check, start_for(seats), players=len(seats), circles=True)


@pytest.mark.parametrize("secrets", [False, True])
@pytest.mark.parametrize("seats", SEATS[:3], ids=" v ".join)
def test_best_is_simulated_as_it_is_solved(seats, secrets):
    def check(game, _):
        endings = odds(rules := game.under(seats)).endings
        for sample in by_every_path(rules):
            assert agree(sample.endings, endings, GOES)

    check_each(check, start_for(seats), players=len(seats), secrets=secrets)
