"""The Count-up page: after the day, what each stall took and what is left, beside the plan."""

from msgspec.structs import replace

from fairgames.fair.settings import CountUp
from fairgames.fair.sheets.words import HIDDEN
from fairgames.models.fair.model import FairModel
from fairgames.ui.fair.count_card import CountCard, lines_card
from fairgames.ui.fair.fields import FairField
from fairgames.ui.fair.frame import FairPage
from fairgames.ui.fair.next_year import ask_for_next_year
from fairgames.ui.fair.papers.pack import BLANK_COUNT_UP
from fairgames.ui.fair.shopping import NO_STALLS
from fairgames.ui.kit.answers import answers
from fairgames.ui.kit.flow import flow
from fairgames.ui.kit.layout import STRETCH, bare, button, column, empty, order_tabs, row
from fairgames.ui.kit.listing_view import ListingView
from fairgames.ui.kit.scrolling import scrolling
from fairgames.ui.kit.text import label, named, show_if_any, show_text
from fairgames.ui.pages.names import PageName
from fairgames.ui.paper.preview import preview

# With more rows than this, the total may be scrolled out of sight.
MOST_IN_SIGHT = 6


class CountUpPage(FairPage):
    """The Count-up page: a card for each stall, beside the table of planned and actual figures."""

    name = PageName.COUNT_UP

    def __init__(self, model: FairModel) -> None:
        super().__init__(model)
        self._answer = named(label(role="answer", wrap=True), "Answer")
        self._made_for: object = None
        self._cards: list[CountCard] = []
        self._lines: list[FairField] = []
        self._blank = button("Print a blank sheet…", lambda: preview(self, self.own_papers(), BLANK_COUNT_UP))
        self._inside = column(gap=6)
        self._table = ListingView("Count-up")
        self._total = named(label(role="strong", wrap=True), "Total counted")
        scroll = scrolling(bare(column(self._inside, STRETCH)))
        self._next = button("Start next year's fair…", lambda: ask_for_next_year(self, model))
        self._next.setToolTip("A copy with what is left in hand, and as many goes as were sold")
        self._counting = bare(
            row((scroll, 4), (column((self._table, 1), self._total, flow(self._blank, self._next)), 5), gap=14)
        )
        self.fill(self._answer, (self._counting, 100), STRETCH)

    def follow(self) -> None:
        model, stalls = self.model, self.model.fair.stalls
        items = [(it.title, [item.name for item in it.items]) for it in stalls]
        if (shape := (model.key, items, [line.name for line in model.fair.lines])) != self._made_for:
            self._made_for = shape
            empty(self._inside)
            self._cards, self._lines = [CountCard(model, place) for place in range(len(stalls))], []
            for card in self._cards:
                self._inside.addWidget(card.frame)
            if model.fair.lines:
                others, self._lines = lines_card(model)
                self._inside.addWidget(others)
            order_tabs(self)
        sheet = None if answers().hidden or not stalls else model.sheet
        known = sheet.count.doubts if sheet and len(sheet.count.stalls) == len(stalls) else None
        for place, card in enumerate(self._cards):
            card.follow(known[place] if known else ())
        for field in self._lines:
            field.follow()
        self._blank.setVisible(len(stalls) > 1)
        self._next.setVisible(len(stalls) > 1 or any(it.settings.count != CountUp() for it in stalls))
        waiting = NO_STALLS if not stalls else HIDDEN if answers().hidden else "Working out the plan…"
        show_text(self._answer, sheet.count.answer if sheet else waiting)
        self._counting.setVisible(bool(stalls))
        self._next.setEnabled(bool(sheet))
        self._table.setVisible(bool(sheet))
        total = ""
        if sheet and sheet.count.begun and len(sheet.count.table.rows) > MOST_IN_SIGHT:
            name, planned, taken, *_ = (cell.text for cell in sheet.count.table.total)
            total = f"{name}: takings of {taken}, against {planned} planned."
        show_if_any(self._total, total)
        if sheet:
            listing = sheet.count.table
            # The difference is left to paper, so that large text has room.
            rows = [*listing.rows, listing.total] if sheet.count.begun else listing.rows
            self._table.show_listing(replace(listing, titles=listing.titles[:-1], rows=rows))
