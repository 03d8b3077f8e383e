"""Readings and conditions as the words and controls of a sentence, for any `Part` to set out."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass

from PySide6.QtWidgets import QLabel, QMenu, QWidget

from fairgames.common.errors import InputError, Nth, Place
from fairgames.games.custom.faces import Face
from fairgames.games.custom.readings import KEEPING
from fairgames.games.custom.scope import CHOICE
from fairgames.games.custom.values import Value, number_of
from fairgames.models.rules.custom.asking import possible_in
from fairgames.models.rules.custom.conditions import NUMBER, PHRASES, Asked, ConditionDraft, ReadingDraft, read_reading
from fairgames.models.rules.custom.context import Context
from fairgames.models.rules.custom.one_each import ONE_EACH
from fairgames.models.rules.custom.steps import StepDraft
from fairgames.models.rules.custom.values import Offers, comparisons, faces_in, offers
from fairgames.models.rules.draft import R
from fairgames.ui.kit.answers import answers
from fairgames.ui.rules.cell import DraftField
from fairgames.ui.rules.custom.controls import PastedList, offer_values, word
from fairgames.ui.rules.custom.part import Part

_NO_OFFERS = Offers((), ())
_FORMULA_TIP = (
    "A is the first piece thrown, B the second, and so on. Use +, -, *, / and brackets.\n"
    "You can also use total, highest, lowest, top 2, count 6, score, throws and any counter: total - lowest."
)


@dataclass
class Sentence:
    """A maker of controls in `part` that ask about the throw of `step`, and show their faults in `message`.

    The `reading_shape` of each reading or condition belongs in the shape of `part`.
    """

    part: Part
    step: Callable[[], StepDraft]
    message: QLabel
    role: str = "sentence"
    lead: str = "If"
    removable: bool = False
    """Whether a lone condition can be removed too."""

    def context(self) -> Context:
        return self.part.draft.context(self.step())

    def options(self, reading: ReadingDraft, numeric: bool) -> dict[Asked, str]:
        return self.part.draft.reading_options(self.step(), reading, numeric=numeric)

    def ask(self, reading: ReadingDraft, asked: Asked) -> None:
        self.part.draft.set_reading(self.step(), reading, asked)

    def conditions(self, name: str, when: Callable[[], list[ConditionDraft]], place: Place) -> list[QWidget]:
        """Such as "If the total is 7 and the first die is 1"."""
        words: list[QWidget] = []
        shown, pager = self.part.paged(f"conditions of {name.lower()}", len(when()))
        for index in shown:
            words += self._condition(name, when, index, (*place, Nth("condition", index + 1)))
        return words + pager

    def reading(self, name: str, row: Callable[[], ReadingDraft], place: Place, numeric: bool = False) -> list[QWidget]:
        part = self.part

        def choose(asked: Asked) -> None:
            self.ask(row(), asked)
            if asked[0] in ("formula", NUMBER):
                part.state.focus = f"{name}: {asked[0]}"

        pick = part.pick(
            f"{name}: reading", lambda: self.options(row(), numeric), lambda: row().asked, choose, self.role
        )
        if row().kind in ("count", ONE_EACH):
            faces = self._field(f"{name}: faces counted", row, lambda row: row.text, (*place, "text"), _faces)
            return [pick, faces]
        if row().kind in KEEPING:
            return [pick, self._field(f"{name}: how many", row, lambda row: row.text, (*place, "text"))]
        if row().kind == NUMBER:
            return [pick, self._field(f"{name}: number", row, lambda row: row.text, (*place, "text"))]
        if row().kind == "formula":
            formula = self._field(f"{name}: formula", row, lambda row: row.text, (*place, "text"))
            formula.setToolTip(_FORMULA_TIP)
            return [pick, formula]
        return [pick]

    def _condition(
        self, name: str, when: Callable[[], list[ConditionDraft]], index: int, place: Place
    ) -> list[QWidget]:
        def row() -> ConditionDraft:
            return when()[index]

        called = f"{name}, condition {index + 1}" if index else name
        words = [word("and" if index else self.lead), *self.reading(called, row, place)]
        if row().kind not in PHRASES:
            words.append(word("and the other is" if row().kind == ONE_EACH else "is"))
            words.append(self._field(f"{called}: values", row, lambda row: row.values, (*place, "values"), _values))
        if len(when()) > 1 or self.removable:
            away = f"Remove condition {index + 1} of {name.lower()}"
            words.append(self.part.action("×", away, lambda: when().pop(index), f"{name}: reading"))
        return words

    def _field(
        self,
        name: str,
        row: Callable[[], R],
        field: Callable[[R], str],
        place: Place,
        offered: Callable[[R, Context], Offers] | None = None,
    ) -> DraftField:
        def offer(menu: QMenu, made: DraftField) -> None:
            context = self.context()
            secret = answers().hidden and any(piece.secret for piece in context.thrown)
            offer_values(menu, made, offered(row(), context) if offered and not secret else _NO_OFFERS)

        made = self.part.field(name, row, field, place, self.message, 0, offer=offer if offered else None)
        made.setProperty("role", self.role)
        if offered:
            made.setValidator(PastedList(made))
        return made


def reading_shape(reading: ReadingDraft | None) -> object:
    typed = ("count", "formula", NUMBER, ONE_EACH, *KEEPING)
    return reading and (reading.kind if reading.kind in typed else reading.kind not in PHRASES)


def _faces(reading: ReadingDraft, context: Context) -> Offers:
    found = offers(faces := faces_in(context.thrown))
    found = found._replace(groups=found.groups + (_as_chosen(faces, context) if reading.kind == "count" else ()))
    numbered = reading.kind == "count" and any(piece.numbers for piece in context.thrown)
    return found._replace(names=tuple(context.numbers)) if numbered else found


def _as_chosen(values: Iterable[Value], context: Context) -> tuple[str, ...]:
    """For words that are options too. Numbers have more to offer, under the choice's name."""
    words = {option.key for option in context.options if option.number is None}
    return (CHOICE, f"not {CHOICE}") if any(isinstance(it, Face) and it.key in words for it in values) else ()


def _values(reading: ReadingDraft, context: Context) -> Offers:
    if reading.kind == ONE_EACH:
        return _faces(reading, context)
    with suppress(InputError):
        read = read_reading(*reading.key, context)
        found = offers(values := possible_in(read, context))
        numbered = any(number_of(value) is not None for value in values)
        names = tuple(name for name in context.numbers if numbered and name != read.text)
        chosen = _as_chosen(values, context) if read.kind == "piece" else ()
        return Offers(found.single, found.groups + comparisons(read, context.thrown) + chosen, names)
    return _NO_OFFERS
