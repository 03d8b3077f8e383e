"""A custom game's Odds sheet."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction

from msgspec.structs import replace

from fairgames.analysis.exact.custom.odds import CustomOdds, TooLargeError
from fairgames.common.numbers import write_number
from fairgames.common.words import isolated
from fairgames.common.work import Work
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.pieces import PEGS
from fairgames.games.custom.results import STOPPED, Ending
from fairgames.games.custom.strategies import BEST, RANDOM
from fairgames.sheets.chart import Chart
from fairgames.sheets.columns import tone_of
from fairgames.sheets.diagrams.games import custom_diagrams
from fairgames.sheets.numbers import exact_money, mean_money, probability
from fairgames.sheets.odds import custom_verdict as words
from fairgames.sheets.odds.bets import house_edge_fact
from fairgames.sheets.odds.custom_verdict import as_known, has_cash, has_goods
from fairgames.sheets.odds.pictures import diagram_pictures
from fairgames.sheets.odds.race import led_by_race
from fairgames.sheets.odds.result_bars import ending_cell, pool_bars, pools_of
from fairgames.sheets.odds.solved import custom_odds, odds_or_none
from fairgames.sheets.odds.working import HIDDEN, WorkingLine, Worth, unworked, word, working
from fairgames.sheets.sheet import WAITING, Cell, Fact, FigureGroup, Listing, OddsParameter, Pending, Picture, Sheet

MOST_FIGURES = 4
MOST_ROWS = 5_000
MOST_HIDDEN_ROWS = 60
NO_TREE = "There is no tree, as it would have too many branches or loops to read."
NO_ANSWER = "This game is too large to work out exactly."


def custom_sheets(rules: CustomGame, asked: Mapping[OddsParameter, int]) -> Iterator[Sheet | None]:
    yield Sheet(WAITING, pending=Pending("This game is a large one.", None))
    try:
        odds = yield from custom_odds(rules)
    except TooLargeError as error:
        yield Sheet(NO_ANSWER, note=str(error))
        return
    yield (yield from go_sheet(odds))


def go_sheet(odds: CustomOdds) -> Work[Sheet]:
    """What one go comes to, under the stated strategy."""
    rules, detail = odds.rules, _detail(odds)
    diagrams = yield from diagram_pictures(custom_diagrams(rules))
    bars = Picture("Probabilities", _chart(odds))
    # The shape of the piles is what a Galton board is for.
    pictures = [bars, *diagrams] if any(piece.kind == PEGS for piece in rules.pieces) else [*diagrams, bars]
    sheet = Sheet(
        words.verdict(odds),
        _figures(odds)[:MOST_FIGURES],
        pictures,
        [(yield from _working(odds))],
        [FigureGroup("One go", detail)] if detail else [],
        words.cautions(odds),
        "" if diagrams or rules.is_plain else NO_TREE,
    )
    return (yield from led_by_race(sheet, odds)) if rules.race else sheet


def hidden_custom(rules: CustomGame) -> Iterator[Sheet | None]:
    endings = yield from possible_endings(rules)
    worth = Worth.gain(rules.currency) if has_cash(rules) else None
    lines = [
        WorkingLine(_words(rules, ending, place), 0, _known_gain(rules, ending)) for place, ending in enumerate(endings)
    ]
    shows_best = rules.has_choice and BEST in rules.played_by
    pictures = [] if shows_best else (yield from diagram_pictures(custom_diagrams(rules), blank=True))
    yield Sheet(
        HIDDEN, (), pictures, [unworked("Results", _titles(rules), lines, worth)], note=words.rules_cautions(rules)
    )


def named_endings(rules: CustomGame) -> list[Ending]:
    """The results that the steps name, whether or not they can come up, none split by value."""
    named = {result.name: result for step in range(len(rules.steps)) for result in rules.results_of(step)}
    seats = range(1, rules.players + 1)
    return rules.in_order(rules.ending(it, seat) for it in named.values() for seat in (seats if it.wins else [None]))


def possible_endings(rules: CustomGame) -> Work[list[Ending]]:
    """For a class to predict. The values that split a result are listed, unless they would tell a piece's secret."""
    endings = named_endings(rules)
    if rules.has_choice:
        # The values that come up under Best would tell what it does.
        rules = rules.under(RANDOM)
    split = {ending.result for ending in endings if rules.result_named[ending.result].by and ending.value is None}
    if not split or any(piece.secret for piece in rules.pieces) or not (odds := (yield from odds_or_none(rules))):
        return endings
    parts = [ending for ending in odds.endings if ending.result in split]
    if len(parts) > MOST_HIDDEN_ROWS:
        return endings
    return rules.in_order([*(ending for ending in endings if ending.result not in split), *parts])


