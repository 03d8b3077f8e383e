import doctest
import re
from pathlib import Path

import pytest

from fairgames.files.presets import preset_names
from fairgames.files.rules_file import read_rules

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "resources/docs"
MOST_WORDS = 18_400


def links(page):
    return re.findall(r"]\(([^)#]+)", page.read_text(encoding="utf-8"))


@pytest.mark.parametrize("page", [ROOT / "README.md", DOCS / "python.md"], ids=lambda page: page.name)
def test_the_python_examples_run(page):
    result = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 1) == (0, True)


def test_the_example_rules_open_and_every_preset_is_listed():
    text = (DOCS / "rules-files.md").read_text(encoding="utf-8")
    games = [read_rules(example).game for example in re.findall(r"```toml\n(.*?)```", text, re.DOTALL)]
    assert games == ["sweepstakes", "chuck-a-luck", "two-up"]
    assert [name for name in preset_names() if f"`{name}`" not in text] == []


@pytest.mark.parametrize("page", [ROOT / "README.md", *sorted(DOCS.glob("*.md"))], ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    assert [link for link in links(page) if "://" not in link and not (page.parent / link).exists()] == []


@pytest.mark.parametrize("page", sorted(DOCS.glob("*.md")), ids=lambda page: page.name)
def test_every_link_to_a_heading_finds_it(page):
    for name, anchor in re.findall(r"]\(([\w.-]*)#([^)]+)\)", page.read_text(encoding="utf-8")):
        headings = re.findall(r"^#+ (.+)", (DOCS / (name or page.name)).read_text(encoding="utf-8"), re.MULTILINE)
        assert anchor in [heading.lower().replace(" ", "-") for heading in headings]


def test_the_manual_stays_short():
    assert sum(len(page.read_text(encoding="utf-8").split()) for page in DOCS.glob("*.md")) <= MOST_WORDS


def test_every_picture_is_shown():
    shown = {link for page in DOCS.glob("*.md") for link in links(page) if link.endswith(".png")}
    assert shown == {f"pictures/{picture.name}" for picture in (DOCS / "pictures").iterdir()}


def test_the_contents_list_every_page():
    assert {*links(DOCS / "index.md"), "index.md"} == {page.name for page in DOCS.glob("*.md")}


def test_every_file_and_class_that_the_architecture_names_is_there():
    text = (DOCS / "architecture.md").read_text(encoding="utf-8")
    files = re.findall(r"`([\w/]+\.py)`", text)
    assert [name for name in files if not any((ROOT / top / name).exists() for top in ("", "fairgames", "tests"))] == []
    source = "".join(path.read_text(encoding="utf-8") for path in (ROOT / "fairgames").rglob("*.py"))
    names = set(re.findall(r"`([A-Z]\w+)`", text)) - {"QSortFilterProxyModel"}
    assert [name for name in names if not re.search(rf"\b{name}\b", source)] == []
