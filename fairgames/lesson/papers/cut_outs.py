"""What to cut out to play a game by hand, as data. Each thing has just the chances of the piece that it stands for."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from math import gcd
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from fairgames.common.names import same_name
from fairgames.common.numbers import write_number
from fairgames.common.words import capitalized, counted, isolated
from fairgames.games.custom.counters import GameCounter
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.pieces import DOORS, NEVER, Piece
from fairgames.games.devices import Bag, Card, Coin, Dice, Wheel
from fairgames.games.rules import Rules
from fairgames.games.sweepstakes import Sweepstakes
from fairgames.sheets.words.names import piece_title, thrown_pieces

MOST_SECTORS = 40
# In degrees. A paper clip would cover a narrower sector.
NARROWEST_SECTOR = 2
MOST_SLIPS = 500
MOST_CARDS = 120
MOST_NETS = 6
MOST_SQUARES = 200
MOST_ANGLES_TOLD = 12
# Always as many, so that their number tells nothing.
BLANK_SLIPS = 40
SOLIDS = (6, 8)

Faces = Sequence[tuple[str, int]]


class CutOut(Struct, frozen=True):
    """The base of a thing to cut out, with a `note` on how to make and use it. By itself it is only those words."""

    title: str
    note: str


class Spinner(CutOut, frozen=True):
    """A spinner, whose sectors run clockwise from the top. Each has its angle in degrees."""

    sectors: Sequence[tuple[str, Fraction]]


class Slips(CutOut, frozen=True):
    """Counters for a bag, all of one size; or `cards`, which are larger."""

    labels: Sequence[str]
    cards: bool = False


class Net(CutOut, frozen=True):
    """The net of a cube or an octahedron, with a label for each face."""

    labels: Sequence[str]
    copies: int


class Doors(CutOut, frozen=True):
    """Doors to lay over `prizes`."""

    labels: Sequence[str]
    prizes: Sequence[str]


class Pegs(CutOut, frozen=True):
    """A Galton board to walk a counter down."""

    rows: int


class Board(CutOut, frozen=True):
    """The board of a counter, and the labels of its tokens."""

    counter: GameCounter
    tokens: Sequence[str]


class RaceTrack(CutOut, frozen=True):
    """A named lane of `length` squares for each horse."""

    lanes: Sequence[str]
    length: int


class _Source(NamedTuple):
    """A piece of any kind of game. `at_once` is the most that one throw has; `taken` is whether any stay out."""

    title: str
    kind: str
    faces: Faces
    at_once: int = 1
    taken: bool = False


def cut_outs(rules: Rules, *, secrets: bool = False) -> list[CutOut]:
    """Nothing, if ordinary coins, dice and cards are enough. Without `secrets` it tells nothing of a secret piece."""
    if isinstance(rules, CustomGame):
        made = [_of_piece(rules, piece, secrets) for piece in thrown_pieces(rules) if not _is_ordinary(piece)]
        return [*made, *(_board(rules, counter) for counter in rules.counters if counter.track)]
    return list(map(_stand_in, _sources(rules))) if isinstance(rules, Sweepstakes) else []


def has_cut_outs(rules: Rules) -> bool:
    if isinstance(rules, CustomGame):
        tracks = (counter.track for counter in rules.counters)
        return bool(rules.race) or any(tracks) or not all(map(_is_ordinary, thrown_pieces(rules)))
    return isinstance(rules, Sweepstakes) and any(_sources(rules))


def has_secret_pieces(rules: Rules) -> bool:
    return isinstance(rules, CustomGame) and any(piece.secret for piece in thrown_pieces(rules))


def also_needed(rules: Rules) -> str:
    """The ordinary things, in a sentence, if there are any."""
    needs = dict.fromkeys(("coin", "die", "cards"), 0)
    if isinstance(rules, CustomGame):
        needs["coin"] = int(any(piece.rows and not piece.secret for piece in thrown_pieces(rules)))
        for thrown in rules.thrown:
            for kind in needs:
                alike = [piece for piece in thrown if piece.kind == kind and _is_ordinary(piece)]
                needs[kind] = max(needs[kind], len(set(alike) if kind == "cards" else alike))
    elif isinstance(rules, Sweepstakes):
        for device in (stage.device for stage in rules.stages):
            if isinstance(device, Dice) and device.sides == 6:
                needs["die"] = max(needs["die"], device.count)
            elif isinstance(device, Coin | Card):
                needs["coin" if isinstance(device, Coin) else "cards"] = 1
    names = ("coin", "coins"), ("ordinary die", "ordinary dice"), ("pack of cards", "packs of cards")
    listed = [counted(count, *name) for count, name in zip(needs.values(), names, strict=True) if count]
    return f"You also need: {', '.join(listed)}." if listed else ""


def _is_ordinary(piece: Piece) -> bool:
    return piece.is_usual and not piece.secret


def _sources(rules: Sweepstakes) -> Iterator[_Source]:
    for number, stage in enumerate(rules.stages, 1):
        device = stage.device
        title = f"{device.name}, stage {number}" if len(rules.stages) > 1 else device.name
        if isinstance(device, Dice) and device.sides != 6:
            yield _Source(title, "die", [(str(side + 1), 1) for side in range(device.sides)], device.count)
        elif isinstance(device, Bag | Wheel):
            yield _Source(title, "bag" if isinstance(device, Bag) else "spinner", list(device.faces().items()))
            if len(colours := device.kinds()) > 1:
                yield _Source(f"{title}: colour", "spinner", [(colour, 1) for colour in colours])


def _of_piece(rules: CustomGame, piece: Piece, secrets: bool) -> CutOut:
    title = piece_title(rules, piece)
    # On one line, “tea not coffee” could be misread.
    faces = [("\n".join(it.label for it in face.parts or [face]), face.weight) for face in piece.faces if face.weight]
    at_once = max(thrown.count(piece) for thrown in rules.thrown)
    taken = piece.stays_out and (piece.put_back == NEVER or at_once > 1 or not rules.one_throw)
    if piece.secret and not secrets:
        note = "This one is a secret. Whoever knows it marks some of these counters to match, and hides them in a bag."
        return Slips(title, f"{note} To play, draw from the bag without looking.", [""] * BLANK_SLIPS)
    if piece.secret:
        # Anyone can read a spinner or a die.
        made = _stand_in(_Source(title, "bag", faces, at_once, taken))
        back = "" if piece.stays_out or not isinstance(made, Slips) else " Put each one back once it is drawn."
        return replace(made, note=f"This one is a secret: keep it out of the players’ sight. {made.note}{back}")
    if piece.rows:
        note = "Put a counter on the top peg. At each peg flip a coin: go down to the right for heads, left for tails."
        return Pegs(title, note, piece.rows)
    if piece.kind == DOORS and len(faces) <= MOST_SECTORS and len({weight for _, weight in faces}) == 1:
        return _doors(rules, piece, title)
    # Probabilities do not count things, nor sides.
    return _stand_in(_Source(title, "spinner" if piece.chances else piece.kind, faces, at_once, taken))


def _stand_in(source: _Source) -> CutOut:
    """The piece itself if it can be made, or else something with the same chances."""
    title, kind, faces = source.title, source.kind, source.faces
    size, drawn = sum(weight for _, weight in faces), kind in ("bag", "cards")
    if drawn and size <= MOST_SLIPS:
        cards = kind == "cards" and size <= MOST_CARDS
        how = "Cut them out, and shuffle them face down." if cards else "Cut them out, and mix them in a bag or a cup."
        return Slips(title, f"{how} There are {write_number(size)}.", _each(faces), cards)
    if source.taken:
        return CutOut(title, f"It holds {write_number(size)}, which is too many to cut out. Draw from it on screen.")
    common = gcd(*(weight for _, weight in faces))
    faces, size = [(label, weight // common) for label, weight in faces], size // common
    if kind == "die" and (sides := next((sides for sides in SOLIDS if sides % size == 0), 0)):
        note = "Cut along the dashed lines, fold along the solid ones, and glue the tabs inside. Read the top face."
        return Net(title, note, _each(faces) * (sides // size), min(source.at_once, MOST_NETS))
    if len(faces) <= MOST_SECTORS and 360 * min(weight for _, weight in faces) >= NARROWEST_SECTOR * size:
        return _spinner(title, faces, size, "" if kind == "spinner" else "This spinner has the same chances. ")
    if size <= MOST_SLIPS:
        note = f"These {size} counters have the same chances. Mix them in a bag, and put each back once it is drawn."
        return Slips(title, note, _each(faces))
    return CutOut(title, "Its chances are too fine for a spinner or a bag of counters. Use it on screen.")


def _each(faces: Faces) -> list[str]:
    return [label for label, weight in faces for _ in range(weight)]


def _spinner(title: str, faces: Faces, size: int, opening: str) -> Spinner:
    sectors = [(label, Fraction(360 * weight, size)) for label, weight in faces]
    note = f"{opening}Hold a paper clip at the centre with the point of a pencil, and flick it. On a line, spin again."
    if len({angle for _, angle in sectors}) > 1 and len(sectors) <= MOST_ANGLES_TOLD:
        angles = ", ".join(
            f"{_degrees(angle)} for {isolated(' '.join(label.splitlines()))}" for label, angle in sectors
        )
        note += f" Clockwise from the top: {angles}."
    return Spinner(title, note, sectors)


def _degrees(angle: Fraction) -> str:
    return f"{'' if (100 * angle).denominator == 1 else 'about '}{write_number(angle, at_most=2)}°"


def _doors(rules: CustomGame, piece: Piece, title: str) -> Doors:
    """What a secret throw of the doors hides is named by the counter that remembers it."""
    labels = [face.label for face in piece.faces if face.weight]
    hiding = (step for step, thrown in zip(rules.steps, rules.thrown, strict=True) if step.secret and piece in thrown)
    prize = next((name for step in hiding for rule in step.rules for name, _ in rule.sets), "")
    picking = "To pick a door at random, draw one of the small counters from a cup."
    if not prize:
        return Doors(title, picking, labels, [])
    others = [result.name for result in rules.results if same_name(result.name) != prize]
    other = others[0] if len(others) == 1 < len(rules.results) else ""
    note = f"The host hides one of the square cards under each door, and knows which is where. {picking}"
    return Doors(title, note, labels, [capitalized(prize), *[other] * (len(labels) - 1)])


def _board(rules: CustomGame, counter: GameCounter) -> CutOut:
    title = f"Board: {isolated(counter.name)}" if sum(bool(it.track) for it in rules.counters) > 1 else "Board"
    if counter.length > MOST_SQUARES:
        return CutOut(title, f"Its {write_number(counter.length)} squares are too many to print. Keep count on paper.")
    tokens = [str(player + 1) for player in range(rules.players)] if counter.each and rules.players > 1 else [""]
    where = f"square {write_number(counter.start, at_most=2)}" if counter.start else "Start"
    note = f"Cut out the {'tokens, and put them' if len(tokens) > 1 else 'token, and put it'} on {where}."
    return Board(title, note, counter, tokens)
