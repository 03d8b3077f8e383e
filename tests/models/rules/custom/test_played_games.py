"""Counters, choices and strategies in a draft: typing them, renaming them and removing them."""

from pathlib import Path

import pytest

from fairgames.analysis.exact.custom.solve import solve_custom
from fairgames.common.errors import InputError, RulesError
from fairgames.common.work import finish
from fairgames.files.rules_file import read_rules, write_rules
from fairgames.games.custom.game import starter_game
from fairgames.models.questions.draft import QuestionsDraft
from fairgames.models.questions.first import with_first_question
from fairgames.models.rules.custom import actions, choices
from fairgames.models.rules.custom.as_read import changes_as_read, jumps_as_read
from fairgames.models.rules.custom.builder import Builder
from fairgames.models.rules.custom.conditions import ConditionDraft
from fairgames.models.rules.custom.counters import read_jumps
from fairgames.models.rules.custom.one_each import ONE_EACH
from fairgames.models.rules.custom.renaming import follow_names
from fairgames.models.rules.editing import Editing, TypingRun

CHOICES = Path(__file__).parents[3] / "files" / "choices"
ASKED = """
[events]
Close = { when = { "other bank" = "more than bank" } }
Held = { step = "Again?", when = { choice = "Hold" } }

[[questions]]
mean = "bank + turn"
"""


def text_of(name):
    return (CHOICES / f"{name}.toml").read_text() + (ASKED if name == "pig" else "")


def typed_over(game, row_of, field, text):
    """The editing of `game` once `text` has been typed, a key at a time, over a field."""
    editing, run = Editing(draft := Builder.of(game), game), TypingRun()
    for end in range(1, len(text) + 1):
        setattr(row_of(draft), field, text[:end])
        follow_names(draft)
        editing.read(run)
    return editing


@pytest.mark.parametrize("name", ["savings", "total won", "overs", "turns taken", "moreish", "turn 2"])
def test_a_renamed_counter_is_followed_everywhere_whatever_its_name_passes_through(name):
    editing = typed_over(read_rules(text_of("pig")), lambda draft: draft.counters[1], "name", name)
    wanted = text_of("pig").replace("bank = ", '"bank" = ').replace("bank", name)
    assert (editing.faults, editing.rules) == ([], read_rules(wanted))


@pytest.mark.parametrize("name", ["turn", "total", "Hold", "more", "B", "3 lives"])
def test_a_counter_cannot_take_a_name_that_means_something_else(name):
    editing = typed_over(pig := read_rules(text_of("pig")), lambda draft: draft.counters[1], "name", name)
    assert [editing.draft.where(fault.place) for fault in editing.faults] == ["the name of counter 2"]
    assert editing.rules == pig


def test_a_counter_is_followed_into_limits_and_strategies():
    editing = typed_over(read_rules(text_of("monty-hall")), lambda draft: draft.counters[1], "name", "mine")
    wanted = text_of("monty-hall").replace("pick", "mine").replace("st mine", "st pick")
    assert editing.rules == read_rules(wanted)


@pytest.mark.parametrize("name", ["Stop", "Stop here", "Roll no more", "Take 2"])
def test_a_renamed_option_is_followed_everywhere(name):
    editing = typed_over(read_rules(text_of("pig")), lambda draft: draft.steps[1].options[1], "text", name)
    assert (editing.faults, editing.rules) == ([], read_rules(text_of("pig").replace('"Hold"', f'"{name}"')))
    assert read_rules(write_rules(editing.rules)) == editing.rules


def test_an_option_of_short_words_is_one_option():
    editing = typed_over(read_rules(text_of("pig")), lambda draft: draft.steps[1].options[0], "text", "Go on")
    assert [option.name for option in editing.rules.steps[1].options] == ["Go on", "Hold"]


def test_the_aim_and_a_strategy_follow_a_renamed_result_and_step():
    draft = Builder.of(read_rules('aim = "Goat"\n' + text_of("monty-hall")))
    draft.results[1].name, draft.steps[3].name = "Pet", "Stick or swap"
    game = draft.rules()
    assert (game.aim, game.strategies[0].lines[0].step) == ("Pet", "Stick or swap")
    draft.remove_end(draft.results[1])
    draft.remove_end(draft.steps[3])
    assert (draft.rules().aim, draft.rules().strategies[0].lines) == ("", ())
    assert "2 lines of strategy" in draft.note


