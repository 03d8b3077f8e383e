"""A class's tally of one game: its prediction, the goes played here, and each group's real ones."""

import re
from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from fairgames.common.errors import InputError, RulesError
from fairgames.common.names import LONGEST_TITLE, check_text
from fairgames.common.numbers import (
    check_count,
    decimal_mark,
    plain_digits,
    read_count,
    read_number,
    read_stored_number,
    write_number,
)
from fairgames.games.custom.following import Names, split_key
from fairgames.games.custom.game import CustomGame
from fairgames.games.kinds import Rekey, rekeying
from fairgames.games.rules import Rules

MOST_GROUPS = 200
MOST_COUNTED = 1_000_000_000_000
_OVER = "/| in | out of "
_NUMBER = r"[.,]?[0-9](?:[0-9.,' ]*[0-9.,])?"
_EVENS = r"evens?|even chance|(?:a )?half|fifty[- /]fifty|50 ?[-/ ] ?50|([1-9][0-9]*)(?: ?: ?| to )\1"
_EXAMPLE = "20, 1/6 or 25%"

Counts = dict[str, int]
"""By the key of each result: see `kinds`. In a game with a choice, that is a `strategy_key`."""


class Source(Struct, frozen=True, array_like=True):
    """The origin of some goes: the tally with the ID `tally`, or goes `first` to `last` of a `seed`.

    With a `stream`, those are places in that one of the seed's streams.
    """

    tally: str = ""
    seed: str = ""
    first: int = 0
    last: int = 0
    stream: str = ""

    def repeats(self, other: "Source") -> bool:
        apart = self.stream and other.stream and self.stream != other.stream
        same = (self.tally, self.seed) == (other.tally, other.seed) and not apart
        return same and self.first <= other.last and other.first <= self.last


class Group(Struct, frozen=True):
    """One column of goes. With no name it goes by its place."""

    name: str = ""
    counts: Counts = {}
    sources: tuple[Source, ...] = ()

    def __post_init__(self) -> None:
        check_text(self.name, LONGEST_TITLE, needed=False)
        for count in self.counts.values():
            check_count(count, 0, MOST_COUNTED)

    def counting(self, key: str, count: int) -> "Group":
        counts = {each: seen for each, seen in (self.counts | {key: count}).items() if seen}
        return replace(self, counts=counts, sources=self.sources if counts else ())

    def after(self, more: "Group") -> "Group":
        """With more goes. A source that carries on from another is joined to it."""
        by_end = {(it.seed, it.stream, it.last): it for it in self.sources}
        for source in more.sources:
            earlier = by_end.pop((source.seed, source.stream, source.first - 1), source)
            by_end[source.seed, source.stream, source.last] = replace(source, first=earlier.first)
        return Group(self.name, dict(Counter(self.counts) + Counter(more.counts)), tuple(by_end.values()))

    def rekeyed(self, rekey: Rekey) -> "Group | None":
        """None if one of its counts would have no result to stand under."""
        counts = {new: seen for key, seen in self.counts.items() if (new := rekey(key)) is not None}
        return replace(self, counts=counts) if len(counts) == len(self.counts) else None


