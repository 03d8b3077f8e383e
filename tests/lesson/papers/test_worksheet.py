"""The worksheets' questions, and their keys' answers held to the solver."""

import re
from fractions import Fraction

import pytest
from msgspec.structs import replace

from fairgames.analysis.exact.custom.joint import solve_joint
from fairgames.analysis.exact.custom.solve import solve_custom
from fairgames.common.errors import InputError
from fairgames.common.work import finish
from fairgames.files.presets import custom_names, preset, preset_names
from fairgames.files.rules_file import read_rules, write_rules
from fairgames.games.custom.questions import Question
from fairgames.games.kinds import same_version
from fairgames.games.starts.picking import Pick, picking_game
from fairgames.games.worksheet import LEVELS, Answer, QuestionChoice, Wording, WorksheetChoices
from fairgames.lesson.papers.parts import Exercise, Pictured
from fairgames.lesson.papers.second_sheet import second_game
from fairgames.lesson.papers.tasks.task import Setting
from fairgames.lesson.papers.worksheet import usual_tasks, worksheet
from fairgames.sheets.diagrams.diagram import TwoWayTable
from fairgames.sheets.sheet import Listing
from fairgames.sheets.words.questions import notation
from fairgames.sheets.words.stated import ending_label
from tests.lesson.papers.test_classroom_papers import contents, report, rows, sheet, text

# The two slowest to solve ask what Pig and Snakes and ladders do.
CUSTOM = [name for name in custom_names() if name not in ("two-player-pig", "pick-your-numbers")]
SETTINGS = [Setting(0, level, second) for level in LEVELS for second in (False, True)]
NUMBER = r"(?:\d+/\d+|\d[\d,]*(?:\.\d+)?%?)"
SUM = rf"{NUMBER}(?: [×÷+−] {NUMBER})*"


def value(figures):
    told = figures.replace(",", "").removeprefix("about ")
    told = re.sub(r"[\d./]+%?", lambda it: f"(F('{it[0].rstrip('%')}') / {100 if '%' in it[0] else 1})", told)
    return eval(told.replace("⁴", "**4").translate(str.maketrans("×÷−", "*/-")), {"F": Fraction})


def is_right(figures, exact):
    return value(figures) == (pytest.approx(exact, rel=0.006, abs=1e-12) if "about" in figures else exact)


def asked(name, level="core"):
    return [task.id for task in finish(usual_tasks(preset(name), Setting(level=level))) if level in task.levels]


@pytest.mark.parametrize("name", CUSTOM)
def test_each_key_agrees_with_the_solver_and_its_working_adds_up(name):
    for setting in SETTINGS:
        key = finish(worksheet(preset(name), setting, key=True))
        game, checked = key.rules, 0
        odds = finish(solve_custom(game))
        chances = {ending_label(game, ending): chance for ending, chance in odds.endings.items()}
        for form in contents(key.sections, Listing):
            checked += 1
            for row in rows(replace(form, total=())):
                chance = chances.get(row[0], 0)
                if form.name == "Probabilities":
                    goes = value(form.total[3].text)
                    assert is_right(row[2], chance)
                    assert row[1] == "From the rules" or value(row[1].replace("out of", "÷")) == chance
                    assert float(value(row[3].split()[-1])) == pytest.approx(float(chance * goes), abs=0.051)
                elif form.name == "Estimates" and row[0] != "Any other result":
                    assert is_right(row[1], chance)
                elif form.name == "Strategies" and game.players == 1 and not game.has_money:
                    assert is_right(row[1], finish(solve_custom(game.under(row[0]))).results[game.results[0].name])
            if form.name == "Expected value":
                mean = float(re.sub(r"[^\d.+-]", "", form.total[3].text.split()[0]))
                assert mean == pytest.approx(float(odds.mean) / 100, abs=0.0051)
        for exercise in contents(key.sections, Exercise):
            for left, right in re.findall(rf"(?:^|= )({SUM}) =(?= ({SUM})(?: =|\.?$))", exercise.answer, re.MULTILINE):
                assert value(left) == value(right), exercise
            for question in game.questions:
                if re.search(rf"Work out {re.escape(notation(question))}[.,]", exercise.text):
                    checked += 1
                    assert value(exercise.answer.split()[-1]) == finish(solve_joint(game)).answer(question)
        assert checked or setting.level == "extension" or (game.questions and setting.level == "support")


