"""What the grid and the tree share: faces that the rules treat alike, and short names for them and for results."""

from collections.abc import Collection, Hashable, Iterable, Sequence
from fractions import Fraction
from itertools import count
from typing import NamedTuple

from fairgames.common.words import capitalized, isolated, other_than
from fairgames.games.custom.faces import Face, write_names
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.pieces import Piece
from fairgames.games.custom.readings import Reading
from fairgames.games.custom.results import UNFINISHED, Ending
from fairgames.games.custom.values import Values
from fairgames.games.custom.vowels import CONSONANT, VOWEL
from fairgames.games.custom.weights import written_like
from fairgames.sheets.diagrams.diagram import PicturedResult
from fairgames.sheets.diagrams.focus import Focus
from fairgames.sheets.numbers import fraction, percent
from fairgames.sheets.words.names import drawn_noun, is_unnamed, piece_title
from fairgames.sheets.words.stated import ending_label, is_won
from fairgames.sheets.words.values import either, values_words

LONGEST_LABEL = 16
LONGEST_FRACTION = 13
# The nearest of the theme's colours.
HUES = {"blue": 0, "red": 1, "orange": 1, "green": 2, "purple": 3, "pink": 3, "yellow": 4, "gold": 4, "black": 5}
# Those nearest the colours of the players' tokens.
_PLAYER_KEYS = (1, 0, 4, 3, 2, 5)
ORDINALS = ("1st", "2nd", "3rd", *(f"{number}th" for number in range(4, 21)))


class Label(NamedTuple):
    """The short name of a branch, a row or a column."""

    text: str
    compound: bool = False
    """Whether it has alternatives or an exception, so that "not" before it could be read two ways."""
    remainder: bool = False
    """Whether it stands for what the others leave, and so comes after them."""


OTHER = Label("other", remainder=True)
SAME = Label("the same")


def _readings(rules: CustomGame, step: int) -> list[Reading]:
    watched = (reading for event in rules.events_at[step].values() for reading in event.readings)
    return list(dict.fromkeys([*rules.readings(step), *watched]))


def named_values(rules: CustomGame) -> list[Values]:
    """Those that the rules and the events ask of single faces."""
    whens = [*(rule.when for step in rules.steps for rule in step.rules), *(event.when for event in rules.events)]
    asked = (part.values for when in whens for part in when if part.tested.reading.kind == "piece")
    readings = (reading for place in range(len(rules.steps)) for reading in _readings(rules, place))
    counted = (each.counted for reading in readings for each in reading.inputs)
    return [values for values in dict.fromkeys((*asked, *counted)) if values]


def alike_faces(rules: CustomGame, piece: Piece) -> list[list[Face]]:
    """The piece's faces, in groups that no reading in the game can tell apart."""
    steps = [place for place, thrown in enumerate(rules.thrown) if piece in thrown]
    readings = {reading for place in steps for reading in _readings(rules, place)}
    compared = any(reading.compared for reading in readings)
    readings |= {each for reading in readings for each in reading.inputs}
    by_name = compared or any(
        result.by and result.by.kind == "piece" for place in steps for result in rules.results_of(place)
    )
    by_key = any(reading.kind in ("alike", "different") for reading in readings)
    by_number = any(reading.traits.numeric for reading in readings) or any(rules.steps[place].add for place in steps)
    asked = named_values(rules)
    groups: dict[Hashable, list[Face]] = {}
    for face in piece.distinct:
        seen = by_name and face.name, by_key and face.key, by_number and face.number
        groups.setdefault((*seen, *(values.holds(face) for values in asked)), []).append(face)
    return list(groups.values())


def faces_label(faces: Collection[Face], among: Sequence[Face], asked: Iterable[Values]) -> Label:
    """`red`, `odd`, `1 to 4`, `not ace`, or failing those `other`."""
    chosen = set(faces)
    if len(chosen) == len(among) > 1:
        return Label("any")
    name = _name(chosen, among, asked)
    rest = _name({*among} - chosen, among, asked) if len(chosen) > 1 and 2 * len(chosen) > len(among) else None
    if rest and not rest.compound and (not name or len(among) - len(chosen) == 1 < len(chosen) - 1):
        return Label(other_than(rest.text, rest.text), remainder=True)
    return name or OTHER


