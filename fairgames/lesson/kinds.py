"""What a tally counts in each kind of game, with its probability. The Tally page needs no NumPy, so none is loaded."""

from collections.abc import Callable, Collection
from fractions import Fraction
from typing import Any, NamedTuple

from fairgames.analysis.exact.edge import MATCH_WAYS, ROLLS, odds_out_chance, prize_ways, win_chance
from fairgames.common.kind_table import KindTable
from fairgames.common.words import isolated
from fairgames.common.work import Work
from fairgames.games.chuck_a_luck import ChuckALuck
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.results import Ending
from fairgames.games.custom.strategies import RANDOM
from fairgames.games.faces import write_faces
from fairgames.games.kinds import ending_key, ending_of, prize_key
from fairgames.games.rules import Rules
from fairgames.games.sweepstakes import Sweepstakes
from fairgames.games.two_up import TwoUp
from fairgames.sheets.odds.solved import odds_or_none
from fairgames.sheets.words.rules import MATCH_RESULTS
from fairgames.sheets.words.stated import ending_label, is_won

# Of a result's many values, the likeliest this many are listed, and any that have been counted.
MOST_LISTED = 400


class TallyRow(NamedTuple):
    """A result as a tally lists it.

    `short` is its name under a bar, if the label is longer, and `value` the end of a label such as Total 7.
    """

    key: str
    label: str
    chance: Fraction | float | None = None
    short: str = ""
    value: str = ""


class Asked(NamedTuple):
    """Which rows of a tally are wanted. `counted` are keys that must have a row, however rare."""

    stage: int = 0
    counted: Collection[str] = ()
    hidden: bool = False


def sweepstakes_rows(rules: Sweepstakes, asked: Asked) -> Work[list[TallyRow]]:
    stage = min(asked.stage, len(rules.stages) - 1)
    won, rows = prize_ways(rules.stages[stage]), []
    outcomes = sum(ways for _, ways in won)
    for prize, ways in won:
        on = write_faces(rules.stages[stage].device, prize.on, "–") if prize else ""
        label = f"{isolated(on)}: {isolated(prize.name)}" if prize else "No prize"
        rows.append(TallyRow(prize_key(rules, stage, prize), label, Fraction(ways, outcomes), on))
        yield
    return rows


def chuck_a_luck_rows(rules: ChuckALuck, asked: Asked) -> Work[list[TallyRow]]:
    yield
    return [TallyRow(str(it), MATCH_RESULTS[it], Fraction(ways, ROLLS), str(it)) for it, ways in enumerate(MATCH_WAYS)]


def two_up_rows(rules: TwoUp, asked: Asked) -> Work[list[TallyRow]]:
    yield
    rows = [
        TallyRow("heads", "Won on heads", win_chance(rules), "Heads"),
        TallyRow("tails", "Lost on tails", win_chance(rules), "Tails"),
    ]
    if rules.odds_limit:
        rows.append(TallyRow("odds", "Lost on odds", odds_out_chance(rules), "Odds"))
    return rows


def custom_rows(game: CustomGame, asked: Asked) -> Work[list[TallyRow]]:
    # The values that split a result would tell what a secret piece holds.
    secret = asked.hidden and any(piece.secret for piece in game.pieces)
    if asked.hidden and game.has_choice:
        # Any value may come up in free play, and those that do under Best would tell what it does.
        game = game.under(RANDOM)
    needless = asked.hidden and not game.is_plain and not any(it.by and not it.wins for it in game.results)
    odds = None if secret or needless else (yield from odds_or_none(game.without_questions))
    # By endings that hold no money.
    chances = {Ending(ending.result, ending.value): chance for ending, chance in odds.endings.items()} if odds else {}
    likeliest = sorted(chances, key=lambda ending: -chances[ending])[:MOST_LISTED]
    # A result that cannot happen keeps its row, or the table would give that away.
    plain = [Ending(result.name) for result in game.results if not result.by]
    plain += [Ending(it.name, seat + 1) for it in game.results if it.wins for seat in range(game.players)]
    seen = filter(None, (ending_of(game, key) for key in asked.counted))
    endings = game.in_order(dict.fromkeys([*plain, *likeliest, *seen]))
    lone = len({ending.result for ending in endings}) == 1
    return [
        TallyRow(
            ending_key(game, ending),
            ending_label(game, ending),
            chances.get(ending, Fraction()) if odds else None,
            ending.value_label if lone and not is_won(game, ending) else "",
            ending.value_label,
        )
        for ending in endings
    ]


def sweepstakes_stages(rules: Sweepstakes) -> list[str]:
    return [f"Stage {number}: {stage.device.name}" for number, stage in enumerate(rules.stages, 1)]


class TallyKind(NamedTuple):
    """How one kind of game is tallied. Each function takes rules of that kind first."""

    rows: Callable[[Any, Asked], Work[list[TallyRow]]]
    stages: Callable[[Any], list[str]] = lambda rules: []
    estimated: Callable[[Any], bool] = lambda rules: False


KINDS: KindTable[TallyKind] = KindTable(
    {
        Sweepstakes: TallyKind(sweepstakes_rows, sweepstakes_stages),
        ChuckALuck: TallyKind(chuck_a_luck_rows),
        TwoUp: TallyKind(two_up_rows),
        CustomGame: TallyKind(custom_rows, estimated=lambda game: game.has_skill),
    }
)


def stage_names(rules: Rules) -> list[str]:
    """Of a game that is tallied one stage at a time."""
    return KINDS.of(rules).stages(rules)


def is_estimated(rules: Rules) -> bool:
    """Whether its chances rest on skill, and so are no theory."""
    return KINDS.of(rules).estimated(rules)


def chance_title(rules: Rules) -> str:
    return "Estimated probability" if is_estimated(rules) else "Theoretical probability"


def tally_rows(
    rules: Rules, stage: int = 0, counted: Collection[str] = (), *, hidden: bool = False
) -> Work[list[TallyRow]]:
    """With answers `hidden`, no row has its chance."""
    rows = yield from KINDS.of(rules).rows(rules, Asked(stage, counted, hidden))
    return [row._replace(chance=None) for row in rows] if hidden else rows
