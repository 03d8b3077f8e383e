"""What differs between two versions of a game, in words."""

from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec.structs import replace

from fairgames.common.kind_table import KindTable
from fairgames.common.words import capitalized, isolated
from fairgames.games.chuck_a_luck import MATCHES, ChuckALuck
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.results import Result
from fairgames.games.custom_match import match_custom
from fairgames.games.faces import write_faces
from fairgames.games.rules import Rules
from fairgames.games.sweepstakes import Sweepstakes
from fairgames.games.two_up import TwoUp
from fairgames.sheets.sheet import Listing, text_row
from fairgames.sheets.words.counters import players_words, starts_words
from fairgames.sheets.words.custom import steps_words
from fairgames.sheets.words.names import piece_title, thrown_pieces
from fairgames.sheets.words.pieces import afterwards_words, piece_words
from fairgames.sheets.words.results import prize_words
from fairgames.sheets.words.rules import consoling, holding, multiplying
from fairgames.sheets.words.values import either, joined

ABSENT = "Not in the game"
MOST_CHANGES = 24
Facts = dict[str, str]
"""What the rules say, by what it is about."""


class Difference(NamedTuple):
    """One thing that was changed."""

    what: str
    before: str
    after: str


def differences(old: Rules, new: Rules, *, hidden: bool = False) -> list[Difference]:
    """With answers `hidden`, what a secret piece holds is not told."""
    return CHANGES.of(old)(old, new, hidden)


def changes_listing(old: Rules, new: Rules, *, hidden: bool = False, tickets: tuple[int, int] = (0, 0)) -> Listing:
    """`tickets` are the prices of the two, where their rules name none."""
    prices = ({"Ticket price": it.currency.write(price)} for it, price in zip((old, new), tickets, strict=True))
    found = [*(_compared(*prices) if any(tickets) else ()), *differences(old, new, hidden=hidden)]
    found = found or [Difference("The chances", "As they were", "Changed")]
    if len(found) > MOST_CHANGES:
        found = [*found[:MOST_CHANGES], Difference("And more", "…", "…")]
    return Listing("What was changed", ["What", "Before", "After"], list(map(text_row, found)), shares=(3, 5, 5))


def _compared(before: Facts, after: Facts) -> list[Difference]:
    found = (Difference(what, before.get(what) or ABSENT, after.get(what) or ABSENT) for what in before | after)
    return [each for each in found if each.before != each.after]


def _custom(old: CustomGame, new: CustomGame, hidden: bool) -> list[Difference]:
    if match := match_custom(old, new):
        return _compared(_amounts(old, match.results.names), _amounts(new, {}))
    found = _compared(_setting(old, hidden), _setting(new, hidden))
    before, after = (steps_words(_without_money(each)) for each in (old, new))
    if before != after:
        steps = [[told for told in own if told not in other] for own, other in ((before, after), (after, before))]
        found.append(Difference("How to play", *(joined(each) or ABSENT for each in steps)))
    return [*found, *_compared(_amounts(old, {}), _amounts(new, {}))] if old.has_money or new.has_money else found


def _amounts(rules: CustomGame, renamed: dict[str, str]) -> Facts:
    pays = {f"What “{isolated(renamed.get(it.name, it.name))}” pays": _pay(rules, it) for it in rules.results}
    return {"Price of a go": rules.currency.write(rules.price) if rules.price else "Free"} | pays


def _pay(rules: CustomGame, result: Result) -> str:
    if result.each or result.prizes:
        return capitalized(prize_words(rules, result))
    if result.pays < 0:
        return f"You pay {rules.currency.write(-result.pays)}"
    return rules.currency.write(result.pays) if result.pays else "Nothing"


def _setting(rules: CustomGame, hidden: bool) -> Facts:
    pieces = {}
    for piece in thrown_pieces(rules):
        title = piece_title(rules, piece)
        pieces[title] = piece_words(rules, piece, hidden=hidden) or "An ordinary one."
        pieces[f"{title}: after a go"] = afterwards_words(rules, piece)
    return {"Players": players_words(rules) or "One.", "At the start": joined(starts_words(rules))} | pieces


def _without_money(rules: CustomGame) -> CustomGame:
    return replace(rules, price=0, results=tuple(replace(it, pays=0, each=0, prizes=()) for it in rules.results))


def _sweepstakes(rules: Sweepstakes) -> Facts:
    facts = {}
    for number, stage in enumerate(rules.stages, 1):
        device = stage.device
        facts[f"Stage {number}"] = joined([f"{device.instruction}.", holding(device), multiplying(device)])
        for prize in stage.prizes:
            on = isolated(write_faces(device, prize.on, "–")) or "nothing"
            kind = " (booby)" if prize.booby else " (cash)" if prize.cash else ""
            told, what = (
                f"{rules.currency.write(prize.value)}{kind}, on {on}",
                f"Stage {number}: {isolated(prize.name)}",
            )
            facts[what] = f"{facts[what]}; {told}" if what in facts else told
    return facts | {"Consolation": consoling(rules)}


def _chuck_a_luck(rules: ChuckALuck) -> Facts:
    return {f"Pay for {matches}": f"{pay} to 1" for matches, pay in zip(MATCHES, rules.pays, strict=True)}


def _two_up(rules: TwoUp) -> Facts:
    short = rules.currency.short
    return {
        "Odds in a row that lose": str(rules.odds_limit or "No limit"),
        "Stakes": either(list(map(short, rules.stakes))),
        "Bankroll": short(rules.bankroll),
        "Betting": capitalized(rules.strategy),
        "Target": short(rules.target) if rules.target else "None",
    }


def _by(facts: Callable[[Any], Facts]) -> Callable[[Any, Any, bool], list[Difference]]:
    return lambda old, new, hidden: _compared(facts(old), facts(new))


CHANGES: KindTable[Callable[[Any, Any, bool], list[Difference]]] = KindTable(
    {Sweepstakes: _by(_sweepstakes), ChuckALuck: _by(_chuck_a_luck), TwoUp: _by(_two_up), CustomGame: _custom}
)
