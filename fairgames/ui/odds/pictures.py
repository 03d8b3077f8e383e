"""The pictures of a sheet: its charts, grids and trees."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QSize, Slot

from fairgames.sheets.chart import Chart
from fairgames.sheets.diagrams.diagram import Tree, Venn
from fairgames.sheets.sheet import Picture
from fairgames.ui.diagrams.painting import SMALLEST
from fairgames.ui.diagrams.view import DiagramView
from fairgames.ui.kit.chart_view import ChartView
from fairgames.ui.kit.theme import theme
from fairgames.ui.odds.tabs import Tabs

# A diagram is drawn this much smaller before it takes the table's place, unless large text has been asked for.
SQUEEZE = 0.85
_BRIEF: dict[type, str] = {Tree: "Tree", Venn: "Venn"}


class PictureTabs(Tabs):
    """The tabs of a sheet's charts and diagrams."""

    def __init__(self, room: Callable[[], int] | None = None) -> None:
        """Given the height of its `room`, it takes what it needs of that to draw a diagram at the size of the text."""
        super().__init__(
            "Pictures", ("Copy picture", "Copy this picture"), ("Save picture", "Save this picture as PNG or SVG")
        )
        self._room = room
        self._pictures: Sequence[Picture] = ()
        self._charts: dict[int, ChartView] = {}
        self._diagrams: dict[int, DiagramView] = {}

    def show_pictures(self, pictures: Sequence[Picture], *, brief: bool = False) -> None:
        self._pictures = pictures
        kept = self._name_tabs([_BRIEF.get(type(it.drawing), it.name) if brief else it.name for it in pictures])
        self._charts = {place: view for place, view in self._charts.items() if place < kept}
        self._diagrams = {place: view for place, view in self._diagrams.items() if place < kept}
        self._refill(self._charts | self._diagrams)

    def sizeHint(self) -> QSize:
        wanted = min(self._room(), round(self._needed.height() / SQUEEZE / SMALLEST)) if self._room else 0
        return super().sizeHint().expandedTo(QSize(0, wanted))

    @Slot(object)
    def light(self, name: str | None) -> None:
        if view := self._diagrams.get(self.currentIndex()):
            view.light(name)

    @Slot()
    def copy(self) -> None:
        self._fill()
        (self._charts | self._diagrams)[self.currentIndex()].copy()

    @Slot()
    def save(self) -> None:
        self._fill()
        (self._charts | self._diagrams)[self.currentIndex()].save()

    @Slot()
    def _fill(self) -> None:
        if not self._pictures:
            return
        picture, needed = self._pictures[place := self.currentIndex()], QSize()
        if picture.drawing is None or isinstance(picture.drawing, Chart):
            if place not in self._charts:
                self._put(self._charts.setdefault(place, ChartView(f"{picture.name} chart", picture.empty)))
            if self._charts[place].chart is not picture.drawing:
                self._charts[place].show_chart(picture.drawing)
        else:
            if place not in self._diagrams:
                self._put(self._diagrams.setdefault(place, DiagramView(picture.name)))
                self._diagrams[place].pointed.connect(self.pointed)
            (view := self._diagrams[place]).show_diagram(picture.drawing)
            view.ensurePolished()
            squeeze = 1 if theme().scale > 1 else SQUEEZE
            needed = view.needed_size() * squeeze + QSize(0, self.tabBar().sizeHint().height())
        if needed != self._needed:
            self._needed = needed
            self.updateGeometry()
