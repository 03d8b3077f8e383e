from collections import Counter

import pytest
from msgspec.structs import replace

import fairgames
from fairgames.lesson.tally import Group, Tally
from fairgames.lesson.write_up import WriteUp
from fairgames.store.removed import REMOVALS
from tests.models.custom.test_custom import throw
from tests.models.library.test_library import edit

SAME_COLOUR, TWO_DICE = "ready/same-colour", "ready/horse-race"
PUPILS = tuple(Group(f"Pupil {name}", {"1": seen, "2": 9}) for seen, name in enumerate(["Alpha", "Beta"], 1))


def tallies_of(fairground, game=SAME_COLOUR):
    fairground.open_game(game)
    return fairground.tallies[fairground.custom]


def goes(tally):
    return sum(tally.pooled().values())


def add(tallies, *groups):
    tallies.edit("paste", lambda tally: replace(tally, groups=(*tally.groups, *groups)))


def removals(fairground):
    return list(fairground.store.read(REMOVALS.read).values())


def saved_text(fairground):
    return str(fairground.store.read(lambda database: database.execute("SELECT * FROM records").fetchall()))


def erase(fairground):
    list(fairground.erase(removals(fairground)))


def play(game, times):
    ended = []
    game.ended.connect(count := ended.extend)
    while len(ended) < times:
        match game.rules.game:
            case "sweepstakes":
                game.new_entry()
                game.play(0)
            case "chuck-a-luck":
                game.roll(1, 100)
            case "two-up":
                game.toss()
            case _:
                game.play_out()
        game.land()
    game.ended.disconnect(count)


@pytest.mark.parametrize("kind", ["sweepstakes", "chuck-a-luck", "two-up", "custom"])
def test_a_seeds_goes_are_counted_once_across_restarts_and_later_ones_are_added(open_fairground, kind):
    seen = []
    for seed, times in ((7, 30), (7, 30), (8, 5), (7, 40)):
        fairground = open_fairground(seed)
        play(game := fairground.model_of(kind), times)
        seen.append((goes(fairground.tallies[game].tally), fairground.tallies[game].repeats))
    assert seen == [(30, 0), (30, 30), (35, 0), (45, 30)]


def test_a_run_that_goes_past_the_games_already_counted_adds_only_the_rest(fairground, qtbot):
    fairground.set_seed(7)
    play(game := fairground.two_up, 12)
    fairground.set_seed(7)
    game.run_until_broke()
    qtbot.waitUntil(lambda: not game.running)
    tallies = fairground.tallies[game]
    assert game.punter.games > tallies.repeats == 12
    assert tallies.tally.pooled() == Counter(wager.call for wager in game.games.rows)
    assert [(it.first, it.last) for it in tallies.tally.sources()] == [(1, game.punter.games)]


def test_a_stage_played_for_the_first_time_is_no_repeat_of_another(fairground):
    for stage in (0, 1, 0):
        fairground.set_seed(7)
        fairground.sweepstakes.play(stage)
        fairground.sweepstakes.land()
    assert sorted(key[0] for key in Counter(fairground.tallies[fairground.sweepstakes].tally.pooled()).elements()) == [
        "1",
        "2",
    ]


def test_another_game_played_in_between_neither_loses_goes_nor_repeats_them(fairground):
    fairground.set_seed(7)
    for game in (TWO_DICE, "ready/craps", TWO_DICE):
        tallies = tallies_of(fairground, game)
        play(fairground.custom, 10)
    assert goes(tallies.tally) == 20
    fairground.set_seed(7)
    play(fairground.custom, 200)
    played = Counter(it.result for it in fairgames.play(fairground.custom.rules, 200, seed=7))
    assert {f"Horse {key[2:]}": seen for key, seen in tallies.tally.pooled().items()} == played


def test_undoing_a_clearing_does_not_add_the_same_goes_played_again(fairground):
    tallies = tallies_of(fairground)
    throw(fairground.custom, 10)
    tallies.edit("clearing", lambda tally: replace(tally, here=Group()))
    fairground.set_seed(1)
    throw(fairground.custom, 6)
    tallies.undo_stack.undo()
    assert goes(tallies.tally) == 10


def test_reset_begins_a_new_tally_and_undo_goes_back_to_the_old(open_fairground):
    tallies = tallies_of(fairground := open_fairground())
    add(tallies, *PUPILS)
    tallies.begin("7A")
    throw(game := fairground.custom, 5)
    game.reset()
    assert tallies.tally.is_empty
    game.undo_stack.undo()
    assert (tallies.tally.name, goes(tallies.tally)) == ("7A", 5)
    game.undo_stack.redo()
    again = tallies_of(fairground := open_fairground())
    throw(fairground.custom, 2)
    assert [(it.name, goes(it)) for it in again.tallies] == [("7A", 5), ("Class 1", 21), ("Class 2", 2)]


def test_start_afresh_leaves_the_next_pupil_no_goes_in_any_game(open_fairground):
    fairground = open_fairground()
    for game in (SAME_COLOUR, TWO_DICE):
        tallies_of(fairground, game).rename("Pupil Alpha")
        throw(fairground.custom, 3)
    open_fairground().start_afresh()
    fairground = open_fairground()
    for game in (TWO_DICE, SAME_COLOUR):
        tallies = tallies_of(fairground, game)
        assert [(it.name, goes(it)) for it in tallies.tallies] == [("Class 1", 0), ("Pupil Alpha", 3)]
        assert tallies.tally.name == "Class 1"
    tallies.choose(tallies.tallies[1].id)
    assert [it.name for it in tallies.tallies] == ["Class 1", "Pupil Alpha"]


