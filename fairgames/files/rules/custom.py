"""A custom game in a rules file. A name may be typed in any case wherever it is referred to."""

from collections.abc import Iterable

from msgspec import field, json

from fairgames.common.errors import Nth, RulesError, at
from fairgames.common.money import Currency
from fairgames.common.names import same_name
from fairgames.files.rules.counters import read_counters, write_counter
from fairgames.files.rules.heading import FileHeading
from fairgames.files.rules.items import attached_tables, attachment, read_items
from fairgames.files.rules.pieces import plainly, read_pieces, write_piece
from fairgames.files.tables import (
    MEGABYTE,
    Number,
    Shape,
    Table,
    exact,
    given,
    read_cents,
    read_counts,
    read_each,
    read_whole,
    shaped,
    write_cents,
)
from fairgames.games.custom.expressions import Expression, read_expression, write_expression
from fairgames.games.custom.faces import write_list, write_names
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.limits import MOST_MONEY, MOST_QUESTIONS
from fairgames.games.custom.notation import decimal_text
from fairgames.games.custom.questions import Event, Question
from fairgames.games.custom.readings import Reading
from fairgames.games.custom.results import NOTHING, UNFINISHED, Result
from fairgames.games.custom.steps import Condition, Rule, Step, read_options
from fairgames.games.custom.strategies import Strategy, StrategyLine
from fairgames.games.custom.values import Values
from fairgames.games.items import Item

_Values = Number | list[Number]
_When = dict[str, _Values]
_Setting = Number | bool


class _Rule(Shape, kw_only=True):
    """One of a step's `rules`."""

    when: _When | list[_When] = field(default_factory=dict)
    set: dict[str, Number] = field(default_factory=dict)
    next: bool = False
    then: str


class _Step(Shape, kw_only=True):
    """One of the `[[steps]]`."""

    name: str = ""
    throw: dict[str, Number] | None = None
    choose: str | list[Number] | None = None
    rethrow: bool = False
    only: _When | list[_When] = field(default_factory=dict)
    secret: bool = False
    add: str | int | None = None
    rules: list[_Rule]


class _Result(Shape, kw_only=True):
    """An entry of `[results]`."""

    pays: Number = 0
    by: str | None = None
    each: Number = 0
    prizes: dict[str, Number] = field(default_factory=dict)
    wins: str = ""


class _Line(Shape, kw_only=True):
    """A line of an entry of `[strategies]`."""

    step: str = ""
    when: _When | list[_When] = field(default_factory=dict)
    choose: _Values


class _Event(Shape, kw_only=True):
    """An entry of `[events]`."""

    step: str = ""
    when: _When | list[_When] = field(default_factory=dict)


class _Question(Shape, kw_only=True):
    """One of the `[[questions]]`."""

    ask: str = ""
    given: str = ""
    mean: str | None = None


class _File(FileHeading, kw_only=True):
    """The top level of the file."""

    about: str = ""
    price: Number = 0
    hide_answers: bool = False
    players: Number = 1
    aim: str = ""
    race: Number = 0
    counters: dict[str, object] = field(default_factory=dict)
    pieces: dict[str, object] = field(default_factory=dict)
    steps: list[_Step]
    results: dict[str, object] = field(default_factory=dict)
    strategies: dict[str, object] = field(default_factory=dict)
    events: dict[str, object] = field(default_factory=dict)
    questions: list[_Question] = field(default_factory=list)
    items: dict[str, object] = field(default_factory=dict)
    stall: dict[str, _Setting | dict[str, _Setting | dict[str, _Setting]]] | None = None


class _Names:
    """Names, looked up in any case. One that is not there is left as typed, for the game to refuse."""

    def __init__(self, names: Iterable[str]) -> None:
        self._spelt = {same_name(name): name.strip() for name in names}

    def learn(self, names: Iterable[str]) -> list[str]:
        """Add those that are new, and give them."""
        return [
            self._spelt.setdefault(same_name(name), name.strip())
            for name in names
            if same_name(name) not in self._spelt
        ]

    def __call__(self, typed: str) -> str:
        return self._spelt.get(same_name(typed), typed.strip())

    def counted(self, table: dict[str, Number], key: str) -> tuple[tuple[str, int], ...]:
        return tuple((self(name), count) for name, count in read_counts(table, key))