def _name(chosen: set[Face], among: Sequence[Face], asked: Iterable[Values]) -> Label | None:
    if len(chosen) == 1:
        typed = next(iter(chosen)).label
        # The user may have called a face "3 or more".
        return Label(isolated(typed), compound="or" in typed.split()[1:-1])
    names = [_values_label(values) for values in asked if {face for face in among if values.holds(face)} == chosen]
    # Grades B and C are not called consonants unless that was asked.
    shared = sorted(frozenset.intersection(*(face.words for face in chosen)) - {VOWEL, CONSONANT}, reverse=True)
    names += [Label(word) for word in shared if sum(word in face.words for face in among) == len(chosen)]
    names.append(listed([face.label for face in among if face in chosen]))
    return next((name for name in names if len(name.text) <= LONGEST_LABEL), None)


def _values_label(values: Values) -> Label:
    first, *others = values.terms
    or_beyond = first.kind == "span" and not first.strict and None in (first.low, first.high)
    return Label(values_words(values), compound=values.negated or bool(others) or or_beyond)


def listed(names: Sequence[str]) -> Label:
    parts = in_ranges(names)
    return Label(either(parts), compound=len(parts) > 1)


def in_ranges(names: Sequence[str]) -> list[str]:
    return [isolated(name) for name in write_names(names, " to ")]


def piece_label(rules: CustomGame, step: int, place: int) -> str:
    """`Coin`, `2nd ball`; or the piece's own name, if the game has others of its kind."""
    thrown = rules.thrown[step]
    piece = thrown[place]
    if sum(other.kind == piece.kind for other in rules.pieces) > 1:
        noun = piece_title(rules, piece) if is_unnamed(piece) else piece.name
    else:
        noun = "pick" if piece.axes or drawn_noun(piece)[0] == "one" else piece.traits.one
        noun = "spin" if noun == "spinner" and thrown.count(piece) > 1 else noun
    if thrown.count(piece) > 1:
        return f"{ORDINALS[thrown[:place].count(piece)]} {isolated(noun)}"
    return isolated(capitalized(noun))


def sole_number(rules: CustomGame, step: int) -> Reading | None:
    """The one sum or the like that a step's rules work out from the pieces, if that is all they read of them."""
    readings = [reading for reading in _readings(rules, step) if not reading.traits.of_go]
    return readings[0] if len(readings) == 1 and readings[0].traits.numeric and not readings[0].from_go else None


def keys_of(names: Sequence[str]) -> dict[str, int]:
    """In order, except that a result called Red is never drawn in blue."""
    keys: dict[str, int] = {}
    for name in names:
        hue = next((HUES[word] for word in name.lower().split() if word in HUES), None)
        if hue is not None and hue not in keys.values():
            keys[name] = hue
    taken = set(keys.values())
    free = (key for key in count() if key not in taken)
    return {name: keys[name] if name in keys else next(free) for name in dict.fromkeys(names)}


def outcomes_of(
    rules: CustomGame, endings: Iterable[Ending], focus: Focus | None = None
) -> dict[Ending, PicturedResult]:
    """In order. A result has the same key in every picture of its game."""
    if focus:
        return focus.outcomes(endings)
    keys = keys_of([*(result.name for result in rules.result_named.values()), UNFINISHED])
    if rules.players > 1 and any(result.wins for result in rules.results):
        keys = dict(zip(keys, (key for key in count() if key not in _PLAYER_KEYS[: rules.players]), strict=False))
    ordered, outcomes = rules.in_order(set(endings)), {}
    for ending in ordered:
        label, key, shade = isolated(ending.result), keys[ending.result], None
        if is_won(rules, ending):
            label, key = isolated(ending_label(rules, ending)), _PLAYER_KEYS[int(ending.value or 1) - 1]
        elif ending.value is not None:
            parts = [other for other in ordered if other.result == ending.result]
            label, shade = f"{label} {isolated(ending.value_label)}", parts.index(ending) / max(1, len(parts) - 1)
        outcomes[ending] = PicturedResult(ending.label, label, key, shade)
    return outcomes


def out_of(ways: int, outcomes: int) -> str:
    """Not cancelled, as a pupil counts it, unless that is too long to read."""
    if len(text := f"{ways}/{outcomes}") <= LONGEST_FRACTION:
        return text
    return fraction(Fraction(ways, outcomes), LONGEST_FRACTION) or percent(Fraction(ways, outcomes))


def as_typed(notation: Sequence[str], ways: int, outcomes: int) -> str:
    """In the notation of these probabilities, unless that is too long to read."""
    text = written_like(Fraction(ways, outcomes), notation)
    return text if len(text) <= LONGEST_FRACTION else out_of(ways, outcomes)


def has_secret(rules: CustomGame) -> bool:
    return any(piece.secret for piece in rules.pieces)
