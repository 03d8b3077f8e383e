"""Telling a seed's new goes from those that a tally has counted already."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING, Any, cast

from fairgames.games.custom.following import Names, followed, strategy_key
from fairgames.games.custom.game import CustomGame
from fairgames.games.kinds import KINDS
from fairgames.games.sweepstakes import Sweepstakes
from fairgames.lesson.tally import Group, Source, Tally
from fairgames.models.play.game import GameModel

if TYPE_CHECKING:
    from fairgames.models.custom.model import CustomModel


class SeededGoes:
    """The goes of one kind of game since the seed was set. Its streams run on when another game is opened."""

    def __init__(self, game: GameModel[Any]) -> None:
        self._game = game
        self._played = 0
        self._by_stage: Counter[int] = Counter()

    def new_to(self, tally: Tally, ended: Sequence[Any]) -> Group:
        """The goes that have just `ended`, less those that `tally` holds."""
        rules, seed = self._game.rules, str(self._game.seed)
        counted = [source for source in tally.sources() if source.seed == seed]
        first, end = self._played + 1, self._played + 1 + len(ended)
        self._played += len(ended)
        # Goes that are known by their numbers are new or held in whole runs, and TwoUP ends thousands at once.
        edges = {first, end, *(edge for it in counted for edge in (it.first, it.last + 1) if first < edge < end)}
        if isinstance(rules, Sweepstakes | CustomGame):
            edges.update(range(first, end))
        keys, sources, key = Counter[str](), [], partial(KINDS.of(rules).key, rules)
        for start, stop in pairwise(sorted(edges)):
            run, numbered = ended[start - first : stop - first], Source("", seed, start, stop - 1)
            source = self._in_stream(run[0], seed) or numbered
            if not any(other.repeats(source if other.stream else numbered) for other in counted):
                keys.update(map(key, run))
                sources.append(source)
        names = self._followed()
        return Group("", {strategy_key(names, key): count for key, count in keys.items()}, tuple(sources))

    def _followed(self) -> Names:
        if not isinstance(rules := self._game.rules, CustomGame):
            return ()
        played = cast("CustomModel", self._game).played
        return followed(rules, played.seats, played.agrees)

    def _in_stream(self, go: Any, seed: str) -> Source | None:
        """Its place, where the number of a go does not fix what comes up."""
        if isinstance(self._game.rules, Sweepstakes):
            self._by_stage[stage := go[0]] += 1
            return Source("", seed, self._by_stage[stage], self._by_stage[stage], f"{Sweepstakes.game}/{stage + 1}")
        if isinstance(self._game.rules, CustomGame):
            return Source("", seed, *cast("CustomModel", self._game).draws, CustomGame.game)
        return None
