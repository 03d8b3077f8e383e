"""A worksheet's questions, with the teacher's choices applied."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from fairgames.games.worksheet import QuestionChoice, WorksheetChoices
from fairgames.lesson.papers.tasks.task import Setting, Task

OWN_LINES = 3


class Offered(NamedTuple):
    """A question as the teacher has it, whether it is `ticked`, and the `usual` one that it was made from."""

    task: Task
    ticked: bool
    usual: Task

    @property
    def is_numbered(self) -> bool:
        return self.ticked and not self.task.heading and bool(self.task.text.strip())


def arranged(tasks: Sequence[Task], choices: WorksheetChoices, setting: Setting) -> list[Offered]:
    """With the teacher's own, in the teacher's order. One that has no place there follows what it usually does."""
    usual = {task.id: task for task in tasks}
    usual |= {it.id: Task(it.id, "", lines=OWN_LINES) for it in choices.questions if it.own}
    order = [name for name in dict.fromkeys(choices.order) if name in usual]
    place = 0
    for name in usual:
        if name not in order:
            order.insert(len(order) if choices.of(name).own else place, name)
        place = order.index(name) + 1
    return [_offered(usual[name], choices.of(name), setting) for name in order]


def _offered(usual: Task, choice: QuestionChoice, setting: Setting) -> Offered:
    text = next((wording.now for wording in choice.wordings if wording.was == usual.text), usual.text)
    task = replace(usual, text=text, lines=usual.lines if choice.lines is None else choice.lines)
    if choice.own:
        task = replace(task, text=choice.text, answer=choice.answer_b if setting.second else choice.answer)
    level = setting.level
    return Offered(task, level in choice.add or (level in usual.levels and level not in choice.drop), usual)
