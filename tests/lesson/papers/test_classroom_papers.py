import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from msgspec.structs import replace

from fairgames.analysis.exact.custom.odds import TooLargeError
from fairgames.common.work import finish
from fairgames.files.presets import custom_names, preset
from fairgames.files.rules_file import load_rules
from fairgames.games.custom.go import Go, go_stream
from fairgames.games.kinds import ending_key
from fairgames.lesson.papers.parts import Exercise, Opening, Pictured, Prose
from fairgames.lesson.papers.report import Trial, project_report
from fairgames.lesson.papers.tasks.task import Setting
from fairgames.lesson.papers.worksheet import worksheet
from fairgames.lesson.tally import Group, Tally
from fairgames.lesson.write_up import WriteUp
from fairgames.sheets.sheet import Listing
from fairgames.sheets.words.custom_play import standing
from tests.custom_games import custom_games

GAMES = ["sweepstakes", "duck-pond", "chuck-a-luck", "two-up", *custom_names()]
SAMPLES = Path(__file__).parents[2] / "files" / "format-2"


def contents(sections, kind):
    return [each for section in sections for each in section.contents if isinstance(each, kind)]


def rows(form):
    return [[cell.text for cell in row] for row in (*form.rows, form.total) if row]


def text(sections, *, diagrams=True):
    said = [section.title for section in sections] + [each.text for each in contents(sections, Prose)]
    said += [f"{each.text} {each.answer}" for each in contents(sections, Exercise)]
    said += [" ".join([*each.paragraphs, each.caution]) for each in contents(sections, Opening)]
    said += [each.diagram.description for each in contents(sections, Pictured)] * diagrams
    return "\n".join(
        said + [" | ".join(row) for form in contents(sections, Listing) for row in (form.titles, *rows(form))]
    )


def sheet(rules, *, key, **setting):
    return finish(worksheet(preset(rules) if isinstance(rules, str) else rules, Setting(**setting), key=key)).sections


def report(rules, counts=None, *, hidden=False, price=22_00, conclusion=""):
    tally = Tally("t", "Class", preset(rules) if isinstance(rules, str) else rules, groups=(Group("", counts or {}),))
    return finish(project_report(Trial(tally, price), WriteUp(conclusion=conclusion), hidden=hidden))


def test_the_key_to_two_balls_from_a_bag():
    key = sheet("same-colour", key=True)
    chances, gains = map(rows, contents(key, Listing))
    assert chances[0] == ["Same", "2/30 + 12/30", "7/15", "7/15 × 30 = 14"]
    assert gains == [
        ["Same", "+$1.00", "7/15", "+$0.47 ($7/15)"],
        ["Different", "-$1.00", "8/15", "-$0.53 (-$8/15)"],
        ["Total", "", "", "-$0.07 (-$1/15)"],
    ]
    for told in ("not fair", "4/36 + 16/36 = 5/9", "≈ $0.93 ($14/15)"):
        assert told in text(key)


@pytest.mark.parametrize(
    ("name", "setting", "answers"),
    [
        ("sweepstakes", {"stage": 2}, ["1/5", "× (2 + 3) ÷ 2 = $5.005"]),
        ("sweepstakes", {"stage": 3}, ["9/13", "$4.52 ($235/52)"]),
        ("chuck-a-luck", {}, ["125/216", "91/216", "-$0.05 (-$5/108)"]),
        ("two-up", {}, ["31/64", "1/32", "-$0.3125"]),
        ("craps", {}, ["0.493", "8/36 = 2/9", "-$0.01 (-$7/495)"]),
        ("birthdays", {"level": "extension"}, ["≈ 0.507"]),
        ("lottery", {"level": "extension"}, ["1/13983816"]),
        ("same-colour", {"level": "extension"}, ["costs $0.70", "pays $1.50"]),
    ],
)
def test_a_key_has_the_known_answers(name, setting, answers):
    said = text(sheet(name, key=True, **setting))
    assert [answer for answer in answers if answer not in said] == []


def beyond_the_rules(name, paper):
    """Its text, less the probabilities that the game itself states for its pieces' faces."""
    said = text(paper)
    for piece in getattr(preset(name), "pieces", ()):
        for face in piece.faces if piece.chances else ():
            said = re.sub(rf"P\({re.escape(face.name)}\) = [\d./%]+", face.name, said)
    return said


