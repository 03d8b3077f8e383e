"""The one parser for lists: the faces of a piece, the values of a rule, the outcomes of a prize.

Stored text means the same everywhere. `from_region` and `in_region` turn it to and from what a user types and sees.
"""

import re
from collections.abc import Callable
from fractions import Fraction
from itertools import pairwise

from fairgames.common.errors import InputError
from fairgames.common.numbers import decimal_mark, plain_digits, read_number, write_number

Exact = int | Fraction
"""A whole number is always an `int`."""

LONGEST_ITEM = 200
DECIMAL = r"[-+]?(?:[0-9]{1,30}(?:\.[0-9]{1,30})?|\.[0-9]{1,30})"
THROUGH = r"(?: ?(?:[-~]|\.\.(?!\.)) ?| (?:to|through|thru) )"
BY = r" (?:by|step|in steps of) "
QUOTED = rf'(?<![^\s,;，；、،؛(\[{{])(?:"(?:[^"\n]|""){{1,{LONGEST_ITEM}}}"|[“„«][^“”«»\n]{{1,{LONGEST_ITEM}}}[”“»])'

_LONGEST_SPACED = 50_000
_BREAKS = "\n\r\t\v\f\x85\u2028\u2029"
_NEVER_IN_A_NUMBER = f"[;；؛，、،{_BREAKS}]"
_THOUSANDS = r"[1-9][0-9]{0,2}(?:,[0-9]{3})+|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}"
_TIGHT_COMMA = r"[^\d\s],\S|\d,[^\d\s]"
_DOTS = r"(?:\.{3,9}|…{1,2}|⋯)"
_END = r"(?:[-+]?[0-9.]+|[a-z]|jack|queen|king|ace)"
# Not the tags of U+E0020 on, which are all that tells one flag from another.
_INVISIBLE = re.compile("[\xad\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff]")


def exact(number: Exact) -> Exact:
    return number.numerator if number.denominator == 1 else number


def plain(text: str) -> str:
    """`text` as patterns here expect it: in lower case, with ASCII digits, dashes and spaces."""
    return " ".join(plain_digits(visible(text).replace("\N{ARABIC DECIMAL SEPARATOR}", ".")).lower().split())


def visible(text: str) -> str:
    return text if text.isascii() else _INVISIBLE.sub("", text)


def number_in(text: str) -> Exact | None:
    """The number that `plain` text is, if it is one."""
    if not re.fullmatch(DECIMAL, text):
        return None
    return exact(Fraction(text)) if "." in text else int(text)


def quote(word: str) -> str:
    return '"' + word.replace('"', '""') + '"'


def unquote(text: str) -> str | None:
    """The word, exactly as it stands, if `text` is in quotes."""
    if text[:1] not in '"“„«' or not re.fullmatch(QUOTED, text):
        return None
    return text[1:-1].replace('""', '"') if text[0] == '"' else text[1:-1]


def outside_quotes(text: str, change: Callable[[str], str]) -> str:
    parts = re.split(f"({QUOTED})", text)
    return "".join(part if place % 2 else change(part) for place, part in enumerate(parts))


def has_breaks(text: str) -> bool:
    return bool(re.search(f"[{_BREAKS}]", text))


def one_line(text: str) -> str:
    """A pasted column, row or table of names and amounts as a list that means the same."""
    cells = _with_amounts(text) or [cell.strip() for cell in re.split(f"[{_BREAKS}]", text)]
    lines = [cell for cell in cells if cell]
    if len(lines) < 2:
        return " ".join(text.split())
    mark = "; " if any(re.search(r"\d,\d", line) for line in lines) else ", "
    return " ".join(mark.join(line.rstrip(",;") for line in lines).split())


