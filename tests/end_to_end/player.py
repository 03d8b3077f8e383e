"""Plays, edits and opens files until it is killed, printing how things stand after each finished step."""

import json
import os
import random
import sys
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QCoreApplication, QSettings, QTimer

from fairgames.files.presets import preset
from fairgames.models.marks.opening import ScoreOpener
from fairgames.models.window.fairground import Fairground

FILE_ROWS = 6_000
PLAYED = {
    "sweepstakes": ("ready/sweepstakes", "ready/duck-pond"),
    "two-up": ("ready/two-up", "ready/traditional-two-up"),
    "chuck-a-luck": ("ready/chuck-a-luck",),
    "custom": ("ready/craps", "ready/same-colour", "ready/pig"),
}
_PLAYS = {
    "sweepstakes": lambda model: sum(row.entry.played for row in model.entries.rows),
    "two-up": lambda model: model.punter.games + sum(row.punter.games for row in model.earlier.rows),
    "chuck-a-luck": lambda model: len(model.history.rows),
    "custom": lambda model: sum(len(row.stored.record) for row in model.history.rows),
}


def plays_of(model):
    """A count that only ever rises, for the game in force."""
    return _PLAYS[model.rules.game](model)


def first_score(fairground):
    """Each edit or opening raises it."""
    fairground.marks.load_at_once()
    return fairground.marks.table.rows[0].test.score


def own_games(fairground):
    return {game.id: game.title for game in fairground.library.own_games()}


def open_in(folder):
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(folder / "settings"))
    fairground = Fairground(folder)
    fairground.open()
    return fairground


def edit_ten_games(folder):
    fairground = open_in(folder)
    for number, name in enumerate(["sweepstakes", "craps", "chuck-a-luck", "two-up", "duck-pond"] * 2):
        fairground.open_rules(preset(name))
        model = fairground.model_of(preset(name).game)
        for letters in range(1, 7):
            model.set_rules(replace(model.rules, title=f"Game {number}"[:letters]), "title")
    print("edited", flush=True)


def play(folder, seed):
    fairground, dice = open_in(folder), random.Random(seed)
    sweepstakes, chuck_a_luck, two_up, custom = fairground.all_games
    opener, library = ScoreOpener(fairground.marks, fairground), fairground.library
    opener.differs.connect(opener.keep_both)

    def open_file():
        rows = "".join(f"{row},Test {row},{first_score(fairground) + 1}\n" for row in range(1, FILE_ROWS + 1))
        (folder / "scores.csv").write_text(f"ID,Name,Score\n{rows}")
        opener.open(folder / "scores.csv")

    def switch():
        fairground.open_game(dice.choice(dice.choice(list(PLAYED.values()))))

    def edit_and_take_back():
        custom.set_rules(replace(custom.rules, price=custom.rules.price + 1))
        custom.rules_undo_stack.undo()

    def remove_and_take_back():
        library.remove(library.copy("ready/craps"))
        library.undo_stack.undo()

    def step():
        plays = [
            sweepstakes.new_entry if sweepstakes.entry.finished else sweepstakes.play_all,
            lambda: sweepstakes.play(0),
            lambda: chuck_a_luck.roll(1, 100),
            two_up.toss,
            custom.throw,
            custom.play_out,
            lambda: custom.choose(dice.choice(["Roll", "Hold"])),
        ]
        rarer = [two_up.run_until_broke, two_up.new_punter, switch, switch, edit_and_take_back, remove_and_take_back]
        edits = [lambda: fairground.marks.edit(0, 2, str(first_score(fairground) + 1))] * 4 + [open_file]
        dice.choice(plays * 4 + rarer + ([] if opener.busy else edits))()
        for model in (sweepstakes, chuck_a_luck, custom):
            model.land()
        counts = {model.game_id: plays_of(model) for model in fairground.all_games}
        print(json.dumps([counts, first_score(fairground), len(own_games(fairground))]), flush=True)

    timer = QTimer(fairground, interval=2)
    timer.timeout.connect(step)
    timer.start()
    return fairground


if __name__ == "__main__":
    # Qt would carry on, and fill a pipe that nothing reads yet.
    sys.excepthook = lambda *error: (sys.__excepthook__(*error), os._exit(1))
    app = QCoreApplication([])
    kept = edit_ten_games(Path(sys.argv[1])) if sys.argv[2] == "ten games" else play(Path(sys.argv[1]), sys.argv[2])
    app.exec()
