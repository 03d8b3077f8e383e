"""How soon the Odds pages fill, how long the window is ever kept waiting, and how soon Stop and closing take.

The figures are given as in `window`. Name any of `PARTS` to run only those.
"""

import re
import sys
from fractions import Fraction
from pathlib import Path
from time import perf_counter

from msgspec.structs import replace

from fairgames.analysis.kinds import simulation
from fairgames.files.presets import custom_names, preset
from fairgames.games.devices import Wheel
from fairgames.games.sweepstakes import Prize, Stage, Sweepstakes
from fairgames.games.two_up import TwoUp
from fairgames.models.kit.jobs import Runner
from fairgames.models.odds.simulation import THREADS
from fairgames.sheets.sheet import OddsParameter
from tests.analysis.defaults import TWO_UP
from tests.benchmarks import baselines
from tests.benchmarks.window import after, application, press, shown, timed, wait, watch
from tests.odds_screen import filled
from tests.screen import go, type_in


def large_sweepstakes():
    def stage(number):
        prizes = [Prize((str(n),), "Prize", 499 * n + 131 * number * n % 499, booby=n == 1) for n in range(1, 9)]
        return Stage(Wheel(9, (("red", 1), ("blue", 2), ("gold", 3))), tuple(prizes))

    return Sweepstakes("Near the limit", tuple(map(stage, range(8))), (100, 250))


class Bench:
    def __init__(self, window):
        self.fairground, self.window = window.fairground, window

    def open_page(self, tab, page, name="", done=filled):
        window = self.window
        go(window, tab, "Play")
        wait(after(0.1))
        watch(f"{tab}: {page} {name}", lambda: window.panel.show_page(page), lambda: done(window.panel.page()))
        return window.panel.page()

    def put(self, tab, rules):
        go(self.window, tab, "Play")
        self.window.panel.game.set_rules(rules)

    def simulate(self, tab, name=""):
        page = self.open_page(tab, "Simulate", name)
        type_in(page, "Trials", str(page.model.most))
        watch("  the most trials, for a second", lambda: press(page, "Run"), after(1))
        watch("  Stop, until the page is redrawn", lambda: press(page, "Stop"), lambda: filled(page))
        print(f"  {page.model.trials:,} trials were kept")
        return page

    def defaults(self):
        for tab in ("Sweepstakes", "Chuck-a-luck", "TwoUP"):
            page = self.open_page(tab, "Odds")
            watch("  More", lambda page=page: press(page, "More"), lambda page=page: filled(page))
            press(page, "More")
            self.simulate(tab)

    def ready_made(self):
        for name in custom_names():
            self.put("My games", preset(name))
            self.open_page("My games", "Odds", name)

    def punters(self):
        """Games a second from Run to the finished page, beside NumPy's as a user would write it; the best of three."""
        self.put("TwoUP", TWO_UP)
        page, ours, alone, theirs = self.open_page("TwoUP", "Simulate"), [], [], []
        type_in(page, "Trials", "1,000,000")
        for _ in range(3):
            start = perf_counter()
            theirs.append(baselines.two_up_numpy(100_000) / (perf_counter() - start))
            timed(page.model.clear, lambda: filled(page))
            start = perf_counter()
            # A quick beat would itself take Python's lock from the trials.
            timed(lambda: press(page, "Run"), lambda: filled(page), beat_ms=25)
            ours.append(page.model.sample.total / (perf_counter() - start))
            start = perf_counter()
            alone.append(simulation(TWO_UP, 10**6, threads=THREADS).total / (perf_counter() - start))
        for name, rates in (("two_up_numpy", theirs), ("with no window", alone), ("in the window", ours)):
            print(f"  {name:16}{max(rates) / 1e6:5.0f} million games a second, {max(rates) / max(theirs):.1f}×")

    def heavy(self):
        stakes = tuple(100 * stake for stake in (1, 2, 3, 5, 7, 11, 499, 500))
        self.put("TwoUP", TwoUp("Heavy", 1_000_00, stakes, 20, target=20_000_00))
        page = self.open_page("TwoUP", "Odds", "(heavy), the quick figures", lambda page: page.model.sheet)
        watch("  Stop", lambda: press(page, "Stop"), lambda: not Runner._threads)
        watch("  Carry on, to the end", lambda: press(page, "Carry on"), lambda: filled(page))

    def large(self):
        thirds = Fraction(1), Fraction(8, 3), Fraction(9)
        self.fairground.odds[self.fairground.chuck_a_luck].asked[OddsParameter.ROLLS] = 100_000
        for tab, name, rules in (
            ("Sweepstakes", "(8 stages of 24 values)", large_sweepstakes()),
            ("Chuck-a-luck", "(100,000 rolls, pay 8/3)", replace(self.fairground.chuck_a_luck.rules, pays=thirds)),
            ("TwoUP", "(no limit on odds)", TwoUp("Fair", 200_00, (10_00, 20_00))),
            ("TwoUP", "($1,000, doubling from $1)", TwoUp("Long", 1_000_00, (1_00,), 5, "double", 2_000_00)),
            ("TwoUP", "($1,000, stakes $1 to $100)", TwoUp("Wide", 1_000_00, (1_00, 5_00, 25_00, 100_00), 5)),
        ):
            self.put(tab, rules)
            self.open_page(tab, "Odds", name)
            self.simulate(tab)

    def close(self):
        page = self.open_page("Sweepstakes", "Simulate")
        type_in(page, "Trials", str(page.model.most))
        timed(lambda: press(page, "Run"), after(0.5))
        watch("Closing in mid-run", lambda: (self.window.close(), self.fairground.close()), lambda: not Runner._threads)


PARTS = {part.__name__: part for part in (Bench.defaults, Bench.ready_made, Bench.punters, Bench.heavy, Bench.large)}


def main():
    with application() as folder, shown(folder) as window:
        bench = Bench(window)
        for name in sys.argv[1:] or PARTS:
            PARTS[name](bench)
            if (status := Path("/proc/self/status")).exists():
                print("Peak memory so far:", int(re.search(r"VmHWM:\s*(\d+)", status.read_text())[1]) // 1024, "MB")
        bench.close()


if __name__ == "__main__":
    main()
