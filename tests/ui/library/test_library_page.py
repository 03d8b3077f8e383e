import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QFont
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QMenu

from fairgames.files.presets import preset
from fairgames.files.rules_file import load_rules
from fairgames.ui.library.cards import wrapped
from fairgames.ui.rules.files import add_presets
from tests.screen import choose, click, find, find_all, go, settle, type_in, words

Key = Qt.Key


@pytest.fixture
def page(window, qtbot):
    page = go(window, "My games", "Library")
    qtbot.waitUntil(lambda: not find(page, "Games").shelves.busy, timeout=30_000)
    return page


def listed(page, topic=None):
    settle()
    return [row.game.title for row in find(page, "Games").shelves.rows if row.game and topic in (None, row.topic)]


def press(*keys):
    for key in keys:
        QTest.keyClick(QApplication.focusWidget(), key)
        settle()


def where(window):
    return window.panel.tab.name, window.panel.page_name


def test_it_lists_every_ready_made_game_with_a_line_and_a_picture(page):
    shelves = find(page, "Games").shelves
    games = [row.game for row in shelves.rows if row.game]
    assert len(games) > 25
    assert all(game.line and shelves.detail(game) for game in games)
    assert not find_all(page, "Remove")


def test_a_search_finds_words_in_any_case_and_enter_opens_the_game_in_its_own_tab(window, page, fairground):
    type_in(page, "Search", "no such game at all, surely")
    assert (listed(page), find(page, "Open").isEnabled()) == ([], False)
    assert "No game matches" in words(page)
    type_in(page, "Search", "POND dúck")
    assert listed(page) == ["Duck pond"]
    press(Key.Key_Return)
    assert (where(window), fairground.sweepstakes.rules) == (("Sweepstakes", "Play"), preset("duck-pond"))


def test_a_click_on_a_picture_opens_its_game_and_one_beside_it_only_chooses(window, page, fairground):
    cards = find(page, "Games")
    box = cards.visualRect(cards.shelves.index_of("ready/one-die"))
    QTest.mouseClick(cards.viewport(), Qt.MouseButton.LeftButton, pos=box.bottomRight() - QPoint(20, 20))
    assert (cards.game.id, where(window)) == ("ready/one-die", ("My games", "Library"))
    QTest.mouseClick(cards.viewport(), Qt.MouseButton.LeftButton, pos=box.topLeft() + QPoint(40, 40))
    assert (fairground.custom.game_id, where(window)) == ("ready/one-die", ("My games", "Play"))


def test_the_arrow_keys_reach_every_game_and_typing_searches(page):
    cards, reached = find(page, "Games"), []
    find(page, "Search").setFocus()
    press(Key.Key_Down, Key.Key_Home)
    for _ in listed(page):
        reached.append(cards.game.title)
        press(Key.Key_Right)
    assert reached == listed(page)
    press(*[Key.Key_Up] * len(reached))
    assert cards.visualRect(cards.currentIndex()).top() == cards.visualRect(cards.shelves.index(1)).top()
    press(Key.Key_C, Key.Key_R, Key.Key_A, Key.Key_P)
    assert listed(page) == ["Craps"]
    press(Key.Key_Escape)
    assert listed(page) == reached


def test_the_cards_share_the_width_at_any_size_of_window_or_text(window, page, qtbot):
    cards = find(page, "Games")

    def across():
        def first_line():
            boxes = [cards.visualRect(cards.shelves.index(place)) for place in range(1, 9)]
            return [box for box in boxes if box.top() == boxes[0].top()]

        qtbot.waitUntil(lambda: 0 <= cards.viewport().width() - first_line()[-1].right() < 10, timeout=30_000)
        return len(first_line())

    window.resize(1900, 800)
    settle()
    wide = across()
    window.resize(1300, 800)
    settle()
    narrow, height = across(), cards.visualRect(cards.shelves.index(1)).height()
    choose(window, "Larger text")
    assert wide > narrow >= across()
    assert cards.visualRect(cards.shelves.index(1)).height() > height


