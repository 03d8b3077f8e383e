"""The pieces of a custom game, and the one table of their kinds."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import accumulate, product
from math import comb, prod
from typing import Self

from msgspec import Struct
from msgspec.structs import force_setattr, replace

from fairgames.common.errors import Nth, RulesError, at
from fairgames.common.names import check_text
from fairgames.common.numbers import check_count, write_number
from fairgames.games.custom.faces import DECK, Contents, Exact, Face, doubt, joined_face, make_face, name_key
from fairgames.games.custom.limits import LARGEST_FACE, LONGEST_LABEL, MOST_FACES, MOST_WEIGHT
from fairgames.games.custom.vowels import with_letter_kinds
from fairgames.games.custom.weights import REST, Weight, weight_label, whole_weights, written_like
from fairgames.games.lists import quote, unquote

EACH_DRAW, EACH_GO, NEVER = PUT_BACKS = ("each draw", "each go", "never")
MOST_AXES = 3
MOST_ROWS = 30
DOORS, PEGS = "doors", "pegs"

Axes = tuple[tuple[str, ...], ...]
"""The names of a table's rows, and of its columns. The three sets of a Venn diagram make three axes."""


class PieceKind(Struct, frozen=True):
    """A kind of piece. `usual` are the faces if none are given, and `example` those to offer for a new piece.

    `one` and `many` name what a throw counts, and `once` and `several` tell a player to throw it. From a kind that is
    `drawn_from`, what comes out can stay out. The weights of a kind that is not `luck` are estimates of skill.
    """

    label: str
    verb: str
    one: str
    many: str
    once: str
    several: str
    usual: Contents = ()
    example: Contents = ()
    drawn_from: bool = False
    cards: bool = False
    luck: bool = True


def _slots(rows: int) -> Contents:
    """The slots of a Galton board, each with the number of paths that lead to it."""
    return tuple((str(slot), comb(rows, slot)) for slot in range(rows + 1))


PIECE_KINDS = {
    "coin": PieceKind(
        "Coin", "Flip", "coin", "coins", "flip a coin", "flip {count} coins", usual=(("heads", 1), ("tails", 1))
    ),
    "die": PieceKind(
        "Dice",
        "Roll",
        "die",
        "dice",
        "roll a die",
        "roll {count} dice",
        usual=tuple((str(number), 1) for number in range(1, 7)),
    ),
    "spinner": PieceKind(
        "Spinner",
        "Spin",
        "spinner",
        "spinners",
        "spin the spinner",
        "spin the spinner {count} times",
        example=(("red", 1), ("blue", 1), ("green", 1)),
    ),
    "bag": PieceKind(
        "Bag",
        "Draw",
        "ball",
        "balls",
        "draw one from the bag",
        "draw {count} from the bag",
        example=(("red", 2), ("blue", 4)),
        drawn_from=True,
    ),
    "cards": PieceKind(
        "Cards", "Deal", "card", "cards", "deal a card", "deal {count} cards", usual=DECK, drawn_from=True, cards=True
    ),
    "skill": PieceKind(
        "Throw of skill",
        "Take",
        "throw",
        "throws",
        "take a throw",
        "take {count} throws",
        example=(("hit", 1), ("miss", 3)),
        luck=False,
    ),
    DOORS: PieceKind(
        "Doors",
        "Pick",
        "door",
        "doors",
        "pick a door at random",
        "pick a door at random {count} times",
        example=(("1", 1), ("2", 1), ("3", 1)),
    ),
    PEGS: PieceKind(
        "Galton board",
        "Drop",
        "ball",
        "balls",
        "drop a ball through the pegs",
        "drop {count} balls through the pegs",
        example=_slots(8),
    ),
}


