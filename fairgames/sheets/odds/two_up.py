"""TwoUP's Odds sheet."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import partial
from math import isinf

from msgspec.structs import replace

from fairgames.analysis.exact.edge import mean_tosses, odds_out_chance, wager_edge, win_chance
from fairgames.analysis.exact.lifetime import solve_lifetime
from fairgames.analysis.exact.ruin import Ruin, solve_ruin
from fairgames.analysis.exact.two_up import POINTS, TwoUpOdds, compare_strategies
from fairgames.common.errors import InputError, RulesError
from fairgames.common.numbers import read_count, write_number
from fairgames.common.words import counted
from fairgames.common.work import Work
from fairgames.games.two_up import MOST_GAMES, MOST_MONEY, TwoUp
from fairgames.sheets.diagrams.games import odds_out_result, two_up_diagrams
from fairgames.sheets.numbers import (
    FINEST,
    edge_sentence,
    mean_games,
    percent,
    probability,
    summed_percent,
    with_fraction,
)
from fairgames.sheets.odds.bets import BET, house_edge_fact, sum_note
from fairgames.sheets.odds.pictures import diagram_pictures
from fairgames.sheets.odds.runs import broke_curve, point_text, reaches_text, run_lengths, strategy_listing
from fairgames.sheets.odds.solved import solved
from fairgames.sheets.odds.working import HIDDEN, WorkingLine, Worth, result_cell, unworked, working
from fairgames.sheets.sheet import Fact, FigureGroup, OddsField, OddsParameter, Pending, Picture, Sheet

FIRST_GAMES = 100
TO_COME = "…"


def two_up_odds(rules: TwoUp) -> Work[TwoUpOdds]:
    """From parts that are kept one by one, so that Stop loses only the part in hand."""
    ruin = yield from solved(solve_ruin, rules)
    lifetime = yield from solved(solve_lifetime, rules)
    return TwoUpOdds(rules, win_chance(rules), wager_edge(rules), ruin.mean, ruin.reaches, lifetime)


def two_up_sheets(rules: TwoUp, asked: Mapping[OddsParameter, int]) -> Iterator[Sheet | None]:
    """Each sheet adds to the last, as a run can take a while to work out. An asked target is only a what-if."""
    edge, money = wager_edge(rules), rules.currency
    one_game = yield from working("Working", ["Result"], _lines(rules), Worth.gain(money), sum_note(money))
    tree = yield from diagram_pictures(two_up_diagrams(rules))
    sheet = Sheet(edge_sentence(edge, money), _figures(rules, TO_COME, TO_COME), tree, [one_game])
    yield replace(sheet, pending=Pending("Working out the expected number of games…", None))

    ruin = yield from solved(solve_ruin, rules)
    sheet = replace(sheet, answer=_answer(rules, ruin, None), figures=_figures(rules, mean_games(ruin.mean), TO_COME))
    done, shown = [0.0], -1.0
    for _ in solved(solve_lifetime, rules, told=done.append):
        if done[-1] >= shown + 0.02:
            shown = done[-1]
            yield replace(sheet, pending=Pending("Following each run, game by game…", shown))
        yield None

    odds = yield from two_up_odds(rules)
    games, median = asked.get(OddsParameter.GAMES, FIRST_GAMES), odds.lifetime.games.point(0.5)
    chart, lengths = run_lengths(odds)
    sheet = Sheet(
        _answer(rules, ruin, median),
        _figures(rules, mean_games(ruin.mean), point_text(median, odds.lifetime.games.most)),
        [*tree, Picture("Length of a run", chart), Picture("Broke within", broke_curve(odds, games))],
        [one_game, lengths],
        [_spread(odds), _broke_within(odds, games)],
        small_print=_small_print(odds),
    )
    target = asked.get(OddsParameter.TARGET, rules.target or 2 * rules.bankroll)
    aiming = Pending("Working out the probability of the target…", None, detail=True)
    yield replace(sheet, groups=[*sheet.groups, _reaching(rules, target, None)], pending=aiming)

    to_target = yield from solved(solve_ruin, replace(rules, target=target))
    sheet = replace(sheet, groups=[*sheet.groups, _reaching(rules, target, to_target)])
    comparing = Pending("Comparing the strategies…", None, detail=True)
    yield replace(sheet, listings=[one_game, lengths, strategy_listing(odds, [], target)], pending=comparing)

    strategies = yield from solved(compare_strategies, rules, target)
    yield replace(sheet, listings=[one_game, lengths, strategy_listing(odds, strategies, target)])


def hidden_two_up(rules: TwoUp) -> Iterator[Sheet | None]:
    pictures = yield from diagram_pictures(two_up_diagrams(rules), blank=True)
    yield Sheet(HIDDEN, (), pictures, [unworked("Working", ["Result"], _lines(rules), Worth.gain(rules.currency))])


def _lines(rules: TwoUp) -> list[WorkingLine]:
    ends = [("Heads", win_chance(rules), BET), ("Tails", win_chance(rules), -BET)]
    if limit := rules.odds_limit:
        ends.append((odds_out_result(limit), odds_out_chance(rules), -BET))
    return [
        WorkingLine((result_cell(name, place),), chance, Fraction(gain))
        for place, (name, chance, gain) in enumerate(ends)
    ]


def _figures(rules: TwoUp, mean: str, median: str) -> list[Fact]:
    until = f"Expected games to {rules.currency.short(rules.target)} or broke" if rules.target else ""
    return [
        Fact("Expected games", mean, until or "Expected games until broke"),
        Fact("Median games", median),
        Fact("Probability of winning a game", probability(win_chance(rules), 7)),
        house_edge_fact(wager_edge(rules)),
    ]


def _answer(rules: TwoUp, ruin: Ruin, median: int | None) -> str:
    start = rules.currency.short(rules.bankroll)
    lasts = "1 game" if mean_games(ruin.mean) == mean_games(1) else f"{mean_games(ruin.mean)} games"
    if rules.target:
        reaches, target = summed_percent(ruin.reaches), rules.currency.short(rules.target)
        if ruin.reaches < FINEST:
            return f"Under one punter in a billion turns {start} into {target}. On average play lasts {lasts}."
        return f"{reaches} of punters turn {start} into {target} before going broke. On average play lasts {lasts}."
    if isinf(ruin.mean):
        average = "Every punter goes broke in the end, yet the expected number of games is infinite."
    else:
        average = f"On average {start} lasts {lasts}."
    return f"{average} At least half of all punters are broke by game {write_number(median)}." if median else average


def _spread(odds: TwoUpOdds) -> FigureGroup:
    games, tosses = odds.lifetime.games, mean_tosses(odds.rules)
    low, _, high = (point_text(games.point(point), games.most) for point in POINTS)
    rounded = write_number(tosses, 0 if tosses.denominator == 1 else 4)
    facts = [
        Fact("5% to 95% of runs", f"{low} to {high}", "Games, 5% to 95%"),
        Fact("Expected tosses", with_fraction(tosses, rounded, 7), "Tosses a game"),
    ]
    return FigureGroup("How long is play?", facts)


def _broke_within(odds: TwoUpOdds, games: int) -> FigureGroup:
    life = odds.lifetime
    broke = summed_percent(float(life.broke.at_most(games)), 4)
    known = games <= life.games.most or life.complete
    facts = [Fact("Broke within", broke if known else f"at least {broke}", f"Within {counted(games, 'game')}")]
    if life.stopped:
        facts.append(Fact("Stopped", percent(life.left), "Stopped at the limit"))
    field = OddsField(OddsParameter.GAMES, "Games", write_number(games), partial(read_count, least=1, most=MOST_GAMES))
    return FigureGroup("How soon is the punter broke?", facts, field)


def _reaching(rules: TwoUp, target: int, ruin: Ruin | None) -> FigureGroup:
    goal = rules.currency.short(target)
    return FigureGroup(
        "The target in the rules" if target == rules.target else "What if the punter had this target?",
        [
            Fact("Reaches the target", reaches_text(ruin.reaches) if ruin else TO_COME, f"Reaches {goal} first"),
            Fact("Expected games to the target", mean_games(ruin.mean, 2) if ruin else TO_COME, "Expected games"),
        ],
        OddsField(OddsParameter.TARGET, "Target", goal, partial(_read_target, rules)),
    )


def _read_target(rules: TwoUp, text: str) -> int:
    target = rules.currency.read(text, 1, MOST_MONEY)
    try:
        replace(rules, target=target)
    except RulesError as error:
        raise InputError(error.cause) from None
    return target


def _small_print(odds: TwoUpOdds) -> str:
    life = odds.lifetime
    if life.stopped:
        return (
            f"A run stops at {write_number(MOST_GAMES)} games, and {percent(life.left)} of punters are still playing "
            "then. They are counted apart. Expected games, and the probability of a target, are for play with no stop."
        )
    if not life.complete:
        return (
            f"Runs were followed for {counted(life.games.most, 'game')}, when {percent(life.left)} of punters are "
            "still playing. Expected games, and the probability of a target, take in every run however long."
        )
    return ""
