"""Sheet B's game: the same rules, with other numbers where a class could still play it by hand."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from msgspec.structs import replace

from fairgames.common.errors import InputError
from fairgames.common.money import POINTS
from fairgames.games.chuck_a_luck import ChuckALuck
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.pieces import DOORS, Piece
from fairgames.games.custom.weights import REST, probability_of, step_weight
from fairgames.games.rules import Rules
from fairgames.games.sweepstakes import Sweepstakes
from fairgames.games.two_up import TwoUp

MOST_SECTORS, MOST_DICE = 20, 2

# An introduction is its author's own text. One that may state a quantity could be false of the other numbers.
_QUANTITY = re.compile(
    r"[\d¼-¾]|\b(one(?! door)|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|\w+ty"
    r"|hundred|thousand|dozen|half|thirds?|quarters?|fifths?|tenths?|twice|double|equal\w*)\b",
    re.IGNORECASE,
)


@lru_cache(maxsize=8)
def second_game(rules: Rules) -> Rules:
    """Coins, cards, secrets and handfuls of dice cannot change, so a game of those may come back as it is."""
    with suppress(InputError):
        match rules:
            case CustomGame():
                return _other_custom(rules)
            case ChuckALuck():
                return replace(rules, pays=(*rules.pays[:-1], rules.pays[-1] + 2))
            case TwoUp():
                return replace(rules, odds_limit=4 if rules.odds_limit == 3 else 3)
            case Sweepstakes():
                return _other_prizes(rules)
    return rules


def _other_prizes(rules: Sweepstakes) -> Sweepstakes:
    """Each is worth twice as much, unless its name may say what it is worth."""
    stages = []
    for stage in rules.stages:
        prizes = (
            it if re.search(r"\d", it.name + it.detail) else replace(it, value=2 * it.value) for it in stage.prizes
        )
        stages.append(replace(stage, prizes=tuple(prizes)))
    return replace(rules, stages=tuple(stages))


def _other_custom(rules: CustomGame) -> CustomGame:
    game = rules
    for change in (_other_pieces, _another_door, _other_amounts):
        with suppress(InputError):
            game = change(game)
    return replace(game, about="") if game != rules and _QUANTITY.search(game.about) else game


def _other_pieces(game: CustomGame) -> CustomGame:
    return replace(game, pieces=tuple(it if it.secret else _other_piece(game, it) for it in game.pieces))


def _another_door(game: CustomGame) -> CustomGame:
    """One more of a row of numbered doors, which the player may choose too."""
    for doors in (piece for piece in game.pieces if piece.kind == DOORS and not piece.secret):
        numbers = [str(number + 1) for number in range(len(doors.faces))]
        if doors.contents == tuple((number, 1) for number in numbers):
            more = replace(doors, contents=(*doors.contents, (new := str(len(numbers) + 1), 1)))
            steps = (
                replace(step, choose=(*step.choose, new)) if [it.label for it in step.options] == numbers else step
                for step in game.steps
            )
            return replace(game, pieces=tuple(more if it == doors else it for it in game.pieces), steps=tuple(steps))
    return game


def _other_piece(game: CustomGame, piece: Piece) -> Piece:
    at_once = max((thrown.count(piece) for thrown in game.thrown), default=0)
    if piece.rows and piece.rows > 4 and all(result.by for result in game.results):
        return Piece.of_pegs(piece.name, piece.rows - 2)
    if piece.kind in ("die", "spinner") and not (piece.chances or piece.axes) and set(piece.weights) == {1}:
        # With no new face and none gone, every rule and every result's name still means what it did.
        if at_once > MOST_DICE or not 1 < piece.size <= MOST_SECTORS or (piece.kind == "die" and not piece.is_usual):
            return piece
        again = piece.contents[-2 if piece.size > 4 else -1 :]
        return replace(piece, contents=(*piece.contents[: -len(again)], *(it for it in again for _ in range(2))))
    if piece.kind not in ("bag", "spinner") or len(piece.weights) < 2:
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
