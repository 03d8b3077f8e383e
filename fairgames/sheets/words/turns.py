"""What the Play page says of a game with choices or players: whose turn it is, and what has just happened."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from textwrap import shorten

from fairgames.common.numbers import list_separator, write_number
from fairgames.common.words import counted, isolated
from fairgames.games.custom.faces import Exact
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.go import Go, Visit
from fairgames.games.custom.notation import number_label
from fairgames.games.custom.results import Ending
from fairgames.sheets.words.custom import joined, throw_words
from fairgames.sheets.words.custom_play import HOW_TO_BEGIN, LONGEST_HOW, Standing, step_heading, won_words
from fairgames.sheets.words.goes import stop_words
from fairgames.sheets.words.values import full_stop

YOU = "You"
MOST_RESULTS = 4


def has_turns(rules: CustomGame) -> bool:
    """Whether a go is told by who does what, rather than throw by throw."""
    return rules.has_choice or rules.players > 1 or bool(rules.secrets)


def player_names(seats: Sequence[str]) -> list[str]:
    """A seat is empty for a person, and otherwise names the computer's strategy."""
    people = list(seats).count("")
    person, computer = people == 1, len(seats) - people == 1
    return [
        ("Computer" if computer else f"Computer {number}") if seat else YOU if person else f"Player {number}"
        for number, seat in enumerate(seats, 1)
    ]


def seat_words(rules: CustomGame, seat: str) -> str:
    if not seat:
        return "A person"
    return f"Computer: {isolated(seat)}" if rules.has_choice else "Computer"


def turn_standing(go: Go, seats: Sequence[str], step: int | None, *, doors: bool) -> Standing:
    """`step` is the one to speak of, or None if that is a secret."""
    rules, names = go.rules, player_names(seats)
    told, name = [move_words(go, names, doors=doors)], names[go.state.player]
    keeping = not go.finished and rules.steps[go.step].rethrow
    if go.ending:
        winner = winner_of(rules, go.ending)
        headline = isolated(go.ending.label)
        if winner is not None and rules.players > 1:
            headline = "You win!" if names[winner] == YOU else f"{names[winner]} wins"
        told += [stop_words(go.stopped)] if go.stopped else won_words(rules, go.ending)
        told += ["Click a door to play again."] if doors and not seats[0] else []
    elif rules.players > 1:
        headline = "Your turn" if name == YOU else f"{name}’s turn"
    elif keeping:
        headline = "Keep any?"
    elif step is None:
        headline = "Choose" if go.options else "Throw"
    else:
        headline = _question(rules, step) if rules.steps[step].choose else throw_words(rules, step)
    asks = step is not None and rules.steps[step].asks
    if keeping and not seats[go.state.player]:
        told.append("Click those to keep.")
    elif step is not None and asks and rules.players > 1 and not (go.finished or seats[go.state.player]):
        told.append(full_stop(_question(rules, step)))
    elif not (go.begun or go.finished):
        choosing = "Click a door." if doors else ""
        told.append(choosing if asks and not seats[go.state.player] else HOW_TO_BEGIN)
    return Standing("", headline, shorten(joined(told), LONGEST_HOW, placeholder="…"))


def rules_heading(go: Go, seats: Sequence[str], step: int | None) -> str:
    """Rules say “you”, so it names the player whom they mean."""
    if step is None:
        return "Which rules apply is a secret for now."
    name = player_names(seats)[go.visits[-1].player if go.finished and go.visits else go.state.player]
    heading = step_heading(go.rules, step)
    return heading if go.rules.players == 1 or name == YOU else f"{heading}  ·  {name}"


def race_standing(told: Standing, winner: Ending | None, goes: int) -> Standing:
    if not winner:
        return told
    after = f"The race took {counted(goes, 'go', 'goes')}. Go starts another."
    return told._replace(headline=f"{isolated(winner.label)} wins the race", detail=after)


def winner_of(rules: CustomGame, ending: Ending | None) -> int | None:
    """Counting from 0."""
    result = rules.result_named.get(ending.result) if ending else None
    return ending.value - 1 if ending and result and result.wins and isinstance(ending.value, int) else None


def last_move(go: Go) -> Sequence[Visit]:
    """The visits since the last throw or choice that could be seen, with the choice that asked for that throw."""
    secret = go.rules.secrets.throws
    acts = [place for place, visit in enumerate(go.visits) if not visit.automatic and visit.step not in secret]
    if len(acts) > 1:
        choice, throw = go.visits[acts[-2]], go.visits[acts[-1]]
        if not choice.shown and throw.option is None and choice.player == throw.player:
            return go.visits[acts[-2] :]
    return go.visits[acts[-1] :] if acts else ()


def choice_words(go: Go, names: Sequence[str]) -> str:
    """`Computer chose Roll…`, while the throw that it asked for is in the air."""
    for visit in last_move(go)[:1]:
        if visit.option is not None:
            return f"{names[visit.player]} {_chose(go.rules, visit.step, visit.option)}…"
    return ""


def move_words(go: Go, names: Sequence[str], *, doors: bool) -> str:
    """`Computer chose Roll and got 4.` Nothing in it is secret."""
    rules, visits = go.rules, last_move(go)
    if not visits:
        return ""
    done, told = [], []
    for visit in (visit for visit in visits if not visit.automatic and visit.step not in rules.secrets.throws):
        faces = list_separator().join(isolated(face.label) for face in go.faces(visit)) if visit.shown else ""
        if visit.option is not None:
            done.append(_chose(rules, visit.step, visit.option))
        if faces and doors:
            told.append(f"{'Door' if len(visit.shown) == 1 else 'Doors'} {faces} opened.")
        elif faces:
            done.append(f"got {faces}")
    if not rules.secrets:
        told += [_jump(before, visit.state.counters[slot]) for visit in visits for slot, before in visit.jumps]
    return " ".join([f"{names[visits[0].player]} {' and '.join(done)}.", *told] if done else told)


def results_line(rules: CustomGame, endings: Iterable[tuple[Ending, int]]) -> str:
    """`Prize 7 · Goat 3`, for a game with few results."""
    counts = Counter({result.name: 0 for result in rules.results})
    for ending, count in endings:
        counts[ending.result] += count
    if not 1 < len(counts) <= MOST_RESULTS:
        return ""
    return "  ·  ".join(f"{isolated(name)} {write_number(count)}" for name, count in counts.items())


def strategy_lines(rules: CustomGame, goes: Iterable[tuple[Sequence[str], Ending]]) -> list[str]:
    """`Switch: Prize in 5 of 7 goes`, from each go's ending and the strategies that its choices agreed with."""
    aim, played, won = rules.aim or rules.results[0].name, Counter[str](), Counter[str]()
    for names, ending in goes:
        played.update(names)
        won.update(names if ending.result == aim else ())
    return [
        f"{isolated(name)}: {isolated(aim)} in {write_number(won[name])} of {counted(played[name], 'go', 'goes')}"
        for name in [strategy.name for strategy in rules.strategies if played[strategy.name]][:MOST_RESULTS]
    ]


def _question(rules: CustomGame, step: int) -> str:
    name = rules.steps[step].name
    return "Choose" if re.fullmatch(r"Step [0-9]+", name) else isolated(name)


def _chose(rules: CustomGame, step: int, option: int) -> str:
    if options := rules.steps[step].options:
        return f"chose {isolated(options[option].label)}"
    return f"kept {write_number(option.bit_count()) if option else 'none'}"


def _jump(before: Exact, after: Exact) -> str:
    return f"{'Up' if after > before else 'Down'} from {number_label(before)} to {number_label(after)}!"
