"""Asking a question, or for a file to open or save, and telling the user how it went.

PySide builds a class when it is first named, so the dialogs are named only where they are used.
"""

import os
import re
import sys
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import cast

from PySide6 import QtWidgets
from PySide6.QtCore import QDir, QSettings, QStandardPaths, Qt
from PySide6.QtWidgets import QWidget

from fairgames.common.words import isolated
from fairgames.files.endings import ENDING, is_own_file
from fairgames.models.kit.jobs import Runner
from fairgames.ui.kit.host import host_of

_FOLDER = "folder"
_REPLACING = "A file of that name is already in the folder."
# What Windows forbids, and the marks that turn text round.
_NOT_IN_FILE_NAMES = re.compile(r'[<>:"/\\|?*\x00-\x1f\u202a-\u202e\u2066-\u2069]')
MOST_RECENT = 8
PUTTING_OUT = "putting out"


def recent_files() -> list[Path]:
    return [Path(name) for name in cast(list[str], QSettings().value("recent", [], list))]


def remember_file(path: Path) -> None:
    others = [other for other in recent_files() if other != path]
    QSettings().setValue("recent", [str(each) for each in [path, *others][:MOST_RECENT]])


def forget_files() -> None:
    """A file's or a folder's name may be a pupil's."""
    settings = QSettings()
    for key in ("recent", _FOLDER):
        settings.remove(key)
    settings.sync()


def choose_to_open(
    parent: QWidget, title: str, filters: list[str], then: Callable[[Path], object], *, recent: bool = True
) -> None:
    """With `recent`, the file joins Open recent, so it must be one that File ▸ Open takes."""
    dialog = _open_dialog(parent, title, filters)
    dialog.setFileMode(QtWidgets.QFileDialog.FileMode.ExistingFile)
    if recent:
        dialog.fileSelected.connect(lambda name: remember_file(Path(name)))
    dialog.fileSelected.connect(lambda name: then(Path(name)))
    dialog.open()


def choose_several(parent: QWidget, title: str, filters: list[str], then: Callable[[list[Path]], object]) -> None:
    dialog = _open_dialog(parent, title, filters)
    dialog.setFileMode(QtWidgets.QFileDialog.FileMode.ExistingFiles)
    dialog.filesSelected.connect(lambda names: then(list(map(Path, names))))
    dialog.open()


def _open_dialog(parent: QWidget, title: str, filters: list[str]) -> "QtWidgets.QFileDialog":
    dialog = _file_dialog(parent, title)
    if sys.platform == "linux":
        # GTK minds the case of an ending, and cameras and old programs write IMG_0001.JPG and MARKS.CSV.
        dialog.setOption(QtWidgets.QFileDialog.Option.HideNameFilterDetails)
        filters = [re.sub(r"[a-z](?=[^(]*\)$)", lambda it: f"[{it[0]}{it[0].upper()}]", each) for each in filters]
    dialog.setNameFilters(filters)
    return dialog


def choose_to_save(parent: QWidget, name: str, kinds: Mapping[str, str], then: Callable[[Path], object]) -> None:
    """`kinds` names each file ending, the default first: `{"png": "PNG picture"}`."""
    endings = {f"{kind} (*.{ending})": ending for ending, kind in kinds.items()}
    first = next(iter(kinds))

    def chosen(path: Path) -> None:
        ending = endings.get(dialog.selectedNameFilter(), first)
        if ending != first and path.suffix == f".{first}":
            # GTK leaves the offered ending in the name when another kind is chosen.
            path = path.with_suffix("")
        elif path.suffix[1:].lower() in kinds or (ENDING in kinds and is_own_file(path)):
            then(path)
            return
        # Qt's own default suffix is added after a system's dialog has asked about replacing, and never to "Year 9.2".
        ended = path.with_name(f"{path.name.rstrip('.')}.{ending}")
        if ended.exists():
            confirm(parent.window(), f"Replace {ended.name}?", _REPLACING, "Replace", lambda: then(ended))
        else:
            then(ended)

    dialog = _file_dialog(parent, f"Save {name}")
    dialog.fileSelected.connect(lambda name: chosen(Path(name)))
    dialog.setAcceptMode(QtWidgets.QFileDialog.AcceptMode.AcceptSave)
    dialog.setNameFilters(list(endings))
    plain = " ".join(_NOT_IN_FILE_NAMES.sub(" ", name).split()).strip(" .") or "Fair Games"
    dialog.selectFile(f"{plain}.{first}")
    dialog.open()


