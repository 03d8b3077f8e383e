"""The sentences of a custom game's Odds sheet: the verdict, the sum behind it, and what to bear in mind."""

from fractions import Fraction
from functools import partial

from fairgames.analysis.exact.custom.odds import CustomOdds
from fairgames.common.numbers import write_number
from fairgames.common.words import counted, isolated
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.limits import MOST_THROWS
from fairgames.games.custom.results import STOPPED, UNFINISHED, Ending
from fairgames.sheets.fairness import Fairness, fairness_words, judge_game
from fairgames.sheets.numbers import Number, exact_money, fine_money, fraction, mean_money, percent, probability
from fairgames.sheets.words.stated import ending_label

MOST_TERMS = 4
SKILL = "This is a game of skill, so its probabilities are estimates, from the rates in its rules."


def has_goods(rules: CustomGame) -> bool:
    return any(result.prizes for result in rules.results)


def has_cash(rules: CustomGame) -> bool:
    """Whether there is an expected value to give: a price set against goods alone would look like a sure loss."""
    pays = any(result.pays or result.each for result in rules.results)
    return pays or (bool(rules.price) and not has_goods(rules))


def as_known(odds: CustomOdds, chance: Fraction) -> Number:
    """An estimate, or a sum that was cut short, is not to be shown as a fraction."""
    return chance if odds.exact and not odds.rules.has_skill else float(chance)


def chance_of_goods(odds: CustomOdds) -> Number:
    return as_known(odds, sum((odds.results[each.name] for each in odds.rules.results if each.prizes), Fraction()))


def quoted(rules: CustomGame, ending: Ending) -> str:
    return f"“{isolated(ending_label(rules, ending))}”"


def verdict(odds: CustomOdds) -> str:
    rules = odds.rules
    if set(odds.endings) <= {STOPPED}:
        return "No go of this game can be finished."
    if has_goods(rules):
        if chance_of_goods(odds) == 1:
            return f"Every go wins a prize. {_likeliest(odds)}" if len(odds.endings) > 1 else "Every go wins a prize."
        chance = probability(chance_of_goods(odds))
        return f"About {chance} of goes win a prize." if rules.has_skill else f"The probability of a prize is {chance}."
    if not has_cash(rules):
        return _likeliest(odds)
    if not odds.mean_settles:
        return "The pays grow as fast as their probabilities shrink, so the expected value may be infinite."
    if not rules.has_skill and (found := judge_game(rules, settled_mean(odds))) is Fairness.NEARLY:
        return fairness_words(found, rules.currency, settled_mean(odds))
    return _of_skill(odds) if rules.has_skill else _priced(odds) if rules.price else _free(odds)


def sum_words(odds: CustomOdds) -> str:
    """The expected value, with its working in full where that is short."""
    rules, money = odds.rules, odds.rules.currency
    if not odds.mean_settles:
        return "The sum keeps growing as more results are taken in."
    mean = exact_money(money, as_known(odds, settled_mean(odds)), signed=True)
    terms = [(fraction(as_known(odds, chance), 9), gain) for gain, chance in reversed(odds.gains.items()) if gain]
    if 0 < len(terms) <= MOST_TERMS and all(chance for chance, _ in terms) and not odds.left:
        products = (
            f"{chance} × {money.write(gain) if gain > 0 else f'({money.write(gain)})'}" for chance, gain in terms
        )
        told = f"Expected value = {' + '.join(products)} = {mean}."
    else:
        told = f"The sum, {mean}, is the expected value of a go."
    if rules.price:
        return f"{told} Gain is what a result pays, less the price of {money.write(rules.price)}."
    return told


def settled_mean(odds: CustomOdds) -> Fraction:
    """What an endless game leaves out is too little to show, and must not make a fair game look unfair."""
    return odds.mean if odds.exact else round(odds.mean, 4)


