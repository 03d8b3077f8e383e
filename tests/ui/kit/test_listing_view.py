from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QStyleOptionViewItem

from fairgames.models.kit.table import Table
from fairgames.sheets.columns import Column
from fairgames.sheets.sheet import Listing, text_row
from fairgames.ui.kit.listing_view import ListingView
from fairgames.ui.kit.table_view import TableView


def test_a_heading_that_takes_two_lines_is_copied_as_one(qtbot):
    qtbot.addWidget(shown := ListingView("Count-up"))
    shown.show_listing(Listing("Count-up", ["Stall", "Planned takings"], [text_row(["Raffle", "£3.00"])]))
    assert shown.table.headerData(1, Qt.Orientation.Horizontal) == "Planned\ntakings"
    shown.view.copy_table()
    assert QApplication.clipboard().text() == "Stall\tPlanned takings\nRaffle\t£3.00\n"


def test_words_stand_clear_of_the_figures_before_them_but_are_copied_bare(qtbot):
    columns = [Column("Bet", lambda row: "$1", right=True), Column("Dice", lambda row: "2 4 5")]
    qtbot.addWidget(view := TableView("History", table := Table(columns)))
    table.set_rows([1])
    view.resize(800, 200)
    view.show()
    view.itemDelegateForColumn(1).initStyleOption(option := QStyleOptionViewItem(), table.index(0, 1))
    assert option.text == "\N{EN SPACE}" * 4 + "2 4 5"
    view.copy_table()
    assert QApplication.clipboard().text() == "Bet\tDice\n$1\t2 4 5\n"
