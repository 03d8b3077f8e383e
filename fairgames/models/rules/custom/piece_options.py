"""The drop-down of what a step throws."""

from fairgames.common.names import same_name
from fairgames.common.words import isolated
from fairgames.games.custom.faces import read_contents
from fairgames.games.custom.pieces import EACH_GO, Piece
from fairgames.models.rules.custom.game import CustomDraft
from fairgames.models.rules.custom.pieces import PIECE_WORDS, PieceDraft
from fairgames.models.rules.custom.steps import StepDraft, ThrowDraft
from fairgames.sheets.words.names import SHOWS, is_sole_among, is_unnamed, name_among

COMPUTERS = "computer’s spinner"
Throwable = PieceDraft | Piece | str
"""One of the game's pieces, a new one as it stands, or a new one of that kind."""


def piece_options(draft: CustomDraft, step: StepDraft, part: ThrowDraft | None) -> dict[Throwable, str]:
    many, beside = bool(part and part.count > 1), {each.piece for each in step.throw if each is not part}
    options: dict[Throwable, str] = {}
    further: dict[Throwable, str] = {}
    for kind, words in PIECE_WORDS.items():
        kin = [piece for piece in draft.pieces if piece.kind == kind]
        options |= {piece: _words(draft, piece, many) for piece in kin if piece not in beside}
        if not kin:
            options[kind] = words.many if many else words.one
            if kind == "bag":
                options[Piece.of(kind, kind, read_contents("1-10"), EACH_GO)] = f"numbered {options[kind]}"
        elif beside or len(draft.steps) > 1:
            further[kind] = words.another
    if draft.scope.options and all(piece.name != COMPUTERS for piece in draft.pieces):
        further[Piece(COMPUTERS, "spinner", draft.scope.options[0].contents)] = "the computer’s pick, at random"
    return options | further


def _words(draft: CustomDraft, piece: PieceDraft, many: bool) -> str:
    """What follows the count in "Roll 2 dice". One that is spare has no place among the others."""
    words, good = PIECE_WORDS[piece.kind], piece.good
    if is_sole_among(draft.throws, good) if not piece.spare else same_name(piece.name) in (piece.kind, "deck"):
        return words.many if many else words.one
    name = isolated(good.name) if piece.spare and is_unnamed(good) else name_among(draft.throws, good)
    if piece.kind not in SHOWS:
        return (words.own_many if many else words.own_one).format(name)
    name = name.removeprefix("the ")
    if not many:
        return name
    return name.removesuffix(words.one) + words.many if name.endswith(words.one) else f"of {name}"
