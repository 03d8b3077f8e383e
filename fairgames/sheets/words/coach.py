"""What the coach says: what each option is worth, and afterwards which choice cost most."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from fairgames.common.numbers import list_separator
from fairgames.common.words import isolated
from fairgames.games.custom.go import Go
from fairgames.games.custom.notation import number_label
from fairgames.sheets.numbers import percent

MOST_NAMED = 4
MOST_PLACES = 4
# Large games are solved in floats.
TIE = 1e-9


class Judged(NamedTuple):
    """A choice that was made: the `go` before it, the `option` taken, and what each was worth."""

    go: Go
    option: int
    worths: Mapping[int, float]

    @property
    def best(self) -> int:
        return max(self.worths, key=self.worths.__getitem__)

    @property
    def cost(self) -> float:
        return self.worths[self.best] - self.worths[self.option]

    def is_in(self, go: Go) -> bool:
        made = len(self.go.visits)
        return go.visits[:made] == self.go.visits and [it.option for it in go.visits[made : made + 1]] == [self.option]


def advice(go: Go, worths: Mapping[int, float], kept: int, *, in_money: bool) -> str:
    """`Roll wins 54%, Hold 51%`. At a rethrow, the pieces `kept` so far are set against the best to keep."""
    names = {option: _option_words(go, option) for option in worths}
    ranked = sorted(worths, key=lambda option: (-worths[option], names[option]))
    if len(ranked) > 2 and worths[ranked[0]] - worths[ranked[-1]] <= TIE:
        (worth,) = _worth_words(go, [worths[ranked[0]]], in_money)
        return f"Every option {_verb(go, in_money)} {worth}."
    if go.rules.steps[go.step].rethrow:
        ranked = [kept] if worths[ranked[0]] - worths[kept] <= TIE else [ranked[0], kept]
    listed = ranked[:MOST_NAMED]
    first, *others = zip(listed, _worth_words(go, [worths[it] for it in listed], in_money), strict=True)
    parts = [f"{names[first[0]]} {_verb(go, in_money)} {first[1]}"]
    if go.rules.steps[go.step].rethrow:
        return f"{parts[0]}. {names[kept]}: {others[0][1]}." if others else f"{parts[0]}, and nothing does better."
    parts += [f"{names[option]} {worth}" for option, worth in others]
    return list_separator().join(parts) + ("…" if len(ranked) > MOST_NAMED else ".")


def review(choices: Sequence[Judged], *, in_money: bool) -> str:
    if not choices:
        return ""
    worst = max(choices, key=lambda choice: choice.cost)
    if worst.cost <= TIE:
        return "No choice could have been better."
    go, taken, best = worst.go, worst.option, worst.best
    got, could = _worth_words(go, [worst.worths[taken], worst.worths[best]], in_money)
    said = f"{_option_words(go, taken)} {_verb(go, in_money)} {got}, but {_option_words(go, best)} {could}"
    return f"The costliest choice, {_where(go)}: {said}."


def _where(go: Go) -> str:
    rules, state = go.rules, go.state
    figures = [f"score {number_label(state.score)}"] if rules.has_score else []
    figures += [
        f"{isolated(it.name)} {number_label(state.counters[rules.slots.of(it.key, state.player)])}"
        for it in rules.counters[:MOST_NAMED]
    ]
    if rules.secrets or not figures:
        return f"at “{isolated(rules.steps[go.step].name)}”"
    return f"with {list_separator().join(figures)}"


def _option_words(go: Go, option: int) -> str:
    if options := go.rules.steps[go.step].options:
        label = isolated(options[option].label)
        return label if options[option].number is None else f"Picking {label}"
    faces = go.rules.seen(go.state).faces
    kept = [isolated(face.label) for letter, face in enumerate(faces) if option >> letter & 1]
    return f"Keeping {list_separator().join(kept) or 'none'}"


def _verb(go: Go, in_money: bool) -> str:
    if in_money:
        return "gains on average"
    rules = go.rules
    return "wins" if rules.players > 1 else f"gives “{isolated(rules.aim or rules.results[0].name)}”"


def _worth_words(go: Go, worths: Sequence[float], in_money: bool) -> list[str]:
    """With no more decimals than it takes to tell them apart."""
    if in_money:
        return [go.rules.currency.write(round(worth)) for worth in worths]
    different = len({round(worth / TIE) for worth in worths})
    tries = [[percent(worth, places) for worth in worths] for places in range(MOST_PLACES)]
    return next((written for written in tries if len(set(written)) >= different), tries[-1])
