"""Where the marks of a file go: into a new list, one that they are appended to, or the one that they already are."""

from pathlib import PurePath

from msgspec import Struct
from msgspec.structs import replace

from fairgames.common.errors import InputError
from fairgames.marks.append import Append, Appended, plan_append
from fairgames.marks.controller import Test
from fairgames.marks.lists import Details
from fairgames.marks.scores.origin import Origin
from fairgames.marks.scores.proposal import Proposal
from fairgames.marks.scores.reading import Marks
from fairgames.marks.scores.values import rescaled, shortened
from fairgames.marks.scores.work import Progress, share
from fairgames.models.marks.shelf import QUICK_PAGES, MarkList, Shelf


class Arrival(Struct):
    """One list of a file, and what is to become of it."""

    marks: Marks
    details: Details
    """Of the list that it would be, if it were new."""
    held: MarkList | None = None
    """The user's list that it goes into, or already is."""
    append: Append | None = None
    """How it goes into that list. With none, the list stays as it is."""
    result: Appended | None = None
    made: MarkList | None = None

    @property
    def name(self) -> str:
        return self.held.name if self.held else self.details.name


def appending_to(shelf: Shelf, held: MarkList, proposal: Proposal) -> Progress[list[Arrival]]:
    marks, *others = _lists_of(proposal)
    if others:
        raise InputError("Only one list can be appended at a time. Choose one score column.")
    append = yield from plan_append(held.details, (yield from _tests_of(shelf, held)), marks)
    return [Arrival(marks, held.details, held, append)]


def opening_among(shelf: Shelf, lists: list[MarkList], proposal: Proposal) -> Progress[list[Arrival]]:
    """Each list of the file, with the one of the user's `lists` that it is a version of."""
    pasted = isinstance(proposal.source.content, str)
    stem = "Pasted cells" if pasted else PurePath(proposal.source.name).stem
    stem = " ".join(filter(str.isprintable, stem.split())) or "Scores"
    if proposal.book and proposal.book.sheets[1:]:
        stem = f"{stem}, {shortened(proposal.sheet.name)}"
    arrivals: list[Arrival] = []
    for marks in _lists_of(proposal):
        name = f"{stem}: {marks.title}" if marks.title else stem
        origin = Origin("" if pasted else name, marks)
        arrival = Arrival(marks, Details(name, marks.headings, marks.pass_mark, marks.total, origin.digests))
        free = [each for each in lists if all(each is not other.held for other in arrivals)]
        arrivals.append((yield from share(_with_twin(shelf, free, arrival, origin), 0, 0)))
    return arrivals


def carried_out(shelf: Shelf, arrivals: list[Arrival]) -> Progress[None]:
    """Save the list that each arrival makes. It makes none if nothing would change."""
    for done, each in enumerate(arrivals):
        start, end, each.made = done / len(arrivals), (done + 1) / len(arrivals), None
        if not each.held:
            each.made = yield from share(shelf.prepare(each.details, each.marks.tests), start, end)
        elif each.append:
            each.result = result = yield from share(each.append.result(), start, start)
            if _differs(each.held, result):
                each.made = yield from share(shelf.prepare(result.details, result.tests), start, end)


def _with_twin(shelf: Shelf, lists: list[MarkList], arrival: Arrival, origin: Origin) -> Progress[Arrival]:
    """Of several versions, one that lacks nothing of the file's is preferred, and then the one that lacks least."""
    twins = []
    for held in lists:
        # Long lists are slow to read, so only one that is named like the file is looked into.
        worth_a_look = held.last_page < QUICK_PAGES or origin.same_name(held.details)
        if not (origin.gave(held.details) or (origin.same_heading(held.details) and worth_a_look)):
            continue
        tests = yield from _tests_of(shelf, held)
        if not origin.may_be_version_of(held.details, tests):
            continue
        details = _with_pass_mark(held.details, arrival.marks)
        if details == held.details and details.total == arrival.marks.total and tests == arrival.marks.tests:
            return replace(arrival, held=held)
        append = yield from plan_append(details, tests, arrival.marks)
        if origin.is_version_of(details, tests, append.matches):
            if not _differs(held, result := (yield from append.result())):
                return replace(arrival, held=held)
            twins.append((result.added + result.changed, replace(arrival, held=held, append=append, result=result)))
    return min(twins, key=lambda twin: twin[0])[1] if twins else arrival


def _with_pass_mark(details: Details, marks: Marks) -> Details:
    """That of a saved workbook is part of what it holds."""
    if not marks.scale:
        return details
    pass_mark = (
        rescaled(marks.pass_mark, marks.total, details.total) if marks.total and details.total else marks.pass_mark
    )
    return replace(details, pass_mark=pass_mark)


def _differs(held: MarkList, result: Appended) -> bool:
    return bool(result.added or result.changed or result.details != held.details)


def _lists_of(proposal: Proposal) -> list[Marks]:
    if not proposal.intake:
        raise InputError(proposal.fault)
    return proposal.intake.lists


def _tests_of(shelf: Shelf, held: MarkList) -> Progress[list[Test]]:
    """An edit made meanwhile shows in the model's revision, and the work is then done again."""
    roster = held.roster or (yield from share(shelf.read(held), 0, 0))
    return [row.test for row in roster.rows[:]]
