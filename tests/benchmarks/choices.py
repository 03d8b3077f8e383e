"""Best for Pig beside value iteration in NumPy, and the other games of choice. Times are of the processor."""

import resource
from pathlib import Path
from time import process_time

from fairgames.analysis.exact.custom.policies import best_policy
from fairgames.analysis.exact.custom.solve import solve_custom
from fairgames.common.work import finish
from fairgames.files.rules_file import read_rules
from fairgames.games.custom.go import Go, go_stream
from fairgames.sheets.odds.solved import standing_of
from fairgames.sheets.odds.standings import line_ups
from tests.benchmarks.baselines import pig_numpy
from tests.benchmarks.custom_odds import timed

GAMES = {path.stem: read_rules(path.read_text()) for path in sorted(Path("tests/files/choices").glob("*.toml"))}


def slowest_move(rules):
    best, stream, slowest = finish(best_policy(rules)), go_stream(1), 0

    def choose(go):
        nonlocal slowest
        start = process_time()
        (option,) = best.options(go)
        slowest = max(slowest, process_time() - start)
        return option

    for _ in range(20):
        Go(rules).play_out(stream, choose)
    return 1_000 * slowest


def main():
    pig = GAMES["pig"]
    own, block = timed(best_policy(pig))
    print(f"Best for Pig: {own:.0f} ms, {block:.0f} ms between pauses")
    for name, rules in GAMES.items():
        print("Odds of {}: {:.0f} ms, {:.0f} ms between pauses".format(name, *timed(solve_custom(rules))))
    print(f"At most {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1_024:.0f} MB")
    print(f"Best's slowest move: {max(slowest_move(rules) for rules in GAMES.values() if rules.has_choice):.2f} ms")
    table = sum(timed(standing_of(pig.under(names)))[0] for names in line_ups(pig))
    print(f"Pig's strategies, each against each: {table:.0f} ms more")
    start = process_time()
    pig_numpy()
    baseline = 1_000 * (process_time() - start)
    print(f"Value iteration for Pig: {baseline:.0f} ms, {baseline / own:.1f}×")


if __name__ == "__main__":
    main()
