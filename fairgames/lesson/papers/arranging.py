"""A worksheet's questions, with the teacher's choices applied."""

import re
from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple

from msgspec.structs import replace

from fairgames.files.rules_file import rules_to_table
from fairgames.games.rules import Rules
from fairgames.games.worksheet import Answer, QuestionChoice, WorksheetChoices
from fairgames.lesson.papers.second_sheet import second_game
from fairgames.lesson.papers.tasks.task import Setting, Task, steps

OWN_LINES = 3
NO_ANSWER = "In your own words: no answer has been given for this sheet."
_NO_PART_OF_PLAY = "format", "title", "about", "worksheet", "questions", "items", "stall"


class Offered(NamedTuple):
    """A question as the teacher has it, whether it is `ticked`, and the `usual` one that it was made from.

    The teacher's `answer` is one given for this very `basis`. A `stale` one was for other words or other rules.
    """

    task: Task
    ticked: bool
    usual: Task
    basis: str
    answer: Answer | None
    stale: Answer | None
    unused_words: str
    """The teacher's words for it on a sheet where it reads otherwise."""

    @property
    def is_reworded(self) -> bool:
        return self.task.text != self.usual.text and not self.task.heading

    @property
    def has_other_numbers(self) -> bool:
        return _numbers(self.task.text) != _numbers(self.usual.text)

    @property
    def is_numbered(self) -> bool:
        return self.ticked and not self.task.heading and bool(self.task.text.strip())


def game_digest(rules: Rules, setting: Setting) -> str:
    """It changes with anything in the sheet's game that could change an answer."""
    table = rules_to_table(second_game(rules) if setting.second else rules)
    played = {name: it for name, it in table.items() if name not in _NO_PART_OF_PLAY}
    return _digest(f"{played} {setting.stage} {rules.worksheet.goes}")


def left_out(tasks: Sequence[Task], choices: WorksheetChoices, setting: Setting) -> list[str]:
    """How the questions begin that were ticked, but cannot be asked of this sheet's game."""
    asked = {task.id for task in tasks}
    return [it.text for it in choices.questions if setting.level in it.add and not (it.own or it.id in asked)]


def arranged(tasks: Sequence[Task], choices: WorksheetChoices, setting: Setting, game: str) -> list[Offered]:
    """With the teacher's own, in the teacher's order. One that has no place there follows what it usually does."""
    usual = {task.id: task for task in tasks}
    usual |= {it.id: Task(it.id, "", lines=OWN_LINES) for it in choices.questions if it.own}
    order = [name for name in dict.fromkeys(choices.order) if name in usual]
    place = 0
    for name in usual:
        if name not in order:
            order.insert(len(order) if choices.of(name).own else place, name)
        place = order.index(name) + 1
    return [_offered(usual[name], choices.of(name), setting, game) for name in order]


def _offered(usual: Task, choice: QuestionChoice, setting: Setting, game: str) -> Offered:
    worded = next((wording.now for wording in choice.wordings if wording.was == usual.text), "")
    text, level = choice.text if choice.own else worded or usual.text, setting.level
    basis = _digest(f"{game} {' '.join(text.split())}")
    answer = next((it for it in choice.answers if it.basis == basis), None)
    earlier = [it for it in choice.answers if it.text and it.second == setting.second]
    offered = Offered(
        replace(usual, text=text, lines=usual.lines if choice.lines is None else choice.lines),
        level in choice.add or (level in usual.levels and level not in choice.drop),
        usual,
        basis,
        answer,
        earlier[-1] if earlier and not answer else None,
        choice.wordings[-1].now if choice.wordings and not worded else "",
    )
    return offered._replace(task=replace(offered.task, answer=_answer(offered)))


def _answer(offered: Offered) -> str:
    """New words may ask something else, so the usual answer is never set under them unannounced."""
    usual = offered.usual
    if not offered.is_reworded:
        return usual.answer
    if offered.answer:
        return offered.answer.text.strip() or usual.answer
    if not usual.text or (offered.has_other_numbers and not usual.figures):
        return NO_ANSWER
    return steps(f"Reworded. This answers the usual words: “{' '.join(usual.text.split())}”", usual.answer)


def _numbers(text: str) -> list[str]:
    return sorted(re.findall(r"\d+", text))


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:10]
