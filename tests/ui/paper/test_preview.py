import threading

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from fairgames.common.errors import InputError
from fairgames.ui.paper.blocks import PageBreak, Text
from fairgames.ui.paper.options import TextOption, TickOption
from fairgames.ui.paper.paper import Paper, PaperOffer
from fairgames.ui.paper.preview import Preview, preview
from tests.screen import click, find, settle, type_in, words
from tests.ui.paper.reading import pages


def test_options_change_the_pages_and_what_is_saved(window, qtbot, tmp_path, saved):
    chosen = {"name": "", "second": False}

    def make():
        options = [
            TextOption("Name", chosen["name"], lambda text: chosen.update(name=text)),
            TickOption("Second page", chosen["second"], lambda on: chosen.update(second=on)),
        ]
        blocks = [Text(f"By {chosen['name']}"), *[PageBreak(), Text("More")] * chosen["second"]]
        return Paper("Note", blocks, False, options)

    dialog = preview(window, [PaperOffer("Note", make)])
    qtbot.waitUntil(lambda: dialog.view.drawn, timeout=30_000)
    assert "1 page," in words(dialog)
    find(dialog, "Second page").click()
    qtbot.waitUntil(lambda: "2 pages," in words(dialog), timeout=30_000)
    QTest.keyClick(type_in(dialog, "Name", "<b>Me</b>"), Qt.Key.Key_Return)
    assert dialog.focusWidget() is find(dialog, "Second page")
    click(dialog, "Save as PDF…")
    window.findChild(QFileDialog).reject()
    settle()
    click(dialog, "Save as PDF…")
    chooser = window.findChild(QFileDialog)
    chooser.fileSelected.emit(str(path := tmp_path / "note.pdf"))
    chooser.reject()
    qtbot.waitUntil(path.exists, timeout=30_000)
    assert pages(path) == ["By <b>Me</b>", "More"]
    assert not window.findChild(Preview)


def test_a_paper_that_cannot_be_made_says_why_and_leaves_the_others(window, qtbot):
    threads = []

    def blocks():
        threads.append(threading.current_thread())
        yield Text("Here")

    def refuse():
        raise InputError("Play first.")

    dialog = preview(window, [PaperOffer("Empty", refuse), PaperOffer("Full", lambda: Paper("Full", blocks()))])
    assert (dialog.view.accessibleDescription(), find(dialog, "Print…").isEnabled()) == ("Play first.", False)
    click(dialog, "Full")
    qtbot.waitUntil(lambda: dialog.view.drawn, timeout=30_000)
    assert find(dialog, "Print…").isEnabled()
    assert threading.main_thread() not in threads
    dialog.reject()


def test_closing_leaves_no_widget_behind(window):
    before = set(QApplication.topLevelWidgets())
    preview(window, [PaperOffer("Note", lambda: Paper("Note", [Text("Here")]))]).close()
    settle()
    assert set(QApplication.topLevelWidgets()) <= before


def test_a_sign_opens_whole_and_the_page_keys_turn_it_from_anywhere(window, qtbot):
    def paper(footed):
        return Paper("Note", [Text("One"), PageBreak(), Text("Two")], footed)

    dialog = preview(window, [PaperOffer("Sign", lambda: paper(False)), PaperOffer("List", lambda: paper(True))])
    qtbot.waitUntil(lambda: dialog.view.drawn and dialog.isActiveWindow(), timeout=30_000)
    view, room = dialog.view, dialog.view.viewport().rect()
    assert room.contains(view.page_rect(1))
    (choice := find(dialog, "Sign")).setFocus()
    QTest.keyClick(choice, Qt.Key.Key_PageDown)
    assert room.contains(view.page_rect(2))
    click(dialog, "List")
    qtbot.waitUntil(lambda: view.drawn, timeout=30_000)
    assert view.page_rect(1).height() > room.height()
    click(dialog, "Whole page")
    assert room.contains(view.page_rect(1))
