"""Which worksheet an answer key is for."""

from functools import partial
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from fairgames.models.play.game import GameModel
from fairgames.store.versions import PrintedSheet

if TYPE_CHECKING:
    from fairgames.lesson.papers.tasks.task import Setting
    from fairgames.ui.paper.options import DropDownOption


class SheetChoice:
    """The sheet that a key answers, while one preview is open.

    That is the worksheet on screen, if it has been printed or has been changed here. Otherwise it is the last printed.
    """

    def __init__(self, game: GameModel[Any]) -> None:
        self._game = game
        self._opened_on: PrintedSheet | None = None
        self._picked: tuple[PrintedSheet, PrintedSheet] | None = None

    def on_screen(self, setting: "Setting") -> PrintedSheet:
        rules, kept = self._game.rules, self._kept()
        unused = 1 + max((it.edition for it in kept), default=0)
        edition = next((it.edition for it in kept if it.rules == rules), unused)
        sheet = PrintedSheet(rules, edition, setting.stage, setting.level, setting.second)
        self._opened_on = self._opened_on or sheet
        return sheet

    def answered(self, shown: PrintedSheet) -> PrintedSheet:
        if self._picked and self._picked[0] == shown:
            return self._picked[1]
        printed = self._printed()
        return printed[0] if printed and shown == self._opened_on and shown not in printed else shown

    def options(self, shown: PrintedSheet) -> "list[DropDownOption]":
        """None unless another sheet has been printed."""
        from fairgames.ui.paper.options import DropDownOption

        sheets = [shown, *(it for it in self._printed() if it != shown)]
        names = [f"{_name(it)} ({'on screen' if it == shown else 'printed'})" for it in sheets]
        chosen, pick = sheets.index(self.answered(shown)), partial(self._pick, sheets)
        return [DropDownOption("Key for", names, chosen, pick)] if len(sheets) > 1 else []

    def notice(self, shown: PrintedSheet) -> str:
        """For a key that may not be the one that the teacher means."""
        printed = self._printed()
        if (answered := self.answered(shown)) != shown:
            return f"This key is for the printed sheet, {_name(answered)}, not for the one on screen, {_name(shown)}."
        if printed and shown not in printed:
            return f"This key is for {_name(shown)}, which has not been printed. The last was {_name(printed[0])}."
        return ""

    def hand_out(self, sheet: PrintedSheet, *, key: bool) -> None:
        """A key alone only claims its edition, so that no other sheet is given that number."""
        printing = 0 if key else 1 + max((it.printing for it in self._kept()), default=0)
        if not key or sheet not in self._printed():
            self._game.library.versions.hand_out(self._game.game_id, replace(sheet, printing=printing))
        if not key:
            self._picked = None

    def _pick(self, sheets: list[PrintedSheet], place: int) -> None:
        self._picked = sheets[0], sheets[place]

    def _kept(self) -> list[PrintedSheet]:
        return self._game.library.versions.handed_out(self._game.game_id, self._game.rules)

    def _printed(self) -> list[PrintedSheet]:
        return [replace(it, printing=0) for it in self._kept() if it.printing]


def _name(sheet: PrintedSheet) -> str:
    stage = f", stage {sheet.stage + 1}" if sheet.stage else ""
    return f"{'B' if sheet.second else 'A'}{sheet.edition} {sheet.level.capitalize()}{stage}"
