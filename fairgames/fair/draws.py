"""Changing a stall whose go is one draw: how many tickets or ducks there are, and which of them win."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import chain

from msgspec.structs import replace

from fairgames.common.errors import InputError
from fairgames.common.money import Currency
from fairgames.common.names import numbered_names, same_name, unused_name
from fairgames.common.numbers import write_number
from fairgames.fair.coins import usual_price
from fairgames.fair.prizes import results_of, with_results
from fairgames.fair.settings import Sign, StallSettings
from fairgames.fair.stall import Stall, custom_rules_of
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.limits import MOST_FACES
from fairgames.games.custom.moves import sole_ending
from fairgames.games.custom.pieces import NEVER, Piece
from fairgames.games.custom.readings import Reading
from fairgames.games.custom.results import NOTHING, Ending, Result
from fairgames.games.custom.steps import Condition, Rule, Step
from fairgames.games.custom.values import Values
from fairgames.games.items import Item
from fairgames.games.lists import from_region

MOST_KINDS = 30
PLACES = "First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth", "Ninth", "Tenth"
# What people say of tickets, and what a rule says.
ENDINGS = {"ends in 0 or 5": "multiple of 5", "ends in 0": "multiple of 10", "ends in 00": "multiple of 100"}
_DRAWN = Reading("A")


def drawn_piece(rules: CustomGame) -> Piece | None:
    """The piece, if a go is one throw of it alone."""
    return rules.thrown[0][0] if len(rules.steps) == 1 and rules.steps[0].size == 1 and rules.one_throw else None


def face_endings(rules: CustomGame) -> list[Ending]:
    """For each face of the drawn piece."""
    return [sole_ending(rules, face) for face in rules.thrown[0][0].faces]


def winning_numbers(rules: CustomGame) -> dict[str, Values] | None:
    """By result, if the draw is of numbers from 1 up, and each result has one plain rule."""
    piece = drawn_piece(rules)
    if not piece or piece.kind not in ("bag", "spinner") or piece.chances:
        return None
    if piece.contents != _numbers(len(piece.contents)):
        return None
    asked = [rule for rule in rules.steps[0].rules if rule.when]
    if any(len(rule.when) > 1 or rule.when[0].reading.text not in ("A", "total") for rule in asked):
        return None
    numbers = {rule.then: rule.when[0].values for rule in asked}
    return numbers if len({rule.then for rule in rules.steps[0].rules}) == len(rules.steps[0].rules) else None


def counted_faces(rules: CustomGame) -> dict[str, int] | None:
    """The place of the face that gives each result, if the draw is among kinds, such as plain and starred ducks."""
    piece = drawn_piece(rules)
    if not piece or piece.traits.usual or len(piece.contents) > MOST_KINDS or winning_numbers(rules) is not None:
        return None
    # The stall's form edits plain counts. Probabilities and tables are edited with the rules.
    if piece.chances or piece.axes:
        return None
    places = {ending.result: place for place, ending in enumerate(face_endings(rules))}
    return places if len(places) == len(piece.contents) else None


def names_say_what_wins(rules: CustomGame) -> bool:
    """Whether a list of the results, or of their numbers, is all that anyone need know of the rules."""
    if winning_numbers(rules):
        return True
    if not (faces := counted_faces(rules)):
        return False
    return rules.has_skill or all(_says(name, rules.thrown[0][0].contents[at][0]) for name, at in faces.items())


def write_numbers(values: Values) -> str:
    return next((said for said, text in ENDINGS.items() if text == values.text.lower()), values.shown)


def lucky_numbers(rules: CustomGame) -> dict[str, int]:
    """By result, of those that just one number wins."""
    return {name: int(it.text) for name, it in (winning_numbers(rules) or {}).items() if it.text.isdecimal()}


def with_tickets(stall: Stall, tickets: int, lucky: Mapping[str, int] | None = None) -> Stall:
    """A prize on one number, its own or its `lucky` one, moves to the highest that is free if that is not there."""
    rules = custom_rules_of(stall)
    lucky = lucky or lucky_numbers(rules)
    free = (number for number in range(tickets, 0, -1) if number not in lucky.values())

    def moved(rule: Rule) -> Rule:
        if not rule.when or (number := lucky.get(rule.then)) is None:
            return rule
        text = str(number if number <= tickets else next(free, number))
        return rule if text == rule.when[0].values.text else _rule(text, rule.then)

    piece = replace(rules.thrown[0][0], contents=_numbers(tickets))
    return _redrawn(stall, piece, map(moved, rules.steps[0].rules), rules.results)


def with_numbers(stall: Stall, result: str, text: str) -> Stall:
    rules = custom_rules_of(stall)
    piece, said, text = rules.thrown[0][0], same_name(text), from_region(text, whole=True)
    if ends := re.fullmatch(
        r"(?:end|ends|ending) (?:in|with) (?:an? )?([0-9]+(?:(?:,? or |, ?)(?:an? )?[0-9]+)*)", said
    ):
        digits = tuple(sorted(set(re.findall("[0-9]+", ends[1]))))
        listed = ", ".join(name for name, _ in piece.contents if name.endswith(digits))
        text = ENDINGS.get(f"ends in {' or '.join(digits)}", listed)
    if not text.strip() or Values(text).strays(frozenset(), numbers=True):
        raise InputError("Type the winning numbers, such as 7, 1-20, “ends in 0 or 5” or “multiple of 3”.")
    changed = (_rule(text, result) if rule.then == result else rule for rule in rules.steps[0].rules)
    return _redrawn(stall, piece, changed, rules.results)


def with_count(stall: Stall, face: int, weight: int) -> Stall:
    """What is typed for a throw of skill is a count from a trial."""
    piece = custom_rules_of(stall).thrown[0][0]
    stall = with_counts(stall, [weight if place == face else old for place, old in enumerate(piece.weights)])
    return stall if piece.traits.luck else with_trial(stall, True)


def with_counts(stall: Stall, weights: Sequence[int]) -> Stall:
    rules = custom_rules_of(stall)
    piece = rules.thrown[0][0]
    contents = tuple((name, weight) for (name, _), weight in zip(piece.contents, weights, strict=True))
    return _redrawn(stall, replace(piece, contents=contents), rules.steps[0].rules, rules.results)


def counted_skills(rules: CustomGame) -> list[Piece]:
    """The throws of skill whose weights could be counts from a trial."""
    return [piece for piece in rules.pieces if not piece.traits.luck and not piece.chances]


def with_trial(stall: Stall, tried: bool) -> Stall:
    rules = custom_rules_of(stall)
    pieces = (replace(piece, tried=tried) if piece in counted_skills(rules) else piece for piece in rules.pieces)
    return with_results(stall, stall.items, pieces=tuple(pieces))


def with_name(stall: Stall, result: str, name: str) -> Stall:
    """A result that was named after its face takes the face with it, so that the wheel on the sign still matches."""
    rules, name = custom_rules_of(stall), name.strip()
    renamed, piece, face = _renamed(stall, result, name), drawn_piece(rules), (counted_faces(rules) or {}).get(result)
    if not piece or face is None or not _says(result, piece.contents[face][0]) or _says(name, piece.contents[face][0]):
        return renamed
    game = custom_rules_of(renamed)
    contents = tuple((name if place == face else old, weight) for place, (old, weight) in enumerate(piece.contents))
    # Not every name can be a face: "odd" and "red, big" mean other things in a rule.
    with suppress(InputError):
        asked = (_rule(name, name) if rule.then == name and rule.when else rule for rule in game.steps[0].rules)
        faced = _redrawn(renamed, replace(piece, contents=contents), asked, game.results)
        if counted_faces(custom_rules_of(faced)) == counted_faces(game):
            return faced
    return renamed


def _renamed(stall: Stall, result: str, name: str) -> Stall:
    rules = custom_rules_of(stall)
    old = rules.result_named[result]
    steps = (
        replace(step, rules=(*step.rules, Rule((), result)) if result == NOTHING and step.falls_through else step.rules)
        for step in rules.steps
    )
    renamed = tuple(
        replace(step, rules=tuple(replace(rule, then=name) if rule.then == result else rule for rule in step.rules))
        for step in steps
    )
    results = rules.results if old in rules.results else (*rules.results, old)
    return with_results(
        stall, stall.items, steps=renamed, results=tuple(replace(it, name=name) if it == old else it for it in results)
    )


def with_another(stall: Stall) -> Stall:
    """One more way to win: a number that no other prize has to itself, or one of a new kind."""
    rules = custom_rules_of(stall)
    piece, numbers = rules.thrown[0][0], winning_numbers(rules)
    winning = [result for result in results_of(rules) if result.prizes or result.pays]
    names = numbered_names("Prize", len(results_of(rules)) + 1)
    if stall.settings.raffle:
        names = chain((f"{place} prize" for place in PLACES[len(winning) :]), names)
    name = unused_name(next(names), [*rules.result_named, *piece.words], names)
    if numbers is None:
        piece, on = _with_faces(stall, (*piece.contents, (name, 1))), name
    else:
        used = {values.text for values in numbers.values()}
        on = next((each for each, _ in piece.contents if each not in used), "1")
    return _redrawn(stall, piece, (_rule(on, name), *rules.steps[0].rules), _with_result(stall, Result(name)))


def _with_faces(stall: Stall, contents: tuple[tuple[str, int], ...]) -> Piece:
    """A raffle keeps its number of tickets: a prize takes its own from those that lose, and gives them back."""
    piece, weights = custom_rules_of(stall).thrown[0][0], [weight for _, weight in contents]
    if stall.settings.raffle and max(weights, default=0) > max(1, abs(over := sum(weights) - piece.size)):
        weights[weights.index(max(weights))] -= over
    return replace(piece, contents=tuple(zip((name for name, _ in contents), weights, strict=True)))


def _with_result(stall: Stall, new: Result) -> tuple[Result, ...]:
    """A raffle's goes after the prizes that it has, and before the tickets that lose."""
    rules = custom_rules_of(stall)
    if not stall.settings.raffle:
        return new, *rules.results
    losing = [rule.then for rule in rules.steps[0].rules if not rule.when]
    return tuple(sorted((*rules.results, new), key=lambda it: it.name in losing))


