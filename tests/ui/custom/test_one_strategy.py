"""Each game has one choice of strategy, for Rules and Odds alike, which outlasts a restart."""

from msgspec.structs import replace
from PySide6.QtWidgets import QComboBox

from fairgames.files.presets import preset
from fairgames.models.odds.strategy import stated_strategy
from tests.screen import find, go, settle


def followed(fairground):
    return stated_strategy(fairground.custom).rules.played_by


def test_it_is_kept_for_each_game_and_its_copy(open_fairground):
    fairground = open_fairground()
    fairground.open_rules(preset("monty-hall"))
    stated_strategy(fairground.custom).choose(("Stay",))
    fairground.open_rules(preset("pig"))
    stated_strategy(fairground.custom).do_without_best()
    fairground = open_fairground()
    fairground.open_rules(preset("monty-hall"))
    fairground.custom.set_rules(replace(fairground.custom.rules, title="Mine"))
    fairground = open_fairground()
    assert (fairground.custom.rules.title, followed(fairground)) == ("Mine", ("Stay",))
    fairground.open_rules(preset("pig"))
    assert followed(fairground) == ("Best",)


def test_rules_and_odds_share_it(window, fairground):
    fairground.open_rules(preset("monty-hall"))
    for page, name, was, picked in (
        ("Odds", "Strategy", "Best", "Stay"),
        ("Rules", "Chances under", "Stay", "Switch"),
        ("Odds", "Strategy", "Switch", "Random"),
        ("Rules", "Chances under", "Random", "Best"),
    ):
        box = find(go(window, "My games", page), name, QComboBox)
        assert was in box.currentText()
        box.setCurrentIndex(place := box.findText(picked))
        box.activated.emit(place)
        settle()
        assert followed(fairground) == (picked,)