def _known_gain(rules: CustomGame, ending: Ending) -> int | None:
    return None if ending.value is None and rules.result_named[ending.result].each else ending.gain


def _titles(rules: CustomGame) -> list[str]:
    return ["Result", "Prize"] if has_goods(rules) else ["Result"]


def _words(rules: CustomGame, ending: Ending, place: int) -> Sequence[Cell]:
    if not has_goods(rules):
        return [ending_cell(rules, ending, place)]
    prizes = () if ending == STOPPED else rules.result_named[ending.result].prizes
    goods = [isolated(name) if count == 1 else f"{write_number(count)} × {isolated(name)}" for name, count in prizes]
    return ending_cell(rules, ending, place), word(", ".join(name for name, _ in prizes))._replace(
        text=", ".join(goods)
    )


def _working(odds: CustomOdds) -> Work[Listing]:
    rules, lines = odds.rules, []
    missing = [rules.ending(rules.result_named[name]) for name in odds.never_reached if not odds.left]
    endings = rules.in_order([*odds.endings, *missing]) if missing else list(odds.endings)
    outcomes = _outcomes(odds)
    for place, ending in enumerate(endings[:MOST_ROWS]):
        chance = odds.endings.get(ending, Fraction())
        ways = (int(chance * outcomes), outcomes) if outcomes else None
        lines.append(WorkingLine(_words(rules, ending, place), as_known(odds, chance), ending.gain, ways))
        yield
    worth = Worth.gain(rules.currency) if has_cash(rules) else None
    notes = [words.sum_words(odds)] if worth else []
    if len(endings) > MOST_ROWS:
        notes.append(f"These are the first {write_number(MOST_ROWS)} of {write_number(len(endings))} results.")
    listing = yield from working(
        "Results", _titles(rules), lines, worth, " ".join(notes), total=words.settled_mean(odds)
    )
    if not rules.has_skill:
        return listing
    titles = list(listing.titles)
    titles[listing.worded] = "Estimated probability"
    return replace(listing, titles=titles)


def _figures(odds: CustomOdds) -> list[Fact]:
    rules, money, facts = odds.rules, odds.rules.currency, []
    if rules.price:
        facts.append(Fact("Price", money.write(rules.price), "Price of a go"))
    if has_goods(rules):
        caption = "Estimated probability of a prize" if rules.has_skill else ""
        facts.append(Fact("Probability of a prize", probability(words.chance_of_goods(odds)), caption))
    if has_cash(rules):
        return facts + _money_figures(odds)
    spreads = _leading_spread(odds)
    few = len(odds.endings) < MOST_FIGURES and not spreads
    shown = odds.endings if few else [max(odds.endings, key=odds.endings.__getitem__)]
    for ending in shown if not has_goods(rules) else ():
        name = f"{'Estimate for' if rules.has_skill else 'Probability of'} {words.quoted(rules, ending)}"
        facts.append(Fact(name, probability(as_known(odds, odds.endings[ending]))))
    facts += spreads
    if not (few or odds.left or spreads):
        facts.append(Fact("Possible results", write_number(len(odds.endings))))
    if (outcomes := _outcomes(odds)) and outcomes < 10**15:
        caption = "Outcomes, counted in order" if len(rules.thrown[0]) > 2 else "Outcomes in the sample space"
        facts.append(Fact("Sample space", write_number(outcomes), caption))
    if few and len(facts) == len(odds.endings) == 2 and not (odds.exact or has_goods(rules) or rules.has_skill):
        # The verdict gives just these two percentages.
        return []
    return facts


