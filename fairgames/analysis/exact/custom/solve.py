"""The odds of a custom game.

The game is first solved keeping the score and the throws only as far as its rules can tell. That gives each result's
chance and the mean, exactly if it leaves finitely many states. Only if a result is split by one of those counts is
the game then followed with the count kept whole.
"""

from collections.abc import Iterable
from fractions import Fraction
from math import log

from fairgames.analysis.exact.custom.chain import Chain, ChainBuilder, Unsplit
from fairgames.analysis.exact.custom.effort import GO_TOO_LARGE, GO_TOO_LONG, Effort
from fairgames.analysis.exact.custom.odds import LEAST_DOUBT, NEGLIGIBLE, CustomOdds, TooLargeError
from fairgames.analysis.exact.custom.steps import outlasts_play, step_odds
from fairgames.analysis.exact.custom.visits import MOST_BITS, ROUNDED_BITS, ZERO, ExpectedVisits, Ratio, plus
from fairgames.common.work import Work
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.results import STOPPED, Ending
from fairgames.games.custom.state import State, Stop

FIRST_HORIZON = 64
FURTHEST_DRIFT = 2_000


def solve_custom(rules: CustomGame) -> Work[CustomOdds]:
    """Raises `TooLargeError` within a few seconds if it cannot."""
    if not rules.is_plain:
        # It loads NumPy.
        from fairgames.analysis.exact.custom.positions.results import odds_of

        return (yield from odds_of(rules))
    builder = ChainBuilder(rules.without_questions, effort := Effort())
    yield from builder.prepare()
    chain, visits, left, escapes = yield from by_the_rules(builder)
    endings = yield from _endings(chain, visits, effort)
    ends = {node: visits.chance(place) for place, node in enumerate(chain.nodes) if isinstance(node, Unsplit | Stop)}
    unsplit = {node: chance for node, chance in ends.items() if isinstance(node, Unsplit)}
    never_ends = visits.trapped + escapes
    runs_out, overflows = (ends.get(stop, Fraction()) for stop in (Stop.RUNS_OUT, Stop.OVERFLOWS))
    exact, mean = not (chain.cut or visits.rounded), None
    results = yield from _results(rules, endings, effort)
    for node, chance in unsplit.items():
        results[node.result.name] = chance
    if unsplit:
        parts, missing, lost, whole = yield from _split(builder, chain, sum(unsplit.values(), Fraction()))
        left += missing
        if lost:
            overflows = lost
            results = yield from _results(rules, endings | parts, effort)
        elif not whole and exact and (paid := (yield from _split_gain(builder, chain, visits))) is not None:
            mean = paid + (yield from _mean(endings, effort))
        exact = exact and (whole or mean is not None)
        endings |= parts
    settles = mean is not None or left * max((abs(ending.gain) for ending in endings), default=0) < LEAST_DOUBT
    if mean is None:
        mean = yield from _mean(endings, effort)
    if unfinished := never_ends + runs_out + overflows:
        endings[STOPPED] = unfinished
    first = chain.rows[0]
    return CustomOdds(
        rules,
        {ending: endings[ending] for ending in rules.in_order(endings)},
        results,
        mean,
        (yield from step_odds(builder, chain, visits)),
        left,
        never_ends,
        runs_out,
        overflows,
        exact,
        settles,
        first.outcomes if first and rules.one_throw else None,
        not never_ends and (yield from outlasts_play(chain, visits)),
    )


def solved_chain(builder: ChainBuilder, horizon: int, *, split: bool) -> Work[tuple[Chain, ExpectedVisits]]:
    chain = yield from builder.build(horizon, split=split)
    visits = ExpectedVisits(chain.rows, builder.effort, ROUNDED_BITS if chain.cut else MOST_BITS)
    yield from visits.solve({0: (1, 1)})
    return chain, visits


def by_the_rules(builder: ChainBuilder) -> Work[tuple[Chain, ExpectedVisits, Fraction, Fraction]]:
    """Last come the chance that was not followed, and the chance that a score drifts away for good."""
    horizon = FIRST_HORIZON + len(builder.solvers) + min(500, sum(map(sum, builder.full_bags)))
    before = Fraction(2 + len(builder.rules.events))
    while True:
        chain, visits = yield from solved_chain(builder, horizon, split=False)
        beyond = yield from _gathered((visits.counts[node] for node in chain.cut), builder.effort)
        if beyond < NEGLIGIBLE / 4:
            return chain, visits, beyond, Fraction()
        if chain.full:
            raise TooLargeError(builder.effort.refusal)
        unsettled = beyond + (yield from _gathered(_still_to_hold(builder, chain, visits), builder.effort))
        # A formula may be waiting for any number, however far off.
        drifts = not (builder.lookaheads[0].score.whole or builder.lookaheads[0].throws.whole)
        if drifts and before - unsettled < NEGLIGIBLE / 100:
            return chain, visits, Fraction(), beyond
        if horizon > FURTHEST_DRIFT:
            raise TooLargeError(GO_TOO_LONG)
        builder.effort.refusal = GO_TOO_LONG
        before, horizon = unsettled, 3 * horizon


