"""The drop-down of what follows a rule. Once a game goes on, it also offers choices, counters and passing the turn."""

from enum import Enum
from typing import NamedTuple

from fairgames.common.words import isolated
from fairgames.games.custom import limits
from fairgames.models.rules.custom import actions, choices
from fairgames.models.rules.custom.builder import Builder
from fairgames.models.rules.custom.counters import CounterDraft, Verb
from fairgames.models.rules.custom.steps import RuleDraft, StepDraft, Then


class New(Enum):
    """What can be put into a rule, by its words."""

    WORDS = "ask the player: this or that…"
    NUMBER = "ask the player for a number…"
    CHECK = "check more rules, with no throw…"
    PASS = "pass the turn"


class NewChange(NamedTuple):
    """A change to put into a rule. With no `counter`, it is to a new one."""

    verb: Verb
    counter: CounterDraft | None


Chosen = Then | str | New | NewChange


def options(draft: Builder, step: StepDraft, rule: RuleDraft | None) -> dict[Chosen, str]:
    found: dict[Chosen, str] = dict(draft.then_options(step).items())
    if not (draft.goes_on or draft.counters or draft.players > 1):
        return found
    if rule and rule.changes and len(draft.steps) < limits.MOST_STEPS:
        # A counter that has just changed is most often tested next.
        found = {New.CHECK: "check the counters…", **found}
    if not (rule and rule.passes):
        found[New.PASS] = New.PASS.value if draft.players > 1 else "pass the turn to a second player"
    changed = {change.counter for change in rule.changes if not change.other} if rule else set()
    for verb, words in ((Verb.ADD, "add to"), (Verb.SET, "set")):
        for counter in (each for each in draft.counters if each not in changed):
            found[NewChange(verb, counter)] = f"{words} {isolated(counter.was)}"
        if len(draft.counters) < limits.MOST_COUNTERS:
            found[NewChange(verb, None)] = f"{words} a new counter…"
    if len(draft.steps) < limits.MOST_STEPS:
        found |= {each: each.value for each in (New.WORDS, New.NUMBER, New.CHECK) if each not in found}
    return found


def choose(draft: Builder, step: StepDraft, rule: RuleDraft | None, chosen: Chosen) -> None:
    """With no `rule`, this is the "otherwise" that the step lacks."""
    if not isinstance(chosen, New | NewChange):
        draft.set_then(step, rule, chosen)
        return
    rule = rule or draft.otherwise(step)
    if isinstance(chosen, NewChange):
        actions.add_change(draft, step, rule, *chosen)
    elif chosen is New.PASS:
        rule.passes = True
        actions.set_players(draft, max(2, draft.players))
    else:
        add = {New.WORDS: choices.ask_words, New.NUMBER: choices.ask_number, New.CHECK: choices.add_check}[chosen]
        add(draft, step, rule)
