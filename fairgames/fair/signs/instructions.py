"""How a helper runs a go, for each kind of game."""

from collections import Counter
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from fairgames.common.numbers import write_number
from fairgames.common.words import isolated
from fairgames.fair.draws import counted_faces, drawn_piece, face_endings, names_say_what_wins, winning_numbers
from fairgames.fair.prizes import results_of
from fairgames.fair.settings import PARCEL, PRIZE
from fairgames.fair.signs.plain_rules import HELPER, first_step_rows, prize_words, steps_told, throw_told
from fairgames.fair.signs.sign import Winnings
from fairgames.fair.signs.tickets import prize_labels, ticket_numbers
from fairgames.fair.stall import Stall
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.pieces import EACH_DRAW, EACH_GO, Piece
from fairgames.games.sweepstakes import Sweepstakes
from fairgames.sheets.sheet import Listing, text_row
from fairgames.sheets.words.custom import contents_words
from fairgames.sheets.words.rules import consoling, holding

MOST_LISTED = 8
WHAT_COMES_UP = "What comes up"
GIVE = "Give the prize from the table below."
MIX = "Put back what was drawn, and mix them up for the next go."


class Instructions(Struct, frozen=True):
    """What to do `before` the stall opens, and then in each go once it is paid for."""

    before: Sequence[str]
    steps: Sequence[str]
    tables: Sequence[Listing]


def custom_instructions(rules: CustomGame, stall: Stall, told: Winnings) -> Instructions:
    if names_say_what_wins(rules) or stall.settings.raffle:
        return _one_draw(rules, stall, told)
    pieces = list(dict.fromkeys(piece for place in rules.linked_steps for piece in rules.thrown[place]))
    before = list(filter(None, (_checking(rules, piece) for piece in pieces)))
    back = list(dict.fromkeys(filter(None, (_putting_back(rules, piece) for piece in pieces))))
    if len(rules.linked_steps) > 1:
        return Instructions(before, [*_telling(stall), *steps_told(rules, HELPER), *back], [])
    rows = first_step_rows(rules)
    steps = [*_telling(stall), " ".join([throw_told(rules, 0), *back])]
    if rows:
        steps.append("Look down the table below, and use the first row that fits." if len(rows) > 1 else GIVE)
    return Instructions(before, steps, [_prize_table(WHAT_COMES_UP, rows)])


def sweepstakes_instructions(rules: Sweepstakes, stall: Stall, told: Winnings) -> Instructions:
    devices = [stage.device for stage in rules.stages]
    before = [holding(device) for device in devices if device.holding]
    play = f"The player has one turn at each of the {len(devices)} games below. Give the prize from each."
    steps = [*_telling(stall), play if len(devices) > 1 else f"{devices[0].instruction}. {GIVE}"]
    steps += filter(None, [consoling(rules), MIX if before else ""])
    tables = [
        _prize_table(
            panel.heading if len(devices) > 1 else WHAT_COMES_UP,
            [(line.on, f"{line.prize} (booby prize)" if line.booby else line.prize) for line in panel.lines],
            panel.note,
        )
        for panel in told.panels
    ]
    return Instructions(before, steps, tables)


def _prize_table(heading: str, rows: Sequence[tuple[str, str]], note: str = "") -> Listing:
    return Listing(heading, (heading, "What to give"), list(map(text_row, rows)), note, worded=2, shares=(1, 1))


def _telling(stall: Stall) -> list[str]:
    return [f"Tell the player: “{words}”"] if (words := isolated(stall.settings.sign.words)) else []


