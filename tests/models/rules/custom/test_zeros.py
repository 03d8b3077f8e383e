"""What is said beside `odd` or `even` on a wheel with both 0 and 00."""

import pytest
from msgspec.structs import replace

from fairgames.models.rules.custom.as_read import values_as_read
from fairgames.models.rules.custom.conditions import ConditionDraft
from fairgames.models.rules.custom.context import Context
from tests.custom_games import typed


def die(faces):
    return typed(f'kind = "die", faces = "{faces}"', 1, '{ then = "Win" }').pieces[0]


WHEEL = die("0, 00, 1-36")


@pytest.mark.parametrize(
    ("condition", "said"),
    [
        (("piece", "A", "even"), "“even” takes 0, 2, 4, 6, …, 36, but not 00"),
        (("piece", "A", "Odd"), "“Odd” takes 1, 3, 5, 7, …, 35, but not 0 or 00"),
        (("piece", "A", "not odd"), "“not odd” takes 0, 00, 2, 4, …, 36"),
        (("count", "even", "1+"), "“even” takes 0, 2, 4, 6, …, 36, but not 00"),
        (("count", "7", "even"), ""),
        (("piece", "A", "1-12"), ""),
        (("piece", "B", "even"), ""),
    ],
)
def test_the_faces_taken_are_named(condition, said):
    assert values_as_read(ConditionDraft(*condition), Context((WHEEL, die("1-6")))) == said


@pytest.mark.parametrize("piece", [die("0-36"), die("00, 1-36"), replace(WHEEL, secret=True)])
def test_nothing_is_said_of_one_zero_or_of_a_secret(piece):
    assert not values_as_read(ConditionDraft("piece", "A", "even"), Context((piece,)))