def test_the_tab_key_follows_the_layout(page):
    find(page, "New game", QAbstractButton).setFocus()
    names = []
    for _ in range(8):
        press(Key.Key_Tab)
        names.append(QApplication.focusWidget().accessibleName() or QApplication.focusWidget().text())
    assert names == ["From an exercise", "Open a file…", "Topic", "Search", "Games", "Open", "Copy", "Save…"]


def test_a_picture_never_shows_what_a_secret_piece_holds(page, fairground, qtbot):
    def picture(red):
        mystery, cards = preset("mystery-bag"), find(page, "Games")
        bag = replace(mystery.pieces[0], contents=tuple((name, red) for name, _ in mystery.pieces[0].contents))
        game = fairground.library.file(replace(mystery, pieces=(bag,)))
        qtbot.waitUntil(lambda: cards.shelves.rows[1].game.id == game and not cards.shelves.busy, timeout=30_000)
        return cards.viewport().grab(cards.visualRect(cards.shelves.index(1))).copy(15, 15, 80, 60).toImage()

    assert picture(1) == picture(9)


def test_copy_rename_remove_and_undo(window, page, fairground):
    type_in(page, "Search", "craps")
    click(page, "Copy")
    assert (listed(page, "Your games"), find(page, "Games").game.title) == (["Craps (copy)"], "Craps (copy)")
    press(Key.Key_F2)
    type_in(window, "Name", "<b>Ours</b>")
    click(window, "OK")
    assert listed(page, "Your games") == ["<b>Ours</b>"]
    click(page, "Remove")
    assert (listed(page, "Your games"), "“<b>Ours</b>” was removed" in words(window)) == ([], True)
    choose(window, "Undo remove “<b>Ours</b>”")
    assert (listed(page, "Your games"), "was removed" in words(window)) == (["<b>Ours</b>"], False)
    choose(window, "Undo rename “Craps (copy)”")
    assert listed(page, "Your games") == ["Craps (copy)"]


def test_new_game_starts_a_playable_game_on_its_rules_page(window, page, fairground):
    QTest.mouseClick(find(page, "New game", QAbstractButton), Qt.MouseButton.LeftButton)
    assert where(window) == ("My games", "Rules")
    settle()
    assert QApplication.focusWidget().selectedText() == "New game"
    fairground.custom.play_out()
    fairground.custom.land()
    assert (fairground.custom.goes, listed(go(window, "My games", "Library"), "Your games")) == (1, ["New game"])


def test_a_game_is_saved_to_a_file(window, page, tmp_path, qtbot):
    type_in(page, "Search", "casino")
    click(page, "Save…")
    dialog = window.findChild(QFileDialog)
    dialog.fileSelected.emit(str(file := tmp_path / "casino.fairgames"))
    dialog.reject()
    qtbot.waitUntil(file.exists, timeout=30_000)
    assert load_rules(file) == preset("casino-chuck-a-luck")


def test_the_presets_menu_offers_the_users_games_of_its_kind(window, fairground):
    for name, title in (("duck-pond", "Ducks & drakes"), ("two-up", "Coins"), ("prize-wheel", "Wheel")):
        fairground.open_rules(replace(preset(name), title=title))
    add_presets(menu := QMenu(window), [fairground.sweepstakes], fairground.open_rules)
    offered = [action.text() for action in menu.actions()]
    assert (offered[0], "Lolly tree" in offered) == ("County fair sweepstakes", False)
    wheel, ducks = menu.findChild(QMenu).actions()
    ducks.trigger()
    assert (wheel.text(), ducks.text()) == ("Wheel", "Ducks && drakes")
    assert fairground.sweepstakes.rules.title == "Ducks & drakes"


