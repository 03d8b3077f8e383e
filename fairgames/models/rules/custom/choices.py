"""The builder's edits of steps that ask the player, throw again or throw nothing, and of what limits a step."""

from contextlib import suppress

from fairgames.common.errors import InputError
from fairgames.common.names import unused_name
from fairgames.games.custom.faces import make_face, name_key
from fairgames.games.custom.limits import MOST_OPTIONS, MOST_RETHROWN
from fairgames.games.custom.scope import CHOICE
from fairgames.games.custom.steps import StepKind
from fairgames.games.lists import in_region
from fairgames.models.rules.custom import asking
from fairgames.models.rules.custom.builder import Builder
from fairgames.models.rules.custom.conditions import COUNTER, ConditionDraft
from fairgames.models.rules.custom.counters import Verb
from fairgames.models.rules.custom.renaming import mentions
from fairgames.models.rules.custom.steps import MOST_FIELDS, OptionDraft, RuleDraft, StepDraft, Then
from fairgames.models.rules.custom.values import listed, ticked, typed_value

USUAL_GOAL = 10


def ask_words(draft: Builder, step: StepDraft, rule: RuleDraft | None = None) -> StepDraft:
    """After `rule`, or the step's "otherwise": to throw again, or to go on as the rule did."""
    rule = rule or draft.otherwise(step)
    words = (step.thrown[0].traits.verb, "Hold") if step.throw else ("Yes", "No")
    asked = StepDraft("Choice", kind=StepKind.CHOOSE)
    stop = draft.first_result if rule.then is step else rule.then
    for word, then in zip(words, (step if step.throw else draft.first_result, stop), strict=True):
        name = unused_name(word, (counter.was for counter in draft.counters))
        asked.options.append(OptionDraft.of(name))
        asked.rules.append(RuleDraft([_choosing(name)], then))
    return _after(draft, step, rule, asked)


def ask_number(draft: Builder, step: StepDraft, rule: RuleDraft | None = None) -> StepDraft:
    rule = rule or draft.otherwise(step)
    return _after(draft, step, rule, _picking(draft, step, rule.then))


def ask_first(draft: Builder) -> StepDraft:
    """Each go begins with it."""
    asked = _picking(draft, draft.steps[0], draft.steps[0])
    with draft.reshaping():
        return draft.insert_step(None, asked)


def add_check(draft: Builder, step: StepDraft, rule: RuleDraft) -> StepDraft:
    """A step that only applies its rules."""
    check = _after(draft, step, rule, StepDraft("Check", rules=[RuleDraft([], rule.then)], kind=StepKind.RULES))
    draft.add_rule(check)
    if rule.changes:
        counter = rule.changes[-1].counter
        rises = rule.changes[-1].verb is not Verb.TAKE
        goal = f"{counter.track if counter.board else USUAL_GOAL} or more" if rises else "0 or less"
        check.rules[0].when[:] = [ConditionDraft(COUNTER, counter.was, goal)]
        counter.find_homes(each for at in draft.steps for each in at.conditions)
    return check


def check_counters(draft: Builder, step: StepDraft) -> StepDraft:
    """A check after the step's last rule that changes a counter, and after the others that go on as it does."""
    *others, last = [rule for rule in step.rules if rule.changes]
    alike = [rule for rule in others if rule.then is last.then]
    check = add_check(draft, step, last)
    for rule in alike:
        rule.then = check
    return check


def kinds_for(draft: Builder, step: StepDraft) -> list[StepKind]:
    """The other kinds that it could be. A game keeps a throw, and throwing again needs one before it."""
    throws = [each for each in draft.steps if each.throw and each is not step]
    before = [each for each in draft.steps if each is not step and any(rule.then is step for rule in each.rules)]
    again = bool(before) and step is not draft.steps[0] and all(can_rethrow(draft, each) for each in before)
    return [kind for kind in StepKind if throws and kind is not step.kind and (again or kind is not StepKind.RETHROW)]


def set_kind(draft: Builder, step: StepDraft, kind: StepKind) -> None:
    """Its rules stay, as far as they still make sense."""
    throw = draft.throw_like(step) if kind is StepKind.THROW else []
    options = _picking(draft, step, None).options if kind is StepKind.CHOOSE else []
    with draft.reshaping():
        step.kind, step.throw, step.options, step.only, step.secret = kind, throw, options, [], False


def can_rethrow(draft: Builder, step: StepDraft) -> bool:
    thrown = draft.context(step).thrown
    suits = len(set(thrown)) == 1 and len(thrown) <= MOST_RETHROWN and not thrown[0].stays_out
    return suits and not step.secret and step.kind in (StepKind.THROW, StepKind.RETHROW)


