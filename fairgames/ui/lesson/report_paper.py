"""A pupil's project report, as a paper."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from fairgames.common.words import isolated
from fairgames.common.work import Work
from fairgames.lesson.tally import Tally
from fairgames.models.lesson.write_ups import WriteUp, WriteUps
from fairgames.models.odds.strategy import stated_strategy
from fairgames.models.play.game import GameModel
from fairgames.models.window.fairground import Fairground
from fairgames.sheets.words.stated import with_strategy
from fairgames.ui.kit.answers import answers
from fairgames.ui.lesson.sections import section_blocks, stage_choice
from fairgames.ui.paper.blocks import Block, Title, today
from fairgames.ui.paper.forms import Blanks
from fairgames.ui.paper.options import DropDownOption, ParagraphOption, TextOption
from fairgames.ui.paper.paper import Paper
from fairgames.ui.pieces.kinds import picture_of

if TYPE_CHECKING:
    from fairgames.fair.sheets.report import Report

BY_HAND = "Leave empty to write by hand"


def project_paper(fairground: Fairground, game: GameModel[Any]) -> Paper:
    game.land()
    tallies = fairground.tallies[game]
    written = fairground.write_ups.of(game.game_id, tallies.tally.id)
    stage, _, options = stage_choice(tallies, game.rules)
    keep = partial(_keep, fairground.write_ups, game.game_id, tallies.tally.id)
    options += [
        TextOption("Name", written.name, lambda text: keep(name=text), BY_HAND),
        ParagraphOption("Conclusion", written.conclusion, lambda text: keep(conclusion=text), BY_HAND),
    ]
    # Goes that were counted under other rules say nothing about these.
    tally = tallies.tally if tallies.fits(tallies.tally) else Tally("", "-", game.rules)
    fitting = list(filter(tallies.fits, tallies.tallies))
    if len(fitting) > 1 or (fitting and not tally.id):
        ids = [each.id for each in fitting]
        tally = tally if tally.id else fitting[0]
        names = [each.name for each in fitting]
        options.append(
            DropDownOption("Real plays from", names, ids.index(tally.id), lambda at: tallies.choose(ids[at]))
        )
    stall = fairground.stall.reporting() if game is fairground.sweepstakes else None
    tally = tally.under(game.rules) or tally
    tally = replace(tally, rules=stated_strategy(game).of(tally.rules))
    blocks = _project_blocks(tally, stage, stall, written, answers().hidden)
    return Paper(f"{game.rules.title} project report", blocks, options=options, snug=True)


def _keep(write_ups: WriteUps, game_id: str, tally_id: str, **typed: str) -> None:
    write_ups.keep(game_id, replace(write_ups.of(game_id, tally_id), **typed), tally_id)


def _project_blocks(
    tally: Tally, stage: int, stall: "Work[Report] | None", written: WriteUp, hidden: bool
) -> Iterator[Block | None]:
    from fairgames.lesson.papers.report import project_report

    price = (yield from stall).plan.stall.price if stall else 0
    sections = yield from project_report(tally, stage, price, written.conclusion, hidden=hidden)
    yield Title(
        isolated(tally.rules.title), ", ".join(filter(None, ["Project report", with_strategy(tally.rules), today()]))
    )
    yield Blanks([("Name", 1, written.name.strip())])
    yield from section_blocks(sections, picture_of(tally.rules, hidden=hidden))
