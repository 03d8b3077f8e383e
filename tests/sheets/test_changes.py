from itertools import pairwise

from hypothesis import given, settings
from msgspec.structs import replace

from fairgames.files.presets import custom_names, preset
from fairgames.games.kinds import same_version
from fairgames.sheets.changes import differences
from tests.custom_games import custom_games


def test_a_renamed_result_is_one_whose_pay_changed():
    rules = preset("same-colour")
    step, (same, different) = rules.steps[0], rules.results
    steps = (replace(step, rules=(replace(step.rules[0], then="Pair"), *step.rules[1:])),)
    renamed = replace(rules, steps=steps, results=(replace(same, name="Pair", pays=3_00), different))
    assert differences(rules, renamed) == [("What “Pair” pays", "$2.00", "$3.00")]


def test_a_secret_is_not_told_by_its_change():
    rules = preset("mystery-bag")
    changed = replace(
        rules, pieces=(replace(bag := rules.pieces[0], contents=((bag.contents[0][0], 77), *bag.contents[1:])),)
    )
    assert ("77" in str(differences(rules, changed)), "77" in str(differences(rules, changed, hidden=True))) == (
        True,
        False,
    )


def test_any_ready_made_game_can_be_set_beside_another():
    games = list(map(preset, custom_names()))
    assert all(bool(differences(old, new)) != same_version(old, new) for old, new in pairwise(games))


@settings(max_examples=30)
@given(custom_games(), custom_games())
def test_any_game_differs_only_from_another(old, new):
    assert not differences(old, old)
    assert all(it.before and it.after for it in differences(old, new))
