"""A counter as it stands typed, with its board; and what a rule does to one."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from enum import Enum
from typing import Self

from fairgames.common.errors import InputError, RulesError, at
from fairgames.common.names import same_name
from fairgames.common.numbers import read_count, read_number
from fairgames.games.custom import limits
from fairgames.games.custom.checks import check_amount
from fairgames.games.custom.counters import OTHER, GameCounter
from fairgames.games.custom.faces import Exact, exact
from fairgames.games.custom.notation import comma_list, decimal_text
from fairgames.games.custom.pieces import Piece
from fairgames.games.custom.play_checks import check_counters
from fairgames.games.custom.readings import Reading
from fairgames.games.lists import in_region, one_line
from fairgames.models.rules.custom.conditions import ConditionDraft, ReadingDraft, read_reading
from fairgames.models.rules.custom.context import Context
from fairgames.models.rules.draft import Row

USUAL_BOARD = "30"
_VALUE_WORDS = frozenset(
    [
        "more",
        "less",
        "fewer",
        "over",
        "under",
        "above",
        "below",
        "higher",
        "lower",
        "greater",
        "bigger",
        "smaller",
        "least",
        "most",
        "same",
        "the",
        "as",
        "of",
        "by",
        "from",
        "up",
        "no",
        "exactly",
        "equal",
        "multiple",
        "multiples",
        "divisible",
        "top",
        "bottom",
    ]
)
_JUMP = re.compile(r"(?:from )?(\d+) ?(?:(?:goes |up |down )*to|-+>|=>|[-–—→>=:]|(?<= )) ?(\d+)")
_BETWEEN_JUMPS = re.compile(r"(?:[ ,;.]|and\b|(?:snake|ladder)s?:?)*")


class CounterDraft(Row):
    """A counter as typed. `was` is the name by which formulas and values still know it.

    `homes` are the conditions that name its last square, which they know as `was_track`.
    """

    name: str
    was: str
    start: str = ""
    each: bool = False
    board: bool = False
    track: str = USUAL_BOARD
    has_jumps: bool = False
    jumps: str = ""
    was_track: str = USUAL_BOARD
    homes: tuple[ConditionDraft, ...] = ()
    lowest: str = "0"

    @classmethod
    def of(cls, counter: GameCounter) -> Self:
        start = _typed(counter.start) if counter.start else ""
        track = str(counter.track or USUAL_BOARD)
        jumps = comma_list([f"{_typed(start)} to {_typed(end)}" for start, end in counter.jumps])
        board = bool(counter.track)
        draft = cls(counter.name, counter.key, start, counter.each, board, track, board or bool(jumps), jumps, track)
        draft.lowest = str(counter.lowest)
        return draft

    def find_homes(self, conditions: Iterable[ConditionDraft]) -> None:
        asking = (each for each in conditions if self.board and self.was in each.text.lower())
        self.homes = tuple(each for each in asking if self.was_track in re.findall(r"\d+", each.values))

    def read(self) -> GameCounter:
        with at("start"):
            start = exact(read_number(self.start)) if self.start.strip() else 0
        with at("track"):
            track = read_count(self.track, 1, limits.LONGEST_TRACK) if self.board else 0
        with at("lowest"):
            lowest = read_number(self.lowest) if self.board and self.lowest.strip() else 0
            if lowest != int(lowest):
                raise InputError("The first square has a whole number, such as 0 or -5.")
        with at("jumps"):
            jumps = read_jumps(self.jumps) if self.has_jumps else ()
        return GameCounter(self.name.strip(), start, self.each, track, jumps, int(lowest))


def read_jumps(text: str) -> tuple[tuple[int, int], ...]:
    """Such as `3 to 11, 14 to 4`, `3-11; 14->4`, or two pasted columns."""
    said, jumps, place = " ".join(one_line(text).lower().split()), [], 0
    while (gap := _BETWEEN_JUMPS.match(said, place)) and gap.end() < len(said):
        if not (jump := _JUMP.match(said, gap.end())):
            rest = said[gap.end() :][:20]
            raise InputError(f"“{rest}” is not a snake or a ladder. Type where each begins and ends: 3 to 11, 14 to 4.")
        jumps.append((int(jump[1][:20]), int(jump[2][:20])))
        place = jump.end()
    return tuple(jumps)


def _typed(number: Exact) -> str:
    return in_region(decimal_text(number))


def check_name(name: str, counters: Iterable[str], pieces: Sequence[Piece], options: Sequence[Piece]) -> None:
    """Refuse one that means something else, as rules that used it would be changed along with the next keystroke."""
    if not name.strip():
        raise InputError("Give this counter a name.")
    if same_name(name) in _VALUE_WORDS:
        raise InputError(f"A counter cannot be called “{name}”, as rules use that word. Give it another name.")
    try:
        check_counters([*map(GameCounter, counters), GameCounter(name)], pieces, options)
    except RulesError as fault:
        raise InputError(fault.cause) from None


class Verb(Enum):
    """What a rule does to a counter."""

    SET = "set"
    ADD = "add"
    TAKE = "take"


class ChangeDraft(Row):
    """What a rule does to one counter, such as "add the die to turn". The `other` is the next player's."""

    counter: CounterDraft
    verb: Verb
    amount: ReadingDraft
    other: bool = False

    @classmethod
    def of(cls, counter: CounterDraft, value: Reading, *, other: bool) -> Self:
        """`turn + A` is an addition, if that would be written just so."""
        draft = cls(counter, Verb.SET, ReadingDraft.of(value, numbers=True), other)
        for verb, sign in ((Verb.ADD, "+"), (Verb.TAKE, "-")):
            name, _, rest = value.text.partition(f" {sign} ")
            with suppress(InputError):
                for text in (rest.removeprefix("(").removesuffix(")"), rest) if name == draft.name else ():
                    if _value(name, verb, amount := Reading(text)).text == value.text:
                        return cls(counter, verb, ReadingDraft.of(amount, numbers=True), other)
        return draft

    @property
    def name(self) -> str:
        return OTHER + self.counter.was if self.other else self.counter.was

    def typed(self) -> "TypedChange":
        return self.name, self.verb, self.amount.key


TypedChange = tuple[str, Verb, tuple[str, str]]


def read_change(change: TypedChange, context: Context) -> tuple[str, Reading]:
    name, verb, amount = change
    with at("text"):
        if name not in context.counters:
            raise InputError("Its counter is not in force yet.")
    value = read_reading(*amount, context)
    with at("text"):
        check_amount(value, context.thrown, context.scope, numeric=True)
        return name, _value(name, verb, value)


def _value(name: str, verb: Verb, amount: Reading) -> Reading:
    if verb is Verb.SET:
        return amount
    apart = verb is Verb.TAKE and amount.kind == "formula" and re.search("[-+−–]", amount.text)
    text = f"({amount.text})" if apart else amount.text
    return Reading(f"{name} {'+' if verb is Verb.ADD else '-'} {text}")
