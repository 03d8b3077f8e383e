from xml.etree import ElementTree

import pytest
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtWidgets import QApplication

from fairgames.common.work import finish
from fairgames.files.presets import preset
from fairgames.sheets.kinds import diagrams_of
from fairgames.ui.diagrams.painting import diagram_height, paint_diagram
from fairgames.ui.diagrams.view import DiagramView
from fairgames.ui.kit.theme import DARK, LIGHT


@pytest.fixture(params=[0, 1], ids=["tree", "grid"])
def view(gui, qtbot, request):
    qtbot.addWidget(view := DiagramView("Diagram"))
    view.show_diagram(finish(diagrams_of(preset("same-colour")))[request.param])
    view.resize(620, 380)
    view.show()
    qtbot.waitUntil(lambda: bool(view.spots))
    return view


def test_pointing_at_a_result_lights_it_and_says_so(view, qtbot):
    plain, pointed = view.grab().toImage(), []
    view.pointed.connect(pointed.append)
    qtbot.mouseMove(view, next(spot for spot in view.spots if spot.name == "Different").box.center().toPoint())
    qtbot.waitUntil(lambda: pointed == ["Different"])
    assert view.grab().toImage() != plain
    view.light("A result that is not drawn")
    assert (view.grab().toImage(), pointed) == (plain, ["Different"])


def test_the_arrow_keys_go_through_the_results(view, qtbot):
    pointed = []
    view.pointed.connect(pointed.append)
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Right, Qt.Key.Key_Up, Qt.Key.Key_Escape):
        qtbot.keyClick(view, key)
    assert pointed == ["Same", "Different", "Same", None]


def test_it_is_described_copied_and_saved(view):
    assert "Same" in view.accessibleDescription()
    assert "/30" in view.accessibleDescription()
    unlit = view.picture()
    view.light("Same")
    view.copy()
    assert QApplication.clipboard().image() == unlit
    assert {"1st ball", "red", "Different"} <= {text.strip() for text in ElementTree.fromstring(view.svg()).itertext()}
    QApplication.clipboard().clear()


@pytest.mark.parametrize("name", ["craps", "two-up", "socks-in-the-dark", "heart-or-picture", "coin-race", "pig"])
@pytest.mark.parametrize(("width", "height", "colours"), [(490, 260, LIGHT), (900, None, DARK), (60, 40, LIGHT)])
def test_nothing_is_drawn_outside_its_box(gui, name, width, height, colours):
    whole = finish(diagrams_of(preset(name)))
    for diagram in (*whole, *(diagram.blank() for diagram in whole)):
        assert_inside_its_box(gui, diagram, width, height, colours)


def assert_inside_its_box(gui, diagram, width, height, colours):
    tall = height or int(diagram_height(diagram, gui.font(), 17, width))
    image = QImage(width + 40, tall + 40, QImage.Format.Format_RGB32)
    image.fill(QColor(colours.card))
    empty, box = image.copy(), QRectF(20, 20, width, tall)
    with QPainter(image) as painter:
        paint_diagram(painter, box, diagram, colours)
    assert image != empty
    with QPainter(image) as painter:
        painter.fillRect(box.adjusted(-3, -3, 3, 3), QColor(colours.card))
    assert image == empty


def test_a_trees_long_headings_are_not_cut_short(gui, qtbot):
    qtbot.addWidget(view := DiagramView("Diagram"))
    view.show_diagram(tree := finish(diagrams_of(preset("monty-hall").under("Switch")))[0])
    written = " ".join(filter(None, map(str.strip, ElementTree.fromstring(view.svg()).itertext())))
    assert {word for heading in tree.headings for word in heading.split()} <= set(written.split())
    assert "…" not in written
