"""Which of a step's rules need saying, and which are true only where no earlier one holds."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import islice, product
from math import inf, prod

from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.readings import Seen
from fairgames.games.custom.results import NOTHING
from fairgames.games.custom.scope import CHOICE
from fairgames.games.custom.state import State
from fairgames.games.custom.steps import Condition, Rule, Step
from fairgames.games.custom.values import Term

MOST_TRIED = 2_000
MOST_ASKED = 6_000
MOST_COMPARED = 30


def reachable_rules(rules: CustomGame, place: int) -> list[Rule]:
    """A step's rules as far as the first "otherwise", which is supplied if the step needs one."""
    step, held = rules.steps[place], _holding(rules, place)
    falls = step.falls_through and (held is None or () in held)
    listed = [*step.rules, *([Rule((), NOTHING)] if falls else [])]
    return listed[: next((at for at, rule in enumerate(listed, 1) if not rule.when), None)]


def stands_alone(rules: CustomGame, place: int, number: int) -> bool:
    """Whether "If this, then that" is true as it is: no earlier rule that does something else can hold with it."""
    listed, held = rules.steps[place].rules, _holding(rules, place)
    own = effect(listed[number])
    if held is not None:
        return not any(number in each and effect(listed[each[0]]) != own for each in held)
    earlier = list(islice((at for at in range(number) if effect(listed[at]) != own), MOST_COMPARED + 1))
    return len(earlier) <= MOST_COMPARED and all(
        any(_apart(one, other) for one in listed[at].when for other in listed[number].when) for at in earlier
    )


def effect(rule: Rule) -> object:
    """All that it does."""
    return rule.then, rule.sets, rule.passes


@lru_cache(maxsize=64)
def _holding(rules: CustomGame, place: int) -> set[tuple[int, ...]] | None:
    """Each set of rules that can hold together, if the throws are few and nothing else decides."""
    step, thrown = rules.steps[place], rules.thrown[place]
    asked = [it for rule in step.rules for it in rule.when]
    if step.choose and all(it.tested.reading.kind == CHOICE for it in asked):
        return _held(step, (Seen((), State(choice=option)) for option in step.options))
    throws = prod(len(piece.distinct) for piece in thrown)
    too_many = throws * len(step.rules) > MOST_TRIED or throws * len(asked) > MOST_ASKED
    if too_many or not step.throw or any(it.tested.reading.from_go for it in asked):
        return None
    return _held(step, map(Seen, product(*(piece.distinct for piece in thrown))))


def _held(step: Step, throws: Iterable[Seen]) -> set[tuple[int, ...]]:
    return {tuple(at for at, rule in enumerate(step.rules) if rule.holds(seen)) for seen in throws}


def _apart(one: Condition, other: Condition) -> bool:
    if one.reading != other.reading or any(it.compared or it.values.negated for it in (one, other)):
        return False
    pairs = product(one.values.terms, other.values.terms)
    return all(_terms_apart(first, second, words=one.reading.kind == CHOICE) for first, second in pairs)


def _terms_apart(one: Term, other: Term, *, words: bool) -> bool:
    """One face may answer to two words, as a card does to `red` and `king`; an option has only its own."""
    if one.kind == other.kind == "word":
        return words and one.text != other.text and not (one.names or other.names)
    if one.kind != "span" or other.kind != "span":
        return False
    low = max(-inf if term.low is None else term.low for term in (one, other))
    high = min(inf if term.high is None else term.high for term in (one, other))
    return low > high or (low == high and (one.strict or other.strict))
