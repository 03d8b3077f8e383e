"""What a sentence can ask, in plain words, and how it is kept sensible when the pieces change."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache

from fairgames.common.errors import InputError
from fairgames.common.words import isolated
from fairgames.games.custom.formulas import LETTERS
from fairgames.games.custom.readings import KEEPING, READINGS, Reading
from fairgames.games.custom.scope import CHOICE, PLAYER
from fairgames.games.custom.steps import StepKind
from fairgames.games.custom.values import Value, Values
from fairgames.games.lists import from_region
from fairgames.models.rules.custom.conditions import (
    COUNTER,
    NUMBER,
    PHRASES,
    Asked,
    ConditionDraft,
    ReadingDraft,
    read_reading,
)
from fairgames.models.rules.custom.context import Context
from fairgames.models.rules.custom.one_each import ONE_EACH
from fairgames.models.rules.custom.pieces import PIECE_WORDS
from fairgames.models.rules.custom.values import Thrown, faces_in, offers, possible
from fairgames.sheets.words.names import SHOWS, is_sole_among, name_among

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")
_PLAINER = {
    "highest": "the highest number",
    "lowest": "the lowest number",
    "alike": "the most that are the same",
    "different": "the number of different ones",
    "count": "the count of",
    "run": "the longest run of numbers",
    "throws": "the number of throws so far",
    NUMBER: "the number",
    ONE_EACH: "one is",
}


def words_for(asked: Asked, thrown: Thrown, throws: Sequence[Thrown] = ()) -> str:
    """`throws` are all the game's, among which a piece has its name."""
    kind, letter = asked
    if kind in PHRASES:
        return PHRASES[kind].words(thrown)
    if kind == COUNTER:
        return isolated(letter)
    if kind == PLAYER:
        return "the player's number" if letter == PLAYER else "the next player's number"
    if kind != "piece":
        return _PLAINER.get(kind) or READINGS[kind].label
    place = LETTERS.index(letter)
    if place < len(thrown):
        piece, throws = thrown[place], throws or [thrown]
        if piece.kind in SHOWS and thrown.count(piece) == 1 and not (piece.axes or is_sole_among(throws, piece)):
            return name_among(throws, piece)
        # A table is of people or things, whatever holds them.
        noun = "one picked" if thrown[place].axes else PIECE_WORDS[thrown[place].kind].noun
        kin = [each for each, piece in enumerate(thrown) if piece.kind == thrown[place].kind]
        if len(kin) == 1:
            return f"the {noun}"
        if kin.index(place) < len(_ORDINALS):
            return f"the {_ORDINALS[kin.index(place)]} {noun}"
    return f"piece {letter}"


def askable(context: Context, of_go: Iterable[str] = (), *, phrases: bool = True, numeric: bool = False) -> list[Asked]:
    """What makes sense here, the likeliest first. `of_go` are those of `score` and `throws` that do."""
    pieces = _of_pieces(context.thrown, phrases=phrases, numeric=numeric) if context.thrown else []
    counters = [(COUNTER, name) for name in context.counters]
    choice = [(CHOICE, "")] if (context.numbered_choice if numeric else context.options) else []
    rest = [(kind, "") for kind in of_go] + ([(PLAYER, PLAYER)] if context.scope.players > 1 else [])
    if context.numbers or READINGS["formula"].suits(context.thrown):
        rest.append(("formula", ""))
    if context.choosing:
        return choice + counters + pieces + rest or [("throws", "")]
    first = counters + pieces if context.kind is StepKind.RULES else pieces + counters
    return first + choice + rest or [("throws", "")]


def _of_pieces(thrown: Thrown, *, phrases: bool, numeric: bool) -> list[Asked]:
    singles = [("piece", LETTERS[place]) for place, piece in enumerate(thrown) if piece.numbers or not numeric]
    comparable = _comparable(thrown)

    def suits(kind: str) -> bool:
        return READINGS[kind].suits(thrown) and (comparable or kind not in ("alike", "different"))

    whole = [kind for kind, each in PHRASES.items() if phrases and len(thrown) >= each.least and suits(each.reading)]
    whole += [ONE_EACH] if phrases and len(thrown) == 2 and comparable else []
    first = ["total", *whole] if suits("total") and not thrown[0].traits.cards else whole
    counts = [("count", "")] if suits("count") or not phrases else []
    rest = [kind for kind in ("total", "highest", "lowest", "difference", "product", *KEEPING) if suits(kind)]
    rest += (kind for kind in ("alike", "different", "run") if suits(kind) and (len(thrown) > 2 or not phrases))
    before, after = ([(kind, "") for kind in kinds] for kinds in (first, rest))
    middle = counts + singles if comparable else singles + counts
    return list(dict.fromkeys(before + middle + after))


def possible_in(reading: Reading, context: Context) -> tuple[Value, ...]:
    """What it can give, or the first of those."""
    if reading.kind == CHOICE:
        return context.options
    if reading.kind == PLAYER:
        return tuple(range(1, context.scope.players + 1))
    return tuple(range(len(context.thrown) + 1)) if reading.counted_by else possible(reading, context.thrown)