@pytest.mark.parametrize("name", [*preset_names(), *CUSTOM])
def test_a_key_answers_just_what_its_sheet_asks_and_within_a_pupils_reach(name):
    for setting in SETTINGS[::3]:
        blank, key = (finish(worksheet(preset(name), setting, key=key)).sections for key in (False, True))
        assert [it.text for it in contents(blank, Exercise)] == [it.text for it in contents(key, Exercise)]
        assert not any(it.answer for it in contents(blank, Exercise))
        assert all(it.answer for it in contents(key, Exercise) if it.lines)
        assert not re.search(r"\d{5}/\d", text(key, diagrams=False)) or setting.level == "extension"


@pytest.mark.parametrize(
    ("name", "wanted", "unwanted"),
    [
        ("same-colour", {"tree", "fair", "fair price"}, set()),
        ("lucky-seven", {"grid", "fair"}, {"fair price"}),
        ("sweepstakes", {"expected value"}, {"fair", "fair price"}),
        ("pig", {"trial", "best tried"}, {"fair", "expected value", "probabilities"}),
        ("lottery", {"estimate"}, {"probabilities"}),
        ("monty-hall", {"with Stay", "with Switch"}, {"tally"}),
        ("horse-race", {"race", "grid"}, {"tally"}),
        ("tea-or-coffee", {"venn", "question P(Coffee | Tea)"}, {"probabilities"}),
        ("way-to-school", {"two-way table"}, {"probabilities"}),
    ],
)
def test_the_questions_suit_the_game(name, wanted, unwanted):
    assert set(asked(name)) & (wanted | unwanted) == wanted


def test_a_free_game_that_loses_is_asked_no_price():
    game = preset("same-colour")
    free = replace(game, price=0, results=(game.results[0], replace(game.results[1], pays=-500)))
    said = text(sheet(free, key=True))
    assert ("Is the game fair? Explain" in said, "What price" in said) == (True, False)


def test_support_has_a_tree_begun_and_no_expected_value_and_extension_a_redesign():
    def tree(level):
        return contents(sheet("same-colour", key=False, level=level), Pictured)[0].diagram

    assert [end.product for end in tree("support").ends] == ["2/30", "", "", ""]
    assert not any(it.chance or it.outcome or it.product or it.told for it in tree("core").in_order)
    assert not {"expected value", "redesign"} & set(asked("same-colour", "support"))
    assert "redesign" in set(asked("same-colour", "extension")) - set(asked("same-colour"))


@pytest.mark.parametrize("name", CUSTOM)
def test_sheet_b_has_other_numbers_and_tells_no_false_story(name):
    game = preset(name)
    first, second = (text(sheet(game, key=True, second=second)) for second in (False, True))
    assert first != second
    assert second_game(game) == game or not re.search(r"\d", second_game(game).about)


def test_sheet_b_of_two_balls():
    assert "2 red and 6 blue" in text(key := sheet("same-colour", key=True, second=True))
    assert rows(contents(key, Listing)[0])[0][1:3] == ["2/56 + 30/56", "4/7"]


def test_sheet_b_expects_whole_numbers():
    assert rows(contents(sheet("same-colour", key=True, second=True), Listing)[0])[0][3] == "4/7 × 35 = 20"


def test_sheet_b_of_monty_hall_has_four_doors():
    key = sheet("monty-hall", key=True, second=True)
    found = [it.answer.split()[-1] for it in contents(key, Exercise) if "what is the probability of “Car”" in it.text]
    assert (found, "A car is behind one door" in text(key)) == (["1/4", "3/8"], True)


@pytest.mark.parametrize("name", [*preset_names(), "doubles", "horse-race", "pig", "prime-spinner", "galton-board"])
def test_sheet_b_is_another_game(name):
    assert not same_version(second_game(preset(name)), preset(name))


def test_the_door_picked_is_told_in_the_question():
    assert sum("Say that 1 is chosen" in it.text for it in contents(sheet("monty-hall", key=False), Exercise)) == 2


def test_a_die_with_repeated_faces_lists_them_all():
    assert "numbered 1, 2, 3, 4, 5, 5, 6 and 6." in text(sheet("lucky-seven", key=False, second=True))


