"""The part of a stall's form that words its sign, and picks its picture."""

from pathlib import Path
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Slot
from PySide6.QtWidgets import QWidget

from fairgames.fair.settings import NO_PICTURE, OWN_PIECES, PICTURES
from fairgames.fair.stall import Stall
from fairgames.models.kit.jobs import Runner
from fairgames.ui.fair.fields import StallFields
from fairgames.ui.fair.papers.pack import preview_sign
from fairgames.ui.fair.papers.sign_pictures import PICTURE_ENDINGS, fitted_picture
from fairgames.ui.kit.currency_box import DropDown
from fairgames.ui.kit.dialogs import choose_to_open
from fairgames.ui.kit.flow import flow
from fairgames.ui.kit.layout import bare, button, column, row
from fairgames.ui.kit.text import caption_for, named
from fairgames.ui.pieces.stalls import PICTURE_NAMES


def signed(stall: Stall, **changes: Any) -> Stall:
    return stall.set(sign=replace(stall.settings.sign, **changes))


class SignForm(QWidget):
    """The words and picture of a stall's sign."""

    def __init__(self, form: StallFields) -> None:
        super().__init__()
        self._form = form
        self._reader = Runner(self)
        self._reader.produced.connect(self._use_picture)
        self._reader.failed.connect(form.model.told)
        words = form.field(
            "Words on the sign",
            lambda it: it.settings.sign.words,
            lambda it, text: signed(it, words=text.strip()),
            digits=0,
            hint="What to tell people, in your own words",
        )
        self._pictures = named(DropDown(), "Picture")
        self._pictures.addItems([*(PICTURE_NAMES[name] for name in PICTURES), "My own picture…"])
        self._pictures.activated.connect(self._choose)
        pictures = bare(row(caption_for(self._pictures), self._pictures, gap=5))
        odds = form.tick("Show the chances", lambda it: it.settings.sign.odds, lambda it, on: signed(it, odds=on))
        see = button("See the sign…", lambda: preview_sign(self, form.model), "link")
        self.setLayout(column(words, words.message, flow(pictures, odds, see, gap=10), gap=3))
        form.watch(self._show_picture)
        form.watch(lambda it: odds.setVisible(not it.sells))

    def _show_picture(self, stall: Stall) -> None:
        sign = stall.settings.sign
        picture = NO_PICTURE if stall.sells and sign.picture == OWN_PIECES else sign.picture
        self._pictures.setCurrentIndex(len(PICTURES) if sign.own_picture else PICTURES.index(picture))

    @Slot(int)
    def _choose(self, place: int) -> None:
        if place < len(PICTURES):
            self._form.edit(lambda it: signed(it, picture=PICTURES[place], own_picture=b""), "change to Picture")
        else:
            self._show_picture(self._form.stall)
            kinds = [f"Pictures ({' '.join(f'*.{ending}' for ending in PICTURE_ENDINGS)})", "All files (*)"]
            choose_to_open(self, "Picture for the sign", kinds, self.open_picture, recent=False)

    def open_picture(self, path: Path) -> None:
        self._reader.start(fitted_picture(path))

    @Slot(object)
    def _use_picture(self, picture: bytes) -> None:
        self._form.edit(lambda it: signed(it, own_picture=picture), "change to Picture")
