"""What the Play page says of a game with choices or players: whose turn it is, and what has just happened."""

from collections import Counter
from collections.abc import Iterable, Sequence
from textwrap import shorten

from fairgames.common.names import same_name
from fairgames.common.numbers import write_number
from fairgames.common.words import counted, isolated
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.go import Go
from fairgames.games.custom.results import Ending
from fairgames.sheets.words.custom import joined, throw_words
from fairgames.sheets.words.custom_play import LONGEST_HOW, Standing, how_to_begin, won_words
from fairgames.sheets.words.duels import duel_words
from fairgames.sheets.words.goes import stop_words
from fairgames.sheets.words.moves import move_words, picks
from fairgames.sheets.words.stated import ending_label, is_won
from fairgames.sheets.words.values import either, full_stop

YOU = "You"
MOST_RESULTS = 4
LONGEST_QUESTION = 36
_YOUR_RESULTS = {"win": "You win!", "lose": "You lose"}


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
        elif names == [YOU] and go.ending.value is None:
            headline = _YOUR_RESULTS.get(same_name(go.ending.result), headline)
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
    elif doors and not seats[0] and (switching := _stay_or_switch(go)):
        told.append(switching)
    elif not (go.begun or go.finished):
        if seats[go.state.player]:
            told.append("Press Go to begin.")
        elif doors and asks:
            told.append("Click a door, or type its number." if _doors_are_numbered(rules, step) else "Click a door.")
        elif not rules.has_choice:
            # A game with a choice has a button on the felt.
            told.append(how_to_begin(rules))
    return Standing("", headline, shorten(joined(told), LONGEST_HOW, placeholder="…"))


def ending_words(rules: CustomGame, ending: Ending, seats: Sequence[str]) -> str:
    """`Total 7`; or `You win`, if it is known who played."""
    if not (seats and is_won(rules, ending)):
        return ending_label(rules, ending)
    name = player_names(seats)[winner_of(rules, ending) or 0]
    several = sum(bool(result.wins) for result in rules.results) > 1
    return ("You win" if name == YOU else f"{name} wins") + (f": {ending.result}" if several else "")


def rules_heading(go: Go, seats: Sequence[str]) -> str:
    """Rules say “you”, so it names the player whom they mean."""
    name = player_names(seats)[go.visits[-1].player if go.finished and go.visits else go.state.player]
    return "Rules" if go.rules.players == 1 or name == YOU or duel_words(go.rules) else f"Rules  ·  {name}"


def go_nouns(rules: CustomGame) -> tuple[str, str]:
    """Where players take turns, a go would be taken for one of those."""
    return ("game", "games") if rules.players > 1 else ("go", "goes")


def race_standing(told: Standing, winner: Ending | None, goes: int, backed: Ending | None, *, begun: bool) -> Standing:
    if winner:
        headline = f"{isolated(winner.label)} wins the race"
        after = f"The race took {counted(goes, 'go', 'goes')}. Go starts another."
        if backed == winner:
            return told._replace(headline=f"{headline}!", detail=f"You picked the winner. {after}")
        return told._replace(
            headline=headline, detail=f"You picked {isolated(backed.label)}. {after}" if backed else after
        )
    if goes or begun:
        return told
    pick = f"You have picked {isolated(backed.label)}." if backed else "Click a horse to pick it."
    return told._replace(detail=f"{pick} Then press Go, or Run race.")


def races_line(won: Counter[Ending]) -> str:
    """`Races won: Horse 7 (3) · Horse 6 (1)`."""
    most = [f"{isolated(horse.label)} ({write_number(count)})" for horse, count in won.most_common(MOST_RESULTS)]
    rest = won.total() - sum(count for _, count in won.most_common(MOST_RESULTS))
    return "Races won: " + "  ·  ".join([*most, f"others ({write_number(rest)})"] if rest else most) if won else ""


def winner_of(rules: CustomGame, ending: Ending | None) -> int | None:
    """Counting from 0."""
    result = rules.result_named.get(ending.result) if ending else None
    return ending.value - 1 if ending and result and result.wins and isinstance(ending.value, int) else None


def results_line(rules: CustomGame, endings: Iterable[tuple[Ending, int]]) -> str:
    """`Prize 7 · Goat 3`, for a game with few results."""
    counts = Counter({result.name: 0 for result in rules.results})
    for ending, count in endings:
        counts[ending.result] += count
    if not 1 < len(counts) <= MOST_RESULTS:
        return ""
    return "  ·  ".join(f"{isolated(name)} {write_number(count)}" for name, count in counts.items())


def strategies_tell(rules: CustomGame) -> bool:
    """Whether a person's goes can be put down to strategies. Where a choice recurs, short goes would fit by luck."""
    return not any(step.asks and place in rules.later_steps[place] for place, step in enumerate(rules.steps))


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
    """The step's name, unless that is no more than a label, as `Pick` and `Step 2` are."""
    name = rules.steps[step].name
    if name.endswith("?") or sum(not word.isdigit() for word in name.split()) > 1:
        return isolated(name)
    return told if len(told := throw_words(rules, step)) <= LONGEST_QUESTION else "Choose"


def _doors_are_numbered(rules: CustomGame, step: int | None) -> bool:
    return step is not None and all(option.name.isdecimal() for option in rules.steps[step].options)


def _stay_or_switch(go: Go) -> str:
    options = go.rules.steps[go.step].options
    labels = {options[it].name: isolated(options[it].label) for it in go.options if options}
    if len(labels) < 2 or not (picked := picks(go)) or picked[-1] not in labels:
        return ""
    stay, others = labels.pop(picked[-1]), sorted(labels.values())
    return f"Click {stay} to stay, or {either(others) if len(others) < MOST_RESULTS else 'another'} to switch."
