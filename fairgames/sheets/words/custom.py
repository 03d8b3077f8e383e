"""The rules of a custom game in a textbook's sentences, for Play, signs and papers alike."""

from collections.abc import Container, Sequence
from itertools import groupby

from fairgames.common.money import POINTS
from fairgames.common.names import same_name
from fairgames.common.words import capitalized, isolated
from fairgames.games.custom.formulas import LETTERS
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.moves import sole_ending
from fairgames.games.custom.pieces import Piece
from fairgames.games.custom.readings import Reading
from fairgames.games.custom.results import NOTHING
from fairgames.games.custom.steps import NextStep, Rule
from fairgames.sheets.words.conditions import when_words
from fairgames.sheets.words.names import is_lettered, named_by_letter, naming_of, thrown_pieces
from fairgames.sheets.words.overlaps import effect, reachable_rules, stands_alone
from fairgames.sheets.words.pieces import (
    afterwards_words,
    chances_words,
    contents_words,
    drawing_words,
    piece_words,
    throw_words,
)
from fairgames.sheets.words.readings import operand_words, reading_words
from fairgames.sheets.words.results import YOU, Voice, ending_words, goods_words
from fairgames.sheets.words.values import all_of, quoted

__all__ = ["contents_words", "goods_words", "is_lettered", "piece_words", "throw_words"]

MOST_JOINED = 3


def custom_rules(rules: CustomGame, *, hidden: bool = False) -> list[str]:
    """Paragraphs: the introduction, what is needed to play, and each step."""
    *steps, last = steps_words(rules)
    afterwards = dict.fromkeys(afterwards_words(rules, piece) for piece in thrown_pieces(rules))
    ending = [joined([last, *afterwards])] if not steps else [last, joined(list(afterwards))]
    staged = {rules.thrown[place][0] for place in rules.linked_steps if _is_stage(rules, place)}
    setting = setting_words(rules, hidden=hidden, leaving_out=staged)
    return list(filter(None, [isolated(rules.about), setting, *steps, *ending]))


def setting_words(rules: CustomGame, *, hidden: bool = False, leaving_out: Container[Piece] = ()) -> str:
    """The pieces, and the price."""
    pieces = [piece_words(rules, piece, hidden=hidden) for piece in thrown_pieces(rules) if piece not in leaving_out]
    return joined([*pieces, price_words(rules)])


def price_words(rules: CustomGame) -> str:
    if rules.price:
        return f"A go costs {rules.currency.short(rules.price)}."
    return "A go is free." if rules.has_money and rules.currency != POINTS else ""


def steps_words(rules: CustomGame, voice: Voice = YOU) -> list[str]:
    """A paragraph for each step that a go can reach."""
    places = rules.linked_steps
    told = [_step_words(rules, place, after, voice) for place, after in zip(places, [*places[1:], None], strict=True)]
    if len(places) == 1:
        return told
    return [f"{heading(rules, place)} {words}" for place, words in zip(places, told, strict=True)]


def heading(rules: CustomGame, place: int) -> str:
    name = rules.steps[place].name
    return isolated(name) + ("" if name[-1] in "?!:." else ":")


def action_words(rules: CustomGame, place: int, *, brief: bool = False) -> str:
    """What is done in a step before its rules are read. A `brief` one leaves out how to draw."""
    step, size = rules.steps[place], len(rules.thrown[place])
    told = [f"{throw_words(rules, place) if brief else drawing_words(rules, place)}."]
    if is_lettered(rules, place) and not named_by_letter(rules, place):
        letters = all_of(LETTERS[:size]) if size < 5 else f"A to {LETTERS[size - 1]}"
        told.append(f"Call them {letters}, in that order.")
    if step.add:
        told.append(f"Add {operand_words(step.add, naming_of(rules, place))} to the score.")
    return joined(told)


def rule_words(rules: CustomGame, place: int, number: int | None, voice: Voice = YOU) -> str:
    """`If the total is 7 or 11, you win £2.`, for the places of a step and its rule; None is for when no rule holds."""
    listed = rules.steps[place].rules
    number = len(listed) if number is None else number
    return _sentence(rules, place, [(number, listed[number] if number < len(listed) else Rule((), NOTHING))], voice)


def then_words(rules: CustomGame, place: int, rule: Rule, voice: Voice = YOU, *, said: str = "") -> str:
    """`you win £2`, `roll again`, `go to “Chase”`."""
    then = rules.then(rule)
    if not isinstance(then, NextStep):
        return ending_words(rules, place, then, voice, said=said)
    if then.place != place:
        return f"go to {quoted(then.name)}"
    verbs = {piece.traits.verb.lower() for piece in rules.thrown[place] if piece.traits.luck}
    return f"{verbs.pop() if len(verbs) == 1 else 'throw'} again"


def joined(sentences: Sequence[str]) -> str:
    return " ".join(filter(None, sentences))


def _step_words(rules: CustomGame, place: int, following: int | None, voice: Voice) -> str:
    told = [action_words(rules, place)]
    if voice.tallies and _is_stage(rules, place):
        told = [f"Spin a spinner with {chances_words(rules.thrown[place][0])}."]
    if voice.tallies and _results_are_faces(rules):
        return joined([*told, f"The result is {reading_words(Reading('A'), naming_of(rules, place))}."])
    listed = list(enumerate(reachable_rules(rules, place)))
    # At a stall it goes without saying, unless it is what ends a go that could carry on.
    while (
        not voice.tallies and rules.one_throw and listed and then_words(rules, 0, listed[-1][1], voice) == voice.loses
    ):
        listed.pop()
    if following is not None and [rule for _, rule in listed] == [Rule((), rules.steps[following].name)]:
        return joined(told)
    for _, run in groupby(listed, lambda it: (effect(it[1]), bool(it[1].when))):
        alike = list(run)
        told += [
            _sentence(rules, place, alike[at : at + MOST_JOINED], voice) for at in range(0, len(alike), MOST_JOINED)
        ]
    return joined(told)


def _sentence(rules: CustomGame, place: int, alike: Sequence[tuple[int, Rule]], voice: Voice) -> str:
    """For rules that follow one another and do the same, each with its place."""
    number, rule = alike[0]
    if not rule.when:
        then = then_words(rules, place, rule, voice)
        return f"Otherwise {then}." if number else f"{capitalized(then)}."
    naming = naming_of(rules, place)
    when = ", or if ".join(when_words(each.when, naming, named=bool(rules.steps[place].add)) for _, each in alike)
    opening = "If" if all(stands_alone(rules, place, at) for at, _ in alike) else "Otherwise, if"
    return f"{opening} {when}, {then_words(rules, place, rule, voice, said=when)}."


def _is_stage(rules: CustomGame, place: int) -> bool:
    """Whether it is a stage of a tree: one spin of a spinner that has the step's name, and is used nowhere else."""
    step, thrown = rules.steps[place], rules.thrown[place]
    if (
        len(rules.linked_steps) == 1
        or len(thrown) != 1
        or step.add
        or same_name(step.name) != same_name(thrown[0].name)
    ):
        return False
    piece = thrown[0]
    alone = sum(piece in pieces for pieces in rules.thrown) == 1
    return alone and piece.kind == "spinner" and bool(piece.chances) and not piece.secret


def _results_are_faces(rules: CustomGame) -> bool:
    """Whether a game does no more than call heads “Heads”, and tails “Tails”."""
    if not rules.one_throw or len(rules.thrown[0]) != 1 or rules.has_money or any(it.prizes for it in rules.results):
        return False
    return all(same_name(sole_ending(rules, face).name) == same_name(face.name) for face in rules.thrown[0][0].distinct)
