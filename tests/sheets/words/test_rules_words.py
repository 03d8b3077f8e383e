from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from fairgames.common.money import POINTS, Currency
from fairgames.files.presets import preset
from fairgames.files.rules_file import read_rules
from fairgames.games.custom.readings import Seen
from fairgames.games.custom.state import State
from fairgames.sheets.diagrams.words import piece_label
from fairgames.sheets.numbers import exact_money
from fairgames.sheets.words.custom import custom_rules, rule_words
from fairgames.sheets.words.custom_play import how_line
from fairgames.sheets.words.names import piece_name
from fairgames.sheets.words.pieces import drawing_words, piece_words
from fairgames.sheets.words.rules import chuck_a_luck_rules, two_up_rules
from tests.custom_games import custom_games, typed
from tests.rule_sets import chuck_a_lucks, two_ups

POUNDS = Currency("GBP")


def throwing(pieces, throw, rules='{ then = "Win" }', results="Win = {}"):
    head = f'format = 3\ngame = "custom"\ncurrency = "GBP"\n[pieces]\n{pieces}\n'
    return read_rules(f"{head}[[steps]]\nthrow = {{ {throw} }}\nrules = [{rules}]\n[results]\n{results}")


def test_a_whole_game_opens_with_its_introduction_on_paper_and_in_play():
    rules = preset("same-colour", POUNDS)
    assert custom_rules(rules) == [
        rules.about,
        "The bag holds 2 red and 4 blue balls. A go costs £1.",
        "Take two balls without looking, and without putting the first back. If they are the same colour, you win £2. "
        "Otherwise you win nothing. Put everything back after each go.",
    ]
    drawing = "Take two balls without looking, and without putting the first back."
    assert how_line(rules, hidden=False) == " ".join([*custom_rules(rules)[:2], drawing])
    assert how_line(preset("mystery-bag"), hidden=True).endswith("a secret. Put it back after each go.")
    assert how_line(preset("late-bus"), hidden=False) == preset("late-bus").about


def test_two_spinners_have_one_name_each():
    spinner = '{ kind = "spinner", faces = "red, blue" }'
    rules = throwing(
        f'spinner = {spinner}\n"spinner 2" = {spinner}',
        'spinner = 1, "spinner 2" = 1',
        '{ when = { A = "red", B = "blue" }, then = "Win" }, { then = "Lose" }',
        "Win = { pays = 10 }\nLose = { pays = -5 }",
    )
    setting, play = custom_rules(rules)
    assert setting.startswith("Spinner A has two equal sectors: red and blue. Spinner B has")
    assert play == "Spin spinners A and B. If A is red and B is blue, you win £10. Otherwise you pay £5."
    assert [piece_label(rules, 0, place) for place in (0, 1)] == ["Spinner A", "Spinner B"]


@pytest.mark.parametrize(
    ("name", "kind", "called"),
    [
        ("red", "die", "the red die"),
        ("big die", "die", "the big die"),
        ("wheel", "spinner", "the wheel"),
        ("bus in rain", "spinner", "the “bus in rain” spinner"),
        ("X", "bag", "bag X"),
        ("socks", "bag", "the socks"),
        ("fruit", "bag", "the fruit bag"),
    ],
)
def test_a_piece_is_called_by_the_name_it_was_given(name, kind, called):
    rules = throwing(f'"{name}" = {{ kind = "{kind}", faces = "1-3" }}', f'"{name}" = 1')
    assert piece_name(rules, rules.pieces[0]) == called


