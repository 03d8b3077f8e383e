"""The pieces of a throw, any of which can be kept while the others are thrown again."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from fairgames.ui.pieces import art
from fairgames.ui.pieces.art import GOLD, INK, IVORY, fill, letter
from fairgames.ui.pieces.scene import Scene, Spot, inside
from fairgames.ui.pieces.spread import Shown, own_time, places

# The share of its place's height that a piece takes.
_SIZE = 0.68


class KeepScene(Scene, frozen=True):
    """Thrown pieces, with their `labels`. `kept` has a bit for each; only the others tumble in the move."""

    spread: Sequence[Shown]
    labels: Sequence[str]
    kept: int = 0
    offered: bool = True

    @property
    def told(self) -> str:
        return ", ".join(f"{label} (kept)" if self._is_kept(at) else label for at, label in enumerate(self.labels))

    @property
    def milliseconds(self) -> int:
        return 650

    def spots(self, box: QRectF) -> Sequence[Spot]:
        return [
            Spot(place, f"Keep piece {at + 1}: {label}", "", self.offered, self._is_kept(at))
            for at, (label, place) in enumerate(zip(self.labels, self._places(box), strict=True))
        ]

    def paint_action(self, painter: QPainter, box: QRectF, time: float) -> None:
        for at, ((piece, outcome), place) in enumerate(zip(self.spread, self._places(box), strict=True)):
            kept, half = self._is_kept(at), piece.width * _SIZE / 2
            with inside(painter, place):
                if kept:
                    fill(painter, QColor(242, 193, 78, 90), GOLD, 1.8)
                    painter.drawRoundedRect(QRectF(-half, -46, 2 * half, 92), 10, 10)
                    _kept_tag(painter)
                elif self.offered and time == 1:
                    art.chalk(painter)
                    painter.drawRoundedRect(QRectF(-21, 27, 42, 15), 7.5, 7.5)
                    letter(painter, "Keep?", 0, 34.2, 9.5, IVORY)
                own = 1 if kept else own_time(time, at, len(self.spread))
                face = QRectF(-half, -45 if kept else -42, 2 * half, 100 * _SIZE)
                art.draw_in(painter, face, piece, outcome if own else None, own or 1)

    def _is_kept(self, place: int) -> bool:
        return bool(self.kept >> place & 1)

    def _places(self, box: QRectF) -> list[QRectF]:
        return places([piece.width * _SIZE + 8 for piece, _ in self.spread], box)


def _kept_tag(painter: QPainter) -> None:
    fill(painter, GOLD)
    painter.drawRoundedRect(QRectF(-21, 26, 42, 15), 7.5, 7.5)
    fill(painter, None, INK, 1.2)
    painter.drawRoundedRect(QRectF(-15, 29, 4, 7), 2, 2)
    fill(painter, INK)
    painter.drawRoundedRect(QRectF(-16.5, 32.5, 7, 5.5), 1, 1)
    letter(painter, "Kept", 4.5, 33.3, 10, INK)
