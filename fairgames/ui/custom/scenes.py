"""What lies on the felt at a point in a go. Whatever is secret is left out here, so no drawing ever has it."""

from collections import Counter
from collections.abc import Collection, Sequence

from fairgames.common.names import same_name
from fairgames.common.words import counted, isolated
from fairgames.games.custom.counters import GameCounter
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.go import Go, Visit
from fairgames.games.custom.notation import number_label
from fairgames.games.custom.pieces import Piece
from fairgames.models.custom.model import CustomModel
from fairgames.models.custom.turns import Offer
from fairgames.sheets.words.counter_names import counter_noun, is_remembered
from fairgames.sheets.words.custom_play import is_spelt_out, telling_pieces
from fairgames.sheets.words.goes import owned_faces, owners
from fairgames.sheets.words.moves import picks
from fairgames.sheets.words.turns import has_turns, player_names, winner_of
from fairgames.ui.custom.boards import board_counters
from fairgames.ui.custom.goals import target_of
from fairgames.ui.kit.answers import answers
from fairgames.ui.pieces.art import MarkedArt
from fairgames.ui.pieces.covers import bare_faces, covered
from fairgames.ui.pieces.doors import MOST_DOORS, Door, DoorsScene
from fairgames.ui.pieces.figures import Figure, FiguresScene, PlayersScene, Seat
from fairgames.ui.pieces.keeping import KeepScene
from fairgames.ui.pieces.kinds import MOST_PICTURED, faces_of, spread_of
from fairgames.ui.pieces.picking import Pick, PickScene
from fairgames.ui.pieces.spread import Shown

UNSET = "\N{EN DASH}"


def doors_of(rules: CustomGame) -> Piece | None:
    """The game's doors, if it throws nothing else."""
    piece, *others = {piece for thrown in rules.thrown for piece in thrown} or [None]
    rethrows = any(step.rethrow for step in rules.steps)
    fits = piece and piece.kind == "doors" and len(piece.distinct) <= MOST_DOORS
    return piece if fits and not others and not rethrows else None


def is_on_doors(rules: CustomGame, offer: Offer) -> bool:
    doors = doors_of(rules)
    return bool(doors and offer.options and {it.name for it in offer.options} <= {it.name for it in doors.faces})


def spread_at(go: Go, names: Sequence[str] = ()) -> list[Shown]:
    """The last throw that could be seen, beside the last secret one; before there is any, the pieces that wait."""
    secrets = go.rules.secrets
    seen = [throw for throw in go.throws if throw.step not in secrets.throws][-1:]
    hidden = [throw for throw in go.throws if throw.step in secrets.throws][-1:]
    if go.finished:
        lit = telling_pieces(go) if go.throws and not secrets else set()
        spread = [each for it in hidden + seen for each in _thrown(go, it, lit, names)]
        return spread or _waiting(go)
    if not (seen or secrets) and go.rules.steps[go.step].throw and names and owners(go):
        return [(art, None) for art, _ in _tagged(go, go.step, [0] * len(go.rules.thrown[go.step]), (), names)]
    return [*(covered() if hidden else ()), *(_in_sight(go, seen[0], names) if seen else ())] or _waiting(go)


def _thrown(go: Go, throw: Visit, lit: Collection[int], names: Sequence[str]) -> list[Shown]:
    if go.rules.steps[throw.step].throw and not (names and owned_faces(go, throw)):
        return spread_of(go.rules, throw.step, throw.shown, go.weights_in, lit)
    return _tagged(go, throw.step, throw.shown, lit, names)


def _tagged(go: Go, step: int, shown: Sequence[int], lit: Collection[int], names: Sequence[str]) -> list[Shown]:
    """A piece that a player has chosen bears their name."""
    pieces, owner = go.rules.thrown[step], owners(go) if names else {}
    tags = [names[owner[piece.name]] if piece.name in owner else "" for piece in pieces]
    faces = enumerate(faces_of(pieces, shown))
    return [(MarkedArt(art, tags[place], lit=place in lit), outcome) for place, (art, outcome) in faces]


