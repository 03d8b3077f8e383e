"""The rules in force, told in sentences for a sign or a report."""

from fractions import Fraction

from fairgames.common.numbers import write_number
from fairgames.common.words import counted, isolated
from fairgames.games.chuck_a_luck import MATCHES, ChuckALuck
from fairgames.games.devices import Device
from fairgames.games.sweepstakes import Sweepstakes
from fairgames.games.two_up import MOST_GAMES, TwoUp
from fairgames.sheets.words.conditions import either

LARGEST_PLAIN_ODDS = 1_000
MATCH_RESULTS = ("No match", "One match", "Two matches", "Three matches")


def holding(device: Device) -> str:
    listed = ", ".join(f"{write_number(count)} {isolated(name)}" for name, count in device.faces().items())
    return device.holding.format(listed)


def multiplying(device: Device) -> str:
    """What the colours or suits do, if anything."""
    kinds = device.kinds()
    if set(kinds.values()) == {1}:
        return ""
    listed = ", ".join(f"{isolated(kind)} ×{times}" for kind, times in kinds.items())
    return device.multiplying.format(listed)


def consoling(rules: Sweepstakes) -> str:
    most = sum(any(prize.booby for prize in stage.prizes) for stage in rules.stages)
    if not any(amounts := [rules.consolation_for(count) for count in range(1, most + 1)]):
        return ""
    while len(amounts) > 1 and amounts[-1] == amounts[-2]:
        amounts.pop()
    listed = [f"{rules.currency.short(amount)} for {count}" for count, amount in enumerate(amounts, 1)]
    if len(amounts) < most:
        listed[-1] = f"{listed[-1]} or more"
    return f"Booby prizes earn a consolation: {', '.join(listed)}."


def chance_in_words(chance: Fraction, *, rough: bool = False) -> str:
    """`7 in 10`, `1 in 1,000`, `about 1 in 46`, `all but 1 in 216`. A `rough` one is only an estimate."""
    if chance in (0, 1) or (not rough and (chance.numerator == 1 or chance.denominator <= LARGEST_PLAIN_ODDS)):
        return "always" if chance == 1 else f"{write_number(chance.numerator)} in {write_number(chance.denominator)}"
    if chance < Fraction(1, 10):
        return f"about 1 in {write_number(round(1 / chance))}"
    if chance > Fraction(99, 100):
        return f"all but {chance_in_words(1 - chance, rough=rough)}"
    return f"about {round(100 * chance)} in 100"


def chuck_a_luck_rules(rules: ChuckALuck) -> list[str]:
    pays = ", ".join(f"{pay} to 1 for {matches}" for matches, pay in zip(MATCHES, rules.pays, strict=True))
    return [
        "The player picks a number from 1 to 6 and bets. Three dice are rolled, and each that shows the number is a "
        "match.",
        f"With no match the bet is lost. Otherwise the player keeps the bet and wins {pays}.",
    ]


def two_up_rules(rules: TwoUp) -> list[str]:
    short = rules.currency.short
    limit, least = rules.odds_limit, short(rules.stakes[0])
    stakes = either(list(map(short, rules.stakes)))
    betting = {
        "random": f"{stakes} at random, among the stakes that can be afforded" if len(rules.stakes) > 1 else stakes,
        "double": f"{least}, doubles after a loss (or bets all that is left) and goes back to {least} after a win",
        "bold": "all that is left, or just enough to reach the target",
    }
    return [
        "Two coins are tossed. Two heads win the amount bet, and two tails lose it. One of each is “odds”: the bet "
        "stands, and the coins are tossed again. "
        + (f"After {counted(limit, 'odds', 'odds in a row')} the bank takes the bet." if limit else "Odds never lose."),
        f"The punter starts with {short(rules.bankroll)} and bets {betting[rules.strategy]}. Play goes on "
        f"{rules.until}, for at most {write_number(MOST_GAMES)} games. A punter with less than {least} is broke.",
    ]
