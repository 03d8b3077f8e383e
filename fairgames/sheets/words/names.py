"""The one name of each piece, and what a step's sentences call the things that it throws."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from types import MappingProxyType
from typing import NamedTuple

from fairgames.common.names import same_name
from fairgames.common.words import capitalized, isolated
from fairgames.games.custom.counters import OTHER
from fairgames.games.custom.formulas import LETTERS, Operation
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.pieces import Piece
from fairgames.games.custom.readings import Reading, Thrown
from fairgames.games.custom.steps import Condition
from fairgames.sheets.words.counter_names import (
    counter_name,
    counter_noun,
    is_board,
    is_chosen,
    is_remembered,
    shares_token,
)
from fairgames.sheets.words.values import ORDINALS, quoted

COLOURS = frozenset(
    ("red", "orange", "yellow", "green", "blue", "purple", "pink", "brown", "black", "white", "grey", "gold", "silver")
)
# What a kind of piece is called, and then its other names, which need no noun after them.
_NOUNS = {
    "coin": ("coin", "penny"),
    "die": ("die", "dice"),
    "spinner": ("spinner", "wheel"),
    "bag": ("bag", "box", "drawer", "drum", "hat", "jar", "pot", "tub", "urn", "class", "club", "group", "team"),
    "cards": ("pack", "deck", "cards"),
    "skill": ("throw", "throws", "shot", "shots"),
    "pegs": ("Galton board", "board"),
}
SHOWS = {"coin": "shows", "die": "shows", "spinner": "lands on"}


class Subject(NamedTuple):
    """What stands at one letter of a throw, such as `the first die`, and its verb, such as `shows`."""

    name: str
    verb: str = "is"


class Naming(NamedTuple):
    """What the sentences about one step call things. Known only by its size, a throw is `lettered`."""

    subjects: tuple[Subject, ...]
    thrown: Thrown = ()
    many: str = "pieces"
    throw: str = "throw"
    """What the go's `throws` counts."""
    fresh: bool = True
    """Whether the step has just thrown, so that `it` and `they` mean its pieces."""
    choosing: bool = False
    counters: Mapping[str, str] = MappingProxyType({})
    """What each is called, by its text as a reading."""
    remembered: frozenset[str] = frozenset()
    boards: frozenset[str] = frozenset()
    shared_token: bool = False
    """Whether several players move the one token on the board."""
    one_choice: bool = False
    """Whether there is only one step at which anyone chooses, and one player."""

    @classmethod
    def lettered(cls, size: int) -> "Naming":
        return cls((Subject("what it shows"),) if size == 1 else tuple(map(Subject, LETTERS[:size])))

    @property
    def size(self) -> int:
        return len(self.subjects)

    def counter(self, text: str) -> str:
        return self.counters.get(text, isolated(text))

    def subject(self, place: int) -> Subject:
        return self.subjects[place] if place < self.size else Subject(LETTERS[place])


def noun_of(piece: Piece) -> str:
    """`die`, `pack`."""
    return _NOUNS.get(piece.kind, (piece.kind,))[0]


def piece_name(rules: CustomGame, piece: Piece) -> str:
    """`the coin`, `spinner A`, `the red die`, `the socks`."""
    return name_among(rules.thrown, piece)


def name_among(throws: Sequence[Thrown], piece: Piece) -> str:
    """Its `piece_name` in a game that has these throws."""
    noun, name = noun_of(piece), piece.name
    if is_unnamed(piece):
        return _among_kin(throws, piece)
    words, nouns = same_name(name).split(), _NOUNS.get(piece.kind, (noun,))
    if words[0] == "the" or (len(words) == 2 and words[0] in nouns and len(words[1]) <= 2):
        return isolated(name)
    if words[-1] in nouns or is_plural(piece):
        return f"the {isolated(name)}"
    if len(name) == 1 or name.isdecimal():
        return f"{noun} {isolated(name)}"
    if not (name.isalpha() and (name.islower() or same_name(name) in COLOURS)):
        return f"the {quoted(name)} {noun}"
    return f"the {name.lower()} {noun}"


def piece_title(rules: CustomGame, piece: Piece) -> str:
    """Its name as a heading: `Coin`, `Spinner A`, `Red die`."""
    return capitalized(piece_name(rules, piece).removeprefix("the "))


