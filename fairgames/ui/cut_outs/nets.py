"""The net of a die: a cube or an octahedron, with a tab wherever two edges are glued."""

import math
from collections import Counter
from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter, QPolygonF

from fairgames.lesson.papers.cut_outs import Net
from fairgames.ui.cut_outs.pen import colour_of, cutting, label, solid
from fairgames.ui.paper.blocks import Strip

Corner = tuple[str, float, float]
"""A corner of the solid, by its letter, and where it lies in the net. An edge is 1 long."""

_RISE = math.sqrt(3) / 2
_TAB = 0.2


def _square(letters: str, x: float, y: float) -> list[Corner]:
    return list(zip(letters, (x, x + 1, x + 1, x), (y, y, y + 1, y + 1), strict=True))


def _triangle(letters: str, x: float, line: int, *, up: bool) -> list[Corner]:
    xs, lines = ((x + 0.5, x + 1, x), (0, 1, 1)) if up else ((x, x + 1, x + 0.5), (0, 0, 1))
    return list(zip(letters, xs, ((line + each) * _RISE for each in lines), strict=True))


NETS = {
    6: [
        *(_square(letters, x, 1) for x, letters in enumerate(("abfe", "bcgf", "cdhg", "daeh"))),
        _square("adcb", 1, 0),
        _square("fghe", 1, 2),
    ],
    8: [
        *(_triangle(letters, x, 1, up=False) for x, letters in enumerate(("abd", "bce", "caf"))),
        *(_triangle(letters, x + 0.5, 1, up=True) for x, letters in enumerate(("bed", "cfe", "adf"))),
        _triangle("acb", 1, 0, up=True),
        _triangle("def", 0.5, 2, up=False),
    ],
}
"""The corners of each face, clockwise."""
_EDGE_POINTS = {6: 66, 8: 80}


def net_strips(net: Net, page: QSizeF) -> Iterator[Strip]:
    faces, edge = NETS[len(net.labels)], _EDGE_POINTS[len(net.labels)]
    tall = max(y for face in faces for _, _, y in face)
    for _ in range(net.copies):
        yield Strip(edge * (tall + 2 * _TAB) + 6, partial(_paint, net, edge))


def folds_and_cuts(sides: int, edge: float) -> tuple[list[QLineF], list[QLineF]]:
    """Of two edges that meet only once the net is folded, the first gets a tab."""
    edges = [pair for face in NETS[sides] for pair in zip(face, [*face[1:], face[0]], strict=True)]
    shared, met = Counter(map(frozenset, edges)), set[frozenset[str]]()
    folds, cuts = list[QLineF](), list[QLineF]()
    for start, end in edges:
        line, joint = QLineF(QPointF(*start[1:]) * edge, QPointF(*end[1:]) * edge), frozenset((start[0], end[0]))
        inner = shared[frozenset((start, end))] > 1
        if joint not in met:
            folds.append(line)
            if not inner:
                out = QPointF(line.dy(), -line.dx()) * _TAB
                near, far = line.pointAt(1.3 * _TAB) + out, line.pointAt(1 - 1.3 * _TAB) + out
                cuts += QLineF(line.p1(), near), QLineF(near, far), QLineF(far, line.p2())
        elif not inner:
            cuts.append(line)
        met.add(joint)
    return folds, cuts


def _paint(net: Net, edge: float, painter: QPainter, box: QRectF) -> None:
    faces = NETS[len(net.labels)]
    wide = edge * max(x for face in faces for _, x, _ in face)
    painter.translate(box.center().x() - wide / 2, box.top() + _TAB * edge + 2)
    for face, text in zip(faces, net.labels, strict=True):
        corners = [QPointF(x, y) * edge for _, x, y in face]
        middle, side = sum(corners, QPointF()) / len(face), edge * (0.72 if len(face) == 4 else 0.36)
        if (colour := colour_of(text) or colour_of(net.title)) is not None:
            solid(painter, 2, colour)
            painter.drawPolygon(QPolygonF([middle + (corner - middle) * 0.84 for corner in corners]))
        room = QRectF(0, 0, side, side)
        room.moveCenter(middle)
        label(painter, room, text, 28 if len(text) <= 3 else 14, loose=True)
        if face is faces[3]:
            label(painter, QRectF(room.left(), middle.y() + 0.42 * side, side, 7), net.title, 6, bold=False)
    folds, cuts = folds_and_cuts(len(faces), edge)
    solid(painter)
    painter.drawLines(folds)
    cutting(painter)
    painter.drawLines(cuts)
