import sqlite3
from contextlib import closing
from fractions import Fraction
from itertools import accumulate

import pytest

from fairgames.common.money import Currency
from fairgames.models.chuck_a_luck.model import ChuckALuckModel
from fairgames.models.two_up import wagers
from fairgames.models.window.fairground import Fairground
from tests.long_history import save_plays
from tests.models.library.test_library import count, edit
from tests.models.window.test_fairground import everything, play_entry, roll, run, toss


@pytest.fixture
def just_opened(open_fairground, data_folder):
    """Opens the saved state and gives the event loop no turn, so long histories are still unread."""
    opened = []

    def open_():
        opened.append(Fairground(data_folder))
        opened[0].open()
        return opened[0]

    yield open_
    opened[0].close()
    opened[0].deleteLater()


def wait(fairground, qtbot):
    qtbot.waitUntil(lambda: not fairground.loading, timeout=30_000)
    return fairground


def test_play_goes_on_truly_while_a_long_history_is_read(open_fairground, just_opened, data_folder, qtbot):
    save_plays(data_folder, entries=600, rolls=1_200)
    fairground = just_opened()
    sweepstakes, chuck_a_luck, _ = fairground.games
    sweepstakes.new_entry()
    play_entry(fairground)
    roll(fairground, 2)
    sweepstakes.look_at(599)
    early = chuck_a_luck.winnings, sweepstakes.shown
    assert (fairground.loading, sweepstakes.number, chuck_a_luck.history.rows[-1].number) == (True, 601, 1_202)
    rows = wait(fairground, qtbot).chuck_a_luck.history.rows
    assert [row.number for row in rows] == list(range(1, 1_203))
    assert [row.winnings for row in rows] == list(accumulate(row.roll.won for row in rows))
    assert early == (rows[-1].winnings, sweepstakes.entries.rows[598].entry)
    sweepstakes.look_at(601)
    fairground.close()
    assert everything(wait(open_fairground(seed=None), qtbot)) == everything(fairground)


def test_a_reset_while_a_long_history_is_read_can_be_undone(just_opened, data_folder, qtbot):
    save_plays(data_folder, rolls=700)
    fairground = just_opened()
    fairground.chuck_a_luck.reset()
    roll(fairground, 1)
    assert len(wait(fairground, qtbot).chuck_a_luck.history.rows) == 1
    fairground.chuck_a_luck.undo_stack.undo()
    assert [row.number for row in fairground.chuck_a_luck.history.rows] == list(range(1, 702))


def test_a_punter_plays_on_while_many_games_are_read(fairground, just_opened, qtbot, monkeypatch):
    monkeypatch.setattr(wagers, "FEW_GAMES", 5)
    edit(fairground.two_up, bankroll=5_000_00)
    toss(fairground, 60)
    fairground.close()
    again = just_opened()
    toss(again, 10)
    assert again.loading
    model = wait(again, qtbot).two_up
    assert [game.number for game in model.games.rows] == list(range(1, model.punter.games + 1))
    assert list(model.chart().series[0].y) == [5_000, *(game.bankroll / 100 for game in model.games.rows)]


@pytest.mark.parametrize("undone", [False, True])
def test_reset_clears_only_the_rolls_at_these_pays(open_fairground, qtbot, undone):
    fairground = open_fairground()
    model = fairground.chuck_a_luck
    edit(model, pays=(Fraction(3),) * 3)
    roll(fairground, 4)
    edit(model, pays=(Fraction(5),) * 3)
    roll(fairground, 3)
    model.reset()
    assert (model.rolls, model.winnings, model.history.rowCount()) == (0, 0, 4)
    roll(fairground, 2)
    if undone:
        model.undo_stack.undo()
    again = open_fairground(seed=None)
    assert (again.chuck_a_luck.rolls, everything(again)) == (2 + 3 * undone, everything(fairground))
    qtbot.waitUntil(lambda: count(again, "plays") == 6 + 3 * undone, timeout=30_000)


def test_starting_afresh_reaches_games_that_are_not_open_and_can_be_undone(open_fairground):
    fairground = open_fairground()
    roll(fairground, 3)
    edit(fairground.chuck_a_luck, title="Mine")
    toss(fairground, 5)
    fairground = open_fairground(seed=None)
    model, games = fairground.chuck_a_luck, list(fairground.two_up.games.rows)
    fairground.start_afresh()
    model.restore_defaults()
    assert (model.rolls, fairground.two_up.games.rows) == (0, [])
    model.rules_undo_stack.undo()
    for game in (model, fairground.two_up):
        game.undo_stack.undo()
    model.restore_defaults()
    assert (model.rolls, fairground.two_up.games.rows) == (3, games)
    assert everything(open_fairground(seed=None)) == everything(fairground)


