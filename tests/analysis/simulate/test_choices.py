"""The simulator's paths for games with counters and choices are held to the scalar `Go`. Every seed is fixed."""

from contextlib import suppress
from pathlib import Path

import pytest

from fairgames.analysis.kinds import simulation
from fairgames.analysis.simulate import exploring, goes, graph, mover, throwing
from fairgames.games.custom.results import STOPPED
from tests.analysis.every_go import Chain, TooManyError, endings_of, every_go, joint_of, named_policies
from tests.analysis.exact.custom.positions.games import game
from tests.analysis.simulate.test_custom_simulation import agree
from tests.choice_games import choice_game, choice_game_text
from tests.soak import times

GAMES = times(quick=40, long=600)
SAMPLES = Path(__file__).parents[2] / "files" / "choices"
GOES = 10_000


def seated(rules, seed):
    names = [name for name in rules.strategy_names if name != "Best"]
    return rules.under([names[(seed + player) % len(names)] for player in range(rules.players)])


def by_every_path(rules, trials=GOES):
    """On a graph if it has one; throwing each piece; listing the throws that fit; and on a graph's table."""
    yield simulation(rules, trials, 1, threads=1)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(goes, "state_graph", lambda *_: None)
        patch.setattr(goes, "THROWS_A_MOVE", 10**9)
        yield simulation(rules, trials, 2, threads=1)
        if any(step.only and step.throw for step in rules.steps):
            patch.setattr(throwing, "TRIES", 0)
            yield simulation(rules, trials, 3, threads=1)
        patch.setattr(goes, "THROWS_A_MOVE", 1e-9)
        goes._large_graph.cache_clear()
        patch.setattr(graph, "MOST_STATES", 0)
        yield simulation(rules, trials, 4, threads=1)


@pytest.mark.parametrize("first", range(0, GAMES, 10))
def test_random_games_come_out_as_every_go_says(first):
    for seed in range(first, first + 10):
        rules = seated(choice_game(seed), seed)
        with suppress(TooManyError):
            all_goes = every_go(rules, named_policies(rules))
            endings, joint = endings_of(all_goes), joint_of(all_goes).weights
            for sample in by_every_path(rules):
                assert agree(sample.endings, endings, GOES), (seed, choice_game_text(seed))
                assert agree(sample.joint.weights, joint, GOES), (seed, choice_game_text(seed))
                assert sample.total == pytest.approx(sum(end.gain * n for end, n in sample.endings.items()))


@pytest.mark.parametrize("first", range(0, GAMES // 4, 10))
def test_random_games_with_circles_come_out_as_their_chains_say(first):
    for seed in range(first, first + 10):
        rules = seated(choice_game(seed, circles=True), seed)
        with suppress(TooManyError):
            endings = Chain(rules).endings(named_policies(rules))
            # A go that can never end is slow to play out.
            if sum(endings.values()) > 1 - 1e-9:
                for sample in by_every_path(rules):
                    chances = {ending: min(chance, 1) for ending, chance in endings.items()}
                    assert agree(sample.endings, chances, GOES), (seed, choice_game_text(seed, circles=True))


def test_a_go_is_stopped_for_its_number_of_steps_on_any_path(monkeypatch):
    for module in (exploring, mover):
        monkeypatch.setattr(module, "MOST_VISITS", 6)
    rules = game("Flip: throw = { coin = 1 }; A = 'heads' -> Win; Wait", "Wait: ; Flip")
    for sample in by_every_path(rules):
        assert sample.endings[STOPPED] / sample.trials == pytest.approx(1 / 8, abs=0.02)