def ask(draft: ReadingDraft, asked: Asked, context: Context, earlier: Sequence[ConditionDraft] = ()) -> None:
    """Make `draft` ask this. Its values stay if they can still come up, or else are one that no `earlier` has."""
    (kind, text), thrown = asked, context.thrown
    if kind in ("count", ONE_EACH):
        faces = offers(faces_in(thrown)).single
        faces = faces[::-1] if thrown[0].numbers and not thrown[0].traits.cards else faces
        text = faces[0]
    elif kind in KEEPING:
        text = str(max(1, len(thrown) - 1))
    elif kind == "formula":
        letters = [LETTERS[place] for place, piece in enumerate(thrown) if piece.numbers][:2]
        text = " + ".join([*context.counters[: min(2, len(context.scope.counters))], *letters]) or "1"
    elif kind == NUMBER:
        text = "0"
    draft.kind, draft.text = kind, text
    if isinstance(draft, ConditionDraft):
        draft.meant = None
        if kind == ONE_EACH:
            draft.values = faces[:2][-1]
        elif not _can_hold(draft, context):
            draft.values = _free_value(draft, context, earlier)


def new_reading(context: Context, *, numeric: bool) -> ReadingDraft:
    ask(reading := ReadingDraft(), askable(context, phrases=False, numeric=numeric)[0], context)
    return reading


def new_condition(like: ConditionDraft | None, context: Context, earlier: Sequence[ConditionDraft]) -> ConditionDraft:
    """One that asks what `like` does, of another value; or else the likeliest thing not yet asked."""
    draft = ConditionDraft()
    if like and like.kind in READINGS and like.is_valid(context):
        draft.kind, draft.text = like.key
        draft.values = _free_value(draft, context, earlier)
    else:
        ask(draft, _likeliest(askable(context), earlier), context, earlier)
    return draft


def _can_hold(draft: ConditionDraft, context: Context) -> bool:
    """False only if it is sure that the condition cannot."""
    if not draft.is_valid(context):
        return False
    condition = draft.read(context)
    reading, values = condition.reading, possible_in(condition.reading, context)
    if condition.compared or (reading.from_go and reading.kind not in (CHOICE, PLAYER)):
        return True
    partial = not reading.from_go and reading.kind != "piece" and values[-1:] < reading.span(context.thrown)[1:]
    return partial or any(map(condition.values.holds, values))


def refit(
    draft: ConditionDraft, before: Context, context: Context, earlier: Sequence[ConditionDraft], *, strict: bool
) -> None:
    """After the pieces have changed. With `strict`, what has become pointless goes too, as the total of one die.

    What it said is kept as `meant`, and comes back with such pieces as it was meant for.
    """
    meant = draft.meant
    if meant and meant[0] == _kinds(context) and ConditionDraft(*meant[1]).is_valid(context):
        (draft.kind, draft.text, draft.values), draft.meant = meant[1], None
        return
    suits = draft.asked in askable(context, ("score", "throws"))
    if (suits and _can_hold(draft, context)) if strict else draft.is_valid(context):
        return
    if not draft.is_valid(before) and not strict:
        return  # a slip that is still being put right
    said = draft.kind, draft.text, draft.values
    stays = suits and (not strict or _kinds(before)[:1] == _kinds(context)[:1])
    ask(draft, draft.asked if stays else _likeliest(askable(context), earlier), context, earlier)
    draft.meant, draft.suggested = meant or (_kinds(before), said), (*draft.key, draft.values)


@lru_cache(maxsize=16)
def _comparable(thrown: Thrown) -> bool:
    """Pieces with no face in common, such as a card and a coin, are never alike."""
    keys = [{face.key for face in piece.distinct} for piece in dict.fromkeys(thrown)]
    return len(keys) < len(thrown) or sum(map(len, keys)) > len(set().union(*keys))


def _kinds(context: Context) -> tuple[str, ...]:
    return tuple(piece.kind for piece in context.thrown)


def _likeliest(offered: list[Asked], earlier: Sequence[ConditionDraft]) -> Asked:
    used = {each.kind for each in earlier} & PHRASES.keys()
    return next(asked for asked in offered if asked[0] not in used)


def _free_value(draft: ConditionDraft, context: Context, earlier: Sequence[ConditionDraft]) -> str:
    reading = read_reading(draft.kind, draft.text, None)
    values, taken = possible_in(reading, context), []
    for each in earlier:
        with suppress(InputError):
            if each.key == draft.key:
                taken.append(Values(from_region(each.values)))
    free = offers(value for value in values if not any(each.holds(value) for each in taken)).single
    single = free or offers(values).single or ("0",)
    # A six, or every coin a head, is what a first rule usually hopes for.
    return single[-1 if not taken and single[0].isdecimal() else 0]
