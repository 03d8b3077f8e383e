"""The sheets of a workbook on which each stall is worked out: its goes or sales, and then its stock."""

from collections.abc import Mapping
from fractions import Fraction
from functools import partial

from fairgames.fair.planning.plan import Plan
from fairgames.fair.planning.sales import SalesPlan, most_served, served
from fairgames.fair.planning.stock import Need
from fairgames.fair.sales import Sale, Sales
from fairgames.fair.settings import CERTAIN, MOST_GOES, for_visitors
from fairgames.fair.stall import Stall
from fairgames.fair.workbook.cells import Figure, Grid, added, count, money, rate
from fairgames.fair.workbook.needs import needed_formula, tickets_formula

_GAMES = (
    *("Stall", "Price", "Goes for each visitor", "Goes expected", "Tickets", "Goes", "Offer: goes", "Offer: price"),
    *("Offer: share", "Confidence", "Takings", "Cash prizes a go", "Cash prizes"),
)
_SALES = "Stall", "On sale", "Price", "Sales for each visitor", "Expect to sell", "Most served", "Time for", "Sold"
_STOCK = "Stall", "Item", "Needed a go", "Needed", "Have", "Packs, if alone", "Cost", "Given out a go", "Cost of those"
ROUGH = "Fixed share of the goes: after a change, ask the app for the exact number"


