"""Games in which two players each pick a piece, and the higher throw wins. Step by step, they would read badly."""

from functools import lru_cache
from itertools import product

from fairgames.common.names import same_name
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.go import Go
from fairgames.games.custom.pieces import Piece
from fairgames.sheets.words.actions import throw_words

MOST_FACES = 36


@lru_cache(maxsize=4)
def duel_words(rules: CustomGame) -> list[str]:
    """Its rules, if every go that can be played bears them out; for any other game, nothing."""
    plain = not (rules.counters or rules.has_score or rules.secrets or rules.has_money)
    if not (plain and rules.players == 2 and [(bool(it.wins), it.prizes) for it in rules.results] == [(True, ())]):
        return []
    pieces = set(_offered(start := Go(rules)).values())
    if len(pieces) < 3 or sum(len(piece.faces) for piece in pieces) > MOST_FACES:
        return []
    for pick, first in _offered(start).items():
        others = _offered(picked := start.replay([(pick,)]))
        if picked.state.player != 1 or set(others.values()) != pieces - {first}:
            return []
        if not all(_higher_wins(picked.replay([(reply,)]), (first, second)) for reply, second in others.items()):
            return []
    choice = throw_words(rules, 0)
    return [
        f"Player 1: {choice}.",
        "Player 2: Choose one of the others.",
        "Each throws their own, and the higher number wins.",
    ]


def _offered(go: Go) -> dict[int, Piece]:
    """By option, the piece that it names; none unless each names a piece whose faces all have numbers."""
    seen = (it for it in go.rules.pieces if not it.secret)
    usable = (it for it in seen if all(face.number is not None and face.weight for face in it.faces))
    named, options = {same_name(piece.name): piece for piece in usable}, go.rules.steps[go.step].options
    names = {option: same_name(options[option].name) for option in go.options if options}
    return {option: named[name] for option, name in names.items()} if {*names.values()} <= named.keys() else {}


def _higher_wins(go: Go, own: tuple[Piece, Piece]) -> bool:
    step, thrown = go.rules.steps[go.step], go.rules.thrown[go.step]
    if go.finished or not step.throw or step.only or thrown not in (own, own[::-1]):
        return False
    for shown in product(*(range(len(piece.faces)) for piece in thrown)):
        numbers = {piece: piece.faces[face].number or 0 for piece, face in zip(thrown, shown, strict=True)}
        lead, ending = numbers[own[0]] - numbers[own[1]], go.replay([shown]).ending
        if not (lead and ending and ending.value == (1 if lead > 0 else 2)):
            return False
    return True
