"""A decimal is shown as a decimal, in the region's notation, wherever a game is put into words or pictures."""

import re

import pytest

from fairgames.analysis.kinds import simulation
from fairgames.common.errors import InputError
from fairgames.common.region import use_locale
from fairgames.common.work import finish
from fairgames.fair.signs.plain_rules import prize_words
from fairgames.games.custom.go import Go
from fairgames.games.custom.readings import Reading, typed_reading
from fairgames.games.custom.values import Values
from fairgames.sheets.diagrams.forks import forks_of
from fairgames.sheets.diagrams.grid import grid_of
from fairgames.sheets.kinds import odds_sheets, simulated_sheet, theory_for
from fairgames.sheets.odds.result_bars import pools_of
from fairgames.sheets.words.conditions import values_words
from fairgames.sheets.words.custom import custom_rules
from fairgames.sheets.words.custom_play import results_chart, standing
from fairgames.sheets.words.goes import go_sentence, thrown_text
from fairgames.ui.custom.scenes import spread_at
from tests.analysis.exact.custom.making import game, solved
from tests.custom_games import typed
from tests.sheets.reading import all_words, facts, last, rows

HALVES = 'kind = "spinner", faces = "0.5, 1, 1.5"'


@pytest.fixture(params=[("en_GB", "."), ("de_DE", ",")], ids=lambda param: param[0])
def local(request):
    """Writes text in the region's notation. A semicolon stands for what parts a list."""
    name, mark = request.param
    use_locale(name)
    yield lambda text: re.sub(r"\.(?=[0-9])", mark, text).replace(";", "," if mark == "." else ";")
    use_locale("en_US")


def test_play(local):
    rules = game(HALVES, 2, "throws = 2 -> Split", "Again", add="0.5 * A + B", by="score")
    go = Go(rules).replay([(0, 2)])
    assert standing(go).progress.endswith(local("Score 1.75"))
    assert standing(go).detail == local("0.5 × A + B is 1.75.")
    assert go_sentence(go).startswith(local("Thrown: 0.5; 1.5. The score is 1.75."))
    assert [outcome.face for _, outcome in spread_at(go)] == [local("0.5"), local("1.5")]
    go = go.replay([(1, 1)])
    assert (standing(go).headline, go.ending.name) == (local("Split 3.25"), "Split 3.25")
    assert thrown_text(go) == local("0.5; 1.5 › 1; 1")
    assert results_chart(rules, {go.ending: 1}).ticks[-1] == local("Split 3.25")


def test_rules_in_words(local):
    said = custom_rules(game(HALVES, 2, 'total = "1.5, 2.5+" -> Win', "Lose"))
    assert local("three equal sectors, numbered 0.5; 1 and 1.5.") in said[0]
    assert local("If the total is 1.5 or 2.5 or more") in said[1]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (">2.5", "more than 2.5"),
        ("<2", "less than 2"),
        ("<=0.25", "0.25 or less"),
        ("at least 0.5", "at least 0.5"),
        ("-0.5 to 1.5", "-0.5 to 1.5"),
        ("0.5-2 by 0.5", "0.5 to 2 in steps of 0.5"),
        ("J-A", "J-A"),
        ("multiple of 0.5", "a multiple of 0.5"),
    ],
)
def test_values_in_words(local, text, said):
    assert values_words(Values(text)) == local(said)


@pytest.mark.parametrize(("each", "rounded"), [("0.05", True), ("0.10", False)])
def test_a_pay_that_may_be_rounded_says_so(each, rounded):
    rules = typed(HALVES, 2, '{ then = "Win" }', results=f'Win = {{ by = "total", each = {each} }}')
    assert custom_rules(rules)[-1].endswith("(to the nearest $0.01).") == rounded
    assert ("(to the nearest " in prize_words(rules, rules.results[0])) == rounded


def test_odds_and_simulation(local):
    rules = typed(HALVES, 2, '{ then = "Total" }', results='Total = { by = "total" }')
    sheet, totals = last(odds_sheets(rules, {})), [local(total) for total in ("1", "1.5", "2", "2.5", "3")]
    assert [row[0] for row in rows(sheet.listings[0])][:5] == [f"Total {total}" for total in totals]
    assert facts(sheet)["Mean of the values"] == "2"
    simulated = simulated_sheet(finish(theory_for(rules)), simulation(rules, 500, 1))
    assert local("Total 2.5") in all_words(simulated)
    assert not re.search(r"Total [0-9]+/|Fraction\(", all_words(sheet, simulated))


def test_the_grid(local):
    grid = finish(grid_of(game(HALVES, 2, 'product = "1+" -> Win', "Lose")))
    assert [heading.label for heading in grid.rows] == [local("0.5"), "1", local("1.5")]
    assert [square.text for square in grid.squares[0]] == [local("0.25"), local("0.5"), local("0.75")]


def test_a_tree_names_its_branches_by_decimal_totals(local):
    ends = '{ when = { total = "3.5" }, then = "Win" }, { when = { total = "2.5, 4" }, then = "Nothing" }'
    rules = typed('kind = "spinner", faces = "0.5-3 by 0.5"', 2, ends + ', { then = "Go" }')
    root, _ = finish(forks_of(rules))
    assert {fork.label.text for fork in root.forks} >= {local("3.5"), local("2.5 or 4")}


def test_many_decimal_values_share_round_bands(local):
    tenths = ", ".join(f"{number / 10}" for number in range(1, 101))
    odds = solved(f'kind = "spinner", faces = "{tenths}"', 1, "Split", by="A")
    pools = pools_of(odds.rules, odds.endings)
    assert [pool.short for pool in pools[:2]] == [local("0.1 to 0.5"), local("0.6 to 1")]
    assert [len(pool.endings) for pool in pools] == [5] * 20


def test_padded_faces_keep_their_names_and_stand_by_their_numbers():
    odds = solved('kind = "bag", faces = "001-100"', 1, "Split", by="A")
    assert [ending.name for ending in odds.endings] == [f"Split {number:03}" for number in range(1, 101)]
    assert odds.mean == 50_50
    assert pools_of(odds.rules, odds.endings)[0].short == "001 to 005"
    assert values_words(Values("007, 010-019")) == "007 or 010-019"


def test_a_formula_is_read_back_as_it_is_shown(local):
    reading = Reading("1.125 * A - 0.5")
    assert reading.shown == local("1.125 * A - 0.5")
    assert typed_reading(reading.shown) == reading
    assert typed_reading("0,5 * A") == typed_reading("0.5 * A") == Reading("0.5 * A")
    with pytest.raises(InputError, match="is not a number"):
        typed_reading("1,2,3 * A")
