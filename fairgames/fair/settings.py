"""What a stall holder decides, and its limits. Money is in cents."""

from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from fairgames.common.errors import InputError, RulesError, at
from fairgames.common.money import Currency
from fairgames.common.names import LONGEST_DETAIL, check_text, same_name
from fairgames.common.numbers import check_count, read_percent, write_number, write_percent
from fairgames.games.items import LONGEST_ITEM, MOST_COSTS, MOST_IN_HAND, Item

MOST_GOES = 100_000
MOST_PRICE = MOST_COSTS
MOST_TAKINGS = 1_000 * MOST_PRICE
MOST_IN_AN_OFFER = 100
MOST_MINUTES, MOST_SECONDS = 100 * 60, 3_600
MOST_PICTURE = 150_000
USUAL_VISITORS, MOST_VISITORS = 300, 100_000
MOST_PER_VISITOR, PER_VISITOR_PARTS = 1_000, 10**6
MOST_LINES = 50
LOST, KEPT = LEFTOVERS = ("lost", "kept")
CERTAIN = 100_00
LEAST_CONFIDENCE, MOST_CONFIDENCE = 50_00, 99_99
OWN_PIECES, NO_PICTURE = "pieces", "none"
DRAWINGS: tuple[str, ...] = ("tombola", "raffle", "lucky dip", "lolly tree", "duck", "wheel", "cans", "dice", "fruit")
DRAWINGS += ("beanbags", "burger", "cake", "drink", "castle", "face", "jar")
PICTURES = (OWN_PIECES, *DRAWINGS, NO_PICTURE)

TOKEN, PRIZE, PARCEL = DRAWN = ("token", "prize", "parcel")

Coins = tuple[tuple[int, int], ...]
"""Each coin or note by its value in cents, with how many there are."""


def check_per_visitor(each: Fraction | None) -> None:
    if each is not None and not 0 <= each <= MOST_PER_VISITOR:
        raise RulesError(f"It must be a number from 0 to {write_number(MOST_PER_VISITOR)}.", "per_visitor")


def check_coins(coins: Coins, place: str) -> None:
    with at(place):
        if worth(coins) > MOST_COSTS or any(count > MOST_IN_HAND for _, count in coins):
            raise InputError("That is more money than a stall can hold.")
        for _, count in coins:
            check_count(count, 0, MOST_IN_HAND)


def worth(coins: Coins) -> int:
    return sum(value * count for value, count in coins)


class Offer(Struct, frozen=True):
    """A special offer of so many `goes` for one `price`. `share` is the percentage of all goes sold that way."""

    goes: int
    price: int
    share: int = 50

    def __post_init__(self) -> None:
        with at("goes"):
            check_count(self.goes, 2, MOST_IN_AN_OFFER)
        with at("share"):
            check_count(self.share, 0, 100)


class Sign(Struct, frozen=True):
    """What is chosen for a sign. `picture` is one of `PICTURES`; the user's own, a PNG or JPEG, goes before it."""

    words: str = ""
    picture: str = OWN_PIECES
    own_picture: bytes = b""
    odds: bool = False

    def __post_init__(self) -> None:
        with at("words"):
            check_text(self.words, LONGEST_DETAIL, needed=False)
        if self.picture not in PICTURES:
            raise RulesError(f"“{self.picture[:40]}” is not one of {', '.join(PICTURES)}.", "picture")
        if len(self.own_picture) > MOST_PICTURE:
            raise RulesError(f"The picture is over {MOST_PICTURE // 1_000} KB, the limit.", "own_picture")


class CountUp(Struct, frozen=True):
    """What was found after the day. `takings` is the cash less the float, and `spent` all that was paid for the stall.

    `left` is how many of each item remain, by its name. What has not been counted is None, or absent.
    """

    takings: int | None = None
    spent: int | None = None
    left: tuple[tuple[str, int], ...] = ()
    card: int | None = None
    """The part of the takings that was paid by card."""
    less_float: int | None = None
    """The float that was taken off the cash in the tin, if that is what was counted."""
    coins: Coins = ()
    """The cash in the tin, if it was counted by coin."""

    def __post_init__(self) -> None:
        check_coins(self.coins, "coins")
        for name, left in self.left:
            with at("left", name[:40]):
                check_count(left, 0, MOST_IN_HAND)

    def left_of(self, item: Item) -> int | None:
        return next((left for name, left in self.left if same_name(name) == item.key), None)


