from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest
from msgspec.structs import replace

from fairgames.common.errors import InputError
from fairgames.files.rules_file import load_rules, read_rules, write_rules
from fairgames.games.custom.events import happened_in
from fairgames.games.custom.go import Go, go_stream
from fairgames.games.custom.moves import fitting
from fairgames.games.custom.policies import Choosers, LinesPolicy, choice_stream
from fairgames.games.custom.renaming import rename_counters
from fairgames.games.custom.results import STOPPED
from fairgames.games.custom.state import Stop
from fairgames.games.custom_match import match_custom
from fairgames.games.fields import same_odds
from fairgames.games.kinds import same_chances

FILES = Path(__file__).parents[2] / "files" / "choices"
ROLL, HOLD = (0,), (1,)
DIE = "throw = { die = 1 }"


def known(name, *edits):
    text = (FILES / f"{name}.toml").read_text()
    for old, new in edits:
        assert old in text
        text = text.replace(old, new)
    return read_rules(text)


def typed(*steps, top="", tables=""):
    listed = "".join(f'[[steps]]\nname = "S{number}"\n{step}\n' for number, step in enumerate(steps, 1))
    pieces = 'pieces = { die = { kind = "die" }, coin = { kind = "coin" }, bag = { kind = "bag", faces = "1-4" } }'
    results = "results = { Win = {}, Lose = {} }"
    return read_rules(f'format = 3\ngame = "custom"\n{top}\n{pieces}\n{results}\n{listed}\n{tables}')


def goes(rules, strategy, count, seed=1):
    stream = go_stream(seed)
    choosers = Choosers([LinesPolicy(rules.strategy_named(strategy))] * rules.players, choice_stream(seed))
    return [Go(rules).play_out(stream, choosers) for _ in range(count)]


@pytest.mark.parametrize("path", sorted(FILES.glob("*.toml")), ids=lambda path: path.stem)
def test_a_game_and_its_goes_are_stored_whole(path):
    rules = load_rules(path)
    assert read_rules(write_rules(rules)) == rules
    assert all(Go(rules).replay(go.record) == go for go in goes(rules, "Random", 3))


def test_counters_are_set_from_the_old_ones_and_then_the_turn_passes():
    go = Go(known("pig")).replay([(4,), ROLL, (5,)])
    assert (go.state.counters, go.state.player, list(go.options)) == ((11, 0, 0), 0, [0, 1])
    go = go.replay([HOLD, (2,), HOLD, (3,), ROLL, (0,)])
    assert (go.state.counters, go.state.player, go.state.throws, list(go.options)) == ((0, 11, 3), 1, 5, [])


def test_a_counter_jumps_once_and_steps_that_throw_nothing_follow_by_themselves():
    rules = known("snakes-and-ladders", ("14 = 4", "11 = 2"))
    go = Go(rules).replay([(2,)])
    assert (go.state.counters, go.state.player, go.visits[0].jumps) == ((11, 0), 1, ((0, 3),))
    assert go.replay([(5,), (0,), (3,)]).ending.name == "Winner 2"
    assert Go(known("snakes-and-ladders", ('"player"', '"other"'))).replay([(5,), (0,), (3,)]).ending.name == "Winner 2"


def test_the_host_opens_neither_the_car_nor_the_pick():
    rules = known("monty-hall")
    assert fitting(rules, Go(rules).replay([(0,), (0,)]).state) == [((1,), 1), ((2,), 1)]
    assert Go(rules).replay([(0,), (1,), (2,)]).options == [0, 1]
    for record in ([(0,), (1,), (0,)], [(0,), (1,), (2,), (2,)], [(0,), ()]):
        with pytest.raises(InputError):
            Go(rules).replay(record)


def test_a_seed_throws_the_same_whoever_chooses():
    stayed, switched = (goes(known("monty-hall"), name, 50) for name in ("Stay", "Switch"))
    assert [go.record[:3] for go in stayed] == [go.record[:3] for go in switched]
    assert all(
        {one.ending.name, other.ending.name} == {"Prize", "Goat"} for one, other in zip(stayed, switched, strict=True)
    )


