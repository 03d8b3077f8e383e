"""Opening a game, stall or fair: finding what its file already is here, and updating that or adding another."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from fairgames.common.errors import InputError
from fairgames.common.names import numbered_names, same_name, unused_name
from fairgames.common.words import isolated
from fairgames.fair.currencies import stall_in
from fairgames.fair.fair import Fair
from fairgames.fair.files.fair_file import fair_text, stall_text
from fairgames.fair.files.stall_figures import StallFigures, plan_text
from fairgames.fair.settings import CountUp, Sign
from fairgames.fair.stall import Stall, StallRules, relabelled
from fairgames.games.rules import Rules
from fairgames.models.kit.undo import merged
from fairgames.models.library.model import Game
from fairgames.models.window.fairground import Fairground
from fairgames.models.window.own_files import GameFile
from fairgames.store.library import stored_text
from fairgames.store.origins import Address, fingerprint, put_origin, read_origins
from fairgames.store.records import new_id

MOST_TWINS = 98


class SavedItem(NamedTuple):
    """A game, stall or fair that the user has."""

    address: Address
    title: str


class FileImport(ABC):
    """A game, stall or fair from a file, on its way in. It can be made in a job, but is used on the GUI thread.

    The user's title for a thing is no difference, and an update keeps it.
    """

    def __init__(self, fairground: Fairground, title: str, text: str) -> None:
        self._fairground, self._title, self._file = fairground, title, fingerprint(title, text)

    def find(self) -> tuple[SavedItem, list[str]] | None:
        """What the file is here, if anything, and how the two differ. One that is the same goes before the rest."""
        found = None
        for own in self._relatives():
            # A game that proves to be damaged is set aside, and the window says so.
            with suppress(InputError):
                if not (differences := self._differences(own)):
                    return own, []
                found = found or (own, differences)
        return found

    def remember(self, own: SavedItem) -> None:
        self._fairground.store.write(put_origin(own.address, self._file))

    @abstractmethod
    def show(self, own: SavedItem) -> None: ...

    @abstractmethod
    def update(self, own: SavedItem) -> None:
        """Make the one that shows like the file, in one step of undo."""

    @abstractmethod
    def add(self, *beside: SavedItem) -> SavedItem:
        """Add it and show it, under a title that tells it from the others. Raises `InputError` if there is no room."""

    @abstractmethod
    def _owned(self) -> Iterator[SavedItem]:
        """All that the file might be, the likeliest first."""

    @abstractmethod
    def _differences(self, own: SavedItem) -> list[str]: ...

    def _relatives(self) -> list[SavedItem]:
        """Those that came from this very file, then from another version of it, then those with its title."""
        owned, origins = list(self._owned()), self._fairground.store.read(read_origins)
        files = {own: origins.get(own.address, []) for own in owned}
        numbered = set(islice(numbered_names(self._title), MOST_TWINS))
        return [
            *(own for own in owned if self._file in files[own]),
            *(own for own in owned if any(file.title == self._file.title for file in files[own])),
            *(own for own in owned if same_name(own.title) == same_name(self._title)),
            # Earlier releases numbered twins, and kept no note of their files.
            *(own for own in owned if own.title in numbered and not files[own]),
        ]


class GameImport(FileImport):
    """The import of a game's file. If it has no Stall figures, the user's own stand."""

    def __init__(self, fairground: Fairground, file: GameFile) -> None:
        self._rules, self._figures = file
        self._library = fairground.library
        plan = plan_text(file.figures) if file.figures else ""
        super().__init__(fairground, file.rules.title, stored_text(file.rules) + plan)

    @property
    def namesake(self) -> Game | None:
        """The ready-made game of its kind and title."""
        listed = self._library.ready_made_games()
        return next((game for game in listed if (game.kind, game.title) == (self._rules.game, self._title)), None)

    def changes_rules(self, own: SavedItem) -> bool:
        return _untitled(self._library.rules(own.address.owner)) != _untitled(self._rules)

    def show(self, own: SavedItem) -> None:
        self._fairground.open_game(own.address.owner)

    def update(self, own: SavedItem) -> None:
        game, text = self._fairground.model_of(self._rules.game), _update_text(own)
        stack = game.rules_undo_stack if self.changes_rules(own) else self._fairground.stall.undo_stack
        stack.beginMacro(text)
        game.set_rules(replace(self._rules, title=own.title))
        if self._changes_figures(own):
            stack.push(self._fairground.stall.step(text, self._figures))
        stack.endMacro()

    def add(self, *beside: SavedItem) -> SavedItem:
        title = unused_name(self._title, (own.title for own in (*self._owned(), *beside)))
        rules = self._rules if title == self._title else replace(self._rules, title=title)
        # Format 1 kept a stall's price by its title, even for a game that was only in a file.
        self._library.put(game := new_id(), rules, copy_of=f"title/{self._title}")
        if self._figures:
            self._fairground.stall.put(game, self._figures)
        self._fairground.open_game(game)
        return SavedItem(Address(game), title)

    def _owned(self) -> Iterator[SavedItem]:
        return (SavedItem(Address(it.id), it.title) for it in self._library.own_games() if it.kind == self._rules.game)

    def _relatives(self) -> list[SavedItem]:
        """A ready-made game counts only if it has the file's rules, and the user has no copy with work in it."""
        if (own := super()._relatives()) or not (ready := self.namesake):
            return own
        return [] if self.changes_rules(same := SavedItem(Address(ready.id), ready.title)) else [same]

    def _differences(self, own: SavedItem) -> list[str]:
        return _named({"the rules": self.changes_rules(own), "the Stall figures": self._changes_figures(own)})

    def _changes_figures(self, own: SavedItem) -> bool:
        if not self._figures:
            return False
        return self._figures != (self._fairground.stall.figures_of(own.address.owner) or StallFigures())


