"""What a screen reader is told, read through AT-SPI from a real window."""

import sys
from pathlib import Path

from fairgames.ui.window.tabs import TABS
from tests.end_to_end.desktop import name_of

# So that the School fair's pages have something on them.
STALL = Path(__file__).parents[1] / "files/format-2/hook-a-duck.toml"
# Things that only hold or adorn others, or whose text may rightly be empty.
UNNAMED = {"filler", "panel", "layered pane", "label", "separator", "scroll bar", "table cell", "popup menu"}
PLAY_PAGES = {
    "Sweepstakes": {"Coin", "Dice", "Wheel", "Card", "Flip", "Roll", "Spin", "Draw", "Play all", "New entry", "Report"},
    "Chuck-a-luck": {*"123456", "Bet", "Dice", "Roll", "Reset", "Winnings", "History", "Winnings chart"},
    "TwoUP": {"Coins", "Toss", "Run until broke", "New punter", "Bankroll", "Games played", "Games", "Bankroll chart"},
    "My games": {"New game", "Search", "Open"},
    "School fair": {"Fair"},
    "Test results": {"List", "Passing only", "Add", "Remove", "Pass mark", "Search", "Results", "Histogram"},
}
OTHER_PAGES = {
    "Play": {"Go", "History"},
    "Tally": {"Goes", "Class", "Tally"},
    "Shopping list": {"Shopping list"},
    "Count-up": {"Fair"},
    "Odds": {"Answer", "More", "Copy table"},
    "Questions": {"Answer it"},
    "Simulate": {"Run", "Stop", "Trials", "Trials done"},
    "Rules": {"Title", "Undo"},
    "Stall": {"Players", "Ticket price", "Shopping list"},
}


def all_named(desktop, *wanted):
    parts = desktop.showing(set(wanted))
    assert [part for part in parts if not name_of(part) and part.role not in UNNAMED] == [], wanted
    assert "Traceback" not in desktop.output


def look_and_close(desktop, *wanted):
    all_named(desktop, *wanted)
    desktop.press("Escape")
    desktop.lose(wanted[0])


def pick(desktop, button, *keys):
    """By keys, as Qt does not list a button's menu among the window's parts."""
    desktop.click(button, "")
    desktop.press(*keys)


def test_everything_on_every_page_has_a_name(desktop):
    desktop.start(sys.executable, "-m", "fairgames", STALL)
    desktop.see("Spend")
    for tab in TABS:
        desktop.click(tab.name, "page tab")
        for place, page in enumerate(tab.pages):
            if place:
                desktop.click(page, "page tab")
            wanted = OTHER_PAGES[page] if place else PLAY_PAGES[tab.name]
            all_named(desktop, *wanted)


def test_so_has_everything_in_a_game_against_the_computer(desktop):
    desktop.start(sys.executable, "-m", "fairgames")
    all_named(desktop, "Teach a lesson", "Plan a school fair")
    desktop.click("Play the computer")
    all_named(desktop, "Board", "Roll", "Hold", "Player 1", "Player 2", "Coach")
    for page, *names in ("Tally", "Goes"), ("Odds", "Answer"), ("Simulate", "Run"), ("Rules", "Step name"):
        desktop.click(page, "page tab")
        all_named(desktop, *names)


def test_so_has_everything_in_a_lesson_s_dialogs(desktop):
    desktop.start(sys.executable, "-m", "fairgames")
    desktop.click("My games", "page tab")
    for place in (1, 2, 3):
        pick(desktop, "From an exercise", *["Down"] * place, "Return")
        look_and_close(desktop, "Make the game")
    desktop.click("New game")
    desktop.click("Play", "page tab")
    desktop.click("Go")
    desktop.press("ctrl+p")
    look_and_close(desktop, "Add question", "Move up", "Level")
    desktop.click("Rules", "page tab")
    desktop.click("Dice: faces", "")
    desktop.press("ctrl+a", "1", "minus", "8")
    desktop.click("Versions…")
    look_and_close(desktop, "Go back to version 1", "What was changed")


def test_so_has_everything_in_a_fair_that_sells(desktop):
    desktop.start(sys.executable, "-m", "fairgames")
    desktop.click("Plan a school fair")
    all_named(desktop, "Visitors", "More stalls")
    desktop.click("Barbecue")
    all_named(desktop, "Add a thing to sell")
    pick(desktop, "Add a stall", "Down", "Return")
    desktop.see("2 stalls")
    pick(desktop, "Fair options", "d")
    desktop.click("Hours", "text")
    desktop.press(*"2", "minus", *"5pm")
    look_and_close(desktop, "School", "Hours")
    pick(desktop, "Fair options", "f")
    look_and_close(desktop, "Give every stall this float")
    pick(desktop, "Fair options", "t")
    look_and_close(desktop, "Each slot lasts", "Rota")
    desktop.click("Print the pack…")
    look_and_close(desktop, "Whole pack", "Price lists")
    desktop.click("Count-up", "page tab")
    all_named(desktop, "Cash in the tin: Barbecue", "Takings: Tombola")
    desktop.click("Start next year's fair…")
    look_and_close(desktop, "OK")
