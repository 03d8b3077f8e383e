"""What users stored with fddd74e, and the odds and plays that it gave. Never change the files or the answers.

The commit that added them also has the script that made them, which runs on that release alone.
"""

import json
import shutil

import pytest

import fairgames
from tests.files.released.showing import FOLDER, answers, file_shown, state_shown
from tests.screen import words


def pinned(name):
    return json.loads((FOLDER / f"{name}.json").read_text(encoding="utf-8"))


@pytest.fixture
def open_state(open_fairground, data_folder):
    def open_(name):
        data_folder.mkdir(exist_ok=True)
        shutil.copyfile(FOLDER / f"{name}.sqlite", data_folder / "fairgames.sqlite")
        return open_fairground(seed=None)

    return open_


def test_the_saved_state_opens_whole(open_state):
    fairground = open_state("ordinary")
    assert state_shown(fairground) == pinned("ordinary")
    assert (fairground.damage_report, fairground.store.trouble) == ("", "")


def test_plays_and_tallies_of_misread_games_keep_their_old_chances(open_state):
    fairground = open_state("misread")
    assert state_shown(fairground)["counted"] == pinned("misread")["counted"]
    assert (fairground.damage_report, fairground.store.trouble) == ("", "")


@pytest.mark.parametrize("name", pinned("files"))
def test_each_kind_of_file_opens_whole(name):
    assert file_shown(FOLDER / "files" / name) == pinned("files")[name]


@pytest.mark.parametrize("name", sorted(pinned("ready-made").keys() - {"monty-hall", "pig"}))
def test_a_ready_made_game_has_the_released_odds_and_plays(name):
    assert answers(fairgames.load_rules(name)) == pinned("ready-made")[name]


def test_the_two_games_that_now_have_a_choice_give_the_released_odds_by_strategy():
    monty, pig = (pinned("ready-made")[name] for name in ("monty-hall", "pig"))
    for strategy, result in (("Stay", "Staying wins"), ("Switch", "Switching wins")):
        odds = fairgames.odds(fairgames.load_rules("monty-hall"), strategy=strategy)
        assert str(odds.results["Car"]) == monty["results"][result]
    odds = fairgames.odds(fairgames.load_rules("pig"), strategy="Hold at 20")
    assert (str(odds.mean), {name: str(it) for name, it in odds.results.items()}) == (pig["mean"], pig["results"])


def test_the_user_is_told_once_which_games_now_read_differently(open_state, open_fairground, open_window):
    told = words(open_window(open_state("misread")))
    assert ("“Halves”" in told, "A list with no spaces" in told) == (True, False)
    assert "Halves" not in words(open_window(open_fairground()))
