"""Pieces set out to be chosen among, each with what it holds written beneath."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from fairgames.ui.pieces import art
from fairgames.ui.pieces.art import GOLD, IVORY, Art, letter
from fairgames.ui.pieces.scene import Scene, Spot, inside
from fairgames.ui.pieces.spread import places

_WIDTH = 96.0


class Pick(NamedTuple):
    """A piece to choose. `owner` names the player who has already taken it."""

    art: Art
    name: str
    holds: str
    offered: bool
    owner: str = ""


class PickScene(Scene, frozen=True):
    """A row of pieces, of which a click chooses one."""

    picks: Sequence[Pick]

    @property
    def told(self) -> str:
        return " ".join(f"{it.name}{f' ({it.owner})' if it.owner else ''}: {it.holds}." for it in self.picks)

    def spots(self, box: QRectF) -> Sequence[Spot]:
        return [Spot(place, f"Pick {it.name}", it.holds, it.offered) for it, place in self._placed(box)]

    def paint_action(self, painter: QPainter, box: QRectF, time: float) -> None:
        for pick, place in self._placed(box):
            with inside(painter, place):
                art.draw_in(painter, QRectF(-36, -40, 72, 72), pick.art)
                letter(painter, pick.owner, 0, -42, 11, GOLD, _WIDTH - 8)
                letter(painter, pick.holds, 0, 38, 13, IVORY, _WIDTH - 14)

    def _placed(self, box: QRectF) -> list[tuple[Pick, QRectF]]:
        return list(zip(self.picks, places([_WIDTH] * len(self.picks), box), strict=True))
