"""Checks on a custom game's counters, rethrows and strategies. Each raises a `RulesError` that says where."""

from collections.abc import Mapping, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from fairgames.common.errors import InputError, Nth, RulesError, at
from fairgames.common.names import same_name
from fairgames.games.custom.checks import check_any, check_when, suggestion
from fairgames.games.custom.counters import GameCounter
from fairgames.games.custom.limits import MOST_COUNTERS, MOST_RETHROWN, MOST_STRATEGIES
from fairgames.games.custom.naming import check_named
from fairgames.games.custom.pieces import Piece
from fairgames.games.custom.readings import Reading, Thrown
from fairgames.games.custom.scope import Scope
from fairgames.games.custom.secrets import Secrets
from fairgames.games.custom.steps import Step
from fairgames.games.custom.strategies import BEST, RANDOM, Strategy, StrategyLine
from fairgames.games.custom.values import read_term

_JOINING = {"or", "and", "to", "than", "x"}
_LEADING = {"other", "count", "not", "at"}


def check_counters(counters: Sequence[GameCounter], pieces: Sequence[Piece], options: Sequence[Piece]) -> None:
    if len(counters) > MOST_COUNTERS:
        raise RulesError(f"A game has at most {MOST_COUNTERS} counters.", "counters")
    for place, counter in enumerate(counters):
        if any(counter.key == other.key for other in counters[:place]):
            clash = "another counter has it"
        elif any(counter.key in piece.words for piece in pieces):
            clash = "a face has it"
        elif any(counter.key in piece.words for piece in options):
            clash = "an option has it"
        elif not (clash := _other_meaning(counter.key)):
            continue
        cause = f"A counter cannot be called “{counter.name}”, as {clash}. Give it another name."
        raise RulesError(cause, "counters", counter.name, "name")


def _other_meaning(name: str) -> str:
    words = name.split()
    if taken := [*_LEADING.intersection(words[:1]), *_JOINING.intersection(words)]:
        return f"rules use the word “{taken[0]}”"
    if (kind := Reading(name).kind) != "counter":
        return "pieces are called by letters" if kind == "piece" else "rules read that already"
    return "" if read_term(name).kind == read_term(f"over {name}").kind == "word" else "that is a value"


def check_rethrow(sources: Sequence[Step], piece_named: Mapping[str, Piece]) -> None:
    """`sources` are the steps whose throw it may follow."""
    throws = {source.throw for source in sources}
    if len(throws) > 1:
        raise RulesError("This can follow different throws. Give each its own step for throwing again.")
    for throw in throws:
        if len(throw) > 1 or piece_named[throw[0][0]].stays_out:
            raise RulesError("Throwing again needs one kind of piece, which is put back each draw.")
        if throw[0][1] > MOST_RETHROWN:
            raise RulesError(f"At most {MOST_RETHROWN} pieces can be kept or thrown again.")
    if any(source.secret for source in sources):
        raise RulesError("A player cannot keep pieces of a secret throw.")


def check_strategy_names(strategies: Sequence[Strategy]) -> None:
    if len(strategies) > MOST_STRATEGIES:
        raise RulesError(f"A game has at most {MOST_STRATEGIES} strategies.", "strategies")
    taken = {same_name(BEST), same_name(RANDOM)}
    for strategy in strategies:
        if same_name(strategy.name) in taken:
            cause = f"There is already a strategy called “{strategy.name}”. Give this one another name."
            raise RulesError(cause, "strategies", strategy.name, "name")
        taken.add(same_name(strategy.name))


def could_choose(line: StrategyLine, offer: Piece | None, thrown: Thrown) -> InputError | None:
    """Why what the line chooses means nothing at a step with this `offer`, or at a rethrow, if it does not."""
    named = frozenset(term.text for term in line.compared.lettered) if line.compared else frozenset()
    try:
        if offer:
            check_named(line.choose, [offer], 1, named, noun="option")
        else:
            check_named(line.choose, thrown, len(thrown), named)
    except InputError as fault:
        return fault
    return None


class Choice(NamedTuple):
    """A step that asks, as its strategies see it: what it offers, and the pieces that it reads from its `sources`."""

    place: int
    name: str
    offer: Piece | None
    thrown: Thrown
    sources: frozenset[int]


# Rules are rebuilt at each keystroke, and most of their strategies stay as they were.
@lru_cache(maxsize=4 * MOST_STRATEGIES)
def checked_strategy(strategy: Strategy, choices: tuple[Choice, ...], scope: Scope, secrets: Secrets) -> Strategy:
    """With each of its lines `about` the pieces that it reads."""
    lines = []
    for number, typed in enumerate(strategy.lines, 1):
        meant = [choice for choice in choices if typed.step in (None, choice.name)]
        lines.append(line := typed.about(max((choice.thrown for choice in meant), key=len, default=()), scope))
        with at("strategies", strategy.name, Nth("line", number)):
            if not choices:
                raise RulesError("A strategy needs a step that asks the player to choose.")
            if not meant:
                advice = suggestion(line.step or "", (choice.name for choice in choices))
                raise RulesError(f"No step called “{(line.step or '')[:40]}” has a choice. {advice}", "step")
            faults = [could_choose(line, choice.offer, choice.thrown) for choice in meant]
            with at("choose"):
                if all(faults) and faults[0]:
                    raise faults[0]
            check_any(partial(check_when, line.when, scope=scope), (choice.thrown for choice in meant))
            if line.step and meant[0].place in secrets.unsure:
                raise RulesError("Which step this is depends on a secret, so a player cannot go by it.", "step")
            unseen = all(choice.sources <= secrets.throws for choice in meant)
            for reading in line.readings if secrets else ():
                if hidden := secrets.hidden_in(reading):
                    raise RulesError(f"“{hidden[0]}” is secret, so a player cannot go by it.")
                if unseen and reading.reads_faces:
                    raise RulesError("The last throw is secret, so a player cannot go by it.")
    return Strategy(strategy.name, tuple(lines))
