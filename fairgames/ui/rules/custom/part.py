"""A part of the builder. Making controls is slow, so a part is tied to a place in the game and not to its rows.

It then serves for any step and after any Undo, and sets itself out anew only when its shape changes.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial

from PySide6.QtWidgets import QApplication, QBoxLayout, QLabel, QMenu, QPushButton, QWidget

from fairgames.common.errors import Nth, Place, RulesError
from fairgames.common.words import isolated
from fairgames.models.rules.checks import RuleChecks
from fairgames.models.rules.custom.actions import add_counter, missing_counter
from fairgames.models.rules.custom.builder import Builder
from fairgames.models.rules.custom.conditions import ReadingDraft
from fairgames.models.rules.custom.renaming import follow_names
from fairgames.models.rules.custom.steps import StepDraft
from fairgames.models.rules.draft import Binding, R, T
from fairgames.ui.kit.layout import STRETCH, Item, button, column, empty, row, show_in
from fairgames.ui.kit.stepper import Step
from fairgames.ui.kit.text import label, named
from fairgames.ui.rules.cell import DraftField, Offer
from fairgames.ui.rules.custom.controls import Pick
from fairgames.ui.rules.form import Form
from fairgames.ui.rules.rows import Pager

AT_ONCE = 6
"""How many of a part's conditions or pieces are set out. It may have a hundred."""
THIS_STEP = "this step"
"""In a fault's place, this stands for the step that is shown."""


class BuilderState:
    """The state that the parts of the builder share. All but the draft outlasts an Undo."""

    draft: Builder

    def __init__(self, checks: RuleChecks) -> None:
        self.checks = checks
        self.step = 0
        """The place of the step that is shown."""
        self.opened: set[object] = set()
        """What the user has asked to see."""
        self.focus = ""
        """The name of the control to go to after this edit."""
        self.lines_wanted = 0
        """How many lines after that control should be in view too."""
        self.result_added = False


