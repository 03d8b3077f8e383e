"""The players' tokens. Each has its own colour, shape and number."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPainterPath, QPixmap

from fairgames.games.devices import Outcome
from fairgames.ui.pieces import art
from fairgames.ui.pieces.art import INK, IVORY, SHADOW, Art, fill, letter, polygon, saved
from fairgames.ui.pieces.prizes import star

_COLOURS = ("#d92b20", "#2569c9", "#f7c52e", "#8e44ad", "#f58220", "#19b5b0")
_ICON_PIXELS = 96


def player_colour(player: int) -> QColor:
    return QColor(_COLOURS[player % len(_COLOURS)])


class TokenArt(Art):
    """The drawing of a token. Players count from 0."""

    def __init__(self, player: int) -> None:
        self.player = player

    def draw(self, painter: QPainter, outcome: Outcome | None, time: float) -> None:
        draw_token(painter, self.player, QPointF(), 96)


def token_icon(player: int) -> QIcon:
    picture = QPixmap(_ICON_PIXELS, _ICON_PIXELS)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        art.draw_in(painter, QRectF(picture.rect()), TokenArt(player))
    return QIcon(picture)


def draw_token(
    painter: QPainter, player: int, centre: QPointF, size: float, lift: float = 0, *, alone: bool = False
) -> None:
    """`lift` is how far it has hopped above its shadow, as a share of its size. One `alone` needs no number."""
    outline, colour = _outline(player), player_colour(player)
    with saved(painter):
        painter.translate(centre)
        painter.scale(size / 100, size / 100)
        painter.fillPath(outline.translated(5, 9), SHADOW)
        painter.translate(0, -100 * lift)
        fill(painter, None, INK, 14)
        painter.drawPath(outline)
        fill(painter, colour, IVORY, 8)
        painter.drawPath(outline)
        if alone:
            fill(painter, IVORY)
            painter.drawPolygon(star(5, 26, 11))
        else:
            letter(painter, str(player + 1), 0, 4 if player == 2 else 0, 50, art.legible_on(colour))


def _outline(player: int) -> QPainterPath:
    path = QPainterPath()
    corners = {2: polygon(3, 52).translated(0, 9), 3: polygon(4, 46), 4: polygon(6, 43, 30), 5: polygon(5, 44, 180)}
    if player in corners:
        path.addPolygon(corners[player])
        path.closeSubpath()
    elif player == 1:
        path.addRoundedRect(QRectF(-36, -36, 72, 72), 12, 12)
    else:
        path.addEllipse(QPointF(), 40, 40)
    return path
