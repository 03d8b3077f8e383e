"""The one wording of a condition, for Play, diagrams, signs and papers. Each form is a whole clause."""

from collections.abc import Sequence

from fairgames.games.custom.comparisons import Comparison, asks_the_same, letters_in
from fairgames.games.custom.faces import RANK_NUMBERS, SUIT_COLOURS
from fairgames.games.custom.readings import Reading
from fairgames.games.custom.scope import CHOICE, PLAYER
from fairgames.games.custom.steps import Condition
from fairgames.games.custom.values import Term, Values
from fairgames.sheets.words import sets
from fairgames.sheets.words.names import Naming, Subject, compares
from fairgames.sheets.words.readings import as_naming, is_range, named_words, reading_words, terms_words
from fairgames.sheets.words.values import all_of, count_words, either, ordinal_words, term_words, values_words

__all__ = ["all_of", "condition_words", "either", "reading_words", "values_words", "when_heading", "when_words"]

_PLURAL = {"is": "are", "shows": "show", "lands on": "land on"}


def when_words(when: Sequence[Condition], naming: Naming | int, *, named: bool = False) -> str:
    """`A is red and B is blue`, for conditions that must all hold. A lone piece is `it`, unless `named`."""
    naming = as_naming(naming)
    plain = [condition for condition in when if not condition.compared and naming.size > 1]
    counts = [condition for condition in plain if condition.reading.counted and not condition.reading.counted_by]
    hand = [condition for condition in plain if condition.reading.kind in ("alike", "different")]
    together: dict[Condition, str] = {}
    if numbers := sets.whole_throw(counts, naming):
        together |= dict.fromkeys(counts, _each_count(counts, numbers, naming))
    if len(hand) > 1 and (told := sets.hand_words(hand, naming.size)):
        together |= dict.fromkeys(hand, told)
    # After another subject, "it" would seem to mean that.
    clauses = [
        together.get(condition) or condition_words(condition, naming, named=named or place > 0)
        for place, condition in enumerate(when)
    ]
    return " and ".join(dict.fromkeys(clauses))


def when_heading(when: Sequence[Condition], naming: Naming | int) -> str:
    """For a row of a table at a stall. A lone piece needs no subject there: `red`, for `it is red`."""
    naming = as_naming(naming)
    if naming.size == 1 and when[0].tested.reading.kind == "piece":
        return " and ".join(filter(None, [values_words(when[0].values), when_words(when[1:], naming, named=True)]))
    return when_words(when, naming)


def condition_words(condition: Condition, naming: Naming | int, *, named: bool = False) -> str:
    """`the total is 7 or 11`."""
    naming, reading, values = as_naming(naming), condition.reading, condition.values
    if condition.compared:
        return _compared(condition.compared, reading, naming, named=named)
    if naming.size > 1 and (plain := _several(condition, naming)):
        return plain
    if reading.kind == "piece" or (reading.kind == "total" and naming.size == 1 and _all_numbers(naming)):
        place = reading.places[0] if reading.places else 0
        subject = _subject(place, naming, named=named)
        return f"{subject.name} {_faces(values, subject.verb, naming, place)}"
    return _of_the_go(condition, naming) or f"{reading_words(reading, naming)} {_numbers(values)}"


def _numbers(values: Values) -> str:
    if values.negated and len(values.terms) == 1 and _is_one_word(values.terms[0]):
        return f"is not {term_words(values.terms[0], values)}"
    return f"is {'from ' if is_range(values) else ''}{values_words(values)}"


def _is_one_word(term: Term) -> bool:
    return term.kind != "steps" and (term.kind != "span" or term.low == term.high)


def _subject(place: int, naming: Naming, *, named: bool) -> Subject:
    subject = naming.subject(place)
    return (
        Subject("it", subject.verb)
        if naming.size == 1 and not ((named or not naming.fresh) and naming.thrown)
        else subject
    )


def _all_numbers(naming: Naming) -> bool:
    """The total of a word is 0, so only then is the total of one piece what it shows."""
    return bool(naming.thrown) and not any(piece.has_words for piece in naming.thrown)


