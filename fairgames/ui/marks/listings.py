"""A list on paper: its figures, and then each listing that was asked for."""

from collections.abc import Iterator
from functools import partial

from fairgames.common.numbers import write_number
from fairgames.common.words import isolated
from fairgames.marks.scores.values import write_pass_mark, write_score
from fairgames.models.marks.cells import columns_for, shown_score
from fairgames.models.marks.export import Export, Order, export
from fairgames.models.marks.model import MarksModel
from fairgames.models.marks.summary import COUNTS
from fairgames.sheets.chart import Chart
from fairgames.sheets.columns import Column
from fairgames.ui.paper.blocks import Block, Figures, PaperHeading, PaperTable, Text, Title
from fairgames.ui.paper.options import DropDownOption, Option, TickOption
from fairgames.ui.paper.paper import Paper
from fairgames.ui.paper.pictures import PaperChart


class MarksPaper:
    """The maker of a list's paper, which keeps what was chosen in the preview from one paper to the next."""

    def __init__(self, model: MarksModel) -> None:
        self._model = model
        self._orders = {Order.AS_SHOWN}
        self._shown_only = self._boxed = False

    def make(self) -> Paper:
        model = self._model
        model.load_at_once()
        narrowed = model.shown.count < model.whole.count
        rows = export(model, shown_only=self._shown_only and narrowed)
        options: list[Option] = [
            TickOption(each.value, each in self._orders, partial(self._list, each)) for each in Order
        ]
        options.append(TickOption("Box plot", self._boxed, self._box))
        if narrowed:
            choices = [f"All: {write_number(model.whole.count)}", f"Those shown: {write_number(model.shown.count)}"]
            options.insert(0, DropDownOption("Rows", choices, self._shown_only, self._narrow))
        plot = model.box_plot(rows.summary()) if self._boxed else None
        return Paper(model.list.name, _blocks(rows, set(self._orders), plot), options=options)

    def _list(self, order: Order, wanted: bool) -> None:
        self._orders = self._orders | {order} if wanted else self._orders - {order}

    def _box(self, wanted: bool) -> None:
        self._boxed = wanted

    def _narrow(self, choice: int) -> None:
        self._shown_only = bool(choice)


def _blocks(rows: Export, orders: set[Order], plot: Chart | None) -> Iterator[Block]:
    # Here, so that the preview still offers the choices that would make the paper shorter.
    rows.check(on_paper=bool(orders))
    summary, details = rows.summary(), rows.details
    mark = write_pass_mark(details.pass_mark)
    standard = f"Pass mark {mark} out of {write_score(details.total)}" if details.total else f"Pass mark {mark}"
    yield Title(details.name, f"{standard}: {summary.passed}. {rows.narrowing}")
    yield Figures([it for it in (summary.figures() | summary.spread()).items() if it[0] not in COUNTS], across=4)
    if plot:
        yield PaperChart(plot)
    identity, name, score = (column.title for column in columns_for(details))
    columns = [
        Column(identity, lambda test: str(test.id)),
        Column(name, lambda test: isolated(test.name)),
        Column(score, lambda test: shown_score(test.score, details.pass_mark), right=True),
    ]
    for title, tests in rows.listings(orders).items():
        yield PaperHeading(title)
        yield PaperTable(columns, tests) if tests else Text("None.")