@pytest.mark.parametrize(
    ("kind", "faces", "told"),
    [
        ("coin", "{ heads = 2, tails = 1 }", "The coin is biased: P(heads) = 2/3."),
        ("coin", '{ heads = "60%", tails = "rest" }', "The coin is biased: P(heads) = 60%."),
        ("coin", "{ heads = 0.5, tails = 0.5 }", "The coin is fair, with two sides: heads and tails."),
        ("die", '"1-8"', "The die has eight faces, numbered 1 to 8."),
        ("die", "{ red = 4, blue = 2 }", "The die has six faces: 4 red and 2 blue."),
        (
            "spinner",
            "{ red = 3, blue = 1 }",
            "The spinner has two sectors, red and blue, with sizes in the ratio 3 : 1.",
        ),
        ("bag", "{ 1 = 2, 5 = 3 }", "The bag holds 5 balls: 2 marked 1 and 3 marked 5."),
    ],
)
def test_what_a_piece_holds(kind, faces, told):
    rules = throwing(f'{kind} = {{ kind = "{kind}", faces = {faces} }}', f"{kind} = 1")
    assert piece_words(rules, rules.pieces[0]) == told


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("same-colour-put-back", "Take two balls without looking, putting the first back before you take the second"),
        ("short-straw", "Take one of the straws without looking, and keep it out"),
        ("five-cards", "Deal five cards, without putting any back"),
        ("two-for-the-team", "Pick two from the club at random, without replacement"),
    ],
)
def test_putting_back_or_not_is_said(name, told):
    assert drawing_words(preset(name), 0) == told


def test_a_secret_is_kept_while_answers_are_hidden():
    assert custom_rules(preset("mystery-bag"), hidden=True)[1:] == [
        "What the bag holds is a secret.",
        "Take a ball without looking. The result is the colour of the ball. Put it back after each go.",
    ]
    assert custom_rules(preset("mystery-bag"))[1] == "The bag holds 5 red, 2 blue and 3 yellow balls."


def test_nothing_is_mentioned_only_where_it_can_happen():
    def told(rules):
        return custom_rules(typed('kind = "die"', 1, rules))[-1]

    assert told('{ when.A = 6, then = "Win" }').endswith("you win. Otherwise the result is “Nothing”.")
    assert "Nothing" not in told('{ when.A = "odd", then = "Win" }, { when.A = "even", then = "Go" }')


@pytest.mark.parametrize(
    ("result", "told"),
    [
        ("pays = -2", "You pay $2."),
        ('by = "total", each = 0.5, pays = -1', "You win $0.50 × the total, less $1."),
        ('by = "A + B", each = -1', "You pay $1 × (A + B)."),
        ("prizes = { Kite = 1, Lolly = 2 }", "You win Kite and 2 × Lolly."),
    ],
)
def test_pays(result, told):
    assert rule_words(typed('kind = "die"', 2, '{ then = "Win" }', results=f"Win = {{ {result} }}"), 0, 0) == told


@pytest.mark.parametrize(
    ("currency", "cents", "told"),
    [
        (POUNDS, Fraction(-1000, 3), "-£3.33 (-£10/3)"),
        (POUNDS, Fraction(-700, 495), "-£0.01 (-£7/495)"),
        (POUNDS, Fraction(1001, 2), "£5.005"),
        (POINTS, Fraction(1000, 3), "3.33 points (10/3 points)"),
    ],
)
def test_a_mean_is_given_to_the_penny_with_its_fraction(currency, cents, told):
    assert exact_money(currency, cents) == told


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.one_of(custom_games(), chuck_a_lucks(), two_ups()))
def test_any_game_is_told_in_whole_sentences_and_its_own_currency(rules):
    tell = {"custom": custom_rules, "chuck-a-luck": chuck_a_luck_rules, "two-up": two_up_rules}[rules.game]
    rules = replace(rules, currency=Currency("EUR"))
    told = tell(replace(rules, about="") if rules.game == "custom" else rules)
    assert told
    assert all(paragraph.endswith((".", "?”")) and "$" not in paragraph for paragraph in told)


@settings(max_examples=100, deadline=None, derandomize=True)
@given(custom_games(most_steps=1))
def test_a_sentence_that_opens_with_if_is_true_whatever_comes_before_it(rules):
    step = rules.steps[0]
    throws = product(*(piece.distinct for piece in rules.thrown[0]))
    for faces, count, score in product(throws, (1, 2, 4), (0, 3)):
        seen = Seen(faces, State(score=score, throws=count))
        for number, rule in enumerate(step.rules):
            if rule.holds(seen) and rule_words(rules, 0, number).startswith("If "):
                assert step.rules[step.first_rule(seen)].then == rule.then


def test_a_word_keeps_its_capitals():
    rules = typed('kind = "spinner", faces = "GG, G, New York"', 1, '{ when = { A = "GG, New York" }, then = "Win" }')
    assert rule_words(rules, 0, 0) == "If it lands on GG or New York, you win."
