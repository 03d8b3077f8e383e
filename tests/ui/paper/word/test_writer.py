import subprocess
import sys
from typing import get_args

import docx
import pytest
from docx.oxml.ns import qn
from PySide6.QtWidgets import QFileDialog

from fairgames.common.errors import InputError
from fairgames.common.words import isolated
from fairgames.common.work import finish
from fairgames.files.presets import preset
from fairgames.lesson.papers.parts import Content, Exercise, Handout, Pictured, Prose, Section
from fairgames.sheets.diagrams.diagram import Branch, Diagram, Grid, Heading, Region, Square, Tree, TwoWayTable, Venn
from fairgames.sheets.sheet import Listing, text_row
from fairgames.ui.kit.answers import answers
from fairgames.ui.paper import pages
from fairgames.ui.paper.preview import Preview, preview
from fairgames.ui.paper.word.saving import written
from fairgames.ui.paper.word.writer import FORMS, write_docx
from fairgames.ui.window.papers import game_papers
from tests.screen import click, find_all

DIAGRAMS = {
    Grid: Grid("Coins", "1st", "2nd", [Heading("H")], [Heading("H"), Heading("T")], [[Square(text="2"), Square()]], ()),
    TwoWayTable: TwoWayTable("Class", ["Total"], ["Tea", "Total"], [[Region("Tea", "3"), Region("All", "8")]]),
    Tree: Tree("Coin", [""], [Branch("heads", "1/2", told="Heads: a half.")]),
    Venn: Venn("Class", ["Tea"], [Region("Not tea", "5"), Region("Tea", "3")]),
}


@pytest.fixture
def document(fairground, tmp_path):
    def write(*contents, title="Title"):
        handout = Handout(title, "", [("Name", 1, title)], [Section(title, contents)], preset("two-coins"), False)
        finish(write_docx(handout, title, path := tmp_path / "paper.docx"))
        return docx.Document(path)

    return write


def text_of(element):
    """An equation's fraction is read with a stroke."""
    signs = {qn("m:den"): "/", qn("w:noBreakHyphen"): "-"}
    return "".join(signs.get(part.tag) or part.text for part in element.iter(qn("w:t"), qn("m:t"), *signs))


def cells(table):
    return [[text_of(cell._tc) for cell in row.cells] for row in table.rows]


def test_every_kind_of_content_has_a_word_form():
    assert (set(FORMS), set(DIAGRAMS)) == (set(get_args(Content)), set(get_args(Diagram)))


def test_grids_and_tables_are_real_and_other_diagrams_are_sharp_and_described(document):
    made = document(*(Pictured(diagram, False) for diagram in DIAGRAMS.values()))
    assert list(map(cells, made.tables)) == [
        [["", "2nd", "2nd"], ["1st", "H", "T"], ["H", "2", ""]],
        [["", "Tea", "Total"], ["Total", "3", "8"]],
    ]
    assert made.element.xpath("//wp:docPr/@descr") == [DIAGRAMS[Tree].description, DIAGRAMS[Venn].description]
    widths = [part.image.px_width for part in made.part.package.image_parts]
    assert widths == pytest.approx([300 * shape.width.inches for shape in made.inline_shapes], abs=1)


def test_a_list_of_outcomes_that_ends_in_mid_row_has_no_spare_squares(document):
    squares = [[Square(text="1"), Square(text="2")], [Square(text="3")]]
    (table,) = document(Pictured(Grid("Spinner", "", "", (), (), squares, ()), True)).tables
    assert cells(table) == [["1", "2"], ["3"]]


