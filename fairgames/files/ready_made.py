"""The ready-made games of the Library, by topic. A line sets the scene, and gives no answer away."""

from functools import cache

from msgspec import Struct

from fairgames.files.presets import preset_path
from fairgames.files.tables import load_table

FIRST_CUSTOM = "same-colour"
"""What My games starts on."""

# The Lolly tree preset is left out: it puts each lolly back, which no real tree does.
_TOPICS = {
    "Games to play": "monty-hall two-player-pig pig snakes-and-ladders higher-or-lower five-alike ring-of-dice "
    "pick-your-numbers random-walk galton-board",
    "One event": "heads-or-tails one-die unequal-spinner prime-spinner heart-or-picture mystery-bag suspect-die",
    "Two events": "two-coins horse-race doubles odd-or-even-product larger-of-two coin-and-die rock-paper-scissors "
    "three-coins flip-and-draw",
    "With or without replacement": "same-colour same-colour-put-back socks-in-the-dark at-least-one-ace "
    "short-straw five-cards lottery",
    "And, or, given": "way-to-school two-for-the-team tea-or-coffee three-clubs independent-or-not late-bus "
    "screening-test three-machines",
    "Expected value": "paid-by-the-spot big-prize-spinner mind-the-gap lucky-seven roulette wait-for-a-six "
    "sweepstakes duck-pond prize-wheel lucky-eighteen chuck-a-luck casino-chuck-a-luck",
    "Famous puzzles": "birthdays six-in-four double-six-in-24 nine-or-ten strange-dice unfinished-match "
    "coin-race craps two-up traditional-two-up",
}
# Format 1 has no place for a line.
_LINES = {
    "sweepstakes": "A coin, a die, a wheel and a card each win a prize. Their expected values add up.",
    "flip-and-draw": "A coin and a card, with a consolation for being unlucky twice.",
    "duck-pond": "Hook a duck, then roll two dice. What do the prizes cost for each player?",
    "prize-wheel": "A number chooses the prize, and a colour may double it.",
    "lucky-eighteen": "The total of three dice chooses the prize. Which totals can a stall afford to reward?",
    "chuck-a-luck": "Pick a number and roll three dice. It feels like an even bet: is it?",
    "casino-chuck-a-luck": "The same three dice with other pays. See what one change does to the expected value.",
    "two-up": "Bet on two coins until the money runs out. How long can it last?",
    "traditional-two-up": "Two coins, even bets and a target: the puzzle known as the gambler's ruin.",
}


class ReadyMade(Struct, frozen=True):
    """A game's entry in the Library, under the heading `topic`. `preset(name)` gives its rules, of this `kind`."""

    name: str
    topic: str
    title: str
    kind: str
    line: str


@cache
def ready_made() -> tuple[ReadyMade, ...]:
    """In the order to show. No game's rules are built or checked for this."""
    games = []
    for topic, names in _TOPICS.items():
        for name in names.split():
            table = load_table(preset_path(name))
            games.append(ReadyMade(name, topic, table["title"], table["game"], table.get("about") or _LINES[name]))
    return tuple(games)
