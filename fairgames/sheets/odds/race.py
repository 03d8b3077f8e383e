"""A race on the Odds and Simulate pages: each horse's chance of winning, beside that of one go."""

from fractions import Fraction

from msgspec.structs import replace

from fairgames.analysis.exact.custom.odds import CustomOdds
from fairgames.analysis.exact.race import RaceOdds, solve_race
from fairgames.common.numbers import write_number
from fairgames.common.work import Work
from fairgames.games.custom.results import Ending
from fairgames.sheets.numbers import percent
from fairgames.sheets.odds.custom_verdict import quoted
from fairgames.sheets.odds.result_bars import ending_cell, pool_bars, pools_of
from fairgames.sheets.odds.solved import solved
from fairgames.sheets.odds.working import share
from fairgames.sheets.sheet import Fact, FigureGroup, Listing, Picture, Sheet


def race_odds(odds: CustomOdds) -> Work[RaceOdds[Ending]]:
    return solved(solve_race, odds)


def as_one_go(odds: CustomOdds, race: RaceOdds[Ending]) -> CustomOdds:
    """The odds of a race's winner, in the shape of a go's, for a sample of races to be held to."""
    return CustomOdds(odds.rules, race.wins, {}, Fraction(), (), exact=False, mean_settles=False)


def led_by_race(sheet: Sheet, odds: CustomOdds) -> Work[Sheet]:
    """The sheet of one go becomes the detail."""
    rules, race = odds.rules, (yield from race_odds(odds))
    if not race.wins:
        return replace(sheet, note=f"No race can be won, as nothing ever moves. {sheet.note}".strip())
    most = max(race.wins.values())
    first, *level = (ending for ending, chance in race.wins.items() if most - chance < 1e-12)
    horse, wins, moves = quoted(rules, first), percent(float(most)), percent(odds.endings[first])
    answer = f"{horse} comes up in {moves} of goes, and wins {wins} of races to {write_number(rules.race)}."
    if level:
        answer = f"{write_number(len(level) + 1)} results share the best chance of winning the race: {wins} each."
    figures = [
        Fact("Probability in a race", wins, f"{horse} wins the race"),
        Fact("Probability in one go", moves, f"{horse} in one go"),
        Fact("Expected goes", write_number(race.mean_goes, 1), "Expected goes in a race"),
    ]
    rows = [
        [ending_cell(rules, ending, place), share(odds.endings[ending]), share(float(chance))]
        for place, (ending, chance) in enumerate(race.wins.items())
    ]
    bars, x_name = pool_bars(pools := pools_of(rules, race.wins))
    one_go, whole = ([sum(float(of[it]) for it in pool.endings) for pool in pools] for of in (odds.endings, race.wins))
    won = bars.series("Wins the race", whole, 1)
    series = [bars.series("One go", one_go, pale=True), replace(won, width=0.55 * won.width)]
    return replace(
        sheet,
        answer=answer,
        figures=figures,
        pictures=[Picture("Race", bars.chart("One go, and the whole race", x_name, series)), *sheet.pictures],
        listings=[Listing("Race", ["Result", "One go", "Wins the race"], rows), *sheet.listings],
        groups=[FigureGroup("The result of one go", sheet.figures), *sheet.groups],
    )
