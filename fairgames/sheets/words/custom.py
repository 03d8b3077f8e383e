"""The rules of a custom game in a textbook's sentences, for Play, signs and papers alike."""

from collections.abc import Container, Sequence
from itertools import groupby

from msgspec.structs import replace

from fairgames.common.money import POINTS
from fairgames.common.names import same_name
from fairgames.common.words import capitalized, isolated
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.moves import sole_ending
from fairgames.games.custom.pieces import Piece
from fairgames.games.custom.readings import Reading
from fairgames.games.custom.results import NOTHING
from fairgames.games.custom.scope import CHOICE
from fairgames.games.custom.steps import NextStep, Rule
from fairgames.sheets.words.actions import action_words, throw_words
from fairgames.sheets.words.conditions import when_words
from fairgames.sheets.words.counters import (
    branches,
    changes_words,
    paragraphs,
    players_words,
    starts_words,
    turns_start_afresh,
)
from fairgames.sheets.words.duels import duel_words
from fairgames.sheets.words.names import is_lettered, naming_of, thrown_pieces
from fairgames.sheets.words.overlaps import effect, reachable_rules, stands_alone
from fairgames.sheets.words.pieces import afterwards_words, chances_words, contents_words, piece_words
from fairgames.sheets.words.readings import reading_words
from fairgames.sheets.words.results import YOU, Voice, ending_words, goods_words
from fairgames.sheets.words.values import either, full_stop, joined, quoted, times_words

__all__ = [
    "action_words",
    "after_that",
    "contents_words",
    "custom_rules",
    "goods_words",
    "heading_words",
    "is_lettered",
    "is_stage",
    "joined",
    "opening_words",
    "piece_words",
    "price_words",
    "race_words",
    "rule_words",
    "setting_words",
    "steps_words",
    "then_words",
    "throw_words",
]

MOST_JOINED = 3


def custom_rules(rules: CustomGame, *, hidden: bool = False) -> list[str]:
    """Paragraphs: the introduction, what is needed to play, and each step."""
    staged = {rules.thrown[place][0] for place in rules.linked_steps if is_stage(rules, place)}
    told = [isolated(rules.about), setting_words(rules, hidden=hidden, leaving_out=staged), *steps_words(rules)]
    afterwards = dict.fromkeys(afterwards_words(rules, piece) for piece in thrown_pieces(rules))
    told.append(joined([told.pop() if len(paragraphs(rules)) == 1 else "", *afterwards, race_words(rules)]))
    return list(filter(None, told))


def setting_words(rules: CustomGame, *, hidden: bool = False, leaving_out: Container[Piece] = ()) -> str:
    """The players, the pieces, the counters and the price."""
    pieces = [piece_words(rules, piece, hidden=hidden) for piece in thrown_pieces(rules) if piece not in leaving_out]
    return joined([players_words(rules), *pieces, *starts_words(rules), price_words(rules)])


def price_words(rules: CustomGame) -> str:
    if rules.price:
        return f"A go costs {rules.currency.short(rules.price)}."
    return "A go is free." if rules.has_money and rules.currency != POINTS else ""


def race_words(rules: CustomGame) -> str:
    told = f"Play again and again: the first result to come up {times_words(rules.race)} wins the race."
    return told if rules.race else ""


def steps_words(rules: CustomGame, voice: Voice = YOU) -> list[str]:
    """The `paragraphs` of the steps that a go can reach."""
    if duel := duel_words(rules):
        return [joined(duel)]
    places, groups = rules.linked_steps, paragraphs(rules)
    after = dict(zip(places, [*places[1:], None], strict=True))
    told = [joined([_step_words(rules, place, after[place], voice, group) for place in group]) for group in groups]
    if len(told) == 1:
        return told
    return [joined([heading_words(rules, group[0]), words]) for group, words in zip(groups, told, strict=True)]


def heading_words(rules: CustomGame, place: int) -> str:
    name = rules.steps[place].name
    return isolated(name) + ("" if name[-1] in "?!:." else ":")


def opening_words(rules: CustomGame, place: int, *, brief: bool = False) -> str:
    """A step's action, after the options that lead to it if it is one of the `branches`."""
    if brief and is_stage(rules, place):
        return "Spin the spinner."
    action, options = action_words(rules, place, brief=brief), branches(rules).get(place)
    return _led_by(f"If you choose {either(options)}", action) if options else action


def after_that(sentence: str) -> str:
    return _led_by("After that", sentence)


def _led_by(clause: str, sentence: str) -> str:
    return f"{clause}, {sentence[0].lower()}{sentence[1:]}"


def rule_words(rules: CustomGame, place: int, number: int | None, runs_on: Container[int] = ()) -> str:
    """`If the total is 7 or 11, you win £2.`, for the places of a step and its rule; None is for when no rule holds."""
    listed = rules.steps[place].rules
    number = len(listed) if number is None else number
    return _sentence(
        rules, place, [(number, listed[number] if number < len(listed) else Rule((), NOTHING))], YOU, runs_on
    )


