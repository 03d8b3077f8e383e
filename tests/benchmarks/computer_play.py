"""How long the window is kept waiting while Best is found for Pig, and by the computer's moves afterwards.

It needs a display. The figures are given as in `window`.
"""

from statistics import median
from time import perf_counter, thread_time

from fairgames.ui.kit.theme import theme
from tests.benchmarks.window import after, application, at_rest, press, shown, timed, watch
from tests.models.custom.playing import choice_game
from tests.screen import go, settle

GAMES = 3


def moves(name, model, move):
    """Each is decided, saved, landed and painted."""
    times = []
    for _ in range(GAMES):
        while True:
            start = perf_counter(), thread_time()
            move()
            settle()
            times.append((perf_counter() - start[0], thread_time() - start[1]))
            if model.go.finished:
                break
    clock, own = ([each[place] * 1e3 for each in times] for place in (0, 1))
    print(f"{name}, {len(times)} moves: median {median(clock):.0f} ms ({median(own):.0f}), ", end="")
    print(f"longest {max(clock):.0f} ms ({max(own):.0f})")


def main():
    with application() as folder, shown(folder) as window:
        fairground = window.fairground
        fairground.set_seed(1)
        fairground.open_game("ready/two-player-pig")
        model = fairground.custom
        model.set_seat(1, "")
        page = go(window, "My games", "Play")
        timed(lambda: press(page, "Go"), after(1))
        watch("Finding Best for Pig", lambda: model.set_seat(1, "Best"), lambda: model.computer.finder.best)
        theme().animated = False
        model.watch(False)
        model.set_seat(0, "Best")
        moves("Best against Best", model, model.throw)
        model.set_seat(0, "")
        model.set_coaching(True)
        moves("A person with the coach", model, model.throw)
        timed(lambda: fairground.open_game("ready/galton-board"), after(1))
        watch("Dropping 100 balls", lambda: press(page, "Drop 100"), after(0.2))
        theme().animated = True
        watch("  the same, animated", lambda: press(page, "Drop 100"), lambda: not model.in_air)
        theme().animated = False
        timed(lambda: model.adopt_rules(choice_game("monty-hall", ("1-3", "1-100"))), at_rest())
        watch("A pick of 100 doors", lambda: press(page, "Door 1"), after(0.3))
        watch("  and the last, which opens them all", lambda: press(page, "Door 1"), after(0.3))
        assert model.go.finished


if __name__ == "__main__":
    main()
