import pytest

from fairgames.files.presets import preset
from tests.screen import go


@pytest.fixture
def playing(window):
    def play_(rules):
        window.fairground.custom.adopt_rules(preset(rules) if isinstance(rules, str) else rules)
        return go(window, "My games", "Play")

    return play_
