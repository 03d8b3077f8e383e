"""A fair's workbook: the budget and the shopping list, which follow from the stalls' own sheets."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from io import BytesIO
from pathlib import Path

from xlsxwriter import Workbook

from fairgames.common.atomic import atomically
from fairgames.fair.planning.budget import Purchase, budget_of
from fairgames.fair.sheets.fair_sheet import FairSheet
from fairgames.fair.sheets.report import uncosted
from fairgames.fair.sheets.words import shopping_order, some_names
from fairgames.fair.workbook.cells import Figure, Grid, Writer, added, count, money
from fairgames.fair.workbook.stalls import StallGrids, packs_formula

_BUDGET = "Stall", "Outlay", "Takings", "Profit", "Other costs", "Amount", "For each visitor", "Note"
_SHOPPING = "Item", "For", "Needed", "Have", "In a pack", "Packs to buy", "Cost of a pack", "Cost", "To find", "Note"
VISITORS = "Budget!$B$3"


def save_workbook(sheet: FairSheet, path: Path) -> None:
    """Each formula is saved with the app's own figure, so a program that does not calculate shows the same."""
    fair, purchases = sheet.fair, sorted(sheet.budget.purchases, key=shopping_order)
    budget, shopping = Grid("Budget", *_BUDGET), Grid("Shopping list", *_SHOPPING)
    products: dict[object, int] = {each.item.product: row for row, each in enumerate(purchases)}
    stalls = StallGrids((VISITORS, fair.crowd), shopping, products)
    _add_stalls(budget, sheet, stalls)
    _add_lines(budget, sheet)
    _add_purchases(shopping, purchases, stalls)
    _add_sharing(budget, sheet, shopping, purchases, stalls)
    _add_total(budget, {"Outlay": sheet.budget.outlay, "Takings": sheet.budget.takings, "Profit": sheet.budget.profit})
    _add_total(shopping, {"Cost": sheet.budget.shopping})
    made = BytesIO()
    with Workbook(made, {"in_memory": True}) as book:
        writer = Writer(book, fair.title, fair.currency)
        front = writer.add(budget)
        writer.write(front, 2, 0, "Visitors")
        writer.write(front, 2, 1, count(fair.crowd, role="input"))
        for grid in (shopping, stalls.games, stalls.sales, stalls.stock, _count_up(sheet)):
            if grid.rows:
                writer.add(grid)
    with atomically(path) as draft:
        draft.write_bytes(made.getvalue())


def _add_stalls(budget: Grid, sheet: FairSheet, stalls: StallGrids) -> None:
    for row, (stall, report) in enumerate(zip(sheet.fair.stalls, sheet.reports, strict=True)):
        own, put = partial(budget.own, row), partial(budget.put, row)
        put({"Stall": stall.title})
        if isinstance(report, str):
            put({"Note": report})
            continue
        plan, (bought, takings, given) = report.plan, stalls.add(report.plan)
        put({"Other costs": money(stall.settings.fixed_costs, role="input"), "Takings": money(plan.takings, takings)})
        put({"Outlay": money(plan.outlay, f"{own('Other costs')}+{bought}")})
        put({"Profit": money(plan.mean_profit, f"{own('Takings')}-{own('Other costs')}-({given})")})
        if missing := uncosted(plan):
            put({"Note": f"Leaves out {some_names(missing)}, until Shopping list has a cost"})
        elif stall in stalls.rough:
            put({"Note": "After a change this is only close, as some of its stock is a fixed share"})


def _add_lines(budget: Grid, sheet: FairSheet) -> None:
    for row, (line, amount) in enumerate(zip(sheet.fair.lines, sheet.budget.lines, strict=True), len(budget.rows)):
        own, put = partial(budget.own, row), partial(budget.put, row)
        title = "For each visitor" if line.each else "Amount"
        put({"Stall": line.name, title: money(line.amount, role="input")})
        put({"Profit": money(amount, f"{own(title)}*{VISITORS}" if line.each else own(title))})
        put({"Outlay": money(max(0, -amount), f"MAX(0,-{own('Profit')})")})
        put({"Takings": money(max(0, amount), f"MAX(0,{own('Profit')})")})