class LastTime(Struct, frozen=True):
    """How a stall did when it was last run. `ran_out` is each item that did, with how many there were."""

    takings: int | None
    spent: int | None
    goes: int
    ran_out: tuple[tuple[str, int], ...] = ()

    def __post_init__(self) -> None:
        with at("goes"):
            check_count(self.goes, 1, MOST_TAKINGS)

    def least(self, goes: int) -> dict[str, int]:
        """What to stock of each that ran out, by key: a quarter more for each go, as nobody knows how short it was."""
        return {same_name(name): -(-5 * had * goes // (4 * self.goes)) for name, had in self.ran_out}


class StallSettings(Struct, frozen=True):
    """A stall's own figures. `confidence` is in hundredths of a percent."""

    goes: int = 200
    fixed_costs: int = 0
    leftovers: str = LOST
    confidence: int = 95_00
    offer: Offer | None = None
    target: int = 0
    minutes: int = 120
    """How long the stall is open."""
    seconds: int = 0
    """How long a go takes, if the goes were estimated from that."""
    raffle: bool = False
    """Whether the winners are drawn from the tickets that were sold, so that every prize goes."""
    sign: Sign = Sign()
    count: CountUp = CountUp()
    per_visitor: Fraction | None = None
    """If given, `goes` follows the fair's visitors."""
    costs: tuple[tuple[str, int], ...] = ()
    """What `fixed_costs` is made up of. Read it through `itemised`."""
    float_coins: Coins | None = None
    """None for the float that is suggested."""
    wanted: int = 0
    """The goes that were asked for, while an estimate or too few tickets make `goes` another number."""
    last: LastTime | None = None
    strategy: tuple[str, ...] = ()
    """What each player of a game with a choice is taken to follow, if not the default."""

    drawn: str = TOKEN
    """What a player draws: something that stands for a prize, a prize itself, or a parcel with the prize inside."""
    mix: tuple[int, ...] = ()
    """The counts or winning numbers of a draw as they were chosen, while its size makes them only roughly so."""

    def __post_init__(self) -> None:
        if self.drawn not in DRAWN:
            raise RulesError(f"“{self.drawn[:40]}” is not one of {', '.join(DRAWN)}.", "drawn")
        with at("mix"):
            for count in self.mix:
                check_count(count, 0, MOST_GOES)
        check_per_visitor(self.per_visitor)
        check_coins(self.float_coins or (), "float")
        if len(self.costs) > MOST_LINES:
            raise RulesError(f"A stall lists at most {MOST_LINES} other costs.", "fixed_costs")
        for name, _ in self.costs:
            with at("fixed_costs"):
                check_text(name, LONGEST_ITEM)
        if len({same_name(name) for name, _ in self.costs}) < len(self.costs):
            raise RulesError("Two costs have the same name. Give each its own.", "fixed_costs")
        for place, count, least, most in (
            ("goes", self.goes, 1, MOST_GOES),
            ("wanted", self.wanted, 0, MOST_GOES),
            ("minutes", self.minutes, 1, MOST_MINUTES),
            ("seconds", self.seconds, 0, MOST_SECONDS),
        ):
            with at(place):
                check_count(count, least, most)
        if not LEAST_CONFIDENCE <= self.confidence <= MOST_CONFIDENCE:
            raise RulesError(f"It must be a percentage from 50 to {write_number(99.99)}.", "confidence")
        if self.leftovers not in LEFTOVERS:
            raise RulesError(f"“{self.leftovers[:40]}” is not one of {', '.join(LEFTOVERS)}.", "leftovers")

    def check_money(self, currency: Currency) -> None:
        """For whoever holds it, as only they know the currency."""
        for place, amount, least, most in (
            (("fixed_costs",), self.fixed_costs, 0, MOST_COSTS),
            (("target",), self.target, 0, MOST_COSTS),
            (("offer", "price"), self.offer.price if self.offer else 0, 0, MOST_PRICE),
            (("count", "takings"), self.count.takings or 0, -MOST_TAKINGS, MOST_TAKINGS),
            (("count", "card"), self.count.card or 0, 0, MOST_TAKINGS),
            (("count", "spent"), self.count.spent or 0, 0, MOST_TAKINGS),
        ):
            with at(*place):
                currency.check(amount, least, most)

    @property
    def itemised(self) -> tuple[tuple[str, int], ...]:
        """The other costs by name, unless a total has been given in their place."""
        return self.costs if sum(cost for _, cost in self.costs) == self.fixed_costs else ()

    @property
    def expected(self) -> int:
        """The goes that there would be, with tickets enough."""
        if self.seconds:
            return min(MOST_GOES, max(1, self.minutes * 60 // self.seconds))
        return self.wanted or self.goes

    def within(self, most_goes: int) -> "StallSettings":
        """With as many of the expected goes as can be sold."""
        goes, wanted = min(self.expected, most_goes), self.wanted or self.goes
        return replace(self, goes=goes, wanted=0 if wanted == goes else wanted)

    @property
    def kept(self) -> bool:
        """Whether leftovers are returned or reused, so that only what is won is a cost."""
        return self.leftovers == KEPT


def for_visitors(each: Fraction, visitors: int) -> int:
    """The goes or sales, to the nearest one."""
    return min(MOST_GOES, int(each * visitors + Fraction(1, 2)))


def a_go_brings(price: int, offer: Offer | None) -> Fraction:
    """On average."""
    if not offer:
        return Fraction(price)
    return price + Fraction(offer.share, 100) * (Fraction(offer.price, offer.goes) - price)


def write_confidence(confidence: int) -> str:
    return write_percent(Fraction(confidence, 100_00))


def read_confidence(text: str) -> int:
    least, most = write_confidence(LEAST_CONFIDENCE), write_confidence(MOST_CONFIDENCE)
    wanted = f"Type a percentage from {least} to {most}, to two decimals."
    try:
        confidence = read_percent(text) * 100
    except InputError:
        raise InputError(wanted) from None
    if confidence.denominator != 1 or not LEAST_CONFIDENCE <= confidence <= MOST_CONFIDENCE:
        raise InputError(wanted)
    return int(confidence)
