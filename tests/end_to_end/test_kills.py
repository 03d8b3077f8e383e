import json
import random
import subprocess
import sys
import time
from pathlib import Path

from tests import soak
from tests.end_to_end.player import FILE_ROWS, first_score, own_games, plays_of


def killed(folder, task, after=0.0):
    """The whole lines that the player printed before it was killed."""
    command = [sys.executable, "-m", "tests.end_to_end.player", folder, task]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=Path(__file__).parents[2], text=True, **pipes) as player:
        first = player.stdout.readline()
        time.sleep(after)
        player.kill()
        said = (first + player.stdout.read()).split("\n")[:-1]
        assert player.stderr.read() == ""
    return said


def plays_in(fairground, game, qtbot):
    fairground.open_game(game)
    qtbot.waitUntil(lambda: not fairground.loading, timeout=60_000)
    return plays_of(fairground.model_of(fairground.library.rules(game).game))


def test_a_kill_at_any_moment_loses_no_finished_play(open_fairground, data_folder, qtbot):
    dice, finished = random.Random(1), {}
    for kill in range(soak.times(quick=4, long=200)):
        for counts, *_ in (said := [json.loads(line) for line in killed(data_folder, str(kill), dice.uniform(0, 0.8))]):
            finished |= {game: max(count, finished.get(game, 0)) for game, count in counts.items()}
        _, score, games = said[-1]
        fairground = open_fairground(seed=None)
        assert first_score(fairground) >= score
        assert len(own_games(fairground)) >= games
        assert len(fairground.marks.table.rows) in (4, FILE_ROWS)
        for game, count in finished.items():
            if (kept := plays_in(fairground, game, qtbot)) < count:
                # The kill came between an edit and its Undo, so the half-played go is in the copy that the edit made.
                copy = fairground.library.own_games()[0]
                assert copy.title == fairground.library.rules(game).title
                assert plays_in(fairground, copy.id, qtbot) >= count
                assert fairground.custom.in_progress
                assert kept + len(fairground.custom.go.record) >= count
                finished[game] = kept
            two_up = fairground.two_up
            assert [game.number for game in two_up.games.rows] == list(range(1, two_up.punter.games + 1))
        assert (fairground.damage_report, fairground.store.trouble) == ("", "")
        fairground.close()


def test_ten_games_edited_one_after_another_are_all_in_the_library_after_a_kill(open_fairground, data_folder):
    assert killed(data_folder, "ten games") == ["edited"]
    assert sorted(own_games(open_fairground()).values()) == [f"Game {number}" for number in range(10)]
