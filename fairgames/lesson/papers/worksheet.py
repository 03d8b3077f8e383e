"""A worksheet for any game: the questions that suit it, as the teacher has arranged them. Its key answers them."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from fairgames.common.words import capitalized, isolated
from fairgames.common.work import Work
from fairgames.games.rules import Rules
from fairgames.games.worksheet import LEVELS, WorksheetChoices
from fairgames.lesson.kinds import stage_names
from fairgames.lesson.papers.arranging import Offered, arranged, game_digest
from fairgames.lesson.papers.parts import Content, Exercise, Handout, Opening, Prose, Section
from fairgames.lesson.papers.second_sheet import second_game
from fairgames.lesson.papers.tasks import asked, chances, money, playing, spaces, strategies, throws
from fairgames.lesson.papers.tasks.length import trimmed
from fairgames.lesson.papers.tasks.study import Study, study_of
from fairgames.lesson.papers.tasks.task import FROM_CORE, NO_LEVEL, Setting, Task, heading, sheet_name
from fairgames.sheets.odds.custom_verdict import rules_cautions
from fairgames.sheets.words.custom import setting_words

MANY = 6
OTHER_GAME = "This sheet’s game has other numbers than Sheet A’s, so do not put the two sheets’ goes together."
_BLANKS = ("Name", 5, ""), ("Class", 2, ""), ("Date", 2.5, "")


def worksheet(rules: Rules, setting: Setting, *, key: bool, edition: int = 1) -> Work[Handout]:
    """Without `key` it holds no answer and no secret, whether or not the answers are hidden."""
    study = yield from _study(rules, setting, key=key)
    tasks = yield from usual_tasks(rules, setting)
    if key:
        answered = {task.id: task for task in (yield from _tasks(study))}
        tasks = [replace(answered[task.id], levels=task.levels) for task in tasks]
    offered = arranged(tasks, rules.worksheet, setting, game_digest(rules, setting))
    opening = _opening(study)
    if key and setting.second and second_game(rules) != rules:
        opening.append(Prose(OTHER_GAME, strong=True))
    sections = [Section("The game", opening), *_sections(offered, rules.worksheet, key=key)]
    stages = stage_names(rules)
    stage = setting.stage if len(stages) > 1 else None
    # A pupil need not be told which level they were given.
    beneath = ["Answer key", capitalized(setting.level)] if key else ["Worksheet"]
    beneath += [sheet_name(setting, edition), *([] if stage is None else [stages[stage]])]
    blanks = () if key else _BLANKS
    return Handout(isolated(rules.title), " · ".join(beneath), blanks, sections, study.rules, not key, stage)


def usual_tasks(rules: Rules, setting: Setting) -> Work[list[Task]]:
    """All that suit the game, at any level, in their usual order."""
    study = yield from _study(rules, setting, key=False)
    return trimmed((yield from _tasks(study)), _opening(study), setting.level)


def _study(rules: Rules, setting: Setting, *, key: bool) -> Work[Study]:
    return study_of(second_game(rules) if setting.second else rules, setting, key=key)


def _opening(study: Study) -> list[Content]:
    game, how = study.game, study.shown.how
    if game and (piece := asked.surveyed(game)) and not game.price and (facts := asked.survey_facts(piece)):
        how = [facts if paragraph == setting_words(game) else paragraph for paragraph in how]
    # The lesson is under one strategy, and the worksheet compares several.
    told: list[Content] = [Opening(how, rules_cautions(game) if game and game.has_choice else study.shown.caution)]
    if game:
        told += [*(strategies.strategies_told(game) if game.has_choice else ()), *asked.events_told(game)]
    return told


def _tasks(study: Study) -> Work[list[Task]]:
    game, lesson = study.game, study.lesson
    own = yield from asked.asked_tasks(study)
    if game and game.has_choice:
        tasks = yield from strategies.strategy_tasks(study)
        place = next(place for place, task in enumerate(tasks) if task.id == heading("think", "").id)
        return [*tasks[:place], *own, *tasks[place:]]
    survey = bool(game and own and asked.surveyed(game))
    # With its own questions and a long tally too, a sheet would run to a third side.
    played = NO_LEVEL if survey or (len(own) > MANY and len(lesson.cases) > MANY and study.workable) else LEVELS
    tasks = [heading("play", "Predict, then play"), *playing.predict_and_play(study, played)]
    if study.workable:
        tasks.append(heading("theory", "Once the secret is out" if lesson.secret else "Work it out"))
        space = [] if survey else list(spaces.space_tasks(study))
        # The game's own questions take the table's place.
        answerable = any(study.level in task.levels for task in own)
        table = NO_LEVEL if survey or (answerable and not lesson.stakes) else LEVELS
        tasks += [*space, chances.probabilities(study, table, pictured=any(it.levels for it in space)), *own]
        tasks += [] if survey else chances.one_probability(study, own)
        tasks += [replace(it, levels=NO_LEVEL) if survey else it for it in chances.using_them(study)]
    else:
        tasks += [*playing.estimating(study), heading("theory", "Work it out")]
        tasks += [*(yield from throws.first_throw(study)), *spaces.space_tasks(study)]
        tasks += [*(yield from throws.by_method(study)), *own]
    tasks += [*money.money_tasks(study), heading("think", "Think about it"), *(yield from throws.put_back(study))]
    for number, trap in enumerate(lesson.exercises, 1):
        tasks.append(Task(f"mistake {number}", trap.text, trap.answer, trap.lines, levels=FROM_CORE))
    return [*tasks, *playing.reflecting(study, played), *([] if own and not lesson.stakes else money.redesign(study))]


def _sections(offered: Sequence[Offered], choices: WorksheetChoices, *, key: bool) -> Iterator[Section]:
    """Here, and nowhere else, the questions lose their answers for the pupils' copy."""
    number, title, contents = 0, "", list[Content]()
    for task in (it.task for it in offered if it.ticked and it.task.text.strip()):
        if task.heading:
            yield from [Section(title, contents)] if contents else []
            title, contents = task.text, []
            continue
        number, choice = number + 1, choices.of(task.id)
        text = f"{number}. " + "\n".join(map(isolated, task.text.strip().split("\n")))
        answer = task.answer if key else ""
        lines = (0 if task.figures else 1) if key else task.lines
        contents += [Exercise(text, answer, lines, exact=choice.lines is not None), *task.figures]
    yield from [Section(title, contents)] if contents else []
