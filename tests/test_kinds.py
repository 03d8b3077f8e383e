import re
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from typing import get_args

import pytest

import fairgames
from fairgames.analysis.exact.custom.formulas import TRACKERS
from fairgames.analysis.simulate.readings import _READINGS
from fairgames.fair.stall import StallRules
from fairgames.games.custom.pieces import PIECE_KINDS
from fairgames.games.custom.readings import READINGS
from fairgames.games.devices import Device
from fairgames.games.rules import Rules
from fairgames.models.rules.custom.pieces import PIECE_WORDS
from fairgames.ui.pieces.kinds import _PIECES
from fairgames.ui.window.tabs import TABS

COVERS = {"KINDS": Rules, "CHANGES": Rules, "PAPERS": Rules, "CARDS": Rules, "DEVICES": Device, "STALLS": StallRules}
PACKAGE = Path(fairgames.__file__).parent
TABLES = [
    (".".join(path.relative_to(PACKAGE).with_suffix("").parts), name)
    for path in sorted(PACKAGE.rglob("*.py"))
    for name in re.findall(r"(\w+)(?::.*)? = KindTable", path.read_text("utf-8"))
]


def layers_with(name):
    return [module.partition(".")[0] for module, table in TABLES if table == name]


def test_no_layer_has_two_tables_for_one_thing():
    assert layers_with("KINDS") == ["analysis", "files", "games", "lesson", "sheets", "ui"]
    assert layers_with("DEVICES") == ["files", "models", "ui"]
    assert layers_with("STALLS") == ["fair"]


@pytest.mark.parametrize(("module", "name"), TABLES)
def test_a_table_covers_every_kind_and_no_other(module, name):
    table = getattr(import_module(f"fairgames.{module}"), name)
    assert set(table) == set(get_args(COVERS[name]))
    with pytest.raises(TypeError, match="object is not one of"):
        table.of(object())


def test_every_kind_of_game_has_one_tab():
    assert sorted(tab.kind for tab in TABS if tab.kind) == sorted(kind.game for kind in get_args(Rules))


def test_the_tables_load_no_solver():
    # The tables of simulators and sheets are themselves loaded late, and pages take their limits from beside them.
    late = {"analysis.kinds": "analysis.limits", "sheets.kinds": "sheets.sheet"}
    early = [(late.get(module, module), name) for module, name in TABLES]
    tables = ", ".join(f"fairgames.{module}" for module, name in early if name not in ("PAPERS", "CHANGES"))
    script = f"import sys, {tables}; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert not {"numpy", "fairgames.analysis.exact.custom.solve", "fairgames.sheets.odds.custom"} & set(loaded)


def test_every_piece_and_reading_is_in_each_of_its_tables():
    assert set(PIECE_KINDS) == set(PIECE_WORDS) == set(_PIECES)
    assert set(READINGS) == set(_READINGS)
    assert {name for name, reading in READINGS.items() if not reading.of_go} == set(TRACKERS)
