"""The game's own Questions, with their Venn diagram and two-way table."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations

from msgspec.structs import replace

from fairgames.analysis.exact.custom.joint import solve_joint
from fairgames.analysis.exact.custom.odds import TooLargeError
from fairgames.analysis.joint import JointDistribution
from fairgames.common.numbers import write_number
from fairgames.common.work import Work
from fairgames.games.custom.expressions import And, Name, Not, Or, names_in
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.pieces import Piece
from fairgames.games.custom.questions import Event, Question
from fairgames.games.worksheet import AS_USUAL, LEVELS, Level
from fairgames.lesson.papers.parts import Pictured, Prose
from fairgames.lesson.papers.tasks.study import Study
from fairgames.lesson.papers.tasks.task import EXTENSION, FROM_CORE, NO_LEVEL, Task, steps
from fairgames.sheets.diagrams.diagram import Region, Shade, TwoWayTable, Venn
from fairgames.sheets.diagrams.questions import population, question_diagrams
from fairgames.sheets.odds.solved import solved
from fairgames.sheets.questions.answer import answer_to
from fairgames.sheets.questions.figures import ChanceWriter, equation
from fairgames.sheets.questions.working import comparison
from fairgames.sheets.words.conditions import when_words
from fairgames.sheets.words.names import naming_of
from fairgames.sheets.words.questions import in_words, notation
from fairgames.sheets.words.stated import with_strategy
from fairgames.sheets.words.values import all_of, quoted

LARGEST_DENOMINATOR = 10_000
MOST_TICKED = 8
MOST_CELLS = 12
ENOUGH_QUESTIONS = 4


def surveyed(game: CustomGame) -> Piece | None:
    """The table from which the whole game is one pick, if it is: an exercise more than a game to play."""
    piece = game.thrown[0][0] if game.one_throw and len(game.thrown[0]) == 1 else None
    return piece if piece and piece.axes and game.questions and not piece.secret else None


def survey_facts(piece: Piece) -> str:
    """Just enough to fill in its table or its Venn diagram. Empty if that would be a long list."""
    return _venn_facts(piece) or _table_facts(piece)


def _table_facts(piece: Piece) -> str:
    """The last row and the last column are left to be found."""
    if piece.chances or len(piece.axes) != 2 or len(piece.weights) > MOST_CELLS or min(map(len, piece.axes)) < 2:
        return ""
    rows, columns = ([quoted(it.label) for it in axis[:-1]] for axis in piece.headings)
    counts, wide = piece.weights, len(columns) + 1
    totals = [f"{write_number(sum(counts[at * wide : (at + 1) * wide]))} in {it}" for at, it in enumerate(rows)]
    totals += [f"{write_number(sum(counts[at::wide]))} in {it}" for at, it in enumerate(columns)]
    cells = [
        f"{write_number(counts[down * wide + across])} in both {row} and {column}"
        for down, row in enumerate(rows)
        for across, column in enumerate(columns)
    ]
    others = all_of([quoted(axis[-1].label) for axis in piece.headings])
    return (
        f"There are {write_number(piece.size)} in all, with {all_of(totals)}. These include {all_of(cells)}. "
        f"The other headings are {others}."
    )


def _venn_facts(piece: Piece) -> str:
    """What a textbook tells of two or three sets, from which the regions follow. Empty for any other table."""
    of_sets = all(len(axis) == 2 and axis[1].endswith(f" {axis[0]}") for axis in piece.axes)
    if not of_sets or piece.chances or len(piece.axes) not in (2, 3):
        return ""
    count, names = len(piece.axes), [quoted(axis[0].label) for axis in piece.headings]

    def inside(places: tuple[int, ...]) -> str:
        cells = enumerate(piece.weights)
        return write_number(sum(n for cell, n in cells if not any(cell >> (count - 1 - at) & 1 for at in places)))

    singly = all_of([f"{inside((at,))} in {name}" for at, name in enumerate(names)])
    told = f"There are {write_number(piece.size)} in all, with {singly}."
    if count == 2:
        return f"{told} The number in neither is {write_number(piece.weights[-1])}."
    pairs = all_of([f"{inside(it)} in both {names[it[0]]} and {names[it[1]]}" for it in combinations(range(3), 2)])
    return f"{told} These include {pairs}. The number in all three is {inside((0, 1, 2))}."


def events_told(game: CustomGame) -> list[Prose]:
    """A survey's events are named after its headings, and need no telling."""

    def told(event: Event) -> str:
        places = [place for place, step in enumerate(game.steps) if step.name == event.step]
        place = places[0] if places else max(game.last_steps or [0], key=lambda it: len(game.thrown[it]))
        at = f"at {quoted(event.step)}, " if event.step and len(game.steps) > 1 else ""
        when = when_words(event.when, naming_of(game, place), named=True) if event.when else ""
        reached = f"the go reaches {quoted(event.step or '')}"
        return f"{quoted(event.name)}: {at + when if when else reached}."

    plain = surveyed(game) and all(
        len(it.when) == 1 and it.name.casefold() == it.when[0].values.text.casefold() for it in game.events
    )
    if not (game.events and game.questions) or plain:
        return []
    return [Prose("Events", strong=True, leads=True), Prose("\n".join(map(told, game.events)))]


