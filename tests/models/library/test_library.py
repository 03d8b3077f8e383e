import sqlite3
import time
import weakref
from contextlib import closing
from fractions import Fraction

import pytest
from msgspec.structs import replace

from fairgames.common.errors import InputError
from fairgames.files.presets import preset
from fairgames.files.rules_file import read_rules
from fairgames.games.devices import Wheel
from fairgames.games.sweepstakes import Prize, Stage, Sweepstakes
from fairgames.models.kit.removed import DAY, DAYS_KEPT
from fairgames.store.library import read_games
from fairgames.store.records import Records
from tests.models.window.test_fairground import play_entry, roll, toss

NOTES = Records("note", str, "note")


def titles(fairground):
    return [game.title for game in fairground.library.own_games()]


def edit(game, field=None, **changes):
    game.set_rules(replace(game.rules, **changes), field)


def count(fairground, table):
    return fairground.store.read(lambda database: database.execute(f"SELECT count(*) FROM {table}").fetchone()[0])


def test_typing_in_a_ready_made_game_makes_one_copy_with_plays_of_its_own(open_fairground):
    fairground = open_fairground()
    model, copies = fairground.chuck_a_luck, []
    fairground.library.copied.connect(lambda *ids: copies.append(ids))
    roll(fairground, 3)
    for letters in range(1, 5):
        edit(model, "title", title="Mine"[:letters])
    edit(model, "pays", pays=(Fraction(2),) * 3)
    roll(fairground, 1)
    assert (titles(fairground), copies) == (["Mine"], [("ready/chuck-a-luck", model.game_id)])
    again = open_fairground().chuck_a_luck
    assert (again.game_id, again.rules, len(again.history.rows)) == (model.game_id, model.rules, 1)
    again.restore_defaults()
    assert (again.rules, again.rolls) == (preset("chuck-a-luck"), 3)


def test_a_title_is_never_a_key(open_fairground):
    fairground = open_fairground()
    for consolation in range(1, 11):
        fairground.open_rules(preset("duck-pond"))
        edit(fairground.sweepstakes, consolation=(consolation,))
    library = open_fairground().library
    kept = [library.rules(game.id) for game in library.own_games()]
    assert sorted((rules.title, *rules.consolation) for rules in kept) == [("Duck pond", n) for n in range(1, 11)]


def test_opening_the_same_rules_twice_makes_no_duplicate(open_fairground):
    mine = replace(preset("duck-pond"), title="Mine")
    for _ in range(2):
        fairground = open_fairground()
        for rules in (mine, preset("prize-wheel"), mine):
            fairground.open_rules(rules)
    assert titles(fairground) == ["Mine"]


@pytest.mark.parametrize("own", [False, True])
@pytest.mark.parametrize("undone", [False, True])
def test_an_edit_that_is_taken_back_abandons_nothing_and_leaves_no_copy(open_fairground, own, undone):
    fairground = open_fairground()
    sweepstakes, _, two_up = fairground.games
    for game in (sweepstakes, two_up) if own else ():
        edit(game, title="Mine")
    entry = play_entry(fairground, [2])
    toss(fairground, 5)
    before = entry, 1, two_up.punter, list(two_up.games.rows), 1, titles(fairground)
    for game, changes in ((sweepstakes, {"consolation": (2,)}), (two_up, {"bankroll": 20_00})):
        rules = game.rules
        edit(game, "typo", **changes)
        if undone:
            game.rules_undo_stack.undo()
        else:
            game.set_rules(rules, "typo")
    for now in (fairground, open_fairground(seed=None)):
        sweepstakes, _, two_up = now.games
        state = sweepstakes.entry, sweepstakes.number, two_up.punter, two_up.games.rows, two_up.number, titles(now)
        assert (state, two_up.earlier.rows) == (before, [])


def test_a_half_played_entry_follows_a_new_title_there_and_back(open_fairground):
    fairground = open_fairground()
    entry = play_entry(fairground, [2])
    edit(fairground.sweepstakes, title="Mine")
    assert fairground.sweepstakes.entry.outcomes == entry.outcomes
    fairground.sweepstakes.rules_undo_stack.undo()
    again = open_fairground(seed=None)
    assert (again.sweepstakes.entry, len(again.sweepstakes.entries.rows), titles(again)) == (entry, 1, [])


@pytest.mark.parametrize("used", ["played", "noted"])
def test_undoing_the_first_edit_keeps_a_copy_that_has_been_used(fairground, used):
    model = fairground.chuck_a_luck
    edit(model, title="Mine")
    if used == "played":
        roll(fairground, 1)
    else:
        fairground.store.write(NOTES.put("a tally", game=model.game_id))
    model.rules_undo_stack.undo()
    assert (model.game_id, titles(fairground)) == ("ready/chuck-a-luck", ["Mine"])


