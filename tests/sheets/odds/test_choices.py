from fractions import Fraction

import pytest
from msgspec.structs import replace

from fairgames.analysis.exact.custom.fair import pay_against_best, pay_for_edge
from fairgames.analysis.exact.custom.joint import solve_joint
from fairgames.analysis.exact.custom.solve import solve_custom
from fairgames.common.errors import InputError
from fairgames.common.work import finish
from fairgames.files.presets import preset
from fairgames.files.rules_file import read_rules, write_rules
from fairgames.models.questions.first import with_first_question
from fairgames.sheets.kinds import diagrams_of, odds_sheets
from fairgames.sheets.odds.best import tell_best
from fairgames.sheets.questions.answer import answer_to
from tests.choice_games import choice_game
from tests.sheets.reading import all_words, last, rows

SAFE_OR_RISKY = """
format = 3
game = "custom"
title = "Safe or risky"
price = 2
[pieces]
die = { kind = "die" }
[[steps]]
name = "Choose"
choose = ["Even", "Six"]
rules = [{ when = { choice = "Even" }, then = "Even" }, { then = "Six" }]
[[steps]]
name = "Even"
throw = { die = 1 }
rules = [{ when = { A = "1-2" }, then = "Big" }, { when = { A = "3-5" }, then = "Small" }]
[[steps]]
name = "Six"
throw = { die = 1 }
rules = [{ when = { A = "1-4" }, then = "Big" }]
[results]
Big = { pays = 0.5 }
Small = { pays = 1 }
"""


def short_pig(goal, players=2):
    text = write_rules(preset("two-player-pig")).replace("100", str(goal))
    return replace(read_rules(text), players=players)


def picture(sheet, name):
    return next(each.drawing for each in sheet.pictures if each.name == name)


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("monty-hall", "The best strategy is Switch."),
        ("five-alike", "Best: Keep the largest set that match."),
        ("higher-or-lower", "Best: Choose Higher when the last number is 5 or less, and Lower when it is 6 or more."),
        ("pick-your-numbers", "No strategy beats another here. Any choice is as good as another."),
    ],
)
def test_best_is_a_sentence_where_it_is_one(name, answer):
    assert last(odds_sheets(preset(name))).answer == answer


def test_pig_has_its_tie_and_its_number_is_plotted():
    sheet = last(odds_sheets(preset("pig")))
    assert "Hold when it is 21 or more; when it is 20, either is as good" in sheet.answer
    line = picture(sheet, "Other numbers").series[0]
    assert [x for x, y in zip(line.x, line.y, strict=True) if y == max(line.y)] == [20, 21]
    assert max(line.y) == pytest.approx(8.1418, abs=1e-4)


def test_strategies_stand_side_by_side_and_figures_name_theirs():
    sheet = last(odds_sheets(preset("monty-hall").under("Stay")))
    assert dict(rows(sheet.listings[0])) == {
        "Best": "2/3 = 66.67%",
        "Random": "1/2 = 50.00%",
        "Stay": "1/3 = 33.33%",
        "Switch": "2/3 = 66.67%",
    }
    assert (sheet.figures[0].caption, sheet.figures[0].text) == ("Probability of “Car”, with Stay", "1/3 = 33.33%")


def test_monty_halls_tree_is_the_teachers():
    (tree,) = finish(diagrams_of(preset("monty-hall").under("Switch")))
    sixth, third = Fraction(1, 6), Fraction(1, 3)
    ends = [(end.outcome.label, end.probability) for end in tree.ends]
    assert ends == [("Goat", sixth), ("Goat", sixth), ("Car", third), ("Car", third)]
    assert "Say that 1 is chosen" in tree.blank().note


def test_two_players_meet_each_against_each():
    sheet = last(odds_sheets(preset("ring-of-dice")))
    assert "“Player 2 wins” is more likely" in sheet.answer
    assert rows(sheet.listings[0])[0][:3] == ["Best", "44.44%", "50.00%"]


def test_best_is_a_picture_where_it_is_no_sentence():
    told = finish(tell_best(short_pig(40)))
    assert told.pictures[0].drawing.title == "Where Best first changes from Roll to Hold"
    assert (told.pictures[0].drawing.x_name, told.pictures[0].drawing.y_name) == ("Your bank", "Turn total")


def test_three_players_are_told_why_there_is_no_best():
    sheet = last(odds_sheets(short_pig(6, players=3)))
    assert "no one best strategy" in sheet.note
    assert [row[0] for row in rows(sheet.listings[0])] == ["Random", "Hold at 10", "Hold at 20"]


@pytest.mark.parametrize("name", ["monty-hall", "pig", "ring-of-dice"])
def test_hidden_answers_tell_nothing_of_best(name):
    sheet = last(odds_sheets(preset(name), hidden=True))
    assert not sheet.pictures
    assert "%" not in all_words(sheet)
    assert {cell for row in rows(sheet.listings[0]) for cell in row[1:]} == {"?"}


def test_a_race_stands_beside_one_roll():
    assert ["Horse 7", "16.67%", "38.21%"] in rows(last(odds_sheets(preset("horse-race"))).listings[0])


@pytest.mark.parametrize("seed", range(40))
def test_any_game_has_a_sheet_and_its_tree_agrees_with_its_odds(seed):
    rules = choice_game(seed, questions=False, circles=seed % 4 == 0)
    assert not last(odds_sheets(rules)).pending
    for name in rules.strategy_names:
        for tree in finish(diagrams_of(rules.under(name))):
            drawn = {}
            for end in (end for end in tree.ends if end.outcome):
                drawn[end.outcome.name] = drawn.get(end.outcome.name, 0) + end.probability
            odds = finish(solve_custom(rules.under(name)))
            solved = {ending.label: odds.endings[ending] for ending in odds.endings if ending.label in drawn}
            assert drawn == pytest.approx(solved)


def test_a_fair_pay_allows_for_best_changing():
    odds = finish(solve_custom(read_rules(SAFE_OR_RISKY)))
    assert pay_for_edge(odds, "Big").amount == 450
    fair = finish(pay_against_best(odds, "Big"))
    assert (fair.amount, fair.mean) == (300, 0)


def test_a_pay_that_best_can_walk_away_from_cannot_make_it_fair():
    rules = read_rules(SAFE_OR_RISKY.replace("price = 2", "price = 0.1"))
    with pytest.raises(InputError, match="chooses differently"):
        finish(pay_against_best(finish(solve_custom(rules)), "Small"))


def answered(rules):
    joint = finish(solve_joint(rules.observed))
    pair = tuple(rules.askable[:2])
    return [finish(answer_to(rules, joint, place, pair)) for place in range(len(rules.questions))]


@pytest.mark.parametrize(
    ("name", "headline"),
    [("pick-your-numbers", "P(Jackpot) = 1/120"), ("ring-of-dice", "P(Player 1 wins) = 4/9"), ("pig", "P(Bust) ")],
)
def test_the_first_question_of_a_game_with_a_choice(name, headline):
    assert answered(with_first_question(preset(name)))[0].headline.startswith(headline)


@pytest.mark.parametrize("seed", range(30))
def test_any_games_questions_are_answered(seed):
    assert all(answer.headline and answer.words for answer in answered(choice_game(seed).under("Bold")))
