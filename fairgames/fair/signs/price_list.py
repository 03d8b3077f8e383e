"""What a selling stall's price list says, and how its helpers run it."""

from fairgames.common.names import same_name
from fairgames.common.numbers import write_number
from fairgames.common.words import isolated
from fairgames.fair.coins import price_text
from fairgames.fair.sales import Sale, Sales
from fairgames.fair.signs.instructions import Instructions
from fairgames.fair.signs.sign import SignLine, SignPanel, Winnings
from fairgames.sheets.sheet import Listing, text_row


def price_of(sale: Sale, sales: Sales) -> str:
    return price_text(sale.price, sales.currency) if sale.price else "Free"


def price_list(sales: Sales) -> Winnings:
    lines = [SignLine(isolated(sale.name), price_of(sale, sales), "") for sale in sales.sells]
    return Winnings([SignPanel("", lines)], "", [])


def write_uses(sale: Sale) -> str:
    return " + ".join(name if count == 1 else f"{write_number(count)} × {name}" for name, count in sale.uses)


def sales_instructions(sales: Sales) -> Instructions:
    stocked = any(sale.uses for sale in sales.sells)
    made = any(sale.uses and sale.used != {same_name(sale.name): 1} for sale in sales.sells)
    titles = ("On sale", "Price", "Stock it uses") if made else ("On sale", "Price")
    rows = [
        text_row((isolated(sale.name), price_of(sale, sales), isolated(write_uses(sale)))[: len(titles)])
        for sale in sales.sells
    ]
    before = ["Put up the price list, and count the stock." if stocked else "Put up the price list."]
    steps = [isolated(sales.helpers)] if sales.helpers else []
    if stocked:
        steps.append("When something runs out, cross it off the price list.")
    return Instructions(before, steps, [Listing("Prices", titles, rows, worded=len(titles))])
