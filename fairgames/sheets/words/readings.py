"""What a rule reads, in words: `the total`, `the number of heads`, `A × B`."""

from collections.abc import Callable, Sequence

from fairgames.games.custom.comparisons import Comparison, asks_the_same, letters_in, name_pattern
from fairgames.games.custom.faces import Face
from fairgames.games.custom.formulas import Formula, Operation
from fairgames.games.custom.notation import number_label
from fairgames.games.custom.readings import Reading
from fairgames.games.custom.scope import CHOICE, PLAYER
from fairgames.games.custom.values import Term, Values
from fairgames.sheets.words.names import COLOURS, Naming
from fairgames.sheets.words.values import count_words, either, term_words, values_words

_SIGNS = {"+": "+", "-": "−", "*": "×", "/": "÷"}


def as_naming(naming: Naming | int) -> Naming:
    return Naming.lettered(naming) if isinstance(naming, int) else naming


def reading_words(reading: Reading, naming: Naming | int) -> str:
    """A number for `naming` is the size of a throw of which nothing else is known."""
    naming = as_naming(naming)
    if reading.counted:
        if reading.counted_by:
            return f"the number that are {named_words(reading.counted, reading.counted_by, naming)}"
        return f"the number {_counting(reading.counted, naming)}"
    if reading.kind == "counter":
        return naming.counter(reading.text)
    if reading.kind == "piece" or (naming.size == 1 and reading.kind == "total"):
        return _shown(reading.places[0] if reading.places else 0, naming)
    if reading.formula is not None:
        return formula_words(reading.formula, naming, reading.operands)
    highest, lowest = ("higher", "lower") if naming.size == 2 else ("highest", "lowest")
    alike = likeness(naming) if reading.kind == "different" else ""
    if reading.kept > 1:
        return f"{reading.traits.label} {count_words(reading.kept)}"
    return {
        "highest": f"the {highest} number",
        "top": f"the {highest} number",
        "lowest": f"the {lowest} number",
        "bottom": f"the {lowest} number",
        "difference": "the difference" + (" between the highest and the lowest" if naming.size > 2 else ""),
        "alike": "the size of the largest matching set",
        "different": f"the number of different {'value' if alike == 'number' else alike or 'face'}s",
        "run": "the length of the longest run",
        CHOICE: "your choice" if naming.choosing or naming.one_choice else "the last choice",
        PLAYER: "your player number" if reading.text == PLAYER else "the next player’s number",
        "throws": f"the number of {naming.throw}s",
    }.get(reading.kind, reading.traits.label)


def operand_words(reading: Reading, naming: Naming) -> str:
    """As a number in a sum, for which `the die` is enough."""
    if reading.kind == "piece":
        return naming.subject(reading.places[0]).name if naming.thrown or naming.size > 1 else reading.text
    if reading.kind == "total" and len(naming.thrown) == 1:
        return naming.subject(0).name
    return reading_words(reading, naming)


def formula_words(formula: Formula, naming: Naming, operands: Sequence[Reading] = ()) -> str:
    """`operands` are the readings in it as the game knows them, which matters to a count of counters."""
    known = {operand.text: operand for operand in operands}
    return _formula(formula, lambda text: operand_words(known.get(text) or Reading(text), naming))


def terms_words(values: Values, compared: Comparison | None, naming: Naming) -> list[str]:
    """Each term of values that may name pieces or counters: `the car`, `more than the first die`, `6`."""
    return [
        _naming(term, compared, naming) if compared and term in compared.lettered else term_words(term, values)
        for term in values.terms
    ]


def named_words(values: Values, compared: Comparison | None, naming: Naming) -> str:
    listed = either(terms_words(values, compared, naming))
    return f"anything but {listed}" if values.negated else listed


def _naming(term: Term, compared: Comparison, naming: Naming) -> str:
    def called(text: str) -> str:
        return operand_words(Reading(text if text in compared.names else text.upper()), naming)

    if asks_the_same(term, compared.names):
        return called(letters_in(term, compared.names)[0])
    named = name_pattern(compared.names).sub(lambda found: called(found[0]), term.text)
    if named.startswith("multiple of"):
        return f"a {named}"
    return f"at least {named[:-1].strip()}" if named.endswith("+") else named


