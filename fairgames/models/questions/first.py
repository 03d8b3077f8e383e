"""The first question that a game offers: the one that a textbook would ask of its pieces."""

from msgspec.structs import replace

from fairgames.common.names import unused_name
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.questions import Event
from fairgames.games.custom.readings import Reading
from fairgames.games.custom.results import NOTHING
from fairgames.games.custom.scope import PLAYER
from fairgames.games.custom.steps import Condition
from fairgames.games.custom.values import Values
from fairgames.models.questions.draft import MANY_PIECES, QuestionsDraft
from fairgames.models.rules.custom import asking
from fairgames.models.rules.custom.conditions import ConditionDraft, ReadingDraft
from fairgames.models.rules.custom.questions import EventDraft, Named, QuestionDraft, TermDraft
from fairgames.models.rules.custom.values import offers, possible, typed_value

_TOTAL = Reading("total")


def with_first_question(rules: CustomGame) -> CustomGame:
    """`rules`, which have no question, with one and the events that it needs."""
    if rules.players > 1 and not rules.events and {result.wins for result in rules.results} == {"player"}:
        # Every go has a winner, so the question is who. It is the player whose turn it is at the end.
        name = unused_name("Player 1 wins", rules.askable)
        event = Event(name, when=(Condition(Reading(PLAYER), Values("1")),))
        rules = replace(rules, events=(event,))
    draft = QuestionsDraft.of(rules)
    if mean := None if rules.events or rules.has_choice else _mean(rules):
        draft.questions.append(QuestionDraft(mean=mean))
    else:
        ask, *given = draft.events[:2] or _about(draft, rules)
        draft.questions.append(QuestionDraft(TermDraft(ask), TermDraft(given[0]) if given else None))
    return draft.rules()


def _mean(rules: CustomGame) -> ReadingDraft | None:
    """For a game that repeats, that throws many pieces, or whose die is a secret."""
    thrown = rules.thrown[0]
    if 0 in rules.later_steps[0]:
        return ReadingDraft("score" if rules.has_score else "throws")
    if any(piece.secret for piece in thrown) and thrown[0].numbers and rules.one_throw:
        return ReadingDraft("piece", "A")
    own = (ReadingDraft.of(each) for each in rules.readings(0) if each.kind in ("total", "count", "alike", "highest"))
    return next(own, None) if rules.one_throw and len(thrown) > MANY_PIECES else None


def _about(draft: QuestionsDraft, rules: CustomGame) -> list[Named]:
    """What to ask, and perhaps what is given."""
    step, results = draft.steps[0], draft.listed_results
    result = results[0] if results else NOTHING
    if not step.throw or step.secret or (0 in rules.later_steps[0] and rules.has_choice):
        return [result]
    thrown, first = step.thrown, step.thrown[0]

    def event(kind: str, text: str, values: str = "") -> EventDraft:
        when = ConditionDraft(values=values)
        asking.ask(when, (kind, text), draft.context(step))
        return draft.add_event([when], None if rules.one_throw else step)

    # An event would name a face of the secret piece.
    if any(piece.secret for piece in rules.pieces) or len(thrown) > MANY_PIECES:
        return [result]
    if len(thrown) == 1 and rules.one_throw:
        if first.headings:
            row, column = (event("piece", "A", typed_value(axis[0])) for axis in first.headings[:2])
            return [column, row]
        if "even" in (groups := offers(first.distinct).groups) and not first.traits.cards:
            return [event("piece", "A", "even"), event("piece", "A", groups[0])]
        return [result if len(results) > 1 else event("piece", "A")]
    # Given the highest number, the rest is often certain.
    middle = first.distinct[len(first.distinct) // 2]
    given = event("piece", "A", typed_value(middle) if middle.numeral else "")
    if rules.one_throw and _TOTAL in rules.readings(0):
        groups = offers(possible(_TOTAL, thrown)).groups
        return [event("total", "", groups[0] if groups else ""), given]
    if rules.one_throw and (first.stays_out or len(results) < 2):
        return [event("piece", "B", given.when[0].values), given]
    return [result, given]
