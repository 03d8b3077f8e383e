from copy import deepcopy
from fractions import Fraction
from itertools import islice

import pytest
from msgspec.structs import replace

from fairgames.files.presets import preset
from fairgames.games.two_up import Punter, coin_stream
from fairgames.models.play.game import GameModel


def play_entry(fairground, order=(0, 1, 2, 3)):
    for stage in order:
        fairground.sweepstakes.play(stage)
    fairground.sweepstakes.land()
    return fairground.sweepstakes.entry


def roll(fairground, times, bet=100):
    for _ in range(times):
        fairground.chuck_a_luck.roll(3, bet)
    fairground.chuck_a_luck.land()
    return [row.roll.dice for row in fairground.chuck_a_luck.history.rows[-times:]]


def toss(fairground, times):
    for _ in range(times):
        fairground.two_up.toss()
    fairground.two_up.land()


def run(fairground, qtbot):
    fairground.two_up.run_until_broke()
    qtbot.waitUntil(lambda: not fairground.two_up.running)


def everything(fairground):
    sweepstakes, chuck_a_luck, two_up = fairground.games
    tables = sweepstakes.entries, sweepstakes.report, chuck_a_luck.history, two_up.games, two_up.earlier
    return [[table.rows for table in tables], [(game.rules, game.standing) for game in fairground.games], two_up.punter]


def test_a_seed_gives_these_plays_in_every_release(open_fairground, qtbot):
    fairground = open_fairground(seed=2026)
    play_entry(fairground)
    assert [line.result for line in fairground.sweepstakes.report.rows] == [
        "flipped tails",
        "rolled 2",
        "came up red 73",
        "drew 3/Spades",
    ]
    assert roll(fairground, 3) == [(3, 2, 3), (6, 1, 1), (5, 1, 4)]
    run(fairground, qtbot)
    assert [(game.bet, game.tosses, game.call) for game in fairground.two_up.games.rows[:4]] == [
        (2000, 4, "heads"),
        (1000, 3, "heads"),
        (1000, 1, "tails"),
        (1000, 3, "tails"),
    ]
    assert fairground.two_up.punter.told == "$200 lasted 562 games"


def test_a_seed_gives_these_plays_under_edited_rules_in_every_release(open_fairground):
    fairground = open_fairground(seed=2026)
    fairground.sweepstakes.set_rules(preset("duck-pond"))
    drawn = []
    for _ in range(4):
        duck, dice = play_entry(fairground, (0, 1)).outcomes
        drawn.append((duck.face, dice.dice))
        fairground.sweepstakes.new_entry()
    assert drawn == [("yellow", (2, 2)), ("blue", (6, 2)), ("gold", (6, 1)), ("yellow", (2, 4))]


def test_setting_a_seed_rewinds_every_stream_whatever_the_order_of_play(fairground):
    entry, dice = play_entry(fairground), roll(fairground, 5)
    toss(fairground, 9)
    punter = fairground.two_up.punter
    fairground.set_seed(1)
    assert (fairground.sweepstakes.number, fairground.two_up.number) == (2, 2)
    toss(fairground, 9)
    assert (roll(fairground, 5), play_entry(fairground, (3, 1, 0, 2)), fairground.two_up.punter) == (
        dice,
        entry,
        punter,
    )


def test_tossing_and_running_give_the_same_games(fairground, qtbot):
    while not fairground.two_up.punter.fate:
        toss(fairground, 1)
    tossed = list(fairground.two_up.games.rows)
    fairground.set_seed(1)
    toss(fairground, 7)
    run(fairground, qtbot)
    assert fairground.two_up.games.rows == tossed


def test_a_stopped_run_goes_on_with_the_same_games(fairground, qtbot):
    model = fairground.two_up
    model.set_rules(replace(model.rules, bankroll=10_000_00, stakes=(10_00,), odds_limit=None))
    model.games.sort(4)
    model.run_until_broke()
    qtbot.waitUntil(lambda: model.punter.games > 0)
    model.land()
    assert not model.running
    toss(fairground, 20)
    assert model.games.rows == list(islice(Punter.new(model.rules).play_out(coin_stream(1)), model.punter.games))


def test_without_a_seed_a_restart_does_not_replay(open_fairground):
    first = roll(open_fairground(seed=None), 20)
    assert roll(open_fairground(seed=None), 20) != first


@pytest.mark.parametrize("begin_anew", [False, True])
def test_a_restart_comes_back_to_the_same_place(open_fairground, qtbot, begin_anew):
    fairground = open_fairground()
    play_entry(fairground)
    fairground.sweepstakes.set_rules(preset("duck-pond"))
    play_entry(fairground, [1])
    roll(fairground, 3)
    fairground.chuck_a_luck.set_rules(preset("casino-chuck-a-luck"))
    roll(fairground, 2)
    run(fairground, qtbot)
    while not fairground.two_up.punter.odds:
        toss(fairground, 1)
    if begin_anew:
        fairground.sweepstakes.new_entry()
        fairground.two_up.new_punter()
        fairground.chuck_a_luck.reset()
    assert everything(open_fairground(seed=None)) == everything(fairground)


