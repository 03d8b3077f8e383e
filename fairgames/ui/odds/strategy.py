"""The Strategy choice, which shows only for a game that has a choice."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal, Slot
from PySide6.QtWidgets import QComboBox, QLabel, QSizePolicy, QWidget

from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.strategies import BEST
from fairgames.games.rules import Rules
from fairgames.models.odds.strategy import StatedStrategy
from fairgames.sheets.words.stated import OWN_CHOICES
from fairgames.sheets.words.strategies import strategy_words
from fairgames.ui.kit.answers import answers
from fairgames.ui.kit.currency_box import DropDown
from fairgames.ui.kit.layout import order_tabs, row
from fairgames.ui.kit.text import caption_for, label, named, show_text

LETTERS_SHOWN = 11


class StrategyBoxes(QWidget):
    """A drop-down for each player. With `own_choices`, the first also offers following no strategy."""

    chosen = Signal(object)
    """A name for each player, or none for their own choices."""

    def __init__(self, *, own_choices: bool = False) -> None:
        super().__init__()
        self._own_choices = own_choices
        self._boxes: list[tuple[QLabel, DropDown]] = []
        self._names: tuple[str, ...] = ()
        self._players = 1
        self._row = row(gap=6)
        self.setLayout(self._row)
        # Made later, it would come last for the Tab key. Any others follow it.
        self._add_box()

    def show_choice(self, rules: Rules, names: Sequence[str], *, best: bool = True) -> None:
        if not (isinstance(rules, CustomGame) and rules.has_choice):
            self.hide()
            return
        self._names, self._players = tuple(names), rules.players
        while len(self._boxes) < rules.players:
            self._add_box()
        for player, (caption, box) in enumerate(self._boxes):
            for part in (caption, box):
                part.setVisible(player < max(1, len(names)))
            offered = [""] if self._own_choices and not player else []
            offered += (name for name in rules.strategy_names if best or name != BEST)
            if offered != [box.itemData(place) for place in range(box.count())]:
                box.clear()
                for name in offered:
                    box.addItem(name or OWN_CHOICES, name)
            box.setCurrentIndex(box.findData(names[player]) if player < len(names) else 0)
            named(box, f"Strategy of player {player + 1}" if len(names) > 1 else "Strategy")
            caption.setText("against" if player else "Player 1’s strategy" if len(names) > 1 else "Strategy")
        self.show()

    def _add_box(self) -> None:
        box = DropDown(minimumContentsLength=LETTERS_SHOWN)
        box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        box.setMinimumWidth(5 * self.fontMetrics().height())
        box.setMaximumWidth(14 * self.fontMetrics().height())
        box.activated.connect(partial(self._choose, len(self._boxes)))
        self._boxes.append((caption_for(box), box))
        for part in self._boxes[-1]:
            self._row.addWidget(part)
        order_tabs(self._row)

    def _choose(self, player: int, place: int) -> None:
        name = self._boxes[player][1].itemData(place)
        names = list(self._names or [name] * self._players)
        names[player] = name
        self.chosen.emit(tuple(names) if name else ())


class StrategyBar(QWidget):
    """The shared choice of strategy, and what a lone player's one is in words."""

    def __init__(self, model: StatedStrategy) -> None:
        super().__init__()
        self._model, self._boxes = model, StrategyBoxes()
        self._words = named(label(role="hint", wrap=True), "Strategy in words")
        self._words.setMinimumWidth(1)
        self.setLayout(row(self._boxes, (self._words, 1)))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self._boxes.chosen.connect(model.choose)
        model.changed.connect(self.redraw)
        answers().changed.connect(self.redraw)

    @Slot()
    def redraw(self) -> None:
        """Call it once the bar is on its page."""
        if answers().hidden:
            self._model.do_without_best()
        rules = self._model.rules
        self.setVisible(isinstance(rules, CustomGame) and rules.has_choice)
        if isinstance(rules, CustomGame) and rules.has_choice:
            self._boxes.show_choice(rules, names := rules.played_by, best=not answers().hidden)
            told = strategy_words(rules, names[0]) if len(set(names)) == 1 else ""
            show_text(self._words, told or ("Best is the best reply to the other." if BEST in names else ""))
