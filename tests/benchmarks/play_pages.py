"""How long the Play pages keep the window waiting on long histories, and what an idle window costs.

It needs a display. The figures are given as in `window`.
"""

import gc
from functools import partial
from time import process_time

from msgspec.structs import replace
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QTableView

from fairgames.app import load_libraries
from fairgames.files.presets import preset
from fairgames.games.custom.faces import read_contents
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.pieces import Piece
from fairgames.games.custom.results import Result
from fairgames.games.custom.steps import Rule, Step
from fairgames.models.kit.jobs import Runner
from fairgames.models.window.fairground import Fairground
from fairgames.ui.paper.preview import preview
from fairgames.ui.window.main_window import MainWindow
from fairgames.ui.window.papers import game_papers
from tests.benchmarks.window import after, application, press, timed, watch
from tests.long_history import save_plays
from tests.screen import click_header, find, go

PLAYS = 100_000
IDLE_SECONDS = 10
# With this seed the punter below is still playing at the limit of a million games.
SEED = 1


def idle(seconds):
    loop, start = QEventLoop(), process_time()
    QTimer.singleShot(seconds * 1_000, loop.quit)
    loop.exec()
    return process_time() - start


def custom_games(window):
    def a_hundred(piece):
        step = Step("Throw", ((piece.name, 100),), (Rule((), "Done"),))
        return CustomGame(f"100 of {piece.name}", (piece,), (step,), (Result("Done"),))

    pieces = Piece("coins", "coin"), Piece("dice", "die"), Piece("balls", "bag", read_contents("1-5000"))
    for rules in (preset("same-colour"), preset("birthdays"), *map(a_hundred, pieces)):
        window.fairground.custom.adopt_rules(rules)
        page = go(window, "My games", "Play")
        idle(1)
        watch(f"A go: {rules.title}", partial(press, page, "Go"), after(1.2))
    window.fairground.custom.adopt_rules(preset("craps"))
    offers = game_papers(window.fairground, window.fairground.custom, "Tally")
    for place, offer in enumerate(offers):
        previews = []
        watch(
            f"Preview of craps: {offer.name}",
            lambda place=place, made=previews: made.append(preview(window, offers, place)),
            lambda made=previews: made[0].view.drawn,
        )
        previews[0].reject()


def main():
    with application() as folder:
        save_plays(folder, rolls=PLAYS)
        fairground, window = Fairground(folder), MainWindow()
        window.show()
        watch(
            f"Opening {PLAYS:,} saved rolls",
            lambda: window.open_for(fairground),
            lambda: fairground.is_open and not fairground.loading,
        )
        list(load_libraries())
        gc.freeze()
        fairground.set_seed(SEED)

        watch("Building their Play page", lambda: go(window, "Chuck-a-luck"), after(0.2))
        page = window.panel.page()
        idle(1)
        watch("A roll on top of them", lambda: press(page, "Roll"), after(1.2))
        watch("Sorting them by Result", lambda: click_header(find(page, "History"), "Result"), after(0.2))
        watch("Reset", lambda: press(page, "Reset"), after(0.2))

        model, page = fairground.two_up, go(window, "TwoUP")
        model.set_rules(replace(model.rules, bankroll=10_000_00, stakes=(10_00,), odds_limit=None))
        idle(1)
        watch("TwoUP: Run until broke", lambda: press(page, "Run until broke"), lambda: not model.running)
        print(f"  {model.punter.told}")
        idle(5)
        games = find(page, "Games", QTableView)
        watch("Sorting its games by Bankroll", lambda: click_header(games, "Bankroll"), after(0.2))
        watch("New punter", lambda: press(page, "New punter"), after(0.2))

        model.restore_defaults()
        custom_games(window)
        for panel in window.panels:
            for name in panel.tab.pages:
                go(window, panel.tab.name, name)
                idle(1)
        timed(window.tabs.setFocus, lambda: not Runner._threads)
        print(f"Idle for {IDLE_SECONDS} s with every page built: {idle(IDLE_SECONDS) * 1e3:.0f} ms of processor time")
        window.close()


if __name__ == "__main__":
    main()
