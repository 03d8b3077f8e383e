"""Beside the felt: who plays, the coach's switch, and how the search for Best is going."""

from functools import partial

from PySide6.QtCore import Signal, Slot
from PySide6.QtWidgets import QCheckBox, QComboBox, QProgressBar, QWidget

from fairgames.common.words import isolated
from fairgames.games.custom.limits import MOST_PLAYERS
from fairgames.games.custom.strategies import BEST
from fairgames.models.custom.model import CustomModel
from fairgames.models.custom.seats import PERSON, computers_for
from fairgames.sheets.words.turns import seat_words
from fairgames.ui.kit.answers import answers
from fairgames.ui.kit.layout import STRETCH, bare, button, column, grid, row
from fairgames.ui.kit.text import caption_for, label, named, show_if_any


class SeatsForm(QWidget):
    """A drop-down for each player. A game with no choice and one player has none."""

    writing_wanted = Signal()

    def __init__(self, model: CustomModel) -> None:
        super().__init__()
        self._model = model
        self._offered: list[tuple[str, str]] = []
        self._boxes = [named(QComboBox(), f"Player {number}") for number in range(1, MOST_PLAYERS + 1)]
        self._captions = list(map(caption_for, self._boxes))
        seats = grid(8, 4)
        seats.setColumnStretch(1, 1)
        for player, box in enumerate(self._boxes):
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            box.activated.connect(partial(self._seat, player))
            seats.addWidget(self._captions[player], player, 0)
            seats.addWidget(box, player, 1)
        self._coach = QCheckBox("Coach")
        self._coach.setToolTip("Say what each option is worth")
        self._coach.clicked.connect(model.set_coaching)
        finder = model.computer.finder
        self._bar = named(QProgressBar(textVisible=False), "Working out Best")
        self._bar.setFixedHeight(self.fontMetrics().height())
        self._solving = bare(row(caption_for(self._bar, "hint"), (self._bar, 1), button("Stop", finder.stop, "small")))
        self._solving.hide()
        self._trouble = named(label(role="hint", wrap=True), "About Best")
        self._resume = button("Work out Best", finder.resume, "small")
        self._write = button("Write a strategy", self.writing_wanted.emit, "link", tip="On Rules, after the steps")
        switches = row(self._coach, STRETCH, self._write)
        self.setLayout(column(seats, switches, self._solving, self._trouble, row(self._resume, STRETCH), gap=4))
        finder.progressed.connect(self._show_progress)

    def redraw(self) -> None:
        rules, computer = self._model.rules, self._model.computer
        computers, finder = computers_for(rules), computer.finder
        self.setVisible(bool(computers))
        computers = [seat for seat in computers if not (seat == BEST and computer.hides_best)]
        shown = computer.seats if computer.hides_best else computer.chosen
        offered = [(seat_words(rules, seat), seat) for seat in (PERSON, *computers)]
        for player, (box, caption) in enumerate(zip(self._boxes, self._captions, strict=True)):
            if offered != self._offered:
                box.clear()
                for text, seat in offered:
                    box.addItem(text, seat)
            for part in (box, caption):
                part.setVisible(player < rules.players)
            if player < rules.players:
                box.setCurrentIndex(box.findData(shown[player]))
        self._offered = offered
        self._captions[0].setText("Player 1" if rules.players > 1 else "Player")
        self._coach.setVisible(computer.can_coach and not answers().hidden)
        self._write.setVisible(rules.has_choice)
        self._coach.setChecked(computer.coaching)
        self._resume.setVisible(finder.given_up and not finder.trouble)
        told = [finder.trouble or "Best has not been worked out."] if finder.given_up else []
        if told and BEST in computer.chosen:
            told.append(f"The computer plays {isolated(computer.seats[computer.chosen.index(BEST)])} instead.")
        if computer.hides_best and BEST in computer.chosen:
            told = ["Best is hidden with the answers."]
        show_if_any(self._trouble, " ".join(told))
        self._solving.setVisible(finder.busy and not self._solving.isHidden())

    @Slot()
    def _show_progress(self) -> None:
        """The bar waits for the first report, so that a small game never flashes it."""
        done = self._model.computer.finder.done
        self._bar.setRange(0, 0 if done is None else 100)
        self._bar.setValue(round(100 * (done or 0)))
        self._solving.show()

    def _seat(self, player: int, place: int) -> None:
        self._model.set_seat(player, self._offered[place][1])
