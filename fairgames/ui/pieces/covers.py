"""Drawings that keep a secret: a cup over a hidden throw, and a face that could have come from any piece."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPainterPath

from fairgames.games.custom.faces import Face
from fairgames.games.devices import Outcome
from fairgames.ui.pieces import art
from fairgames.ui.pieces.art import BRASS, GOLD, INK, IVORY, RED, SHADOW, Art, disc, fill, letter
from fairgames.ui.pieces.spread import Shown


def covered(count: int = 1) -> list[Shown]:
    """A secret throw, which shows not even its kind of piece."""
    return [(CupArt(), None)] * count


def bare_faces(faces: Sequence[Face]) -> list[Shown]:
    return [(FaceArt(), Outcome(face.label)) for face in faces]


class CupArt(Art):
    """The drawing of an upturned cup, which is shaken and never lifted."""

    width = 90.0

    def draw(self, painter: QPainter, outcome: Outcome | None, time: float) -> None:
        shake = math.sin(7 * math.pi * time) * (1 - time)
        painter.translate(8 * shake, 0)
        fill(painter, SHADOW)
        painter.drawEllipse(QPointF(2, 37), 40, 8)
        painter.rotate(7 * shake)
        cup = QPainterPath(QPointF(-23, -36))
        cup.lineTo(23, -36)
        cup.lineTo(34, 32)
        cup.quadTo(0, 44, -34, 32)
        cup.closeSubpath()
        fill(painter, RED, RED.darker(170), 1.4)
        painter.drawPath(cup)
        fill(painter, RED.lighter(125), RED.darker(170), 1.4)
        painter.drawEllipse(QRectF(-23, -41, 46, 10))
        rim = QPainterPath(QPointF(-34, 31))
        rim.quadTo(0, 43, 34, 31)
        fill(painter, None, GOLD, 5)
        painter.drawPath(rim)
        fill(painter, GOLD, IVORY, 1.5)
        disc(painter, 17, 0, 1)
        letter(painter, "?", 0, 1, 25, INK)


class FaceArt(Art):
    """The drawing of a plain disc, which turns over to show a face."""

    width = 84.0

    def draw(self, painter: QPainter, outcome: Outcome | None, time: float) -> None:
        facing = math.cos(math.pi * time) if outcome else 1
        face = outcome.face if outcome and facing < 0 else "?"
        colour = art.colour_in(face) or IVORY
        painter.scale(max(0.03, abs(facing)), 1)
        fill(painter, SHADOW)
        disc(painter, 37, 1.5, 2.5)
        fill(painter, colour, BRASS, 3)
        disc(painter, 36)
        art.inscribe(painter, face, 0, 0, 36 if len(face) < 4 else 20, art.legible_on(colour), 58)
