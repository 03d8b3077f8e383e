"""Events and questions change no other page."""

import pytest
from msgspec.structs import replace

from fairgames.common.work import finish
from fairgames.files.presets import preset
from fairgames.games.custom.go import Go, go_stream
from fairgames.sheets.kinds import diagrams_of
from fairgames.sheets.words.custom import custom_rules
from fairgames.sheets.words.custom_play import standing
from tests.analysis.exact.custom.making import asked

EVENTS = 'Four.when.A = 4\nBig.when.product = "12+"\nLong.when.throws = "2+"'


@pytest.mark.parametrize("name", ["lucky-seven", "doubles", "craps"])
def test_rules_play_and_diagrams_say_the_same(name):
    def said(rules):
        played = standing(Go(rules).play_out(go_stream(1)))
        return repr((custom_rules(rules), played, finish(diagrams_of(rules))))

    rules = preset(name).without_questions
    assert said(asked(rules, EVENTS, "Four | Big", "mean highest")) == said(rules)


def test_the_odds_page_is_not_worked_out_again(fairground, qtbot):
    game, rules = fairground.custom, preset("lucky-seven")
    game.adopt_rules(rules)
    odds = fairground.odds[game]
    odds.refresh()
    qtbot.waitUntil(lambda: not odds.busy)
    sheet = odds.sheet
    game.set_rules(asked(game.rules, EVENTS, "Four | Big"))
    assert sheet
    assert odds.sheet is sheet
    assert not odds.stale
    game.set_rules(replace(game.rules, price=game.rules.price + 100))
    assert odds.sheet is None
    assert odds.stale
