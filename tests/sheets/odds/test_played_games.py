"""The Odds of the Library's games that are played."""

from fairgames.common.work import finish
from fairgames.files.presets import preset
from fairgames.sheets.diagrams.tree import tree_of
from fairgames.sheets.diagrams.words import outcomes_of
from fairgames.sheets.odds.choices import any_custom_sheets
from fairgames.sheets.odds.custom import named_endings


def sheet_of(name):
    return list(filter(None, any_custom_sheets(preset(name), {})))[-1]


def test_a_galton_board_opens_on_its_bell():
    assert sheet_of("galton-board").pictures[0].name == "Probabilities"


def test_loops_within_loops_get_no_tree():
    assert finish(tree_of(preset("random-walk"))) is None


def test_each_player_has_a_mark_of_their_own_and_each_column_a_heading():
    rules = preset("ring-of-dice").under(("Random", "Random"))
    assert len({it.key for it in outcomes_of(rules, named_endings(rules)).values()}) == 2
    assert all(finish(tree_of(rules)).headings)


def test_every_strategy_that_differs_only_in_its_number_is_marked():
    (chart,) = [it.drawing for it in sheet_of("higher-or-lower").pictures if it.name == "Other numbers"]
    assert len(chart.marks) == 2


def test_an_equal_of_best_is_equal_only_in_its_gain():
    assert sheet_of("pig").note.startswith("Hold at 20 has the same expected gain")
