import pytest

from fairgames.files.presets import preset
from fairgames.games.custom.go import Go
from fairgames.sheets.words import coach
from fairgames.sheets.words.moves import move_words


def after(name, *record):
    return Go(preset(name)).replay(record)


@pytest.mark.parametrize(
    ("go", "told"),
    [
        (after("five-alike", (5, 0, 1, 2, 3), (1, 5, 0, 0, 1, 1)), "You kept the 6 and ended up with 6, 1, 1, 2, 2."),
        (after("pick-your-numbers", (2,), (6,), (9,), (0, 6, 5)), "You chose 3, 7 and 10. Up came 1, 7, 6."),
        (after("two-player-pig", (4,), (1,)), "You chose Hold. Bank rises from 0 to 5."),
        (after("two-player-pig", (4,), (0,), (0,)), "You chose Roll and got 1. Turn total falls from 5 to 0."),
        (after("ring-of-dice", (2,), (0,), (0, 0)), "Computer chose Red. You got 3. Computer got 2."),
        (after("monty-hall", (1,), (0,), (2,), (1,)), "You switched to door 2."),
        (after("monty-hall", (1,), (0,), (2,), (0,)), "You stayed with door 1."),
    ],
)
def test_the_last_move(go, told):
    assert move_words(go, ["You", "Computer"], doors=go.rules.title == "Monty Hall") == told


@pytest.mark.parametrize(
    ("worths", "roll", "hold"),
    [((0.54, 0.49), "54%", "49%"), ((0.9911, 0.988), "99.1%", "98.8%"), ((0.9999, 0.5), "99.99%", "50.00%")],
)
def test_the_coach_gives_each_option_its_own_chance_to_the_same_places(worths, roll, hold):
    told = coach.advice(after("two-player-pig", (4,)), dict(enumerate(worths)), 0, in_money=False)
    assert told == f"Chance of winning after Roll: {roll}  ·  after Hold: {hold}"
