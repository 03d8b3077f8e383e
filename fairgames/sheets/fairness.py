"""The one verdict on whether a game is fair, which every page and paper gives."""

from enum import StrEnum
from fractions import Fraction

from fairgames.common.money import Currency
from fairgames.games.custom.game import CustomGame
from fairgames.sheets.numbers import Number, mean_money


class Fairness(StrEnum):
    """A verdict, as the words that follow "This game is"."""

    FAIR = "fair"
    NEARLY = "very nearly fair"
    UNFAIR = "not fair"


def judge(mean: Number, stake: int, coin: int = 1) -> Fairness:
    """`mean` is a go's gain. It is very nearly fair within half a coin, if that is under 1% of the `stake`."""
    if not mean:
        return Fairness.FAIR
    gap = abs(Fraction(mean))
    return Fairness.NEARLY if 2 * gap <= coin and 100 * gap < stake else Fairness.UNFAIR


def judge_game(rules: CustomGame, mean: Number) -> Fairness:
    """A free game's stake is the most that a result takes."""
    return judge(mean, rules.price or -min((result.pays for result in rules.results), default=0), rules.coin)


def fairness_words(found: Fairness, currency: Currency, mean: Number) -> str:
    if found is Fairness.FAIR:
        return "This game is fair: on average you neither win nor lose."
    way, gap = "win" if mean > 0 else "lose", abs(Fraction(mean))
    if found is Fairness.NEARLY:
        return f"This game is {found}: on average you {way} only {mean_money(currency, 100 * gap)} in 100 goes."
    return f"This game is {found}: on average you {way} {mean_money(currency, gap)} a go."
