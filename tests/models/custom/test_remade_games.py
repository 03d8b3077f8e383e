"""What was played under a ready-made game's earlier rules stays the user's."""

import pytest
from msgspec.structs import replace

from fairgames.files.presets import preset
from fairgames.files.rules_file import load_rules
from fairgames.models.library import model as library
from tests.files.make_format_2 import wait_until
from tests.files.rules.test_custom_files import SAMPLES


@pytest.mark.parametrize(("name", "sample"), [("pig", "pig-hold-at-20"), ("craps", "craps")])
def test_plays_tallies_and_edited_copies_outlast_a_remake(open_fairground, monkeypatch, name, sample):
    old = load_rules(SAMPLES / f"{sample}.toml")
    with monkeypatch.context() as earlier:
        earlier.setattr(library, "preset", lambda it, *currency: old if it == name else preset(it, *currency))
        fairground = open_fairground()
        fairground.open_game(f"ready/{name}")
        for _ in range(5):
            fairground.custom.play_out()
        fairground.custom.land()
        tally, results = (
            fairground.tallies[fairground.custom].tally,
            [row.ending for row in fairground.custom.history.rows],
        )
        fairground.custom.set_rules(edited := replace(old, price=7_00))
        copy = fairground.custom.game_id
        fairground.close()

    fairground = open_fairground()
    assert fairground.library.rules(copy).steps == edited.steps
    fairground.open_game(f"ready/{name}")
    wait_until(lambda: not fairground.loading)
    model = fairground.custom
    assert not model.rules.is_plain
    assert ([row.ending for row in model.history.rows], model.goes, model.other_goes) == (results, 0, 5)
    assert [(it.rules, it.pooled()) for it in fairground.tallies[model].tallies if not it.is_empty] == [
        (old, tally.pooled())
    ]
    assert fairground.damage_report == ""