@pytest.mark.parametrize("name", GAMES)
def test_a_worksheet_and_a_hidden_report_give_nothing_away(name):
    blank = sheet(name, key=False)
    for hidden in (blank, report(name, {"1": 2}, hidden=True)):
        assert not re.search(r"\d/\d|not fair|is fair:|\.\d{3}", beyond_the_rules(name, hidden))
    assert "%" not in beyond_the_rules(name, blank)


def test_a_secret_is_only_in_the_key():
    assert "5 red" not in text(sheet("mystery-bag", key=False)) + text(report("mystery-bag", hidden=True))
    assert "5 red" in text(sheet("mystery-bag", key=True))


def test_no_money_is_mentioned_where_there_is_none():
    said = text(sheet("horse-race", key=True)) + text(report("horse-race", {"1/7": 3}))
    assert not re.search(r"\$|\bgain|price|fair|expected value", said, re.IGNORECASE)


def test_endless_results_end_in_one_row_that_keeps_the_sums_true():
    # (5/6)¹².
    assert rows(contents(sheet("wait-for-a-six", key=True), Listing)[0])[-1] == ["Any other result", "about 0.112"]


def test_a_report_meets_the_rubric():
    made = report("same-colour", {"1": 22, "2": 18}, conclusion="I lost.")
    titles = [
        "How to play",
        "My prediction",
        "Sample space",
        "Expected value",
        "Real plays beside theory",
        "My conclusion",
    ]
    assert [section.title for section in made] == titles
    assert rows(contents(made, Listing)[1])[0] == ["Same", "22", "55.00%", "7/15 = 46.67%", "18.7"]
    for told in ("A go costs $1.", "| 7/15 |", "-$0.07 (-$1/15)", "not fair", "+$0.10", "I lost."):
        assert text(made, diagrams=False).count(told) == 1, told


def test_a_sweepstakes_report_adds_up_its_stages_and_takes_off_the_price():
    said = text(report("sweepstakes"))
    assert "$5.24 + $5.18 + $5.005 + $4.52 ($235/52) + $0.94 ($184/195) of consolation, which is $20.89" in said
    assert "-$1.11" in said


def test_goes_too_rare_to_list_are_still_counted():
    played = rows(contents(report("wait-for-a-six", {"1/1": 3, "1/40": 1}), Listing)[1])
    assert (played[0][:3], played[-1][:3]) == (["Rolls 1", "3", "75.00%"], ["Any other result", "1", "25.00%"])


def test_a_fair_game_is_called_fair():
    assert "is fair" in text(report("lucky-seven"))
    assert "is not fair" in text(report(replace(preset("lucky-seven"), price=50)))


def test_prizes_count_at_their_cost_and_skill_is_never_luck():
    said = text(sheet(load_rules(SAMPLES / "beanbag-toss.toml"), key=True))
    assert "estimates" in said
    assert not re.search("luck|independent", said)
    # 5/6 of a 10p lolly and 1/6 of a £1.20 teddy, for 50p.
    assert "-£0.22 (-£13/60)" in text(report(load_rules(SAMPLES / "hook-a-duck.toml")))


@settings(max_examples=15)
@given(custom_games())
def test_any_game_has_its_papers(rules):
    go = Go(rules).play_out(go_stream(1))
    assert go.ending.name in standing(go).headline
    for setting in ({"level": "support"}, {"level": "extension", "second": True}):
        blank, key = ([it.text for it in contents(sheet(rules, key=key, **setting), Exercise)] for key in (False, True))
        assert blank == key
    played = contents(report(rules, {ending_key(rules, go.ending): 3}), Listing)[-1]
    assert [row[1:3] for row in rows(played) if row[1] != "0"] == [["3", "100.00%"]]


def test_a_game_too_large_to_solve_is_left_to_experiment(monkeypatch):
    def refuse(rules):
        yield
        raise TooLargeError("Too large.")

    monkeypatch.setattr("fairgames.analysis.exact.custom.solve.solve_custom", refuse)
    said = text(sheet("same-colour", key=True))
    assert "found by experiment" in said
    assert "Work it out" not in said
