"""Hand play and both of the simulator's paths are held to the solver. Every seed is fixed."""

import json
from collections import Counter
from fractions import Fraction
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import binom

from fairgames.analysis.kinds import simulate, simulation
from fairgames.analysis.simulate import goes
from fairgames.analysis.simulate.crowd import Crowd
from fairgames.analysis.simulate.endings import EndingKeys
from fairgames.analysis.simulate.numbers import Numbers
from fairgames.analysis.simulate.steps import BulkStep, Ended
from fairgames.common.errors import InputError
from fairgames.common.work import finish
from fairgames.files.presets import preset
from fairgames.files.rules_file import load_rules
from fairgames.games.custom.go import Go, go_stream
from fairgames.games.custom.moves import decide
from fairgames.games.custom.results import STOPPED
from fairgames.games.custom.state import State
from tests.analysis.solving import odds
from tests.custom_games import custom_games, typed

SAMPLES = Path(__file__).parents[2] / "files" / "format-2"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))
UNLIKELY = 1e-7


def agree(counts, chances, trials):
    """Whether no count is far out in its binomial tail."""
    keys = list({*counts, *chances})
    seen, wanted = [counts.get(key, 0) for key in keys], [float(chances.get(key, 0)) for key in keys]
    return min(binom.cdf(seen, trials, wanted).min(), binom.sf(np.subtract(seen, 1), trials, wanted).min()) > UNLIKELY


def by_name(sample):
    names = Counter()
    for ending, count in sample.endings.items():
        names[ending.name] += count
    return names


@pytest.fixture(params=["graph", "direct"])
def either_path(request, monkeypatch):
    if request.param == "direct":
        monkeypatch.setattr(goes, "state_graph", lambda *_: None)


@pytest.mark.parametrize("name", EXPECTED)
def test_the_samples_come_up_as_often_as_is_known(name, either_path):
    sample = simulation(load_rules(SAMPLES / name), 100_000, 1)
    known = {result: Fraction(chance) for result, chance in EXPECTED[name]["results"].items()}
    assert sum(by_name(sample).values()) == sum(sample.gains.values()) == sample.trials == 100_000
    assert agree({result: by_name(sample).get(result, 0) for result in known}, known, 100_000)
    assert abs(sample.mean - Fraction(EXPECTED[name].get("mean", 0))) <= 5 * sample.deviation / 100_000**0.5


@settings(max_examples=120, deadline=None, derandomize=True)
@given(custom_games(), st.integers(-3, 6), st.integers(1, 3))
def test_many_throws_at_once_are_decided_as_one_is(rules, score, throws):
    keys = EndingKeys(rules)
    for step, thrown in enumerate(rules.thrown):
        outcomes = list(product(*(range(len(piece.distinct)) for piece in thrown)))
        rows, shown = np.arange(len(outcomes)), tuple(np.array(outcomes).T)
        crowd, decided = Crowd(rows, rows, step, throws, 0, step, shown, Numbers.all(score, len(rows))), {}
        for part in BulkStep(rules, step, keys).decide(crowd):
            if isinstance(part, Ended):
                found = zip(map(keys.ending, part.keys.tolist()), keys.gains(part.keys), strict=True)
                decided.update(zip(part.crowd.who, found, strict=True))
            else:
                decided.update(zip(part.who, ((part.step, score) for score in part.score.tolist()), strict=True))
        for row, places in enumerate(outcomes):
            faces = [piece.distinct[at] for piece, at in zip(thrown, places, strict=True)]
            one = decide(rules, State(step, score, throws - 1), faces)
            wanted = (one.ending, pytest.approx(one.ending.gain)) if one.ending else (one.state.step, one.state.score)
            assert decided[row] == wanted


@settings(max_examples=50, deadline=None, derandomize=True)
@given(custom_games())
def test_play_and_simulation_agree_with_the_solver_for_any_game(rules):
    chances, stream = odds(rules).endings, go_stream(1)
    assert agree(Counter(Go(rules).play_out(stream).ending for _ in range(200)), chances, 200)
    assert agree(simulation(rules, 30_000, 1, threads=1).endings, chances, 30_000)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(goes, "state_graph", lambda *_: None)
        assert agree(simulation(rules, 10_000, 1, threads=1).endings, chances, 10_000)


