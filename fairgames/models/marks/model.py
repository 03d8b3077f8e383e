"""The Test results tab: its lists, their edits and undo, the filter and the summary. Changes are saved as made."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal, Slot

from fairgames.common.errors import InputError
from fairgames.common.order import folded
from fairgames.common.words import counted
from fairgames.common.work import finish
from fairgames.marks.controller import SAMPLE_TESTS
from fairgames.marks.lists import HEADINGS, SAMPLES_NAME, Details, read_list_name, unused_list_name
from fairgames.marks.scores.work import stretch
from fairgames.marks.totals import with_total
from fairgames.models.kit.jobs import Runner
from fairgames.models.kit.removed import RecentlyRemoved
from fairgames.models.kit.undo import Change, UndoStack, undo_step
from fairgames.models.marks.cells import ID, MarksTable
from fairgames.models.marks.editing import Typing, cleared, typed_over
from fairgames.models.marks.roster import Changes, Roster, at_least, holding
from fairgames.models.marks.shelf import QUICK_PAGES, MarkList, Shelf
from fairgames.models.marks.summary import Summary, box_plot
from fairgames.sheets.chart import Chart
from fairgames.store.database import Database, Statement
from fairgames.store.marks import SavedLists, read_lists
from fairgames.store.removed import Removal
from fairgames.store.store import Store

NEW_LIST = "New list"
_EDITS = "change to ID", "change to name", "change to score"


class MarksModel(QObject):
    """The lists of marks, and the one in view. A `place` is a row's number on screen.

    Turning to another list is a step of the undo history, so every step is undone with its own list in view.
    """

    changed = Signal()
    lists_changed = Signal()
    """A list has come, gone, changed its details or been chosen."""
    leaving = Signal()
    """Another list is about to be shown: the time to keep what is half typed."""
    touched = Signal(object)
    """The slots that a change, or its undoing, has just filled."""
    refused = Signal(str)
    """Why the last edit was not stored; empty after one that was."""

    def __init__(self, store: Store, removed: RecentlyRemoved, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.table = MarksTable(self)
        self.table.typed.connect(self.edit)
        self.table.about_to_sort.connect(self.rearrange)
        self.undo_stack = UndoStack(self)
        self.shelf = Shelf(store, removed)
        self.list = MarkList(-1, Details(), Roster(-1))
        self.beside: MarkList | None = None
        """The list that the box plot sets beside this one."""
        self.revision = 0
        self._typing: tuple[str, Details, int] | None = None
        """The field being typed in, with the details and the revision from before its first key."""
        self.passing_only = False
        self.search = ""
        self.whole = self.shown = Summary(0, [], self.pass_mark)
        self._sweeper, self._loader = Runner(self), Runner(self)
        self._loader.produced.connect(self._take_rows)

    @property
    def standing(self) -> str:
        """Nothing for the status bar, as the page opens with how many passed."""
        return ""

    @property
    def loading(self) -> bool:
        """Whether the list's rows have yet to be read. Until then the table is empty, and takes no edit."""
        return self.list.roster is None

    @property
    def roster(self) -> Roster:
        return self.list.roster or Roster(self.list.number)

    @property
    def pass_mark(self) -> float:
        return self.list.details.pass_mark

    def read(self, database: Database) -> SavedLists:
        return read_lists(database)

    def restore(self, state: SavedLists) -> None:
        self.shelf.restore(state)
        if not self.shelf.lists:
            self.shelf.swap([], [empty := self._empty_list(NEW_LIST)], empty)
        self._show(next((each for each in self.shelf.lists if each.number == state.shown), self.shelf.lists[0]))
        kept = state.details | state.removed
        if spent := {number: pages for number, pages in state.pages.items() if number not in kept}:
            self._sweeper.start(self.shelf.sweep(spent))

    @Slot()
    def load(self) -> None:
        """Read the rows of the lists in view, if they are too many to have been read at once."""
        if wanted := [each for each in (self.list, self.beside) if each and not each.roster]:
            self._loader.start(self._read_rows(wanted))

    def load_at_once(self) -> None:
        if self.loading:
            self._take_rows((self.list, finish(self.shelf.read(self.list))))

    def choose(self, marks: MarkList) -> None:
        if marks is not self.list:
            self.leaving.emit()
            self.undo_stack.push(
                Change("switch of list", lambda _, to: self._swap([], [], to), self.list, marks, "list")
            )

    def compare_with(self, marks: MarkList | None) -> None:
        self.beside = marks
        self._read_if_quick(marks)
        self.load()
        self.changed.emit()

    def box_plot(self, summary: Summary) -> Chart | None:
        """Of some of this list's rows, and of all those of the list `beside` it."""
        lists = [(self.list.name, summary)]
        if self.beside and self.beside.roster:
            lists.append((self.beside.name, self.beside.roster.ranking.summary(self.beside.details)))
        return box_plot(lists)

    def new_list(self, name: str) -> None:
        self.put_lists("new list", [self._empty_list(name)])

    def read_name(self, text: str, *, new: bool = False) -> str:
        return read_list_name(text, self.shelf.names(but=[] if new else [self.list]))

    def rename_list(self, name: str) -> None:
        self._change_details("rename list", replace(self.list.details, name=name))

    @Slot()
    def remove_list(self) -> None:
        """The last list leaves an empty one. A list with no rows is kept only by Undo."""
        self.leaving.emit()
        into = [] if self.shelf.lists[1:] else [self._empty_list(NEW_LIST)]
        removed = self.list if self.loading or self.roster.rows else None
        self.put_lists("remove list", into, [self.list], removed=removed)

    def bring_back(self, removal: Removal) -> None:
        marks = self.shelf.removed[int(removal.key)]
        self.put_lists("bring back list", [marks], removed=marks)

    def erase(self, removal: Removal) -> list[Statement]:
        self.revision += 1
        self.undo_stack.clear()
        self.changed.emit()
        return self.shelf.erase(int(removal.key))

    @Slot()
    def restore_samples(self) -> None:
        """Show the samples, as a new list unless one still holds just them."""
        for each in self.shelf.lists:
            if each.name.startswith(SAMPLES_NAME):
                self._read_if_quick(each)
                if each.roster and tuple(row.test for row in each.roster.rows) == SAMPLE_TESTS:
                    self.choose(each)
                    self.show_all()
                    return
        self.shelf.keep_samples()
        self.put_lists("restore sample rows", [finish(self.shelf.prepare(Details(SAMPLES_NAME), SAMPLE_TESTS))])

    def put_lists(
        self, step: str, into: Sequence[MarkList], out: Sequence[MarkList] = (), *, removed: MarkList | None = None
    ) -> None:
        """Put prepared lists in use in place of `out`, as one step that can be undone, and show the first."""
        self.leaving.emit()
        names = self.shelf.names(but=out)
        for each in into:
            each.details = replace(each.details, name=unused_list_name(each.name, names))
            names.append(each.name)
        lists, at = self.shelf.lists, self.shelf.lists.index(self.list)
        shown = next(each for each in [*into, *lists[at:], *lists[::-1]] if each not in out)
        if out and self.list not in out:  # another list was chosen while an append was being read
            self.choose(out[0])
        undo = partial(self._swap, into, out, self.list, removed)
        self.undo_stack.push(undo_step(step, partial(self._swap, out, into, shown, removed), undo))

    def set_pass_mark(self, pass_mark: float, *, by_share: bool = False) -> None:
        self._type_details("pass mark", lambda before: replace(before, pass_mark=pass_mark, passes_by_share=by_share))

    @Slot(object)
    def set_total(self, total: float | None) -> None:
        total = total or None
        self._type_details("total", lambda before: before if total == before.total else with_total(before, total))

    @Slot()
    def end_typing(self) -> None:
        """The next change of the pass mark or the total is a step of its own."""
        self._typing = None

    @Slot(bool)
    def set_passing_only(self, passing_only: bool) -> None:
        if passing_only != self.passing_only:
            self.passing_only = passing_only
            self._filter()

    @Slot(str)
    def set_search(self, search: str) -> None:
        """Show the rows whose ID and name hold every word of `search`, whatever the case and accents."""
        if search != self.search:
            self.search = search
            self._filter()

    @Slot()
    def show_all(self) -> None:
        if self.search or self.passing_only:
            self.search, self.passing_only = "", False
            self._filter()

    @Slot()
    def rearrange(self) -> None:
        """Sort and filter the rows that have stayed in place through their edits."""
        self.leaving.emit()
        if self.table.astray:
            self._filter()

    @Slot(int, int, str)
    def edit(self, place: int, column: int, text: str) -> None:
        self._type(_EDITS[column], [[text]], [place], column)

    def refuse(self, fault: str) -> None:
        self.table.fault = fault
        self.refused.emit(fault)

    def paste(self, typing: Typing, places: Sequence[int], column: int, first_line: int = 1) -> bool:
        """Type over the rows at `places`. What is left makes new rows."""
        return self._type("paste", typing, places, column, first_line)

    def clear(self, cells: Iterable[tuple[int, int]]) -> None:
        """Empty these cells, each a place and a column."""
        self._push("clear cells", cleared((self.table.row_at(place), column) for place, column in cells))

    def add(self) -> bool:
        """A row with an unused ID and nothing else. No filter would show it, so all rows are shown."""
        self.show_all()
        return self._type("add", [[]], [], ID)

    def remove(self, places: Iterable[int]) -> None:
        changes: Changes = {self.table.row_at(place).slot: None for place in places}
        self._push(f"remove {counted(len(changes), 'row')}", changes)

    def _type(self, step: str, typing: Typing, places: Sequence[int], column: int, first_line: int = 1) -> bool:
        self.load_at_once()
        old = list(map(self.table.row_at, places[: len(typing)]))
        try:
            changes = typed_over(self.roster, old, typing, column, self.list.details.total, first_line)
        except InputError as error:
            self.refuse(str(error))
            return False
        self.table.hold_new(slot for slot in changes if slot >= self.roster.next_slot)
        self._push(step, changes)
        return True

    def _push(self, step: str, changes: Changes) -> None:
        self.refuse("")
        if changes:
            self.undo_stack.push(Change(step, self._change, self.roster.rows_in(changes), changes))

    def _change(self, before: Changes, changes: Changes) -> None:
        self.revision += 1
        going = (self.roster.position_of(slot) for slot, row in changes.items() if not row)
        if 0 in self.table.is_shown and not all(map(self.table.is_shown.__getitem__, going)):
            self.show_all()  # so that no row goes unseen, as by Undo after a search
        self.table.hold(before, changes)
        self.roster.change(before, changes, self.table)
        self.shelf.write(*self.roster.saved_pages(changes))
        self._sum_up()
        if filled := {slot for slot, row in changes.items() if row}:
            self.touched.emit(filled)

    def _swap(
        self, out: Sequence[MarkList], into: Sequence[MarkList], shown: MarkList, removed: MarkList | None = None
    ) -> None:
        self.shelf.swap(out, into, shown, removed)
        self._show(shown)
        self.load()

    def _empty_list(self, name: str) -> MarkList:
        return finish(self.shelf.prepare(Details(name, HEADINGS), []))

    def _type_details(self, field: str, change: Callable[[Details], Details]) -> None:
        """Each key starts again from how things were, so the 1 of 100 leaves nothing behind."""
        typing = (
            self._typing if self._typing and self._typing[0] == field else (field, self.list.details, self.revision)
        )
        self._change_details(f"change to {field}", change(typing[1]), typing)
        self._typing = typing

    def _change_details(self, step: str, details: Details, field: object = None) -> None:
        if details != self.list.details:
            self.undo_stack.push(Change(step, self._set_details, self.list.details, details, field))

    def _set_details(self, old: Details, details: Details) -> None:
        self.revision += 1
        self.end_typing()
        self.shelf.set_details(self.list, details)
        self.table.follow(details)
        self.lists_changed.emit()
        self._filter() if self.passing_only and details.pass_mark != old.pass_mark else self._sum_up()

    def _show(self, marks: MarkList) -> None:
        self.revision += 1
        self.end_typing()
        self._read_if_quick(marks)
        self.table.set_rows([])
        self.list, self.search, self.passing_only = marks, "", False
        if self.beside is marks or self.beside not in self.shelf.lists:
            self.beside = None
        self.table.follow(marks.details)
        self.table.set_filter()
        self.table.set_rows(self.roster.rows)
        self.lists_changed.emit()
        self._sum_up()
        self.touched.emit(set())

    def _read_if_quick(self, marks: MarkList | None) -> None:
        if marks and not marks.roster and marks.last_page < QUICK_PAGES:
            marks.roster = finish(self.shelf.read(marks))

    def _read_rows(self, lists: list[MarkList]) -> Iterator[object]:
        for each in lists:
            yield each, (yield from stretch(self.shelf.read(each)))

    @Slot(object)
    def _take_rows(self, read: tuple[MarkList, Roster]) -> None:
        marks, roster = read
        if not marks.roster:
            marks.roster = roster
            if marks is self.list:
                self.table.set_rows(roster.rows)
            self._sum_up()

    def _filter(self) -> None:
        words, least = set(folded(self.search).split()), self.pass_mark
        self.table.set_filter(*map(holding, words), *([at_least(least)] if self.passing_only else []))
        self._sum_up()

    def _sum_up(self) -> None:
        self.whole = self.roster.ranking.summary(self.list.details)
        self.shown = self.roster.ranking.summary(self.list.details, self.table.is_shown)
        self.changed.emit()
