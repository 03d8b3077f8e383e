from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLineEdit, QMessageBox, QTableView

from fairgames.ui.fair.rota_dialog import RotaDialog
from tests.screen import click, find, settle, type_in

CONTROL = Qt.KeyboardModifier.ControlModifier


def open_rota(volunteer):
    dialog = volunteer.add("Tombola", "Cakes").pick("Fair options", "Rota…").dialog(RotaDialog)
    type_in(dialog, "Hours", "2-4")
    return dialog, find(dialog, "Rota", QTableView)


def typed(view, text, qtbot):
    qtbot.keyClick(view, Qt.Key.Key_Return)
    editor = next(it for it in view.findChildren(QLineEdit) if it.isVisible())
    before = editor.text()
    editor.setText(text)
    qtbot.keyClick(editor, Qt.Key.Key_Return)
    settle()
    return before


def test_names_are_typed_pasted_undone_and_saved(volunteer, fairground, open_fairground, qtbot):
    dialog, view = open_rota(volunteer)
    typed(view, "Ann 3-99", qtbot)
    assert "Nothing was changed" in find(dialog, "Rota message").text()
    assert typed(view, "Ann 2-4", qtbot) == "Ann 3-99"
    QApplication.clipboard().setText("Cakes: Ann 3-4")
    qtbot.keyClick(view, Qt.Key.Key_V, CONTROL)
    assert [view.model().index(1, at).data() for at in (1, 2)] == ["(Needs 1)", "Ann\n(Ann is in two places)"]
    qtbot.keyClick(view, Qt.Key.Key_Z, CONTROL)
    assert find(dialog, "Rota answer").text() == "1 helper. 2 places still to fill."
    fair = volunteer.wait().model.fair
    dialog.close()
    volunteer.window.close()
    fairground.close()
    again = open_fairground().fairs
    again.load()
    qtbot.waitUntil(lambda: again.loaded)
    assert again.fair == fair


def test_erased_names_are_nowhere_on_the_disk_or_in_undo(volunteer, fairground, data_folder, qtbot):
    def on_disk():
        return any(b"Quixote" in path.read_bytes() for path in data_folder.rglob("*") if path.is_file())

    dialog, view = open_rota(volunteer)
    typed(view, "Quixote", qtbot)
    qtbot.waitUntil(on_disk, timeout=30_000)
    # A name that has been typed over is still in the undo steps.
    typed(view, "Ann", qtbot)
    click(dialog, "Erase the names…")
    click(volunteer.dialog(QMessageBox), "Erase")
    qtbot.waitUntil(lambda: not on_disk(), timeout=30_000)
    assert not volunteer.model.undo_stack.canUndo()
    assert [stall.rota.shifts for stall in volunteer.wait().model.fair.stalls] == [(), ()]
    dialog.close()