def without(stall: Stall, result: str) -> Stall:
    rules = custom_rules_of(stall)
    piece, face = rules.thrown[0][0], (counted_faces(rules) or {}).get(result)
    if face is not None:
        piece = _with_faces(stall, piece.contents[:face] + piece.contents[face + 1 :])
    kept = (rule for rule in rules.steps[0].rules if rule.then != result)
    return _redrawn(stall, piece, kept, tuple(each for each in rules.results if each.name != result))


def tombola(small: Item, large: Item | None, one_in: int, currency: Currency) -> Stall:
    """A ticket for each prize in hand, and enough others that one in so many wins."""
    items = tuple(filter(None, (large, small)))
    if (tickets := one_in * sum(item.have for item in items)) > MOST_FACES:
        raise InputError(f"That makes {write_number(tickets)} tickets, and the limit is {write_number(MOST_FACES)}.")
    if large and large.key == small.key:
        raise InputError("Give the two kinds of prize different names.")
    rules, results = [_rule(f"multiple of {one_in}", "Prize")], [Result("Prize", prizes=((small.name, 1),))]
    if large:
        rules.insert(
            0, _rule(", ".join(str(tickets - one_in * back) for back in range(large.have)[::-1]), "Star prize")
        )
        results.insert(0, Result("Star prize", prizes=((large.name, 1),)))
    sign = Sign("Pick a ticket, and see what you have won!", "tombola")
    pieces, steps = (Piece("tickets", "bag", _numbers(tickets), NEVER),), (Step("Go", (("tickets", 1),), tuple(rules)),)
    game = CustomGame("Tombola", pieces, steps, tuple(results), currency=currency)
    return Stall(game, usual_price(currency), items, StallSettings(min(tickets, 300), sign=sign))


def with_tickets_of(made: Stall, stall: Stall) -> Stall:
    """The stall with the tickets and prizes of one just made."""
    rules = custom_rules_of(made)
    return with_results(stall, made.items, pieces=rules.pieces, steps=rules.steps, results=rules.results)


def _says(result: str, face: str) -> bool:
    return re.search(rf"(?<!\w){re.escape(face.lower())}(?!\w)", result.lower()) is not None


def _numbers(last: int) -> tuple[tuple[str, int], ...]:
    return tuple((str(number), 1) for number in range(1, last + 1))


def _rule(values: str, result: str) -> Rule:
    return Rule((Condition(_DRAWN, Values(values)),), result)


def _redrawn(stall: Stall, piece: Piece, rules: Iterable[Rule], results: tuple[Result, ...]) -> Stall:
    game = custom_rules_of(stall)
    pieces = tuple(piece if each.name == piece.name else each for each in game.pieces)
    steps = (replace(game.steps[0], rules=tuple(rules)),)
    return with_results(stall, stall.items, pieces=pieces, steps=steps, results=results)
