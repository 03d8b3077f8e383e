"""The one table from a kind of piece to its drawing, and pictures of whole games."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from fairgames.common.kind_table import KindTable
from fairgames.common.numbers import write_number
from fairgames.games.chuck_a_luck import DICE, SIDES, ChuckALuck
from fairgames.games.custom.faces import Contents
from fairgames.games.custom.formulas import LETTERS
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.pieces import DOORS, NEVER, PEGS, Piece
from fairgames.games.devices import Outcome
from fairgames.games.rules import Rules
from fairgames.games.sweepstakes import Sweepstakes
from fairgames.games.two_up import TwoUp
from fairgames.sheets.words.custom import is_lettered
from fairgames.ui.kit.answers import answers
from fairgames.ui.pieces.art import Art, Faces, MarkedArt, colour_in
from fairgames.ui.pieces.bag import MOST_SEEN, BallArt, SackArt
from fairgames.ui.pieces.card import DealtArt, DeckArt
from fairgames.ui.pieces.coin import CoinArt
from fairgames.ui.pieces.covers import FaceArt
from fairgames.ui.pieces.devices import picture_of_device
from fairgames.ui.pieces.dice import DiceArt, DieArt
from fairgames.ui.pieces.doors import Door, DoorArt, DoorsScene
from fairgames.ui.pieces.emblems import with_emblem
from fairgames.ui.pieces.galton import GaltonScene, PegsArt
from fairgames.ui.pieces.key import MOST_LINES, KeyArt
from fairgames.ui.pieces.scene import SceneArt
from fairgames.ui.pieces.spinner import SpinnerArt
from fairgames.ui.pieces.spread import Shown
from fairgames.ui.pieces.target import TargetArt

MOST_PICTURED = 6


class _PieceDrawing(NamedTuple):
    """How one kind of piece is drawn.

    `art` is given the piece, and the contents that may be seen: none, if it is secret.
    """

    art: Callable[[Piece, Contents], Art]
    source: Callable[[Piece, Faces, Faces], Art] | None = None
    """What it is dealt from, given what that holds when full and what it holds now."""
    posed: bool = True
    """Whether a picture shows it thrown."""
    scene: Callable[[Contents], Art] | None = None
    """What a picture shows in its place."""


def _weights(contents: Contents) -> dict[str, int]:
    weights: dict[str, int] = {}
    for name, weight in contents:
        weights[name] = weights.get(name, 0) + weight
    return weights


def _sides(piece: Piece, contents: Contents) -> dict[str, int]:
    """Probabilities do not count sides."""
    return dict.fromkeys(dict(contents), 1) if piece.chances else _weights(contents)


def _row_of_doors(seen: Contents) -> Art:
    doors = tuple(Door(label, offered=True) for label, _ in seen[:3])
    return SceneArt(DoorsScene(doors), 0.7 * len(doors))


def _piled_pegs(seen: Contents) -> Art:
    paths = sum(weight for _, weight in seen)
    return SceneArt(GaltonScene(len(seen) - 1, [round(60 * weight / paths) for _, weight in seen]), 1.3)


_PIECES = {
    "coin": _PieceDrawing(lambda piece, seen: CoinArt(faces=list(_weights(seen)))),
    "die": _PieceDrawing(lambda piece, seen: DieArt(_sides(piece, seen), colour_in(piece.name))),
    "spinner": _PieceDrawing(lambda piece, seen: SpinnerArt(seen), posed=False),
    "skill": _PieceDrawing(lambda piece, seen: TargetArt(_weights(seen)), posed=False),
    DOORS: _PieceDrawing(lambda piece, seen: DoorArt(list(_weights(seen))), scene=_row_of_doors),
    PEGS: _PieceDrawing(
        lambda piece, seen: PegsArt(len(seen) - 1) if seen else FaceArt(), posed=False, scene=_piled_pegs
    ),
    "bag": _PieceDrawing(
        lambda piece, seen: BallArt(_weights(seen), tickets=piece.put_back == NEVER),
        lambda piece, full, left: SackArt(full, left, tickets=piece.put_back == NEVER, counted=piece.holds_counts),
    ),
    "cards": _PieceDrawing(lambda piece, seen: DealtArt(), lambda piece, full, left: DeckArt()),
}


def picture_of_piece(piece: Piece, count: int = 1, *, hidden: bool = False) -> list[Shown]:
    """`count` of them, showing faces of their own. A secret piece is covered if `hidden`, or if the answers are."""
    drawing, seen = _PIECES[piece.kind], _seen(piece, hidden)
    if drawing.scene and seen:
        return [(drawing.scene(seen), None)]
    # A table's bag shows how many it holds, so none is out of it.
    places = [place for place, (_, weight) in enumerate(seen) if weight and drawing.posed and not piece.axes][::-1]
    # A quarter of the way through the deck and one more is another rank and another suit.
    stride = len(places) // 4 + 1 if len(places) > 20 else 1
    if places and piece.stays_out:
        count = min(count, len(places))
    shown = [places[turn * stride % len(places)] if places else None for turn in range(count)]
    left = [weight - shown.count(place) * piece.stays_out for place, weight in enumerate(piece.weights)]
    return _set_out(piece, seen, shown, left)


def key_for(piece: Piece, left: Sequence[int]) -> list[Shown]:
    """Its probabilities, or what is `left` of each face of a table too large to count; if they are few."""
    uncountable = piece.axes and piece.holds_counts and piece.size > MOST_SEEN
    if not (piece.chances or uncountable) or len(piece.distinct) > MOST_LINES or not _seen(piece):
        return []
    lines = [
        (face.label, piece.chance_label([face]) if piece.chances else write_number(count))
        for face, count in zip(piece.faces, left, strict=True)
        if face.weight
    ]
    return [(KeyArt(lines), None)]


def picture_of(rules: Rules, *, hidden: bool = False) -> list[Shown]:
    """A few pieces that stand for the game, for `draw_spread`, `Picture` or `Felt`."""
    return KINDS.of(rules)(rules, hidden)


def spread_of(
    rules: CustomGame,
    step: int,
    shown: Sequence[int] | None,
    left: Callable[[Piece], Sequence[int]] | None = None,
    lit: Collection[int] = frozenset(),
) -> list[Shown]:
    """The pieces that a step throws, with the faces `shown`, or else waiting. Bags are full unless `left` says."""
    lettered, spread, first = is_lettered(rules, step), list[Shown](), 0
    # A rethrow names no pieces: it has those of the throw before.
    again = Counter(piece.name for piece in rules.thrown[step] if rules.steps[step].rethrow)
    for name, count in rules.steps[step].throw or again.items():
        piece = rules.piece_named[name]
        places: Sequence[int | None] = shown[first : first + count] if shown else [None] * count
        holds = left(piece) if left else piece.weights
        spread += key_for(piece, holds) + _set_out(piece, _seen(piece), places, holds)
        for place, (art, outcome) in enumerate(spread[-count:]):
            if lettered or first + place in lit:
                marked = MarkedArt(art, LETTERS[first + place] if lettered else "", lit=first + place in lit)
                spread[place - count] = marked, outcome
        first += count
    return spread


def faces_of(pieces: Sequence[Piece], shown: Sequence[int]) -> list[Shown]:
    """Just what was thrown, one for each letter, with no bag or key."""
    return [(_art(piece, not _seen(piece)), _outcome(piece, place)) for piece, place in zip(pieces, shown, strict=True)]


def _custom_picture(rules: CustomGame, hidden: bool) -> list[Shown]:
    counts: dict[str, int] = {}
    for step in rules.steps:
        for name, count in step.throw:
            counts[name] = max(count, counts.get(name, 0))
    few = list(counts.items())[:MOST_PICTURED]
    most = MOST_PICTURED // max(1, len(few))
    # A row of spinners that have not been spun says no more than one does.
    pieces = [
        each
        for name, count in few
        if (piece := rules.piece_named[name])
        for each in picture_of_piece(piece, min(count, most if _PIECES[piece.kind].posed else 1), hidden=hidden)
    ]
    return with_emblem(rules, pieces)


KINDS: KindTable[Callable[[Any, bool], list[Shown]]] = KindTable(
    {
        Sweepstakes: lambda rules, _: [each for stage in rules.stages for each in picture_of_device(stage.device)],
        ChuckALuck: lambda rules, _: [(DiceArt(DICE, SIDES, matching=True), Outcome("4", dice=(4, 1, 4)))],
        TwoUp: lambda rules, _: [(CoinArt(2), Outcome("", dice=(1, 0)))],
        CustomGame: _custom_picture,
    }
)


def _seen(piece: Piece, hidden: bool = False) -> Contents:
    return () if piece.secret and (hidden or answers().hidden) else _labelled(piece)


@lru_cache(maxsize=200)
def _labelled(piece: Piece) -> Contents:
    return tuple((face.label, face.weight) for face in piece.faces)


@lru_cache(maxsize=200)
def _art(piece: Piece, covered: bool) -> Art:
    return _PIECES[piece.kind].art(piece, () if covered else _labelled(piece))


def _set_out(piece: Piece, seen: Contents, places: Sequence[int | None], left: Sequence[int]) -> list[Shown]:
    spread = list[Shown]()
    if source := _PIECES[piece.kind].source:
        holds = tuple((name, count) for (name, _), count in zip(seen, left, strict=False))
        spread.append((source(piece, _weights(seen), _weights(holds)), None))
    art = _art(piece, not seen)
    return spread + [(art, None if place is None else _outcome(piece, place)) for place in places]


def _outcome(piece: Piece, place: int) -> Outcome:
    face = piece.faces[place]
    if piece.traits.cards and face.suit:
        return Outcome(face.rank, face.suit)
    # A spinner may have several sectors of one name.
    return Outcome(face.label, dice=() if _PIECES[piece.kind].posed else (place,))