def test_a_new_entry_or_punter_can_be_undone_until_it_is_played(open_fairground, qtbot):
    fairground = open_fairground()
    sweepstakes, _, two_up = fairground.games
    play_entry(fairground, [1])
    run(fairground, qtbot)
    before = sweepstakes.entry, two_up.punter, list(two_up.games.rows)
    sweepstakes.new_entry()
    two_up.new_punter()
    assert (sweepstakes.number, two_up.number, two_up.games.rows) == (2, 2, [])
    for game in (sweepstakes, two_up):
        game.undo_stack.undo()
    assert (sweepstakes.entry, two_up.punter, two_up.games.rows) == before
    two_up.new_punter()
    toss(fairground, 1)
    assert (two_up.undo_stack.canUndo(), two_up.undo_stack.canRedo(), two_up.number) == (False, False, 2)
    qtbot.waitUntil(lambda: count(fairground, "wagers") == two_up.punter.games, timeout=30_000)


@pytest.mark.parametrize(
    "play", ["[", "[9, 100, [1, 2, 3], 0]", "[1, 100, [1], 0]", '[["edge"], null, null, null]', "{}"]
)
def test_one_bad_play_of_each_game_is_set_aside_alone(open_fairground, play):
    fairground = open_fairground()
    for _ in range(3):
        play_entry(fairground)
        roll(fairground, 1)
        toss(fairground, 4)
        fairground.custom.play_out()
        fairground.set_seed(2)
    fairground.close()
    with closing(sqlite3.connect(fairground.store.path)) as database, database:
        database.execute("UPDATE plays SET play = ? WHERE id IN (SELECT min(id) FROM plays GROUP BY book)", (play,))
    again = open_fairground()
    tables = again.sweepstakes.entries, again.chuck_a_luck.history, again.two_up.earlier, again.custom.history
    assert ([len(table.rows) for table in tables], again.store.set_aside) == ([2] * 4, None)
    assert "entry (1), roll (1), punter (1), go (1)" in again.damage_report
    assert open_fairground().damage_report == ""


def test_a_bug_while_opening_is_shown_and_touches_nothing(open_fairground, monkeypatch, qtbot):
    roll(open_fairground(), 3)
    with monkeypatch.context() as patch, qtbot.captureExceptions() as raised:
        patch.setattr(ChuckALuckModel, "read", lambda: None)
        broken = open_fairground()
    roll(broken, 1)
    assert ([kind for kind, *_ in raised], broken.damage_report) == ([TypeError], "")
    assert "an error in Fair Games" in broken.store.trouble
    assert open_fairground().chuck_a_luck.rolls == 3


def test_each_play_ends_once(fairground, qtbot):
    ended = {game: [] for game in fairground.games}
    for game, plays in ended.items():
        game.ended.connect(plays.extend)
    entry = play_entry(fairground)
    roll(fairground, 3)
    run(fairground, qtbot)
    fairground.chuck_a_luck.reset()
    fairground.chuck_a_luck.undo_stack.undo()
    rolls = [row.roll for row in fairground.chuck_a_luck.history.rows]
    assert list(ended.values()) == [list(enumerate(entry.wins)), rolls, fairground.two_up.games.rows]


def test_tables_sentences_and_charts_are_in_the_games_currency(fairground):
    sweepstakes, chuck_a_luck, two_up = fairground.games
    for game in fairground.games:
        edit(game, currency=Currency("GBP"))
    play_entry(fairground)
    roll(fairground, 2, chuck_a_luck.read_bet("30p"))
    toss(fairground, 5)
    two_up.new_punter()
    toss(fairground, 9)
    tables = sweepstakes.report, sweepstakes.entries, sweepstakes.prizes, chuck_a_luck.history, two_up.games
    told = [" ".join(column.text(table.rows[0]) for column in table.columns) for table in (*tables, two_up.earlier)]
    told += [chuck_a_luck.sentence, *(game.standing for game in fairground.games)]
    told += [game.chart().y_unit.symbol + game.chart().read_y(1) for game in (chuck_a_luck, two_up)]
    assert [text for text in told if "$" in text or "£" not in text] == []
