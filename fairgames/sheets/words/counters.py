"""Counters, boards and turns, in words: how they start, and what a rule does to them."""

from collections.abc import Sequence
from functools import lru_cache

from fairgames.common.words import capitalized, counted, isolated
from fairgames.games.custom.counters import GameCounter
from fairgames.games.custom.formulas import LETTERS, Formula, Operation
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.notation import number_label
from fairgames.games.custom.readings import Reading
from fairgames.games.custom.scope import CHOICE
from fairgames.games.custom.steps import NextStep, StepKind
from fairgames.sheets.words.counter_names import counter_name, counter_noun, is_board, is_remembered
from fairgames.sheets.words.names import Naming
from fairgames.sheets.words.readings import formula_words, operand_words, reading_words
from fairgames.sheets.words.values import all_of, count_words, cut_list, quoted

Change = tuple[str, Reading]
MOST_OPTIONS = 3


def players_words(rules: CustomGame) -> str:
    if rules.players == 1:
        return ""
    told = f"{capitalized(count_words(rules.players))} players take turns"
    several = len(paragraphs(rules)) > 1 and turns_start_afresh(rules)
    return f"{told}, each starting at {quoted(rules.steps[0].name)}." if several else f"{told}."


def paragraphs(rules: CustomGame) -> list[list[int]]:
    """The places of the steps told in each. A choice runs on to its `branches`, and a throw to a check of it."""
    found: list[list[int]] = []
    forked = branches(rules)
    for place in rules.linked_steps:
        before = [at for at in rules.linked_steps if place in rules.next_steps[at]]
        told = [at for at in found[-1] if not rules.steps[at].choose] if found else []
        checks = rules.steps[place].kind is StepKind.RULES and told and before == told and rules.steps[told[0]].throw
        name = rules.steps[place].name
        passes = (it.passes for at in before for it in rules.steps[at].rules if it.then == name)
        if place in forked or (checks and not any(passes)):
            found[-1].append(place)
        else:
            found.append([place])
    return found


@lru_cache(maxsize=8)
def branches(rules: CustomGame) -> dict[int, list[str]]:
    """By its place, the options that lead to a throw, where a choice does no more than pick among the next steps."""
    found: dict[int, list[str]] = {}
    for place in (at for at in rules.linked_steps if rules.steps[at].choose):
        step, leads = rules.steps[place], dict[int, list[str]]()
        if any(
            it.sets or it.passes or any(when.tested.reading.kind != CHOICE or when.compared for when in it.when)
            for it in step.rules
        ):
            continue
        for option in step.options:
            held = next((it for it in step.rules if all(when.values.holds(option) for when in it.when)), None)
            then = rules.then(held) if held else None
            leads.setdefault(then.place if isinstance(then, NextStep) else 0, []).append(isolated(option.label))
        elsewhere = {later for at in rules.linked_steps if at != place for later in rules.next_steps[at]}
        own = {at for at in leads if at not in elsewhere and rules.steps[at].throw and len(leads[at]) <= MOST_OPTIONS}
        if len(leads) > 1 and own == set(rules.next_steps[place]) == set(range(place + 1, place + 1 + len(leads))):
            found |= leads
    return found


def turns_start_afresh(rules: CustomGame) -> bool:
    """Whether passing the turn always leads back to the first step."""
    thens = {rule.then for step in rules.steps for rule in step.rules if rule.passes}
    return thens.intersection(step.name for step in rules.steps) == {rules.steps[0].name}


def starts_words(rules: CustomGame) -> list[str]:
    """Sentences on where the counters start, and on each board."""
    told, starts = [], dict[str, list[str]]()
    for counter in rules.counters:
        each = counter.each and rules.players > 1
        if is_board(rules, counter):
            told.append(
                _board(counter, "everyone starts" if each else "the token starts" if rules.players > 1 else "you start")
            )
        elif counter.start or not is_remembered(rules, counter):
            name = f"each player’s {counter_noun(rules, counter)}" if each else counter_name(rules, counter)
            starts.setdefault(number_label(counter.start), []).append(name)
        told += _jumps(counter, board=is_board(rules, counter))
    opening = [f"{all_of(names)} {'is' if len(names) == 1 else 'are'} {start}" for start, names in starts.items()]
    return [f"At the start, {all_of(opening)}.", *told] if opening else told


