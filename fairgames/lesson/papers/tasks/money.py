"""Expected value, fairness and a redesign. Each is asked only of a game where it means something."""

from collections.abc import Iterator
from fractions import Fraction

from fairgames.analysis.exact.custom.fair import exactly_fair
from fairgames.common.money import POINTS
from fairgames.common.numbers import write_number
from fairgames.common.words import isolated
from fairgames.lesson.papers.lesson import ROUNDED, Stakes
from fairgames.lesson.papers.tasks.study import Study
from fairgames.lesson.papers.tasks.task import EXTENSION, FROM_CORE, OWN, SUPPORT, Task, answer_cell, steps
from fairgames.sheets.fairness import Fairness, judge, judge_game
from fairgames.sheets.numbers import exact_money, is_exact
from fairgames.sheets.odds.custom_verdict import has_goods
from fairgames.sheets.questions.figures import MINUS, about
from fairgames.sheets.sheet import Listing, text_row
from fairgames.sheets.words.made_fair import amounts_words
from fairgames.sheets.words.values import quoted


def is_wager(study: Study) -> bool:
    """Whether a player stands to lose as well as to win, so that it can be fair or not."""
    stakes, gains = study.lesson.stakes, [case.gain for case in study.lesson.cases if case.gain is not None]
    if not (stakes and stakes.gains and stakes.mean is not None) or (study.game and study.game.has_choice):
        return False
    if study.game and has_goods(study.game) and not any(result.pays for result in study.game.results):
        return False
    return bool(study.game and study.game.price) or (bool(gains) and min(gains) < 0 < max(gains))


def money_tasks(study: Study) -> Iterator[Task]:
    stakes = study.lesson.stakes
    if not stakes or stakes.mean is None:
        return
    if not study.workable:
        yield from _by_playing(study, stakes)
        return
    yield from _in_all(study, stakes)
    yield _expected_value(study, stakes)
    if stakes.multiplied:
        asked = "The multipliers are equally likely. Use their mean to find the expected value of the prize."
        times = f"({' + '.join(map(str, stakes.multipliers))}) ÷ {len(stakes.multipliers)}"
        yield Task("multiplier", asked, f"{stakes.write(stakes.mean)} × {times} = {stakes.expected}", 2, (), FROM_CORE)
    if is_wager(study):
        answer = steps(f"It is fair only if the expected gain is 0. Here that is {stakes.expected}.", stakes.verdict)
        yield Task("fair", "Is the game fair? Explain how you know.", answer, 2, levels=FROM_CORE)
        yield from _fair_price(study, stakes, Fraction(stakes.mean))


def _by_playing(study: Study, stakes: Stakes) -> Iterator[Task]:
    what = "score" if stakes.currency == POINTS else "gain"
    asked = f"Work out the mean {what} of your {write_number(study.goes)} goes."
    if is_wager(study):
        asked += " A gain is what you get back, less what the go cost. Does the game seem fair?"
    answer = f"{OWN} The total {what} ÷ {write_number(study.goes)}. In the long run it is {stakes.expected}."
    verdict = f"{stakes.verdict} So few goes cannot show that." if is_wager(study) else ""
    yield Task("mean gain", asked, steps(answer, verdict), 4, levels=FROM_CORE)


def _in_all(study: Study, stakes: Stakes) -> Iterator[Task]:
    """The idea of an expected value, by counting."""
    game, goes, write = study.game, study.goes, stakes.currency.short
    if not (game and game.price and is_wager(study) and study.denominator) or goes % study.denominator:
        return
    if has_goods(game) or (study.odds and study.odds.unfinished):
        return
    paid = [(Fraction(case.chance or 0) * goes, int(case.gain or 0) + game.price) for case in study.lesson.cases]
    cost, back = goes * game.price, int(sum(times * pays for times, pays in paid))
    terms = " + ".join(f"{times} × {write(pays)}" for times, pays in paid if pays and times) or write(0)
    level = "You would expect to end level."
    ending = f"You would expect to {'gain' if back > cost else 'lose'} {write(abs(back - cost))}."
    asked = steps(
        f"You play {goes} goes, and each result comes up as often as expected.",
        "(a) How much do you pay?   (b) How much do you get back?   (c) Do you gain or lose?",
    )
    answer = steps(
        f"(a) {goes} × {write(game.price)} = {write(cost)}",
        f"(b) {terms} = {write(back)}",
        f"(c) {level if back == cost else ending}",
    )
    yield Task("in all", asked, answer, 3, levels=SUPPORT)


