"""What is known of a game when its worksheet is set: above all, what a pupil could work out."""

from fractions import Fraction
from functools import cached_property
from math import lcm

from msgspec import Struct

from fairgames.analysis.exact.custom.odds import CustomOdds
from fairgames.common.numbers import write_number
from fairgames.common.work import Work
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.strategies import RANDOM
from fairgames.games.custom.weights import written_like
from fairgames.games.rules import Rules
from fairgames.games.sweepstakes import Sweepstakes
from fairgames.games.worksheet import Level
from fairgames.lesson.papers.kinds import lesson_of, sample_space
from fairgames.lesson.papers.lesson import Case, Lesson
from fairgames.lesson.papers.tasks.task import Setting
from fairgames.sheets.diagrams.diagram import Diagram, Tree
from fairgames.sheets.numbers import Number
from fairgames.sheets.odds.solved import odds_or_none
from fairgames.sheets.questions.figures import Rounded, equation

# Four dice.
LARGEST_DENOMINATOR = 1296
# Three dice, or a Galton board of eight rows.
MOST_COUNTED = 256
MOST_ENDS = 12
RARE = Fraction(1, 20)
# For Sheets A and B.
USUAL_GOES = (30, 40), (20, 25), (10, 12), (5, 6), (2, 3)
LONGEST_PLAY = 60
MOST_THROWS = 150
ROUND_GOES = (30, 20, 36, 40, 24, 32, 50, 38, 52, 60)


class Study(Struct, frozen=True, dict=True):
    """One game, as its worksheet or its `key` sees it. `shown` is the lesson with no secret that this copy must keep.

    A game with a choice is taken under its first named strategy.
    """

    rules: Rules
    setting: Setting
    key: bool
    lesson: Lesson
    shown: Lesson
    odds: CustomOdds | None
    diagram: Diagram | None

    @property
    def game(self) -> CustomGame | None:
        return self.rules if isinstance(self.rules, CustomGame) else None

    @property
    def level(self) -> Level:
        return self.setting.level

    @cached_property
    def outcomes(self) -> int | None:
        """How many equally likely outcomes a go has, if they are what a pupil would count."""
        if isinstance(self.rules, Sweepstakes):
            return sum(self.rules.stages[self.setting.stage].device.faces().values())
        return self.odds.outcomes if self.odds and not self._typed else None

    @cached_property
    def workable(self) -> bool:
        """Whether a pupil can find every result's probability. If not, they are estimated by playing."""
        game, cases = self.game, self.lesson.cases
        if not all(case.key and isinstance(case.chance, Fraction) for case in cases):
            return False
        if game and game.one_throw and len(game.thrown[0]) == 1 and game.thrown[0][0].rows is None:
            return True
        if isinstance(self.diagram, Tree) and len(self.diagram.levels) > 1:
            if is_whole(self.diagram):
                return True
        elif self.diagram and not isinstance(self.diagram, Tree):
            return True
        return bool(self.outcomes and (self.outcomes <= MOST_COUNTED or not game))

    @cached_property
    def denominator(self) -> int | None:
        """The fewest goes of which every result expects a whole number. It would hint at a secret."""
        if not self.workable or self.lesson.secret or (self.game and self.game.has_choice):
            return None
        return lcm(*(Fraction(case.chance or 0).denominator for case in self.lesson.cases))

    @cached_property
    def goes(self) -> int:
        """As many as there is time for, and if possible so that the expected frequencies are whole."""
        if self.rules.worksheet.goes:
            return self.rules.worksheet.goes
        throws = self.odds.mean_throws if self.odds and not self.lesson.secret else 1
        throws *= max(1, self.game.steps[0].size // 3) if self.game else 1
        rounds = 2 if self.game and self.game.has_choice else 1
        most = MOST_THROWS / max(1, throws * rounds)
        second = self.setting.second
        whole = [goes for goes in ROUND_GOES if self.denominator and goes <= most and not goes % self.denominator]
        if not whole and self.denominator:
            fitting = range(self.denominator, int(min(most, max(ROUND_GOES))) + 1, self.denominator)
            whole = sorted((goes for goes in fitting if goes >= min(ROUND_GOES)), key=lambda goes: abs(goes - 30))
        if whole and (len(whole) > second or 2 * whole[0] <= LONGEST_PLAY):
            return [*whole, 2 * whole[0]][second]
        if whole:
            return whole[0]
        # A score takes longer to write down than a tally mark.
        usual = USUAL_GOES[(rounds - 1) * (2 if self.lesson.stakes else 1) :]
        return next((goes for goes in usual if goes[0] <= most), usual[-1])[second]

    @cached_property
    def target(self) -> Case | None:
        """The result that single questions are about: on Sheet B another, where there are enough."""
        named = [case for case in self.lesson.cases if case.key and case.chance and case.chance < 1]
        if not named or self.lesson.secret:
            return None
        named = [case for case in named if (case.chance or 0) >= RARE] or named
        if len(named) <= 2:
            return named[0]
        return named[(len(named) // 4 + self.setting.second * (len(named) // 3)) % len(named)]

    @cached_property
    def _typed(self) -> list[str]:
        return [chance for piece in (self.game.pieces if self.game else ()) for chance in piece.chances]

    def write(self, chance: Number) -> str:
        """As a pupil would: in the notation of the game's own probabilities, as a fraction, or else rounded."""
        if isinstance(chance, Fraction):
            like = written_like(chance, self._typed) if self._typed else ""
            if like and "/" not in like and "°" not in like and len(like) <= 8:
                return like
        return as_taught(chance)

    def equal(self, *sides: str, chance: Number) -> str:
        return equation(*sides, self.write(chance))


def study_of(rules: Rules, setting: Setting, *, key: bool) -> Work[Study]:
    odds = None
    if isinstance(rules, CustomGame):
        rules = rules.under(compared_strategies(rules)[0]) if rules.has_choice else rules
        odds = yield from odds_or_none(rules.without_questions)
    bare = rules.without_questions if isinstance(rules, CustomGame) else rules
    lesson = shown = yield from lesson_of(bare, setting.stage, hidden=False)
    if lesson.secret and not key:
        shown = yield from lesson_of(bare, setting.stage, hidden=True)
    diagram = (yield from sample_space(bare, setting.stage, blank=False)) if lesson.solved else None
    return Study(rules, setting, key, lesson, shown, odds, diagram)


def compared_strategies(rules: CustomGame) -> list[str]:
    """Two or three that can be followed by hand; or Random alone, to set against the pupil's own."""
    named = [strategy.name for strategy in rules.strategies[:3]]
    return named if len(named) > 1 else [*named, RANDOM]


def is_whole(tree: Tree, most: int = MOST_ENDS) -> bool:
    """Whether it is small enough to fill in, and shows how every go ends."""
    return len(tree.ends) <= most and all(end.outcome for end in tree.ends)


def is_simple(chance: Number) -> bool:
    return isinstance(chance, Fraction) and chance.denominator <= LARGEST_DENOMINATOR


def as_taught(chance: Number) -> str:
    if is_simple(chance) or (isinstance(chance, Fraction) and chance.numerator == 1 and chance.denominator < 10**10):
        return str(chance)
    return three_figures(chance)


def three_figures(number: Number) -> str:
    """Never rounded to 0 or 1."""
    places = next((places for places in range(3, 15) if abs(number) * 10**places >= 100), 3)
    while places < 15 and number < 1 and round(number, places) == 1:
        places += 1
    if isinstance(number, Fraction) and not number * 10**places % 1:
        return write_number(number)
    return Rounded(write_number(number, places))
