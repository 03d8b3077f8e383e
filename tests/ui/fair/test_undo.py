"""Undo on each page of School fair, and fairs that are removed."""

import random

import pytest
from msgspec.structs import replace
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest

from fairgames.common.money import Currency
from fairgames.fair.currencies import fair_in
from fairgames.fair.fair import Fair
from fairgames.fair.files.ready_stalls import ready_stall
from fairgames.fair.settings import CountUp
from tests.screen import choose, words

POUNDS = Currency("GBP")
DUCKS = ready_stall("hook-a-duck", POUNDS)


def loaded(fairground, qtbot):
    fairground.fairs.load()
    qtbot.waitUntil(lambda: fairground.fairs.loaded)
    return fairground.fairs


def test_each_page_takes_back_only_its_own(volunteer):
    volunteer.add("Hook-a-duck").type("Price", "70p")
    volunteer.go("Count-up").type("Takings: Hook-a-duck", "135")
    assert not volunteer.go("Shopping list").page.own_undo_stack().canUndo()
    choose(volunteer.go("Stalls").window, "Undo change to Price")
    assert (volunteer.model.stall.price, volunteer.model.stall.settings.count.takings) == (50, 135_00)
    volunteer.type("Goes", "123")
    choose(volunteer.go("Count-up").window, "Undo change to Takings: Hook-a-duck")
    assert volunteer.model.stall == DUCKS.set(goes=123, per_visitor=None)
    assert not volunteer.page.own_undo_stack().canUndo()


def test_the_key_reaches_the_page_from_a_field(volunteer):
    volunteer.add("Hook-a-duck").type("Price", "70p")
    volunteer.type("Goes", "123")
    for _ in range(2):
        QTest.keySequence(volunteer.window.focusWidget(), QKeySequence.StandardKey.Undo)
    assert volunteer.model.stall == DUCKS


def test_undo_first_drops_what_was_refused(volunteer):
    volunteer.add("Hook-a-duck").type("Price", "70p")
    assert volunteer.type("Goes", "12O")
    choose(volunteer.window, "Undo change that is not in force")
    assert [volunteer.reads(name) for name in ("Goes", "Price")] == ["300", "£0.70"]
    choose(volunteer.window, "Undo change to Price")
    assert volunteer.model.stall == DUCKS


def test_a_count_is_undone_on_its_own_stall_after_others_have_gone(volunteer):
    volunteer.add("Raffle", "Hook-a-duck", "Tombola").go("Count-up").type("Takings: Tombola", "90")
    volunteer.type("Takings: Hook-a-duck", "135")
    volunteer.go("Stalls").select("Raffle").pick("This stall", "Remove").type("Stall name", "Geese")
    volunteer.go("Count-up").page.own_undo_stack().undo()
    counted = [(stall.title, stall.settings.count.takings) for stall in volunteer.model.fair.stalls]
    assert counted == [("Geese", None), ("Tombola", 90_00)]


def test_undoing_the_adding_of_a_stall_keeps_one_that_has_been_counted(volunteer):
    volunteer.add("Raffle", "Hook-a-duck").go("Count-up").type("Takings: Hook-a-duck", "135")
    choose(volunteer.go("Stalls").window, "Undo add “Hook-a-duck”")
    assert "Kept for the figures on Count-up: Hook-a-duck." in words(volunteer.window)
    choose(volunteer.window, "Undo add “Raffle”")
    assert volunteer.model.fair.stalls == (DUCKS.set(count=CountUp(135_00)),)
    choose(volunteer.window, "Redo add “Raffle”")
    choose(volunteer.window, "Redo add “Hook-a-duck”")
    assert [stall.title for stall in volunteer.model.fair.stalls] == ["Raffle", "Hook-a-duck"]


def test_a_stall_comes_back_with_its_count(volunteer):
    volunteer.add("Raffle", "Hook-a-duck").go("Count-up").type("Takings: Hook-a-duck", "135")
    volunteer.go("Stalls").select("Hook-a-duck").pick("This stall", "Remove")
    assert len(volunteer.model.fair.stalls) == 1
    choose(volunteer.window, "Undo remove “Hook-a-duck”")
    assert volunteer.model.stall == DUCKS.set(count=CountUp(135_00))


def test_undo_never_reaches_another_fair(volunteer):
    model = volunteer.add("Hook-a-duck").model
    first = model.key
    volunteer.pick("Fair options", "New fair…").answer("OK", Name="Winter").add("Raffle")
    both = dict(model.fairs)
    for _ in range(5):
        volunteer.page.own_undo_stack().undo()
    assert model.fairs == {first: both[first]}
    choose(volunteer.window, "Redo new fair “Winter”")
    choose(volunteer.window, "Redo add “Raffle”")
    assert model.fairs == both
    model.choose(first)
    choose(volunteer.window, "Undo add “Hook-a-duck”")
    assert [len(fair.stalls) for fair in model.fairs.values()] == [0, 1]