def test_goes_that_differ_only_in_a_secret_look_the_same():
    one, other, third = (
        Go(known("monty-hall")).replay([(car,), (0,), (host,)]) for car, host in ((0, 2), (1, 2), (0, 1))
    )
    assert one.known == other.known != third.known


def test_a_rethrow_keeps_what_the_strategy_lists():
    rules = known("five-alike", ("[results]", '[strategies]\nSixes = [{ choose = "6" }]\n[results]'))
    go = Go(rules).replay([(5, 0, 5, 1, 2)])
    assert LinesPolicy(rules.strategies[0]).options(go) == [0b101]
    assert go.choose(0b101, go_stream(3)).throws[-1].shown[::2][:2] == (5, 5)
    with pytest.raises(InputError):
        go.replay([(0b101, 4, 0, 5, 1, 2)])


@pytest.mark.parametrize(
    ("when", "held"),
    [
        ('A = "high score"', [3]),
        ('A = "more than high score"', [4, 5, 6]),
        ('A = "not High Score, 6"', [1, 2, 4, 5]),
        ('A = "low to high score"', [2, 3]),
        ('A = "low or less"', [1, 2]),
        ('A = "at most most"', [1]),
        ('A = "multiple of low"', [2, 4, 6]),
        ('"high score x A - low" = 10', [4]),
        ('"A / (low - 2)" = "0+"', []),
        ('"count low, most" = 1', [1, 2]),
        ('"count 6 + low" = 3', [6]),
        ('low = "more than A"', [1]),
    ],
)
def test_values_and_formulas_name_counters(when, held):
    top = 'counters = { "High score" = { start = 3 }, low = { start = 2 }, most = { start = 1 } }'
    rules = typed(f'{DIE}\nrules = [{{ when = {{ {when} }}, then = "Win" }}]', top=top)
    assert [face + 1 for face in range(6) if Go(rules).replay([(face,)]).ending.name == "Win"] == held


def test_a_face_may_be_compared_with_the_choice():
    rules = typed(
        'choose = ["Heads", "Tails"]\nrules = [{ then = "S2" }]',
        'throw = { coin = 1 }\nrules = [{ when = { A = "choice" }, then = "Win" }, { then = "Lose" }]',
    )
    assert [Go(rules).replay([(1,), (face,)]).ending.name for face in (0, 1)] == ["Lose", "Win"]


def test_an_option_called_by_a_letter_is_not_a_piece():
    rules = typed(
        f'{DIE}\nrules = [{{ then = "S2" }}]', 'choose = "A or B"\nrules = [{ when = { choice = "A" }, then = "Win" }]'
    )
    assert Go(rules).replay([(3,), (0,)]).ending.name == "Win"


def test_a_counter_holds_any_fraction_until_it_is_too_fine():
    rules = typed(
        f'{DIE}\nrules = [{{ set = {{ purse = "purse / 3" }}, then = "S1" }}]', top="counters.purse.start = 0.5"
    )
    assert Go(rules).replay([(0,)]).state.counters == (Fraction(1, 6),)
    assert goes(rules, "Random", 1)[0].stopped is Stop.OVERFLOWS


@pytest.mark.parametrize(
    ("step", "why"),
    [
        ('rules = [{ then = "S1" }]', Stop.LOOPS),
        ('rules = [{ set = { steps = "steps + 1" }, then = "S1" }]', Stop.LOOPS),
        ('choose = ["Wait"]\nrules = [{ then = "S1" }]', Stop.LOOPS),
        (f"{DIE}\nonly = {{ A = 7 }}\nrules = []", Stop.NO_FIT),
        ('choose = "1-3"\nonly = { choice = "steps" }\nrules = []', Stop.NO_FIT),
        ("rethrow = true\nrules = []", Stop.NO_FIT),
    ],
)
def test_a_go_that_cannot_go_on_is_not_finished(step, why):
    go = goes(typed(step, top="counters.steps = {}"), "Random", 1)[0]
    assert (go.ending, go.stopped) == (STOPPED, why)


