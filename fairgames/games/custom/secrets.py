"""What a secret throw hides from the players until the go ends."""

from collections.abc import Iterator, Sequence
from itertools import product

from msgspec import Struct

from fairgames.common.graphs import reachable
from fairgames.games.custom.counters import OTHER
from fairgames.games.custom.readings import Reading
from fairgames.games.custom.steps import Step, StepKind


class Secrets(Struct, frozen=True):
    """What no page or strategy may use before the go ends. It is false if the game has no secret throw.

    `throws` are the secret steps' places, `readings` the counters that they set and perhaps `score`, and `pieces` the
    names of the bags that they take from. A player cannot always tell that the go is at one of the `unsure` steps.
    """

    throws: frozenset[int] = frozenset()
    readings: frozenset[str] = frozenset()
    pieces: frozenset[str] = frozenset()
    unsure: frozenset[int] = frozenset()

    def __bool__(self) -> bool:
        return bool(self.throws)

    def hidden_in(self, reading: Reading) -> list[str]:
        """The secret counters, or the score, that it reads."""
        return sorted(name for name in reading.from_go if name.removeprefix(OTHER) in self.readings)


def find_secrets(
    steps: Sequence[Step], nexts: Sequence[frozenset[int]], sources: Sequence[frozenset[int]], bags: frozenset[str]
) -> Secrets:
    """For each step, `nexts` has those that may follow it and `sources` those whose throw it may read."""
    hidden = {place: step for place, step in enumerate(steps) if step.secret}
    if not hidden:
        return Secrets()
    readings = {name for step in hidden.values() for rule in step.rules for name, _ in rule.sets}
    readings |= {"score" for step in hidden.values() if step.add}
    pieces = bags.intersection(name for step in hidden.values() for name, _ in step.throw)
    found = Secrets(frozenset(hidden), frozenset(readings), pieces)

    def reads_secret(place: int) -> bool:
        asked = [condition.tested.reading for rule in steps[place].rules for condition in rule.when]
        unseen = not found.throws.isdisjoint(sources[place])
        return any(found.hidden_in(reading) or (unseen and reading.reads_faces) for reading in asked)

    def following(pair: tuple[int, int]) -> Iterator[tuple[int, int]]:
        """Where two goes that have looked the same so far may be next."""
        first, second = pair
        if first == second and not reads_secret(first):
            yield from ((after, after) for after in nexts[first])
        elif first != second and steps[first].kind is StepKind.RULES:
            yield from ((after, second) for after in nexts[first])
        elif first != second and steps[second].kind is StepKind.RULES:
            yield from ((first, after) for after in nexts[second])
        elif first == second or _look_alike(steps[first], steps[second]):
            yield from product(nexts[first], nexts[second])

    pairs = reachable([(0, 0)], following)
    unsure = (first for first, second in pairs if first != second and _look_alike(steps[first], steps[second]))
    return Secrets(found.throws, found.readings, found.pieces, frozenset(unsure))


def _look_alike(one: Step, other: Step) -> bool:
    """Whether a player who is at one of them might be at the other."""
    if one.kind is not other.kind or one.kind is StepKind.RULES:
        return False
    first, second = ({option.key for option in step.options} for step in (one, other))
    return first == second or (bool(one.only or other.only) and not first.isdisjoint(second))
