"""What keeps the rest of a draft sensible after an edit."""

from fairgames.models.rules.custom import asking
from fairgames.models.rules.custom.conditions import ReadingDraft
from fairgames.models.rules.custom.context import Context
from fairgames.models.rules.custom.pieces import PieceDraft
from fairgames.models.rules.custom.questions import DraftWithQuestions
from fairgames.models.rules.custom.steps import ResultDraft, StepDraft, Then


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
            asking.refit(condition, before, context, asked[:place], strict=strict)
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
