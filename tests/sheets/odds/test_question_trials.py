from pathlib import Path

import pytest

from fairgames.analysis.kinds import simulation
from fairgames.analysis.simulate.sample import Sample
from fairgames.common.work import finish
from fairgames.files.rules_file import load_rules
from fairgames.games.custom.expressions import Name
from fairgames.sheets.kinds import simulated_sheet, theory_for
from tests.analysis.exact.custom.making import DIE, game
from tests.sheets.reading import all_words, facts

SCREENING = Path(__file__).parents[2] / "files" / "questions" / "screening.toml"


def simulated(rules, trials=20_000, **how):
    sample = simulation(rules, trials, 1) if trials else Sample(rules, 1)
    return sample, simulated_sheet(finish(theory_for(rules)), sample, **how)


def asking(*questions):
    events = '[events]\nEven.when.total = "even"\nNever.when.total = 13\n'
    return game(DIE, 2, "Lose", more=events + "".join(f"[[questions]]\n{each}\n" for each in questions))


def test_a_question_settles_on_its_answer_among_the_goes_that_met_what_is_given():
    sample, sheet = simulated(load_rules(SCREENING))
    met, both = sample.joint.weight(Name("Positive")), sample.joint.weight(Name("Positive"), Name("Ill"))
    assert (facts(sheet)["Goes that met what is given"], facts(sheet)["Exact answer"]) == (f"{met:,}", "15.38%")
    assert sheet.answer == f"Of 20,000 goes, {met:,} had “Positive”, and {both} of those had “Ill”."
    assert [cell.text for cell in sheet.listings[0].rows[0][:2]] == ["P(Ill | Positive)", f"{both} of {met:,}"]
    exact, seen, *_ = sheet.pictures[0].drawing.series
    assert (exact.y[0], seen.y[-1]) == pytest.approx((200 / 13, 100 * both / met))
    assert (seen.name, seen.x[-1], len(seen.x) > 10) == ("P(Ill | Positive)", 20_000, True)


def test_hidden_answers_are_nowhere():
    _, sheet = simulated(load_rules(SCREENING), hidden=True)
    assert not any(series.dashed for picture in sheet.pictures for series in picture.drawing.series)
    assert "exact" not in all_words(sheet).lower()


def test_what_is_given_but_cannot_happen_is_said():
    rules = asking('ask = "Even"\ngiven = "Never"')
    assert simulated(rules)[1].answer == "No go can have “Never”, so P(Even | Never) has no answer."
    assert simulated(rules, hidden=True)[1].answer.startswith("No go has had “Never” yet")
    assert simulated(rules, 0, hidden=True)[1].answer.endswith("press Run.")


def test_every_question_is_on_a_chart_and_a_mean_has_its_own():
    _, sheet = simulated(asking('mean = "total / 2"', *['ask = "Even"'] * 5))
    assert [each.name for each in sheet.pictures[:3]] == ["Question 1", "Questions 2, 3, 4, 5", "Question 6"]
    assert facts(sheet)["Exact answer"] == "3.5"
    assert sheet.answer == f"After 20,000 goes, the estimate of E(total ÷ 2) is {facts(sheet)['Experimental answer']}."
    assert sheet.pictures[0].drawing.series[1].y[-1] == pytest.approx(3.5, abs=0.05)


def test_a_game_with_no_questions_shows_none():
    _, sheet = simulated(asking())
    assert [picture.name for picture in sheet.pictures] == ["Results", "Running mean", "Settling down"]
    assert len(sheet.listings) == 1
