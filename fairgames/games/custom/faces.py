"""What a piece can show: a number, a word or a card. What is in quotes is a word, whatever it looks like."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction
from string import ascii_letters, ascii_lowercase

from msgspec import Struct

from fairgames.common.errors import InputError
from fairgames.common.names import check_text, same_name
from fairgames.common.numbers import write_number
from fairgames.games.custom.amounts import reworded, several, shares, unclear
from fairgames.games.custom.limits import LONGEST_LABEL, MOST_FACES
from fairgames.games.custom.weights import Weight, whole_weights
from fairgames.games.devices import RANKS, SUITS
from fairgames.games.lists import (
    BY,
    DECIMAL,
    LONGEST_ITEM,
    QUOTED,
    THROUGH,
    in_region,
    number_in,
    plain,
    quote,
    split_list,
    unquote,
    visible,
)
from fairgames.games.lists import Exact as Exact
from fairgames.games.lists import exact as exact

Contents = tuple[tuple[str, int], ...]
"""Each face as it is written in a file, with its weight."""

RANK_NUMBERS = {rank: number for number, rank in enumerate(RANKS, 2)}
RANK_LETTERS = {"j": "jack", "q": "queen", "k": "king", "a": "ace"}
SUIT_COLOURS = dict(zip(SUITS, ("black", "red", "red", "black"), strict=True))
COURT = ("jack", "queen", "king")
DECK: Contents = tuple((f"{rank} of {suit}", 1) for suit in SUITS for rank in RANKS)

RANK = rf"(?:10|[2-9jqka]|{'|'.join(RANK_LETTERS.values())})"
_SUIT_SIGNS = dict(zip("♣♦♥♠♧♢♡♤", SUITS * 2, strict=True))
# A longer list is first tried whole, as trying each name by itself would take seconds.
_MOST_TRIED_ALONE = 200
_SINGULAR = {"heads": "head", "tails": "tail"}
_WHOLE = re.compile("-?[0-9]{1,30}")
_TIMES = r"(?P<count>\d{1,10})"
_COUNTED = (rf"(?P<face>.+?)(?: \(?[xX]| ?\(?[×*]) ?{_TIMES}\)?", rf"{_TIMES} ?(?:[xX] |[×*] ?)(?P<face>.+)")
_LABELLED = r"(?P<face>\D+?) ?[:=(] ?(?P<n>\d+)\)?"
_LIKE_A_RANGE = rf"\d{THROUGH}[a-z]?\d|^\d+ ?(?![ex]\d|x )[^\W\d]+ ?\d+$"
_RANGE = rf"(?:from )?({DECIMAL}){THROUGH}({DECIMAL})(?:{BY}({DECIMAL}))?"


class Face(Struct, frozen=True, cache_hash=True):
    """One side, sector or ball of a piece. A card has a `rank`, and usually a `suit`.

    `words` are all that it answers to, in lower case; but for a card's letter, which no other face answers to.
    A face of a two-way table has `parts`: its row and its column.
    """

    name: str
    weight: int
    number: Exact | None
    words: frozenset[str]
    rank: str = ""
    suit: str = ""
    quoted: bool = False
    parts: tuple["Face", ...] = ()

    @property
    def key(self) -> Exact | str:
        """What `alike` and `different` compare."""
        return name_key(self.written) if self.number is None else self.number

    @property
    def identity(self) -> Exact | str:
        """What it shares with the same face, listed again."""
        return self.key if self.numeral and not self.rank else name_key(self.written)

    @property
    def numeral(self) -> bool:
        """Whether its name is just its number. That of a card, or of ticket 007, says more."""
        says_more = self.parts or self.suit or self.rank.isalpha() or _padded(self.name.lstrip())
        return self.number is not None and not says_more

    @property
    def label(self) -> str:
        """Its name on screen."""
        if self.parts:
            return " ".join(part.label for part in self.parts)
        return self.name if self.number is None else in_region(self.name)

    @property
    def written(self) -> str:
        """Its name in a file, or among a rule's values."""
        return quote(self.name) if self.quoted else self.name


def name_key(written: str) -> str:
    """What two spellings of one face share."""
    return same_name(unquote(written) or visible(written))


