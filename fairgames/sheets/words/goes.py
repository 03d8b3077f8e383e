"""A go of a custom game in words. Until it ends, they tell no more than every player knows."""

from collections.abc import Sequence

from fairgames.common.names import same_name
from fairgames.common.numbers import list_separator, write_number
from fairgames.common.words import capitalized, isolated
from fairgames.games.custom.faces import Face
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.go import Go, Visit
from fairgames.games.custom.limits import MOST_THROWS
from fairgames.games.custom.notation import number_label
from fairgames.games.custom.pieces import DOORS
from fairgames.games.custom.readings import common_denominator
from fairgames.games.custom.state import State, Stop
from fairgames.sheets.words.counter_names import counter_noun, is_board, is_remembered
from fairgames.sheets.words.values import full_stop

THROWS_SHOWN = 30
COVERED = "?"
THEN = " › "


def stop_words(stop: Stop) -> str:
    return {
        Stop.RUNS_OUT: "The go was stopped, as there was too little left to draw from.",
        Stop.TOO_LONG: f"The go was stopped, as it was too long: the limit is {write_number(MOST_THROWS)} throws.",
        Stop.OVERFLOWS: "The go was stopped, as its score or a counter grew too large.",
        Stop.NO_FIT: "The go was stopped, as nothing could be thrown or chosen at its next step.",
        Stop.LOOPS: "The go was stopped, as it went round and round without a throw.",
    }[stop]


def thrown_text(go: Go, names: Sequence[str] = ()) -> str:
    """`3, 4 › 5, 2`, or `You: 5 › Hold › Computer: 1`. Of a very long go, the last throws and choices."""
    acts = [visit for visit in go.visits if not visit.automatic]
    names = names or [f"Player {number + 1}" for number in range(go.rules.players)]
    told, player = ["…"] if len(acts) > THROWS_SHOWN else [], None
    for visit in acts[-THROWS_SHOWN:]:
        if owned := owned_faces(go, visit):
            told.append(", ".join(f"{names[owner]}: {words}" for owner, words in owned))
            player = None
        else:
            whose = f"{names[visit.player]}: " if go.rules.players > 1 and visit.player != player else ""
            told.append(whose + _act(go, visit))
            player = visit.player
    return THEN.join(told)


def owners(go: Go) -> dict[str, int]:
    """By a piece's name, the one player of several who has chosen it."""
    rules, chosen = go.rules, dict[str, set[int]]()
    for visit in go.visits if rules.players > 1 else ():
        if visit.option is not None and not visit.shown:
            chosen.setdefault(same_name(rules.steps[visit.step].options[visit.option].name), set()).add(visit.player)
    players = {piece.name: chosen.get(same_name(piece.name), set()) for piece in rules.pieces}
    return {name: min(own) for name, own in players.items() if len(own) == 1}


def owned_faces(go: Go, visit: Visit) -> list[tuple[int, str]]:
    """Each player's part of a throw of pieces that they have chosen, in words. Empty for any other visit."""
    rules = go.rules
    if len(visit.shown) < 2 or visit.option is not None or rules.secrets:
        return []
    owner, faces = owners(go), dict[int, list[Face]]()
    for piece, face in zip(rules.thrown[visit.step], go.faces(visit), strict=True):
        if piece.name not in owner:
            return []
        faces.setdefault(owner[piece.name], []).append(face)
    return [(player, faces_words(rules, faces[player])) for player in sorted(faces)]


def is_like_a_face(rules: CustomGame, visit: Visit) -> bool:
    """Whether it chose an option that could be taken for something thrown."""
    if visit.option is None or visit.shown:
        return False
    option = rules.steps[visit.step].options[visit.option]
    return option.number is not None or any(not option.words.isdisjoint(it.words) for it in rules.pieces)


def option_words(go: Go, option: int) -> str:
    """One of the go's `options`: `Roll`, `Keep 3, 3`."""
    return _option(go.rules, go.state, option)


def go_sentence(go: Go) -> str:
    """The last throw or choice, and what it led to."""
    if not go.begun:
        return ""
    rules, last = go.rules, _last_act(go)
    told = [_done(go, go.visits[last]), *changes_told(go)]
    if rules.has_score and (go.finished or "score" not in rules.secrets.readings):
        told.append(f"The score is {write_number(go.state.score)}.")
    if go.stopped:
        told.append(stop_words(go.stopped))
    elif ending := go.ending:
        won = rules.players > 1 and rules.result_named[ending.result].wins
        told.append(f"Player {ending.value} wins." if won else full_stop(f"Result: {isolated(ending.label)}"))
        if rules.has_money:
            amount = rules.currency.write(abs(ending.gain))
            gained = f"You gain {amount}." if ending.gain > 0 else f"You lose {amount}."
            told.append(gained if ending.gain else "You break even." if rules.price else "You gain nothing.")
    else:
        if go.state.player != go.visits[last].player:
            told.append(f"It is player {go.state.player + 1}’s turn.")
        if go.step not in rules.secrets.unsure:
            told.append(full_stop(f"Next: {isolated(rules.steps[go.step].name)}"))
    return " ".join(told)