def read_custom(table: Table) -> CustomGame:
    file = shaped(table, _File)
    currency = file.money()
    price, pieces = read_cents(file.price, currency, "price", MOST_MONEY), read_pieces(file.pieces)
    for key in ("steps", "counters", "strategies", "events", "questions"):
        if len(json.encode(table.get(key))) > MEGABYTE // 4:
            raise RulesError(f"The {key} take over 250 KB, which is the limit.", key)
    steps = _read_steps(file)
    results, items = _read_results(file, currency)
    attached = attachment(items, file.stall)
    title, about = file.title.strip() or "Custom game", " ".join(file.about.split())
    step_names = _Names(step.name for step in steps)
    events = _read_events(file, step_names)
    names = [NOTHING, UNFINISHED, *(result.name for result in results), *(event.name for event in events)]
    questions = read_each(file.questions[: MOST_QUESTIONS + 1], "question", lambda it: _read_question(it, names))
    return CustomGame(
        title,
        pieces,
        steps,
        results,
        price,
        currency,
        about,
        file.hide_answers,
        attached,
        events,
        questions,
        read_counters(file.counters),
        read_whole(file.players, "players"),
        _read_strategies(file, step_names),
        _Names(names)(file.aim),
        read_whole(file.race, "race"),
    )


def _read_steps(file: _File) -> tuple[Step, ...]:
    names = [step.name.strip() or f"Step {number}" for number, step in enumerate(file.steps, 1)]
    pieces, targets = _Names(file.pieces), _Names([NOTHING, *file.results, *names])
    steps = []
    for number, (name, step) in enumerate(zip(names, file.steps, strict=True), 1):
        with at(Nth("step", number)):
            rules = read_each(step.rules, "rule", lambda rule: _read_rule(rule, targets))
            if step.throw == {}:
                raise RulesError("A throw needs at least one piece.", "throw")
            throw, add = pieces.counted(step.throw or {}, "throw"), _reading(step.add, "add")
            options, only = _read_options(step.choose), _read_when(step.only, "only")
            steps.append(Step(name, throw, rules, add, options, only, step.rethrow, step.secret))
    return tuple(steps)


def _read_rule(rule: _Rule, targets: _Names) -> Rule:
    sets = []
    for name, value in rule.set.items():
        with at("set", name[:40]):
            sets.append((name, Reading(decimal_text(exact(value)) if isinstance(value, float) else str(value))))
    return Rule(_read_when(rule.when), targets(rule.then), tuple(sets), rule.next)


def _read_options(choose: str | list[Number] | None) -> tuple[str, ...]:
    with at("choose"):
        if isinstance(choose, str):
            return read_options(choose)
        if choose == []:
            raise RulesError("List the options, such as Roll and Hold.")
        return tuple(str(option).strip() for option in choose or ())


def _read_strategies(file: _File, steps: _Names) -> tuple[Strategy, ...]:
    def read(table: object) -> StrategyLine:
        line = shaped(table, _Line)
        with at("choose"):
            choose = _read_values(line.choose)
        return StrategyLine(choose, _read_when(line.when), steps(line.step) or None)

    strategies = []
    for name, lines in file.strategies.items():
        with at("strategies", name[:40]):
            if not isinstance(lines, list | dict):
                raise RulesError('Write a strategy as [{ when = { turn = "20+" }, choose = "Hold" }].')
            strategies.append(
                Strategy(name.strip(), read_each(lines if isinstance(lines, list) else [lines], "line", read))
            )
    return tuple(strategies)


def _read_values(values: _Values) -> Values:
    return Values(", ".join(map(str, values)) if isinstance(values, list) else str(values))


def _read_when(when: _When | list[_When], key: str = "when") -> tuple[Condition, ...]:
    conditions = []
    for part in when if isinstance(when, list) else [when]:
        for reading, values in part.items():
            with at(key, reading[:40]):
                conditions.append(Condition(Reading(reading), _read_values(values)))
    return tuple(conditions)


