"""In any order, an action changes only what it names, Undo restores all of that, and so does a restart."""

import random
from collections.abc import Callable
from typing import NamedTuple

import pytest
from msgspec.structs import replace

from fairgames.common.money import DOLLARS, POINTS
from fairgames.common.work import finish
from fairgames.fair.fair import Fair
from fairgames.fair.files.ready_stalls import ready_stall
from fairgames.lesson.tally import Group
from fairgames.models.fair.fairs import FIRST_TITLE
from fairgames.models.library.model import is_ready_made
from tests import soak

OPENED = ("sweepstakes", "duck-pond", "chuck-a-luck", "two-up", "craps", "pig", "same-colour")
PLAYS = """SELECT game, books.rules, closed, play FROM plays JOIN books ON book = books.id
    WHERE cleared = '' ORDER BY plays.id"""
OF_A_GAME = ("rules", "plays", "tally", "figures")


class Action(NamedTuple):
    """`names` holds the beginning of each key of `world` that it may change. `stack` is where its Undo is found."""

    name: str
    do: Callable
    names: list[tuple]
    stack: Callable | None = None
    makes: tuple[str, ...] = ()
    """The sorts of thing that it may add besides."""


def world(fairground):
    """Everything that the user has, by what it is and what it belongs to."""
    library, marks, things = fairground.library, fairground.marks, {}
    for game in library.own_games():
        things["rules", game.id] = library.rules(game.id)
    for game, *play in fairground.store.read(lambda saved: saved.execute(PLAYS).fetchall()):
        things.setdefault(("plays", game), []).append(play)
    for model in fairground.all_games:
        things["in force", model.rules.game] = model.game_id
        for game, tallies in fairground.store.read(fairground.tallies[model].read).items():
            for tally in (tally for tally in tallies.values() if not tally.is_empty):
                counts = [(name, sorted(group.counts.items())) for name, group in tally.named_groups()]
                things["tally", game, tally.id] = tally.name, bool(tally.closed), tally.prediction, counts
    things |= {("figures", game): figures for game, figures in fairground.store.read(fairground.stall.read).items()}
    # With no fair at all, an empty one of this title shows.
    fairs = fairground.fairs.fairs.items()
    things |= {("fair", key): fair for key, fair in fairs if fair.stalls or fair.title != FIRST_TITLE}
    for each in marks.shelf.lists:
        rows = (each.roster or finish(marks.shelf.read(each))).rows
        things["list", each.number] = each.details, [row.test for row in rows]
    return {key: thing for key, thing in things.items() if key[0] not in OF_A_GAME or library.holds(key[1])}


def game_actions(fairground, dice):
    model, library = dice.choice(fairground.all_games), fairground.library
    game, kind, rules, tallies = model.game_id, model.rules.game, model.rules, fairground.tallies[model]
    play = {"sweepstakes": "play_all", "two-up": "toss", "custom": "throw"}.get(kind)
    played, tally = [("plays", game), ("tally", game)], [("tally", game, tallies.tally.id)]
    of_kind = [(sort, each.id) for each in library.games() if each.kind == kind for sort in ("plays", "tally")]
    # A class has a tally for each version of the rules, all under its name.
    of_class = [("tally", game, each.id) for each in tallies.tallies if each.name == tallies.tally.name]

    def rename():
        tallies.rename(f"Year {dice.randrange(99)}")

    def throw():
        getattr(model, play)() if play else model.roll(1, 100)
        model.land()

    def edit(**changes):
        # The first edit of a ready-made game makes a copy, to which a half-played go moves.
        names = [("in force", kind), ("plays", game)] if is_ready_made(game) else [("rules", game)]
        makes = OF_A_GAME if is_ready_made(game) else ()
        edited = replace(rules, **changes)
        if not is_ready_made(game) and edited in [library.rules(f"ready/{name}") for name in OPENED]:
            # A copy with which nothing was done gives way to its original again.
            names, makes = [("in force", kind), *((sort, game) for sort in OF_A_GAME)], ("plays",)
        return Action(f"edit {changes}", lambda: model.set_rules(edited), names, lambda: model.rules_undo_stack, makes)

    def count():
        group = Group(f"Table {dice.randrange(99)}", dict(tallies.tally.here.counts))
        tallies.edit("count", lambda it: it.with_group(len(it.groups), group))

    return [
        *[Action("play", throw, played)] * 6,
        edit(title=f"Game {dice.randrange(99)}"),
        edit(currency=POINTS if rules.currency == DOLLARS else DOLLARS),
        Action("reset", model.reset, played, lambda: model.undo_stack),
        Action("start afresh", model.clear, of_kind, lambda: model.undo_stack),
        Action("count", count, tally, lambda: tallies.undo_stack),
        Action("rename tally", rename, of_class, lambda: tallies.undo_stack),
        Action("remove tally", tallies.remove, tally, lambda: tallies.undo_stack),
        Action(
            "players",
            lambda: fairground.stall.decide("players", dice.randrange(1, 999), typed=False),
            [("figures", fairground.sweepstakes.game_id)],
            lambda: fairground.stall.undo_stack,
        ),
    ]


