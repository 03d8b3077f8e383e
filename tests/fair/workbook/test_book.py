"""The workbook, recalculated by LibreOffice, against the app's own plan."""

import shutil
import subprocess
from fractions import Fraction

import pytest
from msgspec.structs import replace
from openpyxl import load_workbook

from fairgames.common.money import Currency
from fairgames.common.work import finish
from fairgames.fair.fair import Fair, Line
from fairgames.fair.files.fair_file import fair_from_table, stall_from_table
from fairgames.fair.files.ready_stalls import READY_SALES, READY_STALLS, ready_stall
from fairgames.fair.prizes import with_item, with_prizes
from fairgames.fair.selling import with_sale, with_uses
from fairgames.fair.settings import KEPT, CountUp, LastTime, Offer
from fairgames.fair.sheets.fair_sheet import FairPlanner
from fairgames.fair.sizing import with_goes
from fairgames.fair.visitors import with_visitors
from fairgames.fair.workbook.book import save_workbook
from fairgames.files.tables import load_table
from fairgames.games.items import Item
from tests.fair.planning.stalls import SAMPLES, sample
from tests.fair.planning.test_sales import SUMMER

POUNDS = Currency("GBP")
LINES = Line("Entry", 50, each=True), Line("Sponsor", 100_00), Line("Wristbands", -5, each=True)


def planned(fair):
    return finish(FairPlanner().sheet(fair))


def whole_fair():
    stalls = {name: ready_stall(name, POUNDS) for name in (*READY_STALLS, *READY_SALES)}
    stalls["hook-a-duck"] = stalls["hook-a-duck"].set(offer=Offer(3, 1_00, 40), leftovers=KEPT)
    stalls["prize-wheel"] = stalls["prize-wheel"].set(last=LastTime(None, None, 280, (("Small teddy", 36),)))
    stalls["lucky-dip"] = stalls["lucky-dip"].set(leftovers=KEPT)
    stalls["drinks"] = with_uses(stalls["drinks"], 0, "2 Lolly", [Item("Lolly", 2_00, 20)])
    return with_visitors(Fair("Fair", POUNDS, tuple(stalls.values()), lines=LINES), 300)


def table(book, name):
    """Each row's cells by the titles of their columns."""
    titles, *rows = list(book[name].rows)[3:]
    return [{title.value: cell for title, cell in zip(titles, row, strict=True)} for row in rows]


def cell(book, name, title, **where):
    return next(row[title] for row in table(book, name) if all(row[key].value == it for key, it in where.items()))


def figures(book):
    return {
        (page.title, it.coordinate): it.value
        for page in book
        for row in page
        for it in row
        if isinstance(it.value, int | float)
    }


def results(book):
    """The budget and the shopping list, by name, as the order of the list depends on what must be bought."""
    rows = [(row["Stall"], row, ("Outlay", "Takings", "Profit")) for row in table(book, "Budget")]
    rows += [(row["Item"], row, ("Needed", "Packs to buy", "Cost")) for row in table(book, "Shopping list")]
    return {(name.value, title): row[title].value or 0 for name, row, titles in rows for title in titles}


def changed(fair, place, change):
    return fair.with_stall(place, change(fair.stalls[place]))


def cases():
    """Each has a fair, the cells that are typed in its workbook, and the fair that the app would then have."""
    fair, summer = whole_fair(), fair_from_table(load_table(SUMMER))
    duck, barbecue = READY_STALLS.index("hook-a-duck"), len(READY_STALLS)
    awkward = [stall_from_table(load_table(SAMPLES / f"{name}.toml")) for name in ("jackpot", "tried-twenty-times")]
    cakes = with_uses(ready_stall("cakes", POUNDS), 1, "2 Slice of cake")
    ducks = sample("hook-a-duck").set(leftovers=KEPT)
    ducks = replace(ducks, items=tuple(replace(item, have=50) for item in ducks.items))
    for number, stall in enumerate([*awkward, cakes, ducks, sample("tombola")]):
        yield f"awkward{number}", Fair("Fair", stall.currency, (stall,)), [], None
    yield "same", fair, [], None
    for visitors in (83, 305, 1_234):
        yield f"visitors{visitors}", fair, [("B3", visitors)], with_visitors(fair, visitors)
    yield "summer", summer, [("B3", 450)], with_visitors(summer, 450)
    after = changed(fair, duck, lambda it: replace(with_goes(it, 777), price=80).set(confidence=99_00))
    after = changed(after, barbecue, lambda it: with_sale(it, 0, price=4_25, sold=201))
    after = with_item(after, duck, "lolly", cost=3_10, pack=36)
    after = with_item(after, barbecue, "bun", have=40).with_line(0, Line("Entry", 1_00, each=True))
    after = with_item(with_item(after, barbecue + 1, "cupcake", cost=25), 0, "hamper", cost=25_00)
    typed = [
        (("Shopping list", "Cost of a pack", {"Item": "Cupcake"}), 0.25),
        (("Shopping list", "Cost of a pack", {"Item": "Hamper"}), 25),
        (("Games", "Goes expected", {"Stall": "Hook-a-duck"}), 777),
        (("Games", "Price", {"Stall": "Hook-a-duck"}), 0.8),
        (("Games", "Confidence", {"Stall": "Hook-a-duck"}), 0.99),
        (("Sales", "Price", {"On sale": "Burger"}), 4.25),
        (("Sales", "Expect to sell", {"On sale": "Burger"}), 201),
        (("Shopping list", "Cost of a pack", {"Item": "Lolly"}), 3.1),
        (("Shopping list", "In a pack", {"Item": "Lolly"}), 36),
        (("Stock", "Have", {"Item": "Bun"}), 40),
        (("Budget", "For each visitor", {"Stall": "Entry"}), 1),
    ]
    yield "typed", fair, typed, after


