from fractions import Fraction
from itertools import islice

import numpy as np
import pytest
from msgspec.structs import replace

from fairgames.analysis.coded import Coded
from fairgames.analysis.exact.custom.odds import TooLargeError
from fairgames.analysis.exact.custom.policies import best_policy, progress
from fairgames.analysis.exact.custom.positions import explorer
from fairgames.common.work import finish
from fairgames.games.custom.go import Go, go_stream
from fairgames.games.custom.results import STOPPED
from tests.analysis import every_go
from tests.analysis.exact.custom.positions.games import best, betting, from_file, game, odds
from tests.benchmarks.baselines import pig_numpy
from tests.choice_games import choice_game

WINNERS = 'Winner = { wins = "player" }, Gift = { wins = "other" }'


def chances(rules):
    return {ending.name: chance for ending, chance in odds(rules).endings.items()}


def test_pig_against_value_iteration():
    assert best(from_file("pig", ("100", "30"))).worth == pytest.approx(pig_numpy(30), abs=1e-8)


def test_best_replies_to_a_named_strategy_from_either_seat():
    rules = from_file("pig", ("100", "30"))
    even = best(rules).worth
    for seats, sign in ((("Best", "Hold at 20"), 1), (("Hold at 20", "Best"), -1)):
        reply = best(rules.under(seats)).worth
        assert sign * (reply - even) > 0.005
        assert chances(rules.under(seats))["Winner 1"] == pytest.approx(reply)


def test_one_turn_of_pig_is_tied_at_20():
    rules = from_file("pig-turn")
    go = Go(rules).replay([(4,), (0,), (4,), (0,), (4,), (0,), (4,)])
    worths = best(rules).worths(go)
    assert worths[0] == worths[1] == pytest.approx(2_000)
    assert best(rules).options(go) == [0]
    (table,) = finish(best(rules).decisions())
    scores = np.array(table.columns[0].values)[table.columns[0].codes]
    assert [reading.text for reading in table.readings] == ["score"]
    assert (table.chosen == (scores > 20)).all()
    assert (table.as_good(1) == (scores >= 20)).all()
    assert (scores[table.tied].tolist(), scores[table.reached].max(), table.complete) == ([20], 26, True)
    assert table.worths(scores.tolist().index(30)) == pytest.approx({0: 3_000 * 5 / 6 + 2_000 / 6, 1: 3_000})


def test_a_turn_of_pig_needs_no_cap():
    rules = from_file("pig-turn", ('{ when = { score = "100+" }, then = "Bank" }, ', ""))
    assert odds(rules).mean == Fraction(12307580075, 15116544)


def test_a_free_climb_has_no_best(monkeypatch):
    monkeypatch.setattr(explorer, "MOST_MOVES", 1_000)
    rules = game(
        'Ask: choose = ["Stop", "More"]; choice = "Stop" -> Paid; Ask with set = { pot = "pot + 1" }',
        counters="pot = {}",
        results='Paid = { by = "pot", each = 1 }',
    )
    with pytest.raises(TooLargeError, match="can grow without end"):
        odds(rules)


def test_monty_hall_is_played_on_what_is_seen():
    rules = from_file("monty-hall")
    for car in (0, 1):
        go = Go(rules).replay([(car,), (0,), (2,)])
        assert (best(rules).options(go), best(rules).worths(go)) == ([1], pytest.approx({0: 1 / 3, 1: 2 / 3}))
    table = finish(best(rules).decisions())[-1]
    assert [reading.text for reading in table.readings] == ["pick", "shown"]
    pick, shown = (np.array(column.values)[column.codes] for column in table.columns)
    assert (table.chosen + 1 + pick + shown).tolist() == [6] * 6


def test_bold_play_at_bad_odds_and_timid_play_at_good():
    assert odds(betting(10, 40, 9, 10, most=40)).results["Win"] == Fraction(9, 19) ** 2
    ratio = Fraction(9, 10)
    assert odds(betting(10, 40, 10, 9, most=40)).results["Win"] == (1 - ratio**10) / (1 - ratio**40)


def test_best_in_a_walk_too_slow_to_iterate():
    ratio = 500 / 501
    assert best(betting(100, 400, 501, 500, most=3)).worth == pytest.approx(
        (1 - ratio**100) / (1 - ratio**400), rel=1e-7
    )


def test_of_equal_options_best_takes_the_first_that_lets_the_go_end():
    rules = game(
        'First: choose = ["On", "Off"]; choice = "On" -> Second; Lose',
        'Second: choose = ["Wait", "Stuck", "Stop"]; choice = "Wait" -> Second; choice = "Stuck" -> Stuck; Out',
        "Stuck: throw = { die = 1 }; Stuck",
        results="Win = {}, Lose = {}, Out = {}",
    )
    assert chances(rules) == {"Out": 1}


@pytest.mark.parametrize(("fine", "mean"), [(3, 0), (0.5, 25)])
def test_waiting_does_not_dodge_a_loss_that_comes_late(fine, mean):
    delays = [f"Delay {number}: ; Delay {number + 1}" for number in range(20)]
    rules = game(
        'Ask: choose = ["Wait", "Play"]; choice = "Wait" -> Ask; Flip',
        "Flip: throw = { die = 1 }; A = 1 -> Win; A = 2 -> Delay 0; Ask",
        *delays,
        "Delay 20: throw = { die = 1 }; A = 7 -> Ask; Lose",
        results=f"Win = {{ pays = 1 }}, Lose = {{ pays = -{fine} }}",
    )
    assert (best(rules).worth, odds(rules).mean) == (pytest.approx(mean), mean)
    assert (STOPPED in odds(rules).endings) == (not mean)


