"""The first question that a game offers, and what edits on Rules do to events and questions."""

import pytest
from hypothesis import given

from fairgames.analysis.exact.custom.joint import solve_joint
from fairgames.common.errors import RulesError
from fairgames.common.work import finish
from fairgames.files.presets import custom_names, preset
from fairgames.games.custom.game import starter_game
from fairgames.models.questions.draft import QuestionsDraft
from fairgames.models.questions.first import with_first_question
from fairgames.models.rules.custom.builder import Builder
from fairgames.sheets.words.questions import notation
from tests.custom_games import custom_games, typed, with_questions
from tests.known_questions import known_game
from tests.quick_presets import quick_preset


def answers(rules):
    joint = finish(solve_joint(rules))
    return [joint.answer(question) for question in rules.questions]


@given(with_questions(custom_games()))
def test_a_draft_carries_events_and_questions_through(rules):
    for kind in (Builder, QuestionsDraft):
        read = kind.of(rules).rules()
        assert (read.events, read.questions) == (rules.events, rules.questions)


@given(custom_games())
def test_any_game_offers_a_first_question_and_is_otherwise_unchanged(rules):
    asked = with_first_question(rules)
    assert len(asked.questions) == 1
    assert asked.without_questions == rules


@pytest.mark.parametrize("name", custom_names())
def test_the_first_question_of_a_ready_made_game_has_an_answer(name):
    assert answers(with_first_question(quick_preset(name).without_questions)) != [None]


@pytest.mark.parametrize(
    ("rules", "offered"),
    [
        (starter_game(), "P(Total 7 or more | 1st is 4)"),
        (preset("same-colour"), "P(2nd is red | 1st is red)"),
        (preset("wait-for-a-six"), "E(throws)"),
        (known_game("two-way-table"), "P(Walks | Junior)"),
    ],
)
def test_the_first_question_suits_the_game(rules, offered):
    assert notation(with_first_question(rules.without_questions).questions[0]) == offered


def test_a_new_event_of_a_large_throw_reads_what_its_rules_do():
    draft = QuestionsDraft.of(preset("birthdays").without_questions)
    assert draft.add_event().when[0].kind == "alike"


def test_questions_follow_a_renamed_result_step_and_face():
    draft = Builder.of(rules := known_game("screening"))
    draft.results[0].name, draft.steps[0].name = "Flagged or not", "Patient"
    draft.pieces[0].faces[0].name = "sick"
    draft.follow_piece(draft.pieces[0])
    read = draft.rules()
    assert notation(read.questions[0]) == "P(Sick | Flagged or not)"
    assert (answers(read), draft.left_out(read)) == (answers(rules), "")


def test_events_follow_a_word_retyped_in_a_list_and_only_for_that_piece():
    draft = Builder.of(known_game("two-coins"))
    draft.set_count(draft.steps[0], draft.steps[0].throw[0], 1)
    draft.add_part(step := draft.steps[0])
    draft.set_piece(step, step.throw[1], "coin")
    before = answers(draft.rules())
    for typing in ("s", "sun"):
        step.throw[1].piece.listed = f"{typing}, tails"
        draft.follow_piece(step.throw[1].piece)
    assert answers(draft.rules()) == before
    assert draft.rules().events[2].when[0].values.text == "heads"


def test_an_event_stays_with_its_piece_when_the_throw_changes():
    events = "Win = {}\n[events]\nFirst = { when = { A = 1 } }\nSecond = { when = { B = 1 } }"
    draft = Builder.of(typed('kind = "die"', 2, '{ then = "Win" }', results=events))
    draft.add_part(step := draft.steps[0])
    draft.set_piece(step, step.throw[1], "die")
    draft.events[0].when[0].text = "C"
    draft.set_count(step, step.throw[0], 1)
    (kept,) = (read := draft.rules()).events
    assert (kept.name, kept.when[0].reading.text) == ("First", "B")
    assert "the event “Second”" in draft.left_out(read)


def test_a_piece_that_is_compared_with_keeps_its_place_too():
    events = 'Win = {}\n[events]\nMore = { when = { A = "more than B" } }'
    draft = Builder.of(typed('kind = "die"', 2, '{ then = "Win" }', results=events))
    draft.add_part(step := draft.steps[0])
    draft.set_piece(step, step.throw[1], "die")
    draft.events[0].when[0].values = "more than C"
    draft.set_count(step, step.throw[0], 3)
    assert draft.rules().events[0].when[0].values.text == "more than D"


@pytest.mark.parametrize(
    ("remove", "told"),
    [
        (lambda draft: draft.remove_end(draft.results[0]), "takes 2 questions off"),
        (lambda draft: draft.remove_end(draft.steps[0]), "takes the event “Ill” and 2 questions off"),
        (lambda draft: draft.set_piece(draft.steps[0], draft.steps[0].throw[0], "die"), "the event “Ill” and 2"),
    ],
)
def test_what_no_longer_fits_is_left_out_and_said(remove, told):
    remove(draft := Builder.of(known_game("screening")))
    assert not (read := draft.rules()).questions
    assert told in draft.left_out(read)


def test_what_was_left_out_comes_back_when_it_fits_again():
    draft = Builder.of(rules := known_game("two-coins"))
    (step,), (coin,) = draft.steps, draft.pieces
    draft.set_piece(step, step.throw[0], "die")
    assert not draft.rules().events
    draft.set_piece(step, step.throw[0], coin)
    assert draft.rules() == rules


def test_a_result_that_is_asked_about_stays_when_no_rule_leads_to_it():
    draft = Builder.of(known_game("screening"))
    for step in draft.steps[1:]:
        draft.remove_rule(step, step.rules[0])
    assert answers(draft.rules()) == [None, 0]


def test_a_result_cannot_take_an_events_name():
    draft = Builder.of(known_game("screening"))
    draft.results[1].name = "ill"
    with pytest.raises(RulesError, match="result 2, name: There is already an event"):
        draft.rules()
