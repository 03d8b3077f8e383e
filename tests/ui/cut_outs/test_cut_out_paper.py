import math
from collections import Counter

import pytest
from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter

from fairgames.files.presets import preset
from fairgames.files.ready_made import ready_made
from fairgames.lesson.papers.cut_outs import CutOut, cut_outs, has_cut_outs
from fairgames.ui.cut_outs.nets import NETS, folds_and_cuts
from fairgames.ui.cut_outs.paper import DRAWINGS, CutOutPaper
from fairgames.ui.cut_outs.spinners import EDGE, NAME, RIM, spinner_strips
from fairgames.ui.kit.answers import answers
from fairgames.ui.pieces.art import colour_in, polar
from fairgames.ui.window.papers import game_papers


def test_every_kind_has_a_drawing():
    assert set(DRAWINGS) == set(CutOut.__subclasses__())


@pytest.mark.parametrize("name", [game.name for game in ready_made() if has_cut_outs(preset(game.name))])
def test_a_ready_made_game_takes_few_pages_and_names_each_piece(name, fairground, saved):
    (game := fairground.model_of((rules := preset(name)).game)).adopt_rules(rules)
    pages = saved(CutOutPaper(game).make())
    assert len(pages) <= 2 + (name == "three-machines")
    assert [thing.title for thing in cut_outs(rules) if thing.title not in " ".join(pages)] == []


@pytest.mark.parametrize(("sides", "edges"), [(6, 12), (8, 12)])
def test_a_net_closes_with_one_fold_or_tab_at_each_edge(sides, edges):
    pairs = [pair for face in NETS[sides] for pair in zip(face, [*face[1:], face[0]], strict=True)]
    assert [math.dist(start[1:], end[1:]) for start, end in pairs] == pytest.approx([1] * 2 * edges)
    joints = Counter((start[0], end[0]) for start, end in pairs)
    assert all(count == joints[end, start] == 1 for (start, end), count in joints.items())
    folds, cuts = folds_and_cuts(sides, 100)
    tabs = edges - (sides - 1)
    assert (len(folds), len(cuts)) == (edges, 4 * tabs)


def test_a_spinner_is_drawn_with_true_angles(fairground):
    (strip,) = spinner_strips(*cut_outs(preset("unequal-spinner")), QSizeF(500, 700))
    image, box = QImage(500, 500, QImage.Format.Format_RGB32), QRectF(0, 0, 500, strip.height)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        strip.paint(painter, box)
    centre, band = box.adjusted(0, NAME, 0, 0).center(), (strip.height - NAME) / 2 - EDGE - 2 - RIM / 2
    for degrees, colour in ((2, "red"), (178, "red"), (182, "blue"), (298, "blue"), (302, "green"), (358, "green")):
        assert image.pixelColor((centre + polar(band, degrees)).toPoint()) == colour_in(colour)


def test_sheet_b_has_its_own_pieces(fairground, saved):
    fairground.custom.adopt_rules(preset("same-colour"))
    paper = CutOutPaper(fairground.custom)
    assert "There are 6." in saved(paper.make())[0]
    paper.make().options[0].keep(1)
    (page,) = saved(paper.make())
    assert ("Sheet B" in page, "2 red and 6 blue" in page, "There are 8." in page) == (True, True, True)


def test_each_group_can_have_its_own_set(fairground, saved):
    fairground.custom.adopt_rules(preset("same-colour"))
    make = game_papers(fairground, fairground.custom, "Play")[-1].make
    make().options[-1].keep(5)
    (page,) = saved(make())
    assert page.count("Bag, set 6") == 6


def test_a_secret_is_printed_only_when_asked_for_and_is_not_shown_while_hidden(fairground, saved):
    def offers():
        return {offer.name: offer for offer in game_papers(fairground, fairground.custom, "Play")}

    fairground.custom.adopt_rules(preset("mystery-bag"))
    answers().set_hidden(True)
    make = offers()["Cut-outs"].make
    assert "yellow" not in saved(make())[0]
    make().options[-1].keep(True)
    assert (make().concealed, saved(make())[0].count("yellow")) == (True, 3)
    assert not offers()["Cut-outs"].make().concealed
    fairground.custom.adopt_rules(preset("two-coins"))
    assert "Cut-outs" not in offers()
