"""The chuck-a-luck Play page."""

from PySide6.QtCore import Qt, Slot
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QButtonGroup

from fairgames.common.money import Currency
from fairgames.common.numbers import write_number
from fairgames.common.words import counted, isolated
from fairgames.games.chuck_a_luck import DICE, MATCHES, SIDES, Roll
from fairgames.games.devices import Outcome
from fairgames.models.chuck_a_luck.model import ChuckALuckModel
from fairgames.sheets.columns import tone_of
from fairgames.ui.kit.chart_view import ChartView
from fairgames.ui.kit.field import Field
from fairgames.ui.kit.layout import STRETCH, button, column, frame, row
from fairgames.ui.kit.table_view import TableView
from fairgames.ui.kit.text import Figure, announce, label, set_tone
from fairgames.ui.pages.play import PlayPage
from fairgames.ui.pieces.dice import DiceArt
from fairgames.ui.pieces.piece import LonePiece

FIRST_BET = 1_00


class ChuckALuckPlay(PlayPage):
    """Chuck-a-luck's Play page."""

    def __init__(self, model: ChuckALuckModel) -> None:
        super().__init__()
        self.model = model
        self._picks = QButtonGroup(self)
        for number in range(1, SIDES + 1):
            pick = button(str(number), role="pick")
            pick.setCheckable(True)
            pick.setAccessibleDescription(f"Pick {number}")
            self._picks.addButton(pick, number)
        self._bet = Field("Bet", model.read_bet, digits=11)
        self._bet.own_undo = True
        self._bet.describe = lambda cents: model.rules.currency.as_read(self._bet.text(), cents)
        self._currency: Currency | None = None
        self._bet.setProperty("role", "sentence")
        self._bet.returnPressed.connect(self._roll)
        self.dice = LonePiece("Dice", DiceArt(DICE, SIDES, matching=True))
        self.dice.clicked.connect(self._roll)
        self.dice.landed.connect(model.land)
        self._sentence = label(role="sentence", tone="felt", wrap=True, centred=True)
        self._winnings = Figure("Winnings", "giant")
        self._rolls = label(role="hint", wrap=True)
        self._chart = ChartView("Winnings chart", "A chart of your winnings will grow here.")
        reset = button("Reset", model.reset, "link", tip="Clear the rolls at these pays. Edit ▸ Undo brings them back.")
        roll = button("Roll", self._roll, "primary")
        controls = column(
            label("Your number"),
            row(*self._picks.buttons(), gap=5),
            row(self._bet.caption, self._bet, (roll, 1)),
            self._bet.reading,
            self._bet.message,
            STRETCH,
            row(self._winnings, STRETCH),
            row((self._rolls, 1), reset),
            gap=6,
        )
        felt = frame(column((self.dice, 1), self._sentence, gap=4), "felt")
        history = TableView("History", model.history, "Each roll will be listed here.")
        self.set_out([], row(frame(controls), (felt, 1)), row((history, 1), (self._chart, 1)), [history, self._chart])
        model.changed.connect(self._redraw)
        model.thrown.connect(self._throw)
        model.landed.connect(self._announce)
        self._picks.button(1).setChecked(True)
        self._resumed = False
        self._redraw()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if pick := self._picks.button(event.key() - Qt.Key.Key_0):
            pick.setChecked(True)
        else:
            super().keyPressEvent(event)

    @Slot()
    def _roll(self) -> None:
        self._resumed = True
        if (bet := self._bet.value()) is None:
            self._bet.setFocus()
        else:
            self.model.roll(self._picks.checkedId(), bet)

    @Slot(object)
    def _throw(self, roll: Roll) -> None:
        self.dice.throw(Outcome(str(roll.pick), dice=roll.dice))

    @Slot()
    def _announce(self) -> None:
        announce(self, self.model.sentence)

    @Slot()
    def _redraw(self) -> None:
        model, last = self.model, self.model.last
        if (currency := model.rules.currency) != self._currency:
            self._currency = currency
            self._bet.setText(currency.write(last.bet if last else FIRST_BET))
        if last and not self._resumed:
            self._resumed = True
            self._picks.button(last.pick).setChecked(True)
            self._bet.setText(currency.write(last.bet))
        pays = ", ".join(f"{matches} {pay} to 1" for matches, pay in zip(MATCHES, model.rules.pays, strict=True))
        self._title.setText(isolated(model.rules.title))
        self._how.setText(f"Pick a number, bet some play money, and roll. With no match you lose it. Pays: {pays}.")
        self.dice.rest(Outcome(str(last.pick), dice=last.dice) if last else None, model.sentence)
        self._sentence.setText(model.sentence or "Click the dice to roll them.")
        self._sentence.setMinimumHeight(2 * self._sentence.fontMetrics().lineSpacing())
        set_tone(self._sentence, "gold" if last and last.matches else "felt")
        self._winnings.show_value(currency.write(model.winnings), tone_of(model.winnings))
        rolls, others = counted(model.rolls, "roll"), len(model.history.rows) - model.rolls
        apart = f"after {rolls} at these pays; {write_number(others)} at other pays counted apart"
        self._rolls.setText(apart if others else f"after {rolls}")
        self._chart.show_chart(model.chart())
