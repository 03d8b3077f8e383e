"""A game's rules, compiled: for each step, what its moves lead to, and which variables a position there needs."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from math import inf
from typing import Any, NamedTuple

from msgspec import Struct

from fairgames.analysis.exact.custom.effort import Effort
from fairgames.analysis.exact.custom.masks import NumberScale
from fairgames.analysis.exact.custom.positions.codes import Domain
from fairgames.analysis.exact.custom.positions.facts import HAND, Fact, Hand, Hands
from fairgames.analysis.exact.custom.positions.graph import End, Label
from fairgames.analysis.exact.custom.positions.reader import Bag, Key, Reader, Slot, Variables, fits, seat_after
from fairgames.analysis.exact.custom.positions.terms import Term
from fairgames.common.work import Work
from fairgames.games.custom.comparisons import Comparison
from fairgames.games.custom.counters import GameCounter
from fairgames.games.custom.faces import Exact, exact
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.limits import LARGEST_SCORE
from fairgames.games.custom.readings import Reading
from fairgames.games.custom.results import Result
from fairgames.games.custom.state import Left, State, Stop
from fairgames.games.custom.steps import NextStep, Rule
from fairgames.games.custom.strategies import BEST
from fairgames.games.custom.values import Value, Values

THROWS = Reading("throws")


class Branch(Struct, frozen=True, dict=True):
    """A way on from a stage, if all of `when` hold: to the stage `then`, with the variables that `after` reads."""

    when: list[Term]
    label: int
    then: "Stage"
    after: Reader

    @property
    def outputs(self) -> list[Term]:
        terms = self.after.terms
        return [terms.into(variable.domain, self.after(terms.keys[variable])) for variable in self.then.live]

    @cached_property
    def final(self) -> tuple[list[Term], list[Term]]:
        """The `outputs`, once it is settled what is live; and the tests that no new number among them overflows."""
        terms, keys = self.after.terms, map(self.after.terms.keys.get, self.then.live)
        numbers = (it for it, key in zip(self.outputs, keys, strict=True) if isinstance(key, Slot) or key == "score")
        return self.outputs, [terms.of(_in_range, it, domain=terms.truth) for it in numbers if it.memo]


class Line(NamedTuple):
    """A strategy's line. It `takes` the options for which that is true, or at a rethrow, that hand."""

    when: list[Term]
    takes: Term


class Stage:
    """A place where a go can stand: before a step, between keeping and throwing again, or with no step, at its end.

    Positions that are `barred` take that branch at once. The others fan out into moves, by their `context`, and those
    that pass `only` take the first of the `branches` that holds. If the player `chooses`, `lines` has each named
    strategy's. The variables that anything later reads are `live`; the move gives values to those that are `thrown`.
    """

    def __init__(self, step: int = -1, *, chooses: bool = False) -> None:
        self.step, self.chooses = step, chooses
        self.barred: list[Branch] = []
        self.no_fit: list[Branch] = []
        self.context: list[Term] = []
        self.only: list[Term] = []
        self.branches: list[Branch] = []
        self.lines: dict[str, list[Line]] = {}
        self.live: list[Term] = []
        self.thrown: list[Term] = []

    def reads(self) -> Iterable[Term]:
        yield from (*self.context, *self.only)
        for line in (line for lines in self.lines.values() for line in lines):
            yield from (*line.when, line.takes)
        for branch in (*self.barred, *self.no_fit, *self.branches):
            yield from (*branch.when, *branch.outputs)


