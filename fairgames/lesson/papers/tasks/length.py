"""Keeps the usual worksheet to the two sides of one sheet, by leaving its least needed questions unticked."""

from collections.abc import Iterable, Sequence
from math import ceil

from msgspec.structs import replace

from fairgames.games.worksheet import Level
from fairgames.lesson.papers.parts import Content, Exercise, Opening, Pictured, Prose
from fairgames.lesson.papers.tasks.task import ONE_PROBABILITY, Task
from fairgames.sheets.diagrams.diagram import Grid, Tree, TwoWayTable
from fairgames.sheets.sheet import Listing

# In lines of handwriting. It is rough, and paper makes up the difference in the size of its type.
SIDE, TITLE = 33.5, 6.5
LETTERS_TO_A_LINE = 100
ALWAYS_TRIED = 6
# Those that a sheet can do without, the most wanted first.
SPARE = (
    "estimate",
    "tree",
    "probabilities",
    "own strategy",
    "fair price",
    "compare",
    "better estimate",
    "estimated frequency",
    "race favourite",
    "independent",
    "venn",
    "two-way table",
    "put back",
    "expected frequency",
    "at least once",
    "never",
    "complement",
    "fair test",
    "twice",
    "overdue",
    "pool",
)


# What makes Extension harder, for which it gives up the easier ones.
HARDER = ("tree", "put back", "at least once", "independent", "never", "twice")


def trimmed(tasks: Sequence[Task], opening: Sequence[Content], level: Level) -> list[Task]:
    wanted = [task for task in tasks if level in task.levels]
    kept = {task.id for task in wanted}.difference(SPARE)
    # The table of gains asks for them too, and the ablest can find just those that they need.
    if "expected value" not in kept and level != "extension":
        kept.add("probabilities")

    tables = {"probabilities", "expected value"}.intersection(task.id for task in wanted)

    def needless(task: Task, names: set[str]) -> bool:
        return task.id == ONE_PROBABILITY and bool(names & tables)

    def sides(names: set[str]) -> int:
        return _sides([it for it in wanted if it.id in names and not needless(it, names)], TITLE + _size(opening))

    most = max(2, sides(kept))
    spare = tuple(dict.fromkeys(("estimate", *HARDER, *SPARE))) if level == "extension" else SPARE
    for name in spare if most == 2 else spare[:ALWAYS_TRIED]:
        if sides(kept | {name}) <= most:
            kept.add(name)
    offered = (task for task in tasks if not needless(task, kept))
    return [it if it.id in kept else replace(it, levels=tuple(set(it.levels) - {level})) for it in offered]


def _sides(tasks: Iterable[Task], used: float) -> int:
    """No question is split, or parted from its heading."""
    sides, above = 1, 0.0
    for task in tasks:
        if task.heading:
            above = 1.4
            continue
        size, above = above + _text_size(task.text) + task.lines + _size(task.figures), 0
        sides, used = (sides, used + size) if used + size <= SIDE else (sides + 1, size)
    return sides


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
            return 1.35 * len(tree.ends) + 1.5
        case Pictured(diagram=Grid() as grid):
            return 1.25 * len(grid.squares) + 2
        case Pictured(diagram=TwoWayTable() as table):
            return 1.25 * len(table.rows) + 1.5
        case _:
            return 9
