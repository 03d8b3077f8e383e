"""The computer's part in a go: its seats, its choices, and the coach's advice."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from fairgames.games.chance import Stream
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.go import Go
from fairgames.games.custom.policies import Choosers, LinesPolicy, Policy, choice_stream
from fairgames.games.custom.strategies import BEST, RANDOM
from fairgames.models.custom.best import BestFinder
from fairgames.models.custom.seats import PERSON, Seats, without_best
from fairgames.models.custom.turns import dealt, follows_on
from fairgames.sheets.words import coach
from fairgames.sheets.words.coach import Judged

if TYPE_CHECKING:
    from fairgames.analysis.exact.custom.positions.best import Best


class Computer:
    """The player of the seats that no person has. One Best serves both it and the coach."""

    def __init__(self, rules: CustomGame, parent: QObject) -> None:
        self.finder = BestFinder(parent)
        self.chosen: Seats = (PERSON,)
        """The seats as the user set them."""
        self.coaching = False
        self.answers_hidden = False
        self._rules = rules
        self._stream: Stream = choice_stream(0)
        self._judged: list[Judged] = []
        self._judge: Best | None = None

    @property
    def seats(self) -> Seats:
        """Those in force: another strategy stands in for a Best that was stopped, or cannot be found."""
        if self.hides_best:
            return tuple(RANDOM if seat == BEST else seat for seat in self.chosen)
        return without_best(self._rules, self.chosen) if self.finder.given_up else self.chosen

    @property
    def hides_best(self) -> bool:
        """To watch Best play is to be told the answer. A person may still try to beat it."""
        return self.answers_hidden and (self._rules.players == 1 or PERSON not in self.chosen)

    @property
    def can_coach(self) -> bool:
        return self._rules.has_choice and BEST in self._rules.strategy_names and PERSON in self.chosen

    def sit(self, rules: CustomGame, seats: Seats, *, begin: bool) -> None:
        """Unless it is to `begin`, Best is left unsolved for now."""
        self._rules, self.chosen = rules, seats
        needed = (BEST in seats and not self.hides_best) or (self.coaching and self.can_coach)
        self.finder.want(rules.under([seat or BEST for seat in seats]) if needed else None, begin=begin)

    def seed(self, seed: int) -> None:
        self._stream = choice_stream(seed)

    def is_persons(self, go: Go) -> bool:
        """Whether it is a person's turn."""
        return self.seats[go.state.player] == PERSON

    def is_thinking(self, go: Go) -> bool:
        """Whether it is to choose, and is still waiting for Best."""
        return bool(go.options) and self.seats[go.state.player] == BEST and not self.finder.best

    def moved_on(self, go: Go, stream: Stream, option: int | None = None) -> Go:
        """After one move: a throw, or a choice and the throw that it asks for. `option` is a person's choice."""
        go = dealt(go, stream)
        if go.options:
            if option is None and not self.is_persons(go) and not self.is_thinking(go):
                option = self._choose(go)
            elif option is None and self.is_persons(go) and len(go.options) == 1:
                option = go.options[0]
            if option is None:
                return go
            rethrow, go = go.rules.steps[go.step].rethrow, dealt(go.choose(option, stream), stream)
            if rethrow or go.options or not follows_on(go):
                return go
        return go if go.finished else dealt(go.throw(stream), stream)

    def advice(self, go: Go, kept: int) -> str:
        """What the coach has to say, if anything. At a rethrow, `kept` are the pieces marked so far."""
        if not (best := self.finder.best):
            return "The coach is still working it out…" if self.finder.busy else ""
        choices = self.review(go)
        if go.finished:
            return coach.review(choices, in_money=best.in_money)
        return coach.advice(go, worths, kept, in_money=best.in_money) if (worths := self.worths(go)) else ""

    def worths(self, go: Go) -> dict[int, float]:
        """What each option is worth to the person who is to choose, if the coach knows."""
        best = self.finder.best
        return best.worths(go) if best and go.options and self.is_persons(go) else {}

    def review(self, go: Go) -> list[Judged]:
        """The choices that people have made in the go. Asked as it is played, it judges only the new ones."""
        visits = go.visits
        if self._judge is not self.finder.best:
            self._judge, self._judged = self.finder.best, []
        while self._judged and not self._judged[-1].is_in(go):
            self._judged.pop()
        for place in range(len(self._judged[-1].go.visits) + 1 if self._judged else 0, len(visits)):
            if (option := visits[place].option) is not None:
                before = Go(go.rules, visits[place].before, visits[:place])
                if option in (worths := self.worths(before)) and len(worths) > 1:
                    self._judged.append(Judged(before, option, worths))
        return self._judged

    def _choose(self, go: Go) -> int:
        seat, best = self.seats[go.state.player], self.finder.best
        policy: Policy = best if best and seat == BEST else LinesPolicy(go.rules.strategy_named(seat))
        return Choosers([policy] * go.rules.players, self._stream)(go)
