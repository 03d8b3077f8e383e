"""Makes saved/format-3.sqlite, what the app showed of it (format-3.json), and the files in released/1.3.0.

    python -m tests.files.make_format_3

Once 1.3.0 is released, never run this again: every later release must open those files and show the same.
"""

import datetime
import json
import os
import shutil
import tempfile
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from fairgames.app import set_up
from fairgames.fair.fair import Fair, Line
from fairgames.fair.files.fair_file import fair_text, stall_text
from fairgames.fair.files.ready_stalls import ready_stall
from fairgames.fair.rota import Rota, Shift
from fairgames.fair.settings import CountUp
from fairgames.fair.visitors import with_visitors
from fairgames.files.presets import preset
from fairgames.files.rules_file import write_rules
from fairgames.games.custom.following import strategy_key
from fairgames.games.worksheet import Answer, QuestionChoice, WorksheetChoices
from fairgames.lesson.tally import Group
from fairgames.lesson.tally_file import write_tally
from fairgames.lesson.write_up import WriteUp
from fairgames.models.window.fairground import Fairground
from fairgames.store.versions import PrintedSheet
from tests.files import make_format_2
from tests.files.make_format_2 import POUNDS, wait_until

FIXTURE = Path(__file__).with_name("saved") / "format-3.sqlite"
FILES = Path(__file__).with_name("released") / "1.3.0"


def of_rules(rules):
    return {
        "counters": [(it.name, it.each, it.track, it.jumps) for it in rules.counters],
        "steps": [(it.name, it.throw, it.choose, len(it.only), it.secret, len(it.rules)) for it in rules.steps],
        "players": rules.players,
        "strategies": {it.name: [line.choose.text for line in it.lines] for it in rules.strategies},
        "worksheet": [
            rules.worksheet.goes,
            [(it.id, it.text, [answer.text for answer in it.answers], it.lines) for it in rules.worksheet.questions],
        ],
    }


def of_stall(stall):
    settings, count = stall.settings, stall.settings.count
    return {
        "title": stall.title,
        "goes": (settings.goes, str(settings.per_visitor)),
        "sells": stall.sells and [(it.name, it.price, it.sold, it.uses) for it in stall.rules.sells],
        "items": [(it.name, it.cost, it.pack, it.have) for it in stall.items],
        "costs": (settings.fixed_costs, settings.costs),
        "float": settings.float_coins,
        "rota": (stall.rota.needed, [(it.name, it.start, it.end) for it in stall.rota.shifts]),
        "count": (count.takings, count.spent, count.left, count.card, count.less_float, count.coins),
        "ran": stall.ran and stall.ran.settings.goes,
    }


def of_fair(fair):
    return {
        "day": (fair.visitors, fair.school, str(fair.date), fair.hours, fair.slot),
        "lines": [(it.name, it.amount, it.each, it.actual) for it in fair.lines],
        "stalls": list(map(of_stall, fair.stalls)),
    }


def _game(fairground, game):
    fairground.open_game(game.id)
    wait_until(lambda: not fairground.loading)
    model = fairground.custom
    reports, tallies = fairground.write_ups.all_of(game.id).values(), fairground.tallies[model]
    return of_rules(model.rules) | {
        "state": (model.go.state.player, model.go.state.counters),
        "seats": model.computer.seats,
        "versions": [
            (it.number, it.rules.price, [(sheet.rules.price, sheet.edition) for sheet in it.sheets])
            for it in model.versions
        ],
        "tallies": sorted((tallies.version_of(it), sorted(it.pooled().items())) for it in tallies.tallies),
        "reports": [(it.name, it.prediction, it.reasoning, it.conclusion, it.strategy) for it in reports],
    }


def plainly(value):
    return json.loads(json.dumps(value))


def shown(fairground):
    """All that format 2 shows, and what is new."""
    earlier = make_format_2.shown(fairground)
    games = {game.title: _game(fairground, game) for game in fairground.library.own_games()}
    return plainly({"as before": earlier, "games": games, "fair": of_fair(fairground.fairs.fair)})


