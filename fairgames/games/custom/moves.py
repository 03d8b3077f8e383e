"""What one step does to a go. The solver and the simulator do the same in bulk, and are tested against this."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from fairgames.games.custom.faces import Exact, Face, exact
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.limits import LARGEST_SCORE, MOST_IDLE, MOST_THROWS
from fairgames.games.custom.pieces import Piece
from fairgames.games.custom.readings import Seen
from fairgames.games.custom.results import STOPPED, Ending, Result
from fairgames.games.custom.state import Bags, Left, State, Stop
from fairgames.games.custom.state import Shown as Shown
from fairgames.games.custom.steps import Rule, StepKind
from fairgames.games.custom.values import number_of

SIFTINGS_KEPT = 256

Jumps = tuple[tuple[int, Exact], ...]
"""The slot of each counter that jumped, and the value that it jumped from."""


class Move(Struct, frozen=True, gc=False):
    """What a step led to: the place of the `rule` that held, if any; the next `state`; and perhaps an `ending`.

    With an ending, the state stays at that step. `read` is the state that the rules read, if the rule then changed it.
    """

    rule: int | None
    state: State
    ending: Ending | None = None
    stopped: Stop | None = None
    read: State | None = None
    jumps: Jumps = ()


def advance(rules: CustomGame, state: State, shown: Shown = (), option: int | None = None) -> Move:
    """The move that one step makes. After a rethrow, `shown` has the kept pieces too."""
    step = rules.steps[state.step]
    if step.choose:
        assert option is not None
        state = replace(state, choice=step.options[option])
    if not step.throws:
        return decide(rules, state, rules.seen(state).faces)
    faces = rules.faces(state.step, shown)
    if rules.bags:
        state = replace(state, bags=tuple(weights_left(rules, state, piece, shown) for piece in rules.bags))
    if rules.keeps_last_throw:
        state = replace(state, last=(state.step, shown))
    return decide(rules, state, faces)


def decide(rules: CustomGame, state: State, faces: Sequence[Face]) -> Move:
    """The rules' part of `advance`, for a caller that does its own drawing."""
    step = rules.steps[state.step]
    if step.throws:
        state = replace(state, throws=state.throws + 1)
    if step.add:
        added = number_of(step.add.of(Seen(faces, state, rules.slots)))
        state = replace(state, score=exact(state.score + (added or 0)))
    seen = Seen(faces, state, rules.slots)
    rule = step.first_rule(seen)
    read: State | None = None
    jumps: Jumps = ()
    if rule is not None and (step.rules[rule].sets or step.rules[rule].passes):
        read, (state, jumps) = state, _applied(step.rules[rule], seen)
        seen = Seen(faces, state, rules.slots)
    then = rules.thens[state.step][-1 if rule is None else rule]
    if isinstance(then, Result):
        return Move(rule, state, rules.ending(then, then.by.of(seen) if then.by else None), None, read, jumps)
    after = replace(state, step=then.place)
    if stop := _stop_before(rules, after):
        return Move(rule, state, STOPPED, stop, read, jumps)
    return Move(rule, after, None, None, read, jumps)


def _applied(rule: Rule, seen: Seen) -> tuple[State, Jumps]:
    """The counters are all worked out from the old ones. One that is set to no value stays as it was."""
    state, slots = seen.state, seen.slots
    counters, jumps = list(state.counters), []
    for name, reading in rule.sets:
        if (value := number_of(reading.of(seen))) is not None:
            slot = slots.of(name, state.player)
            counters[slot] = slots.counters[slot].jumped_to.get(value, value)
            if counters[slot] != value:
                jumps.append((slot, value))
    return replace(state, counters=tuple(counters), player=(state.player + rule.passes) % slots.players), tuple(jumps)


def _stop_before(rules: CustomGame, state: State) -> Stop | None:
    """Why the state's step cannot be taken, if it cannot."""
    if runs_out(rules, state.step, state.bags):
        return Stop.RUNS_OUT
    if not -LARGEST_SCORE <= state.score <= LARGEST_SCORE:
        return Stop.OVERFLOWS
    if state.throws >= MOST_THROWS:
        return Stop.TOO_LONG
    if rules.is_plain:
        return None
    if any(max(abs(it.numerator), it.denominator) > LARGEST_SCORE for it in (state.score, *state.counters)):
        return Stop.OVERFLOWS
    step = rules.steps[state.step]
    if step.rethrow and not state.last:
        return Stop.NO_FIT
    if step.only and not (offered(rules, state) if step.choose else fitting(rules, state)):
        return Stop.NO_FIT
    return None


