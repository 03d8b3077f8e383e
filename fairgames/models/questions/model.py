"""The model of the Questions page."""

from collections.abc import Iterator

from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer, Signal, Slot
from PySide6.QtGui import QUndoStack

from fairgames.analysis.exact.custom.joint import solve_joint
from fairgames.analysis.joint import JointDistribution
from fairgames.common.errors import Nth, RulesError
from fairgames.common.words import counted, isolated
from fairgames.common.work import Work
from fairgames.games.custom.expressions import names_in
from fairgames.games.custom.game import CustomGame, starter_game
from fairgames.models.custom.model import CustomModel
from fairgames.models.kit.jobs import Runner
from fairgames.models.odds.strategy import stated_strategy
from fairgames.models.play.undo import Activity
from fairgames.models.questions.draft import QuestionsDraft
from fairgames.models.questions.first import with_first_question
from fairgames.models.rules.checks import PATIENCE_MS
from fairgames.models.rules.custom.questions import EventDraft, name_of
from fairgames.models.rules.draft import Row
from fairgames.models.rules.editing import Editing, TypingRun
from fairgames.sheets.questions.answer import Answer, answer_to, hidden, unanswered
from fairgames.sheets.words.questions import in_words
from fairgames.sheets.words.stated import stated


class QuestionsModel(QObject):
    """The questions of the game in force, as they are edited, and the answer to the `chosen` one.

    It follows the game only while it is `watch`ed.
    """

    changed = Signal()
    """The draft, the choice of question or its faults."""
    answered = Signal()

    def __init__(self, game: CustomModel) -> None:
        super().__init__(game)
        self.game, self.strategy = game, stated_strategy(game)
        self.chosen = 0
        self._removal: tuple[list[Row], str] = [], ""
        self._counts: bool | None = None
        self._watched = False
        self._editing = Editing(QuestionsDraft.of(game.rules), game.rules)
        self._pair: tuple[str, str] | None = None
        self._solving: CustomGame | None = None
        self._joint: JointDistribution | None = None
        self._refusal = ""
        self._asked: object = None
        self._answer: Answer | None = None
        self._solver, self._writer = Runner(self), Runner(self)
        self._solver.produced.connect(self._take_joint)
        self._solver.failed.connect(self._take_refusal)
        self._writer.produced.connect(self._take_answer)
        self._patience = QTimer(self, singleShot=True, interval=PATIENCE_MS)
        self._patience.timeout.connect(self._forget_answer)
        game.rules_changed.connect(self._follow_rules)
        self.strategy.changed.connect(self._follow_strategy)

    @property
    def rules(self) -> CustomGame:
        return self._editing.rules

    @property
    def draft(self) -> QuestionsDraft:
        assert isinstance(self._editing.draft, QuestionsDraft)
        return self._editing.draft

    @property
    def faults(self) -> list[RulesError]:
        return self._editing.faults

    @property
    def undo_stack(self) -> QUndoStack:
        return self.game.undo.of(Activity.QUESTIONS, self.game.game_id)

    @property
    def busy(self) -> bool:
        return self._solver.busy or self._writer.busy

    @property
    def notice(self) -> str:
        """What went with the event that was last removed, until an event or a question is added or removed."""
        left, told = self._removal
        return told if left == [*self.draft.events, *self.draft.questions] else ""

    @property
    def offer(self) -> str:
        """The first question, for a game with none."""
        rules = with_first_question(self.rules)
        return f"What is {in_words(rules.questions[0], rules)}?"

    @property
    def comparable(self) -> list[str]:
        return [*(event.name for event in self.rules.events), *(result.name for result in self.rules.results)]

    @property
    def pair(self) -> tuple[str, str] | None:
        """The two to compare: those that the user has picked, or else the question's own."""
        if not self.rules.questions:
            return None
        question, names = self.rules.questions[self._in_force], self.comparable
        asked, events = [*names_in(question.ask), *names_in(question.given)], names[: len(self.rules.events)]
        # Someone who only asks about events did not make the results that a new game comes with.
        unasked = self.rules.results == starter_game().results and set(asked) <= set(events)
        wanted = [*(self._pair or ()), *asked, *(events if unasked else names)]
        found = list(dict.fromkeys(name for name in wanted if name in names))
        return (found[0], found[1]) if len(found) > 1 else None

    def answer(self, *, hide: bool = False) -> Answer | None:
        """None if there is no question."""
        if not self.rules.questions:
            return None
        if hide:
            return hidden(self.rules, self._in_force, self._answer)
        if self._refusal:
            return unanswered(self.rules, self._in_force, "?", f"{self._refusal} Simulate gives an estimate.")
        answer = self._answer or unanswered(self.rules, self._in_force, "…", "Working it out…")
        if self._answer:
            answer = replace(answer, words=stated(self._stated, answer.words))
        return self._without_refused(answer) if self.faults else answer

    def watch(self, watched: bool) -> None:
        self._watched = watched
        if watched:
            self._follow_rules()
            self._ask()
        elif self.busy:
            self._solver.stop()
            self._writer.stop()
            self._patience.stop()
            self._solving = self._asked = self._answer = None

    @Slot()
    def reload(self) -> None:
        """Show what is in force, without any edit that was refused."""
        before, rules = self.rules, self.game.rules
        if before.without_questions != rules.without_questions:
            self._answer = None
        if before.title != rules.title:
            self.chosen, self._pair, self._counts = 0, None, None
        elif len(rules.questions) > len(before.questions):
            # Undo has brought one back.
            back = (place for place, question in enumerate(rules.questions) if question not in before.questions)
            self.chosen = next(back, self.chosen)
        self._editing, self._removal = Editing(QuestionsDraft.of(rules), rules), ([], "")
        self._ask()

    @Slot(object)
    def read(self, run: TypingRun | None = None) -> None:
        """Put in force whatever has been done to the draft."""
        self.draft.follow_sentences()
        self._editing.read(run)
        self.game.set_rules(self.rules, run.visit if run else None, Activity.QUESTIONS)
        self._ask()

    @Slot()
    def take_offer(self) -> None:
        self.game.set_rules(with_first_question(self.rules), activity=Activity.QUESTIONS)

    def remove_event(self, event: EventDraft) -> None:
        if gone := self.draft.remove_event(event):
            told = f"Removed “{isolated(event.name)}”, and {counted(gone, 'question')} about it. Undo puts that right."
            self._removal = [*self.draft.events, *self.draft.questions], told

    def choose(self, place: int) -> None:
        self.chosen, self._pair = max(0, place), None

    def compare(self, first: str, second: str) -> None:
        self._pair = first, second

    @Slot(bool)
    def show_counts(self, counts: bool) -> None:
        """In the pictures, in place of probabilities."""
        self._counts = counts
        self._ask()

    @property
    def _in_force(self) -> int:
        """The draft may have a question more, which was refused."""
        return min(self.chosen, len(self.rules.questions) - 1)

    def _without_refused(self, answer: Answer) -> Answer:
        """What is in force for a refused sentence is not what the page shows, so nothing is answered from it."""
        draft, places = self.draft, {fault.place[0] for fault in self.faults if fault.place[-1:] not in ((), ("name",))}
        events = [event for number, event in enumerate(draft.events, 1) if Nth("event", number) in places]
        waiting = {
            place
            for place, question in enumerate(draft.questions)
            if Nth("question", place + 1) in places or not set(events).isdisjoint(question.named())
        }
        blank = unanswered(self.rules, self._in_force, "?", "It has no answer until what is marked below is put right.")
        if self.chosen in waiting or len(draft.questions) != len(self.rules.questions):
            answer = replace(blank, listed=answer.listed)
        lines = enumerate(zip(answer.listed, blank.listed, strict=False))
        answer = replace(answer, listed=[unknown if place in waiting else known for place, (known, unknown) in lines])
        return replace(answer, compared=()) if any(name_of(each) in (self.pair or ()) for each in events) else answer

    @Slot()
    def _follow_rules(self) -> None:
        if self._watched and self.game.rules != self.rules:
            self.reload()

    @property
    def _stated(self) -> CustomGame:
        """The rules as they stand typed, under the stated strategy."""
        rules = self.strategy.rules
        return rules if isinstance(rules, CustomGame) and self.game.rules == self.rules else self.rules

    @Slot()
    def _follow_strategy(self) -> None:
        if self._solving and self._solving.playing != self._stated.playing:
            self._answer = None
            if self._watched:
                self._ask()

    def _ask(self) -> None:
        self.chosen = max(0, min(self.chosen, len(self.draft.questions) - 1))
        if not self.rules.questions:
            self._solver.stop()
            self._writer.stop()
            self._solving = self._asked = self._answer = None
        elif (asked := (self._stated, self._in_force, self.pair, self._counts)) != self._asked:
            self._asked = asked
            self._writer.stop()
            if not self._patience.isActive():
                self._patience.start()
            if (observed := self._stated.observed) != self._solving:
                self._solving, self._joint, self._refusal = observed, None, ""
                self._solver.start(_result(solve_joint(observed)))
            self._write()
        self.changed.emit()
        self.answered.emit()

    def _write(self) -> None:
        if self._joint:
            work = answer_to(self._stated, self._joint, self._in_force, self.pair, counts=self._counts)
            self._writer.start(_result(work))

    @Slot(object)
    def _take_joint(self, joint: JointDistribution) -> None:
        self._joint = joint
        self._write()

    @Slot(str)
    def _take_refusal(self, refusal: str) -> None:
        self._refusal = refusal
        self._take_answer(None)

    @Slot(object)
    def _take_answer(self, answer: Answer | None) -> None:
        self._patience.stop()
        self._answer = answer
        self.answered.emit()

    @Slot()
    def _forget_answer(self) -> None:
        """Until now the last one has stayed, so that quick answers do not flicker."""
        self._take_answer(None)


def _result(work: Work[object]) -> Iterator[object]:
    yield (yield from work)
