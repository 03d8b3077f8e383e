"""What is done in a step before its rules are read: a throw, a choice, or keeping some and throwing again."""

from collections.abc import Sequence

from fairgames.games.custom.formulas import LETTERS
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.pieces import DOORS
from fairgames.games.custom.scope import CHOICE
from fairgames.games.custom.steps import Condition, StepKind
from fairgames.sheets.words.conditions import condition_words, when_words
from fairgames.sheets.words.names import (
    Naming,
    drawn_noun,
    is_lettered,
    is_unnamed,
    named_by_letter,
    naming_of,
    piece_name,
)
from fairgames.sheets.words.pieces import drawing_words, in_ranges, thrown_words
from fairgames.sheets.words.readings import reading_words, terms_words
from fairgames.sheets.words.values import all_of, either, joined


def throw_words(rules: CustomGame, place: int) -> str:
    """In brief: `Roll two dice`, `Choose Roll or Hold`."""
    step, thrown = rules.steps[place], rules.thrown[place]
    if step.choose:
        return f"Choose {_options(rules, place)}"
    if step.rethrow and thrown:
        verb = thrown[0].traits.verb.lower()
        if len(thrown) == 1:
            return f"Keep it, or {verb} again"
        return f"Keep any of the {drawn_noun(thrown[0])[1]}, and {verb} the others again"
    return thrown_words(rules, place) if step.throw else "Follow the rules"


def action_words(rules: CustomGame, place: int, *, brief: bool = False) -> str:
    """Whole sentences; none for a step that only applies its rules. A `brief` one leaves out how to draw."""
    step, size = rules.steps[place], len(rules.thrown[place])
    told = []
    if step.kind is not StepKind.RULES:
        action = drawing_words(rules, place) if step.throw and not brief else throw_words(rules, place)
        if rules.has_choice and step.throw and [piece.kind for piece in rules.thrown[place]] == [DOORS]:
            # The player picks doors too, and this one is not theirs.
            doors = rules.thrown[place][0]
            action = f"{'A door' if is_unnamed(doors) else f'One of {piece_name(rules, doors)}'} is picked at random"
        if step.secret:
            action = f"In secret, {action[0].lower()}{action[1:]}"
        told.append(f"{action}{_limit(rules, place)}.")
    if is_lettered(rules, place) and not named_by_letter(rules, place):
        letters = all_of(LETTERS[:size]) if size < 5 else f"A to {LETTERS[size - 1]}"
        told.append(f"Call {'them' if step.throws else 'those last thrown'} {letters}, in that order.")
    if step.add:
        told.append(f"Add {reading_words(step.add, naming_of(rules, place))} to the score.")
    return joined(told)


def _options(rules: CustomGame, place: int) -> str:
    options = rules.steps[place].options
    keys = [option.key for option in options]
    if any(piece.kind == DOORS and [face.key for face in piece.faces] == keys for piece in rules.pieces):
        return "a door"
    listed = in_ranges(options)
    return f"a number from {listed[0]}" if len(listed) == 1 < len(options) else either(listed)


def _limit(rules: CustomGame, place: int) -> str:
    """What `only` adds to the action."""
    step, naming = rules.steps[place], naming_of(rules, place)
    if not step.only:
        return ""
    if step.choose:
        if all(it.reading.kind == CHOICE and it.values.negated for it in step.only):
            return _but_not(step.only, naming)
        return f", so long as {when_words(step.only, naming)}"
    if [piece.kind for piece in naming.thrown] == [DOORS] and all(it.reading.kind == "piece" for it in step.only):
        if all(it.values.negated for it in step.only):
            return _but_not(step.only, naming)
        return f" that {all_of([condition_words(it, naming).removeprefix('it ') for it in step.only])}"
    if any(piece.stays_out for piece in naming.thrown):
        return f". That counts only if {when_words(step.only, naming)}: if not, put back what you took and try again"
    return f", trying again until {when_words(step.only, naming)}"


def _but_not(only: Sequence[Condition], naming: Naming) -> str:
    return f", but not {either([words for it in only for words in terms_words(it.values, it.compared, naming)])}"
