"""The `[stall]` table."""

from base64 import b64decode, b64encode
from collections import Counter
from fractions import Fraction

from msgspec import field

from fairgames.common.errors import InputError, at
from fairgames.common.money import Currency
from fairgames.common.names import same_name
from fairgames.common.numbers import read_stored_number
from fairgames.fair.settings import (
    MOST_PRICE,
    MOST_TAKINGS,
    PARCEL,
    PER_VISITOR_PARTS,
    PRIZE,
    TOKEN,
    USUAL_VISITORS,
    Coins,
    CountUp,
    LastTime,
    Offer,
    Sign,
    StallSettings,
    check_per_visitor,
    for_visitors,
)
from fairgames.files.rules.items import read_amount, write_amounts
from fairgames.files.tables import (
    Number,
    Shape,
    Table,
    exact,
    given,
    read_cents,
    read_counts,
    read_whole,
    shaped,
    write_cents,
)

_USUAL = StallSettings()
# What is drawn at a stall whose file has only its picture to say so.
_PICTURED = {"lolly tree": PRIZE, "lucky dip": PARCEL}


class _Offer(Shape, kw_only=True):
    """The `[stall.offer]` table."""

    goes: Number
    price: Number
    share: Number = 50


class _Sign(Shape, kw_only=True):
    """The `[stall.sign]` table."""

    words: str = ""
    picture: str = _USUAL.sign.picture
    own_picture: str = ""
    odds: bool = False


class _Count(Shape, kw_only=True):
    """The `[stall.count]` table."""

    takings: Number | None = None
    spent: Number | None = None
    left: dict[str, Number] = field(default_factory=dict)
    card: Number | None = None
    less_float: Number | None = None
    coins: dict[str, Number] = field(default_factory=dict)


class _Last(Shape, kw_only=True):
    """The `[stall.last]` table."""

    takings: Number | None = None
    spent: Number | None = None
    goes: Number
    ran_out: dict[str, Number] = field(default_factory=dict)


class _Stall(Shape, kw_only=True):
    """The `[stall]` table."""

    goes: Number | None = None
    per_visitor: Number | None = None
    fixed_costs: Number | dict[str, Number] = 0
    float_coins: dict[str, Number] | None = field(default=None, name="float")
    leftovers: str = _USUAL.leftovers
    confidence: Number = _USUAL.confidence / 100
    offer: _Offer | None = None
    target: Number = 0
    minutes: Number = _USUAL.minutes
    seconds: Number = 0
    raffle: bool = False
    sign: _Sign = field(default_factory=_Sign)
    count: _Count = field(default_factory=_Count)
    wanted: Number = 0
    last: _Last | None = None
    strategy: str | list[str] = field(default_factory=list)
    drawn: str = ""
    mix: list[Number] = field(default_factory=list)


def read_stall(table: object, currency: Currency) -> StallSettings:
    stall = shaped(table, _Stall)
    with at("offer"):
        offer = None if stall.offer is None else _read_offer(stall.offer, currency)
    with at("sign"):
        sign = _read_sign(stall.sign)
    with at("count"):
        count = _read_count(stall.count, currency)
    with at("last"):
        last = None if stall.last is None else _read_last(stall.last, currency)
    each, (fixed_costs, costs) = read_per_visitor(stall.per_visitor), _read_costs(stall.fixed_costs, currency)
    goes = _USUAL.goes if each is None else max(1, for_visitors(each, USUAL_VISITORS))
    return StallSettings(
        goes if stall.goes is None else read_whole(stall.goes, "goes"),
        fixed_costs,
        same_name(stall.leftovers),
        read_percentage(stall.confidence, "confidence", parts=100),
        offer,
        read_amount(stall.target, currency, "target") or 0,
        read_whole(stall.minutes, "minutes"),
        read_whole(stall.seconds, "seconds"),
        stall.raffle,
        sign,
        count,
        per_visitor=each,
        costs=costs,
        wanted=read_whole(stall.wanted, "wanted"),
        last=last,
        drawn=same_name(stall.drawn) or _PICTURED.get(sign.picture, TOKEN),
        mix=tuple(read_whole(count, "mix") for count in stall.mix),
        strategy=(stall.strategy,) if isinstance(stall.strategy, str) else tuple(stall.strategy),
        float_coins=None if stall.float_coins is None else _read_coins(stall.float_coins, currency, "float"),
    )