def test_what_a_full_disk_refused_is_saved_once_there_is_room(open_fairground, qtbot):
    fairground = open_fairground()
    roll(fairground, 1)
    fairground.store._connection.execute("PRAGMA query_only = 1")
    roll(fairground, 2)
    assert "is read-only" in fairground.store.trouble
    fairground.store._connection.execute("PRAGMA query_only = 0")
    qtbot.waitUntil(lambda: not fairground.store.trouble, timeout=30_000)
    assert open_fairground().chuck_a_luck.rolls == 3


def test_a_play_still_in_the_air_is_saved_but_not_yet_counted(open_fairground):
    fairground = open_fairground()
    fairground.sweepstakes.play(0)
    fairground.chuck_a_luck.roll(1, 100)
    fairground.two_up.toss()
    assert (fairground.sweepstakes.entry.played, fairground.chuck_a_luck.rolls, fairground.two_up.punter.heads_up) == (
        0,
        0,
        (),
    )
    again = open_fairground(seed=None)
    assert (again.sweepstakes.entry.played, again.chuck_a_luck.rolls, len(again.two_up.punter.heads_up)) == (1, 1, 2)


def test_new_pays_leave_earlier_rolls_alone_and_have_winnings_of_their_own(fairground):
    model = fairground.chuck_a_luck
    model.set_rules(replace(model.rules, title="Mine"))
    roll(fairground, 11)
    rows, winnings = list(model.history.rows), model.winnings
    model.set_rules(replace(model.rules, pays=(Fraction(5),) * 3))
    assert (model.winnings, model.rolls) == (0, 0)
    roll(fairground, 4)
    assert model.history.rows[:11] == rows
    assert model.winnings == sum(row.roll.won for row in model.history.rows[11:])
    model.rules_undo_stack.undo()
    assert (model.winnings, model.rolls) == (winnings, 11)


def test_new_rules_leave_a_half_played_entry_and_punter_as_they_were(fairground):
    for game in fairground.games:
        game.set_rules(replace(game.rules, title="Mine"))
    entry = play_entry(fairground, [2])
    toss(fairground, 5)
    punter = fairground.two_up.punter
    fairground.sweepstakes.set_rules(preset("duck-pond"))
    fairground.two_up.set_rules(preset("traditional-two-up"))
    assert [row.entry for row in fairground.sweepstakes.entries.rows] == [entry]
    assert [row.punter for row in fairground.two_up.earlier.rows] == [punter]
    assert (fairground.sweepstakes.entry.rules.title, fairground.two_up.punter.games) == ("Duck pond", 0)


def test_a_new_title_lets_play_go_on(open_fairground):
    fairground = open_fairground()
    play_entry(fairground, [2])
    toss(fairground, 5)
    standings = [game.standing for game in fairground.games]
    for game in fairground.games:
        game.set_rules(replace(game.rules, title="Renamed"))
    assert [game.standing for game in fairground.games] == standings
    assert everything(open_fairground(seed=None))[1:] == everything(fairground)[1:]


def test_starting_afresh_clears_the_plays_and_keeps_the_rules_and_the_tests(open_fairground):
    fairground = open_fairground()
    fairground.chuck_a_luck.set_rules(preset("casino-chuck-a-luck"))
    fresh = deepcopy(everything(fairground))
    play_entry(fairground)
    dice = roll(fairground, 3)
    toss(fairground, 5)
    fairground.start_afresh()
    assert everything(fairground) == fresh
    again = open_fairground()
    assert (everything(again), again.marks.standing) == (fresh, fairground.marks.standing)
    assert roll(fairground, 3) == dice


def test_a_model_that_is_built_late_misses_nothing(open_fairground):
    fairground = open_fairground(seed=None)
    fairground.stall.decide("players", 340)
    fairground.custom.play_out()
    roll(fairground, 2)
    fairground = open_fairground(seed=7)
    roll(fairground, 3)
    assert len(fairground.findChildren(GameModel)) == 3
    fairground.sweepstakes.set_rules(replace(fairground.sweepstakes.rules, title="Mine"))
    assert fairground.stall.stall.players == 340
    assert sum(fairground.tallies[fairground.chuck_a_luck].tally.pooled().values()) == 5
    assert (fairground.custom.seed, fairground.custom.goes) == (7, 1)
    open_fairground().start_afresh()
    assert open_fairground().custom.goes == 0
