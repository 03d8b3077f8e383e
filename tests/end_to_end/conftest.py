import pytest

from tests.end_to_end.desktop import Desktop


@pytest.fixture
def desktop(tmp_path):
    with Desktop(tmp_path) as desktop:
        yield desktop.open()
