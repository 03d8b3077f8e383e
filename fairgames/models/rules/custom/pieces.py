"""A piece as it stands in the form: its faces as one typed list, as rows that each have a weight, or as a table."""

from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from itertools import chain, count
from typing import NamedTuple, Self

from msgspec.structs import replace

from fairgames.common.errors import InputError, at
from fairgames.common.names import numbered_names, same_name, unused_name
from fairgames.common.numbers import read_count
from fairgames.games.custom.faces import name_key, read_contents, read_name, whole_number, write_list
from fairgames.games.custom.limits import MOST_PIECES, MOST_WEIGHT
from fairgames.games.custom.pieces import DOORS, EACH_DRAW, MOST_ROWS, PEGS, PIECE_KINDS, Piece
from fairgames.games.custom.weights import REST, Weight, counts_among, read_weight, weight_label
from fairgames.games.lists import from_region, in_region, number_in, plain, quote, unquote
from fairgames.models.rules.custom.table import TableDraft
from fairgames.models.rules.custom.two_way import read_two_way
from fairgames.models.rules.devices import COLOURS
from fairgames.models.rules.draft import NamedDraft, Row, read_each

# More faces than this are easier to read as a list, and a list of more repeats than this is not.
MOST_IN_ROWS = 12
# A longer line is slow to draw, and of no use to type in. A field would also cut one of 32,768 letters short.
LONGEST_LIST = 5_000
MOST_REPEATS = 100


class PieceWords(NamedTuple):
    """The words for one kind of piece.

    `one` and `many` follow a count; `{}` in `own_one` and `own_many` is a name that cannot stand alone.
    `noun` follows "the first". `face` and `weight` head its rows.
    """

    one: str
    many: str
    own_one: str
    own_many: str
    another: str
    noun: str
    face: str
    weight: str


PIECE_WORDS = {
    "coin": PieceWords("coin", "coins", "", "", "a different coin", "coin", "side", "Weight"),
    "die": PieceWords("die", "dice", "", "", "a different die", "die", "face", "Weight"),
    "spinner": PieceWords("spinner", "spinners", "", "", "a different spinner", "spin", "sector", "Size"),
    "bag": PieceWords(
        "ball from a bag",
        "balls from a bag",
        "from {}",
        "from {}",
        "from another bag",
        "ball",
        "colour",
        "How many",
    ),
    "cards": PieceWords(
        "card", "cards", "card from {}", "cards from {}", "from another pack", "card", "card", "How many"
    ),
    "skill": PieceWords(
        "throw of skill",
        "throws of skill",
        "go at {}",
        "goes at {}",
        "a different throw of skill",
        "throw",
        "outcome",
        "How often",
    ),
    DOORS: PieceWords(
        "door at random",
        "doors at random",
        "door of {}",
        "doors of {}",
        "from other doors",
        "door",
        "door",
        "Weight",
    ),
    PEGS: PieceWords(
        "ball through pegs",
        "balls through pegs",
        "ball through {}",
        "balls through {}",
        "through other pegs",
        "ball",
        "slot",
        "Paths",
    ),
}


def shows_colours(piece: Piece) -> bool:
    return all(same_name(name) in (*COLOURS, "grey", "gray") for name, _ in piece.contents)