def _in_sight(go: Go, throw: Visit, names: Sequence[str]) -> list[Shown]:
    secrets = go.rules.secrets
    if throw.step in secrets.unsure:
        return bare_faces(go.faces(throw))
    if secrets and not _is_open(go.rules, throw.step):
        return faces_of(go.rules.thrown[throw.step], throw.shown)
    return _thrown(go, throw, set() if secrets else telling_pieces(go), names)


def _is_open(rules: CustomGame, step: int) -> bool:
    """Whether its pieces may be set out. A bag's contents could tell of a secret draw, or which bag was drawn from."""
    secrets = rules.secrets
    if step in secrets.throws | secrets.unsure or not rules.steps[step].throws:
        return False
    unsure = (bag.name for bag, place in rules.bags.items() if any(place in rules.draws[it] for it in secrets.unsure))
    return secrets.pieces.union(unsure).isdisjoint(piece.name for piece in rules.thrown[step])


def _waiting(go: Go) -> list[Shown]:
    rules = go.rules
    if rules.secrets:
        return spread_of(rules, go.step, None, go.weights_in) if _is_open(rules, go.step) else covered()
    coming = [go.step] if rules.steps[go.step].throw else sorted(rules.later_steps[go.step])
    later = [place for place in coming if rules.steps[place].throw]
    if len({rules.steps[place].throw for place in later}) == 1:
        return spread_of(rules, later[0], None, go.weights_in)
    # The choice decides what is thrown, so one of each is set out.
    pieces = list(dict.fromkeys(piece for place in later for piece in rules.thrown[place]))[:MOST_PICTURED]
    return [(art, None) for art, _ in faces_of(pieces, [0] * len(pieces))]


def pieces_to_pick(go: Go, offer: Offer) -> dict[str, Piece]:
    """By the name of its option, each piece that is on offer or has been taken; none unless every option is a piece."""
    named = {same_name(piece.name): piece for piece in go.rules.pieces}
    options = {same_name(option.name): option.name for option in offer.options}
    if go.finished or go.rules.secrets or go.throws or not options or not options.keys() <= named.keys():
        return {}
    taken = owners(go)
    return {options.get(key, it.name): it for key, it in named.items() if key in options or it.name in taken}


def pick_scene(go: Go, offer: Offer, names: Sequence[str]) -> PickScene | None:
    pieces, owner = pieces_to_pick(go, offer), owners(go)
    labels = {option.name: option.label for option in offer.options}
    listed = [
        Pick(
            faces_of([piece], [0])[0][0],
            labels.get(name, name),
            _holds(piece),
            name in offer.open,
            names[owner[piece.name]] if piece.name in owner else "",
        )
        for name, piece in pieces.items()
    ]
    return PickScene(listed) if listed else None


def _holds(piece: Piece) -> str:
    """Each of its faces, if they are few; or else its name."""
    if (piece.secret and answers().hidden) or not is_spelt_out(piece):
        return isolated(piece.name)
    return "  ".join(face.label for face in piece.faces for _ in range(face.weight))


def keep_scene(go: Go, kept: int, *, offered: bool) -> KeepScene:
    assert go.state.last
    step, shown = go.state.last
    faces = go.rules.faces(step, shown)
    spread = bare_faces(faces) if step in go.rules.secrets.unsure else faces_of(go.rules.thrown[step], shown)
    return KeepScene(spread, [face.label for face in faces], kept, offered)


def doors_scene(go: Go, doors: Piece, offer: Offer, before: Go | None = None) -> DoorsScene:
    """A throw in the open opens its door. At the end all are open, and a secret throw's has the prize."""
    behind, was_behind = _behind(go, doors), _behind(before, doors) if before else None
    on_doors = offer.open if is_on_doors(go.rules, offer) else frozenset()
    names = {face.name for face in doors.faces}
    picked = [name for name in picks(go) if name in names][-1:]
    marks = dict.fromkeys(picked, "Picked")
    if picked and picked[0] in on_doors and not go.finished and go.rules.players == 1:
        marks = dict.fromkeys(on_doors if len(on_doors) < MOST_PICTURED else (), "Switch") | {picked[0]: "Stay"}
    return DoorsScene(
        tuple(
            Door(
                face.label,
                offered=face.name in on_doors,
                picked=face.name in picked,
                behind=behind.get(face.name),
                opening=was_behind is not None and face.name in behind and face.name not in was_behind,
                marks=(marks[face.name],) if face.name in marks else (),
            )
            for face in doors.distinct
        )
    )