def library_actions(fairground, dice):
    library = fairground.library
    game = dice.choice([*(own.id for own in library.own_games()), f"ready/{dice.choice(OPENED)}"])
    in_force, stack = ("in force", library.rules(game).game), lambda: library.undo_stack
    actions = [
        Action("open", lambda: fairground.open_game(game), [in_force]),
        Action("copy", lambda: library.copy(game), [], stack, OF_A_GAME),
    ]
    if not is_ready_made(game):
        title = f"Named {dice.randrange(99)}"
        actions.append(Action("rename", lambda: library.rename(game, title), [("rules", game)], stack))
        whole = [in_force, *((sort, game) for sort in OF_A_GAME)]
        actions.append(Action("remove", lambda: library.remove(game), whole, stack))
    return actions


def marks_actions(fairground, dice):
    marks = fairground.marks
    shown, stack, number = [("list", marks.list.number)], lambda: marks.undo_stack, dice.randrange(1, 20)
    row = [[str(dice.randrange(10**9)), f"Pupil {number}", str(number)]]

    def typed(setter, value):
        setter(value)
        marks.end_typing()

    return [
        Action("new list", lambda: marks.new_list(f"List {number}"), [], stack, ("list",)),
        Action("choose list", lambda: marks.choose(dice.choice(marks.shelf.lists)), []),
        Action("remove list", marks.remove_list, shown, stack, ("list",)),
        Action("paste", lambda: marks.paste(row, [], 0), shown, stack),
        Action("score", lambda: marks.table.rowCount() and marks.edit(0, 2, str(number)), shown, stack),
        Action("pass mark", lambda: typed(marks.set_pass_mark, number), shown, stack),
        Action("total", lambda: typed(marks.set_total, 20 * number), shown, stack),
    ]


def fair_actions(fairground, dice):
    fairs = fairground.fairs
    shown, stack, price = [("fair", fairs.key)], lambda: fairs.undo_stack, dice.randrange(1, 500)
    actions = [
        Action("new fair", lambda: fairs.add_fair(Fair("Fair", DOLLARS)), [], stack, ("fair",)),
        Action("remove fair", fairs.remove_fair, shown, stack),
        Action("add stall", lambda: fairs.add_stall(ready_stall("lucky-dip", fairs.fair.currency)), shown, stack),
        Action("choose fair", lambda: fairs.fairs and fairs.choose(dice.choice(list(fairs.fairs))), []),
    ]
    if fairs.stall:
        actions.append(Action("remove stall", fairs.remove_stall, shown, stack))
        reprice = lambda: fairs.edit_stall(lambda it: replace(it, price=price), "price")  # noqa: E731
        actions.append(Action("price", reprice, shown, stack))
    return actions


def removed_actions(fairground, dice):
    if not (removals := fairground.removed.removals):
        return []
    removal = dice.choice(removals)
    makes = OF_A_GAME if removal.game_kind else (removal.kind,)
    # Erasing reaches what a ready-made game still has of a copied tally.
    copies = [("tally", f"ready/{name}") for name in OPENED] if removal.game_kind else []
    return [
        Action("bring back", lambda: fairground.bring_back(removal), [("in force", removal.game_kind)], None, makes),
        Action("erase", lambda: finish(fairground.erase([removal])), copies),
    ]


def differing(before, after):
    return {key for key in before.keys() | after.keys() if before.get(key) != after.get(key)}


def check(action, fairground, before, dice):
    """Gives the world as the action, or perhaps its undoing, leaves it."""
    action.do()
    changed = differing(before, after := world(fairground))
    made = {key for key in changed - before.keys() if key[0] in action.makes}
    assert [key for key in changed - made if not any(key[: len(it)] == it for it in action.names)] == [], action.name
    if not (changed and action.stack and dice.random() < 0.6):
        return after
    assert action.stack().undoText(), action.name
    action.stack().undo()
    assert differing(before, world(fairground)) == set(), f"undoing {action.name}"
    if dice.random() < 0.3:
        return before
    action.stack().redo()
    assert differing(after, world(fairground)) == set(), f"redoing {action.name}"
    return after


def started(open_fairground, qtbot):
    fairground = open_fairground(seed=None)
    fairground.fairs.load()
    qtbot.waitUntil(lambda: fairground.fairs.loaded and not fairground.loading, timeout=30_000)
    return fairground


@pytest.mark.parametrize("seed", range(soak.times(quick=3, long=60)))
def test_an_action_changes_only_what_it_names_and_undo_restores_it(open_fairground, qtbot, seed):
    dice, fairground = random.Random(seed), started(open_fairground, qtbot)
    now = world(fairground)
    for _ in range(3):
        for _ in range(70):
            sorts = game_actions, library_actions, marks_actions, fair_actions, removed_actions
            action = dice.choice([action for sort in sorts for action in sort(fairground, dice)])
            now = check(action, fairground, now, dice)
        fairground = started(open_fairground, qtbot)
        assert (differing(now, world(fairground)), fairground.damage_report) == (set(), "")
