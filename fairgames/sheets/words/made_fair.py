"""What Make it fair says that it did, and what else it offers."""

from fractions import Fraction

from fairgames.analysis.exact.custom.fair import FairAmount
from fairgames.common.words import isolated
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.results import Result
from fairgames.sheets.fairness import Fairness, fairness_words, judge_game
from fairgames.sheets.numbers import percent
from fairgames.sheets.words.results import prize_words
from fairgames.sheets.words.rule_notes import prizes_counted


def amounts_words(before: CustomGame, after: CustomGame, *, done: bool = False) -> str:
    """`A go costs £0.70, and Same pays £1.50`: the amounts that differ, each in full. Once `done`, they say "now"."""
    now = " now" if done else ""
    told = [f"A go{now} costs {after.currency.write(after.price)}"] if after.price != before.price else []
    told += [f"{isolated(it.name)}{now} {_pay_words(after, it)}" for it in after.results if it not in before.results]
    return ", and ".join(told)


def made_fair(before: CustomGame, fair: FairAmount, wanted: Fraction) -> str:
    """What was changed, and where that leaves the game."""
    rules = fair.rules
    told = [f"{amounts}." if (amounts := amounts_words(before, rules, done=True)) else "Nothing was changed."]
    if fair.mean and fair.edge != wanted:
        told.append(f"That is as near as it comes in steps of {rules.currency.write(rules.coin)}.")
    if wanted and fair.edge is not None:
        told.append(f"The house edge is {percent(fair.edge)}.")
    else:
        found = judge_game(rules, fair.mean)
        told.append(
            "This game is fair." if found is Fairness.FAIR else fairness_words(found, rules.currency, fair.mean)
        )
    if rules.has_choice:
        told.append(f"That is for the strategy “{isolated(rules.played_by[0])}”.")
    if rules.has_skill:
        told.append("That is an estimate.")
    return " ".join(told) + prizes_counted(rules)


def _pay_words(rules: CustomGame, result: Result) -> str:
    if result.each or result.prizes:
        return f"pays {prize_words(rules, result)}"
    amount = rules.currency.write(abs(result.pays))
    return f"costs you {amount}" if result.pays < 0 else f"pays {amount}"
