"""The game's pieces: their faces and weights, and when asked for, their names, putting back and secrecy."""

from collections.abc import Callable, Sequence
from functools import partial
from textwrap import shorten

from PySide6.QtWidgets import QLabel, QWidget

from fairgames.common.errors import InputError, Nth
from fairgames.common.numbers import write_number
from fairgames.common.words import capitalized
from fairgames.games.custom import limits
from fairgames.games.custom.pieces import EACH_DRAW, EACH_GO, PEGS, PIECE_KINDS, Piece
from fairgames.games.custom.weights import step_weight
from fairgames.models.rules.custom import pieces
from fairgames.models.rules.custom.as_read import faces_as_read, the_rest, words_among_numbers
from fairgames.models.rules.custom.pieces import PieceDraft
from fairgames.models.rules.devices import COLOURS
from fairgames.models.rules.draft import Binding, NamedDraft
from fairgames.sheets.words.names import is_sole_among, name_among
from fairgames.ui.kit.answers import answers
from fairgames.ui.kit.flow import flow
from fairgames.ui.kit.layout import STRETCH, Item, bare, column, frame, row
from fairgames.ui.kit.text import label
from fairgames.ui.rules.custom.controls import PastedList
from fairgames.ui.rules.custom.part import BuilderState, Part
from fairgames.ui.rules.custom.table import TableForm
from fairgames.ui.rules.form import Form, offering
from fairgames.ui.rules.rows import Rows

_SIDES = ("1-4", "1-6", "1-8", "1-10", "1-12", "1-20", "0-9", "1-100")


class PiecesPart(Part):
    """The pieces of the step that is shown, and any that no step throws."""

    def shape(self) -> object:
        return self._shown()

    def set_out(self) -> Sequence[Item]:
        listed = self._shown()
        shown, pager = self.paged("pieces", len(listed))
        cards: list[Item] = [row(STRETCH, *pager)] if pager else []
        for place in shown:
            number, piece = listed[place]
            cards.append(frame(column(self.adopt(str(number), _Piece(self.state, piece, number)))))
        return cards

    def _shown(self) -> list[tuple[int, PieceDraft]]:
        steps = self.draft.steps
        here = {part.piece for part in steps[self.state.step].throw}
        elsewhere = {part.piece for step in steps for part in step.throw} - here
        return [each for each in enumerate(self.draft.listed_pieces, 1) if each[1] not in elsewhere]


