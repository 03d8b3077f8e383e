"""What a stall's sign says: the price, how to play, and what wins what. Never what a prize cost."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from msgspec import Struct

from fairgames.analysis.exact.edge import prize_ways
from fairgames.common.money import Currency
from fairgames.common.names import LONGEST_DETAIL
from fairgames.common.words import capitalized, isolated
from fairgames.fair.coins import offer_text, price_text
from fairgames.fair.draws import ENDINGS, counted_faces, names_say_what_wins, winning_numbers, write_numbers
from fairgames.fair.prizes import results_of
from fairgames.fair.signs.plain_rules import PLAYER, prize_words, steps_told
from fairgames.fair.stall import Stall
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.results import NOTHING
from fairgames.games.custom.values import Values
from fairgames.games.faces import write_faces
from fairgames.games.sweepstakes import Prize, Stage, Sweepstakes
from fairgames.sheets.words.conditions import values_words
from fairgames.sheets.words.custom import throw_words
from fairgames.sheets.words.rules import chance_in_words, consoling, multiplying
from fairgames.sheets.words.stated import with_strategy

Chances = Mapping[str, Fraction]
"""Of a custom game's results, by name."""


class SignLine(Struct, frozen=True):
    """A prize on a sign, and what wins it. `colour` is the place and name of a bag's face, to show as a dot."""

    on: str
    prize: str
    chance: str
    booby: bool = False
    detail: str = ""
    colour: tuple[int, str] | None = None


class SignPanel(Struct, frozen=True):
    """A sign's list of prizes: one for a game, or for each stage of a sweepstakes."""

    heading: str
    lines: Sequence[SignLine]
    note: str = ""


class Winnings(Struct, frozen=True):
    """What a sign says of its game.

    `how` is for a sign with no words of its own, and `odds_note` for one that shows the chances.
    """

    panels: Sequence[SignPanel]
    how: str
    notes: Sequence[str]
    odds_note: str = ""


def prices(stall: Stall) -> list[str]:
    """The price, and any offer."""
    offer, price = stall.settings.offer, price_text(stall.price, stall.currency)
    single = "Free to play" if not stall.price else f"{price} a ticket" if stall.settings.raffle else f"{price} a go"
    return [single, offer_text(offer, stall.currency)] if offer else [single]


def custom_winnings(rules: CustomGame, stall: Stall, chances: Chances) -> Winnings:
    numbers, results = winning_numbers(rules), [it for it in results_of(rules) if it.name in chances]
    if numbers:
        # The first rule that fits a number decides, so the sign lists them in that order.
        results.sort(key=lambda it: [*numbers, it.name].index(it.name))
    elif stall.settings.raffle and (faces := counted_faces(rules)):
        # The order in which the prizes were added.
        results.sort(key=lambda it: faces.get(it.name, len(faces)))
    lines = []
    for result in results:
        if prize := prize_words(rules, result):
            on = "Anything else" if result.name == NOTHING else isolated(result.name)
            on = on if numbers is None else _numbers(numbers.get(result.name))
            lines.append(SignLine(on, prize, chance_in_words(chances[result.name], rough=stall.tried)))
    notes = ["A game of skill."] if rules.has_skill else []
    if all(result.prizes or (result.pays > 0 and not result.each) for result in results):
        notes.append("A prize every time!")
    if rules.has_skill:
        odds = "The chances are estimates, from how others have done."
    elif stall.settings.raffle:
        odds = "The chances are for one ticket, if all are sold."
    else:
        odds = "The chances are those at the start of the day." if stall.tickets else ""
    if rules.has_choice:
        odds = f"The chances depend on your choices: these are {with_strategy(rules)}. {odds}".strip()
    return Winnings([SignPanel("", lines)], _how(rules), notes, odds)


def _how(rules: CustomGame) -> str:
    if names_say_what_wins(rules):
        return ""
    told = " ".join(steps_told(rules, PLAYER))
    return told if len(told) <= LONGEST_DETAIL else f"{throw_words(rules, 0)}. Ask us how to play."


def _numbers(values: Values | None) -> str:
    if not values:
        return "Any other number"
    told = write_numbers(values) if values.text.lower() in ENDINGS.values() else values_words(values)
    # Whatever the language, a line should not open on a bare figure.
    return f"Number {told}" if told[0].isdigit() else capitalized(told)


def sweepstakes_winnings(rules: Sweepstakes, stall: Stall, chances: Chances) -> Winnings:
    panels, several = [], len(rules.stages) > 1
    for number, stage in enumerate(rules.stages, 1):
        outcomes = sum(stage.device.faces().values())
        won = [(prize, Fraction(ways, outcomes)) for prize, ways in prize_ways(stage) if prize and ways]
        lines = [_stage_line(stage, prize, chance, rules.currency) for prize, chance in won if prize]
        heading = f"{number}. {stage.device.instruction}" if several else stage.device.instruction
        panels.append(SignPanel(heading, lines, multiplying(stage.device)))
    playing = "One go plays both." if len(panels) == 2 else f"One go plays all {len(panels)}."
    return Winnings(panels, "", [playing if several else "", consoling(rules)])


def _stage_line(stage: Stage, prize: Prize, chance: Fraction, currency: Currency) -> SignLine:
    device, name = stage.device, isolated(prize.name)
    if prize.cash:
        cash = price_text(prize.value, currency)
        name = cash if prize.name.lower() in ("money", "cash") else f"{name}: {cash}"
    alone = device.coloured and len(prize.on) == 1
    return SignLine(
        isolated(write_faces(device, prize.on, "–")),
        name,
        chance_in_words(chance),
        prize.booby,
        isolated(prize.detail),
        (list(device.faces()).index(prize.on[0]), prize.on[0]) if alone else None,
    )
