"""Random clicks and keys over the whole app. Any exception or Qt warning fails the test."""

import gc
import importlib
import pkgutil
import random
import sys
from functools import cache
from operator import attrgetter

import pytest
from PySide6.QtCore import QAbstractEventDispatcher, QPoint, Qt
from PySide6.QtGui import QUndoStack
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QLineEdit,
    QMenu,
    QTabBar,
    QWidget,
)
from shiboken6 import Shiboken, isValid

import fairgames
from fairgames.analysis.exact.custom.positions import duels, solved
from fairgames.common.work import finish
from fairgames.models.kit.jobs import Runner
from fairgames.sheets.odds import solved as odds
from fairgames.ui.kit.chart_frame import PictureView
from fairgames.ui.kit.theme import theme
from fairgames.ui.starts.dialog import StartDialog
from tests import soak
from tests.places import ROUTES, close_dialogs, places
from tests.screen import go, settle

KEY_NAMES = "Space Space Return Tab Tab Backtab Up Down Left Right Delete Backspace Escape F6 Home End 1 5 0"
KEYS = [getattr(Qt.Key, f"Key_{name}") for name in KEY_NAMES.split()]
SHORTCUTS = [Qt.Key.Key_Z, Qt.Key.Key_Y, Qt.Key.Key_A, Qt.Key.Key_C, Qt.Key.Key_V]
TYPED = [
    "",
    "0",
    "1",
    "3",
    "7",
    "20",
    "150",
    "2,50",
    "8/3",
    "-1",
    "1000",
    "250000",
    "1-3",
    "heads",
    "<b>x</b>",
    "=1+1",
    "{é}",
]
# The first would end the test or reach outside it. The second restyle every widget, too slow to do often.
SHUNNED = ("Quit", "applications menu", "Full screen", "Animations")
RARE = ("text", "Light", "Dark", "system")
CACHE = type(cache(int))
TARGETS = QAbstractButton | QAbstractItemView | QComboBox | QLineEdit | QTabBar | PictureView


def offered(menu):
    """The items that a user could get to from `menu`."""
    for action in menu.actions():
        if action.isVisible() and action.isEnabled():
            if inner := QMenu.menuInAction(action):
                inner.aboutToShow.emit()
                yield from offered(inner)
            else:
                yield action


def family(parent):
    """Unlike `findChildren`, which makes PySide hold on to a trace of every object that it returns."""
    return [each for child in parent.children() for each in (child, *family(child))]


def showing(parent):
    for child in parent.children():
        if isinstance(child, QWidget) and child.isVisible() and not child.isWindow():
            yield child
            yield from showing(child)


class Monkey:
    def __init__(self, window, seed):
        self.window, self.dice = window, random.Random(seed)
        # Given a page, it keeps off the tabs and the menu bar.
        self.area = window

    def act(self):
        dice, window = self.dice, self.window
        root = QApplication.activePopupWidget() or QApplication.activeModalWidget() or self.area
        if isinstance(root, QDialog) and (isinstance(root, QFileDialog) or root.inherits("QAbstractPrintDialog")):
            root.reject()
        elif isinstance(root, QMenu):
            self.trigger(offered(root))
            root.close()
        elif root.windowType() == Qt.WindowType.Popup:
            QTest.keyClick(root.findChild(QAbstractItemView), dice.choice([Qt.Key.Key_Down, Qt.Key.Key_Return]))
        elif root is window and dice.random() < 0.02:
            self.trigger(offered(window.menuBar()))
        elif dice.random() < 0.25 and (focus := QApplication.focusWidget()):
            control = dice.random() < 0.3
            modifier = Qt.KeyboardModifier.ControlModifier if control else Qt.KeyboardModifier.NoModifier
            QTest.keyClick(focus, dice.choice(SHORTCUTS if control else KEYS), modifier)
        else:
            self.click(root)
        settle()
        # The app collects its garbage when it is about to wait, and here it never waits.
        QAbstractEventDispatcher.instance().aboutToBlock.emit()

    def trigger(self, actions):
        usable = [
            action
            for action in actions
            if action.text() and not any(word in action.text().replace("&", "") for word in SHUNNED)
        ]
        if usable:
            action = self.dice.choice(usable)
            if not any(word in action.text().replace("&", "") for word in RARE) or self.dice.random() < 0.1:
                action.trigger()

    def click(self, root):
        dice = self.dice
        target = dice.choice([each for each in showing(root) if each.isEnabled() and isinstance(each, TARGETS)])
        spot = target.viewport() if isinstance(target, QAbstractItemView) else target
        where = QPoint(dice.randrange(max(1, spot.width())), dice.randrange(max(1, spot.height())))
        if isinstance(target, QTabBar):
            where = target.tabRect(dice.randrange(target.count())).center()
        twice = dice.random() < 0.1 and isinstance(target, QAbstractItemView)
        QTest.mouseClick(spot, Qt.MouseButton.LeftButton, pos=where)
        if twice:
            QTest.mouseDClick(spot, Qt.MouseButton.LeftButton, pos=where)
        elif isinstance(target, QLineEdit):
            target.selectAll()
            target.insert(dice.choice(TYPED))


