"""A tally in words, figures and charts. With answers hidden, nothing here holds the theory."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from fairgames.common.numbers import write_number
from fairgames.common.words import counted, isolated
from fairgames.common.work import Work
from fairgames.games.custom.following import Names, strategy_key
from fairgames.games.custom.game import CustomGame
from fairgames.lesson.kinds import TallyRow, is_estimated, tally_rows
from fairgames.lesson.tally import Counts, Tally, predicted_shares
from fairgames.sheets.chart import Chart, Series
from fairgames.sheets.numbers import percent, rough_percent
from fairgames.sheets.words.stated import OWN_CHOICES, stated, strategies_name

MOST_BARS = 40
MOST_COMPARED = 8
CHOOSE = "Choose the strategy that is being followed, if any. Then predict, play and count."
NO_THEORY = "Players’ own choices have no theory to be set beside."
# A long tail of results this rare, with none counted, is left off the chart.
RARE = 0.002
# With fewer goes almost any gap is within chance, and to say so would mislead.
FEW_GOES = 10
# As on the Simulate page, theory is blue and experiment orange.
_THEORY, _POOLED, _GROUP, _PREDICTION = 0, 1, 1, 3


class TallySheet(Struct, frozen=True):
    """What the Tally page says. `rows` have no chances while answers are hidden, or if the game cannot be solved."""

    tally: Tally
    rows: Sequence[TallyRow]
    pooled: Counts
    answer: str
    strategy: Names = ()
    """In a game with a choice, `tally` is the part that followed these strategies."""
    compared: "Sequence[TallySheet]" = ()
    """That of each strategy with goes, if there are any besides this one."""

    @property
    def table_rows(self) -> list[TallyRow]:
        """By their keys in the whole tally."""
        return [row._replace(key=strategy_key(self.strategy, row.key)) for row in self.rows]

    @property
    def goes(self) -> int:
        return self.goes_in(self.pooled)

    @property
    def has_theory(self) -> bool:
        return any(row.chance is not None for row in self.rows)

    def goes_in(self, counts: Counts) -> int:
        return sum(counts.get(row.key, 0) for row in self.rows)

    @property
    def theory_name(self) -> str:
        return "Estimated" if is_estimated(self.tally.rules) else "Theoretical"

    def groups_chart(self) -> Chart | None:
        """Each group's relative frequency as a dot over the pooled bar."""
        rows, goes = self._charted_rows(), self.goes
        predicted = predicted_shares({row.key: it for row in self.rows if (it := self.tally.prediction.get(row.key))})
        if not (goes or predicted):
            return None
        places = range(len(rows))
        series = []
        if goes:
            pooled = [100 * self.pooled.get(row.key, 0) / goes for row in rows]
            series.append(Series("Pooled", "bars", places, pooled, _POOLED, pale=True))
        if len(groups := self._groups()) > 1:
            dots = [
                (place + 0.5 * (turn / (len(groups) - 1) - 0.5), 100 * counts.get(row.key, 0) / size, name)
                for turn, (name, counts, size) in enumerate(groups)
                for place, row in enumerate(rows)
            ]
            x, y, names = zip(*dots, strict=True)
            series.append(Series("Groups", "dots", x, y, _GROUP, labels=names))
        if guesses := [(at, 100 * float(predicted[row.key])) for at, row in enumerate(rows) if row.key in predicted]:
            x, y = zip(*guesses, strict=True)
            series.append(Series("Prediction", "levels", x, y, _PREDICTION, dashed=True))
        if self.has_theory:
            series.append(
                Series(self.theory_name, "levels", places, [100 * float(row.chance or 0) for row in rows], _THEORY)
            )
        labels = [row.label for row in rows]
        return Chart(
            "Each result",
            "Result",
            "Relative frequency",
            series,
            read_x=lambda x: labels[min(len(labels) - 1, max(0, round(x)))],
            read_y=_read_share,
            ticks=[row.short or row.label for row in rows],
            y_unit="%",
            y_reach=(0, 1),
        )

    def settling_chart(self, row: TallyRow) -> Chart | None:
        """How one result's pooled relative frequency moves as each group is added."""
        goes, seen, x, pooled, alone, names = 0, 0, [], [], [], []
        for name, counts, size in self._groups():
            goes, seen = goes + size, seen + counts.get(row.key, 0)
            x.append(goes)
            pooled.append(100 * seen / goes)
            alone.append(100 * counts.get(row.key, 0) / size)
            names.append(name)
        if not goes:
            return None
        series = [
            Series("Pooled", "line", x, pooled, _POOLED),
            Series("Groups", "dots", x, alone, _GROUP, labels=names),
        ]
        if row.chance is not None:
            series.append(
                Series(self.theory_name, "line", (0, goes), [100 * float(row.chance)] * 2, _THEORY, dashed=True)
            )
        return Chart(
            f"{isolated(row.label)}, as groups are added",
            "Goes",
            "Relative frequency",
            series,
            read_y=_read_share,
            whole_x=True,
            y_unit="%",
            x_reach=(0,),
            y_reach=(0, 1),
        )

    def comparison(self, row: TallyRow) -> str:
        """`Car. Stay: 7 of 20 (35%). Switch: 13 of 20 (65%).`"""
        told = [f"How often “{isolated(row.label)}” came up."] if self.compared else []
        for sheet in self.compared:
            seen, goes = sheet.pooled.get(row.key, 0), sheet.goes
            share = rough_percent(Fraction(seen, goes))
            told.append(f"{_name_of(sheet.strategy)}: {write_number(seen)} of {write_number(goes)} ({share}).")
        return " ".join(told)

    def strategies_chart(self, row: TallyRow) -> Chart:
        """One result under each strategy, beside that strategy's own theory."""
        names, places = [_name_of(it.strategy) for it in self.compared], range(len(self.compared))
        pooled = [100 * it.pooled.get(row.key, 0) / it.goes for it in self.compared]
        series = [Series("Pooled", "bars", places, pooled, _POOLED, pale=True)]
        if known := [place for place in places if self.compared[place].has_theory]:
            chances = [sum(it.chance or 0 for it in self.compared[at].rows if it.key == row.key) for at in known]
            series.append(Series(self.theory_name, "levels", known, [100 * float(it) for it in chances], _THEORY))
        return Chart(
            f"{isolated(row.label)}, by strategy",
            "Strategy",
            "Relative frequency",
            series,
            read_x=lambda x: names[min(len(names) - 1, max(0, round(x)))],
            read_y=_read_share,
            ticks=names,
            y_unit="%",
            y_reach=(0, 1),
        )

    def _groups(self) -> list[tuple[str, Counts, int]]:
        """Those that have goes, with how many."""
        sized = ((name, group.counts, self.goes_in(group.counts)) for name, group in self.tally.named_groups())
        return [group for group in sized if group[2]]

    def _charted_rows(self) -> Sequence[TallyRow]:
        if len(self.rows) <= MOST_BARS // 2:
            return self.rows
        known = self.pooled.keys() | self.tally.prediction.keys()
        used = [place for place, row in enumerate(self.rows) if row.key in known or (row.chance or 0) >= RARE] or [0]
        return self.rows[used[0] : used[-1] + 1][: 5 * MOST_BARS]


