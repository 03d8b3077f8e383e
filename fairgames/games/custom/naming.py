"""The check that the words among some values name faces."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache

from fairgames.common.errors import InputError
from fairgames.games.custom.limits import MOST_PIECES
from fairgames.games.custom.pieces import Piece
from fairgames.games.custom.values import Values
from fairgames.games.devices import COLOURS


def check_named(
    values: Values, shown_by: Sequence[Piece], size: int, letters: frozenset[str] = frozenset(), noun: str = "face"
) -> None:
    pieces = list(dict.fromkeys(shown_by))
    if values.negated:
        _check_not_a_name(f"not {next(iter(values.parts))}", pieces)
    known = letters.union(*(piece.words & values.words for piece in pieces))
    if strays := values.strays(known, numbers=any(piece.numbers for piece in pieces)):
        from fairgames.games.custom.slips import face_advice

        advice = face_advice(strays[0], pieces, size, noun)
        raise InputError(f"No {noun} here is “{values.as_typed(strays[0])[:40]}”. {advice}")


def with_every_colour(thrown: Sequence[Piece]) -> tuple[Piece, ...]:
    """What events are checked against. Exercises ask for green from a bag of red and blue, and the answer is 0."""
    return tuple(map(_with_every_colour, thrown))


@lru_cache(maxsize=MOST_PIECES)
def _with_every_colour(piece: Piece) -> Piece:
    if not (piece.traits.cards or piece.axes or piece.words.isdisjoint(COLOURS)):
        absent = ((colour, 1) for colour in COLOURS if colour not in piece.words)
        with suppress(InputError):  # It may have no room for more faces.
            return Piece(piece.name, piece.kind, (*piece.contents, *absent), piece.put_back)
    return piece


def _check_not_a_name(name: str, pieces: Iterable[Piece]) -> None:
    """`not hit` may be a face. That does no harm if every other face is `hit`."""
    for piece in pieces:
        both = {name, name.removeprefix("not ")}
        if name in piece.words and any(len(both & face.words) != 1 for face in piece.faces):
            raise InputError(
                f"“{name}” is a face, but “not” in front means anything else. Give that face another name."
            )
