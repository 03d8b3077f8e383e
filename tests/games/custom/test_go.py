from collections import Counter
from hashlib import sha256
from pathlib import Path

import pytest
from hypothesis import given, settings

import fairgames
from fairgames.common.errors import InputError
from fairgames.files.presets import preset
from fairgames.files.rules_file import load_rules
from fairgames.games.custom.game import starter_game
from fairgames.games.custom.go import Go, go_stream
from fairgames.games.custom.limits import MOST_THROWS
from fairgames.games.custom.results import STOPPED, Ending
from fairgames.games.custom.state import Stop
from tests.custom_games import custom_games, typed

SAMPLES = Path(__file__).parents[2] / "files" / "format-2"
# Never change these.
PINNED = {
    "same-colour": ["blue, blue: Same", "red, blue: Different", "blue, red: Different"],
    "card-and-coin": [
        "4 of clubs, tails: No face",
        "4 of spades, heads: No face",
        "queen of clubs, heads: Face and heads",
    ],
    "craps": ["5, 4; 2, 3; 3, 1; 5, 5; 5, 5; 6, 4; 4, 1; 6, 3: Win", "4, 2; 4, 2: Win", "2, 3; 2, 5: Lose"],
    "pig-hold-at-20": ["5; 4; 2; 3; 3; 1: Bust", "5; 5; 5; 5: Bank 20", "6; 4; 4; 1: Bust"],
    "poker-pairs": [
        "4 of clubs, 4 of hearts, queen of clubs, ace of spades, 5 of hearts: One pair",
        "king of diamonds, queen of clubs, 6 of clubs, 7 of hearts, ace of diamonds: No pair",
        "7 of clubs, jack of diamonds, queen of diamonds, 4 of hearts, 2 of spades: No pair",
    ],
    "unequal-spinner": ["blue: Blue", "blue: Blue", "green: Green"],
    "beanbag-toss": ["three hits: Three hits", "one hit: One hit", "one hit: One hit"],
    "tombola": ["339: Nothing", "129: Nothing", "340: Ends in 0 or 5"],
}


def shown(rules, *throws):
    return Go(rules).replay(throws)


@pytest.mark.parametrize("name", PINNED)
def test_a_seed_always_gives_these_goes(name):
    assert [play.text for play in fairgames.play(load_rules(SAMPLES / f"{name}.toml"), 3, seed=2026)] == PINNED[name]


def test_a_piece_takes_one_draw_of_the_stream_as_the_manual_says():
    draws = [int.from_bytes(sha256(b"5/custom/%d" % k).digest()) % 6 for k in range(2)]
    assert Go(starter_game()).throw(go_stream(5)).record == (tuple(draws),)


def test_a_go_of_craps_throw_by_throw():
    go = shown(preset("craps"), (0, 2))
    assert (go.rules.steps[go.step].name, go.throws[0].rule, go.finished) == ("Chase the point", 2, False)
    go = go.replay([(5, 5), (1, 1)])
    assert ([throw.rule for throw in go.throws], go.ending) == ([2, 2, 0], Ending("Win", None, 200, 100))
    with pytest.raises(ValueError, match="No throw is due"):
        go.throw(go_stream(1))


def test_the_score_is_added_before_the_rules_and_splits_the_result():
    go = shown(load_rules(SAMPLES / "pig-hold-at-20.toml"), (5,), (5,), (5,), (2,))
    assert ([throw.score for throw in go.throws], go.ending.name, go.ending.gain) == ([6, 12, 18, 21], "Bank 21", 21_00)


@pytest.mark.parametrize(
    ("face", "name", "gain"), [(0, "Win 0", 50), (1, "Win -2", -150), (2, "Win 00", 50), (3, "Win ace of clubs", 1450)]
)
def test_a_split_by_one_piece_is_named_by_its_face(face, name, gain):
    piece = 'kind = "die", faces = [0, -2, "00", "ace of clubs"]'
    rules = typed(piece, 1, '{ then = "Win" }', results='Win = { by = "A", pays = 1, each = 1 }', head="price = 0.5")
    assert (shown(rules, (face,)).ending.name, shown(rules, (face,)).ending.gain) == (name, gain)


@pytest.mark.parametrize(("results", "gain"), [("", -100), ("nothing = { pays = 0.25 }", -75)])
def test_when_no_rule_holds(results, gain):
    go = shown(typed('kind = "coin"', 1, "", results=results, head="price = 1"), (0,))
    assert (go.ending.name.title(), go.ending.gain, go.throws[0].rule) == ("Nothing", gain, None)


def test_what_is_drawn_stays_out_until_the_go_ends():
    go = shown(preset("short-straw"), (0,), (0,))
    assert go.weights_in(go.rules.pieces[0]) == (2, 1)
    assert go.next_go().weights_in(go.rules.pieces[0]) == (4, 1)


def test_a_tombola_sells_each_ticket_once_and_then_starts_again():
    plays = [play.result for play in fairgames.play(load_rules(SAMPLES / "tombola.toml"), 1_000, seed=1)]
    assert Counter(plays[:500]) == Counter(plays[500:]) == {"Star prize": 1, "Ends in 0 or 5": 99, "Nothing": 400}


@pytest.mark.parametrize(
    ("piece", "add", "why", "throws"),
    [
        ('kind = "die"', "", Stop.TOO_LONG, MOST_THROWS),
        ('kind = "bag", faces = "1-3"', "", Stop.RUNS_OUT, 3),
        ('kind = "die"', "-400000000000000", Stop.OVERFLOWS, 3),
    ],
)
def test_a_go_that_cannot_end_is_stopped(piece, add, why, throws):
    go = Go(typed(piece, 1, '{ then = "Go" }', add=add, head="price = 1")).play_out(go_stream(1))
    assert (go.ending, go.ending.gain, go.stopped, len(go.throws)) == (STOPPED, 0, why, throws)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(custom_games())
def test_a_stored_go_comes_back_whole(rules):
    go = Go(rules).play_out(go_stream(1))
    assert Go(rules).replay(go.record) == go
    assert all(face.weight for throw in go.throws for face in go.faces(throw))


@pytest.mark.parametrize("throws", [[(0, 0)], [(2,)], [(-1,)], [(1,), (0,)], [(0,)] * 5])
def test_throws_that_could_not_have_come_up_are_refused(throws):
    with pytest.raises(InputError, match="do not fit"):
        Go(preset("short-straw")).replay(throws)