def asked_tasks(study: Study) -> Work[list[Task]]:
    if not (study.game and study.game.questions and study.odds):
        return []
    game = _with_usual_questions(replace(study.game, worksheet=AS_USUAL))
    try:
        joint = yield from solved(solve_joint, game.observed)
    except TooLargeError:
        return []
    tasks = [] if study.lesson.secret else (yield from _diagrams(study, game, joint))
    writer = ChanceWriter(game, joint)
    for place, question in enumerate(game.questions):
        answer = yield from answer_to(game, joint, place, None)
        lines = [line.strip() for line in answer.working[: 2 if question.mean else None]]
        if surveyed(game) and writer.outcomes and question.ask and not question.given:
            counted = equation(
                notation(question), writer.of(question.ask), writer.share(joint.answer(question) or Fraction())
            )
            lines = [*lines[:1], counted]
        asked = f"Work out {notation(question)}, {in_words(question, game)}"
        if study.level == "support" or question.mean:
            asked = f"Work out {in_words(question, game)}"
        elif study.level == "extension":
            asked = f"Work out {notation(question)}"
        under = f", {with_strategy(game)}" if game.has_choice else ""
        levels = _levels(study, joint, question) if place < MOST_TICKED else NO_LEVEL
        said = steps(*lines) if lines and joint.answer(question) is not None else steps(answer.headline, answer.words)
        room = 3 if question.given or question.mean else 2
        tasks.append(Task(f"question {notation(question)}", f"{asked}{under}.", said, room, levels=levels))
    return [*{task.id: task for task in tasks}.values(), *_independence(study, game, joint)]


def _with_usual_questions(game: CustomGame) -> CustomGame:
    """A survey with few questions of its own is asked "not", "and", "or" and "given" as well."""
    piece = surveyed(game)
    if not piece or len(piece.axes) < 2 or len(game.questions) >= ENOUGH_QUESTIONS:
        return game
    events = {event.name.casefold(): Name(event.name) for event in game.events}
    first, second = (events.get(axis[0].label.casefold()) for axis in piece.headings[:2])
    if not (first and second):
        return game
    usual = [Question(it) for it in (first, Not(second), And((first, second)), Or((first, second)))]
    usual += [Question(second, first), Question(first, second)]
    return replace(game, questions=tuple({notation(it): it for it in (*game.questions, *usual)}.values()))


def survey_diagram(game: CustomGame, *, blank: bool) -> Work[Venn | TwoWayTable | None]:
    """The table or the Venn diagram that a survey is picked from."""
    if not surveyed(game):
        return None
    game = _with_usual_questions(game)
    joint = yield from solved(solve_joint, game.observed)
    found = yield from _largest_diagrams(game, joint)
    return next((_filled(it, key=not blank, begun=False) for it, _ in found.values() if _size(it) > 2), None)