def test_the_check_tells_two_close_games_apart():
    assert not agree(by_name(simulation(preset("six-in-four"), 30_000, 1)), {"Win": 0.4914, "Lose": 0.5086}, 30_000)


@pytest.mark.parametrize(
    ("piece", "count", "rule", "chance"),
    [
        ('kind = "die"', 100, '{ when = { product = "multiple of 1180591620717411303424" }, then = "Win" }', 0.34876),
        ('kind = "die", faces = [1000000000, 3]', 3, '{ when = { "A * B * C" = "28+" }, then = "Win" }', 7 / 8),
        (
            'kind = "bag", faces = { a = 1000000000, b = 1000000000, c = 0 }',
            2,
            '{ when = { alike = 2 }, then = "Win" }',
            0.5,
        ),
        ('kind = "cards"', 52, '{ when = { AZ = "hearts", "count ace" = 4, run = 13 }, then = "Win" }', 1 / 4),
    ],
)
def test_huge_numbers_and_whole_decks(piece, count, rule, chance):
    """The first is 2⁷⁰; its chance is from the 100th power of (3 + 2x + x²) / 6, which counts the factors of 2."""
    assert agree(
        by_name(simulation(typed(piece, count, rule), 8_000, 1)), {"Win": chance, "Nothing": 1 - chance}, 8_000
    )


@pytest.mark.parametrize(
    ("piece", "rules", "add"),
    [
        ('kind = "die"', '{ then = "Go" }', "A"),
        ('kind = "die"', '{ when = { A = 7 }, then = "Win" }, { then = "Go" }', ""),
        ('kind = "die"', '{ when = { score = 0 }, then = "Win" }, { then = "Go" }', "999999999999999"),
        ('kind = "bag", faces = "1-3"', '{ when = { A = 7 }, then = "Win" }, { then = "Go" }', ""),
    ],
    ids=["no way out", "an impossible way out", "a score that overflows", "a bag that runs out"],
)
def test_a_go_that_cannot_end_is_stopped(piece, rules, add):
    sample = simulation(typed(piece, 1, rules, add=add, head="price = 1"), 50_000, 1)
    assert (sample.endings, sample.mean) == ({STOPPED: 50_000}, 0)


def test_long_goes_are_stopped_after_as_many_throws_as_in_play():
    rules = typed(
        'kind = "spinner", faces = { a = 1, b = 9999 }', 1, '{ when = { A = "a" }, then = "Win" }, { then = "Go" }'
    )
    assert simulation(rules, 500, 1).endings[STOPPED] / 500 == pytest.approx(0.9999**10_000, abs=0.08)


def test_long_goes_come_out_as_the_solver_says():
    ends = '{ when = { score = 15 }, then = "Win" }, { when = { score = -10 }, then = "Nothing" }'
    rules = typed('kind = "die", faces = [1, 1, 0, -1, -1]', 1, ends + ', { then = "Go" }', add="A")
    assert agree(by_name(simulation(rules, 50_000, 1)), odds(rules).results, 50_000)


def test_too_many_different_results_are_refused(monkeypatch):
    monkeypatch.setattr(goes.GoSimulator, "most_keys", 10)
    with pytest.raises(InputError, match="More than 10 different results"):
        simulation(preset("horse-race"), 1_000, 1)


@pytest.mark.parametrize("name", ["craps", "five-cards"])
def test_the_seed_decides_the_counts_and_the_threads_do_not(name):
    first, second, other = (simulation(preset(name), 50_000, seed, threads=n) for seed, n in ((7, 1), (7, 4), (8, 4)))
    assert first.endings == second.endings != other.endings


def test_the_counts_along_the_way_start_at_the_first_go_and_fit_the_running_mean():
    sample = finish(simulate(simulation(preset("same-colour"), 10, 1), 20_000))
    means = {trials: sum(end.gain * n for end, n in counts.items()) / trials for trials, counts in sample.shares}
    assert list(means) == sorted(means)
    assert list(means)[:12] == list(range(1, 13))
    assert all(sum(counts.values()) == trials for trials, counts in sample.shares)
    assert [means[trials] for trials, _ in sample.trace] == pytest.approx([mean for _, mean in sample.trace])


def test_goes_in_bulk_have_every_field_of_a_state():
    assert set(Crowd.__struct_fields__) >= set(State.__struct_fields__)