def formula_symbols(reading: Reading) -> str:
    """`total − lowest`: a formula in the builder's own words."""
    return _formula(reading.formula or 0, lambda text: Reading(text).shown)


def likeness(naming: Naming) -> str:
    """What pieces that are alike share: `colour`, `rank` or `number`. Empty if there is no one word for it."""
    faces = [face for piece in set(naming.thrown) for face in piece.distinct]
    kinds: dict[str, Callable[[Face], object]] = {
        "colour": lambda face: face.name.lower() in COLOURS,
        "rank": lambda face: face.rank,
        "number": lambda face: face.number is not None,
    }
    return next((word for word, fits in kinds.items() if faces and all(map(fits, faces))), "")


def _counting(counted: Values, naming: Naming) -> str:
    shown, term = values_words(counted), counted.terms[0]
    if not counted.negated and len(counted.terms) == 1:
        if term.text in ("heads", "tails", "hearts", "diamonds", "clubs", "spades"):
            return f"of {shown}"
        if shown.isdecimal() or term.text in ("ace", "king", "queen", "jack"):
            return f"of {shown}s"
        if term.text in COLOURS and naming.thrown and naming.many != "pieces":
            return f"of {shown} {naming.many}"
    if term.kind == "word" and len(counted.terms) == 1 and any(piece.axes for piece in naming.thrown):
        shown = f"“{shown}”"
    if not naming.thrown or naming.many in ("dice", "coins"):
        return f"showing {shown}"
    return f"that are {'from ' if is_range(counted) else ''}{shown}"


def is_range(values: Values) -> bool:
    """Whether it is just `1 to 4`, which wants `from` before it."""
    first = values.terms[0]
    closed = first.kind == "span" and first.low is not None and first.high is not None and first.low != first.high
    return closed and len(values.terms) == 1 and not values.negated and not first.text.startswith("from")


def _shown(place: int, naming: Naming) -> str:
    name = naming.subject(place).name
    if not naming.thrown:
        return name if naming.size == 1 else f"what {name} shows"
    alike = likeness(naming._replace(thrown=naming.thrown[place : place + 1]))
    piece = naming.thrown[min(place, len(naming.thrown) - 1)]
    if piece.rows and name == "the ball":
        return "the number of the slot that it lands in"
    if piece.axes or name in ("the card", "the door"):
        return name
    if alike == "number":
        return f"the number on {name}"
    if alike == "colour":
        return f"the colour {'of' if piece.traits.drawn_from else 'on'} {name}"
    return name if name.startswith("the one") else f"what {name} shows"


def _formula(formula: Formula, words: Callable[[str], str]) -> str:
    if isinstance(formula, str):
        return words(formula)
    if not isinstance(formula, Operation):
        return number_label(formula)
    sign, left, right = formula.sign, formula.left, formula.right
    first, second = (_formula(side, words) for side in (left, right))
    if (_binding(left) < _binding(formula) and not _is_signed(left)) or _runs_on(left):
        first = f"({first})"
    level = _binding(right) == _binding(formula) and sign in "-/"
    if _binding(right) < _binding(formula) or level or _is_signed(right) or _runs_on(right):
        second = f"({second})"
    return f"{_SIGNS[sign]}{second}" if _is_signed(formula) else f"{first} {_SIGNS[sign]} {second}"


def _binding(formula: Formula) -> int:
    return 2 if not isinstance(formula, Operation) else int(formula.sign in "*/")


def _is_signed(formula: Formula) -> bool:
    """−A is kept as 0 − A."""
    return isinstance(formula, Operation) and formula.sign in "+-" and formula.left == 0


def _runs_on(formula: Formula) -> bool:
    """Whether its words end in a number, or the like, that would seem to be part of the sum."""
    return isinstance(formula, str) and formula.split()[0] in ("count", "top", "bottom")
