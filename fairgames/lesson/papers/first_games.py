"""What the papers say of the sweepstakes, chuck-a-luck and TwoUP."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec.structs import replace

from fairgames.analysis.exact.edge import mean_payout, prize_ways, roll_edge, stage_mean, wager_edge
from fairgames.common.work import Work
from fairgames.games.chuck_a_luck import DICE, SIDES, ChuckALuck
from fairgames.games.kinds import prize_key
from fairgames.games.sweepstakes import Stage, Sweepstakes
from fairgames.games.two_up import TwoUp
from fairgames.lesson.kinds import Asked, TallyRow, chuck_a_luck_rows, sweepstakes_rows, two_up_rows
from fairgames.lesson.papers.lesson import Case, Lesson, Stakes, Whole, as_one, few
from fairgames.lesson.papers.parts import Exercise
from fairgames.sheets.fairness import fairness_words, judge
from fairgames.sheets.numbers import Number, edge_sentence, exact_money, probability
from fairgames.sheets.odds.bets import BET
from fairgames.sheets.odds.two_up import two_up_sheets
from fairgames.sheets.words import rules as rules_words


def _cases(listing: Work[list[TallyRow]], gains: Sequence[Number]) -> Work[list[Case]]:
    rows = yield from listing
    return few([Case(row.key, row.label, row.chance, gain) for row, gain in zip(rows, gains, strict=False)])


def _stage_words(stage: Stage) -> str:
    device = stage.device
    told = f"{device.instruction}.", rules_words.holding(device), rules_words.multiplying(device)
    return " ".join(filter(None, told))


def sweepstakes_lesson(rules: Sweepstakes, place: int, hidden: bool) -> Work[Lesson]:
    stage, currency = rules.stages[place], rules.currency
    cases = yield from _cases(
        sweepstakes_rows(rules, Asked(place)), [prize.value if prize else 0 for prize, _ in prize_ways(stage)]
    )
    if rules_words.consoling(rules):
        boobies = {prize_key(rules, place, prize) for prize in stage.prizes if prize.booby}
        cases = [case._replace(label=f"{case.label} (booby)") if case.key in boobies else case for case in cases]
    multipliers, mean = list(stage.device.kinds().values()), stage_mean(stage)
    stakes = Stakes(currency, mean * len(multipliers) / sum(multipliers), gains=False, multipliers=multipliers)
    return Lesson([_stage_words(stage), "The tables show what each outcome wins."], cases, stakes)


def whole_sweepstakes(rules: Sweepstakes, lesson: Lesson, price: int) -> Work[Whole]:
    yield
    currency, several = rules.currency, len(rules.stages) > 1
    cost = currency.short(price)
    how = [f"An entry costs {cost}, and plays each stage once." if several else f"An entry costs {cost}."]
    how += [f"Stage {at}: {_stage_words(it)}" if several else _stage_words(it) for at, it in enumerate(rules.stages, 1)]
    mean, terms = mean_payout(rules), [exact_money(currency, stage_mean(stage)) for stage in rules.stages]
    if consolation := mean - mean_payout(rules, consolation=False):
        terms.append(f"{exact_money(currency, consolation)} of consolation")
    won, gain = exact_money(currency, mean), exact_money(currency, mean - price, signed=True)
    worked = f"Less the price, the expected gain of an entry is {gain}."
    if len(terms) > 1:
        worked = f"In all, an entry wins {' + '.join(terms)}, which is {won}. {worked}"
    verdict = fairness_words(judge(mean - price, price), currency, mean - price)
    return Whole([*how, *filter(None, [rules_words.consoling(rules)])], worked, verdict)


def stage_alone(rules: Sweepstakes, place: int) -> Sweepstakes:
    return replace(rules, stages=(rules.stages[place],), consolation=())


def _bet_stakes(rules: ChuckALuck | TwoUp, bet: int, edge: Fraction) -> Stakes:
    return Stakes(rules.currency, -bet * edge, edge_sentence(edge, rules.currency))


def chuck_a_luck_lesson(rules: ChuckALuck, stage: int, hidden: bool) -> Work[Lesson]:
    cases = yield from _cases(
        chuck_a_luck_rows(rules, Asked()), [BET * rules.gain(matches) for matches in range(DICE + 1)]
    )
    bet = rules.currency.short(BET)
    trap = Exercise(
        "“One die in six shows my number, so with three dice I win half the time.” What is wrong with that?",
        "It counts a roll with two or three matches more than once. The probability of at least one match is "
        f"1 − ({SIDES - 1}/{SIDES})³ = {probability(1 - Fraction(SIDES - 1, SIDES) ** DICE)}.",
        2,
    )
    stakes = _bet_stakes(rules, BET, roll_edge(rules))
    return Lesson(
        [*rules_words.chuck_a_luck_rules(rules), f"Here, a go is one roll with a bet of {bet}."], cases, stakes, [trap]
    )


def two_up_lesson(rules: TwoUp, stage: int, hidden: bool) -> Work[Lesson]:
    stake = rules.stakes[0]
    cases = yield from _cases(two_up_rows(rules, Asked()), [stake, -stake, -stake])
    bet = rules.currency.short(stake)
    trap = Exercise(
        "“A toss shows two heads, two tails or one of each, so the three are equally likely.” What is wrong with that?",
        "The equally likely outcomes are HH, HT, TH and TT, and two of those four are one of each.",
        2,
    )
    stakes = _bet_stakes(rules, stake, wager_edge(rules))
    how = [*rules_words.two_up_rules(rules), f"Here, a go is one bet of {bet}, however many tosses it takes."]
    return Lesson(how, cases, stakes, [trap])


def whole_two_up(rules: TwoUp, lesson: Lesson, price: int) -> Work[Whole]:
    lasting = ""
    for sheet in two_up_sheets(rules, {}):
        lasting = sheet.answer if sheet else lasting
        yield
    whole = yield from as_one(rules, lesson, price)
    return whole._replace(verdict=f"{whole.verdict} {lasting}")
