"""The events and questions of a custom game's draft. They refer to its rows, so they follow whatever is renamed."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain
from typing import Self, TypeVar

from msgspec import field
from msgspec.structs import replace

from fairgames.common.errors import InputError, Nth, RulesError, at
from fairgames.common.names import same_name
from fairgames.common.words import counted, isolated
from fairgames.games.custom.checks import check_amount
from fairgames.games.custom.expressions import And, Expression, Name, Not, Or
from fairgames.games.custom.faces import name_key
from fairgames.games.custom.formulas import LETTERS
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.naming import with_every_colour
from fairgames.games.custom.pieces import Piece
from fairgames.games.custom.questions import Event, Question
from fairgames.games.custom.results import NOTHING, UNFINISHED
from fairgames.games.lists import quote
from fairgames.models.rules.custom.conditions import ConditionDraft, ReadingDraft, read_reading, read_when, when_drafts
from fairgames.models.rules.custom.context import Context
from fairgames.models.rules.custom.event_names import free_name, suggested_name
from fairgames.models.rules.custom.game import CustomDraft
from fairgames.models.rules.custom.one_each import ONE_EACH
from fairgames.models.rules.custom.pieces import PieceDraft
from fairgames.models.rules.custom.steps import ResultDraft, StepDraft, ThrowDraft
from fairgames.models.rules.custom.values import renamed
from fairgames.models.rules.draft import R, Row
from fairgames.sheets.words.conditions import all_of

T = TypeVar("T")


class EventDraft(Row):
    """An event as typed. While its `name` is the one `suggested`, it follows what the event says."""

    name: str
    when: list[ConditionDraft]
    step: StepDraft | None = None
    suggested: str = ""


Named = EventDraft | ResultDraft | str
"""What a question can name. A string is a result that is not listed, such as `Nothing`."""


def name_of(named: Named) -> str:
    return named if isinstance(named, str) else named.name.strip()


class TermDraft(Row):
    """A part of a question: the one thing that it is `of`, or else a bracket of `terms`, all joined the same way."""

    of: Named | None = None
    negated: bool = False
    terms: list["TermDraft"] = field(default_factory=list)
    joiner: type[And] | type[Or] = And

    @classmethod
    def of_expression(cls, expression: Expression, named: Mapping[str, Named]) -> "TermDraft":
        if isinstance(expression, Name):
            return cls(named.get(expression.name, expression.name))
        if isinstance(expression, Not):
            term = cls.of_expression(expression.operand, named)
            term = cls(terms=[term]) if term.negated else term
            term.negated = True
            return term
        return cls(terms=[cls.of_expression(each, named) for each in expression.operands], joiner=type(expression))

    def named(self) -> list[Named]:
        return [self.of] if self.of else [each for term in self.terms for each in term.named()]

    def read(self, name: Callable[[Named], str]) -> Expression:
        parts = (Name(name(self.of)),) if self.of else tuple(term.read(name) for term in self.terms)
        whole = self.joiner(parts) if len(parts) > 1 else parts[0]
        return Not(whole) if self.negated else whole


class QuestionDraft(Row):
    """A question as chosen, which has either `ask` or `mean`."""

    ask: TermDraft | None = None
    given: TermDraft | None = None
    mean: ReadingDraft | None = None

    def named(self) -> list[Named]:
        return [each for term in (self.ask, self.given) if term for each in term.named()]


class DraftWithQuestions(CustomDraft):
    """A custom game's draft with its events and questions.

    One that does not fit the game is left out of the rules, but stays here, and comes back when it fits again.
    """

    events: list[EventDraft] = field(default_factory=list)
    questions: list[QuestionDraft] = field(default_factory=list)

    @classmethod
    def of(cls, rules: CustomGame) -> Self:
        draft = super().of(rules)
        steps = {step.name: step for step in draft.steps}
        for event in rules.events:
            step = steps[event.step] if event.step else None
            throws = [draft.context(each).thrown for each in ([step] if step else draft.last_steps)]
            # "They are all the same" has no one meaning for throws of different sizes.
            thrown = throws[0] if len(set(map(len, throws))) == 1 else ()
            draft.events.append(EventDraft(event.name, when_drafts(event.when, thrown), step))
        for each in draft.events:
            each.suggested = draft._suggestion(each)
        named = {name_of(each): each for each in draft.askable}
        for question in rules.questions:
            ask, given = (TermDraft.of_expression(it, named) if it else None for it in (question.ask, question.given))
            draft.questions.append(QuestionDraft(ask, given, ReadingDraft.of(question.mean) if question.mean else None))
        return draft

    @property
    def askable(self) -> list[Named]:
        return [*self.events, *self.listed_results]

    @property
    def last_steps(self) -> list[StepDraft]:
        """Those that can end a go; or all, if none can."""

        def ends(step: StepDraft) -> bool:
            leads_on = all(isinstance(rule.then, StepDraft) for rule in step.rules)
            return not leads_on or all(rule.when for rule in step.rules)

        return list(filter(ends, self.steps)) or self.steps

    def step_of(self, event: EventDraft) -> StepDraft:
        """The step whose throw its sentence is worded for."""
        return event.step or self.last_step_for(*event.when)

    def last_step_for(self, *readings: ReadingDraft) -> StepDraft:
        last = self.last_steps
        suited = (step for step in last if all(each.is_valid(self.context(step)) for each in readings))
        return next(suited, last[0])

    def follow_faces(self, piece: PieceDraft, old: Piece, names: dict[str, str]) -> None:
        """Carry renamed faces of `piece` into what is asked of it. `names` are by `name_key`."""
        names = _swapped(old, piece.good) | names
        for reading, steps in self._readings() if names else ():
            letter = LETTERS.index(reading.text) if reading.kind == "piece" else None
            read = {it.piece for step in steps for at, (it, _) in enumerate(places_of(step)) if letter in (at, None)}
            if piece in read:
                # Another piece may still show the old name.
                kept = {word for other in read - {piece} for word in other.good.words}
                now = {was: f"{quote(was)}, {new}" if was in kept else new for was, new in names.items()}
                follow_renamed(reading, now)

    def follow_letters(self, step: StepDraft, before: list[tuple[ThrowDraft, int]], context: Context) -> None:
        """A letter stays with its piece when the throw changes, and never passes to another. `context` is as it was."""
        now = places_of(step)

        def moved(letter: re.Match[str]) -> str:
            was = LETTERS.index(letter[0].upper()) if letter[0].upper() in LETTERS else len(LETTERS)
            if was < len(before) and before[was] in now:
                return LETTERS[now.index(before[was])]
            taken = was < min(len(before), len(now))
            return LETTERS[-1] if taken else letter[0]

        for reading, steps in self._readings():
            if steps != [step]:
                continue
            if isinstance(reading, ConditionDraft) and (letters := _compared_with(reading, context)):
                reading.values = re.sub(rf"(?i)\b(?:{'|'.join(letters)})\b", moved, reading.values)
            if reading.kind in ("piece", "formula"):
                reading.text = re.sub(r"\b[A-Za-z]+\b", moved, reading.text)

    def left_out(self, rules: CustomGame) -> str:
        """What to say of the events and questions that `rules`, which it was read as, lack."""
        kept = {event.name for event in rules.events}
        gone = [f"the event “{isolated(name)}”" for name in map(self._namer(), self.events) if name not in kept]
        if lost := len(self.questions) - len(rules.questions):
            gone.append(counted(lost, "question"))
        return f"This change takes {all_of(gone)} off the Questions page. Undo puts that right." if gone else ""

    def rules(self) -> CustomGame:
        game = super().rules()
        if not self.events and not self.questions:
            return game
        name = self._namer()
        events = dict(_fitting(self.events, lambda event: self.read_event(replace(event, name=name(event)))))
        taken = {same_name(event.name) for event in events.values()}
        for number, result in enumerate(game.results, 1):
            if same_name(result.name) in taken:
                raise RulesError(f"There is already an event called “{result.name}”.", Nth("result", number), "name")
        named = {*events, *self.listed_results, NOTHING, UNFINISHED}
        asked = [question for question in self.questions if named.issuperset(question.named())]
        questions = dict(_fitting(asked, lambda question: self.read_question(question, name)))
        return replace(game, events=tuple(events.values()), questions=tuple(questions.values()))

    def read_event(self, event: EventDraft) -> Event:
        if event.step and event.step not in self.steps:
            raise RulesError("Its step has been removed.", "step")
        typed = [condition.typed() for condition in event.when]
        steps = [event.step] if event.step else self.last_steps
        when = _at_any(
            steps, lambda step: read_when(typed, Context(with_every_colour(self.context(step).thrown), self.scope))
        )
        return Event(event.name.strip(), when, event.step.name.strip() if event.step else None)

    def read_question(self, question: QuestionDraft, name: Callable[[Named], str] = name_of) -> Question:
        ask, given = (term.read(name) if term else None for term in (question.ask, question.given))
        if not (mean := question.mean):
            return Question(ask, given)

        def read(step: StepDraft) -> Question:
            with at("mean"):
                reading = read_reading(*mean.key, context := self.context(step, inside=False))
                check_amount(reading, context.thrown, context.scope, numeric=True)
            return Question(None, given, reading)

        return _at_any(self.last_steps, read)

    @property
    def _result_names(self) -> list[str]:
        return [NOTHING, UNFINISHED, *map(name_of, self.results)]

    def _other_names(self, *events: EventDraft) -> list[str]:
        return [*self._result_names, *(each.name for each in self.events if each not in events)]

    def _suggestion(self, event: EventDraft, taken: list[str] | None = None) -> str:
        """A name after what it says; or nothing, while it cannot be read."""
        with suppress(InputError):
            read = self.read_event(replace(event, name="?"))
            name = suggested_name(read, event.when, self.context(self.step_of(event)).thrown)
            return free_name(name, self._other_names(event) if taken is None else taken)
        return ""

    def _new_names(self) -> dict[EventDraft, str]:
        """For the events that the user has not named, and whose names no longer tell what they say."""
        unnamed = (event for event in self.events if event.name == event.suggested != self._suggestion(event, []))
        stale = [event for event in unnamed if self._suggestion(event) not in ("", event.name)]
        taken, names = self._other_names(*stale), {}
        for event in stale:
            names[event] = self._suggestion(event, taken)
            taken.append(names[event])
        return names

    def _namer(self) -> Callable[[Named], str]:
        """What everything is called once its name has followed the game's edits."""
        new = self._new_names()
        return lambda named: new[named] if isinstance(named, EventDraft) and named in new else name_of(named)

    def _readings(self) -> Iterator[tuple[ReadingDraft, list[StepDraft]]]:
        """Each that an event or a question has, with the steps whose throws it reads."""
        last = list(dict.fromkeys(source for step in self.last_steps for source in self.sources(step)))
        for event in self.events:
            yield from ((condition, self.sources(event.step) if event.step else last) for condition in event.when)
        yield from ((question.mean, last) for question in self.questions if question.mean)


