"""Knows a file again: whether its marks are those of a list that the user already has."""

import re
from collections.abc import Sequence

import msgspec

from fairgames.marks.controller import Test
from fairgames.marks.lists import Details
from fairgames.marks.scores.habits import digest
from fairgames.marks.scores.headings import stating, words_of
from fairgames.marks.scores.matching import Match
from fairgames.marks.scores.reading import Marks


class Origin:
    """What tells one list of a file. Pasted cells have no `name` of their own."""

    def __init__(self, name: str, marks: Marks) -> None:
        self._marks = marks
        self._name = _name_digest(name) if name else ""
        self._content = digest(msgspec.json.encode([marks.title, marks.headings, marks.tests]).decode())

    @property
    def digests(self) -> tuple[str, ...]:
        return tuple(filter(None, (self._name, self._content)))

    def gave(self, details: Details) -> bool:
        """Whether the list was opened from just these marks, whatever has been done to it since."""
        return self._content in details.origin

    def same_heading(self, details: Details) -> bool:
        """A gradebook gives every test's file the same name and pupils."""
        mine, theirs = details.headings[2], self._marks.headings[2]
        with_totals = stating(mine, details.total), stating(theirs, self._marks.total)
        return any(words_of(one) == words_of(other) for one, other in ((mine, theirs), with_totals))

    def same_name(self, details: Details) -> bool:
        return self._name in (*details.origin, _name_digest(details.name))

    def may_be_version_of(self, details: Details, held: Sequence[Test]) -> bool:
        """A quick no, for a list of another name that is too short to hold most of the scores."""
        scored = sum(test.score is not None for test in self._marks.tests)
        return self.gave(details) or self.same_name(details) or 3 * len(held) >= 2 * scored

    def is_version_of(self, details: Details, held: Sequence[Test], matches: dict[int | str, Match]) -> bool:
        """Most of the pupils are the same and so is the name; or, under any name, most of the scores are."""
        rows = self._marks.tests
        pairs = [(row, match.pupil) for row in rows if (match := matches.get(row.id)) and match.likely]
        if self.same_name(details) and pairs and 2 * len(pairs) >= min(len(rows), len(held)):
            return True
        alike = sum(row.score == pupil.score for row, pupil in pairs if row.score is not None)
        scored = max(sum(test.score is not None for test in tests) for tests in (rows, held))
        return self.gave(details) or list(held) == rows or 3 * alike >= 2 * scored > 0


def _name_digest(name: str) -> str:
    """A second download is `marks (1)`, and a file's name cannot hold every sign that a list's can."""
    return digest(words_of(re.sub(r"\([0-9]{1,2}\)", "", name)))
