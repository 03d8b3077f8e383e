"""What the step that is shown does before its rules: it throws, asks the player, throws again, or does nothing."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLabel, QWidget

from fairgames.common.errors import InputError, Nth
from fairgames.games.custom import limits
from fairgames.games.custom.pieces import PIECE_KINDS
from fairgames.games.custom.steps import StepKind
from fairgames.models.rules.custom import choices
from fairgames.models.rules.custom.as_read import options_as_read
from fairgames.models.rules.custom.piece_options import piece_options
from fairgames.models.rules.custom.pieces import PieceDraft
from fairgames.models.rules.custom.steps import MOST_FIELDS, StepDraft, ThrowDraft
from fairgames.ui.kit.flow import flow
from fairgames.ui.kit.layout import STRETCH, Item, bare, column, row
from fairgames.ui.pieces.kinds import key_for, picture_of_piece
from fairgames.ui.pieces.picture import PiecePicture
from fairgames.ui.pieces.spread import Shown
from fairgames.ui.rules.custom.controls import PastedList, word
from fairgames.ui.rules.custom.part import THIS_STEP, Part
from fairgames.ui.rules.custom.sentence import Sentence, reading_shape

MOST_PICTURED = 6


class ThrowPart(Part):
    """The sentences that say what a step does, what limits that, and what it adds to the score."""

    def shape(self) -> object:
        step = self.step
        only = list(map(reading_shape, step.only))
        return step.kind, len(step.throw), len(step.options), step.secret, only, reading_shape(step.add)

    def set_out(self) -> Sequence[Item]:
        message = self.message(THIS_STEP, "throw")
        for key in ("throw", "choose", "rethrow", "secret"):
            self.message_at(message, THIS_STEP, key)
        lines = [*self._opening(message), message, *self._only(), *self._score()]
        if self.step.kind is not StepKind.THROW:
            return [column(*lines, gap=4)]
        picture = PiecePicture("The pieces thrown", lines=5, aspect=2.2)
        self.keep_up(partial(self._draw, picture))
        return [row(column(picture, STRETCH), (column(STRETCH, *lines, STRETCH, gap=4), 1), gap=14)]

    def _opening(self, message: QLabel) -> list[Item]:
        step = self.step
        if step.kind is StepKind.RULES:
            return [self.live(lambda: "Nothing is thrown. Check the rules:", "sentence", wrap=True)]
        if step.kind is StepKind.CHOOSE:
            return [flow(*self._options(message)), self.live(lambda: options_as_read(self.step), "hint", wrap=True)]
        shown, pager = self.paged("pieces thrown", len(step.throw))
        words = [each for place in shown for each in self._part(place)] + pager
        if step.kind is StepKind.RETHROW:
            words.append(word("The player keeps any, and throws the rest again"))
        if step.secret:
            openly = self.action("×", "Do not throw in secret", self._reveal, "Add rule")
            words.append(bare(row(word("in secret"), openly, gap=6)))
        return [flow(*words), self.live(self._hint, "hint", wrap=True)]

    def _options(self, message: QLabel) -> list[QWidget]:
        count = len(self.step.options)
        words: list[QWidget] = [word("Ask the player:")]
        for place in range(count):
            words += [word("or")] if place else []
            words.append(self._option(place, message))
        later = f"Option {count + 1}"
        more = self.action("or…", "Add option", lambda: choices.add_option(self.draft, self.step), later)
        more.setEnabled(count < MOST_FIELDS)
        return [*words, more]

    def _option(self, place: int, message: QLabel) -> QWidget:
        at = THIS_STEP, "choose", Nth("option", place + 1)
        field = self.field(f"Option {place + 1}", lambda: self.step.options[place], lambda it: it.text, at, message, 0)
        field.setProperty("role", "sentence")
        field.setToolTip("A word such as Hold, or numbers such as 1-3")
        field.setValidator(PastedList(field))
        # The focus may be leaving because the form is being set out, which must not be interrupted.
        field.editingFinished.connect(lambda: QTimer.singleShot(0, field, partial(self._part_options, field)))
        if len(self.step.options) == 1:
            return field

        def remove() -> None:
            choices.remove_option(self.draft, self.step, self.step.options[place])

        return bare(row(field, self.action("×", f"Remove option {place + 1}", remove, "Option 1"), gap=2))

    def _part_options(self, field: QWidget) -> None:
        if field.isVisible() and not field.accessibleDescription() and choices.can_part(self.step):
            self.act(partial(choices.part_options, self.step))

    def _only(self) -> list[Item]:
        if not (only := self.step.only):
            return []
        message = self.message()
        sentence = Sentence(self, lambda: self.step, message, lead="but only where", removable=True)
        words = sentence.conditions("Only", lambda: self.step.only, (THIS_STEP, "only"))
        later = f"Only, condition {len(only) + 1}: values"
        more = self.action("and…", "Add a limit", lambda: choices.add_limit(self.draft, self.step), later)
        more.setEnabled(len(only) < limits.MOST_CONDITIONS)
        self.message_at(message, THIS_STEP, "only")
        return [flow(*words, more), message, self.counter_offer(lambda: self.step.only)]

    def _score(self) -> list[Item]:
        if not (add := self.step.add):
            return []
        sentence = Sentence(self, lambda: self.step, message := self.message())
        added = sentence.reading("Score", lambda: self.step.add or add, (THIS_STEP, "add"), numeric=True)
        remover = self.action("×", "Add nothing to the score", self._remove_score, "Add rule")
        return [flow(word("Add"), *added, word("to the score"), remover), message]

    def _reveal(self) -> None:
        self.step.secret = False

    def _remove_score(self) -> None:
        self.step.add = None

    def _part(self, place: int) -> list[QWidget]:
        called = f"Piece {place + 1}" if place else "Piece"

        def here() -> tuple[StepDraft, ThrowDraft]:
            return self.step, self.step.throw[place]

        def verb() -> str:
            said = PIECE_KINDS[here()[1].piece.kind].verb
            return f"and {said.lower()}" if place else said

        words: list[QWidget] = [
            self.live(verb, "sentence"),
            self.pick(
                f"{called}: how many",
                lambda: {count: str(count) for count in range(1, self.draft.most_thrown(*here()) + 1)},
                lambda: here()[1].count,
                lambda count: self.draft.set_count(*here(), count),
            ),
            self.pick(
                f"{called} thrown",
                lambda: piece_options(self.draft, *here()),
                lambda: here()[1].piece,
                lambda chosen: self.draft.set_piece(*here(), chosen),
            ),
        ]
        if len(self.step.throw) > 1:
            away = f"Remove piece {place + 1}"
            words.append(self.action("×", away, lambda: self.draft.remove_part(*here()), focus="Piece thrown"))
        return words

    def _hint(self) -> str:
        if self.step.secret:
            return "No player sees this throw, or a counter that it sets, until the go ends."
        several = (part.piece.good for part in self.step.throw if part.count > 1)
        ways = {piece.stays_out for piece in several if piece.traits.drawn_from}
        if len(ways) != 1:
            return ""
        return "Without replacement: none is put back." if True in ways else "With replacement: each is put back."

    def _draw(self, picture: PiecePicture) -> None:
        drawn = self.step.throw[:MOST_PICTURED]
        most = MOST_PICTURED // len(drawn)
        picture.show_spread([each for part in drawn for each in _picture(part.piece, min(part.count, most))])


def _picture(piece: PieceDraft, count: int) -> list[Shown]:
    """While its faces make no sense it is drawn covered, as any faces would differ from those that are typed."""
    try:
        typed = piece.read()
    except InputError:
        return picture_of_piece(replace(piece.good, secret=True), count, hidden=True)
    key = key_for(typed, typed.weights) if typed.chances and not typed.axes else []
    return key + picture_of_piece(typed, count)
