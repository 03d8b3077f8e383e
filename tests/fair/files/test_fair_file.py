import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given, settings
from msgspec.structs import replace

from fairgames.common.errors import InputError
from fairgames.common.money import DOLLARS, POINTS, Currency, currencies_in_use
from fairgames.fair.coins import scale_of
from fairgames.fair.fair import Fair
from fairgames.fair.files.fair_file import fair_from_table, fair_text, stall_text
from fairgames.fair.files.ready_stalls import READY_SALES, READY_STALLS, ready_stall
from fairgames.fair.files.stall_figures import StallFigures, figures_from_table, plan_text
from fairgames.fair.kinds import stall_of
from fairgames.fair.settings import CountUp, Offer, Sign
from fairgames.fair.stall import relabelled
from fairgames.files.presets import preset
from fairgames.files.rules_file import write_rules
from fairgames.files.tables import read_table
from fairgames.store.fairs import SavedFairs
from fairgames.store.store import Store
from tests.custom_games import custom_games
from tests.fair.planning.stalls import sample

POUNDS = Currency("GBP")
MANUAL = (Path(__file__).parents[3] / "resources/docs/fair-files.md").read_text("utf-8")
(EXAMPLE,) = re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)


def read(text):
    return fair_from_table(read_table(text))


def whole_fair(currency=POUNDS):
    pond = StallFigures(150, 1_25, 15_00).stall(preset("duck-pond"))
    pond = replace(pond, items=(replace(pond.items[0], cost=None, have=4), *pond.items[1:]))
    ducks = sample("hook-a-duck").set(
        offer=Offer(3, 1_00, 60),
        target=100_00,
        minutes=90,
        seconds=18,
        confidence=97_50,
        sign=Sign('“Hook” a \\ "duck"', "duck", bytes(range(256)) * 500, odds=True),
        count=CountUp(0, 99_99, (("Lolly", 0),)),
    )
    stalls = ducks, pond, *(ready_stall(name, POUNDS) for name in (*READY_STALLS, *READY_SALES))
    return Fair("Fête", currency, tuple(relabelled(stall, currency) for stall in stalls), 500_00)


@pytest.mark.parametrize("currency", [POUNDS, DOLLARS, POINTS])
def test_everything_travels_in_a_fairs_file_and_in_a_stalls(currency):
    fair = whole_fair(currency)
    assert read(fair_text(fair)) == fair
    assert [read(stall_text(stall)) for stall in fair.stalls] == list(fair.stalls)
    assert read(fair_text(replace(fair, stalls=()))) == replace(fair, stalls=())


@settings(max_examples=20)
@given(custom_games())
def test_any_game_travels_as_a_stall(rules):
    assert read(stall_text(stall_of(rules))) == stall_of(rules)


def test_a_game_with_no_stall_is_left_to_its_own_tab():
    assert read(write_rules(preset("duck-pond")) + plan_text(StallFigures())) is None


def test_the_manuals_example():
    fair = read(EXAMPLE)
    assert (fair.title, fair.currency, fair.visitors) == ("Summer fair", POUNDS, 300)
    assert (fair.stalls[0].sells[0].sold, fair.stalls[1].settings.goes) == (150, 300)


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ("format = 3", "format = 4", "format: This fair is from a newer release"),
        ("visitors = 300", "targit = 500", "fair: There is no key “targit”. Did you mean “target”?"),
        ('"GBP"', '"quid"', "fair, currency: “quid” is not a currency"),
        ("price = 0.50", 'price = 0.50\ncurrency = "EUR"', "stall 2, currency: It is in EUR and the fair in GBP"),
        ('"custom"', '"two-up"', "stall 2: Only a custom game or a sweepstakes"),
        ("pack = 20", "pack = 0", "stall 2, items, Lolly, pack: It must be a whole number from 1"),
        ("goes = 300", "goes = 300, offer = { goes = 3, price = 1, share = 0.6 }", "stall, offer, share: Give a whole"),
        ("goes = 300", 'goes = 300, sign.picture = "cat"', "stall, sign, picture: “cat” is not one of"),
        ("goes = 300", 'goes = 300, sign.own_picture = "é"', "stall, sign, own_picture: This is not a picture"),
        ("goes = 300", "goes = 300, count.left.Lolly = -1", "stall, count, left, Lolly: It must be"),
        ("goes = 300", "goes = 300, raffle = true", "stall, raffle: A raffle needs tickets"),
        ("star = 5 }", 'star = 5 }, put_back = "never"', "stall 2, stall, goes: There are only 30"),
    ],
)
def test_a_fault_has_its_place_and_cause(old, new, told):
    with pytest.raises(InputError, match=re.escape(told)):
        read(EXAMPLE.replace(old, new))


@pytest.mark.parametrize(
    "figures", [StallFigures(), StallFigures(price=None), StallFigures(150, 0, 15_50, 97_50, reuse=True)]
)
def test_a_sweepstakes_figures_travel_with_its_rules(figures):
    table = read_table(write_rules(preset("duck-pond")) + plan_text(figures))
    assert figures_from_table(table, DOLLARS) == figures


def test_a_plan_that_names_neither_leftovers_nor_a_price_means_what_it_did_when_released():
    stall = figures_from_table({"plan": {"players": 150}}, DOLLARS).stall(preset("sweepstakes"))
    assert (stall.settings.kept, stall.price) == (True, 22_00)


def test_ready_made_stalls_have_sensible_amounts_in_every_currency():
    for currency in (*currencies_in_use(), POINTS):
        stall = ready_stall("hook-a-duck", currency)
        assert stall.price == 50 * scale_of(currency)
        assert currency.places or not stall.price % 100
    assert Currency("JPY").write(ready_stall("raffle", Currency("JPY")).price) == "¥100"


def test_damage_to_one_record_costs_only_that(tmp_path):
    fair, store = whole_fair(), Store(tmp_path / "state.sqlite")
    store.write(*SavedFairs().put("a", fair, ()), *SavedFairs().put("b", fair, ()))
    store.close()
    with closing(sqlite3.connect(store.path)) as database, database:
        database.execute("""UPDATE records SET value = '{"game": 3}' WHERE id IN ('a/1', 'b')""")
    store = Store(store.path)
    saved = store.read(SavedFairs)
    assert saved.fairs["a"].stalls == (fair.stalls[0], *fair.stalls[2:])
    assert saved.fairs["b"].stalls == fair.stalls
    store.write(*saved.put("a", saved.fairs["a"], saved.ids["a"]))
    assert store.read(SavedFairs).fairs["a"] == saved.fairs["a"]
    store.close()
