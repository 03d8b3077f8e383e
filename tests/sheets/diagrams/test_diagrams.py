"""The diagrams are worked out apart from the solver, so each is held to it."""

from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import HealthCheck, given, settings
from msgspec.structs import replace

from fairgames.analysis.exact.custom.solve import solve_custom
from fairgames.common.work import finish
from fairgames.files.presets import custom_names, preset, preset_names
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.pieces import Piece
from fairgames.games.custom.readings import Reading
from fairgames.games.custom.results import Result
from fairgames.games.custom.steps import Condition, Rule, Step
from fairgames.games.custom.values import Values
from fairgames.sheets.diagrams.diagram import Grid, Tree
from fairgames.sheets.kinds import diagrams_of
from tests.analysis.exact.custom.making import DECK, DIE, game, numbered
from tests.custom_games import custom_games
from tests.quick_presets import quick_preset


def drawn(rules, kind):
    found = finish(diagrams_of(preset(rules) if isinstance(rules, str) else rules))
    return next(diagram for diagram in found if isinstance(diagram, kind))


def read(chance):
    """A fraction too long to read is written as a percentage."""
    return Fraction(chance) if "%" not in chance else float(chance.removeprefix("over ").removesuffix("%")) / 100


def shares(diagram):
    """By result, as a reader would add them up."""
    found = Counter()
    if isinstance(diagram, Tree):
        for end in diagram.ends:
            if end.product:
                found[end.outcome and end.outcome.name] += read(end.product)
        return found
    squares = [square for row in diagram.squares for square in row if square.possible]
    for square in squares:
        found[square.outcome.name] += read(square.share) if square.share else Fraction(1, len(squares))
    return found


def assert_forks_add_up(branches):
    assert sum(read(branch.chance) for branch in branches) == pytest.approx(1, abs=1e-3)
    for branch in branches:
        if branch.branches:
            assert_forks_add_up(branch.branches)


def assert_true(rules):
    chances = {ending.name: chance for ending, chance in finish(solve_custom(rules)).endings.items()}
    for diagram in finish(diagrams_of(rules)):
        found = shares(diagram)
        slack = 1e-3 if isinstance(found.total(), float) else 0
        undrawn = found.pop(None, 0)
        assert found.keys() <= chances.keys()
        assert all(-slack <= chance - found[name] <= undrawn + slack for name, chance in chances.items())
        if isinstance(diagram, Tree):
            assert_forks_add_up(diagram.branches)


@pytest.mark.parametrize("name", sorted(custom_names()))
def test_ready_made_games_are_drawn_truly(name):
    assert_true(quick_preset(name))


@settings(max_examples=50, suppress_health_check=list(HealthCheck))
@given(custom_games())
def test_any_game_is_drawn_truly(rules):
    lucky = tuple(piece if piece.traits.luck else replace(piece, kind="spinner") for piece in rules.pieces)
    assert_true(replace(rules, pieces=lucky))


def test_a_game_of_skill_has_only_a_tree_of_estimates():
    (tree,) = finish(diagrams_of(game('kind = "skill", faces = { hit = 1, miss = 2 }', 2, '"count hit" = 2 -> Win')))
    assert (tree.ends[0].working, tree.ends[0].product) == ("33% × 33%", "11%")
    assert "estimates" in tree.note


@pytest.mark.parametrize("name", preset_names())
def test_the_other_kinds_have_trees_that_add_up(name):
    trees = finish(diagrams_of(preset(name)))
    assert [shares(tree).total() for tree in trees] == [1] * len(trees) != []


def test_two_balls_without_replacement():
    assert [end.told for end in drawn("same-colour", Tree).ends] == [
        "red, then red: Same, 2/6 × 1/5 = 2/30.",
        "red, then blue: Different, 2/6 × 4/5 = 8/30.",
        "blue, then red: Different, 4/6 × 2/5 = 8/30.",
        "blue, then blue: Same, 4/6 × 3/5 = 12/30.",
    ]
    grid = drawn("same-colour", Grid)
    assert [[not square.possible for square in row].index(True) for row in grid.squares] == list(range(6))
    assert [(outcome.label, share) for outcome, share in grid.legend] == [("Same", "14/30"), ("Different", "16/30")]


