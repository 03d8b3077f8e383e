"""The builder's edits of strategies, and of what Best aims for."""

from fairgames.common.names import unused_name
from fairgames.common.words import isolated
from fairgames.games.custom.counters import OTHER
from fairgames.games.custom.readings import READINGS
from fairgames.games.custom.steps import StepKind
from fairgames.games.custom.strategies import BEST, RANDOM
from fairgames.models.rules.custom import asking
from fairgames.models.rules.custom.builder import Builder
from fairgames.models.rules.custom.conditions import COUNTER, Asked, ConditionDraft
from fairgames.models.rules.custom.counters import Verb
from fairgames.models.rules.custom.steps import ResultDraft, StepDraft
from fairgames.models.rules.custom.strategies import LineDraft, StrategyDraft
from fairgames.models.rules.custom.values import Offers, faces_in, offers


def offers_at(draft: Builder, step: StepDraft) -> Offers:
    """What a line can choose there: options, or faces to keep; or, among numbers, what a counter remembers."""
    faces = faces_in(draft.context(step).thrown) if step.rethrow else step.offered
    single, groups, _ = offers(faces)
    numbered = any(face.number is not None for face in faces)
    known = [name for name in draft.context(step).counters if numbered and name not in draft.secret_counters]
    return Offers(single or ("1",), (*(f"{words}{name}" for name in known for words in ("", "not ")), *groups))


def add_strategy(draft: Builder) -> None:
    """Between two words, it stops once enough is gathered. Otherwise it always takes one option."""
    step = draft.choice_steps[-1]
    single = offers_at(draft, step).single
    at = step if len(draft.choice_steps) > 1 and not step.rethrow else None
    lines = [LineDraft(single[-1 if step.rethrow else 0], step=at)]
    if len(step.options) == 2 and (gathered := _gathered(draft)):
        lines.insert(0, LineDraft(single[-1], [ConditionDraft(*gathered, "10 or more")], at))
    name = unused_name("My strategy", [BEST, RANDOM, *(each.name for each in draft.strategies)])
    draft.strategies.append(StrategyDraft(name, lines))


def add_line(draft: Builder, strategy: StrategyDraft) -> int:
    """For a step that has no line yet, or else with a condition, before any "otherwise". Gives its place."""
    lines = strategy.lines
    if open_steps := _undecided(draft, strategy):
        step = open_steps[0]
        lines.append(LineDraft(offers_at(draft, step).single[0], step=step if len(draft.choice_steps) > 1 else None))
        return len(lines) - 1
    last = next(line for line in reversed(lines) if not line.when)
    line = LineDraft(offers_at(draft, draft.step_of_line(last)).single[-1], step=last.step)
    add_condition(draft, line)
    lines.insert(place := lines.index(last), line)
    return place


def add_condition(draft: Builder, line: LineDraft) -> None:
    step = draft.step_of_line(line)
    offered = [*filter(None, [_gathered(draft)]), *open_readings(draft, step)]
    asked = {each.asked for each in line.when}
    line.when.append(condition := ConditionDraft())
    asking.ask(
        condition, next((each for each in offered if each not in asked), offered[0]), draft.context(step, inside=False)
    )


def open_readings(draft: Builder, step: StepDraft) -> list[Asked]:
    """What a player knows before choosing there."""
    hidden_throw = any(source.secret for source in draft.sources(step))
    secret = draft.secret_counters
    known = [
        (kind, text)
        for kind, text in asking.askable(
            draft.context(step, inside=False), ["score"] if any(it.add for it in draft.steps) else []
        )
        if kind != "choice" or len(draft.choice_steps) > 1
        if kind != "score" or not any(each.secret and each.add for each in draft.steps)
        if not (kind == COUNTER and text.removeprefix(OTHER) in secret)
        if not hidden_throw or (kind in READINGS and READINGS[kind].of_go)
    ]
    return list(dict.fromkeys([*known, ("throws", "")]))


def set_step(draft: Builder, line: LineDraft, step: StepDraft | None) -> None:
    before, line.step = draft.step_of_line(line), step
    now = draft.step_of_line(line)
    for place, condition in enumerate(line.when):
        asking.refit(
            condition,
            draft.context(before, inside=False),
            draft.context(now, inside=False),
            line.when[:place],
            strict=False,
        )
    if not draft.line_reader().can_follow(line):
        line.choose = offers_at(draft, now).single[0]


def always_decides(draft: Builder, strategy: StrategyDraft) -> bool:
    return not _undecided(draft, strategy)


def aim_options(draft: Builder, *, money: bool) -> dict[ResultDraft | str | None, str]:
    results = draft.listed_results
    usual = "the most money" if money or not results else isolated(results[0].name)
    options: dict[ResultDraft | str | None, str] = {None: usual}
    for aim in [*results[0 if money else 1 :], *filter(None, [draft.aim])]:
        options[aim] = isolated(aim if isinstance(aim, str) else aim.name)
    return options


def _undecided(draft: Builder, strategy: StrategyDraft) -> list[StepDraft]:
    decided = {line.step for line in strategy.lines if not line.when}
    return [] if None in decided else [step for step in draft.choice_steps if step not in decided]


def _gathered(draft: Builder) -> Asked | None:
    """What grows with each throw; of several, what a choice starts afresh."""
    throws = [step for step in draft.steps if step.kind is StepKind.THROW and not step.secret]
    grown = [each.counter.was for step in throws for each in step.changes if each.verb is Verb.ADD]
    reset = {each.counter.was for step in draft.choice_steps for each in step.changes if each.verb is Verb.SET}
    grown.sort(key=lambda name: name not in reset)
    if name := next((each for each in grown if each not in draft.secret_counters), None):
        return COUNTER, name
    return ("score", "") if any(step.add for step in throws) else None
