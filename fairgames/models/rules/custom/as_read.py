"""What stands beside a list that has been typed, to say how it was read."""

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from fairgames.common.errors import InputError
from fairgames.common.numbers import write_number
from fairgames.common.words import counted, isolated
from fairgames.games.custom.comparisons import LETTER
from fairgames.games.custom.faces import Face, is_double_zero, write_names
from fairgames.games.custom.formulas import PLACES
from fairgames.games.custom.limits import MOST_PIECES
from fairgames.games.custom.notation import comma_list, number_label
from fairgames.games.custom.pieces import Piece
from fairgames.games.custom.values import Values
from fairgames.games.custom.weights import REST
from fairgames.models.rules.custom.asking import words_for
from fairgames.models.rules.custom.conditions import ConditionDraft, read_reading
from fairgames.models.rules.custom.context import Context
from fairgames.models.rules.custom.counters import ChangeDraft, CounterDraft
from fairgames.models.rules.custom.renaming import mentions
from fairgames.models.rules.custom.steps import StepDraft
from fairgames.sheets.words.conditions import all_of, either, values_words

MOST_NAMED = 10
_LONGEST_TOLD = 100
# A mark that may part two numbers or lie within one, and the dots of 1, 2, ..., 9.
_EITHER_WAY = r"\d[,\s]\d|\d\.\d{3}|\.\.\.|…"


@lru_cache(maxsize=MOST_PIECES)
def faces_as_read(piece: Piece) -> str:
    """`1,000 faces, 1 to 1,000`, or `10 faces: “win”, “lose” ×9`. Only words are in quotes."""
    size, numbers = counted(piece.size, "face"), piece.numbers
    if piece.kind == "bag":
        size = f"{write_number(piece.size)} in all"
    if piece.chances:
        return comma_list([f"{_named(face, 1)} {piece.chance_label([face])}" for face in piece.faces[:MOST_NAMED]])
    parts = write_names([_named(face, face.weight) for face in piece.distinct], " to ")
    if piece.axes and max(piece.weights) == 1:
        parts = [_row_as_read(row, piece) for row in piece.headings[0]]
    elif len(parts) == 1 and len(numbers) > 1:
        return f"{size}, {write_number(numbers[0])} to {write_number(numbers[-1])}"
    if len(parts) <= MOST_NAMED:
        return f"{size}: {comma_list(parts)}"
    told = f"{size}: {comma_list([*parts[: MOST_NAMED - 2], '…', parts[-1]])}"
    words = sum(face.number is None for face in piece.distinct)
    return f"{told} ({counted(words, 'word')} among them)" if words and numbers else told


def the_rest(piece: Piece) -> str:
    """What it comes to, if a face has it."""
    return (
        f"The rest is {piece.chance_label([piece.faces[piece.chances.index(REST)]])}." if REST in piece.chances else ""
    )


def words_among_numbers(piece: Piece) -> str:
    """For rows, which show their faces already, but not which of them have no number."""
    words = [f"“{isolated(face.label)}”" for face in piece.distinct if face.number is None]
    return f"With no number: {', '.join(words[:MOST_NAMED])}" if words and piece.numbers else ""


def values_as_read(draft: ConditionDraft, context: Context) -> str:
    """Nothing, if a condition could only have been read one way and names no piece by its letter."""
    return ". ".join(filter(None, [_notation_as_read(draft, context), _zeros_as_read(draft, context)]))


def _zeros_as_read(draft: ConditionDraft, context: Context) -> str:
    """In roulette neither 0 nor 00 is even, but here 0 is, as in arithmetic."""
    if not re.search("odd|even", f"{draft.text}|{draft.values}".lower()):
        return ""
    with suppress(InputError):
        condition = draft.read(context)
        reading, thrown = condition.reading, context.thrown
        values = reading.counted or condition.values
        if reading.kind == "piece":
            thrown = (thrown[reading.places[0]],)
        of_faces = reading.counted or (len(thrown) == 1 and not reading.from_go and reading.formula is None)
        if (of_faces or reading.kind == "piece") and not values.words.isdisjoint({"odd", "even"}):
            return next(filter(None, (_taken(values, piece) for piece in thrown if not piece.secret)), "")
    return ""