def follow_renamed(reading: ReadingDraft, names: dict[str, str]) -> None:
    """Carry renamed faces into it."""
    if reading.kind in ("count", ONE_EACH):
        reading.text = renamed(reading.text, names)
    if reading.kind in ("piece", ONE_EACH) and isinstance(reading, ConditionDraft):
        reading.values = renamed(reading.values, names)


def places_of(step: StepDraft) -> list[tuple[ThrowDraft, int]]:
    """For each letter, its part of the throw and its place in that."""
    return [(part, place) for part in step.throw for place in range(part.count)]


def _compared_with(condition: ConditionDraft, context: Context) -> list[str]:
    """The A of `more than A`."""
    compared = condition.read(context).compared if condition.is_valid(context) else None
    return [letter for letter in compared.letters if letter in LETTERS] if compared else []


def _swapped(old: Piece, new: Piece) -> dict[str, str]:
    """One word typed over with another, in a list of faces or among a table's headings."""
    was, now = ({face.key: face for face in chain(*it.headings or [it.distinct])} for it in (old, new))
    gone, come = ([faces[key] for key in faces.keys() - others.keys()] for faces, others in ((was, now), (now, was)))
    if len(gone) == len(come) == 1 and gone[0].number is None:
        return {name_key(gone[0].written): come[0].written}
    return {}


def _fitting(rows: Sequence[R], read: Callable[[R], T]) -> Iterator[tuple[R, T]]:
    for row in rows:
        with suppress(InputError):
            yield row, read(row)


def _at_any(steps: Sequence[StepDraft], read: Callable[[StepDraft], T]) -> T:
    """At the first of these steps that it suits. If it suits none, the first one's fault is raised."""
    return next((found for _, found in _fitting(steps, read)), None) or read(steps[0])
