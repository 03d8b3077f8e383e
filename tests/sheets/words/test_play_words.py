"""The words for choices, counters, players, secrets and strategies."""

import pytest

from fairgames.files.presets import custom_names, preset, preset_path
from fairgames.files.rules_file import read_rules
from fairgames.games.custom.go import Go, go_stream
from fairgames.games.custom.policies import Choosers, LinesPolicy, choice_stream
from fairgames.games.custom.state import Stop
from fairgames.sheets.words.custom import action_words, custom_rules, rule_words
from fairgames.sheets.words.goes import go_sentence, option_words, stop_words, thrown_text
from fairgames.sheets.words.rule_notes import growth_warning
from fairgames.sheets.words.strategies import strategy_words
from tests.choice_games import choice_game

HEAD = """format = 3
game = "custom"
counters = { purse = { start = 10 }, pot = {}, bank = { each = true } }
pieces = { die = { kind = "die" }, bag = { kind = "bag", faces = "1-4" } }
results = { Win = { wins = "player" }, Out = { wins = "other" }, Draw = {} }
"""


def typed(*steps, players=2):
    listed = "".join(f'[[steps]]\nname = "S{number}"\n{step}\n' for number, step in enumerate(steps, 1))
    return read_rules(f"players = {players}\n{HEAD}{listed}")


def test_pig_for_two():
    assert custom_rules(preset("two-player-pig"))[1:] == [
        "Two players take turns, each starting at “Roll”. At the start, the turn total and each player’s bank are 0.",
        "Roll: Roll a die. If it shows 1, set the turn total to 0 and pass the turn. Otherwise, if your bank + the "
        "turn total + the die is 100 or more, you win. Otherwise add the number on the die to the turn total and go "
        "to “Roll or hold?”",
        "Roll or hold? Choose Roll or Hold. If you choose Roll, roll again. If you choose Hold, add the turn total to "
        "your bank, set the turn total to 0 and pass the turn.",
    ]


def test_monty_hall():
    assert custom_rules(preset("monty-hall"))[2:] == [
        "Hide the car: In secret, a door is picked at random. This is the car.",
        "Where is the car? Choose a door. This is your first pick.",
        "The host opens a door: A door is picked at random, but not the car or your first pick. This is the open door.",
        "Stay or switch? Choose a door, but not the open door. If you choose the car, the result is “Car”. "
        "Otherwise the result is “Goat”.",
    ]


def test_a_choice_runs_on_to_the_throws_that_it_picks_between():
    told = custom_rules(preset("higher-or-lower"))[-1]
    assert told.startswith("Guess: Choose Higher or Lower. If you choose Higher, spin the wheel. If it shows more")
    assert told.endswith("Otherwise you lose. After that, if the streak is 4, you win. Otherwise choose again.")
    assert ("If you choose Lower, spin the wheel. If it shows less" in told, "go to" in told) == (True, False)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("more than B", "less than B"),
        ("[3, 3, 5, 5, 7, 7]", "[3, 3, 5, 5, 7, 9]"),
        ('"Red" }, then = "Red’s owner rolls against blue', '"Red" }, then = "Red’s owner rolls against green'),
        ('choose = ["Blue", "Green"]', 'choose = ["Blue", "Green", "Red"]'),
    ],
)
def test_a_duel_of_dice_is_told_in_brief_only_while_that_is_true(old, new):
    text = preset_path("ring-of-dice").read_text(encoding="utf-8")
    brief = "Player 2: Choose one of the others. Each throws their own, and the higher number wins."
    assert custom_rules(read_rules(text))[2:] == [f"Player 1: Choose Red, Blue or Green. {brief}"]
    assert custom_rules(read_rules(text.replace(old, new)))[2].startswith("Pick a die: Choose")


def test_a_check_runs_on_from_the_throw_before_it():
    assert custom_rules(preset("snakes-and-ladders"))[2:] == [
        "Roll a die. If your square + the die is more than 30, pass the turn. Otherwise move forward by the number on "
        "the die. After that, if you are on square 30, you win. Otherwise pass the turn."
    ]


@pytest.mark.parametrize(
    ("name", "told"),
    [
        ("snakes-and-ladders", "Snakes go down from 14 to 4, from 19 to 8 and from 27 to 16."),
        ("snakes-and-ladders", "move forward by the number on the die"),
        ("random-walk", "The board has 9 squares, and you start on square 4."),
        ("five-alike", "Keep any of the dice, and roll the others again."),
        ("horse-race", "the first result to come up eight times wins the race."),
        ("craps", "If the total is the point, you win $2."),
    ],
)
def test_boards_rethrows_and_races(name, told):
    assert told in " ".join(custom_rules(preset(name)))


@pytest.mark.parametrize(
    ("does", "told"),
    [
        ('set.purse = "purse - A - 1"', "Take the die and 1 from the purse, and then roll again."),
        ('set.purse = "purse + A - 1"', "Set the purse to the purse + the die − 1 and roll again."),
        ('set.purse = "1 - purse"', "Set the purse to 1 − the purse and roll again."),
        ('set.purse = "2 * purse"', "Double the purse and roll again."),
        ('set = { pot = 0, bank = "bank + pot" }', "Add the pot to your bank, set the pot to 0 and roll again."),
        (
            'set = { pot = "purse", purse = "pot" }',
            "Set the pot to the purse and set the purse to the pot at the same time, and then roll again.",
        ),
        ('set."other bank" = "other bank / 2", next = true', "Halve the other player’s bank and pass the turn."),
    ],
)
def test_what_a_rule_does_to_counters_can_be_done_in_the_order_told(does, told):
    assert rule_words(typed(f'throw.die = 1\nrules = [{{ {does}, then = "S1" }}]'), 0, 0) == told


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize(
    "rule", ['then = "Win"', 'then = "Out"', 'next = true, then = "Win"', 'next = true, then = "Out"']
)
def test_the_winner_that_is_told_is_the_one_who_wins(players, rule):
    rules = typed(f"throw.die = 1\nrules = [{{ {rule} }}]", players=players)
    second = "The other player wins" if players == 2 else "The next player wins"
    winner = Go(rules).throw(go_stream(1)).ending.value
    assert rule_words(rules, 0, 0).startswith(["You win", second, "The player after next wins"][winner - 1])


