import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fairgames.files.presets import custom_names, preset
from fairgames.files.rules_file import load_rules
from fairgames.games.custom.game import starter_game
from fairgames.games.custom.pieces import Piece
from fairgames.models.rules.custom import actions, choices, pieces, tactics, thens, values
from fairgames.models.rules.custom.builder import NEW_SPLIT, Builder
from fairgames.models.rules.custom.conditions import ConditionDraft
from fairgames.models.rules.custom.piece_options import piece_options
from fairgames.models.rules.custom.renaming import follow_names
from fairgames.models.rules.editing import Editing
from tests import soak
from tests.custom_games import custom_games

SAMPLES = sorted((Path(__file__).parents[3] / "files" / "format-2").rglob("*.toml"))
CHOICES = sorted((Path(__file__).parents[3] / "files" / "choices").glob("*.toml"))


def said(draft, step=0):
    rules = draft.rules().steps[step].rules
    return [(each.reading.text, each.values.text) for rule in rules for each in rule.when]


def throwing(kind, count=2):
    draft = Builder.of(starter_game())
    (step,) = draft.steps
    draft.set_piece(step, step.throw[0], kind if kind != "die" else draft.pieces[0])
    draft.set_count(step, step.throw[0], count)
    return draft, step


@given(custom_games())
def test_any_game_comes_back_unchanged(game):
    assert Builder.of(game).rules() == game


def test_the_sample_and_ready_made_games_come_back_unchanged():
    games = [*map(load_rules, SAMPLES + CHOICES), *map(preset, custom_names())]
    assert len(games) > 48 > len(CHOICES) >= 8
    assert [Builder.of(game).rules() for game in games] == games


@pytest.mark.parametrize(
    ("kind", "count", "offered"),
    [
        (
            "bag",
            2,
            "they are the same colour|they are different colours|one is|the count of|the first ball|the second ball",
        ),
        ("coin", 1, "the coin"),
        ("die", 1, "the die|a formula"),
        (
            "die",
            2,
            "the total|it is a double|they are different|one is|the count of|the first die|the second die|"
            "the highest number|the lowest number|the difference|the product|a formula",
        ),
    ],
)
def test_only_what_makes_sense_is_offered(kind, count, offered):
    draft, step = throwing(kind, count)
    assert "|".join(draft.reading_options(step, step.rules[0].when[0]).values()) == offered


def test_a_phrase_follows_the_number_drawn():
    draft, step = throwing("bag")
    assert said(draft) == [("alike", "2")]
    draft.set_count(step, step.throw[0], 3)
    assert said(draft) == [("alike", "3")]


def test_trying_other_pieces_and_coming_back_loses_nothing():
    draft, step = throwing("coin", 1)
    assert said(draft) == [("A", "heads")]
    draft.set_piece(step, step.throw[0], draft.pieces[0])
    draft.set_count(step, step.throw[0], 2)
    assert draft.rules() == starter_game()


def test_rules_follow_a_renamed_face_and_outlive_a_removed_one():
    draft, _ = throwing("bag", 1)
    bag = draft.listed_pieces[0]
    bag.faces[0].name = "ruby red"
    draft.follow_piece(bag)
    assert said(draft) == [("A", "ruby red")]
    del bag.faces[0]
    draft.follow_piece(bag)
    assert said(draft) == [("A", "blue")]


def test_a_new_rule_takes_a_value_that_no_rule_has():
    draft, step = throwing("spinner", 1)
    draft.add_rule(step)
    draft.add_rule(step)
    assert said(draft) == [("A", "red"), ("A", "blue"), ("A", "green")]


def test_a_second_split_result_is_not_named_as_a_part_of_the_first():
    draft, step = throwing("die")
    for rule in step.rules:
        draft.set_then(step, rule, NEW_SPLIT)
    assert [result.name for result in draft.rules().results] == ["Total", "Total B"]


