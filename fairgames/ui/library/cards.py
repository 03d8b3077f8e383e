"""The games of the Library as cards, in as many columns as fit."""

import time
from functools import partial

from PySide6.QtCore import (
    QDateTime,
    QEvent,
    QLocale,
    QModelIndex,
    QPoint,
    QRect,
    QRectF,
    QSize,
    Qt,
    QTimer,
    Signal,
    Slot,
)
from PySide6.QtGui import (
    QColor,
    QFocusEvent,
    QFont,
    QFontMetricsF,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
    QPixmapCache,
)
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QToolTip

from fairgames.models.library.model import Game
from fairgames.models.library.shelves import Index, Shelves
from fairgames.sheets.words.library import KIND_NAMES
from fairgames.ui.kit.text import tip
from fairgames.ui.kit.theme import poster_font, theme
from fairgames.ui.pieces.art import saved
from fairgames.ui.pieces.kinds import picture_of
from fairgames.ui.pieces.picture import draw_on_felt

# In lines of text.
CARD_LINES = 5.4
LEAST_WIDTH = 22
GAP = 5
PADDING = 8
# Pictures that would take one paint past this are left to the next.
DRAWING_SECONDS = 0.025
_Align = Qt.AlignmentFlag


class Cards(QListView):
    """The Library's games as cards.

    A click chooses a game. A click on its picture opens it, as do a double click and Enter.
    """

    opened = Signal()
    typed = Signal(str)

    def __init__(self, shelves: Shelves) -> None:
        super().__init__()
        self.shelves = shelves
        self.seconds_drawing = 0.0
        self._painter = _Painter(self)
        self.setAccessibleName("Games")
        self.setStyleSheet("QListView { background: transparent; border: none; }")
        self.setFlow(QListView.Flow.LeftToRight)
        self.setWrapping(True)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # The cards share the width, so a bar that came and went would set them out again for ever.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setMouseTracking(True)
        self.setItemDelegate(self._painter)
        self.setModel(shelves)
        self.doubleClicked.connect(self.opened)
        theme().changed.connect(self._set_out)
        shelves.detail_came.connect(self._paint_again)

    @property
    def game(self) -> Game | None:
        index = self.currentIndex()
        return self.shelves.rows[index.row()].game if index.isValid() else None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self.opened.emit()
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """The ring goes round the chosen card, which may be out of sight."""
        super().focusInEvent(event)
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self.scrollTo(self.currentIndex())

    def keyboardSearch(self, search: str) -> None:
        self.typed.emit(search)

    def moveCursor(self, action: QListView.CursorAction, modifiers: Qt.KeyboardModifier) -> QModelIndex:
        """Qt's own moves stop at a heading, and at the end of a line."""
        moves, here = QListView.CursorAction, self.currentIndex()
        cards = [self.shelves.index(place) for place, row in enumerate(self.shelves.rows) if row.game]
        if here not in cards:
            return self.shelves.index_of("")
        place, page = cards.index(here), self.viewport().height()
        along = {moves.MoveLeft: place - 1, moves.MoveRight: place + 1, moves.MoveHome: 0, moves.MoveEnd: len(cards)}
        if action in along:
            return cards[max(0, min(along[action], len(cards) - 1))]
        down = {moves.MoveUp: -1, moves.MoveDown: 1, moves.MovePageUp: -page, moves.MovePageDown: page}.get(action, 0)
        start = self.visualRect(here).topLeft()
        ways = ((self.visualRect(card).topLeft() - start, card) for card in cards)
        beyond = [(abs(way.y() - down), abs(way.x()), card.row()) for way, card in ways if way.y() * down > 0]
        return self.shelves.index(min(beyond)[2]) if beyond else here

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        on_picture = self._picture_at(event.position().toPoint()).isValid()
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if on_picture else Qt.CursorShape.ArrowCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        index = self._picture_at(event.position().toPoint())
        if event.button() == Qt.MouseButton.LeftButton and index.isValid() and index == self.currentIndex():
            self.opened.emit()

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            index = self.indexAt(event.pos())
            game = self.shelves.rows[index.row()].game if index.isValid() else None
            QToolTip.showText(event.globalPos(), tip(f"{game.title}: {self.shelves.line(game)}" if game else ""), self)
            return True
        return super().viewportEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        self.seconds_drawing = 0.0
        super().paintEvent(event)

    def doItemsLayout(self) -> None:
        self._painter.measure()
        super().doItemsLayout()

    def updateGeometries(self) -> None:
        super().updateGeometries()
        self.verticalScrollBar().setSingleStep(2 * self.fontMetrics().height())

    @Slot()
    def _set_out(self) -> None:
        """PySide would not end a connection to the overridden slot itself when the view goes."""
        self.doItemsLayout()

    @Slot(QModelIndex)
    def _paint_again(self, index: QModelIndex) -> None:
        self.update(index)

    def _picture_at(self, spot: QPoint) -> QModelIndex:
        index = self.indexAt(spot)
        on_card = index.isValid() and self.shelves.rows[index.row()].game
        return index if on_card and _picture_box(self.visualRect(index)).contains(spot) else QModelIndex()


