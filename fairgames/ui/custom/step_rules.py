"""A game's rules in their own order, with the step being played marked, or else the rule that has just decided."""

from collections.abc import Iterator
from itertools import islice

from PySide6.QtCore import QSize, Qt, QTimer, Slot
from PySide6.QtGui import QColor, QFont, QResizeEvent, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextBrowser

from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.go import Visit
from fairgames.sheets.words.custom_play import RuleLine, rule_lines
from fairgames.ui.kit.theme import theme

# A step may have a thousand rules, which are worded this many at a time.
LINES_AT_ONCE = 25


class StepRules(QTextBrowser):
    """The list of a game's rules beside the felt."""

    def __init__(self) -> None:
        super().__init__()
        self._rules: CustomGame | None = None
        self._lines: list[RuleLine] = []
        self._unwritten: Iterator[RuleLine] = iter(())
        self._step: int | None = None
        self._visit: Visit | None = None
        self._marked: int | None = None
        self._writer = QTimer(self, singleShot=True, interval=1)
        self._writer.timeout.connect(self._write_more)
        self.setAccessibleName("Rules of the game")
        self.setTabChangesFocus(True)
        theme().changed.connect(self._rewrite)

    @property
    def marked(self) -> str:
        return "" if self._marked is None else self._lines[self._marked].text

    def show_step(self, rules: CustomGame, step: int | None, visit: Visit | None = None) -> None:
        """Mark the rule that decided `visit`; with none, the `step`, which is None if it is a secret."""
        self._step, self._visit = step if len(rules.steps) > 1 else None, visit
        if rules != self._rules:
            self._rules, self._lines, self._marked = rules, [], None
            self._unwritten = rule_lines(rules)
            self.clear()
            self._write_more()
        else:
            self._mark()

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def minimumSizeHint(self) -> QSize:
        return QSize(14, 3) * self.fontMetrics().height()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._scroll()

    @Slot()
    def _write_more(self) -> None:
        first = len(self._lines)
        self._lines += islice(self._unwritten, LINES_AT_ONCE)
        self._write(first)
        if self._marked is None:
            self._mark()
        if len(self._lines) == first + LINES_AT_ONCE:
            self._writer.start()

    @Slot()
    def _rewrite(self) -> None:
        self.clear()
        self._write(0)
        self._scroll()

    def _write(self, first: int) -> None:
        cursor, strong = QTextCursor(self.document()), QTextCharFormat()
        strong.setFontWeight(QFont.Weight.DemiBold)
        cursor.beginEditBlock()
        cursor.movePosition(QTextCursor.MoveOperation.End)
        for place, line in enumerate(self._lines[first:], first):
            if place:
                cursor.insertBlock()
            cursor.setBlockFormat(self._shape(marked=place == self._marked))
            cursor.insertText(f"{line.heading} " if line.heading else "", strong)
            cursor.insertText(line.text, QTextCharFormat())
        cursor.endEditBlock()

    def _mark(self) -> None:
        visit, before = self._visit, self._marked
        fits = (
            (it.step, it.place) == (visit.step, visit.rule) if visit else it.step == self._step for it in self._lines
        )
        self._marked = next((place for place, fit in enumerate(fits) if fit), None)
        if self._marked != before or not self._marked:
            for place in {before, self._marked} - {None}:
                cursor = QTextCursor(self.document().findBlockByNumber(place or 0))
                cursor.setBlockFormat(self._shape(marked=place == self._marked))
            self._scroll()

    def _scroll(self) -> None:
        """From the top, only as far as shows the marked line; or, for a step, as much of it as there is room for."""
        top = 0.0
        if (marked := self._marked) is not None:
            last = marked if self._visit else max(at for at, it in enumerate(self._lines) if it.step == self._step)
            blocks = map(self.document().findBlockByNumber, (marked, last))
            start, end = map(self.document().documentLayout().blockBoundingRect, blocks)
            top = min(start.top(), end.bottom() + self.document().documentMargin() - self.viewport().height())
        self.verticalScrollBar().setValue(round(top))

    @staticmethod
    def _shape(*, marked: bool) -> QTextBlockFormat:
        shape = QTextBlockFormat()
        shape.setBottomMargin(6)
        shape.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        if marked:
            shape.setBackground(QColor(theme().colours.chosen))
        return shape