def test_a_loaded_die_is_not_drawn_as_equal_squares():
    grid = drawn(game('kind = "die", faces = { "1" = 1, "2" = 3 }', 2, "Split", by="total"), Grid)
    assert [(square.text, square.share) for square in grid.squares[1]] == [("3", "3/16"), ("4", "9/16")]


def test_craps_has_loops_and_its_like_points_are_merged():
    tree = drawn("craps", Tree)
    assert [branch.label for branch in tree.branches] == ["2, 3 or 12", "7 or 11", "4 or 10", "5 or 9", "6 or 8"]
    again, _, loop = tree.branches[2].branches
    assert (again.label, again.working, again.product) == ("the same", "6/36 × 3/36 ÷ 1/4", "1/18")
    assert (loop.chance, loop.back) == ("27/36", 1)


def test_the_trees_of_chuck_a_luck_and_two_up():
    assert [216 * share for share in shares(drawn("chuck-a-luck", Tree)).values()] == [1, 15, 75, 125]
    assert shares(drawn("two-up", Tree)) == {"Heads": 31 / 64, "Tails": 31 / 64, "5 odds in a row": 1 / 32}
    assert drawn(replace(preset("two-up"), odds_limit=None), Tree).ends[-1].back == 0
    assert drawn(replace(preset("two-up"), odds_limit=20), Tree).ends[-1].remark == "and so on…"


def test_a_result_named_after_a_colour_has_that_colour():
    assert {outcome.name: outcome.key for outcome in drawn("unequal-spinner", Grid).outcomes} == {
        "Blue": 0,
        "Red": 1,
        "Green": 2,
    }


@pytest.mark.parametrize(
    "rules",
    [
        preset("birthdays"),
        preset("five-cards"),
        game(DIE, 100, "Split", by="total"),
        game(numbered(5_000), 2, "Split", by="A - B"),
        game(DECK, 13, "alike = 4 -> Win", "Again"),
        game('kind = "coin", faces = [1, -1]', 1, "score = 30 -> Win", "score = -20 -> Lose", "Again", add="A"),
        game(DIE, 1, 'score = "100+" -> Win', "Again", add="A"),
    ],
)
def test_what_is_too_large_has_no_diagram(rules):
    assert finish(diagrams_of(rules)) == []


@pytest.mark.parametrize("name", ["same-colour", "horse-race", "craps", "chuck-a-luck", "roulette"])
def test_a_blank_form_gives_no_answer(name):
    for diagram in finish(diagrams_of(preset(name))):
        blank = diagram.blank()
        assert "/" in repr(diagram)
        assert "/" not in repr(blank) + blank.description
        assert not blank.outcomes


def test_a_secret_piece_has_no_blank_form():
    assert {diagram.blank() for diagram in finish(diagrams_of(preset("mystery-bag")))} == {None}


@pytest.mark.parametrize(
    ("faces", "asked", "labels"),
    [
        ('"1-20"', "20", ["20", "not 20"]),
        ('"1-20"', "1", ["1", "not 1"]),
        ('"1-20"', "5, 9", ["5 or 9", "other"]),
        ('["none", "one", "two", "3 or more"]', '\\"3 or more\\"', ["3 or more", "none, one or two"]),
    ],
)
def test_the_rest_comes_last_and_not_never_stands_before_a_choice(faces, asked, labels):
    rules = game(f'kind = "spinner", faces = {faces}', 1, f'A = "{asked}" -> Win', 'throws = "1" -> Lose')
    assert sorted(labels) == sorted(found := [branch.label for branch in drawn(rules, Tree).branches])
    assert found[0] not in ("other", f"not {asked}")


@pytest.mark.parametrize("dice", [1, 4, 6])
def test_a_step_that_only_repeats_itself_keeps_the_fork_that_its_loop_comes_back_to(dice):
    def loops(branches, level=0):
        for branch in branches:
            yield from [] if branch.back is None else [(branch.back, level)]
            yield from loops(branch.branches, level + 1)

    six = Rule((Condition(Reading("A"), Values("6")),), "Win")
    again = Rule((), "Again")
    steps = Step("First", (("die", 1),), (six, again)), Step("Again", (("die", dice),), (again,))
    found = list(loops(drawn(CustomGame("Stuck", (Piece("die", "die"),), steps, (Result("Win"),)), Tree).branches))
    assert found
    assert all(back <= level for back, level in found)
