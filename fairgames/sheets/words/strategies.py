"""A strategy in a sentence: `Hold when turn is 20 or more; otherwise roll.`"""

from fairgames.common.words import capitalized
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.strategies import BEST, StrategyLine
from fairgames.sheets.words.conditions import when_words
from fairgames.sheets.words.names import drawn_noun, naming_of
from fairgames.sheets.words.readings import is_range, terms_words
from fairgames.sheets.words.values import either, quoted

# Options that are orders as they stand.
_VERBS = ("roll", "hold", "stay", "switch", "swap", "stop", "stick", "twist", "hit", "stand", "spin", "flip", "fold")


def strategy_words(rules: CustomGame, name: str) -> str:
    """For any of the game's `strategy_names`."""
    if name == BEST:
        return f"Always choose so as to have {_aim(rules)}."
    asking = {place for place in rules.linked_steps if rules.steps[place].asks}
    told, settled, earlier = [], set[int](), set[int]()
    lines = rules.strategy_named(name).lines
    for number, line in enumerate(lines, 1):
        places = set(rules.steps_for(line))
        words = line_words(rules, line)
        if not line.when:
            settled |= places
            if any(places.intersection(rules.steps_for(later)) for later in lines[number:]):
                words += " if you can"
        told.append(f"otherwise {words}" if places & earlier else words)
        earlier |= places
    if len(lines) == 1 and not (lines[0].when or lines[0].step or asking - settled):
        return f"Always {told[0]}."
    if asking - settled and told and earlier <= settled:
        # Its own choices are never left to chance, so “otherwise” would mislead.
        return f"{capitalized('; '.join(told))}. Make any other choice at random."
    if asking - settled:
        told.append("otherwise choose at random" if told else "always choose at random")
    return f"{capitalized('; '.join(told))}." if told else ""


def line_words(rules: CustomGame, line: StrategyLine) -> str:
    """`hold when turn is 20 or more`."""
    places = rules.steps_for(line) or [0]
    place = max(places, key=lambda it: len(rules.thrown[it]))
    naming = naming_of(rules, place)._replace(fresh=False, choosing=False)
    values = line.choose
    listed = either(terms_words(values, line.compared, naming))
    if values.negated:
        listed = f"anything but {listed}"
    elif is_range(values):
        listed = f"a number from {listed}"
    if rules.steps[place].rethrow and naming.thrown:
        one = drawn_noun(naming.thrown[0])[0]
        same = line.compared and not values.negated and line.compared.letters == (values.text.upper(),)
        told = f"keep each {one} that {'matches' if same else 'shows' if one in ('die', 'coin') else 'is'} {listed}"
    else:
        told = listed.lower() if listed.lower() in _VERBS else f"choose {listed}"
    if line.when:
        told += f" when {when_words(line.when, naming)}"
    several = sum(step.asks for step in rules.steps) > 1
    return f"at {quoted(line.step)}, {told}" if line.step and several else told


def _aim(rules: CustomGame) -> str:
    if rules.players > 1:
        return "the best chance of winning"
    if rules.prize_costs:
        return "the dearest winnings, on average"
    if rules.aims_at_money:
        return "the highest expected gain"
    return f"the best chance of {quoted(rules.aim or next(iter(rules.result_named)))}"
