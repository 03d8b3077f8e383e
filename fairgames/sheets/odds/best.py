"""Best, as something that a pupil can read: a sentence where it is one, and otherwise a picture or a table."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from fairgames.analysis.exact.custom.policies import best_policy
from fairgames.analysis.exact.custom.positions.decisions import Decisions
from fairgames.common.numbers import write_number
from fairgames.common.words import capitalized, isolated
from fairgames.common.work import Work
from fairgames.games.custom.counters import OTHER
from fairgames.games.custom.faces import Face
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.values import number_of
from fairgames.sheets.chart import Chart, Series
from fairgames.sheets.numbers import fine_money
from fairgames.sheets.odds.best_words import ANY, best_sentence, reading_name, value_label
from fairgames.sheets.odds.working import share
from fairgames.sheets.sheet import Cell, Listing, Picture
from fairgames.sheets.words.values import all_of, quoted

MOST_ROWS = 300
MOST_STEPS_TOLD = 6
MOST_LINES = 4
# A shorter table is easier to read than a picture of it.
FEW_ROWS = 20


class BestTold(NamedTuple):
    """Best in `words`, which are `whole` unless they send the reader to its `pictures` and `listings`."""

    words: str
    whole: bool = True
    pictures: Sequence[Picture] = ()
    listings: Sequence[Listing] = ()
    idle: bool = False
    """Whether no choice makes any difference."""


def tell_best(rules: CustomGame) -> Work[BestTold]:
    """Raises `TooLargeError`."""
    best = yield from best_policy(rules)
    tables = yield from best.decisions()
    told: dict[int, str] = {}
    pictures, listings, whole = [], [], len(tables) <= MOST_STEPS_TOLD
    for table in tables[:MOST_STEPS_TOLD]:
        name = "Best" if len(tables) == 1 else f"Best: {isolated(rules.steps[table.step].name)}"
        if not (sentence := (yield from best_sentence(rules, table))):
            chart = _turning_points(rules, table)
            pictures += [Picture(name, chart)] if chart else []
            listings.append((yield from _listing(rules, table, name, in_money=best.in_money)))
            sentence, whole = (
                f"it depends on {_grounds(rules, table)}: see the {'picture' if chart else 'table'}",
                False,
            )
        told[table.step] = sentence
    if whole and set(told.values()) <= {ANY}:
        return BestTold(f"{capitalized(ANY)}.", idle=True)
    if len(set(told.values())) == 1:
        words = [next(iter(told.values()))]
    else:
        words = [f"at {quoted(rules.steps[step].name)}, {sentence}" for step, sentence in told.items()]
    if len(tables) > MOST_STEPS_TOLD:
        words.append("for the later steps, ask the coach on Play")
    return BestTold(" ".join(f"{capitalized(each)}." for each in words), whole, pictures, listings)


def _grounds(rules: CustomGame, table: Decisions) -> str:
    names = [reading_name(rules, table, place) for place in _varying(table)]
    names += ["what was thrown"] if table.shown else []
    return all_of([*names, *([] if table.complete and names else ["what has been seen so far"])])


def _title(rules: CustomGame, table: Decisions, place: int) -> str:
    return capitalized(reading_name(rules, table, place).removeprefix("the "))


def _varying(table: Decisions) -> list[int]:
    return [place for place, column in enumerate(table.columns) if len(column.values) > 1]


def _listing(rules: CustomGame, table: Decisions, name: str, *, in_money: bool) -> Work[Listing]:
    places, rows = _varying(table), []
    wanted = np.flatnonzero(table.reached) if len(table.chosen) > MOST_ROWS else np.arange(len(table.chosen))
    order = np.lexsort([wanted, *(table.columns[place].codes[wanted] for place in reversed(places))])
    # A sample from all over a long table tells more than its first rows.
    for row in wanted[order][:: -(-max(1, len(wanted)) // MOST_ROWS)].tolist():
        cells = [
            Cell(value_label(it.values[it.codes[row]]), int(it.codes[row]))
            for it in map(table.columns.__getitem__, places)
        ]
        if table.shown:
            cells.append(_faces(table.shown.values[table.shown.codes[row]]))
        worth = table.worths(row)[option := int(table.chosen[row])]
        figure = Cell(fine_money(rules.currency, worth), worth, worth / 100) if in_money else share(worth)
        rows.append([*cells, _faces(table.options[option]), figure])
        yield
    titles = [_title(rules, table, place) for place in places]
    titles += ["Thrown", "Keep"] if table.shown else ["Choose"]
    notes = ["Where options are equally good, one is shown."] if table.tied.any() else []
    if len(rows) < len(table.chosen):
        notes.append(f"These are {write_number(len(rows))} of {write_number(len(table.chosen))} positions.")
    if not table.complete:
        notes.append("The choice also depends on what has been seen, which is not listed.")
    if len(rows) < len(table.chosen) or not table.complete:
        notes.append("The coach on Play knows them all.")
    worth_title = "Expected gain" if in_money else "Wins" if rules.players > 1 else "Probability"
    return Listing(name, [*titles, worth_title], rows, " ".join(notes), len(titles))


def _faces(faces: Sequence[Face]) -> Cell:
    text = " ".join(map(value_label, faces)) or "none"
    return Cell(text, text)


def _turning_points(rules: CustomGame, table: Decisions) -> Chart | None:
    """Where the choice first changes as one number rises, against a second, with a line for some values of a third."""
    places = _varying(table)
    numbers = {place: [number_of(value) for value in table.columns[place].values] for place in places}
    if not table.complete or table.shown or len(table.chosen) <= FEW_ROWS or len(places) not in (2, 3):
        return None
    if len(np.unique(table.chosen)) != 2 or any(None in each for each in numbers.values()):
        return None
    codes = {place: table.columns[place].codes for place in places}
    up = max(places, key=lambda place: _sway(table, place))
    across, *lined = sorted(set(places) - {up}, key=lambda place: table.readings[place].text.startswith(OTHER))
    first = int(np.bincount(table.chosen[codes[up] == 0]).argmax())
    changed, never = table.chosen != first, len(numbers[up])
    values = len(numbers[lined[0]]) if lined else 1
    series, cut_short = [], False
    for colour, value in enumerate(sorted({values * part // MOST_LINES for part in range(MOST_LINES)})):
        rows = changed & (codes[lined[0]] == value) if lined else changed
        least = np.full(len(numbers[across]), never)
        np.minimum.at(least, codes[across][rows], codes[up][rows])
        if len(found := np.flatnonzero(least < never)):
            cut_short |= bool(found[-1] < len(least) - 1)
            x = [float(numbers[across][it] or 0) for it in found]
            y = [float(numbers[up][it] or 0) for it in least[found]]
            name = f"{_title(rules, table, lined[0])} {value_label(numbers[lined[0]][value])}" if lined else ""
            # A line would bridge the places where the choice never changes.
            kind: Literal["line", "dots"] = "line" if found[-1] - found[0] + 1 == len(found) > 1 else "dots"
            series.append(Series(name, kind, x, y, colour))
    before, after = (value_label(table.options[it][0]) for it in (first, int(table.chosen[changed][0])))
    x_name, y_name = (_title(rules, table, place) for place in (across, up))
    note = f"past the end of a line, always {before}" if cut_short else ""
    title = f"Where Best first changes from {before} to {after}"
    return Chart(title, x_name, y_name, series, whole_x=True, x_note=note, y_reach=(0,)) if series else None


def _sway(table: Decisions, place: int) -> float:
    """How much of the choice this reading alone explains."""
    codes, other = table.columns[place].codes[table.reached], table.chosen[table.reached] != table.chosen.min()
    sizes = np.bincount(codes)
    return float((np.bincount(codes, other) ** 2 / np.maximum(sizes, 1)).sum())
