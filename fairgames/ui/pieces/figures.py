"""Counters as large figures, and the strip of players that shows whose turn it is."""

import math
from collections.abc import Sequence

from msgspec import Struct
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from fairgames.ui.pieces import art
from fairgames.ui.pieces.art import BRASS, GOLD, INK, IVORY, SHADOW, TAN, fill, letter, saved, shape
from fairgames.ui.pieces.prizes import draw_rosette
from fairgames.ui.pieces.scene import Scene, inside
from fairgames.ui.pieces.spread import places
from fairgames.ui.pieces.tokens import draw_token

_SLATE = QColor("#1b2620")
_QUIET = QColor("#665747")
_TILE = 140.0
_NAMING = 290.0
_COLUMN = 95.0


class Figure(Struct, frozen=True):
    """A counter's value, which is None while it is secret. In the move it turns over from what it `was`."""

    name: str
    value: str | None
    player: int | None = None
    was: str | None = None

    @property
    def told(self) -> str:
        whose = "" if self.player is None else f" of player {self.player + 1}"
        return f"{self.name}{whose}: {'secret' if self.value is None else self.value}"

    @property
    def changes(self) -> bool:
        return self.value is not None and self.was not in (None, self.value)


class FiguresScene(Scene, frozen=True):
    """Figures on slates, in rows."""

    figures: Sequence[Figure]

    @property
    def told(self) -> str:
        return ", ".join(figure.told for figure in self.figures)

    @property
    def milliseconds(self) -> int:
        return _turning(self.figures)

    def paint_action(self, painter: QPainter, box: QRectF, time: float) -> None:
        for figure, place in zip(self.figures, places([_TILE] * len(self.figures), box), strict=True):
            with inside(painter, place):
                fill(painter, _SLATE, BRASS, 2.5)
                painter.drawRoundedRect(QRectF(5 - _TILE / 2, -46, _TILE - 10, 92), 12, 12)
                owned = figure.player is not None
                if figure.player is not None:
                    draw_token(painter, figure.player, QPointF(23 - _TILE / 2, -28), 26)
                letter(painter, figure.name, 13 if owned else 0, -28, 19, IVORY, _TILE - (54 if owned else 26))
                _value(painter, figure, QPointF(0, 13), GOLD, _TILE - 26, time)


class Seat(Struct, frozen=True):
    """A player, with a line about them and their own counters."""

    name: str
    note: str = ""
    figures: Sequence[Figure] = ()


class PlayersScene(Scene, frozen=True):
    """The players side by side. The one whose `turn` it is has a bright card and a pointer."""

    seats: Sequence[Seat]
    turn: int | None = None
    winner: int | None = None

    @property
    def told(self) -> str:
        lines = []
        for place, seat in enumerate(self.seats):
            standing = "the winner" if place == self.winner else "to play" if place == self.turn else ""
            lines.append(", ".join(filter(None, [seat.name, standing, seat.note, *(it.told for it in seat.figures)])))
        return ". ".join(lines)

    @property
    def milliseconds(self) -> int:
        return _turning([figure for seat in self.seats for figure in seat.figures])

    def paint_action(self, painter: QPainter, box: QRectF, time: float) -> None:
        widths = [_NAMING + _COLUMN * len(seat.figures) + 40 for seat in self.seats]
        for player, (width, place) in enumerate(zip(widths, places(widths, box), strict=True)):
            with inside(painter, place):
                self._card(painter, player, QRectF(26 - width / 2, -45, width - 34, 90), time)

    def _card(self, painter: QPainter, player: int, card: QRectF, time: float) -> None:
        seat, bright = self.seats[player], player == (self.turn if self.winner is None else self.winner)
        fill(painter, SHADOW)
        painter.drawRoundedRect(card.translated(2, 3), 16, 16)
        fill(painter, IVORY if bright else _SLATE, GOLD if bright else BRASS.darker(130), 6 if bright else 2)
        painter.drawRoundedRect(card, 16, 16)
        if bright and self.winner is None:
            fill(painter, GOLD, INK, 2)
            painter.drawPolygon(shape((-20, -22), (12, 0), (-20, 22)).translated(card.left(), 0))
        draw_token(painter, player, QPointF(card.left() + 50, 0), 66)
        if player == self.winner:
            draw_rosette(painter, QPointF(card.left() - 2, 2), 68)
        ink, quiet, middle = INK if bright else IVORY, _QUIET if bright else TAN, card.left() + 188
        letter(painter, seat.name, middle, -14 if seat.note else 0, 32, ink, 190)
        letter(painter, seat.note, middle, 22, 20, quiet, 190)
        for place, figure in enumerate(seat.figures):
            x = card.left() + _NAMING + _COLUMN * (place + 0.5)
            letter(painter, figure.name, x, -28, 19, quiet, _COLUMN - 10)
            _value(painter, figure, QPointF(x, 13), INK if bright else GOLD, _COLUMN - 10, time)


def _turning(figures: Sequence[Figure]) -> int:
    return 300 if any(figure.changes for figure in figures) else 0


def _value(painter: QPainter, figure: Figure, centre: QPointF, colour: QColor, widest: float, time: float) -> None:
    with saved(painter):
        painter.translate(centre)
        if figure.value is None:
            fill(painter, art.RED, GOLD, 2)
            painter.drawRoundedRect(QRectF(-32, -23, 64, 46), 8, 8)
            letter(painter, "?", 0, 0, 38, IVORY)
            return
        facing = math.cos(math.pi * time) if figure.changes else -1
        painter.scale(1, max(0.03, abs(facing)))
        letter(painter, figure.was or "" if facing > 0 else figure.value, 0, 0, 58, colour, widest)
