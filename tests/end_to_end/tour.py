"""What any copy of the app must do, however it was installed. It was started with `--seed 1`, as `fairground` is."""

import re
from pathlib import Path

import docx
import openpyxl
from PySide6.QtGui import QImage

from fairgames.files.presets import preset, preset_path
from fairgames.files.rules_file import load_rules
from fairgames.ui.marks.page import FILE_FILTERS
from fairgames.ui.window.tabs import TABS
from tests.end_to_end.desktop import names_of, until
from tests.ui.paper.reading import pages

SAMPLES = Path(__file__).parents[1] / "marks/scores/samples"
WHEEL_DOWN = 5
# One black dot. Qt reads this kind of picture, but cannot write it.
GIF = bytes.fromhex("474946383961 0100 0100 800000 000000 ffffff 2c 0000 0000 0100 0100 00 02 024401 00 3b")


def play_each_game(desktop, fairground):
    """The window must come to the standings that the model does, with the same seed."""
    desktop.see(fairground.two_up.standing)
    fairground.sweepstakes.play_all()
    fairground.chuck_a_luck.roll(3, 100)
    fairground.two_up.toss()
    desktop.click("Play all")
    desktop.click("Chuck-a-luck", "page tab")
    desktop.click("3", "")
    desktop.click("Roll")
    desktop.click("TwoUP", "page tab")
    desktop.click("Toss")
    for game in fairground.games:
        game.land()
        desktop.see(game.standing)
    desktop.click("Run until broke")
    desktop.see("TwoUP: broke after")


def play_the_computer(desktop):
    """A short game of Pig, whose Best needs the solver."""
    pig = preset_path("two-player-pig").read_text(encoding="utf-8").replace("100", "12")
    (path := desktop.home / "Piglet.fairgames").write_text(pig.replace("Pig for two", "Piglet"), encoding="utf-8")
    desktop.press("ctrl+o")
    desktop.choose_file(path)
    desktop.see("Computer: Best")
    # With this seed the first roll is a 6, and the computer then gets home in one turn.
    desktop.click("Go")
    desktop.click("Hold")
    desktop.see("Computer wins")
    desktop.see("Piglet: 1 game")
    assert "Computer: 0 of 12" not in desktop.find(lambda part: part.name == "Board", "board").description


def open_score_files(desktop, command):
    """One of each kind that the dialog offers. A second start hands its file to the window."""
    desktop.click("Test results", "page tab")
    desktop.see("2 of 4 passed")
    desktop.run(*command, SAMPLES / "percent-cells.xlsx")
    desktop.see("Bonus quiz")
    (desktop.home / "marks.txt").write_text("ID;Name;Score\n1;Plain text;61\n2;More text;38\n")
    files = {
        SAMPLES / "excel-french-cp1252-title.csv": "Méthode Müller",
        SAMPLES / "percent-cells-97.xls": "Bonus quiz",
        SAMPLES / "paste-no-header.tsv": "-ing endings",
        SAMPLES / "percent-among-numbers.ods": "Pupil Bravo",
        desktop.home / "marks.txt": "Plain text",
    }
    assert {".xlsx", *(path.suffix for path in files)} == set(re.findall(r"\*(\.\w+)", FILE_FILTERS[0]))
    for path, words in files.items():
        desktop.click("Open…")
        desktop.choose_file(path)
        desktop.see(words)
        if "Preview" in names_of(desktop.parts()):
            desktop.click("Open")
            desktop.lose("Preview")


def saved(desktop, name):
    """Answers the dialog that is opening, and gives the file."""
    desktop.choose_file(path := desktop.home / name)
    until(path.exists, lambda: f"{name} was not saved\n{[part.name for part in desktop.parts()]}")
    return path


def save_each_kind(desktop):
    """It follows `open_score_files`."""
    desktop.click("Save…")
    cells = openpyxl.load_workbook(saved(desktop, "list.xlsx")).active.values
    assert any("Plain text" in row for row in cells)
    desktop.click("TwoUP", "page tab")
    desktop.click("Odds", "page tab")
    desktop.click("Save table")
    assert "Heads" in saved(desktop, "table.csv").read_text(encoding="utf-8")
    for name in ("tree.png", "tree.svg"):
        desktop.click("Save picture")
        assert not QImage(saved(desktop, name)).isNull()
    desktop.press("ctrl+s")
    assert load_rules(saved(desktop, "rules.fairgames")) == preset("two-up")
    desktop.press("ctrl+p")
    desktop.click("Save as PDF…")
    assert "TwoUP" in pages(saved(desktop, "report.pdf"))[0]
    desktop.click("Save for Word…")
    report = docx.Document(saved(desktop, "report.docx"))
    assert (report.paragraphs[0].text, bool(report.tables), bool(report.inline_shapes)) == ("TwoUP", True, True)
    desktop.press("Escape")
    desktop.lose("Save for Word…")


def plan_a_stall(desktop, command):
    """A stall in euros needs the locales, which the bundle prunes."""
    desktop.run(*command, SAMPLES.parents[2] / "files/format-2/six-sixes.toml")
    desktop.see("€120")


def put_pictures_on_its_sign(desktop):
    """Two kinds that each need a plugin of Qt's. It follows `plan_a_stall`."""
    gif, webp = desktop.home / "sign.gif", desktop.home / "sign.webp"
    gif.write_bytes(GIF)
    assert QImage(gif).save(str(webp))
    desktop.click("What it raises", "label", WHEEL_DOWN, 20)
    for path in (gif, webp):
        desktop.click("Picture", "combo box")
        desktop.press("End", "Return")
        desktop.choose_file(path)
        desktop.find(lambda part: (part.name, part.description) == ("My own picture…", "Picture"), path.name)
        desktop.press("ctrl+z")
        desktop.find(lambda part: part.name != "My own picture…" and part.description == "Picture", "undone picture")


def visit_each_page(desktop):
    for tab in TABS:
        desktop.click(tab.name, "page tab")
        for page in list(tab.pages)[1:]:
            desktop.click(page, "page tab")
            desktop.find(lambda part, page=page: part.name == page and part.selected, f"{page} page")
    desktop.press("F1")
    desktop.see("Topics")
    assert not (desktop.home / "app data/fairgames.log").exists()
