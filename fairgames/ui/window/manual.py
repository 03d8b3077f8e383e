"""The manual, shown from the files that come with the app."""

import re
from itertools import product

from PySide6.QtCore import QSize, Qt, QUrl, Slot
from PySide6.QtGui import (
    QColor,
    QImage,
    QKeySequence,
    QShortcut,
    QTextCursor,
    QTextDocument,
    QTextFrameFormat,
    QTextTable,
)
from PySide6.QtWidgets import QListWidget, QTextBrowser, QWidget

from fairgames.files.bundled import RESOURCES
from fairgames.ui.kit.layout import fill_page, row
from fairgames.ui.kit.text import named
from fairgames.ui.kit.theme import theme

DOCS = RESOURCES / "docs"
CONTENTS = "index.md"
PICTURE_WIDTH = 700
# Across, what the margins and the scroll bar take.
AROUND_TEXT = 100


class Manual(QWidget):
    """The manual's window: a list of topics beside the page."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window, windowTitle="Manual")
        self.topics = named(QListWidget(), "Topics")
        listed = re.findall(r"\| \[([^]]+)]\(([\w-]+\.md)\)", (DOCS / CONTENTS).read_text(encoding="utf-8"))
        self._pages = {CONTENTS: "Contents"} | {page: title for title, page in listed}
        self.topics.addItems(list(self._pages.values()))
        self.topics.setSpacing(2)
        self.topics.currentRowChanged.connect(self._show_topic)
        self.text = named(QTextBrowser(openLinks=False), "Manual")
        # A bar that came with a long page would wrap it anew, and move the heading that a link had just shown.
        self.text.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.text.anchorClicked.connect(self._follow)
        fill_page(self, row(self.topics, (self.text, 1)))
        for key in (QKeySequence.StandardKey.Close, QKeySequence.StandardKey.Cancel):
            QShortcut(QKeySequence(key), self, self.close)
        self.resize(QSize(1020, 680).boundedTo(self.screen().availableSize()))
        theme().changed.connect(self._show_topic)

    @property
    def page(self) -> str:
        return list(self._pages)[self.topics.currentRow()]

    def show_page(self, page: str) -> None:
        # Shown first, so that the topics are measured with their padding, and do not widen at the next page.
        self.show()
        self.topics.setCurrentRow(list(self._pages).index(page))
        self.raise_()
        self.activateWindow()
        self.text.setFocus()

    @Slot(QUrl)
    def _follow(self, link: QUrl) -> None:
        if (page := link.path() or self.page) in self._pages:
            self.show_page(page)
            self._show_heading(link.fragment())

    def _show_heading(self, anchor: str) -> None:
        """Qt gives Markdown's headings no anchors."""
        document = self.text.document()
        block = document.begin()
        while block.isValid():
            if block.blockFormat().headingLevel() and block.text().lower().replace(" ", "-") == anchor:
                self.text.verticalScrollBar().setValue(int(document.documentLayout().blockBoundingRect(block).top()))
            block = block.next()

    @Slot()
    def _show_topic(self) -> None:
        markdown = (DOCS / self.page).read_text(encoding="utf-8")
        self.topics.setFixedWidth(self.topics.sizeHintForColumn(0) + 40)
        width = max(1, min(PICTURE_WIDTH, self.width() - self.topics.width() - AROUND_TEXT))
        document = self.text.document()
        document.setMarkdown(markdown)
        document.setDocumentMargin(18)
        for name in re.findall(r"!\[[^]]*]\(([^)]+)\)", markdown):
            ratio = self.devicePixelRatioF()
            smooth = Qt.TransformationMode.SmoothTransformation
            picture = QImage(str(DOCS / name)).scaledToWidth(round(width * ratio), smooth)
            picture.setDevicePixelRatio(ratio)
            document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), picture)
        _space_out(document)
        document.markContentsDirty(0, document.characterCount())
        self.text.moveCursor(QTextCursor.MoveOperation.Start)


def _space_out(document: QTextDocument) -> None:
    """Qt sets Markdown tight, with heavy table borders, and lets a long line of code widen the whole page."""
    block = document.begin().next()
    while block.isValid():
        if (form := block.blockFormat()).headingLevel():
            form.setTopMargin(18)
            form.setBottomMargin(6)
        form.setNonBreakableLines(False)
        QTextCursor(block).setBlockFormat(form)
        block = block.next()
    for table in document.rootFrame().childFrames():
        if isinstance(table, QTextTable):
            style = table.format()
            style.setCellPadding(4)
            style.setBorder(0)
            style.setBorderCollapse(True)
            style.setTopMargin(6)
            style.setBottomMargin(6)
            table.setFormat(style)
            _rule_rows(table)


def _rule_rows(table: QTextTable) -> None:
    for place in product(range(table.rows()), range(table.columns())):
        cell = table.cellAt(*place)
        form = cell.format().toTableCellFormat()
        form.setBottomBorder(1)
        form.setBottomBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
        form.setBottomBorderBrush(QColor(theme().colours.line))
        cell.setFormat(form)
