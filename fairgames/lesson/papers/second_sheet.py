"""Sheet B's game: the same rules, with other numbers where a class could still play it by hand."""

import re
from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from fairgames.common.errors import InputError
from fairgames.common.money import POINTS
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.pieces import Piece
from fairgames.games.custom.weights import REST, probability_of, step_weight
from fairgames.games.rules import Rules

# An introduction is its author's own text. One that may state a quantity could be false of the other numbers.
_QUANTITY = re.compile(
    r"[\d¼-¾]|\b(one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|\w+ty|hundred|thousand|dozen"
    r"|half|thirds?|quarters?|fifths?|tenths?|twice|double|equal\w*)\b",
    re.IGNORECASE,
)


def second_game(rules: Rules) -> Rules:
    """Bags, spinners and amounts change. Dice, coins and cards cannot, so a game of those may come back as it is."""
    if not isinstance(rules, CustomGame):
        return rules
    game = rules
    with suppress(InputError):
        game = replace(game, pieces=tuple(map(_other_piece, game.pieces)))
    with suppress(InputError):
        game = _other_amounts(game)
    return replace(game, about="") if game != rules and _QUANTITY.search(game.about) else game


def _other_piece(piece: Piece) -> Piece:
    if piece.secret or piece.kind not in ("bag", "spinner") or len(piece.weights) < 2:
        return piece
    if piece.chances:
        for chances in _other_chances(piece.chances):
            with suppress(InputError):
                if all((other := replace(piece, chances=chances)).weights):
                    return other
        return piece
    if max(piece.weights) == 1 or not all(piece.weights):
        return piece
    weights = _other_table(piece.weights) if piece.axes else _other_counts(piece)
    return replace(piece, contents=tuple(zip((name for name, _ in piece.contents), weights, strict=True)))


def _other_table(cells: tuple[int, ...]) -> list[int]:
    """Every cell grows, and the total is a round number."""
    weights = [weight + place % 3 + 1 for place, weight in enumerate(cells)]
    weights[-1] += -sum(weights) % 10
    return weights


def _other_counts(piece: Piece) -> list[int]:
    """The total stays, unless that would even them out, swap them, or double a bag's one odd thing."""
    weights = list(piece.weights)
    most = weights.index(max(weights))
    least = min((place for place in range(len(weights)) if place != most), key=weights.__getitem__)
    moved = max(1, sum(weights) // 30)
    lone = piece.kind == "bag" and weights[least] == 1
    if lone or weights[most] - weights[least] in (moved, 2 * moved) or weights[most] <= moved:
        weights[most] += 2
    else:
        weights[most] -= moved
        weights[least] += moved
    return weights


def _other_chances(chances: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    """The first moved a step in its own notation, and the last the other way unless there is a rest."""
    first, *others = (place for place, chance in enumerate(chances) if chance != REST)
    steps = 5 if chances[first][-1] in "%°" and chances[first][:-1].endswith(("0", "5")) else 1
    for way in (-1, 1) if probability_of(chances[first]) > 0.5 else (1, -1):
        moved = list(chances)
        for _ in range(steps):
            moved[first] = step_weight(moved[first], way).replace(",", ".")
            if others and REST not in chances:
                moved[others[-1]] = step_weight(moved[others[-1]], -way).replace(",", ".")
        yield tuple(moved)


def _other_amounts(game: CustomGame) -> CustomGame:
    """All are doubled, so that the game is as fair as it was, and as hard to work out."""
    named = any(re.search(r"\d", name) for name in (game.title, *game.result_named))
    if game.currency == POINTS or named or any(result.prizes for result in game.results):
        return game
    results = tuple(replace(result, pays=2 * result.pays, each=2 * result.each) for result in game.results)
    return replace(game, price=2 * game.price, results=results)
