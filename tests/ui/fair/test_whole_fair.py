"""A new volunteer's whole job, by the names on the screen."""

import shutil

import pytest
from openpyxl import load_workbook
from PySide6.QtWidgets import QDialog

from fairgames.common.money import Currency
from tests.screen import click, find, words
from tests.ui.fair.volunteer import Volunteer
from tests.ui.paper.reading import has_poppler, pages


@pytest.mark.skipif(not has_poppler(), reason="needs poppler-utils")
def test_five_stalls_are_planned_printed_sent_on_and_counted(
    window, fairground, open_fairground, open_window, qtbot, tmp_path, data_folder
):
    first = Volunteer(window, fairground, qtbot)
    find(first.page, "Currency").chosen.emit(Currency("GBP"))
    first.wait().add("Hook-a-duck").type("Cost: Small teddy", "14.40")
    first.add("Tombola").type("Price", "30p")
    first.add("Lolly tree", "Tin can alley", "Six sixes").type("Fair target", "£400")
    planned = first.table("Stalls")
    assert planned[:2] == [["Hook-a-duck", "£120.40", "£150.00", "£29.60"], ["Tombola", "£47.20", "£90.00", "£42.80"]]
    assert first.reads("Fair answer") == "The profit is £77 short of your target of £400."
    shopping = first.go("Shopping list").table("Shopping list")
    assert ["Lolly", "739", "0", "37 packs of 20", "£2.00", "£74.00"] in [[row[0], *row[2:]] for row in shopping]

    first.click("Save the list and budget for Excel…").choose_file(tmp_path / "budget.xlsx")
    assert load_workbook(tmp_path / "budget.xlsx", data_only=True)["Budget"]["D5"].value == 29.60

    preview = first.click("Print the pack…").dialog()
    qtbot.waitUntil(find(preview, "Save as PDF…").isEnabled, timeout=60_000)
    click(preview, "Save as PDF…")
    first.choose_file(tmp_path / "pack.pdf")
    for left_open in window.findChildren(QDialog):
        left_open.close()
    pack = pages(tmp_path / "pack.pdf")
    assert [page.split()[0] for page in pack[:10]] == ["Hook-a-duck", "Tombola", "Lolly", "Tin", "Six"] * 2
    assert "30p a go" in pack[1]

    first.pick("Fair options", "Save to a file…").choose_file(tmp_path / "fair.fairgames")
    window.close()
    fairground.close()
    shutil.rmtree(data_folder)
    elsewhere = open_fairground()
    second = Volunteer(open_window(elsewhere), elsewhere, qtbot)
    assert not second.model.fairs
    assert second.open(tmp_path / "fair.fairgames").table("Stalls") == planned
    assert second.go("Shopping list").table("Shopping list") == shopping

    second.go("Count-up").type("Takings: Hook-a-duck", "£135")
    second.type("Lolly left: Hook-a-duck", "41")
    assert second.reads("Answer") == "With 1 of 5 stalls counted, you have raised £14.60. Their plan was £29.60."
    assert second.table("Count-up")[0] == ["Hook-a-duck", "£150.00", "£135.00", "£29.60", "£14.60"]
    second.click("Start next year's fair…").answer("OK", Name="Next summer").go("Stalls")
    assert "choose School fair under Fair" in words(second.window)
    assert [second.reads(name) for name in ("Goes", "You have: Lolly")] == ["270", "41"]
    assert [fair.title for fair in second.model.fairs.values()] == ["School fair", "Next summer"]
