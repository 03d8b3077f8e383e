"""A stall's file, which is its game's with `[stall]`; and a whole fair's, which is `[fair]` and a list of those."""

import datetime
from contextlib import suppress

from msgspec import field
from msgspec.structs import replace

from fairgames.common.errors import InputError, RulesError, at
from fairgames.common.money import Currency, read_currency
from fairgames.common.names import same_name
from fairgames.common.numbers import write_number
from fairgames.fair.fair import MOST_STALLS, USUAL_SLOT, Fair, Line
from fairgames.fair.kinds import STALLS
from fairgames.fair.occasion import read_opening_hours, write_opening_hours
from fairgames.fair.rota import Rota, Shift
from fairgames.fair.sales import Sales
from fairgames.fair.settings import MOST_TAKINGS
from fairgames.fair.settings_table import read_stall
from fairgames.fair.stall import Stall
from fairgames.fair.visitors import sized
from fairgames.files.format import NEWEST_FORMAT, with_checked_format
from fairgames.files.rules.items import read_amount, write_amounts
from fairgames.files.tables import Number, Shape, Table, given, read_each, read_whole, shaped, write_cents, write_table
from fairgames.games.custom.game import CustomGame
from fairgames.games.items import MOST_COSTS
from fairgames.games.sweepstakes import Sweepstakes

FIRST_FORMAT = 2


class _Line(Shape, kw_only=True):
    """An entry of a fair's `lines`."""

    name: str
    amount: Number | None = None
    each: Number | None = None
    actual: Number | None = None


class _Head(Shape, kw_only=True):
    """The `[fair]` table."""

    title: str = ""
    currency: str = ""
    target: Number = 0
    visitors: Number = 0
    lines: list[_Line] = field(default_factory=list)
    school: str = ""
    date: object = None
    hours: str = ""
    slot: Number = USUAL_SLOT


class _Shift(Shape, kw_only=True):
    """An entry of a rota's `shifts`."""

    name: str
    hours: str


class _Rota(Shape, kw_only=True):
    """A stall's `rota`."""

    needed: Number = 1
    shifts: list[_Shift] = field(default_factory=list)


class _File(Shape, kw_only=True):
    """The top level of a fair's file."""

    format: int
    fair: _Head = field(default_factory=_Head)
    stalls: list[dict[str, object]] = field(default_factory=list)


def fair_from_table(table: Table) -> Fair | Stall | None:
    """What a parsed file holds, or None if it is neither a fair nor a stall. A fault raises `InputError`."""
    if "fair" in table or "stalls" in table:
        return _read_fair(table)
    return stall_from_table(table) if "stall" in table or "sells" in table else None


def stall_text(stall: Stall) -> str:
    """Without its helpers' names, as a stall's file is passed on to other fairs."""
    return write_table(stall_table(replace(stall, rota=stall.rota.nameless)))


def fair_text(fair: Fair) -> str:
    head = given(
        title=fair.title,
        currency=fair.currency.code,
        target=write_cents(fair.target),
        visitors=fair.visitors,
        school=fair.school,
        date=fair.date,
        hours=write_opening_hours(fair.hours),
        slot=0 if fair.slot == USUAL_SLOT else fair.slot,
        lines=list(map(_write_line, fair.lines)),
    )
    stalls = list(map(_inner_table, fair.stalls))
    return write_table({"format": NEWEST_FORMAT, "fair": head} | given(stalls=stalls))


def _read_fair(table: Table) -> Fair:
    file = shaped(with_checked_format(table, "fair", first=FIRST_FORMAT), _File)
    if len(file.stalls) > MOST_STALLS:
        raise RulesError(f"A fair has at most {MOST_STALLS} stalls, not {write_number(len(file.stalls))}.", "stalls")
    with at("fair"):
        with at("currency"):
            currency = read_currency(file.fair.currency or str(next(iter(file.stalls), {}).get("currency", "USD")))
        target = read_amount(file.fair.target, currency, "target") or 0
        with at("hours"):
            hours = read_opening_hours(file.fair.hours)
        fair = Fair(
            file.fair.title.strip() or "School fair",
            currency,
            target=target,
            visitors=read_whole(file.fair.visitors, "visitors"),
            lines=read_each(file.fair.lines, "line", lambda line: _read_line(line, currency)),
            school=" ".join(file.fair.school.split()),
            date=_read_date(file.fair.date),
            hours=hours,
            slot=read_whole(file.fair.slot, "slot"),
        )
    shared = {"format": file.format, "currency": currency.code}

    def read(table: Table) -> Stall:
        stall = stall_from_table(shared | table)
        follows = fair.visitors and stall.settings.count.takings is None
        return sized(stall, fair.visitors, as_written=True) if follows else stall

    return replace(fair, stalls=read_each(file.stalls, "stall", read))


