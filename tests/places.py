"""The pages and dialogs that show only once something has been made or played, and how to get to each."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from fairgames.common.money import Currency
from fairgames.fair.fair import Fair
from fairgames.fair.files.ready_stalls import ready_stall
from fairgames.ui.kit.answers import answers
from tests.pictures import wait_until_still
from tests.screen import choose, click, find, go, settle, type_in

GAMES = "two-player-pig", "monty-hall", "five-alike", "pick-your-numbers", "snakes-and-ladders", "galton-board"


def places(window, route):
    """Goes to each in turn, and yields its name and the dialog or window. Whatever was left open is then closed."""
    for name in route(window):
        wait_until_still(window)
        yield name, QApplication.activeModalWidget() or window
        close_dialogs()
        # With no window manager, nothing else gives it the keyboard back.
        window.activateWindow()
        answers().reveal()


def close_dialogs():
    while shown := QApplication.activePopupWidget() or QApplication.activeModalWidget():
        shown.close()
        settle()


def _pick(page, button, item):
    menu = find(page, button, QAbstractButton).menu()
    menu.aboutToShow.emit()
    next(each for each in menu.actions() if each.text().replace("&", "").startswith(item)).trigger()


def _open(window, game, page):
    window.fairground.open_game(f"ready/{game}", page)
    wait_until_still(window)
    return window.panel.page()


def _games(window):
    window.welcome.greet()
    yield "Welcome"
    for game in GAMES:
        _open(window, game, "Play")
        yield f"{game} Play"
    for page in ("Tally", "Odds", "Simulate", "Rules"):
        _open(window, "monty-hall", page)
        yield f"monty-hall {page}"
    _open(window, "tea-or-coffee", "Questions")
    yield "Questions"
    for start in ("Two-way table", "Venn diagram", "Tree diagram"):
        _pick(go(window, "My games", "Library"), "From an exercise", start)
        yield start


def _lesson(window):
    click(go(window, "My games", "Library"), "New game")
    click(go(window, "My games", "Play"), "Go")
    type_in(page := go(window, "My games", "Rules"), "Dice: faces", "1-8")
    wait_until_still(window)
    click(page, "Versions…")
    yield "Versions"
    _open(window, "same-colour", "Tally")
    choose(window, "Print or save as PDF…")
    yield "Worksheet"


def _fair(window):
    pounds = Currency("GBP")
    stalls = tuple(ready_stall(name, pounds) for name in ("barbecue", "tombola", "cakes"))

    def page(name):
        """On a fair of its own, whatever was done to the last."""
        window.fairground.fairs.add_fair(Fair("Summer fair", pounds, stalls, visitors=300))
        shown = go(window, "School fair", name)
        wait_until_still(window)
        return shown

    go(window, "School fair")
    wait_until_still(window)
    for name in ("Stalls", "Shopping list", "Count-up"):
        page(name)
        yield name
    for item in ("School, date and hours", "Floats", "Rota"):
        _pick(page("Stalls"), "Fair options", item)
        if item == "Rota":
            type_in(QApplication.activeModalWidget(), "Hours", "2 to 5pm")
        yield item
    _pick(page("Stalls"), "Add a stall", "Other money")
    yield "Other money"
    click(page("Stalls"), "Print the pack…")
    yield "Pack"
    QTest.keyClick(find(page("Count-up"), "Cash in the tin: Cakes"), Qt.Key.Key_Down, Qt.KeyboardModifier.AltModifier)
    QApplication.activePopupWidget().actions()[0].trigger()
    yield "Tin"
    click(page("Count-up"), "Start next year's fair…")
    yield "Next year"


ROUTES = _games, _lesson, _fair