def test_only_keeps_the_usual_proportions_of_a_bag():
    rules = typed('throw = { bag = 2 }\nonly = { total = "5+" }\nrules = []')
    assert Counter(sum(shown) + 2 for shown, _ in fitting(rules, rules.start)) == {5: 4, 6: 2, 7: 2}


def test_an_event_at_a_step_reads_the_old_counters_and_one_at_the_end_the_new():
    events = '[events]\nFresh = { step = "S1", when = { kept = 0 } }\nSix = { when = { kept = 6 } }'
    rules = typed(
        f'{DIE}\nrules = [{{ set = {{ kept = "A" }}, then = "Win" }}]', top="counters.kept = {}", tables=events
    )
    assert happened_in(Go(rules).replay([(5,)])) == {"Fresh", "Six", "Win"}


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (('choose = "not pick"', 'choose = "car"'), "“car” is secret"),
        (
            ('step = "Last pick", choose = "pick"', 'step = "First pick", when = { A = 1 }, choose = 1'),
            "throw is secret",
        ),
        (('step = "Last pick", choose = "pick"', 'step = "Hide the car", choose = 1'), "has a choice"),
        (('choose = "pick"', 'choose = "stay"'), "No option here is “stay”"),
        (("Stay =", "Best ="), "already a strategy"),
        (("set = { pick =", "set = { pik ="), "Did you mean “pick”"),
        (('{ A = "not car" }', '{ "other car" = 1 }'), "one for each player"),
        (("shown = {}", "shown = {}\ntotal = {}"), "rules read that already"),
        (("shown = {}", "shown = {}\nB = {}"), "called by letters"),
        (("shown = {}", "shown = {}\nodd = {}"), "that is a value"),
        (('name = "First pick"', 'name = "First pick"\nsecret = true'), "Only a throw can be secret"),
        (('name = "First pick"', 'name = "First pick"\nrethrow = true'), "does one thing"),
        (('title = "Monty Hall"', 'aim = "Car"'), "no result “Car”"),
    ],
)
def test_what_means_nothing_or_cheats_is_refused(edit, cause):
    with pytest.raises(InputError, match=cause):
        known("monty-hall", edit)


def test_a_strategy_cannot_go_by_a_step_that_a_secret_led_to():
    steps = (
        'throw = { coin = 1 }\nsecret = true\nrules = [{ when = { A = "heads" }, then = "S2" }, { then = "S3" }]',
        *['choose = ["Left", "Right"]\nrules = [{ then = "S4" }]'] * 2,
        'choose = ["Left", "Right"]\nrules = []',
    )
    assert typed(*steps, tables='[strategies]\nMine = [{ step = "S4", choose = "Left" }]').secrets.unsure == {1, 2}
    with pytest.raises(InputError, match="depends on a secret"):
        typed(*steps, tables='[strategies]\nMine = [{ step = "S2", choose = "Left" }]')


def test_the_strategy_in_force_changes_the_odds_but_not_what_is_tallied():
    rules = known("pig")
    held = rules.under("hold at 20")
    assert (rules.played_by, held.played_by) == (("Best", "Best"), ("Hold at 20", "Hold at 20"))
    assert (same_chances(rules, held), same_odds(rules, held), held.under("Best")) == (True, False, rules)
    with pytest.raises(InputError, match="three or more players"):
        replace(rules, players=3).under("Best")


def test_renaming_a_counter_or_an_option_keeps_the_goes():
    rules = known("pig")
    renamed = known("pig", ("turn", "pot"), ('["Roll", "Hold"]', '["Stop", "Roll"]'), ('= "Hold"', '= "Stop"'))
    go = Go(rules).replay([(4,), ROLL, (5,), HOLD])
    assert Go(renamed).replay(match_custom(rules, renamed).record(go)).state.counters == (0, 11, 0)
    assert not same_chances(rules, known("pig", ('"turn + A"', '"turn + 2 * A"')))
    assert not same_chances(known("monty-hall"), known("monty-hall", ('"not shown"', '"not pick"')))


def test_one_counter_is_renamed_and_no_other():
    names = {"bank": "safe", "bank loan": "bank loan"}
    assert rename_counters('2Bank + other bank - bank loan, "bank"', names) == '2safe + other safe - bank loan, "bank"'
