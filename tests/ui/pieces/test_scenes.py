from fractions import Fraction
from itertools import combinations, pairwise

import pytest
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from fairgames.files.presets import preset
from fairgames.games.custom.pieces import MOST_ROWS, Piece
from fairgames.ui.kit.theme import theme
from fairgames.ui.pieces.board import BoardScene, Token
from fairgames.ui.pieces.board_grid import Grid
from fairgames.ui.pieces.covers import bare_faces, covered
from fairgames.ui.pieces.doors import Door, DoorsScene
from fairgames.ui.pieces.figures import Figure, FiguresScene, PlayersScene, Seat
from fairgames.ui.pieces.galton import GaltonScene, bounce_path
from fairgames.ui.pieces.keeping import KeepScene
from fairgames.ui.pieces.kinds import faces_of, picture_of, picture_of_piece
from fairgames.ui.pieces.race_track import RaceScene
from fairgames.ui.pieces.scene_view import SceneView
from tests.ui.pieces.test_pieces import drawn

pytestmark = pytest.mark.usefixtures("gui")
BOX = QRectF(0, 0, 480, 300)
JUMPS = ((3, 11), (14, 4), (31, 29))
DIE = Piece("die", "die")


def painted(scene, time=1, box=BOX):
    image = QImage(box.size().toSize(), QImage.Format.Format_RGB32)
    image.fill(QColor("darkgreen"))
    with QPainter(image) as painter:
        scene.paint(painter, box, time)
    return image


def all_differ(images):
    return all(one != other for one, other in combinations(images, 2))


def dice(shown, kept):
    return KeepScene(faces_of([DIE] * len(shown), shown), [str(place + 1) for place in shown], kept)


@pytest.fixture
def view(qtbot, monkeypatch):
    monkeypatch.setattr(theme(), "animated", True)
    qtbot.addWidget(made := SceneView("Scene"))
    made.resize(480, 300)
    made.heard = []
    made.landed.connect(lambda: made.heard.append("landed"))
    made.chosen.connect(made.heard.append)
    with qtbot.waitActive(made):
        made.show()
        made.activateWindow()
    return made


MOVES = [
    (DoorsScene((Door("1", behind="car", opening=True),)), DoorsScene((Door("1", behind="car"),))),
    (BoardScene(30, JUMPS, [Token("A", 4, 0, 9, 14)]), BoardScene(30, JUMPS, [Token("A", 4)])),
    (BoardScene(100, (), [Token("A", 60, 0, 40)]), BoardScene(100, (), [Token("A", 60)])),
    (BoardScene(9, (), [Token("A", -2, 0, Fraction(7, 2))]), BoardScene(9, (), [Token("A", -2)])),
    (RaceScene(["2"], [3], 3, 0, 0), RaceScene(["2"], [3], 3, None, 0)),
    (GaltonScene(3, [1, 9, 8, 2], [1, 2] * 5), GaltonScene(3, [1, 9, 8, 2])),
    (FiguresScene([Figure("turn", "9", was="4")]), FiguresScene([Figure("turn", "9")])),
]


@pytest.mark.parametrize(("moving", "still"), MOVES)
def test_a_move_is_seen_and_ends_on_the_state(moving, still):
    assert moving.milliseconds > still.milliseconds == 0
    assert all_differ([painted(moving, time) for time in (0.1, 0.45, 1)])
    assert painted(moving, box=BOX).scaled(48, 30) == painted(still).scaled(48, 30)
    assert moving.told == still.told


@pytest.mark.parametrize("box", [QRectF(0, 0, 3, 2), QRectF(0, 0, 900, 40), QRectF(0, 0, 40, 600)])
@pytest.mark.parametrize(
    "scene",
    [
        BoardScene(1, ((1, 0),), [Token("A", 10**9, 0, -(10**9), 1)]),
        BoardScene(1_000, (), [Token("A", Fraction(1, 3), player, ahead=-5) for player in range(6)]),
        RaceScene([str(number) for number in range(40)], [100] * 40, 100, 3, 3),
        GaltonScene(1, [10**6, 0], [0] * 1_000, [0.5, 0.5]),
        GaltonScene(MOST_ROWS, [0] * (MOST_ROWS + 1)),
        PlayersScene([Seat("A" * 40, figures=[Figure("bank", None)])] * 6, 5),
    ],
)
def test_extremes_are_drawn_in_any_box(scene, box):
    assert painted(scene, 0.9, box) != painted(FiguresScene([]), 1, box)


@pytest.mark.parametrize("track", [1, 23, 30, 100, 1_000])
def test_the_track_winds_from_each_square_to_one_beside_it(track):
    grid = Grid(track, JUMPS, BOX)
    squares = [grid.square(number) for number in range(track + 1)]
    assert len({(round(each.x(), 3), round(each.y(), 3)) for each in squares}) == track + 1
    assert all(map(BOX.contains, squares))
    steps = {round(QLineF(one.center(), other.center()).length(), 3) for one, other in pairwise(squares)}
    assert steps <= {round(grid.wide, 3), round(grid.tall, 3)}


