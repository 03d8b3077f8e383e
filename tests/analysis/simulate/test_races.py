import pytest
from msgspec.structs import replace

from fairgames.analysis.exact.race import solve_race
from fairgames.analysis.kinds import simulate_races
from fairgames.analysis.simulate import races
from fairgames.analysis.simulate.sample import Sample
from fairgames.common.errors import InputError
from fairgames.common.work import finish
from fairgames.files.rules_file import load_rules
from tests.analysis.simulate.test_choices import SAMPLES
from tests.analysis.simulate.test_custom_simulation import agree
from tests.analysis.solving import odds
from tests.choice_games import choice_game
from tests.custom_games import typed

HORSES = load_rules(SAMPLES / "horse-race.toml")
RACES = {
    "two dice": HORSES,
    "a long track": replace(HORSES, race=100),
    "goes that move no horse": typed(
        'kind = "die"',
        1,
        '{ when.A = 1, then = "Win" }, { when.A = "5+", then = "Place" }',
        results="Win = {}\nPlace = {}\nnothing = { pays = 1 }",
        head="race = 3",
    ),
    "many horses": typed(
        'kind = "die", faces = "1-300"', 2, '{ then = "Win" }', results='Win = { by = "total" }', head="race = 2"
    ),
    "a strategy": replace(load_rules(SAMPLES / "monty-hall.toml"), race=4).under("Stay"),
    "questions": replace(choice_game(5, players=2), race=3).under("Random"),
}


def raced(rules, count, seed=1, threads=None):
    return finish(simulate_races(Sample(rules, seed), count, threads))


@pytest.mark.parametrize("rules", RACES.values(), ids=RACES)
def test_horses_win_as_often_as_the_odds_say(rules):
    sample = raced(rules, 10_000)
    assert sum(sample.endings.values()) == sample.trials == 10_000
    assert agree(sample.endings, finish(solve_race(odds(rules))).wins, 10_000)


def test_the_wins_along_the_way_start_at_the_first_race_whatever_the_threads():
    one, four = (raced(HORSES, 40_000, threads=threads) for threads in (1, 4))
    assert one.shares == four.shares
    assert [trials for trials, _ in one.shares[:3]] == [1, 2, 3]


def test_a_race_in_which_no_horse_moves_is_given_up(monkeypatch):
    monkeypatch.setattr(races, "LONGEST_WAIT", 10_000)
    with pytest.raises(InputError, match="No horse moved in 10,000 goes"):
        raced(typed('kind = "die"', 1, '{ when.A = 7, then = "Win" }', head="race = 2"), 1)