class Tally(Struct, frozen=True):
    """One class's counts, keyed by the results of `rules`. `prediction` is as `stored_prediction` gives it.

    Once it is `closed`, by the clearing of plays with that ID, goes are no longer counted in it. `handed` is how it
    stood when it was last handed in: `here`, under the name that was given, and then the groups.
    """

    id: str
    name: str
    rules: Rules
    prediction: dict[str, str] = {}
    here: Group = Group()
    groups: tuple[Group, ...] = ()
    closed: str = ""
    handed: tuple[Group, ...] = ()

    def __post_init__(self) -> None:
        check_text(self.name, LONGEST_TITLE)
        if len(self.groups) > MOST_GROUPS:
            raise RulesError(f"A tally has at most {MOST_GROUPS} groups.")
        for text in self.prediction.values():
            read_prediction(text)

    @property
    def is_empty(self) -> bool:
        return not (self.prediction or self.here.counts or self.groups)

    def named_groups(self) -> Iterator[tuple[str, Group]]:
        """All that is pooled, in order."""
        yield "Played here", self.here
        yield from ((group_name(group, place), group) for place, group in enumerate(self.groups))

    def pooled(self) -> Counts:
        pooled: Counter[str] = Counter()
        for _, group in self.named_groups():
            pooled.update(group.counts)
        return dict(pooled)

    def sources(self) -> list[Source]:
        return [source for group in (self.here, *self.groups) for source in group.sources]

    def as_group(self) -> Group:
        """The whole of it, to be pooled in another."""
        return Group(self.name, self.pooled(), (Source(self.id), *self.sources()))

    def under(self, rules: Rules) -> "Tally | None":
        """With each count on its row of `rules`, which were edited from its own. None if their chances differ."""
        if rules is self.rules:
            return self
        if not (rekey := rekeying(self.rules, rules)):
            return None
        groups = [moved for group in (self.here, *self.groups) if (moved := group.rekeyed(rekey))]
        if len(groups) <= len(self.groups):
            return None
        prediction = {new: text for key, text in self.prediction.items() if (new := rekey(key)) is not None}
        handed = tuple(group.rekeyed(rekey) or Group(group.name) for group in self.handed)
        return replace(
            self, rules=rules, prediction=prediction, here=groups[0], groups=tuple(groups[1:]), handed=handed
        )

    def strategies(self) -> list[Names]:
        """Those that it has goes of, in the game's order, with people's own choices last."""
        known = self.rules.strategy_names if isinstance(self.rules, CustomGame) else []
        counted = {split_key(key)[0] for key in self.pooled()}
        valid = (it for it in counted if set(it) <= set(known) and (not it or len(it) == self.players))
        return sorted(valid, key=lambda names: (not names, list(map(known.index, names))))

    @property
    def players(self) -> int:
        return self.rules.players if isinstance(self.rules, CustomGame) else 1

    def following(self, names: Names) -> "Tally":
        """Only what was counted under these strategies, by its results' own keys. It is for reading, not saving."""

        def own(key: str) -> str | None:
            strategies, bare = split_key(key)
            return bare if strategies == names else None

        def part(group: Group) -> Group:
            return replace(group, counts={bare: it for key, it in group.counts.items() if (bare := own(key))})

        if not (isinstance(self.rules, CustomGame) and self.rules.has_choice):
            return self
        prediction = {bare: text for key, text in self.prediction.items() if (bare := own(key))}
        groups = tuple(map(part, self.groups))
        return replace(self, rules=self.rules.under(names), prediction=prediction, here=part(self.here), groups=groups)

    def with_group(self, place: int, group: Group) -> "Tally":
        """`place` may lie past the last group."""
        groups = [*self.groups, *[Group()] * (place + 1 - len(self.groups))]
        groups[place] = group
        while groups and groups[-1] == Group():
            groups.pop()
        return replace(self, groups=tuple(groups))

    def pooling(self, group: Group, rules: Rules | None = None) -> "Tally":
        """With a pupil's goes as one more group, unless it has them already. `rules` are the pupil's."""
        if rules:
            group = self._by_name(group, rules)
        if not group.counts:
            raise InputError("It holds no goes.")
        if Source(self.id) in group.sources:
            raise InputError("It was saved from this tally, so its goes are here already.")
        for name, pooled in self.named_groups():
            for source in (each for each in group.sources if any(map(each.repeats, pooled.sources))):
                if source.tally:
                    raise InputError(f"It is pooled already, as “{name}”. Remove that group first to take it anew.")
                raise InputError(f"It was played from the same seed ({source.seed}) as “{name}”, and repeats its goes.")
        return self.with_group(len(self.groups), group)

    def _by_name(self, group: Group, rules: Rules) -> Group:
        if (rekey := rekeying(rules, self.rules, edited=False)) and (named := group.rekeyed(rekey)):
            return named
        if rekey or rekeying(rules, self.rules):
            raise InputError(
                f"Its game, “{rules.title}”, names the results differently, and it is not clear which is which. "
                "Type its counts as a group instead."
            )
        raise InputError(
            f"Its game, “{rules.title}”, has other rules than the one that is open, so its results have other chances."
        )


def group_name(group: Group, place: int) -> str:
    return group.name or f"Group {place + 1}"


def read_frequency(text: str) -> int:
    """An empty cell is none, and so is a dash, which is how a spreadsheet may show 0."""
    return read_count(text, 0, MOST_COUNTED) if plain_digits(text).strip("- ") else 0


def stored_prediction(typed: str) -> str:
    """What was typed, in the same form, but with numbers that mean the same in every region."""

    def stored(number: re.Match[str]) -> str:
        return write_number(read_number(number[0], _EXAMPLE), grouped=False).replace(decimal_mark(), ".")

    text = " ".join(plain_digits(typed).lower().split())
    if re.fullmatch(_EVENS, text):
        return "1/2"
    if ratio := re.fullmatch("([0-9]{1,9}) ?(/|:|-| to ) ?([0-9]{1,9})", text):
        above, below = int(ratio[1]), int(ratio[3])
        # 40/60 is as likely to be two percentages, and odds may be for or against.
        if above and (ratio[2] != "/" or above >= below > 1 or (above + below == 100 and not above % 10)):
            shares = f"{above}/{above + below} or {below}/{above + below}"
            raise InputError(f"“{text}” looks like odds. Type this result’s probability, such as {shares}.")
    read_prediction(text := re.sub(_NUMBER, stored, text))
    return text


def shown_prediction(stored: str) -> str:
    return re.sub(_NUMBER, lambda number: write_number(read_stored_number(number[0])), stored)


def read_prediction(text: str) -> Fraction:
    """A stored one: a count such as `20`, or a probability such as `1/6`, `1 in 6`, `0.25` or `25%`."""
    above, *below = re.split(_OVER, text.strip().removesuffix("%"), maxsplit=1)
    number, divisor = read_stored_number(above, _EXAMPLE), read_stored_number(below[0], _EXAMPLE) if below else 1
    if number < 0 or divisor <= 0:
        raise InputError(f"Type a count or a probability, such as {_EXAMPLE}.")
    predicted = number / divisor / (100 if text.strip().endswith("%") else 1)
    if predicted > 1 and (below or "%" in text):
        raise InputError("A probability is at most 1, or 100%.")
    return predicted


def predicted_shares(prediction: dict[str, str]) -> dict[str, Fraction]:
    """Probabilities stand as typed, and counts share what those leave. A count alone is a share of nothing."""
    numbers = {key: read_prediction(text) for key, text in prediction.items()}
    counts = {key: numbers[key] for key, text in prediction.items() if not re.search(f"%|{_OVER}", text)}
    if all(number <= 1 for number in counts.values()) and any(number % 1 for number in counts.values()):
        return numbers
    if len(numbers) == 1 and any(counts.values()):
        return {}
    left = max(0, 1 - sum(number for key, number in numbers.items() if key not in counts))
    return numbers | {key: count * left / (sum(counts.values()) or 1) for key, count in counts.items()}


def is_lone_count(prediction: dict[str, str]) -> bool:
    return bool(prediction) and not predicted_shares(prediction)