def test_a_hundred_squares_lie_in_tens():
    assert {Grid(100, JUMPS, QRectF(0, 0, width, 350)).across for width in (350, 500, 700)} == {10}


def test_a_value_off_the_board_is_not_taken_for_the_square_at_its_end():
    values = [-3, 0, 7, Fraction(15, 2), 30, 34]
    for jumps in (JUMPS, ()):
        assert all_differ([painted(BoardScene(30, jumps, [Token("A", value)])) for value in values])


def test_a_ball_bounces_one_way_in_each_row_and_ends_in_its_slot():
    for slot in range(MOST_ROWS + 1):
        path = bounce_path(MOST_ROWS, slot, slot)
        assert (path[0], path[-1], len(path)) == (0, slot, MOST_ROWS + 1)
        assert {after - before for before, after in pairwise(path)} <= {0, 1}
    assert len({tuple(bounce_path(4, 2, ball)) for ball in range(100)}) == 6


def test_each_state_of_a_door_looks_different():
    doors = [Door("1", **{state: True}) for state in ("offered", "picked", "dimmed")]
    doors += [Door("1", behind=prize) for prize in (None, "", "a car", "Goat", "Carrot")]
    assert all_differ([painted(DoorsScene((door,))) for door in doors])


def test_only_pieces_that_are_not_kept_tumble():
    assert painted(dice([4, 4], 0b11), 0.3) == painted(dice([4, 4], 0b11))
    assert painted(dice([4, 4], 0b01), 0.3) != painted(dice([4, 4], 0b01))


def test_a_face_can_be_shown_without_its_piece():
    from_bag, from_die = Piece("bag", "bag", (("red", 1), ("3", 9))).faces[1], DIE.faces[2]
    assert drawn(bare_faces([from_bag])) == drawn(bare_faces([from_die])) != drawn(covered())


def test_the_strip_says_whose_turn_it_is_and_keeps_a_secret():
    seats = [Seat("You", figures=[Figure("card", None)]), Seat("Computer", "Best")]
    assert PlayersScene(seats, 1).told == "You, card: secret. Computer, to play, Best"
    assert all_differ([painted(PlayersScene(seats, *state)) for state in ((0,), (1,), (None, 1))])


@pytest.mark.parametrize("name", ["snakes-and-ladders", "two-player-pig", "horse-race", "monty-hall"])
def test_a_picture_shows_more_than_the_pieces(name):
    rules = preset(name)
    assert drawn(picture_of(rules)) != drawn(picture_of_piece(rules.pieces[0], len(rules.thrown[0])))


def test_only_doors_on_offer_can_be_chosen_by_mouse_or_keys(view, qtbot):
    view.rest(DoorsScene((Door("1", offered=True), Door("2", behind="goat"), Door("3", offered=True))))
    first, second, third = view.buttons
    assert (second.accessibleName(), second.accessibleDescription()) == ("Door 2", "open, goat")
    for button in view.buttons:
        qtbot.mouseClick(button, Qt.MouseButton.LeftButton)
    first.setFocus()
    qtbot.keyClick(first, Qt.Key.Key_Right)
    assert third.hasFocus()
    qtbot.keyClick(third, Qt.Key.Key_Space)
    qtbot.keyClick(first, Qt.Key.Key_Return)
    assert view.heard == [0, 2, 2, 0]


def test_the_scene_alone_says_what_is_kept(view):
    view.rest(dice([4, 0], 0b01))
    view.buttons[1].click()
    assert ([button.isChecked() for button in view.buttons], view.heard) == ([True, False], [1])


def test_a_key_finishes_a_move_and_only_then_is_it_told(view, qtbot):
    view.rest(DoorsScene((Door("1"),)))
    view.play(MOVES[0][0], 60_000)
    assert view.moving
    assert "car" not in view.accessibleDescription() + view.buttons[0].accessibleDescription()
    qtbot.keyClick(view.windowHandle(), Qt.Key.Key_A)
    assert (view.moving, view.heard, view.accessibleDescription()) == (False, ["landed"], "Door 1: open, car.")


def test_without_animations_a_move_lands_at_once(view, monkeypatch):
    monkeypatch.setattr(theme(), "animated", False)
    view.play(MOVES[1][0])
    assert (view.moving, view.heard) == (False, ["landed"])


def test_a_view_keeps_no_stale_picture(view):
    images = []
    for counts in ([0, 0], [1, 0], [1, 1]):
        view.rest(RaceScene(["heads", "tails"], counts, 3))
        images.append(view.grab().toImage())
    assert all_differ(images)


def test_a_board_that_is_slow_to_draw_follows_the_first_paint(view, qtbot):
    view.rest(None)
    empty = view.grab().toImage()
    view.rest(BoardScene(1_000, ((3, 11),), [Token("You", 0)]))
    assert view.grab().toImage() == empty
    qtbot.waitUntil(lambda: view.grab().toImage() != empty)
