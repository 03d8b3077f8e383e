"""A game's worksheet as the teacher arranges it. The choices are edits of the game, with their own undo history."""

from collections.abc import Iterator, Sequence
from textwrap import shorten
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QObject, QSettings, Signal, Slot
from PySide6.QtGui import QUndoStack

from fairgames.games.rules import Rules
from fairgames.games.worksheet import (
    AS_USUAL,
    LEVELS,
    MOST_ANSWERS,
    Answer,
    Level,
    QuestionChoice,
    Wording,
    WorksheetChoices,
)
from fairgames.lesson.papers.arranging import Offered, arranged, game_digest, left_out
from fairgames.lesson.papers.tasks.task import Setting, Task
from fairgames.models.kit.jobs import Runner
from fairgames.models.play.game import GameModel
from fairgames.models.play.undo import Activity
from fairgames.store.records import new_id

_LEVEL = "worksheet level"
_BEGINNING = 50


class WorksheetModel(QObject):
    """Which sheet is wanted, and its questions. Get it with `worksheet_of`."""

    changed = Signal()

    def __init__(self, game: GameModel[Any]) -> None:
        super().__init__(game)
        self.game = game
        self.level: Level = next((level for level in LEVELS if level == QSettings().value(_LEVEL)), "core")
        self._second_of: str | None = None
        self._setting, self._digest = Setting(), ""
        self._asked: tuple[Rules, Setting] | None = None
        self._usual: Sequence[Task] = ()
        self._runner = Runner(self)
        self._runner.produced.connect(self._take)
        game.rules_changed.connect(self.changed)
        game.library.copied.connect(self._follow)

    @property
    def second(self) -> bool:
        """Whether Sheet B is wanted. Another game opens on Sheet A."""
        return self._second_of == self.game.game_id

    @property
    def choices(self) -> WorksheetChoices:
        rules: Rules = self.game.rules
        return rules.worksheet

    @property
    def undo_stack(self) -> QUndoStack:
        return self.game.undo.of(Activity.WORKSHEET, self.game.game_id)

    @property
    def offered(self) -> list[Offered]:
        """Empty until they have been worked out."""
        return arranged(self._usual, self.choices, self._setting, self._digest) if self._usual else []

    @property
    def left_out(self) -> list[str]:
        return left_out(self._usual, self.choices, self._setting) if self._usual else []

    def setting(self, stage: int) -> Setting:
        return Setting(stage, self.level, self.second)

    def set_level(self, place: int) -> None:
        self.level = LEVELS[place]
        QSettings().setValue(_LEVEL, self.level)

    def set_sheet(self, place: int) -> None:
        self._second_of = self.game.game_id if place else None

    @Slot(str, str)
    def _follow(self, original: str, copy: str) -> None:
        if self._second_of == original:
            self._second_of = copy

    def refresh(self, stage: int) -> None:
        """Work out the questions that suit the game, unless that has been done."""
        rules = replace(self.game.rules, worksheet=WorksheetChoices(self.choices.goes))
        if (asked := (rules, self.setting(stage))) != self._asked or not (self._usual or self._runner.busy):
            if self._asked and replace(self._asked[0], worksheet=rules.worksheet) != rules:
                self._usual = ()
            self._asked = asked
            self._runner.start(_usual_tasks(*asked))

    @Slot(object)
    def _take(self, found: tuple[Setting, str, list[Task]]) -> None:
        self._setting, self._digest, self._usual = found
        self.changed.emit()

    def tick(self, offered: Offered, ticked: bool) -> None:
        """For this level only. All its other ticks are kept too, so that Sheet B and a redesign have the same."""
        level, pinned = self._setting.level, []
        for each in self.offered:
            choice, on = self.choices.of(each.task.id), ticked if each.task.id == offered.task.id else each.ticked
            if each.task.heading and each.task.id != offered.task.id:
                continue
            add, drop = (tuple(it for it in levels if it != level) for levels in (choice.add, choice.drop))
            text = choice.text if choice.own else shorten(each.usual.text, _BEGINNING, placeholder="…")
            pinned.append(
                replace(choice, add=(*add, level) if on else add, drop=drop if on else (*drop, level), text=text)
            )
        self._change(*pinned)

    def reword(self, offered: Offered, text: str) -> None:
        """With no `text`, the usual words come back."""
        choice, was = self.choices.of(offered.task.id), offered.usual.text
        others = tuple(wording for wording in choice.wordings if wording.was != was)
        wordings = (*others, Wording(was, text)) if text.strip() and text != was else others
        self._change(replace(choice, text=text) if choice.own else replace(choice, wordings=wordings), field="text")

    def set_answer(self, offered: Offered, text: str) -> None:
        self._answer(offered, [Answer(offered.basis, text, self._setting.second)] if text.strip() else [])

    def confirm(self, offered: Offered) -> None:
        """The teacher's earlier answer is still right, or else the usual one is."""
        self._answer(
            offered, [Answer(offered.basis, offered.stale.text if offered.stale else "", self._setting.second)]
        )

    def _answer(self, offered: Offered, given: list[Answer]) -> None:
        choice = self.choices.of(offered.task.id)
        others = [it for it in choice.answers if it.basis != offered.basis and (given or it != offered.stale)]
        self._change(replace(choice, answers=(*others, *given)[-MOST_ANSWERS:]), field="answer")

    def set_lines(self, offered: Offered, lines: int | None) -> None:
        """None leaves it to the page."""
        self._change(replace(self.choices.of(offered.task.id), lines=lines), field="lines")

    def set_goes(self, goes: int) -> None:
        self._put(replace(self.choices, goes=goes), "goes")

    def move(self, name: str, place: int) -> None:
        order = [it.task.id for it in self.offered if it.task.id != name]
        order.insert(place, name)
        self._put(replace(self.choices, order=tuple(order)))

    def add_own(self, place: int) -> str:
        choice, order = QuestionChoice(f"own {new_id()[:8]}", own=True), [it.task.id for it in self.offered]
        order.insert(place, choice.id)
        self._put(replace(self.choices, order=tuple(order), questions=(*self.choices.questions, choice)))
        return choice.id

    def remove_own(self, name: str) -> None:
        order = tuple(each for each in self.choices.order if each != name)
        questions = tuple(each for each in self.choices.questions if each.id != name)
        self._put(replace(self.choices, order=order, questions=questions))

    def reset(self) -> None:
        self._put(AS_USUAL)

    def _change(self, *changed: QuestionChoice, field: str = "") -> None:
        kept = {each.id: each for each in (*self.choices.questions, *changed)}.values()
        questions = tuple(each for each in kept if each != QuestionChoice(each.id))
        self._put(replace(self.choices, questions=questions), (changed[0].id, field) if field else None)

    def _put(self, choices: WorksheetChoices, field: object = None) -> None:
        """Raises `InputError` for what a file could not hold."""
        choices.check()
        self.game.set_rules(replace(self.game.rules, worksheet=choices), field, Activity.WORKSHEET)


def _usual_tasks(rules: Rules, setting: Setting) -> Iterator[tuple[Setting, str, list[Task]] | None]:
    from fairgames.lesson.papers.worksheet import usual_tasks

    yield setting, game_digest(rules, setting), (yield from usual_tasks(rules, setting))


def worksheet_of(game: GameModel[Any]) -> WorksheetModel:
    return game.findChild(WorksheetModel) or WorksheetModel(game)
