import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from fairgames.files.presets import preset
from fairgames.games import report
from fairgames.ui.kit.answers import answers
from fairgames.ui.kit.theme import theme
from fairgames.ui.lesson.papers import worksheet_paper
from fairgames.ui.lesson.report_paper import project_paper
from fairgames.ui.paper import pages
from fairgames.ui.paper.blocks import Text
from fairgames.ui.paper.paper import Paper
from fairgames.ui.paper.preview import Preview, preview
from fairgames.ui.sweepstakes import report_paper as entry
from fairgames.ui.window.papers import game_papers
from tests.fair.planning.stalls import CROWDED
from tests.screen import click, find, find_all, go, type_in


def previewed(window, game, name, qtbot):
    dialog = preview(window, game_papers(window.fairground, game, "Tally"))
    click(dialog, name)
    qtbot.waitUntil(lambda: dialog.view.drawn, timeout=60_000)
    return dialog


def test_paper_is_light_in_the_dark_theme(window, qtbot):
    def picture():
        dialog = previewed(window, window.fairground.chuck_a_luck, "Answer key", qtbot)
        viewport = dialog.view.viewport()
        image = viewport.grab(dialog.view.page_rect(1) & viewport.rect()).toImage()
        dialog.reject()
        return image

    light = picture()
    assert light.pixelColor(0, 0).name() == "#ffffff"
    theme().mode = "dark"
    theme().apply()
    try:
        assert picture() == light
    finally:
        theme().mode = "system"
        theme().apply()


def test_the_report_is_of_the_entry_on_the_table(fairground, saved):
    with pytest.raises(ValueError, match="Play an entry"):
        entry.paper(fairground.sweepstakes)
    fairground.sweepstakes.play_all()
    (page,) = saved(entry.paper(fairground.sweepstakes))
    for line in report.report(fairground.sweepstakes.entry).splitlines():
        assert "".join(line.split()) in page.replace(" ", "")


@pytest.mark.parametrize("land", ["en_US", "en_GB"])
def test_a_worksheet_is_one_sheet_of_paper(fairground, saved, monkeypatch, land):
    monkeypatch.setattr(pages, "land_for", lambda _: land[3:])
    fairground.custom.adopt_rules(preset("horse-race"))
    for game in fairground.all_games:
        made = saved(worksheet_paper(fairground.tallies[game], key=False))
        assert len(made) <= 2
        assert "Name Class Date" in made[0]


def test_a_report_is_short_and_has_the_goes_played_here(fairground, saved):
    fairground.custom.adopt_rules(preset("same-colour"))
    for _ in range(12):
        fairground.custom.play_out()
    made = saved(project_paper(fairground, fairground.custom))
    assert len(made) <= 2
    assert "12 goes were played" in " ".join(made)


def test_goes_under_other_chances_are_the_first_games(fairground, saved):
    game = fairground.two_up
    while not game.punter.games:
        game.toss()
        game.land()
    game.set_rules(replace(game.rules, odds_limit=2))
    first, new = " ".join(saved(project_paper(fairground, game))).split("What I changed")
    assert ("1 go was played" in first, "record what happens" in new) == (True, True)


def test_the_key_prints_while_the_screen_keeps_it_hidden(window, qtbot, saved):
    answers().set_hidden(True)
    game = window.fairground.chuck_a_luck
    dialog = previewed(window, game, "Worksheet", qtbot)
    click(dialog, "Answer key")
    assert ("not shown" in dialog.view.accessibleDescription(), dialog.view.pages) == (True, None)
    assert find(dialog, "Save as PDF…").isEnabled()
    assert "not fair" in " ".join(saved(worksheet_paper(window.fairground.tallies[game], key=True)))
    assert answers().hidden
    click(dialog, "Reveal answers")
    qtbot.waitUntil(lambda: dialog.view.drawn, timeout=60_000)
    assert not answers().hidden
    dialog.reject()


