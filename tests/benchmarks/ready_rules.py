"""How long the Rules page of each ready-made game keeps the window waiting, after that of another game.

Figures are as in `window`. A block here lasts at least until the page has been laid out and painted.
"""

from statistics import median

from fairgames.files.presets import custom_names
from tests.benchmarks.first_showing import TimedAhead
from tests.benchmarks.window import Timing, after, application, at_rest, shown, timed, wait
from tests.screen import go, settle


def showing(window, name, idle):
    window.panel.show_page("Play")
    window.fairground.open_game(f"ready/{name}")
    wait(at_rest(0.05))
    idle()
    return timed(lambda: (window.panel.show_page("Rules"), settle()), after(0.2))


def compare(window, title, idle):
    found = {name: showing(window, name, idle) for name in custom_names()}
    print(f"{f'{title}: the median of {len(found)}':52}{Timing(*map(median, zip(*found.values(), strict=True)))}")
    for name in sorted(found, key=lambda name: -found[name].own_block)[:3]:
        print(f"  {name:50}{found[name]}")


def main(window):
    go(window, "My games", "Rules")
    compare(window, "At once", lambda: None)
    ahead = TimedAhead(window.tabs)
    ahead.finish()
    ahead.longest = 0
    compare(window, "After a moment on Play", ahead.finish)
    print(f"The longest turn in such a moment: {ahead.longest * 1e3:.0f} ms")


if __name__ == "__main__":
    with application() as folder, shown(folder) as window:
        main(window)
