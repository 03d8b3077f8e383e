"""The cells of a tally: a row for each result, and a column for the prediction and for each group."""

import re
from collections.abc import Callable, Sequence
from enum import Enum
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal

from fairgames.common.errors import InputError
from fairgames.common.names import LONGEST_TITLE, same_name
from fairgames.common.numbers import write_number
from fairgames.common.words import counted, isolated
from fairgames.games.custom.following import split_key, strategy_key
from fairgames.games.custom.game import CustomGame
from fairgames.lesson.kinds import TallyRow, chance_title
from fairgames.lesson.pasting.columns import Pasted, Use
from fairgames.lesson.pasting.counts import Paste, read_paste
from fairgames.lesson.tally import (
    MOST_GROUPS,
    Group,
    Tally,
    group_name,
    read_frequency,
    shown_prediction,
    stored_prediction,
)
from fairgames.models.kit.table import ROOT, Index, Table
from fairgames.models.lesson.tally import TallyModel
from fairgames.sheets.columns import Column
from fairgames.sheets.numbers import percent

MOST_NAMED = 5
GOES = TallyRow("", "Goes")
"""The last row, which adds each column up."""


class Holds(Enum):
    """What a column of a tally holds, with its title. A group's, and the theory's, depend on the tally."""

    RESULT = "Result"
    PREDICTION = "Prediction"
    HERE = "Played here"
    GROUP = "Group"
    FREQUENCY = "Frequency"
    SHARE = "Relative frequency"
    THEORY = "Theory"


class Place(NamedTuple):
    """A column of a tally: what it holds and, if it is a group's, which."""

    holds: Holds
    group: int = 0


