"""The sentence of one rule: what it asks, what it does to the counters and the turn, and what follows."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QLabel, QMenu, QWidget

from fairgames.common.errors import Nth, Place
from fairgames.games.custom import limits
from fairgames.models.rules.custom import actions, thens
from fairgames.models.rules.custom.as_read import amounts_as_read, changes_as_read, values_as_read
from fairgames.models.rules.custom.builder import NEW_RESULT
from fairgames.models.rules.custom.conditions import ConditionDraft
from fairgames.models.rules.custom.counters import ChangeDraft, Verb
from fairgames.models.rules.custom.steps import RuleDraft, StepDraft
from fairgames.models.rules.draft import move
from fairgames.ui.kit.flow import flow
from fairgames.ui.kit.layout import Item, bare, column, frame, row
from fairgames.ui.rules.custom.controls import Chance, menu_button, word
from fairgames.ui.rules.custom.part import THIS_STEP, BuilderState, Part
from fairgames.ui.rules.custom.sentence import Sentence, reading_shape

_HALF = 2
_VERBS = {verb: verb.value for verb in Verb}


class RuleLine(Part):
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
    def _changes(self) -> list[ChangeDraft]:
        return rule.changes if (rule := self._rule) else []

    @property
    def _passes(self) -> bool:
        return rule.passes if (rule := self._rule) else False

    @property
    def _name(self) -> str:
        return f"Rule {self._number}" if self._when else "Otherwise"

    @property
    def _last(self) -> bool:
        return not self._when and self._number >= len(self.step.rules)

    def shape(self) -> object:
        changes = [(each.verb, reading_shape(each.amount)) for each in self._changes]
        return list(map(reading_shape, self._when)), changes, self._passes, self._last

    def set_out(self) -> Sequence[Item]:
        name, message = self._name, self.message()
        place = THIS_STEP, Nth("rule", self._number)
        words = Sentence(self, lambda: self.step, message).conditions(name, lambda: self._when, place)
        then = self.pick(
            f"{name}: then" if self._when else name,
            lambda: thens.options(self.draft, self.step, self._rule),
            lambda: rule.then if (rule := self._rule) else None,
            self._set_then,
        )
        clauses = [self._change(index, place, message) for index in range(len(self._changes))]
        if self._passes:
            keep = self.action("×", f"{name}: do not pass the turn", self._keep_turn, then.accessibleName())
            clauses.append([word("pass the turn"), keep])
        lead = "then" if self._when else "Otherwise" if self._number > 1 else "Then"
        ending: list[QWidget] = [then]
        for index, clause in enumerate([*clauses, ending]):
            # With large text, a change may have to break in two.
            joining = self.live(self._joining, "sentence") if index and clause is ending else None
            halves = [joining or word("and" if index else lead), *clause[:_HALF]], clause[_HALF:]
            words += (bare(row(*half, gap=6)) for half in halves if half)
        self.message_at(message, *place)
        chance = Chance(f"{name}: probability")
        self.keep_up(partial(self._show_chance, chance))
        more = menu_button("…", f"More for rule {self._number}", self._fill_menu)
        remover = self.action("×", f"Remove rule {self._number}", self._remove, focus="Add rule")
        sentence = row((flow(*words), 1), chance, more, remover, gap=4)
        offer = self.counter_offer(lambda: [*self._when, *(change.amount for change in self._changes)])
        line = frame(
            column(sentence, self.live(self._as_read, "hint", wrap=True), message, offer, gap=2), "rule", (8, 5)
        )
        for control in (more, remover) if self._last else ():
            policy = control.sizePolicy()
            policy.setRetainSizeWhenHidden(not clauses)
            control.setSizePolicy(policy)
            control.hide()
        return [line]

    def _change(self, index: int, within: Place, message: QLabel) -> list[QWidget]:
        """Such as "add the die to turn"."""
        name, place = f"{self._name}, change {index + 1}", (*within, Nth("change", index + 1))

        def change() -> ChangeDraft:
            return self._changes[index]

        def set_counter(chosen: actions.Changed) -> None:
            actions.set_counter(self.draft, change(), chosen)
            if isinstance(chosen, actions.NewCounter):
                self.state.focus = f"Counter {len(self.draft.counters)}: name"

        verb = self.pick(f"{name}: verb", lambda: _VERBS, lambda: change().verb, lambda it: _set_verb(change(), it))
        counter = self.pick(
            f"{name}: counter",
            lambda: actions.counter_options(self.draft, self._changes, change()),
            lambda: (change().counter, change().other),
            set_counter,
        )
        amount = Sentence(self, lambda: self.step, message).reading(name, lambda: change().amount, place, numeric=True)
        remover = self.action("×", f"Remove {name.lower()}", lambda: self._changes.pop(index), "Add rule")
        if change().verb is Verb.SET:
            return [verb, counter, word("to"), *amount, remover]
        return [verb, *amount, word("to" if change().verb is Verb.ADD else "from"), counter, remover]

    def _joining(self) -> str:
        return "and" if self._rule and isinstance(self._rule.then, StepDraft) else "and end in"

    def _keep_turn(self) -> None:
        self.step.rules[self._number - 1].passes = False

    def _as_read(self) -> str:
        context = self.draft.context(self.step)
        said = [*(values_as_read(each, context) for each in self._when), changes_as_read(self._changes)]
        return ". ".join(dict.fromkeys(filter(None, [*said, amounts_as_read(self._changes, context)])))

    def _remove(self) -> None:
        self.draft.remove_rule(self.step, self.step.rules[self._number - 1])

    def _set_then(self, chosen: thens.Chosen) -> None:
        draft = self.draft
        steps, counters, changes = set(draft.steps), len(draft.counters), len(self._changes)
        thens.choose(draft, self.step, self._rule, chosen)
        if made := next((step for step in draft.steps if step not in steps), None):
            self.show_step(made)
            self.state.focus = "Option 1" if made.options else "Step name" if made.throw else "Rule 1: values"
        elif chosen == NEW_RESULT:
            self.state.focus, self.state.result_added = f"Result {len(draft.listed_results)}", True
        elif len(draft.counters) > counters:
            self.state.focus = f"Counter {len(draft.counters)}: name"
        elif len(self._changes) > changes:
            self.state.focus = f"{self._name}, change {len(self._changes)}: counter"

    def _show_chance(self, shown: Chance) -> None:
        checks, step, rule = self.state.checks, self.state.step, self._number - 1
        never = "an earlier rule\nalways decides" if checks.is_shadowed(step, rule) else "can never hold"
        chance, out_of = checks.of_rule(step, rule, len(self.step.rules))
        never, avoided = never if self._when else "never needed", checks.avoided(step, rule)
        shown.show_chance(chance, avoided or never, out_of, waiting=checks.slow, wrong=bool(self._when) and not avoided)

    def _fill_menu(self, menu: QMenu) -> None:
        rules, place = self.step.rules, self._number - 1
        rule, room = rules[place], 0 < len(self._when) < limits.MOST_CONDITIONS
        later = f"{self._name}, condition {len(self._when) + 1}: reading"
        add = partial(self.draft.add_condition, self.step, rule.when)
        self.item(menu, "Add a condition (and)", add, later, enabled=room)
        for text, by in (("Move up", -1), ("Move down", 1)):
            movable = 0 <= place + by < len(rules) and (by < 0 or bool(rules[place + by].when))
            self.item(menu, text, partial(move, rules, rule, by), f"More for rule {self._number + by}", enabled=movable)


def _set_verb(change: ChangeDraft, verb: Verb) -> None:
    change.verb = verb
