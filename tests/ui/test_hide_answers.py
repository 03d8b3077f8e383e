"""With answers hidden, no page or paper of any kind of game gives one away."""

import re

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QAbstractButton, QAbstractItemView, QComboBox, QLabel, QLineEdit, QTabWidget, QWidget

from fairgames.common.errors import InputError
from fairgames.fair.files.ready_stalls import ready_stall
from fairgames.files.presets import preset
from fairgames.lesson.tally import Group
from fairgames.models.kit.jobs import Runner
from fairgames.ui.kit.answers import answers
from fairgames.ui.kit.chart_frame import PictureView
from fairgames.ui.kit.more import More
from fairgames.ui.paper.output import write_pdf
from tests.screen import choose, click, go, settle, type_in
from tests.ui.paper.reading import has_poppler, pages

# Each is on some page once revealed, so each could be found.
ANSWERS = {
    "Sweepstakes": [r"20\.89", r"5\.005", r"9\.52", "4/13", r"16\.67%", "Luckier", r"0\.56%"],
    "Chuck-a-luck": [r"4\.63", "125/216", r"57\.87", r"57\.9%", r"34\.72", r"33\.20", "95% band"],
    "TwoUP": ["31/64", r"48\.4", r"3\.125", r"427\.0", r"29\.14", "outlasted"],
    "My games": ["7/15", "8/15", r"46\.67", r"53\.33", r"\$0\.07", "14 of 30", "[Nn]ot fair"],
}
VERDICTS = ["within chance"]
PLAYS = {"Sweepstakes": "Play all", "Chuck-a-luck": "Roll", "TwoUP": "Run until broke", "My games": "Go"}


@pytest.fixture
def rest(qtbot):
    def wait():
        for _ in range(2):
            qtbot.wait(30)
            qtbot.waitUntil(lambda: not Runner._threads, timeout=120_000)

    return wait


def all_said(root):
    """What can be read, hovered over, heard or copied from a picture."""
    for widget in (each for each in root.findChildren(QWidget) if each.isVisible()):
        yield from (widget.toolTip(), widget.accessibleName(), widget.accessibleDescription())
        if isinstance(widget, QLabel | QLineEdit | QAbstractButton):
            yield widget.text()
        elif isinstance(widget, QComboBox):
            yield from map(widget.itemText, range(widget.count()))
        elif isinstance(widget, PictureView) and widget.title:
            yield from re.findall(r">([^<]+)</text>", widget.svg().decode())
        elif isinstance(widget, QAbstractItemView) and (model := widget.model()):
            across = len(getattr(model, "columns", [None]))
            cells = (model.index(row, place) for row in range(min(60, model.rowCount())) for place in range(across))
            yield from (str(cell.data(role)) for cell in cells for role in (0, 3, 11, 12))


def walk(window, tab, rest, folder):
    """Everything that the tab's pages and papers say, with every detail and inner tab opened."""
    said = {}
    for name in window.panel.tab.pages:
        page = go(window, tab, name)
        rest()
        texts = [*all_said(window)]
        for more in page.findChildren(More):
            more.setChecked(True)
        rest()
        for inner in page.findChildren(QTabWidget):
            for place in range(inner.count()):
                inner.setCurrentIndex(place)
                settle()
                texts += all_said(inner)
        said[name] = "\n".join([*texts, *all_said(window)])
        for offer in window.menus.papers.offers() if has_poppler() else ():
            if offer.name not in said:
                (path := folder / "paper.pdf").unlink(missing_ok=True)
                try:
                    # A concealed paper is the teacher's to print, and is never shown.
                    if not (paper := offer.make()).concealed:
                        write_pdf(window, paper, path)
                except InputError as refusal:
                    said[offer.name] = str(refusal)
                else:
                    rest()
                    said[offer.name] = "\n".join(pages(path)) if path.exists() else ""
    return said


def found(said, patterns):
    return {(where, pattern) for where, text in said.items() for pattern in patterns if re.search(pattern, text)}


