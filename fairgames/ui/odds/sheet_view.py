"""Shows a `Sheet`: the sentence, its figures, one picture and one table, and the rest under More."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, Signal, Slot
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QApplication, QWidget

from fairgames.sheets.sheet import WAITING, FigureGroup, Sheet
from fairgames.ui.kit.answers import answers
from fairgames.ui.kit.flow import FlowLayout
from fairgames.ui.kit.layout import STRETCH, bare, button, column, empty, order_tabs, row
from fairgames.ui.kit.more import More
from fairgames.ui.kit.text import label, named, show_if_any, show_text
from fairgames.ui.odds.parts import FigureRow, GroupCard, card
from fairgames.ui.odds.pictures import PictureTabs
from fairgames.ui.odds.tables import ListingTabs

LAYOUTS_DEEP = 4
TABLE_SHARE = 0.57
NO_SHEET = Sheet(WAITING)


class SheetView(QWidget):
    """The widget that shows a sheet. More is remembered under `key`; `under_answer` goes below the sentence."""

    asked = Signal(object, object)

    def __init__(self, key: str, *under_answer: QWidget) -> None:
        super().__init__()
        self._sheet = NO_SHEET
        self._answer = named(label(role="answer", wrap=True), "Answer")
        self._reveal = button("Reveal", answers().reveal, "primary", tip="Show the answers, on every page")
        self.more = More(key, tip="Show or hide the other figures, pictures and tables")
        self.figures = FigureRow("figure")
        self._card = card(row(self.figures))
        self._cards: list[GroupCard] = []
        self._asks: list[object] = []
        self._groups = bare(FlowLayout(6))
        self._pictures, self._listings = PictureTabs(), ListingTabs()
        self._sides = bare(FlowLayout().add(self._pictures, share=5).add(self._listings))
        self._note, self._small_print = named(label(wrap=True), "Note"), label(role="hint", wrap=True)
        # A long name with no space in it would otherwise widen the page.
        self._answer.setMinimumWidth(1)
        top = row((self._answer, 1), self._reveal, self.more)
        parts = self._card, self._note, self._groups, (self._sides, 1_000), self._small_print
        self.setLayout(column(top, *under_answer, *parts, STRETCH, gap=6))
        self._listings.pointed.connect(self._pictures.light)
        self._pictures.pointed.connect(self._listings.light)
        self.more.toggled.connect(self._redraw)
        self._redraw()

    def show_sheet(self, sheet: Sheet | None) -> None:
        if (sheet or NO_SHEET) is not self._sheet:
            self._sheet = sheet or NO_SHEET
            self._redraw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._allow_room()

    def _allow_room(self) -> None:
        # By the window, as the page's own width changes when a scroll bar comes.
        crowded = self._sheet.pictures and not self.more.isChecked()
        self._listings.allow(round(TABLE_SHARE * self.window().width()) if crowded else None)

    @Slot()
    def _redraw(self) -> None:
        sheet, opened = self._sheet, self.more.isChecked()
        show_text(self._answer, sheet.answer)
        self._reveal.setVisible(answers().hidden and sheet is not NO_SHEET)
        self.more.setVisible(sheet.has_detail)
        self.figures.show_facts(sheet.figures)
        self._card.setVisible(bool(sheet.figures))
        self._show_groups(sheet.groups if opened else ())
        self._allow_room()
        self._listings.show_listings(sheet.listings if opened else sheet.listings[: sheet.front])
        self._pictures.show_pictures(sheet.pictures if opened else sheet.pictures[: sheet.front])
        for shown, text in ((self._note, sheet.note), (self._small_print, sheet.small_print * opened)):
            show_if_any(shown, text)
        # Otherwise each layout tells the next in a later turn, and the page is painted after every one.
        for _ in range(LAYOUTS_DEEP):
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)

    def _show_groups(self, groups: Sequence[FigureGroup]) -> None:
        asks: list[object] = [group.field and group.field.parameter for group in groups]
        if asks != self._asks:
            flow = self._groups.layout()
            assert flow
            empty(flow)
            self._asks, self._cards = asks, [GroupCard(group.field) for group in groups]
            for made in self._cards:
                made.asked.connect(self.asked)
                flow.addWidget(made)
                made.show()
            order_tabs(self.more, flow)
        for made, group in zip(self._cards, groups, strict=True):
            made.show_group(group)
        self._groups.setVisible(bool(groups))
