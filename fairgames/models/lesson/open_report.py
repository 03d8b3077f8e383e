"""The project report that a preview has open, and the plays that it is about."""

from typing import Any

from msgspec.structs import replace

from fairgames.games.custom.following import Names
from fairgames.games.custom.game import CustomGame
from fairgames.games.kinds import same_version
from fairgames.lesson.tally import Tally
from fairgames.lesson.write_up import NO_EARLIER, WriteUp
from fairgames.models.lesson.tally import TallyModel
from fairgames.models.lesson.write_ups import WriteUps
from fairgames.models.library.model import is_ready_made
from fairgames.models.odds.strategy import stated_strategy
from fairgames.store.records import new_id


class OpenReport:
    """One pupil's report. It begins blank, so that nobody is shown the last pupil's words."""

    def __init__(self, tallies: TallyModel, write_ups: WriteUps) -> None:
        self.tallies, self._write_ups, self._game = tallies, write_ups, tallies.game
        self.key, self.write_up = new_id(), WriteUp()
        self.is_new = True
        """Whether it was begun here, rather than opened again."""

    @property
    def saved(self) -> dict[str, WriteUp]:
        return self._write_ups.all_of(self._game.game_id)

    def open(self, key: str | None) -> None:
        """With None, a new pupil's."""
        self.key, self.is_new = new_id() if key is None else key, key is None
        self.write_up = self._write_ups.of(self._game.game_id, self.key)

    def change(self, **fields: Any) -> None:
        self.write_up = replace(self.write_up, tally=self._begun_on.id, **fields)
        self._write_ups.keep(self._game.game_id, self.write_up, self.key)

    def remove(self) -> None:
        self._write_ups.remove(self._game.game_id, self.key)
        self.open(None)

    @property
    def all_plays(self) -> list[Tally]:
        """Every tally, and an empty one for each version that has none."""
        tallies = self.tallies.tallies
        bare = (it for it in self._game.versions if not any(same_version(it.rules, each.rules) for each in tallies))
        return [*tallies, *(Tally(f"version {it.number}", "No tally", it.rules) for it in bare)]

    @property
    def plays(self) -> Tally:
        """Unless chosen, those of its class under the rules in force; or an earlier class's last."""
        if chosen := self._with_id(self.write_up.plays):
            return chosen
        begun, in_force = self._begun_on, self.tallies.in_force
        if begun.name == in_force.name:
            return in_force
        return max((it for it in self.tallies.tallies if it.name == begun.name), key=self._number)

    @property
    def earlier_plays(self) -> list[Tally]:
        """Those of earlier versions, oldest first."""
        number = self._number(self.plays)
        return sorted((it for it in self.all_plays if self._number(it) < number), key=self._number)

    @property
    def earlier(self) -> Tally | None:
        """Unless chosen, its class's first; or with no tally, the first worksheet's game."""
        if self.write_up.earlier == NO_EARLIER:
            return None
        offered, name = self.earlier_plays, self.plays.name
        printed = {f"version {it.number}" for it in self._game.versions if it.sheets}
        chosen = [it for it in offered if it.id == self.write_up.earlier]
        if is_ready_made(self._game.game_id):
            # Its earlier rules are an earlier release's, and no pupil's work.
            return next(iter(chosen), None)
        own = [it for it in offered if it.name == name and not it.is_empty]
        return next(iter([*chosen, *own, *(it for it in offered if it.id in printed)]), None)

    @property
    def strategies(self) -> list[Names]:
        """Those that the theory can be for; first any that were played, and then the one on the Odds page."""
        plays, earlier = self.plays, self.earlier
        if not (isinstance(rules := plays.rules, CustomGame) and rules.has_choice):
            return []
        stated = stated_strategy(self._game).of(rules)
        assert isinstance(stated, CustomGame)
        played = [*plays.strategies(), *(earlier.strategies() if earlier else ())]
        played.sort(key=lambda names: names != stated.played_by)
        every = [*played, stated.played_by, *((name,) * rules.players for name in rules.strategy_names)]
        return [it for it in dict.fromkeys(every) if len(it) == rules.players and set(it) <= set(rules.strategy_names)]

    @property
    def strategy(self) -> Names:
        offered = self.strategies
        return self.write_up.strategy if self.write_up.strategy in offered else next(iter(offered), ())

    @property
    def _begun_on(self) -> Tally:
        wanted = self.write_up.tally or self.key
        return next((it for it in self.tallies.tallies if it.id == wanted), self.tallies.in_force)

    def _with_id(self, tally_id: str) -> Tally | None:
        return next((it for it in self.all_plays if it.id == tally_id), None) if tally_id else None

    def _number(self, tally: Tally) -> int:
        return self.tallies.version_of(tally)