def test_a_half_played_entry_stays_with_its_copy_if_the_original_was_played_since(open_fairground):
    fairground = open_fairground()
    play_entry(fairground, [2])
    edit(model := fairground.sweepstakes, title="Mine")
    copy = model.game_id
    fairground.open_game("ready/sweepstakes")
    entry = play_entry(fairground, [0, 1])
    fairground.open_game(copy)
    model.rules_undo_stack.undo()
    for now in (fairground, open_fairground(seed=None)):
        assert (now.sweepstakes.entry, titles(now)) == (entry, ["Mine"])


def test_redo_brings_back_the_same_copy(fairground):
    edit(model := fairground.two_up, bankroll=50_00)
    copy = model.game_id
    model.rules_undo_stack.undo()
    assert titles(fairground) == []
    model.rules_undo_stack.redo()
    assert (model.game_id, model.rules.bankroll, titles(fairground)) == (copy, 50_00, ["TwoUP"])


@pytest.mark.parametrize("closed", [False, True])
def test_a_large_game_is_saved_when_the_typing_pauses_or_on_closing(fairground, qtbot, closed):
    prizes = tuple(Prize((str(number),), "Prize", number) for number in range(1, 301))
    fairground.open_rules(Sweepstakes("Large", (Stage(Wheel(300), prizes),)))
    for title in ("A", "AB"):
        edit(fairground.sweepstakes, "title", title=title)

    def saved():
        (game,) = fairground.store.read(read_games)
        return read_rules(game.text)

    assert (saved().title, titles(fairground)) == ("Large", ["AB"])
    if closed:
        fairground.close()
    else:
        qtbot.waitUntil(lambda: saved().title == "AB", timeout=30_000)
    assert saved() == fairground.sweepstakes.rules


def test_copies_get_titles_of_their_own_and_no_plays(fairground):
    roll(fairground, 2)
    first, _ = (fairground.library.copy("ready/chuck-a-luck") for _ in range(2))
    fairground.open_game(first)
    assert (titles(fairground), fairground.chuck_a_luck.rolls) == (["Chuck-a-luck (copy 2)", "Chuck-a-luck (copy)"], 0)


def test_a_new_name_reaches_the_game_in_force_and_outlasts_an_undone_edit(fairground):
    edit(model := fairground.two_up, title="Mine")
    edit(model, bankroll=50_00)
    fairground.library.rename(model.game_id, "Ours")
    model.rules_undo_stack.undo()
    assert (model.rules.title, model.rules.bankroll, titles(fairground)) == ("Ours", 200_00, ["Ours"])
    with pytest.raises(InputError, match="empty"):
        fairground.library.rename(model.game_id, " ")


@pytest.mark.parametrize("undone", [False, True])
def test_a_removed_game_comes_back_whole_or_goes_with_all_that_is_its_own(open_fairground, qtbot, monkeypatch, undone):
    fairground = open_fairground()
    roll(fairground, 2)
    edit(fairground.chuck_a_luck, title="Mine")
    roll(fairground, 3)
    game = fairground.chuck_a_luck.game_id
    fairground.store.write(NOTES.put("a tally", game=game))
    fairground.library.remove(game)
    assert (titles(fairground), fairground.chuck_a_luck.rolls) == ([], 2)
    if undone:
        fairground.library.undo_stack.undo()
    monkeypatch.setattr(time, "time", lambda now=time.time: now() + DAYS_KEPT * DAY)
    again = open_fairground()
    qtbot.waitUntil(lambda: count(again, "library") == undone, timeout=30_000)
    assert (titles(again), len(again.store.read(NOTES.read_by_game))) == (["Mine"] * undone, undone)
    qtbot.waitUntil(lambda: count(again, "plays") == 2 + 3 * undone, timeout=30_000)


def test_a_damaged_game_is_set_aside_alone(open_fairground):
    fairground = open_fairground()
    for game in fairground.games:
        edit(game, title=game.rules.game)
    fairground.close()
    with closing(sqlite3.connect(fairground.store.path)) as database, database:
        database.execute("UPDATE library SET rules = 'format = ' WHERE kind = 'two-up'")
    again = open_fairground()
    assert [game.rules.title for game in again.games] == ["sweepstakes", "chuck-a-luck", "TwoUP"]
    assert (len(titles(again)), count(again, "set_aside")) == (2, 1)
    assert "game (1)" in again.damage_report


def test_the_lolly_tree_is_not_offered_but_still_opens(fairground):
    assert "Lolly tree" not in [game.title for game in fairground.library.games() if game.kind == "sweepstakes"]
    fairground.open_rules(preset("lolly-tree"))
    assert titles(fairground) == ["Lolly tree"]


def test_an_erased_game_lets_go_of_its_punters_games(fairground):
    edit(two_up := fairground.two_up, title="Mine")
    toss(fairground, 3)
    wagers = weakref.ref(two_up._wagers)
    fairground.library.remove(two_up.game_id)
    list(fairground.erase(fairground.removed.removals))
    assert wagers() is None
