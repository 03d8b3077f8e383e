"""A custom game's rules as they are said at a stall: the one wording, with prices as people say them."""

from fairgames.common.words import capitalized
from fairgames.fair.coins import price_text
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.results import Result
from fairgames.games.custom.steps import NextStep
from fairgames.sheets.words import results
from fairgames.sheets.words.conditions import when_heading
from fairgames.sheets.words.custom import action_words, steps_words, then_words
from fairgames.sheets.words.names import naming_of
from fairgames.sheets.words.overlaps import reachable_rules
from fairgames.sheets.words.results import Voice

PLAYER = Voice(money=price_text, tallies=False)
HELPER = Voice("give {}", "the player pays {}", "there is no prize", price_text, tallies=False)
steps_told = steps_words


def prize_words(rules: CustomGame, result: Result) -> str:
    """`Lolly + 50p`; empty for a result that gives and takes nothing."""
    return results.prize_words(rules, result, PLAYER)


def throw_told(rules: CustomGame, place: int) -> str:
    """What to throw in a step, and what to note of it."""
    return action_words(rules, place, brief=True)


def first_step_rows(rules: CustomGame) -> list[tuple[str, str]]:
    """What comes up and what follows, for a game of one step. The first row that fits decides."""
    rows: list[tuple[str, str]] = []
    for rule in reachable_rules(rules, 0):
        otherwise = "Anything else" if rows else "Anything"
        sight = capitalized(when_heading(rule.when, naming_of(rules, 0))) if rule.when else otherwise
        if isinstance(then := rules.then(rule), NextStep):
            rows.append((sight, capitalized(then_words(rules, 0, rule, HELPER))))
        else:
            rows.append((sight, prize_words(rules, then)))
    # Where a go can carry on, it matters just as much what ends it.
    while rules.one_throw and rows and not rows[-1][1]:
        rows.pop()
    return [(sight, then or "No prize") for sight, then in rows]