def whole_number(text: str) -> int | None:
    """The number, if `text` is a plain one: not `007`."""
    return int(text.replace("−", "-")) if re.fullmatch(r"[-+−]?(?:0|[1-9][0-9]{0,29})", text) else None


def make_face(name: str, weight: int, *, card: bool, zero: bool = False) -> Face:
    """`king of spades` is a card on any piece, and a bare `king` or `K` only among cards. `00` is 0 if `zero`."""
    if not card and name.isascii() and name.isdecimal() and name[0] != "0":
        # Tickets come by the thousand, and are read again at each keystroke.
        return Face(name, weight, int(name), frozenset([name]))
    word, quoted = name_key(name), unquote(name)
    words = {word, _SINGULAR.get(word, word)}
    if quoted:
        return Face(quoted, weight, None, frozenset(words), quoted=True)
    rank, _, suit = word.partition(" of ")
    if card:
        if word[-1:] in _SUIT_SIGNS:
            rank, suit = word[:-1].strip(), _SUIT_SIGNS[word[-1]]
        rank = RANK_LETTERS.get(rank, rank)
    if rank in RANK_NUMBERS and (suit in SUITS or (card and not suit)):
        words = {word, rank} - RANK_LETTERS.keys()
        if rank.isalpha():
            words |= {f"{rank}s", rank[0].upper()}
        if rank in COURT:
            words.add("face")
        if suit:
            words |= {suit, suit.removesuffix("s"), SUIT_COLOURS[suit], f"{rank} of {suit}"}
        return Face(name, weight, RANK_NUMBERS[rank], frozenset(words), rank, suit)
    return Face(name, weight, _number(name) if zero or not is_double_zero(word) else None, frozenset(words))


def joined_face(parts: tuple[Face, ...], weight: int) -> Face:
    """`junior walks`, which answers to either part, and has the number of the first part that is one."""
    name = " ".join(part.name for part in parts)
    number = next((part.number for part in parts if part.number is not None), None)
    words = frozenset([same_name(name)]).union(*(part.words for part in parts))
    return Face(name, weight, number, words, quoted=any(part.quoted for part in parts), parts=parts)


def is_double_zero(word: str) -> bool:
    return len(word) > 1 and not word.strip("0")


def doubt(name: str) -> str:
    """What to do about a name that may be more than one face, or looks like a number and is none."""
    if name.isdecimal() or (name.isalpha() and name.isascii()) or unquote(name) or _number(name) is not None:
        return ""
    text = plain(name)
    if re.search("[,;、؛]", text):
        return "A face cannot hold a comma or a semicolon, as those part a list. Give each face by itself"
    if re.fullmatch(rf"{_RANGE}|[^\W\d_]{THROUGH}[^\W\d_]", text) or re.search(_LIKE_A_RANGE, text):
        return f"“{name}” looks like a range. Ranges go in a list of faces, as 1-6, A-E or 2-20 by 2"
    if any(re.fullmatch(form, name) for form in _COUNTED):
        return f"“{name}” looks like a count. Give the face a weight, or in a list of faces write lose x9"
    if re.fullmatch(r"[-+]?\d+/\d+", text):
        return f"“{name}” has no exact decimal. Round it"
    if _like_a_number(text) and not re.fullmatch(f"{RANK} ?[♠-♧]", text):
        return f"“{name}” looks like a number, but is not one. Write the number alone"
    if re.search(r'^[\[{"“„«]|[\]}]$|^\([^)]*$|^\.+$', text) or len(_parts(name)) != 1:
        return f"“{name}” looks like part of a list. Give each face by itself, with no brackets"
    return ""