@pytest.mark.parametrize("tab", ANSWERS)
def test_no_page_or_paper_gives_an_answer_away(window, fairground, rest, tmp_path, tab):
    fairground.open_game("ready/same-colour")
    click(go(window, tab, "Play"), PLAYS[tab])
    rest()
    page = go(window, tab, "Simulate")
    type_in(page, "Trials", "101")
    click(page, "Run")
    rest()
    patterns = [*ANSWERS[tab], *VERDICTS]
    shown = walk(window, tab, rest, tmp_path)
    assert {pattern for _, pattern in found(shown, patterns)} == set(patterns)
    choose(window, "Hide answers")
    assert found(walk(window, tab, rest, tmp_path), patterns) == set()


def test_two_secret_bags_look_alike_on_every_page(window, fairground, rest, tmp_path):
    mystery, seen = preset("mystery-bag"), []
    (bag,) = mystery.pieces
    for weights in ([1, 7, 3, 2], [40, 2, 1, 9]):
        contents = tuple((name, weight) for (name, _), weight in zip(bag.contents, weights, strict=False))
        fairground.open_rules(replace(mystery, pieces=(replace(bag, contents=contents),)))
        assert answers().hidden
        fairground.tallies[fairground.custom].edit("", lambda tally: tally.with_group(0, Group("", {"1": 3, "2": 4})))
        said = walk(window, "My games", rest, tmp_path)
        del said["Library"]
        pictures = {}
        for name in ("Play", "Tally", "Odds"):
            page = go(window, "My games", name)
            rest()
            # Whether a table has a cursor depends on where the keyboard has been.
            for view in page.findChildren(QAbstractItemView):
                view.selectionModel().clear()
            pictures[name] = page.grab().toImage()
        seen.append(({where: set(text.splitlines()) for where, text in said.items()}, pictures))
    assert seen[0] == seen[1]


def test_answers_stay_hidden_after_a_restart(window):
    choose(window, "Hide answers")
    answers().hidden = False
    answers().restore()
    assert answers().hidden
    click(window.statusBar(), "Answers are hidden: reveal")
    assert not answers().hidden


def test_a_mystery_hides_the_answers_only_while_it_is_on_show(window, fairground):
    fairground.open_game("ready/mystery-bag")
    assert answers().hidden
    go(window, "Chuck-a-luck", "Odds")
    assert not answers().hidden
    assert "5 red" not in "".join(all_said(go(window, "My games", "Play")))
    click(go(window, "My games", "Library"), "New game")
    assert not answers().hidden
    fairground.custom.adopt_rules(preset("suspect-die"))
    assert answers().hidden


def test_a_reveal_outlasts_an_edit_and_another_tab_but_not_another_game(window, fairground):
    fairground.open_game("ready/mystery-bag")
    choose(window, "Hide answers")
    fairground.custom.set_rules(replace(fairground.custom.rules, title="Mine"))
    go(window, "TwoUP")
    go(window, "My games")
    assert not answers().hidden
    fairground.open_game("ready/suspect-die")
    assert answers().hidden


def test_a_mystery_is_still_one_after_a_restart_and_nothing_else_is(window, fairground, open_fairground, open_window):
    fairground.open_game("ready/mystery-bag")
    window.close()
    answers().restore()
    again = open_window(open_fairground())
    assert "5 red" not in "".join(all_said(go(again, "My games", "Play")))
    go(again, "Sweepstakes")
    assert not answers().hidden


def test_a_teachers_own_choice_outlasts_a_mystery(window, fairground):
    choose(window, "Hide answers")
    for name in ("mystery-bag", "doubles"):
        fairground.open_game(f"ready/{name}")
    go(window, "TwoUP")
    answers().restore()
    assert answers().hidden


def test_a_mystery_hides_the_plan_of_a_fair_that_has_it_as_a_stall(window, fairground, qtbot):
    go(window, "School fair")
    qtbot.waitUntil(lambda: fairground.fairs.current, timeout=60_000)
    ducks = ready_stall("hook-a-duck", fairground.fairs.fair.currency)
    assert not answers().hidden
    fairground.fairs.add_stall(replace(ducks, rules=replace(ducks.rules, hide_answers=True)))
    assert answers().hidden