def test_removing_a_counter_takes_what_cannot_do_without_it_and_says_so():
    draft = Builder.of(read_rules(text_of("pig")))
    actions.remove_counter(draft, draft.counters[1])
    game = draft.rules()
    assert "bank" not in write_rules(game)
    assert [len(step.rules) for step in game.steps] == [2, 2]
    assert "1 rule and 1 change" in draft.note
    assert "the event “Close” and 1 question" in draft.left_out(game)


def test_going_back_to_one_player_leaves_no_turns_or_winners():
    draft = Builder.of(read_rules(text_of("snakes-and-ladders")))
    actions.set_players(draft, 1)
    assert not {"next", "each", "wins", "players"} & set(write_rules(draft.rules()).split())


def test_options_typed_in_one_field_each_get_a_field_and_a_rule():
    draft = Builder.of(starter_game())
    step = choices.ask_words(draft, draft.steps[0])
    choices.remove_option(draft, step, step.options[1])
    step.options[0].text = "Rock, Paper or Scissors"
    follow_names(draft)
    choices.part_options(step)
    read = draft.rules().steps[1]
    assert read.choose == tuple(rule.when[0].values.text for rule in read.rules) == ("Rock", "Paper", "Scissors")
    assert choices.has_rule_for_each(step)


@pytest.mark.parametrize(
    "typed",
    [
        "3 to 11, 14 to 4",
        "3-11; 14->4",
        "3→11 and 14→4.",
        "3\t11\n14\t4\n",
        "Ladders: 3 up to 11. Snakes: from 14 down to 4",
        "3 11, 14 4,",
        "3=11,14=4",
    ],
)
def test_snakes_and_ladders_are_read_as_people_type_them(typed):
    assert read_jumps(typed) == ((3, 11), (14, 4))


@pytest.mark.parametrize("typed", ["3", "3, 11, 14, 4", "3 to 11, 14", "3 to", "3.5 to 11", "3 to 11 to 14", "a to b"])
def test_a_jump_with_no_clear_ends_is_refused(typed):
    with pytest.raises(InputError, match="is not a snake or a ladder"):
        read_jumps(typed)


def test_what_may_surprise_is_said_beside_it():
    draft = Builder.of(read_rules(text_of("snakes-and-ladders")))
    draft.counters[0].jumps = "3 to 41"
    assert jumps_as_read(draft.counters[0]) == "1 ladder: 3 up to 41. Square 41 is off the board."
    holding = Builder.of(read_rules(text_of("pig"))).steps[1].rules[1].changes
    assert not changes_as_read(holding)
    assert changes_as_read(holding[::-1]) == "This uses turn as it was before the rule"


@pytest.mark.parametrize(
    ("one", "other", "ways"), [("6", "5", 2), ("6", "6", 1), ("6", "even", 5), ("odd", "not 1", 26)]
)
def test_one_is_this_and_the_other_that_even_if_a_face_can_be_both(one, other, ways):
    draft = Builder.of(starter_game())
    draft.steps[0].rules[0].when[:] = [ConditionDraft(ONE_EACH, one, other)]
    game = draft.rules()
    assert finish(solve_custom(game)).results["Win"] * 36 == ways
    assert Builder.of(game).rules() == game


def test_a_fault_is_named_as_the_form_names_it():
    draft = Builder.of(starter_game())
    draft.set_piece(draft.steps[0], draft.steps[0].throw[0], "coin")
    (coin,) = draft.listed_pieces
    coin.switch_form()
    coin.faces[0].number = "2/3"
    with pytest.raises(RulesError) as fault:
        draft.rules()
    assert draft.where(fault.value.place) == "the coin's weights"


@pytest.mark.parametrize("name", [path.stem for path in sorted(CHOICES.glob("*.toml"))])
def test_events_and_questions_can_ask_all_that_is_offered(name):
    game = with_first_question(read_rules(text_of(name)).without_questions)
    draft = QuestionsDraft.of(game)
    event, question = draft.add_event(), draft.questions[0]
    draft.set_mean(question, True)
    counters = {("counter", counter.key) for counter in game.counters}
    for step in (None, *draft.steps):
        draft.set_step(event, step)
        options = draft.reading_options(draft.step_of(event), event.when[0])
        assert counters <= options.keys()
        for asked in options:
            draft.set_reading(draft.step_of(event), event.when[0], asked)
            draft.follow_sentences()
            assert Builder.of(draft.rules()).rules() == draft.rules()
    options = draft.reading_options(draft.last_steps[0], question.mean, numeric=True)
    assert counters <= options.keys()
    for asked in options:
        draft.set_reading(draft.last_steps[0], question.mean, asked)
        assert draft.rules().questions[0].mean
