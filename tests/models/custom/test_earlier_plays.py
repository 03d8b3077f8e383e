"""`earlier/` has four ready-made games as they were released, before they were remade."""

from pathlib import Path

import pytest

from fairgames.files.rules_file import load_rules
from fairgames.games.custom.go import Go, go_stream
from fairgames.sheets.words.goes import thrown_text
from fairgames.store.plays import Book, open_book, put_play
from tests.models.custom.playing import finish_go

EARLIER = Path(__file__).parent / "earlier"


@pytest.mark.parametrize("name", ["monty-hall", "pig", "craps", "horse-race"])
def test_goes_of_a_game_that_has_been_remade_are_kept_and_read_as_they_did(open_fairground, name):
    rules, stream = load_rules(EARLIER / f"{name}.toml"), go_stream(3)
    book, goes = Book(1, f"ready/{name}", rules), [Go(rules).play_out(stream) for _ in range(8)]
    plays = (put_play(key, book, go.ending.gain, [go.record]) for key, go in enumerate(goes, 2))
    open_fairground().store.write(open_book(book), *plays)
    fairground = open_fairground(seed=None)
    fairground.open_game(book.game)
    model = fairground.custom
    model.set_seat(0, "Random")
    finish_go(model)
    said = [[column.text(row) for column in model.history.columns[1:3]] for row in model.history.rows]
    earlier = "" if name == "horse-race" else " (earlier rules)"
    assert said[:-1] == [[thrown_text(go), go.ending.label + earlier] for go in goes]
    assert (model.goes + model.other_goes, fairground.damage_report) == (9, "")
    assert model.race.goes == (name == "horse-race")
