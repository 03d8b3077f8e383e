"""Opening a file overwrites no newer work, and adds no twin in silence."""

from itertools import count
from pathlib import Path

import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QMessageBox

from fairgames.common.money import Currency
from fairgames.fair.fair import MOST_STALLS, Fair
from fairgames.fair.files.fair_file import fair_text, stall_text
from fairgames.fair.files.ready_stalls import ready_stall
from fairgames.fair.files.stall_figures import StallFigures, plan_text
from fairgames.fair.settings import CountUp
from fairgames.files.presets import preset
from fairgames.files.rules_file import write_rules
from fairgames.store.origins import read_origins
from tests.screen import choose, click, go, settle, words

POUNDS = Currency("GBP")
DUCKS, RAFFLE = (ready_stall(name, POUNDS) for name in ("hook-a-duck", "raffle"))
POND = replace(preset("duck-pond"), title="Pond")


def titled(stall, title):
    return replace(stall, rules=replace(stall.rules, title=title))


class User:
    """Someone who opens files, and answers what is asked."""

    def __init__(self, open_fairground, open_window, qtbot, folder):
        self._open_fairground, self._open_window, self._qtbot = open_fairground, open_window, qtbot
        self._paths = (folder / f"file-{number}.fairgames" for number in count(1))
        self.window = None
        self.restart()

    def restart(self):
        if self.window:
            self.window.close()
        self.fairground = self._open_fairground()
        self.window = self._open_window(self.fairground)
        return self

    def file(self, text):
        (path := next(self._paths)).write_text(text, "utf-8")
        return path

    def save(self, trigger):
        trigger()
        (dialog,) = [each for each in self.window.findChildren(QFileDialog) if each.isVisible()]
        dialog.fileSelected.emit(str(path := next(self._paths)))
        dialog.reject()
        self._qtbot.waitUntil(path.exists, timeout=30_000)
        return path

    @property
    def question(self):
        (box,) = [each for each in self.window.findChildren(QMessageBox) if each.isVisible()] or [None]
        return box

    @property
    def notice(self):
        return words(self.window.notice)

    def open(self, *paths):
        self.window.request(None, *paths)
        return self._wait()

    def answer(self, button):
        click(self.question, button)
        return self._wait()

    def undo(self):
        self.window.panel.page().own_undo_stack().undo()

    def _wait(self):
        self._qtbot.waitUntil(lambda: bool(self.question) or not self.window.opener.busy, timeout=30_000)
        settle()
        return self