def changes_words(changes: Sequence[Change], naming: Naming, then: Sequence[str] = (), *, alone: bool = False) -> str:
    """What a rule does to the counters, in an order in which it can be done, and `then`.

    `alone` is for a step's only rule, which follows straight on from the throw or the choice.
    """
    waiting, told, noted = list(changes), list[str](), list[str]()
    while waiting:
        unread = (it for it in waiting if not any(it[0] in other[1].from_go for other in waiting if other is not it))
        if (change := next(unread, None)) is None:
            told.append(f"{all_of([_setting(each, naming) for each in waiting])} at the same time")
            break
        waiting.remove(change)
        if change[0] in naming.remembered and not told:
            noted.append(_noting(change, naming, alone=alone))
        else:
            told.append(_change(change, naming))
    return "; ".join(filter(None, [all_of(noted) if noted else "", _in_turn([*told, *then])]))


def _in_turn(actions: Sequence[str]) -> str:
    if len(actions) > 1 and any(" and " in action for action in actions):
        return f"{', '.join(actions[:-1])}, and then {actions[-1]}"
    return all_of(actions) if actions else ""


def _noting(change: Change, naming: Naming, *, alone: bool) -> str:
    """`this is the car`, `the total becomes the point`."""
    name, reading = change
    lone = naming.fresh and naming.size == 1 and reading.kind == "piece" and naming.subject(0).verb == "is"
    if alone and (lone or (reading.kind == CHOICE and naming.choosing)):
        return f"this is {naming.counter(name)}"
    return f"{reading_words(reading, naming)} becomes {naming.counter(name)}"


def _change(change: Change, naming: Naming) -> str:
    name, reading = change
    target, formula = naming.counter(name), reading.formula if reading.kind == "formula" else None
    if name in naming.remembered:
        return f"take {reading_words(reading, naming)} as {target}"
    if formula in (Operation("*", name, 2), Operation("*", 2, name)):
        return f"double {target}"
    if formula == Operation("/", name, 2):
        return f"halve {target}"
    terms = _terms(formula) if formula is not None else []
    if (1, name) not in terms or len(terms) < 2:
        return _setting(change, naming)
    terms.remove((1, name))
    if len({sign for sign, _ in terms}) > 1:
        return _setting(change, naming)
    up, amount = terms[0][0] > 0, all_of([formula_words(term, naming) for _, term in terms])
    if name in naming.boards and len(terms) == 1:
        way, steps = "forward" if up else "back", terms[0][1]
        way = f"the token {way}" if naming.shared_token else way
        if isinstance(steps, int):
            return f"move {way} {count_words(steps)} {'square' if steps == 1 else 'squares'}"
        return f"move {way} by {reading_words(Reading(steps), naming) if isinstance(steps, str) else amount}"
    if len(terms) == 1 and terms[0][1] in LETTERS:
        amount = reading_words(Reading(str(terms[0][1])), naming)
    return f"add {amount} to {target}" if up else f"take {amount} from {target}"


def _setting(change: Change, naming: Naming) -> str:
    return f"set {naming.counter(change[0])} to {operand_words(change[1], naming)}"


def _terms(formula: Formula, sign: int = 1) -> list[tuple[int, Formula]]:
    """What a sum adds, with 1, and takes away, with -1."""
    if isinstance(formula, Operation) and formula.sign in "+-":
        return [*_terms(formula.left, sign), *_terms(formula.right, sign if formula.sign == "+" else -sign)]
    return [] if formula == 0 else [(sign, formula)]


def _board(counter: GameCounter, who_starts: str) -> str:
    where = (
        f"on square {number_label(counter.start)}" if counter.start or counter.lowest < 0 else "just before the first"
    )
    squares = counted(counter.track, "square")
    if counter.lowest not in (0, 1):
        squares = f"squares from {number_label(counter.lowest)} to {number_label(counter.track)}"
    return f"The board has {squares}, and {who_starts} {where}."


def _jumps(counter: GameCounter, *, board: bool) -> list[str]:
    if not board:
        moves = [f"from {start} to {end}" for start, end in counter.jumps]
        return [f"Whenever it is set, {isolated(counter.name)} jumps {cut_list(moves)}."] if moves else []
    told = []
    for one, several, way in (("A ladder goes", "Ladders go", "up"), ("A snake goes", "Snakes go", "down")):
        if moves := [f"from {start} to {end}" for start, end in counter.jumps if (end > start) == (way == "up")]:
            told.append(f"{one if len(moves) == 1 else several} {way} {cut_list(moves)}.")
    return told