@pytest.mark.parametrize(
    ("step", "told"),
    [
        (
            'choose = "1-5"\nonly.choice = "at most purse"',
            "Choose a number from 1 to 5, so long as your choice is at most the purse.",
        ),
        ('throw.die = 2\nonly.total = "not 7"', "Roll two dice, trying again until the total is not 7."),
    ],
)
def test_only(step, told):
    assert action_words(typed(f'{step}\nrules = [{{ then = "Draw" }}]'), 0) == told


@pytest.mark.parametrize(
    ("name", "strategy", "told"),
    [
        ("two-player-pig", "Hold at 20", "Hold when the turn total is 20 or more; otherwise roll."),
        ("pig", "One roll", "Always hold."),
        ("pig", "Random", "Always choose at random."),
        ("five-alike", "Keep sixes", "Always keep each die that shows 6."),
        ("ring-of-dice", "Highest face", "Choose Red if you can; otherwise choose Blue."),
        (
            "monty-hall",
            "Switch",
            "At “Stay or switch?”, choose anything but your first pick. Make any other choice at random.",
        ),
    ],
)
def test_strategies(name, strategy, told):
    assert strategy_words(preset(name), strategy) == told


def test_a_go_says_the_same_wherever_the_car_is_until_it_ends():
    goes = [Go(preset("monty-hall")).replay([(car,), (0,), (2,)]) for car in (0, 1)]
    assert {thrown_text(go) for go in goes} == {"? › chose 1 › 3 opened"}
    for length in (1, 2, 3):
        assert len({go_sentence(Go(go.rules).replay(go.record[:length])) for go in goes}) == 1
    ended = goes[1].replay([(0,)])
    assert thrown_text(ended) == "car behind 2 › chose 1 › 3 opened › chose 1"
    assert go_sentence(ended) == "You chose 1. The car was 2. Result: Goat."


def test_a_step_whose_name_would_give_a_secret_away_is_not_named():
    rules = typed(
        'throw.die = 1\nsecret = true\nadd = "A"\nrules = [{ when.A = "odd", then = "S2" }, { then = "S3" }]',
        *['choose = ["Call", "Fold"]\nrules = [{ then = "Draw" }]'] * 2,
    )
    assert {go_sentence(Go(rules).replay([(face,)])) for face in range(6)} == {"What was thrown is a secret."}


def test_a_go_tells_whose_turn_it_was_and_what_it_did():
    go = Go(preset("snakes-and-ladders")).replay([(0,), (5,)])
    assert thrown_text(go) == "Player 1: 1 › Player 2: 6"
    assert go_sentence(go) == (
        "Player 2 threw 6. Up the ladder from 6 to 17. Player 2 is on square 17. It is player 1’s turn. Next: Roll."
    )
    go = Go(preset("five-alike")).replay([(2, 0, 2, 4, 5)])
    assert [option_words(go, mask) for mask in (0, 0b101)] == ["Keep none", "Keep 3, 3"]


def test_each_way_to_stop_has_its_own_words():
    assert len(set(map(stop_words, Stop))) == len(Stop)


@pytest.mark.parametrize("name", custom_names())
def test_every_ready_made_game_is_told_in_whole_sentences(name):
    rules = preset(name)
    choosers = Choosers([LinesPolicy(rules.strategy_named("Random"))] * rules.players, choice_stream(1))
    told = [*custom_rules(rules), go_sentence(Go(rules).play_out(go_stream(1), choosers))]
    told += [strategy_words(rules, each) for each in rules.strategy_names if rules.has_choice]
    assert rules.about
    assert [it for it in told if not (it[0].isupper() and it.endswith((".", "?", "?”"))) or "  " in it] == []


@pytest.mark.parametrize("seed", range(40))
def test_goes_that_look_the_same_to_the_players_are_told_alike(seed):
    rules, stream, told = choice_game(seed, secrets=True), go_stream(seed), {}
    choosers = Choosers([LinesPolicy(rules.strategy_named("Random"))] * rules.players, choice_stream(seed))
    assert all(custom_rules(rules))
    for _ in range(30):
        go = Go(rules)
        while not go.finished and len(go.visits) < 12:
            words = go_sentence(go), thrown_text(go)
            assert told.setdefault(go.known, words) == words
            go = go.choose(choosers(go), stream) if go.options else go.throw(stream)


@pytest.mark.parametrize(("value", "warned"), [("purse * 10 + A", True), ("purse + 10 * A", False)])
def test_a_counter_that_keeps_being_multiplied_is_named_as_slow_to_solve(value, warned):
    rules = typed(f'throw.die = 1\nrules = [{{ set.purse = "{value}", then = "S1" }}]')
    assert growth_warning(rules).startswith("“purse” keeps being multiplied") == warned
