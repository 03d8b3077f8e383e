"""Games with counters and choices that are very large, or that reach a limit."""

from fractions import Fraction
from math import comb

import pytest
from scipy.stats import binom

from fairgames.analysis.exact.custom.odds import TooLargeError
from fairgames.analysis.kinds import simulate, simulation
from fairgames.analysis.simulate import choosing, goes, mover
from fairgames.analysis.simulate.sample import Sample
from fairgames.common.work import finish
from fairgames.files.rules_file import load_rules, read_rules
from fairgames.games.custom.go import Go, go_stream
from fairgames.games.custom.policies import Choosers, choice_stream
from fairgames.games.custom.results import STOPPED
from tests.analysis.every_go import named_policies
from tests.analysis.simulate.test_choices import SAMPLES, by_every_path
from tests.analysis.simulate.test_custom_simulation import agree, by_name


def game(*steps, head="counters.pot = { start = 1 }", results="Win = {}, Lose = {}", faces="1-6", kind="die"):
    """The steps are called S1, S2…"""
    listed = ", ".join(f'{{ name = "S{number}", {step} }}' for number, step in enumerate(steps, 1))
    return read_rules(
        f'format = 3\ngame = "custom"\npieces.it = {{ kind = "{kind}", faces = "{faces}" }}\n'
        f"steps = [{listed}]\nresults = {{ {results} }}\n{head}"
    )


def comes_out_as(rules, chances, trials=10_000):
    return all(agree(by_name(sample), chances, trials) for sample in by_every_path(rules, trials))


ROLL = "throw.it = 1, rules = "
ENDINGS = {
    "a counter grows too large": [ROLL + '[{ when.pot = 0, then = "Win" }, { set.pot = "pot * 1000", then = "S1" }]'],
    "or too fine": [ROLL + '[{ when.pot = 0, then = "Win" }, { set.pot = "pot / 1001", then = "S1" }]'],
    "but not in the last step": [
        ROLL + '[{ set.pot = "1000000000 * pot", then = "S2" }]',
        'rules = [{ set.pot = "pot * pot * pot / 7", then = "Part" }]',
    ],
    "rules go round": ['rules = [{ when.pot = 5, then = "Win" }, { set.pot = "1 - pot", then = "S1" }]'],
    "but for only a while": ['rules = [{ when.pot = 900, then = "Win" }, { set.pot = "pot + 1", then = "S1" }]'],
    "choices go round": ['choose = "1-2", rules = [{ when.choice = 3, then = "Win" }, { then = "S1" }]'],
    "no option is on offer": ['choose = "2-3", only.choice = "pot", rules = [{ then = "Win" }]'],
    "no throw fits": ['only.A = "less than pot", ' + ROLL + '[{ then = "Win" }]'],
    "there is nothing to throw again": [
        'rules = [{ when.pot = 1, then = "S3" }, { then = "S2" }]',
        ROLL + '[{ then = "S3" }]',
        'rethrow = true, rules = [{ then = "Win" }]',
    ],
    "a set gives no value": [ROLL + '[{ set.pot = "A / (pot - 1)", then = "Part" }]'],
}


@pytest.mark.parametrize("steps", ENDINGS.values(), ids=ENDINGS)
def test_at_the_limits_a_go_ends_as_it_does_in_play(steps):
    rules = game(*steps, results='Win = {}, Part = { by = "pot" }').under("Random")
    played = Go(rules).play_out(go_stream(1), Choosers(named_policies(rules), choice_stream(1)))
    assert all(sample.endings == {played.ending: 20} for sample in by_every_path(rules, 20))


def test_a_counter_holds_any_fraction_and_its_pay_is_rounded():
    halving = ROLL + '[{ when.throws = 3, then = "Part" }, { set.pot = "pot / A", then = "S1" }]'
    rules = game(halving, faces="2, 3", results='Part = { by = "pot", each = 1 }')
    for sample in by_every_path(rules):
        assert agree(by_name(sample), {"Part 0.25": 1 / 4, "Part 1/6": 1 / 2, "Part 1/9": 1 / 4}, 10_000)
        assert (list(sample.gains), sample.total) == ([11, 17, 25], sum(g * n for g, n in sample.gains.items()))


def test_a_throw_that_seldom_fits_keeps_its_proportions():
    rules = game(
        'throw.it = 5, only.total = "at most pot", rules = [{ then = "Part" }]',
        head="counters.pot.start = 6",
        results='Part = { by = "total" }',
    )
    assert comes_out_as(rules, {"Part 5": 1 / 6, "Part 6": 5 / 6})


