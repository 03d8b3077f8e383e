"""The ready-made stalls. Their files are in pounds, and their amounts are made sensible for any currency."""

from functools import cache

from msgspec.structs import replace

from fairgames.common.money import Currency
from fairgames.fair.coins import in_coins, scale_of
from fairgames.fair.files.fair_file import stall_from_table
from fairgames.fair.selling import with_sells
from fairgames.fair.stall import Stall, relabelled
from fairgames.files.bundled import RESOURCES
from fairgames.files.tables import load_table

READY_STALLS = (
    "tombola",
    "raffle",
    "lucky-dip",
    "lolly-tree",
    "hook-a-duck",
    "prize-wheel",
    "tin-can-alley",
    "six-sixes",
    "fruit-machine",
    "beanbag-toss",
)
READY_SALES = ("barbecue", "cakes", "drinks", "bouncy-castle", "face-painting", "guess-how-many")


def ready_stall(name: str, currency: Currency) -> Stall:
    stall, scale = _in_pounds(name), scale_of(currency)
    items = tuple(replace(item, cost=item.cost and item.cost * scale) for item in stall.items)
    costs = tuple((name, cost * scale) for name, cost in stall.settings.costs)
    stall = replace(stall, items=items).set(fixed_costs=stall.settings.fixed_costs * scale, costs=costs)
    if stall.sells:
        stall = with_sells(stall, (replace(it, price=in_coins(it.price * scale, currency)) for it in stall.sells))
    else:
        stall = replace(stall, price=in_coins(stall.price * scale, currency))
    return relabelled(stall, currency)


@cache
def _in_pounds(name: str) -> Stall:
    return stall_from_table(load_table(RESOURCES / "stalls" / f"{name}.toml"))