def then_words(
    rules: CustomGame, place: int, rule: Rule, voice: Voice = YOU, *, said: str = "", runs_on: Container[int] = ()
) -> str:
    """All that a rule does: `you win £2`, `roll again`. A step that its paragraph `runs_on` to is not named."""
    then, naming = rules.then(rule), naming_of(rules, place)
    if not isinstance(then, NextStep):
        # Once the go is over, a counter matters only if the result is read from it.
        read = then.by.from_go if then.by and not then.wins else ()
        passing = ["pass the turn"] if rule.passes and rules.players > 1 else []
        done = changes_words(rule.sets, naming, passing) if read else ""
        ending = ending_words(rules, place, then, voice, said=said, passed=rule.passes)
        return f"{done}, and then {ending}" if done else ending
    alone = rules.steps[place].rules == (rule,)
    if rule.passes and rules.players > 1:
        onward = [] if turns_start_afresh(rules) else [f"go to {quoted(then.name)}"]
        return changes_words(rule.sets, naming, ["pass the turn", *onward], alone=alone)
    if then.place in runs_on:
        return changes_words(rule.sets, naming, alone=alone) or "carry on"
    return changes_words(rule.sets, naming, [_going(rules, place, then)], alone=alone)


def _going(rules: CustomGame, place: int, then: NextStep) -> str:
    step = rules.steps[then.place]
    only_throw = step.throw and then.place < place and sum(each.throws for each in rules.steps) == 1
    if step.throw and (then.place == place or only_throw):
        verbs = {piece.traits.verb.lower() for piece in rules.thrown[then.place] if piece.traits.luck}
        return f"{verbs.pop() if len(verbs) == 1 else 'throw'} again"
    only_choice = then.place < place and sum(bool(each.choose) for each in rules.steps) == 1
    again = step.choose and (then.place == place or (only_choice and then.place + 1 in branches(rules)))
    return "choose again" if again else f"go to {quoted(then.name)}"


def _step_words(rules: CustomGame, place: int, following: int | None, voice: Voice, paragraph: Sequence[int]) -> str:
    told, forked = [opening_words(rules, place)], branches(rules)
    if rules.steps[place].choose and place + 1 in forked:
        return joined(told)
    if voice.tallies and is_stage(rules, place):
        told = [f"Spin a spinner with {chances_words(rules.thrown[place][0])}."]
    if voice.tallies and _results_are_faces(rules):
        return joined([*told, f"The result is {reading_words(Reading('A'), naming_of(rules, place))}."])
    listed = list(enumerate(reachable_rules(rules, place)))
    # At a stall it goes without saying, unless it is what ends a go that could carry on.
    while (
        not voice.tallies and rules.one_throw and listed and then_words(rules, 0, listed[-1][1], voice) == voice.loses
    ):
        listed.pop()
    only = listed[0][1] if len(listed) == 1 else None
    if only and following is not None and replace(only, sets=()) == Rule((), rules.steps[following].name):
        changes = changes_words(only.sets, naming_of(rules, place), alone=True)
        return joined([*told, full_stop(capitalized(changes)) if changes else ""])
    sentences: list[str] = []
    for _, run in groupby(listed, lambda it: (effect(it[1]), bool(it[1].when))):
        alike = list(run)
        parts = (alike[at : at + MOST_JOINED] for at in range(0, len(alike), MOST_JOINED))
        sentences += [_sentence(rules, place, part, voice, paragraph[1:]) for part in parts]
    if place != paragraph[0] and place not in forked:
        sentences[0] = after_that(sentences[0])
    return joined([*told, *sentences])


def _sentence(
    rules: CustomGame, place: int, alike: Sequence[tuple[int, Rule]], voice: Voice, runs_on: Container[int] = ()
) -> str:
    """For rules that follow one another and do the same, each with its place."""
    number, rule = alike[0]
    if not rule.when:
        then = then_words(rules, place, rule, voice, runs_on=runs_on)
        if number and (left := _options_left(rules, place, number)):
            return full_stop(f"If you choose {either(left)}, {then}")
        return full_stop(f"Otherwise {then}" if number else capitalized(then))
    naming, named = naming_of(rules, place), bool(rules.steps[place].add)
    when = ", or if ".join(when_words(each.when, naming, named=named) for _, each in alike)
    opening = "If" if all(stands_alone(rules, place, at) for at, _ in alike) else "Otherwise, if"
    return full_stop(f"{opening} {when}, {then_words(rules, place, rule, voice, said=when, runs_on=runs_on)}")


def _options_left(rules: CustomGame, place: int, number: int) -> list[str]:
    """The few for which "otherwise" stands, if the rules before it ask only which was chosen."""
    step = rules.steps[place]
    whens = [rule.when for rule in step.rules[:number]]
    if not all(len(when) == 1 and when[0].tested.reading.kind == CHOICE for when in whens):
        return []
    left = [isolated(it.label) for it in step.options if not any(when[0].values.holds(it) for when in whens)]
    return left if len(left) <= MOST_JOINED else []


def is_stage(rules: CustomGame, place: int) -> bool:
    """Whether it is a stage of a tree: one spin of a spinner that has the step's name, and is used nowhere else."""
    step, thrown = rules.steps[place], rules.thrown[place]
    if (
        len(rules.linked_steps) == 1
        or step.size != 1
        or step.add
        or step.only
        or step.secret
        or place in branches(rules)
    ):
        return False
    piece = thrown[0]
    alone = same_name(step.name) == same_name(piece.name) and sum(piece in pieces for pieces in rules.thrown) == 1
    return alone and piece.kind == "spinner" and bool(piece.chances) and not piece.secret


def _results_are_faces(rules: CustomGame) -> bool:
    """Whether a game does no more than call heads “Heads”, and tails “Tails”."""
    if not rules.one_throw or len(rules.thrown[0]) != 1 or rules.has_money or any(it.prizes for it in rules.results):
        return False
    return all(same_name(sole_ending(rules, face).name) == same_name(face.name) for face in rules.thrown[0][0].distinct)