def cautions(odds: CustomOdds) -> str:
    rules, said = odds.rules, [rules_cautions(odds.rules)]
    if odds.never_ends:
        said.append(f"With probability {probability(as_known(odds, odds.never_ends))} a go never ends.")
    if odds.runs_out:
        said.append(f"With probability {probability(as_known(odds, odds.runs_out))} there is too little left to draw.")
    if odds.overflows:
        what = "a number" if rules.counters else "the score"
        said.append(f"With probability {probability(as_known(odds, odds.overflows))} {what} grows past its limit.")
    if odds.no_fit:
        said.append(f"With probability {probability(as_known(odds, odds.no_fit))} a step has nothing that fits.")
    if odds.unfinished:
        void = f"Such a go is “{UNFINISHED}”, and its gain is zero."
        said.append(void if has_cash(rules) else f"Such a go is “{UNFINISHED}”.")
    if odds.left:
        said.append("A go can be of any length. It was followed until under one go in a billion was left.")
    if odds.outlasts_play:
        said.append(
            f"Play and Simulate stop a go at {write_number(MOST_THROWS)} throws, and these probabilities do not."
        )
    return " ".join(filter(None, said))


def rules_cautions(rules: CustomGame) -> str:
    """Those that give no answer away."""
    said = [SKILL] if rules.has_skill else []
    if rules.tombola:
        said.append("What is drawn is never put back, so this is for the first go.")
    if has_goods(rules) and has_cash(rules):
        said.append("Gains count only the cash, not the prizes.")
    return " ".join(said)


def _priced(odds: CustomOdds) -> str:
    money, mean = odds.rules.currency, settled_mean(odds)
    price, paid = money.write(odds.rules.price), mean + odds.rules.price
    if not mean:
        return f"This game is fair: a go costs {price}, and pays back {price} on average."
    # Rounded to the cent, the three amounts must still add up.
    write = fine_money if abs(mean) < 1 or 0 < paid < 1 or mean.denominator == 2 else mean_money
    back, gap = write(money, paid), write(money, abs(mean))
    if mean > 0:
        return f"This game is not fair: a go costs {price} but pays back {back} on average, so you win {gap} a go."
    if paid <= 0:
        return f"This game is not fair: a go costs {price}, and on average you lose {gap} a go."
    return f"This game is not fair: a go costs {price} but pays back only {back} on average, so you lose {gap} a go."


def _free(odds: CustomOdds) -> str:
    mean = settled_mean(odds)
    size = mean_money(odds.rules.currency, abs(mean))
    if not mean:
        return "This game is fair: on average you neither win nor lose."
    if min(odds.gains) >= 0:
        return f"On average a go wins {size}."
    if max(odds.gains) <= 0:
        return f"On average a go loses {size}."
    if mean > 0:
        return f"This game is not fair: the wins outweigh the losses, so on average you win {size} a go."
    return f"This game is not fair: the losses outweigh the wins, so on average you lose {size} a go."


def _of_skill(odds: CustomOdds) -> str:
    mean = settled_mean(odds)
    size = mean_money(odds.rules.currency, abs(mean))
    if not mean:
        return "A player with this skill would neither win nor lose, on average."
    if mean > 0:
        return f"A player with this skill would win about {size} a go, on average."
    return f"A player with this skill would lose about {size} a go, on average."


def _likeliest(odds: CustomOdds) -> str:
    most, name = max(odds.endings.values()), partial(quoted, odds.rules)
    first, *level = (ending for ending, chance in odds.endings.items() if chance == most)
    chance = probability(as_known(odds, most))
    if most == 1:
        return f"Every go ends in {name(first)}."
    if odds.rules.has_skill and not level:
        return f"The most likely result is {name(first)}, with an estimated probability of {chance}."
    if level and len(odds.endings) == 2:
        return f"{name(first)} and {name(level[0])} are equally likely: each has probability {chance}."
    if level and len(level) + 1 == len(odds.endings):
        return f"The {counted(len(odds.endings), 'result')} are equally likely: each has probability {chance}."
    if len(level) == 1:
        return f"The most likely results are {name(first)} and {name(level[0])}, each with probability {chance}."
    if level:
        return f"{counted(len(level) + 1, 'result')} are the most likely, each with probability {chance}."
    if len(odds.endings) == 2:
        ((other, less),) = ((ending, less) for ending, less in odds.endings.items() if ending != first)
        return f"{name(first)} is more likely than {name(other)}: {_against(odds, most, less)}."
    return f"The most likely result is {name(first)}, with probability {chance}."


def _against(odds: CustomOdds, more: Fraction, less: Fraction) -> str:
    fractions = [fraction(as_known(odds, chance), 9) for chance in (more, less)]
    if all(fractions):
        return " against ".join(fractions)
    places = next((places for places in range(2, 9) if percent(more, places) != percent(less, places)), 9)
    return f"{percent(more, places)} against {percent(less, places)}"
