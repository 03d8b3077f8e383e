"""The sample space of a game that is one throw of one or two pieces."""

from collections import Counter
from collections.abc import Sequence
from math import ceil, gcd
from typing import NamedTuple

from msgspec.structs import replace

from fairgames.common.numbers import list_separator, write_number
from fairgames.common.words import counted, isolated
from fairgames.common.work import Work
from fairgames.games.custom.faces import DECK, Face
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.moves import sole_ending
from fairgames.games.custom.notation import number_label
from fairgames.games.custom.pieces import Piece
from fairgames.games.custom.readings import Seen
from fairgames.games.custom.results import Ending
from fairgames.games.custom.values import number_of
from fairgames.games.devices import RANKS, SUITS
from fairgames.sheets.diagrams.diagram import Grid, Heading, PicturedResult, Square
from fairgames.sheets.diagrams.focus import Focus, happened_with
from fairgames.sheets.diagrams.words import (
    alike_faces,
    as_typed,
    faces_label,
    has_secret,
    named_values,
    out_of,
    outcomes_of,
    piece_label,
    sole_number,
)
from fairgames.sheets.words.names import naming_of
from fairgames.sheets.words.readings import reading_words

MOST_LINES = 20
MOST_REPEATED = 12
MOST_MERGED = 8
MOST_COMPARED = 60
MOST_LISTED = 100


class _Line(NamedTuple):
    """A row or a column. `face` stands for all that are in it."""

    face: Face
    heading: Heading


def grid_of(rules: CustomGame, focus: Focus | None = None) -> Work[Grid | None]:
    """None for a game of skill, whose outcomes cannot be counted. With a `focus`, it shows regions as results."""
    if rules.has_skill or not rules.one_throw or len(rules.thrown[0]) > 2:
        return None
    return (yield from (_two_pieces if len(rules.thrown[0]) == 2 else _one_piece)(rules, focus))


def _ending(rules: CustomGame, focus: Focus | None, *faces: Face) -> Ending:
    return focus.ending(happened_with(rules, *faces)) if focus else sole_ending(rules, *faces)