def write_stall(stall: StallSettings) -> Table:
    offer, sign, count = stall.offer, stall.sign, stall.count
    return {
        "goes": stall.goes,
        "fixed_costs": {name: write_cents(cost) for name, cost in stall.itemised} or write_cents(stall.fixed_costs),
        **({} if stall.per_visitor is None else {"per_visitor": float(stall.per_visitor)}),
        **({} if stall.float_coins is None else {"float": _write_coins(stall.float_coins)}),
        "leftovers": stall.leftovers,
        "confidence": write_cents(stall.confidence),
    } | given(
        offer=offer and {"goes": offer.goes, "price": write_cents(offer.price), "share": offer.share},
        target=write_cents(stall.target),
        minutes=stall.minutes != _USUAL.minutes and stall.minutes,
        seconds=stall.seconds,
        raffle=stall.raffle,
        wanted=stall.wanted,
        drawn=stall.drawn != _PICTURED.get(sign.picture, TOKEN) and stall.drawn,
        mix=list(stall.mix),
        strategy=stall.strategy[0] if len(stall.strategy) == 1 else list(stall.strategy),
        last=stall.last and _write_last(stall.last),
        sign=given(
            words=sign.words,
            picture=sign.picture != _USUAL.sign.picture and sign.picture,
            odds=sign.odds,
            own_picture=b64encode(sign.own_picture).decode(),
        ),
        count=write_amounts(takings=count.takings, spent=count.spent, card=count.card, less_float=count.less_float)
        | given(left=dict(count.left), coins=_write_coins(count.coins)),
    )


def read_percentage(typed: Number, key: str, *, parts: int = 1) -> int:
    """In so many `parts` of a percent."""
    with at(key):
        share = read_stored_number(typed.strip().removesuffix("%"), "95") if isinstance(typed, str) else exact(typed)
        if (share * parts).denominator != 1:
            raise InputError("Use at most two decimals." if parts > 1 else "Give a whole percentage, such as 60.")
        return int(share * parts)


def read_per_visitor(typed: Number | None) -> Fraction | None:
    if typed is None:
        return None
    with at("per_visitor"):
        each = read_stored_number(typed, "0.5") if isinstance(typed, str) else exact(typed)
    check_per_visitor(each)
    return Fraction(round(each * PER_VISITOR_PARTS), PER_VISITOR_PARTS)


def _read_costs(typed: Number | dict[str, Number], currency: Currency) -> tuple[int, tuple[tuple[str, int], ...]]:
    """Their total, and each by name if they are itemised."""
    if not isinstance(typed, dict):
        return read_amount(typed, currency, "fixed_costs") or 0, ()
    with at("fixed_costs"):
        costs = tuple((name.strip(), read_amount(cost, currency, name[:40]) or 0) for name, cost in typed.items())
    return sum(cost for _, cost in costs), costs


def _read_coins(table: dict[str, Number], currency: Currency, key: str) -> Coins:
    coins = Counter[int]()
    with at(key):
        for value, count in table.items():
            coins[read_cents(value, currency, value[:40], MOST_PRICE, least=1)] += read_whole(count, value[:40])
    return tuple(sorted((value, count) for value, count in coins.items() if count))


def _write_coins(coins: Coins) -> Table:
    return {f"{value // 100}.{value % 100:02}": count for value, count in coins}


def _read_offer(offer: _Offer, currency: Currency) -> Offer:
    price = read_amount(offer.price, currency, "price", most=MOST_PRICE) or 0
    return Offer(read_whole(offer.goes, "goes"), price, read_percentage(offer.share, "share"))


def _read_sign(sign: _Sign) -> Sign:
    with at("own_picture"):
        try:
            picture = b64decode("".join(sign.own_picture.split()), validate=True)
        except ValueError:
            raise InputError("This is not a picture in base 64. Take the line out, and choose it again.") from None
    return Sign(" ".join(sign.words.split()), same_name(sign.picture), picture, sign.odds)


def _read_last(last: _Last, currency: Currency) -> LastTime:
    takings = read_amount(last.takings, currency, "takings", -MOST_TAKINGS, MOST_TAKINGS)
    spent = read_amount(last.spent, currency, "spent", 0, MOST_TAKINGS)
    return LastTime(takings, spent, read_whole(last.goes, "goes"), read_counts(last.ran_out, "ran_out"))


def _write_last(last: LastTime) -> Table:
    return write_amounts(takings=last.takings, spent=last.spent) | given(goes=last.goes, ran_out=dict(last.ran_out))


def _read_count(count: _Count, currency: Currency) -> CountUp:
    takings = read_amount(count.takings, currency, "takings", -MOST_TAKINGS, MOST_TAKINGS)
    return CountUp(
        takings,
        read_amount(count.spent, currency, "spent", 0, MOST_TAKINGS),
        read_counts(count.left, "left"),
        card=read_amount(count.card, currency, "card", 0, MOST_TAKINGS),
        less_float=read_amount(count.less_float, currency, "less_float", 0, MOST_TAKINGS),
        coins=_read_coins(count.coins, currency, "coins"),
    )