def _still_to_hold(builder: ChainBuilder, chain: Chain, visits: ExpectedVisits) -> Iterable[Ratio]:
    """The chance of each state that was not followed, once for each event that has not held there."""
    for place in chain.cut if builder.rules.events else ():
        if isinstance(state := chain.nodes[place], State):
            top, bottom = visits.counts[place]
            yield top * (len(builder.rules.events) - state.held.bit_count()), bottom


def _split(
    builder: ChainBuilder, unsplit: Chain, owed: Fraction
) -> Work[tuple[dict[Ending, Fraction], Fraction, Fraction, bool]]:
    """The endings split by a count, which share the chance `owed`.

    Then what was not followed of it, the chance that the score overflows, and whether all this is exact.
    """
    # A go with more throws than there are states has been round a loop, and so can go round for ever.
    horizon = FIRST_HORIZON if unsplit.cut else max(FIRST_HORIZON, len(unsplit.nodes))
    names = {node.result.name for node in unsplit.nodes if isinstance(node, Unsplit)}
    while True:
        chain, visits = yield from solved_chain(builder, horizon, split=True)
        endings = yield from _endings(chain, visits, builder.effort)
        parts = {ending: chance for ending, chance in endings.items() if ending.result in names}
        overflows = visits.chance(chain.nodes.index(Stop.OVERFLOWS)) if Stop.OVERFLOWS in chain.nodes else Fraction()
        lost = overflows if overflows >= NEGLIGIBLE / 4 else Fraction()
        if not chain.cut and lost == overflows:
            return parts, Fraction(), lost, not visits.rounded
        found = yield from _gathered((chance.as_integer_ratio() for chance in parts.values()), builder.effort)
        if (missing := max(Fraction(), owed - found - lost)) < NEGLIGIBLE / 2:
            break
        if chain.full:
            raise TooLargeError(GO_TOO_LONG if horizon > FIRST_HORIZON else GO_TOO_LARGE)
        builder.effort.refusal = GO_TOO_LONG
        # What is missing mostly shrinks by the same factor with each throw.
        needed = horizon * (0.2 + log(NEGLIGIBLE / 2) / min(-1e-9, log(missing / owed)))
        horizon = int(min(20 * horizon, needed))
    for ending in sorted(parts, key=lambda ending: float(parts[ending])):
        if missing + parts[ending] >= NEGLIGIBLE * 3 / 4 or len(parts) == 1:
            break
        missing += parts.pop(ending)
        if builder.effort.spend(20):
            yield
    return parts, missing, lost, False


def _split_gain(builder: ChainBuilder, chain: Chain, visits: ExpectedVisits) -> Work[Fraction | None]:
    """What the results split by a count add to the mean. What each throw adds to the count flows on as chance does."""
    rules, gain = builder.rules, Fraction()
    ends = {place: node.result for place, node in enumerate(chain.nodes) if isinstance(node, Unsplit)}
    for place, result in ends.items():
        gain += visits.chance(place) * (result.pays - rules.price)
    for kind in {result.by.kind for result in ends.values() if result.by and result.each}:
        if kind == "score" and any(step.add and step.add.from_go for step in rules.steps):
            return None
        denominator = rules.score_denominator if kind == "score" else 1
        split = {place: result for place, result in ends.items() if result.by and result.by.kind == kind}
        # A pay that may be rounded is not in proportion to the count.
        if any(map(rules.may_round, split.values())):
            return None
        added: dict[int, Ratio] = {}
        for row, (top, bottom) in zip(chain.rows, visits.counts, strict=True):
            for target, amount in (row.adds if kind == "score" else row.moves).items() if row else ():
                assert row
                added[target] = plus(added.get(target, ZERO), top * amount, bottom * row.outcomes)
                if builder.effort.spend(2):
                    yield
        totals = ExpectedVisits(chain.rows, builder.effort)
        yield from totals.solve(added)
        if totals.rounded:
            return None
        for place, result in split.items():
            gain += totals.chance(place) * result.each / denominator
    return gain


def _endings(chain: Chain, visits: ExpectedVisits, effort: Effort) -> Work[dict[Ending, Fraction]]:
    endings = {}
    for place, node in enumerate(chain.nodes):
        if isinstance(node, Ending):
            endings[node] = visits.chance(place)
            if effort.spend(3 + visits.counts[place][1].bit_length() // 50):
                yield
    return endings


def _results(rules: CustomGame, endings: dict[Ending, Fraction], effort: Effort) -> Work[dict[str, Fraction]]:
    parts: dict[str, list[Ratio]] = {result.name: [] for result in rules.result_named.values()}
    for ending, chance in endings.items():
        parts[ending.result].append(chance.as_integer_ratio())
    results = {}
    for name, ratios in parts.items():
        results[name] = yield from _gathered(ratios, effort)
    return results


def _mean(endings: dict[Ending, Fraction], effort: Effort) -> Work[Fraction]:
    gains = ((ending.gain * chance.numerator, chance.denominator) for ending, chance in endings.items())
    return _gathered(gains, effort)


def _gathered(ratios: Iterable[Ratio], effort: Effort) -> Work[Fraction]:
    total = ZERO
    for ratio in ratios:
        total = plus(total, *ratio)
        if effort.spend(2 + total[1].bit_length() // 200):
            yield
    return Fraction(*total)
