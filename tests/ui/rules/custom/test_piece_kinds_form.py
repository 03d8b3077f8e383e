from PySide6.QtWidgets import QCheckBox

from tests.screen import find, settle


def test_a_galton_board_is_given_by_its_rows(hand):
    hand.pick("Piece thrown", "balls through pegs")
    hand.type("Galton board: rows of pegs", "4")
    assert hand.rules.pieces[0].weights == (1, 4, 6, 4, 1)
    hand.type("Galton board: rows of pegs", "x")
    hand.wait()
    assert hand.rules.pieces[0].rows == 4


def test_doors_are_a_list(hand):
    hand.pick("Piece thrown", "doors at random")
    hand.type("Doors: faces", "1-10")
    assert (hand.rules.pieces[0].kind, hand.rules.pieces[0].size) == ("doors", 10)


def test_a_throw_of_skill_can_be_marked_as_tried(hand):
    hand.pick("Piece thrown", "throws of skill")
    find(hand.page, "These are counts from a real trial", QCheckBox).click()
    settle()
    assert hand.rules.pieces[0].tried