class Counts(Table[TallyRow]):
    """A tally as a table.

    Cells are read from the tally as they are painted, so a count changes with no reset and the cursor stays.
    """

    refused = Signal(str)
    """Why the last edit was not kept; empty after one that was."""
    pasted = Signal(str)
    """What a paste has taken, and what it has left out."""
    unsure = Signal(object, object)
    """A `Paste` that should be checked first, and what takes it."""

    def __init__(self, model: TallyModel) -> None:
        super().__init__([], model)
        self._model = model
        self.places: list[Place] = []
        self._tally, self._pooled = model.tally, dict[str, int]()

    def show_rows(self, rows: Sequence[TallyRow]) -> None:
        tally = self._tally = self._model.tally
        self._pooled = tally.pooled()
        # There is always an empty group to begin on.
        groups = [Place(Holds.GROUP, place) for place in range(min(MOST_GROUPS, len(tally.groups) + 1))]
        places = [Place(Holds.RESULT), Place(Holds.PREDICTION), Place(Holds.HERE), *groups]
        places += [Place(Holds.FREQUENCY), Place(Holds.SHARE)]
        if any(row.chance is not None for row in rows):
            places.append(Place(Holds.THEORY))
        columns = [self._column(place) for place in places]
        if [*rows, GOES] != self.rows:
            self.places = places
            self.set_rows([*rows, GOES], columns)
            return
        # Not by a reset, which would take the editor from under the count that began a new group.
        added = len(places) - len(self.places)
        first = places.index(groups[0]) + max(0, len(groups) - max(0, added))
        if added:
            (self.beginInsertColumns if added > 0 else self.beginRemoveColumns)(ROOT, first, first + abs(added) - 1)
        self.places, self.columns = places, columns
        if added:
            (self.endInsertColumns if added > 0 else self.endRemoveColumns)()
        self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(places) - 1)
        self.dataChanged.emit(self.index(0, 0), self.index(len(rows), len(places) - 1))

    def holds(self, index: Index) -> Holds | None:
        """None in the row of sums."""
        return self.places[index.column()].holds if index.isValid() and self.rows[index.row()] is not GOES else None

    def next_to_fill(self) -> Index:
        tally = self._tally
        empty = Place(Holds.GROUP, min(len(tally.groups), MOST_GROUPS - 1))
        return self.index(0, self.places.index(empty if tally.prediction or self._pooled else Place(Holds.PREDICTION)))

    def flags(self, index: Index) -> Qt.ItemFlag:
        typed = self.holds(index) in (Holds.PREDICTION, Holds.GROUP)
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable if typed else super().flags(index)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        return super().data(index, Qt.ItemDataRole.DisplayRole.value if role == Qt.ItemDataRole.EditRole else role)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        """Headings take two lines, so that eight groups fit across the page."""
        title = super().headerData(section, orientation, role)
        return title.replace(" ", "\n", 1) if isinstance(title, str) else title

    def setData(self, index: Index, value: str, role: int = Qt.ItemDataRole.EditRole) -> bool:
        place, row = self.places[index.column()], self.rows[index.row()]
        deed = f"{'prediction' if place.holds is Holds.PREDICTION else 'count'} for {isolated(row.label)}"
        return self._attempt(deed, lambda tally: _typed(tally, place, {row.key: value}))

    def step(self, index: Index, by: int) -> None:
        if self.holds(index) is Holds.GROUP:
            seen = self._group(self.places[index.column()]).counts.get(self.rows[index.row()].key, 0)
            self.setData(index, str(max(0, seen + by)))

    def clear_cells(self, indexes: Sequence[Index]) -> None:
        cells = [(self.places[it.column()], self.rows[it.row()].key) for it in indexes if self.holds(it)]

        def cleared(tally: Tally) -> Tally:
            for place, key in cells:
                tally = _typed(tally, place, {key: ""})
            return tally

        self._attempt(f"clearing of {counted(len(cells), 'cell')}", cleared)

    def paste(self, text: str, at: Index) -> None:
        """Bare counts go from the cell `at`, if it takes typing. A whole table goes after the groups that there are."""
        holds, tally = self.holds(at), self._model.tally
        try:
            paste = read_paste(text, self.rows[:-1], at.row() if holds in (Holds.PREDICTION, Holds.GROUP) else 0)
            first = self.places[at.column()].group if holds is Holds.GROUP and not paste.whole else len(tally.groups)
            # The cursor begins on the prediction, which must not swallow a class's counts.
            lone = paste.columns[0]
            counts = lone.counts and (paste.whole or lone.heading)
            if holds is Holds.PREDICTION and len(paste.columns) == 1 and not counts:
                lone.use = Use.PREDICTION
            paste.doubts += _losses(tally, _pasted(tally, first, paste), paste)
        except InputError as error:
            self.refused.emit(str(error))
            return
        if paste.doubts:
            self.unsure.emit(paste, partial(self._take, paste, first))
        else:
            self._take(paste, first)

    def group_at(self, column: int) -> str:
        """Its name, if the column is a group's."""
        return self.columns[column].title if column >= 0 and self.places[column].holds is Holds.GROUP else ""

    def rename_group(self, column: int, name: str) -> None:
        place = self.places[column]
        deed = f"renaming of {isolated(self.group_at(column))}"
        self._attempt(deed, lambda tally: tally.with_group(place.group, replace(self._group(place), name=name)))

    def remove_group(self, column: int) -> None:
        gone = self.places[column].group
        deed = f"removal of {isolated(self.group_at(column))}"
        self._attempt(deed, lambda it: replace(it, groups=it.groups[:gone] + it.groups[gone + 1 :]))

    def clear_played_here(self) -> None:
        self._attempt("clearing of the goes played here", lambda tally: replace(tally, here=Group()))

    def _take(self, paste: Paste, first: int) -> None:
        groups = [column for column in paste.columns if column.use is Use.GROUP]
        by_strategy = any(_strategy_heading(column, self._tally)[1] for column in groups)
        taken = [counted(len(groups), "column" if by_strategy else "group")] if groups else []
        if any(column.use is Use.PREDICTION for column in paste.columns):
            taken.append("a prediction")
        if self._attempt(f"paste of {' and '.join(taken)}", lambda tally: _pasted(tally, first, paste)):
            goes = counted(sum(sum(column.counts) for column in groups), "go", "goes")
            said = f"Pasted {' and '.join(taken)}" + (f": {goes}." if groups else ".")
            left = [*(it.heading or "a column" for it in paste.columns if it.use is Use.NOTHING), *paste.strays]
            names = ", ".join(isolated(name[:40]) for name in left[:MOST_NAMED]) + ("…" if left[MOST_NAMED:] else ".")
            shown, headed = self._model.strategy, [_strategy_heading(it, self._tally)[0] for it in groups]
            if headed and all(headed) and shown not in [(name,) for name in headed]:
                self._model.show_strategy((headed[0],))
            self.pasted.emit(f"{said} Left out: {names}" if left else said)

    def _attempt(self, deed: str, change: Callable[[Tally], Tally]) -> bool:
        try:
            self._model.edit(deed, change)
        except InputError as error:
            self.refused.emit(str(error))
            return False
        self.refused.emit("")
        return True

    def _group(self, place: Place) -> Group:
        return _group_in(self._tally, place.group)

    def _column(self, place: Place) -> Column:
        own = {Holds.GROUP: group_name(self._group(place), place.group), Holds.THEORY: chance_title(self._tally.rules)}
        title = own.get(place.holds, place.holds.value)
        return Column(title, partial(self._text, place), right=place.holds is not Holds.RESULT)

    def _text(self, place: Place, row: TallyRow) -> str:
        match place.holds:
            case Holds.RESULT:
                return row.label
            case Holds.PREDICTION:
                return shown_prediction(self._tally.prediction.get(row.key, ""))
            case Holds.THEORY:
                return "" if row.chance is None else percent(row.chance, 1)
            case Holds.SHARE:
                goes = self._seen(self._pooled, GOES)
                return percent(Fraction(self._seen(self._pooled, row), goes), 1) if goes else ""
            case Holds.FREQUENCY:
                return write_number(self._seen(self._pooled, row))
            case Holds.HERE | Holds.GROUP:
                counts = (self._tally.here if place.holds is Holds.HERE else self._group(place)).counts
                return (
                    write_number(self._seen(counts, row))
                    if self._seen(counts, GOES) or (counts and not self._by_strategy)
                    else ""
                )

    @property
    def _by_strategy(self) -> bool:
        return isinstance(rules := self._tally.rules, CustomGame) and rules.has_choice

    def _seen(self, counts: dict[str, int], row: TallyRow) -> int:
        return sum(counts.get(each.key, 0) for each in self.rows) if row is GOES else counts.get(row.key, 0)