class Piece(Struct, frozen=True, dict=True, cache_hash=True):
    """A thing that is thrown or drawn from. A `secret` one hides its contents with the answers.

    `contents` and `put_back` take the kind's own if left out.
    A face may be listed twice, as on a die of 4, 4, 0, if no face has a weight. A face of weight 0 never comes up.
    If it has `chances`, which are probabilities as typed, they decide the weights. If it has `axes`, its faces are
    the cells of that table, row by row. `Piece.of` and `Piece.of_table` fill these in.
    The weights of a throw of skill that was `tried` are counts from a real trial, not known rates.
    """

    name: str
    kind: str
    contents: Contents = ()
    put_back: str = ""
    secret: bool = False
    chances: tuple[str, ...] = ()
    axes: Axes = ()
    tried: bool = False

    def __post_init__(self) -> None:
        with at("name"):
            check_text(self.name, LONGEST_LABEL)
        if self.kind not in PIECE_KINDS:
            raise RulesError(f"“{self.kind[:40]}” is not one of {', '.join(PIECE_KINDS)}.", "kind")
        force_setattr(self, "put_back", self.put_back or (EACH_GO if self.traits.drawn_from else EACH_DRAW))
        if self.put_back not in PUT_BACKS:
            raise RulesError(f"“{self.put_back[:40]}” is not one of {', '.join(PUT_BACKS)}.", "put_back")
        if self.stays_out and not self.traits.drawn_from:
            raise RulesError("Only what is drawn from a bag or from cards can stay out.", "put_back")
        with at("faces"):
            contents = self.contents or self.traits.usual
            if self.chances and self.stays_out:
                raise RulesError("What stays out once drawn needs counts. Give counts, or put back each draw.")
            if self.chances:
                contents = tuple(zip((name for name, _ in contents), whole_weights(self.chances), strict=True))
            force_setattr(self, "axes", _checked_axes(self.axes))
            force_setattr(
                self, "contents", _checked(contents, once=bool(self.axes or self.chances), joined=bool(self.axes))
            )
        if self.rows is not None and (self.chances or not self.rows or self.contents != _slots(self.rows)):
            raise RulesError("The slots of a Galton board follow from its rows of pegs.", "faces")
        if self.tried and self.traits.luck:
            raise RulesError("Only a throw of skill can have been tried.", "tried")
        if self.tried and self.chances:
            raise RulesError("A trial gives counts. Say how many times each came up, in whole numbers.", "faces")
        # Large rules are read by a job, and whatever then shows them needs their faces at once.
        _ = self.distinct

    @classmethod
    def of_pegs(cls, name: str, rows: int, secret: bool = False) -> Self:
        """A Galton board. A ball shows how many times it bounced to the right."""
        with at("rows"):
            check_count(rows, 1, MOST_ROWS)
        return cls(name, PEGS, _slots(rows), secret=secret)

    @classmethod
    def of(
        cls,
        name: str,
        kind: str,
        faces: Sequence[tuple[str, Weight]],
        put_back: str = "",
        secret: bool = False,
        axes: Axes = (),
    ) -> Self:
        """A piece whose weights are counts, or else probabilities from `read_weight`."""
        counts = tuple((face, weight if isinstance(weight, int) else 1) for face, weight in faces)
        counted = all(isinstance(weight, int) for _, weight in faces)
        chances = () if counted else tuple(str(weight) for _, weight in faces)
        return cls(name, kind, counts, put_back, secret, chances, axes)

    @classmethod
    def of_table(
        cls, name: str, kind: str, axes: Axes, cells: Iterable[Weight], put_back: str = "", secret: bool = False
    ) -> Self:
        """A piece with a face for each cell of a table. The `cells` are listed row by row."""
        with at("faces"):
            axes = _checked_axes(axes)
        names = (" ".join(unquote(part) or part for part in parts) for parts in product(*axes))
        return cls.of(name, kind, list(zip(names, cells, strict=True)), put_back, secret, axes)

    @property
    def traits(self) -> PieceKind:
        return PIECE_KINDS[self.kind]

    @property
    def rows(self) -> int | None:
        """How many rows of pegs it has, if it is a Galton board."""
        return len(self.contents) - 1 if self.kind == PEGS else None

    @property
    def stays_out(self) -> bool:
        """Whether it is drawn without replacement."""
        return self.put_back != EACH_DRAW

    @property
    def is_usual(self) -> bool:
        """Whether it is just what its kind is taken to be, such as a fair coin."""
        return self.contents == self.traits.usual and not self.chances

    @property
    def holds_counts(self) -> bool:
        """Whether its weights are so many real things, such as balls or cards."""
        return self.traits.drawn_from and not self.chances

    @cached_property
    def faces(self) -> tuple[Face, ...]:
        """One for each of the contents, in order. `00` is 0 on a tens die, but a word beside a 0, as in roulette."""
        return _faces(self.contents, self.axes, self.traits.cards)[0]

    @cached_property
    def headings(self) -> tuple[tuple[Face, ...], ...]:
        """The `axes` as faces: the parts of its own."""
        return _headings(self.axes, self.traits.cards)

    @cached_property
    def distinct(self) -> tuple[Face, ...]:
        """The faces that can come up, each once, with its whole weight."""
        return _faces(self.contents, self.axes, self.traits.cards)[1]

    @cached_property
    def weights(self) -> tuple[int, ...]:
        return tuple(weight for _, weight in self.contents)

    @property
    def typed_weights(self) -> tuple[Weight, ...]:
        """Its probabilities if it was given any, or else its counts."""
        return self.chances or self.weights

    def chance_label(self, faces: Sequence[Face]) -> str:
        """The probability of any of these, for a piece with `chances`: as typed, or else in the same notation."""
        if len(faces) == 1 and (typed := self._typed.get(faces[0], REST)) != REST:
            return weight_label(typed)
        return written_like(Fraction(sum(face.weight for face in faces), self.size), self.chances)

    @cached_property
    def _typed(self) -> dict[Face, str]:
        return dict(zip(self.faces, self.chances, strict=False))

    @cached_property
    def running_weights(self) -> tuple[int, ...]:
        return tuple(accumulate(self.weights))

    @property
    def size(self) -> int:
        """The weights added up: how many a full bag holds."""
        return self.running_weights[-1]

    @cached_property
    def numbers(self) -> tuple[Exact, ...]:
        """The different numbers on its faces, rising."""
        return tuple(sorted({face.number for face in self.faces if face.number is not None}))

    @cached_property
    def has_words(self) -> bool:
        """Whether any face has no number."""
        return any(face.number is None for face in self.faces)

    @cached_property
    def words(self) -> frozenset[str]:
        """All that its faces answer to."""
        return frozenset().union(*(face.words for face in self.faces))