def test_a_player_who_is_ahead_does_not_let_the_other_stall():
    rules = game(
        'Ahead: choose = ["Pass", "Take"]; choice = "Pass" -> Behind with next = true; Winner',
        'Behind: choose = ["Resign", "Pass"]; choice = "Pass" -> Ahead with next = true; Gift',
        top="players = 2",
        results=WINNERS,
    )
    assert chances(rules) == {"Winner 1": 1}


def test_two_players_who_would_both_lose_by_moving_draw():
    rules = game(
        'Ask: choose = ["Roll", "Pass"]; choice = "Pass" -> Ask with next = true; Roll',
        "Roll: throw = { die = 1 }; A = 6 -> Winner; A = 1 -> Ask with next = true; Gift",
        top="players = 2",
        results=WINNERS,
    )
    assert (best(rules).worth, odds(rules).never_ends) == (pytest.approx(0.5), 1)


def test_a_tiny_chance_is_still_played_for():
    rules = game(
        'Ask: choose = ["Many", "Fewer"]; choice = "Many" -> Many; Fewer',
        "Many: throw = { die = 30 }; total = 30 -> Win; Lose",
        "Fewer: throw = { die = 29 }; total = 29 -> Win; Lose",
    )
    assert odds(rules).results["Win"] == Fraction(1, 6**29)


def test_best_counts_the_cards_that_have_gone():
    rules = game(
        "Show: throw = { bag = 2 }; Ask",
        'Ask: choose = ["Pair", "Mixed"]; Deal',
        'Deal: throw = { bag = 2 }; alike = 2, choice = "Pair" -> Win; alike = 1, choice = "Mixed" -> Win; Lose',
        pieces='bag = { kind = "bag", faces = ["red", "blue", "red", "blue", "red", "blue"] }',
    )
    for shown, pair in (((0, 2), 1 / 2), ((1, 5), 1 / 2), ((0, 1), 1 / 3)):
        assert best(rules).worths(Go(rules).replay([shown])) == pytest.approx({0: pair, 1: 1 - pair})
    assert not finish(best(rules).decisions())[0].complete


def test_a_rethrow_keeps_by_letter_if_letters_are_read():
    rules = game("Roll: throw = { die = 2 }; Again", "Again: rethrow = true; A = 1, B = 6 -> Win; Lose")
    assert odds(rules).results["Win"] == Fraction(11, 36) ** 2
    assert [best(rules).options(Go(rules).replay([shown])) for shown in ((0, 0), (5, 0), (5, 5))] == [[1], [0], [2]]


def test_best_keeps_the_dice_that_are_alike():
    rules = from_file("five-alike")
    go = Go(rules).replay([(3, 1, 3, 0, 3)])
    worths = best(rules).worths(go)
    assert (best(rules).options(go), len(worths)) == ([0b10101], 32)
    assert worths[0b10101] == max(worths.values()) == pytest.approx((11 / 36) ** 2)


def test_worths_and_the_bulk_form_agree_with_every_go():
    checked = 0
    for seed in range(40):
        rules = choice_game(seed, players=1 + seed % 2, secrets=False, questions=False)
        policy, waiting = best(rules), {}

        def choose(go, seed=seed, policy=policy, waiting=waiting):
            waiting.setdefault(go.step, []).append(go)
            return go.options[(seed + len(waiting[go.step])) % len(go.options)]

        stream = go_stream(seed)
        for _ in range(12):
            Go(rules).play_out(stream, choose)
        for step, goes in waiting.items():
            states, rows = [go.state for go in goes], np.arange(len(goes))
            fields = {
                name: Coded([getattr(it, name) for it in states], rows) for name in ("score", "bags", "last", "choice")
            }
            fields |= {name: np.array([getattr(it, name) for it in states]) for name in ("player", "throws")}
            counters = [Coded(column, rows) for column in zip(*(it.counters for it in states), strict=True)]
            options = policy.bulk(step, len(goes), counters=counters, **fields).tolist()
            assert [[option] for option in options] == [policy.options(go) for go in goes], seed
            assert policy.at(rules, states[0]) == options[:1]
            worths = policy.worths(goes[0])
            assert worths[options[0]] == max(worths.values())
            for option, worth in worths.items():
                true = sum(chance * _worth(later, policy) for later, chance in every_go.after(goes[0], option))
                assert worth == pytest.approx(1 - true if states[0].player else true, abs=1e-9), seed
                checked += 1
    assert checked > 60


def _worth(go, policy):
    if go.finished:
        return every_go.worth(go.rules, go.ending)
    return sum(chance * _worth(later, policy) for later, chance in every_go.followed(go, [policy, policy]))


def test_a_solve_that_was_stopped_is_taken_up_again_and_shared():
    rules = from_file("pig", ("100", "41"))
    assert progress(rules) == (0, None)
    work = best_policy(rules)
    list(islice(work, 20))
    work.close()
    so_far = progress(rules)
    assert (so_far.positions > 0, so_far.done) == (True, None)
    seen = [progress(rules) for _ in best_policy(replace(rules, title="Renamed", strategies=()))]
    assert seen[0].positions >= so_far.positions
    shares = [each.done for each in seen if each.done is not None]
    assert (shares == sorted(shares), len(set(shares)) > 5, shares[-1]) == (True, True, 1)
    assert list(best_policy(rules)) == []