def _group_in(tally: Tally, place: int) -> Group:
    return tally.groups[place] if place < len(tally.groups) else Group()


def _typed(tally: Tally, place: Place, cells: dict[str, str]) -> Tally:
    if place.holds is Holds.PREDICTION:
        typed = {key: stored_prediction(text) if text.strip() else "" for key, text in cells.items()}
        return replace(tally, prediction={key: text for key, text in (tally.prediction | typed).items() if text})
    if place.holds is not Holds.GROUP:
        return tally
    group = _group_in(tally, place.group)
    for key, text in cells.items():
        try:
            group = group.counting(key, read_frequency(text))
        except InputError:
            raise InputError(f"“{text.strip()[:40]}” is not a count. Type a whole number, such as 12.") from None
    return tally.with_group(place.group, group)


def _strategy_heading(column: Pasted, tally: Tally) -> tuple[str, bool]:
    """The strategy that a heading such as Switch or Amy switched names, and whether it names nothing else."""
    rules, heading = tally.rules, same_name(column.heading)
    if isinstance(rules, CustomGame) and rules.has_choice and rules.players == 1:
        for name in sorted(rules.strategy_names, key=len, reverse=True):
            if found := re.search(rf"(?<!\w){re.escape(same_name(name))}(e?d|ing)?(?!\w)", heading):
                # "Did not switch" names one, and means another.
                negated = re.search(r"\b(not?|never|non)\b|n['’]?t\b", heading.replace(found[0], ""))
                return ("", False) if negated else (name, found[0] == heading)
    return "", False


def _pasted(tally: Tally, place: int, paste: Paste) -> Tally:
    """With its groups from the one at `place` onwards. Columns headed only Stay and Switch are one group's."""
    sharing: set[str] = set()
    for column in paste.columns:
        (strategy, alone), cells = _strategy_heading(column, tally), column.cells
        if strategy:
            cells = {strategy_key([strategy], split_key(key)[1]): text for key, text in cells.items()}
        if column.use is Use.PREDICTION:
            tally = _typed(tally, Place(Holds.PREDICTION), cells)
        elif column.use is Use.GROUP:
            if alone and sharing and strategy not in sharing:
                place -= 1
            else:
                sharing = set()
            sharing |= {strategy} if alone else set()
            tally = _typed(tally, Place(Holds.GROUP, place), cells)
            if not alone and column.name not in ("", group_name(Group(), place)):
                tally = tally.with_group(place, replace(_group_in(tally, place), name=column.name[:LONGEST_TITLE]))
            place += 1
    return tally


def _losses(before: Tally, after: Tally, paste: Paste) -> list[str]:
    """What a paste of more than one cell would replace, or count a second time."""
    if sum(len(column.cells) for column in paste.columns) == 1:
        return []
    pairs = enumerate(zip(before.groups, after.groups, strict=False))
    names = [group_name(old, place) for place, (old, new) in pairs if not old.counts.items() <= new.counts.items()]
    if not before.prediction.items() <= after.prediction.items():
        names.append("the prediction")
    if names:
        return [f"This replaces what is under {', '.join(map(isolated, names[:MOST_NAMED]))}."]
    added, had = after.groups[len(before.groups) :], before.groups
    if paste.whole and added and all(any(old.counts == new.counts for old in had) for new in added):
        return ["The tally has these counts already, so they would be counted twice."]
    if name := next((new.name for new in added if new.name and any(old.name == new.name for old in had)), ""):
        return [f"There is a group called “{isolated(name)}” already. This adds another."]
    return []
