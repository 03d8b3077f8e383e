"""The model of the School fair tab: the stalls of the fair that shows, and the plans that follow."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal, Slot

from fairgames.common.names import unused_name
from fairgames.common.words import counted, isolated
from fairgames.fair.coins import usual_price
from fairgames.fair.fair import Fair
from fairgames.fair.next_year import next_fair
from fairgames.fair.stall import Stall
from fairgames.fair.visitors import joining
from fairgames.models.fair.fairs import FIRST_TITLE, Fairs
from fairgames.models.fair.history import Version
from fairgames.models.kit.jobs import Runner
from fairgames.models.kit.removed import RecentlyRemoved
from fairgames.store.database import Statement
from fairgames.store.records import new_id
from fairgames.store.removed import Removal
from fairgames.store.store import Store

if TYPE_CHECKING:
    from fairgames.fair.sheets.fair_sheet import FairPlanner, FairSheet
    from fairgames.fair.sheets.report import Report


class FairModel(Fairs):
    """The fairs with their plans. Nothing is worked out until `refresh`, so that those who plan no fair never wait."""

    planned = Signal()
    """`report` or `sheet` has been brought up to date."""
    checked = Signal()
    """A field has become right or wrong."""

    def __init__(self, store: Store, removed: RecentlyRemoved, parent: QObject) -> None:
        super().__init__(store, removed, parent)
        self.sheet: FairSheet | None = None
        self._reports: dict[Stall, Report | str] = {}
        self._planners: list[FairPlanner] = []
        self._asked: Fair | None = None
        self._next: tuple[str, frozenset[str] | None] | None = None
        """The next year that has been asked for, and waits for the count-up."""
        self._unpriced: tuple[Stall, str] | None = None
        """A stall that waits for its first price, and the page where it was added."""
        self._runner = Runner(self)
        self._runner.produced.connect(self._take)

    @property
    def stall(self) -> Stall | None:
        return self.fair.stalls[self.place] if self.fair.stalls else None

    @property
    def report(self) -> "Report | str | None":
        """Of the chosen stall as it stands, or why it has none. None while it is being worked out."""
        return self._reports.get(self.stall) if self.stall else None

    @property
    def current(self) -> bool:
        """Whether `sheet` is of the fair as it stands."""
        return self.sheet is not None and self.sheet.fair == self.fair

    @property
    def standing(self) -> str:
        return f"{isolated(self.fair.title)}: {counted(len(self.fair.stalls), 'stall')}" if self.fairs else ""

    def prize_cash(self, place: int) -> int:
        """What a stall's float must hold for cash prizes, as it was last worked out."""
        if isinstance(report := self._reports.get(self.fair.stalls[place], ""), str):
            same = self.sheet and len(self.sheet.fair.stalls) == len(self.fair.stalls)
            return self.sheet.floats.prize_cash[place] if self.sheet and same else 0
        return report.plan.shopping.cash

    def refresh(self) -> None:
        if self.loaded and self._asked != self.fair:
            self._asked = self.fair
            self._runner.start(_planning(self._planners, self.fair, self.stall))

    def select(self, place: int) -> None:
        if place != self.place and 0 <= place < len(self.fair.stalls):
            self.place = place
            self.changed.emit()

    def edit_stall(self, change: Callable[[Stall], Stall], name: str, place: int = -1) -> None:
        """Of the chosen stall, unless a `place` is given."""
        at = self.place if place < 0 else place
        self.edit(lambda fair: fair.with_stall(at, change(fair.stalls[at])), name)

    def add_stall(self, stall: Stall, *, pricing: bool = False) -> None:
        """Its currency must be that of the others. With `pricing` it gets the usual price, or more if it needs that."""
        fair, ids = self.version(self.key)
        title = unused_name(stall.title, (each.title for each in fair.stalls))
        stall = replace(stall, rules=replace(stall.rules, title=title))
        stall = joining(stall, fair)
        if pricing:
            stall = replace(stall, price=usual_price(stall.currency))
            self._unpriced = stall, self.page
        added = Version(replace(fair, currency=stall.currency, stalls=(*fair.stalls, stall)), (*ids, new_id()))
        self._change(f"add “{isolated(title)}”", added, stall if pricing else None, added.ids[-1])

    def remove_stall(self) -> None:
        stalls = self.version(self.key).stalls
        if stall := stalls.pop(self.address.stall, None):
            rest = Version(replace(self.fair, stalls=tuple(stalls.values())), tuple(stalls))
            self._change(f"remove “{isolated(stall.title)}”", rest)

    def start_next_year(self, title: str, keeping: frozenset[str] | None = None) -> None:
        """From the count-up, as soon as that has been worked out. `keeping` is as for `next_fair`."""
        self._next = None if self.current else (title, keeping)
        if not self.sheet or self._next:
            self.refresh()
            return
        outcomes = [each.outcome for each in self.sheet.count.stalls]
        self.add_fair(replace(next_fair(self.fair, outcomes, keeping), title=title))

    def open(self, opened: Fair | Stall) -> None:
        """Add a fair or a stall. A stall joins the fair that shows, unless their currencies differ."""
        fair = self.fair
        if not self.loaded:
            self.when_loaded(partial(self.open, opened))
        elif isinstance(opened, Fair):
            self.add_fair(opened)
        elif self.takes(opened):
            self.add_stall(opened)
        else:
            self.add_fair(Fair(f"{FIRST_TITLE} ({opened.currency.code})", opened.currency, (opened,)))
            self.told.emit(
                f"{isolated(opened.title)} is in {opened.currency.code}, and {isolated(fair.title)} in "
                f"{fair.currency.code}. Nothing is converted, so it has a fair of its own."
            )

    def takes(self, stall: Stall) -> bool:
        """Whether the fair that shows is in the stall's currency, or has no amounts yet."""
        return stall.currency == self.fair.currency or not (self.fair.stalls or self.fair.target or self.fair.lines)

    def erase(self, removal: Removal) -> list[Statement]:
        self._reports, self._planners, self._asked = {}, [], None
        return super().erase(removal)

    def erase_names(self) -> Iterator[None]:
        self._reports, self._planners, self._asked = {}, [], None
        return super().erase_names()

    def _show(self, key: str, place: int = 0) -> None:
        if key != self.key:
            self.sheet, self._asked, self._next = None, None, None
            self._runner.stop()
        super()._show(key, place)

    def _set_first_price(self) -> None:
        """Undo takes it back together with the adding. A stall that has been changed meanwhile is left alone."""
        if self._unpriced and (report := self._reports.get(self._unpriced[0])):
            (stall, page), self._unpriced, (fair, ids) = self._unpriced, None, self.version(self.key)
            if stall in fair.stalls and not isinstance(report, str) and report.safely_priced != stall:
                priced = fair.with_stall(fair.stalls.index(stall), report.safely_priced)
                self._change(f"first price of “{isolated(stall.title)}”", Version(priced, ids), stall, page=page)

    @Slot(object)
    def _take(self, done: "tuple[dict[Stall, Report | str], FairSheet | None]") -> None:
        reports, sheet = done
        self._reports = reports if sheet else reports | self._reports
        self.sheet = sheet or self.sheet
        self._set_first_price()
        self.planned.emit()
        if self._next:
            self.start_next_year(*self._next)


def _planning(planners: "list[FairPlanner]", fair: Fair, first: Stall | None) -> Iterator[object]:
    """The import is here to load NumPy in the background."""
    from fairgames.fair.sheets.fair_sheet import FairPlanner

    planners[:] = planners or [FairPlanner()]
    if first:
        yield {first: (yield from planners[0].report(first))}, None
    sheet = yield from planners[0].sheet(fair)
    yield dict(zip(fair.stalls, sheet.reports, strict=True)), sheet