class Games:
    """One kind of thing that has a file. Each has one figure that the tests change."""

    def __init__(self, user):
        self.user = user

    def text(self, figure, title="Mine"):
        return write_rules(replace(preset("two-up"), title=title, bankroll=figure * 100))

    def listed(self):
        library = self.user.fairground.library
        return {game.title: library.rules(game.id).bankroll // 100 for game in library.own_games()}

    def shown(self):
        return self.user.window.panel.game.rules.title

    def edit(self, figure, title="Mine"):
        game = self.user.fairground.two_up
        game.set_rules(replace(game.rules, title=title, bankroll=figure * 100))

    def look_away(self):
        self.user.fairground.open_game("ready/two-up")

    def save(self):
        choose(self.user.window, "Save rules…")


class Fairs(Games):
    def text(self, figure, title="Mine"):
        return fair_text(Fair(title, POUNDS, (DUCKS, RAFFLE), figure * 100))

    def listed(self):
        return {fair.title: fair.target // 100 for fair in self.user.fairground.fairs.fairs.values() if fair.stalls}

    def shown(self):
        return self.user.fairground.fairs.fair.title

    def edit(self, figure, title="Mine"):
        self.user.fairground.fairs.edit(lambda fair: replace(fair, title=title, target=figure * 100), "edit")

    def look_away(self):
        self.user.fairground.fairs.add_fair(Fair("Another", POUNDS))

    def save(self):
        choose(self.user.window, "Save fair…")


class Stalls(Games):
    def text(self, figure, title="Mine"):
        return stall_text(titled(DUCKS, title).set(goes=figure))

    def listed(self):
        return {it.title: it.settings.goes for it in self.user.fairground.fairs.fair.stalls if it != RAFFLE}

    def shown(self):
        return self.user.fairground.fairs.stall.title

    def edit(self, figure, title="Mine"):
        self.user.fairground.fairs.edit_stall(lambda stall: titled(stall, title).set(goes=figure), "edit")

    def look_away(self):
        self.user.fairground.fairs.add_stall(RAFFLE)

    def save(self):
        self.user.window.panel.page()._save_stall()


@pytest.fixture
def user(open_fairground, open_window, qtbot, tmp_path):
    return User(open_fairground, open_window, qtbot, tmp_path)


@pytest.fixture(params=[Games, Fairs, Stalls])
def things(request, user):
    return request.param(user)


def test_a_file_dropped_three_times_is_there_once(user, things):
    path = user.file(things.text(100))
    assert user.open(path).notice == ""
    things.look_away()
    user.open(path, path)
    assert (things.listed(), things.shown(), user.question) == ({"Mine": 100}, "Mine", None)
    assert user.notice == "file-1.fairgames is already here, as “Mine”. Nothing was added."


@pytest.mark.parametrize("key", [Qt.Key.Key_Return, Qt.Key.Key_Escape, None])
def test_enter_escape_and_closing_show_the_edited_one_and_lose_nothing(user, things, key):
    user.open(path := user.file(things.text(100)))
    things.edit(150)
    things.look_away()
    question = user.open(path).question
    assert "You already have “Mine”" in question.text()
    QTest.keyClick(question, key) if key else question.close()
    QTest.qWait(200)  # Qt animates the click of a key
    assert (things.listed(), things.shown(), user.window.opener.busy) == ({"Mine": 150}, "Mine", False)


def test_it_is_known_after_renaming_and_a_restart_and_an_update_can_be_undone(user, things):
    user.open(path := user.file(things.text(100)))
    things.edit(150, "Renamed")
    things.look_away()
    assert "“Renamed”" in user.restart().open(path).question.text()
    user.answer("Update from the file")
    assert things.listed() == {"Renamed": 100}
    assert user.window.panel.page().own_undo_stack().undoText() == "update “Renamed” from its file"
    user.undo()
    assert things.listed() == {"Renamed": 150}


def test_keeping_both_names_them_apart_and_each_is_known_by_its_own_file(user, things):
    first, second = (user.file(things.text(figure)) for figure in (100, 200))
    user.open(first, second).answer("Keep both")
    assert (things.listed(), things.shown()) == ({"Mine": 100, "Mine 2": 200}, "Mine 2")
    assert "added as “Mine 2”" in user.notice
    assert "already here, as “Mine 2”" in user.open(second).notice
    things.edit(250, "Mine 2")
    user.open(second).answer("Update from the file")
    assert things.listed() == {"Mine": 100, "Mine 2": 200}


def test_a_later_version_of_a_file_finds_what_was_renamed(user, things):
    user.open(user.file(things.text(100)))
    things.edit(100, "Renamed")
    user.open(user.file(things.text(200))).answer("Update from the file")
    assert things.listed() == {"Renamed": 200}


def test_a_file_saved_from_here_is_known(user, things):
    user.open(user.file(things.text(100)))
    things.edit(120, "Saved")
    path = user.save(things.save)
    assert "already here" in user.open(path).notice
    things.edit(120, "Saved again")
    path = user.save(things.save)
    things.edit(150, "Renamed")
    user.open(path).answer("Show mine")
    assert things.listed() == {"Renamed": 150}


@pytest.mark.parametrize("title", ["Mine", "MINE", "Mine 2"])
def test_what_an_earlier_release_kept_is_known_by_its_title(user, things, title):
    user.open(path := user.file(things.text(100)))
    things.edit(150, title)
    user.fairground.store.write(("DELETE FROM records WHERE kind = 'origin'", [()]))
    assert f"“{title}”" in user.open(path).question.text()
    user.answer("Show mine")


def test_files_wait_their_turn_behind_a_question(user, things):
    user.open(user.file(things.text(100)), user.file(things.text(200)), user.file(things.text(300, "Third")))
    user.window.request(None, user.file(things.text(400, "Fourth")))
    assert things.listed() == {"Mine": 100}
    user.answer("Update from the file")
    assert things.listed() == {"Mine": 200, "Third": 300, "Fourth": 400}


def test_a_sweepstakes_file_leaves_newer_stall_figures_until_asked(user):
    stall, sent = user.fairground.stall, StallFigures(150, 2_00)
    user.open(path := user.file(write_rules(POND) + plan_text(sent)))
    assert stall.stall == sent
    stall.decide("players", 340)
    assert "differs in: the Stall figures." in user.open(path).question.informativeText()
    assert user.answer("Show mine").fairground.stall.stall.players == 340
    assert "already here" in user.open(user.file(write_rules(POND))).notice
    user.open(path).answer("Update from the file")
    assert (stall.stall, user.window.panel.page_name) == (sent, "Stall")
    user.undo()
    assert stall.stall.players == 340


def test_one_undo_takes_back_both_rules_and_figures(user):
    game, stall = user.fairground.sweepstakes, user.fairground.stall
    user.open(user.file(write_rules(POND) + plan_text(StallFigures(150, 2_00))))
    other = replace(preset("sweepstakes"), title="Pond")
    user.open(user.file(write_rules(other) + plan_text(StallFigures(70, 2_00)))).answer("Update from the file")
    assert (game.rules, stall.stall.players) == (other, 70)
    stall.decide("costs", 5_00)
    user.undo()
    assert (game.rules, stall.stall) == (POND, StallFigures(150, 2_00, 5_00))


def test_a_ready_made_game_is_shown_and_never_changed(user):
    game, library, ready = user.fairground.two_up, user.fairground.library, preset("traditional-two-up")
    assert "already here" in user.open(path := user.file(write_rules(ready))).notice
    assert (game.game_id, library.own_games()) == ("ready/traditional-two-up", [])
    game.set_rules(replace(ready, title="Renamed", bankroll=77_00))
    assert "“Renamed”" in user.open(path).question.text()
    user.answer("Show mine").open(user.file(write_rules(other := replace(preset("two-up"), bankroll=555_00))))
    assert "now in Your games" in user.notice
    assert (game.rules, library.rules("ready/two-up"), len(library.own_games())) == (other, preset("two-up"), 2)


def test_figures_for_a_ready_made_game_can_go_in_a_game_of_their_own(user):
    ready, stall = preset("duck-pond"), user.fairground.stall
    user.open(user.file(write_rules(ready) + plan_text(sent := StallFigures(150, 2_00)))).answer("Keep both")
    assert (user.fairground.sweepstakes.rules.title, stall.stall) == (f"{ready.title} 2", sent)
    assert stall.figures_of("ready/duck-pond") is None


def test_a_game_of_another_kind_is_no_twin(user):
    user.open(user.file(write_rules(POND)), user.file(write_rules(replace(preset("two-up"), title="Pond"))))
    assert (user.question, len(user.fairground.library.own_games())) == (None, 2)


def test_the_question_names_the_count_up_that_an_update_would_replace(user):
    user.open(path := user.file(fair_text(Fair("Summer", POUNDS, (DUCKS.set(count=CountUp(90_00)), RAFFLE)))))
    fairs = user.fairground.fairs
    fairs.edit_stall(lambda stall: stall.set(count=CountUp(135_00)), "count", place=0)
    fairs.add_stall(titled(DUCKS, "Geese"))
    assert (
        "differs in: Geese (only in yours); Hook-a-duck (the count-up)." in user.open(path).question.informativeText()
    )
    user.answer("Show mine")


@pytest.mark.parametrize("text", [stall_text, lambda stall: fair_text(Fair("Summer", POUNDS, (stall,)))])
@pytest.mark.parametrize("spent", [None, 20_00])
def test_an_update_keeps_each_count_that_the_file_lacks(user, text, spent):
    user.open(path := user.file(text(DUCKS.set(count=CountUp(spent=spent)))))
    fairs, count = user.fairground.fairs, CountUp(99_00, 5_00, ((DUCKS.items[0].name, 3),))
    fairs.edit_stall(lambda stall: stall.set(goes=123, count=count), "count")
    fairs.add_stall(raffle := RAFFLE.set(count=CountUp(40_00)))
    user.open(path).answer("Update from the file")
    ducks, other = fairs.fair.stalls
    assert (replace(ducks, ran=None), other) == (DUCKS.set(count=replace(count, spent=spent or 5_00)), raffle)
    assert ducks.ran.settings.goes == 123
    assert user.open(path).question is None


def test_a_stall_is_known_when_those_before_it_have_gone(user):
    user.open(user.file(stall_text(RAFFLE)), path := user.file(stall_text(DUCKS)))
    fairs = user.fairground.fairs
    fairs.edit_stall(lambda stall: titled(stall, "Geese"), "rename")
    fairs.select(0)
    fairs.remove_stall()
    assert "already here, as “Geese”" in user.restart().open(path).notice


def test_a_stall_in_another_currency_gets_one_fair_however_often_it_comes(user):
    euros, fairs = user.file(stall_text(ready_stall("raffle", Currency("EUR")))), user.fairground.fairs
    user.open(user.file(stall_text(DUCKS)), euros)
    fairs.choose(next(iter(fairs.fairs)))
    assert "already here" in user.open(euros).notice
    assert [(fair.currency.code, len(fair.stalls)) for fair in fairs.fairs.values()] == [("GBP", 1), ("EUR", 1)]


def test_a_full_fair_says_so_and_the_next_file_still_opens(user):
    full = Fair("Full", POUNDS, tuple(titled(DUCKS, f"Ducks {number}") for number in range(MOST_STALLS)))
    user.open(user.file(fair_text(full)), user.file(stall_text(RAFFLE)), user.file(write_rules(POND)))
    assert "file-2.fairgames was not added. A fair has at most 100 stalls." in user.notice
    assert user.fairground.sweepstakes.rules == POND


@pytest.mark.parametrize("kind", [Games, Fairs, Stalls])
def test_the_note_of_a_file_names_nothing_and_goes_when_the_thing_is_erased(user, kind):
    user.open(user.file(kind(user).text(100, "Pupil Alpha")))
    fairground = user.fairground
    (noted,) = fairground.store.read(read_origins).items()
    assert not [word for word in ("pupil", "alpha", "file-1") if word in str(noted).lower()]
    if kind is Games:
        fairground.library.remove(fairground.two_up.game_id)
    else:
        go(user.window, "School fair", "Stalls").model.remove_fair()
    list(fairground.erase(fairground.removed.removals))
    assert fairground.store.read(read_origins) == {}


def test_every_file_that_ships_is_the_same_after_a_restart(user):
    """Whatever saving and reading back changed would be asked about as a difference."""
    shipped = sorted((Path(__file__).parents[3] / "resources").glob("[rs]*/**/*.toml"))
    assert len(shipped) > 40
    counts = []
    for _ in range(2):
        assert not user.restart().open(*shipped).question
        fairs = user.fairground.fairs.fairs.values()
        counts.append((len(user.fairground.library.own_games()), [len(fair.stalls) for fair in fairs]))
    assert counts[0] == counts[1]
