"""The step that is shown, as sentences: what it does, a line for each rule, and what can be added."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QMenu

from fairgames.games.custom import limits
from fairgames.games.custom.steps import StepKind
from fairgames.models.rules.custom import actions, choices, tactics
from fairgames.models.rules.custom.steps import StepDraft
from fairgames.ui.kit.layout import STRETCH, Item, add_submenu, row
from fairgames.ui.rules.custom.controls import menu_button
from fairgames.ui.rules.custom.part import Part, PartList
from fairgames.ui.rules.custom.rule import RuleLine
from fairgames.ui.rules.custom.throw import ThrowPart
from fairgames.ui.rules.rows import Pager


class StepPart(Part):
    """The step that is shown: its throw, its rules, and the buttons that add to it."""

    def set_out(self) -> Sequence[Item]:
        self._pager = Pager("rules", lambda: self.edited.emit(None))
        lines = PartList(self.state, self._numbers, partial(RuleLine, self.state))
        adder = self.action("Add rule", "Add rule", self._add_rule)
        self.keep_up(lambda: adder.setEnabled(sum(len(each.rules) for each in self.draft.steps) < limits.MOST_RULES))
        first = "The first rule that holds decides."
        order = self.live(lambda: first if self._asking() > 1 else "", "hint", wrap=True)
        more = menu_button("Add…", "Add to the game", self._fill_menu)
        buttons = row(adder, more, (order, 100), STRETCH, self._pager, gap=6)
        return self.adopt("throw", ThrowPart(self.state)), self.adopt("rules", lines), buttons

    def _asking(self) -> int:
        return sum(bool(rule.when) for rule in self.step.rules)

    def _numbers(self) -> range:
        count = len(self.step.rules)
        return self._pager.numbers(count + (self._asking() == count and not choices.has_rule_for_each(self.step)))

    def _add_rule(self) -> None:
        place = self.draft.add_rule(self.step)
        self._pager.turn_to(place)
        (asked,) = self.step.rules[place].when
        self.state.focus = f"Rule {place + 1}: {'values' if asked.values else 'reading'}"

    def _fill_menu(self, menu: QMenu) -> None:
        draft, step = self.draft, self.step
        if step.kind is StepKind.THROW:
            room = len(step.thrown) < limits.MOST_THROWN and len(draft.listed_pieces) < limits.MOST_PIECES
            later = f"Piece {len(step.throw) + 1} thrown"
            self.item(menu, "Another kind of piece in this throw", partial(draft.add_part, step), later, enabled=room)
        self.item(
            menu,
            "A running total of the throws",
            partial(draft.add_score, step),
            "Score: reading",
            enabled=not step.add,
        )
        self._step_item(menu, "Another step", partial(draft.add_step, step), "Step name")
        menu.addSeparator()
        self._fill_choices(add_submenu(menu, "A choice for the player"))
        if step.kind is StepKind.THROW:
            hide, named = partial(actions.make_secret, draft, step), f"Counter {len(draft.counters) + 1}: name"
            self.item(menu, "Throw in secret", hide, named, enabled=not step.secret)
        if step.kind in (StepKind.THROW, StepKind.CHOOSE):
            text = "Allow only some throws" if step.throw else "Offer only some options"
            self.item(menu, text, partial(choices.add_limit, draft, step), "Only: values", enabled=not step.only)
        if draft.choice_steps:
            name, room = f"Strategy {len(draft.strategies) + 1}: name", len(draft.strategies) < limits.MOST_STRATEGIES
            self.item(menu, "A strategy of your own", partial(tactics.add_strategy, draft), name, enabled=room)
        menu.addSeparator()
        room, count = len(draft.counters) < limits.MOST_COUNTERS, len(draft.counters) + 1
        remember = partial(actions.remember, draft, step)
        text = f"A counter that remembers this {'choice' if step.options else 'throw'}"
        self.item(menu, text, remember, f"Counter {count}: name", enabled=room)
        plain = partial(actions.add_counter, draft)
        self.item(menu, "A counter of points, lives or turns", plain, f"Counter {count}: name", enabled=room)
        if step.changes:
            check = partial(choices.check_counters, draft, step)
            self._step_item(menu, "A check of the counters, after this step", check, "Rule 1: values")
        board = partial(actions.add_board, draft, step)
        self.item(menu, "A board to move along", board, f"Counter {count}: snakes and ladders", enabled=room)
        more = partial(actions.set_players, draft, draft.players + 1)
        self.item(menu, "Another player", more, enabled=draft.players < limits.MOST_PLAYERS)
        self.item(menu, "A race between the results", self._add_race, "Race", enabled=not draft.racing)

    def _fill_choices(self, menu: QMenu) -> None:
        draft, step = self.draft, self.step
        self._step_item(menu, "Next, such as Roll or Hold", partial(choices.ask_words, draft, step), "Option 1")
        self._step_item(menu, "Next, pick a number or a door", partial(choices.ask_number, draft, step), "Option 1")
        self._step_item(
            menu, "At the start, pick a number, a door or a word", partial(choices.ask_first, draft), "Option 1"
        )
        again, able = partial(choices.add_rethrow, draft, step), choices.can_rethrow(draft, step)
        self._step_item(menu, "Keep any, and throw the rest again", again, "Step name", enabled=able)

    def _step_item(
        self, menu: QMenu, text: str, add: Callable[[], StepDraft], focus: str, enabled: bool = True
    ) -> None:
        room = enabled and len(self.draft.steps) < limits.MOST_STEPS
        self.item(menu, text, lambda: self.show_step(add()), focus, enabled=room)

    def _add_race(self) -> None:
        self.draft.racing = True
