"""How a go ends, in words: `you win £2`, `the result is “Odd”`."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from fairgames.common.money import POINTS, Currency
from fairgames.common.names import same_name
from fairgames.common.numbers import write_number
from fairgames.common.words import isolated
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.results import NOTHING, Result
from fairgames.sheets.words.names import naming_of
from fairgames.sheets.words.readings import reading_words
from fairgames.sheets.words.values import all_of, quoted


class Voice(NamedTuple):
    """Who is spoken to, and how amounts are written for them. One who `tallies` is told the names of results."""

    wins: str = "you win {}"
    pays: str = "you pay {}"
    loses: str = "you win nothing"
    money: Callable[[int, Currency], str] = lambda cents, currency: currency.short(cents)
    tallies: bool = True


YOU = Voice()
_THE_GO = Voice("the go pays {}", "the go costs {}")
# Results that say no more than whether something was won.
_WINNING, _LOSING = ("win", "won", "winner", "prize"), ("lose", "lost", "loss", "no prize", same_name(NOTHING))


def ending_words(
    rules: CustomGame, step: int, result: Result, voice: Voice = YOU, *, said: str = "", passed: bool = False
) -> str:
    """`said` is the condition that led to it, and `passed` whether the turn was passed on the way."""
    name, results = same_name(result.name), _results_of(rules)
    if results.any_wins:
        told = _winner(rules, result, passed=passed)
        if results.named > 1 and name not in (*_WINNING, *_LOSING, "draw", "tie"):
            told += f" ({quoted(result.name)})"
        return f"{told}, and {_winning(rules, step, result, _THE_GO)}" if _gives(result) else told
    if results.any_gives or rules.price or not voice.tallies:
        told = _winning(rules, step, result, voice)
        if not voice.tallies or _goes_without_saying(rules, result, f"{said} {told}"):
            return told
        if result.by and not result.each:
            return f"{told}, and the result is {_split(rules, step, result)}"
        return f"{told} ({quoted(result.name)})"
    if result.by:
        return f"the result is {_split(rules, step, result)}"
    return f"you {name}" if name in ("win", "lose") else f"the result is {quoted(result.name)}"


def _winner(rules: CustomGame, result: Result, *, passed: bool) -> str:
    if not result.wins:
        return "it is a draw" if rules.players > 1 else "you lose"
    ahead = (passed + (result.wins == "other")) % rules.players
    other = "the other player wins" if rules.players == 2 else "the next player wins"
    return ("you win", other, "the player after next wins")[ahead]


def _goes_without_saying(rules: CustomGame, result: Result, said: str) -> bool:
    """Whether a reader can tell the result's name from its sentence, or as the only one that is left."""
    name, results = same_name(result.name), _results_of(rules)
    if result.by and not result.each:
        return False
    wins = bool(result.prizes) or result.pays > 0 or result.each > 0
    if results.named == 1 or name in (_WINNING if wins else _LOSING) or results.empty == [result]:
        return True
    return name in said.casefold() and bool(re.search(rf"\b{re.escape(name)}\b", said, re.I))


def prize_words(rules: CustomGame, result: Result, voice: Voice = YOU) -> str:
    """`Lolly + 50p`, for a table of prizes; empty for a result that gives and takes nothing."""
    step = max(
        (at for at in rules.last_steps if result in rules.results_of(at)),
        key=lambda at: len(rules.thrown[at]),
        default=0,
    )
    parts, cash = _prizes(rules, step, result, voice), voice.money(abs(result.pays), rules.currency)
    if result.pays < 0:
        return f"{' + '.join(parts)}, less {cash}" if parts else f"Pay {cash}"
    return " + ".join([*parts, cash] if result.pays else parts)


def goods_words(result: Result) -> list[str]:
    return [isolated(it) if count == 1 else f"{write_number(count)} × {isolated(it)}" for it, count in result.prizes]


def _gives(result: Result) -> bool:
    return bool(result.pays or result.each or result.prizes)


class _Results(NamedTuple):
    """What each rule's words ask of all a game's results: how many its rules name, and which of those give nothing."""

    any_wins: bool
    any_gives: bool
    named: int
    empty: list[Result]


@lru_cache(maxsize=4)
def _results_of(rules: CustomGame) -> _Results:
    thens, results = {rule.then for step in rules.steps for rule in step.rules}, rules.results
    named = [result for result in results if result.name in thens] or results
    empty = [result for result in named if not _gives(result)]
    return _Results(any(each.wins for each in results), any(map(_gives, results)), len(named), empty)


def _split(rules: CustomGame, step: int, result: Result) -> str:
    assert result.by
    told = reading_words(result.by, naming_of(rules, step))
    return told if _results_of(rules).named == 1 else f"{quoted(result.name)}, with {told}"


def _winning(rules: CustomGame, step: int, result: Result, voice: Voice) -> str:
    cash = voice.money(abs(result.pays), rules.currency)
    if result.each < 0 and result.pays <= 0 and not result.prizes:
        owed = _times(rules, step, result, voice, -result.each)
        return voice.pays.format(f"{owed}, plus {cash}" if result.pays else owed)
    parts = _prizes(rules, step, result, voice)
    if result.pays < 0:
        if result.each:
            return voice.wins.format(f"{all_of(parts)}, less {cash}")
        paid = voice.pays.format(cash)
        return f"{voice.wins.format(all_of(parts))}, but {paid}" if parts else paid
    if result.pays and result.each:
        return voice.wins.format(f"{all_of(parts)}, plus {cash}")
    return voice.wins.format(all_of([*parts, cash] if result.pays else parts)) if _gives(result) else voice.loses


def _prizes(rules: CustomGame, step: int, result: Result, voice: Voice) -> list[str]:
    return [*goods_words(result), *([_times(rules, step, result, voice, result.each)] if result.each else [])]


def _times(rules: CustomGame, step: int, result: Result, voice: Voice, each: int) -> str:
    assert result.by
    read = reading_words(result.by, naming_of(rules, step))
    told = f"{voice.money(each, rules.currency)} × {f'({read})' if result.by.kind == 'formula' else read}"
    if rules.currency == POINTS and each == 100:
        told = f"as many points as {read}"
    if rules.may_round(result):
        return f"{told} (to the nearest {voice.money(rules.coin_of(result), rules.currency)})"
    return told