@pytest.mark.parametrize(("search", "title"), [("dice horses", "Two-dice horse race"), ("mistery", "Mystery bag")])
def test_a_search_forgives_a_plural_or_a_slip(page, search, title):
    type_in(page, "Search", search)
    assert title in listed(page)
    assert len(listed(page)) < 4


def test_a_search_finds_games_by_what_they_are_played_with(page):
    type_in(page, "Search", "dice")
    assert {"Roll a die", "Doubles"} <= set(listed(page))
    assert "Heads or tails" not in listed(page)


@pytest.mark.parametrize("pixels", [12, 13, 16])
def test_a_card_s_words_are_cut_short_only_on_its_last_line(gui, pixels):
    text, font = "Two heads, two tails, or one of each: three results, but are they equally likely?", QFont()
    font.setPixelSize(pixels)
    for width in range(120, 400):
        assert " ".join(wrapped(text, font, width, 20)) == text
    first, last = wrapped(text, font, 120, 2)
    assert (text.startswith(first), last[-1]) == (True, "…")


def test_the_open_game_is_the_chosen_one_and_in_sight(window, fairground):
    fairground.open_game("ready/craps", "Play")
    cards = find(go(window, "My games", "Library"), "Games")
    assert cards.game.title == "Craps"
    assert cards.viewport().rect().contains(cards.visualRect(cards.currentIndex()).center())


def test_a_newcomer_sees_the_list_from_its_start(page):
    cards = find(page, "Games")
    assert (cards.game.title, cards.verticalScrollBar().value()) == ("Same colour", 0)


def test_the_game_just_made_or_brought_back_is_the_chosen_one(window, page, fairground):
    for title in ("First", "Second"):
        fairground.open_rules(replace(preset("one-die"), title=title))
        go(window, "My games", "Library")
        assert find(page, "Games").game.title == title
    click(page, "Remove")
    assert find(page, "Games").game.title == "First"
    click(window, "Bring back")
    settle()
    assert find(page, "Games").game.title == "Second"


def test_turning_to_another_page_opens_the_game_that_the_user_chose_and_no_other(window, page, fairground):
    def after(tab, name):
        go(window, tab, name)
        settle()
        assert where(window) == (tab, name)
        go(window, "My games", "Library")
        return fairground.custom.rules.title

    assert after("My games", "Play") == "Same colour"
    cards = find(page, "Games")
    corner = cards.visualRect(cards.shelves.index_of("")).bottomRight() - QPoint(20, 20)
    QTest.mouseClick(cards.viewport(), Qt.MouseButton.LeftButton, pos=corner)
    assert after("My games", "Rules") == "Monty Hall"
    type_in(page, "Search", "craps")
    assert after("My games", "Rules") == "Monty Hall"
    type_in(page, "Search", "craps")
    assert after("TwoUP", "Play") == "Monty Hall"
    type_in(page, "Search", "duck pond")
    assert after("My games", "Play") == "Monty Hall"


def test_the_chosen_card_comes_into_sight_with_the_keyboard(page):
    cards = find(page, "Games")
    assert not cards.viewport().rect().intersects(cards.visualRect(cards.currentIndex()))
    find(page, "Search").setFocus()
    press(Key.Key_Tab)
    assert cards.viewport().rect().contains(cards.visualRect(cards.currentIndex()))


def test_enter_in_the_search_box_opens_a_game_and_does_not_also_play_it(window, page, fairground):
    fairground.open_game("ready/two-player-pig")
    go(window, "My games", "Rules")
    go(window, "My games", "Library")
    type_in(page, "Search", "At least one ace")
    played = []
    fairground.custom.playing.connect(lambda: played.append(True))
    press(Key.Key_Return)
    assert (where(window), played) == (("My games", "Play"), [])


def test_a_first_visit_shows_the_card_of_the_game_that_is_open(window, fairground):
    fairground.custom.open_game("ready/lucky-seven")
    cards = find(go(window, "My games", "Library"), "Games")
    settle()
    assert cards.viewport().rect().contains(cards.visualRect(cards.currentIndex()))