def wrapped(text: str, font: QFont, width: int, most: int) -> list[str]:
    """Up to `most` lines, the last cut short if need be."""
    # Widths rounded to whole pixels would pass a line that Qt then cuts short.
    metrics, words, lines = QFontMetricsF(font), text.split(" "), list[str]()
    while words and len(lines) < most:
        fitting = 1 if len(lines) + 1 < most else len(words)
        while fitting < len(words) and metrics.horizontalAdvance(" ".join(words[: fitting + 1])) < width:
            fitting += 1
        lines.append(metrics.elidedText(" ".join(words[:fitting]), Qt.TextElideMode.ElideRight, width))
        words = words[fitting:]
    return lines


def _picture_box(cell: QRect) -> QRect:
    inside = cell.adjusted(GAP + PADDING, GAP + PADDING, -GAP - PADDING, -GAP - PADDING)
    return QRect(inside.topLeft(), QSize(round(inside.height() * 1.35), inside.height()))


class _Painter(QStyledItemDelegate):
    """The delegate that draws a game's card, or a topic's heading."""

    def __init__(self, cards: Cards) -> None:
        super().__init__(cards)
        self._cards, self._shelves = cards, cards.shelves
        self.measure()

    def measure(self) -> None:
        """Once for all the cards, of which there may be hundreds."""
        line, width = self._cards.fontMetrics().height(), self._cards.viewport().width() - 2
        self._first_heading, self._heading = (QSize(width, round(line * lines)) for lines in (1.8, 2.4))
        across = max(1, width // (LEAST_WIDTH * line))
        self._card = QSize(width // across, round(CARD_LINES * line) + 2 * (GAP + PADDING))

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        if self._shelves.rows[place := index.row()].game:
            return self._card
        return self._heading if place else self._first_heading

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        topic, game = self._shelves.rows[index.row()]
        with saved(painter):
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if game:
                self._paint_card(painter, option.rect, option.state, game)
            else:
                self._paint_heading(painter, option.rect.adjusted(GAP, 0, -GAP, -2), topic)

    def _paint_heading(self, painter: QPainter, box: QRect, topic: str) -> None:
        painter.setFont(poster_font(self._cards.fontMetrics().height() * 1.1))
        painter.setPen(QColor(theme().colours.link))
        painter.drawText(box, _Align.AlignBottom, topic)
        metrics = painter.fontMetrics()
        level = box.bottom() - round(metrics.height() * 0.42)
        painter.setPen(QPen(QColor(theme().colours.line), 2))
        painter.drawLine(box.left() + metrics.horizontalAdvance(topic) + 12, level, box.right(), level)

    def _paint_card(self, painter: QPainter, cell: QRect, state: QStyle.StateFlag, game: Game) -> None:
        colours, flags = theme().colours, QStyle.StateFlag
        chosen, pointed = bool(state & flags.State_Selected), bool(state & flags.State_MouseOver)
        focused = chosen and self._cards.hasFocus()
        edge = colours.focus if focused else colours.edge if chosen or pointed else colours.line
        painter.setPen(QPen(QColor(edge), 3 if focused else 1))
        painter.setBrush(QColor(colours.chosen if chosen else colours.card))
        painter.drawRoundedRect(QRectF(cell).adjusted(GAP + 0.5, GAP + 0.5, -GAP - 0.5, -GAP - 0.5), 12, 12)
        picture = _picture_box(cell)
        painter.drawPixmap(picture.topLeft(), self._picture(game, picture))
        if pointed:
            self._paint_offer(painter, picture)
        words = QRect(picture.topRight() + QPoint(12, 0), QPoint(cell.right() - GAP - PADDING, picture.bottom()))
        words.setTop(self._write(painter, words, game.title, colours.ink, 1.1, bold=True, most=2))
        if not game.ready_made:
            when = QLocale().toString(QDateTime.fromSecsSinceEpoch(int(game.changed)), "d MMM yyyy, hh:mm")
            note = f"{KIND_NAMES.get(game.kind, '')} · {when}"
            words.setTop(self._write(painter, words, note, colours.muted, 0.9, most=1))
        self._write(painter, words, self._shelves.line(game), colours.muted if game.ready_made else colours.ink, 0.95)

    def _paint_offer(self, painter: QPainter, picture: QRect) -> None:
        painter.setFont(self._font(0.9, bold=True))
        size = painter.fontMetrics().size(0, "Open") + QSize(20, 4)
        pill = QRect(QPoint(picture.center().x() - size.width() // 2, picture.bottom() - size.height() - 3), size)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(theme().colours.accent))
        painter.drawRoundedRect(pill, pill.height() / 2, pill.height() / 2)
        painter.setPen(QColor(theme().colours.on_accent))
        painter.drawText(pill, _Align.AlignCenter, "Open")

    def _write(
        self, painter: QPainter, box: QRect, text: str, colour: str, size: float, *, bold: bool = False, most: int = 9
    ) -> int:
        """Returns where the next text begins."""
        painter.setFont(self._font(size, bold=bold))
        painter.setPen(QColor(colour))
        height, top = painter.fontMetrics().height(), box.top()
        for line in wrapped(text, painter.font(), box.width(), min(most, box.height() // height)):
            painter.drawText(QRect(box.left(), top, box.width(), height), _Align.AlignLeft, line)
            top += height
        return top + 2

    def _font(self, size: float, *, bold: bool) -> QFont:
        font = QFont(self._cards.font())
        font.setPointSizeF(theme().points * size)
        font.setBold(bold)
        return font

    def _picture(self, game: Game, box: QRect) -> QPixmap:
        detail, felt, ratio = self._shelves.detail(game), theme().colours.felt, self._cards.devicePixelRatioF()
        look = f"{box.width()} {felt} {ratio}"
        if QPixmapCache.find(key := f"library {game.id} {game.changed} {look}", picture := QPixmap()):
            return picture
        picture = QPixmap(box.size() * ratio)
        picture.setDevicePixelRatio(ratio)
        picture.fill(Qt.GlobalColor.transparent)
        began, in_time = time.monotonic(), self._cards.seconds_drawing < DRAWING_SECONDS
        spread = picture_of(detail.rules, hidden=True) if detail and in_time else []
        with QPainter(picture) as painter:
            draw_on_felt(painter, QRectF(QPoint(), box.size()), spread, felt)
        self._cards.seconds_drawing += time.monotonic() - began
        if spread:
            QPixmapCache.insert(key, picture)
        elif detail:
            QTimer.singleShot(0, self._cards, partial(self._cards.viewport().update, box))
        return picture
