from itertools import combinations

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QFontInfo, QFontMetricsF, QImage, QPainter

from fairgames.files.presets import preset
from fairgames.games.custom.faces import read_contents
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.go import Go
from fairgames.games.custom.pieces import PIECE_KINDS, Piece
from fairgames.games.custom.results import Result
from fairgames.games.custom.steps import Rule, Step
from fairgames.games.devices import Outcome, Wheel
from fairgames.ui.custom.scenes import spread_at
from fairgames.ui.kit.answers import answers
from fairgames.ui.kit.theme import poster_font
from fairgames.ui.pieces.art import RED, colour_called, polar
from fairgames.ui.pieces.devices import art_for
from fairgames.ui.pieces.dice import DieArt, sides_of
from fairgames.ui.pieces.kinds import picture_of, picture_of_piece
from fairgames.ui.pieces.spread import boxes_for, draw_spread

pytestmark = pytest.mark.usefixtures("gui")
FACED = [kind for kind in PIECE_KINDS if kind != "pegs"]
FELT = QRectF(0, 0, 400, 200)


def throwing(*thrown):
    step = Step("Throw", tuple((piece.name, count) for piece, count in thrown), (Rule((), "Done"),))
    return CustomGame("Test", tuple(piece for piece, _ in thrown), (step,), (Result("Done"),))


def table(rules, *shown):
    go = Go(rules).replay([shown] if shown else [])
    return spread_at(go)


def drawn(spread, time=1):
    image = QImage(FELT.size().toSize(), QImage.Format.Format_RGB32)
    image.fill(QColor("white"))
    with QPainter(image) as painter:
        draw_spread(painter, FELT, spread, time)
    return image


@pytest.fixture
def hidden(fairground):
    answers().set_hidden(True)
    yield
    answers().reveal()


@pytest.mark.parametrize("kind", FACED)
def test_each_face_of_each_kind_looks_different(kind):
    rules = throwing((Piece("it", kind, read_contents("3, 4, red, big prize, small prize")), 1))
    pictures = [drawn(table(rules)), *(drawn(table(rules, face)) for face in range(5))]
    assert all(one != other for one, other in combinations(pictures, 2))


@pytest.mark.parametrize("kind", FACED)
@pytest.mark.usefixtures("hidden")
def test_a_secret_piece_looks_the_same_whatever_it_holds(kind):
    one = Piece("it", kind, (("star", 1), ("moon", 9)), secret=True)
    other = Piece("it", kind, (("sun", 2), ("1", 1), ("2", 1), ("star", 40)), secret=True)

    def looks(piece, star):
        rules = throwing((piece, 1))
        moving = [drawn(table(rules, star), time) for time in (0.1, 0.3, 0.7, 1)]
        return [drawn(picture_of_piece(piece)), drawn(picture_of(rules)), drawn(table(rules)), *moving]

    assert looks(one, 0) == looks(other, 3)
    answers().reveal()
    assert looks(one, 0) != looks(other, 3)


@pytest.mark.parametrize("count", [1, 2, 5, 7, 23, 50])
def test_mixed_pieces_stay_on_the_felt_and_apart(count):
    bag, deck = Piece("bag", "bag", (("red", 60),)), Piece("deck", "cards")
    for thrown in ([(bag, count)], [(deck, count), (Piece("die", "die"), count)]):
        boxes = [box.adjusted(0.01, 0.01, -0.01, -0.01) for box in boxes_for(table(throwing(*thrown)), FELT)]
        assert all(map(FELT.contains, boxes))
        assert not any(one.intersects(other) for one, other in combinations(boxes, 2))
        assert sum(box.width() * box.height() for box in boxes) > 0.25 * 400 * 200


def test_sectors_are_drawn_to_size():
    image = drawn(table(throwing((Piece("it", "spinner", (("red", 3), ("blue", 1))), 1))))
    ring = [image.pixelColor((FELT.center() + polar(56, degrees + 0.5)).toPoint()) for degrees in range(360)]
    assert ring.count(RED) == pytest.approx(270, abs=8)
    assert ring.count(colour_called("blue")) == pytest.approx(90, abs=8)


def test_a_bag_shows_what_is_left():
    rules = throwing((Piece("bag", "bag", (("red", 2), ("blue", 4))), 2))
    sacks = [drawn(table(rules, *shown)[:1]) for shown in ((), (0, 0), (0, 1), (1, 0))]
    assert sacks[0] != sacks[1] != sacks[2] == sacks[3]


@pytest.mark.parametrize(
    ("faces", "sides"),
    [
        ({"4": 4, "0": 2}, 6),
        ({"1": 2, "2": 1, "3": 1}, 4),
        ({"1": 1, "2": 1, "3": 1, "4": 1, "5": 1, "6": 3}, 6),
        ({"1": 1, "2": 1, "3": 1, "4": 2}, 4),
    ],
)
def test_a_loaded_die_keeps_its_shape(faces, sides):
    assert sides_of(faces) == sides


def test_dice_of_different_sides_have_different_shapes():
    dice = [DieArt(dict(read_contents(f"1-{sides}"))) for sides in (4, 6, 8, 10, 12, 20)]
    assert all(one != other for one, other in combinations([drawn([(die, None)]) for die in dice], 2))


def test_the_colour_has_a_wheel_of_its_own():
    wheel = art_for(Wheel(100, (("red", 2), ("black", 3))))
    red, black = (drawn([(wheel, Outcome("48", colour))]) for colour in ("red", "black"))
    assert red != black
    assert red.copy(0, 0, 235, 200) == black.copy(0, 0, 235, 200)


@pytest.mark.parametrize("name", ["sweepstakes", "chuck-a-luck", "two-up", "duck-pond"])
def test_every_kind_of_game_has_a_picture(name):
    assert drawn(picture_of(preset(name))) != drawn([])


@pytest.mark.usefixtures("fairground")
def test_pieces_are_lettered_in_our_own_font_whose_digits_stand_in_line():
    font = poster_font(100)
    digits = [QFontMetricsF(font).tightBoundingRect(digit) for digit in "0123456789"]
    assert QFontInfo(font).family() == "Roboto Slab"
    assert all(abs(box.bottom()) < 4 and abs(box.top() - digits[0].top()) < 4 for box in digits)
