"""Whether two custom games have the same chances, and what each one's results and faces are in the other."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from fairgames.common.names import same_name
from fairgames.games.custom.comparisons import Comparison
from fairgames.games.custom.faces import Face
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.go import Go, Record
from fairgames.games.custom.pieces import Piece
from fairgames.games.custom.readings import Reading
from fairgames.games.custom.renaming import rename_counters
from fairgames.games.custom.results import NOTHING, UNFINISHED, Ending
from fairgames.games.custom.steps import Condition, NextStep, Rule, Step
from fairgames.games.custom.values import Values
from fairgames.games.fields import chance_fields
from fairgames.games.pairing import Pairing, Part, pair


def result_names(game: CustomGame) -> list[str]:
    return [*dict.fromkeys(result.name for result in game.result_named.values()), UNFINISHED]


class _Outline:
    """A game without its names or its money. Steps, pieces and results are numbered as the rules come to them."""

    def __init__(self, game: CustomGame) -> None:
        self._game = game
        self.steps = [0]
        self._pieces: dict[str, int] = {}
        self._results: dict[str, int] = {}
        self._asked: list[Values] = []
        self._counters = {counter.key: f"#{place}" for place, counter in enumerate(game.counters)}
        # The list of steps grows as it is read.
        steps = [self._step(game.steps[place]) for place in self.steps]
        pieces = [game.piece_named[name] for name in self._pieces]
        results = [game.result_named[name] for name in self._results]
        self.frame = (
            chance_fields(game, "pieces", "steps", "results", "counters"),
            list(map(chance_fields, game.counters)),
            steps,
            [chance_fields(piece, "contents") for piece in pieces],
            [(chance_fields(it, "by"), self._reading(it.by)) for it in results],
        )
        roles = self._results | {UNFINISHED: -1}
        self.results = [Part(same_name(name), roles.get(name)) for name in result_names(game)]
        offers = (offer for place in self.steps if (offer := game.steps[place].offer))
        self.faces, self.face_parts = _faces((*pieces, *offers), tuple(self._asked))

    def _step(self, step: Step) -> object:
        rules = [*step.rules, Rule((), NOTHING)] if step.falls_through else step.rules
        thrown = [(self._pieces.setdefault(name, len(self._pieces)), count) for name, count in step.throw]
        others = chance_fields(step, "throw", "rules", "add", "choose", "only"), len(step.choose)
        return others, thrown, self._reading(step.add), self._when(step.only), list(map(self._rule, rules))

    def _when(self, when: tuple[Condition, ...]) -> object:
        return [(self._reading(it.reading), self._values(it.values, it.compared)) for it in when]

    def _rule(self, rule: Rule) -> object:
        when = self._when(rule.when)
        sets = {self._unnamed(name): self._reading(reading) for name, reading in rule.sets}
        then = self._game.then(rule)
        if isinstance(then, NextStep):
            if then.place not in self.steps:
                self.steps.append(then.place)
            number = -1 - self.steps.index(then.place)
        else:
            number = self._results.setdefault(then.name, len(self._results))
        return chance_fields(rule, "when", "then", "sets"), when, sets, number

    def _reading(self, reading: Reading | None) -> object:
        if reading and reading.counted:
            return self._values(reading.counted, reading.counted_by)
        return reading and self._unnamed(reading.text)

    def _unnamed(self, text: str) -> str:
        """With a number in place of each counter's name."""
        return rename_counters(text, self._counters)

    def _values(self, values: Values, compared: Comparison | None) -> object:
        """Its words are left to the roles of the faces that answer to them."""
        self._asked.append(values)
        named = {self._unnamed(term.text) for term in compared.lettered} if compared else None
        return values.negated, named, {chance_fields(term) for term in values.terms if term.kind != "word"}


