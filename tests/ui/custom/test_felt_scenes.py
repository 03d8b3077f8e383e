"""What lies on the felt: open bags beside secrets, rethrown dice, and every board."""

from fairgames.files.presets import preset
from fairgames.games.custom.go import Go, go_stream
from fairgames.ui.custom.boards import board_scene
from fairgames.ui.custom.scenes import spread_at
from tests.analysis.exact.custom.positions.games import game


def test_a_bag_is_hidden_only_if_a_secret_is_drawn_from_it(gui):
    def after_the_draw(hidden):
        rules = game(
            f"Hide: throw = {{ {hidden} = 1 }}, secret = true; Draw",
            "Draw: throw = { bag = 1 }; Ask",
            'Ask: choose = ["Again", "Stop"]; choice = "Again" -> Draw; Win',
            pieces='coin = { kind = "coin" }, bag = { kind = "bag", faces = { red = 3, blue = 2 } }',
        )
        return spread_at(Go(rules).throw(go_stream(1)).throw(go_stream(2)))

    assert (len(after_the_draw("coin")), len(after_the_draw("bag"))) == (3, 2)


def test_rethrown_dice_stay_in_sight_when_the_go_ends(gui):
    go = Go(preset("five-alike")).play_out(go_stream(1), lambda _: 0)
    assert go.rules.steps[go.step].rethrow
    assert [outcome is not None for _, outcome in spread_at(go)] == [True] * 5


def test_each_track_has_a_board():
    rules = game(
        'Roll: throw = { die = 1 }; storm = 5 -> Lose; Roll with set = { boat = "boat + A", storm = "storm + 1" }',
        counters="boat = { track = 30, jumps = { 7 = 11 } }, storm = { track = 5 }",
    )
    assert board_scene(Go(rules), ["You"]).told == "boat: 0 of 30. From 7, up to 11. storm: 0 of 5. Square 5: Lose."