class Compiled:
    """The stages of a game, as it is played by `rules.played_by`. Call `prepare` first.

    The `watched` variables are kept even where no rule reads them. A player `alone` keeps a turn that passes.
    """

    def __init__(self, rules: CustomGame, effort: Effort, *, alone: bool = False) -> None:
        self._alone = alone
        self.rules, self.terms = rules, Variables(rules, effort)
        self.labels = Domain([Label()])
        self.before = {step: Stage(step, chooses=rules.steps[step].asks) for step in rules.linked_steps}
        self.end = Stage()
        self.end.live = [self.terms.variable("end")]
        self.stages = list(self.before.values())
        self.seated = len(set(rules.played_by)) > 1

    def prepare(self, watched: Sequence[Key] = ()) -> Work[None]:
        terms = self.terms
        for stage in self.before.values():
            yield from self._compile(stage)
        kept = list(watched)
        if self.seated:
            kept.append("player")
        if self._lasting:
            kept.append("held")
        grown = True
        while grown:
            grown = False
            for stage in reversed(self.stages):
                for reading in self._read_from_throw(stage):
                    named = Reader(terms, stage.step, {}).named(reading.counted_by)
                    stage.context += [term for term in named if term not in stage.context]
                needed = set(map(terms.variable, kept)).union(*(term.variables for term in stage.reads()))
                grown = grown or len(needed) > len(stage.live) + len(stage.thrown)
                stage.live = [term for term in terms.keys if term in needed and not term.new]
                stage.thrown = [term for term in terms.keys if term in needed and term.new]
                if terms.effort.spend(20 + len(stage.branches) * (3 + 2 * len(needed))):
                    yield
        rethrows = (stage for stage in self.stages if self.rules.steps[stage.step].rethrow)
        terms.hands.ordered = any(reading.places for stage in rethrows for reading in self._read_from_throw(stage))

    def _read_from_throw(self, stage: Stage) -> list[Reading]:
        keys = map(self.terms.keys.get, stage.thrown)
        return [key.reading for key in keys if isinstance(key, Fact) and key.reading]

    @cached_property
    def _lasting(self) -> bool:
        return any(event.step for event in self.rules.events)

    @cached_property
    def counts_throws(self) -> bool:
        """Whether the mean number of throws is asked for where goes can be of any length, so that no end lists it."""
        return THROWS in self.rules.means and any(step in self.rules.later_steps[step] for step in self.before)

    @cached_property
    def _throws_scale(self) -> NumberScale:
        asked = self.terms.asked_of_throws
        return NumberScale(asked or (), whole=asked is None)

    def _counted(self, more: int, throws: int) -> int:
        """One number of throws stands for all that no rule can tell from it."""
        return self._throws_scale.fold(throws + more, inf, 0)

    def value(self, key: Key, state: State) -> Any:
        """What a variable holds in this state. A bag is as the state has it, not merged."""
        rules, hands = self.rules, self.terms.hands
        match key:
            case Slot(counter, seat):
                return state.counters[rules.slots.of(counter, (state.player + seat) % rules.players)]
            case Bag(place):
                return state.bags[place] if state.bags else list(rules.bags)[place].weights
            case Fact(reading, public=public):
                seen = state.last and not (public and rules.steps[state.last[0]].secret)
                hand = hands.shown(*state.last) if state.last and seen else ()
                return key.of(hands.faces_in(hand)) if reading else hands.held(hand)
            case "throws":
                return self._counted(0, state.throws)
            case "player":
                return state.player + 1
        return getattr(state, key)

    def _compile(self, stage: Stage) -> Work[None]:
        rules, terms, place = self.rules, self.terms, stage.step
        step, now = rules.steps[place], Reader(terms, place, {})
        if step.asks:
            named = [name for name in dict.fromkeys(rules.played_by) if name != BEST]
            stage.lines = {name: self._lines(name, now._replace(public=bool(rules.secrets))) for name in named}
        if step.choose:
            now = now.after({"choice": terms.variable("choice", thrown=True)})
        if step.rethrow:
            stage.context = [now(HAND)]
            stage.barred = [self._stop(now, Stop.NO_FIT, [terms.of(_is_empty, now(HAND), domain=terms.truth)])]
            second = Stage(place)
            stage.branches = [Branch([], 0, second, now.after({"kept": terms.variable("kept", thrown=True)}))]
            self.stages.append(stage := second)
            stage.context = [now("kept")]
        for bag, count in rules.draws[place].items():
            stage.context.append(now(Bag(bag)))
            short = terms.of(_is_short, now(Bag(bag)), given=(count,), domain=terms.truth)
            stage.barred.append(self._stop(now, Stop.RUNS_OUT, [short]))
        if step.throws:
            throws = terms.of(self._counted, now("throws"), given=(1,), domain=now("throws").domain)
            drawn: dict[Key, Term] = {Bag(bag): terms.variable(Bag(bag), thrown=True) for bag in rules.draws[place]}
            now = now._replace(thrown=True).after(drawn).after({"throws": throws})
        stage.only, stage.no_fit = list(map(now.test, step.only)), [self._stop(now, Stop.NO_FIT, [])]
        if step.add:
            now = now.after({"score": terms.of(_added, now("score"), now.number(step.add), domain=now("score").domain)})
        now = self._with_events(now, at_end=False)
        for number, rule in enumerate((*step.rules, None)):
            stage.branches.append(self._branch(now, number, rule))
            if terms.effort.spend(50 + 30 * len(rule.when if rule else ())):
                yield
            if not (rule and rule.when):
                break

    def _lines(self, name: str, now: Reader) -> list[Line]:
        rules, terms, step = self.rules, self.terms, self.rules.steps[now.step]
        lines = []
        for line in rules.strategy_named(name).lines:
            given, named = (line.choose, line.compared), now.named(line.compared)
            if step.choose and line.step in (None, step.name):
                option = terms.variable("choice", thrown=True)
                takes = terms.of(fits, option, *named, given=given, domain=terms.truth, cost=8)
            elif step.rethrow and now.step in rules.steps_for(line):
                hand = terms.variable(HAND)
                takes = terms.of(_kept, hand, *named, given=(terms.hands, *given), domain=now("kept").domain, cost=25)
            else:
                continue
            lines.append(Line(list(map(now.test, line.when)), takes))
        return lines

    def _branch(self, now: Reader, number: int, rule: Rule | None) -> Branch:
        rules, terms = self.rules, self.terms
        when = list(map(now.test, rule.when if rule else ()))
        passes = bool(rule and rule.passes) % rules.players
        now = now.after({terms.slot(name): self._set(now, name, it) for name, it in (rule.sets if rule else ())})
        if passes and not self._alone:
            each = [Slot(it.key, seat) for it in rules.counters if it.each for seat in range(rules.players)]
            turned: dict[Key, Term] = {it: now(it._replace(seat=(it.seat + 1) % rules.players)) for it in each}
            player = terms.of(seat_after, now("player"), given=(rules.players, 1), domain=now("player").domain)
            now = now.after(turned).after({"player": player})
        label, then = self.labels.code(Label(((now.step, number),), passes)), rules.thens[now.step][number]
        if isinstance(then, NextStep):
            return Branch(when, label, self.before[then.place], now)
        value = terms.constant(winners_seat(rules, then)) if then.wins or not then.by else now.value(then.by)
        means = [self._mean(now, mean) for mean in rules.means]
        held = self._held(self._with_events(now, at_end=True))
        return Branch(when, label, self.end, now.after({"end": terms.of(_ended, value, held, *means, given=(then,))}))

    def _mean(self, now: Reader, mean: Reading) -> Term:
        if mean not in self.rules.means_at[now.step]:
            return self.terms.constant(None)
        return self.terms.constant(0) if mean == THROWS and self.counts_throws else now.number(mean)

    def _set(self, now: Reader, name: str, reading: Reading) -> Term:
        slot = self.terms.slot(name)
        counter = next(counter for counter in self.rules.counters if counter.key == slot.counter)
        old = [] if now.is_number(reading) else [now(slot)]
        return self.terms.of(_jumped, now.number(reading), *old, given=(counter,), domain=now(slot).domain)

    def _with_events(self, now: Reader, *, at_end: bool) -> Reader:
        for place, event in self.rules.events_at[now.step].items():
            if (event.step is None) == at_end:
                held = self.terms.of(_with_event, self._held(now), *map(now.test, event.when), given=(place,))
                now = now.after({"held": held})
        return now

    def _held(self, now: Reader) -> Term:
        return now("held") if self._lasting or "held" in now.changed else self.terms.constant(0)

    def _stop(self, now: Reader, stop: Stop, when: list[Term]) -> Branch:
        return Branch(when, 0, self.end, now.after({"end": self.stopped(now, stop)}))

    def stopped(self, now: Reader, stop: Stop) -> Term:
        nothing = self.terms.constant(None)
        ends = self.end.live[0].domain
        return self.terms.of(
            _ended, nothing, self._held(now), *[nothing] * len(self.rules.means), given=(stop,), domain=ends
        )


def winners_seat(rules: CustomGame, result: Result) -> int | None:
    """The `value` of its `End`, if it is won."""
    return (result.wins == "other") % rules.players if result.wins else None


def _in_range(number: Exact) -> bool:
    return max(abs(number.numerator), number.denominator) <= LARGEST_SCORE


def _ended(how: Result | Stop, value: Value, held: int, *means: Exact | None) -> End:
    return End(how, value, held, means)


def _is_empty(hand: Hand) -> bool:
    return not hand


def _is_short(count: int, left: Left) -> bool:
    return sum(left) < count


def _added(score: Exact, number: Exact | None) -> Exact:
    return exact(score + (number or 0))


def _jumped(counter: GameCounter, number: Exact | None, old: Exact = 0) -> Exact:
    return old if number is None else counter.jumped_to.get(number, number)


def _with_event(place: int, held: int, *tests: bool) -> int:
    return held | all(tests) << place


def _kept(hands: Hands, values: Values, compared: Comparison | None, hand: Hand, *named: Value) -> Hand:
    faces = enumerate(hands.faces_in(hand))
    return hands.kept(hand, sum(1 << letter for letter, face in faces if fits(values, compared, face, *named)))