class FairImport(FileImport):
    """The import of a fair's file. The fairs must have been loaded."""

    def __init__(self, fairground: Fairground, fair: Fair) -> None:
        super().__init__(fairground, fair.title, fair_text(fair))
        self._fair = fair

    def show(self, own: SavedItem) -> None:
        self._fairground.fairs.choose(own.address.owner)

    def update(self, own: SavedItem) -> None:
        self._fairground.fairs.replace_fair(self._updated(own), _update_text(own))

    def add(self, *beside: SavedItem) -> SavedItem:
        model = self._fairground.fairs
        model.add_fair(self._fair)
        return SavedItem(Address(model.key), model.fair.title)

    def _owned(self) -> Iterator[SavedItem]:
        return (SavedItem(Address(key), fair.title) for key, fair in reversed(self._fairground.fairs.fairs.items()))

    def _updated(self, own: SavedItem) -> Fair:
        """The file's fair, with what has been counted here. A counted stall stays though the file lacks it."""
        here = self._fairground.fairs.fairs[own.address.owner].stalls
        counted = {same_name(it.title): it for it in here if it.settings.count != CountUp()}
        stalls = [_with_count(it, counted.pop(same_name(it.title), it)) for it in self._fair.stalls]
        stalls += (relabelled(it, self._fair.currency) for it in counted.values())
        came_to = {same_name(it.name): it.actual for it in self._fairground.fairs.fairs[own.address.owner].lines}
        lines = (
            replace(it, actual=came_to.get(same_name(it.name))) if it.actual is None else it for it in self._fair.lines
        )
        return replace(self._fair, title=own.title, stalls=tuple(stalls), lines=tuple(lines))

    def _differences(self, own: SavedItem) -> list[str]:
        mine, theirs = self._fairground.fairs.fairs[own.address.owner], self._updated(own)
        if mine.currency != theirs.currency:
            return [f"the currency, which is {theirs.currency.code} in the file"]
        here, there = ({stall.title: stall for stall in fair.stalls} for fair in (mine, theirs))
        named = [
            *(f"{isolated(title)} (only in yours)" for title in here if title not in there),
            *(f"{isolated(title)} (only in the file)" for title in there if title not in here),
            *(
                f"{isolated(title)} ({', '.join(_stall_differences(stall, there[title]))})"
                for title, stall in here.items()
                if there.get(title, stall) != stall
            ),
        ]
        rest = {
            "the stalls": not named and mine.stalls != theirs.stalls,
            "the target": mine.target != theirs.target,
            "the visitors": mine.visitors != theirs.visitors,
            "the rota's slots": mine.slot != theirs.slot,
            "the other money": mine.lines != theirs.lines,
            "the school, date or hours": (mine.school, mine.date, mine.hours)
            != (theirs.school, theirs.date, theirs.hours),
        }
        return named + _named(rest)


