"""A custom game's draft, and reading it as rules.

Its rows refer to one another, and not to names, so a name can be retyped freely. A piece or result that is `spare` is
no longer part of the game, but is still offered, so that trying something else loses nothing.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache, partial
from typing import Any, Self

from msgspec.structs import replace

from fairgames.common.errors import InputError, Nth, Place, RulesError, at
from fairgames.common.money import Currency
from fairgames.common.names import LONGEST_DETAIL, check_text, same_name
from fairgames.common.numbers import read_count
from fairgames.files.rules.items import attached_tables, attachment, items_of
from fairgames.games.custom import limits
from fairgames.games.custom.counters import OTHER, GameCounter
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.pieces import Piece
from fairgames.games.custom.results import Result
from fairgames.games.custom.scope import Scope
from fairgames.games.custom.steps import StepKind
from fairgames.games.custom.strategies import BEST, RANDOM
from fairgames.games.items import Item
from fairgames.models.rules.custom.conditions import ReadingDraft, read_reading, when_drafts
from fairgames.models.rules.custom.context import Context
from fairgames.models.rules.custom.counters import ChangeDraft, CounterDraft, check_name
from fairgames.models.rules.custom.pieces import PieceDraft
from fairgames.models.rules.custom.places import place_in_form
from fairgames.models.rules.custom.steps import (
    ResultDraft,
    RuleDraft,
    StepDraft,
    Then,
    ThrowDraft,
    option_drafts,
    options_of,
    read_step,
    sources_of,
)
from fairgames.models.rules.custom.strategies import LineDraft, LineReader, StrategyDraft
from fairgames.models.rules.custom.values import Thrown
from fairgames.models.rules.draft import Binding, Draft, NamedDraft, read_each

USUAL_RACE = 5
_Reading = tuple[str, str]


class CustomDraft(Draft[CustomGame]):
    """A draft of a custom game. `items` and `stall` are only carried through."""

    about: str
    hide_answers: bool
    price: str
    pieces: list[PieceDraft]
    steps: list[StepDraft]
    results: list[ResultDraft]
    items: tuple[Item, ...]
    stall: dict[str, Any] | None
    counters: list[CounterDraft]
    players: int
    strategies: list[StrategyDraft]
    aim: ResultDraft | str | None
    racing: bool
    race: str
    note: str = ""
    """What the last edit did besides what was asked."""

    @classmethod
    def of(cls, rules: CustomGame) -> Self:
        pieces = {piece.name: PieceDraft.of(piece) for piece in rules.pieces}
        counters = {counter.key: CounterDraft.of(counter) for counter in rules.counters}
        results = {result.name: _result_draft(result, rules.currency) for result in rules.results}
        steps = {step.name: StepDraft(step.name, kind=step.kind, secret=step.secret) for step in rules.steps}
        ends: dict[str, Then] = {**results, **steps}
        for draft, step, thrown in zip(steps.values(), rules.steps, rules.thrown, strict=True):
            draft.throw += (ThrowDraft(pieces[name], number) for name, number in step.throw)
            draft.options, draft.only = option_drafts(step), when_drafts(step.only, thrown)
            draft.add = ReadingDraft.of(step.add, numbers=True) if step.add else None
            for rule in step.rules:
                changes = [
                    ChangeDraft.of(counters[name.removeprefix(OTHER)], value, other=name.startswith(OTHER))
                    for name, value in rule.sets
                ]
                draft.rules.append(RuleDraft(when_drafts(rule.when, thrown), ends.get(rule.then), changes, rule.passes))
        for counter in counters.values():
            counter.find_homes(each for step in steps.values() for each in step.conditions)
        return cls(
            rules.title,
            rules.currency,
            about=rules.about,
            hide_answers=rules.hide_answers,
            price=_amount(rules.price, rules.currency),
            pieces=list(pieces.values()),
            steps=list(steps.values()),
            results=list(results.values()),
            items=items_of(rules),
            stall=attached_tables(rules).get("stall"),
            counters=list(counters.values()),
            players=rules.players,
            strategies=[StrategyDraft.of(strategy, steps) for strategy in rules.strategies],
            aim=results.get(rules.aim, rules.aim or None),
            racing=bool(rules.race),
            race=str(rules.race or USUAL_RACE),
        )

    @property
    def all_rules(self) -> list[RuleDraft]:
        return [rule for step in self.steps for rule in step.rules]

    @property
    def throws(self) -> list[Thrown]:
        return [step.thrown for step in self.steps]

    @property
    def choice_steps(self) -> list[StepDraft]:
        return [step for step in self.steps if step.asks]

    @property
    def secret_counters(self) -> set[str]:
        return {change.counter.was for step in self.steps if step.secret for change in step.changes}

    @property
    def scope(self) -> Scope:
        offers = dict.fromkeys(offer for step in self.steps if step.options and (offer := step.offer))
        return _scope(tuple((counter.was, counter.each) for counter in self.counters), tuple(offers), self.players)

    def sources(self, step: StepDraft) -> list[StepDraft]:
        return sources_of(step, self.steps)

    def context(self, step: StepDraft, *, inside: bool = True) -> Context:
        """For the step's own sentences; or if not `inside`, for an event or a strategy that is read there."""
        thrown, scope = max((each.thrown for each in self.sources(step)), key=len, default=()), self.scope
        if inside and step.options and (offer := step.offer):
            scope = replace(scope, options=(offer,))
        return Context(thrown, scope, step.kind if inside or step.kind is not StepKind.CHOOSE else StepKind.RULES)

    def step_of_line(self, line: LineDraft) -> StepDraft:
        return self.line_reader().step_of(line)

    def line_reader(self) -> LineReader:
        """It serves until the next edit."""
        return LineReader(self.choice_steps or self.steps[:1], partial(self.context, inside=False))

    def name_fault(self, name: str, counter: CounterDraft | None = None) -> InputError | None:
        """Why a counter cannot have this name, if it cannot."""
        others = [each.was for each in self.counters if each is not counter]
        try:
            check_name(name, others, [piece.good for piece in self.listed_pieces], self.scope.options)
        except InputError as fault:
            return fault
        return None

    @property
    def listed_pieces(self) -> list[PieceDraft]:
        return [piece for piece in self.pieces if not piece.spare]

    @property
    def listed_results(self) -> list[ResultDraft]:
        return [result for result in self.results if not result.spare]

    @property
    def prize_names(self) -> list[str]:
        typed = (prize.name.strip() for result in self.results for prize in result.prizes)
        return list(filter(None, dict.fromkeys([*(item.name for item in self.items), *typed])))

    def where(self, place: Place) -> str:
        return place_in_form(place, self.listed_pieces, self.steps)

    def amounts(self) -> Iterable[Binding[str]]:
        yield Binding(self, lambda draft: draft.price)
        for result in self.results:
            yield Binding(result, lambda result: result.pays)
            yield Binding(result, lambda result: result.each)

    def has_one_amount(self) -> bool:
        unseen = any(item.cost for item in self.items) or self.stall is not None
        return not unseen and super().has_one_amount()

    def rules(self) -> CustomGame:
        listed = self.listed_results
        _check_names(("piece", self.listed_pieces))
        _check_names(("result", listed), ("step", self.steps))
        pieces = dict(zip(self.listed_pieces, read_each("piece", self.listed_pieces, PieceDraft.read), strict=True))
        ends: list[ResultDraft | StepDraft] = [*listed, *self.steps]
        names: dict[Then, str] = {end: end.name.strip() for end in ends}
        counters = read_each("counter", self.counters, self._counter)
        # Any step may read an option, so a slip in one is looked for first.
        read_each("step", self.steps, lambda step: options_of(step, [counter.key for counter in counters]))
        steps = read_each("step", self.steps, lambda step: read_step(step, self.context(step), pieces, names))
        _check_names(("strategy", self.strategies), taken=(BEST, RANDOM))
        strategies = read_each("strategy", self.strategies, self.line_reader().read_strategy)
        with at("race"):
            race = read_count(self.race, 1, limits.LONGEST_RACE) if self.racing else 0
        items = {same_name(item.name): item for item in self.items}
        results = read_each("result", listed, lambda result: self._result(result, items))
        with at("price"):
            price = _read_amount(self.price, self.currency, 0)
        with at("about"):
            check_text(about := self.about.strip(), LONGEST_DETAIL, needed=False)
        return CustomGame(
            self.title.strip(),
            tuple(pieces.values()),
            steps,
            results,
            price=price,
            currency=self.currency,
            about=about,
            hide_answers=self.hide_answers,
            attachment=attachment(items.values(), self.stall),
            counters=counters,
            players=self.players,
            strategies=strategies,
            aim=self.aim if isinstance(self.aim, str) else names.get(self.aim, ""),
            race=race,
        )

    def _counter(self, counter: CounterDraft) -> GameCounter:
        if same_name(counter.name) != counter.was:
            with at("name"):
                raise self.name_fault(counter.name.strip(), counter) or InputError("Type this name again.")
        return counter.read()

    def _result(self, result: ResultDraft, items: dict[str, Item]) -> Result:
        """A prize that is not among `items` joins them."""

        def read(prize: NamedDraft) -> tuple[str, int]:
            if (key := same_name(prize.name)) not in items:
                items[key] = Item(prize.name.strip())
            return items[key].name, prize.read(limits.MOST_OF_A_PRIZE)[1]

        prizes = read_each("prize", result.prizes, read, "prizes")
        name, by = result.name.strip(), result.by.key if result.by else None
        return _read_result(name, result.pays, by, result.each, prizes, result.wins, self.currency)