def settle(rules: CustomGame, move: Move) -> list[Move]:
    """The move, and those of the steps after it that only apply their rules. The last is where the go then stands."""
    moves, passed = [move], set()
    while not move.ending and rules.steps[move.state.step].kind is StepKind.RULES:
        passed.add(before := move.state)
        move = advance(rules, before)
        if not move.ending and (move.state in passed or len(passed) >= MOST_IDLE):
            move = replace(move, state=replace(move.state, step=before.step), ending=STOPPED, stopped=Stop.LOOPS)
        moves.append(move)
    return moves


def opening(rules: CustomGame) -> list[Move]:
    """What `settle` gives for the start of a go. Its first move is of no step."""
    stop = _stop_before(rules, rules.start)
    return settle(rules, Move(None, rules.start, STOPPED if stop else None, stop))


def offered(rules: CustomGame, state: State) -> Sequence[int]:
    """The options at the state's step: places in its `options`, or for a rethrow each bit mask of the letters kept."""
    step = rules.steps[state.step]
    if step.rethrow:
        return range(1 << len(rules.thrown[state.step]))
    if not step.only:
        return range(len(step.options))
    faces = rules.seen(state).faces
    tries = (Seen(faces, replace(state, choice=option), rules.slots) for option in step.options)
    return [place for place, seen in enumerate(tries) if all(condition.holds(seen) for condition in step.only)]


def fitting(rules: CustomGame, state: State) -> Sequence[tuple[Shown, int]]:
    """Each throw of the state's step that fits its `only`, with its weight."""
    return _fitting(rules, read_by_only(rules, state))


def read_by_only(rules: CustomGame, state: State) -> State:
    """With no more than a throw's `only` reads, so that what fits is seldom worked out twice."""
    read = {name for condition in rules.steps[state.step].only for name in condition.tested.reading.from_go}
    slots = {rules.slots.of(name, state.player) for name in read if name in rules.counter_names}
    return State(
        state.step,
        state.score if "score" in read else 0,
        state.throws + 1 if "throws" in read else 0,
        state.bags if rules.draws[state.step] else (),
        counters=tuple(value if slot in slots else 0 for slot, value in enumerate(state.counters)),
        player=state.player,
        choice=state.choice if "choice" in read else None,
    )


@lru_cache(maxsize=SIFTINGS_KEPT)
def _fitting(rules: CustomGame, state: State) -> Sequence[tuple[Shown, int]]:
    only = rules.steps[state.step].only
    tries = ((each, Seen(rules.faces(state.step, each[0]), state, rules.slots)) for each in outcomes(rules, state))
    return [each for each, seen in tries if all(condition.holds(seen) for condition in only)]


def outcomes(rules: CustomGame, state: State, shown: Shown = (), weight: int = 1) -> Iterator[tuple[Shown, int]]:
    """Every throw of the state's step that begins with `shown`, in order, with its weight."""
    if len(shown) == len(thrown := rules.thrown[state.step]):
        yield shown, weight
        return
    for place, left in enumerate(weights_left(rules, state, thrown[len(shown)], shown)):
        if left:
            yield from outcomes(rules, state, (*shown, place), weight * left)


def every_throw(rules: CustomGame, state: State) -> Iterable[tuple[Shown, int]]:
    """Those that can come up at the state's step, with their weights."""
    return fitting(rules, state) if rules.steps[state.step].only else outcomes(rules, state)


def sole_ending(rules: CustomGame, *faces: Face) -> Ending:
    """How a game of one throw ends with these faces."""
    ending = decide(rules, rules.start, faces).ending
    assert ending
    return ending


def weights_left(rules: CustomGame, state: State, piece: Piece, shown: Sequence[int] = ()) -> Left:
    """How many of each of its faces a piece holds, once the first letters of the state's throw have been `shown`."""
    if (bag := rules.bags.get(piece)) is None:
        return piece.weights
    left = list(state.bags[bag] if state.bags else piece.weights)
    for thrown, place in zip(rules.thrown[state.step], shown, strict=False):
        if thrown.name == piece.name:
            left[place] -= 1
    return tuple(left)


def runs_out(rules: CustomGame, step: int, bags: Bags) -> bool:
    """Whether a bag holds too little for this step's throw."""
    return bool(bags) and any(sum(bags[bag]) < count for bag, count in rules.draws[step].items())
