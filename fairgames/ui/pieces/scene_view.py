"""The widget that shows a scene, plays its move, and makes buttons of its parts."""

from collections.abc import Hashable

from PySide6.QtCore import QRectF, QSize, Qt, QTimer, Signal, Slot
from PySide6.QtGui import QColor, QHideEvent, QKeyEvent, QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from fairgames.ui.kit.theme import theme
from fairgames.ui.pieces.art import fill
from fairgames.ui.pieces.motion import ENTER_KEYS, Motion
from fairgames.ui.pieces.scene import Scene, Spot

_MARGIN = 3


class SceneView(QWidget):
    """A scene on the felt, at least `lines` of text tall. `chosen` gives the place of the spot that was pressed."""

    landed = Signal()
    chosen = Signal(int)

    def __init__(self, name: str, lines: float = 6) -> None:
        super().__init__()
        self.scene: Scene | None = None
        self.buttons: list[QAbstractButton] = []
        self._made: list[_SpotButton] = []
        self._lines = lines
        self._backdrop: tuple[Hashable, QPixmap] = None, QPixmap()
        self._later = QTimer(self, singleShot=True, interval=10)
        self._later.timeout.connect(self._catch_up)
        self._motion = Motion(self)
        self._motion.finished.connect(self._land)
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    @property
    def moving(self) -> bool:
        return self._motion.running

    def rest(self, scene: Scene | None) -> None:
        self._motion.stop()
        self.scene = scene
        self._set_out()
        self.update()

    def play(self, scene: Scene, milliseconds: int | None = None) -> None:
        """Show its move. Its words and buttons change as it lands, so as not to tell too soon."""
        self._motion.stop()
        self.scene = scene
        if not self._motion.begin(scene.milliseconds if milliseconds is None else milliseconds):
            self._land()
        self.update()

    def finish(self) -> None:
        self._motion.finish()

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def minimumSizeHint(self) -> QSize:
        return QSize(72, round(self._lines * self.fontMetrics().height()))

    def hideEvent(self, event: QHideEvent) -> None:
        self.finish()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._set_out()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.scene or self._box().isEmpty():
            return
        if self.scene.backdrop is not None and self._backdrop[0] != self._backdrop_key(self.scene):
            if self.scene.has_slow_backdrop:
                if not self._later.isActive():
                    self._later.start()
                return
            self._make_backdrop(self.scene)
        with QPainter(self) as painter:
            if self.scene.backdrop is not None:
                painter.drawPixmap(0, 0, self._backdrop[1])
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.scene.paint_action(painter, self._box(), self._motion.time)

    def _box(self) -> QRectF:
        return QRectF(self.rect()).adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)

    def _backdrop_key(self, scene: Scene) -> Hashable:
        return type(scene), scene.backdrop, self.size(), self.devicePixelRatioF()

    def _make_backdrop(self, scene: Scene) -> None:
        picture = QPixmap(self.size() * self.devicePixelRatioF())
        picture.setDevicePixelRatio(self.devicePixelRatioF())
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            scene.paint_backdrop(painter, self._box())
        self._backdrop = self._backdrop_key(scene), picture

    @Slot()
    def _catch_up(self) -> None:
        if self.scene and not self._box().isEmpty():
            self._make_backdrop(self.scene)
            self.update()

    def _set_out(self) -> None:
        self.setAccessibleDescription(self.scene.told if self.scene else "")
        spots = self.scene.spots(self._box()) if self.scene and not self._box().isEmpty() else ()
        while len(self._made) < len(spots):
            self._made.append(made := _SpotButton(self))
            made.clicked.connect(self._pressed)
            if len(self._made) > 1:
                QWidget.setTabOrder(self._made[-2], made)
        focused = any(button.hasFocus() for button in self._made)
        self.buttons = list(self._made[: len(spots)])
        for button, spot in zip(self._made, spots, strict=False):
            button.show_spot(spot)
        for button in self._made[len(spots) :]:
            button.hide()
        usable = [button for button in self.buttons if button.isEnabled()]
        if focused and usable and not any(button.hasFocus() for button in usable):
            usable[0].setFocus()

    @Slot()
    def _land(self) -> None:
        self._set_out()
        self.landed.emit()

    @Slot()
    def _pressed(self) -> None:
        place = next(place for place, button in enumerate(self._made) if button is self.sender())
        self.finish()
        if place < len(self.buttons) and self.buttons[place].isEnabled():
            self.chosen.emit(place)


class _SpotButton(QAbstractButton):
    """A clear button over a part of the picture. Qt moves the focus among these with the arrow keys."""

    def __init__(self, view: SceneView) -> None:
        super().__init__(view)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def show_spot(self, spot: Spot) -> None:
        self.setGeometry(spot.box.toRect())
        self.setAccessibleName(spot.name)
        self.setAccessibleDescription(spot.told)
        self.setCheckable(spot.checked is not None)
        self.setChecked(bool(spot.checked))
        self.setEnabled(spot.enabled)
        self.setCursor(Qt.CursorShape.PointingHandCursor if spot.enabled else Qt.CursorShape.ArrowCursor)
        self.show()

    def nextCheckState(self) -> None:
        """The scene alone says what is checked."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            glow = QColor(255, 255, 255, 50 if self.isDown() else 28)
            edge = QColor(theme().colours.on_felt) if self.hasFocus() else None
            fill(painter, glow if self.underMouse() and self.isEnabled() else None, edge, 2.5)
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1.5, 1.5, -1.5, -1.5), 12, 12)
