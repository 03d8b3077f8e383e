"""The left of the Questions page: the questions, the events, and two events compared."""

from collections.abc import Sequence
from functools import partial

from fairgames.common.errors import Nth
from fairgames.common.words import isolated
from fairgames.games.custom import limits
from fairgames.models.questions.model import QuestionsModel
from fairgames.models.rules.custom.as_read import values_as_read
from fairgames.models.rules.custom.questions import EventDraft
from fairgames.models.rules.custom.steps import StepDraft
from fairgames.ui.kit.flow import flow
from fairgames.ui.kit.layout import STRETCH, Item, column, frame, row
from fairgames.ui.kit.text import label
from fairgames.ui.questions.formula_label import FormulaLabel
from fairgames.ui.questions.question import QuestionPart
from fairgames.ui.rules.custom.part import BuilderState, Part, PartList
from fairgames.ui.rules.custom.sentence import Sentence, reading_shape
from fairgames.ui.rules.short_list import ShortList

MOST_LINES_OF_QUESTIONS = 4


class QuestionsForm(Part):
    """The whole form. The page fills `listing` and `compared`, which hold answers."""

    def __init__(self, state: BuilderState, model: QuestionsModel) -> None:
        super().__init__(state)
        self._model = model
        self.listing = ShortList("Questions", MOST_LINES_OF_QUESTIONS)
        self.listing.currentRowChanged.connect(lambda place: self.act(partial(model.choose, place)))
        self.compared = FormulaLabel("Comparison")

    def set_out(self) -> Sequence[Item]:
        model, state = self._model, self.state
        ask = self.action("Add question", "Add question", self._add_question, "Ask")
        event = self.action("Add event", "Add event", self._add_event)
        self.keep_up(lambda: ask.setEnabled(len(model.draft.questions) < limits.MOST_QUESTIONS))
        self.keep_up(lambda: event.setEnabled(len(model.draft.events) < limits.MOST_EVENTS))
        self.keep_up(lambda: self.listing.setVisible(len(model.rules.questions) > 1))
        question = self.adopt("question", QuestionPart(state, model))
        questions = column(row(label("Questions", "heading"), STRETCH, ask), self.listing, question, gap=4)
        lines = PartList(state, lambda: range(len(model.draft.events)), partial(_EventLine, state, model))
        hint = "An event is something that may happen in a go. Give it a name, and say when it happens."
        events = column(
            row(label("Events", "heading"), STRETCH, event),
            self.live(lambda: "" if model.draft.events else hint, "hint", wrap=True),
            self.live(lambda: model.notice, tone="loss", wrap=True),
            self.adopt("events", lines),
            gap=4,
        )
        comparing = frame(column(self.adopt("pair", _Pair(state, model)), self.compared, gap=4), margins=(14, 6))
        self.keep_up(lambda: comparing.setVisible(bool(model.pair)))
        return frame(questions, margins=(14, 6)), frame(events, margins=(14, 6)), comparing, STRETCH

    def _add_question(self) -> None:
        self._model.draft.add_question()
        self._model.choose(len(self._model.draft.questions) - 1)

    def _add_event(self) -> None:
        self._model.draft.add_event()
        self.state.focus = f"Event {len(self._model.draft.events)}: reading"


class _EventLine(Part):
    """The sentence of one event."""

    def __init__(self, state: BuilderState, model: QuestionsModel, place: int) -> None:
        super().__init__(state)
        self._model, self._place = model, place

    @property
    def _event(self) -> EventDraft:
        return self._model.draft.events[self._place]

    def _step(self) -> StepDraft:
        return self._model.draft.step_of(self._event)

    def shape(self) -> object:
        several = len(self.draft.steps) > 1 or bool(self._event.step) or not self._model.rules.one_throw
        return list(map(reading_shape, self._event.when)), several

    def set_out(self) -> Sequence[Item]:
        model, name, place = self._model, f"Event {self._place + 1}", (Nth("event", self._place + 1),)
        message = self.message(*place)
        called = self.field(f"{name}: name", lambda: self._event, lambda it: it.name, (*place, "name"), message, 0)
        called.setProperty("role", "sentence")
        words = Sentence(self, self._step, message, lead=":").conditions(name, lambda: self._event.when, place)
        if len(self.draft.steps) > 1 or self._event.step or not model.rules.one_throw:
            at = self.pick(
                f"{name}: when",
                self._step_options,
                lambda: self._event.step,
                lambda step: model.draft.set_step(self._event, step),
            )
            words.append(at)
        later = f"{name}, condition {len(self._event.when) + 1}: reading"
        more = self.action("and", f"Add a condition to {name.lower()}", lambda: model.draft.narrow(self._event), later)
        more.setEnabled(len(self._event.when) < limits.MOST_CONDITIONS)
        remover = self.action("×", f"Remove {name.lower()}", lambda: model.remove_event(self._event), "Add event")
        sentence = row((flow(called, *words, gap=4), 1), more, remover, gap=4)
        return [frame(column(sentence, self.live(self._as_read, "hint", wrap=True), message, gap=2), "rule", (6, 3))]

    def _step_options(self) -> dict[StepDraft | None, str]:
        options: dict[StepDraft | None, str] = {None: "on the last throw"}
        for step in self.draft.steps:
            options[step] = f"at {isolated(step.name)}" if self._event.when else f"the go reaches {isolated(step.name)}"
        return options

    def _as_read(self) -> str:
        said = [values_as_read(each, self.draft.context(self._step())) for each in self._event.when]
        if self._event.step and self._event.when:
            place = self.draft.steps.index(self._event.step)
            if place in self._model.rules.later_steps[place]:
                said.append("This step can come again: the event happens if any of its throws fits.")
        return ". ".join(filter(None, said))


class _Pair(Part):
    """The sentence that picks two events to compare."""

    def __init__(self, state: BuilderState, model: QuestionsModel) -> None:
        super().__init__(state)
        self._model = model

    def shape(self) -> object:
        return bool(self._model.pair)

    def set_out(self) -> Sequence[Item]:
        if not self._model.pair:
            return ()
        first, second = (
            self.pick(name, self._options, partial(self._picked, side), partial(self._pick, side), role="")
            for side, name in enumerate(("Compare", "Compare with"))
        )
        return [flow(label("Compare", "heading"), first, label("with"), second)]

    def _options(self) -> dict[str, str]:
        return {name: isolated(name) for name in self._model.comparable}

    def _picked(self, side: int) -> str:
        return (self._model.pair or ("", ""))[side]

    def _pick(self, side: int, name: str) -> None:
        """Picking the other one swaps them."""
        other = self._picked(side) if name == self._picked(1 - side) else self._picked(1 - side)
        self._model.compare(*((other, name) if side else (name, other)))