class PieceDraft(Row):
    """A piece as typed: its faces are its `table`, the rows `faces` if it is `weighted`, or else the text `listed`.

    `good` is the piece as it last made sense. A `total` turns the rest, or a probability, into a count.
    A Galton board has only its `rows` of pegs.
    """

    name: str
    kind: str
    put_back: str
    secret: bool
    weighted: bool
    listed: str
    faces: list[NamedDraft]
    good: Piece
    spare: bool = False
    table: TableDraft | None = None
    total: str = ""
    rows: str = ""
    tried: bool = False

    @classmethod
    def of(cls, piece: Piece, *, as_list: bool = False) -> Self:
        draft = cls._of_faces(piece)
        if as_list and draft.weighted and draft.can_switch_form():
            draft.switch_form()
        draft.rows, draft.tried = str(piece.rows or ""), piece.tried
        return draft

    @classmethod
    def _of_faces(cls, piece: Piece) -> Self:
        if piece.axes:
            table = TableDraft.of(piece.axes, piece.typed_weights)
            return cls(piece.name, piece.kind, piece.put_back, piece.secret, True, "", [], piece, table=table)
        few = not piece.traits.usual and piece.kind != DOORS and len(piece.contents) <= MOST_IN_ROWS
        few = few and not (piece.traits.drawn_from and len(piece.numbers) == piece.size)
        text = None if few or any(weight != 1 for weight in piece.typed_weights) else _as_list(piece)
        faces = _rows(_typed_faces(piece)) if text is None else []
        return cls(piece.name, piece.kind, piece.put_back, piece.secret, text is None, text or "", faces, piece)

    def read(self) -> Piece:
        if self.kind == PEGS:
            with at("rows"):
                rows = read_count(self.rows, 1, MOST_ROWS)
            return Piece.of_pegs(self.name.strip(), rows, self.secret)
        piece = self._read(self.put_back)
        return replace(piece, tried=True) if self.tried else piece

    def _read(self, put_back: str) -> Piece:
        if self.table:
            with at("faces"):
                axes, cells = self.table.read(cards=PIECE_KINDS[self.kind].cards)
            return _table_piece(self.name.strip(), self.kind, axes, cells, put_back, self.secret)
        faces = tuple((row.name, row.number) for row in self.faces) if self.weighted else self.listed
        return _read_piece(self.name.strip(), self.kind, faces, put_back, self.secret, self._total())

    def takes_total(self) -> bool:
        """Whether how many there are in all could decide its counts."""
        typed = self._typed_chances()
        return typed == {REST} or bool(typed and PIECE_KINDS[self.kind].drawn_from)

    def _typed_chances(self) -> set[str]:
        rows = self.faces if self.weighted and not self.table else []
        return set(map(_chance_in, {row.number for row in rows})) - {""}

    def _total(self) -> str | None:
        """None if it has no part. Beside counts the rest needs one, but for a certain 1 among probabilities."""
        if self.total.strip() and self.takes_total():
            return self.total
        certain = self.good.chances and {row.number.strip() for row in self.faces if not _chance_in(row.number)} <= {
            "0",
            "1",
        }
        return "" if self._typed_chances() == {REST} and not certain else None

    def rest_count(self) -> int | None:
        """What the total leaves for the rest, if it does."""
        rows = self.faces if self._total() else []
        places = [place for place, row in enumerate(rows) if _chance_in(row.number) == REST]
        with suppress(InputError):
            return self.read().weights[places[0]] if places else None
        return None

    def has_chances(self) -> bool:
        """Whether any weight is typed as a probability, though they may not yet come to 1."""
        if self.table:
            return any(_chance_in(cell.text) for row in self.table.rows() for cell in row)
        if self.weighted:
            return bool(self._typed_chances()) and self._total() is None
        with suppress(InputError):
            return bool(self._read(EACH_DRAW).chances)
        return False

    def switch_table(self) -> None:
        """Its faces become the rows of a table, or a table's rows become its faces."""
        piece = self.good
        if self.table:
            rows = [[face for face in piece.faces if face.parts[0] == row] for row in piece.headings[0]]
            sums = (
                piece.chance_label(row) if piece.chances else weight_label(sum(face.weight for face in row))
                for row in rows
            )
            names = list(map(in_region, piece.axes[0]))
            self.faces[:] = map(NamedDraft, names, names, sums)
            self.table = None
        elif piece.axes:
            self.table = TableDraft.of(piece.axes, piece.typed_weights)
        else:
            faces = _merged_faces(piece)
            cells = [cell for _, weight in faces for cell in (weight, 0)]
            self.table = TableDraft.of((tuple(name for name, _ in faces), ("column 1", "column 2")), cells)
        self.weighted = True

    def can_switch_form(self) -> bool:
        return not self.weighted or _as_list(self.good) is not None

    def switch_form(self) -> None:
        """From a list to rows, or back. Faces of two parts have their weights in a table."""
        if self.good.axes and not self.weighted:
            self.switch_table()
            return
        if self.weighted:
            self.listed = _as_list(self.good) or ""
        else:
            self.faces[:] = _rows(_merged_faces(self.good))
        self.weighted = not self.weighted

    def add_face(self) -> None:
        last = whole_number(self.faces[-1].name.strip())
        ideas = COLOURS if last is None and self.kind != "skill" else ()
        names = chain(ideas, map(str, count((last or 0) + 1)))
        name = unused_name(next(names), (row.name for row in self.faces), names)
        weight: Weight = 1
        if self.has_chances() or self._total():
            # Whatever the others come to, they then go on making sense.
            weight = 0 if any(_chance_in(row.number) == REST for row in self.faces) else REST
        self.faces += _rows([(name, weight)])

    def take_renamings(self) -> dict[str, str]:
        """The faces renamed since the last call, by their old `name_key`."""
        names = {}
        rows = self.faces if self.weighted else []
        for row in self.table.headings if self.table else rows:
            if row.was != row.name:
                # A number in a rule is as likely to be a total as a face.
                if number_in(plain(was := from_region(row.was.strip()))) is None or was.startswith("00"):
                    names[name_key(was)] = read_name(from_region(row.name), cards=self.good.traits.cards)
                row.was = row.name
        return names


