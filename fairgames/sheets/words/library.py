"""What the Library says of each kind of game. It gives no answer away."""

from collections.abc import Callable
from typing import Any, NamedTuple, get_args

from fairgames.common.kind_table import KindTable
from fairgames.common.numbers import list_separator
from fairgames.common.words import counted, isolated
from fairgames.games.chuck_a_luck import ChuckALuck
from fairgames.games.custom.game import CustomGame
from fairgames.games.rules import Rules
from fairgames.games.sweepstakes import Sweepstakes
from fairgames.games.two_up import TwoUp
from fairgames.sheets.words.custom import throw_words
from fairgames.sheets.words.values import count_words

MOST_NAMED = 6


def _listed(names: list[str], between: str = ", ") -> str:
    shown = list(map(isolated, names[:MOST_NAMED]))
    return between.join([*shown, "…"] if len(names) > MOST_NAMED else shown)


def _sweepstakes_line(rules: Sweepstakes) -> str:
    prizes = counted(sum(len(stage.prizes) for stage in rules.stages), "prize")
    return f"{_listed([stage.device.name for stage in rules.stages])}: {prizes}."


def _chuck_a_luck_line(rules: ChuckALuck) -> str:
    one, two, three = rules.pays
    return f"One, two and three matches pay {one}, {two} and {three} to 1."


def _two_up_line(rules: TwoUp) -> str:
    money = rules.currency.short
    return (
        f"A bankroll of {money(rules.bankroll)}. Stakes: {_listed(list(map(money, rules.stakes)), list_separator())}."
    )


def _custom_line(rules: CustomGame) -> str:
    told = [f"{throw_words(rules, 0)}."]
    if rules.players > 1 or any(counter.track for counter in rules.counters):
        kind = "A board game" if any(counter.track for counter in rules.counters) else "A game"
        told.insert(0, f"{kind} for {count_words(rules.players)}.")
    if rules.results and not all(result.wins for result in rules.results):
        told.append(f"Results: {_listed([result.name for result in rules.results])}.")
    if rules.price:
        told.append(f"A go costs {rules.currency.short(rules.price)}.")
    return rules.about or " ".join(told)


class LibraryKind(NamedTuple):
    """A kind of game's name, the line under a game that the user made, and its pieces, such as `dice`, for a search."""

    name: str
    line: Callable[[Any], str]
    pieces: Callable[[Any], list[str]] = lambda rules: []


CARDS = KindTable[LibraryKind](
    {
        Sweepstakes: LibraryKind("Sweepstakes", _sweepstakes_line),
        ChuckALuck: LibraryKind("Chuck-a-luck", _chuck_a_luck_line),
        TwoUp: LibraryKind("TwoUP", _two_up_line),
        CustomGame: LibraryKind("Custom game", _custom_line, lambda game: [it.traits.many for it in game.pieces]),
    }
)
KIND_NAMES = {kind.game: CARDS[kind].name for kind in get_args(Rules)}


def line_about(rules: Rules) -> str:
    return CARDS.of(rules).line(rules)
