"""The rules of a custom game in plain sentences."""

from collections.abc import Sequence
from itertools import product
from math import prod

from fairgames.common.money import POINTS
from fairgames.common.names import same_name
from fairgames.common.numbers import write_number
from fairgames.common.words import capitalized, counted, isolated
from fairgames.games.custom.faces import write_names
from fairgames.games.custom.formulas import LETTERS
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.pieces import EACH_DRAW, EACH_GO, NEVER, Piece
from fairgames.games.custom.readings import Seen
from fairgames.games.custom.results import NOTHING, Result
from fairgames.games.custom.steps import NextStep, Rule
from fairgames.sheets.words.conditions import all_of, reading_words, when_words

MOST_LISTED = 24
MOST_TRIED = 600

_PUT_BACK = {
    EACH_DRAW: "Each one drawn is put back before the next.",
    EACH_GO: "What is drawn stays out until the go ends.",
    NEVER: "What is drawn is never put back.",
}


def custom_rules(rules: CustomGame, *, hidden: bool = False) -> list[str]:
    """Paragraphs: the price and the pieces, each step, and what the results pay."""
    thrown = dict.fromkeys(piece for pieces in rules.thrown for piece in pieces)
    opening = [price_words(rules), *(piece_words(rules, piece, hidden=hidden) for piece in thrown)]
    steps = [step_words(rules, place) for place in range(len(rules.steps))]
    pays = [result_words(rules, result) for result in rules.results]
    return list(filter(None, [_joined(opening), *steps, _joined(pays)]))


def price_words(rules: CustomGame) -> str:
    if rules.price:
        return f"A go costs {rules.currency.short(rules.price)}."
    return "A go is free." if rules.has_money and rules.currency != POINTS else ""


def piece_words(rules: CustomGame, piece: Piece, *, hidden: bool = False) -> str:
    """What it holds, unless everyone knows, and what is put back, where that matters."""
    name = _piece_name(rules, piece)
    if piece.secret and hidden:
        holds = f"{name}: a secret."
    elif piece.is_usual:
        holds = ""
    elif piece.rows:
        holds = f"{name}: a ball bounces left or right in each row, into a slot from 0 to {piece.rows}."
    elif piece.traits.luck:
        holds = f"{name}: {contents_words(piece)}."
    else:
        holds = f"{name}, as an estimate: {contents_words(piece)}."
    if not holds and piece.traits.cards:
        holds = f"{name}: the usual {piece.size}."
    draws = sum(pieces.count(piece) for pieces in rules.thrown)
    matters = piece.traits.drawn_from and (draws > 1 or not rules.one_throw or piece.put_back == NEVER)
    return _joined([holds, _PUT_BACK[piece.put_back] if matters else ""])


def contents_words(piece: Piece) -> str:
    """`2 red and 4 blue`, `1 to 500`, `red (2 parts) and green (1 part)`, `ill (1%) and well (99%)`."""
    # An empty cell of a table is no face to speak of.
    faces = piece.distinct if piece.axes else piece.faces
    if piece.chances:
        parts = [f"{isolated(face.label)} ({piece.chance_label([face])})" for face in faces]
    elif all(face.weight == 1 for face in faces):
        parts = list(map(isolated, write_names([face.label for face in faces], " to ")))
    else:
        parts = [_share(piece, isolated(face.label), face.weight) for face in faces]
    if len(parts) > MOST_LISTED:
        parts[MOST_LISTED - 1 :] = [f"{write_number(len(parts) - MOST_LISTED + 1)} more"]
    return all_of(parts)


def step_words(rules: CustomGame, place: int) -> str:
    step = rules.steps[place]
    throw = throw_words(rules, place)
    sentences = [f"{isolated(step.name)}: {throw}." if len(rules.steps) > 1 else f"{throw}."]
    if is_lettered(rules, place):
        letters = all_of(LETTERS[: step.size]) if step.size < 5 else f"A to {LETTERS[step.size - 1]}"
        sentences.append(f"Call them {letters}, in that order.")
    if step.add:
        sentences.append(f"Add {reading_words(step.add, step.size)} to the score.")
    sentences += [f"{rule_words(rules, place, number)}." for number in range(len(reachable_rules(rules, place)))]
    return " ".join(sentences)


def is_lettered(rules: CustomGame, step: int) -> bool:
    """Whether the step's rules tell its pieces apart, as A, B and so on."""
    return rules.steps[step].size > 1 and any(reading.places for reading in rules.readings(step))


