"""The versions of a game in the saved state."""

from contextlib import suppress

from msgspec import Struct

from fairgames.common.errors import InputError
from fairgames.games.rules import Rules
from fairgames.games.worksheet import Level
from fairgames.store.database import Database, Statement
from fairgames.store.library import stored_rules, stored_text
from fairgames.store.records import Records


class PrintedSheet(Struct, frozen=True):
    """A worksheet just as it was printed. Those with the same `rules`, questions included, are one `edition`.

    `printing` rises with each of the game's printings. It is 0 if only the key has been printed.
    """

    rules: Rules
    edition: int
    stage: int
    level: Level
    second: bool
    printing: int = 0


class GameVersion(Struct, frozen=True):
    """A game's chances and amounts at some time, numbered from 1. `rules` have the names that it was last used with."""

    number: int
    rules: Rules
    sheets: tuple[PrintedSheet, ...] = ()
    stall: str | None = None
    """A sweepstakes' Stall figures, which hold its ticket price, as they were saved when it was last used."""


class _SavedVersion(Struct):
    """A version as it is saved, with its rules as text."""

    number: int
    rules: str
    sheets: tuple[tuple[str, int, int, Level, bool, int], ...] = ()
    stall: str | None = None

    def version(self) -> GameVersion:
        sheets = tuple(PrintedSheet(stored_rules(sheet[0]), *sheet[1:]) for sheet in self.sheets)
        return GameVersion(self.number, stored_rules(self.rules), sheets, self.stall)


_VERSIONS: Records[_SavedVersion] = Records("version", _SavedVersion, "version of a game", _SavedVersion.version)
_PLAYED = "SELECT rules FROM books WHERE game = ? AND cleared = '' ORDER BY id"
_TALLIED = """SELECT json_extract(value, '$.rules') FROM records
    WHERE game = ? AND kind = ? AND json_valid(value) ORDER BY rowid"""


def put_version(game: str, version: GameVersion) -> Statement:
    sheets = tuple(
        (stored_text(it.rules), it.edition, it.stage, it.level, it.second, it.printing) for it in version.sheets
    )
    saved = _SavedVersion(version.number, stored_text(version.rules), sheets, version.stall)
    return _VERSIONS.put(saved, str(version.number), game=game)


def read_versions(database: Database, game: str) -> list[GameVersion]:
    return sorted((saved.version() for saved in _VERSIONS.read(database, game=game).values()), key=lambda it: it.number)


def saved_stall(database: Database, game: str) -> str:
    """Undecoded, as that would load the school fair at the first play. With none saved, the defaults."""
    row = database.execute("SELECT value FROM records WHERE kind = 'stall' AND game = ?", (game,)).fetchone()
    return row[0] if row and isinstance(row[0], str) and row[0].isascii() else "{}"


def versions_in_use(database: Database, game: str, kind: str) -> list[GameVersion]:
    """Those of its plays and tallies, for a game from a release that kept no versions."""
    from fairgames.games.kinds import same_version

    played, tallied = _distinct(database, _PLAYED, game), _distinct(database, _TALLIED, game, f"{kind} tally")
    # Rules that were only tallied stand before whichever played rules were tallied next.
    for place in reversed(range(len(tallied))):
        if not any(same_version(tallied[place], rules) for rules in played):
            later = (at for at, rules in enumerate(played) for it in tallied[place + 1 :] if same_version(it, rules))
            played.insert(min(later, default=len(played)), tallied[place])
    return [GameVersion(number, rules) for number, rules in enumerate((it for it in played if it.game == kind), 1)]


def _distinct(database: Database, query: str, *asked: str) -> list[Rules]:
    from fairgames.games.kinds import same_version

    found: list[Rules] = []
    for (text,) in database.execute(query, asked).fetchall():
        # What is damaged is set aside by the model that owns it.
        with suppress(InputError):
            if isinstance(text, str) and not any(same_version(it, stored_rules(text)) for it in found):
                found.append(stored_rules(text))
    return found
