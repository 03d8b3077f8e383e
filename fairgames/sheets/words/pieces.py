"""What a piece holds, how to throw it, and what is put back."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby

from fairgames.common.numbers import write_number
from fairgames.common.words import capitalized, counted, isolated
from fairgames.games.custom.faces import Face, write_names
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.pieces import DOORS, EACH_DRAW, NEVER, Piece
from fairgames.sheets.words.names import COLOURS, drawn_noun, is_plural, is_sole, is_unnamed, noun_of, piece_name
from fairgames.sheets.words.values import MOST_LISTED, all_of, count_words, cut_list, times_words

SIDES = {"coin": 2, "die": 6}


def piece_words(rules: CustomGame, piece: Piece, *, hidden: bool = False) -> str:
    """What it holds, unless everyone knows."""
    name = piece_name(rules, piece)
    several = piece.kind in SIDES and is_sole(rules, piece) and any(it.count(piece) > 1 for it in rules.thrown)
    each = f"each {noun_of(piece)}" if several else name
    if piece.secret and hidden:
        told = _secret(piece, each)
    elif piece.is_usual:
        told = f"{name} has the usual {piece.size} cards" if piece.traits.cards else ""
    elif piece.rows:
        told = (
            f"{name} has {counted(piece.rows, 'row')} of pegs, above slots numbered 0 to {piece.rows}. "
            "At each peg, a ball is as likely to go left as right"
        )
    elif not piece.traits.luck:
        told = f"{'as' if _only_skill(rules) else f'for {name}, as'} an estimate, {chances_words(piece)}"
    elif piece.holds_counts:
        told = _held(piece, name)
    elif piece.kind in SIDES:
        told = _sides(piece, each)
    elif piece.chances or (piece.kind != "spinner" and not _is_even(piece)):
        told = f"for {name}, {chances_words(piece)}"
    elif piece.kind == "spinner":
        told = _sectors(piece, name)
    elif piece.kind == DOORS and len(piece.distinct) > 1:
        told = f"there are {count_words(len(piece.distinct))} {name.removeprefix('the ')}{_listing(piece)}"
    else:
        told = f"{name} has {contents_words(piece)}"
    return f"{capitalized(told)}." if told else ""


def contents_words(piece: Piece) -> str:
    """`2 red and 4 blue`, `1 to 500`, `red (2 parts) and green (1 part)`, `ill (1%) and well (99%)`."""
    # An empty cell of a table is no face to speak of.
    faces = piece.distinct if piece.axes else piece.faces
    if piece.chances:
        return cut_list([f"{isolated(face.label)} ({piece.chance_label([face])})" for face in faces])
    if all(face.weight == 1 for face in faces):
        return cut_list(in_ranges(faces))
    if piece.traits.drawn_from:
        return _counts(faces)
    return cut_list([f"{isolated(face.label)} ({counted(face.weight, 'part')})" for face in faces])


def thrown_words(rules: CustomGame, place: int) -> str:
    """`Roll two dice`, `Deal a card and flip a coin`, `Spin spinners A and B`."""
    throws = [(rules.piece_named[name], count) for name, count in rules.steps[place].throw]
    parts = []
    for verb, alike in groupby(throws, lambda it: _verb(it[0])):
        objects = [_object(rules, piece, count) for piece, count in alike]
        nouns, _, tags = zip(*(each.rpartition(" ") for each in objects), strict=True)
        if len(objects) > 1 and len(set(nouns)) == 1 and nouns[0] in ("spinner", "coin", "die"):
            objects = [f"{'dice' if nouns[0] == 'die' else nouns[0] + 's'} {all_of(tags)}"]
        parts.append(f"{verb} {all_of(objects)}")
    return capitalized(all_of(parts))


def drawing_words(rules: CustomGame, place: int) -> str:
    """`thrown_words`, with how to draw: `Take two balls without looking, and without putting the first back`."""
    told, thrown = thrown_words(rules, place), rules.thrown[place]
    drawn = [piece for piece in dict.fromkeys(thrown) if piece.traits.drawn_from]
    if len(set(thrown)) > 1 or not drawn:
        apart = [words for piece in drawn if (words := _putting_back_apart(rules, piece, thrown.count(piece)))]
        return ". ".join([told, *apart])
    piece, count = drawn[0], len(thrown)
    blind = piece.kind == "bag" and not piece.axes
    told += " without looking" if blind else " at random" if piece.axes else ""
    if piece.axes and (count > 1 or not rules.one_throw):
        return f"{told}, {'without' if piece.stays_out else 'with'} replacement"
    if count > 1 and not piece.stays_out:
        pair = count == 2 and rules.one_throw
        return f"{told}, putting {'the first back before you take the second' if pair else 'each back in turn'}"
    if not rules.one_throw:
        them = "it" if count == 1 else "them"
        return f"{told}, and keep {them} out" if piece.stays_out else f"{told}, note it and put it back"
    if count > 1:
        return f"{told}, {'and ' if blind else ''}without putting {'the first' if count == 2 else 'any'} back"
    return told


def afterwards_words(rules: CustomGame, piece: Piece) -> str:
    """What becomes of what was drawn, once the go is over."""
    if not piece.traits.drawn_from or piece.axes or (piece.put_back == EACH_DRAW and not rules.one_throw):
        return ""
    if piece.put_back == NEVER:
        return "What is taken is never put back."
    alone = rules.one_throw and len(rules.thrown[0]) == 1
    return f"Put {'it' if alone else 'everything'} back after each go."


def _putting_back_apart(rules: CustomGame, piece: Piece, count: int) -> str:
    if count == 1 and rules.one_throw:
        return ""
    name = piece_name(rules, piece)
    return f"What comes from {name} stays out" if piece.stays_out else f"Each one from {name} is put straight back"


def _verb(piece: Piece) -> str:
    if piece.kind == "bag":
        return "pick" if piece.axes else "take"
    return piece.traits.once.split()[0]


def _object(rules: CustomGame, piece: Piece, count: int) -> str:
    name, number, (one, many) = piece_name(rules, piece), count_words(count), drawn_noun(piece)
    some = f"a {one}" if count == 1 else f"{number} {many}"
    if piece.kind == DOORS and not is_unnamed(piece):
        return f"one of {name} at random" + (f", {times_words(count)}" if count > 1 else "")
    if piece.kind == "bag":
        if one == "one":
            return f"{number} {'of' if is_plural(piece) else 'from'} {name}"
        return some if is_sole(rules, piece) else f"{some} from {name}"
    if piece.kind == "spinner" or (piece.kind in SIDES and not is_sole(rules, piece)):
        if count > 1 and piece.kind in SIDES and name.endswith(f" {one}"):
            return f"{number} {name.removeprefix('the ').removesuffix(one)}{many}"
        return name if count == 1 else f"{name} {times_words(count)}"
    if piece.kind in SIDES and count == 1 and (piece.secret or not piece.is_usual):
        return name
    told = (piece.traits.once if count == 1 else piece.traits.several.format(count=number)).partition(" ")[2]
    if is_sole(rules, piece) or (not piece.traits.luck and _only_skill(rules)):
        return told
    return f"{told} from {name}" if piece.traits.drawn_from else f"{told} ({name})"


def _only_skill(rules: CustomGame) -> bool:
    return sum(not piece.traits.luck for piece in rules.pieces) == 1


def _secret(piece: Piece, name: str) -> str:
    if piece.kind in SIDES:
        return f"{name} may or may not be fair: its chances are a secret"
    if is_plural(piece):
        return f"how many of {name} are of each sort is a secret"
    return f"what {name} holds is a secret" if piece.traits.drawn_from else f"the chances on {name} are a secret"


def _held(piece: Piece, name: str) -> str:
    many, size = drawn_noun(piece)[1], write_number(piece.size)
    things = "" if many == "ones" else f" {many}"
    opening = "there are" if is_plural(piece) else f"{name} {'has' if piece.axes or piece.traits.cards else 'holds'}"
    if piece.axes and len(piece.distinct) <= MOST_LISTED:
        rows = groupby(piece.distinct, lambda face: face.parts[:-1])
        told = [
            f"{capitalized(all_of([isolated(part.label) for part in row]))}: "
            + all_of([_so_many(face.weight, face.parts[-1].label) for face in faces])
            for row, faces in rows
        ]
        return ". ".join([f"{opening} {size}{things or ' in all'}", *told])
    if piece.size == 1:
        return f"there is only {isolated(piece.distinct[0].label)} in {name}"
    if _is_even(piece) and piece.size == len(piece.distinct):
        if not (things or _numbered(piece)):
            return f"{opening} one each of {cut_list(in_ranges(piece.distinct))}"
        return f"{opening} {count_words(piece.size)}{things or ' in all'}{_listing(piece)}"
    if things and all(face.name.lower() in COLOURS for face in piece.distinct) and piece.distinct[-1].weight > 1:
        return f"{opening} {_counts(piece.distinct)}{things}"
    return f"{opening} {size}{things}: {_counts(piece.distinct)}" if things else f"{opening} {_counts(piece.distinct)}"


def _sides(piece: Piece, name: str) -> str:
    sides = "sides" if piece.kind == "coin" else "faces"
    if not piece.chances and all(weight == 1 for weight in piece.weights):
        return f"{name} has {count_words(piece.size)} {sides if piece.size > 1 else sides[:-1]}{_listing(piece)}"
    if not piece.chances and piece.size == SIDES[piece.kind]:
        return f"{name} has {count_words(piece.size)} {sides}: {_counts(piece.distinct)}"
    if len(piece.distinct) == len(piece.faces) and _is_even(piece):
        return f"{name} is fair, with {count_words(len(piece.faces))} {sides}{_listing(piece)}"
    if [face.name for face in piece.faces] == [side for side, _ in piece.traits.usual] and len(piece.faces) == 2:
        return f"{name} is biased: {_chance(piece, piece.faces[0])}"
    return f"{name} is biased: {chances_words(piece)}"


def _sectors(piece: Piece, name: str) -> str:
    if piece.size == 1:
        return f"{name} is all {contents_words(piece)}"
    if all(weight == 1 for weight in piece.weights):
        return f"{name} has {count_words(piece.size)} equal sectors{_listing(piece)}"
    if _is_even(piece):
        return f"{name} has {count_words(len(piece.distinct))} equal sectors{_listing(piece)}"
    if len(faces := piece.distinct) > MOST_LISTED:
        return f"{name} has {count_words(len(faces))} unequal sectors: {contents_words(piece)}"
    labels, ratio = (
        all_of([isolated(face.label) for face in faces]),
        " : ".join(write_number(it.weight) for it in faces),
    )
    marked = "numbered " if _numbered(piece) else ""
    return f"{name} has {count_words(len(faces))} sectors, {marked}{labels}, with sizes in the ratio {ratio}"


def _listing(piece: Piece) -> str:
    """`, numbered 1 to 20`, or `: rock, paper and scissors`."""
    faces = [face for face in piece.faces if face.weight]
    if len(faces) > len(piece.distinct) == 1:
        return f", all {'numbered ' if _numbered(piece) else ''}{isolated(faces[0].label)}"
    # “1 to 5, 5 and 6” would be misread.
    repeats = len(piece.distinct) < len(faces) <= MOST_LISTED
    listed = [isolated(face.label) for face in faces] if repeats else in_ranges(faces)
    return f"{', numbered' if _numbered(piece) else ':'} {cut_list(listed)}"


def _numbered(piece: Piece) -> bool:
    return all(face.number is not None and not (face.rank or face.parts) for face in piece.distinct)


def _is_even(piece: Piece) -> bool:
    return len({face.weight for face in piece.distinct}) == 1


def chances_words(piece: Piece) -> str:
    """`P(rain) = 0.3 and P(dry) = 0.7`."""
    return cut_list([_chance(piece, face) for face in piece.distinct])


def _chance(piece: Piece, face: Face) -> str:
    chance = piece.chance_label([face]) if piece.chances else Fraction(face.weight, piece.size)
    return f"P({isolated(face.label)}) = {chance}"


def _counts(faces: Sequence[Face]) -> str:
    return cut_list([_so_many(face.weight, face.label, card=bool(face.rank)) for face in faces])


def _so_many(count: int, label: str, *, card: bool = False) -> str:
    between = "× " if card else "marked " if label[0] in "+-−.0123456789" else ""
    return f"{write_number(count)} {between}{isolated(label)}"


def in_ranges(faces: Sequence[Face]) -> list[str]:
    return list(map(isolated, write_names([face.label for face in faces], " to ")))