def test_faces_go_from_a_list_to_weights_and_back():
    piece = pieces.PieceDraft.of(Piece("die", "die", (("4", 1), ("4", 1), ("0", 1))))
    piece.switch_form()
    piece.good = piece.read()
    assert piece.good.contents == (("4", 2), ("0", 1))
    piece.switch_form()
    assert piece.listed == "4, 4, 0"


@pytest.mark.parametrize(
    ("text", "spoken"), [("2, 3, 12", "2, 3 or 12"), ("7, over", "7, over"), ("7 or less, 9", "7 or less, 9")]
)
def test_a_list_is_spoken_only_if_it_means_the_same(text, spoken):
    assert values.spoken(text) == spoken


@pytest.mark.parametrize("use", ["score", "pay"])
def test_a_die_whose_number_is_used_can_become_a_coin(use):
    draft, step = throwing("die", 1)
    if use == "score":
        draft.add_score(step)
    else:
        draft.set_then(step, step.rules[0], NEW_SPLIT)
        draft.results[-1].each = "1"
    draft.set_piece(step, step.throw[0], "coin")
    game = draft.rules()
    assert (game.steps[0].add or game.results[-1].by).kind == "count"


def choose_something(draft, any_of):
    step = any_of(draft.steps)
    part, rule = any_of(step.throw), any_of(step.rules)
    edit = any_of(["piece", "count", "part", "rule", "reading", "and", "then", "copy", "score", "less"])
    if edit == "piece":
        draft.set_piece(step, part, any_of(piece_options(draft, step, part)))
    elif edit == "count":
        draft.set_count(step, part, any_of(range(1, min(7, draft.most_thrown(step, part)) + 1)))
    elif edit == "part":
        draft.add_part(step)
    elif edit == "rule":
        draft.add_rule(step)
    elif edit == "reading" and rule.when:
        asked = any_of(draft.reading_options(step, rule.when[0]))
        draft.set_reading(step, rule.when[0], asked)
        assert rule.when[0].asked == asked
    elif edit == "and" and rule.when:
        draft.add_condition(step, rule.when)
    elif edit == "then":
        draft.set_then(step, rule, any_of(draft.then_options(step)))
    elif edit == "copy":
        draft.copy_step(step)
    elif edit == "score":
        draft.add_score(step)
    elif edit == "less" and len(step.throw) > 1:
        draft.remove_part(step, part)


@settings(max_examples=100)
@given(st.data())
def test_whatever_is_chosen_the_game_stays_valid(data):
    draft = Builder.of(starter_game())

    def any_of(options):
        return list(options)[data.draw(st.integers(0, len(options) - 1))]

    for _ in range(12):
        choose_something(draft, any_of)
        game = draft.rules()
    assert Builder.of(game).rules() == game


def test_a_throw_that_is_empty_without_its_refused_piece_is_a_fault_to_show():
    draft, step = throwing("die", 1)
    editing = Editing(draft, before := draft.rules())
    draft.add_part(step)
    step.throw[1].piece.name = ""
    editing.read()
    draft.remove_part(step, step.throw[0])
    editing.read()
    assert editing.rules == before
    assert editing.faults


@pytest.mark.parametrize("seed", range(soak.times(quick=20, long=2_000)))
def test_choices_made_while_a_slip_is_refused_leave_a_whole_game_in_force(seed):
    dice, draft = random.Random(seed), Builder.of(starter_game())
    editing = Editing(draft, draft.rules())

    def any_of(options):
        return dice.choice(list(options))

    for _ in range(30):
        if dice.random() < 0.3:
            asked = [each for step in draft.steps for each in step.conditions]
            row = any_of([*draft.listed_pieces, *draft.steps, *draft.results, *asked])
            setattr(row, "values" if row in asked else "name", any_of(["", "2", "hedz", "die"]))
        else:
            choose_something(draft, any_of)
        editing.read()
    assert Builder.of(editing.rules).rules() == editing.rules