def throw_words(rules: CustomGame, place: int) -> str:
    """`Roll 2 dice`, `Deal a card and flip a coin`."""
    parts = []
    for name, count in rules.steps[place].throw:
        piece = rules.piece_named[name]
        told = piece.traits.once if count == 1 else piece.traits.several.format(count=count)
        parts.append(f"{told} ({isolated(name)})" if _needs_name(rules, piece) else told)
    return capitalized(all_of(parts))


def rule_words(rules: CustomGame, place: int, number: int | None) -> str:
    """`If the total is 7 or 11: Win`, for the places of a step and of its rule; None is for when no rule holds."""
    listed = rules.steps[place].rules
    number = len(listed) if number is None else number
    rule = listed[number] if number < len(listed) else Rule((), NOTHING)
    size, name = rules.steps[place].size, isolated(rule.then)
    if isinstance(after := rules.then(rule), NextStep):
        then = "throw again" if after.place == place else f"go on to {name}"
        alone = f"Then {then}"
    elif by := after.by:
        then, alone = f"{name}, split by {reading_words(by, size)}", f"The result is {reading_words(by, size)}"
    else:
        then, alone = name, f"The result is {name}"
    if rule.when:
        return f"If {when_words(rule.when, size)}: {then}"
    return f"Otherwise: {then}" if number else alone


def result_words(rules: CustomGame, result: Result) -> str:
    """`Same pays £2.`; empty for a result that gives and takes nothing."""
    name, short = isolated(result.name), rules.currency.short
    sentences = []
    if result.each and result.by:
        times = f"{short(result.each)} × {reading_words(result.by, most_thrown(rules, result))}"
        if result.pays > 0:
            sentences.append(f"{name} pays {times}, plus {short(result.pays)}.")
        elif result.pays < 0:
            sentences.append(f"{name} pays {times}, less {short(-result.pays)}.")
        else:
            sentences.append(f"{name} pays {times}.")
        if rules.may_round(result):
            sentences.append(f"That is rounded to the nearest {short(rules.coin_of(result))}.")
    elif result.pays > 0:
        sentences.append(f"{name} pays {short(result.pays)}.")
    elif result.pays < 0:
        sentences.append(f"{name} costs the player {short(-result.pays)}.")
    if result.prizes:
        sentences.append(f"{name} wins: {all_of(goods_words(result))}.")
    return " ".join(sentences)


def goods_words(result: Result) -> list[str]:
    return [isolated(it) if count == 1 else f"{write_number(count)} × {isolated(it)}" for it, count in result.prizes]


def most_thrown(rules: CustomGame, result: Result) -> int:
    """How many pieces the largest throw has that can end in the result."""
    return max((step.size for place, step in enumerate(rules.steps) if result in rules.results_of(place)), default=2)


def reachable_rules(rules: CustomGame, place: int) -> list[Rule]:
    """A step's rules as far as the first "otherwise", which is supplied if the step needs one."""
    listed = [*rules.steps[place].rules, *([Rule((), NOTHING)] if _may_fall_through(rules, place) else [])]
    return listed[: next((at for at, rule in enumerate(listed, 1) if not rule.when), None)]


def _may_fall_through(rules: CustomGame, place: int) -> bool:
    """Rules with no "otherwise" may still cover every throw, as in craps. That is looked into if it is quick."""
    step, thrown = rules.steps[place], rules.thrown[place]
    tries = prod(len(piece.distinct) for piece in thrown) * len(step.rules)
    if not step.falls_through or tries > MOST_TRIED or any(reading.from_go for reading in rules.readings(place)):
        return step.falls_through
    return any(step.first_rule(Seen(faces)) is None for faces in product(*(piece.distinct for piece in thrown)))


def _share(piece: Piece, name: str, weight: int) -> str:
    if not piece.traits.drawn_from:
        return f"{name} ({counted(weight, 'part')})"
    return f"{write_number(weight)} marked {name}" if name[0] in "+-−0123456789" else f"{write_number(weight)} {name}"


def _needs_name(rules: CustomGame, piece: Piece) -> bool:
    return sum(other.kind == piece.kind for other in rules.pieces) > 1


def _piece_name(rules: CustomGame, piece: Piece) -> str:
    label = piece.traits.label
    plain = not _needs_name(rules, piece) or same_name(piece.name) == same_name(label)
    return label if plain else f"{label} ({isolated(piece.name)})"


def _joined(sentences: Sequence[str]) -> str:
    return " ".join(filter(None, sentences))
