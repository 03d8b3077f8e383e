"""Edit ▸ Undo and Redo, which act on the page that shows, and say what they and an edit did."""

from PySide6.QtCore import QObject, Qt, Slot
from PySide6.QtGui import QAction, QKeySequence, QShortcut, QUndoGroup, QUndoStack

from fairgames.ui.kit.dialogs import mention
from fairgames.ui.kit.host import host_of
from fairgames.ui.pages.names import PageName
from fairgames.ui.window.panel import Panels

LONGEST_TEXT = 60
COPIED = "A ready-made game never changes, so this is now your own copy, under Your games in the Library."
DISPLACED = "Newer questions did not fit these rules, and went too. Reverse this step to bring them back."
_ONCE = Qt.ConnectionType.UniqueConnection


class UndoActions(QObject):
    """The Undo and Redo actions. A page's history can change with its game, so it is looked up after every change."""

    def __init__(self, tabs: Panels, parent: QObject) -> None:
        super().__init__(parent)
        self._tabs = tabs
        self._group = QUndoGroup(self)
        self.undo, self.redo = QAction(self), QAction(self)
        self.undo.setShortcuts(QKeySequence.StandardKey.Undo)
        self.redo.setShortcuts([QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")])
        self.undo.triggered.connect(self._undo)
        self.redo.triggered.connect(self._redo)
        # A greyed-out action does not hear its keys.
        self._idle = QShortcut(QKeySequence.StandardKey.Undo, tabs)
        self._idle.activated.connect(self._undo)
        self._group.indexChanged.connect(self._show_steps)
        self._group.undoTextChanged.connect(self._show_steps)
        tabs.page_changed.connect(self._follow_page)
        self._follow_page()

    def _stack(self) -> QUndoStack | None:
        panel = self._tabs.panel
        if (own := panel.page().own_undo_stack()) is not None:
            return own
        return panel.model.undo_stack if not panel.game or panel.page_name == PageName.PLAY else None

    @Slot()
    def _follow_page(self) -> None:
        panel = self._tabs.panel
        panel.model.changed.connect(self._follow_stack, _ONCE)
        if panel.game:
            panel.game.copied.connect(self._mention_copy, _ONCE)
            panel.game.edited.connect(self._tell_displaced, _ONCE)
            panel.game.game_switched.connect(self._tell_displaced, _ONCE)
        panel.page().undo_changed.connect(self._follow_stack, _ONCE)
        self._follow_stack()

    @Slot()
    def _mention_copy(self) -> None:
        mention(self._tabs, COPIED)

    @Slot()
    @Slot(bool)
    def _tell_displaced(self, displaced: bool = False) -> None:
        if host := host_of(self._tabs):
            (host.tell if displaced else host.withdraw)(DISPLACED)

    @Slot()
    def _follow_stack(self) -> None:
        if (stack := self._stack()) is not None:
            self._group.addStack(stack)
        self._group.setActiveStack(stack)  # type: ignore[arg-type]  # Qt takes None
        self._show_steps()

    @Slot()
    def _show_steps(self) -> None:
        refused = self._tabs.panel.page().has_refused_edit()
        self.undo.setEnabled(refused or self._group.canUndo())
        self._idle.setEnabled(not self.undo.isEnabled())
        self.redo.setEnabled(self._group.canRedo())
        self.undo.setText(_menu_text("&Undo", "change that is not in force" if refused else self._group.undoText()))
        self.redo.setText(_menu_text("&Redo", self._group.redoText()))

    @Slot()
    def _undo(self) -> None:
        page = self._tabs.panel.page()
        page.finish_editing()
        if page.has_refused_edit():
            page.drop_refused_edit()
            mention(page, "Undone: change that was not in force")
        elif step := self._group.undoText():
            self._group.undo()
            mention(page, f"Undone: {step}")
        else:
            mention(page, "Nothing to undo on this page. A change is undone on the page where it was made.")

    @Slot()
    def _redo(self) -> None:
        page = self._tabs.panel.page()
        page.finish_editing()
        if step := self._group.redoText():
            self._group.redo()
            mention(page, f"Redone: {step}")


def _menu_text(verb: str, step: str) -> str:
    short = step if len(step) <= LONGEST_TEXT else f"{step[: LONGEST_TEXT - 1]}…"
    return f"{verb} {short.replace('&', '&&')}".strip()
