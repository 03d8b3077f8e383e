"""A volunteer plans sales and other money from the visitors, orders the floats, and counts the tins."""

from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit, QMenu

from fairgames.common.money import Currency
from fairgames.fair.fair import Line
from fairgames.fair.files.ready_stalls import ready_stall
from fairgames.fair.floats import with_card, with_takings
from fairgames.ui.fair.coin_dialogs import tin_in_words
from tests.fair.planning.test_sales import SUMMER
from tests.screen import cells, choose, click, find, find_all, type_in
from tests.ui.fair.volunteer import Volunteer


def from_its_list(volunteer, field):
    click(volunteer.page, f"Choose: {field}")
    menu = volunteer.dialog(QMenu)
    menu.actions()[0].trigger()
    menu.close()
    return volunteer.dialog()


def test_ready_made_stalls_follow_the_visitors_until_told_not_to(volunteer):
    volunteer.type("Visitors", "200")
    volunteer.add("Barbecue")
    assert volunteer.reads("Expect to sell 1") == "60"
    volunteer.type("Expect to sell 1", "80")
    volunteer.add("Hook-a-duck").click("Follow Visitors").type("Visitors", "400")
    assert volunteer.reads("Goes") == "200"
    assert volunteer.select("Barbecue").reads("Expect to sell 1") == "160"
    assert "whole number" in volunteer.type("Visitors", "lots")
    assert volunteer.model.fair.visitors == 400


def test_goes_that_were_typed_before_the_visitors_stay(volunteer):
    volunteer.add("Hook-a-duck").type("Goes", "80")
    volunteer.type("Visitors", "500")
    assert volunteer.reads("Goes") == "80"


def test_a_stall_of_your_own_sells_until_its_stock_runs_out(volunteer):
    volunteer.add("Something else to sell")
    for name, text in (("On sale 1", "Ice cream"), ("Price 1", "1.50"), ("Uses 1", "Cone + 2 Scoop")):
        assert not volunteer.type(name, text)
    assert "Without Cone, Scoop, expect to raise nothing" in volunteer.reads("Answer")
    assert "The profit leaves out" in volunteer.reads("Fair answer")
    for name, text in (("You have: Cone", "50"), ("Cost: Scoop", "4"), ("In a pack: Scoop", "30")):
        volunteer.type(name, text)
    assert volunteer.table("Stalls") == [["New stall", "£16.00", "£75.00", "£59.00"]]
    assert "whole portions" in volunteer.type("Uses 1", "0.5 Cone")
    volunteer.click("Add a thing to sell").type("Uses 2", "cones")
    assert volunteer.model.stall.sells[1].uses == (("Cone", 1),)
    volunteer.click("Remove 1")
    assert [item.name for item in volunteer.model.stall.items] == ["Cone"]


def test_other_costs_are_itemised(volunteer):
    dialog = from_its_list(volunteer.add("Bouncy castle"), "Other costs")
    click(dialog, "Add a cost")
    type_in(dialog, "Cost name 2", "Insurance")
    type_in(dialog, "Cost 2", "25")
    click(dialog, "Done")
    assert volunteer.wait().model.stall.settings.itemised == (("Hire", 90_00), ("Insurance", 25_00))
    assert volunteer.reads("Other costs") == "£115.00"


def test_other_money_is_planned_on_one_page_and_counted_on_another(volunteer):
    volunteer.add("Cakes").pick("Add a stall", "Other money: entry, a sponsor, a licence")
    volunteer.type("Line name 1", "Licence")
    volunteer.type("Goes out 1", "21")
    assert volunteer.table("Stalls")[1] == ["Licence", "£21.00", "–", "-£21.00"]
    assert find_all(volunteer.select("Cakes").page, "On sale 1")
    volunteer.go("Count-up").type("Came to: Licence", "25")
    choose(volunteer.go("Stalls").window, "Undo change to Goes out 1")
    (line,) = volunteer.model.fair.lines
    assert (line.amount, line.actual) == (0, -25_00)


