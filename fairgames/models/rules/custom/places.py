"""Where a fault lies, in the words of the form."""

from collections.abc import Sequence

from fairgames.common.errors import Nth, Place
from fairgames.common.words import isolated
from fairgames.games.custom.pieces import PIECE_KINDS
from fairgames.models.rules.custom.pieces import PieceDraft
from fairgames.models.rules.custom.steps import StepDraft


def place_in_form(place: Place, pieces: Sequence[PieceDraft], steps: Sequence[StepDraft]) -> str:
    """Such as `the coin's weights`, or `rule 2 of “Chase”`."""
    match place:
        case (Nth("piece", number), key, *_) if number <= len(pieces):
            piece = pieces[number - 1]
            alone = [each.kind for each in pieces].count(piece.kind) == 1
            weights = "contents" if PIECE_KINDS[piece.kind].drawn_from else "weights"
            part = str(key) if key in ("name", "rows") else weights if piece.weighted or piece.table else "faces"
            noun = PIECE_KINDS[piece.kind].label.lower()
            if alone and piece.kind in ("coin", "die", "spinner", "bag"):
                return f"the {noun}'s {part}"
            return f"the {part} of “{isolated(piece.good.name)}”"
        case (Nth("step", number), Nth("rule", rule), *_) if number <= len(steps):
            name = isolated(steps[number - 1].name.strip())
            return f"rule {rule} of “{name}”" if len(steps) > 1 else f"rule {rule}"
        case (Nth("step", _), "choose", *_):
            return "the options"
        case (Nth("counter", _), "jumps", *_):
            return "the snakes and ladders"
        case (Nth("strategy", number), Nth("line", line), *_):
            return f"line {line} of strategy {number}"
        case (Nth(noun, number), "name", *_):
            return f"the name of {noun} {number}"
        case (Nth("result", number), "pays" | "each", *_):
            return f"what result {number} pays"
        case (Nth(noun, number), *_):
            return f"{noun} {number}"
        case ("about", *_):
            return "the introduction"
        case (str(key), *_):
            return f"the {key}"
    return ""
