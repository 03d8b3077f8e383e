"""What the Play page of a custom game says: how to play, the rules of a step, and where a go stands."""

from collections import Counter
from collections.abc import Container, Iterator, Mapping
from functools import lru_cache
from itertools import chain
from textwrap import shorten
from typing import NamedTuple

from fairgames.common.names import same_name
from fairgames.common.numbers import write_number
from fairgames.common.words import capitalized, isolated
from fairgames.games.custom.faces import Face
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.go import Go
from fairgames.games.custom.notation import number_label
from fairgames.games.custom.pieces import Piece
from fairgames.games.custom.readings import Seen
from fairgames.games.custom.results import Ending
from fairgames.games.custom.steps import NextStep
from fairgames.sheets.chart import Chart, Series
from fairgames.sheets.words import custom as words
from fairgames.sheets.words.counters import branches, changes_words, paragraphs
from fairgames.sheets.words.duels import duel_words
from fairgames.sheets.words.goes import stop_words
from fairgames.sheets.words.names import naming_of, piece_name, thrown_pieces
from fairgames.sheets.words.overlaps import reachable_rules
from fairgames.sheets.words.pieces import SIDES, afterwards_words, drawing_words, piece_words
from fairgames.sheets.words.readings import reading_words
from fairgames.sheets.words.stated import ending_label, is_won
from fairgames.sheets.words.values import full_stop

NO_STEP = ACTION = -1
LONGEST_HOW = 190
LONGEST_RULE = 300
MOST_READ = 3
SEEN_AT_A_GLANCE = 6
MOST_BARS = 30
MOST_SPELT_OUT = 8
MOST_SECTORS_READ = 12
_PLAIN_TO_SEE = ("doors", "pegs")
_ALIKE = ("alike", "different")


class RuleLine(NamedTuple):
    """A rule as Play lists it. `place` is that of the rule in its `step`, None for when no rule holds, or ACTION."""

    step: int
    place: int | None
    text: str
    heading: str = ""


class Standing(NamedTuple):
    """Where a go stands. `progress` goes above the pieces; `headline` beneath them, and `detail` under that."""

    progress: str
    headline: str
    detail: str


@lru_cache(maxsize=2)
def how_line(rules: CustomGame, *, hidden: bool) -> str:
    """The introduction, and then what the pieces hold, the price and what is put back. A board speaks for itself."""
    named = {same_name(piece.name) for piece in rules.pieces}
    options = ({same_name(option.name) for option in step.options} for step in rules.steps[:1] if not rules.secrets)
    picked = {name for names in options if names <= named for name in names}
    pieces = (piece for piece in thrown_pieces(rules) if not (rules.about and _is_plain_to_see(rules, piece)))
    pieces = (piece for piece in pieces if not (same_name(piece.name) in picked and is_spelt_out(piece)))
    held = [piece_words(rules, piece, hidden=hidden) for piece in pieces]
    rest = [words.price_words(rules)]
    if drawn := [piece for piece in rules.thrown[0] if piece.traits.drawn_from]:
        alone = rules.one_throw and len(rules.thrown[0]) == 1
        rest.append(afterwards_words(rules, drawn[0]) if alone else f"{drawing_words(rules, 0)}.")
    # The table shows each piece in its turn, which is better than a list cut short.
    if len(told := words.joined([*held, *rest])) > LONGEST_HOW:
        told = words.joined(rest)
    return words.joined([isolated(rules.about), _cut(told, LONGEST_HOW)]) or words.action_words(rules, 0)


def _is_plain_to_see(rules: CustomGame, piece: Piece) -> bool:
    """Where a game is about its choices, an even spinner needs no words either."""
    even = piece.kind == "spinner" and not (piece.secret or piece.chances) and set(piece.weights) == {1}
    return piece.kind in _PLAIN_TO_SEE or (rules.has_choice and even and piece.size <= MOST_SECTORS_READ)


def is_spelt_out(piece: Piece) -> bool:
    """Whether its faces are few enough to be written under it, when it is there to be picked."""
    return not piece.chances and piece.size <= MOST_SPELT_OUT


