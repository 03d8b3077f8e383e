"""The paper of a game's cut-outs: its rules, and then each thing under its name."""

from collections.abc import Callable, Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QPainter

from fairgames.common.words import isolated
from fairgames.games.rules import Rules
from fairgames.lesson.papers import cut_outs as things
from fairgames.lesson.papers.second_sheet import second_game
from fairgames.models.lesson.worksheet import worksheet_of
from fairgames.models.play.game import GameModel
from fairgames.ui.cut_outs.boards import board_strips, peg_strips, race_strips
from fairgames.ui.cut_outs.nets import net_strips
from fairgames.ui.cut_outs.slips import door_strips, slip_strips
from fairgames.ui.cut_outs.spinners import spinner_strips
from fairgames.ui.kit.answers import answers
from fairgames.ui.lesson.papers import sheet_option
from fairgames.ui.paper.blocks import Block, PaperHeading, Strip, Text, Title
from fairgames.ui.paper.options import DropDownOption, Option, TickOption
from fairgames.ui.paper.paper import Paper

MOST_SETS = 16
DRAWINGS: dict[type, Callable[[Any, QSizeF], Iterator[Strip]]] = {
    things.Spinner: spinner_strips,
    things.Slips: slip_strips,
    things.Net: net_strips,
    things.Doors: door_strips,
    things.Pegs: peg_strips,
    things.Board: board_strips,
    things.RaceTrack: race_strips,
}


class CutOutPaper:
    """Makes the paper for one preview. Secret pieces are left out until they are asked for, each time."""

    def __init__(self, game: GameModel[Any]) -> None:
        self._game, self._secrets, self._sets = game, False, 1

    def make(self) -> Paper:
        rules, sheet, options = self._game.rules, "", list[Option]()
        other = second_game(rules)
        if not things.has_cut_outs(rules):
            rules, sheet = other, "Sheet B"
        elif other != rules:
            worksheet = worksheet_of(self._game)
            options.append(sheet_option(worksheet))
            rules, sheet = (other, "Sheet B") if worksheet.second else (rules, "")
        options.append(
            DropDownOption("Sets of pieces", list(map(str, range(1, MOST_SETS + 1))), self._sets - 1, self._count)
        )
        if secret := things.has_secret_pieces(rules):
            options.append(TickOption("With the secret pieces", self._secrets, self._keep))
        telling, title = secret and self._secrets, f"{rules.title} cut-outs{' B' if sheet else ''}"
        blocks, concealed = _blocks(rules, sheet, telling, self._sets), telling and answers().hidden
        return Paper(title, blocks, options=options, snug=True, concealed=concealed)

    def _count(self, place: int) -> None:
        self._sets = place + 1

    def _keep(self, secrets: bool) -> None:
        self._secrets = secrets


class _Drawn(Struct, frozen=True):
    """The block of one thing to cut out."""

    thing: things.CutOut

    def strips(self, page: QSizeF) -> Iterator[Strip]:
        for strip in DRAWINGS[type(self.thing)](self.thing, page):
            yield replace(strip, paint=_smoothed(strip.paint)) if strip.paint else strip


def _smoothed(paint: Callable[[QPainter, QRectF], None]) -> Callable[[QPainter, QRectF], None]:
    def smoothly(painter: QPainter, box: QRectF) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint(painter, box)

    return smoothly


def _blocks(rules: Rules, sheet: str, secrets: bool, sets: int) -> Iterator[Block | None]:
    from fairgames.lesson.papers.by_hand import how_to_play, race_tracks

    yield Title(isolated(rules.title), " · ".join(filter(None, ["Cut out and play", sheet])))
    yield from map(Text, how_to_play(rules))
    if needed := things.also_needed(rules):
        yield Text(needed, bold=True)
    for thing in [*things.cut_outs(rules, secrets=secrets), *(yield from race_tracks(rules))]:
        drawn = type(thing) is not things.CutOut
        yield PaperHeading(thing.title)
        yield Text(thing.note, 9, keep=drawn)
        if drawn:
            for number in range(1, sets + 1):
                yield _Drawn(replace(thing, title=f"{thing.title}, set {number}") if sets > 1 else thing)