def test_extension_keeps_what_is_hardest_in_core():
    assert {"put back", "at least once", "redesign"} <= set(asked("same-colour", "extension"))


def test_a_two_way_table_is_left_to_be_worked_out():
    game = picking_game(
        "School", [["Boys", "Girls"], ["Walk", "Bus"]], [12, 8, 21, 9], Pick.ONE, lambda it: Question(it[0])
    )
    said = text(sheet(game, key=False))
    assert "50 in all, with 20 in “Boys” and 33 in “Walk”. These include 12 in both" in said
    assert "21" not in said
    key = contents(sheet(game, key=True), Exercise)
    found = {re.search(r"P\(.*?\)", it.text)[0]: value(it.answer.split()[-1]) for it in key if "Work out P" in it.text}
    assert (found["P(Boys ∪ Walk)"], found["P(Walk | Boys)"]) == (Fraction(41, 50), Fraction(3, 5))
    assert isinstance(contents(report(game, hidden=False), Pictured)[0].diagram, TwoWayTable)


def test_a_report_compares_the_strategies():
    made = report(preset("monty-hall").under("Stay"), hidden=False)
    assert len(contents(made, Pictured)) == 2
    assert rows(contents(made, Listing)[0]) == [["Stay", "1/3"], ["Switch", "2/3"]]


def test_a_blank_report_does_not_show_where_best_stops():
    said = text(report(preset("pig"), hidden=True))
    assert not re.search(r"Best|Bank 2\d|fair", said)
    assert "Bank 2" in text(report(preset("pig")))


def test_rounded_money_that_does_not_add_up_says_so():
    assert "before rounding" in text(sheet("same-colour", key=True))
    assert "before rounding" not in text(sheet("two-up", key=True))


CHOICES = WorksheetChoices(
    15,
    ("heading play", "mine", "tally", "predict"),
    (
        QuestionChoice(
            "mine", own=True, text="Why two balls?", answers=(Answer("of another game", "To match."),), lines=5
        ),
        QuestionChoice("tree", drop=("core",)),
        QuestionChoice("fair", wordings=(Wording("Is the game fair? Explain how you know.", "Would you play?"),)),
        QuestionChoice("tally", wordings=(Wording("Play 30 goes, and complete the table.", "Play 30 times."),)),
    ),
)


def test_a_teachers_choices_shape_the_sheet_and_its_key():
    game = replace(preset("same-colour"), worksheet=CHOICES)
    blank, key = sheet(game, key=False), sheet(game, key=True)
    assert contents(blank, Exercise)[0] == Exercise("1. Why two balls?", "", 5, exact=True)
    assert "no answer has been given" in contents(key, Exercise)[0].answer
    assert contents(key, Exercise)[1].text.startswith("2. Play 15 goes")
    assert "not fair" in next(it.answer for it in contents(key, Exercise) if "Would you play?" in it.text)
    assert not contents(blank, Pictured)
    assert contents(sheet(game, key=False, level="support"), Pictured)
    assert "To match." not in text(sheet(game, key=True, second=True))


@pytest.mark.parametrize("name", ["same-colour", *preset_names()])
def test_the_choices_travel_in_the_file_and_make_no_new_version(name):
    game = replace(preset(name), worksheet=CHOICES)
    assert read_rules(write_rules(game)) == game
    assert same_version(game, preset(name))


@pytest.mark.parametrize(
    ("typed", "fault"),
    [("gose = 3", "no key “gose”"), ("goes = -1", "goes"), ('questions = [{ id = "a", lines = 99 }]', "lines")],
)
def test_a_fault_in_the_files_choices_is_named(typed, fault):
    with pytest.raises(InputError, match=f"worksheet.*{fault}"):
        read_rules(f"{write_rules(preset('doubles'))}\n[worksheet]\n{typed}")


@pytest.mark.parametrize(
    ("name", "level", "wanted"),
    [
        ("two-for-the-team", "core", True),
        ("socks-in-the-dark", "extension", True),
        ("socks-in-the-dark", "core", False),
        ("late-bus", "core", False),
    ],
)
def test_the_probability_that_later_questions_use_is_asked_for_once(name, level, wanted):
    assert ("one probability" in asked(name, level)) == wanted
