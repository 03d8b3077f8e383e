"""Checks on a custom game's counters, rethrows and strategies. Each raises a `RulesError` that says where."""

from collections.abc import Mapping, Sequence
from functools import partial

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


def could_choose(line: StrategyLine, step: Step, thrown: Thrown) -> InputError | None:
    """Why what the line chooses means nothing at this step, if it does not."""
    named = frozenset(term.text for term in line.compared.lettered) if line.compared else frozenset()
    try:
        if step.offer:
            check_named(line.choose, [step.offer], 1, named, noun="option")
        else:
            check_named(line.choose, thrown, len(thrown), named)
    except InputError as fault:
        return fault
    return None


def check_strategy(
    strategy: Strategy,
    choices: Mapping[int, tuple[Step, Thrown]],
    scope: Scope,
    secrets: Secrets,
    sources: Sequence[frozenset[int]],
) -> None:
    """`choices` has each step that asks for one, by its place, with the pieces that it reads."""
    for number, line in enumerate(strategy.lines, 1):
        with at("strategies", strategy.name, Nth("line", number)):
            places = [place for place, (step, _) in choices.items() if line.step in (None, step.name)]
            if not choices:
                raise RulesError("A strategy needs a step that asks the player to choose.")
            if not places:
                advice = suggestion(line.step or "", (step.name for step, _ in choices.values()))
                raise RulesError(f"No step called “{(line.step or '')[:40]}” has a choice. {advice}", "step")
            faults = [could_choose(line, *choices[place]) for place in places]
            with at("choose"):
                if all(faults) and faults[0]:
                    raise faults[0]
            check_any(partial(check_when, line.when, scope=scope), (choices[place][1] for place in places))
            if line.step and places[0] in secrets.unsure:
                raise RulesError("Which step this is depends on a secret, so a player cannot go by it.", "step")
            unseen = all(sources[place] <= secrets.throws for place in places)
            for reading in line.readings if secrets else ():
                if hidden := secrets.hidden_in(reading):
                    raise RulesError(f"“{hidden[0]}” is secret, so a player cannot go by it.")
                if unseen and reading.reads_faces:
                    raise RulesError("The last throw is secret, so a player cannot go by it.")