def _read_date(written: object) -> datetime.date | None:
    try:
        return None if written is None else datetime.date.fromisoformat(str(written).strip())
    except ValueError:
        raise RulesError("Write it as year, month and day, such as 2027-06-26.", "date") from None


def _read_line(line: _Line, currency: Currency) -> Line:
    if (line.amount is None) == (line.each is None):
        raise InputError("Give either “amount”, or “each” for every visitor.")
    key, typed = ("amount", line.amount) if line.each is None else ("each", line.each)
    actual = read_amount(line.actual, currency, "actual", -MOST_TAKINGS, MOST_TAKINGS)
    return Line(line.name.strip(), read_amount(typed, currency, key, -MOST_COSTS) or 0, key == "each", actual)


def _write_line(line: Line) -> Table:
    return {"name": line.name, "each" if line.each else "amount": write_cents(line.amount)} | write_amounts(
        actual=line.actual
    )


def stall_from_table(table: Table) -> Stall:
    stall, ran = (
        _read_plan({key: value for key, value in table.items() if key not in ("ran", "rota")}),
        table.get("ran"),
    )
    if "rota" in table:
        with at("rota"):
            rota = shaped(table["rota"], _Rota)
            empty = Rota(needed=read_whole(rota.needed, "needed"))
            stall = replace(stall, rota=empty.plus(read_each(rota.shifts, "shift", _read_shift)))
    if ran is None:
        return stall
    with at("ran"):
        if not isinstance(ran, dict):
            raise InputError("This must be a table, with the keys of a stall.")
        return replace(stall, ran=_read_plan(ran | {"format": NEWEST_FORMAT, "currency": stall.currency.code}))


def _read_shift(shift: _Shift) -> Shift:
    with at("hours"):
        start, end = read_opening_hours(shift.hours) or (0, 0)
    return Shift(" ".join(shift.name.split()), start, end)


def _write_rota(rota: Rota) -> Table:
    shifts = [{"name": it.name, "hours": write_opening_hours((it.start, it.end))} for it in rota.shifts]
    return {} if rota == Rota() else {"needed": rota.needed} | given(shifts=shifts)


def _read_plan(table: Table) -> Stall:
    game = same_name(str(table.get("game", "")))
    # Only the kind is wrong with another game that has [stall], so that is what to tell.
    if game.startswith(("chuck", "two")):
        raise InputError("Only a custom game or a sweepstakes can be a stall.")
    kind = STALLS[Sales if "sells" in table else Sweepstakes if game == Sweepstakes.game else CustomGame]

    def read(*, as_counted: bool) -> Stall:
        stall = kind.read({key: value for key, value in table.items() if key != "stall"}, as_counted=as_counted)
        with at("stall"):
            settings = read_stall(table["stall"], stall.currency) if "stall" in table else stall.settings
        if stall.sells and settings.per_visitor is not None:
            raise RulesError("Give this for each thing in “sells”.", "stall", "per_visitor")
        if stall.tickets and settings.per_visitor is not None:
            settings = replace(settings, goes=min(settings.goes, stall.tickets))
        return replace(stall, settings=settings)

    with suppress(InputError):
        return read(as_counted=False)
    # Corrected, the faces of an older file may be too few or too many tickets for its stall.
    return read(as_counted=True)


def stall_table(stall: Stall) -> Table:
    beside = given(ran=stall.ran and _inner_table(stall.ran), rota=_write_rota(stall.rota))
    return STALLS.of(stall.rules).write(stall.rules, stall) | beside


def _inner_table(stall: Stall) -> Table:
    """Without the keys that the file has once."""
    return {key: value for key, value in stall_table(stall).items() if key not in ("format", "currency")}