def test_a_name_and_a_conclusion_outlast_an_edit_and_a_restart(window, open_fairground, qtbot):
    game = window.fairground.chuck_a_luck
    dialog = previewed(window, game, "Project report", qtbot)
    type_in(dialog, "Name", "Pupil 7")
    find(dialog, "Conclusion").setPlainText("The bank wins.\nSlowly.")
    dialog.reject()
    game.set_rules(replace(game.rules, title="Mine"))
    later = open_fairground()
    (written,) = later.write_ups.all_of(later.chuck_a_luck.game_id).values()
    assert (written.name, written.conclusion) == ("Pupil 7", "The bank wins.\nSlowly.")
    assert not later.write_ups.all_of(later.two_up.game_id)


def test_each_pupil_begins_a_blank_report_and_can_open_or_remove_their_own(window, qtbot):
    game = window.fairground.custom
    for name in ("Pupil 1", "Pupil 2"):
        dialog = previewed(window, game, "Project report", qtbot)
        assert (find(dialog, "Name").text(), find(dialog, "Conclusion").toPlainText()) == ("", "")
        type_in(dialog, "Name", name)
        find(dialog, "Conclusion").setPlainText(f"So says {name}.")
        dialog.reject()
    dialog = previewed(window, game, "Project report", qtbot)
    find(dialog, "Report of").setCurrentText("Pupil 1")
    qtbot.waitUntil(lambda: [it.toPlainText() for it in find_all(dialog, "Conclusion")] == ["So says Pupil 1."])
    click(dialog, "Remove this report")
    qtbot.waitUntil(lambda: [it.text() for it in find_all(dialog, "Name")] == [""])
    assert [it.name for it in window.fairground.write_ups.all_of(game.game_id).values()] == ["Pupil 2"]
    dialog.reject()


def test_a_sweepstakes_first_game_has_the_ticket_price_that_it_was_played_at(fairground, saved):
    game, stall = fairground.sweepstakes, fairground.stall
    stall.put(game.game_id, replace(stall.decided, price=30_00))
    game.play_all()
    game.land()
    stall.put(game.game_id, replace(stall.decided, price=20_00))
    game.set_rules(replace(game.rules, consolation=()))
    assert "Ticket price $30.00 $20.00" in " ".join(saved(project_paper(fairground, game)))


def test_the_key_answers_the_sheet_that_was_printed(open_fairground, saved):
    game = (fairground := open_fairground()).custom
    game.adopt_rules(preset("same-colour"))
    worksheet_paper(fairground.tallies[game], key=False).issued()
    game.set_rules(replace(game.rules, price=70))
    later = open_fairground()
    assert "A go costs $1." in " ".join(saved(worksheet_paper(later.tallies[later.custom], key=True)))


def test_names_stay_text(fairground, saved):
    fairground.sweepstakes.set_rules(CROWDED)
    fairground.sweepstakes.play_all()
    for offer in game_papers(fairground, fairground.sweepstakes, "Play"):
        assert "The <b>Grand</b> & Most" in saved(offer.make())[0]


@pytest.mark.parametrize(
    ("tab", "page", "first"),
    [
        ("Sweepstakes", "Play", "Sweepstakes report"),
        ("TwoUP", "Odds", "Project report"),
        ("TwoUP", "Play", "Worksheet"),
    ],
)
def test_ctrl_p_previews_what_suits_the_page(window, tab, page, first):
    go(window, tab, page)
    QTest.keyClick(window, Qt.Key.Key_P, Qt.KeyboardModifier.ControlModifier)
    dialog = window.findChild(Preview)
    assert find(dialog, first).isChecked()
    dialog.reject()


def test_a_line_never_ends_between_a_minus_and_its_money(saved):
    losses = [Text("i" * length + " is -$0.3052" * 12) for length in range(1, 25)]
    assert "- $" not in " ".join(saved(Paper("Losses", losses)))
