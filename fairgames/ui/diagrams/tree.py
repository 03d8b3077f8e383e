"""Draws a tree diagram. Each end has a row to itself, and each chance sits on a level stretch, so none collide."""

from collections.abc import Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainterPath, QPolygonF

from fairgames.sheets.diagrams.diagram import Branch, Shade, Tree
from fairgames.ui.diagrams.ink import FADED, LEFT, RIGHT, SMALL, Hotspot, Ink, Lettering
from fairgames.ui.diagrams.shading import Footer, lit_fill, shade_box, text_colour

WIDEST_LABEL = 9
WIDEST_RESULT = 12
LEAST_FAN, MOST_FAN = 0.7, 4.5
LEAST_ROW, BEST_ROW, MOST_ROW = 1.2, 1.9, 3.2
STACKED_ROW = 2.05
LOOP_ROOM = 0.4
WIDEST_HEADING, HEADING_GAP = 7, 0.5
BLANK = 2.2
# On paper, a box holds a stacked fraction.
BOX, TALL_BOX = 0.94, 1.85
ROOT = 0.3
GREYED = 0.6


class TreeDrawing:
    """A tree diagram, measured and ready to draw.

    Without `working`, an end gives only its product. If `stacked`, each label is above its chance, to save width.
    """

    def __init__(self, tree: Tree, lettering: Lettering, *, working: bool, stacked: bool) -> None:
        self._tree, self._lettering, self._working, self._stacked = tree, lettering, working, stacked
        self._footer = Footer(tree, lettering)
        tall = lettering.stacks and any(not it.chance or "/" in it.chance + it.product for it in tree.in_order)
        self._box = TALL_BOX if tall else BOX
        self._least_row = (STACKED_ROW if stacked else LEAST_ROW) + self._box - BOX
        self._ends = ends = tree.ends
        width = lettering.width
        levels = tree.levels
        self._chances = [max(width(b.chance, SMALL) + 0.4 if b.chance else BLANK for b in level) for level in levels]
        self._labels = [min(WIDEST_LABEL, max(width(b.label, bold=True) for b in level)) for level in levels]
        pairs = zip(self._chances, self._labels, strict=True)
        self._spans = [max(chance, label) + 0.3 if stacked else chance + label + 0.65 for chance, label in pairs]
        self._titles = [
            lettering.heading(text, (span + LEAST_FAN) / SMALL)
            for text, span in zip(tree.headings, self._spans, strict=False)
        ]
        for level, lines in enumerate(self._titles):
            needed = min(WIDEST_HEADING, max(width(line, SMALL) for line in lines)) + HEADING_GAP - LEAST_FAN
            self._spans[level] = max(self._spans[level], needed)
        self._raised = SMALL * (max(map(len, self._titles), default=1) - 1)
        self._blank = not all(branch.chance for branch in tree.in_order)
        said = (
            width(end.outcome.label, bold=True) + 1.1
            if end.outcome
            else width(end.remark, bold=True) + (1.1 if tree.key else 0)
            for end in ends
        )
        self._result = max(2.5 * BLANK if self._blank else 0, min(WIDEST_RESULT, max(said)))
        self._product = max(width(end.product, bold=True) for end in ends)
        self._sum = max(width(self._sum_of(end), SMALL) for end in ends)
        self._figures = max(self._sum + self._product, 3 * BLANK if self._blank else width("Probability", SMALL))
        self._people = max(width(tree.population, SMALL), *(width(end.people, bold=True) for end in ends))
        self._people += 0.9 if tree.population else 0
        self._loops = LOOP_ROOM * sum(end.back is not None for end in ends)

    def _sum_of(self, end: Branch) -> str:
        return f"{end.working} = " if self._working and end.working else ""

    @property
    def least_width(self) -> float:
        levels = sum(self._spans) + len(self._spans) * LEAST_FAN
        return ROOT + levels + 0.5 + self._result + 0.6 + self._figures + self._people + 0.2

    def least_height(self, width: float) -> float:
        return self._margins(width) + len(self._ends) * self._least_row

    def best_height(self, width: float) -> float:
        return self._margins(width) + len(self._ends) * max(BEST_ROW, self._least_row)

    def _margins(self, width: float) -> float:
        return self._raised + 1.3 + 0.5 * self._stacked + self._loops + self._footer.height(width)

    def draw(self, ink: Ink, size: QSizeF) -> None:
        tree, count, colours = self._tree, len(self._labels), ink.colours
        self._row = min(MOST_ROW, (size.height() - self._margins(size.width())) / len(self._ends))
        self._fan = min(MOST_FAN, LEAST_FAN + (size.width() - self.least_width) / count)
        left = (size.width() - self.least_width - (self._fan - LEAST_FAN) * count) / 2
        top = (size.height() - self._margins(size.width()) - self._row * len(self._ends)) / 2 + self._raised
        self._xs = [left + ROOT]
        for span in self._spans:
            self._xs.append(self._xs[-1] + self._fan + span)
        self._ys, y = {}, top + 1.3 + 0.5 * self._stacked
        for end in self._ends:
            self._ys[id(end)] = y + self._row / 2
            y += self._row + (0 if end.back is None else LOOP_ROOM)

        self._result_x = self._xs[-1] + 0.5
        self._right = self._result_x + self._result + 0.6 + self._figures
        self._edge = self._right + self._people
        self._hidden = set() if ink.revealed is None else set(map(id, tree.in_order[ink.revealed :]))
        self._headings(ink, top)
        ink.write(QRectF(self._right, top, self._people, 1), tree.population, colours.muted, RIGHT, SMALL)
        ink.write(QRectF(self._result_x, top, self._result + 0.5, 1), tree.ends_heading, colours.muted, LEFT, SMALL)
        ink.write(
            QRectF(self._right - self._figures, top, self._figures, 1), "Probability", colours.muted, RIGHT, SMALL
        )
        ink.pen(colours.line, 0.06)
        ink.painter.drawLine(QLineF(left, top + 1.1, self._edge + 0.2, top + 1.1))
        self._fork(ink, tree.branches, [QPointF(self._xs[0], self._middle(tree.branches))])
        if not self._hidden:
            self._footer.draw(ink, y, size.width())

    def _headings(self, ink: Ink, top: float) -> None:
        """Over their chances and labels. A long one has a line more, above `top`."""
        for lines, span, end in zip(self._titles, self._spans, self._xs[1:], strict=False):
            widest = max(self._lettering.width(line, SMALL) for line in lines)
            width = min(span + self._fan - HEADING_GAP, max(span - HEADING_GAP, widest))
            for up, line in enumerate(reversed(lines)):
                ink.write(QRectF(end - width, top - up * SMALL, width, 1), line, ink.colours.muted, size=SMALL)

    def _y(self, branch: Branch) -> float:
        return self._middle(branch.branches) if branch.branches else self._ys[id(branch)]

    def _middle(self, branches: Sequence[Branch]) -> float:
        return (self._y(branches[0]) + self._y(branches[-1])) / 2

    def _fork(self, ink: Ink, branches: Sequence[Branch], forks: list[QPointF]) -> None:
        """`forks` are the points on the way here, ending with this one."""
        level, start, colours = len(forks) - 1, forks[-1], ink.colours
        # What is lit goes on top.
        for branch in sorted(branches, key=lambda branch: bool(_lit_colour(ink, branch))):
            lit, y, knee = _lit_colour(ink, branch), self._y(branch), start.x() + self._fan
            if id(branch) in self._hidden:
                ink.pen(colours.edge, 0.06, Qt.PenStyle.DotLine)
                ink.painter.drawLine(QLineF(start, QPointF(knee, y)))
                continue
            strength = FADED * 1.6 if ink.lit and not lit else 1
            if all(end.shade is Shade.GREY for end in branch.ends() if end.back is None) and branch.back is None:
                strength = GREYED
            chance = QRectF(knee, y - self._box / 2, self._chances[level], self._box)
            place = QPointF(knee, chance.top() - 0.98) if self._stacked else QPointF(chance.right() + 0.3, y - 0.5)
            line, text = QColor(lit) if lit else ink.tint(colours.edge, strength), ink.tint(colours.ink, strength)
            label = self._lettering.cut(branch.label, self._labels[level], bold=True)
            after = chance.right() if self._stacked else place.x() + self._lettering.width(label, bold=True) + 0.25
            path = QPainterPath(start)
            bend = min(0.5, self._fan / 3)
            path.lineTo(knee - bend, y + (start.y() - y) * bend / self._fan)
            path.quadTo(knee - bend / 4, y, knee + bend / 2, y)
            path.lineTo(chance.center().x(), y)
            if branch.branches and (self._stacked or after + 0.3 < self._xs[level + 1]):
                path.moveTo(after, y)
                path.lineTo(self._xs[level + 1], y)
            ink.pen(line, 0.17 if lit else 0.09)
            ink.painter.drawPath(path)
            ink.tile(
                chance, colours.card if self._blank else colours.stripe, line if lit or self._blank else colours.line
            )
            ink.write(chance, branch.chance, text, size=SMALL)
            ink.write(QRectF(place, QSizeF(self._labels[level], 1)), branch.label, text, LEFT, bold=True)
            if branch.branches:
                self._fork(ink, branch.branches, [*forks, QPointF(self._xs[level + 1], y)])
            else:
                self._end(ink, branch, QPointF(after, y), strength)
                box = QRectF(knee, y - self._row / 2, self._edge - knee, self._row)
                name = branch.outcome.name if branch.outcome and not self._tree.key else ""
                ink.spots.append(Hotspot(box, name, branch.told))
            if branch.back is not None:
                self._loop(ink, QPointF(after, y), forks[branch.back], line)
        ink.tile(QRectF(start.x() - 0.08, start.y() - 0.08, 0.16, 0.16), colours.edge, colours.edge, 0.14)

    def _end(self, ink: Ink, end: Branch, start: QPointF, strength: float) -> None:
        colours, x, y = ink.colours, self._result_x, start.y()
        text, muted = ink.tint(colours.ink, strength), ink.tint(colours.muted, strength)
        row = QRectF(x, y - 0.5, self._result, 1)
        if end.back is None and x - start.x() > 1.2:
            ink.pen(colours.line, 0.07, Qt.PenStyle.DotLine)
            ink.painter.drawLine(QLineF(start.x() + 0.2, y, x - 0.4, y))
        half = min(0.28 + self._box / 2, self._row / 2 - 0.05)
        band = QRectF(x - 0.2, y - half, self._edge - x + 0.4, 2 * half)
        if self._tree.key and end.back is None:
            text = text_colour(ink, end.shade)
            _shade_band(ink, band, end.shade)
            words = end.outcome.label if end.outcome else end.remark
            ink.write(row.adjusted(1.05, 0, 0, 0), words, text, LEFT, bold=end.shade is Shade.LIT)
        elif end.outcome:
            colour = ink.colour(end.outcome)
            usual = 0.14 if end.outcome.shade is None else 0.07 + 0.2 * end.outcome.shade
            fill = ink.tint(colour, (0.3 if ink.lit == end.outcome.name else usual) * strength)
            ink.tile(band, fill, colour if ink.lit == end.outcome.name else fill, 0.09)
            ink.shape(end.outcome, QPointF(x + 0.45, y), 0.3, strength)
            ink.write(row.adjusted(1.05, 0, 0, 0), end.outcome.label, text, LEFT, bold=True)
        elif end.remark:
            ink.write(row.adjusted(0.3, 0, 0.5, 0), end.remark, muted, LEFT)
        if not end.chance and end.back is None:
            ink.pen(colours.edge, 0.05)
            under = y + self._box / 2
            ink.painter.drawLine(QLineF(self._right - self._figures, under, self._right, under))
            if not end.remark:
                ink.painter.drawLine(QLineF(x, under, x + self._result, under))
        product = QRectF(self._right - self._product, y - 0.5, self._product, 1)
        ink.write(product, end.product, text, LEFT if self._sum else RIGHT, bold=True)
        ink.write(QRectF(product.left() - self._sum, y - 0.5, self._sum, 1), self._sum_of(end), text, RIGHT, SMALL)
        ink.write(QRectF(self._right, y - 0.5, self._people, 1), end.people, text, RIGHT, bold=True)

    def _loop(self, ink: Ink, start: QPointF, fork: QPointF, colour: QColor) -> None:
        under = start.y() + min(0.9, self._row / 2 + LOOP_ROOM / 2)
        way = 1 if fork.y() < under else -1
        tip = fork + QPointF(0, 0.22 * way)
        turn = min(0.6, abs(under - tip.y()))
        path = QPainterPath(start)
        path.cubicTo(start.x() + 0.65, start.y(), start.x() + 0.65, under, start.x(), under)
        path.lineTo(fork.x() + turn, under)
        path.quadTo(fork.x(), under, fork.x(), under - turn * way)
        path.lineTo(tip)
        ink.pen(colour, 0.07, Qt.PenStyle.DashLine)
        ink.painter.drawPath(path)
        head = QPainterPath()
        head.addPolygon(QPolygonF([tip, tip + QPointF(-0.2, 0.45 * way), tip + QPointF(0.2, 0.45 * way)]))
        ink.painter.fillPath(head, colour)


def _shade_band(ink: Ink, band: QRectF, shade: Shade) -> None:
    """Only its head is striped, so that its words can be read."""
    if shade is Shade.LIT:
        ink.tile(band, lit_fill(ink), ink.colours.ink, 0.09)
        shade_box(ink, QRectF(band.left(), band.top(), 0.95, band.height()), shade)
    else:
        shade_box(ink, band, shade)


def _lit_colour(ink: Ink, branch: Branch) -> str:
    if any(end.shade is Shade.LIT for end in branch.ends()):
        return ink.colours.ink
    return next((ink.colour(end.outcome) for end in branch.ends() if end.outcome and end.outcome.name == ink.lit), "")
