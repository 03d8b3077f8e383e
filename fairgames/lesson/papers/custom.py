"""The lesson of a custom game."""

from fractions import Fraction

from fairgames.analysis.exact.custom.odds import CustomOdds
from fairgames.common.work import Work
from fairgames.files.rules.items import prize_costs
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.results import Ending
from fairgames.games.custom.strategies import BEST
from fairgames.games.kinds import ending_key
from fairgames.lesson.papers.lesson import OTHERS, Case, Lesson, Stakes, few
from fairgames.sheets.fairness import fairness_words, judge_game
from fairgames.sheets.odds.custom_verdict import SKILL, as_known, has_cash, has_goods, settled_mean, verdict
from fairgames.sheets.odds.solved import odds_or_none
from fairgames.sheets.words.custom import custom_rules, piece_words
from fairgames.sheets.words.stated import ending_label

# Rows that pupils label themselves, where a list of the results would give a secret away.
UNLABELLED = 7


def custom_lesson(rules: CustomGame, stage: int, hidden: bool) -> Work[Lesson]:
    odds = yield from odds_or_none(rules)
    secrets = list(dict.fromkeys(piece for thrown in rules.thrown for piece in thrown if piece.secret))
    cases = _cases(rules, odds)
    # The scores that Best can end on would show where it stops.
    telling = secrets or (rules.has_choice and BEST in rules.played_by)
    if any(result.by for result in rules.results) and (odds is None or (telling and hidden)):
        cases = [Case(OTHERS, "", None, None)] * UNLABELLED
    return Lesson(
        custom_rules(rules, hidden=hidden),
        cases,
        _stakes(rules, odds),
        caution=_caution(rules, odds),
        secret=" ".join(piece_words(rules, piece) or "It is an ordinary one." for piece in secrets),
        independent=not (rules.has_skill or rules.tombola),
        solved=odds is not None,
    )


def _goods(rules: CustomGame) -> dict[str, Fraction] | None:
    """What each result's prizes cost, in cents. None if any has no cost to go by."""
    costs, uncosted = prize_costs(rules)
    return None if uncosted else costs


def _cases(rules: CustomGame, odds: CustomOdds | None) -> list[Case]:
    # A result that cannot happen keeps its row, or the worksheet would give that away.
    endings = dict.fromkeys((rules.ending(result) for result in rules.results if not result.by), Fraction())
    endings |= odds.endings if odds else {}
    goods = _goods(rules) or {}

    def case(ending: Ending) -> Case:
        chance = as_known(odds, endings[ending]) if odds else None
        return Case(
            ending_key(rules, ending), ending_label(rules, ending), chance, ending.gain + goods.get(ending.result, 0)
        )

    return few(list(map(case, rules.in_order(endings))))


def _stakes(rules: CustomGame, odds: CustomOdds | None) -> Stakes | None:
    currency, goods = rules.currency, _goods(rules)
    if not (has_cash(rules) or (has_goods(rules) and goods)):
        return None
    if not odds or not odds.mean_settles:
        return Stakes(currency, None, verdict(odds) if odds else "")
    mean = settled_mean(odds)
    if not has_goods(rules):
        return Stakes(currency, mean, verdict(odds))
    if not goods:
        return Stakes(currency, mean, "Whether the game is fair depends on what its prizes are worth.")
    mean += sum(cost * odds.results[name] for name, cost in goods.items())
    return Stakes(currency, mean, fairness_words(judge_game(rules, mean), currency, mean))


def _caution(rules: CustomGame, odds: CustomOdds | None) -> str:
    said = [SKILL] if rules.has_skill else []
    if not odds:
        said.append("This game is too large to work out exactly, so its probabilities must be found by experiment.")
    if rules.tombola:
        said.append("What is drawn is never put back, so the probabilities are those of the first go.")
    if has_goods(rules) and _goods(rules):
        said.append("In a gain, a prize counts as what it cost to buy.")
    elif has_goods(rules) and has_cash(rules):
        said.append("Gains count only the cash, not the prizes.")
    return " ".join(said)