def _faces(values: Values, verb: str, naming: Naming, place: int | None = None, *, plural: bool = False) -> str:
    """`is a heart`, `show an odd number`."""
    pieces = naming.thrown if place is None else naming.thrown[place : place + 1]
    cards = bool(pieces) and all(piece.traits.cards for piece in pieces)
    terms = []
    for term in values.terms:
        told = term_words(term, values)
        if cards and (term.text in (*SUIT_COLOURS, *RANK_NUMBERS, "face") or told.isdecimal()):
            one = told.removeprefix("a ").removesuffix("s")
            told = f"{one}s" if plural else f"{'an' if one.lower() in ('ace', '8') else 'a'} {one}"
        elif verb != "is" and term.text in ("odd", "even", "prime") and all(term.text not in it.words for it in pieces):
            told = f"{told} numbers" if plural else f"{'a' if term.kind == 'prime' else 'an'} {told} number"
        elif term.kind == "word" and any(piece.axes or not piece.traits.luck for piece in pieces):
            told = f"“{told}”"
        terms.append(told)
    listed = either(terms)
    if is_range(values):
        listed = f"from {listed}" if verb == "is" else f"a number from {listed}"
    elif values.negated:
        listed = f"not {listed}" if verb == "is" and _numbers(values).startswith("is not") else f"anything but {listed}"
    return f"{_PLURAL[verb] if plural else verb} {listed}"


def _counting_verb(naming: Naming) -> str:
    return "shows" if naming.many in ("dice", "coins") else "is"


def _several(condition: Condition, naming: Naming) -> str:
    """The commonest conditions on several pieces have plainer words of their own."""
    reading = condition.reading
    if reading.counted and (many := sets.how_many(sets.held_counts(condition, naming.size), naming.size)):
        if compared := reading.counted_by:
            same = all(asks_the_same(term, compared.names) for term in compared.lettered)
            verbs = ("matches", "match") if same and not reading.counted.negated else ("is", "are")
            return f"{many[0]} {verbs[many[1]]} {named_words(reading.counted, compared, naming)}"
        return f"{many[0]} {_faces(reading.counted, _counting_verb(naming), naming, plural=many[1])}"
    if reading.kind in ("alike", "different"):
        return sets.alike_words(condition, naming)
    if sides := compares(condition, naming.thrown):
        first, second = naming.subject(sides[0]), naming.subject(sides[2])
        return f"{first.name} {'is' if first.verb == 'is' else 'shows'} {sides[1]} {second.name}"
    return ""


def _each_count(counts: Sequence[Condition], numbers: Sequence[int], naming: Naming) -> str:
    """`one is red and the other is blue`."""
    names = list(map(count_words, numbers))
    if len(numbers) == 2:
        names[1] = "the other" if numbers[1] == 1 else f"the other {names[1]}"
    return all_of(
        [
            f"{name} {_faces(counted, _counting_verb(naming), naming, plural=number > 1)}"
            for name, number, condition in zip(names, numbers, counts, strict=True)
            if (counted := condition.reading.counted)
        ]
    )


def _compared(compared: Comparison, reading: Reading, naming: Naming, *, named: bool) -> str:
    """`B is more than A`, `the second die does not show the same as the first die`, `the total is the point`."""
    terms = terms_words(compared.values, compared, naming)
    picks = reading.kind == CHOICE and naming.choosing and not compared.values.negated
    if picks and all(
        term in compared.lettered and asks_the_same(term, compared.names) for term in compared.values.terms
    ):
        return f"you choose {either(terms)}"
    for place, term in enumerate(compared.values.terms):
        alone = term in compared.lettered and asks_the_same(term, compared.names)
        if alone and letters_in(term, compared.names)[0] not in naming.remembered:
            terms[place] = f"the same as {terms[place]}"
    subject = Subject(reading_words(reading, naming))
    if reading.kind == "piece":
        subject = _subject(reading.places[0], naming, named=named)
    verb, negated = ("is", "is not") if subject.verb == "is" else ("shows", "does not show")
    if not compared.values.negated:
        return f"{subject.name} {verb} {either(terms)}"
    return f"{subject.name} {f'{negated} {terms[0]}' if len(terms) == 1 else f'{verb} anything but {either(terms)}'}"


def _of_the_go(condition: Condition, naming: Naming) -> str:
    """Plainer words for one throw, option, turn or square."""
    reading, values = condition.reading, condition.values
    if reading.kind == CHOICE and naming.choosing and all(map(_is_one_word, values.terms)):
        return f"you choose {values_words(values)}"
    if not values.text.isdecimal():
        return ""
    if reading.kind == "throws" and int(values.text) and naming.fresh:
        return f"this is the {ordinal_words(int(values.text))} {naming.throw}"
    if reading.text == PLAYER:
        return f"you are player {values.text}"
    who = "the token is" if naming.shared_token else "you are"
    return f"{who} on square {values.text}" if reading.text in naming.boards else ""