@lru_cache(maxsize=256)
def is_unnamed(piece: Piece) -> bool:
    """Whether it has just the name that any of its kind is given: `spinner`, or `spinner 2`."""
    stem = re.sub(r" [0-9]+$", "", same_name(piece.name))
    return stem in (piece.kind, *map(same_name, (noun_of(piece), piece.traits.label)), "deck")


def is_sole(rules: CustomGame, piece: Piece) -> bool:
    """Whether `a die` or `a ball` is enough to say which."""
    return is_sole_among(rules.thrown, piece)


def is_sole_among(throws: Sequence[Thrown], piece: Piece) -> bool:
    return is_unnamed(piece) and len(_kin(tuple(throws), piece.kind).pieces) <= 1


def is_plural(piece: Piece) -> bool:
    """Whether it is named after the things in it, as `socks` and `people` are."""
    named = re.fullmatch(r"(?:[a-z]+ )?(?:[a-z]{2,}[^sui\W]s|people|children)", piece.name)
    return bool(named) and piece.kind in ("bag", "doors")


def drawn_noun(piece: Piece) -> tuple[str, str]:
    """What one throw of it is called, and several. A bag with a name of its own may hold anything."""
    if piece.kind == "spinner":
        return "spin", "spins"
    if is_plural(piece) and not is_unnamed(piece):
        return "one", piece.name
    if piece.kind == "bag" and (piece.axes or not _holds_balls(piece)):
        return "one", "ones"
    return piece.traits.one, piece.traits.many


def _holds_balls(piece: Piece) -> bool:
    name = same_name(piece.name)
    return is_unnamed(piece) or "bag" in name.split() or name in COLOURS or len(name) == 1


def thrown_pieces(rules: CustomGame) -> list[Piece]:
    return list(dict.fromkeys(piece for pieces in rules.thrown for piece in pieces))


def is_lettered(rules: CustomGame, step: int) -> bool:
    """Whether the step's sentences tell its pieces apart as A, B and so on."""
    thrown, readings = rules.thrown[step], rules.readings(step)
    if len(thrown) < 2 or not any(reading.places for reading in readings):
        return False
    repeated = [piece for piece, count in Counter(thrown).items() if count > 1]
    nouns = [drawn_noun(piece) for piece in dict.fromkeys(thrown)]
    if len(thrown) > len(ORDINALS) or any(nouns.count(drawn_noun(piece)) > 1 for piece in repeated):
        return True
    asked = [condition for rule in rules.steps[step].rules for condition in rule.when]
    plain = {condition.reading for condition in asked} - {it.reading for it in asked if not compares(it, thrown)}
    sums = {each for reading in readings for each in (reading, *reading.operands) if each.kind == "formula"} - plain
    return any(reading.places for reading in sums) or named_by_letter(rules, step)


def named_by_letter(rules: CustomGame, step: int) -> bool:
    """Whether its pieces are called `spinner A` and `spinner B`, so that their letters need no explaining."""
    named = zip(rules.thrown[step], LETTERS, strict=False)
    return all(piece_name(rules, piece).lower() == f"{noun_of(piece)} {letter}".lower() for piece, letter in named)


def compares(condition: Condition, thrown: Thrown) -> tuple[int, str, int] | None:
    """If it asks only whether A − B is above 0, or the like: the places of the two, and `more than` between them."""
    formula, terms = condition.reading.formula, condition.values.terms
    if not isinstance(formula, Operation) or formula.sign != "-" or condition.values.negated or condition.compared:
        return None
    if formula.left not in LETTERS or formula.right not in LETTERS or len(terms) > 1 or terms[0].kind != "span":
        return None
    relations = {
        (0, None, True): "more than",
        (0, None, False): "at least as much as",
        (None, 0, True): "less than",
        (None, 0, False): "no more than",
    }
    if thrown and all(isinstance(number, int) for piece in set(thrown) for number in piece.numbers):
        relations |= {(1, None, False): "more than", (None, -1, False): "less than"}
    relation = relations.get((terms[0].low, terms[0].high, terms[0].strict))  # type: ignore[arg-type]
    first, second = (Reading(str(side)).places[0] for side in (formula.left, formula.right))
    return (first, relation, second) if relation else None


