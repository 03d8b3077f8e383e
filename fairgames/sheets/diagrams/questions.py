"""The pictures of a question, with what it asks for lit and what is not given greyed out."""

from collections.abc import Callable, Sequence
from fractions import Fraction

from msgspec.structs import replace

from fairgames.analysis.joint import JointDistribution
from fairgames.common.numbers import write_number
from fairgames.common.work import Work
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.questions import Question
from fairgames.sheets.diagrams.diagram import Branch, Diagram, Grid, Shade, Square, Tree
from fairgames.sheets.diagrams.focus import Focus
from fairgames.sheets.diagrams.games import sample_spaces
from fairgames.sheets.diagrams.sets import (
    Figures,
    Sets,
    events_table,
    piece_table,
    sets_of,
    venn_of,
    whole_number,
)
from fairgames.sheets.numbers import FINEST

MOST_ROWS, MOST_COLUMNS = 12, 10


def population(rules: CustomGame, joint: JointDistribution, question: Question) -> int | None:
    """The 2,000 of "of 2,000", as the question's pictures count. None if no number of a sensible size would do."""
    if not (ask := question.ask or question.given):
        return None
    return whole_number(rules, joint, sets_of(rules, joint, Focus(ask, question.given)).weights)


def question_diagrams(
    rules: CustomGame, joint: JointDistribution, question: Question, *, counts: bool = True
) -> Work[list[Diagram]]:
    """Those that are readable, the most telling first. An expected value has none."""
    if not question.ask:
        return []
    focus = Focus(question.ask, question.given)
    sets = sets_of(rules, joint, focus)
    figures = Figures(rules, joint, sets.weights, counts=counts)
    venn = venn_of(rules, sets, focus, figures)
    pair = sets if len(sets.members) == 2 else sets_of(rules, joint, focus, others=False)
    tables = [events_table(rules, pair, focus, figures)] if len(pair.members) == 2 else []
    # Other events would only make the grid and the tree finer than this question needs.
    rules = replace(rules, events=tuple(event for event in rules.events if event.name in focus.names), questions=())
    if rules.one_throw and len(rules.events) == len(focus.names):
        # So would rules whose results are not asked about.
        rules = replace(rules, steps=(replace(rules.steps[0], rules=()), *rules.steps[1:]))
    single = rules.one_throw and len(rules.thrown[0]) == 1
    # With one of each, its own table would hold only ones and noughts.
    if single and (piece := rules.thrown[0][0]).axes and (piece.chances or max(piece.weights) > 1):
        if len(piece.axes) > 2 or len(piece.axes[0]) > MOST_ROWS or len(piece.axes[1]) > MOST_COLUMNS:
            return [venn, *tables]
        table = piece_table(rules, piece, focus, Figures(rules, joint, piece.weights, counts=counts))
        # Headings such as "tea" and "no tea" came from a Venn diagram.
        of_sets = all(len(axis) == 2 and axis[1].endswith(f" {axis[0]}") for axis in piece.axes)
        return [venn, table] if of_sets else [table, venn]
    spaces: list[Diagram] = []
    for space in (yield from sample_spaces(rules, focus)):
        if isinstance(space, Grid):
            spaces.append(_shaded_grid(space, focus))
        elif tree := _shaded_tree(space, focus, sets, exact=joint.exact):
            spaces.append(tree if joint.outcomes or not figures.whole else _peopled(tree, figures.whole))
    if single and len(focus.names) > 1:
        return [venn, *tables, *spaces]
    return [*spaces[:1], venn, *tables, *spaces[1:]]


def _shaded_grid(grid: Grid, focus: Focus) -> Grid:
    def shaded(square: Square) -> Square:
        return replace(square, outcome=None, shade=focus.shade_of(square.outcome)) if square.outcome else square

    return replace(grid, squares=[list(map(shaded, row)) for row in grid.squares], legend=(), key=focus.key)


def _shaded_tree(tree: Tree, focus: Focus, sets: Sets, *, exact: bool) -> Tree | None:
    """None if it is cut short where some goes are still to fall inside the question, and others outside."""
    undrawn = dict.fromkeys(Shade, Fraction(0))
    for weight, shade in zip(sets.weights, sets.shades, strict=True):
        undrawn[shade] += Fraction(weight, sum(sets.weights))
    for end in tree.ends:
        if end.outcome:
            undrawn[focus.shade_of(end.outcome)] -= end.probability
    beyond, *others = [shade for shade, share in undrawn.items() if share > (0 if exact else FINEST)] or [Shade.PLAIN]
    if others:
        return None

    def shaded(end: Branch) -> Branch:
        return replace(end, shade=focus.shade_of(end.outcome) if end.outcome else beyond) if end.product else end

    return replace(tree, branches=_with_ends(tree.branches, shaded), key=focus.key, ends_heading="Events")


def _peopled(tree: Tree, people: int) -> Tree:
    """With how many of so many people reach each end, if those are all whole numbers."""
    if any(end.back is not None or end.probability * people % 1 for end in tree.ends):
        return tree

    def counted(end: Branch) -> Branch:
        count = write_number(end.probability * people)
        return replace(end, people=count, told=f"{end.told} That is {count} of {write_number(people)}.")

    return replace(tree, branches=_with_ends(tree.branches, counted), population=f"Of {write_number(people)}")


def _with_ends(branches: Sequence[Branch], change: Callable[[Branch], Branch]) -> list[Branch]:
    return [
        replace(branch, branches=_with_ends(branch.branches, change)) if branch.branches else change(branch)
        for branch in branches
    ]
