"""Where and when a fair is held, as it is typed and printed."""

import datetime
import re

from fairgames.common.errors import InputError
from fairgames.common.numbers import plain_digits
from fairgames.common.region import load_locale, locale_name
from fairgames.common.words import isolated
from fairgames.fair.fair import Fair
from fairgames.fair.rota import DAY

_TIME = r"([0-9]{1,2})(?:[:.h]?([0-5][0-9])|h)? ?(?:([ap])\.?m\.?)?"
NOON = DAY // 2
# No fair opens before seven in the morning, so `2-5` is the afternoon.
EARLIEST = 7 * 60


def read_opening_hours(text: str) -> tuple[int, int] | None:
    """Read `12:00-15:30`, `2-5pm` or `11 to 2` as minutes after midnight. None for no text."""
    if not (typed := " ".join(plain_digits(text[:80]).lower().split())):
        return None
    typed = re.sub("(12 ?)?(noon|midday)", "12pm", typed)
    found = re.fullmatch(f"(?:from )?{_TIME} ?(?:[-–—]|to|till|until) ?{_TIME}", typed)
    if not found:
        raise InputError("Type when it opens and closes, such as 12:00–15:30 or 2 to 5pm.")
    opens, closes = _minutes(*found.groups()[:3]), _minutes(*found.groups()[3:])
    if not found[3] and not found[1].startswith("0") and opens < NOON:
        late = found[6] == "p" and opens + NOON < closes
        opens += NOON if opens < EARLIEST or late else 0
    if not found[6] and closes <= opens and closes <= NOON:
        closes += NOON
    if not opens < closes <= DAY:
        raise InputError("The fair must close after it opens, on the same day.")
    return opens, closes


def _minutes(hour: str, minute: str | None, half: str | None) -> int:
    hours = int(hour) % 12 + (12 if half == "p" else 0) if half and int(hour) <= 12 else int(hour)
    return 60 * hours + int(minute or 0)


def write_time(minutes: int) -> str:
    return f"{minutes // 60:02}:{minutes % 60:02}"


def write_opening_hours(hours: tuple[int, int] | None) -> str:
    return "–".join(map(write_time, hours)) if hours else ""


def read_date(text: str, today: datetime.date) -> datetime.date | None:
    """Read `26 June`, `June 26th, 2027`, `2027-06-26`, or `26/6/27` in the region's order. None for no text."""
    from babel.dates import get_date_format, get_month_names

    if not (typed := plain_digits(text[:80]).lower().strip()):
        return None
    locale, words = load_locale(locale_name()), re.findall(r"[^\W\d_]{3,}", typed)
    names = [*get_month_names(locale=load_locale("en")).items(), *get_month_names(locale=locale).items()]
    # A weekday comes first, and may begin as a month does.
    months = [number for word in words for number, name in names if name.lower().startswith(word)][-1:]
    numbers = [int(digits) for digits in re.findall("[0-9]+", typed)]
    if not months and len(numbers) == 3 and numbers[0] > 31:
        numbers.reverse()
    elif not months and len(numbers) > 1:
        pattern = get_date_format("short", locale).pattern
        if numbers[1] > 12 or (pattern.index("M") < pattern.index("d") and numbers[0] <= 12):
            numbers[:2] = numbers[1], numbers[0]
    try:
        numbers[1:1] = months
        day, month, *year = numbers
        (year_number,) = year or [today.year + ((month, day) < (today.month, today.day))]
        if 100 <= year_number < 2_000:
            raise ValueError(year_number)
        return datetime.date(year_number + 2_000 if year_number < 100 else year_number, month, day)
    except (ValueError, OverflowError):
        raise InputError(f"Type a date, such as 26 June or {today.year}-06-26.") from None


def date_in_words(date: datetime.date) -> str:
    from babel.dates import format_date

    return str(format_date(date, "full", locale=load_locale(locale_name())))


def occasion(fair: Fair) -> str:
    """The school, the date and the hours, or as many as are known."""
    parts = isolated(fair.school), date_in_words(fair.date) if fair.date else "", write_opening_hours(fair.hours)
    return " · ".join(filter(None, parts))
