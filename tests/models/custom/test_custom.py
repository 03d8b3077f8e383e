from collections import Counter
from pathlib import Path

import pytest
from msgspec.structs import replace

from fairgames.files.rules_file import load_rules, read_rules
from fairgames.games.custom.go import Go, go_stream
from tests.models.library.test_library import edit

GAMES = Path(__file__).parents[2] / "files/format-2"
TOMBOLA = """
format = 2
game = "custom"
title = "Tombola"
currency = "GBP"
price = 0.50
pieces.drum = { kind = "bag", faces = { jar = 2, blank = 4 }, put_back = "never" }
steps = [{ name = "Draw", throw = { drum = 1 }, rules = [{ when = { A = "jar" }, then = "Jar" }, { then = "No" }] }]
results = { Jar = { pays = 2 }, No = {} }
"""


def playing(fairground, name):
    fairground.open_rules(load_rules(next(GAMES.rglob(f"{name}.toml"))))
    return fairground.custom


def throw(model, times=1):
    for _ in range(times):
        model.throw()
    model.land()


def results(model):
    return Counter(row.ending.name for row in model.history.rows)


def test_goes_are_those_of_the_seeds_stream_however_they_are_played(fairground):
    model, stream, ended = playing(fairground, "craps"), go_stream(1), []
    model.ended.connect(ended.extend)
    expected = [Go(model.rules).play_out(stream) for _ in range(12)]
    throw(model, sum(len(go.throws) for go in expected[:6]))
    for _ in range(6):
        model.play_out()
    model.land()
    assert ended == [row.ending for row in model.history.rows] == [go.ending for go in expected]
    assert model.endings == Counter(ended)
    assert (model.goes, model.number, model.gain) == (12, 12, sum(go.ending.gain for go in expected))


def test_a_throw_is_saved_at_once_and_counted_as_it_lands(open_fairground):
    model = playing(open_fairground(), "same-colour")
    model.throw()
    assert (model.go.throws, model.goes, model.history.rows, model.in_air.finished) == ([], 0, [], True)
    again = open_fairground(seed=None).custom
    assert (again.go, again.goes) == (model.in_air, 1)


def test_a_half_played_go_outlasts_a_restart_and_an_edit_that_is_taken_back(open_fairground):
    model = playing(open_fairground(), "double-six-in-24")
    model.set_seed(2, rewind=True)
    throw(model, 3)
    go = model.go
    assert (go.finished, model.goes, model.number) == (False, 0, 1)
    edit(model, pieces=(replace(model.rules.pieces[0], contents=(("1", 1), ("6", 1))),))
    assert (model.go.throws, model.number, model.other_goes) == ([], 2, 1)
    model.rules_undo_stack.undo()
    again = open_fairground(seed=None).custom
    assert (model.go, again.go) == (go, go)
    throw(again)
    assert (len(again.go.throws), len(again.history.rows)) == (4, 1)


def test_a_tombolas_tickets_stay_out_across_restarts_until_it_is_sold_out(open_fairground):
    open_fairground().open_rules(read_rules(TOMBOLA))
    for _ in range(6):
        throw(model := open_fairground(seed=None).custom)
    assert (results(model), model.go.sold_out, model.gain) == ({"Jar": 2, "No": 4}, True, 100)
    throw(model, 6)
    assert (results(model), model.standing) == ({"Jar": 4, "No": 8}, "Tombola: £2.00 after 12 goes")


def test_a_tombola_is_refilled_by_hand_and_that_can_be_undone(fairground):
    fairground.open_rules(read_rules(TOMBOLA))
    throw(model := fairground.custom, 4)
    model.refill()
    assert (sum(model.go.weights_in(model.rules.tombola)), model.goes) == (6, 4)
    model.undo_stack.undo()
    assert sum(model.go.weights_in(model.rules.tombola)) == 2


