from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given

from fairgames.common.work import finish
from fairgames.files.presets import preset
from fairgames.files.ready_made import ready_made
from fairgames.lesson.papers.by_hand import how_to_play, race_tracks
from fairgames.lesson.papers.cut_outs import CutOut, Net, Slips, Spinner, also_needed, cut_outs, has_cut_outs
from fairgames.sheets.words.names import thrown_pieces
from tests.custom_games import custom_games, typed


def chances(faces):
    shares, faces = Counter(), list(faces)
    for label, weight in faces:
        shares[" ".join(label.splitlines())] += Fraction(weight) / sum(weight for _, weight in faces)
    return +shares


def chances_on(thing):
    return chances(thing.sectors if isinstance(thing, Spinner) else ((label, 1) for label in thing.labels))


def only(piece, count=1, **options):
    (thing,) = cut_outs(typed(piece, count, '{ then = "Win" }'), **options)
    return thing


@given(custom_games())
def test_what_is_cut_out_has_the_chances_of_its_piece(rules):
    pieces = [piece for piece in thrown_pieces(rules) if piece.secret or not piece.is_usual]
    for piece, thing in zip(pieces, cut_outs(rules, secrets=True), strict=True):
        if isinstance(thing, Spinner | Slips | Net):
            assert chances_on(thing) == chances((face.label, face.weight) for face in piece.faces)


@pytest.mark.parametrize(
    ("piece", "count", "kind", "holds"),
    [
        ('kind = "spinner", faces = { a = 0.3, b = "rest" }', 1, Spinner, [("a", 108), ("b", 252)]),
        ('kind = "coin", faces = { heads = 2, tails = 1 }', 1, Spinner, [("heads", 240), ("tails", 120)]),
        ('kind = "bag", faces = { a = 2, b = 4 }', 2, Slips, list("aabbbb")),
        ('kind = "bag", faces = { a = 7000, b = 3000 }', 1, Spinner, [("a", 252), ("b", 108)]),
        ('kind = "bag", faces = { a = 7000, b = 3000 }', 2, CutOut, None),
        ('kind = "die", faces = [4, 4, 4, 4, 0, 0]', 1, Net, list("444400")),
        ('kind = "die", faces = "1-4"', 1, Net, list("12341234")),
        ('kind = "spinner", faces = { a = 1, b = 399 }', 1, Slips, ["a", *"b" * 399]),
        ('kind = "spinner", faces = { a = 1, b = 9999 }', 1, CutOut, None),
    ],
)
def test_each_piece_gets_what_can_be_made(piece, count, kind, holds):
    thing = only(piece, count)
    assert (type(thing), getattr(thing, "sectors", getattr(thing, "labels", None))) == (kind, holds)


@pytest.mark.parametrize("kind", ["bag", "die", "spinner", "doors"])
def test_a_secret_piece_looks_the_same_whatever_it_holds(kind):
    few, many = (f'kind = "{kind}", secret = true, faces = {it}' for it in ("{ a = 1, b = 2 }", '"1-90"'))
    assert only(few) == only(many)
    assert only(few, secrets=True).labels == list("abb")


def test_the_paper_is_offered_just_where_it_has_something():
    for game in ready_made():
        rules = preset(game.name)
        assert has_cut_outs(rules) == bool(cut_outs(rules) or finish(race_tracks(rules))), game.name
    assert not has_cut_outs(preset("two-coins"))


def test_doors_boards_and_races():
    (doors,) = cut_outs(preset("monty-hall"))
    assert (doors.labels, doors.prizes) == (["1", "2", "3"], ["Car", "Goat", "Goat"])
    (board,) = cut_outs(preset("snakes-and-ladders"))
    assert (board.counter.track, board.tokens) == (30, ["1", "2"])
    (race,) = finish(race_tracks(rules := preset("horse-race")))
    assert (race.lanes, race.length) == ([f"Horse {total}" for total in range(2, 13)], 8)
    assert also_needed(rules) == "You also need: 2 ordinary dice."


def test_a_sweepstakes_tells_its_prizes_and_has_both_rings_of_its_wheel():
    rules = preset("sweepstakes")
    numbers, colours = cut_outs(rules)
    assert (len(numbers.labels), colours.sectors) == (100, [("red", 180), ("black", 180)])
    assert "Money ($4) for 21 to 40" in how_to_play(rules)[2]
