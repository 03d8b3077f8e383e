"""Reads a draft after each edit. An edit that is refused is held back, and every other goes on taking effect."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Generic, NamedTuple, cast

from msgspec.structs import astuple, replace

from fairgames.common.errors import Place, RulesError
from fairgames.common.money import Currency
from fairgames.games.rules import Rules
from fairgames.models.rules.draft import Draft, Row, T, relabelled


class TypingRun:
    """Keystrokes that are accepted or refused as one, so that 2000 is not left in force on the way to a refused 20000.

    `place` is that of its field, and the runs of one `visit` are undone in one step.
    """

    def __init__(self, place: Place = (), visit: object = None) -> None:
        self.place, self.visit = place, visit


class _FieldChange(NamedTuple):
    """A field that an edit changed, with what it held before."""

    row: Row
    name: str
    value: object

    def put_back(self) -> None:
        setattr(self.row, self.name, self.value)


class _ListChange(NamedTuple):
    """A row that an edit removed from `place`, or with none, added."""

    rows: list[Row]
    row: Row
    place: int | None

    def put_back(self) -> None:
        self.rows[:] = [each for each in self.rows if each is not self.row]
        if self.place is not None:
            self.rows.insert(self.place, self.row)


_Changes = dict[tuple[Row, str] | tuple[int, Row], _FieldChange | _ListChange]


class _Edit:
    """The changes that one action made to a draft."""

    def __init__(self, run: TypingRun, changes: _Changes) -> None:
        self.run, self.changes = run, changes


class _Snapshot:
    """Every row and list of a draft, each with a shallow copy of it as it was last read."""

    def __init__(self, draft: Row) -> None:
        self._rows: dict[Row, tuple[object, ...]] = {}
        self._lists: dict[int, tuple[list[Row], list[Row]]] = {}
        self._note([draft])

    def update(self) -> _Changes | None:
        """What has changed since the last call, if anything. A row that has only moved is not listed."""
        edited = [row for row, was in self._rows.items() if astuple(row) != was]
        lists = [(rows, was) for rows, was in self._lists.values() if rows != was]
        changes: _Changes = {}
        for row in edited:
            for name, old, new in zip(row.__struct_fields__, self._rows[row], astuple(row), strict=True):
                if old != new:
                    changes[row, name] = _FieldChange(row, name, old)
        for rows, was in lists:
            for row in set(rows).difference(was):
                changes[id(rows), row] = _ListChange(rows, row, None)
            for place, row in sorted((was.index(row), row) for row in set(was).difference(rows)):
                changes[id(rows), row] = _ListChange(rows, row, place)
        self._note([*edited, *(rows for rows, _ in lists)])
        return changes if edited or lists else None

    def _note(self, parts: list[Row | list[Row]]) -> None:
        """These, and whatever is new within them."""
        while parts:
            within: Sequence[object]
            if isinstance(part := parts.pop(), Row):
                within = self._rows[part] = astuple(part)
            else:
                self._lists[id(part)] = part, (within := part.copy())
            parts += [each for each in within if isinstance(each, Row) and each not in self._rows]
            parts += [each for each in within if isinstance(each, list) and id(each) not in self._lists]


class Editing(Generic[T]):
    """A draft being edited. `rules` are what it says without its refused edits, and `faults` why those were refused."""

    def __init__(self, draft: Draft[T], rules: T) -> None:
        self.draft, self.rules = draft, rules
        self.faults: list[RulesError] = []
        self._refused: list[_Edit] = []
        self._last: _Edit | None = None
        self._snapshot = _Snapshot(draft)
        # A draft remembers what it has read, so this spares the first keystroke in a large game.
        self._without([])

    def read(self, run: TypingRun | None = None) -> None:
        """Take in what has changed since the last call, as one edit."""
        if (changes := self._snapshot.update()) is None:
            return
        edit = _Edit(run or TypingRun(), changes)
        same = [each for each in self._refused if each.changes.keys() & changes.keys()]
        if self._last and self._last.run is run and self._last not in same:
            same.append(self._last)
        accepted = [each for each in same if each not in self._refused]
        carried = [key for each in accepted for key in each.changes if key not in changes]
        for earlier in reversed(same):
            changes.update(earlier.changes)
        others = [each for each in self._refused if each not in same]
        self._settle([*others, edit])
        if carried and edit in self._refused:
            # What the run's earlier keystrokes wrote elsewhere, such as half a name in a rule, goes with them.
            for key in carried:
                changes.pop(key).put_back()
            self._snapshot.update()
        # What this edit replaced may not suit the ones that it has let in.
        self._last = edit if all(each in self._refused for each in others) else None

    def set_currency(self, currency: Currency) -> None:
        amounts = {(amount.row, amount.name) for amount in self.draft.amounts()}
        for edit in self._refused:
            for slot in amounts & edit.changes.keys():
                if isinstance(was := edit.changes[slot], _FieldChange) and isinstance(was.value, str):
                    edit.changes[slot] = was._replace(value=relabelled(was.value, self.draft.currency, currency))
            edit.changes.pop((self.draft, "currency"), None)
        self.draft.set_currency(currency)
        self._settle(self._refused)
        self._last = None
        self._snapshot.update()

    def _settle(self, edits: list[_Edit]) -> None:
        held: dict[_Edit, RulesError] = {}
        found = self._without([])
        while isinstance(found, RulesError) and (rest := [each for each in edits if each not in held]):
            fault = found
            # The edit to blame is one without which this fault goes; most likely, the one made at its place.
            for edit in sorted(rest, key=lambda each: not _is_at(each, fault)):
                found = self._without([each for each in edits if each in held or each is edit])
                if not isinstance(found, RulesError) or found.place != fault.place:
                    break
            held[edit] = fault
        if isinstance(found, RulesError):
            self._refused, self.faults = edits, [next(iter(held.values()), found)]
            return
        for edit in list(held)[:-1]:
            freed = self._without([each for each in edits if each in held and each is not edit])
            if not isinstance(freed, RulesError):
                found = freed
                del held[edit]
        self.rules, self._refused, self.faults = found, [each for each in edits if each in held], []
        upset = set()
        for edit, fault in held.items():
            if edit.run.place[-1:] == fault.place[-1:] == ("name",):
                # Of two names that clash, the one just typed is at fault.
                self.faults.append(RulesError(fault.cause, *edit.run.place))
            elif fault.place[:1] not in upset:
                self.faults.append(fault)
                if not _is_at(edit, fault):
                    upset.add(fault.place[:1])  # others there may be faults only because this edit is held back

    def _without(self, edits: Sequence[_Edit]) -> T | RulesError:
        with _held_back(edits):
            try:
                return _with_worksheet_of(self.rules, self.draft.rules())
            except RulesError as fault:
                return fault


def _with_worksheet_of(before: T, after: T) -> T:
    """No form holds the choices for the worksheet."""
    choices, rules = cast(Rules, before).worksheet, cast(Rules, after)
    return after if rules.worksheet == choices else cast(T, replace(rules, worksheet=choices))


def _is_at(edit: _Edit, fault: RulesError) -> bool:
    return bool(edit.run.place) and edit.run.place[: len(fault.place)] == fault.place


@contextmanager
def _held_back(edits: Sequence[_Edit]) -> Iterator[None]:
    changes = [change for edit in reversed(edits) for change in edit.changes.values()]
    fields = [each._replace(value=getattr(each.row, each.name)) for each in changes if isinstance(each, _FieldChange)]
    lists = [(each.rows, each.rows.copy()) for each in changes if isinstance(each, _ListChange)]
    for change in changes:
        change.put_back()
    try:
        yield
    finally:
        for field in fields:
            field.put_back()
        for rows, typed in lists:
            rows[:] = typed