@lru_cache(maxsize=16)
def _faces(contents: Contents, axes: Axes, cards: bool) -> tuple[tuple[Face, ...], tuple[Face, ...]]:
    """A piece's faces, and its distinct ones. Its copies share them."""
    weights = (weight for _, weight in contents)
    made = tuple(map(joined_face, product(*_headings(axes, cards)), weights)) if axes else _made(contents, cards)
    merged: dict[Exact | str, Face] = {}
    for face in (faces := with_letter_kinds(made)):
        first = merged.get(identity := face.identity)
        merged[identity] = replace(first, weight=first.weight + face.weight) if first else face
    return faces, tuple(face for face in merged.values() if face.weight)


def _headings(axes: Axes, cards: bool) -> tuple[tuple[Face, ...], ...]:
    return tuple(_made(tuple((name, 1) for name in axis), cards) for axis in axes)


def _made(contents: Contents, cards: bool) -> tuple[Face, ...]:
    zero = all(name != "0" for name, _ in contents)
    return tuple(make_face(name, weight, card=cards, zero=zero) for name, weight in contents)


def check_size(faces: int) -> None:
    if faces > MOST_FACES:
        raise RulesError(f"There are {write_number(faces)} faces, and the limit is {write_number(MOST_FACES)}.")


def _checked_axes(axes: Axes) -> Axes:
    if len(axes) == 1 or len(axes) > MOST_AXES:
        raise RulesError(f"The faces of a table have 2 or {MOST_AXES} parts, such as a row and a column.")
    check_size(prod(map(len, axes)))
    axes = tuple(tuple(name for name, _ in _checked(tuple((name, 1) for name in axis))) for axis in axes)
    seen = set()
    for name in (name for axis in axes for name in axis):
        # A rule that asked for it could not say which it meant.
        if name_key(name) in seen:
            raise RulesError(f"“{name}” is in the headings twice. Give each row and column its own name.")
        seen.add(name_key(name))
    return axes


@lru_cache(maxsize=512)
def _checked(contents: Contents, *, once: bool = False, joined: bool = False) -> Contents:
    """Equal contents come back as one object, so that pieces of thousands of faces are compared at once.

    With `once`, no face may be listed twice, whatever its weight.
    The names of a table's faces are `joined` from parts that have been checked already.
    """
    if not contents:
        raise RulesError("This piece needs at least one face.")
    check_size(len(contents))
    weighted = once or any(weight != 1 for _, weight in contents)
    seen = set()
    for position, (name, weight) in enumerate(contents, 1):
        with at(Nth("face", position)):
            check_text(unquote(name) or name, (LONGEST_LABEL + 1) * MOST_AXES if joined else LONGEST_LABEL)
            if len(name) > 9 and not -LARGEST_FACE <= (make_face(name, 1, card=False).number or 0) <= LARGEST_FACE:
                most = write_number(LARGEST_FACE)
                raise RulesError(f"A face's number must be from -{most} to {most}.")
            if weighted and name_key(name) in seen:
                raise RulesError(f"“{name}” is listed twice.")
            seen.add(name_key(name))
            check_count(weight, 0, MOST_WEIGHT)
    if not any(weight for _, weight in contents):
        raise RulesError("At least one face needs a weight above 0.")
    # Readers ask about such a name. From anywhere else it is a word, and must be saved as one.
    return tuple((quote(name) if not joined and doubt(name) else name, weight) for name, weight in contents)
