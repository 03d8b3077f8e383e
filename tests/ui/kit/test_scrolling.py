from PySide6.QtWidgets import QPlainTextEdit, QWidget

from fairgames.ui.kit.layout import bare, column, scroll_to
from fairgames.ui.kit.scrolling import scrolling
from tests.screen import settle


def test_the_whole_of_a_text_box_is_scrolled_into_sight_and_not_only_its_cursor(qtbot):
    above, box, below = QWidget(), QPlainTextEdit(), QWidget()
    for part, height in ((above, 600), (box, 150), (below, 600)):
        part.setFixedHeight(height)
    qtbot.addWidget(area := scrolling(bare(column(above, box, below))))
    area.resize(400, 300)
    area.show()
    settle()
    scroll_to(box)
    assert box.visibleRegion().boundingRect() == box.rect()
