"""Goes that differ only in their secrets must look, read and sound the same."""

from collections import defaultdict

import pytest
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QTextBrowser, QWidget

from fairgames.files.presets import preset
from fairgames.files.rules_file import read_rules
from fairgames.ui.custom import play
from tests.choice_games import choice_game
from tests.screen import cells, click, find, settle
from tests.soak import times

HEAD = 'format = 3\ngame = "custom"\ntitle = "Secrets"\n'
WHICH_BAG = """
pieces.coin = { kind = "coin" }
pieces.left = { kind = "bag", faces = { red = 3, blue = 2 } }
pieces.right = { kind = "spinner", faces = { red = 1, blue = 1 } }
results = { Right = {}, Wrong = {} }
[[steps]]
name = "Toss"
throw = { coin = 1 }
secret = true
rules = [{ when = { A = "heads" }, then = "From the bag" }, { then = "From the spinner" }]
[[steps]]
name = "From the bag"
throw = { left = 1 }
rules = [{ when = { throws = "3+" }, then = "It was the bag" }, { then = "From the bag" }]
[[steps]]
name = "From the spinner"
throw = { right = 1 }
rules = [{ when = { throws = "3+" }, then = "It was the spinner" }, { then = "From the spinner" }]
[[steps]]
name = "It was the bag"
choose = ["Bag", "Spinner"]
rules = [{ when = { choice = "Bag" }, then = "Right" }, { then = "Wrong" }]
[[steps]]
name = "It was the spinner"
choose = ["Spinner", "Bag"]
rules = [{ when = { choice = "Spinner" }, then = "Right" }, { then = "Wrong" }]
"""
DRAWN_UNSEEN = """
players = 2
pieces.bag = { kind = "bag", faces = { 1 = 2, 2 = 2, 3 = 2 } }
counters = { mine = { each = true, track = 9, jumps = { 2 = 5 } }, seen = {} }
results = { Winner = { wins = "player" }, Draw = {} }
[[steps]]
name = "Hide"
throw = { bag = 1 }
secret = true
add = "total"
rules = [{ set = { mine = "A" }, then = "Show" }]
[[steps]]
name = "Show"
throw = { bag = 1 }
rules = [{ when = { "mine + A" = "4+" }, set = { seen = "A" }, then = "Ask" }, { set = { seen = "A" }, then = "Ask" }]
[[steps]]
name = "Ask"
choose = ["More", "Stop"]
rules = [
  { when = { choice = "More", throws = 2 }, then = "Show" },
  { when = { mine = 3 }, then = "Winner" },
  { then = "Draw" },
]
"""
WHICH_DICE = """
pieces.coin = { kind = "coin" }
pieces.red = { kind = "die", faces = "1-2" }
pieces.blue = { kind = "die", faces = [1, 1, 2] }
results = { Pair = {}, None = {} }
steps = [
  { name = "Toss", throw = { coin = 1 }, secret = true, rules = [{when = {A = "heads"}, then = "R"}, {then = "B"}] },
  { name = "R", throw = { red = 2 }, rules = [{ then = "R again" }] },
  { name = "B", throw = { blue = 2 }, rules = [{ then = "B again" }] },
  { name = "R again", rethrow = true, rules = [{ when = { alike = 2 }, then = "Pair" }, { then = "None" }] },
  { name = "B again", rethrow = true, rules = [{ when = { alike = 2 }, then = "Pair" }, { then = "None" }] },
]
"""
GAMES = {
    "doors": preset("monty-hall"),
    "which bag": read_rules(HEAD + WHICH_BAG),
    "drawn unseen": read_rules(HEAD + DRAWN_UNSEEN),
    "which dice": read_rules(HEAD + WHICH_DICE),
} | {f"random {seed}": choice_game(seed, secrets=True) for seed in range(times(quick=3, long=40))}


def everything_shown(page):
    window, history = page.window(), find(page, "History")
    shown = [window.grab().toImage().copy(0, 0, window.width(), window.statusBar().y()), page.model.standing]
    for widget in (each for each in window.findChildren(QWidget) if each.isVisible()):
        reader = QAccessible.queryAccessibleInterface(widget)
        shown += [reader.text(kind) for kind in (QAccessible.Text.Name, QAccessible.Text.Description)] if reader else []
        shown += [widget.toolTip(), widget.statusTip(), widget.isEnabled()]
        if isinstance(widget, QLabel | QAbstractButton) and not widget.text().startswith("Seed"):
            shown.append(widget.text())
        elif isinstance(widget, QTextBrowser):
            shown.append(widget.toHtml())
    table = history.model()
    shown += [cells(history), [column.key(row) for row in table.rows for column in table.columns if column.key]]
    history.copy_table()
    return [each for each in shown if not str(each).startswith("Seed")] + [QApplication.clipboard().text()]


def like_sectors(go):
    """Anyone can see on which of its like sectors a spinner has stopped, if it is spun in the open."""
    seen = [visit for visit in go.throws if visit.step not in go.rules.secrets.throws]
    shown = [each for visit in seen for each in zip(go.rules.thrown[visit.step], visit.shown, strict=False)]
    return tuple(piece.faces[:at].count(piece.faces[at]) if piece.kind == "spinner" else 0 for piece, at in shown)


@pytest.mark.parametrize("name", GAMES)
def test_nothing_shown_tells_goes_apart_that_a_player_could_not(playing, qtbot, monkeypatch, name):
    page, said = playing(GAMES[name]), []
    model = page.model
    monkeypatch.setattr(play, "announce", lambda widget, text: said.append(text))
    for player in range(model.rules.players):
        model.set_seat(player, "")
    click(page, "More")
    model.set_coaching(True)
    qtbot.waitUntil(lambda: not model.computer.finder.busy, timeout=30_000)
    model.watch(False)
    looks, records = {}, defaultdict(set)
    for seed in range(10):
        page.window().fairground.set_seed(seed)
        model.reset()
        while True:
            said.clear()
            if model.offer.open:
                model.choose(min(model.offer.open))
            else:
                page.felt.press()
            if model.go.finished:
                break
            find(page, "Reset").setFocus()
            settle()
            settle()
            look = [*everything_shown(page), *said]
            assert look == looks.setdefault((model.go.known, like_sectors(model.go)), look), model.go.record
            records[model.go.known].add(model.go.record)
    assert name.startswith("random") or max(map(len, records.values())) > 1