def test_undoing_a_new_fair_keeps_what_another_page_put_in_it(volunteer, fairground):
    volunteer.model.add_fair(Fair("Summer", POUNDS, (DUCKS,)))
    volunteer.go("Count-up").type("Takings: Hook-a-duck", "135")
    choose(volunteer.go("Stalls").window, "Undo new fair “Summer”")
    assert not volunteer.model.fairs
    volunteer.model.bring_back(*fairground.removed.removals)
    assert volunteer.model.stall.settings.count.takings == 135_00


def test_a_removed_fair_is_listed_until_undo(volunteer, fairground):
    volunteer.add("Raffle").pick("Fair options", "Remove")
    assert [removal.name for removal in fairground.removed.removals] == ["School fair"]
    choose(volunteer.window, "Undo remove “School fair”")
    assert (fairground.removed.removals, volunteer.model.stall.title) == ([], "Raffle")


def test_it_comes_back_before_the_fairs_are_loaded_under_an_unused_title(open_fairground, qtbot):
    fairs = loaded(open_fairground(), qtbot)
    fairs.add_fair(removed := Fair("Summer", POUNDS, (DUCKS.set(count=CountUp(135_00)),), 400_00))
    fairs.remove_fair()
    fairs.add_fair(newer := Fair("Summer", POUNDS))
    assert list(loaded(open_fairground(), qtbot).fairs.values()) == [newer]
    fairground = open_fairground()
    for removal in fairground.removed.removals * 2:
        fairground.fairs.bring_back(removal)
    assert loaded(fairground, qtbot).fair == replace(removed, title="Summer 2")
    fairground = open_fairground()
    assert (len(loaded(fairground, qtbot).fairs), fairground.removed.removals) == (2, [])


@pytest.mark.parametrize("when", ["at once", "before loading", "while loading"])
def test_an_erased_fair_is_nowhere(open_fairground, qtbot, data_folder, when):
    fairs = loaded(fairground := open_fairground(), qtbot)
    fairs.add_fair(kept := Fair("Kept", POUNDS, (DUCKS,)))
    fairs.add_fair(Fair("Pupil Alpha", POUNDS, (replace(DUCKS, rules=replace(DUCKS.rules, title="Pupil Beta")),)))
    fairs.remove_fair()
    if when != "at once":
        fairground = open_fairground()
    if when == "while loading":
        fairground.fairs.load()
    wiping = fairground.erase(fairground.removed.removals)
    fairs = loaded(fairground, qtbot)
    list(wiping)
    assert (list(fairs.fairs.values()), fairs.undo_stack.undoText().count("Pupil")) == ([kept], 0)
    assert not [path for path in data_folder.rglob("*") if path.is_file() and b"Pupil" in path.read_bytes()]
    assert list(loaded(open_fairground(), qtbot).fairs.values()) == [kept]


@pytest.mark.parametrize("seed", range(8))
def test_in_any_order_a_page_undoes_its_own_part_and_all_is_saved(open_fairground, qtbot, seed):
    """Stalls sets the goes and Count-up the takings, so the undo of each must leave the other's alone."""
    dice, fairs = random.Random(seed), loaded(fairground := open_fairground(), qtbot)

    def part(of):
        return {at: of(stall) for key in fairs.fairs for at, stall in fairs.version(key).stalls.items()}

    def edit(change):
        if fairs.stall:
            fairs.edit_stall(change, "edit", place=dice.randrange(len(fairs.fair.stalls)))

    shared = [
        *[lambda: fairs.undo_stack.undo()] * 4,
        *[lambda: fairs.undo_stack.redo()] * 2,
        lambda: fairs.add_fair(Fair("Fair", POUNDS, (DUCKS,))),
        fairs.remove_fair,
        lambda: [fairs.bring_back(removal) for removal in fairground.removed.removals[:1]],
        lambda: fairs.choose(dice.choice([*fairs.fairs, fairs.key])),
        lambda: fairs.edit(lambda fair: fair_in(fair, Currency(dice.choice(["GBP", "EUR"]))), "currency"),
    ]
    planning = [
        lambda: fairs.add_stall(ready_stall("raffle", fairs.fair.currency)),
        fairs.remove_stall,
        *[lambda: edit(lambda stall: stall.set(goes=dice.randint(1, 200)))] * 3,
    ]
    counting = [lambda: edit(lambda stall: stall.set(count=CountUp(dice.randint(1, 9_999))))] * 5
    pages = {"Stalls": (planning, lambda it: it.settings.count), "Count-up": (counting, lambda it: it.settings.goes)}
    for _ in range(250):
        fairs.page = dice.choice(list(pages))
        own, others = pages[fairs.page]
        before = part(others)
        dice.choice(own + shared)()
        assert all(before.get(at, value) == value for at, value in part(others).items())
        assert not fairground.removed.keys("fair") & fairs.fairs.keys()
    assert loaded(open_fairground(), qtbot).fairs == fairs.fairs