@lru_cache(maxsize=256)
def naming_of(rules: CustomGame, step: int) -> Naming:
    thrown = rules.thrown[step]
    if is_lettered(rules, step) or len(thrown) > len(ORDINALS):
        subjects = tuple(map(Subject, LETTERS[: len(thrown)]))
    else:
        subjects = tuple(_subject(rules, thrown, place) for place in range(len(thrown)))
    nouns = {drawn_noun(piece)[1] for piece in thrown}
    return _game_naming(rules)._replace(
        subjects=subjects,
        thrown=thrown,
        many=nouns.pop() if len(nouns) == 1 else "pieces",
        fresh=rules.steps[step].throws,
        choosing=bool(rules.steps[step].choose),
    )


@lru_cache(maxsize=8)
def _game_naming(rules: CustomGame) -> Naming:
    remembered = frozenset(counter.key for counter in rules.counters if is_remembered(rules, counter))
    boards = frozenset(counter.key for counter in rules.counters if is_board(rules, counter))
    called = {}
    for counter in rules.counters:
        name = "square" if counter.key in boards else counter_noun(rules, counter)
        if counter.key in boards:
            called[counter.key] = "the token’s square" if shares_token(rules) else "your square"
        else:
            own = (counter.each and rules.players > 1) or (rules.players == 1 and is_chosen(rules, counter))
            called[counter.key] = f"your {counter_noun(rules, counter)}" if own else counter_name(rules, counter)
        other = f"the {'other' if rules.players == 2 else 'next'} player’s {name}"
        called[OTHER + counter.key] = other if rules.players > 1 else called[counter.key]
    return Naming(
        (),
        throw=_throw_noun(rules),
        counters=called,
        remembered=remembered,
        boards=boards,
        shared_token=shares_token(rules),
        one_choice=rules.players == 1 == sum(bool(step.choose) for step in rules.steps),
    )


def _subject(rules: CustomGame, thrown: Thrown, place: int) -> Subject:
    piece = thrown[place]
    one, name = drawn_noun(piece)[0], piece_name(rules, piece)
    if thrown.count(piece) > 1:
        nth = ORDINALS[thrown[:place].count(piece)]
        return Subject(f"the {nth} {one}", SHOWS.get(one, "is"))
    if piece.kind in SHOWS:
        return Subject(name, SHOWS[piece.kind])
    if one != "one" and sum(drawn_noun(other)[0] == one for other in thrown) == 1:
        return Subject(f"the {one}")
    if len(thrown) == 1:
        return Subject("the one picked" if piece.axes else "the one taken")
    return Subject(f"the {one} from {name}")


def _throw_noun(rules: CustomGame) -> str:
    """Two dice make one roll, but two spins do not make one spin."""
    several = {piece for thrown in rules.thrown if len(thrown) > 1 for piece in thrown}
    if not all(piece.kind == "die" and piece_name(rules, piece).endswith(" die") for piece in several):
        return "round"
    verbs = {piece.traits.verb.lower() for piece in thrown_pieces(rules)}
    return verbs.pop() if len(verbs) == 1 and verbs <= {"roll", "flip", "spin", "draw"} else "throw"


class _Kin(NamedTuple):
    """The pieces of one kind that a game throws."""

    pieces: frozenset[Piece]
    lettered: Thrown
    """Their one throw, if their places in it tell them apart."""
    numbered: bool
    """Whether the numbers in their names do."""


@lru_cache(maxsize=16)
def _kin(every: tuple[Thrown, ...], kind: str) -> _Kin:
    kin = frozenset(piece for thrown in every for piece in thrown if piece.kind == kind)
    throws = [thrown for thrown in set(every) if not kin.isdisjoint(thrown)]
    numbers = [_number(piece) for piece in kin if is_unnamed(piece)]
    once_each = len(throws) == 1 and sum(piece in kin for piece in throws[0]) == len(kin) == len(numbers)
    return _Kin(kin, throws[0] if once_each else (), len(set(numbers)) == len(numbers))


def _among_kin(every: Sequence[Thrown], piece: Piece) -> str:
    noun, kin = noun_of(piece), _kin(tuple(every), piece.kind)
    if kin.pieces <= {piece}:
        return f"the {noun}"
    if kin.lettered and piece in kin.pieces:
        return f"{noun} {LETTERS[kin.lettered.index(piece)]}"
    return f"{noun} {_number(piece)}" if kin.numbered else f"the {quoted(piece.name)} {noun}"


@lru_cache(maxsize=256)
def _number(piece: Piece) -> str:
    return found[1] if (found := re.search(r" ([0-9]+)$", piece.name)) else "1"
