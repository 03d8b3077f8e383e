from fractions import Fraction

import pytest

from fairgames.common.errors import InputError
from fairgames.files.rules_file import read_rules, write_rules
from fairgames.games.custom.readings import Reading, typed_reading
from fairgames.games.custom.results import read_value, value_text
from fairgames.sheets.words.custom import rule_words
from tests.analysis.exact.custom.making import COIN, DECK, DIE, game, numbered


@pytest.mark.parametrize(
    ("typed", "kept", "kind"),
    [
        ("Top  3", "top 3", "top"),
        ("bottom2", "bottom 2", "bottom"),
        ("Total-LOWEST + a", "total-lowest + A", "formula"),
        ("2total ÷ b", "2total ÷ B", "formula"),
        ("Count Heads - count Tails", "count Heads - count Tails", "formula"),
        ("(count 1-3) / 2", "(count 1-3) / 2", "formula"),
        ("count 1 - 3", "count 1 - 3", "count"),
        ("count x + 1", "count x + 1", "count"),
        ("count run, total", "count run, total", "count"),
    ],
)
def test_how_a_reading_is_kept(typed, kept, kind):
    assert (Reading(typed).text, Reading(typed).kind, Reading(kept)) == (kept, kind, Reading(typed))


def test_a_count_typed_as_a_formula_ends_at_the_sign():
    assert typed_reading("count heads / 2") == Reading("(count heads) / 2")


@pytest.mark.parametrize(
    ("when", "words"),
    [
        ('"top 2" = "10+"', "the total of the highest two is 10 or more"),
        ('"bottom 1" = 1', "the lowest number is 1"),
        ('"(total-lowest)/2" = "less than 7/3"', "(the total − the lowest number) ÷ 2 is less than 7/3"),
        ('"-2*(count 1-3)" = 0', "−2 × (the number showing 1 to 3) is 0"),
        ('B = "more than a"', "the second die shows more than the first die"),
        ('B = "not A"', "the second die does not show the same as the first die"),
        ('highest = "C+, 6"', "the highest number is at least the third die or 6"),
    ],
)
def test_it_is_told_in_words_and_reads_back(when, words):
    rules = game(DIE, 3, f"{when} -> Win", "Lose")
    assert rule_words(rules, 0, 0) == f"If {words}, you win $1."
    assert read_rules(write_rules(rules)) == rules


@pytest.mark.parametrize(
    ("piece", "when", "told"),
    [
        (DIE, '"top 4" = 9', "needs at least 4 pieces, and the throw has 3"),
        (DIE, '"top 0" = 9', "means nothing here|cannot be worked out"),
        (DIE, '"total // 2" = 1', "not a whole formula"),
        (DIE, '"1 / score" = 1', "at most 10,000 different values"),
        (numbered(100), '"1 / product" = 1', "at most 10,000 different values"),
        (COIN, '"total - 1" = 1', "“total” needs numbers"),
        (COIN, '"count heads / 2" = 1', r"in brackets: \(count heads\) / 2"),
        (COIN, 'B = "more than A"', "piece A shows none"),
        (DIE, 'B = "more than D"', "No face here is “more than D”"),
        (DIE, "B = '\"A\"'", "No face here is “A”"),
        (DIE, 'B = "between A and C"', "Write A to C"),
        (DIE, 'C = "A + B"', "Put the whole sum in a formula"),
        (DIE, 'C = "A - B"', "Put the whole sum in a formula"),
        (DIE, 'total = "7/11"', "put a comma between two values"),
        (DECK, 'B = "more than A"', "use a formula"),
    ],
)
def test_what_means_nothing_is_refused(piece, when, told):
    with pytest.raises(InputError, match=told):
        game(piece, 3, f"{when} -> Win", "Lose")


def test_the_score_cannot_be_halved_for_ever():
    with pytest.raises(InputError, match="ever finer parts"):
        game(DIE, 1, "Again", add="A - score / 2")


@pytest.mark.parametrize(("value", "text"), [(Fraction(-7, 3), "-7/3"), (Fraction(5, 2), "2.5"), ("1/2", "1/2")])
def test_a_value_with_no_decimal_is_kept_as_a_fraction(value, text):
    assert (value_text(value), read_value(text)) == (text, value)
