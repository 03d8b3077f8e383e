"""A custom game's draft, and reading it as rules.

Its rows refer to one another, and not to names, so a name can be retyped freely. A piece or result that is `spare` is
no longer part of the game, but is still offered, so that trying something else loses nothing.
"""

from collections.abc import Iterable, Sequence
from copy import copy
from functools import lru_cache
from typing import Any, Self

from msgspec import field

from fairgames.common.errors import Nth, Place, RulesError, at
from fairgames.common.money import Currency
from fairgames.common.names import LONGEST_DETAIL, check_text, same_name
from fairgames.common.words import isolated
from fairgames.files.rules.items import attached_tables, attachment, items_of
from fairgames.games.custom import limits
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.pieces import PIECE_KINDS, Piece
from fairgames.games.custom.results import NOTHING, Result
from fairgames.games.custom.steps import Rule, Step
from fairgames.games.items import Item
from fairgames.models.rules.custom import conditions
from fairgames.models.rules.custom.conditions import ConditionDraft, ReadingDraft
from fairgames.models.rules.custom.pieces import PieceDraft
from fairgames.models.rules.custom.values import Thrown
from fairgames.models.rules.draft import Binding, Draft, NamedDraft, Row, read_each

_Reading = tuple[str, str]
_Rule = tuple[tuple[conditions.Typed, ...], str]


class ResultDraft(Row):
    """A result as typed."""

    name: str
    pays: str = ""
    each: str = ""
    by: ReadingDraft | None = None
    prizes: list[NamedDraft] = field(default_factory=list)
    spare: bool = False

    @classmethod
    def of(cls, result: Result, currency: Currency) -> Self:
        by = ReadingDraft.of(result.by) if result.by else None
        prizes = [NamedDraft.of(*prize) for prize in result.prizes]
        return cls(result.name, _amount(result.pays, currency), _amount(result.each, currency), by, prizes)


class ThrowDraft(Row):
    """The part of a step's throw that is of one piece."""

    piece: PieceDraft
    count: int = 1


class RuleDraft(Row):
    """A rule as chosen. A `then` of None is the result `Nothing`, which need not be listed."""

    when: list[ConditionDraft]
    then: "Then"


class StepDraft(Row):
    """A step as chosen."""

    name: str
    throw: list[ThrowDraft] = field(default_factory=list)
    add: ReadingDraft | None = None
    rules: list[RuleDraft] = field(default_factory=list)

    @property
    def thrown(self) -> Thrown:
        """Its pieces, each as it last made sense."""
        return tuple(part.piece.good for part in self.throw for _ in range(part.count))

    @property
    def conditions(self) -> list[ConditionDraft]:
        return [condition for rule in self.rules for condition in rule.when]

    def throws(self, piece: PieceDraft) -> bool:
        return any(part.piece is piece for part in self.throw)

    def copy(self, name: str) -> "StepDraft":
        """Where the step repeats itself, so does the copy."""
        twin = StepDraft(name, list(map(copy, self.throw)), copy(self.add))
        twin.rules += (
            RuleDraft(list(map(copy, rule.when)), twin if rule.then is self else rule.then) for rule in self.rules
        )
        return twin


