"""What a counter is used for, and so what the rules call it."""

import re

from fairgames.common.words import isolated
from fairgames.games.custom.counters import OTHER, GameCounter
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.scope import CHOICE

_PLACES = ("square", "position", "place", "space", "token")
_ACTS = ("turn", "go", "round", "roll", "throw")


def is_remembered(rules: CustomGame, counter: GameCounter) -> bool:
    """Whether it only ever takes a note of something thrown or chosen, as the point does in craps."""
    sets = (change for step in rules.steps for rule in step.rules for change in rule.sets)
    read = [reading for name, reading in sets if name.removeprefix(OTHER) == counter.key]
    return bool(read) and not counter.jumps and all(it.kind not in ("formula", "counter") for it in read)


def is_chosen(rules: CustomGame, counter: GameCounter) -> bool:
    """Whether it only ever takes a note of the player's choice."""
    sets = (change for step in rules.steps for rule in step.rules for change in rule.sets)
    return {reading.kind for name, reading in sets if name == counter.key} == {CHOICE}


def is_board(rules: CustomGame, counter: GameCounter) -> bool:
    """Whether it is where a token stands on the game's one board. A track may also just show a score."""
    boards = [it for it in rules.counters if it.track and (it.jumps or it.key in _PLACES)]
    return boards == [counter] and not is_remembered(rules, counter)


def shares_token(rules: CustomGame) -> bool:
    return rules.players > 1 and any(is_board(rules, counter) and not counter.each for counter in rules.counters)


def counter_noun(rules: CustomGame, counter: GameCounter) -> str:
    """`streak`; but `turn total` for one that does not count turns, as the rules also pass the turn."""
    sets = (change for step in rules.steps for rule in step.rules for change in rule.sets)
    totals = counter.key in _ACTS and any(it.reads_faces for name, it in sets if name == counter.key)
    return isolated(counter.name) + (" total" if totals else "")


def counter_name(rules: CustomGame, counter: GameCounter) -> str:
    """`the streak`; but `lives`, `counter 2` and `Sam`."""
    bare = re.search(r"^the |^my |^..?$|[^s]s$|[0-9]$", counter.key) or not counter.name.islower()
    noun = counter_noun(rules, counter)
    return noun if bare and not is_remembered(rules, counter) else f"the {noun}"
