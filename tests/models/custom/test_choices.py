import pytest
from msgspec.structs import replace

from fairgames.games.custom.go import Go, go_stream
from fairgames.games.custom.policies import Choosers, LinesPolicy, choice_stream
from fairgames.models.custom import pacer
from fairgames.models.custom.seats import PlayedBy
from tests.models.custom.playing import choice_game, choose, finish_go, seated, short_pig, step


@pytest.fixture
def hasty(monkeypatch):
    for name in ("COMPUTER_MS", "FOLLOW_ON_MS", "RACE_MS"):
        monkeypatch.setattr(pacer, name, 0)


def watched(model):
    model.thrown.connect(model.land)
    model.watch(True)
    return model


def until_computers_turn(model):
    while model.computer.is_persons(model.upcoming):
        choose(model, "Hold" if model.upcoming.options else "Roll")


def test_monty_hall_is_two_picks_and_each_go_says_which_strategy_it_followed(fairground):
    model, ended = seated(fairground, "monty-hall"), []
    model.ended.connect(lambda endings: ended.append((endings[0].result, model.played)))
    for goes in range(12):
        assert model.offer.open == {"1", "2", "3"}
        choose(model, "1")
        car, _, shown = model.go.state.counters
        (other,) = model.offer.open - {"1"}
        assert other != str(shown)
        choose(model, last := other if goes % 2 else "1")
        agrees = ("Switch" if goes % 2 else "Stay",)
        assert ended[goes:] == [("Prize" if last == str(car) else "Goat", PlayedBy(("",), (agrees,)))]


def test_an_option_that_is_not_open_does_nothing(fairground):
    model = seated(fairground, "monty-hall")
    choose(model, "1")
    go = model.go
    for name in (str(go.state.counters[2]), "4"):
        model.choose(name)
    step(model)
    assert (model.go, model.in_air) == (go, None)


def test_roll_rolls_and_hold_waits_for_the_next_player(fairground):
    model = seated(fairground, "pig", "", "")
    for throws in range(1, 20):
        choose(model, "Roll")
        assert len(model.go.throws) == throws
    while not model.go.options:
        choose(model, "Roll")
    before = model.go
    choose(model, "Hold")
    assert (model.go.throws, model.go.state.player, model.offer.open) == (
        before.throws,
        1 - before.state.player,
        {"Roll"},
    )


@pytest.mark.parametrize(
    ("name", "seats"),
    [
        ("monty-hall", ["Switch"]),
        ("five-alike", ["Random"]),
        ("higher-or-lower", ["Random"]),
        ("pig", ["Random", "Hold at 20"]),
        ("snakes-and-ladders", ["Random", "Random"]),
    ],
)
def test_the_computer_plays_the_seeds_goes_by_steps_or_all_at_once(fairground, name, seats):
    model, stream = seated(fairground, name, *seats), go_stream(1)
    choosers = Choosers([LinesPolicy(model.rules.strategy_named(seat)) for seat in seats], choice_stream(1))
    expected = [Go(model.rules).play_out(stream, choosers) for _ in range(4)]
    assert [finish_go(model) for _ in range(3)] == expected[:3]
    model.play_out()
    model.land()
    while not model.go.finished:
        step(model)
    assert (model.go, model.played.seats, model.draws[1]) == (expected[3], tuple(seats), stream.drawn)


def test_seats_are_remembered_by_game_and_pass_to_a_copy(open_fairground):
    fairground = open_fairground()
    assert seated(fairground, "pig").computer.seats == ("", "Best")
    assert seated(fairground, "monty-hall").computer.seats == ("",)
    seated(fairground, "pig", "Hold at 20", "")
    model = open_fairground().custom
    assert model.computer.seats == ("Hold at 20", "")
    model.set_rules(replace(model.rules, strategies=(), players=3))
    assert model.computer.seats == ("Random", "", "Random")


def test_a_seat_that_changes_hands_after_a_choice_counts_as_a_persons(fairground):
    model = seated(fairground, "monty-hall")
    choose(model, "2")
    model.set_seat(0, "Stay")
    finish_go(model)
    assert model.played == PlayedBy(("",), (("Stay",),))
    finish_go(model)
    assert model.played.seats == ("Stay",)


def test_a_go_in_progress_outlasts_a_restart(open_fairground):
    model = seated(open_fairground(), "monty-hall")
    choose(model, "3")
    again = open_fairground(seed=None).custom
    assert (again.go, again.offer) == (model.go, model.offer)
    choose(again, "3")
    assert (again.goes, len(again.history.rows), again.played.agrees) == (1, 1, (("Stay",),))


@pytest.mark.usefixtures("hasty")
def test_the_computer_plays_only_in_sight_and_never_begins_a_go(fairground, qtbot):
    model = seated(fairground, short_pig(), "Random", "Random")
    step(model)
    go = model.go
    qtbot.wait(20)
    assert (model.go, model.in_air) == (go, None)
    watched(model)
    qtbot.waitUntil(lambda: model.go.finished)
    qtbot.wait(20)
    assert (model.goes, len(model.history.rows)) == (1, 1)


@pytest.mark.usefixtures("hasty")
@pytest.mark.parametrize("undone", ["reset", "start_again"])
def test_the_computer_waits_after_undo(fairground, qtbot, undone):
    model = watched(seated(fairground, "pig", "", "Hold at 20"))
    until_computers_turn(model)
    go = model.go
    getattr(model, undone)()
    assert not model.go.begun
    model.undo_stack.undo()
    qtbot.wait(20)
    assert (model.go, model.pacer.paused, model.undo_stack.canRedo()) == (go, True, True)
    model.throw()
    qtbot.waitUntil(lambda: model.computer.is_persons(model.go))


@pytest.mark.usefixtures("hasty")
def test_a_race_runs_until_a_horse_is_home_outlasts_a_restart_and_then_begins_anew(open_fairground, qtbot):
    model = seated(open_fairground(), choice_game("horse-race", ("race = 8", "race = 3")))
    for _ in range(2):
        step(model)
    race, model = model.race, watched(open_fairground(seed=None).custom)
    assert (model.race, race.goes, race.moves.total()) == (race, 2, 2)
    model.toggle_racing()
    qtbot.waitUntil(lambda: not model.pacer.racing)
    race = model.race
    assert (race.goes, race.moves.most_common(1), race.winner) == (model.goes, [(race.winner, 3)], model.go.ending)
    step(model)
    assert (model.race.goes, model.race.winner) == (1, None)
    model.start_again()
    assert not model.race.goes
    model.undo_stack.undo()
    assert model.race.goes == 1


def test_many_goes_at_once_are_those_made_one_at_a_time(open_fairground):
    model, stream, ended = seated(open_fairground(), replace(choice_game("horse-race"), race=0)), go_stream(1), []
    model.ended.connect(lambda endings: ended.append((*endings, model.draws)))
    model.throw_many(100)
    assert not ended
    model.land()
    assert ended == [(Go(model.rules).throw(stream).ending, (2 * go + 1, 2 * go + 2)) for go in range(100)]
    assert open_fairground(seed=None).custom.goes == 100


def test_long_goes_are_read_a_few_at_a_time(open_fairground, qtbot):
    model = seated(open_fairground(), "pig", "Hold at 20", "Hold at 20")
    while model.goes < 12:
        model.play_out()
        model.land()
    again = open_fairground(seed=None).custom
    assert (again.go, again.goes, len(again.history.rows) < 12) == (model.go, 12, True)
    qtbot.waitUntil(lambda: not again.loading)
    assert [row.stored for row in again.history.rows] == [row.stored for row in model.history.rows]
