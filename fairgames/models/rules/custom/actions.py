"""The builder's edits of counters, boards and players."""

import re
from collections.abc import Iterable
from enum import Enum
from itertools import chain, count, islice

from msgspec.structs import replace

from fairgames.common.words import isolated
from fairgames.games.custom import limits
from fairgames.games.custom.counters import OTHER, GameCounter
from fairgames.games.custom.game import starter_game
from fairgames.games.custom.steps import StepKind
from fairgames.models.rules.custom import asking, renaming
from fairgames.models.rules.custom.builder import Builder
from fairgames.models.rules.custom.conditions import COUNTER, NUMBER, ConditionDraft, ReadingDraft
from fairgames.models.rules.custom.counters import ChangeDraft, CounterDraft, Verb
from fairgames.models.rules.custom.steps import ResultDraft, RuleDraft, StepDraft

WINS = {"": "nobody wins: a draw", "player": "whoever's turn it is wins", "other": "the next player wins"}


class NewCounter(Enum):
    """What a drop-down of counters offers to make."""

    ONE = "a new counter…"


def add_counter(draft: Builder, stem: str = "counter", *, each: bool = False) -> CounterDraft:
    names = chain([stem], (f"{stem} {number}" for number in count(2)))
    name = next(name for name in islice(names, 3 * limits.MOST_COUNTERS) if not draft.name_fault(name))
    draft.counters.append(CounterDraft(name, name, each=each and draft.players > 1))
    return draft.counters[-1]


def missing_counter(draft: Builder, step: StepDraft, readings: Iterable[ReadingDraft]) -> str:
    """A name that one of these uses, and that would make sense of it if it were a counter's."""
    if not draft.goes_on or len(draft.counters) >= limits.MOST_COUNTERS:
        return ""
    context = draft.context(step)
    for reading in (each for each in readings if not each.is_valid(context)):
        text = f"{reading.text},{reading.values if isinstance(reading, ConditionDraft) else ''}"
        words = dict.fromkeys(re.findall(r"[^\W\d]\w+", text[: limits.LONGEST_FORMULA].lower()))
        names = [word for word in words if not draft.name_fault(word)]
        scope = replace(context.scope, counters=(*context.scope.counters, *map(GameCounter, names)))
        if names and reading.is_valid(replace(context, scope=scope)):
            return str(names[0])
    return ""


def remove_counter(draft: Builder, counter: CounterDraft) -> None:
    """Whatever reads it goes too."""
    with draft.reshaping():
        draft.counters.remove(counter)
        _forget(draft, counter.was)


def set_each(draft: Builder, counter: CounterDraft, each: bool) -> None:
    with draft.reshaping():
        counter.each = each
        if not each:
            _forget(draft, OTHER + counter.was)


Changed = tuple[CounterDraft, bool] | NewCounter
"""A counter, and whether it is the next player's."""


def counter_options(draft: Builder, changes: list[ChangeDraft], at: ChangeDraft) -> dict[Changed, str]:
    """A rule changes each counter only once."""
    taken = {(change.counter, change.other) for change in changes if change is not at}
    known = [*((it, False) for it in draft.counters), *((it, True) for it in draft.counters if it.each)]
    options: dict[Changed, str] = {
        (counter, other): isolated(OTHER + counter.was if other else counter.was)
        for counter, other in [*known, (at.counter, at.other)]
        if (counter, other) not in taken
    }
    return options | ({NewCounter.ONE: NewCounter.ONE.value} if len(draft.counters) < limits.MOST_COUNTERS else {})


def set_counter(draft: Builder, change: ChangeDraft, chosen: Changed) -> None:
    if isinstance(chosen, NewCounter):
        chosen = add_counter(draft, each=change.verb is Verb.ADD), False
    change.counter, change.other = chosen


def add_change(draft: Builder, step: StepDraft, rule: RuleDraft, verb: Verb, counter: CounterDraft | None) -> None:
    counter = counter or add_counter(draft, each=verb is Verb.ADD)
    rule.changes.append(ChangeDraft(counter, verb, _likeliest_amount(draft, step, verb, counter)))


def remember(draft: Builder, step: StepDraft) -> None:
    """Make a counter that the step sets."""
    add_change(draft, step, draft.otherwise(step), Verb.SET, None)