class _Piece(Part):
    """The form of one piece."""

    def __init__(self, state: BuilderState, piece: PieceDraft, number: int) -> None:
        super().__init__(state)
        self._piece, self._place = piece, Nth("piece", number)
        self._traits, self._words = PIECE_KINDS[piece.kind], pieces.PIECE_WORDS[piece.kind]
        kin = [each for each in self.draft.listed_pieces if each.kind == piece.kind].index(piece)
        self._name = f"{self._traits.label} {kin + 1}" if kin else self._traits.label
        self._key = ("piece", number)
        if piece.secret or piece.put_back != (EACH_GO if self._traits.drawn_from else EACH_DRAW):
            state.opened.add(self._key)

    def shape(self) -> object:
        piece = self._piece
        return self._key in self.state.opened, piece.weighted, piece.table, self._covered(), self.draft.is_thrown(piece)

    def follow(self, written: object = None) -> None:
        self.draft.follow_piece(self._piece)

    def set_out(self) -> Sequence[Item]:
        piece, opened = self._piece, self._key in self.state.opened
        head: list[Item] = [column(self.live(self._heading, "heading"), STRETCH)]
        faces: list[Item] = []
        if self._covered():
            faces = [label("What it holds is hidden with the answers.", "hint", wrap=True)]
        elif self._traits.cards and not opened and piece.good.contents == self._traits.usual:
            faces = [label("The usual 52. A jack counts 11, a queen 12, a king 13 and an ace 14.", "hint", wrap=True)]
        else:
            faces = self._faces()
        if not self._traits.luck:
            faces.append(label("Guess or count how often each happens. The odds are estimates.", "hint", wrap=True))
            tried = self.tick("These are counts from a real trial", Binding(piece, lambda piece: piece.tried))
            faces.append(row(tried, STRETCH))
        toggle = partial(self.state.opened.symmetric_difference_update, {self._key})
        options = self.action("Options", f"{self._name}: options", toggle)
        options.setCheckable(True)
        options.setChecked(opened)
        buttons = [options]
        if not self.draft.is_thrown(piece):
            faces.append(label("No step throws this.", tone="loss"))
            buttons.append(self.action("Remove", f"{self._name}: remove", partial(self.draft.pieces.remove, piece)))
        top = row(*head, (column(*faces, gap=4), 1), column(*buttons, STRETCH), gap=14)
        return [top, *(self._options() if opened else ())]

    def _covered(self) -> bool:
        return bool(self._piece.secret) and answers().hidden

    def _heading(self) -> str:
        throws, piece = self.draft.throws, self._piece.good
        if is_sole_among(throws, piece):
            return self._traits.label
        return shorten(capitalized(name_among(throws, piece).removeprefix("the ")), 24, placeholder="…")

    def _faces(self) -> list[Item]:
        piece, words = self._piece, self._words
        if piece.kind == PEGS:
            return self._pegs()
        if piece.table:
            table = TableForm(self.state, piece.table, self._name, (self._place, "faces"))
            return [self.adopt("faces", table), self.live(self._weights_hint, "hint", wrap=True)]
        if piece.weighted:
            headings, sizes = (words.weight, words.face.capitalize()), (1, limits.MOST_FACES)
            place = (self._place, "faces")
            rows = Rows(words.face, piece.faces, headings, self._face_row, piece.add_face, sizes, place=place)
            self.keep_up(lambda: rows.show_heading("Probability" if piece.has_chances() else words.weight))
            told = self.live(partial(self._as_read, words_among_numbers), "hint", wrap=True)
            hint = self.live(self._weights_hint, "hint", wrap=True)
            return [row(self.adopt("faces", rows), STRETCH), *self._total(), hint, told]
        message = self.message()
        text, offer = Binding(piece, lambda piece: piece.listed), None if self._traits.cards else offering(_SIDES)
        listed = self.cell(f"{self._name}: faces", text, (self._place, "faces"), message, -16, offer=offer)
        self.gather(self._place, "faces")
        listed.setToolTip("Numbers, ranges or words, with commas between: 1-6, or win, lose x9, or win 20%, lose 80%")
        listed.setValidator(PastedList(listed))
        listed.reading.setWordWrap(True)
        self.keep_up(lambda: listed.show_reading(self._as_read(faces_as_read)))
        return [row(label("Holds" if self._traits.drawn_from else "Faces"), listed), listed.reading, message]

    def _pegs(self) -> list[Item]:
        message, text = self.message(), Binding(self._piece, lambda piece: piece.rows)
        rows = self.cell(f"{self._name}: rows of pegs", text, (self._place, "rows"), message, 4)
        told = "The ball bounces left or right at each peg, and lands in a slot from 0 to {}."
        hint = self.live(partial(self._as_read, lambda piece: told.format(piece.rows)), "hint", wrap=True)
        return [row(label("Rows of pegs"), rows, STRETCH), hint, message]

    def _total(self) -> list[Item]:
        piece, message = self._piece, self.message()
        text = Binding(piece, lambda piece: piece.total)
        total = self.cell(f"{self._name}: in all", text, (self._place, "total"), message, 8)
        line = bare(row(label("In all"), total, STRETCH, gap=6))
        self.keep_up(lambda: line.setVisible(piece.takes_total()))
        return [line, message]

    def _weights_hint(self) -> str:
        if (rest := self._piece.rest_count()) is not None:
            return f"The rest is {write_number(rest)}."
        if self._piece.has_chances():
            stays_out = self._piece.put_back != EACH_DRAW
            if stays_out and self._piece.takes_total():
                return "Type how many there are in all, or set Put back under Options."
            return "To use probabilities, set Put back under Options." if stays_out else self._as_read(the_rest)
        plain = self._traits.drawn_from or self._piece.table
        return "" if plain else f"Or type probabilities: 2/3, {write_number(0.6)}, 20%, the rest."

    def _as_read(self, tell: Callable[[Piece], str]) -> str:
        try:
            return tell(self._piece.read())
        except InputError:
            return ""

    def _face_row(self, rows: Form, face: NamedDraft, number: int, message: QLabel) -> list[QWidget]:
        place, called = (self._place, "faces", Nth("face", number)), f"{self._name}: {self._words.face} {number}"
        text, count = face.bindings()
        name = rows.cell(called, text, (*place, "name"), message, 14, offer=offering(COLOURS))
        weight = f"{called}: {self._words.weight.lower()}"
        return [rows.cell(weight, count, (*place, "number"), message, 6, step=step_weight), name]

    def _options(self) -> list[Item]:
        piece, message = self._piece, self.message()
        name = self.cell(
            f"{self._name}: name", Binding(piece, lambda piece: piece.name), (self._place, "name"), message, 14
        )
        controls: list[QWidget] = [label("Name"), name]
        if self._traits.drawn_from:
            way, options = Binding(piece, lambda piece: piece.put_back), partial(self.draft.put_back_options, piece)
            put_back = self.pick(f"{self._name}: put back", options, way.get, way.set, "")
            controls.append(bare(row(label("Put back"), put_back, gap=6)))
        has_faces = not self._covered() and piece.kind != PEGS
        if has_faces and not piece.table:
            rows = "Give how many of each" if self._traits.drawn_from else "Give each face a weight"
            listed = "Type them as a list" if self._traits.drawn_from else "Type the faces as a list"
            text = listed if piece.weighted else rows
            controls.append(switch := self.action(text, f"{self._name}: {text.lower()}", piece.switch_form))
            self.keep_up(lambda: switch.setEnabled(piece.can_switch_form()))
        if has_faces and (piece.table or not self._traits.usual):
            text = "Keep only the rows" if piece.table else "Make it a two-way table"
            controls.append(self.action(text, f"{self._name}: {text.lower()}", piece.switch_table))
        secret = self.tick("Secret: hide its contents with the answers", Binding(piece, lambda piece: piece.secret))
        return [flow(*controls), message, row(secret, STRETCH)]