def test_from_the_floats_to_the_count_up_and_through_a_restart(volunteer, open_fairground, open_window, qtbot):
    volunteer.open(SUMMER).pick("Fair options", "School, date and hours…")
    volunteer.answer("Done", School="Hill School", Date="26 June 2027", Hours="2-5")
    volunteer.go("Shopping list").click("Floats…")
    assert cells(find(volunteer.dialog(), "Floats"))[-1][-1] == "£150.00"
    find(volunteer.dialog(), "Floats").selectRow(1)
    type_in(volunteer.dialog(), "How many £1", "25")
    volunteer.answer("Done")
    assert "Order £165 from the bank" in volunteer.reads("Answer")

    volunteer.go("Count-up").type("Cash in the tin: Hook-a-duck", "116.50")
    volunteer.type("Card: Hook-a-duck", "5+7")
    assert volunteer.reads("Takings: Hook-a-duck") == "£108.50"
    assert "taken off for you" in volunteer.type("Cash in the tin: Bouncy castle", "340-40")
    volunteer.type("Takings: Barbecue", "64500")
    assert "100 times the plan" in volunteer.reads("Check: Barbecue")
    volunteer.type("Takings: Barbecue", "116.50-20")
    dialog = from_its_list(volunteer, "Cash in the tin: Cakes")
    type_in(dialog, "How many 50p", "31")
    type_in(dialog, "How many £10", "12")
    fair = volunteer.answer("Done").model.fair
    assert [stall.settings.count.takings for stall in fair.stalls] == [96_50, 100_50, None, 108_50]
    volunteer.window.close()
    fairground = open_fairground()
    assert Volunteer(open_window(fairground), fairground, qtbot).model.fair == fair


def test_entry_becomes_a_stall_and_comes_back_with_undo(volunteer):
    volunteer.add("Tombola").type("Visitors", "about 200")
    volunteer.model.edit(lambda fair: replace(fair, lines=(Line("Entry", 1_00, each=True),)), "add")
    volunteer.wait().select("Entry").click("Make it a stall 1")
    assert (volunteer.reads("Stall name"), volunteer.reads("Expect to sell 1")) == ("Entry", "200")
    volunteer.model.undo_stack.undo()
    assert (len(volunteer.model.fair.stalls), len(volunteer.model.fair.lines)) == (1, 1)


def test_a_button_is_not_left_lit_by_its_menu(volunteer):
    options = find(volunteer.page, "Fair options")
    options.setAttribute(Qt.WidgetAttribute.WA_UnderMouse)
    options.menu().popup(options.pos())
    options.menu().hide()
    assert not options.underMouse()


def test_cakes_that_are_given_a_cost_are_bought_and_the_boxes_stay_where_they_are(volunteer):
    volunteer.add("Cakes")
    assert volunteer.reads("To buy: Cupcake") == "Uses 90. Ask for 96 to be donated."
    pack = find(volunteer.page, "In a pack: Cupcake")
    before = pack.mapTo(volunteer.page, QPoint())
    volunteer.type("Cost: Cupcake", "3")
    assert "costs you £3.00" in volunteer.reads("Warnings")
    assert pack.mapTo(volunteer.page, QPoint()) == before
    volunteer.type("In a pack: Cupcake", "12")
    assert pack.mapTo(volunteer.page, QPoint()) == before
    assert [volunteer.reads(name) for name in ("Profit", "You have: Cupcake")] == ["£91.00", "0"]


def test_a_stall_that_is_counted_up_does_not_claim_to_follow_the_visitors(volunteer):
    volunteer.type("Visitors", "300")
    volunteer.add("Tombola").go("Count-up").type("Takings: Tombola", "120")
    tick = find(volunteer.go("Stalls").page, "Follow Visitors")
    assert (tick.isEnabled(), tick.isChecked()) == (False, False)


def test_tab_brings_the_whole_of_each_box_into_sight(volunteer):
    volunteer.add("Barbecue")
    for height in (600, 615, 630):
        volunteer.window.resize(1280, height)
        find(volunteer.wait().page, "Stall name").setFocus()
        while (focus := volunteer.window.focusWidget()).accessibleName() != "For the helpers":
            if isinstance(focus, QLineEdit):
                assert focus.visibleRegion().boundingRect().height() == focus.height(), focus.accessibleName()
            QTest.keyClick(focus, Qt.Key.Key_Tab)


def test_each_way_to_add_a_stall_has_a_key_of_its_own(volunteer):
    volunteer.page.adding.aboutToShow.emit()
    keys = [it.text().partition("&")[2][:1].lower() for it in volunteer.page.adding.actions() if it.text()]
    assert all(keys)
    assert len(set(keys)) == len(keys)


def test_donated_cakes_that_will_run_out_say_how_to_get_more(volunteer):
    volunteer.add("Cakes")
    volunteer.type("You have: Cupcake", "40")
    assert volunteer.reads("To buy: Cupcake") == "Uses all 40. Type a cost to buy more."


def test_card_money_that_is_added_to_typed_takings_is_shown_as_a_sum():
    cakes = with_takings(ready_stall("cakes", Currency("GBP")), 280_00)
    assert tin_in_words(cakes) == ""
    assert tin_in_words(with_card(cakes, 15_00)) == "£280.00 in cash + £15.00 by card = £295.00"
