import pytest

from fairgames.ui.paper.output import write_pdf
from tests.ui.paper.reading import has_poppler, pages


@pytest.fixture
def saved(window, tmp_path, qtbot):
    """Saves a paper as a PDF, and gives the text of each page."""
    if not has_poppler():
        pytest.skip("needs poppler-utils")

    def save(paper):
        (path := tmp_path / "paper.pdf").unlink(missing_ok=True)
        write_pdf(window, paper, path)
        qtbot.waitUntil(path.exists, timeout=60_000)
        return pages(path)

    return save
