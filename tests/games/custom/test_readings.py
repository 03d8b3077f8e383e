import pytest

from fairgames.common.errors import InputError
from fairgames.games.custom.faces import make_face, read_contents
from fairgames.games.custom.pieces import Piece
from fairgames.games.custom.readings import READINGS, Reading, Seen
from fairgames.games.custom.state import State
from fairgames.games.custom.values import Values, is_prime


def faces(text):
    return [make_face(name, 1, card=False) for name in text.split(", ")]


@pytest.mark.parametrize(
    ("reading", "shown", "value"),
    [
        ("total", "3, -5, 00, 4", 2),
        ("Total", "red, blue", 0),
        ("product", "3, -5, red", -15),
        ("product", "red", None),
        ("highest", "-3, -5, red", -3),
        ("lowest", "ace of spades, 10 of clubs", 10),
        ("difference", "2, 9, 4", 7),
        ("alike", "king of spades, king of hearts, 13, 2", 3),
        ("alike", "0, 00", 1),
        ("different", "Red, red, 1, +1, blue", 3),
        ("run", "5, 3, 4, 4, 7, red", 3),
        ("run", "ace of clubs, 2 of clubs, 3 of clubs", 2),
        ("count heads", "heads, tails, Heads", 2),
        ("COUNT not 1-3", "1, 4, red", 2),
        ("count red", "2 of hearts, red, 2 of clubs", 2),
        ("a + b * c", "1, 2, 3", 7),
        ("-(A − B) × 2", "1, 5", 8),
        ("2A - 3(b + 1)", "5, 1", 4),
        ("a x b", "5, 3", 15),
        ("A + B", "1, red", None),
        ("7", "red", 7),
        ("score", "1", 40),
        ("throws", "1", 9),
    ],
)
def test_each_reading(reading, shown, value):
    assert Reading(reading).of(Seen(faces(shown), State(score=40, throws=9))) == value


@pytest.mark.parametrize(
    ("values", "held", "not_held"),
    [
        ("7, 11", "7, 11", "8, seven"),
        ("7 or 11", "7, 11", "8"),
        ("3 – 5", "3, 5", "2, 6"),
        ("-4 to -1", "-4, -1", "0, -5"),
        ("-4--1", "-4, -1", "0"),
        ("20+", "20, 900", "19, red"),
        ("7 or less", "7, -9", "8, 00"),
        ("more than 7", "8, 90", "7, red"),
        ("at least 10", "10, 11", "9"),
        ("> 9, <=2", "10, 2", "9, 3"),
        ("under 4 or over 10", "3, 11", "4, 10"),
        ("2 or below or 7 and above", "2, 7", "3, 6"),
        ("at most jack", "jack of clubs", "queen of clubs"),
        ("2, 3 and 12", "2, 3, 12", "4"),
        ("2, 3, and 12", "2, 3, 12", "4"),
        ("odd and prime", "odd and prime", "2, 9"),
        ("ODD", "-3, 1, odd, jack of clubs", "0, 00"),
        ("even", "0, -2", "00, 1"),
        ("prime", "2, 97", "1, 0, -7, 91"),
        ("multiple of 3", "0, -3, 9", "4"),
        ("not 1, red", "2, blue", "1, RED"),
        ("00", "00", "0"),
        ("face", "jack of clubs, king of hearts", "ace of clubs, 10 of hearts, 11"),
        ("black, heart", "2 of clubs, 2 of spades, 2 of hearts", "2 of diamonds"),
        ("aces, kings", "ace of clubs, king of hearts", "queen of clubs"),
        ("King of Spades", "king of spades", "king of clubs"),
        ("10-queen", "10 of clubs, queen of clubs", "king of clubs"),
        ("trick or treat", "Trick or treat", "neither"),
    ],
)
def test_each_value(values, held, not_held):
    assert all(map(Values(values).holds, faces(held)))
    assert not any(map(Values(values).holds, faces(not_held)))


@pytest.mark.parametrize(
    ("said", "plain"),
    [
        ("from 3 to 5", "3-5"),
        ("no more than 4", "0-4"),
        ("no fewer than 4", "4+"),
        ("divisible by 3", "multiple of 3"),
    ],
)
def test_other_ways_to_say_a_value(said, plain):
    assert list(map(Values(said).holds, range(9))) == list(map(Values(plain).holds, range(9)))


def test_primes():
    assert [n for n in range(5_000) if is_prime(n)] == [
        n for n in range(2, 5_000) if all(n % d for d in range(2, 71) if d < n)
    ]
    assert (is_prime(2**89 - 1), is_prime(3_825_123_056_546_413_051)) == (True, False)


@pytest.mark.parametrize(
    "text", ["", "count", "sum", "A +", "A // B", "A ** B", "A2", "A B", "A(B)", "()", "print(1)", "A+" * 200]
)
def test_what_is_not_a_reading_is_refused(text):
    with pytest.raises(InputError):
        Reading(text).check([Piece("die", "die")] * 2)


NEVER_OFFERED = ("comparison", "counter", "choice", "player")


@pytest.mark.parametrize(
    ("kind", "count", "offered"),
    [
        ("coin", 1, "piece score throws"),
        ("coin", 2, "alike different count piece score throws"),
        ("die", 2, " ".join(kind for kind in READINGS if kind not in ("top", "bottom", *NEVER_OFFERED))),
        ("die", 3, " ".join(kind for kind in READINGS if kind not in NEVER_OFFERED)),
    ],
)
def test_only_readings_that_make_sense_are_offered(kind, count, offered):
    assert [name for name, traits in READINGS.items() if traits.suits([Piece("it", kind)] * count)] == offered.split()


def test_faces_as_text():
    assert [name for name, _ in read_contents("00, -1 to 1, Big  win,, 2-3")] == [
        "00",
        "-1",
        "0",
        "1",
        "Big win",
        "2",
        "3",
    ]


def test_a_formula_of_words_is_told_what_a_formula_may_hold():
    with pytest.raises(InputError, match="A formula has only numbers"):
        Reading("total - 50%")


def test_every_kind_that_is_one_word_is_read_as_that_kind():
    one_word = set(READINGS) - {"count", "piece", "formula", "comparison", "counter", "top", "bottom"}
    assert {Reading(kind).kind for kind in one_word} == one_word
