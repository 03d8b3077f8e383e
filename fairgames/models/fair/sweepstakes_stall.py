"""The model of the Stall page: what the stall holder has decided, and the fair's report on that stall."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal, Slot
from PySide6.QtGui import QUndoStack

from fairgames.common.work import Work
from fairgames.fair.files.stall_figures import SUGGESTED, StallFigures, plan_text
from fairgames.games.sweepstakes import Sweepstakes
from fairgames.models.kit.jobs import Runner
from fairgames.models.kit.undo import Change, UndoStack, merged
from fairgames.models.sweepstakes.model import SweepstakesModel
from fairgames.store.database import Database
from fairgames.store.stall_figures import FIGURES, figures_from
from fairgames.store.store import Store

if TYPE_CHECKING:
    from fairgames.fair.planning.plan import Planner
    from fairgames.fair.planning.stock import EnoughStock
    from fairgames.fair.sheets.report import Report
    from fairgames.fair.stall import StallRules

    _Planners = dict[StallRules, Planner]

_CAPTIONS = {
    "players": "Players",
    "price": "Ticket price",
    "costs": "Fixed costs",
    "confidence": "Confidence",
    "reuse": "Leftovers",
}


class StallModel(QObject):
    """The stall figures of each sweepstakes, and their undo history. `report` is worked out only on `refresh`."""

    changed = Signal()

    def __init__(self, game: SweepstakesModel, store: Store) -> None:
        super().__init__(game)
        self._game, self._store = game, store
        self._figures: dict[str, StallFigures] = {}
        self._stacks: dict[str, QUndoStack] = {}
        self._planners: _Planners = {}
        self.report: Report | None = None
        self.lasting: EnoughStock | None = None
        self.current = False
        """Whether `report` answers the figures as they stand."""
        self._asked = False
        self._runner = Runner(self)
        self._runner.produced.connect(self._take)
        game.rules_changed.connect(self._follow_rules)
        game.library.copied.connect(self._inherit)
        game.library.erased.connect(self._forget)

    @property
    def decided(self) -> StallFigures:
        """The figures of the game in force."""
        return self.figures_of(self._game.game_id) or StallFigures()

    @property
    def stall(self) -> StallFigures:
        """The same, with the price in cents. A suggested one is the latest report's, and None before the first."""
        figures = self.decided
        if figures.price == SUGGESTED:
            return replace(figures, price=self.report.plan.stall.price if self.report else None)
        return replace(figures, price=figures.stall(self._game.rules).price) if figures.price is None else figures

    @property
    def undo_stack(self) -> QUndoStack:
        if (game_id := self._game.game_id) not in self._stacks:
            self._stacks[game_id] = UndoStack(self)
        return self._stacks[game_id]

    def figures_of(self, game_id: str) -> StallFigures | None:
        return self._figures.get(game_id)

    def file_text(self, game_id: str) -> str:
        """What goes after the game's rules in its file."""
        return plan_text(figures) if (figures := self.figures_of(game_id)) else ""

    def read(self, database: Database) -> dict[str, StallFigures]:
        return {game_id: records[""] for game_id, records in FIGURES.read_by_game(database).items() if "" in records}

    def restore(self, saved: dict[str, StallFigures]) -> None:
        self._figures = saved
        self._follow_rules()

    def decide(self, name: str, value: int | str | None, *, typed: bool = True) -> None:
        """Set one of the figures. What is `typed` in a row is one step, or none if it ends as it began."""
        if value == getattr(self.decided, name):
            return
        stack, now = self.undo_stack, self.figures_of(self._game.game_id)
        after: StallFigures | None = replace(self.decided, **{name: value})
        last = stack.command(stack.index() - 1) if stack.canUndo() else None
        if typed and isinstance(last, Change) and (last.field, last.after) == (name, now):
            after = last.before if after == (last.before or StallFigures()) else after
        stack.push(self.step(f"change to {_CAPTIONS[name]}", after, name if typed else None))

    def step(self, text: str, figures: StallFigures | None, field: object = None) -> Change[StallFigures | None]:
        """The undo step that gives the game in force these figures."""
        game_id = self._game.game_id
        return Change(text, partial(self._apply, game_id), self.figures_of(game_id), figures, field)

    def put(self, game_id: str, figures: StallFigures | None) -> None:
        if figures:
            self._figures[game_id] = figures
        else:
            self._figures.pop(game_id, None)
        self._store.write(FIGURES.put(figures, game=game_id) if figures else FIGURES.delete(game=game_id))
        if game_id == self._game.game_id:
            self._runner.stop()
            self.current = self._asked = False
            self.changed.emit()

    @Slot(str)
    def _forget(self, game_id: str) -> None:
        """Its saved figures go with the rest of its records."""
        self._figures.pop(game_id, None)
        if (stack := self._stacks.pop(game_id, None)) is not None:
            stack.clear()
            stack.deleteLater()

    def refresh(self) -> None:
        if not self._asked:
            self._asked = True
            self._runner.start(_planning(self.reporting(self._planners), self._planners))

    def reporting(self, planners: "_Planners | None" = None) -> "Work[Report]":
        """The work, for a job, of reporting on the stall as it now stands. Jobs that overlap share no `planners`."""
        return _report({} if planners is None else planners, self._game.rules, self.decided, self.report)

    def reporting_under(self, rules: Sweepstakes) -> "Callable[[], Work[Report]]":
        """What gives that work for any version. Another than the one in force has the figures it was played with."""
        version = self._game.library.versions.version(self._game.game_id, rules)
        kept = figures_from(version.stall) if version.stall and version.number != self._game.version.number else None
        figures, before = kept or self.decided, self.report
        return lambda: _report({}, rules, figures, before)

    def _apply(self, game_id: str, old: StallFigures | None, new: StallFigures | None) -> None:
        now = self.figures_of(game_id)
        self.put(game_id, new if now == old else merged(*(each or StallFigures() for each in (now, old, new))))

    @Slot(str, str)
    def _inherit(self, original: str, copy: str) -> None:
        if figures := self.figures_of(original):
            self.put(copy, figures)

    @Slot(object)
    def _take(self, planned: "tuple[Report, EnoughStock | None]") -> None:
        (self.report, self.lasting), self.current = planned, True
        self.changed.emit()

    @Slot()
    def _follow_rules(self) -> None:
        self._runner.stop()
        self.report, self.current, self._asked, self._planners = None, False, False, {}
        self.changed.emit()


def _report(
    planners: "_Planners", rules: Sweepstakes, figures: StallFigures, report: "Report | None"
) -> "Work[Report]":
    """The last `report` is tried first, and then its price, as a suggested one seldom moves. NumPy loads here."""
    from fairgames.fair.planning.plan import Planner
    from fairgames.fair.sheets.report import report_of

    planner, stall = planners.setdefault(rules, Planner(rules)), figures.stall(rules)
    if figures.price == SUGGESTED and report:
        stall = replace(stall, price=report.plan.stall.price)
    if not report or report.plan.stall != stall:
        report = report_of((yield from planner.forecast(stall)))
    if figures.price == SUGGESTED and report.safely_priced != stall:
        report = report_of((yield from planner.forecast(report.safely_priced)))
    return report


def _planning(reporting: "Work[Report]", planners: "_Planners") -> Iterator[object]:
    report = yield from reporting
    yield report, None
    yield report, (yield from planners[report.plan.stall.rules].lasting(report.plan))