def test_questions_are_numbered_by_word_and_kept_with_their_lines(document):
    made = document(Exercise("1. Why?", lines=2), Exercise("2. How likely?", "1/6 + 1/6\n= 1/3", 2))
    assert [(it.style.name, text_of(it._p), it.paragraph_format.keep_with_next) for it in made.paragraphs[-6:]] == [
        ("Question", "Why?", None),
        ("Line to write on", "", True),
        ("Line to write on", "", None),
        ("Question", "How likely?", None),
        ("Answer", "1/6 + 1/6", True),
        ("Answer", "= 1/3", None),
    ]
    question = made.styles["Question"]
    assert (question.paragraph_format.keep_with_next, bool(question.element.pPr.numPr.numId.val)) == (True, True)
    assert len(made.element.xpath("//m:oMath/m:f")) == 3


def test_a_minus_stays_with_its_money(document):
    paragraph = document(Prose(told := "A well-made go - or not - gains -$1 (-$2).")).paragraphs[-1]
    assert (paragraph.text, len(paragraph._p.xpath(".//w:noBreakHyphen"))) == (told, 2)


def test_what_users_type_stays_text(document):
    odd = '<w:b/> & "50/50" {PAGE} =1+1'
    made = document(Listing("List", ["A"], [text_row([odd])]), Prose(f"{isolated('שלום')} 5\x00\ud800"), title=odd)
    assert [made.paragraphs[0].text, made.core_properties.title, cells(made.tables[0])[1][0]] == [odd] * 3
    assert [(run.text, run.font.rtl) for run in made.paragraphs[-1].runs] == [
        ("\u200e", None),
        ("שלום", True),
        ("\u200e 5  ", None),
    ]


@pytest.mark.parametrize(("land", "millimetres"), [("US", (216, 279)), ("GB", (210, 297))])
def test_the_page_is_the_regions(document, monkeypatch, land, millimetres):
    monkeypatch.setattr(pages, "land_for", lambda _: land)
    (section,) = document().sections
    assert (round(section.page_width.mm), round(section.page_height.mm)) == millimetres


def test_a_save_that_is_stopped_or_fails_changes_nothing(fairground, tmp_path):
    make = game_papers(fairground, fairground.two_up, "Play")[0].make
    (path := tmp_path / "kept.docx").write_text("earlier")
    next(work := written(make(), path))
    work.close()
    assert path.read_text() == "earlier"
    with pytest.raises(InputError, match="its folder is not there"):
        finish(written(make(), tmp_path / "gone/paper.docx"))


@pytest.mark.parametrize("name", ["same-colour", "monty-hall", "three-clubs", "mystery-bag", "sweepstakes"])
def test_each_paper_holds_all_of_its_handouts_words(fairground, tmp_path, name):
    game = fairground.model_of((rules := preset(name)).game)
    game.adopt_rules(rules)
    for offer in game_papers(fairground, game, "Tally")[:3]:
        finish(written(paper := offer.make(), path := tmp_path / "paper.docx"))
        text = "".join(text_of(docx.Document(path).element).split())
        for content in (it for section in finish(paper.handout()).sections for it in section.contents):
            if isinstance(content, Exercise):
                assert "".join((content.text.lstrip("0123456789. ") + content.answer).split()) in text


def test_the_key_is_saved_from_the_preview_while_the_answers_stay_hidden(window, qtbot, tmp_path):
    window.fairground.custom.adopt_rules(preset("same-colour"))
    answers().set_hidden(True)
    dialog = preview(window, game_papers(window.fairground, window.fairground.custom, "Tally"))
    click(dialog, "Cut-outs")
    assert not [button for button in find_all(dialog, "Save for Word…") if button.isVisible()]
    click(dialog, "Answer key")
    click(dialog, "Save for Word…")
    chooser = window.findChild(QFileDialog)
    chooser.fileSelected.emit(str(tmp_path / "key"))
    chooser.reject()
    qtbot.waitUntil((tmp_path / "key.docx").exists, timeout=60_000)
    assert "7/15" in text_of(docx.Document(tmp_path / "key.docx").element)
    assert (answers().hidden, window.findChild(Preview)) == (True, dialog)


def test_the_preview_does_not_load_the_library():
    ask = "import sys, fairgames.ui.paper.preview; print('docx' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", ask], text=True).strip() == "False"
