from fractions import Fraction

import pytest

from fairgames.api import odds
from fairgames.common.errors import InputError
from fairgames.files.rules.pieces import read_pieces, write_piece
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.pieces import Piece
from fairgames.games.custom.results import Result
from fairgames.games.custom.steps import Rule, Step
from fairgames.games.kinds import same_chances
from fairgames.models.rules.custom.pieces import PieceDraft
from tests.analysis.exact.custom.making import game

TRIED = {"kind": "skill", "faces": {"hit": 1, "miss": 19}, "tried": True}


def read(table):
    return read_pieces({"it": table})[0]


@pytest.mark.parametrize("table", [{"kind": "pegs", "rows": 30}, {"kind": "doors", "faces": "1-10"}, TRIED])
def test_a_piece_comes_back_from_its_file_and_from_its_form(table):
    assert write_piece(read(table)) == table
    assert PieceDraft.of(read(table)).read() == read(table)


def test_pegs_are_binomial():
    assert odds(game('kind = "pegs", rows = 8', 1, "A = 4 -> Win")).results["Win"] == Fraction(70, 256)


@pytest.mark.parametrize(
    ("table", "said"),
    [
        ({"kind": "pegs"}, "rows = 8"),
        ({"kind": "pegs", "rows": 2, "faces": "0-2"}, "in place of faces"),
        ({"kind": "pegs", "rows": 0}, "1 to 30"),
        ({"kind": "pegs", "rows": 10**9}, "1 to 30"),
        ({"kind": "pegs", "rows": 2, "put_back": "never"}, "can stay out"),
        ({"kind": "die", "rows": 2}, "Only pegs"),
        ({"kind": "die", "tried": True}, "Only a throw of skill"),
        (TRIED | {"faces": {"hit": "5%", "miss": "rest"}}, "gives counts"),
    ],
)
def test_what_makes_no_sense_is_refused(table, said):
    with pytest.raises(InputError, match=said):
        read(table)


def test_a_trial_changes_no_chance():
    def rules(tried):
        piece = Piece("it", "skill", (("hit", 1), ("miss", 19)), tried=tried)
        return CustomGame("Test", (piece,), (Step("Throw", (("it", 1),), (Rule((), "Done"),)),), (Result("Done"),))

    assert same_chances(rules(True), rules(False))