class Part(Form):
    """A part of the builder, which gives `set_out` and, if its controls depend on the draft, `shape`."""

    def __init__(self, state: BuilderState, gap: int = 6) -> None:
        super().__init__()
        self.state = state
        self._shape: object = self
        self._pages: dict[str, tuple[int, int]] = {}
        """Of each list that is `paged`: the first place shown, and the length."""
        self._body = column(gap=gap)
        self.setLayout(self._body)

    @property
    def draft(self) -> Builder:
        return self.state.draft

    @property
    def step(self) -> StepDraft:
        return self.draft.steps[self.state.step]

    def shape(self) -> object:
        """Whatever decides which controls there are. What they say is kept up without making them again."""
        return None

    def set_out(self) -> Sequence[Item]:
        raise NotImplementedError

    def showing(self, faults: Sequence[RulesError]) -> Iterator[None]:
        if (shape := self.shape()) != self._shape:
            # Hiding the control that has the focus would pass it on, and scroll to wherever it went.
            if (focused := QApplication.focusWidget()) and self.isAncestorOf(focused):
                focused.clearFocus()
            empty(self._body)
            self.forget_places()
            self._shape = shape
            self._body.addLayout(column(*self.set_out(), gap=self._body.spacing()))
        yield from super().showing(faults)

    def paged(self, things: str, count: int) -> tuple[range, list[QWidget]]:
        """For `set_out`: the places to show of a list whose length is in the `shape`, and a pager if there are more."""
        first, before = self._pages.get(things, (0, count))
        self._pages[things] = 0, count
        if count <= AT_ONCE:
            return range(count), []

        def turned() -> None:
            self._pages[things], self._shape = (pager.first, count), self
            # At either end, the button that was pressed can no longer hold the keyboard.
            if not 0 < pager.first < count - AT_ONCE:
                self.state.focus = f"{'Earlier' if pager.first else 'Later'} {things}"
            self.edited.emit(None)

        pager = Pager(things, turned, AT_ONCE)
        # One that the user has just added is the last.
        pager.turn_to(count - 1 if self.state.focus and count == before + 1 else first)
        numbers = pager.numbers(count)
        self._pages[things] = pager.first, count
        return range(pager.first, numbers[-1]), [pager]

    def follow(self, written: object = None) -> None:
        follow_names(self.draft)

    def show_step(self, step: StepDraft) -> None:
        self.state.step = self.draft.steps.index(step)

    def counter_offer(self, readings: Callable[[], Iterable[ReadingDraft]]) -> QBoxLayout:
        """A button that makes the counter that one of these names, shown while there is no such counter."""

        def missing() -> str:
            return missing_counter(self.draft, self.step, readings())

        made = button("", lambda: self.act(lambda: add_counter(self.draft, missing()), "Add rule"), "small")

        def refresh() -> None:
            name = missing()
            made.setText(f"Make a counter called “{isolated(name)}”")
            made.setVisible(bool(name))

        self.keep_up(refresh)
        return row(made, STRETCH)

    def message_at(self, message: QLabel, *place: str | Nth) -> None:
        """Show in `message` any fault within `place` that has no field of its own."""
        self._places[place] = None, message
        self.gather(*place)

    def act(self, edit: Callable[[], object], focus: str = "") -> None:
        """Make an edit, and then go to the control called `focus`."""
        self.state.focus, self.draft.note = focus, ""
        edit()
        self.draft.follow_draws()
        self.follow()
        self.edited.emit(None)

    def action(self, text: str, name: str, edit: Callable[[], object], focus: str = "") -> QPushButton:
        return named(button(text, lambda: self.act(edit, focus), "small", tip="" if name == text else name), name)

    def item(self, menu: QMenu, text: str, edit: Callable[[], object], focus: str = "", enabled: bool = True) -> None:
        menu.addAction(text, lambda: self.act(edit, focus)).setEnabled(enabled)

    def pick(
        self,
        name: str,
        options: Callable[[], Mapping[T, str]],
        current: Callable[[], T],
        chosen: Callable[[T], object],
        role: str = "sentence",
    ) -> Pick[T]:
        made: Pick[T] = Pick(name, lambda key: self.act(partial(chosen, key)), role)
        self.keep_up(lambda: made.show_options(options(), current()))
        return made

    def field(
        self,
        name: str,
        row: Callable[[], R],
        field: Callable[[R], str],
        place: Place,
        message: QLabel,
        digits: int,
        step: Step | None = None,
        offer: Offer | None = None,
    ) -> DraftField:
        """A cell of whichever row `row` gives. Its `place` may begin with `THIS_STEP`."""
        made = self.cell(name, Binding(row(), field), place, message, digits, step=step, offer=offer)

        def refresh() -> None:
            here = (Nth("step", self.state.step + 1), *place[1:]) if place[0] == THIS_STEP else place
            made.move_to(Binding(row(), field), here)

        self.keep_up(refresh)
        return made

    def live(self, text: Callable[[], str], role: str = "", *, tone: str = "", wrap: bool = False) -> QLabel:
        """A label that follows the draft, and takes no room while it has nothing to say."""
        made = label(role=role, tone=tone, wrap=wrap)

        def refresh() -> None:
            made.setText(said := text())
            made.setVisible(bool(said))

        self.keep_up(refresh)
        return made


class OptionalPart(Part):
    """A part that takes no room while its `shape` is false."""

    def set_out(self) -> Sequence[Item]:
        return self.set_out_in_full() if self.shape() else ()

    def set_out_in_full(self) -> Sequence[Item]:
        raise NotImplementedError

    def showing(self, faults: Sequence[RulesError]) -> Iterator[None]:
        self.setVisible(bool(self.shape()))
        return super().showing(faults)


class PartList(Part):
    """A part for each of a run of numbers. One that is not needed is hidden, and kept for when it is."""

    def __init__(self, state: BuilderState, numbers: Callable[[], range], make: Callable[[int], Part]) -> None:
        super().__init__(state, gap=4)
        self._numbers, self._make = numbers, make
        self._made: list[Part] = []

    def shape(self) -> object:
        return self._numbers().start

    def set_out(self) -> Sequence[Item]:
        self._made = []
        return ()

    def showing(self, faults: Sequence[RulesError]) -> Iterator[None]:
        yield from super().showing(faults)
        numbers = self._numbers()
        for part in self._made[len(numbers) :]:
            part.hide()
        for place, number in enumerate(numbers):
            yield
            if place == len(self._made):
                self._made.append(part := self._make(number))
                part.edited.connect(self.edited)
                self._body.addWidget(part)
            yield from self._made[place].showing(faults)
            show_in(self._body, self._made[place])
