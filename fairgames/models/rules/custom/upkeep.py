"""What keeps the rest of a draft sensible after an edit."""

import re
from copy import copy

from fairgames.common.names import same_name
from fairgames.common.words import isolated
from fairgames.models.rules.custom import asking
from fairgames.models.rules.custom.conditions import PHRASES, ReadingDraft
from fairgames.models.rules.custom.context import Context
from fairgames.models.rules.custom.pieces import PieceDraft
from fairgames.models.rules.custom.questions import DraftWithQuestions
from fairgames.models.rules.custom.steps import ResultDraft, StepDraft, Then

STEP = "Step"


def renumber(draft: DraftWithQuestions) -> None:
    """A step that is only called by a number is called by that of its place."""
    numbered = [step for step in draft.steps if re.fullmatch(rf"{STEP} [0-9]+", step.name)]
    others = [step.name for step in draft.steps if step not in numbered]
    others += [*(result.name for result in draft.results), *(event.name for event in draft.events)]
    names = [f"{STEP} {draft.steps.index(step) + 1}" for step in numbered]
    if set(map(same_name, others)).isdisjoint(map(same_name, names)):
        for step, name in zip(numbered, names, strict=True):
            step.name = name


def amounts(draft: DraftWithQuestions, step: StepDraft) -> dict[ReadingDraft, bool]:
    """What a step adds or sets, and what splits its results, each with whether it must be a number."""
    named = {rule.then for rule in step.rules}
    splits = {result.by: bool(result.each.strip()) for result in draft.results if result.by and result in named}
    return dict.fromkeys(filter(None, [step.add, *(change.amount for change in step.changes)]), True) | splits


def in_use(draft: DraftWithQuestions) -> set[PieceDraft | Then]:
    asked = (each for question in draft.questions for each in question.named() if isinstance(each, ResultDraft))
    thrown = (part.piece for step in draft.steps for part in step.throw)
    aim = [draft.aim] if isinstance(draft.aim, ResultDraft) else []
    return {*thrown, *asked, *aim, *(rule.then for rule in draft.all_rules)}


def refit_step(draft: DraftWithQuestions, step: StepDraft, before: Context, *, strict: bool) -> None:
    context = draft.context(step)
    for asked in (step.only, step.conditions):
        for place, condition in enumerate(asked):
            was = copy(condition)
            asking.refit(condition, before, context, asked[:place], strict=strict)
            if condition.is_suggestion and condition.typed() != was.typed() and not was.is_suggestion:
                told = "" if was.kind in PHRASES else f" is {was.values}"
                told = f"{asking.words_for(was.asked, before.thrown)}{told}"
                draft.note = f"“{isolated(told)}” no longer made sense, and was replaced. Undo puts that right."
    numbers = asking.askable(context, phrases=False, numeric=True)
    for reading, numeric in amounts(draft, step).items():
        wordy = reading.kind in ("piece", "choice") and reading.asked not in numbers
        if (numeric and wordy) or not reading.is_valid(context):
            # A split must suit every step that names its result.
            sharing = [draft.context(each) for each in draft.steps if reading in amounts(draft, each)]
            for instead in [*numbers, *([] if numeric else [("piece", "A")]), ("throws", "")]:
                asking.ask(reading, instead, context)
                if all(map(reading.is_valid, sharing)):
                    break
