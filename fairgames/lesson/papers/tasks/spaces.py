"""The sample space or the tree to fill in, with words that say what goes where."""

from collections.abc import Iterator, Sequence
from itertools import chain, count
from string import ascii_uppercase

from msgspec.structs import replace

from fairgames.games.worksheet import LEVELS, Level
from fairgames.lesson.papers.parts import Pictured
from fairgames.lesson.papers.tasks.study import MOST_ENDS, Study, is_simple
from fairgames.lesson.papers.tasks.task import EXTENSION, NO_LEVEL, Task
from fairgames.sheets.diagrams.diagram import Branch, Grid, Shade, Square, Tree
from fairgames.sheets.diagrams.words import sole_number
from fairgames.sheets.words.names import naming_of
from fairgames.sheets.words.readings import reading_words
from fairgames.sheets.words.values import all_of, quoted

# With fewer kinds, the rules list them already.
FEWEST_SHADED = 8


def space_tasks(study: Study) -> Iterator[Task]:
    diagram = study.diagram
    if isinstance(diagram, Tree):
        yield from tree_task(study, "tree", diagram)
    elif isinstance(diagram, Grid) and not diagram.secret:
        yield from (_two_pieces if diagram.down else _one_piece)(study, diagram)


def tree_task(study: Study, name: str, tree: Tree, opening: str = "") -> Iterator[Task]:
    if tree.secret or len(tree.levels) < 2 or len(tree.ends) > MOST_ENDS or (not study.game and study.outcomes):
        return
    # One that is both deep and wide would take a page to itself.
    levels: tuple[Level, ...] = NO_LEVEL if len(tree.levels) > 4 and len(tree.ends) > 8 else LEVELS
    asked = "Write a probability in each box. At the end of each path, write its result and its probability."
    if loops := any(end.back is not None for end in tree.ends):
        levels = EXTENSION if len(tree.levels) <= 2 else NO_LEVEL
        asked += " Where a path can loop back, divide by the probability of leaving the loop."
    elif study.level == "support":
        asked += " Multiply along the path. The first is done for you."
    if not all(is_simple(end.probability) or "/" not in end.product for end in tree.ends):
        asked += " You may give decimals."
        levels = levels if study.workable else NO_LEVEL
    shown = tree if study.key else _begun(tree) if study.level == "support" and not loops else _blank(tree)
    # What a pupil needs in order to begin is part of the question, not small print.
    figures = [Pictured(replace(shown, note=shown.note.replace(tree.premise, "").strip()), not study.key)]
    asked = " ".join(filter(None, [tree.premise, asked]))
    yield Task(name, f"Complete the tree diagram{opening}. {asked}", figures=figures, levels=levels)


def _blank(tree: Tree) -> Tree:
    return tree.blank() or tree


def _begun(tree: Tree) -> Tree:
    """With its first path filled in."""

    def begun(branches: Sequence[Branch]) -> list[Branch]:
        first, *others = branches
        return [replace(first, branches=first.branches and begun(first.branches)), *(it.blank() for it in others)]

    return replace(_blank(tree), branches=begun(tree.branches))


def _one_piece(study: Study, grid: Grid) -> Iterator[Task]:
    squares, case = [square for row in grid.squares for square in row], study.target
    if not case or len({square.text for square in squares}) < FEWEST_SHADED:
        return

    def shaded(square: Square) -> Square:
        lit = study.key and square.outcome and square.outcome.name == case.label
        return Square(text=square.text, shade=Shade.LIT if lit else Shade.PLAIN)

    shown = replace(grid, squares=[list(map(shaded, row)) for row in grid.squares], legend=(), note="")
    asked = f"Each square is one equally likely outcome. Shade those that give {quoted(case.label)}."
    ways = sum(1 for square in squares if square.outcome and square.outcome.name == case.label)
    yield Task("grid", asked, f"{ways} of the {len(squares)} squares.", figures=[Pictured(shown, not study.key)])


def _two_pieces(study: Study, grid: Grid) -> Iterator[Task]:
    squares, game = [square for row in grid.squares for square in row if square.possible], study.game
    assert game
    read = next((result.by for result in game.results if result.by), None) or sole_number(game, 0)
    if any(square.share for square in squares):
        asked = "In each square, write the probability of that pair."
        filled = [[replace(square, text="") for square in row] for row in grid.squares]
        written = [[square.share for square in row] for row in grid.squares]
    else:
        if read and all(square.text for square in squares):
            asked = f"In each square, write {reading_words(read, naming_of(game, 0))}."
            written = [[square.text for square in row] for row in grid.squares]
        else:
            codes = _codes([outcome.label for outcome in grid.outcomes])
            told = all_of([f"{code} for “{label}”" for label, code in codes.items()])
            asked = f"In each square, write its result: {told}."
            written = [[codes[it.outcome.label] if it.outcome else "" for it in row] for row in grid.squares]
        filled = [
            [replace(square, text=text) for square, text in zip(*rows, strict=True)]
            for rows in zip(grid.squares, written, strict=True)
        ]
    if len(squares) < sum(map(len, grid.squares)):
        asked += " A crossed square cannot happen."
    shown = replace(grid, squares=filled)
    if study.level == "support":
        asked += " The first row is done for you."
    if not study.key:
        shown = grid.blank() or grid
        if study.level == "support":
            first = [replace(square, text=text) for square, text in zip(shown.squares[0], written[0], strict=True)]
            shown = replace(shown, squares=[first, *shown.squares[1:]])
    yield Task("grid", f"Complete the sample space. {asked}", figures=[Pictured(shown, not study.key)])


def _codes(labels: Sequence[str]) -> dict[str, str]:
    """What is quick to write for each result: its initial, or else a letter in turn."""
    codes = {label: label[0].upper() for label in labels}
    if len(set(codes.values())) == len(codes) and all(map(str.isalnum, codes.values())):
        return codes
    return dict(zip(labels, chain(ascii_uppercase, map(str, count(1))), strict=False))
