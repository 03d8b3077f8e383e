import pytest

from fairgames.games.custom.readings import Reading
from fairgames.games.custom.steps import Condition
from fairgames.games.custom.values import Values
from fairgames.sheets.words.conditions import when_heading, when_words
from fairgames.sheets.words.names import naming_of
from tests.custom_games import typed

DIE, COIN, CARDS = 'kind = "die"', 'kind = "coin"', 'kind = "cards"'
BAG = 'kind = "bag", faces = { red = 3, blue = 3, green = 3 }'
TABLE = 'kind = "bag", faces = { red = [1, 2], blue = [1, 2] }'


def condition(reading, values):
    return Condition(Reading(reading), Values(values))


@pytest.mark.parametrize(
    ("piece", "count", "when", "told"),
    [
        (DIE, 3, 'total = "2, 7, 11"', "the total is 2, 7 or 11"),
        (DIE, 2, 'highest = "1-4"', "the higher number is from 1 to 4"),
        (DIE, 3, 'highest = "not 1-4"', "the highest number is anything but 1 to 4"),
        (DIE, 3, '"A * B - C" = "multiple of 3"', "A × B − C is a multiple of 3"),
        (DIE, 3, '"A - (B - C)" = 0', "A − (B − C) is 0"),
        (DIE, 3, '"A / (B * C)" = 1', "A ÷ (B × C) is 1"),
        (DIE, 3, '"-(A + B) * -C" = 1', "−(A + B) × (−C) is 1"),
        (DIE, 3, "throws = 22", "this is the 22nd roll"),
        (DIE, 3, "alike = 3", "all three show the same number"),
        (DIE, 3, "different = 3", "they are all different"),
        (DIE, 3, "alike = 2", "exactly two show the same number"),
        (DIE, 5, "alike = 2", "two show the same number but no three do"),
        (DIE, 5, "alike = 3, different = 2", "you have three of a kind and a pair"),
        (DIE, 5, "alike = 2, different = 4", "you have a pair, and no other match"),
        (DIE, 3, '"count 6" = "not 0"', "at least one shows 6"),
        (DIE, 3, '"count 5, 6" = 0', "none shows 5 or 6"),
        (DIE, 4, '"count odd" = "2+"', "at least two show odd numbers"),
        (DIE, 1, 'A = "2-4"', "it shows a number from 2 to 4"),
        (COIN, 3, '"count heads" = "at most 1"', "at most one shows heads"),
        (CARDS, 2, '"count hearts, ace" = 2', "both are hearts or aces"),
        (CARDS, 1, 'A = "not ace"', "it is not an ace"),
        (BAG, 2, '"count red" = 1, "count blue" = 1', "one is red and the other is blue"),
        (BAG, 3, '"count red" = 1, "count blue" = 2', "one is red and the other two are blue"),
        (BAG, 3, '"count red" = 1, "count blue" = 1', "exactly one is red and exactly one is blue"),
        (BAG, 2, '"count red" = 0', "neither is red"),
        (BAG, 2, "alike = 2", "they are the same colour"),
        # One ball may be both, so there need be no "other".
        (TABLE, 2, '"count red" = 1, "count 2" = 1', "exactly one is “red” and exactly one is 2"),
    ],
)
def test_conditions_read_as_in_a_textbook(piece, count, when, told):
    rules = typed(piece, count, f'{{ when = {{ {when} }}, then = "Win" }}')
    assert when_words(rules.steps[0].rules[0].when, naming_of(rules, 0)) == told


def test_only_the_heading_of_a_lone_piece_has_no_subject():
    when = [condition("A", "red"), condition("throws", "2")]
    assert when_heading(when, 1) == "red and this is the second throw"
    assert when_heading(when[:1], 2) == "A is red"
