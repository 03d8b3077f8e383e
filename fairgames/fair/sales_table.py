"""The keys of a selling stall's file, all but `[stall]`."""

from fractions import Fraction

from msgspec import field
from msgspec.structs import replace

from fairgames.common.errors import RulesError, at
from fairgames.common.money import Currency, read_currency
from fairgames.common.names import same_name
from fairgames.fair.sales import Sale, Sales
from fairgames.fair.settings import MOST_PRICE, USUAL_VISITORS, StallSettings, for_visitors
from fairgames.fair.settings_table import read_per_visitor
from fairgames.fair.stall import Stall
from fairgames.files.format import NEWEST_FORMAT, with_checked_format
from fairgames.files.rules.items import read_items, write_items
from fairgames.files.tables import (
    Number,
    Shape,
    Table,
    given,
    read_cents,
    read_counts,
    read_each,
    read_whole,
    shaped,
    write_cents,
)
from fairgames.games.items import Item


class _Sale(Shape, kw_only=True):
    """An entry of `sells`."""

    name: str
    price: Number
    sold: Number | None = None
    per_visitor: Number | None = None
    uses: dict[str, Number] = field(default_factory=dict)


class _File(Shape, kw_only=True):
    """The top level of a selling stall's file."""

    format: int
    title: str = ""
    about: str = ""
    helpers: str = ""
    currency: str = "USD"
    sells: list[_Sale]
    an_hour: Number = 0
    gifts: dict[str, Number] = field(default_factory=dict)
    items: dict[str, object] = field(default_factory=dict)


def read_sales(table: Table) -> Stall:
    if "game" in table:
        raise RulesError("A stall has a game, or sells things, but not both. Make it two stalls.", "sells")
    file = shaped(with_checked_format(table, "stall", first=2), _File)
    with at("currency"):
        currency = read_currency(file.currency)
    sells = read_each(file.sells, "sell", lambda sale: _read_sale(sale, currency))
    used = {same_name(name): name for sale in sells for name, _ in sale.uses}
    items: dict[str, Item] = {}
    for item in read_items(file.items, currency):
        if item.key not in used:
            raise RulesError("Nothing that is sold uses this. Add it to the “uses” of a thing.", "items", item.name)
        if items.setdefault(item.key, item) is not item:
            raise RulesError(f"Two items are called “{item.name}”. Give each its own name.", "items")
    unlisted = (Item(name) for key, name in used.items() if key not in items)
    with at("gifts"):
        gifts = tuple((same_name(name), read_per_visitor(each) or Fraction()) for name, each in file.gifts.items())
    about, helpers = (" ".join(text.split()) for text in (file.about, file.helpers))
    an_hour = read_whole(file.an_hour, "an_hour")
    sales = Sales(file.title.strip() or "Stall", currency, sells, about, helpers, an_hour, gifts)
    stock = (replace(it, hoped=True) if it.key in dict(gifts) else it for it in (*items.values(), *unlisted))
    return Stall(sales, 0, tuple(stock), StallSettings())


def write_sales(sales: Sales, items: tuple[Item, ...]) -> Table:
    head = given(
        format=NEWEST_FORMAT, title=sales.title, about=sales.about, helpers=sales.helpers, currency=sales.currency.code
    )
    head |= given(an_hour=sales.an_hour, gifts={key: float(each) for key, each in sales.gifts})
    return head | given(sells=list(map(_write_sale, sales.sells)), items=write_items(items))


def _read_sale(sale: _Sale, currency: Currency) -> Sale:
    each = read_per_visitor(sale.per_visitor)
    if sale.sold is not None:
        sold = read_whole(sale.sold, "sold")
    elif each is not None:
        sold = for_visitors(each, USUAL_VISITORS)
    else:
        raise RulesError("Say how many will be sold, with “sold” or “per_visitor”.", "sold")
    price = read_cents(sale.price, currency, "price", MOST_PRICE)
    return Sale(sale.name.strip(), price, sold, each, read_counts(sale.uses, "uses"))


def _write_sale(sale: Sale) -> Table:
    each = {} if sale.per_visitor is None else {"per_visitor": float(sale.per_visitor)}
    return {"name": sale.name, "price": write_cents(sale.price), "sold": sale.sold} | each | given(uses=dict(sale.uses))
