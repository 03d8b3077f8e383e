"""The picture on a stall's sign: the user's own, one drawn here, or the game's pieces."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QImageReader, QImageWriter, QPainter

from fairgames.common.errors import InputError
from fairgames.fair.sales import Sales
from fairgames.fair.settings import MOST_PICTURE, NO_PICTURE, OWN_PIECES
from fairgames.fair.stall import Stall
from fairgames.ui.paper.blocks import Paint
from fairgames.ui.pieces.kinds import picture_of
from fairgames.ui.pieces.spread import Shown, draw_spread
from fairgames.ui.pieces.stalls import draw_stall

PICTURE_ENDINGS = ("png", "jpg", "jpeg", "gif", "bmp", "svg", "webp")
TALLEST_PIECES = 230
SIDES = (1_200, 900, 600, 400, 250)


def sign_picture(stall: Stall) -> Paint | None:
    sign = stall.settings.sign
    if sign.own_picture and not (image := _kept_picture(sign.own_picture)).isNull():
        return partial(_photo, image)
    if sign.picture == OWN_PIECES:
        return None if isinstance(stall.rules, Sales) else partial(_pieces, picture_of(stall.rules))
    return None if sign.picture == NO_PICTURE else partial(draw_stall, name=sign.picture)


def _pieces(pieces: Sequence[Shown], painter: QPainter, box: QRectF) -> None:
    """With no felt behind them, and no larger than the drawings look, to spare the printer's ink."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    spare = max(0, box.height() - TALLEST_PIECES) / 2
    draw_spread(painter, box.adjusted(10, spare + 4, -10, -spare - 4), pieces)


def _photo(image: QImage, painter: QPainter, box: QRectF) -> None:
    place = QRectF(box.topLeft(), QSizeF(image.size()).scaled(box.size(), Qt.AspectRatioMode.KeepAspectRatio))
    place.moveCenter(box.center())
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawImage(place, image)


def fitted_picture(path: Path) -> Iterator[bytes | None]:
    """The user's own, made small enough to be kept in the fair's file."""
    reader = QImageReader(str(path))
    reader.setDecideFormatFromContent(True)
    reader.setAutoTransform(True)
    if (size := reader.size()).isValid() and (max(size.width(), size.height()) > SIDES[0] or reader.format() == b"svg"):
        reader.setScaledSize(size.scaled(SIDES[0], SIDES[0], Qt.AspectRatioMode.KeepAspectRatio))
    if (read := reader.read()).isNull():
        raise InputError(f"{path.name} cannot be used as a picture: {reader.errorString()}. Try a PNG or JPEG file.")
    # The sign is white, and JPEG has no transparency.
    image = QImage(read.size(), QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        painter.drawImage(image.rect(), read)
    for side in SIDES:
        if max(image.width(), image.height()) > side:
            image = image.scaled(
                side, side, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
            )
        for kind, quality in ((b"png", -1), (b"jpeg", 80)):
            writer = QImageWriter(buffer := QBuffer(), kind)
            writer.setQuality(quality)
            if writer.write(image) and buffer.size() <= MOST_PICTURE:
                yield bytes(buffer.data().data())
                return
            yield None
    raise InputError(f"{path.name} cannot be made small enough to keep.")


def _kept_picture(kept: bytes) -> QImage:
    """Null if it is damaged, or larger than any that is kept here."""
    buffer = QBuffer()
    buffer.setData(QByteArray(kept))
    reader = QImageReader(buffer)
    size = reader.size()
    return reader.read() if max(size.width(), size.height()) <= 4 * SIDES[0] else QImage()
