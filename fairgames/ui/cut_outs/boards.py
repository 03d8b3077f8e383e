"""Boards to play on: a track with its snakes and ladders, the lanes of a race, and pegs."""

import math
from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF
from PySide6.QtGui import QColor, QPainter

from fairgames.games.custom.counters import GameCounter
from fairgames.lesson.papers.cut_outs import Board, Pegs, RaceTrack
from fairgames.ui.cut_outs.pen import label, solid
from fairgames.ui.cut_outs.slips import token_strips
from fairgames.ui.paper.blocks import GAP, Strip
from fairgames.ui.pieces.art import INK, disc, fill
from fairgames.ui.pieces.board_grid import Grid
from fairgames.ui.pieces.snakes import draw_ladder, draw_snake

WHITE, PALE = QColor("white"), QColor("#b5b5b5")
LONGEST_ROW = 12
# A longer board needs a page to itself, for a token to fit a square.
LONGEST_BESIDE_RULES = 110
LANE, LANE_NAME = 38, 84
SQUARES_IN_LINE = 20
TALLEST_PEG_ROW, SLOT = 42, 110


def board_strips(board: Board, page: QSizeF) -> Iterator[Strip]:
    counter = board.counter
    if counter.length <= LONGEST_ROW and not counter.jumps:
        height = 1.3 * page.width() / (counter.length + 1.3)
    elif counter.length > LONGEST_BESIDE_RULES:
        height = 0.95 * page.height()
    else:
        height = min(page.width(), 90 * math.sqrt(counter.length))
    *tokens, gap = token_strips(board.tokens, page)
    yield from (Strip(strip.height, strip.paint, keep=True) for strip in (*tokens, gap))
    yield Strip(height, partial(_paint_board, counter), give=0.2 * height)


def _paint_board(counter: GameCounter, painter: QPainter, box: QRectF) -> None:
    grid = Grid(counter.track, counter.jumps, box, counter.lowest)
    solid(painter)
    painter.drawRects([grid.square(number) for number in range(counter.lowest, counter.track + 1)])
    solid(painter, 2.5)
    painter.drawLines(grid.walls)
    jumps = [(start, end) for start, end in counter.jumps if counter.lowest <= start <= counter.track and start != end]
    for place, (start, end) in enumerate(sorted(jumps, key=lambda jump: jump[1] < jump[0])):
        if end > start:
            draw_ladder(painter, grid.centre(start), grid.centre(end), grid.unit)
        else:
            draw_snake(painter, grid.centre(start), grid.centre(end), grid.unit, place)
    size = min(15, 0.3 * grid.unit)
    for number in range(counter.lowest, counter.track + 1):
        square = grid.square(number).adjusted(2, 2, -2, -2)
        patch = QRectF(square.topLeft(), QSizeF(size * (0.66 * len(str(number)) + 0.2), 1.2 * size))
        painter.fillRect(patch, WHITE)
        label(painter, patch, str(number), size)
        if number == counter.start:
            label(painter, square.adjusted(0, size, 0, 0), "Start", size, bold=False)


def race_strips(race: RaceTrack, page: QSizeF) -> Iterator[Strip]:
    lines = math.ceil(race.length / SQUARES_IN_LINE)
    across = math.ceil(race.length / lines)
    tall = min(LANE, (page.width() - LANE_NAME) / across)
    for place, name in enumerate(race.lanes, 1):
        paint = partial(_paint_lane, name, race.length, across, tall)
        yield Strip(lines * tall, paint, keep=place < len(race.lanes))
    yield Strip(GAP)


def _paint_lane(name: str, length: int, across: int, tall: float, painter: QPainter, box: QRectF) -> None:
    wide = (box.width() - LANE_NAME) / across
    label(painter, QRectF(box.left() + 4, box.top() + 2, LANE_NAME - 8, box.height() - 4), name, 13)
    for place in range(length):
        line, along = divmod(place, across)
        solid(painter, 0.5, PALE)
        painter.drawRect(square := QRectF(box.left() + LANE_NAME + along * wide, box.top() + line * tall, wide, tall))
        if place == length - 1:
            label(painter, square.adjusted(2, 2, -2, -2), "Finish", 10)
    solid(painter, 1.1)
    painter.drawRects([box, QRectF(box.topLeft(), QSizeF(LANE_NAME, box.height()))])


def peg_strips(pegs: Pegs, page: QSizeF) -> Iterator[Strip]:
    tall = min(TALLEST_PEG_ROW, 0.8 * page.width() / (pegs.rows + 1))
    yield from (Strip(strip.height, strip.paint, keep=True) for strip in token_strips([""], page))
    yield Strip(pegs.rows * tall + SLOT, partial(_paint_pegs, pegs.rows, tall))


def _paint_pegs(rows: int, tall: float, painter: QPainter, box: QRectF) -> None:
    wide = min(1.4 * tall, box.width() / (rows + 1))

    def row(line: int) -> Sequence[QPointF]:
        y = box.top() + 6 + line * tall
        return [QPointF(box.center().x() + (place - line / 2) * wide, y) for place in range(line + 1)]

    for line in range(rows):
        below = row(line + 1)
        for place, peg in enumerate(row(line)):
            solid(painter, 0.8, PALE)
            painter.drawLines([QLineF(peg, below[place]), QLineF(peg, below[place + 1])])
            fill(painter, INK)
            disc(painter, min(3.5, wide / 8), peg.x(), peg.y())
    for number, mouth in enumerate(row(rows)):
        solid(painter)
        painter.drawRect(slot := QRectF(mouth.x() - wide / 2, mouth.y(), wide, SLOT - 10))
        label(painter, QRectF(slot.left() + 1, slot.bottom() - 20, wide - 2, 18), str(number), 13)
