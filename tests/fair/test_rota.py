import tomllib

import pytest
from msgspec.structs import replace

from fairgames.common.errors import InputError
from fairgames.common.money import Currency
from fairgames.fair.as_run import keeping_the_day
from fairgames.fair.fair import Fair
from fairgames.fair.files.fair_file import fair_from_table, fair_text, stall_text
from fairgames.fair.files.ready_stalls import ready_stall
from fairgames.fair.next_year import Outcome, copy_of, next_fair
from fairgames.fair.rota import Rota
from fairgames.fair.rota_text import with_names, with_pasted, with_rota
from fairgames.fair.settings import CountUp
from fairgames.fair.sheets.rota import rota_sheet
from fairgames.files.rules_file import read_rules

POUNDS = Currency("GBP")
TWO, THREE, FOUR = 14 * 60, 15 * 60, 16 * 60
STALLS = tuple(ready_stall(name, POUNDS) for name in ("tombola", "hook-a-duck"))
FAIR = Fair("Fair", POUNDS, STALLS, hours=(TWO, FOUR))
FILLED = [["Ann, Bob", "Ann"], ["", "Cy"]]


def names(fair):
    return [[turn.names for turn in row] for row in rota_sheet(fair).turns]


def pasted(text, fair=FAIR):
    return with_pasted(fair, 0, (TWO, THREE), text)


@pytest.mark.parametrize(
    ("typed", "first", "second"),
    [
        ("Bob, Ann", "Ann, Bob", ""),
        (" Ann and  Bob; Cy & Di / ann ", "ann, Bob, Cy, Di", ""),
        ("Mr and Mrs Long", "Mr Long, Mrs Long", ""),
        ("Mary-Jo O'Neil (Year 4), tbc, ?", "Mary-Jo O'Neil (Year 4)", ""),
        ("Ann 2-4", "Ann", "Ann"),
        ("Ann all day, Bob", "Ann, Bob", "Ann"),
        ("Ann (2:30 to 3.30pm), Bob", "Bob, Ann (14:30–15:00)", "Ann (15:00–15:30)"),
        ("1. Ann\n2. Bob", "Ann, Bob", ""),
    ],
)
def test_names_are_read_as_typed_and_as_they_are_shown(typed, first, second):
    fair = with_names(FAIR, 0, (TWO, THREE), typed)
    assert names(fair)[0] == [first, second]
    assert with_names(fair, 0, (TWO, THREE), first) == fair


@pytest.mark.parametrize(
    "text",
    [
        "Ann, Bob\tAnn\r\n\tCy\r\n",
        '"Ann\nBob"\tAnn\n-\tCy',
        "Stall\t2-3pm\t3-4pm\nHook a duck\t\tCy\ntombola\tAnn & Bob\tAnn",
        "\tNeeds\t14:00\t15:00\nTombola\t2\tAnn\tAnn\n\t\tBob\t\nHook-a-duck\t1\t\tCy",
        "Time\tTombola\tHook-a-duck\n2-3\tAnn, Bob\t\n3-4\tAnn\tCy",
        "Tombola\tAnn, Bob\tAnn\nHook-a-duck\t\tCy",
        "Tombola: Ann 2-4, Bob 2-3\nHook a duck: Cy 3 till 4",
        "Tombola\n2-3: Ann, Bob\n3-4: Ann\n\nHook-a-duck:\n- Cy 3-4",
        "Ann on the tombola\nBob - Tombola - 2-3pm\nCy, hook-a-duck, 15:00–16:00",
        "Name\tStall\tTime\nAnn\tTombola\t2-4\nBob\tTombola\t2-3\nCy\tHook-a-duck\t3-4",
    ],
)
def test_every_form_of_paste_gives_the_same_rota(text):
    assert names(pasted(text)) == FILLED


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\t2-3\t3-4\nTombola\tAnn\t\nTeas\tBob\t", "No stall here is called “.?Teas"),
        ("Tombola\nAnn\nTeas: Bob", "Teas: Bob.?” names no stall"),
        ("Ann\tBob\tCy", "past the last slot"),
        ("Ann\tBob\n" * 3, "past the last stall"),
        ("Ann 555-1234", "not a time at this fair"),
        ("Ann " * 20_000, "too long"),
    ],
    ids=range(6),
)
def test_a_paste_that_cannot_be_placed_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        pasted(text)


def test_gaps_and_clashes_go_by_the_clock():
    fair = pasted(
        "Tombola: Ann 2-3:30, Bob 2-2:30, Cy 2:30-3\nHook-a-duck: ann 3:15-4", with_rota(FAIR, 0, Rota((), 2))
    )
    sheet = rota_sheet(fair)
    assert [[turn.lacking for turn in row] for row in sheet.turns] == [[0, 2], [1, 1]]
    assert [[len(turn.twice) for turn in row] for row in sheet.turns] == [[0, 1], [0, 1]]
    assert sheet.answer == "3 helpers. 4 places still to fill. 1 person is in two places at once."
    assert sheet.clashes == ["Ann is on both Tombola and Hook-a-duck, 15:15–15:30."]
    assert not rota_sheet(pasted("Tombola: Ann 2-3\nHook-a-duck: Ann 3-4")).clashes


def test_other_slots_or_hours_move_nobody_and_hide_nobody():
    fair = pasted("Ann, Bob\tAnn\n\tCy")
    assert names(replace(fair, slot=30))[0] == ["Ann, Bob", "Ann, Bob", "Ann", "Ann"]
    assert names(replace(fair, slot=120))[0] == ["Bob (14:00–15:00), Ann"]
    assert names(replace(fair, hours=(THREE, FOUR))) == FILLED


def test_names_are_in_the_fairs_file_and_go_nowhere_else():
    fair = replace(pasted("Ann, Bob\tAnn\n\tCy", with_rota(FAIR, 0, Rota((), 3))), slot=30)
    assert fair_from_table(tomllib.loads(fair_text(fair))) == fair
    stall = fair.stalls[0]
    assert copy_of(stall).rota == next_fair(fair, [Outcome()] * 2).stalls[0].rota == Rota((), 3)
    assert "Ann" not in stall_text(stall)
    counted = stall.set(count=CountUp(5_00))
    assert not keeping_the_day(counted, replace(counted, rota=Rota())).ran
    assert keeping_the_day(counted, replace(counted, price=1)).ran.rota == Rota()


def test_a_stall_s_file_with_a_rota_is_still_a_game_s():
    stall = ready_stall("hook-a-duck", Currency("GBP"))
    assert read_rules(stall_text(replace(stall, rota=Rota(needed=3)))) == read_rules(stall_text(stall))
