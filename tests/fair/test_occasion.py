"""A fair's date and hours, as people type them."""

from datetime import date

import pytest

from fairgames.common.errors import InputError
from fairgames.fair.occasion import read_date, read_opening_hours, write_opening_hours

TODAY = date(2027, 3, 10)


@pytest.mark.parametrize(
    ("text", "hours"),
    [
        ("2 to 5pm", "14:00–17:00"),
        ("2-5", "14:00–17:00"),
        ("11-2", "11:00–14:00"),
        ("10-12", "10:00–12:00"),
        ("7-9pm", "19:00–21:00"),
        ("10-1pm", "10:00–13:00"),
        ("11am till 2.30 p.m.", "11:00–14:30"),
        ("noon – 3", "12:00–15:00"),
        ("14h-17h30", "14:00–17:30"),
        ("06:00–07:30", "06:00–07:30"),
        ("", ""),
    ],
)
def test_hours(text, hours):
    assert write_opening_hours(read := read_opening_hours(text)) == hours
    assert read_opening_hours(hours) == read


@pytest.mark.parametrize("text", ["3", "all day", "17:00-14:00", "5pm-2pm", "12-25", "2:75-5"])
def test_hours_that_are_refused(text):
    with pytest.raises(InputError):
        read_opening_hours(text)


@pytest.mark.parametrize(
    "text", ["26 June", "Saturday 26th Jun 2027", "June 26, 2027", "2027-06-26", "26/6/27", "6/26"]
)
def test_dates(text):
    assert read_date(text, TODAY) == date(2027, 6, 26)


def test_a_day_that_has_passed_is_next_year():
    assert read_date("1 February", TODAY) == date(2028, 2, 1)


@pytest.mark.parametrize("text", ["June", "31 June", "26", "soon", "26 June 202", "1 2 3 4"])
def test_dates_that_are_refused(text):
    with pytest.raises(InputError):
        read_date(text, TODAY)