def tally_sheet(
    tally: Tally, stage: int = 0, *, hidden: bool = False, strategy: Names | None = None
) -> Work[TallySheet]:
    """`stage` is the place of the stage whose prizes are shown, in a game that has stages.

    A game with a choice shows the goes of one `strategy`: if left out, the one that the tally's rules are under.
    """
    rules = tally.rules
    if not (isinstance(rules, CustomGame) and rules.has_choice):
        return (yield from _whole_sheet(tally, stage, hidden=hidden))
    shown, sheets = rules.played_by if strategy is None else strategy, {}
    for names in dict.fromkeys([*tally.strategies()[:MOST_COMPARED], shown]):
        # People's own choices have no theory.
        sheet = yield from _whole_sheet(tally.following(names), stage, hidden=hidden or not names)
        own = f"{sheet.answer} {NO_THEORY}" if sheet.goes else CHOOSE
        answer = stated(sheet.tally.rules, sheet.answer) if names else own
        sheets[names] = replace(sheet, answer=answer, strategy=names)
    compared = [sheet for sheet in sheets.values() if sheet.goes]
    return replace(sheets[shown], compared=compared if any(it.strategy != shown for it in compared) else ())


def _name_of(strategy: Names) -> str:
    return strategies_name(strategy) or OWN_CHOICES


def _whole_sheet(tally: Tally, stage: int, *, hidden: bool) -> Work[TallySheet]:
    pooled = tally.pooled()
    rows = yield from tally_rows(tally.rules, stage, [*pooled, *tally.prediction], hidden=hidden)
    sheet = TallySheet(tally, rows, pooled, "")
    return TallySheet(tally, rows, pooled, _answer(sheet))


def _answer(sheet: TallySheet) -> str:
    if not sheet.goes and any(row.key in sheet.tally.prediction for row in sheet.rows):
        return "Now play. Type each group’s counts, or click + to count them one by one."
    if not sheet.goes:
        return "Type a prediction. Then play, and type each group’s counts or click + to count them one by one."
    if not sheet.has_theory:
        most = max(sheet.pooled.get(row.key, 0) for row in sheet.rows)
        first, *tied = (isolated(row.label) for row in sheet.rows if sheet.pooled.get(row.key) == most)
        share = rough_percent(Fraction(most, sheet.goes))
        if tied:
            return f"{counted(len(tied) + 1, 'result')} tie for most often, with {share} each."
        return f"“{first}” came up most often: {share} of the time."
    return _verdict(sheet)


def _verdict(sheet: TallySheet) -> str:
    from fairgames.analysis.fit import Finding, judge_counts  # NumPy loads in the job

    counts, chances = [sheet.pooled.get(row.key, 0) for row in sheet.rows], [row.chance or 0 for row in sheet.rows]
    estimated = is_estimated(sheet.tally.rules)
    for row in sheet.rows:
        if row.chance == 0 and sheet.pooled.get(row.key):
            if estimated:
                return f"“{isolated(row.label)}” has been counted, but the estimate is that it never happens."
            return f"“{isolated(row.label)}” has been counted, but cannot happen under these rules. Check that count."
    # The rest is for results too rare to be listed.
    fit = judge_counts([*counts, 0], [*chances, max(0, 1 - sum(chances))])
    within = not fit or fit.finding is Finding.WITHIN
    if within and sheet.goes < FEW_GOES:
        return "There are too few goes to tell much."
    if estimated and within:
        return "The results agree with the estimate of the players’ skill."
    if estimated:
        return "The results are far from the estimate. These players’ skill may not be what the rules say."
    if not fit or within:
        return "The gap between experiment and theory is within chance."
    if fit.finding is Finding.UNUSUAL:
        times = write_number(1 / fit.chance, 0)
        return f"The gap between experiment and theory is unusual: chance does this about 1 time in {times}."
    return "The gap between experiment and theory is more than chance readily explains."


def _read_share(share: float) -> str:
    return percent(share / 100, 1)
