"""The form of one sweepstakes stage: its device and its prizes."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import partial

from PySide6.QtCore import Slot
from PySide6.QtWidgets import QLabel, QMenu, QWidget

from fairgames.common.errors import InputError, Nth, RulesError
from fairgames.common.names import LONGEST_NAME, same_name
from fairgames.games import devices
from fairgames.games.faces import write_faces
from fairgames.games.sweepstakes import MOST_VALUE
from fairgames.models.rules.draft import Binding
from fairgames.models.rules.sweepstakes import PrizeDraft, SweepstakesDraft
from fairgames.sheets.numbers import percent
from fairgames.ui.kit.answers import answers
from fairgames.ui.kit.layout import STRETCH, bare, column, empty, row
from fairgames.ui.kit.more import More
from fairgames.ui.kit.stepper import Step, money_step
from fairgames.ui.kit.text import label
from fairgames.ui.pieces.coin import CoinArt
from fairgames.ui.pieces.devices import art_for
from fairgames.ui.pieces.picture import PiecePicture
from fairgames.ui.rules.cell import DraftField, Offer
from fairgames.ui.rules.device_forms import DeviceForm
from fairgames.ui.rules.form import HIDDEN, Form, offering
from fairgames.ui.rules.rows import Rows

MOST_LISTED = 30
PRIZE_IDEAS = (
    "Sticker",
    "Sweet",
    "Balloon",
    "Pencil",
    "Bubble wand",
    "Bouncy ball",
    "Ride token",
    "Plush duck",
    "Money",
)
CASH_NAMES = ("money", "cash")
_HEADINGS = ("Won on", "Probability", "Name", "Value", "Booby", "Cash")


class StageForm(Form):
    """The form of the stage of `game` that has this number."""

    def __init__(self, game: SweepstakesDraft, number: int) -> None:
        super().__init__()
        draft = game.stages[number - 1]
        self._game, self._draft, self._place = game, draft, Nth("stage", number)
        self._device = Binding(draft, lambda stage: stage.device)
        self._picture = PiecePicture("The stage's piece", CoinArt(), lines=6)
        self._settings = column(gap=4)
        self._more = More("prizes", tip="Give any prize a detail: longer wording than its name")
        self._prizes = Rows(
            "prize",
            draft.prizes,
            _HEADINGS,
            self._prize_row,
            lambda: draft.add_prize(game.currency),
            (0, devices.MOST_NUMBERS),
        )
        self._more.toggled.connect(self._show_details)
        self._rest = label(role="hint", wrap=True)
        device = self.drop_down("Device", self._device, {each: each.kind.name for each in draft.devices})
        self.setLayout(
            column(
                row(
                    column(self._picture, STRETCH),
                    column(label(f"Stage {number}", "heading"), device, STRETCH, gap=4),
                    (self._settings, 1),
                    column(self._more, STRETCH),
                    gap=18,
                ),
                self.adopt("prizes", self._prizes),
                self._rest,
                STRETCH,
                gap=6,
            )
        )
        self._set_out_settings()

    def follow(self, written: object = None) -> None:
        if written is self._device:
            self._draft.share_out_faces()
            self._set_out_settings()
            self._prizes.set_out()

    def showing(self, faults: Sequence[RulesError]) -> Iterator[None]:
        yield from super().showing(faults)
        with suppress(InputError):
            device = self._draft.device.read()
            self._picture.show_spread([(art_for(device), None)])
            faces, free = device.faces(), self._draft.free_faces()
            for prize, (_, chance, *_) in zip(
                self._draft.prizes[self._prizes.pager.first :], self._prizes.controls, strict=False
            ):
                assert isinstance(chance, QLabel)
                ways = sum(map(faces.__getitem__, self._draft.faces_of(prize)))
                told = HIDDEN if answers().hidden else percent(Fraction(ways, sum(faces.values())))
                chance.setText(told if ways else "")
            nothing = write_faces(device, free, "–")
            if len(nothing) > 150:
                nothing = f"{nothing[:150]}…"
            self._rest.setText(f"Wins nothing: {nothing}" if free else "Every outcome wins a prize.")

    @Slot()
    def _show_details(self) -> None:
        self._prizes.set_out()
        self.edited.emit(None)

    def _set_out_settings(self) -> None:
        empty(self._settings)
        settings = DeviceForm(self._draft, self._place, self._prizes.set_out)
        self._settings.addWidget(self.adopt("device", settings))

    def _prize_row(self, rows: Form, prize: PrizeDraft, number: int, message: QLabel) -> list[QWidget]:
        def cell(
            name: str,
            field: Callable[[PrizeDraft], str],
            digits: int,
            step: Step | None = None,
            offer: Offer | None = None,
        ) -> DraftField:
            binding = Binding(prize, field)
            place = self._place, Nth("prize", number), binding.name
            return rows.cell(f"Prize {number}: {name}", binding, place, message, digits, step=step, offer=offer)

        on = cell("won on", lambda prize: prize.on, 8, offer=partial(self._offer_faces, prize))
        name = cell("name", lambda prize: prize.name, -17, offer=offering(PRIZE_IDEAS))
        step = money_step(0, MOST_VALUE, currency=lambda: self._game.currency)
        value = cell("value", lambda prize: prize.value, 8, step)
        booby = rows.tick(f"Prize {number}: booby", Binding(prize, lambda prize: prize.booby), bare=True)
        cash = rows.tick(f"Prize {number}: cash", Binding(prize, lambda prize: prize.cash), bare=True)
        name.accepted.connect(lambda text: cash.setChecked(cash.isChecked() or same_name(text) in CASH_NAMES))
        detail = bare(row(label("Detail", "hint"), cell("detail", lambda prize: prize.detail, -12)))

        def show_detail() -> None:
            """A name that is too long is told to use it. Once shown it stays, as it may be about to be typed in."""
            wanted = self._more.isChecked() or bool(prize.detail) or len(prize.name) > LONGEST_NAME
            detail.setVisible(wanted or detail.isVisible())

        rows.keep_up(show_detail)
        return [on, label(), name, value, booby, cash, detail]

    def _offer_faces(self, prize: PrizeDraft, menu: QMenu, field: DraftField) -> None:
        with suppress(InputError):
            device, own, free = self._draft.device.read(), set(self._draft.faces_of(prize)), self._draft.free_faces()
            for face in device.faces() if len(device.faces()) <= MOST_LISTED else ():
                action = menu.addAction(
                    face.replace("&", "&&"), partial(field.enter, write_faces(device, own ^ {face}))
                )
                action.setCheckable(True)
                action.setChecked(face in own)
                action.setEnabled(face in own or face in free)
            menu.addSeparator()
            rest = menu.addAction("Add all that win nothing", partial(field.enter, write_faces(device, {*own, *free})))
            rest.setEnabled(bool(free))
