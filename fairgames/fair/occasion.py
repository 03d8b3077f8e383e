"""Where and when a fair is held, as it is typed and printed."""

import datetime
import re

from fairgames.common.errors import InputError
from fairgames.common.numbers import plain_digits
from fairgames.common.region import load_locale, locale_name
from fairgames.common.words import isolated
from fairgames.fair.fair import DAY, Fair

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


def date_in_words(date: datetime.date) -> str:
    from babel.dates import format_date

    return str(format_date(date, "full", locale=load_locale(locale_name())))


def occasion(fair: Fair) -> str:
    """The school, the date and the hours, or as many as are known."""
    parts = isolated(fair.school), fair.date and date_in_words(fair.date), write_opening_hours(fair.hours)
    return " · ".join(filter(None, parts))