def _levels(study: Study, joint: JointDistribution, question: Question) -> tuple[Level, ...]:
    value = joint.answer(question)
    if not (study.workable or surveyed(study.game) if study.game else False) or value is None or not joint.exact:
        return NO_LEVEL
    if Fraction(value).denominator > LARGEST_DENOMINATOR:
        return EXTENSION
    return FROM_CORE if question.given or question.mean else LEVELS


def _independence(study: Study, game: CustomGame, joint: JointDistribution) -> Iterator[Task]:
    if len(game.events) < 2 or not joint.exact or not (study.workable or surveyed(game)):
        return
    together = (dict.fromkeys(names_in(it.ask) + names_in(it.given)) for it in game.questions)
    first, second = next((it for it in together if len(it) == 2), [event.name for event in game.events[:2]])
    asked = f"Are {quoted(first)} and {quoted(second)} independent? Are they mutually exclusive? Show how you know."
    answer = steps(*comparison(ChanceWriter(game, joint), Name(first), Name(second)))
    yield Task("independent", asked, answer, 4, levels=EXTENSION)


def _largest_diagrams(
    game: CustomGame, joint: JointDistribution
) -> Work[dict[type, tuple[Venn | TwoWayTable, int | None]]]:
    """One of each kind: the one that sets out the most events, with how many it counts."""
    found: dict[type, tuple[Venn | TwoWayTable, int | None]] = {}
    for question in game.questions[:MOST_TICKED]:
        for diagram in (yield from question_diagrams(game, joint, question)):
            kind = type(diagram)
            if isinstance(diagram, Venn | TwoWayTable) and (
                kind not in found or _size(diagram) > _size(found[kind][0])
            ):
                found[kind] = diagram, population(game, joint, question)
    return found


def _diagrams(study: Study, game: CustomGame, joint: JointDistribution) -> Work[list[Task]]:
    found = yield from _largest_diagrams(game, joint)
    first = next(iter(found), None)
    tasks, piece = [], surveyed(game)
    for kind, (diagram, people) in found.items():
        if piece:
            levels = LEVELS if kind is first else NO_LEVEL
        else:
            wanted = kind is (Venn if joint.outcomes else TwoWayTable) and _size(diagram) > 2 and study.workable
            levels = FROM_CORE if wanted else NO_LEVEL
        asked = f"Complete the {'Venn diagram' if kind is Venn else 'two-way table'}"
        part = "region" if kind is Venn else "cell"
        if not people:
            asked += f", with the probability of each {part}."
        elif piece and not piece.chances:
            asked += f", with how many of the {write_number(piece.size)} are in each {part}."
        elif joint.outcomes:
            asked += f", with how many of the {write_number(people)} equally likely outcomes are in each {part}."
        else:
            asked += f", with how many of {write_number(people)} goes you would expect in each {part}."
        shown = Pictured(_filled(diagram, key=study.key, begun=study.level == "support"), not study.key)
        tasks.append(Task("venn" if kind is Venn else "two-way table", asked, figures=[shown], levels=levels))
    return tasks


def _size(diagram: Venn | TwoWayTable) -> int:
    return len(diagram.regions) if isinstance(diagram, Venn) else sum(map(len, diagram.cells))


def _filled(diagram: Venn | TwoWayTable, *, key: bool, begun: bool) -> Venn | TwoWayTable:
    """With no one question's shading. One that is `begun` has its middle region, or its first row."""

    def plain(region: Region, *, given: bool) -> Region:
        return Region(region.name, region.figure if key or (begun and given) else "", Shade.PLAIN)

    if isinstance(diagram, Venn):
        regions = [plain(it, given=it is diagram.regions[-1]) for it in diagram.regions]
        return replace(diagram, regions=regions, key=(), note="")
    cells = [[plain(cell, given=not place) for cell in row] for place, row in enumerate(diagram.cells)]
    return replace(diagram, cells=cells, key=(), note="")
