"""Redraws the pictures of the manual and the README: `python -m tests.pictures`."""

import os
import tempfile
from collections import Counter
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from fairgames import play
from fairgames.app import set_up
from fairgames.common.money import Currency
from fairgames.fair.fair import Fair
from fairgames.fair.files.ready_stalls import ready_stall
from fairgames.files.presets import preset
from fairgames.models.kit.jobs import Runner, favour_gui_thread
from fairgames.models.window.fairground import Fairground
from fairgames.ui.kit.theme import theme
from fairgames.ui.window.main_window import MainWindow
from tests.screen import click, find_all, go, settle, type_in

PICTURES = Path(__file__).parents[1] / "resources/docs/pictures"


def scenes(window):
    """Sets up each picture in turn, and yields its name."""
    click(go(window, "Sweepstakes", "Play"), "Play all")
    yield "sweepstakes"
    page = go(window, "Chuck-a-luck", "Play")
    type_in(page, "Bet", "$5.00")
    for _ in range(40):
        click(page, "Roll")
    while window.fairground.chuck_a_luck.last.matches < 2:
        click(page, "Roll")
    yield "chuck-a-luck"
    click(go(window, "TwoUP", "Play"), "Run until broke")
    yield "two-up"
    go(window, "My games", "Library")
    yield "library"
    window.fairground.open_game("ready/same-colour", "Odds")
    yield "odds"
    go(window, "My games", "Rules")
    yield "builder"
    page = go(window, "My games", "Tally")
    wait_until_still(window)
    groups = [Counter(each.result for each in play(preset("same-colour"), 20, seed=seed)) for seed in range(8)]
    lines = ["\t".join(str(group[result]) for group in groups) for result in ("Same", "Different")]
    QApplication.clipboard().setText("\n".join(lines))
    page.paste()
    yield "tally"
    window.fairground.open_game("ready/tea-or-coffee", "Questions")
    yield "questions"
    window.fairground.open_game("ready/two-player-pig", "Play")
    play_the_computer(window, go(window, "My games", "Play"))
    yield "computer"
    go(window, "My games", "Odds")
    yield "best"
    pounds = Currency("GBP")
    stalls = tuple(ready_stall(name, pounds) for name in ("tombola", "hook-a-duck", "raffle", "barbecue", "cakes"))
    go(window, "School fair")
    window.fairground.fairs.open(Fair("Summer fair", pounds, stalls, visitors=300))
    yield "school-fair"
    page = go(window, "Sweepstakes", "Simulate")
    type_in(page, "Trials", "10,000")
    click(page, "Run")
    yield "simulate"
    go(window, "Sweepstakes", "Stall")
    yield "stall"
    go(window, "Test results")
    yield "test-results"
    window.fairground.open_game("ready/duck-pond", "Rules")
    yield "rules"


def play_the_computer(window, page):
    """Pig with the coach, holding at 15, as far as a choice in the middle of the game."""
    click(page, "Coach")
    wait_until_still(window)
    model = page.model
    while True:
        turn, *banks = model.go.state.counters
        if not find_all(page, "Hold") or model.go.state.player:
            model.throw()
        elif min(banks) >= 30 and turn >= 10:
            return
        else:
            model.choose("Hold" if turn >= 15 else "Roll")
        model.land()
        settle()


def wait_until_still(window):
    """Jobs start one another, so wait for several quiet moments in a row."""
    quiet = 0
    while quiet < 5:
        loop = QEventLoop()
        QTimer.singleShot(50, loop.quit)
        loop.exec()
        busy = any(runner.busy for owner in (window, window.fairground) for runner in owner.findChildren(Runner))
        quiet = 0 if busy else quiet + 1


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.environ |= {"FAIRGAMES_DATA": folder, "QT_QPA_PLATFORM": "offscreen"}
        app = QApplication([])
        favour_gui_thread()
        fairground = Fairground(set_up(app))
        theme().animated = False
        fairground.open()
        fairground.set_seed(3)
        window = MainWindow(fairground)
        window.resize(1280, 720)
        window.show()
        PICTURES.mkdir(exist_ok=True)
        for name in scenes(window):
            wait_until_still(window)
            if focused := app.focusWidget():
                focused.clearFocus()
            window.grab().save(str(PICTURES / f"{name}.png"), quality=0)
        window.close()


if __name__ == "__main__":
    main()
