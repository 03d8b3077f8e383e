"""Make it fair: works out the price, or one result's pay, for the house edge that is wanted."""

from collections.abc import Sequence

from PySide6.QtCore import Slot

from fairgames.common.errors import InputError
from fairgames.common.words import isolated
from fairgames.models.rules.draft import Binding, read_edge
from fairgames.ui.kit.answers import answers
from fairgames.ui.kit.flow import flow
from fairgames.ui.kit.layout import Item, bare, button, row
from fairgames.ui.kit.stepper import AidedField, count_step
from fairgames.ui.kit.text import announce, label, set_tone
from fairgames.ui.rules.custom.part import BuilderState, Part
from fairgames.ui.rules.custom.results import MONEY

_PRICE = -1


class FairnessPart(Part):
    """The Make it fair button, with what it is to change."""

    def __init__(self, state: BuilderState) -> None:
        super().__init__(state)
        self._chosen: int | None = None
        """The place of a result, or `_PRICE`. At first, the first result that pays; with only prizes, the price."""
        self._told_of: object = None

    def shape(self) -> object:
        return MONEY in self.state.opened and not answers().hidden

    def set_out(self) -> Sequence[Item]:
        if not self.shape():
            return ()
        chosen = self.pick("Amount to solve", self._options, self._current, self._choose, "")
        self._edge = AidedField("Edge wanted", read_edge, "0", digits=4, step=count_step(-100, 100))
        self._edge.setToolTip("The share of the price that the house keeps, on average. 0 is fair.")
        self._edge.message.hide()
        self._told = label(wrap=True)
        solve = button("Make it fair", self._solve, "primary")
        self.keep_up(lambda: self._told.setVisible(self._told_of == self.state.checks.rules))
        pairs = (label("by changing"), chosen), (label("with a house edge of"), self._edge, label("%"))
        return flow(solve, *(bare(row(*pair, gap=6)) for pair in pairs)), self._told

    def _options(self) -> dict[int, str]:
        pays = (f"what {isolated(result.name)} pays" for result in self.draft.listed_results)
        return dict(enumerate(["the price", *pays], _PRICE))

    def _current(self) -> int:
        results = self.draft.listed_results
        unpaid = _PRICE if any(result.prizes for result in results) else 0
        paying = next((place for place, result in enumerate(results) if result.pays or result.each), unpaid)
        return min(paying if self._chosen is None else self._chosen, len(results) - 1)

    def _choose(self, place: int) -> None:
        self._chosen = place

    @Slot()
    def _solve(self) -> None:
        checks, place = self.state.checks, self._current()
        try:
            cents, told = checks.solve(None if place == _PRICE else place, read_edge(self._edge.text()))
        except InputError as error:
            told, tone = str(error), "loss"
        else:
            if place == _PRICE:
                amount = Binding(self.draft, lambda draft: draft.price)
            else:
                amount = Binding(self.draft.listed_results[place], lambda result: result.pays)
            self.write(amount, self.draft.currency.write(cents))
            tone = "win"
        self._told_of = checks.rules
        self._told.setText(told)
        self._told.show()
        set_tone(self._told, tone)
        announce(self, told)
