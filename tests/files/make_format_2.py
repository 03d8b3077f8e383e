"""Makes saved/format-2.sqlite, and format-2.json, which is what the app showed of it.

    python -m tests.files.make_format_2

Once format 2 is released, never run this again: every later release must open that file and show the same.
"""

import json
import os
import shutil
import tempfile
from fractions import Fraction
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QEventLoop
from PySide6.QtWidgets import QApplication

from fairgames.app import set_up
from fairgames.common.money import Currency
from fairgames.fair.fair import Fair
from fairgames.fair.files.ready_stalls import ready_stall
from fairgames.files.presets import preset
from fairgames.lesson.tally import Group
from fairgames.lesson.write_up import WriteUp
from fairgames.models.window.fairground import Fairground

FIXTURE = Path(__file__).with_name("saved") / "format-2.sqlite"
POUNDS = Currency("GBP")


def wait_until(done):
    while not done():
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)


def _sweepstakes(model):
    return model.number, model.entry.played, [(row.total, row.entry.played) for row in model.entries.rows]


def _two_up(model):
    earlier = [(row.punter.games, row.punter.bankroll) for row in model.earlier.rows]
    return earlier, [(game.bet, game.call) for game in model.games.rows], model.punter.bankroll, model.punter.odds


def _custom(model):
    goes = [(row.stored.record, row.ending and row.ending.name, row.running) for row in model.history.rows]
    left = {piece.name: model.go.weights_in(piece) for piece in model.rules.bags}
    return (
        goes,
        model.go.record,
        {name: held for name, held in left.items() if held != model.rules.piece_named[name].weights},
    )


_PLAYS = {
    "sweepstakes": _sweepstakes,
    "chuck-a-luck": lambda model: [(row.roll.dice, row.roll.bet, row.winnings) for row in model.history.rows],
    "two-up": _two_up,
    "custom": _custom,
}


def _game(fairground, game):
    fairground.open_game(game.id)
    wait_until(lambda: not fairground.loading)
    model, figures = fairground.model_of(game.kind), fairground.stall.figures_of(game.id)
    return {
        "currency": model.rules.currency.code,
        "plays": _PLAYS[game.kind](model),
        "stall": figures and (figures.players, figures.price),
        "tallies": {
            it.name: (it.prediction, it.pooled()) for it in fairground.tallies[model].tallies if not it.is_empty
        },
        "conclusion": fairground.write_ups.of(game.id).conclusion,
    }


def _list(marks, each):
    marks.choose(each)
    marks.load_at_once()
    return marks.pass_mark, [(row.test.id, row.test.name, row.test.score) for row in marks.table.rows]


def _fair(fair):
    return (
        fair.currency.code,
        fair.target,
        [(stall.rules.title, stall.price, stall.settings.goes) for stall in fair.stalls],
    )


def shown(fairground):
    """In figures and names, which a change of wording leaves alone."""
    fairground.fairs.load()
    wait_until(lambda: fairground.fairs.loaded)
    state = {
        "in force": [game.rules.title for game in fairground.all_games],
        "list in use": fairground.marks.list.name,
        "games": {game.title: _game(fairground, game) for game in fairground.library.own_games()},
        "lists": {each.name: _list(fairground.marks, each) for each in fairground.marks.shelf.lists},
        "fairs": {fair.title: _fair(fair) for fair in fairground.fairs.fairs.values()},
    }
    return json.loads(json.dumps(state))


def use(fairground):
    sweepstakes, chuck_a_luck, two_up, custom = fairground.all_games
    fairground.set_seed(2026)

    def play(rules, title, action, times):
        fairground.open_rules(replace(rules, title=title))
        for _ in range(times):
            action()
        fairground.model_of(rules.game).land()

    play(preset("sweepstakes"), "Removed", sweepstakes.play_all, 1)
    fairground.library.remove(sweepstakes.game_id)
    play(preset("duck-pond"), "Year 9 pond", lambda: (sweepstakes.play_all(), sweepstakes.new_entry()), 3)
    sweepstakes.play(1)
    fairground.stall.decide("players", 340)
    fairground.stall.decide("price", 125)

    dice = replace(preset("chuck-a-luck"), currency=POUNDS)
    play(dice, "Our dice", lambda: chuck_a_luck.roll(3, 30), 60)
    for pays in (Fraction(4), Fraction(8, 3)):
        chuck_a_luck.set_rules(replace(chuck_a_luck.rules, pays=(pays,) * 3))
        chuck_a_luck.roll(5, 75)
    chuck_a_luck.reset()
    chuck_a_luck.roll(6, 20)

    play(preset("traditional-two-up"), "Écoles’ coins", two_up.toss, 12)
    two_up.new_punter()
    play(preset("traditional-two-up"), "Écoles’ coins", two_up.toss, 9)

    play(ready_stall("tombola", POUNDS).rules, "Jars", custom.throw, 7)
    play(preset("craps", POUNDS), "Club craps", custom.play_out, 6)
    while custom.go.finished:
        custom.throw()
        custom.land()
    tally = fairground.tallies[custom]
    tally.rename("9B")
    tally.edit("pooling", lambda it: replace(it, prediction={"Win": "1/2"}, groups=(Group("A", {"Win": 9}),)))
    fairground.write_ups.keep(custom.game_id, WriteUp("", "It is not quite fair."))

    fairground.marks.edit(0, 2, "61")
    fairground.marks.new_list("Fractions")
    fairground.marks.paste([["007", "Éclair =1+1", "39.5"], ["8", "Absent", ""]], [], 0)
    fairground.marks.set_pass_mark(35)

    fairground.fairs.load()
    wait_until(lambda: fairground.fairs.loaded)
    stalls = tuple(ready_stall(name, POUNDS) for name in ("tombola", "hook-a-duck"))
    fairground.fairs.add_fair(Fair("Summer fair", POUNDS, stalls, 500_00))
    for game in fairground.all_games:
        game.land()


def main():
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["FAIRGAMES_DATA"] = scratch
        fairground = Fairground(set_up(QApplication([])))
        fairground.open()
        use(fairground)
        # Looking at every game changes which is in force, so the file is closed first.
        fairground.store.close()
        shutil.copyfile(fairground.store.path, FIXTURE)
        FIXTURE.with_suffix(".json").write_text(json.dumps(shown(fairground)) + "\n")
        fairground.close()


if __name__ == "__main__":
    main()
