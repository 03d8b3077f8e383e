"""Opening a large saved state, a Library of hundreds of games, and a million TwoUP games.

It needs a display. The figures are given as in `window`.
"""

from functools import partial
from statistics import median
from time import thread_time

from msgspec.structs import replace

from fairgames.files.presets import preset
from fairgames.models.window.fairground import Fairground
from tests.benchmarks.window import after, application, at_rest, press, shown, wait, watch
from tests.long_history import save_plays
from tests.screen import find, go, type_in

PLAYS = 100_000
GAMES = 500
# With this seed the punter below is still playing at the limit of a million games.
SEED = 1


def opened(folder):
    fairground = Fairground(folder)
    fairground.open()
    fairground.build_games()
    return fairground


def time_to_open(folder):
    start = thread_time()
    fairground = opened(folder)
    taken = thread_time() - start
    fairground.close()
    return taken


def fill(folder):
    save_plays(folder, entries=PLAYS // 2, rolls=PLAYS // 2)
    fairground = opened(folder)
    for number in range(GAMES):
        fairground.library.file(replace(preset(("craps", "sweepstakes")[number % 2]), title=f"Game {number}"))
    fairground.close()
    times = [(time_to_open(folder / "empty"), time_to_open(folder)) for _ in range(9)]
    bare, full = map(median, zip(*times, strict=True))
    print(f"Processor time to open: {bare * 1e3:.0f} ms empty, {full * 1e3:.0f} ms with {PLAYS:,} plays, {GAMES} games")


def many_plays_and_games(window):
    fairground = window.fairground
    watch(f"Reading {PLAYS:,} plays", lambda: None, lambda: not fairground.loading)
    page = go(window, "Chuck-a-luck")
    watch("Reset", partial(press, page, "Reset"), after(0.3))
    watch("Undo of that", fairground.chuck_a_luck.undo_stack.undo, after(0.3))

    library = partial(go, window, "My games", "Library")
    watch("The Library, until every picture is ready", library, at_rest())
    watch("A letter in its Search", lambda: type_in(library(), "Search", "g"), after(0.3))
    bar = find(library(), "Games").verticalScrollBar()
    watch("Scrolling to a new page of cards", lambda: bar.setValue(bar.maximum() // 2), after(0.3))

    model = fairground.two_up
    go(window, "TwoUP")
    model.set_rules(replace(model.rules, bankroll=10_000_00, stakes=(10_00,), odds_limit=None))
    fairground.set_seed(SEED)
    watch("TwoUP: Run until broke", model.run_until_broke, lambda: not model.running)
    print(f"  {model.punter.told}")


def a_million_games(window):
    fairground = window.fairground
    watch("Reading them at a later start", lambda: None, at_rest(0.3))
    model, page = fairground.two_up, go(window, "TwoUP")
    wait(after(3))
    watch("New punter", partial(press, page, "New punter"), after(0.3))
    watch("Undo of that", model.undo_stack.undo, after(0.3))
    watch("Start afresh", fairground.start_afresh, after(0.3))
    watch("Undo of that", model.undo_stack.undo, after(0.3))
    watch("The next punter's first toss, which drops them", partial(press, page, "Toss"), after(3))


def main():
    with application() as folder:
        fill(folder)
        for part in (many_plays_and_games, a_million_games):
            with shown(folder) as window:
                part(window)


if __name__ == "__main__":
    main()
