"""Which strategy a go may be counted under, and the keys that keep each strategy's goes apart in a tally."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import islice

from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.go import Go
from fairgames.games.custom.moves import every_throw
from fairgames.games.custom.policies import LinesPolicy
from fairgames.games.custom.results import Ending

# No name or face can hold it.
_APART = "\t"
MOST_POSITIONS = 200

Names = tuple[str, ...]
"""A strategy for each player; or none, for goes in which people made their own choices."""


def strategy_key(names: Sequence[str], key: str) -> str:
    return _APART.join([*names, key])


def split_key(key: str) -> tuple[Names, str]:
    *names, bare = key.split(_APART)
    return tuple(names), bare


def followed(rules: CustomGame, seats: Sequence[str], agrees: Sequence[Sequence[str]]) -> Names:
    """A seat is empty for a person, whose choices `agree` with some named strategies."""
    if not rules.has_choice or len(seats) != rules.players:
        return ()
    if all(seats):
        return tuple(seats)
    agreed = agrees[0] if rules.players == 1 and agrees else ()
    return next(((name,) for name in agreed if is_blind_to_luck(rules, name)), ())


@lru_cache(maxsize=32)
def is_blind_to_luck(rules: CustomGame, name: str) -> bool:
    """Whether the goes in which a person happens to agree with this strategy are a fair sample of it.

    They are if nothing seen before the last choice changes the chances, as with switching doors. In Pig they are not:
    someone who busts early agrees with every strategy. A game too large to check gets a no.
    """
    policy = LinesPolicy(rules.strategy_named(name))
    endings: defaultdict[object, Counter[Ending]] = defaultdict(Counter)
    waiting: list[tuple[Go, Fraction, object]] = [(Go(rules), Fraction(1), None)]
    room = MOST_POSITIONS
    while waiting:
        go, chance, known = waiting.pop()
        if go.ending:
            endings[known].update({go.ending: chance})
            continue
        if rules.steps[go.step].rethrow:
            return False
        if go.options:
            acts: list[tuple[tuple[int, ...], int]] = [((option,), 1) for option in policy.options(go)]
        else:
            acts = list(islice(every_throw(rules, go.state), room + 1))
        # Each go that waits unfinished will take a place too.
        if (room := room - len(acts)) < sum(not each.ending for each, _, _ in waiting):
            return False
        whole = sum(weight for _, weight in acts)
        for act, weight in acts:
            waiting.append((go.replay([act]), chance * weight / whole, (go.known, act) if go.options else known))
    return len({frozenset((end, it / own.total()) for end, it in own.items()) for own in endings.values()}) == 1
