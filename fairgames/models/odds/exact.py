"""The model of an Odds page."""

from collections.abc import Iterator, Mapping
from time import monotonic
from typing import Any

from PySide6.QtCore import QObject, Signal, Slot

from fairgames.games.custom.game import CustomGame
from fairgames.games.rules import Rules
from fairgames.models.kit.jobs import Runner
from fairgames.models.odds.strategy import stated_strategy
from fairgames.models.play.game import GameModel
from fairgames.sheets.sheet import OddsParameter, Sheet

# A sheet that is soon to be bettered would only flicker.
SECONDS_TO_HOLD = 0.3


class OddsModel(QObject):
    """The exact odds of the game in force.

    `sheet` is None until it is worked out, which waits until someone calls `refresh`.
    """

    changed = Signal()

    def __init__(self, game: GameModel[Any]) -> None:
        super().__init__(game)
        self.strategy = stated_strategy(game)
        self._game, self._rules = game, _played(self.strategy.rules)
        self.asked: dict[OddsParameter, int] = {}
        self.sheet: Sheet | None = None
        self.stale = True
        self.stopped = False
        """Whether the user has stopped the work short."""
        self._hidden = self._detailed = False
        self._runner = Runner(self)
        self._runner.produced.connect(self._take)
        self._runner.busy_changed.connect(self.changed)
        self.strategy.changed.connect(self._follow_rules)

    @property
    def kind(self) -> str:
        return str(self._game.rules.game)

    @property
    def busy(self) -> bool:
        return self._runner.busy

    def hide_answers(self, hidden: bool) -> None:
        if hidden != self._hidden:
            self._hidden = hidden
            self._forget()

    def want_detail(self, wanted: bool) -> None:
        """Detail that takes a while is worked out only for someone who will see it."""
        if wanted != self._detailed:
            self._detailed = wanted
            self.stale |= not self.stopped and (not self.sheet or bool(self.sheet.pending))
            self.changed.emit()

    def ask(self, ask: OddsParameter, value: int) -> None:
        if value != self.asked.get(ask):
            self.asked[ask] = value
            self.carry_on()

    @Slot()
    def refresh(self) -> None:
        if self.stale:
            self.stale = self.stopped = False
            self._runner.start(_sheets(self._rules, dict(self.asked), self._hidden, self._detailed))

    @Slot()
    def stop(self) -> None:
        """Keep the figures so far."""
        if self.busy:
            self.stopped = True
            self._runner.stop()

    def pause(self) -> None:
        """Comparing strategies can take minutes, so it waits while nobody looks. What is solved is kept."""
        if self.busy and isinstance(self._rules, CustomGame) and self._rules.has_choice:
            self._runner.stop()
            self.stale = True

    @Slot()
    def carry_on(self) -> None:
        self.stale = True
        self.refresh()

    @Slot(object)
    def _take(self, sheet: Sheet) -> None:
        # A new question begins the work again, and its first, bare sheets would take away the field being typed in.
        if sheet.groups or not (self.sheet and self.sheet.groups):
            self.sheet = sheet
            self.changed.emit()

    @Slot()
    def _follow_rules(self) -> None:
        before, self._rules = self._rules, _played(self.strategy.rules)
        if self._rules == before:
            return
        # A target that suited the old rules may be no target under the new.
        self.asked.pop(OddsParameter.TARGET, None)
        self._forget()

    def _forget(self) -> None:
        self.sheet, self.stale, self.stopped = None, False, False
        self._runner.stop()
        self.stale = True
        self.changed.emit()


def _played(rules: Rules) -> Rules:
    return rules.without_questions if isinstance(rules, CustomGame) else rules


def _sheets(rules: Rules, asked: Mapping[OddsParameter, int], hidden: bool, detailed: bool) -> Iterator[Sheet | None]:
    """The import is here to load NumPy in the background."""
    from fairgames.sheets.kinds import odds_sheets

    held, due = None, monotonic() + SECONDS_TO_HOLD
    for sheet in odds_sheets(rules, asked, hidden=hidden):
        held = sheet or held
        if sheet and sheet.pending and sheet.pending.detail and not detailed:
            break
        if held and monotonic() > due:
            yield held
            held = None
        else:
            yield None
    yield held
