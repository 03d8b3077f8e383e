"""A fair of 30 stalls: from a change to the new figures, from its file, and to its pack.

The figures are given as in `window`. The median of five rounds is kept.
"""

from fractions import Fraction
from itertools import cycle, islice

from msgspec.structs import replace

from fairgames.common.money import Currency
from fairgames.fair.fair import Fair
from fairgames.fair.files.fair_file import fair_text
from fairgames.fair.files.ready_stalls import READY_SALES, READY_STALLS, ready_stall
from fairgames.fair.files.stall_figures import StallFigures
from fairgames.fair.stall import relabelled
from fairgames.files.presets import preset
from tests.benchmarks.stall_page import watch_saving
from tests.benchmarks.window import application, shown, wait, watch_five
from tests.screen import find, go

POUNDS = Currency("GBP")


def fair_of(turn):
    """No stall is like another, or like one of another turn, so nothing is worked out once for two."""
    kinds = [ready_stall(name, POUNDS) for name in READY_STALLS[:9]]
    kinds.append(relabelled(StallFigures(price=22_00).stall(preset("sweepstakes")), POUNDS))
    stalls = (
        replace(stall, rules=replace(stall.rules, title=f"{stall.title} {turn}.{place}")).set(
            goes=300 - place, leftovers="kept" if place // 10 == 1 else "lost"
        )
        for place, stall in enumerate(islice(cycle(kinds), 30))
    )
    return Fair(f"Fair {turn}", POUNDS, tuple(stalls))


def unlike(stall, place):
    """It follows the visitors at a rate of its own."""
    stall = replace(stall, rules=replace(stall.rules, title=f"{stall.title} {place}"))
    return stall if stall.sells else stall.set(per_visitor=1 - Fraction(place, 100))


def main(window, folder):
    model = window.fairground.fairs
    page = go(window, "School fair", "Stalls")
    wait(lambda: model.current)
    paths = [folder / f"{turn}.fairgames" for turn in range(5)]
    for turn, path in enumerate(paths):
        path.write_text(fair_text(fair_of(turn)), "utf-8")
    before = []

    def open_file(turn):
        before.append(model.key)
        window.opener.open_files([paths[turn]])

    watch_five("30 stalls, from their file", open_file, lambda: model.key not in before and model.current)
    watch_five("choosing a stall", lambda turn: model.select(turn + 1), lambda: True)
    for place, name in ((4, "Goes"), (10, "Tickets"), (7, "Goes"), (19, "Goes")):
        model.select(place)
        wait(lambda: True)
        field, title = find(page, name), model.stall.title.rpartition(" ")[0]
        watch_five(f"{title}: {name}", lambda n, it=field: it.setText(str(350 + n)), lambda: model.current)
    kinds = [ready_stall(name, POUNDS) for name in (*READY_STALLS, *READY_SALES)]
    model.add_fair(Fair("By visitors", POUNDS, tuple(map(unlike, islice(cycle(kinds), 30), range(30)))))
    wait(lambda: model.current)
    visitors = find(page, "Visitors")
    watch_five("30 stalls: Visitors", lambda n: visitors.setText(str(400 + 70 * n)), lambda: model.current)
    watch_saving("whole pack", window, page.own_papers()[0], folder / "pack.pdf")


if __name__ == "__main__":
    with application() as folder, shown(folder) as window:
        main(window, folder)
