"""The edits of the Questions page. Each leaves a question that can be asked."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum, auto
from typing import Self

from msgspec.structs import replace

from fairgames.common.errors import Nth, RulesError
from fairgames.common.names import same_name, unused_name
from fairgames.common.words import isolated, other_than
from fairgames.games.custom import limits
from fairgames.games.custom.expressions import And, Or
from fairgames.games.custom.game import CustomGame
from fairgames.models.rules.custom import asking
from fairgames.models.rules.custom.builder import Builder
from fairgames.models.rules.custom.conditions import Asked, ConditionDraft, ReadingDraft
from fairgames.models.rules.custom.questions import EventDraft, Named, QuestionDraft, TermDraft, name_of
from fairgames.models.rules.custom.steps import StepDraft
from fairgames.models.rules.custom.values import typed_value
from fairgames.models.rules.draft import read_each

# Reading anything new from a throw of more than this can make a game slow to solve.
MANY_PIECES = 4


class New(Enum):
    """What a name's drop-down offers to make."""

    EVENT = auto()
    BRACKET = auto()


Choice = tuple[Named, bool] | New
"""What a term is of, and whether it is negated."""


class QuestionsDraft(Builder):
    """A draft in which only the events and questions of `game` are edited. One that does not fit it is a fault."""

    game: CustomGame | None = None

    @classmethod
    def of(cls, rules: CustomGame) -> Self:
        draft = super().of(rules)
        draft.game = rules
        return draft

    def rules(self) -> CustomGame:
        assert self.game
        taken = dict.fromkeys(map(same_name, self._result_names), "a result")
        for number, event in enumerate(self.events, 1):
            if not (name := same_name(event.name)):
                raise RulesError("Give this event a name.", Nth("event", number), "name")
            if name in taken:
                raise RulesError(f"There is already {taken[name]} with this name.", Nth("event", number), "name")
            taken[name] = "an event"
        events = read_each("event", self.events, self.read_event)
        return replace(self.game, events=events, questions=read_each("question", self.questions, self.read_question))

    def set_reading(self, step: StepDraft, reading: ReadingDraft, asked: Asked) -> None:
        others = [each for event in self.events for each in event.when if each is not reading]
        with self._keeping_secrets():
            asking.ask(reading, asked, self.context(step), others)

    def add_event(self, when: list[ConditionDraft] | None = None, step: StepDraft | None = None) -> EventDraft:
        """Left to itself, it asks something that no other event does."""
        if when is None:
            last, asked = self.last_steps[0], [each for event in self.events for each in event.when]
            when = [asking.new_condition(self._own_reading(last), self.context(last), asked)]
        with self._keeping_secrets():
            self.events.append(event := EventDraft("", when, step))
        unnamed = unused_name(f"Event {len(self.events)}", self._other_names(event))
        event.name = event.suggested = self._suggestion(event) or unnamed
        return event

    def remove_event(self, event: EventDraft) -> int:
        """The questions about it go too. Gives how many."""
        self.events.remove(event)
        before = len(self.questions)
        self.questions[:] = [question for question in self.questions if event not in question.named()]
        return before - len(self.questions)

    def set_step(self, event: EventDraft, step: StepDraft | None) -> None:
        before, event.step = self.context(self.step_of(event)), step
        context = self.context(self.step_of(event))
        with self._keeping_secrets():
            for place, condition in enumerate(event.when):
                asking.refit(condition, before, context, event.when[:place], strict=False)
        if not event.when and not step:
            self.narrow(event)

    def narrow(self, event: EventDraft) -> None:
        """Add a condition."""
        step = self.step_of(event)
        with self._keeping_secrets():
            if len(step.thrown) == 1 and len(event.when) < len(axes := step.thrown[0].headings):
                event.when.append(ConditionDraft("piece", "A", typed_value(axes[len(event.when)][0])))
            elif event.when:
                self.add_condition(step, event.when)
            else:
                event.when.append(asking.new_condition(None, self.context(step), ()))

    def follow_sentences(self) -> None:
        """An event that the user has not named is called after what it says."""
        for event, name in self._new_names().items():
            event.name = event.suggested = name

    def add_question(self) -> None:
        asked = [each for question in self.questions for each in question.named()]
        self.questions.append(QuestionDraft(TermDraft(self._unasked(asked) or self._other([]))))

    def set_mean(self, question: QuestionDraft, wanted: bool) -> None:
        """From a probability to an expected value, or back."""
        if wanted:
            step, question.mean, question.ask = self.last_steps[0], ReadingDraft(), None
            self.set_reading(step, question.mean, self._likeliest_mean(step))
        else:
            question.ask, question.mean = TermDraft(self._other(question.named())), None

    def add_given(self, question: QuestionDraft) -> None:
        question.given = TermDraft(self._other(question.named()))

    def join(self, question: QuestionDraft, term: TermDraft, joiner: type[And] | type[Or]) -> None:
        """All that `term` says so far, and or or one thing more."""
        more = TermDraft(self._other(question.named()))
        if term.of or term.negated or term.joiner is not joiner:
            _put(term, TermDraft(terms=[replace(term)], joiner=joiner))
        term.terms.append(more)

    def remove_term(self, bracket: TermDraft, term: TermDraft) -> None:
        """A bracket that is left with one term becomes that."""
        bracket.terms.remove(term)
        if len(bracket.terms) == 1:
            (last,) = bracket.terms
            _put(bracket, replace(last, negated=last.negated != bracket.negated))

    def term_options(self, term: TermDraft, *, inside: bool) -> dict[Choice, str]:
        """A term `inside` a bracket can become a bracket itself."""
        named = dict.fromkeys([*self.askable, *([term.of] if term.of else [])])
        options: dict[Choice, str] = {(each, False): isolated(name_of(each)) for each in named}
        options |= {(each, True): other_than(name_of(each)) for each in named}
        if len(self.events) < limits.MOST_EVENTS:
            options[New.EVENT] = "a new event…"
        return options | ({New.BRACKET: "a bracket ( … )"} if inside else {})

    def set_term(self, question: QuestionDraft, term: TermDraft, chosen: Choice, within: TermDraft | None) -> None:
        if chosen is New.BRACKET:
            self.join(question, term, Or if within and within.joiner is And else And)
        else:
            term.of, term.negated = (self.add_event(), False) if chosen is New.EVENT else chosen

    @contextmanager
    def _keeping_secrets(self) -> Iterator[None]:
        """A value that an edit would fill in from a secret piece is left for the user to type."""
        before = {reading: replace(reading) for reading, _ in self._readings()}
        yield
        for reading, steps in self._readings():
            if any(piece.secret for step in steps for piece in step.thrown):
                was = before.get(reading, ConditionDraft())
                if reading.kind == "count" and reading.key != was.key:
                    reading.text = ""
                elif isinstance(reading, ConditionDraft) and isinstance(was, ConditionDraft):
                    reading.values = reading.values if reading.values == was.values else ""

    def _own_reading(self, step: StepDraft) -> ConditionDraft | None:
        """What the rules already read from a large throw."""
        if len(step.thrown) <= MANY_PIECES or not step.conditions:
            return None
        own = step.conditions[0].read(self.context(step))
        return ConditionDraft.of_condition(own, ())

    def _unasked(self, asked: list[Named]) -> Named | None:
        """A game's only result is not worth asking about."""
        worth: list[Named] = self.askable if len(self.results) > 1 else [*self.events]
        return next((each for each in worth if each not in asked), None)

    def _other(self, asked: list[Named]) -> Named:
        """Something to ask about besides these: a new event, if need be."""
        return self._unasked(asked) or (self.add_event() if len(self.events) < limits.MOST_EVENTS else self.events[0])

    def _likeliest_mean(self, step: StepDraft) -> Asked:
        if any(each.add for each in self.steps):
            return "score", ""
        if any(rule.then is each for each in self.steps for rule in each.rules):
            return "throws", ""
        offered = asking.askable(self.context(step), phrases=False, numeric=True)
        return ("piece", "A") if len(step.thrown) == 1 and step.thrown[0].numbers else offered[0]


def _put(term: TermDraft, other: TermDraft) -> None:
    term.of, term.negated, term.terms, term.joiner = other.of, other.negated, other.terms, other.joiner
