"""The pieces of a custom game in a rules file."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from math import prod

from msgspec.structs import replace

from fairgames.common.errors import InputError, RulesError, at
from fairgames.common.names import same_name
from fairgames.files.tables import Number, Shape, Table, exact, given, read_each, shaped
from fairgames.games.custom.faces import name_key, read_contents, read_name, whole_number, write_list, write_names
from fairgames.games.custom.limits import MOST_FACES_IN_ALL
from fairgames.games.custom.notation import decimal_text
from fairgames.games.custom.pieces import DOORS, MOST_AXES, PEGS, Axes, Piece, check_size
from fairgames.games.custom.weights import Weight, read_weight

_OTHER_KINDS = {"dice": "die", "coins": "coin", "wheel": "spinner", "card": "cards", "deck": "cards"}
_OTHER_KINDS |= {"door": DOORS, "boxes": DOORS}


class _Piece(Shape, kw_only=True):
    """An entry of `[pieces]`."""

    kind: str
    faces: int | str | list[Number] | dict[str, object] | None = None
    rows: int | None = None
    put_back: str = ""
    secret: bool = False
    tried: bool = False


def read_pieces(tables: Table) -> tuple[Piece, ...]:
    pieces: list[Piece] = []
    faces = 0
    for name, table in tables.items():
        with at("pieces", name[:40]):
            pieces.append(_read_piece(name.strip(), shaped(table, _Piece)))
        # A few letters of text can name thousands of faces. These are already enough for the game to refuse.
        if (faces := faces + len(pieces[-1].contents)) > MOST_FACES_IN_ALL:
            break
    return tuple(pieces)


def _read_piece(name: str, piece: _Piece) -> Piece:
    kind, put_back = _OTHER_KINDS.get(same_name(piece.kind), same_name(piece.kind)), same_name(piece.put_back)
    if kind != PEGS and piece.rows is not None:
        raise RulesError("Only pegs have rows.", "rows")
    made = _read_pegs(name, put_back, piece) if kind == PEGS else _read_faced(name, kind, put_back, piece)
    return replace(made, tried=True) if piece.tried else made


def _read_pegs(name: str, put_back: str, piece: _Piece) -> Piece:
    if piece.rows is None or piece.faces is not None:
        raise RulesError("Pegs have rows in place of faces, as in rows = 8.", "rows")
    return replace(Piece.of_pegs(name, piece.rows, piece.secret), put_back=put_back)


def _read_faced(name: str, kind: str, put_back: str, piece: _Piece) -> Piece:
    if _is_nested(piece.faces):
        with at("faces"):
            axes, cells = _read_table(piece.faces, cards=kind == "cards")
        return Piece.of_table(name, kind, axes, cells, put_back, piece.secret)
    with at("faces"):
        faces = () if piece.faces is None else _read_faces(piece.faces, cards=kind == "cards")
    return Piece.of(name, kind, faces, put_back, piece.secret)


def _is_nested(faces: object) -> bool:
    return isinstance(faces, dict) and any(isinstance(each, dict | list) for each in faces.values())


def _read_faces(faces: object, *, cards: bool) -> Sequence[tuple[str, Weight]]:
    listed: Sequence[tuple[str, Weight]]
    if isinstance(faces, dict):
        listed = [(name.strip(), _read_weight(weight, name)) for name, weight in faces.items()]
    elif isinstance(faces, list) and not any(isinstance(face, bool | dict | list) for face in faces):
        listed = [(str(face).strip(), 1) for face in faces]
    elif isinstance(faces, str):
        listed = read_contents(faces, cards=cards)
    else:
        raise InputError('List the faces. For a die of 8 sides, write "1-8".')
    if not listed:
        raise InputError("This piece needs at least one face.")
    check_size(len(listed))
    if isinstance(faces, str):
        return listed
    return read_each(listed, "face", lambda face: (read_name(face[0], cards=cards), face[1]))


def _read_weight(weight: object, face: str) -> Weight:
    if type(weight) is int:
        return weight
    with at(face[:40]):
        return read_weight(decimal_text(exact(weight)) if isinstance(weight, float) else str(weight), stored=True)


def _read_table(faces: object, *, cards: bool) -> tuple[Axes, list[Weight]]:
    """A cell that is left out has none."""
    axes: list[dict[str, str]] = []
    cells: dict[tuple[str, ...], Weight] = {}
    for parts, weight in _cells(faces, (), cards):
        axes = axes or [{} for _ in parts]
        if len(parts) != len(axes):
            raise RulesError("Every row of a table must be nested as deeply as the first.", parts[0])
        keys = tuple(map(name_key, parts))
        if keys in cells:
            raise InputError(f"“{' '.join(parts)}” is listed twice.")
        for axis, key, part in zip(axes, keys, parts, strict=True):
            axis.setdefault(key, part)
        cells[keys] = weight
        check_size(prod(map(len, axes)))
    return tuple(tuple(axis.values()) for axis in axes), [cells.get(keys, 0) for keys in product(*axes)]


def _cells(faces: object, within: tuple[str, ...], cards: bool) -> Iterator[tuple[tuple[str, ...], Weight]]:
    if isinstance(faces, dict) and _is_nested(faces) and len(within) + 1 < MOST_AXES:
        for name, row in faces.items():
            with at(name[:40]):
                if not isinstance(row, dict | list | str):
                    raise InputError("Give this row its columns too, as in { walks = 36, bus = 14 }.")
                yield from _cells(row, (*within, read_name(name, cards=cards)), cards)
        return
    listed = _read_faces(faces, cards=cards)
    if all(weight == 1 for _, weight in listed):
        listed = list(Counter(name for name, _ in listed).items())
    yield from (((*within, name), weight) for name, weight in listed)


def write_piece(piece: Piece) -> Table:
    return given(
        kind=piece.kind,
        faces=not (piece.is_usual or piece.rows) and _write_faces(piece),
        rows=piece.rows,
        put_back=piece.traits.drawn_from and piece.put_back,
        secret=piece.secret,
        tried=piece.tried,
    )


def _write_faces(piece: Piece) -> object:
    names = [name for name, _ in piece.contents]
    if piece.chances or piece.axes or any(weight != 1 for weight in piece.weights):
        return _nested(piece.axes or [names], iter(piece.typed_weights))
    text = write_list(names, cards=piece.traits.cards) if len(write_names(names)) < len(names) else None
    return text or list(map(plainly, names))


def _nested(axes: Sequence[Sequence[str]], weights: Iterator[Weight]) -> object:
    return {name: _nested(axes[1:], weights) for name in axes[0]} if axes else next(weights)


def plainly(text: str) -> int | str:
    """A whole number needs no quotes."""
    number = whole_number(text)
    return number if number is not None and str(number) == text else text
