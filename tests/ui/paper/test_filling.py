import pytest

from fairgames.common.work import finish
from fairgames.files.presets import preset, preset_names
from fairgames.games.worksheet import LEVELS
from fairgames.lesson.papers.tasks.task import Setting
from fairgames.lesson.papers.worksheet import worksheet
from fairgames.sheets.stacked import Stacked, with_stacks
from fairgames.ui.lesson.sections import handout_blocks
from fairgames.ui.paper import pages
from fairgames.ui.paper.blocks import stacked
from fairgames.ui.paper.paper import Paper
from tests.lesson.papers.test_worksheet import CUSTOM


@pytest.mark.parametrize("name", [*preset_names(), *CUSTOM])
def test_every_usual_worksheet_fills_one_or_both_sides_of_a_sheet(qapp, monkeypatch, name):
    for land, level, key in (*(("GB", level, False) for level in LEVELS), ("US", "core", False), ("US", "core", True)):
        monkeypatch.setattr(pages, "land_for", lambda _, land=land: land)
        paper = Paper(name, handout_blocks(worksheet(preset(name), Setting(level=level), key=key)), filled=True)
        made = finish(pages.lay_out(paper, pages.system_layout()))
        shares = [stacked(page) / (made.size.height() - pages.FOOT) for page in made.strips]
        assert len(shares) <= 2, (land, level, key)
        # The gap under the last question may hang below the page.
        assert (0.5 if key else 0.8) < min(shares) <= max(shares) < 1.015, (land, level, key)


def test_fractions_are_stacked_but_not_dates_or_names():
    assert with_stacks("P = 7/15.") == ["P = ", Stacked("7", "15"), "."]
    for plain in ("3/4/2026", "1.5/2", "1/2.5", "A4/5", "and/or"):
        assert with_stacks(plain) == [plain]
