"""The Odds sheet of a game with a choice, which fills in as each strategy is worked out."""

from collections.abc import Generator, Iterator, Mapping
from typing import TypeVar

from msgspec.structs import replace

from fairgames.analysis.exact.custom.odds import CustomOdds, TooLargeError
from fairgames.analysis.exact.custom.policies import progress
from fairgames.common.words import capitalized, isolated
from fairgames.common.work import Work, reporting
from fairgames.games.custom.following import Names
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.strategies import BEST, NO_BEST, RANDOM
from fairgames.sheets.chart import Chart
from fairgames.sheets.odds.best import BestTold, tell_best
from fairgames.sheets.odds.custom import NO_ANSWER, custom_sheets, go_sheet, hidden_custom
from fairgames.sheets.odds.dial import dial_of
from fairgames.sheets.odds.solved import Standing, custom_odds, solved_among, standing_or_none
from fairgames.sheets.odds.standings import Yardstick, line_ups, standings_chart, standings_listing
from fairgames.sheets.sheet import WAITING, OddsParameter, Pending, Picture, Sheet
from fairgames.sheets.words.stated import stated, strategies_name, with_strategy
from fairgames.sheets.words.values import joined

T = TypeVar("T")

TABS = 3
BESTS_KEPT = 6
LONGEST_ANSWER = 130
NO_BEST_HERE = "This game is too large to find Best."
PREDICT = "The answers are hidden. Which strategy do you think is best?"


def any_custom_sheets(rules: CustomGame, asked: Mapping[OddsParameter, int]) -> Iterator[Sheet | None]:
    return _Comparison(rules).sheets() if rules.has_choice else custom_sheets(rules, asked)


def any_hidden_custom(rules: CustomGame) -> Iterator[Sheet | None]:
    for sheet in hidden_custom(rules):
        if sheet and rules.has_choice:
            yield replace(sheet, answer=PREDICT, listings=[standings_listing(rules, None), *sheet.listings])
        else:
            yield sheet


def _under(rules: CustomGame, chart: Chart) -> Chart:
    return replace(chart, title=f"{chart.title}, {with_strategy(rules)}")


class _Comparison:
    """What is known so far: the chosen strategy's own sheet first, then Best, the other strategies, and the dial."""

    def __init__(self, rules: CustomGame) -> None:
        self._rules, self._dial = rules, dial_of(rules)
        self._own = Sheet(WAITING)
        self._best: BestTold | None = None
        self._refusal = NO_BEST if BEST not in rules.strategy_names else ""
        self._standings: dict[Names, Standing | None] = {}
        self._dialled: dict[int, Standing] = {}

    def sheets(self) -> Iterator[Sheet | None]:
        rules = self._rules
        try:
            odds = yield from self._watch(custom_odds(rules), rules, f"Working out {strategies_name(rules.played_by)}…")
        except TooLargeError as error:
            self._standings[rules.played_by], self._own = None, Sheet(stated(rules, NO_ANSWER), note=str(error))
        else:
            self._standings[rules.played_by], self._own = odds, (yield from go_sheet(odds))
        if BEST in rules.played_by or rules.players == 1:
            yield from self._find_best()
        for done, names in enumerate(wanted := line_ups(rules)):
            if names not in self._standings:
                yield self._sheet(Pending(f"Working out {strategies_name(names)}…", done / len(wanted)))
                refused = BEST in names and self._refusal
                self._standings[names] = None if refused else (yield from standing_or_none(rules.under(names)))
        if dial := self._dial:
            text = f"Trying {isolated(dial.strategy.name)} with other numbers…"
            for done, number in enumerate(numbers := dial.numbers()):
                yield self._sheet(Pending(text, done / len(numbers)))
                if (tried := (yield from standing_or_none(dial.turned_to(number)))) is None:
                    break
                self._dialled[number] = tried
        yield self._sheet(None)

    def _find_best(self) -> Iterator[Sheet | None]:
        rules = self._rules if BEST in self._rules.played_by else self._rules.under()
        try:
            self._best = yield from self._watch(solved_among(BESTS_KEPT, tell_best, rules), rules, "Working out Best…")
        except TooLargeError:
            self._refusal = NO_BEST_HERE

    def _watch(self, work: Work[T], rules: CustomGame, text: str) -> Generator[Sheet | None, None, T]:
        """Do the work, with a sheet whenever the search for Best has come on."""
        shown: float | None = None

        def report(_: None) -> Sheet | None:
            nonlocal shown
            done = progress(rules).done
            before, shown = shown, None if done in (None, 1) else round(done or 0, 2)
            return replace(sheet, pending=Pending(text, shown)) if shown != before else None

        yield (sheet := self._sheet(Pending(text, None)))
        return (yield from reporting(work, report))

    def _sheet(self, pending: Pending | None) -> Sheet:
        rules, own, best = self._rules, self._own, self._best or BestTold("")
        first, last = own.pictures[:-1], own.pictures[-1:]
        last = [replace(it, drawing=_under(rules, it.drawing)) for it in last if isinstance(it.drawing, Chart)]
        dial = [Picture("Other numbers", self._dial.chart(self._dialled), "Working it out…")] if self._dial else []
        bars = Picture("Strategies", standings_chart(rules, self._standings), "Working them out…")
        pictures = [
            *best.pictures,
            *first,
            *(it for it in (*dial, bars) if it.drawing or (pending and self._standings)),
            *last,
        ]
        answer, note = self._words()
        under = with_strategy(rules)
        return replace(
            own,
            answer=answer,
            figures=[replace(it, caption=f"{it.caption or it.name}, {under}") for it in own.figures],
            pictures=pictures,
            listings=[
                standings_listing(rules, self._standings),
                *best.listings,
                *(replace(it, note=joined([f"{capitalized(under)}.", it.note])) for it in own.listings),
            ],
            groups=[replace(it, title=f"{it.title}, {under}") for it in own.groups],
            note=joined([note, self._refusal, own.note]),
            pending=pending,
            front=TABS,
        )

    def _words(self) -> tuple[str, str]:
        """The answer, and what goes beneath the figures."""
        rules, best = self._rules, self._best
        odds = self._standings.get(rules.played_by)
        verdict = stated(rules, self._own.answer) if odds else self._own.answer
        if not best:
            return verdict, ""
        if best.idle and rules.players == 1:
            return f"No strategy beats another here. {best.words}", ""
        if rules.players > 1:
            return verdict, f"Best: {best.words}"
        if (name := self._equal_of_best()) and (
            len(best.words) > LONGEST_ANSWER or len(rules.strategy_named(name).lines) == 1
        ):
            return f"The best strategy is {isolated(name)}.", best.words
        if len(best.words) <= LONGEST_ANSWER:
            same = f"{isolated(name)} has the same expected gain, though other figures may differ."
            return f"Best: {best.words}", same if name and rules.has_money else ""
        return verdict, f"Best: {best.words}"

    def _equal_of_best(self) -> str:
        """A named strategy that does exactly as well."""
        stick, best = Yardstick(self._rules), self._standings.get((BEST,))
        for (name,), odds in self._standings.items():
            exact = isinstance(best, CustomOdds) and isinstance(odds, CustomOdds) and best.exact and odds.exact
            if exact and best and odds and stick.of(odds) == stick.of(best) and name not in (BEST, RANDOM):
                return name
        return ""
