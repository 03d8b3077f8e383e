"""“One is red and the other is blue”, which a file says with a count of each."""

from collections.abc import Sequence

from fairgames.common.errors import InputError
from fairgames.games.custom.readings import Reading
from fairgames.games.custom.scope import Scope
from fairgames.games.custom.steps import Condition
from fairgames.games.custom.values import Values
from fairgames.models.rules.custom.values import Thrown, faces_in

ONE_EACH = "one each"


def as_counts(one: Values, other: Values, thrown: Thrown, scope: Scope) -> tuple[Condition, ...]:
    """Where a face can be both, as a 6 is even, each must come up and nothing else may."""
    if len(thrown) != 2:
        raise InputError("“One” and “the other” need a throw of two pieces.")
    if Reading(f"count {one.text}").about(scope).names or Reading(f"count {other.text}").about(scope).names:
        raise InputError("Name faces here. For a counter, ask for the count of it.")
    if _apart(one, other, thrown):
        return _count(one.text, "1"), _count(other.text, "1")
    either = dict.fromkeys(face.written for face in faces_in(thrown) if one.holds(face) or other.holds(face))
    return _count(one.text, "1+"), _count(other.text, "1+"), _count(", ".join(either), "2")


def as_one_each(when: Sequence[Condition], thrown: Thrown) -> tuple[Values, Values] | None:
    """What the one and the other are, if `when` begins with the two counts that say so."""
    counts = [each.reading.counted for each in when[:2] if each.values.text == "1" and not each.reading.names]
    one, other = counts if len(counts) == len(thrown) == 2 else (None, None)
    return (one, other) if one and other and _apart(one, other, thrown) else None


def _apart(one: Values, other: Values, thrown: Thrown) -> bool:
    return not any(one.holds(face) and other.holds(face) for face in faces_in(thrown))


def _count(faces: str, times: str) -> Condition:
    return Condition(Reading(f"count {faces}"), Values(times))
