"""The last move of a go, as the felt tells it. Nothing in it is secret."""

from collections.abc import Sequence
from itertools import takewhile

from fairgames.common.words import capitalized, isolated
from fairgames.games.custom.faces import Exact
from fairgames.games.custom.go import Go, Visit
from fairgames.games.custom.notation import number_label
from fairgames.sheets.words.counter_names import counter_noun, is_board, is_remembered
from fairgames.sheets.words.goes import faces_words, is_like_a_face, kept_faces, owned_faces
from fairgames.sheets.words.values import all_of


def last_move(go: Go) -> Sequence[Visit]:
    """The visits since the last throw or choice that could be seen, with the choice that asked for that throw."""
    secret = go.rules.secrets.throws
    acts = [place for place, visit in enumerate(go.visits) if not visit.automatic and visit.step not in secret]
    if len(acts) > 1:
        choice, throw = go.visits[acts[-2]], go.visits[acts[-1]]
        if not choice.shown and throw.option is None and choice.player == throw.player:
            return go.visits[acts[-2] :]
    return go.visits[acts[-1] :] if acts else ()


def picks(go: Go) -> list[str]:
    """The names of the options chosen so far."""
    steps = go.rules.steps
    return [steps[it.step].options[it.option].name for it in go.visits if it.option is not None and not it.shown]


def choice_words(go: Go, names: Sequence[str], *, doors: bool) -> str:
    """`Computer chose Roll…`, while the throw that it asked for is in the air."""
    for visit in last_move(go)[:1]:
        if visit.option is not None:
            return f"{names[visit.player]} {_chose(go, visit, doors=doors)}…"
    return ""


def move_words(go: Go, names: Sequence[str], *, doors: bool) -> str:
    """`Computer chose Roll and got 4.`"""
    rules, visits = go.rules, last_move(go)
    if not visits:
        return ""
    done, told, guessed = [], [], False
    for visit in (visit for visit in visits if not visit.automatic and visit.step not in rules.secrets.throws):
        if visit.option is not None:
            done.append(_chose(go, visit, doors=doors))
            guessed = is_like_a_face(rules, visit)
        if not visit.shown:
            continue
        faces = faces_words(rules, go.faces(visit))
        if doors:
            told.append(f"{'Door' if len(visit.shown) == 1 else 'Doors'} {faces} opened.")
        elif owned := owned_faces(go, visit):
            told += [f"{names[player]} got {words}." for player, words in owned]
        elif guessed:
            told.append(f"Up came {faces}.")
        else:
            done.append(f"got {faces}" if visit.option is None else f"ended up with {faces}")
    if not rules.secrets:
        told += [_jump(before, visit.state.counters[slot]) for visit in visits for slot, before in visit.jumps]
        told += _turn_came_to(go, visits[0].before.counters) if go.state.player != visits[0].player else []
    return " ".join([f"{names[visits[0].player]} {' and '.join(done)}.", *told] if done else told)


def _turn_came_to(go: Go, before: Sequence[Exact]) -> list[str]:
    """What a turn gained, or else what it lost."""
    rules, rose, fell = go.rules, list[str](), list[str]()
    for counter, old, new in zip(rules.slots.counters, before, go.state.counters, strict=True):
        if old != new and not (is_board(rules, counter) or is_remembered(rules, counter)):
            name, span = capitalized(counter_noun(rules, counter)), f"from {number_label(old)} to {number_label(new)}"
            (rose if new > old else fell).append(f"{name} {'rises' if new > old else 'falls'} {span}.")
    stuck = tuple(before) == go.state.counters and any(is_board(rules, counter) for counter in rules.counters)
    return ["No move."] if stuck and not go.finished else rose or fell


def _chose(go: Go, visit: Visit, *, doors: bool) -> str:
    rules = go.rules
    if visit.shown:
        kept = kept_faces(rules, visit.before, visit.option or 0)
        return f"kept {'the ' if len(kept) == 1 else ''}{faces_words(rules, kept) or 'none'}"
    label = isolated(rules.steps[visit.step].options[visit.option or 0].label)
    if not is_like_a_face(rules, visit):
        return f"chose {label}"
    if doors and rules.players == 1 and len(picked := picks(go)) > 1:
        return f"{'stayed with' if picked[-1] == picked[-2] else 'switched to'} door {label}"
    earlier = (it for it in reversed(go.visits[: go.visits.index(visit) + 1]) if not it.automatic)
    run = takewhile(lambda it: it.player == visit.player and is_like_a_face(rules, it), earlier)
    labels = [isolated(rules.steps[it.step].options[it.option or 0].label) for it in run]
    return f"chose {'door ' if doors else ''}{all_of(labels[::-1])}"


def _jump(before: Exact, after: Exact) -> str:
    return f"{'Up' if after > before else 'Down'} from {number_label(before)} to {number_label(after)}!"