def _behind(go: Go, doors: Piece) -> dict[str, str]:
    rules, secret = go.rules, go.rules.secrets.throws
    blank = next((result.name for result in rules.results if same_name(result.name) == "goat"), "")
    if not go.finished:
        return {face.name: blank for it in go.throws if it.step not in secret for face in go.faces(it)}
    behind = {face.name: blank for face in doors.faces}
    for throw in [it for it in go.throws if it.step in secret] or go.throws[-1:]:
        sets = rules.steps[throw.step].rules[throw.rule].sets if throw.rule is not None else ()
        behind |= {face.name: sets[0][0] if sets else "Prize" for face in go.faces(throw)}
    return behind


def figures_scene(go: Go, before: Go | None = None) -> FiguresScene | None:
    """The counters that the players share, less those that the doors or the board show."""
    rules = go.rules
    on_board = [it for it in board_counters(rules) if it.key not in rules.secrets.readings]
    shared = [it for it in _figured(rules) if not (it.each and rules.players > 1) and it not in on_board]
    figures = [_figure(go, counter, 0, before) for counter in shared]
    if rules.has_score and has_turns(rules):
        figures.insert(0, Figure("Score", None if _is_secret(go, "score") else number_label(go.state.score)))
    return FiguresScene(tuple(figures)) if figures else None


def players_scene(model: CustomModel, before: Go | None = None) -> PlayersScene | None:
    """Wins are of the goes that these seats have played."""
    go, rules, seated = model.go, model.rules, model.seats
    if rules.players == 1:
        return None
    same = (row for row in model.counted_rows if row.stored.played and row.stored.played.at_end == seated)
    wins, can_win = Counter(winner_of(row.book.rules, row.ending) for row in same), any(it.wins for it in rules.results)
    notes = [counted(wins[player], "win") if can_win else "" for player in range(rules.players)]
    own = [counter for counter in rules.counters if counter.each]
    seats = tuple(
        Seat(name, note, tuple(_figure(go, counter, player, before) for counter in own))
        for player, (name, note) in enumerate(zip(player_names(seated), notes, strict=True))
    )
    return PlayersScene(seats, None if go.finished else go.state.player, winner_of(rules, go.ending))


def _figured(rules: CustomGame) -> list[GameCounter]:
    if not doors_of(rules):
        return list(rules.counters)
    sets = [each for step in rules.steps for rule in step.rules for each in rule.sets]
    worked_out = {name for name, reading in sets if reading.kind not in ("piece", "choice")}
    return [counter for counter in rules.counters if counter.key in worked_out]


def _figure(go: Go, counter: GameCounter, player: int, before: Go | None) -> Figure:
    name = counter_noun(go.rules, counter)
    if _is_secret(go, counter.key):
        return Figure(name, None)
    slot = go.rules.slots.of(counter.key, player)
    if before and _is_secret(before, counter.key):
        before = None
    value, was = (
        UNSET if _is_unset(each, counter) else number_label(each.state.counters[slot]) for each in (go, before or go)
    )
    of = "" if counter.track or (target := target_of(go.rules, counter)) is None else f" of {number_label(target)}"
    return Figure(name, value + of, was=None if was == value else was + of)


def _is_unset(go: Go, counter: GameCounter) -> bool:
    """Whether it waits to take a note of something, so that its 0 means nothing."""
    rules = go.rules
    if counter.start or counter.each or rules.secrets or not is_remembered(rules, counter):
        return False
    held = (rules.steps[visit.step].rules[visit.rule] for visit in go.visits if visit.rule is not None)
    return not any(counter.key in dict(rule.sets) for rule in held)


def _is_secret(go: Go, reading: str) -> bool:
    return not go.finished and reading in go.rules.secrets.readings
