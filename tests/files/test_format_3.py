"""What 1.2.0 and 1.3.0 saved, which every later release must open whole. Never change the files or their answers."""

import json
import shutil
from fractions import Fraction

import pytest

import fairgames
from fairgames.fair.files.fair_file import fair_from_table
from fairgames.files.tables import read_table
from fairgames.lesson.tally_file import tally_from_table
from tests.files import make_format_2
from tests.files.make_format_3 import FILES, FIXTURE, of_fair, of_rules, of_stall, plainly, shown

EARLIER = FILES.with_name("fe75e90") / "saved.sqlite"
KNOWN = json.loads(FIXTURE.with_suffix(".json").read_text())


@pytest.fixture
def opened(open_fairground, data_folder):
    def opened(saved):
        data_folder.mkdir(exist_ok=True)
        shutil.copyfile(saved, data_folder / "fairgames.sqlite")
        return open_fairground(seed=None)

    return opened


def table(name):
    return read_table((FILES / f"{name}.fairgames").read_text(encoding="utf-8"))


@pytest.mark.parametrize(("saved", "show"), [(FIXTURE, shown), (EARLIER, make_format_2.shown)], ids=["1.3.0", "1.2.0"])
def test_a_saved_state_opens_whole(opened, saved, show):
    fairground = opened(saved)
    assert show(fairground) == json.loads(saved.with_suffix(".json").read_text())
    assert (fairground.damage_report, fairground.store.trouble) == ("", "")


@pytest.mark.parametrize("name", ["monty-hall", "pig", "craps"])
def test_a_ready_made_game_that_was_remade_keeps_its_five_goes(opened, name):
    fairground = opened(EARLIER)
    fairground.open_game(f"ready/{name}")
    make_format_2.wait_until(lambda: not fairground.loading)
    assert fairground.custom.goes + fairground.custom.other_goes == 5
    assert sum(sum(it.pooled().values()) for it in fairground.tallies[fairground.custom].tallies) == 5


@pytest.mark.parametrize("name", ["doors", "pig"])
def test_a_games_file_opens_whole(name):
    rules = fairgames.load_rules(FILES / f"{name}.fairgames")
    assert plainly(of_rules(rules)).items() <= KNOWN["games"][f"Our {name}"].items()


def test_a_tallys_file_keeps_its_strategies():
    file = tally_from_table(table("tally"))
    ((_, pooled),) = KNOWN["as before"]["games"]["Our doors"]["tallies"].values()
    assert file.group.counts == pooled
    assert fairgames.odds(file.rules, strategy="Switch").results["Car"] == Fraction(2, 3)


def test_the_files_of_a_fair_and_a_stall_open_whole():
    assert plainly(of_fair(fair_from_table(table("fair")))) == KNOWN["fair"]
    assert plainly(of_stall(fair_from_table(table("barbecue")))) == KNOWN["fair"]["stalls"][1]