def read_contents(text: str, *, cards: bool = False) -> tuple[tuple[str, Weight], ...]:
    """Read `00, 0-36`, `red, red, blue`, `win, lose x9` or `red 20%, blue the rest`, for `Piece.of`.

    With any count or probability, each face comes once, with its weight.
    """
    if len(text) > MOST_FACES * 2 * LONGEST_LABEL or sum(map(text.count, ",;\n")) > 3 * MOST_FACES:
        raise _too_many()
    contents: list[tuple[str, int]] = []
    items = split_list(text)
    for item in items:
        check_text(item, LONGEST_ITEM)
    if shared := shares(items):
        whole_weights([str(weight) for _, weight in shared])
        return tuple((read_name(name, cards=cards), weight) for name, weight in shared)
    items = reworded(items)
    for place, item in enumerate(items, 1):
        listed, count = _counted(item)
        for part in _joined(listed, last=place == len(items), alone=len(items) == 1):
            contents += ((name, count) for name in _range(part, cards) or [read_name(part, cards=cards)])
        if len(contents) > MOST_FACES:
            raise _too_many()
    if len(items) == 1 and contents == [(items[0], 1)] and " " in items[0]:
        only = make_face(items[0], 1, card=cards)
        if only.number is None and not only.quoted:
            raise several(items[0])
    if all(count == 1 for _, count in contents):
        return tuple(contents)
    names: dict[str, str] = {}
    weights: Counter[str] = Counter()
    for name, count in contents:
        weights[names.setdefault(name_key(name), name)] += count
    return tuple(weights.items())


def read_name(text: str, *, cards: bool = False) -> str:
    """One face as it is kept: `1,000` is 1000, and quotes stay only where they make a difference."""
    word = unquote(text := text.strip())
    check_text(word or visible(text), LONGEST_LABEL)
    if word:
        bare = make_face(word, 1, card=cards, zero=True)
        return word if bare.number is None and word == visible(bare.name).strip() and not doubt(word) else quote(word)
    if re.search(r"\d\D\d{3}", text) and len(parts := _parts(text)) == 1 and _number(parts[0]) is not None:
        return parts[0]
    if advice := doubt(text):
        raise unclear(advice, text)
    return text


def write_names(names: Sequence[str], through: str = "-") -> list[str]:
    """The names in order, with three or more consecutive numbers as one range."""
    parts: list[str] = []
    start = 0
    while start < len(names):
        name, end = names[start], start + 1
        first = int(name) if _WHOLE.fullmatch(name) else None
        width = len(name) if first is not None and _padded(name) else 0
        while first is not None and end < len(names) and names[end] == str(first + end - start).zfill(width):
            end += 1
        if first is not None and end - start > 2 and name == str(first).zfill(width):
            parts.append(f"{name}{' to ' if first < 0 else through}{names[end - 1]}")
        else:
            parts += names[start:end]
        start = end
    return parts


def write_list(names: Sequence[str], *, cards: bool = False) -> str | None:
    """What `read_contents` reads as just these names, if anything does."""
    kept, parts = set(names), write_names(names)
    if len(parts) > _MOST_TRIED_ALONE and _reads_as(parts, names, cards):
        return ", ".join(parts)
    words = {part for part in kept.intersection(parts) if not (part.isdecimal() or unquote(part))}
    odd = {word for word in words if not _reads_as([word, word], [word, word], cards)}
    # A name of several words needs quotes only as the one face, or where every other seems to have an amount too.
    named = (word for word in words if make_face(word, 1, card=cards, zero=True).number is None)
    for quoted in (odd, odd.union(named)):
        listed = [quote(part) if part in quoted else part for part in parts]
        if _reads_as(listed, names, cards):
            return ", ".join(listed)
    return None


def ranks_from(low: str, high: str) -> Sequence[str]:
    """Those of a range of cards, in which a first ace is low. None if it runs backwards."""
    first, last = (RANKS.index(RANK_LETTERS.get(end, end)) for end in (low, high))
    return ("ace", *RANKS[: last + 1]) if RANKS[first] == "ace" and last < first else RANKS[first : last + 1]


def letters_from(low: str, high: str) -> str:
    return ascii_lowercase[ascii_lowercase.index(low) : ascii_lowercase.index(high) + 1]


def backwards(text: str) -> InputError:
    return InputError(f"The range “{text}” runs backwards. Put the lower end first.")


def _reads_as(parts: Sequence[str], names: Sequence[str], cards: bool) -> bool:
    with suppress(InputError):
        return read_contents(", ".join(parts), cards=cards) == tuple((name, 1) for name in names)
    return False


def _parts(name: str) -> list[str]:
    with suppress(InputError):
        return split_list(name)
    return []


def _padded(text: str) -> bool:
    return len(text) > 1 and text[:2].isdecimal() and int(text[0]) == 0