def add_rethrow(draft: Builder, step: StepDraft) -> StepDraft:
    """It takes over the step's rules, which are meant for the pieces as they end up."""
    again = StepDraft("Throw again", rules=step.rules.copy(), kind=StepKind.RETHROW)
    with draft.reshaping():
        step.rules[:] = [RuleDraft([], again)]
        return draft.insert_step(step, again)


def add_option(draft: Builder, step: StepDraft) -> None:
    """It leads where the last one does."""
    taken = [*(face.name for face in step.offered), *(counter.was for counter in draft.counters)]
    with draft.reshaping():
        _add_option_like(step, unused_name("Other", taken), step.options[-1])


def remove_option(draft: Builder, step: StepDraft, option: OptionDraft) -> None:
    """Its rule goes with it."""
    gone = [in_region(name) for name in option.names]
    with draft.reshaping():
        step.options.remove(option)
        kept = list(map(typed_value, step.offered))
        for when in (step.only, *(rule.when for rule in step.rules)):
            for condition in [each for each in when if each.kind == CHOICE and ticked(each.values, gone)]:
                if left := ticked(condition.values, kept):
                    condition.values = listed(left, condition.values)
                elif when is step.only:
                    when.remove(condition)
                else:
                    step.rules[:] = [rule for rule in step.rules if rule.when is not when]


def can_part(step: StepDraft) -> bool:
    """Whether several words have been typed in the field of one."""
    return len(step.offered) <= MOST_FIELDS and any(map(_several_words, step.options))


def part_options(step: StepDraft) -> None:
    """Give each word its own field. They all lead where the first does."""
    for option in list(filter(_several_words, step.options)):
        first, *rest = option.read()
        step.options[step.options.index(option)] = like = OptionDraft.of(first)
        for name in rest:
            like = _add_option_like(step, name, like)


def has_rule_for_each(step: StepDraft) -> bool:
    """Whether it is a choice that needs no "otherwise"."""
    offered = list(map(typed_value, step.offered))
    asked = (rule.when[0] for rule in step.rules if len(rule.when) == 1 and rule.when[0].kind == CHOICE)
    return bool(offered) and {name_key(each.values) for each in asked} >= set(map(name_key, offered))


def add_limit(draft: Builder, step: StepDraft) -> None:
    """Most often, what comes up must not be what a counter remembers. A player is never kept from a secret."""
    context = draft.context(step)
    condition = ConditionDraft()
    asking.ask(condition, (CHOICE, "") if context.choosing else asking.askable(context, phrases=False)[0], context)
    hidden = draft.secret_counters if context.choosing else ()
    names = [counter.was for counter in draft.counters]
    free = [name for name in names if name not in hidden and not any(mentions(it, name) for it in step.only)]
    fresh = ConditionDraft(*condition.key, f"not {free[-1 if context.choosing else 0]}") if free else None
    if fresh and fresh.is_valid(context):
        condition = fresh
    else:
        condition.values = f"not {condition.values}"
    step.only.append(condition)


def _several_words(option: OptionDraft) -> bool:
    with suppress(InputError):
        return len(names := option.read()) > 1 and all(OptionDraft.of(name).was for name in names)
    return False


def _add_option_like(step: StepDraft, name: str, like: OptionDraft) -> OptionDraft:
    """Next to that option, and with a copy of any rule that is about that one alone."""
    step.options.insert(step.options.index(like) + 1, option := OptionDraft.of(name))
    own = [(CHOICE, name_key(_choosing(like.names[-1]).values))] if like.names else None
    for rule in [it for it in step.rules if [(each.kind, name_key(each.values)) for each in it.when] == own][:1]:
        step.rules.insert(step.rules.index(rule) + 1, twin := rule.copy())
        twin.when[:] = [_choosing(name)]
    return option


def _choosing(name: str) -> ConditionDraft:
    return ConditionDraft(CHOICE, "", typed_value(make_face(name, 1, card=False)))


def _picking(draft: Builder, like: StepDraft, then: Then) -> StepDraft:
    """A choice among the numbers that the first piece shows."""
    faces = [face for piece in draft.context(like).thrown[:1] for face in piece.distinct if face.numeral]
    names = [face.written for face in faces] if 1 < len(faces) <= MOST_OPTIONS else ["1", "2", "3"]
    name = "Pick" if draft.free_name("Pick") == "Pick" else "Pick again"
    return StepDraft(name, rules=[RuleDraft([], then)], options=[OptionDraft.of(*names)], kind=StepKind.CHOOSE)


def _after(draft: Builder, step: StepDraft, rule: RuleDraft, new: StepDraft) -> StepDraft:
    with draft.reshaping():
        rule.then = draft.insert_step(step, new)
    return new
