import pytest
from msgspec.structs import replace

from fairgames.common.work import finish
from fairgames.files.presets import preset
from fairgames.games.kinds import same_version
from fairgames.lesson.papers.report import Trial, project_report
from fairgames.lesson.tally import Group
from fairgames.lesson.tally_file import TallyFile
from fairgames.models.lesson.open_report import OpenReport
from tests.lesson.papers.test_classroom_papers import text
from tests.models.custom.test_custom import throw
from tests.models.lesson.test_tallies import add, erase, goes, removals, saved_text, tallies_of
from tests.models.library.test_library import edit


def prices(game):
    return [(it.number, it.rules.price) for it in game.versions]


def change_the_bag(game):
    edit(game, pieces=(replace(game.rules.pieces[0], contents=(("red", 1), ("blue", 3))),))


def report_of(fairground):
    return OpenReport(fairground.tallies[fairground.custom], fairground.write_ups)


def test_only_chances_and_amounts_make_a_version():
    rules = preset("same-colour")
    same, different = rules.results
    assert same_version(rules, replace(rules, title="Mine", about="", results=(different, same)))
    assert not same_version(rules, replace(rules, results=(replace(same, pays=0), replace(different, pays=2_00))))
    stage, *rest = (sweepstakes := preset("sweepstakes")).stages
    for changed, alike in (({"name": "Other"}, True), ({"value": 1}, False)):
        edited = replace(stage, prizes=(replace(stage.prizes[0], **changed), *stage.prizes[1:]))
        assert same_version(sweepstakes, replace(sweepstakes, stages=(*rest, edited))) == alike


def test_typing_keeps_no_version_and_playing_does(open_fairground):
    tallies_of(fairground := open_fairground())
    throw(game := fairground.custom, 2)
    for price in (7, 70, 700):
        edit(game, price=price)
    assert prices(game) == [(1, 1_00), (2, 700)]
    throw(game)
    edit(game, price=5)
    game = open_fairground().custom
    assert prices(game) == [(1, 1_00), (2, 700), (3, 5)]
    game.go_back(game.versions[0])
    assert (game.version.number, prices(game)) == (1, [(1, 1_00), (2, 700)])
    game.rules_undo_stack.undo()
    assert game.rules.price == 5


def test_plays_and_tallies_saved_without_versions_give_them(open_fairground):
    add(tallies_of(fairground := open_fairground()), Group("", {"1": 4}))
    edit(game := fairground.custom, price=70)
    throw(game)
    edit(game, price=5)
    fairground.store.write(("DELETE FROM records WHERE kind = ?", [("version",)]))
    throw(game := open_fairground().custom)
    assert prices(game) == prices(open_fairground().custom) == [(1, 1_00), (2, 70), (3, 5)]


def test_a_class_keeps_its_name_and_its_plays_through_a_redesign(fairground):
    (tallies := tallies_of(fairground)).rename("7A")
    throw(game := fairground.custom, 3)
    change_the_bag(game)
    assert len(game.history.rows) == 3
    throw(game, 2)
    tallies.rename("8A")
    assert [(tallies.label(it), goes(it)) for it in tallies.tallies] == [("8A (version 1)", 3), ("8A (version 2)", 2)]
    tallies.undo_stack.undo()
    assert ([it.name for it in tallies.tallies], goes(tallies.tally)) == (["7A", "7A"], 2)
    game.go_back(game.versions[0])
    assert (goes(tallies.tally), game.goes) == (3, 3)


def test_a_report_prices_each_games_goes_at_its_own_amounts(fairground):
    add(tallies := tallies_of(fairground), Group("", {"1": 10, "2": 30}))
    (report := report_of(fairground)).change(prediction="It looks fair.")
    same, different = fairground.custom.rules.results
    edit(fairground.custom, price=70, results=(replace(same, pays=1_50), different))
    add(tallies, Group("", {"1": 5, "2": 5}))
    sections = finish(project_report(Trial(report.plays), report.write_up, 0, Trial(report.earlier), hidden=False))
    parting = [it.title for it in sections].index("The new game: how to play")
    first, new = text(sections[:parting]), text(sections[parting:])
    assert [sections[place].contents[0].rules.price for place in (0, parting)] == [1_00, 70]
    for told in ("It looks fair.", "not fair", "40 goes", "was -$0.50 a go", "Price of a go | $1.00 | $0.70"):
        assert told in first
    for told in ("This game is fair", "10 goes", "was +$0.05 a go", "Did your change"):
        assert told in new


def test_a_file_is_pooled_with_the_version_that_it_was_played_under(fairground):
    tallies = tallies_of(fairground)
    throw(game := fairground.custom)
    edit(game, price=70)
    tallies.pool([("Late", TallyFile(rules=preset("same-colour"), group=Group("Late", {"1": 9})))])
    assert list(map(goes, tallies.tallies)) == [10, 0]


def test_the_next_class_is_not_given_the_last_ones_first_game(fairground):
    tallies_of(fairground)
    throw(fairground.custom)
    change_the_bag(fairground.custom)
    assert report_of(fairground).earlier
    fairground.start_afresh()
    assert report_of(fairground).earlier is None


@pytest.mark.parametrize("erased", [False, True])
def test_a_removed_report_is_brought_back_or_erased_everywhere(fairground, erased):
    tallies_of(fairground)
    (report := report_of(fairground)).change(name="Pupil Alpha")
    edit(fairground.custom, price=5)
    report.remove()
    if erased:
        erase(fairground)
    else:
        fairground.bring_back(*removals(fairground))
    assert ("Alpha" in saved_text(fairground), len(report.saved)) == (not erased, not erased)
