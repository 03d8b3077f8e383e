"""What to write instead of a value that means nothing, in a throw of `size` pieces."""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from fairgames.games.custom.faces import RANK_LETTERS, RANK_NUMBERS
from fairgames.games.custom.formulas import PLACES
from fairgames.games.custom.pieces import Piece
from fairgames.games.lists import DECIMAL

_NUMBERS = "Give values such as 7, 3-5, 20+, more than 7, odd, even, prime or multiple of 3."


def number_advice(stray: str, size: int) -> str:
    if (rank := stray if stray == "a" else RANK_LETTERS.get(stray, stray)) in RANK_NUMBERS:
        return f"For {rank}, write {RANK_NUMBERS[rank]}."
    return _of_words(stray) or _of_numbers(stray, size) or _NUMBERS


def face_advice(stray: str, pieces: Sequence[Piece], size: int, noun: str = "face") -> str:
    cards, numbers = any(piece.traits.cards for piece in pieces), any(piece.numbers for piece in pieces)
    if advice := _of_words(stray) or (_of_numbers(stray, 1 if cards else size) if numbers else ""):
        return advice
    if re.search(r"[^\d ] ?[*/] ?\d| [-+] \d", stray):
        return "To work with a count, put it in brackets: (count heads) / 2."
    if cards and size > 1 and re.fullmatch(r"(?:[<>] ?|\w+ than )a", stray):
        return "Among cards, A is an ace. To compare two cards, use a formula: B - A is 1+ if B is higher."
    # The names of cards are so alike that only a very near one is likely to be meant.
    words = sorted({word for piece in pieces for word in piece.words if word == word.lower()})
    if close := get_close_matches(stray[:40], words, 1, 0.9 if cards and " " in stray else 0.6):
        return f"Did you mean “{close[0]}”?"
    if cards and any(face.rank for piece in pieces for face in piece.faces):
        return "Name cards as 7, queen, hearts, red, face or queen of hearts."
    faces = (part for piece in pieces for face in piece.faces for part in face.parts or [face])
    named = list(dict.fromkeys(face.written for face in faces if face.number is None))
    return f"The {noun}s include {', '.join(named[:8])}." if named else _NUMBERS


def _of_words(stray: str) -> str:
    if ends := re.fullmatch(f"between ({DECIMAL}|[a-z]) and ({DECIMAL}|[a-z])", stray):
        return f"Write {ends[1].upper()} to {ends[2].upper()}, which includes both ends."
    if other := re.fullmatch("(?:!=|≠|<>) ?(.{1,30})", stray):
        return f"Write not {other[1]}."
    if " and " in stray or stray.startswith("not "):
        return "List values with commas if any of them will do. If two things must both hold, give each a condition."
    if stray in ("double", "doubles", "same", "the same"):
        return "For two that are the same, ask for the number alike to be 2."
    return ""


def _of_numbers(stray: str, size: int) -> str:
    if re.fullmatch(r"\d+/\d+", stray):
        return "Write a fraction as a decimal, or put a comma between two values."
    if letter := re.fullmatch(r"(?:[<>=]+ ?|\w+ than |at (?:least|most) )?([a-z])", stray):
        if size > max(1, PLACES[letter[1].upper()]):
            return "To compare pieces here, use a formula: A - B is 0 if they are equal, and 1+ if A is higher."
    elif re.search(r"\S ?[*/] ?\S| [-+] ", stray) or re.fullmatch("[a-z][-+][a-z0-9]+", stray):
        return "Put the whole sum in a formula, such as C - (A + B) or (count 6) / 2. A range is A to C."
    return ""