def _read_events(file: _File, steps: _Names) -> tuple[Event, ...]:
    events = []
    for name, table in file.events.items():
        with at("events", name[:40]):
            if not isinstance(table, dict):
                raise RulesError('Write an event as { when = { total = "even" } }.')
            event = shaped(table, _Event)
            events.append(Event(name.strip(), _read_when(event.when), steps(event.step) or None))
    return tuple(events)


def _read_question(question: _Question, names: list[str]) -> Question:
    def read(text: str, key: str) -> Expression | None:
        with at(key):
            return read_expression(text, names) if text.strip() else None

    return Question(read(question.ask, "ask"), read(question.given, "given"), _reading(question.mean, "mean"))


def _reading(text: str | int | None, key: str) -> Reading | None:
    with at(key):
        return None if text is None else Reading(str(text))


def _read_results(file: _File, currency: Currency) -> tuple[tuple[Result, ...], tuple[Item, ...]]:
    """A prize that is not among the items is added to them, with none to hand and no cost."""
    items, results = read_items(file.items, currency), []
    goods = _Names(file.items)
    for name, table in file.results.items():
        with at("results", name[:40]):
            if not isinstance(table, dict):
                if name in _File.__struct_fields__:
                    raise RulesError("Move this to the top of the file.")
                raise RulesError("Write { pays = 2 } for a result that pays, or {} for one that does not.")
            result = shaped(table, _Result)
            pays = read_cents(result.pays, currency, "pays", MOST_MONEY, least=-MOST_MONEY)
            each = read_cents(result.each, currency, "each", MOST_MONEY, least=-MOST_MONEY)
            with at("prizes"):
                items += map(Item, goods.learn(result.prizes))
            prizes = goods.counted(result.prizes, "prizes")
            results.append(Result(name.strip(), pays, _reading(result.by, "by"), each, prizes, same_name(result.wins)))
    return tuple(results), tuple(items)


def write_custom(rules: CustomGame) -> Table:
    return given(
        about=rules.about,
        price=write_cents(rules.price),
        hide_answers=rules.hide_answers,
        players=rules.players > 1 and rules.players,
        aim=rules.aim,
        race=rules.race,
        counters={counter.name: write_counter(counter) for counter in rules.counters},
        pieces={piece.name: write_piece(piece) for piece in rules.pieces},
        steps=list(map(_write_step, rules.steps)),
        results={result.name: _write_result(result) for result in rules.results},
        strategies={strategy.name: list(map(_write_line, strategy.lines)) for strategy in rules.strategies},
        events={event.name: given(step=event.step, when=_write_when(event.when)) for event in rules.events},
        questions=[_write_question(question, rules.askable) for question in rules.questions],
    ) | attached_tables(rules)


def _write_step(step: Step) -> Table:
    short = len(write_names(step.choose)) < len(step.choose) and write_list(step.choose)
    return given(
        name=step.name,
        throw=dict(step.throw),
        choose=short or list(map(plainly, step.choose)),
        rethrow=step.rethrow,
        only=_write_when(step.only),
        secret=step.secret,
        add=step.add and step.add.text,
    ) | {"rules": list(map(_write_rule, step.rules))}


def _write_rule(rule: Rule) -> Table:
    sets = {name: plainly(reading.text) for name, reading in rule.sets}
    return given(when=_write_when(rule.when), set=sets, next=rule.passes, then=rule.then)


def _write_line(line: StrategyLine) -> Table:
    return given(step=line.step, when=_write_when(line.when)) | {"choose": plainly(line.choose.text)}


def _write_when(conditions: tuple[Condition, ...]) -> object:
    """A table has each key once, so a rule that asks two things of one reading is a list of tables."""
    pairs = [(condition.reading.text, plainly(condition.values.text)) for condition in conditions]
    return dict(pairs) if len(dict(pairs)) == len(pairs) else [dict([pair]) for pair in pairs]


def _write_result(result: Result) -> Table:
    return given(
        pays=write_cents(result.pays),
        by=result.by and not result.wins and result.by.text,
        wins=result.wins,
        each=write_cents(result.each),
        prizes=dict(result.prizes),
    )


def _write_question(question: Question, names: list[str]) -> Table:
    return given(
        ask=question.ask and write_expression(question.ask, names),
        mean=question.mean and question.mean.text,
        given=question.given and write_expression(question.given, names),
    )
