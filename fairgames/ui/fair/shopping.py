"""The Shopping list page: one list for the whole fair."""

from collections.abc import Iterator
from pathlib import Path

from fairgames.fair.fair import Fair
from fairgames.fair.sheets.words import HIDDEN
from fairgames.models.fair.model import FairModel
from fairgames.ui.fair.frame import FairPage
from fairgames.ui.fair.papers.pack import SHOPPING_PAPER
from fairgames.ui.kit.answers import answers
from fairgames.ui.kit.dialogs import choose_to_save, save_in_background
from fairgames.ui.kit.flow import flow
from fairgames.ui.kit.layout import STRETCH, bare, button, column
from fairgames.ui.kit.listing_view import ListingView
from fairgames.ui.kit.text import label, named, show_text
from fairgames.ui.pages.names import PageName
from fairgames.ui.paper.preview import preview

NO_STALLS = "There are no stalls yet. Add one on the Stalls page."


class ShoppingPage(FairPage):
    """The Shopping list page: what to buy for the whole fair."""

    name = PageName.SHOPPING_LIST

    def __init__(self, model: FairModel) -> None:
        super().__init__(model)
        self._answer = named(label(role="answer", wrap=True), "Answer")
        self._list = ListingView("Shopping list", "No stall needs anything from the shops.")
        self._floats_button = button(
            "Floats…", self.show_floats, tip="Each stall's float, and what to order from the bank"
        )
        buttons = flow(
            button("Print the list…", lambda: preview(self, self.own_papers(), SHOPPING_PAPER)),
            button("Save the list and budget for Excel…", self._choose_workbook),
            self._floats_button,
        )
        self._made = bare(column((self._list, 1), buttons))
        self.fill(self._answer, (self._made, 100), STRETCH)

    def follow(self) -> None:
        sheet = None if answers().hidden or not self.model.stall else self.model.sheet
        waiting = NO_STALLS if not self.model.stall else HIDDEN if answers().hidden else "Working out the list…"
        several = len(self.model.fair.stalls) > 1
        floats = f" {sheet.floats.answer}" if sheet and several and sheet.floats.total else ""
        show_text(self._answer, sheet.shopping_answer + floats if sheet else waiting)
        self._floats_button.setVisible(several)
        self._made.setVisible(bool(sheet))
        if sheet:
            self._list.show_listing(sheet.shopping)

    def _choose_workbook(self) -> None:
        fair = self.model.fair
        choose_to_save(
            self,
            f"{fair.title} budget",
            {"xlsx": "Excel workbook"},
            lambda path: save_in_background(self, path, _saving(fair, path)),
        )


def _saving(fair: Fair, path: Path) -> Iterator[None]:
    from fairgames.fair.sheets.fair_sheet import FairPlanner
    from fairgames.fair.workbook.book import save_workbook

    save_workbook((yield from FairPlanner().sheet(fair)), path)
