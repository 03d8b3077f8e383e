"""Checks that the parts of a custom game fit together. Each raises a `RulesError` that says where."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache, partial
from math import prod

from fairgames.common.errors import InputError, Nth, RulesError, at
from fairgames.common.money import Currency
from fairgames.common.names import same_name
from fairgames.common.numbers import write_number
from fairgames.common.order import natural_key
from fairgames.games.custom import limits
from fairgames.games.custom.expressions import names_in
from fairgames.games.custom.formulas import magnitude
from fairgames.games.custom.naming import with_every_colour
from fairgames.games.custom.pieces import Piece
from fairgames.games.custom.questions import Event, Question
from fairgames.games.custom.readings import Reading, Thrown
from fairgames.games.custom.results import NOTHING, UNFINISHED, Result, read_value
from fairgames.games.custom.scope import CHOICE, PLAIN, Scope
from fairgames.games.custom.steps import Condition, Step, Then


def check_names(pieces: Sequence[Piece], steps: Sequence[Step], results: Sequence[Result]) -> None:
    for key, names, least, most in (
        ("pieces", [piece.name for piece in pieces], 0, limits.MOST_PIECES),
        ("steps", [step.name for step in steps], 1, limits.MOST_STEPS),
        ("results", [result.name for result in results], 0, limits.MOST_RESULTS),
    ):
        if not least <= len(names) <= most:
            raise RulesError(f"A game has {least} to {write_number(most)} {key}, not {write_number(len(names))}.", key)
        seen = set()
        for name in names:
            if same_name(name) in seen:
                raise RulesError(f"Two {key} are called “{name}”. Give each its own name.", key)
            seen.add(same_name(name))
    if sum(len(piece.contents) for piece in pieces) > limits.MOST_FACES_IN_ALL:
        raise RulesError(
            f"The pieces of a game have at most {write_number(limits.MOST_FACES_IN_ALL)} faces in all.", "pieces"
        )
    if sum(len(step.rules) for step in steps) > limits.MOST_RULES:
        raise RulesError(f"The steps of a game have at most {write_number(limits.MOST_RULES)} rules in all.", "steps")
    taken = {same_name(NOTHING), *(same_name(result.name) for result in results)}
    for number, step in enumerate(steps, 1):
        if same_name(step.name) in taken:
            raise RulesError(
                f"“{step.name}” is a result, so a step cannot have that name.", Nth("step", number), "name"
            )


def check_money(currency: Currency, price: int, results: Sequence[Result]) -> None:
    with at("price"):
        currency.check(price, 0, limits.MOST_MONEY)
    for result in results:
        for key, amount in (("pays", result.pays), ("each", result.each)):
            with at("results", result.name, key):
                currency.check(amount, -limits.MOST_MONEY, limits.MOST_MONEY)


def check_throw(step: Step, piece_named: Mapping[str, Piece]) -> None:
    for name, count in step.throw:
        if not (piece := piece_named.get(name)):
            raise RulesError(f"There is no piece “{name[:40]}”. {suggestion(name, piece_named)}", "throw")
        if piece.stays_out and count > piece.size:
            cause = (
                f"“{name}” holds only {write_number(piece.size)}, so {count} cannot be drawn unless each is put back."
            )
            raise RulesError(cause, "throw", name)
    if step.only and prod(len(piece_named[name].faces) ** count for name, count in step.throw) > limits.MOST_SIFTED:
        most = write_number(limits.MOST_SIFTED)
        raise RulesError(f"A throw with “only” has at most {most} outcomes. Use a rule that throws again.", "only")


def check_thens(step: Step, then_named: Mapping[str, Then]) -> None:
    for number, rule in enumerate(step.rules, 1):
        if rule.then not in then_named:
            advice = suggestion(rule.then, then_named)
            raise RulesError(f"There is no result or step “{rule.then[:40]}”. {advice}", Nth("rule", number), "then")


# Rules are rebuilt at each keystroke, and most of their steps stay as they were.
@lru_cache(maxsize=2 * limits.MOST_STEPS)
def check_readings(step: Step, thrown: Thrown, scope: Scope) -> None:
    if step.add:
        with at("add"):
            check_amount(step.add, thrown, scope, numeric=True)
    check_when(step.only, thrown, scope, "only")
    settable = [name for name in scope.names if Reading(name).kind == "counter"]
    for number, rule in enumerate(step.rules, 1):
        with at(Nth("rule", number)):
            check_when(rule.when, thrown, scope)
            for name, reading in rule.sets:
                with at("set", name[:40]):
                    if name not in settable:
                        advice = suggestion(name, settable) if settable else "Add it to the counters."
                        raise RulesError(f"There is no counter “{name[:40]}”. {advice}")
                    check_amount(reading, thrown, scope, numeric=True)


def check_when(when: Iterable[Condition], thrown: Thrown, scope: Scope, key: str = "when") -> None:
    for condition in when:
        with at(key, condition.reading.text[:40]):
            condition.check(thrown, scope)


def check_events(
    events: Sequence[Event],
    results: Sequence[Result],
    by_step: Mapping[str, Thrown],
    last: Sequence[Thrown],
    scope: Scope,
) -> None:
    """`last` are the throws that can end a go."""
    if len(events) > limits.MOST_EVENTS:
        raise RulesError(f"A game has at most {limits.MOST_EVENTS} events, not {write_number(len(events))}.", "events")
    taken = set(map(same_name, [NOTHING, UNFINISHED, *(result.name for result in results)]))
    seen = set()
    for event in events:
        with at("events", event.name):
            if same_name(event.name) in taken:
                raise RulesError(f"“{event.name}” is a result, so an event cannot have that name.", "name")
            if same_name(event.name) in seen:
                raise RulesError(f"Two events are called “{event.name}”. Give each its own name.", "name")
            seen.add(same_name(event.name))
            if event.step is not None and event.step not in by_step:
                raise RulesError(f"There is no step “{event.step[:40]}”. {suggestion(event.step, by_step)}", "step")
            throws = last if event.step is None else [by_step[event.step]]
            check_any(partial(check_when, event.when, scope=scope), list(map(with_every_colour, throws)))


def check_questions(questions: Sequence[Question], names: Sequence[str], last: Sequence[Thrown], scope: Scope) -> None:
    if len(questions) > limits.MOST_QUESTIONS:
        raise RulesError(f"A game has at most {limits.MOST_QUESTIONS} questions.", "questions")
    if len({question.mean for question in questions if question.mean}) > limits.MOST_MEANS:
        raise RulesError(f"Ask for the mean of at most {limits.MOST_MEANS} different readings.", "questions")
    for number, question in enumerate(questions, 1):
        for key, expression in (("ask", question.ask), ("given", question.given)):
            for name in names_in(expression):
                if name not in names:
                    cause = f"There is no event or result “{name[:40]}”. {suggestion(name, names)}"
                    raise RulesError(cause, Nth("question", number), key)
        if question.mean:
            with at(Nth("question", number), "mean"):
                check_any(partial(check_amount, question.mean, scope=scope, numeric=True), last)


def can_read(reading: Reading, thrown: Thrown, scope: Scope = PLAIN) -> bool:
    """Whether it means anything for these pieces. A count of what none of them shows does: it is 0."""
    try:
        reading.check(thrown, scope)
    except InputError:
        return reading.counted is not None
    return True


def check_any(check: Callable[[Thrown], None], throws: Iterable[Thrown]) -> None:
    """It need suit only one of the throws. If it suits none, the first one's fault is told."""
    faults = []
    for thrown in dict.fromkeys(throws):
        try:
            return check(thrown)
        except InputError as fault:
            faults.append(fault)
    raise faults[0]