def rule_lines(rules: CustomGame) -> Iterator[RuleLine]:
    """All the game's, in the order and the paragraphs that they have on paper."""
    duel = duel_words(rules)
    yield from (RuleLine(NO_STEP, ACTION, sentence) for sentence in duel)
    groups = [] if duel else paragraphs(rules)
    for group in groups:
        for place in group:
            first = next(lines := _own_lines(rules, place, group[1:]))
            if place == group[0] and len(groups) > 1:
                first = first._replace(heading=words.heading_words(rules, place))
            elif place != group[0] and place not in branches(rules):
                first = first._replace(text=words.after_that(first.text))
            yield from (line._replace(text=_cut(line.text, LONGEST_RULE)) for line in chain([first], lines))
    if rules.race:
        yield RuleLine(NO_STEP, ACTION, words.race_words(rules))


def _own_lines(rules: CustomGame, place: int, runs_on: Container[int]) -> Iterator[RuleLine]:
    """At least one. With a single step, the felt says what to throw."""
    step, action = rules.steps[place], words.opening_words(rules, place, brief=True)
    if _only_goes_on(rules, place):
        naming = naming_of(rules, place)
        changes = changes_words([it for it in step.rules[0].sets if it[0] not in naming.remembered], naming)
        told = words.joined([action, full_stop(capitalized(changes)) if changes else ""])
        yield RuleLine(place, 0, told or words.rule_words(rules, place, 0, runs_on))
        return
    if action and len(rules.steps) > 1:
        yield RuleLine(place, ACTION, action)
    if step.choose and place + 1 in branches(rules):
        return
    for number, rule in enumerate(step.rules):
        yield RuleLine(place, number, words.rule_words(rules, place, number, runs_on))
        if not rule.when:
            return
    if len(reachable_rules(rules, place)) > len(step.rules):
        yield RuleLine(place, None, words.rule_words(rules, place, None))


def _only_goes_on(rules: CustomGame, place: int) -> bool:
    """Whether it has nothing to decide, and leads to the step that is listed after it."""
    rule = next(iter(rules.steps[place].rules), None)
    then = rules.then(rule) if rule and not (rule.when or rule.passes) else None
    return isinstance(then, NextStep) and then.place == place + 1


def standing(go: Go) -> Standing:
    rules = go.rules
    if not (go.throws or go.finished):
        return Standing(progress(go, 0), words.throw_words(rules, go.step), how_to_begin(rules))
    if go.stopped:
        headline, told = isolated(go.ending.label if go.ending else ""), [stop_words(go.stopped)]
    elif go.ending:
        headline, told = isolated(go.ending.label), [*_readings(go), *won_words(rules, go.ending)]
    elif go.step == go.throws[-1].step:
        headline, told = "Throw again", _readings(go)
    else:
        headline = f"Next: {isolated(rules.steps[go.step].name)}"
        action = "Spin its spinner" if words.is_stage(rules, go.step) else words.throw_words(rules, go.step)
        told = [*_readings(go), f"{action}."]
    return Standing(progress(go, len(go.throws)), headline, _cut(" ".join(told), LONGEST_HOW))


def how_to_begin(rules: CustomGame) -> str:
    pieces = rules.thrown[0]
    alone = len(pieces) == 1 or (len(set(pieces)) == 1 and pieces[0].kind not in SIDES)
    return f"Click {piece_name(rules, pieces[0]) if alone and not rules.secrets else 'the pieces'}, or press Go."


def progress(go: Go, throws: int) -> str:
    """The step, the throw and the score, as they stand after the go's first `throws`. Empty if a go is one throw."""
    rules, parts = go.rules, []
    if sum(step.throws for step in rules.steps) > 1:
        parts.append(isolated(rules.steps[go.throws[-1].step if go.throws else go.step].name))
    if not rules.one_throw:
        parts.append(f"Throw {write_number(max(1, len(go.throws)))}")
    if rules.has_score:
        parts.append(f"Score {write_number(go.throws[throws - 1].score if throws else 0)}")
    return "   ·   ".join(parts)