def test_the_history_gives_what_was_thrown_and_money_only_where_there_is_some(fairground):
    throw(model := playing(fairground, "two-dice-total"))
    first, second = (face.name for face in model.go.faces(model.go.throws[0]))
    result = f"Total {int(first) + int(second)}"
    cells = {column.title: column.text(model.history.rows[0]) for column in model.history.columns}
    assert (cells, model.chart()) == ({"Go": "1", "Thrown": f"{first}, {second}", "Result": result}, None)
    assert model.sentence == f"Thrown: {first}, {second}. Result: {result}."
    edit(model, price=25)
    throw(model, 2)
    newest = [model.history.index(0, place).data() for place in (0, 3, 4)]
    assert (newest, list(model.chart().series[0].y)) == (["3", "-$0.25", "-$0.50"], [0, -0.25, -0.5])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Jar", "Jam"),
        ("jar", "jam"),
        ("drum", "barrel"),
        ("Draw", "Pick"),
        ("price = 0.50", "price = 3"),
        ("pays = 2", "pays = 9"),
        ("GBP", "EUR"),
        ("jar = 2, blank = 4", "blank = 4, jar = 2"),
        ("Jar = { pays = 2 }, No = {}", "No = {}, Jar = { pays = 2 }"),
    ],
)
def test_an_edit_that_keeps_the_chances_keeps_the_goes_and_the_tickets_that_are_out(open_fairground, old, new):
    open_fairground().open_rules(read_rules(TOMBOLA))
    throw(model := open_fairground().custom, 4)
    last, jars = model.go.ending.gain, results(model)["Jar"]
    model.set_rules(read_rules(TOMBOLA.replace(old, new)))
    prize = model.rules.steps[0].rules[0].then
    for now in (model, open_fairground(seed=None).custom):
        drum = now.rules.tombola
        left = {name[0]: count for (name, _), count in zip(drum.contents, now.go.weights_in(drum), strict=True)}
        assert (now.goes, now.other_goes, now.go.ending.gain) == (4, 0, last)
        assert left == {"j": 2 - jars, "b": jars}
    throw(now, 2)
    named = Counter(ending.result for ending in Counter(now.endings).elements())
    assert (named, now.go.sold_out) == ({prize: 2, "No": 4}, True)


def test_a_half_played_go_goes_on_under_new_names_and_money(open_fairground):
    model = playing(open_fairground(), "double-six-in-24")
    model.set_seed(2, rewind=True)
    throw(model, 3)
    shown = model.go.record
    edit(model, price=1)
    throw(model)
    again = open_fairground(seed=None).custom
    assert (again.go.record[:3], len(again.go.throws), len(again.history.rows)) == (shown, 4, 1)


def test_another_currency_keeps_the_winnings_the_punter_and_the_entry(fairground):
    sweepstakes, chuck_a_luck, two_up = fairground.games
    for game in fairground.games:
        edit(game, title="Mine")
    sweepstakes.play(0)
    chuck_a_luck.roll(1, 100)
    two_up.toss()

    def scores():
        for game in fairground.games:
            game.land()
        return sweepstakes.entry.outcomes, chuck_a_luck.winnings, two_up.punter.heads_up, two_up.punter.bankroll

    before = scores()
    for game in fairground.games:
        edit(game, currency=read_rules(TOMBOLA).currency)
    assert scores() == before


@pytest.mark.parametrize("throws", [3, 40])
def test_a_new_price_for_a_ready_made_game_keeps_the_score_and_the_go_in_hand(open_fairground, throws):
    (fairground := open_fairground()).open_game("ready/double-six-in-24")
    throw(model := fairground.custom, throws)

    def score(model):
        return model.goes, model.gain, model.go.record, [row.stored for row in model.history.rows]

    before = score(model)
    edit(model, price=7)
    assert score(model) == before
    model.rules_undo_stack.undo()
    assert score(model) == before
    model.rules_undo_stack.redo()
    assert score(model) == score(open_fairground(seed=None).custom) == before


def test_reset_clears_the_earlier_goes_when_the_new_chances_have_none(fairground):
    fairground.open_rules(read_rules(TOMBOLA))
    throw(model := fairground.custom, 3)
    model.set_rules(read_rules(TOMBOLA.replace("jar = 2", "jar = 3")))
    assert all(model.history.columns[2].text(row).endswith(" (earlier rules)") for row in model.history.rows)
    model.reset()
    assert not model.history.rows
    model.undo_stack.undo()
    assert len(model.history.rows) == 3


def test_the_history_goes_by_todays_names(fairground):
    def listed():
        return [tuple(column.text(row) for column in model.history.columns[1:3]) for row in model.history.rows]

    fairground.open_rules(read_rules(TOMBOLA))
    throw(model := fairground.custom, 6)
    before, text = listed(), TOMBOLA
    for old, new in (("jar", "jam"), ("blank", "jar"), ("Jar", "Jam")):
        model.set_rules(read_rules(text := text.replace(old, new)))
    assert listed() == [{"jar": ("jam", "Jam"), "blank": ("jar", "No")}[thrown] for thrown, _ in before]


def test_the_running_gain_is_of_the_goes_with_todays_price_and_pays(open_fairground):
    open_fairground().open_rules(read_rules(TOMBOLA))
    throw(model := open_fairground().custom, 6)
    edit(model, price=3_00)
    assert (model.goes, model.paid_goes, model.gain) == (6, 0, 0)
    throw(model, 60)
    for now in (model, open_fairground(seed=None).custom):
        assert (now.goes, now.paid_goes, now.gain) == (66, 60, 10 * (4_00 - 18_00))
    edit(now, price=50)
    assert (now.goes, now.paid_goes, now.gain) == (66, 6, 1_00)