def _play(model, *moves):
    for move in moves:
        if move is None:
            model.throw()
        else:
            model.choose(move)
        model.land()


def _redesign(fairground):
    model = fairground.custom
    fairground.open_rules(replace(preset("same-colour", POUNDS), title="Our bag"))
    _play(model, None, None, None)
    fairground.library.versions.hand_out(model.game_id, PrintedSheet(model.rules, 1, 0, "core", False, 1))
    model.set_rules(replace(model.rules, price=70))
    _play(model, None, None)
    report = WriteUp("Pupil 1", "It is now in the player’s favour.", "Not fair", "The price was too high.")
    fairground.write_ups.keep(model.game_id, report, "first")


def _doors(fairground):
    model, tally = fairground.custom, fairground.tallies[fairground.custom]
    own = QuestionChoice("own-1", own=True, text="Why switch?", answers=(Answer("an earlier game", "2/3"),), lines=4)
    fairground.open_rules(replace(preset("monty-hall"), title="Our doors", worksheet=WorksheetChoices(30, (), (own,))))
    for _ in range(4):
        _play(model, "1")
        _play(model, max(model.offer.open))
    counts = {strategy_key(["Stay"], "1"): 7, strategy_key(["Switch"], "1"): 13, strategy_key(["Switch"], "2"): 7}
    tally.edit("pooling", lambda it: replace(it, groups=(Group("A", counts),)))
    fairground.write_ups.keep(model.game_id, WriteUp("Pupil 2", "Switch.", strategy=("Switch",)), "second")
    return {"doors": write_rules(model.rules), "tally": write_tally(tally.tally)}


def _half_played(fairground):
    model = fairground.custom
    fairground.open_rules(replace(preset("two-player-pig"), title="Our pig"))
    model.set_seat(1, "Hold at 20")
    while not (model.go.state.player == 0 and all(model.go.state.counters)):
        mine = model.go.state.player == 0 and model.go.state.counters[0]
        _play(model, "Hold" if mine else None)
    return {"pig": write_rules(model.rules)}


def _fair(fairground):
    fairground.fairs.load()
    wait_until(lambda: fairground.fairs.loaded)
    stalls = tuple(ready_stall(name, POUNDS) for name in ("hook-a-duck", "barbecue", "cakes", "beanbag-toss"))
    lines = Line("Entry", 50, each=True), Line("Licence", -21_00, actual=-23_00)
    day = {"school": "Our school", "date": datetime.date(2027, 6, 26), "hours": (840, 1020), "slot": 30}
    fair = with_visitors(Fair("Summer fair", POUNDS, stalls, 900_00, lines=lines, **day), 400)
    ducks = fair.stalls[0].set(fixed_costs=8_00, costs=(("Pitch", 5_00), ("Ducks", 3_00)), float_coins=((50, 10),))
    count = CountUp(115_00, 80_00, ((ducks.items[0].name, 12),), 20_00, 5_00, ((100, 100),))
    ducks = replace(ducks.set(count=count), rota=Rota(needed=2).plus([Shift("Helper 1", 840, 930)]))
    fairground.fairs.add_fair(replace(fair, stalls=(ducks, *fair.stalls[1:])))
    fairground.fairs.edit_stall(lambda it: it.set(goes=250, per_visitor=None), "Goes", 0)
    fair = fairground.fairs.fair
    return {"fair": fair_text(fair), "barbecue": stall_text(fair.stalls[1])}


def main():
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["FAIRGAMES_DATA"] = scratch
        fairground = Fairground(set_up(QApplication([])))
        fairground.open()
        fairground.set_seed(2026)
        _redesign(fairground)
        FILES.mkdir(exist_ok=True)
        for name, text in (_doors(fairground) | _half_played(fairground) | _fair(fairground)).items():
            (FILES / f"{name}.fairgames").write_text(text, encoding="utf-8")
        # Looking at every game changes which is in force, so the file is closed first.
        fairground.store.close()
        shutil.copyfile(fairground.store.path, FIXTURE)
        FIXTURE.with_suffix(".json").write_text(json.dumps(shown(fairground)) + "\n")
        fairground.close()


if __name__ == "__main__":
    main()
