"""Writes a tree's chances: on each branch, and multiplied out at each end."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from itertools import groupby
from math import prod

from msgspec.structs import replace

from fairgames.common.words import isolated
from fairgames.common.work import Work
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.results import Ending
from fairgames.games.custom.strategies import BEST
from fairgames.sheets.diagrams.diagram import Branch, PicturedResult, Tree
from fairgames.sheets.diagrams.focus import Focus
from fairgames.sheets.diagrams.forks import Back, Fork, Forks, Then, forks_of
from fairgames.sheets.diagrams.words import as_typed, has_secret, out_of, outcomes_of
from fairgames.sheets.numbers import rough_percent
from fairgames.sheets.words.stated import stated, with_strategy
from fairgames.sheets.words.values import joined

LOOP_NOTE = "A loop repeats until it is left, so divide by the probability of leaving it."
SKILL_NOTE = "These are rounded estimates, as they rest on the players' skill."
MOST_LOOPS = 2
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")

Write = Callable[[int, int], str]
"""Words for so many ways out of so many."""


def tree_of(rules: CustomGame, focus: Focus | None = None, *, cancelled: bool = False) -> Work[Tree | None]:
    if not rules.is_plain:
        return (yield from _tree_of_turns(rules, focus))
    if not (grown := (yield from forks_of(rules, focus))):
        return None
    root, headings = _cancelled(grown[0]) if cancelled else grown[0], grown[1]
    outcomes = outcomes_of(rules, (end for end in _ends(root) if isinstance(end, Ending)), focus)
    # The start of a long go explains nothing if no branch of it comes to a result.
    if not outcomes and None in _ends(root):
        return None
    if _levels(root) == 1:
        # Each has a line to itself, where a darker one would be taken for a likelier.
        outcomes = {ending: replace(pictured, shade=None) for ending, pictured in outcomes.items()}
    tree = written_tree(rules.title, headings, root, outcomes, _estimate if rules.has_skill else out_of)
    note = f"{SKILL_NOTE} {tree.note}".strip() if rules.has_skill else tree.note
    return replace(tree, note=note, secret=has_secret(rules))


def _tree_of_turns(rules: CustomGame, focus: Focus | None) -> Work[Tree | None]:
    """Even a blank tree would show what Best chooses, so that is kept secret."""
    from fairgames.sheets.diagrams.turns import turns_of  # It loads NumPy.

    if not (grown := (yield from turns_of(rules, focus))):
        return None
    outcomes = outcomes_of(rules, (end for end in _ends(grown.root) if isinstance(end, Ending)), focus)
    # Loops within loops, as of a random walk, make a sum that nobody could follow.
    if not outcomes or len({end.level for end in _ends(grown.root) if isinstance(end, Back)}) > MOST_LOOPS:
        return None
    title = ", ".join(filter(None, [rules.title, with_strategy(rules)]))
    tree = written_tree(title, grown.headings, grown.root, outcomes, _estimate if rules.has_skill else _or_sure)
    under = stated(rules, "a branch marked 1 is sure to be taken.") if rules.has_choice else ""
    note = joined([SKILL_NOTE if rules.has_skill else "", under, grown.note, tree.note])
    return replace(
        tree, note=note, premise=grown.note, secret=has_secret(rules) or (rules.has_choice and BEST in rules.played_by)
    )


def _or_sure(ways: int, outcomes: int) -> str:
    return "1" if ways == outcomes else out_of(ways, outcomes)


def written_tree(
    title: str, headings: Sequence[str], root: Forks, outcomes: Mapping[Ending, PicturedResult], write: Write = out_of
) -> Tree:
    branches = _branches(root, (), (), outcomes, write)
    note = LOOP_NOTE if any(isinstance(end, Back) for end in _ends(root)) else ""
    return Tree(title, headings[: _levels(root)], branches, note)


def _estimate(ways: int, outcomes: int) -> str:
    return rough_percent(Fraction(ways, outcomes))


def _cancelled(forks: Forks) -> Forks:
    return Forks(tuple(map(_cancelled_fork, forks.forks)))


def _cancelled_fork(fork: Fork) -> Fork:
    ways, outcomes = Fraction(fork.ways, fork.outcomes).as_integer_ratio()
    then = _cancelled(fork.then) if isinstance(fork.then, Forks) else fork.then
    return fork._replace(ways=ways, outcomes=outcomes, then=then)


def _ends(then: Then) -> Iterator[Then]:
    if isinstance(then, Forks):
        for fork in then.forks:
            yield from _ends(fork.then)
    else:
        yield then


def _levels(then: Then) -> int:
    return 1 + max(_levels(fork.then) for fork in then.forks) if isinstance(then, Forks) else 0


def _returns(forks: Forks, level: int) -> defaultdict[int, Fraction]:
    """From this fork, the chance of next coming back to it, and to each level above it."""
    returns: defaultdict[int, Fraction] = defaultdict(Fraction)
    for fork in forks.forks:
        chance = Fraction(fork.ways, fork.outcomes)
        if isinstance(fork.then, Back):
            returns[fork.then.level] += chance
        elif isinstance(fork.then, Forks):
            below = _returns(fork.then, level + 1)
            leaves = 1 - below.pop(level + 1, 0)
            for above, share in below.items():
                returns[above] += chance * share / leaves if share else 0
    return returns


def _branches(
    forks: Forks,
    path: tuple[Fork, ...],
    leaving: tuple[Fraction, ...],
    outcomes: Mapping[Ending, PicturedResult],
    write: Write,
) -> list[Branch]:
    """`leaving` has the chance of leaving each loop on the way here."""
    if returns := _returns(forks, len(path))[len(path)]:
        leaving = (*leaving, 1 - returns)
    branches = []
    for fork in forks.forks:
        here, chance, then = (*path, fork), fork.typed or write(fork.ways, fork.outcomes), fork.then
        label, route = fork.label.text, ", then ".join(step.label.text for step in here)
        if isinstance(then, Forks):
            branches.append(Branch(label, chance, _branches(then, here, leaving, outcomes, write)))
        elif isinstance(then, Back):
            remark = f"back to {isolated(then.step)}" if then.step else "throw again"
            branches.append(Branch(label, chance, back=then.level, remark=remark, told=f"{route}: {remark}."))
        else:
            outcome, remark = (outcomes[then], "") if then else (None, "and so on…")
            working, product = _multiplied(here, leaving, write)
            sum_ = f"{working} = {product}" if working else product
            told = f"{route}: {outcome.label if outcome else remark}, {sum_}."
            exact = Fraction(prod(step.ways for step in here), prod(step.outcomes for step in here)) / prod(leaving)
            branches.append(Branch(label, chance, (), outcome, None, remark, working, product, told, probability=exact))
    return branches


def _multiplied(path: Sequence[Fork], leaving: Sequence[Fraction], write: Write) -> tuple[str, str]:
    factors = []
    for text, same in groupby(fork.typed or write(fork.ways, fork.outcomes) for fork in path):
        times = len(list(same))
        factors += [f"({text}){str(times).translate(_RAISED)}"] if times > 2 < len(path) - 1 else [text] * times
    ways, outcomes = prod(fork.ways for fork in path), prod(fork.outcomes for fork in path)
    if any(fork.typed for fork in path):
        write = partial(as_typed, [chance for fork in path for chance in fork.notation])
    if not leaving:
        return (" × ".join(factors), write(ways, outcomes)) if len(path) > 1 else ("", factors[0])
    divisors = "".join(f" ÷ {write(*share.as_integer_ratio())}" for share in leaving)
    return " × ".join(factors) + divisors, write(*(Fraction(ways, outcomes) / prod(leaving)).as_integer_ratio())
