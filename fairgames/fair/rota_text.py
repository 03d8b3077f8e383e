"""Reading a rota as volunteers type or paste it: names, messages, sign-up lists and spreadsheets."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from io import StringIO

from msgspec.structs import replace

from fairgames.common.errors import InputError
from fairgames.common.names import same_name
from fairgames.common.numbers import write_number
from fairgames.common.words import isolated
from fairgames.fair.fair import Fair
from fairgames.fair.occasion import read_opening_hours, write_opening_hours
from fairgames.fair.rota import DAY, Rota, Shift, Span

LONGEST_PASTE = 50_000
# Setting up and clearing away may be this far outside the hours. Anything further is a slip, or a phone number.
LEEWAY = 4 * 60
_CLOCK = r"(?:(?:12 ?)?(?:noon|midday)|[0-9]{1,2}(?:[:.h]?[0-5][0-9])?(?: ?[ap]\.?m\b\.?)?)"
_SPAN = re.compile(rf"(?<![\w.-])((?:from )?{_CLOCK} ?(?:[-–—]|to|till|until) ?{_CLOCK}|all day)(?![\w-])", re.I)
_BETWEEN = re.compile(r"[,;\n\t]")
_AND = re.compile(r" and |[&+/]", re.I)
_BULLET = re.compile(r"^\s*(?:[0-9]+[.)] |[-–•*] )", re.M)
_NOBODY = {"tbc", "tba", "tbd", "none", "nobody", "x", "needed", "vacant", "anyone"}
_TITLES = {"mr", "mrs", "ms", "miss", "dr"}


def slots_of(fair: Fair) -> list[Span]:
    """The hours in slots, and one more at either end if anyone helps then."""
    if not fair.hours:
        return []
    (opens, closes), shifts = fair.hours, [shift for stall in fair.stalls for shift in stall.rota.shifts]
    slots = [(start, min(closes, start + fair.slot)) for start in range(opens, closes, fair.slot)]
    before = min([opens, *(it.start for it in shifts)]), opens
    after = closes, max([closes, *(it.end for it in shifts)])
    return [span for span in (before, *slots, after) if span[0] < span[1]]


def write_names(rota: Rota, slot: Span) -> str:
    """Whoever is there for only a part of the slot has their times."""
    return ", ".join(
        it.name if (it.start, it.end) == slot else f"{it.name} ({write_opening_hours((it.start, it.end))})"
        for it in sorted(rota.during(slot), key=lambda it: (it.start, it.end, same_name(it.name)))
    )


def with_names(fair: Fair, place: int, slot: Span, text: str) -> Fair:
    """These names take the place of those in the slot. One with times of its own may reach beyond it."""
    rota = fair.stalls[place].rota.cleared(slot).plus(_shifts(text, slot, fair))
    return with_rota(fair, place, rota)


def with_rota(fair: Fair, place: int, rota: Rota) -> Fair:
    return fair.with_stall(place, replace(fair.stalls[place], rota=rota))


def without_names(fair: Fair) -> Fair:
    return replace(fair, stalls=tuple(replace(stall, rota=stall.rota.nameless) for stall in fair.stalls))


def with_pasted(fair: Fair, place: int, slot: Span, text: str) -> Fair:
    """Stalls and times that the text names decide where it goes; otherwise it begins at this stall and slot."""
    if len(text) > LONGEST_PASTE:
        raise InputError(f"That is too long for a rota: the limit is {write_number(LONGEST_PASTE)} characters.")
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ").strip("\n\ufeff")
    rows = [[cell.strip() for cell in row] for row in csv.reader(StringIO(text), delimiter="\t")] or [[]]
    width = max(map(len, rows))
    rows = [[*row, *[""] * (width - len(row))] for row in rows]
    for table in (rows, [list(column) for column in zip(*rows, strict=True)]) if width > 1 and rows[1:] else ():
        times = [_heading(cell, fair) for cell in table[0][1:]]
        if any(times) and _any_stall([row[0] for row in table[1:]], fair) and not _any_stall(table[0], fair):
            return _with_table(fair, table[1:], times)
    if any(_named_stall(line, fair) for line in text.split("\n")):
        listed = any(_heading(cell, fair) for row in rows for cell in row) or width < 3
        if listed or any(_stall(row[0], fair) is None for row in rows):
            return _with_lines(fair, text)
        return _with_table(fair, rows, _onward(fair, slot, width - 1))
    if width < 2:
        return with_names(fair, place, slot, text)
    if place + len(rows) > len(fair.stalls):
        raise InputError(f"That has {len(rows)} rows, which run past the last stall. Paste it higher up.")
    slots = _onward(fair, slot, width)
    for at, row in enumerate(rows, place):
        for span, cell in zip(slots, row, strict=True):
            fair = with_names(fair, at, span, cell)
    return fair


def _onward(fair: Fair, slot: Span, count: int) -> list[Span]:
    if len(slots := [it for it in slots_of(fair) if it >= slot][:count]) < count:
        raise InputError(f"That has {count} columns of names, which run past the last slot. Copy its times with it.")
    return slots


def _with_table(fair: Fair, rows: Sequence[Sequence[str]], times: Sequence[Span | None]) -> Fair:
    """A row with no stall of its own belongs to the one above. A column with no time, such as Needs, is left out."""
    cells: dict[tuple[int, Span], list[str]] = {}
    place = None
    for title, *names in filter(any, rows):
        if (place := _stall(title, fair) if title else place) is None:
            raise InputError(f"No stall here is called “{isolated(title[:60])}”. Rename or add it, and paste again.")
        for span, cell in zip(times, names, strict=True):
            if span:
                cells.setdefault((place, span), []).append(cell)
    for (place, span), names in cells.items():
        fair = with_names(fair, place, span, "\n".join(names))
    return fair


def _with_lines(fair: Fair, text: str) -> Fair:
    """They add to the rota. A stall alone on its line heads those below, and a name with no time is for all day."""
    all_day, heading = fair.hours or (0, DAY), None
    for line in filter(str.strip, text.split("\n")):
        place, rest = _named_stall(line, fair) or (heading, line)
        if rest == line and "\t" in line and not _SPAN.search(line) and not text.split("\n").index(line):
            continue  # the headings of a sign-up list
        if place is None or (rest == line and re.match(r"[^\d:]+:(?![0-9])", line) and not _SPAN.match(line.strip())):
            raise InputError(f"“{isolated(line.strip()[:60])}” names no stall here. Put that right, and paste again.")
        shifts = list(_shifts(rest, all_day, fair))
        if rest != line:
            heading = None if shifts else place
        fair = with_rota(fair, place, fair.stalls[place].rota.plus(shifts))
    return fair


def _plain(title: str) -> str:
    return re.sub(r"[\W_]+", "", same_name(title))


def _stall(cell: str, fair: Fair) -> int | None:
    return next((at for at, it in enumerate(fair.stalls) if _plain(cell) and _plain(it.title) == _plain(cell)), None)


def _any_stall(cells: Sequence[str], fair: Fair) -> bool:
    return any(_stall(cell, fair) is not None for cell in cells)


def _named_stall(line: str, fair: Fair) -> tuple[int, str] | None:
    """The stall that a line names, and the rest of the line."""
    for place, stall in sorted(enumerate(fair.stalls), key=lambda it: -len(it[1].title)):
        words = "[ -]?".join(map(re.escape, re.split("[ -]+", stall.title)))
        # The 2 of `Tombola 2-3` is a time, even if there is a Tombola 2.
        if found := re.search(rf"(?:\b(?:on|at) )?(?:\bthe )?(?<!\w){words}(?!\w|(?<=\d)[-–:.]\d)", line, re.I):
            return place, f"{line[: found.start()]}, {line[found.end() :]}"
    return None


def _heading(cell: str, fair: Fair) -> Span | None:
    """The time that a cell holds and nothing else. One with no end lasts a slot."""
    with suppress(InputError):
        if _SPAN.fullmatch(cell):
            return _span(cell, fair)
        if re.fullmatch(_CLOCK, cell, re.I) and re.search("[^0-9]", cell):
            start, _ = read_opening_hours(f"{cell}-24:00") or (0, 0)
            return start, min(DAY, start + fair.slot)
    return None


def _span(text: str, fair: Fair) -> Span:
    assert fair.hours
    opens, closes = fair.hours
    with suppress(InputError):
        start, end = fair.hours if text.lower() == "all day" else read_opening_hours(text) or fair.hours
        # At an evening fair, 7-8 is in the evening.
        for later in (0, DAY // 2):
            if opens - LEEWAY <= start + later and end + later <= min(DAY, closes + LEEWAY):
                return start + later, end + later
    raise InputError(f"“{text}” is not a time at this fair, which is open {write_opening_hours(fair.hours)}.")


def _shifts(text: str, usual: Span, fair: Fair) -> Iterator[Shift]:
    """A time belongs to the name before it or, if its line begins with one, to the names after it."""
    for line in _BULLET.sub("", text).split("\n"):
        first, *rest = _SPAN.split(line)
        spans, texts = [_span(each, fair) for each in rest[::2]], [first, *rest[1::2]]
        if not _groups(first):
            for span, after in zip(spans, texts[1:], strict=True):
                yield from (Shift(name, *span) for group in _groups(after) for name in group)
            continue
        last: list[str] = []
        for own, before in zip([*spans, None], texts, strict=True):
            groups = _groups(before)
            if own:
                last = groups.pop() if groups else last
                yield from (Shift(name, *own) for name in last)
            yield from (Shift(name, *usual) for group in groups for name in group)


def _groups(text: str) -> list[list[str]]:
    """The names between commas. Those that `and` joins go together."""
    groups = []
    for part in _BETWEEN.split(text):
        names = [name for name in map(_name, _AND.split(f" {part} ")) if name]
        for at, name in enumerate(names[:-1]):
            if name.lower().rstrip(".") in _TITLES:
                names[at] = f"{name} {names[at + 1].split()[-1]}"
        groups.append(names)
    return list(filter(None, groups))


def _name(text: str) -> str:
    name = " ".join(text.split()).strip(' :-–—|"').lstrip(") :-–—").rstrip("( :-–—")
    return name if re.search(r"[^\W\d_]", name) and same_name(name) not in _NOBODY else ""
