"""A name for an event, from what it says: `Total 7`, `First red`, `Double`."""

from collections.abc import Iterable, Sequence
from itertools import count

from fairgames.common.names import unused_name
from fairgames.common.words import capitalized
from fairgames.games.custom.questions import Event
from fairgames.games.custom.steps import Condition
from fairgames.models.rules.custom.conditions import ConditionDraft
from fairgames.models.rules.custom.one_each import ONE_EACH
from fairgames.models.rules.custom.pieces import PIECE_WORDS
from fairgames.models.rules.custom.values import Thrown
from fairgames.sheets.diagrams.words import ORDINALS
from fairgames.sheets.words.conditions import values_words

# This leaves room for a number, should the name be taken.
LONGEST = 34
_PHRASES = {"all alike": "same", "all different": "different", "some alike": "some the same", "all in a run": "run"}


def suggested_name(event: Event, drafts: Sequence[ConditionDraft], thrown: Thrown) -> str:
    if pair := next((draft for draft in drafts if draft.kind == ONE_EACH), None):
        parts = [f"{pair.text.strip()} and {pair.values.strip()}", *(["and more"] if len(drafts) > 1 else [])]
    else:
        parts = [_part(condition, draft.kind, thrown) for condition, draft in zip(event.when, drafts, strict=True)]
    name = capitalized(", ".join(parts) or f"reaches {event.step}")
    return name if len(name) <= LONGEST else f"{name[: LONGEST - 1].rstrip()}…"


def free_name(name: str, taken: Iterable[str]) -> str:
    """A bare number after it would read as one of its values."""
    return unused_name(name, taken, (f"{name} ({number})" for number in count(2)))


def _part(condition: Condition, kind: str, thrown: Thrown) -> str:
    reading, values = condition.reading, values_words(condition.values)
    if kind == "all alike" and len(thrown) == 2 and all(piece.kind == "die" for piece in thrown):
        return "double"
    if kind in _PHRASES:
        return _PHRASES[kind]
    if reading.counted:
        faces = values_words(reading.counted)
        return f"{values} {faces}" if faces[0].isalpha() else f"{values} showing {faces}"
    if kind != "piece":
        return (
            f"{reading.shown} {values}"
            if reading.shown.isalpha() and not reading.formula
            else f"{reading.shown} is {values}"
        )
    if len(thrown) > 1:
        place = reading.places[0]
        if [piece.kind for piece in thrown].count(thrown[place].kind) == 1:
            noun = "pick" if thrown[place].axes else PIECE_WORDS[thrown[place].kind].noun
            return f"{noun} is {values}"
        return f"{ORDINALS[place] if place < len(ORDINALS) else reading.text} is {values}"
    return values if values[0].isalpha() else f"shows {values}"
