"""The style sheet. A widget picks its look with the properties `role` and `tone`."""

from collections.abc import Mapping
from string import Template

from PySide6.QtGui import QGuiApplication

from fairgames.files.bundled import RESOURCES

ICONS = RESOURCES / "icons"

# The tabs have this, which never changes. A change there would restyle every page at once, seen or not.
FIXED_SHEET = """
QTabWidget::pane { border: none; }
QTabWidget[role="pages"]::tab-bar, QTabWidget[role="stalls"]::tab-bar { left: 14px; }
"""
_SHEET = """
QWidget { font-size: ${normal}pt; }
QMenuBar, QStatusBar { background: $paper; }
QMenuBar::item:selected, QMenu::item:selected { background: $chosen; color: $ink; }
QMenu { background: $card; border: 1px solid $edge; }
QMenu::item:disabled { color: $edge; }
QStatusBar { border-top: 1px solid $line; }
QMenuBar, QStatusBar QPushButton { font-size: ${aside}pt; }
QStatusBar::item { border: none; }
QStatusBar QLabel { font-size: ${aside}pt; color: $muted; padding: 0 8px; }
QToolTip { background: $card; color: $ink; border: 1px solid $edge; padding: 4px; }
QScrollArea, QTabWidget::pane { border: none; }
QDialogButtonBox { dialogbuttonbox-buttons-have-icons: 0; }

QTabBar { qproperty-drawBase: 0; outline: none; }
QTabBar::tab { color: $muted; padding: 3px 12px; border: 2px solid transparent; border-bottom-width: 3px; }
QTabBar::tab:hover { color: $ink; border-bottom-color: $line; }
QTabBar::tab:selected { color: $ink; border-bottom-color: $link; }
QTabBar::tab:selected:focus { border-color: $focus; }
QTabWidget[role="stalls"] > QTabBar { font-size: ${tabs}pt; font-weight: bold; }
QTabWidget[role="stalls"] > QTabBar::tab {
    color: $ink; background: $card; border: 2px solid $line; border-radius: 8px; padding: 4px 16px; margin: 0 6px 2px 0;
}
QTabWidget[role="stalls"] > QTabBar::tab:hover { border-color: $edge; }
QTabWidget[role="stalls"] > QTabBar::tab:selected { color: $on_accent; background: $accent; border-color: $accent; }
QTabWidget[role="stalls"] > QTabBar::tab:selected:focus { border-color: $ink; text-decoration: underline; }

QFrame[role="card"] { background: $card; border: 1px solid $line; border-radius: 10px; }
QFrame[role="rule"] { background: $stripe; border: 1px solid $line; border-radius: 8px; }
QFrame[role="felt"] { background: $felt; border: 5px solid $wood; border-radius: 18px; }
QFrame[role="notice"] { background: $warning; border: 1px solid $edge; border-radius: 8px; }

QLabel[role="name"] { font: bold 18pt "Roboto Slab", serif; }
QLabel[role="hint"] { color: $muted; }
QLabel[role="strong"] { font-weight: bold; }
QLabel[role="heading"] { font-size: ${large}pt; font-weight: bold; }
QLabel[role="sentence"] { font-size: ${larger}pt; }
QLabel[role="answer"] { font-size: ${larger}pt; font-weight: bold; }
QLabel[role="figure"] { font-size: ${huge}pt; font-weight: bold; }
QLabel[role="giant"] { font-size: ${giant}pt; font-weight: bold; }
QLabel[tone="win"] { color: $win; }
QLabel[tone="loss"] { color: $loss; }
QLabel[tone="felt"] { color: $on_felt; }
QLabel[tone="gold"] { color: $gold; }

QPushButton {
    color: $ink; background: $card; border: 1px solid $edge; border-radius: 7px; padding: 5px 13px; outline: none;
}
QPushButton:hover { background: $chosen; }
QPushButton:pressed { background: $line; }
QPushButton:checked { background: $ink; color: $paper; }
QPushButton:focus { border: 3px solid $focus; padding: 3px 11px; }
QPushButton[role="primary"] { color: $on_accent; background: $accent; border-color: $accent; font-weight: bold; }
QPushButton[role="primary"]:hover { background: #951c15; }
QPushButton[role="primary"]:focus { border-color: $ink; text-decoration: underline; }
QPushButton[role="pick"] { font-size: ${larger}pt; font-weight: bold; padding: 5px 2px; min-width: 1.5em; }
QPushButton[role="pick"]:focus { padding: 3px 0; }
QPushButton[role="small"] { padding: 3px 8px; }
QPushButton[role="small"]:focus { padding: 1px 6px; }
QPushButton[role="link"] {
    color: $link; background: transparent; border: 2px solid transparent; padding: 1px 3px; text-decoration: underline;
}
QPushButton[role="link"]:focus { border-color: $focus; }
QPushButton[role="felt"] { color: #2b2118; background: $gold; border-color: $gold; font-weight: bold; }
QPushButton[role="felt"]:hover { background: $on_felt; }
QPushButton[role="felt"]:focus { border-color: #ffffff; text-decoration: underline; }
QPushButton[role="choice"], QPushButton[role="number"] {
    color: #2b2118; background: $gold; border: 3px solid $gold; font-weight: bold; padding: 0 2px; min-width: 1.3em;
}
QPushButton[role="choice"] { font-size: ${larger}pt; border-radius: 12px; padding: 6px 14px; }
QPushButton[role="choice"]:hover, QPushButton[role="number"]:hover { background: $on_felt; }
QPushButton[role="choice"]:focus, QPushButton[role="number"]:focus { border-color: #fff; text-decoration: underline; }
QToolButton[role="tile"] { background: $card; border: 1px solid $edge; border-radius: 7px; padding: 4px; }
QToolButton[role="tile"]:hover { background: $chosen; }
QToolButton[role="tile"]:focus { border: 3px solid $focus; padding: 2px; }
QPushButton:disabled { color: $edge; background: transparent; border-color: $line; }
QPushButton[role="link"]:disabled { border-color: transparent; }
QPushButton[role="felt"]:disabled { color: #7fa892; border-color: #4b8068; }
QPushButton[role="choice"]:disabled, QPushButton[role="number"]:disabled { color: #7fa892; border-color: #4b8068; }

QLineEdit, QPlainTextEdit { background: $card; border: 1px solid $edge; border-radius: 6px; padding: 4px 6px; }
QLineEdit:focus, QPlainTextEdit:focus { border: 2px solid $focus; padding: 3px 5px; }
QLineEdit:disabled { background: transparent; border-color: $line; }
QLineEdit[tone="loss"] { border: 2px solid $loss; padding: 3px 5px; }
QLineEdit[role="sentence"] { font-size: ${larger}pt; }
QLineEdit QToolButton { border: none; border-radius: 4px; background: transparent; }
/* Qt's own file dialog has black arrows. */
QFileDialog QToolButton { background: #fffdf8; border-radius: 4px; padding: 3px; }
QFileDialog QToolButton:focus { border: 2px solid $focus; }
QLineEdit QToolButton:hover { background: $chosen; }
QAbstractItemView QLineEdit, QAbstractItemView QLineEdit:focus { border-radius: 0; padding: 0 2px; }
QAbstractSpinBox QLineEdit, QComboBox QLineEdit { border: none; padding: 0; }
QCheckBox, QRadioButton { border: 2px solid transparent; border-radius: 5px; padding: 2px; outline: none; }
QCheckBox:focus, QRadioButton:focus { border-color: $focus; }
QCheckBox::indicator, QAbstractItemView::indicator {
    width: 0.9em; height: 0.9em; border: 1px solid $edge; border-radius: 3px; background: $card;
}
QCheckBox::indicator:checked, QAbstractItemView::indicator:checked {
    background: $accent; border-color: $accent; image: url("$icons/tick.svg");
}
QComboBox { background: $card; border: 1px solid $edge; border-radius: 6px; padding: 4px 8px; }
QComboBox { combobox-popup: 0; }
QComboBox:focus { border: 2px solid $focus; padding: 3px 7px; }
QComboBox[role="sentence"] { font-size: ${larger}pt; background: $chosen; }
QComboBox[role="sentence"] QAbstractItemView { font-size: ${large}pt; background: $card; }
QComboBox::drop-down { border: none; width: 1.3em; }
QComboBox::down-arrow { image: url("$icons/down.svg"); width: 0.7em; height: 0.7em; }
QProgressBar { background: $card; border: 1px solid $edge; border-radius: 5px; text-align: center; }
QProgressBar::chunk { background: $chosen; border: 2px solid $muted; border-radius: 4px; }

QTableView, QListView, QTextBrowser { background: $card; border: 1px solid $line; border-radius: 4px; }
QTableView:focus, QListView:focus, QTextBrowser:focus { border-color: $focus; }
QListView::item { padding: 3px 6px; }
QListView::item:selected { background: $chosen; color: $ink; }
QPushButton::menu-indicator {
    image: url("$icons/down.svg"); width: 0.6em; height: 0.6em; subcontrol-position: right center; right: 6px;
}
QPushButton[role="small"]::menu-indicator { right: 3px; }
QHeaderView { background: $card; font-weight: bold; }
QHeaderView::section { background: $card; border: none; border-bottom: 2px solid $edge; padding: 4px 8px; }
QHeaderView[role="narrow"] { font-size: ${aside}pt; }
QHeaderView[role="narrow"]::section { padding: 2px 4px; }
QTableView::item { padding: 0 5px; }
QTableView::item:selected { background: $chosen; color: $ink; }
QTableView::item:focus { border: 1px solid $focus; }
QHeaderView::section:hover { background: $chosen; }
QHeaderView::down-arrow, QHeaderView::up-arrow { image: none; width: 0; height: 0; }
QScrollBar { background: transparent; }
QScrollBar:vertical { width: 12px; }
QScrollBar:horizontal { height: 12px; }
QScrollBar::handle { background: $edge; border-radius: 4px; margin: 2px; min-width: 8px; min-height: 8px; }
QScrollBar::handle:vertical { min-height: 28px; }
QScrollBar::handle:horizontal { min-width: 28px; }
QScrollBar::add-line, QScrollBar::sub-line { width: 0; height: 0; }
QScrollBar::add-page, QScrollBar::sub-page { background: none; }
"""
_SIZES = {"normal": 1, "large": 1.15, "larger": 1.35, "huge": 1.9, "giant": 2.5}


def style_sheet(colours: Mapping[str, object], points: float, scale: float) -> str:
    # Large type grows less than small, so that larger text still leaves room for a row of figures.
    sizes = {name: f"{points * times * scale ** (1 / times):.1f}" for name, times in _SIZES.items()}
    # The bars and the tabs cannot wrap or scroll, so they stop growing, and leave the room to the page.
    sizes["tabs"] = f"{min(float(sizes['large']), 13.5):.1f}"
    sizes["aside"] = f"{min(points * scale, 11.5):.1f}"
    # Some Wayland desktops give a dialog no frame or shadow, and it would blend into the page.
    framed = "QDialog { border: 2px solid $edge; }" if QGuiApplication.platformName().startswith("wayland") else ""
    return Template(_SHEET + framed).substitute(colours, icons=ICONS.as_posix(), **sizes)