@pytest.mark.skipif(not shutil.which("soffice"), reason="needs libreoffice-calc")
def test_recalculated_it_gives_what_the_app_does_before_and_after_changes(tmp_path):
    made = list(cases())
    for name, fair, typed, after in made:
        save_workbook(planned(after or fair), tmp_path / f"{name}-app.xlsx")
        save_workbook(planned(fair), path := tmp_path / f"{name}.xlsx")
        # Saved this way it has no values, so every formula must be worked out.
        book = load_workbook(path)
        for where, value in typed:
            (book["Budget"][where] if isinstance(where, str) else cell(book, *where[:2], **where[2])).value = value
        book.save(path)
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    files = [tmp_path / f"{name}.xlsx" for name, *_ in made]
    command = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", tmp_path / "out", *files]
    subprocess.run(command, check=True, capture_output=True, timeout=240)
    for name, fair, _, after in made:
        office, app = (load_workbook(tmp_path / it, data_only=True) for it in (f"out/{name}.xlsx", f"{name}-app.xlsx"))
        read = results if after else figures
        assert read(office) == pytest.approx(read(app), abs=1e-6), name
        profit = cell(office, "Budget", "Profit", Stall="Total").value
        assert profit == pytest.approx(float(planned(after or fair).budget.profit / Fraction(100))), name


def test_it_opens_with_the_known_answers(tmp_path):
    save_workbook(planned(fair_from_table(load_table(SUMMER))), path := tmp_path / "fair.xlsx")
    found = results(load_workbook(path, data_only=True))
    assert [found[name, "Packs to buy"] for name in ("Patty", "Sausage", "Bun")] == [5, 5, 18]
    assert [found[name, "Profit"] for name in ("Barbecue", "Cakes", "Total")] == [490.60, 120, 1079.20]


def test_what_cannot_follow_is_marked_as_fixed(tmp_path):
    stall = fair_from_table(load_table(SAMPLES / "tried-twenty-times.toml"))
    save_workbook(planned(Fair("Fair", stall.currency, (stall,))), path := tmp_path / "fair.xlsx")
    (row,) = table(load_workbook(path, data_only=True), "Stock")
    assert row["Needed"].value == 54
    assert row["Needed a go"].font.italic
    assert row["Note"].value.startswith("Fixed")


def test_the_users_text_stays_text(tmp_path):
    ducks = with_prizes(sample("hook-a-duck"), "Star duck", "=A1*2", [Item("=A1*2", 14_40, 12)])
    ducks = replace(ducks, rules=replace(ducks.rules, title="=HYPERLINK(1)")).set(count=CountUp(1_00))
    fair = Fair("=1+1", ducks.currency, (ducks, sample("lolly-tree")), lines=(Line("{=A1}", 1_00),))
    save_workbook(planned(fair), path := tmp_path / "fair.xlsx")
    book = load_workbook(path)
    assert book.sheetnames == ["Budget", "Shopping list", "Games", "Stock", "Count-up"]
    cells = [
        it for page in book for row in page for it in row if it.value in ("=A1*2", "=HYPERLINK(1)", "=1+1", "{=A1}")
    ]
    assert {it.value for it in cells} == {"=A1*2", "=HYPERLINK(1)", "=1+1", "{=A1}"}
    assert {it.data_type for it in cells} == {"s"}