Then = StepDraft | ResultDraft | None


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

    @classmethod
    def of(cls, rules: CustomGame) -> Self:
        pieces = {piece.name: PieceDraft.of(piece) for piece in rules.pieces}
        results = [ResultDraft.of(result, rules.currency) for result in rules.results]
        steps = [StepDraft(step.name) for step in rules.steps]
        ends: dict[str, Then] = {each.name: each for each in results} | {each.name: each for each in steps}
        for draft, step, thrown in zip(steps, rules.steps, rules.thrown, strict=True):
            draft.throw += (ThrowDraft(pieces[name], number) for name, number in step.throw)
            draft.add = ReadingDraft.of(step.add) if step.add else None
            for rule in step.rules:
                when = [ConditionDraft.of_condition(each, thrown) for each in rule.when]
                draft.rules.append(RuleDraft(when, ends.get(rule.then)))
        return cls(
            rules.title,
            rules.currency,
            about=rules.about,
            hide_answers=rules.hide_answers,
            price=_amount(rules.price, rules.currency),
            pieces=list(pieces.values()),
            steps=steps,
            results=results,
            items=items_of(rules),
            stall=attached_tables(rules).get("stall"),
        )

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
        """Such as `the coin's weights`, or `rule 2 of “Chase”`."""
        match place:
            case (Nth("piece", number), key, *_) if number <= len(self.listed_pieces):
                piece = self.listed_pieces[number - 1]
                alone = [each.kind for each in self.listed_pieces].count(piece.kind) == 1
                weights = "contents" if PIECE_KINDS[piece.kind].drawn_from else "weights"
                part = "name" if key == "name" else weights if piece.weighted or piece.table else "faces"
                noun = PIECE_KINDS[piece.kind].label.lower()
                if alone and piece.kind in ("coin", "die", "spinner", "bag"):
                    return f"the {noun}'s {part}"
                return f"the {part} of “{isolated(piece.good.name)}”"
            case (Nth("step", number), Nth("rule", rule), *_) if number <= len(self.steps):
                name = isolated(self.steps[number - 1].name.strip())
                return f"rule {rule} of “{name}”" if len(self.steps) > 1 else f"rule {rule}"
            case (Nth(noun, number), "name", *_):
                return f"the name of {noun} {number}"
            case (Nth("result", number), "pays" | "each", *_):
                return f"what result {number} pays"
            case (Nth(noun, number), *_):
                return f"{noun} {number}"
            case ("about", *_):
                return "the description"
            case (str(key), *_):
                return f"the {key}"
        return ""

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
        steps = read_each("step", self.steps, lambda step: _step(step, pieces, names))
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
        )

    def _result(self, result: ResultDraft, items: dict[str, Item]) -> Result:
        """A prize that is not among `items` joins them."""

        def read(prize: NamedDraft) -> tuple[str, int]:
            if (key := same_name(prize.name)) not in items:
                items[key] = Item(prize.name.strip())
            return items[key].name, prize.read(limits.MOST_OF_A_PRIZE)[1]

        prizes = read_each("prize", result.prizes, read, "prizes")
        name, by = result.name.strip(), result.by.key if result.by else None
        return _read_result(name, result.pays, by, result.each, prizes, self.currency)


def _amount(cents: int, currency: Currency) -> str:
    return currency.write(cents) if cents else ""


def _read_amount(text: str, currency: Currency, least: int = -limits.MOST_MONEY) -> int:
    """An empty field is nothing."""
    return currency.read(text, least, limits.MOST_MONEY) if text.strip() else 0


def _check_names(*lists: tuple[str, Sequence[PieceDraft | ResultDraft | StepDraft]]) -> None:
    seen: dict[str, str] = {}
    for noun, rows in lists:
        for number, row in enumerate(rows, 1):
            if not (name := same_name(row.name)):
                raise RulesError(f"Give this {noun} a name.", Nth(noun, number), "name")
            if name in seen:
                cause = f"There is already a {seen[name]} called “{row.name.strip()}”."
                raise RulesError(cause, Nth(noun, number), "name")
            seen[name] = noun


def _step(step: StepDraft, pieces: dict[PieceDraft, Piece], names: dict[Then, str]) -> Step:
    # A piece is missing only while the edit that brought it is held back.
    if not step.throw or any(part.piece not in pieces for part in step.throw):
        raise RulesError("This throws a piece that is not in force yet.", "throw")
    throw = tuple((pieces[part.piece], part.count) for part in step.throw)
    rules = tuple((tuple(map(ConditionDraft.typed, rule.when)), names.get(rule.then, NOTHING)) for rule in step.rules)
    return _read_step(step.name.strip(), throw, rules, step.add.key if step.add else None)


@lru_cache(maxsize=4 * limits.MOST_STEPS)
def _read_step(name: str, throw: tuple[tuple[Piece, int], ...], rules: tuple[_Rule, ...], add: _Reading | None) -> Step:
    thrown = tuple(piece for piece, number in throw for _ in range(number))
    with at("add"):
        added = conditions.read_reading(*add, thrown) if add else None
    read = read_each("rule", rules, lambda rule: _read_rule(*rule, thrown))
    return Step(name, tuple((piece.name, number) for piece, number in throw), read, added)


@lru_cache(maxsize=2 * limits.MOST_RULES)
def _read_rule(when: tuple[conditions.Typed, ...], then: str, thrown: Thrown) -> Rule:
    return Rule(conditions.read_when(when, thrown), then)


@lru_cache(maxsize=2 * limits.MOST_RESULTS)
def _read_result(
    name: str, pays: str, by: _Reading | None, each: str, prizes: tuple[tuple[str, int], ...], currency: Currency
) -> Result:
    with at("pays"):
        cents = _read_amount(pays, currency)
    with at("by"):
        split = conditions.read_reading(*by, None) if by else None
    with at("each"):
        more = _read_amount(each, currency) if by else 0
    return Result(name, cents, split, more, prizes)
