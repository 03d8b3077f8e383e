"""What a result wins, as people type it: `Lolly + 2 Stickers + £1`."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from fairgames.common.errors import InputError
from fairgames.common.money import Currency, OtherCurrencyError
from fairgames.common.names import same_name
from fairgames.common.numbers import TwoReadingsError
from fairgames.games.custom.limits import MOST_MONEY
from fairgames.games.custom.results import Result

# A number before one of these is a size, not a count: a 100 piece jigsaw, a 3 in 1 game.
_MEASURE = re.compile(
    r"(?:piece|pc|pcs|pack|part|player|page|colou?r|course|tier|minute|min|hour|day|night|week|month|year|volt|"
    r"pound|dollar|euro|cent|pence|p|mm|cm|m|metre|meter|inch|in|ft|foot|g|gram|kg|lb|oz|ml|cl|l|litre|liter|gb) "
    r"(?!of )|[0-9%]",
    re.I,
)
_COUNTED = (
    re.compile(r"(?P<count>[0-9]{1,9})(?: ?[×*] ?| ?x )(?P<name>.+)", re.I),
    re.compile(r"[x×] ?(?P<count>[0-9]{1,9}) (?P<name>.+)", re.I),
    re.compile(r"(?P<name>.*?[^0-9 ])(?: ?[×*]| x| ?\([x×]) ?(?P<count>[0-9]{1,9})\)?", re.I),
)
_NUMBERED = re.compile(r"(?P<count>[0-9]{1,9}) (?P<name>.+)")
_QUOTED = r'["“„][^"“”„]+["”“]'
# A comma before one of these goes on describing the same prize.
_SAME_PRIZE = r",(?= (?:with|without|for|from|in|at|by|including|or|worth) )"


def write_prizes(result: Result, currency: Currency) -> str:
    goods = [name if count == 1 else f"{count} × {name}" for name, count in result.prizes]
    return " + ".join([*goods, currency.write(result.pays)] if result.pays else goods)


def as_one_prize(text: str) -> str:
    """Text that is read as one of a prize with this name."""
    return '"{}"'.format(re.sub('["“”„]', "", text).strip())


def read_prizes(text: str, currency: Currency, known: Iterable[str]) -> tuple[int, dict[str, int]]:
    """The cash, and how many of each of the goods. A name that is `known` is taken whole, and keeps its spelling."""
    names = {same_name(name): name for name in known}
    cash, won = 0, Counter[str]()
    for part in (each for listed in _listed(text, names.values()) for each in _joined(listed, names, currency)):
        if not _known(part, names) and (amount := _amount(part, currency)) is not None:
            cash += amount
        elif same_name(part) not in ("nothing", "no prize"):
            count, name = _counted(part, names)
            won[_known(name, names) or names.setdefault(same_name(name), name)] += count
    return cash, dict(won)


def _listed(text: str, names: Iterable[str]) -> list[str]:
    whole = sorted((name for name in names if re.search("[+;,]", name)), key=len, reverse=True)
    part = "|".join([_QUOTED, *map(re.escape, whole), "(?<=[0-9]),(?=[0-9])", _SAME_PRIZE, "[^+;,]"])
    found = re.findall(f"(?:{part})+", " ".join(text.split()), re.I)
    return [each for text in found if (each := re.sub("^and ", "", text.strip()))]


def _joined(text: str, names: dict[str, str], currency: Currency) -> Iterator[str]:
    """“And” parts two prizes only beside one that stands alone, as a bat and ball is one."""
    parts = [part for part in re.split(" (?:and|&|plus) ", text, flags=re.I) if part]
    if len(parts) == 1 or re.search(_QUOTED, text) or _known(_counted(text, names)[1], names):
        yield text
        return
    apart = any(_known(_counted(part, names)[1], names) or _amount(part, currency) is not None for part in parts)
    yield from parts if apart or any(_counted(part, names)[0] > 1 for part in parts[1:]) else [text]


def _counted(text: str, names: dict[str, str]) -> tuple[int, str]:
    if _known(text, names):
        return 1, text
    found = None if re.fullmatch(_QUOTED, text) else next(filter(None, (it.fullmatch(text) for it in _COUNTED)), None)
    found = found or _NUMBERED.fullmatch(text)
    if found and (_known(found["name"], names) or not _is_size(found)):
        count, text = int(found["count"]), found["name"]
    else:
        count = 1
    if re.fullmatch(_QUOTED, text):
        return count, text[1:-1].strip()
    return count, _known(re.sub("^an? ", "", text, flags=re.I), names) or text


def _is_size(found: re.Match[str]) -> bool:
    """As in `100 piece jigsaw` and `4 x 4 truck`."""
    if found.re is _NUMBERED:
        return bool(_MEASURE.match(found["name"]))
    return "×" not in found[0] and bool(re.fullmatch("[0-9]+ [a-z]+", found["name"]))


def _known(name: str, names: dict[str, str]) -> str:
    """`lollies` are the item Lolly, and `sticker` the item Stickers. Nothing goes by any looser likeness."""
    key = same_name(name)
    forms = key, key.removesuffix("s"), re.sub("(?<=[sxh])es$", "", key), re.sub("ies$", "y", key), f"{key}s"
    return next((names[form] for form in (*forms, re.sub("y$", "ies", key)) if form in names), "")


def _amount(text: str, currency: Currency) -> int | None:
    """None if it is no amount, but the name of a prize."""
    figure = re.sub(" (?:in )?cash$", "", text, flags=re.I)
    try:
        return currency.read(figure, -MOST_MONEY, MOST_MONEY)
    except (OtherCurrencyError, TwoReadingsError):
        raise
    except InputError:
        # Digits and a sign of money alone were meant for an amount.
        if not re.search(r'[^\W\d]{2}|"', text) and re.search(r"\d", text):
            raise
        return None