def _taken(values: Values, piece: Piece) -> str:
    """`“even” takes 0, 2, 4, …, 36, but not 00`, of a piece that has both zeros."""
    zeros = [face for face in piece.distinct if face.number == 0 or is_double_zero(face.name)]
    taken = [isolated(face.label) for face in piece.distinct if values.holds(face)]
    if {is_double_zero(face.name) for face in zeros} != {True, False} or not taken:
        return ""
    held = [face.label for face in zeros if values.holds(face)]
    taken = [*held, *(label for label in taken if label not in held)]
    shown = taken if len(taken) <= MOST_NAMED else [*taken[:4], "…", taken[-1]]
    told = f"“{values.shown}” takes {comma_list(shown)}"
    left = [face.label for face in zeros if not values.holds(face)]
    return f"{told}, but not {either(left)}" if left else told


def _notation_as_read(draft: ConditionDraft, context: Context) -> str:
    with suppress(InputError):
        if LETTER.search(draft.values.lower()) and (compared := draft.read(context).compared):
            return _letters_as_read(compared.letters, context)
        if draft.kind == "formula" and (reading := draft.read(context).reading).remembers and reading.places:
            return _letters_as_read([each.text for each in reading.inputs], context)
    if not re.search(_EITHER_WAY, f"{draft.text}|{draft.values}"):
        return ""
    told = []
    with suppress(InputError):
        condition = draft.read(context)
        counted_faces = condition.reading.counted
        for text, values in ((draft.text, counted_faces), (draft.values, condition.values)):
            if values and re.search(_EITHER_WAY, text):
                said = values_words(values)
                told.append(f"Read as {counted(len(values.terms), 'value')}: {said[:_LONGEST_TOLD]}")
    return ". ".join(told)


def _letters_as_read(names: Sequence[str], context: Context) -> str:
    return ". ".join(f"{name} is {words_for(('piece', name), context.thrown)}" for name in names if name in PLACES)


def amounts_as_read(changes: Sequence[ChangeDraft], context: Context) -> str:
    """What the letters in their formulas stand for."""
    letters: list[str] = []
    for amount in (change.amount for change in changes if change.amount.kind == "formula"):
        with suppress(InputError):
            letters += (each.text for each in read_reading(*amount.key, context).inputs)
    return _letters_as_read(list(dict.fromkeys(letters)), context)


def changes_as_read(changes: Sequence[ChangeDraft]) -> str:
    """Nothing, unless one reads a counter that an earlier one changes."""
    stale = (
        it.name for at, it in enumerate(changes) if any(mentions(later.amount, it.name) for later in changes[at + 1 :])
    )
    return f"This uses {isolated(name)} as it was before the rule" if (name := next(stale, "")) else ""


def options_as_read(step: StepDraft) -> str:
    """Nothing, if each has a field of its own."""
    if len(step.offered) <= len(step.options):
        return ""
    names = write_names([_named(face, 1) for face in step.offered], " to ")
    return f"{counted(len(step.offered), 'option')}: {comma_list(names)[:_LONGEST_TOLD]}"


def jumps_as_read(draft: CounterDraft) -> str:
    """`2 ladders: 3 up to 11, 6 up to 17. 1 snake: 14 down to 4.`"""
    try:
        counter = draft.read()
    except InputError:
        return ""
    ladders = [f"{start} up to {end}" for start, end in counter.jumps if start < end]
    snakes = [f"{start} down to {end}" for start, end in counter.jumps if start > end]
    told = [
        f"{counted(len(it), noun)}: {comma_list(it)}." for noun, it in (("ladder", ladders), ("snake", snakes)) if it
    ]
    if off := [
        end
        for jump in counter.jumps
        for end in jump
        if counter.track and not min(0, counter.lowest) <= end <= counter.track
    ]:
        told.append(f"Square {off[0]} is off the board.")
    return " ".join(told)


def _row_as_read(row: Face, piece: Piece) -> str:
    """`“green” numbered 1 to 5`."""
    numbers = write_names([face.parts[1].label for face in piece.distinct if face.parts[0] == row], " to ")
    return f"{_named(row, 1)} numbered {all_of(numbers)[:_LONGEST_TOLD]}"


def _named(face: Face, times: int) -> str:
    if face.number is None or face.parts:
        name = f"“{isolated(face.label)}”"
    elif face.rank:
        name = f"{face.rank} of {face.suit}" if face.suit else face.rank
    else:
        name = number_label(face.number)
    return name if times == 1 else f"{name} ×{write_number(times)}"
