"""What the coach says: what each option is worth, and afterwards which choice cost most."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from fairgames.common.numbers import list_separator, write_percent
from fairgames.common.words import capitalized, isolated
from fairgames.games.custom.go import Go
from fairgames.games.custom.notation import number_label
from fairgames.sheets.words.counter_names import counter_noun
from fairgames.sheets.words.goes import faces_words, kept_faces

MOST_NAMED = 4
MOST_PLACES = 7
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
    """`Chance of winning after Roll: 54% · after Hold: 49%`. At a rethrow, the best to keep and those `kept` so far."""
    names, measure = {option: _option_words(go, option) for option in worths}, capitalized(_measure(go, in_money))
    ranked, after = sorted(worths, key=lambda option: (-worths[option], names[option])), ""
    if len(ranked) > 2 and worths[ranked[0]] - worths[ranked[-1]] <= TIE:
        (worth,) = _worth_words(go, [worths[ranked[0]]], in_money)
        return f"{measure}, whatever you choose: {worth}"
    if go.rules.steps[go.step].rethrow:
        best = worths[ranked[0]] - worths[kept] <= TIE
        ranked, after = ([kept], ", and nothing does better") if best else ([ranked[0], kept], "")
    listed = ranked[:MOST_NAMED]
    written = _worth_words(go, [worths[it] for it in listed], in_money)
    parts = [f"after {names[option]}: {worth}" for option, worth in zip(listed, written, strict=True)]
    return f"{measure} {'  ·  '.join(parts)}{'…' if len(ranked) > MOST_NAMED else after}"


def review(choices: Sequence[Judged], *, in_money: bool) -> str:
    if not choices:
        return ""
    worst = max(choices, key=lambda choice: choice.cost)
    if worst.cost <= TIE:
        return "No choice could have been better."
    go, taken, best = worst.go, worst.option, worst.best
    got, could = _worth_words(go, [worst.worths[taken], worst.worths[best]], in_money)
    said = f"after {_option_words(go, taken)} was {got}, but after {_option_words(go, best)} it would have been {could}"
    return f"Your costliest choice, {_where(go)}: the {_measure(go, in_money)} {said}."


def _where(go: Go) -> str:
    rules, state = go.rules, go.state
    figures = [f"score {number_label(state.score)}"] if rules.has_score else []
    figures += [
        f"{counter_noun(rules, it)} {number_label(state.counters[rules.slots.of(it.key, state.player)])}"
        for it in rules.counters[:MOST_NAMED]
    ]
    if rules.secrets or not figures:
        return f"at “{isolated(rules.steps[go.step].name)}”"
    return f"with {list_separator().join(figures)}"


def _option_words(go: Go, option: int) -> str:
    if options := go.rules.steps[go.step].options:
        label = isolated(options[option].label)
        return label if options[option].number is None else f"picking {label}"
    return f"keeping {faces_words(go.rules, kept_faces(go.rules, go.state, option)) or 'none'}"


def _measure(go: Go, in_money: bool) -> str:
    if in_money:
        return "average gain"
    rules = go.rules
    return "chance of winning" if rules.players > 1 else f"chance of “{isolated(rules.aim or rules.results[0].name)}”"


def _worth_words(go: Go, worths: Sequence[float], in_money: bool) -> list[str]:
    """All with the same decimals: as few as tell them apart, and from what is impossible or sure."""
    if in_money:
        return [go.rules.currency.write(round(worth)) for worth in worths]
    apart = [*worths, 0, 1]
    different = len({round(worth / TIE) for worth in apart})
    least = int(any(TIE < min(worth, 1 - worth) < 0.1 for worth in worths))
    enough = (it for it in range(least, MOST_PLACES) if len({write_percent(x, it) for x in apart}) >= different)
    places = next(enough, MOST_PLACES)
    return [write_percent(worth, places) for worth in worths]
