"""A game's rules, from the step being played, with the one that decided the last throw marked."""

from collections.abc import Iterator
from itertools import islice

from PySide6.QtCore import QSize, Qt, QTimer, Slot
from PySide6.QtGui import QColor, QFont, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextBrowser

from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.go import Visit
from fairgames.sheets.words.custom_play import HEADING, RuleLine, rule_lines
from fairgames.ui.kit.theme import theme

# A step may have a thousand rules, which are worded this many at a time.
LINES_AT_ONCE = 25


class StepRules(QTextBrowser):
    """The list of a game's rules beside the felt."""

    def __init__(self) -> None:
        super().__init__()
        self._step: tuple[CustomGame, int | None] | None = None
        self._lines: list[RuleLine] = []
        self._unwritten: Iterator[RuleLine] = iter(())
        self._visit: Visit | None = None
        self._marked: int | None = None
        self._writer = QTimer(self, singleShot=True, interval=1)
        self._writer.timeout.connect(self._write_more)
        self.setAccessibleName("Rules of this step")
        self.setTabChangesFocus(True)
        theme().changed.connect(self._rewrite)

    @property
    def marked(self) -> str:
        return "" if self._marked is None else self._lines[self._marked].text

    def show_step(self, rules: CustomGame, step: int | None, visit: Visit | None = None) -> None:
        """Mark the rule that decided `visit`, if it is listed. A step of None is a secret."""
        self._mark(None)
        self._visit = visit
        if self._step != (rules, step):
            self._step, self._lines = (rules, step), []
            self._unwritten = rule_lines(rules, step)
            self.clear()
            self._write_more()
            if self._marked is None:
                self.moveCursor(QTextCursor.MoveOperation.Start)
        else:
            self._mark_visit()

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def minimumSizeHint(self) -> QSize:
        return QSize(14, 3) * self.fontMetrics().height()

    @Slot()
    def _write_more(self) -> None:
        first = len(self._lines)
        self._lines += islice(self._unwritten, LINES_AT_ONCE)
        self._write(first)
        if self._marked is None:
            self._mark_visit()
        if len(self._lines) == first + LINES_AT_ONCE:
            self._writer.start()

    @Slot()
    def _rewrite(self) -> None:
        self.clear()
        self._write(0)

    def _mark_visit(self) -> None:
        listed = [(line.step, line.place) for line in self._lines]
        if (visit := self._visit) and (visit.step, visit.rule) in listed:
            self._mark(listed.index((visit.step, visit.rule)))

    def _write(self, first: int) -> None:
        cursor, strong, muted = QTextCursor(self.document()), QTextCharFormat(), QTextCharFormat()
        step = self._step[1] if self._step else None
        muted.setForeground(QColor(theme().colours.muted))
        strong.setFontWeight(QFont.Weight.DemiBold)
        cursor.beginEditBlock()
        cursor.movePosition(QTextCursor.MoveOperation.End)
        for place, line in enumerate(self._lines[first:], first):
            if place:
                cursor.insertBlock()
            cursor.setBlockFormat(self._shape(marked=place == self._marked))
            cursor.insertText(
                line.text, muted if line.place == HEADING else strong if line.step == step else QTextCharFormat()
            )
        cursor.endEditBlock()

    def _mark(self, marked: int | None) -> None:
        for place in {self._marked, marked} - {None}:
            cursor = QTextCursor(self.document().findBlockByNumber(place or 0))
            cursor.setBlockFormat(self._shape(marked=place == marked))
            if place == marked:
                for end in (QTextCursor.MoveOperation.EndOfBlock, QTextCursor.MoveOperation.StartOfBlock):
                    cursor.movePosition(end)
                    self.setTextCursor(cursor)
        self._marked = marked

    @staticmethod
    def _shape(*, marked: bool) -> QTextBlockFormat:
        shape = QTextBlockFormat()
        shape.setBottomMargin(6)
        shape.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
        if marked:
            shape.setBackground(QColor(theme().colours.chosen))
        return shape
