import weakref
from itertools import pairwise

import pytest
from PySide6.QtCore import QObject

from fairgames.models.kit.undo import Change, UndoStack


class Box(QObject):
    def __init__(self):
        super().__init__()
        self.stack, self.value, self.steps = UndoStack(self), 0, []

    def enter(self, *values, field="price"):
        for before, after in pairwise((self.value, *values)):
            step = Change("change", lambda _, new: setattr(self, "value", new), before, after, field)
            self.steps.append(weakref.ref(step))
            self.stack.push(step)


@pytest.fixture
def box(gui):
    return Box()


def test_a_run_of_typing_is_one_step_and_its_keys_are_let_go(box, qtbot):
    box.enter(1)
    with qtbot.waitSignal(box.stack.indexChanged):
        box.enter(12, 123)
    assert (box.value, box.stack.count(), [step() is None for step in box.steps]) == (123, 1, [False, True, True])
    box.stack.undo()
    assert box.value == 0
    box.stack.redo()
    assert box.value == 123


def test_typing_that_ends_where_it_began_leaves_no_step(box):
    box.enter(5, field="stake")
    box.enter(1, 12, 5)
    assert (box.value, box.stack.count(), box.stack.canRedo()) == (5, 1, False)


def test_other_changes_are_steps_of_their_own_and_end_what_could_be_redone(box):
    box.enter(1)
    box.enter(2, 3, field=None)
    assert box.stack.count() == 3
    box.stack.setIndex(1)
    box.enter(7)
    assert (box.value, box.stack.canRedo()) == (7, False)