def telling_pieces(go: Go) -> set[int]:
    """The places in the last throw of those that were counted or kept, or are alike, where the rules look for that."""
    last = go.throws[-1]
    faces, step = go.faces(last), go.rules.steps[last.step]
    asked = [condition.reading for condition in step.rules[last.rule].when] if last.rule is not None else []
    result = go.rules.result_named.get(go.ending.result) if go.ending else None
    asked += [reading for reading in (result.by if result else None, step.add) if reading]
    # A near miss is worth seeing too.
    asked += [reading for reading in go.rules.readings(last.step) if reading.counted_by]
    for reading in asked if len(faces) > 2 else ():
        if compared := reading.counted_by:
            named = Seen(faces, last.move.read or last.state, go.rules.slots).named(compared)
            return {place for place, face in enumerate(faces) if compared.holds(face, named)}
        if reading.counted:
            return {place for place, face in enumerate(faces) if reading.counted.holds(face)}
        if reading.kept:
            numbered = [place for place, face in enumerate(faces) if face.number is not None]
            numbered.sort(key=lambda place: faces[place].number or 0, reverse=reading.kind == "top")
            return set(numbered[: reading.kept])
        if reading.kind in _ALIKE:
            alike = Counter(face.key for face in faces)
            return {place for place, face in enumerate(faces) if alike[face.key] > 1}
    return set()


def results_chart(rules: CustomGame, endings: Mapping[Ending, int]) -> Chart | None:
    """How often each result has come up. Of very many, the commonest."""
    if not endings:
        return None
    counts = Counter({Ending(result.name): 0 for result in rules.results if not result.by})
    for ending, count in endings.items():
        counts[Ending(ending.result, ending.value)] += count
    shown = rules.in_order(ending for ending, _ in counts.most_common(MOST_BARS))
    split = all(ending.result == shown[0].result and ending.value is not None for ending in shown)
    split = split and not is_won(rules, shown[0])
    return Chart(
        "Results so far" if len(counts) <= MOST_BARS else "The commonest results so far",
        shown[0].result if split else "Result",
        "Frequency",
        [Series("", "bars", range(len(shown)), [counts[ending] for ending in shown])],
        read_x=lambda x: ending_label(rules, shown[min(len(shown) - 1, max(0, round(x)))]),
        ticks=[ending.value_label if split else ending_label(rules, ending) for ending in shown],
        y_reach=(0, 5),
    )


def _readings(go: Go) -> list[str]:
    """What the rules worked out from the last throw, which the pieces do not show at a glance."""
    if not go.throws:
        return []
    last = go.throws[-1]
    seen, size = Seen(go.faces(last), last.move.read or last.state, go.rules.slots), len(last.shown)
    split = go.rules.result_named[go.ending.result].by if go.ending else None
    told = []
    for reading in go.rules.readings(last.step):
        plain = (
            reading.traits.of_go or reading.kind in ("piece", "comparison") or (size == 1 and reading.formula is None)
        )
        few = reading.kind in _ALIKE or (reading.counted and size <= SEEN_AT_A_GLANCE)
        value = reading.of(seen)
        if not (plain or few or reading.remembers or reading == split or value is None or isinstance(value, Face)):
            said = number_label(value) if reading.divides else write_number(value)
            told.append(capitalized(f"{reading_words(reading, naming_of(go.rules, last.step))} is {said}."))
    return told[:MOST_READ]


def won_words(rules: CustomGame, ending: Ending) -> list[str]:
    prizes = words.goods_words(rules.result_named[ending.result])
    told = [f"You win: {', '.join(prizes)}."] if prizes else []
    amount, pays = rules.currency.write(abs(ending.gain)), rules.currency.write(ending.pays)
    if not rules.has_money or (prizes and not ending.pays):
        return told
    if ending.pays > 0 and rules.price:
        gained = (
            f"It pays {pays}, so you gain {amount}." if ending.gain > 0 else f"It pays {pays}, so you lose {amount}."
        )
    else:
        gained = f"You gain {amount}." if ending.gain > 0 else f"You lose {amount}."
    return [*told, gained if ending.gain else "You break even." if rules.price else "You gain nothing."]


def _cut(text: str, longest: int) -> str:
    return text if len(text) <= longest else shorten(text, longest, placeholder="…")
