"""Several boards in one picture."""

from collections.abc import Hashable, Iterator

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from fairgames.ui.pieces.art import saved
from fairgames.ui.pieces.board import BoardScene, Token
from fairgames.ui.pieces.scene import Scene, during

_LANES_A_GRID = 6


class BoardsScene(Scene, frozen=True):
    """The grids stand side by side, with any lanes beneath them."""

    boards: tuple[BoardScene, ...]

    @property
    def is_grid(self) -> bool:
        return any(board.is_grid for board in self.boards)

    @property
    def tokens(self) -> list[Token]:
        return [token for board in self.boards for token in board.tokens]

    @property
    def told(self) -> str:
        return " ".join(board.told for board in self.boards)

    @property
    def milliseconds(self) -> int:
        return max(board.milliseconds for board in self.boards)

    @property
    def backdrop(self) -> Hashable:
        return tuple(board.backdrop for board in self.boards)

    def paint_backdrop(self, painter: QPainter, box: QRectF) -> None:
        for board, own in self._placed(box):
            with saved(painter):
                board.paint_backdrop(painter, own)

    def paint_action(self, painter: QPainter, box: QRectF, time: float) -> None:
        for board, own in self._placed(box):
            with saved(painter):
                board.paint_action(painter, own, during(time, 0, board.milliseconds / (self.milliseconds or 1)))

    def _placed(self, box: QRectF) -> Iterator[tuple[BoardScene, QRectF]]:
        grids = [board for board in self.boards if board.is_grid]
        lanes = [(board, len(board.tokens) + 0.5) for board in self.boards if not board.is_grid]
        above = _LANES_A_GRID if grids else 0
        unit, width = box.height() / (above + sum(rows for _, rows in lanes)), box.width() / max(1, len(grids))
        for place, board in enumerate(grids):
            yield board, QRectF(box.left() + place * width, box.top(), width, above * unit)
        top = box.top() + above * unit
        for board, rows in lanes:
            yield board, QRectF(box.left(), top, box.width(), rows * unit)
            top += rows * unit
