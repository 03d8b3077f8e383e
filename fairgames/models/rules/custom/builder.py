"""The edits of the sentence builder. Each leaves a game that can be played."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy

from fairgames.common.errors import InputError
from fairgames.common.words import isolated
from fairgames.games.custom import limits
from fairgames.games.custom.formulas import LETTERS
from fairgames.games.custom.pieces import EACH_DRAW, EACH_GO, NEVER, PIECE_KINDS, Piece
from fairgames.games.custom.results import NOTHING
from fairgames.models.rules.custom import conditions, pieces
from fairgames.models.rules.custom.conditions import Asked, ConditionDraft, ReadingDraft
from fairgames.models.rules.custom.game import (
    ResultDraft,
    RuleDraft,
    StepDraft,
    Then,
    ThrowDraft,
)
from fairgames.models.rules.custom.pieces import PieceDraft
from fairgames.models.rules.custom.questions import DraftWithQuestions, places_of
from fairgames.models.rules.custom.values import Thrown, renamed
from fairgames.models.rules.draft import NamedDraft

NEW_RESULT, NEW_SPLIT, NEW_STEP = "new result", "new split", "new step"
STEP = "Step"
# By the kind of reading: what it is offered as, and what the result is called.
_SPLITS = {
    "total": ("a result for each total", "Total"),
    "count": ("a result for each count", "Count"),
    "piece": ("a result for each face", "Shows"),
}


class Builder(DraftWithQuestions):
    """A custom game's draft with its edits. Options are the words of a drop-down, by what is passed back if chosen."""

    def piece_options(self, step: StepDraft, part: ThrowDraft | None) -> dict[PieceDraft | str, str]:
        """The game's pieces, and new ones by kind."""
        many, beside = bool(part and part.count > 1), {each.piece for each in step.throw if each is not part}
        options: dict[PieceDraft | str, str] = {}
        further: dict[PieceDraft | str, str] = {}
        for kind, words in pieces.PIECE_WORDS.items():
            kin = [piece for piece in self.pieces if piece.kind == kind]
            for piece in kin:
                if piece not in beside:
                    options[piece] = pieces.piece_words(kind, piece.name, many)
            if not kin:
                options[kind] = pieces.piece_words(kind, kind, many)
            elif beside or len(self.steps) > 1:
                further[kind] = words.another
        return options | further

    def most_thrown(self, step: StepDraft, part: ThrowDraft) -> int:
        piece = part.piece.good
        room = limits.MOST_THROWN - sum(each.count for each in step.throw if each is not part)
        return max(part.count, min(room, piece.size) if piece.stays_out and not piece.secret else room)

    def set_piece(self, step: StepDraft, part: ThrowDraft, chosen: PieceDraft | str) -> None:
        with self._changing_throw(step):
            part.piece = self._piece(chosen)
            if part.piece.good.stays_out:
                part.count = min(part.count, part.piece.good.size)

    def set_count(self, step: StepDraft, part: ThrowDraft, count: int) -> None:
        with self._changing_throw(step):
            part.count = count

    def add_part(self, step: StepDraft) -> None:
        with self._changing_throw(step):
            step.throw.append(ThrowDraft(self._piece(next(iter(self.piece_options(step, None))))))

    def remove_part(self, step: StepDraft, part: ThrowDraft) -> None:
        with self._changing_throw(step):
            step.throw.remove(part)

    def put_back_options(self, piece: PieceDraft) -> dict[str, str]:
        options = {EACH_DRAW: "after each draw", EACH_GO: "after the whole go"}
        one_draw = len(self.steps) == len(self.steps[0].thrown) == 1 and not self._goes_on()
        return options | ({NEVER: "never, as in a tombola"} if one_draw or piece.put_back == NEVER else {})

    def is_thrown(self, piece: PieceDraft) -> bool:
        return any(step.throws(piece) for step in self.steps)

    def follow_piece(self, piece: PieceDraft) -> None:
        """Carry an edit of a piece into the rules that read it, once it makes sense."""
        before = {step: step.thrown for step in self.steps if step.throws(piece)}
        if self._needs_putting_back(piece):
            piece.put_back = EACH_DRAW  # which probabilities need, and which changes nothing else
        try:
            old, piece.good = piece.good, piece.read()
        except InputError:
            return
        names = piece.take_renamings()
        self.follow_faces(piece, old, names)
        for step, was in before.items() if old.contents != piece.good.contents else ():
            for reading in [*step.conditions, *self._amounts(step)] if names else ():
                if reading.kind == "count":
                    reading.text = renamed(reading.text, names)
                elif reading.kind == "piece" and isinstance(reading, ConditionDraft):
                    reading.values = renamed(reading.values, names)
            self._refit(step, was, strict=False)

    def reading_options(self, step: StepDraft, reading: ReadingDraft, *, numeric: bool = False) -> dict[Asked, str]:
        """For a condition, the score or a split. What `reading` asks now is always among them."""
        thrown, kept = step.thrown, {"score": any(each.add for each in self.steps), "throws": self._goes_on()}
        of_go = [kind for kind, is_kept in kept.items() if is_kept and not numeric]
        offered = conditions.askable(thrown, of_go, phrases=isinstance(reading, ConditionDraft), numeric=numeric)
        return {asked: conditions.words_for(asked, thrown) for asked in [*offered, reading.asked]}

    def set_reading(self, step: StepDraft, reading: ReadingDraft, asked: Asked) -> None:
        conditions.ask(reading, asked, step.thrown, [each for each in step.conditions if each is not reading])

    def add_score(self, step: StepDraft) -> None:
        step.add = _new_reading(step.thrown, numeric=True)

    def split(self, result: ResultDraft) -> None:
        result.by = _new_reading(self.step_before(result).thrown, numeric=False)

    def add_rule(self, step: StepDraft) -> int:
        """Gives its place, which is before any "otherwise"."""
        asking = [rule for rule in step.rules if rule.when]
        condition = conditions.new_condition(asking[-1].when[0] if asking else None, step.thrown, step.conditions)
        place = next((place for place, rule in enumerate(step.rules) if not rule.when), len(step.rules))
        step.rules.insert(place, rule := RuleDraft([condition], None))
        # A step that nothing leads to yet is most likely what the rule is for.
        reached = {way.then for each in self.steps for way in each.rules if way.then is not each}
        waiting = [each for each in self.steps[1:] if each not in reached]
        ends = waiting if waiting and step not in waiting else self.results
        self.set_then(step, rule, ends[0] if ends else NEW_RESULT)
        return place

    def add_condition(self, step: StepDraft, when: list[ConditionDraft]) -> None:
        offered, asked = conditions.askable(step.thrown), {each.asked for each in when}
        # One piece is most often asked about beside another.
        offered.sort(key=lambda each: (each in asked, each[0] != when[-1].kind))
        when.append(ConditionDraft())
        conditions.ask(when[-1], offered[0], step.thrown)

    def remove_rule(self, step: StepDraft, rule: RuleDraft) -> None:
        with self._sparing():
            step.rules.remove(rule)

    def then_options(self, step: StepDraft) -> dict[Then | str, str]:
        options: dict[Then | str, str] = {result: isolated(result.name) for result in self.results}
        options[None] = NOTHING
        for each in self.steps:
            options[each] = "do this again" if each is step else f"go to {isolated(each.name)}"
        if len(self.results) < limits.MOST_RESULTS:
            options[NEW_RESULT] = "a new result…"
            options[NEW_SPLIT] = _SPLITS[conditions.askable(step.thrown, phrases=False)[0][0]][0]
        return options | ({NEW_STEP: "a new step…"} if len(self.steps) < limits.MOST_STEPS else {})

    def set_then(self, step: StepDraft, rule: RuleDraft | None, chosen: Then | str) -> None:
        """With no `rule`, this is the "otherwise" that the step lacks."""
        with self._sparing():
            if isinstance(chosen, str):
                chosen = (
                    self.add_step(step, rule) if chosen == NEW_STEP else self._add_result(step, chosen == NEW_SPLIT)
                )
            if rule is None:
                step.rules.append(RuleDraft([], chosen))
            else:
                rule.then = chosen
        self._refit(step, step.thrown, strict=False)

    def add_step(self, like: StepDraft, rule: RuleDraft | None = None) -> StepDraft:
        """It throws what `like` does, and asks what `rule` does, if that asks anything."""
        ends = (result for result in self.results if not result.by)
        when = list(map(copy, rule.when)) if rule and rule.when else [conditions.new_condition(None, like.thrown, ())]
        rules = [RuleDraft(when, next(ends, None)), RuleDraft([], next(ends, None))]
        name = self.free_name(f"{STEP} {len(self.steps) + 1}")
        with self._sparing():
            self.steps.append(StepDraft(name, list(map(copy, like.throw)), rules=rules))
        return self.steps[-1]

    def copy_step(self, step: StepDraft) -> None:
        self.steps.insert(self.steps.index(step) + 1, step.copy(self.free_name(step.name.strip())))

    def remove_end(self, end: StepDraft | ResultDraft) -> None:
        """What led to it leads to `Nothing`."""
        with self._sparing():
            if isinstance(end, StepDraft):
                self.steps.remove(end)
            else:
                self.results.remove(end)
            for rule in self._rules():
                if rule.then is end:
                    rule.then = None

    def step_before(self, result: ResultDraft) -> StepDraft:
        """The first step that names `result`, whose throw it can be split by."""
        return next((step for step in self.steps if any(rule.then is result for rule in step.rules)), self.steps[0])

    def add_prize(self, result: ResultDraft) -> None:
        result.prizes.append(NamedDraft.of(pieces.free_name("Sticker", (each.name for each in result.prizes))))

    def free_name(self, stem: str) -> str:
        names = [result.name for result in self.results] + [step.name for step in self.steps]
        return pieces.free_name(stem, [*names, *(event.name for event in self.events)])

    def _add_result(self, step: StepDraft, split: bool) -> ResultDraft:
        name = f"Result {len(self.listed_results) + 1}"
        if by := _new_reading(step.thrown, numeric=False) if split else None:
            # A second cannot be Total 2, which is a part of the first.
            stem = _SPLITS[by.kind][1]
            names = (stem, *(f"{stem} {letter}" for letter in LETTERS[1:]))
            name = next((each for each in names if self.free_name(each) == each), name)
        self.results.append(ResultDraft(self.free_name(name), by=by))
        return self.results[-1]

    def _piece(self, chosen: PieceDraft | str) -> PieceDraft:
        """The piece itself, or a new one of that kind."""
        if isinstance(chosen, PieceDraft):
            return chosen
        name = pieces.free_name(chosen, (piece.name for piece in self.pieces))
        self.pieces.append(PieceDraft.of(Piece(name, chosen, PIECE_KINDS[chosen].example)))
        return self.pieces[-1]

    def _rules(self) -> Iterator[RuleDraft]:
        return (rule for step in self.steps for rule in step.rules)

    def follow_draws(self) -> None:
        """Probabilities that were refused take effect once their bag is drawn from only once."""
        for piece in filter(self._needs_putting_back, self.listed_pieces):
            self.follow_piece(piece)

    def _needs_putting_back(self, piece: PieceDraft) -> bool:
        if piece.put_back != EACH_GO:
            return False
        draws = sum(part.count for step in self.steps for part in step.throw if part.piece is piece)
        return draws == 1 and not self._goes_on() and piece.has_chances()

    def _goes_on(self) -> bool:
        return any(isinstance(rule.then, StepDraft) for rule in self._rules())

    def _amounts(self, step: StepDraft) -> dict[ReadingDraft, bool]:
        """What a step adds and what splits its results, each with whether it must be a number."""
        named = {rule.then for rule in step.rules}
        splits = {result.by: bool(result.each.strip()) for result in self.results if result.by and result in named}
        return {step.add: True, **splits} if step.add else splits

    def _in_use(self) -> set[PieceDraft | Then]:
        asked = (each for question in self.questions for each in question.named() if isinstance(each, ResultDraft))
        thrown = (part.piece for step in self.steps for part in step.throw)
        return {*thrown, *asked, *(rule.then for rule in self._rules())}

    @contextmanager
    def _sparing(self) -> Iterator[None]:
        """A piece that is no longer thrown leaves the game, and so does a result with no rule, pay or question."""
        before = self._in_use()
        yield
        now = self._in_use()
        for row in before | now:
            if isinstance(row, PieceDraft):
                row.spare = row not in now
            elif isinstance(row, ResultDraft):
                row.spare = not (row in now or row.pays or row.each or row.prizes)

    @contextmanager
    def _changing_throw(self, step: StepDraft) -> Iterator[None]:
        before, places = step.thrown, places_of(step)
        with self._sparing():
            yield
        self.follow_letters(step, places, before)
        self._refit(step, before, strict=True)

    def _refit(self, step: StepDraft, before: Thrown, *, strict: bool) -> None:
        thrown, asked = step.thrown, step.conditions
        for place, condition in enumerate(asked):
            conditions.refit(condition, before, thrown, asked[:place], strict=strict)
        numbers = conditions.askable(thrown, phrases=False, numeric=True)
        for reading, numeric in self._amounts(step).items():
            wordy = reading.kind == "piece" and reading.asked not in numbers
            if (numeric and wordy) or not reading.is_valid(thrown):
                conditions.ask(reading, numbers[0], thrown)


def _new_reading(thrown: Thrown, *, numeric: bool) -> ReadingDraft:
    conditions.ask(reading := ReadingDraft(), conditions.askable(thrown, phrases=False, numeric=numeric)[0], thrown)
    return reading