# Rules are rebuilt at each keystroke, and a piece may have thousands of faces.
@lru_cache(maxsize=32)
def _faces(pieces: tuple[Piece, ...], asked: tuple[Values, ...]) -> tuple[list[Face], list[Part]]:
    """Each different face, whose role is its weight on each piece and the conditions that name it."""
    asking: dict[str, list[int]] = defaultdict(list)
    for place, values in enumerate(asked):
        for word in values.words:
            asking[word].append(place)
    found: dict[str, tuple[Face, list[object]]] = {}
    for place, piece in enumerate(pieces):
        for face in piece.faces:
            name = same_name(face.name)
            # A number cannot be renamed.
            fixed = None if face.number is None else name
            named = frozenset(at for word in face.words for at in asking.get(word, ()))
            found.setdefault(name, (face, []))[1].append((place, fixed, named, chance_fields(face, "name", "words")))
    return [face for face, _ in found.values()], [Part(name, tuple(role)) for name, (_, role) in found.items()]


class _Renaming(NamedTuple):
    """The new name of each result or face, by its old one; `guessed` has the old names that are unsure."""

    names: dict[str, str]
    guessed: set[str]

    @classmethod
    def of(cls, pairing: Pairing, old: list[str], new: list[str]) -> "_Renaming":
        names = {old[before]: new[after] for before, after in pairing.places.items()}
        return cls(names, {old[place] for place in pairing.guessed})


class CustomMatch(Struct, frozen=True):
    """A matching of `old` to `new`, which has the same chances. Unless it was `edited`, nothing is guessed."""

    old: CustomGame
    new: CustomGame
    edited: bool
    results: _Renaming
    faces: _Renaming
    steps: dict[int, int]

    def ending(self, ending: Ending) -> Ending | None:
        """With the money that it really had. None if it has no sure counterpart."""
        result, value = self.results.names.get(ending.result), ending.value
        unsure = ending.result in self.results.guessed
        if isinstance(value, str) and (face := same_name(value)) in self.faces.names:
            unsure = unsure or face in self.faces.guessed
            value = self.faces.names[face]
        return replace(ending, result=result, value=value) if result and (self.edited or not unsure) else None

    def places(self, step: int, letter: int) -> list[int]:
        """For each face of the piece that an old step throws at a letter, its place on the new piece."""
        return self._placed(self.old.thrown[step][letter].faces, self.new.thrown[self.steps[step]][letter].faces)

    def record(self, go: Go) -> Record:
        """That of an old go, under the new rules."""
        places, record = cache(self.places), []
        for visit in (visit for visit in go.visits if not visit.automatic):
            chosen = () if visit.option is None else (visit.option,)
            if visit.option is not None and (options := self.old.steps[visit.step].options):
                chosen = (self._placed(options, self.new.steps[self.steps[visit.step]].options)[visit.option],)
            record.append((*chosen, *(places(visit.step, letter)[face] for letter, face in enumerate(visit.shown))))
        return tuple(record)

    def _placed(self, old: Sequence[Face], new: Sequence[Face]) -> list[int]:
        free: dict[str, list[int]] = defaultdict(list)
        for place, face in enumerate(new):
            free[same_name(face.name)].append(place)
        return [free[same_name(self.faces.names[same_name(face.name)])].pop(0) for face in old]


_outline = lru_cache(maxsize=32)(_Outline)


@lru_cache(maxsize=128)
def match_custom(old: CustomGame, new: CustomGame, edited: bool = True) -> CustomMatch | None:
    """None if their chances differ."""
    before, after = _outline(old), _outline(new)
    if before.frame != after.frame or not (results := pair(before.results, after.results, edited=edited)):
        return None
    if not (faces := pair(before.face_parts, after.face_parts, edited=edited)):
        return None
    return CustomMatch(
        old,
        new,
        edited,
        _Renaming.of(results, result_names(old), result_names(new)),
        _Renaming.of(faces, [part.name for part in before.face_parts], [face.name for face in after.faces]),
        dict(zip(before.steps, after.steps, strict=True)),
    )
