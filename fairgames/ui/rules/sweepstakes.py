"""The sweepstakes Rules page: the list of stages, and the form of the one that is chosen."""

from collections.abc import Iterator, Sequence
from functools import lru_cache, partial

from PySide6.QtCore import Slot
from PySide6.QtWidgets import QLabel, QMenu, QWidget

from fairgames.analysis.exact.edge import mean_payout, stage_mean
from fairgames.common.errors import InputError, Nth, RulesError
from fairgames.common.words import counted
from fairgames.games.devices import Device
from fairgames.games.sweepstakes import MOST_STAGES, MOST_VALUE, Sweepstakes
from fairgames.models.kit.home_currency import home_currency
from fairgames.models.rules.devices import DEVICES
from fairgames.models.rules.draft import NumberDraft, move
from fairgames.models.rules.sweepstakes import SweepstakesDraft, blank_sweepstakes
from fairgames.models.sweepstakes.model import SweepstakesModel
from fairgames.sheets.numbers import mean_money
from fairgames.ui.kit.answers import answers
from fairgames.ui.kit.flow import flow
from fairgames.ui.kit.layout import STRETCH, bare, button, column, empty, frame, row
from fairgames.ui.kit.scrolling import scrolling
from fairgames.ui.kit.stepper import money_step
from fairgames.ui.kit.text import label, named
from fairgames.ui.rules.form import Form
from fairgames.ui.rules.page import RulesPage
from fairgames.ui.rules.rows import Rows
from fairgames.ui.rules.short_list import ShortList
from fairgames.ui.rules.stage_form import StageForm

MANY_PRIZES = 100
_stage_mean = lru_cache(maxsize=2 * MOST_STAGES)(stage_mean)


class SweepstakesRules(RulesPage[Sweepstakes, SweepstakesDraft]):
    """The Rules page of a sweepstakes."""

    def __init__(self, model: SweepstakesModel) -> None:
        self._stages: _Form | None = None
        super().__init__(model, SweepstakesDraft.of, lambda: blank_sweepstakes(home_currency().currency))

    def figures(self, rules: Sweepstakes) -> dict[str, str]:
        return {"Expected value": mean_money(rules.currency, mean_payout(rules))}

    def is_large(self, rules: Sweepstakes) -> bool:
        return sum(len(stage.prizes) for stage in rules.stages) > MANY_PRIZES

    def make_form(self, draft: SweepstakesDraft) -> Form:
        self._stages = _Form(draft, self._stages.chosen if self._stages else 0)
        return self._stages


class _Form(Form):
    """The list of stages and the consolation, beside the stage that is chosen."""

    def __init__(self, draft: SweepstakesDraft, chosen: int) -> None:
        super().__init__()
        self._draft, self.chosen = draft, chosen
        self._list = ShortList("Stages", MOST_STAGES)
        self._list.currentRowChanged.connect(self._choose)
        self._add = button("Add stage", role="small")
        self._add.setMenu(menu := QMenu(self._add))
        for kind in DEVICES.values():
            menu.addAction(kind.name, partial(self._add_stage, kind.starter))
        self._remove = named(button("Remove", self._remove_stage, "small"), "Remove stage")
        self._up = named(button("↑", partial(self._move, -1), "small", tip="Move up"), "Move stage up")
        self._down = named(button("↓", partial(self._move, 1), "small", tip="Move down"), "Move stage down")
        consolation = Rows(
            "consolation", draft.consolation, (), self._consolation_row, draft.add_consolation, (0, MOST_STAGES)
        )
        side = column(
            self.naming(draft),
            self._list,
            flow(self._add, self._remove, bare(row(self._up, self._down, gap=4)), gap=4),
            self.message("stages"),
            label("Consolation", "heading"),
            label("Cash for booby prizes. The last amount also serves for any more.", "hint", wrap=True),
            self.adopt("consolation", consolation),
            STRETCH,
            gap=6,
        )
        self._stage = column()
        self.setLayout(row((scrolling(frame(side)), 3), (scrolling(frame(self._stage)), 8)))
        self._choose(chosen)

    def showing(self, faults: Sequence[RulesError]) -> Iterator[None]:
        yield from super().showing(faults)
        self._list.show_names(list(map(self._told, range(len(self._draft.stages)))), self.chosen)

    def _told(self, place: int) -> str:
        name = f"{place + 1}  {self._draft.stages[place].device.kind.name}"
        try:
            stage = self._draft.stages[place].read(self._draft.currency)
        except InputError:
            return f"{name}: has a mistake"
        return name if answers().hidden else f"{name}: expect {mean_money(self._draft.currency, _stage_mean(stage))}"

    @Slot(int)
    def _choose(self, place: int) -> None:
        count = len(self._draft.stages)
        self.chosen = place = max(0, min(place, count - 1))
        empty(self._stage)
        self._stage.addWidget(self.adopt("stage", StageForm(self._draft, place + 1)))
        self._add.setEnabled(count < MOST_STAGES)
        self._remove.setEnabled(count > 1)
        self._up.setEnabled(place > 0)
        self._down.setEnabled(place < count - 1)
        self.edited.emit(None)

    def _add_stage(self, device: Device) -> None:
        self._draft.add_stage(device)
        self._choose(MOST_STAGES)

    @Slot()
    def _remove_stage(self) -> None:
        del self._draft.stages[self.chosen]
        self._choose(self.chosen)

    def _move(self, by: int) -> None:
        move(self._draft.stages, self._draft.stages[self.chosen], by)
        self._choose(self.chosen + by)

    def _consolation_row(self, rows: Form, amount: NumberDraft, number: int, message: QLabel) -> list[QWidget]:
        won, place = counted(number, "booby prize"), ("consolation", Nth("amount", number))
        step = money_step(0, MOST_VALUE, 25, currency=lambda: self._draft.currency)
        return [label(won), rows.cell(f"Consolation for {won}", amount.binding(), place, message, -8, step=step)]