def test_a_count_is_undone_on_the_right_row_after_a_result_has_moved(fairground):
    tallies = tallies_of(fairground)
    edit(game := fairground.custom, price=5)
    add(tallies, Group("", {"1": 100}))
    add(tallies, Group("", {"2": 50}))
    edit(game, results=game.rules.results[::-1])
    throw(game)
    tallies.undo_stack.undo()
    assert ([it.counts for it in tallies.tally.groups], goes(tallies.tally)) == ([{"2": 100}], 101)


def test_a_removed_tally_outlasts_another_game_and_a_restart_and_is_brought_back(open_fairground):
    tallies = tallies_of(fairground := open_fairground())
    add(tallies, *PUPILS)
    kept = tallies.tally
    tallies.remove()
    tallies.undo_stack.undo()
    assert (tallies.tally, removals(fairground)) == (kept, [])
    tallies.undo_stack.redo()
    tallies_of(fairground, TWO_DICE)
    assert not tallies.undo_stack.canUndo()
    tallies = tallies_of(fairground := open_fairground())
    tallies.bring_back(*removals(fairground))
    assert (tallies.tally, removals(fairground)) == (kept, [])


def test_goes_in_a_new_tally_are_not_lost_when_it_is_undone(fairground):
    (tallies := tallies_of(fairground)).begin("7B")
    throw(fairground.custom, 3)
    tallies.undo_stack.undo()
    assert [it.name for it in removals(fairground)] == ["7B"]


@pytest.mark.parametrize("whole_game", [False, True])
def test_erasing_takes_the_names_from_the_ready_made_game_that_they_were_copied_from(
    fairground, data_folder, whole_game
):
    add(tallies := tallies_of(fairground), *PUPILS)
    edit(fairground.custom, about="Mine")
    tallies.rename("7A")
    tallies.edit("count", lambda tally: tally.with_group(0, tally.groups[0].counting("1", 40)))
    if whole_game:
        fairground.library.remove(fairground.custom.game_id)
    else:
        tallies.remove()
    erase(fairground)
    saved = b"".join(file.read_bytes() for file in data_folder.rglob("*") if file.is_file())
    assert (b"SQLite" in saved, b"Pupil" in saved, tallies.undo_stack.count()) == (True, False, 0)
    assert [it.is_empty for it in tallies_of(fairground).tallies] == [True]


def test_erasing_spares_what_another_class_has_counted_in_the_original(fairground):
    add(tallies := tallies_of(fairground), *PUPILS)
    edit(fairground.custom, about="Mine")
    tallies.remove()
    add(tallies_of(fairground), later := Group("Pupil Gamma", {"1": 7}))
    erase(fairground)
    assert (tallies.tally.groups, "Alpha" in saved_text(fairground)) == ((later,), False)


def test_erasing_the_original_spares_the_tally_in_ones_own_game(fairground):
    add(tallies_of(fairground), *PUPILS)
    edit(fairground.custom, about="Mine")
    mine = fairground.custom.game_id
    tallies_of(fairground).remove()
    erase(fairground)
    assert tallies_of(fairground, mine).tally.groups == PUPILS


def test_an_erased_games_report_goes_from_the_ready_made_game_too(fairground):
    tallies_of(fairground)
    fairground.write_ups.keep(SAME_COLOUR, WriteUp("Pupil Alpha"))
    edit(fairground.custom, price=5)
    fairground.store.write(*fairground.write_ups.erase_game(fairground.custom.game_id))
    assert "Pupil" not in saved_text(fairground)


@pytest.mark.parametrize("seed", [7, 8])
def test_pupils_who_hand_in_one_after_another_are_each_pooled_once(open_fairground, seed):
    tallies = tallies_of(fairground := open_fairground(7))
    play(fairground.custom, 4)
    files = [tallies.hand_in("Pupil Alpha")]
    tallies = tallies_of(fairground := open_fairground(seed))
    play(fairground.custom, 7 if seed == 7 else 3)
    files.append(tallies.hand_in("Pupil Beta"))
    play(fairground.custom, 2)
    files.append(tallies.hand_in("Pupil Gamma"))
    pooled = Tally("teacher", "Class 1", fairground.custom.rules)
    for file in files:
        pooled = pooled.pooling(file.as_group(), file.rules)
    assert [sum(group.counts.values()) for group in pooled.groups] == list(map(goes, tallies.tallies)) == [4, 3, 2]
    tallies.undo_stack.undo()
    assert [(it.name, goes(it)) for it in tallies.tallies] == [("Pupil Alpha", 4), ("Pupil Beta", 5)]


def test_start_afresh_does_not_count_in_an_empty_class_that_was_named(fairground):
    tallies = tallies_of(fairground)
    tallies.begin("9 West")
    fairground.start_afresh()
    play(fairground.custom, 2)
    assert {it.name: goes(it) for it in tallies.tallies} == {"9 West": 0, "Class 1": 2}


def test_erasing_reaches_the_copy_that_an_undone_edit_made(fairground, data_folder):
    add(tallies := tallies_of(fairground), *PUPILS)
    tallies.begin("7B")
    add(tallies, kept := Group("Group Gamma", {"1": 7}))
    edit(fairground.custom, about="Mine")
    copy = fairground.custom.game_id
    fairground.custom.rules_undo_stack.undo()
    tallies.choose(next(it.id for it in tallies.tallies if it.groups == PUPILS))
    tallies.remove()
    erase(fairground)
    saved = b"".join(file.read_bytes() for file in data_folder.rglob("*") if file.is_file())
    assert (b"Pupil" in saved, copy.encode() in saved, tallies.tally.groups) == (False, False, (kept,))
    assert not fairground.custom.rules_undo_stack.canRedo()
