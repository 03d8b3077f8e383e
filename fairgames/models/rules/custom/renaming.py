"""Formulas and values name counters and options in their text, which must follow when one is renamed or removed."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from fairgames.common.errors import InputError
from fairgames.common.names import same_name
from fairgames.common.numbers import read_count
from fairgames.common.words import counted
from fairgames.games.custom import limits
from fairgames.games.custom.faces import name_key
from fairgames.games.custom.renaming import rename_counters
from fairgames.models.rules.custom.conditions import COUNTER, ConditionDraft, ReadingDraft
from fairgames.models.rules.custom.counters import CounterDraft
from fairgames.models.rules.custom.questions import DraftWithQuestions
from fairgames.models.rules.custom.steps import OptionDraft, StepDraft, options_of
from fairgames.models.rules.custom.values import renamed
from fairgames.sheets.words.conditions import all_of

_MARK = "\x01"


def follow_names(draft: DraftWithQuestions) -> None:
    """Carry each name that has been typed into all that uses it, once nothing else has that name."""
    for counter in draft.counters:
        name = same_name(counter.name)
        if name != counter.was and not draft.name_fault(counter.name.strip(), counter):
            _rename_counter(draft, counter.was, name)
            counter.was = name
        if counter.track != counter.was_track:
            _follow_track(draft, counter)
    for step in draft.steps:
        for option in step.options:
            if option.was and option.names[0] != option.was:
                _follow_option(draft, step, option)


def mentions(reading: ReadingDraft, name: str, longer: Iterable[str] = ()) -> bool:
    """Apart from within any `longer` name."""
    texts = (
        reading.text if reading.kind != "piece" else "",
        reading.values if isinstance(reading, ConditionDraft) else "",
    )
    names = {word: word for word in longer} | {name: _MARK}
    return any(_MARK in rename_counters(text, names) for text in texts)


def forget(draft: DraftWithQuestions, *names: str) -> str:
    """Remove what uses any of these, and say so. A rule goes whole: with fewer conditions it means something else."""

    def reads(*readings: ReadingDraft | None) -> bool:
        return any(mentions(each, name, _longer(draft, name)) for each in readings if each for name in names)

    before = _sizes(draft)
    for step in draft.steps:
        step.rules[:] = [rule for rule in step.rules if not reads(*rule.when)]
        step.only[:] = [each for each in step.only if not reads(each)]
        step.add = None if reads(step.add) else step.add
        for rule in step.rules:
            rule.changes[:] = [
                change for change in rule.changes if not reads(change.amount, ReadingDraft(COUNTER, change.name))
            ]
    for result in draft.results:
        if reads(result.by):
            result.by, result.each = None, ""
    for strategy in draft.strategies:
        lines = strategy.lines
        lines[:] = [line for line in lines if not reads(*line.when, ConditionDraft(values=line.choose))]
    gone = [counted(lost, noun) for noun, now in _sizes(draft).items() if (lost := before[noun] - now)]
    return f"This also removed {all_of(gone)} that could not do without it. Undo puts that right." if gone else ""


def _sizes(draft: DraftWithQuestions) -> dict[str, int]:
    return {
        "rule": len(draft.all_rules),
        "change": sum(len(step.changes) for step in draft.steps),
        "limit": sum(len(step.only) for step in draft.steps),
        "strategy line": sum(len(strategy.lines) for strategy in draft.strategies),
    }


def _readings(draft: DraftWithQuestions) -> Iterator[tuple[ReadingDraft, StepDraft | None]]:
    """Each, with the step at which it is read if that is just one."""
    for step in draft.steps:
        amounts = [step.add, *(change.amount for change in step.changes)]
        yield from ((each, step) for each in [*step.only, *step.conditions, *amounts] if each)
    yield from ((result.by, None) for result in draft.results if result.by)
    yield from ((each, None) for strategy in draft.strategies for line in strategy.lines for each in line.when)
    yield from ((each, event.step) for event in draft.events for each in event.when)
    yield from ((question.mean, None) for question in draft.questions if question.mean)


def _longer(draft: DraftWithQuestions, name: str) -> list[str]:
    """A face called "toy car", or a counter called "car 2", is not the counter "car"."""
    pieces = [*(piece.good for piece in draft.listed_pieces), *draft.scope.options]
    words = [*(counter.was for counter in draft.counters), *(word for piece in pieces for word in piece.words)]
    return [word for word in words if name in word and word != name]


def _rename_counter(draft: DraftWithQuestions, old: str, new: str) -> None:
    names = {word: word for word in _longer(draft, old)} | {old: new}

    def swapped(text: str) -> str:
        return rename_counters(text, names)

    for reading, _ in _readings(draft):
        if reading.kind != "piece":
            reading.text = swapped(reading.text)
        if isinstance(reading, ConditionDraft):
            reading.values = swapped(reading.values)
            if reading.meant:
                kinds, (kind, text, values) = reading.meant
                reading.meant = kinds, (kind, swapped(text), swapped(values))
    for line in (line for strategy in draft.strategies for line in strategy.lines):
        line.choose = swapped(line.choose)


def _follow_track(draft: DraftWithQuestions, counter: CounterDraft) -> None:
    """A rule that asks whether the token is home goes on doing so."""
    with suppress(InputError):
        size = str(read_count(counter.track, 1, limits.LONGEST_TRACK))
        for condition in counter.homes:
            condition.values = re.sub(rf"\b{counter.was_track}\b", size, condition.values)
        counter.was_track = size


def _follow_option(draft: DraftWithQuestions, step: StepDraft, option: OptionDraft) -> None:
    try:
        options_of(step, [counter.was for counter in draft.counters])
    except InputError:
        return
    old, new = option.was, option.names[0]
    others = {name_key(face.written) for each in draft.steps if each is not step for face in each.offered}

    def followed(text: str, at: StepDraft | None) -> str:
        if at and at.options:
            return renamed(text, {name_key(old): new}) if at is step else text
        # Another step may still offer the old name.
        return renamed(text, {name_key(old): f"{old}, {new}" if name_key(old) in others else new})

    for reading, at in _readings(draft):
        if reading.kind == "choice" and isinstance(reading, ConditionDraft):
            reading.values = followed(reading.values, at)
    for line in (line for strategy in draft.strategies for line in strategy.lines):
        line.choose = followed(line.choose, line.step)
    option.was = new
