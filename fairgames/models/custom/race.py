"""A race: goes are repeated until one result has come up often enough."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from fairgames.common.errors import InputError
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.horses import is_horse
from fairgames.games.custom.results import Ending
from fairgames.games.custom.strategies import RANDOM
from fairgames.models.kit.jobs import Runner


class Race(NamedTuple):
    """A race so far: its `goes`, how far each horse has come, and perhaps the `winner`."""

    goes: int
    moves: Counter[Ending]
    winner: Ending | None


def horse_of(rules: CustomGame, ending: Ending | None) -> Ending | None:
    """The ending without its money, unless it moves no horse."""
    return Ending(ending.result, ending.value) if ending and is_horse(rules, ending) else None


def race_of(rules: CustomGame, endings: list[Ending | None]) -> Race:
    moves = Counter[Ending]()
    for horse in filter(None, map(partial(horse_of, rules), endings)):
        moves[horse] += 1
        if moves[horse] >= rules.race:
            return Race(len(endings), moves, horse)
    return Race(len(endings), moves, None)


def races_won(rules: CustomGame, goes: Iterable[tuple[int, Ending | None]]) -> Counter[Ending]:
    """By horse, from each go's number in its race and its ending."""
    won, moves, last = Counter[Ending](), Counter[Ending](), 0
    for lap, ending in goes:
        if lap <= last:
            moves.clear()
        if (last := lap) and (horse := horse_of(rules, ending)):
            moves[horse] += 1
            if moves[horse] == rules.race == moves.most_common(1)[0][1] and list(moves.values()).count(rules.race) == 1:
                won[horse] += 1
    return won


class Horses(QObject):
    """Those that line up for a race. The solver finds them; if it cannot, each joins as it first moves."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._rules: CustomGame | None = None
        self._found: Iterable[Ending] = ()
        self._runner = Runner(self)

    def of(self, rules: CustomGame, race: Race) -> list[Ending]:
        if rules != self._rules:
            self._rules, self._found = rules, [Ending(result.name) for result in rules.results if not result.by]
            self._runner.start(self._find(rules), after_paint=True)
        return rules.in_order({*race.moves, *filter(None, map(partial(horse_of, rules), self._found))})

    def _find(self, rules: CustomGame) -> Iterator[object]:
        from fairgames.analysis.exact.custom.solve import solve_custom

        with suppress(InputError):
            odds = yield from solve_custom(rules.under(RANDOM))
            yield partial(self._take, odds.endings)

    def _take(self, endings: Iterable[Ending]) -> None:
        self._found = endings
        self.changed.emit()
