"""Fairs in the saved state. Each stall has a record of its own, so that an edit is quick and damage stays small."""

import datetime

from msgspec import Struct

from fairgames.common.money import read_currency
from fairgames.fair.fair import MOST_STALLS, USUAL_SLOT, Fair, Line
from fairgames.fair.files.fair_file import stall_from_table, stall_table
from fairgames.fair.stall import Stall, relabelled
from fairgames.files.tables import Table
from fairgames.store.database import Database, Statement
from fairgames.store.origins import forget_origins
from fairgames.store.records import Records


class _FairHeader(Struct, frozen=True):
    """A fair without its stalls, and the ID of the stall in each place."""

    title: str
    currency: str
    target: int = 0
    ids: tuple[str, ...] = ()
    visitors: int = 0
    lines: tuple[Line, ...] = ()
    school: str = ""
    date: datetime.date | None = None
    hours: tuple[int, int] | None = None
    slot: int = USUAL_SLOT

    @classmethod
    def of(cls, fair: Fair, ids: tuple[str, ...]) -> "_FairHeader":
        return cls(**{key: getattr(fair, key) for key in _SHARED}, currency=fair.currency.code, ids=ids)

    def fair(self, stalls: tuple[Stall, ...] = ()) -> Fair:
        currency = read_currency(self.currency)
        stalls = tuple(relabelled(stall, currency) for stall in stalls)
        return Fair(**{key: getattr(self, key) for key in _SHARED}, currency=currency, stalls=stalls)


_SHARED = [key for key in Fair.__struct_fields__ if key not in ("currency", "stalls")]
_HEADS: Records[_FairHeader] = Records("fair", _FairHeader, "fair", _FairHeader.fair)
_SHOWN: Records[str] = Records("fair shown", str, "choice of fair")
_STALL = "fair stall"
_STALLS: Records[Table] = Records(_STALL, Table, "stall")


def erase_fair(key: str) -> list[Statement]:
    """It need not have been read."""
    stalls = "DELETE FROM records WHERE kind = ? AND id LIKE ?", [(_STALL, f"{key}/%")]
    return [_HEADS.delete(key), stalls, forget_origins(key)]


class SavedFairs:
    """The saved fairs, removed ones too, and the statements that update them. A stall's key is `fair/place`."""

    def __init__(self, database: Database | None = None) -> None:
        self.fairs: dict[str, Fair] = {}
        self.ids: dict[str, tuple[str, ...]] = {}
        self.shown = ""
        self._stalls: dict[str, dict[int, Stall]] = {}
        if database:
            self._read(database)

    def put(self, key: str, fair: Fair, ids: tuple[str, ...]) -> list[Statement]:
        old, new = self._stalls.get(key, {}), dict(enumerate(fair.stalls))
        self.fairs[key], self.ids[key], self._stalls[key] = fair, ids, new
        return [
            _HEADS.put(_FairHeader.of(fair, ids), key),
            *(_STALLS.delete(f"{key}/{place}") for place in old.keys() - new.keys()),
            *(_STALLS.put(stall_table(new[place]), f"{key}/{place}") for place in new if new[place] != old.get(place)),
        ]

    def forget(self, key: str) -> None:
        for kept in (self.fairs, self.ids, self._stalls):
            kept.pop(key, None)

    def show(self, key: str) -> Statement:
        return _SHOWN.put(key)

    def _read(self, database: Database) -> None:
        # Checking a record is reading it, so what the check makes is kept.
        stalls_read: list[Stall] = []
        records: Records[Table] = Records(_STALL, Table, "stall", lambda it: stalls_read.append(stall_from_table(it)))
        for key, stall in zip(records.read(database), stalls_read, strict=True):
            fair, _, place = key.partition("/")
            if place.isdecimal() and len(place) < 9:
                self._stalls.setdefault(fair, {})[int(place)] = stall
        heads = _HEADS.read(database)
        # Stalls outlive damage to the record of their fair.
        for key, stalls in self._stalls.items():
            heads.setdefault(key, _FairHeader("Recovered fair", next(iter(stalls.values())).currency.code))
        for key, head in heads.items():
            stalls = self._stalls.get(key, {})
            places = sorted(stalls)[:MOST_STALLS]
            self.fairs[key] = head.fair(tuple(stalls[place] for place in places))
            # Where none were saved, a stall's first place serves as its ID.
            whole = len(set(head.ids)) > max(places, default=0) and len(set(head.ids)) == len(head.ids)
            self.ids[key] = tuple(head.ids[place] if whole else str(place) for place in places)
        self.shown = _SHOWN.read(database).get("", "")