class StallImport(FileImport):
    """The import of a stall's file. The fairs must have been loaded."""

    def __init__(self, fairground: Fairground, stall: Stall) -> None:
        super().__init__(fairground, stall.title, stall_text(stall))
        self._stall = stall

    def show(self, own: SavedItem) -> None:
        model = self._fairground.fairs
        model.choose(own.address.owner)
        model.select(model.version(model.key).ids.index(own.address.stall))

    def update(self, own: SavedItem) -> None:
        stall = replace(self._stall, rules=replace(self._stall.rules, title=own.title))
        model = self._fairground.fairs
        model.edit_stall(lambda mine: _with_count(stall_in(stall, mine.currency), mine), _update_text(own))

    def add(self, *beside: SavedItem) -> SavedItem:
        model = self._fairground.fairs
        # Beside the stall that it was saved from, its takings would be counted twice.
        counted = any(
            model.version(it.address.owner).stalls[it.address.stall].settings.count.takings is not None for it in beside
        )
        model.open(replace(self._stall, ran=None).set(count=CountUp()) if counted else self._stall)
        return SavedItem(model.address, model.fair.stalls[model.place].title)

    def _owned(self) -> Iterator[SavedItem]:
        """Those of the fair that shows; and, if it cannot join that one, of the fairs that it could."""
        model, keys = self._fairground.fairs, [self._fairground.fairs.key]
        if not model.takes(self._stall):
            keys += (key for key, fair in reversed(model.fairs.items()) if fair.currency == self._stall.currency)
        return (
            SavedItem(Address(key, at), stall.title) for key in keys for at, stall in model.version(key).stalls.items()
        )

    def _differences(self, own: SavedItem) -> list[str]:
        mine, theirs = self._fairground.fairs.version(own.address.owner).stalls[own.address.stall], self._stall
        theirs = _with_count(theirs, mine)
        if mine.currency == theirs.currency:
            return _stall_differences(mine, theirs)
        currency = f"the currency (the file's {theirs.currency.code} would not be converted)"
        return [currency, *_stall_differences(mine, relabelled(theirs, mine.currency))]


def import_of(fairground: Fairground, held: GameFile | Fair | Stall) -> FileImport:
    if isinstance(held, GameFile):
        return GameImport(fairground, held)
    return FairImport(fairground, held) if isinstance(held, Fair) else StallImport(fairground, held)


def _with_count(theirs: Stall, mine: Stall) -> Stall:
    """A file's stall, with each figure of the user's count-up that it lacks, and their rota unless it has one."""
    theirs = theirs if theirs.rota.shifts or not mine.rota.shifts else replace(theirs, rota=mine.rota)
    here, there = mine.settings.count, theirs.settings.count
    left = {same_name(name): (name, number) for name, number in (*here.left, *there.left)}
    count = replace(merged(there, CountUp(), here), left=tuple(left.values()))
    if there.takings is not None:
        count = replace(count, card=there.card, less_float=there.less_float, coins=there.coins)
    return replace(theirs.set(count=count), ran=theirs.ran or (mine.ran and relabelled(mine.ran, theirs.currency)))


def _stall_differences(mine: Stall, theirs: Stall) -> list[str]:
    my_plan, their_plan = (replace(stall.settings, goes=1, sign=Sign(), count=CountUp()) for stall in (mine, theirs))
    return _named(
        {
            "what is on sale" if mine.sells else "the rules": _untitled(mine.rules) != _untitled(theirs.rules),
            "the price": mine.price != theirs.price,
            "the stock" if mine.sells else "the prizes": mine.items != theirs.items,
            "the goes": mine.settings.goes != theirs.settings.goes,
            "the sign": mine.settings.sign != theirs.settings.sign,
            "the figures of the plan": my_plan != their_plan,
            "the rota": mine.rota != theirs.rota,
            "the count-up": mine.settings.count != theirs.settings.count,
        }
    )


def _untitled(rules: Rules | StallRules) -> object:
    """All but the title. Making new rules to compare would check them all again."""
    return [getattr(rules, name) for name in rules.__struct_fields__ if name != "title"]


def _named(parts: dict[str, bool]) -> list[str]:
    return [name for name, differs in parts.items() if differs]


def _update_text(own: SavedItem) -> str:
    return f"update “{isolated(own.title)}” from its file"