def _one_each(piece: Piece, most: int) -> list[Face] | None:
    """Each ball of a bag, or equal part of a spinner. A loaded die has no such parts, nor have probabilities."""
    common = 1 if piece.traits.drawn_from else gcd(*piece.weights)
    has_parts = piece.traits.drawn_from or piece.kind == "spinner" or max(piece.weights) == common
    if piece.chances or piece.size // common > most or not has_parts:
        return None
    return [face for face in piece.faces for _ in range(face.weight // common)]


def _one_piece(rules: CustomGame, focus: Focus | None) -> Work[Grid | None]:
    (piece,) = rules.thrown[0]
    if not (faces := _one_each(piece, MOST_LISTED)):
        return None
    endings = []
    for face in faces:
        endings.append(_ending(rules, focus, face))
        yield
    outcomes, deck = outcomes_of(rules, endings, focus), piece.contents == DECK
    squares = [
        Square(
            outcomes[ending],
            (face.rank if face.rank.isdigit() else face.rank[0].upper()) if deck else isolated(face.label),
            told=f"{isolated(face.label)}: {outcomes[ending].label}.",
        )
        for face, ending in zip(faces, endings, strict=True)
    ]
    width = len(RANKS) if deck else len(faces) if len(faces) <= 6 else min(10, ceil((1.6 * len(faces)) ** 0.5))
    width = next((even for even in (width, width + 1, width - 1) if len(faces) % even == 0), width)
    return Grid(
        rules.title,
        "",
        "",
        [Heading(suit) for suit in SUITS] if deck else [],
        (),
        [squares[start : start + width] for start in range(0, len(squares), width)],
        _legend(rules, outcomes, Counter(endings)),
        f"{counted(len(faces), 'equally likely outcome')}.",
        secret=has_secret(rules),
    )


def _two_pieces(rules: CustomGame, focus: Focus | None) -> Work[Grid | None]:
    first, second = rules.thrown[0]
    stays_out = first is second and first.stays_out
    if (lines := (yield from _lines(rules, focus))) is None:
        return None
    rows, columns = lines
    ways, endings = {}, {}
    for down, row in enumerate(rows):
        for across, column in enumerate(columns):
            ways[down, across] = row.heading.weight * (column.heading.weight - (stays_out and down == across))
            if ways[down, across]:
                endings[down, across] = _ending(rules, focus, row.face, column.face)
        yield
    counts: Counter[Ending] = Counter()
    for place, ending in endings.items():
        counts[ending] += ways[place]
    outcomes, equal = outcomes_of(rules, counts, focus), all(line.heading.weight == 1 for line in (*rows, *columns))
    # A line of several faces has no one number.
    single = all(len(own) == len(piece.distinct) for own, piece in zip(lines, rules.thrown[0], strict=True))
    number = sole_number(rules, 0) if equal or single else None
    short = _short_names({line.heading.label for line in (*rows, *columns)}) if focus and equal and not number else {}

    def square(down: int, across: int) -> Square:
        row, column = rows[down], columns[across]
        pair = f"{row.heading.label} and {column.heading.label}"
        if not (ending := endings.get((down, across))):
            return Square(told=f"{pair}: the same one cannot be drawn twice.", possible=False)
        value = number_of(number.of(Seen((row.face, column.face)))) if number and ending.value is None else None
        share = _share(rules, ways[down, across], counts.total())
        text = isolated(ending.value_label) if value is None else number_label(value)
        if short:
            text = list_separator().join((short[row.heading.label], short[column.heading.label]))
        return Square(outcomes[ending], text, "" if equal else share, f"{pair}: {outcomes[ending].label}, {share}.")

    notes = [
        f"{write_number(counts.total())} equally likely outcomes."
        if equal
        else "Squares are marked with their probability."
    ]
    if number:
        notes.append(f"Each shows {reading_words(number, naming_of(rules, 0))}.")
    if len(endings) < len(ways):
        notes.append("Nothing can be drawn twice.")
    return Grid(
        rules.title,
        piece_label(rules, 0, 0),
        piece_label(rules, 0, 1),
        [row.heading for row in rows],
        [column.heading for column in columns],
        [[square(down, across) for across in range(len(columns))] for down in range(len(rows))],
        _legend(rules, outcomes, counts),
        " ".join(notes),
        secret=has_secret(rules),
    )


def _lines(rules: CustomGame, focus: Focus | None) -> Work[Sequence[list[_Line]] | None]:
    """A line for each equally likely face if they are few; or else one for all the faces that fare alike."""
    pieces, asked = rules.thrown[0], named_values(rules)
    spread = []
    for piece in pieces:
        most = MOST_LINES if max(piece.weights) == 1 else MOST_REPEATED
        spread.append([_Line(face, Heading(isolated(face.label))) for face in _one_each(piece, most) or ()])
    if all(spread):
        return spread
    groups = [alike_faces(rules, piece) for piece in pieces]
    if max(map(len, groups)) > MOST_COMPARED:
        return None
    table = []
    for row in groups[0]:
        table.append(tuple(_ending(rules, focus, row[0], column[0]) for column in groups[1]))
        yield
    fates: list[Sequence[object]] = [table, list(zip(*table, strict=True))]
    if pieces[0] is pieces[1]:
        fates = [list(zip(*fates, strict=True))] * 2
    lines = []
    for piece, own, own_fates in zip(pieces, groups, fates, strict=True):
        merged: dict[object, list[Face]] = {}
        for group, fate in zip(own, own_fates, strict=True):
            merged.setdefault(fate, []).extend(group)
        lines.append(
            [
                _Line(
                    faces[0],
                    Heading(faces_label(faces, piece.distinct, asked).text, sum(face.weight for face in faces)),
                )
                for faces in merged.values()
            ]
        )
    readable = all(len({line.heading.label for line in own}) == len(own) <= MOST_MERGED for own in lines)
    return lines if readable else None


def _share(rules: CustomGame, ways: int, outcomes: int) -> str:
    typed = [chance for piece in rules.thrown[0] for chance in piece.chances]
    return as_typed(typed, ways, outcomes) if typed and "°" not in "".join(typed) else out_of(ways, outcomes)


def _short_names(labels: set[str]) -> dict[str, str]:
    """For a square's `H, T` or `3, 4`; none if they could be confused."""
    short = {label: label[0].upper() if label.isalpha() else label for label in labels}
    return short if len(set(short.values())) == len(short) and max(map(len, short.values())) <= 2 else {}


def _legend(
    rules: CustomGame, outcomes: dict[Ending, PicturedResult], counts: Counter[Ending]
) -> list[tuple[PicturedResult, str]]:
    """The parts of a split result share an entry, as their squares show their values."""
    legend = []
    for result in dict.fromkeys(ending.result for ending in outcomes):
        parts = [ending for ending in outcomes if ending.result == result]
        ways, outcome = sum(counts[ending] for ending in parts), outcomes[parts[len(parts) // 2]]
        if len(parts) > 1:
            outcome = replace(outcome, name="", label=isolated(result))
        if len(parts) == 1 or ways < counts.total():
            legend.append((outcome, _share(rules, ways, counts.total())))
    return legend
