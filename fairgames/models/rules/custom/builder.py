"""The edits of the sentence builder. Each leaves a game that can be played."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy

from msgspec.structs import replace

from fairgames.common.errors import InputError
from fairgames.common.words import counted, isolated
from fairgames.games.custom import limits
from fairgames.games.custom.formulas import LETTERS
from fairgames.games.custom.pieces import DOORS, EACH_DRAW, EACH_GO, NEVER, PIECE_KINDS, Piece
from fairgames.games.custom.results import NOTHING
from fairgames.models.rules.custom import asking, pieces
from fairgames.models.rules.custom.conditions import NUMBER, Asked, ConditionDraft, ReadingDraft
from fairgames.models.rules.custom.one_each import ONE_EACH
from fairgames.models.rules.custom.piece_options import Throwable, piece_options
from fairgames.models.rules.custom.pieces import PieceDraft
from fairgames.models.rules.custom.questions import DraftWithQuestions, follow_renamed, places_of
from fairgames.models.rules.custom.steps import (
    ResultDraft,
    RuleDraft,
    StepDraft,
    Then,
    ThrowDraft,
)
from fairgames.models.rules.custom.strategies import LineDraft
from fairgames.models.rules.custom.upkeep import STEP, amounts, in_use, refit_step, renumber
from fairgames.models.rules.custom.values import renamed
from fairgames.models.rules.draft import NamedDraft

NEW_RESULT, NEW_SPLIT, NEW_STEP = "new result", "new split", "new step"
# By the kind of reading: what it is offered as, and what the result is called.
_SPLITS = {
    "total": ("a result for each total", "Total"),
    "count": ("a result for each count", "Count"),
    "piece": ("a result for each face", "Shows"),
    "choice": ("a result for each choice", "Chose"),
}
_ANY_SPLIT = "a result for each value", "Ends on"


class Builder(DraftWithQuestions):
    """A custom game's draft with its edits. Options are the words of a drop-down, by what is passed back if chosen."""

    @property
    def first_result(self) -> ResultDraft | None:
        return next((result for result in self.results if not result.by), None)

    def most_thrown(self, step: StepDraft, part: ThrowDraft) -> int:
        piece = part.piece.good
        room = limits.MOST_THROWN - sum(each.count for each in step.throw if each is not part)
        return max(part.count, min(room, piece.size) if piece.stays_out and not piece.secret else room)

    def set_piece(self, step: StepDraft, part: ThrowDraft, chosen: Throwable) -> None:
        with self._changing_throw(step):
            part.piece = self._piece(chosen)
            if chosen == DOORS or (isinstance(chosen, Piece) and not chosen.stays_out):
                part.count = 1
            if part.piece.good.stays_out:
                part.count = min(part.count, part.piece.good.size)

    def set_count(self, step: StepDraft, part: ThrowDraft, count: int) -> None:
        with self._changing_throw(step):
            part.count = count

    def add_part(self, step: StepDraft) -> None:
        with self._changing_throw(step):
            step.throw.append(ThrowDraft(self._piece(next(iter(piece_options(self, step, None))))))

    def remove_part(self, step: StepDraft, part: ThrowDraft) -> None:
        with self._changing_throw(step):
            step.throw.remove(part)

    def put_back_options(self, piece: PieceDraft) -> dict[str, str]:
        options = {EACH_DRAW: "after each draw", EACH_GO: "after the whole go"}
        one_draw = len(self.steps) == len(self.steps[0].thrown) == 1 and not self.goes_on
        return options | ({NEVER: "never, as in a tombola"} if one_draw or piece.put_back == NEVER else {})

    def is_thrown(self, piece: PieceDraft) -> bool:
        return any(step.throws(piece) for step in self.steps)

    def follow_piece(self, piece: PieceDraft) -> None:
        """Carry an edit of a piece into the rules that read it, once it makes sense."""
        before = {step: self.context(step) for step in self.steps if any(it.throws(piece) for it in self.sources(step))}
        if self._needs_putting_back(piece):
            piece.put_back = EACH_DRAW  # which probabilities need, and which changes nothing else
        try:
            old, piece.good = piece.good, piece.read()
        except InputError:
            return
        names = piece.take_renamings()
        self.follow_faces(piece, old, names)
        for step, was in before.items() if old.contents != piece.good.contents else ():
            for reading in [*step.only, *step.conditions, *amounts(self, step)] if names else ():
                follow_renamed(reading, names)
            for line in (
                line for each in self.strategies for line in each.lines if line.step in (None, step) and names
            ):
                line.choose = renamed(line.choose, names) if step.rethrow else line.choose
                for condition in line.when:
                    follow_renamed(condition, names)
            refit_step(self, step, was, strict=False)

    def reading_options(self, step: StepDraft, reading: ReadingDraft, *, numeric: bool = False) -> dict[Asked, str]:
        """For a condition, the score or a split. What `reading` asks now is always among them."""
        context, kept = self.context(step), {"score": any(each.add for each in self.steps), "throws": self.goes_on}
        of_go = [kind for kind, is_kept in kept.items() if is_kept and (not numeric or reading is not step.add)]
        offered = asking.askable(context, of_go, phrases=isinstance(reading, ConditionDraft), numeric=numeric)
        if any(change.amount is reading for change in step.changes):
            offered.insert(0, (NUMBER, ""))
        throws = self.throws
        return {asked: asking.words_for(asked, context.thrown, throws) for asked in [*offered, reading.asked]}

    def set_reading(self, step: StepDraft, reading: ReadingDraft, asked: Asked) -> None:
        asking.ask(reading, asked, self.context(step), [each for each in step.conditions if each is not reading])

    def add_score(self, step: StepDraft) -> None:
        step.add = asking.new_reading(self.context(step), numeric=True)

    def split(self, result: ResultDraft) -> None:
        result.by, result.wins = asking.new_reading(self.context(self.step_before(result)), numeric=False), ""

    def otherwise(self, step: StepDraft) -> RuleDraft:
        """The rule that decides when no other does, which is made if need be."""
        if all(rule.when for rule in step.rules):
            step.rules.append(RuleDraft([], None))
        return next(rule for rule in step.rules if not rule.when)

    def insert_step(self, after: StepDraft | None, step: StepDraft) -> StepDraft:
        step.name = self.free_name(step.name)
        self.steps.insert(self.steps.index(after) + 1 if after else 0, step)
        return step

    def add_rule(self, step: StepDraft) -> int:
        """Gives its place, which is before any "otherwise"."""
        asked = [rule.when[0] for rule in step.rules if rule.when]
        condition = asking.new_condition(asked[-1] if asked else None, self.context(step), step.conditions)
        place = next((place for place, rule in enumerate(step.rules) if not rule.when), len(step.rules))
        step.rules.insert(place, rule := RuleDraft([condition], None))
        # A step that nothing leads to yet is most likely what the rule is for.
        reached = {way.then for each in self.steps for way in each.rules if way.then is not each}
        waiting = [each for each in self.steps[1:] if each not in reached]
        ends = waiting if waiting and step not in waiting else self.results
        self.set_then(step, rule, ends[0] if ends else NEW_RESULT)
        return place

    def add_condition(self, step: StepDraft, when: list[ConditionDraft]) -> None:
        offered, asked = asking.askable(self.context(step)), {each.asked for each in when}
        # One piece is most often asked about beside another.
        offered.sort(key=lambda each: (each in asked, each[0] == ONE_EACH, each[0] != when[-1].kind))
        when.append(ConditionDraft())
        asking.ask(when[-1], offered[0], self.context(step))

    def remove_rule(self, step: StepDraft, rule: RuleDraft) -> None:
        with self.reshaping():
            step.rules.remove(rule)

    def then_options(self, step: StepDraft) -> dict[Then | str, str]:
        options: dict[Then | str, str] = {result: isolated(result.name) for result in self.results}
        options[None] = NOTHING
        for each in self.steps:
            options[each] = "do this again" if each is step else f"go to {isolated(each.name)}"
        if len(self.results) < limits.MOST_RESULTS:
            options[NEW_RESULT] = "a new result…"
            options[NEW_SPLIT] = _SPLITS.get(asking.askable(self.context(step), phrases=False)[0][0], _ANY_SPLIT)[0]
        return options | ({NEW_STEP: "a new step…"} if len(self.steps) < limits.MOST_STEPS else {})

    def set_then(self, step: StepDraft, rule: RuleDraft | None, chosen: Then | str) -> None:
        """With no `rule`, this is the "otherwise" that the step lacks."""
        with self.reshaping():
            if isinstance(chosen, str):
                chosen = (
                    self.add_step(step, rule) if chosen == NEW_STEP else self._add_result(step, chosen == NEW_SPLIT)
                )
            if rule is None:
                step.rules.append(RuleDraft([], chosen))
            else:
                rule.then = chosen
        refit_step(self, step, self.context(step), strict=False)

    def add_step(self, like: StepDraft, rule: RuleDraft | None = None) -> StepDraft:
        """It throws what `like` does, and asks what `rule` does, if that asks anything."""
        ends = (result for result in self.results if not result.by)
        step = StepDraft(self.free_name(f"{STEP} {len(self.steps) + 1}"), self.throw_like(like))
        copied = list(map(copy, rule.when)) if rule and like.throw else []
        when = copied or [asking.new_condition(None, self.context(step), ())]
        step.rules += RuleDraft(when, next(ends, None)), RuleDraft([], next(ends, None))
        with self.reshaping():
            self.steps.append(step)
        return step

    def throw_like(self, step: StepDraft) -> list[ThrowDraft]:
        source = max(self.sources(step), key=lambda each: len(each.thrown), default=None)
        return list(map(copy, source.throw)) if source else [ThrowDraft(self._piece(next(iter(self.pieces), "die")))]

    def copy_step(self, step: StepDraft) -> None:
        self.steps.insert(self.steps.index(step) + 1, step.copy(self.free_name(step.name.strip())))
        renumber(self)

    def remove_end(self, end: StepDraft | ResultDraft) -> None:
        """What led to it leads to `Nothing`."""
        with self.reshaping():
            if isinstance(end, StepDraft):
                self.steps.remove(end)
            else:
                self.results.remove(end)
                self.aim = None if self.aim is end else self.aim
            for rule in self.all_rules:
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
        if by := asking.new_reading(self.context(step), numeric=False) if split else None:
            # A second cannot be Total 2, which is a part of the first.
            stem = _SPLITS.get(by.kind, _ANY_SPLIT)[1]
            names = (stem, *(f"{stem} {letter}" for letter in LETTERS[1:]))
            name = next((each for each in names if self.free_name(each) == each), name)
        self.results.append(ResultDraft(self.free_name(name), by=by))
        return self.results[-1]

    def _piece(self, chosen: Throwable) -> PieceDraft:
        if isinstance(chosen, PieceDraft):
            return chosen
        new = chosen if isinstance(chosen, Piece) else Piece(chosen, chosen, PIECE_KINDS[chosen].example)
        name = pieces.free_name(new.name, (piece.name for piece in self.pieces))
        self.pieces.append(PieceDraft.of(replace(new, name=name), as_list=new is chosen))
        return self.pieces[-1]

    def follow_draws(self) -> None:
        """Probabilities that were refused take effect once their bag is drawn from only once."""
        for piece in filter(self._needs_putting_back, self.listed_pieces):
            self.follow_piece(piece)

    def _needs_putting_back(self, piece: PieceDraft) -> bool:
        if piece.put_back != EACH_GO:
            return False
        draws = sum(part.count for step in self.steps for part in step.throw if part.piece is piece)
        return draws == 1 and not self.goes_on and piece.has_chances()

    @property
    def goes_on(self) -> bool:
        return any(isinstance(rule.then, StepDraft) for rule in self.all_rules)

    @contextmanager
    def reshaping(self) -> Iterator[None]:
        """Around an edit, this keeps the rest of the game in step with it.

        A piece that is no longer thrown leaves the game, and so does a result with no rule, pay or question.
        """
        before, contexts = in_use(self), {step: self.context(step) for step in self.steps}
        lines = self._lines_followed()
        yield
        now = in_use(self)
        if list(contexts) != self.steps:
            renumber(self)
        for row in before | now:
            if isinstance(row, PieceDraft):
                row.spare = row not in now
            elif isinstance(row, ResultDraft):
                row.spare = not (row in now or row.pays or row.each or row.prizes)
        for step in self.steps:
            if contexts.get(step, context := self.context(step)) != context:
                refit_step(self, step, contexts[step], strict=False)
        left = {line for strategy in self.strategies for line in strategy.lines}
        if lost := (lines & left) - self._lines_followed():
            self.note = f"This also removed {counted(len(lost), 'line')} of strategy. Undo puts that right."
            for strategy in self.strategies:
                strategy.lines[:] = [line for line in strategy.lines if line not in lost]
            if not self.choice_steps:
                self.strategies.clear()

    def _lines_followed(self) -> set[LineDraft]:
        return set(filter(self.line_reader().can_follow, (line for each in self.strategies for line in each.lines)))

    @contextmanager
    def _changing_throw(self, step: StepDraft) -> Iterator[None]:
        before, places = self.context(step), places_of(step)
        with self.reshaping():
            yield
            self.follow_letters(step, places, before)
            refit_step(self, step, before, strict=True)
