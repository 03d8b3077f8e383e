"""A scene: a picture of how a game stands, and of what has just moved. It is plain data, and fills any box."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from msgspec import Struct
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from fairgames.games.devices import Outcome
from fairgames.ui.pieces.art import Art, saved


class Spot(NamedTuple):
    """A part of a scene that acts as a button. It is a toggle if `checked` is not None."""

    box: QRectF
    name: str
    told: str = ""
    enabled: bool = True
    checked: bool | None = None


class Scene(Struct, frozen=True):
    """The base of a scene. It holds the state after a move, which it reaches as `time` runs from 0 to 1."""

    @property
    def told(self) -> str:
        """What it shows, in words."""
        raise NotImplementedError

    @property
    def milliseconds(self) -> int:
        """How long its move takes."""
        return 0

    @property
    def backdrop(self) -> Hashable:
        """All that `paint_backdrop` depends on, so that a view can keep the picture. None if there is none."""
        return None

    @property
    def has_slow_backdrop(self) -> bool:
        """Whether a view should let the rest of the page be painted first."""
        return False

    def spots(self, box: QRectF) -> Sequence[Spot]:
        return ()

    def paint(self, painter: QPainter, box: QRectF, time: float = 1) -> None:
        if box.isEmpty():
            return
        with saved(painter):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            with saved(painter):
                self.paint_backdrop(painter, box)
            self.paint_action(painter, box, time)

    def paint_backdrop(self, painter: QPainter, box: QRectF) -> None:
        """What never moves."""

    def paint_action(self, painter: QPainter, box: QRectF, time: float) -> None:
        raise NotImplementedError


class SceneArt(Art):
    """A scene at rest among pieces, `aspect` times as wide as it is tall."""

    def __init__(self, scene: Scene, aspect: float) -> None:
        self.scene, self.width = scene, 100 * aspect

    def draw(self, painter: QPainter, outcome: Outcome | None, time: float) -> None:
        self.scene.paint(painter, QRectF(2 - self.width / 2, -48, self.width - 4, 96))


@contextmanager
def inside(painter: QPainter, box: QRectF) -> Iterator[None]:
    """Paint about the middle of `box`, which is 100 units tall."""
    with saved(painter):
        painter.translate(box.center())
        painter.scale(box.height() / 100, box.height() / 100)
        yield


def centred(box: QRectF, width: float, height: float) -> QRectF:
    return QRectF(box.center().x() - width / 2, box.center().y() - height / 2, width, height)


def during(time: float, start: float, end: float) -> float:
    """How far through the stretch from `start` to `end` the time is, from 0 to 1."""
    return 1 if time >= end else max(0, (time - start) / (end - start)) if end > start else 0


def eased(time: float) -> float:
    return time * time * (3 - 2 * time)
