"""The odds of a game with choices by brute force, from `Go` and what it says is `known`, and nothing of the solver."""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import product
from math import prod

import numpy as np
from msgspec.structs import replace

from fairgames.analysis.joint import JointDistribution, Outcome
from fairgames.games.custom.events import happened_in
from fairgames.games.custom.go import Go
from fairgames.games.custom.moves import fitting, outcomes
from fairgames.games.custom.policies import LinesPolicy
from fairgames.games.custom.readings import Seen
from fairgames.games.custom.strategies import BEST
from fairgames.games.custom.values import number_of

MOST_GOES = 1_500
MOST_STATES, MOST_POLICIES = 60, 300


class TooManyError(Exception):
    """A game that brute force would take too long over."""


def named_policies(rules):
    """None for a player who follows Best."""
    return [None if name == BEST else LinesPolicy(rules.strategy_named(name)) for name in rules.played_by]


def worth(rules, ending):
    """What Best makes as large as it can; and for the second of two players, as small."""
    if rules.players == 2:
        won = getattr(rules.result_named.get(ending.result), "wins", "")
        return Fraction(ending.value == 1) if won else Fraction(1, 2)
    if rules.has_money and not rules.aim:
        return Fraction(ending.gain)
    return Fraction(ending.result == rules.result_named[rules.aim or rules.results[0].name].name)


def after(go, option=None):
    """Each go that the throw which is due, or this option, can lead to, with its chance."""
    rules, step = go.rules, go.rules.steps[go.step]
    if step.choose:
        return [(go.replay([(option,)]), Fraction(1))]
    ways = Counter()
    for shown, weight in (fitting if step.only else outcomes)(rules, go.state):
        if step.rethrow:
            shown = (option, *(go.state.last[1][at] if option >> at & 1 else new for at, new in enumerate(shown)))
        ways[shown] += weight
    return [(go.replay([entry]), Fraction(weight, ways.total())) for entry, weight in ways.items()]


def followed(go, policies):
    """As `after`, with any choice made by the player's policy."""
    options = policies[go.state.player].options(go) if go.options else [None]
    return [(later, chance / len(options)) for option in options for later, chance in after(go, option)]


def every_go(rules, policies):
    """Each finished go, with its chance."""
    waiting, finished = [(Go(rules), Fraction(1))], []
    while waiting:
        go, chance = waiting.pop()
        if go.finished:
            finished.append((go, chance))
        else:
            waiting += [(later, chance * share) for later, share in followed(go, policies)]
        if len(waiting) + len(finished) > MOST_GOES:
            raise TooManyError
    return finished


def endings_of(goes):
    chances = Counter()
    for go, chance in goes:
        chances[go.ending] += chance
    return dict(chances)


def joint_of(goes):
    rules, chances = goes[0][0].rules, Counter()
    for go, chance in goes:
        happened, last = happened_in(go), go.visits[-1] if go.visits else None
        seen = Seen(go.faces(last) if last and last.shown else rules.seen(go.state).faces, go.state, rules.slots)
        read = [] if go.stopped else rules.means_at[go.step]
        values = tuple(number_of(mean.of(seen)) if mean in read else None for mean in rules.means)
        held = sum(1 << place for place, event in enumerate(rules.events) if event.name in happened)
        chances[Outcome(go.ending.result, held, values)] += chance
    return JointDistribution(tuple(event.name for event in rules.events), rules.means, dict(chances))


def best_worth(rules, *, peeking=False):
    """That of the best play by those who follow Best, who choose alike wherever they know the same."""
    policies, seen = named_policies(rules), Counter()

    def of(goes):
        groups = defaultdict(list)
        for go, chance in goes:
            groups[go.record if peeking else go.known].append((go, chance))
        seen["goes"] += len(goes)
        if seen["goes"] > 2 * MOST_GOES:
            raise TooManyError
        return sum(map(of_alike, groups.values()))

    def of_alike(goes):
        first = goes[0][0]
        if first.finished:
            return sum(chance * worth(rules, go.ending) for go, chance in goes)
        if not first.options or policies[first.state.player]:
            return of([(later, chance * share) for go, chance in goes for later, share in followed(go, policies)])
        return (min if first.state.player else max)(
            of([(later, chance * share) for go, chance in goes for later, share in after(go, _by_name(go)[name])])
            for name in _by_name(first)
        )

    return of([(Go(rules), Fraction(1))])


def _by_name(go):
    """A player may not know which step is asking, and steps may list their options in different orders."""
    step = go.rules.steps[go.step]
    return {step.options[option].name if step.choose else option: option for option in go.options}


class Chain:
    """All the states of a game with no secrets, in which a go may come round to a state again."""

    def __init__(self, rules):
        self.rules, self.goes, self.moves = rules, [Go(rules)], []
        places = {self._key(self.goes[0]): 0}
        for go in self.goes:
            self.moves.append({})
            for option in [] if go.finished else go.options or [None]:
                row = self.moves[-1][option] = Counter()
                for later, chance in after(go, option):
                    row[places.setdefault(self._key(later), len(places))] += chance
                    self.goes += [later] * (len(places) - len(self.goes))
            if len(self.goes) > MOST_STATES:
                raise TooManyError

    @staticmethod
    def _key(go):
        due = go.rules.steps[go.step]
        return go.ending or replace(go.state, throws=0, last=None if due.throw else go.state.last)

    def endings(self, policies):
        """The chance of each ending, as a float. They fall short of 1 by that of never ending."""
        return self._endings(lambda place: policies[self.goes[place].state.player].options(self.goes[place]))

    def _endings(self, options_at):
        moves = np.eye(len(self.goes))
        for place, rows in enumerate(self.moves):
            if rows:
                moves[place], options = 0, [None] if None in rows else options_at(place)
                for option in options:
                    moves[place, list(rows[option])] += [float(it) / len(options) for it in rows[option].values()]
        for _ in range(24):
            moves = moves @ moves
            moves /= moves.sum(axis=1, keepdims=True)
        return {go.ending: chance for go, chance in zip(self.goes, moves[0].tolist(), strict=True) if go.finished}

    def best_of_all_policies(self, endless):
        """Every policy of the first player is tried against every one of the second's. `endless` is a stopped go."""
        policies = named_policies(self.rules)
        free = [
            [place for place, go in enumerate(self.goes) if go.options and go.state.player == player and not policy]
            for player, policy in zip((0, 1), [*policies, True], strict=False)
        ]
        if prod(len(self.moves[place]) for places in free for place in places) > MOST_POLICIES:
            raise TooManyError
        fixed = {
            place: policy.options(go)
            for place, go in enumerate(self.goes)
            if go.options and (policy := policies[go.state.player])
        }

        def worth_of(taken):
            chosen = fixed | {place: [option] for place, option in zip(free[0] + free[1], taken, strict=True)}
            endings = self._endings(chosen.__getitem__)
            ended = sum(chance * worth(self.rules, ending) for ending, chance in endings.items())
            return ended + (1 - sum(endings.values())) * worth(self.rules, endless)

        firsts, seconds = (list(product(*(self.moves[place] for place in places))) for places in free)
        return max(min(worth_of(first + second) for second in seconds) for first in firsts)
