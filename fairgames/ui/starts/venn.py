"""The dialog in which the facts of a Venn diagram are typed, beside the diagram as it fills in."""

from collections.abc import Hashable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QLabel, QLayout

from fairgames.common.words import isolated
from fairgames.games.starts.venn import LETTERS, MOST_OTHERS, NAME, OTHER, OTHER_NUMBER, Relation, VennStart
from fairgames.sheets.diagrams.diagram import Region, Venn
from fairgames.ui.diagrams.view import DiagramView
from fairgames.ui.kit.layout import STRETCH, Item, column, grid, row
from fairgames.ui.kit.text import label, named
from fairgames.ui.starts.dialog import StartDialog

WIDEST_CAPTION = 27


class VennDialog(StartDialog[VennStart]):
    """The names of the sets, and an entry for each thing that an exercise may say of them."""

    blank = VennStart
    hint = "A set's number includes those in other sets too."

    def main_entry(self) -> Hashable:
        return NAME, 0

    def lay_out(self) -> QLayout:
        start = self.start
        self._captions: dict[Hashable, QLabel] = {}
        self._view = DiagramView("Venn diagram")
        self._view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        names = [self.entry((NAME, place), f"Set {LETTERS[place]}", 13) for place in range(start.sets)]
        for name, letter in zip(names, LETTERS, strict=False):
            name.setProperty("example", letter)
        other = "Add a third set" if start.sets == 2 else "Two sets"
        switch = self.action(other, other, start.switch_sets, (NAME, 2))
        columns = []
        for facts in start.usual():
            columns.append(column(entries := grid(6, 3), STRETCH))
            for line, fact in enumerate(facts):
                entries.addWidget(self._caption(fact.key), line, 0, Qt.AlignmentFlag.AlignRight)
                entries.addWidget(self.entry(fact.key, fact.name, number=True), line, 1)
        form = column(row(*columns, STRETCH, gap=16), *self._others(), STRETCH, gap=4)
        picture = column((self._view, 1), *map(self._relation, start.groups), gap=3)
        return column(row(label("Sets"), *names, switch, STRETCH, gap=6), (row(form, (picture, 1)), 1))

    def show_filled(self, filled: dict[Hashable, str]) -> None:
        start = self.start
        facts = [fact for facts in start.usual() for fact in facts]
        for key, name in [*((fact.key, fact.name) for fact in facts), *start.groups.items()]:
            room = self.fontMetrics().horizontalAdvance("0") * WIDEST_CAPTION
            self._captions[key].setText(
                self.fontMetrics().elidedText(isolated(name), Qt.TextElideMode.ElideMiddle, room)
            )
        for fact in facts:
            self.entries[fact.key].setAccessibleName(fact.name)
        self.entries[OTHER, 0].setPlaceholderText(f"or any other, as {start.example}")
        regions = [Region(start.region_name(region), filled.get(region, "")) for region in range(2**start.sets)]
        self._view.show_diagram(Venn("the facts", list(map(isolated, start.names)), regions))

    def _caption(self, key: Hashable) -> QLabel:
        self._captions[key] = label()
        return self._captions[key]

    def _relation(self, key: tuple[str, str]) -> Item:
        choice = named(QComboBox(), self.start.groups[key])
        choice.addItems([relation.value for relation in Relation])
        choice.setCurrentText(self.start.relation(key).value)
        choice.activated.connect(partial(self._relate, key))
        return row(STRETCH, self._caption(key), choice, gap=6)

    def _relate(self, key: Hashable, place: int) -> None:
        self.enter(key, list(Relation)[place].name)

    def _others(self) -> list[Item]:
        count, lines = self.start.others, list[Item]()
        for number in range(count):
            words = self.entry((OTHER, number), f"Other fact {number + 1}", 32)
            amount = self.entry((OTHER_NUMBER, number), f"Number of other fact {number + 1}", number=True)
            last = number + 1 == count < MOST_OTHERS
            more = [self.action("+", "Add a fact", self.start.add_other, (OTHER, count))] if last else []
            lines.append(row(words, label("="), amount, *more, STRETCH, gap=6))
        return lines
