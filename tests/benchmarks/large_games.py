"""Opening games at the format's limits, from a file and from the Library, and drawing many pieces.

The figures are given as in `window`.
"""

from functools import partial
from itertools import permutations, product

from msgspec.structs import replace

from fairgames.files.rules_file import rules_from_table, write_rules
from fairgames.games.custom import limits
from fairgames.games.custom.faces import read_contents
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.pieces import Piece
from fairgames.games.custom.readings import Reading
from fairgames.games.custom.results import Result
from fairgames.games.custom.steps import Condition, Rule, Step
from fairgames.games.custom.values import Values
from tests.benchmarks.rules_pages import ladder, sweepstakes
from tests.benchmarks.window import after, application, at_rest, shown, wait, watch
from tests.screen import go


def many_faces():
    each = limits.MOST_FACES
    faces = [read_contents(", ".join(f"{name} {number}" for number in range(each))) for name in ("red", "blue")]
    pieces = Piece("bag", "bag", faces[0]), Piece("spinner", "spinner", faces[1])
    step = Step("Throw", (("bag", 1), ("spinner", 1)), (Rule((), "Done"),))
    return CustomGame("Large", pieces, (step,), (Result("Done"),))


def many_results():
    results = tuple(Result(f"Prize {number}", number) for number in range(1, limits.MOST_RESULTS + 1))
    rules = [Rule((Condition(Reading("total"), Values(str(n))),), each.name) for n, each in enumerate(results[:-1], 1)]
    step = Step("Draw", (("ball", 1),), (*rules, Rule((), results[-1].name)))
    return CustomGame("Large", (Piece("ball", "bag", read_contents("1-1000")),), (step,), results, 1_00)


def many_conditions():
    when = tuple(
        Condition(Reading("total"), Values(f"not {number}")) for number in range(1, limits.MOST_CONDITIONS + 1)
    )
    step = Step("Draw", (("ball", 1),), (Rule(when, "Win"), Rule((), "Lose")))
    return CustomGame(
        "Large", (Piece("ball", "bag", read_contents("1-1000")),), (step,), (Result("Win"), Result("Lose"))
    )


def many_pieces():
    pieces = tuple(Piece(f"die {number}", "die") for number in range(1, limits.MOST_THROWN + 1))
    step = Step("Roll", tuple((piece.name, 1) for piece in pieces), (Rule((), "Done"),))
    return CustomGame("Large", pieces, (step,), (Result("Done"),))


def many_choices():
    """As many options, counters, jumps, strategies, lines, events and questions as a game may have."""
    counters = [f"pot{number}" for number in range(1, limits.MOST_COUNTERS)]
    jumps = {str(4 * number + 1): 4 * number + 3 for number in range(limits.MOST_JUMPS)}
    events = [f"Event {number}" for number in range(limits.MOST_EVENTS)]
    adding = [
        {"when": {"choice": number}, "set": {name: f"{name} + 1"}, "then": "Roll"}
        for number, name in enumerate(counters, 1)
    ]
    moving = [{"when": {"square": "10+"}, "then": "Home"}, {"set": {"square": "square + A"}, "then": "Which?"}]

    def strategy(shift):
        chosen = ((number + shift) % limits.MOST_OPTIONS + 1 for number in range(limits.MOST_STRATEGY_LINES))
        return [{"when": {"square": square}, "choose": option} for square, option in enumerate(chosen)]

    tables = {
        "format": 3,
        "game": "custom",
        "title": "Large",
        "pieces": {"die": {"kind": "die"}},
        "counters": {"square": {"track": limits.LONGEST_TRACK, "jumps": jumps}} | {name: {} for name in counters},
        "steps": [
            {"name": "Which?", "choose": f"1-{limits.MOST_OPTIONS}", "rules": [*adding, {"then": "Lost"}]},
            {"name": "Roll", "throw": {"die": 1}, "rules": moving},
        ],
        "results": {"Home": {}, "Lost": {}},
        "strategies": {f"Plan {number}": strategy(number) for number in range(limits.MOST_STRATEGIES)},
        "events": {event: {"when": {name: "1+"}} for event, name in zip(events, counters, strict=False)},
        "questions": [{"ask": one, "given": other} for one, other in permutations(events, 2)][: limits.MOST_QUESTIONS],
    }
    return rules_from_table(tables)


GAMES = {
    "100 steps": lambda: ladder(limits.MOST_STEPS),
    "10,000 faces": many_faces,
    "1,000 results": many_results,
    "20 strategies": many_choices,
    "100 conditions": many_conditions,
    "100 kinds of piece": many_pieces,
    "8,000 prizes": lambda: sweepstakes(8, 1_000),
}


def set_out(window):
    """For `done`: the page takes edits, and its chances have been worked out."""
    rested = None

    def done():
        nonlocal rested
        rested = rested or (at_rest(0.3) if window.panel.page().isEnabled() else None)
        return rested and rested()

    return done


def main(window, folder):
    fairground, ids = window.fairground, {}
    for tab, page in product(("Sweepstakes", "My games"), ("Rules", "Play")):
        go(window, tab, page)
    for name, make in GAMES.items():
        rules, path = replace(make(), title=name), folder / f"{name}.fairgames"
        path.write_text(write_rules(rules), "utf-8")
        wait(after(0.1))
        watch(f"{name}, from its file", partial(window.opener.open_files, [path]), at_rest(0.3))
        assert window.panel.game.rules == rules
        ids[name] = window.panel.game.game_id
        watch("  its Rules page", partial(window.panel.show_page, "Rules"), set_out(window))
        window.panel.show_page("Play")
    fairground.open_game("ready/craps")
    fairground.open_game("ready/sweepstakes")
    return ids


def from_library(window, ids):
    for name, game_id in ids.items():
        go(window, "My games", "Library")
        wait(at_rest())
        watch(f"{name}, from the Library", partial(window.fairground.open_game, game_id, "Play"), at_rest(0.3))


if __name__ == "__main__":
    with application() as folder:
        with shown(folder) as window:
            ids = main(window, folder)
        with shown(folder) as window:
            from_library(window, ids)
