"""The step that is shown, as sentences: what is thrown, and a line for each rule."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu, QWidget

from fairgames.common.errors import InputError, Nth
from fairgames.games.custom import limits
from fairgames.games.custom.pieces import PIECE_KINDS
from fairgames.models.rules.custom.as_read import values_as_read
from fairgames.models.rules.custom.builder import NEW_RESULT, NEW_STEP
from fairgames.models.rules.custom.conditions import ConditionDraft
from fairgames.models.rules.custom.game import RuleDraft, StepDraft, Then, ThrowDraft
from fairgames.models.rules.custom.pieces import PieceDraft
from fairgames.models.rules.draft import move
from fairgames.ui.kit.flow import flow
from fairgames.ui.kit.layout import STRETCH, Item, bare, column, frame, row
from fairgames.ui.pieces.kinds import key_for, picture_of_piece
from fairgames.ui.pieces.picture import PiecePicture
from fairgames.ui.pieces.spread import Shown
from fairgames.ui.rules.custom.controls import Chance, menu_button, word
from fairgames.ui.rules.custom.part import THIS_STEP, BuilderState, Part, PartList
from fairgames.ui.rules.custom.sentence import Sentence, reading_shape
from fairgames.ui.rules.rows import PAGE, Pager

MOST_PICTURED = 6


class StepPart(Part):
    """The step that is shown: its throw, its rules, and the buttons that add to it."""

    def set_out(self) -> Sequence[Item]:
        self._pager = Pager("rule", lambda: self.edited.emit(None))
        lines = PartList(self.state, self._numbers, partial(_Line, self.state))
        adder = self.action("Add rule", "Add rule", self._add_rule)
        self.keep_up(lambda: adder.setEnabled(sum(len(each.rules) for each in self.draft.steps) < limits.MOST_RULES))
        first = "The first rule that holds decides."
        order = self.live(lambda: first if self._asking() > 1 else "", "hint", wrap=True)
        more = menu_button("Add…", "Add to the game", self._fill_menu)
        buttons = row(adder, more, (order, 100), STRETCH, self._pager, gap=6)
        throw = self.adopt("throw", _Throw(self.state))
        return throw, self.adopt("rules", lines), buttons

    def _asking(self) -> int:
        return sum(bool(rule.when) for rule in self.step.rules)

    def _numbers(self) -> range:
        count = len(self.step.rules)
        return self._pager.numbers(count + (self._asking() == count))

    def _add_rule(self) -> None:
        place = self.draft.add_rule(self.step)
        self._pager.first = place // PAGE * PAGE
        (asked,) = self.step.rules[place].when
        self.state.focus = f"Rule {place + 1}: {'values' if asked.values else 'reading'}"

    def _fill_menu(self, menu: QMenu) -> None:
        draft, step = self.draft, self.step
        room = len(step.thrown) < limits.MOST_THROWN and len(draft.listed_pieces) < limits.MOST_PIECES
        later = f"Piece {len(step.throw) + 1} thrown"
        self.item(menu, "Another kind of piece in this throw", partial(draft.add_part, step), later, enabled=room)
        self.item(menu, "A score that adds up", partial(draft.add_score, step), "Score: reading", enabled=not step.add)
        self.item(menu, "Another step", self._add_step, focus="Step name", enabled=len(draft.steps) < limits.MOST_STEPS)

    def _add_step(self) -> None:
        self.draft.add_step(self.step)
        self.state.step = len(self.draft.steps) - 1


class _Throw(Part):
    """The sentences that say what a step throws and what it adds to the score."""

    def shape(self) -> object:
        return len(self.step.throw), reading_shape(self.step.add)

    def set_out(self) -> Sequence[Item]:
        words = [each for place in range(len(self.step.throw)) for each in self._part(place)]
        lines: list[Item] = [flow(*words), self.live(self._replacing, "hint", wrap=True)]
        lines.append(self.message(THIS_STEP, "throw"))
        self.gather(THIS_STEP, "throw")
        if add := self.step.add:
            sentence = Sentence(self, lambda: self.step, message := self.message())
            added = sentence.reading("Score", lambda: self.step.add or add, (THIS_STEP, "add"), numeric=True)
            remover = self.action("×", "Add nothing to the score", self._remove_score, "Add rule")
            lines += flow(word("Add"), *added, word("to the score"), remover), message
        picture = PiecePicture("The pieces thrown", lines=5, aspect=2.2)
        self.keep_up(partial(self._draw, picture))
        return [row(column(picture, STRETCH), (column(STRETCH, *lines, STRETCH, gap=4), 1), gap=14)]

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
                lambda: self.draft.piece_options(*here()),
                lambda: here()[1].piece,
                lambda chosen: self.draft.set_piece(*here(), chosen),
            ),
        ]
        if len(self.step.throw) > 1:
            away = f"Remove piece {place + 1}"
            words.append(self.action("×", away, lambda: self.draft.remove_part(*here()), focus="Piece thrown"))
        return words

    def _replacing(self) -> str:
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


class _Line(Part):
    """The sentence of one rule. One past the last rule, it is the "otherwise" that the step lacks."""

    def __init__(self, state: BuilderState, number: int) -> None:
        super().__init__(state)
        self._number = number

    @property
    def _rule(self) -> RuleDraft | None:
        return next(iter(self.step.rules[self._number - 1 :]), None)

    @property
    def _when(self) -> list[ConditionDraft]:
        return rule.when if (rule := self._rule) else []

    @property
    def _name(self) -> str:
        return f"Rule {self._number}" if self._when else "Otherwise"

    @property
    def _last(self) -> bool:
        return not self._when and self._number >= len(self.step.rules)

    def shape(self) -> object:
        return list(map(reading_shape, self._when)), self._last

    def set_out(self) -> Sequence[Item]:
        name, message = self._name, self.message()
        place = THIS_STEP, Nth("rule", self._number)
        words = Sentence(self, lambda: self.step, message).conditions(name, lambda: self._when, place)
        then = self.pick(
            f"{name}: then" if self._when else name,
            lambda: self.draft.then_options(self.step),
            lambda: rule.then if (rule := self._rule) else None,
            self._set_then,
        )
        lead = word("then" if self._when else "Otherwise" if self._number > 1 else "Then")
        words.append(bare(row(lead, then, gap=6)))
        chance = Chance(f"{name}: probability")
        self.keep_up(partial(self._show_chance, chance))
        more = menu_button("…", f"More for rule {self._number}", self._fill_menu)
        remover = self.action("×", f"Remove rule {self._number}", self._remove, focus="Add rule")
        sentence = row((flow(*words), 1), chance, more, remover, gap=4)
        line = frame(column(sentence, self.live(self._as_read, "hint", wrap=True), message, gap=2), "rule", (8, 5))
        for control in (more, remover) if self._last else ():
            policy = control.sizePolicy()
            policy.setRetainSizeWhenHidden(True)
            control.setSizePolicy(policy)
            control.hide()
        return [line]

    def _as_read(self) -> str:
        return ". ".join(filter(None, (values_as_read(each, self.step.thrown) for each in self._when)))

    def _remove(self) -> None:
        self.draft.remove_rule(self.step, self.step.rules[self._number - 1])

    def _set_then(self, chosen: Then | str) -> None:
        self.draft.set_then(self.step, self._rule, chosen)
        if chosen == NEW_STEP:
            self.state.step, self.state.focus = len(self.draft.steps) - 1, "Step name"
        elif chosen == NEW_RESULT:
            self.state.focus, self.state.result_added = f"Result {len(self.draft.listed_results)}", True

    def _show_chance(self, shown: Chance) -> None:
        checks, step, rule = self.state.checks, self.state.step, self._number - 1
        never = "an earlier rule\nalways decides" if checks.is_shadowed(step, rule) else "can never hold"
        chance, out_of = checks.of_rule(step, rule, len(self.step.rules))
        never = never if self._when else "never needed"
        shown.show_chance(chance, never, out_of, waiting=checks.slow, wrong=bool(self._when))

    def _fill_menu(self, menu: QMenu) -> None:
        rules, place = self.step.rules, self._number - 1
        rule, room = rules[place], 0 < len(self._when) < limits.MOST_CONDITIONS
        later = f"{self._name}, condition {len(self._when) + 1}: reading"
        add = partial(self.draft.add_condition, self.step, rule.when)
        self.item(menu, "Add a condition (and)", add, later, enabled=room)
        for text, by in (("Move up", -1), ("Move down", 1)):
            movable = 0 <= place + by < len(rules) and (by < 0 or bool(rules[place + by].when))
            self.item(menu, text, partial(move, rules, rule, by), f"More for rule {self._number + by}", enabled=movable)