def test_thirty_dice_are_kept_at_random_or_by_their_faces():
    steps = 'throw.it = 30, rules = [{ then = "S2" }]', 'rethrow = true, rules = [{ then = "Sixes" }]'
    rules = game(*steps, results='Sixes = { by = "count 6" }', head="strategies.Greedy = [{ choose = 6 }]")
    for name, chance in (("Random", 1 / 6), ("Greedy", 11 / 36)):
        wanted = {f"Sixes {count}": binom.pmf(count, 30, chance) for count in range(31)}
        assert agree(by_name(simulation(rules.under(name), 3_000, 1)), wanted, 3_000)


def test_a_lottery_counts_the_numbers_that_were_picked():
    pick = 'choose = "1-20", {}rules = [{{ set.{} = "choice", then = "S{}" }}]'.format
    steps = (
        pick("", "first", 2),
        pick('only.choice = "not first", ', "second", 3),
        'throw.it = 5, rules = [{ then = "Hits" }]',
    )
    rules = game(
        *steps,
        kind="bag",
        faces="1-20",
        head="counters = { first = {}, second = {} }",
        results='Hits = { by = "count first, second" }',
    )
    wanted = {f"Hits {hits}": Fraction(comb(2, hits) * comb(18, 5 - hits), comb(20, 5)) for hits in range(3)}
    assert comes_out_as(rules.under("Random"), wanted)


def test_a_game_too_large_for_best_is_refused_and_still_simulated_with_another_strategy():
    walk = 'throw.it = 3, rules = [{ set = { up = "up + A", on = "on + B", out = "out + C" }, then = "S2" }]'
    ask = 'choose = ["Go", "Stop"], rules = [{ when.choice = "Go", then = "S1" }, { then = "S3" }]'
    end = 'rules = [{ when."up + on - out" = "odd", then = "Win" }, { then = "Lose" }]'
    rules = game(walk, ask, end, faces="1-1000", head="counters = { up = {}, on = {}, out = {} }")
    with pytest.raises(TooLargeError):
        simulation(rules, 10, 1)
    assert agree(by_name(simulation(rules.under("Random"), 200_000, 1)), {"Win": 0.5, "Lose": 0.5}, 200_000)


def test_a_go_that_wanders_for_ever_is_stopped(monkeypatch):
    monkeypatch.setattr(mover, "MOST_THROWS", 200)
    rules = game(ROLL + '[{ when.pot = 0, then = "Win" }, { set.pot = "pot + A", then = "S1" }]', faces="-1, 1, 1")
    assert agree(simulation(rules, 300, 1).endings, {rules.ending(rules.results[0]): 0.5, STOPPED: 0.5}, 300)


def test_best_still_follows_its_clues_when_old_pasts_are_forgotten(monkeypatch):
    monkeypatch.setattr(choosing, "MOST_REMEMBERED", 0)
    assert comes_out_as(load_rules(SAMPLES / "monty-hall.toml"), {"Prize": 2 / 3, "Goat": 1 / 3})


def test_neither_threads_nor_an_earlier_run_change_what_a_large_graph_gives():
    rules = load_rules(SAMPLES / "snakes-and-ladders.toml")
    goes._large_graph.cache_clear()
    first, _, again = (simulation(rules, size, 7, threads=n) for size, n in ((5_000, 1), (300_000, 1), (5_000, 4)))
    assert first.endings == again.endings


def test_a_second_run_with_best_keeps_the_large_graph_of_the_first(monkeypatch):
    monkeypatch.setattr(goes, "state_graph", lambda _: None)
    goes._large_graph.cache_clear()
    finish(simulate(simulation(load_rules(SAMPLES / "pig-turn.toml"), 10, 1), 10))
    assert goes._large_graph.cache_info().misses == 1


def test_a_run_gives_way_while_best_is_found():
    rules = game(ROLL + '[{ then = "S2" }]', 'choose = "1-7", rules = [{ when.choice = "A", then = "Win" }]')
    run = simulate(Sample(rules, 1), 100)
    assert next(run).trials == 0
    assert by_name(finish(run)) == {"Win": 100}


@pytest.mark.parametrize(
    ("name", "result", "count"),
    [
        ("craps", "Lose", 10163),
        ("pig-hold-at-20", "Bust", 12422),
        ("poker-pairs", "No pair", 10449),
        ("wait-for-a-six", "Rolls 1", 3294),
    ],
)
def test_a_seed_gives_a_plain_game_the_counts_that_it_always_has(name, result, count):
    assert by_name(simulation(load_rules(SAMPLES.parent / "format-2" / f"{name}.toml"), 20_000, 5))[result] == count
