"""Lists, counts and the values of a rule, in words."""

import re
from collections.abc import Sequence

from fairgames.common.numbers import write_number
from fairgames.common.words import isolated
from fairgames.games.custom.notation import comma_list, number_label
from fairgames.games.custom.values import Term, Values

MOST_LISTED = 24
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")


def either(choices: Sequence[str]) -> str:
    return " or ".join(_last_apart(choices))


def all_of(parts: Sequence[str]) -> str:
    return " and ".join(_last_apart(parts))


def cut_list(parts: Sequence[str]) -> str:
    """`all_of`, but of very many only the first, and how many more there are."""
    more = len(parts) - MOST_LISTED + 1
    return all_of([*parts[: MOST_LISTED - 1], f"{write_number(more)} more"] if more > 1 else parts)


def joined(sentences: Sequence[str]) -> str:
    return " ".join(filter(None, sentences))


def full_stop(sentence: str) -> str:
    """None follows a name such as “Again?”."""
    return sentence if sentence.removesuffix("”").endswith(("?", "!")) else f"{sentence}."


def quoted(name: str) -> str:
    return f"“{isolated(name)}”"


def count_words(count: int) -> str:
    """`two`, `23`."""
    return _NUMBERS[count] if 0 <= count < len(_NUMBERS) else write_number(count)


def ordinal_words(number: int) -> str:
    """`third`, `24th`."""
    if 0 < number <= len(ORDINALS):
        return ORDINALS[number - 1]
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{write_number(number)}{ending}"


def times_words(count: int) -> str:
    """`twice`, `three times`."""
    return {1: "once", 2: "twice"}.get(count) or f"{count_words(count)} times"


def values_words(values: Values) -> str:
    """`7 or 11`, `20 or more`, `anything but red`."""
    listed = either([term_words(term, values) for term in values.terms])
    return f"anything but {listed}" if values.negated else listed


def term_words(term: Term, values: Values) -> str:
    if term.kind == "remainder" and term.text not in ("odd", "even"):
        return f"a multiple of {number_label(term.divisor)}"
    if term.kind == "steps" and term.low is not None and term.high is not None:
        return f"{number_label(term.low)} to {number_label(term.high)} in steps of {number_label(term.divisor)}"
    if term.text == "face":
        return "a face card"
    if term.kind == "word":
        return isolated(values.as_typed(term.text))
    # The number of a card, or of ticket 007, is not its name.
    named = re.search(r"\b(?:jack|queen|king|ace|[jqka])\b|(?<![0-9.])0[0-9]", term.text)
    if term.kind != "span" or named or "/" in term.text or term.text[0].isalpha():
        return isolated(re.sub(r"\b[jqk]\b|\ba$", lambda letter: letter[0].upper(), term.shown))
    low, high = ("" if end is None else number_label(end) for end in (term.low, term.high))
    if not low:
        return f"less than {high}" if term.strict else f"{high} or less"
    if not high:
        return f"more than {low}" if term.strict else f"{low} or more"
    return low if low == high else f"{low} to {high}"


def _last_apart(parts: Sequence[str]) -> list[str]:
    return list(filter(None, [comma_list(parts[:-1]), parts[-1]]))
