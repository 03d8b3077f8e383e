"""The chuck-a-luck Rules page."""

from fractions import Fraction

from PySide6.QtCore import Qt, Slot
from PySide6.QtWidgets import QComboBox

from fairgames.analysis.exact.edge import MATCH_WAYS, ROLLS, roll_edge
from fairgames.common.errors import InputError
from fairgames.games.chuck_a_luck import DICE, MATCHES, MOST_PAY, SIDES, ChuckALuck
from fairgames.games.devices import Outcome
from fairgames.models.chuck_a_luck.model import ChuckALuckModel
from fairgames.models.play.game import GameModel
from fairgames.models.rules.chuck_a_luck import ChuckALuckDraft
from fairgames.models.rules.draft import read_edge
from fairgames.sheets.numbers import full_percent, percent
from fairgames.ui.kit.flow import flow
from fairgames.ui.kit.layout import STRETCH, button, column, frame, grid, row
from fairgames.ui.kit.stepper import AidedField, count_step
from fairgames.ui.kit.text import announce, label, named, set_tone
from fairgames.ui.pieces.dice import DiceArt
from fairgames.ui.pieces.picture import PiecePicture
from fairgames.ui.rules.form import Form
from fairgames.ui.rules.page import RulesPage


class ChuckALuckRules(RulesPage[ChuckALuck, ChuckALuckDraft]):
    """The Rules page of chuck-a-luck."""

    def __init__(self, model: ChuckALuckModel) -> None:
        super().__init__(model, ChuckALuckDraft.of)

    def figures(self, rules: ChuckALuck) -> dict[str, str]:
        edge = roll_edge(rules)
        return {
            "House edge": full_percent(edge),
            "Favours": "the house" if edge > 0 else "the player" if edge else "no one: fair",
        }

    def make_form(self, draft: ChuckALuckDraft) -> Form:
        return _Form(draft, self.model)


class _Form(Form):
    """The pays, and beside them the solver that makes the game fair."""

    def __init__(self, draft: ChuckALuckDraft, model: GameModel[ChuckALuck]) -> None:
        super().__init__()
        self._draft, self._model = draft, model
        table = grid(14, 2)
        table.setColumnStretch(1, 1)
        for count, name in enumerate(("no match", *MATCHES)):
            example = Outcome(str(SIDES), dice=((SIDES,) * count + (2, 5, 3))[:DICE])
            picture = PiecePicture(f"Dice with {name} for a six", DiceArt(DICE, SIDES, matching=True), example, lines=3)
            ways = f"{MATCH_WAYS[count]} of {ROLLS} rolls: {percent(Fraction(MATCH_WAYS[count], ROLLS))}"
            table.addWidget(picture, 2 * count, 0)
            told = label(name.capitalize(), "heading"), self.answer(label(ways, "hint", wrap=True))
            table.addLayout(column(STRETCH, *told, STRETCH, gap=0), 2 * count, 1)
            if count:
                message = self.message()
                binding, step = draft.pays[count - 1].binding(), count_step(0, MOST_PAY)
                pay = self.cell(f"Pay for {name}", binding, ("pays", name), message, 6, step=step)
                pay.setProperty("role", "sentence")
                table.addLayout(row(label("pays"), pay, label("to 1")), 2 * count, 2)
                table.addWidget(message, 2 * count + 1, 1, 1, 2)
            else:
                table.addWidget(label("loses the bet"), 0, 2)
        rounding = "A pay can be a fraction, such as 8/3. A win is rounded down to two decimals."
        pays = column(self.naming(draft), (table, 1), label(rounding, "hint", wrap=True))

        self._chosen = named(QComboBox(), "Pay to solve")
        self._chosen.addItems([name.capitalize() for name in MATCHES])
        self._chosen.setCurrentIndex(len(MATCHES) - 1)
        self._edge = AidedField("Edge wanted", read_edge, "0", digits=6, step=count_step(-100, 100))
        self._solved = label(wrap=True)
        why = (
            "A game is fair when the house edge is zero. Choose a pay, and it is worked out to give the edge you want."
        )
        solver = column(
            label("Work out a pay", "heading"),
            label(why, "hint", wrap=True),
            flow(label("Pay to solve"), self._chosen),
            flow(label("Edge wanted (%)"), self._edge),
            self._edge.message,
            button("Make it fair", self._solve, "primary"),
            self._solved,
        )
        solver.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.setLayout(row((frame(pays), 2), (self.answer(frame(solver)), 1)))

    @Slot()
    def _solve(self) -> None:
        if (edge := self._edge.value()) is None:
            return
        place = self._chosen.currentIndex()
        try:
            pay = self._draft.solve(self._model.rules, place + 1, edge)
        except InputError as error:
            told, tone = str(error), "loss"
        else:
            self.edited.emit(None)
            told, tone = f"With {MATCHES[place]} paying {pay} to 1, the house edge is {percent(edge)}.", "win"
        self._solved.setText(told)
        set_tone(self._solved, tone)
        announce(self, told)

    def follow(self, written: object = None) -> None:
        self._solved.clear()
