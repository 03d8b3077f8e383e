"""The simulator and the solvers beside what a user would write instead, and the simulator's memory.

Each pair is timed turn about, and the best of its rounds is kept. Memory is read from /proc, so it needs Linux.
Name any of `PARTS` to run only those.
"""

import os
import subprocess
import sys
from functools import partial
from time import perf_counter

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import icepool

from fairgames.analysis.exact.lifetime import solve_lifetime
from fairgames.analysis.kinds import simulate_races, simulation
from fairgames.analysis.plain import players
from fairgames.analysis.simulate.sample import Sample
from fairgames.common.work import finish
from fairgames.files.presets import preset
from tests.analysis.solving import odds
from tests.benchmarks import baselines

SWEEPSTAKES, CHUCK_A_LUCK, TWO_UP = map(preset, ("sweepstakes", "chuck-a-luck", "two-up"))
GOES = 5_000_000
PEAK = """
import re, sys
from fairgames.analysis.kinds import simulation
from fairgames.files.presets import preset
simulation(preset(sys.argv[1]), int(sys.argv[2]))
print(int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]) // 1024)
"""


def best(*works, rounds=3):
    """For each piece of work, its least time and what it returned then."""
    runs = [[] for _ in works]
    for _ in range(rounds):
        for work, taken in zip(works, runs, strict=True):
            start, result = perf_counter(), work()
            taken.append((perf_counter() - start, result))
    return [min(taken) for taken in runs]


def rates(baseline, **works):
    measured = [count / seconds for seconds, count in best(*works.values())]
    for name, rate in zip(works, measured, strict=True):
        print(f"{name:24}{rate / 1e6:8.1f} million a second{rate / measured[list(works).index(baseline)]:8.2f}×")


def icepool_broke():
    def game(bankroll):
        return bankroll and bankroll + icepool.Die([1, 2][:bankroll]) * icepool.Die({1: 31, -1: 33})

    return float(icepool.Die([20]).map(game, repeat=500).probability(0))


def icepool_ahead():
    return float((500 @ icepool.Die({-1: 125, 1: 75, 2: 15, 10: 1})).probability(">", 0))


def two_up():
    rates(
        "two_up_numpy",
        two_up_loop=lambda: baselines.two_up_loop(2_000),
        two_up_numpy=lambda: baselines.two_up_numpy(100_000),
        two_up=lambda: simulation(TWO_UP, 10**6).total,
    )


def custom():
    """Goes a second. Craps, with its counter, is played from a table of its states; the others throw each piece."""
    rates(
        "craps_numpy",
        craps_numpy=lambda: (baselines.craps_numpy(GOES), GOES)[1],
        craps=lambda: simulation(preset("craps"), GOES).trials,
        birthdays=lambda: simulation(preset("birthdays"), GOES // 5).trials,
        five_cards=lambda: simulation(preset("five-cards"), GOES // 5).trials,
        wait_for_a_six=lambda: simulation(preset("wait-for-a-six"), GOES // 5).trials,
    )


def choices():
    """Goes a second, once Best has been found. A first run must also find the graph."""
    goes, pig = GOES // 5, preset("two-player-pig")
    finish(players(pig))
    for name, rules in (("Best", pig), ("Hold at 20", pig.under("Hold at 20")), ("Random", pig.under("Random"))):
        ((first, _),), ((again, _),) = (best(partial(simulation, rules, goes), rounds=1) for _ in range(2))
        print(f"Pig for two, {name:12}{goes / first / 1e6:7.2f} million a second, then {goes / again / 1e6:.2f}")
    rates(
        "craps_numpy",
        craps_numpy=lambda: (baselines.craps_numpy(GOES), GOES)[1],
        monty_hall=lambda: simulation(preset("monty-hall"), GOES).trials,
        five_alike=lambda: simulation(preset("five-alike"), goes).trials,
        horse_races=lambda: finish(simulate_races(Sample(preset("horse-race"), 1), goes // 5)).trials,
    )


def rolls():
    rates(
        "chuck_a_luck_numpy",
        chuck_a_luck_numpy=lambda: baselines.chuck_a_luck_numpy(10**7),
        chuck_a_luck_one_thread=lambda: simulation(CHUCK_A_LUCK, 10**9, threads=1).trials,
        chuck_a_luck=lambda: simulation(CHUCK_A_LUCK, 10**9).trials,
        sweepstakes=lambda: simulation(SWEEPSTAKES, 10**9).trials,
    )


def solvers():
    for name, ours, theirs in (
        ("broke within 500 games", lambda: finish(solve_lifetime(TWO_UP, games=500)).broke.at_most(500), icepool_broke),
        ("ahead after 500 rolls", lambda: odds(CHUCK_A_LUCK, 500).ahead, icepool_ahead),
    ):
        ((quick, chance),), ((slow, same),) = best(ours), best(theirs, rounds=1)
        print(f"{name:24}{quick * 1e3:8.1f} ms, icepool {slow:.1f} s: {slow / quick:.0f}×; off by {chance - same:.0e}")


def memory():
    for name, trials in (
        ("two-up", 10**6),
        ("craps", 10**7),
        ("birthdays", 10**6),
        ("chuck-a-luck", 10**8),
        ("sweepstakes", 10**8),
    ):
        commands = ([sys.executable, "-c", PEAK, name, str(count)] for count in (trials, 10 * trials))
        small, large = (int(subprocess.check_output(command)) for command in commands)
        print(f"{name:24}{small:8} MB at {trials:,} trials, {large} MB at ten times as many")


PARTS = {part.__name__: part for part in (two_up, custom, choices, rolls, solvers, memory)}

if __name__ == "__main__":
    for part in sys.argv[1:] or PARTS:
        PARTS[part]()
