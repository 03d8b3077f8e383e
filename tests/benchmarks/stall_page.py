"""From a change of Players to the new figures and chart, and each paper saved as a PDF.

The figures are given as in `window`. The median of five rounds is kept.
"""

import resource

from fairgames.ui.paper.output import write_pdf
from tests.benchmarks.window import application, shown, timed, watch_five
from tests.screen import find, go


def main(window, folder):
    page, model = go(window, "Sweepstakes", "Stall"), window.fairground.stall
    chart, field, old = find(page, "Profit chart"), find(page, "Players"), []

    def change(players):
        old.append(chart.chart)
        field.setText(str(players))

    def followed():
        return model.current and chart.chart not in (old[-1], None)

    timed(lambda: change(1), followed)
    for players in (1_000, 100_000):
        watch_five(f"{players:,} players", lambda less, players=players: change(players - less), followed)
    timed(lambda: change(200), followed)
    for offer in page.own_papers():
        watch_saving(offer.name, window, offer, folder / "paper.pdf")
    print(f"peak memory {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


def watch_saving(name, window, offer, path):
    watch_five(name, lambda _: (path.unlink(missing_ok=True), write_pdf(window, offer.make(), path)), path.exists)


if __name__ == "__main__":
    with application() as folder, shown(folder) as window:
        main(window, folder)