def play_each(window):
    """Random clicks may leave a history empty, and then `books` would check nothing of it."""
    go(window, "Sweepstakes", "Play")
    window.fairground.sweepstakes.play_all()
    go(window, "Chuck-a-luck", "Play")
    window.fairground.chuck_a_luck.roll(3, 100)
    go(window, "TwoUP", "Play")
    window.fairground.two_up.toss()


def books(fairground, qtbot):
    sweepstakes, chuck_a_luck, two_up = fairground.games
    qtbot.waitUntil(lambda: not fairground.loading, timeout=120_000)
    for game in fairground.games:
        game.land()
    terms = attrgetter("pays", "currency")
    rolls = [row.roll for row in chuck_a_luck.history.rows if terms(row.book.rules) == terms(chuck_a_luck.rules)]
    assert chuck_a_luck.winnings == sum(roll.won for roll in rolls)
    gains = sum(game.bet if game.call == "heads" else -game.bet for game in two_up.games.rows)
    assert two_up.punter.bankroll == two_up.rules.bankroll + gains >= 0
    assert sweepstakes.shown.total == sum(line.value for line in sweepstakes.report.rows)
    assert all(row.total == row.entry.total for row in sweepstakes.entries.rows)
    tables = sweepstakes.entries, chuck_a_luck.history, two_up.games, two_up.earlier
    return (
        [table.rows for table in tables],
        [game.rules for game in fairground.games],
        set(fairground.marks.roster.controller),
    )


def clear_out(fairground):
    """Remove what the clicks have made, which the app is right to keep and would count as growth."""
    library, fairs, marks = fairground.library, fairground.fairs, fairground.marks
    fairground.start_afresh()
    for game in fairground.all_games:
        game.restore_defaults()
    for game in library.own_games():
        library.remove(game.id)
    for key in list(fairs.fairs):
        fairs.choose(key)
        fairs.remove_fair()
    marks.restore_samples()
    marks.put_lists("remove lists", [], [each for each in marks.shelf.lists if each is not marks.list])
    for each in family(fairground):
        if isinstance(each, QUndoStack):
            each.clear()
    finish(fairground.erase(fairground.removed.removals))


def empty_caches():
    """Each has a limit, but how full it is depends on the last few clicks."""
    for each in gc.get_objects():
        if type(each) is CACHE and each.cache_info().maxsize:
            each.cache_clear()
    for kept in (solved._kept, duels._kept, odds._last):
        kept.clear()


def import_everything():
    """A module that the clicks first need late in the run would count as growth."""
    for module in pkgutil.walk_packages(fairgames.__path__, "fairgames."):
        importlib.import_module(module.name)


def reset_window(window):
    """The manual and each exercise's dialog are built when first opened, and then kept."""
    for item in ("Normal text", "Manual"):
        next(each for each in offered(window.menuBar()) if each.text().replace("&", "") == item).trigger()
    for child in window.children():
        if isinstance(child, StartDialog):
            child.deleteLater()
        elif isinstance(child, QWidget) and child.isWindow():
            child.close()
    window.activateWindow()


def footprint(window, qtbot):
    """Qt objects, Python's memory blocks, and deleted Qt objects that Python still holds.

    They are counted once everything is as at the start and every page has been shown.
    """
    fairground = window.fairground
    reset_window(window)
    clear_out(fairground)
    for panel in window.panels:
        for page in panel.tab.pages:
            go(window, panel.tab.name, page)
            qtbot.waitUntil(lambda: not Runner._threads, timeout=120_000)
    settle()
    empty_caches()
    gc.collect()
    deleted = sum(issubclass(type(each), Shiboken.Object) and not isValid(each) for each in gc.get_objects())
    return len(family(window)) + len(family(fairground)), sys.getallocatedblocks(), deleted


def test_random_clicks_and_keys(open_fairground, open_window, qtbot, qtlog):
    import_everything()
    fairground = open_fairground()
    window = open_window(fairground)
    theme().animated = True
    monkey, rounds, sizes = Monkey(window, seed=1), soak.times(quick=1, long=10), []
    for _ in range(rounds):
        for _ in range(soak.times(quick=1_000, long=10_000)):
            monkey.act()
        close_dialogs()
        play_each(window)
        balanced = books(fairground, qtbot)
        if rounds > 1 and len(sizes) < rounds - 1:
            # What pytest-qt keeps of the offscreen platform's chatter would count as growth.
            qtlog._records[:] = [record for record in qtlog.records if not record.ignored]
            sizes.append(footprint(window, qtbot))
            print(sizes[-1], flush=True)
    assert books(open_fairground(seed=None), qtbot) == balanced
    if sizes:
        # Hidden forms keep the fields of the last stall or game that they showed, which may be hundreds.
        assert sizes[-1] == (
            pytest.approx(sizes[1][0], rel=0.1),
            pytest.approx(sizes[1][1], rel=0.03),
            pytest.approx(0, abs=50),
        )


@pytest.mark.parametrize("route", ROUTES)
def test_random_clicks_and_keys_where_they_seldom_lead(window, route):
    monkey = Monkey(window, seed=2)
    for name, root in places(window, route):
        assert any(isinstance(each, TARGETS) for each in showing(root)), name
        monkey.area = window.panel.page()
        for _ in range(soak.times(quick=25, long=1_000)):
            monkey.act()
            if not (isValid(root) and root.isVisible() and monkey.area.isVisible()):
                break
