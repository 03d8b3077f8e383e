"""A go of a custom game in words."""

from fairgames.common.numbers import list_separator, write_number
from fairgames.common.words import isolated
from fairgames.games.custom.go import Go, Visit
from fairgames.games.custom.limits import MOST_THROWS
from fairgames.games.custom.readings import common_denominator
from fairgames.games.custom.state import Stop

THROWS_SHOWN = 30


def stop_words(stop: Stop) -> str:
    return {
        Stop.RUNS_OUT: "The go was stopped, as there was too little left to draw from.",
        Stop.TOO_LONG: f"The go was stopped after {write_number(MOST_THROWS)} throws.",
        Stop.OVERFLOWS: "The go was stopped, as its score grew too large.",
    }[stop]


def thrown_text(go: Go) -> str:
    """`3, 4 › 5, 2`. Of a very long go, the last throws."""
    throws = [_faces(go, throw) for throw in go.throws[-THROWS_SHOWN:]]
    return " › ".join(throws if len(go.throws) <= THROWS_SHOWN else ["…", *throws])


def go_sentence(go: Go) -> str:
    """The last throw, and what it led to."""
    if not go.throws:
        return ""
    rules, told = go.rules, [f"Thrown: {_faces(go, go.throws[-1])}."]
    if rules.has_score:
        told.append(f"The score is {write_number(go.state.score)}.")
    if go.stopped:
        told.append(stop_words(go.stopped))
    elif ending := go.ending:
        told.append(f"Result: {isolated(ending.label)}.")
        if rules.has_money:
            amount = rules.currency.write(abs(ending.gain))
            gained = f"You gain {amount}." if ending.gain > 0 else f"You lose {amount}."
            told.append(gained if ending.gain else "You break even.")
    else:
        told.append(f"Next: {isolated(rules.steps[go.step].name)}.")
    return " ".join(told)


def _faces(go: Go, throw: Visit) -> str:
    # Among throws of "0,5; 1", one of "1, 2" would look like a decimal.
    separator = list_separator() if common_denominator(*go.rules.pieces) > 1 else ", "
    return separator.join(isolated(face.label) for face in go.faces(throw))