def _one_draw(rules: CustomGame, stall: Stall, told: Winnings) -> Instructions:
    tables = [_prize_table(WHAT_COMES_UP, [(line.on, line.prize) for line in panel.lines]) for panel in told.panels]
    if stall.settings.raffle:
        sell = "Give the buyer a ticket, write their name on its stub, and put that in the drum."
        return Instructions([], [sell, *_telling(stall), "At the end of the day, draw a stub for each prize."], tables)
    piece, labelled = rules.thrown[0][0], bool(prize_labels(stall))
    if labelled:
        before = f"Fold tickets 1 to {write_number(stall.tickets)} into the drum, and put each label on its prize."
    elif ticket_numbers(stall):
        before = f"Fold tickets 1 to {write_number(stall.tickets)} into the drum."
    else:
        before = _counting(rules, piece)
    give = "If a prize has the ticket's number on its label, give that one." if labelled else GIVE
    if labelled and len(tables[0].rows) > len({prize for _, prize in prize_labels(stall)}):
        give = "If a prize has the ticket's number on its label, give that one. If not, look in the table below."
    steps = [*(_telling(stall) or [throw_told(rules, 0)]), give, _putting_back(rules, piece)]
    if stall.tickets and counted_faces(rules) and all(result.prizes for result in results_of(rules)):
        steps[-2:], tables = _keeping(rules, stall, tables)
    return Instructions([before] if before else [], list(filter(None, steps)), tables)


def _keeping(rules: CustomGame, stall: Stall, tables: list[Listing]) -> tuple[list[str], list[Listing]]:
    """The last steps and the tables, where what is drawn may itself be a prize, which must not be given twice."""
    results, drawn = results_of(rules), stall.settings.drawn
    always = [name for name, _ in results[0].prizes if all(name in dict(it.prizes) for it in results)]
    if drawn == PARCEL:
        inside = [replace(table, titles=(WHAT_COMES_UP, "What is inside")) for table in tables]
        return ["The player keeps the parcel. Its prize is inside, so give nothing more."], inside
    if drawn != PRIZE or not always:
        told = (
            "The table below shows all that the player wins. If what they drew is a prize itself, give only the rest."
        )
        return [told, "What was drawn never goes back."], tables
    rows = []
    for result in results:
        rest = Counter(dict(result.prizes)) - Counter(always[:1])
        rows.append((isolated(result.name), prize_words(rules, replace(result, prizes=(*rest.items(),)))))
    table = _prize_table(WHAT_COMES_UP, [(on, more or "Nothing more") for on, more in rows])
    told = f"The player keeps the {isolated(always[0])} that they pulled. Look in the table below for anything more."
    return [told], [replace(table, titles=(WHAT_COMES_UP, "What else to give"))]


def _counting(rules: CustomGame, piece: Piece) -> str:
    """By the names on the sign, which are what the stall's form counts."""
    if winning_numbers(rules) is not None or not piece.holds_counts:
        return _checking(rules, piece)
    counts = Counter[str]()
    for ending, weight in zip(face_endings(rules), piece.weights, strict=True):
        counts[ending.label] += weight
    listed = ", ".join(f"{write_number(count)} × {isolated(name)}" for name, count in counts.items() if count)
    return f"Check that there are {write_number(piece.size)} in all: {listed}." if len(counts) <= MOST_LISTED else ""


def _checking(rules: CustomGame, piece: Piece) -> str:
    """What a piece must hold, unless everyone knows."""
    if not piece.traits.luck or piece.is_usual:
        return ""
    alike = sum(other.kind == piece.kind for other in rules.pieces) > 1
    check = "Check that the {kind} called “{name}” has {faces}." if alike else "Check that the {kind} has {faces}."
    return check.format(
        kind="pack" if piece.traits.cards else piece.kind, name=isolated(piece.name), faces=contents_words(piece)
    )


def _putting_back(rules: CustomGame, piece: Piece) -> str:
    if not piece.traits.drawn_from:
        return ""
    if piece.put_back not in (EACH_DRAW, EACH_GO):
        return "Keep what was drawn out: it never goes back."
    if drawn_piece(rules):
        return MIX
    if piece.put_back == EACH_DRAW:
        return "Put each one back, and mix them up, before the next is drawn."
    return "Keep what is drawn out until the go is over. Then put it all back, and mix them up."