def save_in_background(parent: QWidget, path: Path, work: Iterator[None]) -> None:
    """Run `work`, which writes `path`, and say how it went."""

    def saving() -> Iterator[str | None]:
        yield from work
        yield f"Saved {path.name}"

    put_out(parent, saving())


def put_out(parent: QWidget, work: Iterator[object]) -> None:
    """Run a job that saves or prints, and mention what it yields. The window waits for it before closing."""
    window = parent.window()
    runner = Runner(window)
    runner.setObjectName(PUTTING_OUT)
    runner.produced.connect(lambda text: mention(window, text))
    runner.failed.connect(lambda text: tell(window, text))
    runner.busy_changed.connect(lambda busy: None if busy else runner.deleteLater())
    runner.start(work)


def mention(widget: QWidget, text: str) -> None:
    """A passing word in the status bar of the main window, such as "Report copied"."""
    if host := host_of(widget):
        host.mention(text)


def tell(widget: QWidget, text: str) -> None:
    """A notice across the main window, which stays until it is dismissed."""
    if host := host_of(widget):
        host.tell(text)


def choose_file(widget: QWidget) -> None:
    """As File ▸ Open does."""
    if host := host_of(widget):
        host.choose_file()


def question_box(parent: QWidget, title: str, question: str, detail: str = "") -> "QtWidgets.QMessageBox":
    """It has no buttons yet."""
    box = QtWidgets.QMessageBox(QtWidgets.QMessageBox.Icon.Question, title, question, parent=parent)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setInformativeText(detail)
    return box


def confirm(parent: QWidget, question: str, detail: str, yes: str, then: Callable[[], object]) -> None:
    box = question_box(parent, yes, question, detail)
    cancel = box.addButton(QtWidgets.QMessageBox.StandardButton.Cancel)
    box.addButton(yes, QtWidgets.QMessageBox.ButtonRole.AcceptRole).clicked.connect(lambda: then())
    box.setDefaultButton(cancel)
    box.open()


def ask_to_update(
    parent: QWidget,
    name: str,
    detail: str,
    *,
    update: Callable[[], object],
    keep_both: Callable[[], object],
    keep_mine: Callable[[], object],
) -> None:
    """`name` is that of the user's own. Just one answer is called, and Enter, Escape and closing give `keep_mine`."""
    question, role = (
        f"You already have “{isolated(name)}”, and the file is different.",
        QtWidgets.QMessageBox.ButtonRole,
    )
    box = question_box(parent.window(), "Open", question, detail)
    box.addButton("Update from the file", role.DestructiveRole)
    box.addButton("Keep both", role.ActionRole)
    mine = box.addButton("Show mine", role.RejectRole)
    box.setDefaultButton(mine)
    box.setEscapeButton(mine)
    answers = {role.DestructiveRole: update, role.ActionRole: keep_both}
    box.finished.connect(lambda: answers.get(box.buttonRole(box.clickedButton()), keep_mine)())
    box.open()


def _file_dialog(parent: QWidget, title: str) -> "QtWidgets.QFileDialog":
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    # Qt takes a folder that has gone, as with a memory stick, for the name of a file.
    folder = next(filter(os.path.isdir, (str(QSettings().value(_FOLDER, "")), documents)), QDir.homePath())
    dialog = QtWidgets.QFileDialog(parent.window(), title, folder)
    # With large text, the size that Qt's own dialog asks for is taller than a small screen.
    dialog.resize(parent.window().size() * 0.8)
    dialog.finished.connect(dialog.deleteLater)
    dialog.filesSelected.connect(lambda names: QSettings().setValue(_FOLDER, str(Path(names[0]).parent)))
    return dialog
