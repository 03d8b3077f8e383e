"""A pupil's project report as a paper, and what they type and choose beside its preview."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from msgspec.structs import replace

from fairgames.common.errors import InputError
from fairgames.common.words import isolated
from fairgames.common.work import Work
from fairgames.games.custom.following import Names
from fairgames.games.custom.game import CustomGame
from fairgames.games.sweepstakes import Sweepstakes
from fairgames.lesson.papers.parts import Handout
from fairgames.lesson.tally import Tally
from fairgames.lesson.write_up import NO_EARLIER, WriteUp
from fairgames.models.lesson.open_report import OpenReport
from fairgames.models.play.game import GameModel
from fairgames.models.window.fairground import Fairground
from fairgames.sheets.words.stated import strategies_name
from fairgames.ui.kit.answers import answers
from fairgames.ui.lesson.sections import handout_blocks, stage_choice
from fairgames.ui.paper.blocks import today
from fairgames.ui.paper.options import ButtonOption, DropDownOption, Option, ParagraphOption, TextOption
from fairgames.ui.paper.paper import Paper

BY_HAND = "Leave empty to write by hand"
T = TypeVar("T")


def open_report(fairground: Fairground, game: GameModel[Any]) -> OpenReport:
    return OpenReport(fairground.tallies[game], fairground.write_ups)


def project_paper(fairground: Fairground, game: GameModel[Any], report: OpenReport | None = None) -> Paper:
    game.land()
    report = report or open_report(fairground, game)
    tallies = [_under(each, report.strategy) for each in (report.plays, report.earlier) if each]
    stage, _, stages = stage_choice(report.tallies, tallies[0].rules)
    handout = _handout(fairground, tallies, stage, report.write_up, answers().hidden)
    title = ", ".join(filter(None, [f"{game.rules.title} project report", report.write_up.name.strip()]))
    options = [*_whose(report), *_typed(report), *_about(report), *stages, *_removing(report)]
    subject = report.key, report.plays.id
    return Paper(title, handout_blocks(handout()), options=options, snug=True, subject=subject, handout=handout)


def _under(tally: Tally, strategy: Names) -> Tally:
    if isinstance(tally.rules, CustomGame):
        # An earlier version may not have had it, and then states its own.
        with suppress(InputError):
            return replace(tally, rules=tally.rules.under(strategy))
    return tally


def _choice(name: str, choices: dict[T, str], chosen: T, keep: Callable[[T], object]) -> list[Option]:
    """Nothing, unless there are two or more."""
    keys = list(choices)
    if len(keys) < 2:
        return []
    return [DropDownOption(name, list(choices.values()), keys.index(chosen), lambda place: keep(keys[place]))]


def _whose(report: OpenReport) -> list[Option]:
    names: dict[str | None, str] = {None: "A new pupil"}
    names |= {key: each.title for key, each in report.saved.items() if key != report.key or not report.is_new}
    return _choice("Report of", names, report.key if report.key in names else None, report.open)


def _typed(report: OpenReport) -> list[Option]:
    written, key = report.write_up, report.key

    def keep(field: str, text: str) -> None:
        # The last report's fields linger for a moment after another is opened.
        if report.key == key:
            report.change(**{field: text})

    options: list[Option] = [
        TextOption("Name", written.name, partial(keep, "name"), BY_HAND),
        ParagraphOption("Prediction", written.prediction, partial(keep, "prediction"), BY_HAND, 2),
    ]
    if report.earlier:
        options.append(ParagraphOption("Why I changed it", written.reasoning, partial(keep, "reasoning"), BY_HAND, 2))
    return [*options, ParagraphOption("Conclusion", written.conclusion, partial(keep, "conclusion"), BY_HAND, 4)]


def _about(report: OpenReport) -> list[Option]:
    def names(tallies: Sequence[Tally]) -> dict[str, str]:
        several = len(report.tallies.game.versions) > 1
        return {it.id: report.tallies.label(it) if several else it.name for it in tallies}

    earlier, first = report.earlier, names(report.earlier_plays) | {NO_EARLIER: "None"}
    strategies = {each: strategies_name(each) for each in report.strategies}
    return [
        *_choice("Real plays from", names(report.all_plays), report.plays.id, lambda it: report.change(plays=it)),
        *_choice("First game", first, earlier.id if earlier else NO_EARLIER, lambda it: report.change(earlier=it)),
        *_choice("Strategy", strategies, report.strategy, lambda it: report.change(strategy=it)),
    ]


def _removing(report: OpenReport) -> list[Option]:
    return [] if report.is_new else [ButtonOption("Remove this report", report.remove)]


def _handout(
    fairground: Fairground, tallies: Sequence[Tally], stage: int, written: WriteUp, hidden: bool
) -> Callable[[], Work[Handout]]:
    """The stalls are read now, and the rest is left to a job."""
    stalls = [
        fairground.stall.reporting_under(it.rules) if isinstance(it.rules, Sweepstakes) else None for it in tallies
    ]

    def work() -> Work[Handout]:
        from fairgames.lesson.papers.report import Trial, project_report

        trials = []
        for tally, stall in zip(tallies, stalls, strict=True):
            trials.append(Trial(tally, (yield from stall()).plan.stall.price if stall else 0))
        first, rules = trials[1] if len(trials) > 1 else None, tallies[0].rules
        sections = yield from project_report(trials[0], written, stage, first, hidden=hidden)
        blanks = [("Name", 1.0, written.name.strip())]
        return Handout(isolated(rules.title), f"Project report, {today()}", blanks, sections, rules, hidden)

    return work