class StallGrids:
    """The Games, Sales and Stock sheets. `products` gives each item's row in `shopping`."""

    def __init__(self, visitors: tuple[str, int], shopping: Grid, products: Mapping[object, int]) -> None:
        self.games, self.sales = Grid("Games", *_GAMES), Grid("Sales", *_SALES, "Takings", "Note")
        self.stock = Grid("Stock", *_STOCK, "Note")
        self.uses: dict[object, list[tuple[int, bool]]] = {product: [] for product in products}
        """Each product's rows in `stock`, with whether leftovers are kept there."""
        self.rough: set[Stall] = set()
        """Those whose formulas are exact only for the figures that they open with."""
        self._visitors, self._shopping, self._products = visitors, shopping, products

    def add(self, plan: Plan) -> tuple[str, str, str]:
        """Gives the formulas of its shopping, its takings, and what the goods and cash that it gives out cost it."""
        rows = range(len(self.stock.rows), len(self.stock.rows) + len(plan.shopping.needs))
        needs = dict(zip(rows, plan.shopping.needs, strict=True))
        for row, need in needs.items():
            self._add_stock(plan.stall, row, need)
        takings, cash = self._add_sales(plan, needs) if isinstance(plan, SalesPlan) else self._add_game(plan, needs)
        goods = self.stock.sum(rows, "Cost of those" if plan.stall.settings.kept else "Cost")
        return self.stock.sum(rows, "Cost"), takings, added(filter(None, (goods, cash)))

    def _shop(self, need: Need, title: str) -> str:
        return self._shopping.at(self._products[need.item.product], title)

    def _expected(self, stall: Stall, each: Fraction | None, now: int, cell: str, least: int) -> tuple[Figure, Figure]:
        """The share for each visitor, whose address is `cell`, and the number that follows from it, if it does."""
        address, visitors = self._visitors
        held = stall.settings.seconds or stall.settings.count.takings is not None
        if each is None or held or max(least, for_visitors(each, visitors)) != now:
            return rate(None, ""), count(now, role="input")
        return rate(each, "input"), count(now, f"MAX({least},MIN({MOST_GOES},ROUND({cell}*{address},0)))", "input")

    def _add_stock(self, stall: Stall, row: int, need: Need) -> None:
        own, cost = partial(self.stock.own, row), self._shop(need, "Cost of a pack")
        packs = packs_formula(own("Needed"), own("Have"), self._shop(need, "In a pack"), cost)
        address, visitors = self._visitors
        gift = dict(stall.rules.gifts).get(need.item.key) if isinstance(stall.rules, Sales) else None
        guessed = gift and for_visitors(gift, visitors) == need.item.have and stall.settings.count.takings is None
        have = f"ROUND({float(gift or 0)!r}*{address},0)" if guessed else ""
        if need.item.hoped and need.item.cost is None:
            have = f"IF(ISNUMBER({cost}),0,{have or need.item.have})"
        self.uses[need.item.product].append((row, stall.settings.kept))
        self.stock.put(
            row,
            {
                "Stall": stall.title,
                "Item": need.item.name,
                "Have": count(need.item.have, have, "input"),
                "Packs, if alone": count(need.packs, packs),
                "Cost": money(need.cost, f"{own('Packs, if alone')}*N({cost})"),
            },
        )

    def _add_kept(self, row: int, need: Need, given: str) -> None:
        """Where leftovers are kept, only what is `given` out is a cost."""
        paid_for = f"MAX(0,{given}-{self.stock.own(row, 'Have')})"
        if spare := need.paid_for - max(Fraction(), need.mean - need.item.have):
            paid_for = f"({paid_for}+{float(spare)!r})"
            self.stock.put(row, {"Note": "Fixed: the allowance for days when what you have is not all won"})
        each = f"N({self._shop(need, 'Cost of a pack')})/{self._shop(need, 'In a pack')}"
        self.stock.put(row, {"Cost of those": money(need.paid_for * need.item.each, f"{paid_for}*{each}")})

    def _add_game(self, plan: Plan, needs: Mapping[int, Need]) -> tuple[str, str]:
        stall, settings, row = plan.stall, plan.stall.settings, len(self.games.rows)
        own, at, put = partial(self.games.own, row), partial(self.games.at, row), partial(self.games.put, row)
        each, expected = self._expected(stall, settings.per_visitor, settings.expected, own("Goes for each visitor"), 1)
        goes, a_go = own("Goes expected"), own("Price")
        put({"Stall": stall.title, "Price": money(stall.price, role="input")})
        put({"Goes for each visitor": each, "Goes expected": expected})
        if stall.tickets:
            tickets = tickets_formula(stall, goes)
            put({"Tickets": count(stall.tickets, tickets, "" if tickets else "fixed")})
            goes = f"MIN({goes},{own('Tickets')})"
        elif any(need.trial for need in needs.values()):
            put({"Confidence": Figure(settings.confidence / CERTAIN, "", "input", "percent")})
        if offer := settings.offer:
            put({"Offer: goes": count(offer.goes, role="input"), "Offer: price": money(offer.price, role="input")})
            put({"Offer: share": Figure(offer.share / 100, "", "input", "percent")})
            a_go = f"({a_go}+{own('Offer: share')}*({own('Offer: price')}/{own('Offer: goes')}-{a_go}))"
        put({"Goes": count(settings.goes, goes if settings.expected == settings.goes or stall.tickets else "")})
        put({"Takings": money(plan.takings, f"{own('Goes')}*{a_go}")})
        if plan.mean_cash and settings.raffle:
            put({"Cash prizes": money(plan.mean_cash, role="fixed")})
        elif plan.mean_cash:
            put({"Cash prizes a go": money(plan.mean_cash / settings.goes, role="fixed")})
            put({"Cash prizes": money(plan.mean_cash, f"{own('Goes')}*{own('Cash prizes a go')}")})
        for line, need in needs.items():
            self._add_prize(stall, line, need, row)
        return at("Takings"), at("Cash prizes") if plan.mean_cash else ""

    def _add_prize(self, stall: Stall, row: int, need: Need, game: int) -> None:
        own, put = partial(self.stock.own, row), partial(self.stock.put, row)
        goes, tickets, confidence = (self.games.at(game, title) for title in ("Goes", "Tickets", "Confidence"))
        if (needed := needed_formula(stall, need, goes, tickets, confidence)) is None:
            share = Fraction(need.needed, stall.tickets or stall.settings.goes)
            put({"Needed a go": rate(share, "fixed"), "Note": ROUGH})
            self.rough.add(stall)
            needed = f"ROUNDUP(ROUND({own('Needed a go')}*{tickets if stall.tickets else goes},6),0)"
        if needed.isdecimal():
            put({"Needed": count(need.needed, role="fixed"), "Note": "Fixed: the same however many play"})
        else:
            put({"Needed": count(need.needed, needed)})
        if stall.settings.kept and stall.tickets:
            self._add_kept(row, need, own("Needed") if stall.settings.raffle else f"{own('Needed')}*{goes}/{tickets}")
        elif stall.settings.kept:
            put({"Given out a go": rate(need.mean / stall.settings.goes, "fixed")})
            self._add_kept(row, need, f"{own('Given out a go')}*{goes}")

    def _add_sales(self, plan: SalesPlan, needs: Mapping[int, Need]) -> tuple[str, str]:
        stall, sales, first = plan.stall, self.sales, len(self.sales.rows)
        things = dict(enumerate(stall.sells, first))
        most, in_time = most_served(stall), served(stall, [sale.sold for sale in stall.sells])
        asked = "Expect to sell" if most is None else "Time for"
        for (row, sale), sold, time_for in zip(things.items(), plan.sold, in_time, strict=True):
            own, put = partial(sales.own, row), partial(sales.put, row)
            each, expected = self._expected(stall, sale.per_visitor, sale.sold, own("Sales for each visitor"), 0)
            put({"Stall": stall.title, "On sale": sale.name, "Price": money(sale.price, role="input")})
            put({"Sales for each visitor": each, "Expect to sell": expected})
            if most is not None:
                limit, queue = sales.own(first, "Most served"), sales.sum([*things], "Expect to sell")
                cut = f"INT({own('Expect to sell')}*{limit}/MAX(1,{queue}))"
                put({"Time for": count(time_for, f"MIN({own('Expect to sell')},{cut})")})
                sales.put(first, {"Most served": count(most, role="input")})
            limits = [own(asked)]
            for line, need in needs.items():
                if need.item.cost is None and need.item.key in sale.used:
                    shared = sum(need.item.key in other.used for other in stall.sells) > 1
                    lasts = f"INT({self.stock.at(line, 'Have')}/{sale.used[need.item.key]})"
                    if shared:
                        # Which thing gets the last of it is not a formula's work.
                        lasts = f"INT({self.stock.at(line, 'Have')}*{_share(sold, need)})"
                        put({"Note": "Fixed share of a donated item that several things use"})
                        self.rough.add(stall)
                    limits.append(f"IF(ISNUMBER({self._shop(need, 'Cost of a pack')}),{own(asked)},{lasts})")
            put({"Sold": count(sold, f"MIN({','.join(limits)})" if limits[1:] else limits[0])})
            put({"Takings": money(sold * sale.price, f"{own('Sold')}*{own('Price')}")})
        for line, need in needs.items():
            self.stock.put(line, {"Needed": count(need.needed, self._used(things, need))})
            if stall.settings.kept:
                self._add_kept(line, need, self.stock.own(line, "Needed"))
        return sales.sum([*things], "Takings"), ""

    def _used(self, things: Mapping[int, Sale], need: Need) -> str:
        uses = {row: sale.used.get(need.item.key) for row, sale in things.items()}
        return added(f"{each}*{self.sales.at(row, 'Sold')}" for row, each in uses.items() if each)


def _share(sold: int, need: Need) -> str:
    """Of a donated item, how many of one thing each gives."""
    return f"{sold}/{max(1, need.needed)}"


def packs_formula(needed: str, have: str, pack: str, cost: str) -> str:
    return f"IF(ISNUMBER({cost}),ROUNDUP(MAX(0,{needed}-{have})/{pack},0),0)"
