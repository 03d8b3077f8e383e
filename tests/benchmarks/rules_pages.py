"""How long an edit of a large game blocks the window, painting included, and how soon the chances follow.

Each block is given beside that of the same edit in a small game. Processor time is that of the GUI thread alone, and
so holds on a busy machine.
"""

from statistics import median
from time import perf_counter, thread_time

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtTest import QTest

from fairgames.files.presets import custom_names, preset
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.pieces import Piece
from fairgames.games.custom.readings import Reading
from fairgames.games.custom.results import Result
from fairgames.games.custom.steps import Condition, Rule, Step
from fairgames.games.custom.values import Values
from fairgames.games.devices import Wheel
from fairgames.games.sweepstakes import Prize, Stage, Sweepstakes
from tests.benchmarks.window import application, shown, wait
from tests.screen import click, find, go, settle


def sweepstakes(stages, prizes):
    listed = tuple(Prize((str(number),), f"Prize {number}", number % 20 * 5) for number in range(1, prizes + 1))
    return Sweepstakes("Large", (Stage(Wheel(1_000), listed),) * stages)


def ladder(steps):
    """Nine rules a step, the last of which leads to the next."""
    asked = [(Condition(Reading("total"), Values(str(total))),) for total in range(2, 10)]
    rules = [Rule(when, ("Win", "Lose")[place % 2]) for place, when in enumerate(asked)]
    listed = tuple(
        Step(f"Step {number}", (("die", 2),), (*rules, Rule((), f"Step {number % steps + 1}")))
        for number in range(1, steps + 1)
    )
    return CustomGame("Large", (Piece("die", "die"),), listed, (Result("Win", 2_00), Result("Lose")), 1_00)


def typing(name):
    def edit(page, turn):
        field = find(page, name)
        field.setFocus()
        field.selectAll()
        return lambda: QTest.keyClicks(field, str(2 + turn % 7))

    return edit


def block(page, edit):
    """The median and the longest of seven, in ms."""
    times = []
    for turn in range(7):
        act = edit(page, turn)
        QTest.qWait(150)
        start = thread_time()
        act()
        settle()
        settle()
        times.append(1e3 * (thread_time() - start))
    return median(times), max(times)


def compare(page, small, large, edits):
    found = {name: [] for name in edits}
    for rules in (small, large):
        page.model.adopt_rules(rules)
        wait(page.isEnabled)
        for name, edit in edits.items():
            found[name].append(block(page, edit))
    for name, ((base, _), (usual, longest)) in found.items():
        print(f"  {name}: {usual:.0f} ms, at most {longest:.0f}; {usual / base:.1f}× the small game's {base:.0f} ms")


def wait_for(checks):
    loop = QEventLoop()
    checks.changed.connect(loop.quit)
    while checks.slow or checks.busy:
        QTimer.singleShot(5, loop.quit)
        loop.exec()


def following(page, name):
    page.model.adopt_rules(preset(name))
    wait_for(page.checks)
    settle()
    start = perf_counter()
    find(page, "Result 1").insert("x")
    wait_for(page.checks)
    return 1e3 * (perf_counter() - start), name


def main():
    with application() as folder, shown(folder) as window:
        page = go(window, "Sweepstakes", "Rules")
        print("A sweepstakes of 8 stages with 1,000 prizes each")
        edits = {f"A key in {name}": typing(name) for name in ("Title", "Prize 1: value")}
        compare(page, sweepstakes(1, 2), sweepstakes(8, 1_000), edits)

        page = go(window, "My games", "Rules")
        print("A custom game of 100 steps and 900 rules")
        edits = {f"A key in {name}": typing(name) for name in ("Title", "Rule 1: values", "Result 1", "Step name")}
        edits["Another step"] = lambda page, turn: lambda: find(page, "Steps").setCurrentRow((turn + 1) % 2)
        edits["Undo"] = lambda page, turn: typing("Title")(page, turn)() or (lambda: click(page, "Undo"))
        compare(page, ladder(2), ladder(100), edits)

        print("Two-player Pig")
        edits = {f"A key in {name}": typing(name) for name in ("Title", "Rule 1: values", "Result 1", "Step name")}
        compare(page, ladder(2), preset("two-player-pig"), edits)

        waits = sorted(following(page, name) for name in custom_names())
        (usual, _), (longest, slowest) = waits[len(waits) // 2], waits[-1]
        print(f"Chances follow an edit of a ready-made game in {usual:.0f} ms, at most {longest:.0f} ({slowest})")


if __name__ == "__main__":
    main()
