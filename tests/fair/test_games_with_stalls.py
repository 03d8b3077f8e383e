"""A game that was saved with `[items]` and `[stall]` keeps them. The sample is as release fddd74e wrote it."""

import tomllib
from pathlib import Path

import pytest
from msgspec.structs import replace

from fairgames.common.errors import InputError
from fairgames.common.money import Currency
from fairgames.common.work import finish
from fairgames.fair.files.fair_file import fair_from_table
from fairgames.fair.files.ready_stalls import READY_STALLS, ready_stall
from fairgames.fair.kinds import game_of, stall_of
from fairgames.fair.settings import CountUp, Offer, Sign, StallSettings
from fairgames.files.bundled import RESOURCES
from fairgames.files.rules_file import load_rules, read_rules, write_rules
from fairgames.games.items import Item
from fairgames.games.kinds import same_chances
from fairgames.lesson.papers.custom import custom_lesson
from fairgames.lesson.tally import Group, Tally
from fairgames.lesson.tally_file import tally_from_table, write_tally
from fairgames.models.rules.custom.game import CustomDraft
from fairgames.store.library import read_games
from tests.files.test_released_reading import migrated

TEXT = Path(__file__).with_name("ducks-saved-by-1.1.toml").read_text("utf-8")
ITEMS = Item("Small teddy", 9_00, 12, 7), Item("Lolly", 2_00, 20)
SETTINGS = StallSettings(
    240,
    8_00,
    "kept",
    97_50,
    Offer(3, 1_00, 60),
    50_00,
    sign=Sign("Hook a duck, and look underneath.", "duck"),
    count=CountUp(96_50, None, (("Lolly", 4),)),
)


def from_the_library():
    with migrated(("INSERT INTO library VALUES ('ducks', 'custom', 'Hook-a-duck', 1.0, 0, ?)", (TEXT,))) as database:
        return read_rules(read_games(database)[0].text)


def from_a_tally_file():
    tally = Tally("t", "Class", read_rules(TEXT), here=Group("", {"1": 2}))
    table = tomllib.loads(write_tally(tally))
    assert table["rules"]["stall"]["goes"] == 240
    return tally_from_table(table | {"format": 2, "rules": tomllib.loads(TEXT)}).rules


def from_its_stall():
    return game_of(fair_from_table(tomllib.loads(TEXT)))


@pytest.mark.parametrize("opened", [lambda: read_rules(TEXT), from_the_library, from_a_tally_file, from_its_stall])
def test_it_makes_the_same_stall_and_saves_whole(opened):
    stall = stall_of(rules := opened())
    assert (stall.price, stall.items, stall.settings) == (50, ITEMS, SETTINGS)
    saved, released = tomllib.loads(write_rules(rules)), tomllib.loads(TEXT)
    assert (saved["items"], saved["stall"]) == (released["items"], released["stall"])


def test_the_builder_keeps_it():
    rules = read_rules(TEXT)
    assert stall_of(CustomDraft.of(rules).rules()) == stall_of(rules)


def test_the_stall_is_no_part_of_the_chances():
    rules = read_rules(TEXT)
    assert same_chances(rules, stall_of(rules).rules)
    assert stall_of(rules).rules == stall_of(read_rules(TEXT.replace("cost = 9", "cost = 10"))).rules


def test_the_worksheet_knows_what_the_prizes_cost():
    rules = read_rules(TEXT)
    # A 75p teddy or a 10p lolly, for 50p.
    assert [case.gain for case in finish(custom_lesson(rules, 0, False)).cases] == [25, -40]
    assert finish(custom_lesson(replace(rules, attachment=""), 0, False)).stakes is None


def test_a_fault_in_its_stall_is_told_when_it_is_made_one():
    rules = read_rules(TEXT.replace("goes = 240", "gose = 240"))
    with pytest.raises(InputError, match="stall: There is no key “gose”"):
        stall_of(rules)


@pytest.mark.parametrize("value", ["2026-01-01", "[" * 200 + "]" * 200])
def test_a_stall_that_could_not_be_saved_again_is_refused(value):
    with pytest.raises(InputError, match="stall"):
        read_rules(TEXT.replace("goes = 240", f"goes = {value}"))


@pytest.mark.parametrize("name", READY_STALLS)
def test_a_ready_made_stalls_file_is_also_a_game(name):
    assert load_rules(RESOURCES / "stalls" / f"{name}.toml").title == ready_stall(name, Currency("GBP")).title
