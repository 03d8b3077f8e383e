"""The strategies of a game that has a choice, as sentences, each with how well it does."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QLabel, QMenu, QWidget

from fairgames.common.errors import Nth
from fairgames.common.words import isolated
from fairgames.games.custom import limits
from fairgames.games.custom.strategies import BEST, RANDOM
from fairgames.models.rules.custom import asking, tactics
from fairgames.models.rules.custom.conditions import Asked, ReadingDraft
from fairgames.models.rules.custom.context import Context
from fairgames.models.rules.custom.steps import ResultDraft, StepDraft
from fairgames.models.rules.custom.strategies import LineDraft, StrategyDraft
from fairgames.models.rules.draft import move
from fairgames.ui.kit.answers import answers
from fairgames.ui.kit.flow import flow
from fairgames.ui.kit.layout import STRETCH, Item, column, frame, row
from fairgames.ui.kit.text import label, named, show_text
from fairgames.ui.rules.cell import DraftField
from fairgames.ui.rules.custom.controls import PastedList, menu_button, offer_values, word
from fairgames.ui.rules.custom.part import BuilderState, OptionalPart, Part, PartList
from fairgames.ui.rules.custom.sentence import Sentence, reading_shape
from fairgames.ui.rules.form import HIDDEN
from fairgames.ui.rules.rows import Pager

STRATEGIES_SHOWN, LINES_SHOWN = 4, 8
_LINES_OF_A_NEW_STRATEGY = 9


class StrategiesPart(OptionalPart):
    """Best and Random, and the user's own strategies."""

    def shape(self) -> object:
        return bool(self.draft.choice_steps) and self.draft.players

    def set_out_in_full(self) -> Sequence[Item]:
        state, draft = self.state, self.draft
        adder = self.action("Add strategy", "Add strategy", self._add)
        self.keep_up(lambda: adder.setEnabled(len(self.draft.strategies) < limits.MOST_STRATEGIES))
        measure = self.live(lambda: state.checks.measure, "hint", wrap=True)
        self._pager = Pager("strategies", lambda: self.edited.emit(None), STRATEGIES_SHOWN)
        lines: list[Item] = [row(label("Strategies", "heading"), (measure, 100), STRETCH, self._pager, adder)]
        built_in: list[QWidget] = []
        for name in (BEST, RANDOM) if draft.players <= 2 else (RANDOM,):
            built_in += label(name), _figure(self, name, partial(str, name))
        if draft.players == 1:
            built_in += label("Aim for"), self.pick("Aim", self._aims, lambda: self.draft.aim, self._set_aim, "")
        own = PartList(state, self._numbers, partial(_Strategy, state))
        self.message_at(message := self.message("aim"), "strategies")
        lines += flow(*built_in, gap=10), self.adopt("strategies", own), message
        return [frame(column(*lines, gap=4))]

    def _numbers(self) -> range:
        count = len(self.draft.strategies)
        if self.state.focus == f"Strategy {count}: name":
            self._pager.turn_to(count - 1)
        return self._pager.numbers(count)

    def _add(self) -> None:
        tactics.add_strategy(self.draft)
        self.state.focus = f"Strategy {len(self.draft.strategies)}: name"
        self.state.lines_wanted = _LINES_OF_A_NEW_STRATEGY

    def _aims(self) -> dict[ResultDraft | str | None, str]:
        return tactics.aim_options(self.draft, money=bool((rules := self.state.checks.rules) and rules.has_money))

    def _set_aim(self, aim: ResultDraft | str | None) -> None:
        self.draft.aim = aim


class _Strategy(Part):
    """The form of the strategy that has this number."""

    def __init__(self, state: BuilderState, number: int) -> None:
        super().__init__(state)
        self._number = number

    def _strategy(self) -> StrategyDraft:
        return self.draft.strategies[self._number - 1]

    def set_out(self) -> Sequence[Item]:
        name, place, message = f"Strategy {self._number}", Nth("strategy", self._number), self.message()
        called = self.field(f"{name}: name", self._strategy, lambda it: it.name, (place, "name"), message, -12)
        adder = self.action("Add line", f"{name}: add line", self._add_line)
        self.keep_up(lambda: adder.setEnabled(len(self._strategy().lines) < limits.MOST_STRATEGY_LINES))
        remover = self.action("×", f"Remove {name.lower()}", self._remove, "Add strategy")
        self._pager = Pager(f"lines of {name.lower()}", lambda: self.edited.emit(None), LINES_SHOWN)
        figure = _figure(self, name, lambda: self._strategy().name.strip())
        top = row((called, 1), figure, self._pager, adder, remover, gap=6)
        make = partial(_Line, self.state, self._number)
        lines = PartList(self.state, lambda: self._pager.numbers(len(self._strategy().lines)), make)
        rest = "Any other choice is made at random."
        hint = self.live(
            lambda: "" if tactics.always_decides(self.draft, self._strategy()) else rest, "hint", wrap=True
        )
        return [frame(column(top, message, self.adopt("lines", lines), hint, gap=4), "rule", (8, 5))]

    def _add_line(self) -> None:
        place = tactics.add_line(self.draft, self._strategy())
        self._pager.turn_to(place)
        self.state.focus = f"Strategy {self._number}, line {place + 1}: choose"

    def _remove(self) -> None:
        self.draft.strategies.remove(self._strategy())


