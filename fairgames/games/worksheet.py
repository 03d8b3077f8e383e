"""What a teacher has chosen for a game's worksheet. It changes nothing in play."""

from typing import Literal, get_args

from msgspec import Struct

from fairgames.common.errors import InputError, Nth, at
from fairgames.common.names import check_text
from fairgames.common.numbers import check_count

Level = Literal["support", "core", "extension"]
LEVELS: tuple[Level, ...] = get_args(Level)

LONGEST_QUESTION = 1000
MOST_LINES = 20
MOST_GOES = 1000
MOST_CHANGES = 200
MOST_ANSWERS = 24


class Wording(Struct, frozen=True, forbid_unknown_fields=True):
    """A teacher's words for a question. They hold only while it would read as it `was`, with the same numbers."""

    was: str
    now: str


class Answer(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A teacher's answer, which holds only for the words and the game whose digest is its `basis`.

    With no `text`, the teacher has said that the usual answer fits. The `second` was given on Sheet B.
    """

    basis: str
    text: str = ""
    second: bool = False


class QuestionChoice(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What has been changed in one question: the levels that it is added to or dropped from, its room and its words.

    One of the teacher's `own` has its `text`. In any other, that is how it began when it was ticked.
    """

    id: str
    add: tuple[Level, ...] = ()
    drop: tuple[Level, ...] = ()
    lines: int | None = None
    wordings: tuple[Wording, ...] = ()
    own: bool = False
    text: str = ""
    answers: tuple[Answer, ...] = ()

    def check(self) -> None:
        with at("lines"):
            check_count(self.lines or 0, 0, MOST_LINES)
        for text in (self.text, *(answer.text for answer in self.answers), *(wording.now for wording in self.wordings)):
            check_text(text.replace("\n", " "), LONGEST_QUESTION, needed=False)


class WorksheetChoices(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """All that differs from the usual worksheet. With no `goes`, a number is found to suit the game."""

    goes: int = 0
    order: tuple[str, ...] = ()
    questions: tuple[QuestionChoice, ...] = ()

    def check(self) -> None:
        with at("goes"):
            check_count(self.goes, 0, MOST_GOES)
        if max(len(self.questions), len(self.order)) > MOST_CHANGES:
            raise InputError(f"A worksheet has at most {MOST_CHANGES} questions.")
        for number, question in enumerate(self.questions, 1):
            with at(Nth("question", number)):
                question.check()

    def of(self, question: str) -> QuestionChoice:
        return next((each for each in self.questions if each.id == question), QuestionChoice(question))


AS_USUAL = WorksheetChoices()