def _number(name: str) -> Exact | None:
    """`2.5`, and also `2½` or `5/2`, as a decimal can say them."""
    if name[:1] in ascii_letters:
        return None
    if (number := number_in(text := plain(name))) is not None:
        return number
    text = re.sub("[¼-¾⅐-⅞]", lambda sign: " " + unicodedata.normalize("NFKC", sign[0]), text).replace("⁄", "/")
    if match := re.fullmatch(r"(-?)(?:([0-9]{0,9}) +)?([0-9]{1,9})/([1-9][0-9]{0,8})", text):
        size = int(match[2] or 0) + Fraction(int(match[3]), int(match[4]))
        if 10**30 % size.denominator == 0:
            return exact(-size if match[1] else size)
    return None


def _like_a_number(text: str) -> bool:
    """Such as `£5`, `50%`, `50p`, `1e3`, or `1O` with a letter O."""
    if not any(unicodedata.category(character) in ("Nd", "No") for character in text):
        return False
    return not any(map(str.isalpha, text)) or bool(re.fullmatch(r"[-+]?[\dol.]+[pck]?|[\d.]+e[-+]?\d+", text))


def _counted(item: str) -> tuple[str, int]:
    found = [] if unquote(item) else [match for form in _COUNTED if (match := re.fullmatch(form, item))]
    if len(found) > 1 or (not found and re.fullmatch(r"\d+x\d+", plain(item))):
        raise unclear(f"“{item}” could count either way. Put the x against the count, as in 6 x2", item)
    return (found[0]["face"].strip(), int(found[0]["count"])) if found else (item, 1)


def _joined(item: str, *, last: bool, alone: bool) -> list[str]:
    """`5 and 6` is two faces. Words may be one face or several, so that is asked."""
    if re.match(QUOTED, item):
        return [item]
    if not alone:
        item = re.sub("^(?:and|or) ", "", item)
    parts = re.split(" (?:and|or|&) ", item)
    if all(_number(part) is not None for part in parts):
        return parts
    if (last and len(parts) > 1) or (alone and re.search(r"\w ?[/|] ?[^\W\d]", item)):
        raise several(item)
    match = re.fullmatch(r"(?P<n>\d+)(?: |(?=[^\W\d]{3}))(?P<face>[^\W\d]\D*)", item) or re.fullmatch(_LABELLED, item)
    if match and not re.match(rf"{RANK} (?:of |to |[♠-♧])", plain(item)):
        count, face = match["n"], match["face"]
        raise unclear(f"“{item}” could be a count. For {count} of them, write {face} x{count}", item)
    return [item]


def _range(item: str, cards: bool) -> Sequence[str]:
    """Nothing if `item` is no range."""
    text = plain(item)
    names: Sequence[str]
    if match := re.fullmatch(_RANGE, text):
        low, high, step = (exact(Fraction(each or 1)) for each in match.groups())
        if step <= 0 or (not match[3] and "." in match[1] + match[2]):
            half = write_number(Fraction(1, 2))
            raise InputError(f"The range “{in_region(item)}” needs a step above 0, as in {half}-3 by {half}.")
        if (count := (high - low) // step + 1) > MOST_FACES:
            raise _too_many()
        width = len(match[1]) if _padded(match[1]) else 0
        names = [_stored(low + place * step).zfill(width) for place in range(count)]
    elif cards and (match := re.fullmatch(f"({RANK}){THROUGH}({RANK})", text)):
        names = ranks_from(match[1], match[2])
    elif match := re.fullmatch(f"([a-z]){THROUGH}([a-z])", text):
        letters = letters_from(match[1], match[2])
        letters = letters if item.strip()[0].islower() else letters.upper()
        names = [quote(letter) if cards and letter.lower() in RANK_LETTERS else letter for letter in letters]
    else:
        return ()
    if not names:
        raise backwards(in_region(item))
    return names


def _stored(number: Exact) -> str:
    return str(number) if isinstance(number, int) else write_number(number, grouped=False).replace(",", ".")


def _too_many() -> InputError:
    return InputError(f"A piece has at most {write_number(MOST_FACES)} faces. Give weights to faces that are alike.")
