"""Conditions on how many pieces are red, or are alike: `one is red and the other is blue`, `there are two pairs`."""

from collections import Counter
from collections.abc import Iterator, Sequence

from fairgames.games.custom.steps import Condition
from fairgames.sheets.words.names import Naming
from fairgames.sheets.words.readings import likeness
from fairgames.sheets.words.values import all_of, count_words, either

MOST_IN_A_HAND = 8


def held_counts(condition: Condition, size: int) -> list[int]:
    """The values of a count, `alike` or `different` for which it holds."""
    return [count for count in range(0 if condition.reading.counted else 1, size + 1) if condition.values.holds(count)]


def how_many(held: Sequence[int], size: int) -> tuple[str, bool] | None:
    """`both`, `at least one`, `exactly two`, and whether it takes a plural verb. None if always or never."""
    if not held or len(held) > size:
        return None
    low, high = held[0], held[-1]
    if low == size:
        return "both" if size == 2 else f"all {count_words(size)}", True
    if high == 0:
        return "neither" if size == 2 else "none", False
    if len(held) == 1:
        return f"exactly {count_words(low)}", low > 1
    if high - low == len(held) - 1 and (low == 0 or high == size):
        return (f"at least {count_words(low)}", low > 1) if low else (f"at most {count_words(high)}", high > 1)
    if len(held) <= 3:
        return either([count_words(count) if count else "none" for count in held]), True
    return None


def alike_words(condition: Condition, naming: Naming) -> str:
    """For `alike` or `different`; empty where there are no plainer words than its reading's."""
    size, alike = naming.size, condition.reading.kind == "alike"
    held, (same, apart), word = held_counts(condition, size), (size, 1) if alike else (1, size), likeness(naming)
    they = "they" if naming.fresh else f"the {naming.many}"
    be = f"{'show' if word == 'number' else 'are'} the same {word}".strip()
    if held == [same]:
        return f"{they} {be}" if size == 2 else f"all {count_words(size)} {be}"
    if held == [apart]:
        return f"{they} are different" if size == 2 else f"{they} are all different"
    if set(held) == set(range(1, size + 1)) - {apart}:
        return f"at least two {be}"
    if set(held) == set(range(1, size + 1)) - {same}:
        return f"{they} do not all {be}" if word == "number" else f"{they} are not all {be.removeprefix('are ')}"
    if not alike:
        return f"there are exactly {count_words(held[0])} different {word or 'face'}s" if len(held) == 1 else ""
    if held and held == list(range(held[0], size + 1)):
        return f"at least {count_words(held[0])} {be}" if held[0] > 1 else ""
    if len(held) != 1:
        return ""
    # With room for two such sets, "exactly two" would leave out two pairs.
    most, more = count_words(held[0]), count_words(held[0] + 1)
    if 2 * held[0] > size:
        return f"exactly {most} {be}"
    return f"{most} {be} but no {more} {'do' if word == 'number' else 'are'}"


def hand_words(conditions: Sequence[Condition], size: int) -> str:
    """For an `alike` with a `different`, if between them they leave one way for the pieces to fall into sets."""
    if size > MOST_IN_A_HAND:
        return ""
    hands = [
        hand
        for hand in _partitions(size, size)
        if all(it.values.holds(hand[0] if it.reading.kind == "alike" else len(hand)) for it in conditions)
    ]
    if len(hands) != 1 or hands[0][0] in (1, size):
        return ""
    sets = Counter(each for each in hands[0] if each > 1)
    told = all_of([_sets(each, count) for each, count in sets.items()])
    rest = ", and no other match" if hands[0].count(1) > 1 else ""
    return f"you have {told}{rest}"


def _sets(size: int, count: int) -> str:
    if size == 2:
        return "a pair" if count == 1 else f"{count_words(count)} pairs"
    return f"{count_words(size)} of a kind" if count == 1 else f"{count_words(count)} sets of {count_words(size)}"


def _partitions(total: int, largest: int) -> Iterator[tuple[int, ...]]:
    if not total:
        yield ()
    for first in range(min(total, largest), 0, -1):
        yield from ((first, *rest) for rest in _partitions(total - first, first))


def whole_throw(conditions: Sequence[Condition], naming: Naming) -> list[int]:
    """How many each of these counts asks for, if they are of different faces and account for every piece."""
    held = [held_counts(condition, naming.size) for condition in conditions]
    if len(held) < 2 or not naming.thrown or not all(held) or any(each[0] == 0 for each in held):
        return []
    counted = [condition.reading.counted for condition in conditions]
    faces = (face for piece in set(naming.thrown) for face in piece.distinct)
    if any(sum(bool(values and values.holds(face)) for values in counted) > 1 for face in faces):
        return []
    least = [each[0] for each in held]
    return least if sum(least) == naming.size else []
