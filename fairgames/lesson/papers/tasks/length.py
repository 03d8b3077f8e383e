"""Keeps the usual worksheet to the two sides of one sheet, by leaving its least needed questions unticked."""

from collections.abc import Iterable, Sequence
from math import ceil

from msgspec.structs import replace

from fairgames.games.worksheet import Level
from fairgames.lesson.papers.parts import Content, Exercise, Opening, Pictured, Prose
from fairgames.lesson.papers.tasks.task import Task
from fairgames.sheets.diagrams.diagram import Grid, Tree, TwoWayTable
from fairgames.sheets.sheet import Listing

# In lines of handwriting, less the title. It is rough, and paper makes up the difference in the size of its type.
TWO_SIDES = 56
LETTERS_TO_A_LINE = 95
# The first to go come first.
SPARE = (
    "pool",
    "overdue",
    "twice",
    "fair test",
    "complement",
    "never",
    "at least once",
    "expected frequency",
    "put back",
    "fair price",
    "two-way table",
    "venn",
    "compare",
    "independent",
    "race favourite",
)


def trimmed(tasks: Sequence[Task], opening: Sequence[Content], level: Level) -> list[Task]:
    ticked = {task.id: task for task in tasks if level in task.levels}
    for name in SPARE:
        if _size(opening) + sum(map(_task_size, ticked.values())) > TWO_SIDES:
            ticked.pop(name, None)
    return [it if it.id in ticked else replace(it, levels=tuple(set(it.levels) - {level})) for it in tasks]


def _task_size(task: Task) -> float:
    return 1.4 if task.heading else _text_size(task.text) + task.lines + _size(task.figures)


def _text_size(text: str) -> float:
    return 0.45 + 0.55 * sum(ceil(len(line) / LETTERS_TO_A_LINE) for line in text.split("\n"))


def _size(contents: Iterable[Content]) -> float:
    return sum(map(_content_size, contents))


def _content_size(content: Content) -> float:
    match content:
        case Opening():
            return 2 + sum(map(_text_size, filter(None, [*content.paragraphs, content.caution])))
        case Prose() | Exercise():
            return _text_size(content.text)
        case Listing():
            return 1.1 * (len(content.rows) + bool(content.total)) + 1.5
        case Pictured(diagram=Tree() as tree):
            return 1.25 * len(tree.ends) + 1.5
        case Pictured(diagram=Grid() as grid):
            return 1.2 * len(grid.squares) + 2
        case Pictured(diagram=TwoWayTable() as table):
            return 1.25 * len(table.rows) + 1.5
        case _:
            return 9