def free_name(stem: str, taken: Iterable[str]) -> str:
    """`stem`, or else the same with the next number that is free: Point 4 gives Point 5."""
    words, _, last = stem.rpartition(" ")
    words, first = (words, int(last)) if words and last.isdecimal() else (stem, 2)
    return unused_name(stem, taken, numbered_names(words[:34], first))


def _rows(faces: Iterable[tuple[str, Weight]]) -> list[NamedDraft]:
    return [NamedDraft(in_region(name), in_region(name), weight_label(weight)) for name, weight in faces]


def _typed_faces(piece: Piece) -> list[tuple[str, Weight]]:
    return [(name, weight) for (name, _), weight in zip(piece.contents, piece.typed_weights, strict=True)]


def _merged_faces(piece: Piece) -> list[tuple[str, Weight]]:
    return _typed_faces(piece) if piece.chances else [(face.written, face.weight) for face in piece.distinct]


def _chance_in(text: str) -> str:
    """Nothing, unless it is a probability."""
    with suppress(InputError):
        return weight if isinstance(weight := read_weight(text), str) else ""
    return ""


_table_piece = lru_cache(maxsize=2 * MOST_PIECES)(Piece.of_table)


@lru_cache(maxsize=MOST_PIECES)
def _as_list(piece: Piece) -> str | None:
    """None if no list says the same, in a line that is not too long."""
    text = _listed(piece)
    return text if text and len(text) <= LONGEST_LIST else None


def _listed(piece: Piece) -> str | None:
    if piece.chances:
        listed = ", ".join(f"{name}: {weight}" for name, weight in _typed_faces(piece))
        with suppress(InputError):
            if list(read_contents(listed, cards=piece.traits.cards)) == _typed_faces(piece):
                return in_region(listed)
        return None
    if not all(piece.weights) or sum(weight - 1 for weight in piece.weights) > MOST_REPEATS:
        return None
    names = [name for name, weight in piece.contents for _ in range(weight)]
    text = write_list(names, cards=piece.traits.cards)
    if text and _is_two_way(text):
        # These are plain names, and must not become a table by being shown.
        text = ", ".join(name if unquote(name) else quote(name) for name in names)
    return text and in_region(text)


def _is_two_way(text: str) -> bool:
    with suppress(InputError):
        return read_two_way(text) is not None
    return True


@lru_cache(maxsize=2 * MOST_PIECES)
def _read_piece(
    name: str, kind: str, faces: str | tuple[tuple[str, str], ...], put_back: str, secret: bool, total: str | None
) -> Piece:
    cards = PIECE_KINDS[kind].cards
    with at("faces"):
        table = read_two_way(from_region(faces), cards=cards) if isinstance(faces, str) else None
    if table:
        return Piece.of_table(name, kind, *table, put_back, secret)
    with at("faces"):
        if isinstance(faces, str):
            contents = read_contents(from_region(faces), cards=cards)
        else:
            contents = read_each("face", faces, lambda face: _read_face(*face, cards=cards))
        if not contents:
            raise InputError("Type the faces, such as 1-6, or red, red, blue.")
    if total is not None:
        with at("total"):
            if not total:
                raise InputError("Type how many there are in all, and the rest is worked out.")
            counts = counts_among([weight for _, weight in contents], read_count(total, 1, MOST_WEIGHT))
        contents = tuple(zip((face for face, _ in contents), counts, strict=True))
    return Piece.of(name, kind, contents, put_back, secret)


def _read_face(name: str, weight: str, *, cards: bool) -> tuple[str, Weight]:
    name = read_name(from_region(name), cards=cards)
    with at("number"):
        return name, read_weight(weight)
