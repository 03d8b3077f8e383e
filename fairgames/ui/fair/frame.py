"""What the pages of the School fair tab share: the choice of fair, its currency, its files and its pack."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from msgspec.structs import replace
from PySide6.QtCore import QDate, Slot
from PySide6.QtGui import QShowEvent, QUndoStack
from PySide6.QtWidgets import QComboBox, QMenu, QWidget

from fairgames.common.money import Currency
from fairgames.fair.currencies import fair_in
from fairgames.fair.fair import Fair
from fairgames.fair.files.fair_file import fair_text
from fairgames.models.fair.fairs import FIRST_TITLE
from fairgames.models.fair.model import FairModel
from fairgames.models.kit.home_currency import home_currency
from fairgames.store.origins import Address
from fairgames.ui.fair.coin_dialogs import FloatsDialog
from fairgames.ui.fair.fields import FairField
from fairgames.ui.fair.occasion_dialog import OccasionDialog
from fairgames.ui.fair.papers.pack import FLOATS_PAPER, ROTA_PAPER, fair_papers
from fairgames.ui.kit.answers import answers
from fairgames.ui.kit.currency_box import CurrencyBox
from fairgames.ui.kit.dialogs import choose_file, confirm
from fairgames.ui.kit.flow import flow
from fairgames.ui.kit.layout import Item, bare, button, column, fill_page, row
from fairgames.ui.kit.name_dialog import ask_name
from fairgames.ui.kit.text import caption_for, named
from fairgames.ui.kit.text_files import save_own
from fairgames.ui.pages.names import PageName
from fairgames.ui.pages.page import Page, SaveOffer
from fairgames.ui.paper.paper import PaperOffer
from fairgames.ui.paper.preview import preview


class FairPage(Page):
    """A page of the School fair tab. It calls `fill` with what goes under the bar, and draws itself in `follow`."""

    name: ClassVar[PageName]

    def __init__(self, model: FairModel) -> None:
        super().__init__()
        self.model = model
        self._listed: list[tuple[str, str]] = []
        self._fairs = named(QComboBox(minimumContentsLength=14), "Fair")
        self._fairs.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self._fairs.activated.connect(self._choose)
        self._currency = CurrencyBox(model.fair.currency)
        self._currency.chosen.connect(self._change_currency)
        self._menu = QMenu(self)
        self._menu.addAction("School, &date and hours…", lambda: OccasionDialog(self, model).open())
        self._floats = self._menu.addAction("&Floats…", self.show_floats)
        self._rota = self._menu.addAction("Ro&ta…", self._show_rota)
        self._menu.addSeparator()
        self._menu.addAction("&New fair…", self._new)
        self._menu.addAction("&Rename…", self._rename)
        self._remove = self._menu.addAction("Re&move", model.remove_fair)
        self._menu.addSeparator()
        self._menu.addAction("&Open a file…", partial(choose_file, self))
        self._menu.addAction("&Save to a file…", self._save)
        self._pack = button("Print the pack…", lambda: preview(self, self.own_papers()), "primary")
        self._pack.setToolTip("Signs, helpers' sheets, tickets, the shopping list, floats and the rota")
        for signal in (model.changed, model.planned, answers().changed):
            signal.connect(self._redraw)
        model.checked.connect(self.undo_changed)

    def fill(self, *items: Item, in_bar: Sequence[QWidget] = ()) -> None:
        options = button("Fair options")
        options.setMenu(self._menu)
        fairs, currency = (bare(row(caption_for(box), box, gap=6)) for box in (self._fairs, self._currency))
        self._body = bare(column(*items, gap=6))
        fill_page(self, row((flow(fairs, options, currency, *in_bar, gap=10), 1), self._pack), (self._body, 1))

    def follow(self) -> None:
        raise NotImplementedError

    def show_floats(self) -> None:
        FloatsDialog(self, self.model, lambda: preview(self, self.own_papers(), FLOATS_PAPER)).open()

    def showEvent(self, event: QShowEvent) -> None:
        self.model.page = self.name
        self._redraw()

    def own_undo_stack(self) -> QUndoStack:
        return self.model.undo_stack_of(self.name)

    def has_refused_edit(self) -> bool:
        return bool(self._refused())

    def drop_refused_edit(self) -> None:
        for field in self._refused():
            field.show_in_force()

    def own_papers(self) -> Sequence[PaperOffer]:
        return fair_papers(self.model)

    def own_save(self) -> SaveOffer:
        return SaveOffer("Save fair…", self._save)

    def _refused(self) -> list[FairField]:
        return [field for field in self.findChildren(FairField) if field.isVisible() and field.message.text()]

    @Slot()
    def _redraw(self) -> None:
        if not self.isVisible():
            return
        model = self.model
        model.load()
        self.setEnabled(model.loaded)
        if not model.loaded:
            return
        model.refresh()
        listed = [(key, fair.title) for key, fair in (model.fairs | {model.key: model.fair}).items()]
        if listed != self._listed:
            self._listed = listed
            self._fairs.clear()
            self._fairs.addItems([title for _, title in listed])
        self._fairs.setCurrentIndex([key for key, _ in listed].index(model.key))
        self._currency.show_currency(model.fair.currency)
        self._remove.setEnabled(model.key in model.fairs)
        self._pack.setVisible(bool(model.stall))
        self._floats.setEnabled(bool(model.stall and model.sheet))
        self._rota.setEnabled(bool(model.stall))
        self.follow()

    def _show_rota(self) -> None:
        from fairgames.ui.fair.rota_dialog import RotaDialog

        RotaDialog(self, self.model, lambda: preview(self, self.own_papers(), ROTA_PAPER)).open()

    @Slot(int)
    def _choose(self, place: int) -> None:
        self.model.choose(self._listed[place][0])

    @Slot(object)
    def _change_currency(self, currency: Currency) -> None:
        fair = self.model.fair
        change = partial(self.model.edit, lambda it: fair_in(it, currency), "change to Currency")
        self._currency.show_currency(fair.currency)
        if not fair.stalls and not fair.target and not fair.lines:
            change()
        elif currency != fair.currency:
            detail = (
                f"Nothing is converted: {fair.currency.short(5_00)} becomes {currency.short(5_00)}. Check each amount."
            )
            if not currency.places:
                detail += f" Small change is rounded, so {fair.currency.short(50)} becomes {currency.short(1_00)}."
            confirm(self, f"Change this fair to {currency.code}?", detail, "Keep the numbers", change)

    def _new(self) -> None:
        currency = self.model.fair.currency if self.model.fairs else home_currency().currency
        name = f"{FIRST_TITLE} {QDate.currentDate().year()}"
        ask_name(self, "New fair", name, lambda title: self.model.add_fair(Fair(title, currency)))

    def _rename(self) -> None:
        def rename(title: str) -> None:
            self.model.edit(lambda fair: replace(fair, title=title), "rename fair")

        ask_name(self, "Rename fair", self.model.fair.title, rename)

    def _save(self) -> None:
        fair, address = self.model.fair, Address(self.model.key)
        save_own(self, self.model.store, address, fair.title, "Fair", partial(fair_text, fair))