def _outcomes(odds: CustomOdds) -> int | None:
    """The weights of a loaded die or an unequal spinner are not outcomes that a pupil could count."""
    countable = all(piece.holds_counts or set(piece.weights) <= {0, 1} for piece in odds.rules.thrown[0])
    return odds.outcomes if countable and not odds.rules.has_skill else None


def _money_figures(odds: CustomOdds) -> list[Fact]:
    rules, money, mean = odds.rules, odds.rules.currency, as_known(odds, words.settled_mean(odds))
    gains = odds.gains
    # What an endless game leaves out must not make a sure gain look unsure.
    ahead = Fraction(1) if min(gains) > 0 else sum((chance for gain, chance in gains.items() if gain > 0), Fraction())
    winning = as_known(odds, ahead)
    facts = []
    if odds.mean_settles:
        if rules.price:
            facts.append(Fact("Expected pay", exact_money(money, mean + rules.price), "Pays back, on average"))
        caption = "Expected value, estimated" if rules.has_skill else ""
        facts.append(Fact("Expected value", exact_money(money, mean, signed=True), caption, tone_of(float(mean))))
    caption = "Estimated probability of a gain" if rules.has_skill else ""
    return [*facts, Fact("Probability of a gain", probability(winning), caption)]


def _spread(odds: CustomOdds, result: str) -> list[Fact]:
    """Of the numbers that split a result, such as the total of two dice."""
    mean, deviation = odds.spread(result) or (None, None)
    name, facts = f"“{isolated(result)}”", []
    sole = all(ending.result == result for ending in odds.endings)
    if mean is not None:
        text = write_number(mean, at_most=4)
        facts.append(
            Fact("Mean of the values", text, f"Mean of {name}")
            if sole
            else Fact(f"Mean of {name}, when it comes up", text)
        )
    if deviation is not None:
        text = write_number(deviation, at_most=4)
        facts.append(Fact("Standard deviation" if sole else f"Standard deviation of {name}", text))
    return facts


def _leading_spread(odds: CustomOdds) -> list[Fact]:
    """If every go ends in a number and nothing is at stake, its mean is what the reader came for."""
    names = {ending.result for ending in odds.endings}
    numbered = {result.name for result in odds.rules.results if not result.wins}
    return _spread(odds, *names) if len(names) == 1 and not has_goods(odds.rules) and names <= numbered else []


def _detail(odds: CustomOdds) -> list[Fact]:
    rules, facts = odds.rules, []
    if has_cash(rules) and odds.mean_settles:
        if rules.price and not has_goods(rules):
            edge = -words.settled_mean(odds) / rules.price
            facts.append(house_edge_fact(as_known(odds, edge)))
        facts.append(Fact("Standard deviation", mean_money(rules.currency, odds.deviation)))
    if not has_cash(rules) and not _leading_spread(odds):
        split = [result.name for result in rules.results if result.by and not result.wins][:MOST_FIGURES]
        facts += (fact for name in split for fact in _spread(odds, name))
    elif not has_cash(rules) and not odds.left:
        facts.append(Fact("Possible results", write_number(len(odds.endings))))
    if not rules.one_throw and not odds.never_ends:
        facts.append(Fact("Expected throws", write_number(odds.mean_throws, 2), "Expected throws in a go"))
    return facts


def _chart(odds: CustomOdds) -> Chart:
    pools = pools_of(odds.rules, odds.endings)
    bars, x_name = pool_bars(pools)
    series = bars.series("", [sum(float(odds.endings[ending]) for ending in pool.endings) for pool in pools])
    y_name = "Estimate" if odds.rules.has_skill else "Probability"
    return bars.chart("The result of one go", x_name, [series], y_name=y_name)
