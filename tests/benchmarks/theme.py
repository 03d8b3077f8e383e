"""How long a change of theme holds the window, on each page, once every page has been built.

    python -m tests.benchmarks.theme

The baseline is a repaint of the same page, in the same run.
"""

import time
from statistics import median

from fairgames.ui.kit.theme import theme
from tests.benchmarks.window import application, shown
from tests.pictures import wait_until_still
from tests.screen import go, settle


def milliseconds(deed):
    start = time.perf_counter()
    deed()
    return 1_000 * (time.perf_counter() - start)


def change_theme():
    theme().mode = "light" if theme().mode == "dark" else "dark"
    theme().apply()


def main():
    with application() as folder, shown(folder) as window:
        places = [(panel.tab.name, page) for panel in window.panels for page in panel.tab.pages]
        times = {}
        for place in places * 2:
            go(window, *place)
            wait_until_still(window)
            times[place] = milliseconds(change_theme), milliseconds(settle), milliseconds(window.repaint)
        for what, each in zip(
            ("restyling", "the paint after it", "a plain repaint"), zip(*times.values(), strict=True), strict=True
        ):
            print(
                f"{what:19} median {median(each):.0f} ms, longest {max(each):.0f} ms on {places[each.index(max(each))]}"
            )


if __name__ == "__main__":
    main()