@lru_cache(maxsize=16)
def _scope(counters: tuple[tuple[str, bool], ...], options: tuple[Piece, ...], players: int) -> Scope:
    return Scope(tuple(GameCounter(name, each=each) for name, each in counters), options, players)


def _result_draft(result: Result, currency: Currency) -> ResultDraft:
    by = ReadingDraft.of(result.by) if result.by and not result.wins else None
    prizes = [NamedDraft.of(*prize) for prize in result.prizes]
    pays, each = _amount(result.pays, currency), _amount(result.each, currency)
    return ResultDraft(result.name, pays, each, by, prizes, wins=result.wins)


def _amount(cents: int, currency: Currency) -> str:
    return currency.write(cents) if cents else ""


def _read_amount(text: str, currency: Currency, least: int = -limits.MOST_MONEY) -> int:
    """An empty field is nothing."""
    return currency.read(text, least, limits.MOST_MONEY) if text.strip() else 0


def _check_names(
    *lists: tuple[str, Sequence[PieceDraft | ResultDraft | StepDraft | StrategyDraft]], taken: Iterable[str] = ()
) -> None:
    seen = dict.fromkeys(map(same_name, taken), lists[0][0])
    for noun, rows in lists:
        for number, row in enumerate(rows, 1):
            if not (name := same_name(row.name)):
                raise RulesError(f"Give this {noun} a name.", Nth(noun, number), "name")
            if name in seen:
                cause = f"There is already a {seen[name]} called “{row.name.strip()}”."
                raise RulesError(cause, Nth(noun, number), "name")
            seen[name] = noun


@lru_cache(maxsize=2 * limits.MOST_RESULTS)
def _read_result(
    name: str,
    pays: str,
    by: _Reading | None,
    each: str,
    prizes: tuple[tuple[str, int], ...],
    wins: str,
    currency: Currency,
) -> Result:
    with at("pays"):
        cents = _read_amount(pays, currency)
    with at("by"):
        split = read_reading(*by, None) if by else None
    with at("each"):
        more = _read_amount(each, currency) if by else 0
    return Result(name, cents, split, more, prizes, wins)