def _with_amounts(text: str) -> list[str]:
    """The items of a table of two columns or two rows, less its headings and its total. Nothing if it is not one."""
    rows = [tuple(map(str.strip, line.split("\t"))) for line in text.splitlines() if line.strip()]
    for table in (rows, list(zip(*rows, strict=False))) if len(set(map(len, rows))) == 1 else ():
        if len(table[0]) == 2:
            body = table if table[0][1][:1].isdigit() else table[1:]
            pairs = [(name, amount) for name, amount in body if name and plain(name) != "total"]
            if len(pairs) > 1 and all(amount[:1].isdigit() for _, amount in pairs):
                # Beside numbers, the amounts may be more faces, so that is left to be asked.
                sure = not any(name[0].isdigit() for name, _ in pairs)
                return [f"{name} x{n}" if sure and n.isdecimal() else f"{name}: {n}" for name, n in pairs]
    return []


def split_list(text: str) -> list[str]:
    """The items, with no marks between thousands, and with `1, 2, ..., 9` as one range. Quotes stay on."""
    text = re.sub(r"(?<=[\d})\]])\.$", "", text.strip())
    # In round or square brackets, two numbers may be an interval or a pair.
    if (whole := re.fullmatch(r"(?:\w{1,9} ?= ?)?[{｛]([^{}]*)[}｝]|\[([^\[\]]*)\]|\(([^()]*,[^()]*)\)", text)) and (
        whole[1] or not re.fullmatch(r".[-\d. ]+[,;][-\d. ]+.", text)
    ):
        text = whole[1] or whole[2] or whole[3] or ""
    items = _items(text)
    return _without_dots([each for item in items for each in _spaced(item, alone=len(items) == 1)])


def in_region(text: str) -> str:
    """`0.5, 1` as the user would type it: `0,5; 1` in Germany."""
    if decimal_mark() == "." or not re.search(r"\d[.,]\d", text):
        return text
    decimal = re.compile(r"(?<![\d,])(?<!\d\.)(\d+)\.(\d+)(?!\.?\d)")
    return "; ".join(outside_quotes(item, lambda part: decimal.sub(r"\1,\2", part)) for item in _items(text))


def from_region(text: str, *, whole: bool = False) -> str:
    """The reverse of `in_region`. Where only `whole` numbers make sense, `7,11` is two of them in every region."""
    bare = re.sub(QUOTED, "q", text)
    if decimal_mark() == ".":
        # Semicolons are the habit of those whose points group thousands.
        marked = re.findall(r"\d+[.,]\d+", bare) if ";" in bare else []
        if marked and all(re.fullmatch(r"[1-9][0-9]{0,2}\.[0-9]{2}0", each) for each in marked):
            either = f"{marked[0].replace('.', '')} or {write_number(Fraction(marked[0]))}"
            raise InputError(f"“{marked[0]}” could mean two numbers. Type {either}.")
        return text
    listed = re.search(_TIGHT_COMMA, bare) or (whole and re.fullmatch(r"[-+\d., ]+", plain(bare)))

    def stored(run: re.Match[str]) -> str:
        if "," in run[0] and (listed or run[0].count(",") > 1):
            return ", ".join(map(_ungrouped, run[0].split(",")))
        return ".".join(map(_ungrouped, run[0].split(",")))

    return outside_quotes(text, lambda part: re.sub(r"(?<!\d)\d+(?:[.,]\d+)+", stored, part))


def _ungrouped(digits: str) -> str:
    if not re.fullmatch(r"[1-9][0-9]{0,2}(?:\.[0-9]{3})+", plain(digits)):
        return digits
    return write_number(read_number(digits), grouped=False).replace(",", ".")


