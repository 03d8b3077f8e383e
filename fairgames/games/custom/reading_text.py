"""Finding the readings in some text, such as `2 * count heads + other bank`."""

import re

from fairgames.common.names import same_name
from fairgames.common.numbers import plain_digits, read_number
from fairgames.games.custom.notation import decimal_text
from fairgames.games.lists import from_region, one_line

NAMED = (
    "total",
    "product",
    "highest",
    "lowest",
    "difference",
    "alike",
    "different",
    "run",
    "score",
    "throws",
    "choice",
    "player",
)
"""The kinds of reading that are written as one word. The others are written with what they read."""
NAME = rf"(?:{'|'.join(NAMED)}|(?:top|bottom) ?[1-9][0-9]{{0,5}})(?![\w.])"
_COUNT = rf'count (?:"[^"]*"|(?! [-+−–x] | ?[*/×÷)]| ?[-+−–] ?(?:count |{NAME})).)+'
# Words that follow one another are one name, unless it is a lone letter, or the x of a product parts them.
_WORDS = r"(?!x |[a-c]?[a-z](?!\w| (?!x )\w))[^\W\d]\w*(?: (?!x )\w+)*"
_OPERAND = re.compile(rf"(?<![^\W\d])({_COUNT}|{_WORDS})", re.IGNORECASE)


def split_reading(text: str, names: tuple[str, ...] = ()) -> list[str]:
    """Its parts, cased as they are kept. Every second one is a reading that has a name.

    `count 1 - 6` and `count x + 1` ask for faces, so what starts with a count is a formula only if it names another.
    """
    parts = _OPERAND.split(text)
    known = (same_name(it) in names or re.fullmatch(f"{NAME}|count .*", it.lower()) for it in parts[3::2])
    if text.lower().partition(" ")[0] == "count" and not (
        any(known) and re.fullmatch("[^,;]*[-+*/×÷−–][^,;]*", parts[2])
    ):
        return ["", f"count {text[6:]}", ""]
    parts[::2] = (re.sub("[a-z]+", lambda it: it[0].upper(), part) for part in parts[::2])
    parts[1::2] = (
        f"count {part[6:]}"
        if part.lower().startswith("count ")
        else re.sub(r"^(top|bottom)(?=[0-9]+$)", r"\1 ", same_name(part))
        for part in parts[1::2]
    )
    return parts


def stored_parts(text: str) -> list[str]:
    """The parts of what was typed in the user's region, as a file writes them."""

    def stored(part: str) -> str:
        if part.lower().startswith("count "):
            return f"count {one_line(from_region(part[6:]))}"
        return re.sub(r"(?<![0-9])[0-9]*(?:[.,][0-9]+)+", lambda it: decimal_text(read_number(it[0])), part)

    return list(map(stored, _OPERAND.split(one_line(plain_digits(text)))))