def choose_more(draft, any_of):
    """One of the edits of counters, choices, players and strategies, or of those that may upset them."""
    step = any_of(draft.steps)
    rule = any_of(step.rules or [None])
    counter, strategy = any_of(draft.counters or [None]), any_of(draft.strategies or [None])
    edits = [
        lambda: thens.choose(draft, step, rule, any_of(thens.options(draft, step, rule))),
        lambda: thens.choose(draft, step, rule, list(thens.options(draft, step, rule))[any_of(range(-6, 0))]),
        lambda: actions.remember(draft, step),
        lambda: actions.add_board(draft, step),
        lambda: actions.set_players(draft, any_of([1, 2, 3])),
        lambda: choices.ask_words(draft, step),
        lambda: choices.ask_number(draft, step),
        lambda: choices.ask_first(draft),
        lambda: draft.add_rule(step),
        lambda: draft.add_score(step),
        lambda: draft.copy_step(step),
    ]
    if step.throw:
        part = any_of(step.throw)
        edits.append(lambda: actions.make_secret(draft, step))
        edits.append(lambda: draft.set_piece(step, part, any_of(piece_options(draft, step, part))))
    if step.throw or step.options:
        edits.append(lambda: choices.add_limit(draft, step))
    if choices.can_rethrow(draft, step):
        edits.append(lambda: choices.add_rethrow(draft, step))
    if step.options:
        edits.append(lambda: choices.add_option(draft, step))
        edits.append(lambda: setattr(any_of(step.options), "text", any_of(["Stick", "Twist", "Go on", "Left", "2-9"])))
    if len(step.options) > 1:
        edits.append(lambda: choices.remove_option(draft, step, any_of(step.options)))
    if len(draft.steps) > 1:
        edits.append(lambda: draft.remove_end(step))
    if kinds := choices.kinds_for(draft, step):
        edits.append(lambda: choices.set_kind(draft, step, any_of(kinds)))
    if step.changes:
        edits.append(lambda: choices.check_counters(draft, step))
    if readings := [*step.conditions, *step.only, *(change.amount for change in step.changes)]:
        reading = any_of(readings)
        options = draft.reading_options(step, reading, numeric=not isinstance(reading, ConditionDraft))
        edits += [lambda: draft.set_reading(step, reading, any_of(options))] * 2
    if counter:
        edits.append(lambda: actions.remove_counter(draft, counter))
        edits.append(lambda: actions.set_each(draft, counter, not counter.each))
        edits.append(lambda: setattr(counter, "name", any_of(["Turn", "my bank", "bank", "car"]) + any_of(["", " 2"])))
    if draft.choice_steps:
        edits += [lambda: tactics.add_strategy(draft)] * 2
    if draft.choice_steps and strategy:
        edits.append(lambda: tactics.add_line(draft, strategy))
    if strategy and strategy.lines:
        line = any_of(strategy.lines)
        edits.append(lambda: tactics.add_condition(draft, line))
        edits.append(lambda: tactics.set_step(draft, line, any_of([None, *draft.choice_steps])))
    any_of(edits)()
    follow_names(draft)


@pytest.mark.parametrize("seed", range(soak.times(quick=20, long=2_000)))
def test_games_that_are_played_stay_whole_through_any_edits_and_slips(seed):
    dice = random.Random(seed)
    start = load_rules(dice.choice(CHOICES)) if seed % 2 else starter_game()
    draft = Builder.of(start)
    editing = Editing(draft, start)

    def any_of(options):
        return dice.choice(list(options))

    for _ in range(20):
        if dice.random() < 0.1:
            row = any_of([*draft.counters, *draft.strategies, *draft.steps])
            row.name = any_of(["", "total", "more", "Best", "(", "Hold"])
            follow_names(draft)
        else:
            choose_more(draft, any_of)
        editing.read()
        assert all(draft.where(fault.place) for fault in editing.faults)
        assert Builder.of(editing.rules).rules() == editing.rules