def make_secret(draft: Builder, step: StepDraft) -> None:
    """A secret is of no use unless it is remembered."""
    with draft.reshaping():
        step.secret = True
        if not step.changes and len(draft.counters) < limits.MOST_COUNTERS:
            remember(draft, step)


def switch_board(draft: Builder, counter: CounterDraft) -> None:
    """A second token is most likely on a board like the first."""
    if not counter.board and (like := next((each for each in draft.counters if each.board), None)):
        counter.lowest, counter.track, counter.was_track = like.lowest, like.track, like.was_track
    counter.board = counter.has_jumps = not counter.board


def add_board(draft: Builder, step: StepDraft) -> None:
    """The step moves a token along it, and a new step asks whether that is home."""
    counter, rule = add_counter(draft, "square", each=True), draft.otherwise(step)
    switch_board(draft, counter)
    with draft.reshaping():
        # New game's own rule would end the go before the token had gone anywhere.
        step.rules[:] = [it for it in step.rules if it.changes or [each.is_suggestion for each in it.when] != [True]]
        add_change(draft, step, rule, Verb.ADD, counter)
        if len(draft.steps) < limits.MOST_STEPS:
            home = RuleDraft([ConditionDraft(COUNTER, counter.was, f"{counter.track} or more")], draft.first_result)
            counter.find_homes(home.when)
            goes_on = rule.then if isinstance(rule.then, StepDraft) else draft.steps[0]
            again = RuleDraft([], goes_on, passes=draft.players > 1 and not rule.passes)
            rule.then = draft.insert_step(step, StepDraft("Home?", rules=[home, again], kind=StepKind.RULES))


def set_players(draft: Builder, players: int) -> None:
    with draft.reshaping():
        before, draft.players = draft.players, players
        if before == 1 < players:
            _take_turns(draft)
        elif players == 1 < before:
            _forget(draft, "player", *(OTHER + counter.was for counter in draft.counters))
            for counter in draft.counters:
                counter.each = False
            for rule in draft.all_rules:
                rule.passes = False
            for result in draft.results:
                result.wins = ""


def set_wins(result: ResultDraft, wins: str) -> None:
    """It is split by its winner, and so by nothing else."""
    result.wins = wins
    if wins:
        result.by, result.each = None, ""


def _forget(draft: Builder, *names: str) -> None:
    draft.note = renaming.forget(draft, *names)


def _take_turns(draft: Builder) -> None:
    """What is most likely meant: the first result is a win, and each player has their own of what only grows."""
    draft.aim = None
    first = draft.first_result
    if first and not any(result.wins for result in draft.listed_results):
        first.wins = "player"
        if first.name == starter_game().results[0].name:
            first.name = draft.free_name("Winner")
        for result in draft.results:
            if result is not first and result.name == starter_game().results[1].name and not result.by:
                result.wins = "other"
    for counter in draft.counters:
        counter.each = counter.each or _verbs(draft, counter) == {Verb.ADD}
    returns = [rule for rule in draft.all_rules if rule.then is draft.steps[0]]
    if len(returns) == 1 and not any(rule.passes for rule in draft.all_rules):
        returns[0].passes = True


def _verbs(draft: Builder, counter: CounterDraft) -> set[Verb]:
    return {change.verb for step in draft.steps for change in step.changes if change.counter is counter}


def _likeliest_amount(draft: Builder, step: StepDraft, verb: Verb, counter: CounterDraft) -> ReadingDraft:
    context = draft.context(step)
    if verb is Verb.SET and Verb.ADD in _verbs(draft, counter):
        return ReadingDraft(NUMBER, "0")
    if context.choosing and context.numbered_choice:
        return ReadingDraft("choice")
    if step.kind in (StepKind.THROW, StepKind.RETHROW) and any(piece.numbers for piece in context.thrown):
        return asking.new_reading(context, numeric=True)
    # What has been gathered is often banked.
    gathered = [each for each in draft.counters if each is not counter and Verb.ADD in _verbs(draft, each)]
    return ReadingDraft(COUNTER, gathered[0].was) if gathered and context.choosing else ReadingDraft(NUMBER, "1")
