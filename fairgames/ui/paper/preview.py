"""The preview that every paper has: its pages as they will print, its options, and Print and Save as PDF."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from PySide6.QtCore import Qt, QTimer, Slot
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QButtonGroup, QDialog, QScrollArea, QWidget

from fairgames.common.errors import InputError
from fairgames.common.words import counted
from fairgames.models.kit.jobs import Runner
from fairgames.ui.kit.answers import answers
from fairgames.ui.kit.layout import STRETCH, bare, button, column, controls_in, empty, order_tabs, row
from fairgames.ui.kit.text import announce, label, show_if_any
from fairgames.ui.paper.options import Option
from fairgames.ui.paper.output import print_out, save_pdf
from fairgames.ui.paper.page_view import PageView
from fairgames.ui.paper.pages import Errand, Pages, lay_out, system_layout
from fairgames.ui.paper.paper import AnswersHiddenError, Paper, PaperOffer
from fairgames.ui.paper.word.saving import save_for_word

TYPING_MS = 250
CONCEALED = "The answers are hidden, so this is not shown. You can still print it or save it."


def preview(parent: QWidget, offers: Sequence[PaperOffer], first: int = 0) -> "Preview":
    """Show `offers[first]`, with the others one click away. Each `make` is called again for every use."""
    dialog = Preview(parent.window(), offers, first)
    dialog.open()
    return dialog


class Preview(QDialog):
    """The dialog that shows papers, and prints or saves them."""

    def __init__(self, window: QWidget, offers: Sequence[PaperOffer], first: int) -> None:
        super().__init__(window)
        self.setWindowTitle("Print preview")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._offers = offers
        self._layout = system_layout()
        self._option_names: list[object] | None = None
        self._runner = Runner(self)
        self._runner.produced.connect(self._show)
        self._runner.failed.connect(self._refuse)
        self._later = QTimer(self, singleShot=True, interval=TYPING_MS)
        self._later.timeout.connect(self._remake)

        self._papers = QButtonGroup(self)
        for place, offer in enumerate(offers):
            self._papers.addButton(choice := button(offer.name.replace("&", "&&")), place)
            choice.setCheckable(True)
            choice.setChecked(place == first)
        self._papers.idToggled.connect(lambda _, chosen: self._turn_to() if chosen else None)
        self.view = PageView(self._layout)
        self._notice = label(role="strong", tone="loss", wrap=True)
        self._options = column()
        self._count = label(role="hint", wrap=True)
        self._whole = button("Whole page", role="small", tip="Fit a whole page into the preview")
        self._whole.setCheckable(True)
        self._whole.toggled.connect(self.view.show_whole)
        for key, way in ((Qt.Key.Key_PageUp, -1), (Qt.Key.Key_PageDown, 1)):
            QShortcut(QKeySequence(key), self, partial(self.view.turn, way))
        self._reveal = button("Reveal answers", answers().reveal)
        self._print = button("Print…", lambda: self._hand_to(print_out), "primary")
        self._save = button("Save as PDF…", lambda: self._hand_to(save_pdf))
        self._word = button("Save for Word…", lambda: self._hand_to(save_for_word), tip="Save it as a .docx, to edit")
        choices = bare(column(*self._papers.buttons(), gap=4))
        self._side = QScrollArea(widgetResizable=True)
        self._side.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._side.setWidget(bare(column(choices, self._options, STRETCH)))
        choices.setVisible(len(offers) > 1)
        # With large text these are narrower, to leave the pages room to be read.
        line = window.fontMetrics().height()
        self._side.setFixedWidth(min(15 * line, max(13 * line, window.width() // 4)))
        self._editing = column()
        self._editor = bare(self._editing)
        self._editor.setFixedWidth(min(20 * line, max(16 * line, window.width() // 4)))
        deeds = self._reveal, self._print, self._save, self._word, button("Close", self.reject)
        self._buttons = row(self._whole, (self._count, 1), *deeds)
        layout = column((row(self._side, (column(self._notice, (self.view, 1)), 1), self._editor), 1), self._buttons)
        layout.setContentsMargins(12, 12, 12, 12)
        self.setLayout(layout)
        self.resize(min(window.width() - 40, 1240), window.height() - 30)
        answers().changed.connect(self._remake)
        self._turn_to()
        self._print.setDefault(True)
        self._print.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # Enter after a name goes on to the next field. It would otherwise print.
        in_options = any(part.isAncestorOf(self.focusWidget()) for part in (self._side, self._editor))
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and in_options:
            self.focusNextChild()
        else:
            super().keyPressEvent(event)

    def _make(self) -> Paper:
        return self._offers[self._papers.checkedId()].make()

    def _turn_to(self) -> None:
        self._option_names = None
        self.view.say("Laying out the pages…")
        # A sign, which has no foot, is to be seen at a glance.
        paper = self._remake()
        self._whole.setChecked(bool(paper and not paper.footed))

    @Slot()
    def _remake(self) -> Paper | None:
        self._later.stop()
        self._runner.stop()
        self._notice.hide()
        try:
            paper = self._make()
        except InputError as error:
            self._set_editor(None)
            self._set_out([])
            self._refuse(str(error))
            self._reveal.setVisible(isinstance(error, AnswersHiddenError))
            return None
        show_if_any(self._notice, paper.notice)
        self._set_editor(paper.editor)
        self._set_out(paper.options, paper.subject)
        self._allow(True)
        self._word.setVisible(paper.handout is not None)
        if paper.concealed:
            self.view.say(CONCEALED)
            self._reveal.show()
            announce(self, CONCEALED)
        else:
            self._layout = system_layout(large=paper.large)
            self._runner.start(self._laid_out(paper))
        return paper

    def _laid_out(self, paper: Paper) -> Iterator[Errand | Pages]:
        yield (yield from lay_out(paper, self._layout))

    def _set_editor(self, editor: Option | None) -> None:
        """It keeps itself up to date, so it is made only once."""
        if bool(editor) != bool(self._editing.count()):
            self._option_names = None
            empty(self._editing)
            if editor:
                self._editing.addWidget(editor.control(self._later.start))
        self._editor.setVisible(bool(editor))

    def _set_out(self, options: Sequence[Option], subject: object = None) -> None:
        # The same options keep their controls, one of which is being typed in.
        if (names := [subject, *(option.name for option in options)]) != self._option_names:
            self._option_names = names
            held = self.focusWidget()
            focused = held.accessibleName() if held and self._side.isAncestorOf(held) else None
            empty(self._options)
            for option in options:
                self._options.addWidget(option.control(self._later.start))
            self._side.setVisible(bool(options) or len(self._offers) > 1)
            order_tabs(self._side, self.view, self._editor, self._buttons)
            for control in controls_in(self._options):
                if control.accessibleName() == focused:
                    control.setFocus()

    @Slot(object)
    def _show(self, pages: Pages) -> None:
        self.view.set_layout(self._layout)
        self.view.show_pages(pages)
        self._count.setText(f"{counted(len(pages), 'page')}, {self._layout.pageSize().name().split(' /')[0]}")

    @Slot(str)
    def _refuse(self, reason: str) -> None:
        self.view.say(reason)
        self._allow(False)
        announce(self, reason)

    def _allow(self, allowed: bool) -> None:
        self._reveal.hide()
        self._word.hide()
        self._count.clear()
        for part in (self._whole, self._print, self._save):
            part.setEnabled(allowed)

    def _hand_to(self, deed: Callable[[QWidget, Paper, Callable[[], None]], None]) -> None:
        try:
            paper = self._make()
        except InputError as error:
            self._refuse(str(error))
        else:
            deed(self, paper, partial(self._issue, paper))

    def _issue(self, paper: Paper) -> None:
        """A lesson takes several papers, so their preview stays open."""
        paper.issued()
        if paper.handout:
            self._count.setText(f"Sent “{paper.title}”.")
        else:
            self.accept()
