"""Boards, race tracks and Galton boards at a point in play."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from fairgames.games.custom.counters import GameCounter
from fairgames.games.custom.faces import Exact
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.go import Go
from fairgames.games.custom.pieces import Piece
from fairgames.games.custom.readings import Reading
from fairgames.games.custom.results import Ending
from fairgames.games.custom.values import number_of
from fairgames.models.custom.model import CustomModel
from fairgames.models.custom.race import horse_of
from fairgames.sheets.words.moves import last_move
from fairgames.ui.custom.goals import end_squares
from fairgames.ui.kit.answers import answers
from fairgames.ui.pieces.board import BoardScene, Token
from fairgames.ui.pieces.boards import BoardsScene
from fairgames.ui.pieces.galton import GaltonScene
from fairgames.ui.pieces.race_track import RaceScene

MOST_LANES, MOST_BOARDS = 20, 4
# Fewer balls make no shape to set the theory against.
FEWEST_FOR_THEORY = 50


def board_counters(rules: CustomGame) -> list[GameCounter]:
    """Those that are drawn as tokens. Any on further tracks are figures."""
    return [counter for counters in _by_board(rules) for counter in counters]


def _by_board(rules: CustomGame) -> list[list[GameCounter]]:
    boards: dict[object, list[GameCounter]] = {}
    for counter in (it for it in rules.counters if it.track):
        boards.setdefault((counter.lowest, counter.track, counter.jumps), []).append(counter)
    return list(boards.values())[:MOST_BOARDS]


def board_scene(go: Go, names: Sequence[str], before: Go | None = None) -> BoardScene | BoardsScene | None:
    boards = tuple(_one_board(go, counters, names, before) for counters in _by_board(go.rules))
    return BoardsScene(boards) if len(boards) > 1 else boards[0] if boards else None


def _one_board(go: Go, counters: list[GameCounter], names: Sequence[str], before: Go | None) -> BoardScene:
    rules, alone = go.rules, len(board_counters(go.rules)) == 1
    jumped = {} if rules.secrets else {slot: via for visit in last_move(go) for slot, via in visit.jumps}
    tokens: list[Token] = []
    for counter in (it for it in counters if go.finished or it.key not in rules.secrets.readings):
        for player in range(rules.players if counter.each else 1):
            slot, own = rules.slots.of(counter.key, player), counter.each and rules.players > 1
            name = (names[player] if alone else f"{names[player]}: {counter.name}") if own else counter.name
            square, was = go.state.counters[slot], (before or go).state.counters[slot]
            via = jumped.get(slot) if before else None
            start = was if via is not None or was != square else None
            ahead = _ahead(go, counter) if player == go.state.player and not (go.finished or rules.secrets) else None
            tokens.append(Token(name, square, player if own else len(tokens), start, via, ahead))
    turn = go.state.player if rules.players > 1 and not go.finished else None
    ends, *others = {end_squares(rules, counter) for counter in counters}
    first = counters[0]
    # The players' name plates have their tokens and their own counters.
    plated = alone and first.each and rules.players > 1
    return BoardScene(first.track, first.jumps, tuple(tokens), turn, () if others else ends, first.lowest, not plated)


def has_walked(go: Go, before: Go | None) -> bool:
    """Whether a token in sight has moved."""
    scene = board_scene(go, [""] * go.rules.players, before)
    return bool(scene and any(token.start is not None for token in scene.tokens))


def _ahead(go: Go, counter: GameCounter) -> Exact | None:
    """Where a choice could put the token now, as Hold does in Pig."""
    banked = _banking(go.rules, counter)
    ahead = number_of(banked.of(go.rules.seen(go.state))) if banked else None
    return None if ahead == go.state.counters[go.rules.slots.of(counter.key, go.state.player)] else ahead


@lru_cache(maxsize=8)
def _banking(rules: CustomGame, counter: GameCounter) -> Reading | None:
    chosen = (rule for step in rules.steps if step.choose for rule in step.rules)
    reading, *others = {it for rule in chosen for name, it in rule.sets if name == counter.key} or [None]
    of_counters = reading and not reading.reads_faces and reading.from_go <= rules.counter_names
    return reading if reading and of_counters and len(reading.from_go) > 1 and not others else None


def lanes_of(model: CustomModel, moves: Counter[Ending]) -> list[Ending]:
    """Of very many horses, those in front."""
    horses = {*model.horses.of(model.rules, model.race), *moves}
    return model.rules.in_order(sorted(horses, key=lambda it: (-moves[it], it.name))[:MOST_LANES])


def race_scene(model: CustomModel, moving: Go | None = None) -> RaceScene | None:
    """With the move of a go that is in the air."""
    rules, race = model.rules, model.race
    backed, moved = model.backed, horse_of(rules, moving.ending) if moving else None
    if moving and race.winner:
        race = race._replace(moves=Counter(), winner=None)
    moves = race.moves + Counter([moved] if moved else [])
    if not (lanes := lanes_of(model, moves)):
        return None
    split = all(horse.result == lanes[0].result and horse.value is not None for horse in lanes)
    return RaceScene(
        tuple(horse.value_label if split else horse.label for horse in lanes),
        tuple(min(rules.race, moves[horse]) for horse in lanes),
        rules.race,
        lanes.index(moved) if moved in lanes else None,
        lanes.index(race.winner) if race.winner in lanes else None,
        lanes.index(backed) if backed in lanes else None,
        not moving and bool(race.winner or not race.goes),
    )


def pegs_of(rules: CustomGame) -> Piece | None:
    """The game's Galton board, if a go is one ball."""
    first = rules.thrown[0]
    return first[0] if rules.one_throw and len(first) == 1 and first[0].kind == "pegs" and not rules.race else None


def galton_scene(model: CustomModel, pegs: Piece) -> GaltonScene:
    """The balls in the air fall; with none, the last is picked out."""
    falling = [go.record[0][0] for go in model.all_in_air]
    slots = Counter([*(row.stored.record[0][0] for row in model.counted_rows), *falling])
    with_theory = slots.total() >= FEWEST_FOR_THEORY and not answers().hidden
    return GaltonScene(
        len(pegs.faces) - 1,
        tuple(slots[slot] for slot in range(len(pegs.faces))),
        tuple(falling or (throw.shown[0] for throw in model.go.throws)),
        tuple(weight / pegs.size for weight in pegs.weights) if with_theory else (),
    )