def check_result_names(results: Sequence[Result]) -> None:
    split = {same_name(result.name) for result in results if result.by}
    for result in results:
        with at("results", result.name):
            stem, _, last = same_name(result.name).rpartition(" ")
            if same_name(result.name) == same_name(UNFINISHED):
                raise RulesError("This name is kept for a go that has to be stopped.", "name")
            if stem in split and isinstance(read_value(last), int):
                raise RulesError("Another result is split by value, and one of its parts has this name.", "name")


def check_splits(results: Iterable[Result], thrown: Thrown, scope: Scope) -> None:
    """Those results that can follow a throw of these pieces."""
    for result in results:
        if result.by:
            with at("results", result.name, "by"):
                check_amount(result.by, thrown, scope, numeric=bool(result.each))


@lru_cache(maxsize=2 * limits.MOST_STEPS)
def check_amount(reading: Reading, thrown: Thrown, scope: Scope = PLAIN, *, numeric: bool) -> None:
    reading.check(thrown, scope)
    if numeric and reading.kind == CHOICE and not any(options.numbers for options in scope.options):
        raise RulesError("This needs a number, and the options are words.")
    if numeric and reading.kind == "piece" and not thrown[reading.places[0]].numbers:
        raise RulesError(f"This needs a number, and piece {reading.text} shows none.")
    # The score is seldom anywhere near its own limit.
    limit = limits.LARGEST_SCORE ** (2 if "score" in reading.from_go else 1)
    if magnitude(reading.span(thrown)) > limit:
        raise RulesError(f"“{reading.text[:40]}” could pass {write_number(limit)}, which is the limit here.")


def check_add(add: Reading, thrown: Thrown, score_denominator: int) -> None:
    if not add.remembers and score_denominator % add.denominator(thrown, score_denominator):
        raise RulesError(
            "This could cut the score into ever finer parts. Multiply the score by whole numbers only.", "add"
        )


def suggestion(typed: str, names: Iterable[str]) -> str:
    from difflib import get_close_matches

    listed = sorted(names, key=natural_key)
    if close := get_close_matches(typed[:40], listed, 1):
        return f"Did you mean “{close[0]}”?"
    return f"Choose from {', '.join(listed[:12])}{'…' if len(listed) > 12 else '.'}"