def _items(text: str) -> list[str]:
    bare = re.sub(QUOTED, "q", text)
    runs = re.compile(r"(?<![\d.])\d+(?:,\d+)+")
    parted = bool(re.search(_NEVER_IN_A_NUMBER, bare.strip()))
    found = [plain(run) for run in runs.findall(bare)]
    grouped = any(",0" in run and re.fullmatch(_THOUSANDS, run) for run in found)
    tight = bool(re.search(_TIGHT_COMMA, bare)) or not all(re.fullmatch(_THOUSANDS, run) for run in found)

    def unmarked(run: re.Match[str]) -> str:
        """Commas that are left part the list."""
        first, *rest = (digits := plain(run[0])).split(",")
        if not re.fullmatch(_THOUSANDS, digits):
            return run[0].replace(",", ".") if parted and len(rest) == 1 else run[0]
        if ",0" in digits or ((parted or grouped) and not tight and len(first) < 3):
            return run[0].replace(",", "")
        between_ranges = plain(run.string[run.start() - 1 : run.start()] + run.string[run.end() :][:1]) == "--"
        if tight or between_ranges or len(rest) > 1 or len(first) == 3:
            return run[0]
        if len(first) == 2:
            raise InputError(f"“{run[0]}” could be one number or two. Write {first}{rest[0]}, or {first}, {rest[0]}.")
        return run[0].replace(",", "")

    def lines(part: str) -> str:
        # An ordinary space parts 100 200, but can only group 1 000.
        part = re.sub(r"(?<=\d)(?:['’٬\xa0\u2009\u202f](?=\d{3}(?!\d))| (?=000(?!\d)))", "", part)
        return re.sub(f"{_NEVER_IN_A_NUMBER}|,", "\n", runs.sub(unmarked, part))

    items = (item.strip() for item in outside_quotes(text, lines).split("\n"))
    return [outside_quotes(item, lambda part: re.sub(r"\s+", " ", part)) for item in items if visible(item).strip()]


def _spaced(item: str, *, alone: bool) -> list[str]:
    """`1 2 3`, `H T` and `3...9` are lists by themselves."""
    if not 2 <= len(item) <= _LONGEST_SPACED or item.isdecimal() or re.search(QUOTED, item):
        return [item]
    if re.fullmatch(r"[1-9] [0-9]{3}", plain(item)):
        raise InputError(f"“{item}” could be one number or two. Write it with no space, or with a comma and a space.")
    words = re.sub(f"({_DOTS})", r" \1 ", item).split()
    letters = sum(word.isalpha() for word in words)
    listed = rf"\.+|[a-z]|{DECIMAL}(?:-{DECIMAL})?"
    if all(re.fullmatch(listed, plain(word)) for word in words) and "x" not in plain(item).split()[1:2]:
        # Seat B 12 is one face, and so may H T be among others.
        named = letters == 1 and len(words) == 2 if alone else letters or len(words) == 2
        if (not named or re.search(_DOTS, item)) and not re.fullmatch(f"{DECIMAL}{THROUGH}{DECIMAL}", plain(item)):
            return words
    return [item]


def _without_dots(items: list[str]) -> list[str]:
    done: list[str] = []
    rest = iter(items)
    for item in rest:
        if not re.fullmatch(r"\.{2,9}|etc\.?", plain(item).replace("⋯", "...")):
            done.append(item)
            continue
        last, before = next(rest, ""), list[str]()
        while done and len(before) < 3 and re.fullmatch(_END, plain(done[-1])):
            before.insert(0, done.pop())
        kept, continued = _continued(before, last)
        done += [*kept, continued]
    return done


def _continued(before: list[str], last: str) -> tuple[list[str], str]:
    """Those of `before` that are no part of the run that ends at `last`, and that run as a range."""
    unclear = InputError("It is not clear what the dots stand for. Write a range, such as 1-10, A-E or 2-20 by 2.")
    if not before or not re.fullmatch(_END, plain(last)):
        raise unclear
    end = number_in(plain(last))
    numbers = [number for each in before if (number := number_in(plain(each))) is not None]
    if end is None or number_in(plain(before[-1])) is None:
        if len(before) > 1 and len(pair := plain("".join(before[-2:]))) == 2 and ord(pair[1]) - ord(pair[0]) != 1:
            raise unclear
        return before[:-1], f"{before[-1]} to {last}"
    steps = {after - number for number, after in pairwise(numbers)}
    step = steps.pop() if steps else 1 if end > numbers[-1] else -1
    if steps or not step or (end - numbers[-1]) * step <= 0 or (end - numbers[-1]) % step:
        raise unclear
    first = before[-len(numbers)]
    by = write_number(max(step, -step), grouped=False).replace(",", ".")
    return before[: -len(numbers)], f"{first} to {last} by {by}" if step > 0 else f"{last} to {first} by {by}"