class _Line(Part):
    """One sentence of a strategy, such as "Choose Hold when turn is 20 or more"."""

    def __init__(self, state: BuilderState, strategy: int, number: int) -> None:
        super().__init__(state)
        self._strategy, self._number = strategy, number
        self._name = f"Strategy {strategy}, line {number}"

    @property
    def _lines(self) -> list[LineDraft]:
        return self.draft.strategies[self._strategy - 1].lines

    def _line(self) -> LineDraft:
        return self._lines[self._number - 1]

    def _step(self) -> StepDraft:
        return self.draft.step_of_line(self._line())

    def shape(self) -> object:
        return list(map(reading_shape, self._line().when)), len(self.draft.choice_steps) > 1

    def set_out(self) -> Sequence[Item]:
        name, message = self._name, self.message()
        place = Nth("strategy", self._strategy), Nth("line", self._number)

        def offer(menu: QMenu, field: DraftField) -> None:
            offer_values(menu, field, tactics.offers_at(self.draft, self._step()))

        choose = self.field(
            f"{name}: choose", self._line, lambda it: it.choose, (*place, "choose"), message, 0, None, offer
        )
        choose.setProperty("role", "sentence")
        choose.setValidator(PastedList(choose))
        sentence = _LineSentence(self, self._step, message, lead="when", removable=True)
        words: list[QWidget] = [self.live(self._lead, "sentence"), choose]
        words += sentence.conditions(name, lambda: self._line().when, place)
        if len(self.draft.choice_steps) > 1:
            at = self.pick(f"{name}: step", self._steps, lambda: self._line().step, self._set_step)
            words += word("at"), at
        self.message_at(message, *place)
        more = menu_button("…", f"More for {name.lower()}", self._fill_menu)
        adder = f"Strategy {self._strategy}: add line"
        remover = self.action("×", f"Remove {name.lower()}", lambda: self._lines.remove(self._line()), adder)
        return row((flow(*words), 1), more, remover, gap=4), message

    def _lead(self) -> str:
        line, keeps = self._line(), self._step().rethrow
        if not line.when and any(each.step is line.step for each in self._lines[: self._number - 1]):
            return "Otherwise keep" if keeps else "Otherwise choose"
        return "Keep" if keeps else "Choose"

    def _steps(self) -> dict[StepDraft | None, str]:
        steps = [*self.draft.choice_steps, self._line().step]
        return {None: "any step", **{step: isolated(step.name) for step in steps if step}}

    def _set_step(self, step: StepDraft | None) -> None:
        tactics.set_step(self.draft, self._line(), step)

    def _fill_menu(self, menu: QMenu) -> None:
        lines, line = self._lines, self._line()
        later = f"{self._name}, condition {len(line.when) + 1}: reading" if line.when else f"{self._name}: reading"
        add, room = partial(tactics.add_condition, self.draft, line), len(line.when) < limits.MOST_CONDITIONS
        self.item(menu, "Add a condition (and)" if line.when else "Add a condition (when)", add, later, enabled=room)
        for text, by in (("Move up", -1), ("Move down", 1)):
            moved = f"More for strategy {self._strategy}, line {self._number + by}"
            self.item(menu, text, partial(move, lines, line, by), moved, enabled=0 < self._number + by <= len(lines))


class _LineSentence(Sentence):
    """A maker of a strategy's conditions, which are read before the choice and never read a secret."""

    def context(self) -> Context:
        return self.part.draft.context(self.step(), inside=False)

    def options(self, reading: ReadingDraft, numeric: bool) -> dict[Asked, str]:
        step = self.step()
        thrown = self.part.draft.context(step, inside=False).thrown
        offered = [*tactics.open_readings(self.part.draft, step), reading.asked]
        return {asked: asking.words_for(asked, thrown) for asked in offered}

    def ask(self, reading: ReadingDraft, asked: Asked) -> None:
        asking.ask(reading, asked, self.context())


class PlayedByPart(OptionalPart):
    """The strategy under which the page's chances hold."""

    def shape(self) -> object:
        return bool(self.draft.choice_steps) and self.draft.players

    def set_out_in_full(self) -> Sequence[Item]:
        checks = self.state.checks

        def options() -> dict[str, str]:
            return {name: isolated(name) for name in checks.strategies}

        def followed(player: int) -> str:
            return checks.playing[player] if player < len(checks.playing) else ""

        who = "the player follows" if self.draft.players == 1 else "player 1 follows"
        parts: list[QWidget] = [label("These chances are for when", "hint")]
        for player in range(self.draft.players):
            name = f"Chances under: player {player + 1}" if player else "Chances under"
            parts.append(label("against" if player else who, "hint"))
            parts.append(self.pick(name, options, partial(followed, player), partial(checks.play_by, player), ""))
        best = "Best makes the best choice every time. Of equally good ones, it takes the first."
        return [flow(*parts, gap=4), self.live(lambda: best if BEST in checks.playing else "", "hint", wrap=True)]


def _figure(part: Part, name: str, strategy: Callable[[], str]) -> QLabel:
    made = named(label(role="strong"), f"{name}: how it does")
    part.keep_up(lambda: show_text(made, HIDDEN if answers().hidden else part.state.checks.of_strategy(strategy())))
    return made