def _add_purchases(shopping: Grid, purchases: Sequence[Purchase], stalls: StallGrids) -> None:
    for row, each in enumerate(purchases):
        own, put, item = partial(shopping.own, row), partial(shopping.put, row), each.item
        needed, have = (added(stalls.stock.at(at, it) for at, _ in stalls.uses[item.product]) for it in _SHOPPING[2:4])
        packs = packs_formula(own("Needed"), own("Have"), own("In a pack"), own("Cost of a pack"))
        put({"Item": item.name, "For": ", ".join(title for title, _ in each.stalls)})
        put({"Needed": count(each.needed, needed), "Have": count(item.have, have)})
        put({"In a pack": count(item.pack, role="input"), "Cost of a pack": money(item.cost, role="input")})
        missing = max(0, each.needed - item.have) if item.cost is None else 0
        put(
            {"To find": count(missing, f"IF(ISNUMBER({own('Cost of a pack')}),0,MAX(0,{own('Needed')}-{own('Have')}))")}
        )
        if each.guessed:
            put({"Note": "Have is a guess at what will be donated: ask for it, or type a cost"})
        put({"Packs to buy": count(each.packs, packs)})
        put({"Cost": money(each.cost, f"{own('Packs to buy')}*N({own('Cost of a pack')})")})


def _add_sharing(
    budget: Grid, sheet: FairSheet, shopping: Grid, purchases: Sequence[Purchase], stalls: StallGrids
) -> None:
    """A row for each item that stalls share. Its saving is profit only among those whose leftovers are lost."""
    stock = stalls.stock
    alone = {each.item.product: 0 for each in purchases}
    alone_lost = dict(alone)
    for plan in sheet.budget.plans:
        for need in plan.shopping.needs:
            alone[need.item.product] += need.cost
            alone_lost[need.item.product] += 0 if plan.stall.settings.kept else need.cost
    losing = budget_of([plan for plan in sheet.budget.plans if not plan.stall.settings.kept])
    together_lost = {each.item.product: each.cost for each in losing.purchases}
    for place, each in enumerate(purchases):
        if len(uses := stalls.uses[product := each.item.product]) < 2:
            continue
        pack, cost = shopping.at(place, "In a pack"), shopping.at(place, "Cost of a pack")
        lost = [row for row, kept in uses if not kept]
        needed, have, apart = (added(stock.at(row, title) for row in lost) for title in ("Needed", "Have", "Cost"))
        gained = f"{apart}-N({cost})*{packs_formula(needed, f'({have})', pack, cost)}"
        saved = f"{shopping.at(place, 'Cost')}-({added(stock.at(row, 'Cost') for row, _ in uses)})"
        cells: dict[str, Figure | str] = {
            "Stall": f"Sharing packs: {each.item.name}",
            "Outlay": money(each.cost - alone[product], saved),
            "Profit": money(alone_lost[product] - together_lost.get(product, 0), gained),
        }
        budget.put(len(budget.rows), cells)


def _add_total(grid: Grid, totals: dict[str, int | Fraction]) -> None:
    rows = range(len(grid.rows))
    sums = {title: money(total, grid.sum(rows, title), "total") for title, total in totals.items()}
    grid.put(len(rows), {grid.titles[0]: "Total", **sums})


def _count_up(sheet: FairSheet) -> Grid:
    table = sheet.count.table
    grid = Grid("Count-up", *table.titles, note=f"Fixed: these are as counted in the app. {sheet.count.answer}")
    for row, cells in enumerate([*table.rows, table.total] if sheet.count.begun else []):
        amounts = (money(cell.key, role="fixed") for cell in cells[1:])
        grid.put(row, dict(zip(table.titles, (str(cells[0].plain), *amounts), strict=True)))
    return grid