def changes_told(go: Go) -> list[str]:
    """Sentences on what the last throw or choice did to the counters; and at the end, on those that were secret."""
    rules, told = go.rules, list[str]()
    visits = go.visits[_last_act(go) :] if go.begun else ()
    if not visits:
        return told
    # Where a jump began is not among what players know, and may have come of a secret.
    for slot, start in (jump for visit in visits for jump in visit.jumps if go.finished or not rules.secrets):
        counter = rules.slots.counters[slot]
        if is_board(rules, counter):
            end = counter.jumped_to[start]
            told.append(f"{'Up the ladder' if end > start else 'Down the snake'} from {start} to {end}.")
    for slot, (old, new) in enumerate(zip(visits[0].before.counters, go.state.counters, strict=True)):
        counter, value = rules.slots.counters[slot], number_label(new)
        player = slot - rules.slots.of(counter.key) + 1 if counter.each and rules.players > 1 else 0
        name, remembered = counter_noun(rules, counter), is_remembered(rules, counter)
        name = f"player {player}’s {name}" if player else f"the {name}" if remembered else name
        if counter.key in rules.secrets.readings:
            told += [capitalized(f"{name} was {value}.")] if go.finished else []
        elif new != old and is_board(rules, counter):
            who = f"Player {player} is" if player else "The token is" if rules.players > 1 else "You are"
            told.append(f"{who} on square {value}.")
        elif new != old:
            told.append(capitalized(f"{name} is {value}." if remembered else f"{name} is now {value}."))
    return told


def _last_act(go: Go) -> int:
    return next(place for place in reversed(range(len(go.visits))) if not go.visits[place].automatic)


def _is_covered(go: Go, visit: Visit) -> bool:
    return visit.step in go.rules.secrets.throws and not go.finished


def _done(go: Go, visit: Visit) -> str:
    rules = go.rules
    who = f"Player {visit.player + 1}" if rules.players > 1 else "You"
    if _is_covered(go, visit):
        return "What was thrown is a secret."
    if not visit.shown:
        return full_stop(f"{who} chose {_option(rules, visit.before, visit.option or 0)}")
    if owned := owned_faces(go, visit):
        return " ".join(f"Player {player + 1} threw {words}." for player, words in owned)
    faces = faces_words(rules, go.faces(visit))
    if visit.option is not None:
        return f"{who} kept {_kept(rules, visit.before, visit.option)}. Now showing: {faces}."
    return f"{who} threw {faces}." if rules.players > 1 else f"Thrown: {faces}."


def _act(go: Go, visit: Visit) -> str:
    rules, step = go.rules, go.rules.steps[visit.step]
    if _is_covered(go, visit):
        return COVERED
    if not visit.shown:
        label = isolated(step.options[visit.option or 0].label)
        return f"chose {label}" if is_like_a_face(rules, visit) else label
    faces = faces_words(rules, go.faces(visit))
    if visit.option is not None:
        return f"kept {_kept(rules, visit.before, visit.option)}{THEN}{faces}"
    if any(piece.kind != DOORS for piece in rules.thrown[visit.step]):
        return faces
    sets = step.rules[visit.rule].sets if visit.rule is not None else ()
    return f"{isolated(sets[0][0]) if sets else 'prize'} behind {faces}" if step.secret else f"{faces} opened"


def _option(rules: CustomGame, state: State, option: int) -> str:
    step = rules.steps[state.step]
    return f"Keep {_kept(rules, state, option)}" if step.rethrow else isolated(step.options[option].label)


def _kept(rules: CustomGame, state: State, mask: int) -> str:
    return faces_words(rules, kept_faces(rules, state, mask)) or "none"


def kept_faces(rules: CustomGame, state: State, mask: int) -> list[Face]:
    return [face for letter, face in enumerate(rules.seen(state).faces) if mask >> letter & 1]


def faces_words(rules: CustomGame, faces: Sequence[Face]) -> str:
    # Among throws of "0,5; 1", one of "1, 2" would look like a decimal.
    separator = list_separator() if common_denominator(*rules.pieces) > 1 else ", "
    return separator.join(isolated(face.label) for face in faces)