def _expected_value(study: Study, stakes: Stakes) -> Task:
    key, what = study.key, stakes.titles[0].lower()
    priced = bool(study.game and study.game.price)
    given = not (study.level == "extension" and priced and study.game and not has_goods(study.game))
    rows = []
    for case, product in zip(study.shown.cases, stakes.products(study.shown.cases), strict=True):
        gain = stakes.gain_of(case) if given else answer_cell(stakes.gain_of(case), shown=key)
        chance = answer_cell(about(study.write(case.chance or 0)), shown=key)
        rows.append(text_row([isolated(case.label), gain, chance, answer_cell(product, shown=key)]))
    total = text_row(["Total", "", "", answer_cell(stakes.write(stakes.mean or 0), shown=key)])
    titles = ["Result", stakes.titles[0], "Probability", stakes.titles[1]]
    asked = f"Complete the table. Its total is the expected {what} of a go."
    if stakes.multiplied:
        asked = "Complete the table. Its total is the expected value before the multiplier."
    elif priced:
        asked += " A gain is what you get back, less what the go cost."
    form = Listing("Expected value", titles, rows, total=total, shares=(6, 3, 3, 5))
    return Task(
        "expected value", asked, ROUNDED if stakes.rounding(study.shown.cases) else "", figures=[form], levels=FROM_CORE
    )


def _fairness(study: Study, mean: Fraction) -> Fairness:
    return judge_game(study.game, mean) if study.game else judge(mean, 0)


def _fair_price(study: Study, stakes: Stakes, mean: Fraction) -> Iterator[Task]:
    game = study.game
    if not (game and game.price and study.odds) or study.odds.unfinished or _fairness(study, mean) != Fairness.UNFAIR:
        return
    if (price := game.price + mean) > 0:
        money = stakes.currency
        sum_ = f"{money.write(game.price)}{' + ' if mean > 0 else MINUS}{exact_money(money, abs(mean))}"
        sum_ += f" {'=' if is_exact(price) and is_exact(mean) else '≈'} {exact_money(money, price)}"
        sum_ += f", or about {money.write(price)}" if is_exact(price) and price % game.coin else ""
        answer = steps("The price must be what a go pays back on average.", sum_)
        yield Task("fair price", "What price for a go would make the game fair?", answer, 2, levels=FROM_CORE)


def redesign(study: Study) -> Iterator[Task]:
    stakes, game, case = study.lesson.stakes, study.game, study.target
    if not (study.workable and case):
        return
    if stakes and stakes.mean is not None and is_wager(study):
        if _fairness(study, Fraction(stakes.mean)) is Fairness.UNFAIR:
            changed = "its price or its prizes" if game and game.price else "what it pays"
            asked = f"Redesign the game so that it is exactly fair, by changing {changed}. Show that it is."
            answer = steps(f"{OWN} The expected gain must be 0.", *_fair_example(study))
        else:
            asked = "Redesign the game so that a stall would make a small profit from it. How much in 100 goes?"
            answer = f"{OWN} The expected gain must be below 0, and the stall can expect 100 times that loss."
    elif (chance := Fraction(case.chance or 0)).denominator <= 100 and chance != Fraction(1, 2):
        first, second = chance.denominator - chance.numerator, chance.numerator
        asked = (
            f"Design a fair game for two. Player A scores when the result is {quoted(case.label)}, and Player B when "
            "it is not. How many points should each score? Show that your game is fair."
        )
        answer = steps(
            f"Any points in the ratio {first} : {second}. Each player then expects the same from a go:",
            f"A: {chance} × {first} = {chance * first}     B: {1 - chance} × {second} = {(1 - chance) * second}",
        )
    else:
        asked = f"Redesign the game so that {quoted(case.label)} is more likely. Work out its new probability."
        answer = f"{OWN} It must be more than {about(study.write(chance))}."
    yield Task("redesign", asked, answer, 5, levels=EXTENSION)


def _fair_example(study: Study) -> list[str]:
    if not (study.game and study.odds) or has_goods(study.game) or not (games := exactly_fair(study.odds)):
        return []
    fair, write = games[0], study.game.currency.write
    more = {name: fair.result_named[name].pays - old.pays for name, old in study.game.result_named.items()}
    gains = [
        (it, end.pays + more[end.result] - fair.price) for end, it in study.odds.endings.items() if end.result in more
    ]
    terms = " + ".join(f"{study.write(p)} × {write(gain) if gain > 0 else f'({write(gain)})'}" for p, gain in gains)
    return [f"One way: {amounts_words(study.odds.rules, fair)}.", f"{terms} = 0"]
