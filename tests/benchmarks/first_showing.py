"""The block on first showing each page, in a window that has just started. The figures are given as in `window`.

Pages share modules, so each is shown in a process of its own. Name tabs or pages to time only those.
"""

import subprocess
import sys

from fairgames.ui.window.tabs import TABS
from tests.benchmarks.window import application, at_rest, shown, wait, watch


def show(tab, page):
    with application() as folder, shown(folder) as window:
        place = [each.name for each in TABS].index(tab)
        window.tabs.setCurrentIndex(0 if page == next(iter(TABS[place].pages)) else place)
        wait(at_rest(0.3))
        watch(f"{tab}: {page}", lambda: (window.tabs.setCurrentIndex(place), window.panel.show_page(page)), at_rest())


def main(wanted):
    for tab, page in [(tab.name, page) for tab in TABS for page in tab.pages][1:]:
        if not wanted or {tab, page} & wanted:
            subprocess.run([sys.executable, "-m", __spec__.name, "--only", tab, page], check=True)


if __name__ == "__main__":
    show(*sys.argv[2:]) if sys.argv[1:2] == ["--only"] else main(set(sys.argv[1:]))
