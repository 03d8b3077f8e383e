"""A custom game's rules. They refuse what means nothing, but not a game that may never end or may empty its bag."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from math import lcm
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import force_setattr, replace

from fairgames.common.errors import InputError, Nth, RulesError, at
from fairgames.common.graphs import reachable
from fairgames.common.money import DOLLARS, POINTS, Currency
from fairgames.common.names import LONGEST_DETAIL, LONGEST_TITLE, check_text, same_name
from fairgames.common.numbers import check_count
from fairgames.games.custom import checks, play_checks
from fairgames.games.custom.counters import GameCounter, Slots
from fairgames.games.custom.faces import Exact, Face
from fairgames.games.custom.fixed_point import divide_rounding
from fairgames.games.custom.flow import latest_throws
from fairgames.games.custom.limits import LONGEST_RACE, MOST_PLAYERS
from fairgames.games.custom.pieces import NEVER, Piece
from fairgames.games.custom.questions import Event, Question
from fairgames.games.custom.readings import Reading, Seen
from fairgames.games.custom.results import NOTHING, UNFINISHED, Ending, Result, face_value, read_value
from fairgames.games.custom.scope import Scope
from fairgames.games.custom.secrets import Secrets, find_secrets
from fairgames.games.custom.state import Shown, State
from fairgames.games.custom.steps import Condition, NextStep, Rule, Step, Then, step_about
from fairgames.games.custom.strategies import BEST, MOST_PLAYERS_FOR_BEST, NO_BEST, RANDOM, Strategy, StrategyLine
from fairgames.games.custom.values import Value, Values, number_of
from fairgames.games.worksheet import AS_USUAL, WorksheetChoices


class CustomGame(Struct, frozen=True, dict=True, cache_hash=True):
    """A custom game's rules. `price` is in cents. With `hide_answers`, opening its file hides the answers."""

    game: ClassVar[str] = "custom"

    title: str
    pieces: tuple[Piece, ...]
    steps: tuple[Step, ...]
    results: tuple[Result, ...]
    price: int = 0
    currency: Currency = DOLLARS
    about: str = ""
    hide_answers: bool = False
    attachment: str = ""
    """What its file holds besides the rules, kept for saving again. Play never reads it: see `files/rules/items.py`."""
    events: tuple[Event, ...] = ()
    questions: tuple[Question, ...] = ()
    counters: tuple[GameCounter, ...] = ()
    players: int = 1
    strategies: tuple[Strategy, ...] = ()
    aim: str = ""
    """The result that Best plays for, if it is not the usual one."""
    race: int = 0
    """How often a result must come up to win a race; 0 for none."""
    playing: tuple[str, ...] = ()
    """Whose odds are meant: see `under`. It is in no file."""
    worksheet: WorksheetChoices = AS_USUAL
    prize_costs: tuple[Exact, ...] = ()
    """At a stall, what each result's goods cost, in cents. Best then plays for those and the pay. It is in no file."""

    def __post_init__(self) -> None:
        with at("title"):
            check_text(self.title, LONGEST_TITLE)
        with at("about"):
            check_text(self.about, LONGEST_DETAIL, needed=False)
        with at("players"):
            check_count(self.players, 1, MOST_PLAYERS)
        with at("race"):
            check_count(self.race, 0, LONGEST_RACE)
        checks.check_names(self.pieces, self.steps, self.results)
        checks.check_money(self.currency, self.price, self.results)
        play_checks.check_counters(self.counters, self.pieces, self.scope.options)
        if self.scope.names:
            results = tuple(replace(it, by=it.by.about(self.scope)) if it.by else it for it in self.results)
            force_setattr(self, "results", results)
        self._take_steps()
        checks.check_result_names(self.results)
        for place, thrown in enumerate(self.thrown):
            checks.check_splits(self.results_of(place), thrown, self.scope)
        _check_never_put_back(self)
        if self.aim and self.aim not in self.result_named:
            advice = checks.suggestion(self.aim, self.result_named)
            raise RulesError(f"There is no result “{self.aim[:40]}”. {advice}", "aim")
        if self.strategies:
            self._take_strategies()
        if self.events or self.questions:
            self._take_questions()

    def _take_steps(self) -> None:
        """Check them, and settle what their values name."""
        for place, step in enumerate(self.steps):
            with at(Nth("step", place + 1)):
                checks.check_throw(step, self.piece_named)
                checks.check_thens(step, self.then_named)
        for place, step in enumerate(self.steps):
            if step.rethrow:
                with at(Nth("step", place + 1), "rethrow"):
                    play_checks.check_rethrow([self.steps[it] for it in self._origins[place]], self.piece_named)
        scopes = [replace(self.scope, options=(step.offer,)) if step.offer else self.scope for step in self.steps]
        force_setattr(self, "steps", tuple(map(step_about, self.steps, self.thrown, scopes)))
        for place, step in enumerate(self.steps):
            with at(Nth("step", place + 1)):
                checks.check_readings(step, self.thrown[place], scopes[place])
        for place, step in enumerate(self.steps):
            if step.add and "score" in step.add.from_go:
                with at(Nth("step", place + 1)):
                    checks.check_add(step.add, self.thrown[place], self.score_denominator)

    def _take_strategies(self) -> None:
        play_checks.check_strategy_names(self.strategies)
        choices = tuple(
            play_checks.Choice(place, step.name, step.offer, self.thrown[place], self.sources[place])
            for place, step in enumerate(self.steps)
            if step.asks
        )
        checked = (play_checks.checked_strategy(it, choices, self.scope, self.secrets) for it in self.strategies)
        force_setattr(self, "strategies", tuple(checked))

    def _take_questions(self) -> None:
        last = [self.thrown[step] for step in self.last_steps] or self.thrown
        by_step = {step.name: thrown for step, thrown in zip(self.steps, self.thrown, strict=True)}
        force_setattr(self, "events", tuple(event.about(by_step, last, self.scope) for event in self.events))
        questions = (replace(it, mean=it.mean.about(self.scope)) if it.mean else it for it in self.questions)
        force_setattr(self, "questions", tuple(questions))
        checks.check_events(self.events, self.results, by_step, last, self.scope)
        checks.check_questions(self.questions, self.askable, last, self.scope)

    @cached_property
    def scope(self) -> Scope:
        options = dict.fromkeys(step.offer for step in self.steps if step.offer)
        return Scope(self.counters, tuple(options), self.players)

    @cached_property
    def slots(self) -> Slots:
        return Slots(self.counters, self.players)

    @cached_property
    def counter_names(self) -> frozenset[str]:
        """As readings, `other bank` too."""
        return frozenset(name for name in self.scope.names if Reading(name).kind == "counter")

    @cached_property
    def start(self) -> State:
        return State(counters=tuple(counter.start for counter in self.slots.counters))

    def faces(self, step: int, shown: Shown) -> list[Face]:
        return [piece.faces[place] for piece, place in zip(self.thrown[step], shown, strict=True)]

    def seen(self, state: State) -> Seen:
        """What a step that throws nothing reads."""
        return Seen(self.faces(*state.last) if state.last else (), state, self.slots)

    @cached_property
    def is_plain(self) -> bool:
        """Whether it only throws, and remembers no more than a score."""
        if self.counters or self.players > 1 or not all(step.throw and not step.only for step in self.steps):
            return False
        return not any(reading.remembers for step in range(len(self.steps)) for reading in self.all_readings(step))

    @cached_property
    def keeps_last_throw(self) -> bool:
        return not all(step.throw for step in self.steps)

    @cached_property
    def has_choice(self) -> bool:
        return any(step.asks for step in self.steps)

    @cached_property
    def secrets(self) -> Secrets:
        return find_secrets(self.steps, self.next_steps, self.sources, frozenset(bag.name for bag in self.bags))

    @property
    def strategy_names(self) -> list[str]:
        """All that a player may follow, the default first."""
        best = [BEST] if self.players <= MOST_PLAYERS_FOR_BEST else []
        return [*best, RANDOM, *(strategy.name for strategy in self.strategies)]

    @property
    def played_by(self) -> tuple[str, ...]:
        """The name of each player's strategy."""
        return self.playing or (self.strategy_names[0],) * self.players

    def under(self, strategies: str | Sequence[str] = ()) -> "CustomGame":
        """The game as it goes if the players follow this strategy, or one each; with none, the default."""
        typed = [strategies] * self.players if isinstance(strategies, str) else strategies
        if typed and len(typed) != self.players:
            raise InputError(f"Give one strategy, or one for each player: this game has {self.players}.")
        known = {same_name(name): name for name in self.strategy_names}
        for name in typed:
            if same_name(name) not in known:
                unknown = f"There is no strategy “{name[:40]}”. {checks.suggestion(name, known.values())}"
                raise InputError(NO_BEST if same_name(name) == same_name(BEST) else unknown)
        playing = tuple(known[same_name(name)] for name in typed)
        playing = playing if self.has_choice and set(playing) != {self.strategy_names[0]} else ()
        same = playing == self.playing and not self.prize_costs
        return self if same else replace(self, playing=playing, prize_costs=())

    def strategy_named(self, name: str) -> Strategy:
        """Random is the one with no lines. Best is not data: the solver finds it."""
        return next(each for each in (Strategy(RANDOM), *self.strategies) if each.name == name)

    def steps_for(self, line: StrategyLine) -> list[int]:
        """The places of those at which a line's `choose` means something."""
        asking = (place for place, step in enumerate(self.steps) if step.asks and line.step in (None, step.name))
        return [
            place for place in asking if not play_checks.could_choose(line, self.steps[place].offer, self.thrown[place])
        ]

    @cached_property
    def piece_named(self) -> dict[str, Piece]:
        return {piece.name: piece for piece in self.pieces}

    @cached_property
    def result_named(self) -> dict[str, Result]:
        """The results in order, and then `Nothing`, listed or not."""
        named = {result.name: result for result in self.results}
        listed = (result for result in self.results if same_name(result.name) == same_name(NOTHING))
        return named | {NOTHING: next(listed, Result(NOTHING))}

    @cached_property
    def then_named(self) -> dict[str, Then]:
        """All that a rule may name."""
        return self.result_named | {step.name: NextStep(place, step.name) for place, step in enumerate(self.steps)}

    def then(self, rule: Rule | None) -> Then:
        """What follows if this rule holds, or if none does."""
        return self.then_named[rule.then if rule else NOTHING]

    @cached_property
    def thens(self) -> tuple[tuple[Then, ...], ...]:
        """For each step, what follows each of its rules, and last what follows if none holds."""
        return tuple(tuple(map(self.then, (*step.rules, None))) for step in self.steps)

    @cached_property
    def thrown(self) -> tuple[tuple[Piece, ...], ...]:
        """For each step, the piece at each letter. One that throws nothing has the largest throw before it."""
        own = [sum(((self.piece_named[name],) * count for name, count in step.throw), ()) for step in self.steps]
        return tuple(max((own[place] for place in origins), key=len, default=()) for origins in self._origins)

    @cached_property
    def sources(self) -> tuple[frozenset[int], ...]:
        """For each step, the places of those that may have made the throw that it reads: its own, if it has `throw`."""
        return tuple(map(frozenset, latest_throws(self.steps, self.next_steps, rethrows=True)))

    @cached_property
    def _origins(self) -> list[list[int]]:
        """As `sources`, but looking back past a rethrow."""
        return latest_throws(self.steps, self.next_steps, rethrows=False)

    @cached_property
    def bags(self) -> dict[Piece, int]:
        """The pieces that are drawn from without replacement, each with its place in a state's `bags`."""
        thrown = {name for step in self.steps for name, _ in step.throw}
        bags = (piece for piece in self.pieces if piece.stays_out and piece.name in thrown)
        return {piece: place for place, piece in enumerate(bags)}

    @cached_property
    def draws(self) -> tuple[dict[int, int], ...]:
        """For each step, how many it draws from each bag, by the bag's place."""
        throws = (thrown if step.throw else () for step, thrown in zip(self.steps, self.thrown, strict=True))
        return tuple(Counter(self.bags[piece] for piece in thrown if piece.stays_out) for thrown in throws)

    @property
    def has_money(self) -> bool:
        """If not, the game is about chances only, and no page mentions money."""
        return bool(self.price) or any(result.pays or result.each for result in self.results)

    @property
    def aims_at_money(self) -> bool:
        """Whether Best plays for the expected gain, and not for a result."""
        return self.players == 1 and (bool(self.prize_costs) or (self.has_money and not self.aim))

    @property
    def has_score(self) -> bool:
        return any(step.add for step in self.steps)

    @cached_property
    def score_denominator(self) -> int:
        """Every score is whole when multiplied by this."""
        adds = zip((step.add for step in self.steps), self.thrown, strict=True)
        return lcm(*(add.denominator(thrown) for add, thrown in adds if add))

    @property
    def coin(self) -> int:
        """In cents. Yen have none; but a game of points may well need a fraction of one."""
        return 1 if self.currency == POINTS else int(10 ** max(0, 2 - self.currency.places))

    def coin_of(self, result: Result) -> int:
        """What its pay is rounded to: a cent, if its own amounts are finer than the coin."""
        return 1 if result.pays % self.coin or result.each % self.coin else self.coin

    def may_round(self, result: Result) -> bool:
        """Whether a decimal could leave its pay short of a whole coin."""
        if not (result.by and result.each):
            return False
        throws = (thrown for step, thrown in enumerate(self.thrown) if result in self.results_of(step))
        denominator = lcm(*(result.by.denominator(thrown, self.score_denominator) for thrown in throws))
        return denominator > 1 and result.each % (denominator * self.coin_of(result)) != 0

    @property
    def has_skill(self) -> bool:
        """Whether its chances are estimates, which must never be called luck."""
        return any(not self.piece_named[name].traits.luck for step in self.steps for name, _ in step.throw)

    @property
    def one_throw(self) -> bool:
        """Whether every go is a single throw of all that the pieces can show."""
        return self.is_plain and not any(isinstance(then, NextStep) for then in self.thens[0])

    @cached_property
    def next_steps(self) -> tuple[frozenset[int], ...]:
        """For each step, the places of those that its rules lead to."""
        return tuple(frozenset(then.place for then in thens if isinstance(then, NextStep)) for thens in self.thens)

    @cached_property
    def later_steps(self) -> tuple[frozenset[int], ...]:
        """For each step, the places of those that rules lead to from it, at once or by way of others."""
        return tuple(reachable(starts, self.next_steps.__getitem__) for starts in self.next_steps)

    @property
    def linked_steps(self) -> list[int]:
        """The first step's place, and those after it. A game being built may have others."""
        return sorted(reachable([0], self.next_steps.__getitem__))

    @property
    def tombola(self) -> Piece | None:
        """The piece whose draws are never put back, if that is what the game draws from."""
        return next((first for first in self.thrown[0][:1] if first.put_back == NEVER), None)

    def readings(self, step: int) -> list[Reading]:
        """Each reading that this step may need: for the score, `only`, the rules, and the results they name."""
        at_step = self.steps[step]
        asked = [each.tested.reading for when in (at_step.only, *(it.when for it in at_step.rules)) for each in when]
        asked += (reading for rule in at_step.rules for _, reading in rule.sets)
        splits = [result.by for result in self.results_of(step)]
        return [reading for reading in dict.fromkeys([at_step.add, *asked, *splits]) if reading]

    def all_readings(self, step: int) -> list[Reading]:
        """With those of the events and the questions too."""
        watched = (reading for event in self.events_at[step].values() for reading in event.readings)
        return list(dict.fromkeys([*self.readings(step), *watched, *self.means_at[step]]))

    def results_of(self, step: int) -> list[Result]:
        """Those that this step names, and `Nothing` if it has no "otherwise"."""
        thens = self.thens[step] if self.steps[step].falls_through else self.thens[step][:-1]
        return list(dict.fromkeys(then for then in thens if isinstance(then, Result)))

    @cached_property
    def last_steps(self) -> list[int]:
        """The places of those that can end a go."""
        return [step for step in range(len(self.steps)) if self.results_of(step)]

    @property
    def askable(self) -> list[str]:
        """All that a question may name: the events, and then the results."""
        results = dict.fromkeys(result.name for result in self.result_named.values())
        return [*(event.name for event in self.events), *results, UNFINISHED]

    @cached_property
    def events_at(self) -> tuple[dict[int, Event], ...]:
        """For each step, by their places, the events that a throw of it may bring about."""
        return tuple(
            {
                place: event
                for place, event in enumerate(self.events)
                if event.step == step.name or (event.step is None and self._ends_with(at, *event.readings))
            }
            for at, step in enumerate(self.steps)
        )

    @cached_property
    def means(self) -> tuple[Reading, ...]:
        """The readings whose mean is asked for, in an order that does not depend on that of the questions."""
        return tuple(sorted({question.mean for question in self.questions if question.mean}, key=lambda it: it.text))

    @cached_property
    def means_at(self) -> tuple[list[Reading], ...]:
        """For each step, those of `means` that can be read if it ends the go."""
        return tuple([mean for mean in self.means if self._ends_with(step, mean)] for step in range(len(self.steps)))

    def read_at_end(self, step: int) -> list[Reading]:
        """The readings whose values are kept if this step ends the go: what splits its results, and the means."""
        return list(dict.fromkeys([*(it.by for it in self.results_of(step) if it.by), *self.means_at[step]]))

    def _ends_with(self, step: int, *readings: Reading) -> bool:
        return step in self.last_steps and all(checks.can_read(it, self.thrown[step], self.scope) for it in readings)

    @property
    def without_questions(self) -> "CustomGame":
        """The game as it is played: with no events or questions, of its own or for its worksheet."""
        asks = self.events or self.questions or self.worksheet != AS_USUAL
        return replace(self, events=(), questions=(), worksheet=AS_USUAL) if asks else self

    @property
    def observed(self) -> "CustomGame":
        """The game with its questions cut down to their `means`. Games equal in this have one joint distribution."""
        return replace(self, questions=tuple(Question(mean=mean) for mean in self.means)) if self.questions else self

    def ending(self, result: Result, value: Value = None) -> Ending:
        """`value` is what the result's `by` read. A word adds nothing to the pay, which is rounded to the coin."""
        owed = result.pays + result.each * (number_of(value) or 0)
        if isinstance(owed, int):
            pays = owed
        else:
            coin = self.coin_of(result)
            pays = divide_rounding(owed.numerator, owed.denominator * coin) * coin
        return Ending(result.name, face_value(value) if isinstance(value, Face) else value, pays, pays - self.price)

    @cached_property
    def _named_faces(self) -> dict[str, tuple[int, Exact | None]]:
        """The faces that an ending knows by name, each with its place, and its number unless it is a card."""
        named: dict[str, tuple[int, Exact | None]] = {}
        for face in (face for piece in self.pieces for face in piece.faces if not face.numeral):
            named.setdefault(face.name, (len(named), None if face.rank else face.number))
        return named

    def read_value(self, text: str) -> Exact | str:
        """An ending's value, from its `value_text`. A face in quotes is a word, whatever it looks like."""
        return text if text in self._named_faces else read_value(text)

    def number_in(self, ending: Ending) -> Exact | None:
        """Its value, if that is a number or a face such as `007`."""
        if isinstance(ending.value, str):
            return self._named_faces.get(ending.value, (0, None))[1]
        return ending.value

    def in_order(self, endings: Iterable[Ending]) -> list[Ending]:
        """As the results are listed; within one, numbers rising and then faces as their pieces list them."""
        results = {name: place for place, name in enumerate([*self.result_named, UNFINISHED])}

        def key(ending: Ending) -> tuple[int, bool, Exact]:
            if (number := self.number_in(ending)) is not None:
                return results[ending.result], False, number
            place, _ = self._named_faces.get(str(ending.value or ""), (len(self._named_faces), None))
            return results[ending.result], True, place

        return sorted(endings, key=key)


def starter_game(currency: Currency = DOLLARS) -> CustomGame:
    """What New game begins as: one step, already playable, with no money."""
    rules = Rule((Condition(Reading("total"), Values("7, 11")),), "Win"), Rule((), "Lose")
    steps = (Step("Step 1", (("die", 2),), rules),)
    return CustomGame("New game", (Piece("die", "die"),), steps, (Result("Win"), Result("Lose")), currency=currency)


def _check_never_put_back(game: CustomGame) -> None:
    for piece in game.pieces:
        thrown = any(piece.name in dict(step.throw) for step in game.steps)
        if piece.put_back == NEVER and thrown and (len(game.steps) > 1 or game.steps[0].size > 1 or not game.one_throw):
            cause = "What is never put back needs a game of one step and one draw. Put it back after each go instead."
            raise RulesError(cause, "pieces", piece.name, "put_back")
