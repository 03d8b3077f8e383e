"""Chuck-a-luck: pick a number, bet, and roll three dice."""

from collections.abc import Callable
from fractions import Fraction
from typing import ClassVar

from msgspec import Struct

from fairgames.common.errors import InputError, RulesError, at
from fairgames.common.money import DOLLARS, Currency
from fairgames.common.names import LONGEST_TITLE, check_text
from fairgames.common.numbers import check_count, read_number, write_number, write_numbers
from fairgames.games.chance import Stream
from fairgames.games.worksheet import AS_USUAL, WorksheetChoices

DICE = 3
SIDES = 6
LEAST_BET = 1
MOST_BET = 1_000_000_00
MOST_PAY = 1_000
FINEST_PAY = 10_000
MATCHES = ("one match", "two matches", "three matches")


class Roll(Struct, frozen=True, array_like=True, gc=False):
    """One bet. `won` is below zero for a loss."""

    pick: int
    bet: int
    dice: tuple[int, ...]
    won: int

    @property
    def matches(self) -> int:
        return self.dice.count(self.pick)

    def result_in(self, currency: Currency) -> str:
        amount = currency.write(abs(self.won))
        return f"Won {amount}" if self.matches else f"Lost {amount}"

    def told_in(self, currency: Currency) -> str:
        first, second, third = self.dice
        shown, amount = f"The dice show {first}, {second} and {third}", currency.write(abs(self.won))
        if self.matches:
            return f"{shown}: {MATCHES[self.matches - 1]} for your {self.pick}. You won {amount}."
        return f"{shown}: no match for your {self.pick}. You lost {amount}."


class ChuckALuck(Struct, frozen=True):
    """Chuck-a-luck's rules. `pays` are the odds to 1 for one, two and three matches."""

    game: ClassVar[str] = "chuck-a-luck"

    title: str
    pays: tuple[Fraction, ...]
    currency: Currency = DOLLARS
    worksheet: WorksheetChoices = AS_USUAL

    def __post_init__(self) -> None:
        with at("title"):
            check_text(self.title, LONGEST_TITLE)
        if len(self.pays) != DICE:
            raise RulesError(
                f"Give three pays, for one, two and three matches, not {write_number(len(self.pays))}.", "pays"
            )
        for matches, pay in zip(MATCHES, self.pays, strict=True):
            if not 0 <= pay <= MOST_PAY:
                raise RulesError(f"A pay must be from 0 to {write_number(MOST_PAY)}.", "pays", matches)
            if pay.denominator > FINEST_PAY:
                raise RulesError(
                    f"A pay is a fraction with at most {write_number(FINEST_PAY)} below the line.", "pays", matches
                )

    def gain(self, matches: int) -> Fraction:
        """The gain on a bet of 1, before any rounding."""
        return self.pays[matches - 1] if matches else Fraction(-1)

    def roll(self, pick: int, bet: int, stream: Stream) -> Roll:
        with at("pick"):
            check_count(pick, 1, SIDES)
        self.currency.check(bet, LEAST_BET, MOST_BET)
        dice = tuple(stream.below(SIDES) + 1 for _ in range(DICE))
        return Roll(pick, bet, dice, bet * self.gain(dice.count(pick)) // 1)


def read_pay(text: str, read: Callable[[str, str], Fraction] = read_number) -> Fraction:
    """Read `2`, `2.5`, `8/3` or `5:2`."""
    example = f"{write_numbers((2, 2.5))} or 8/3"
    above, line, below = text.replace(":", "/").replace(" to ", "/").partition("/")
    divisor = read(below, example) if line else 1
    if divisor == 0:
        raise InputError("A fraction cannot have zero below the line.")
    return read(above, example) / divisor


def dice_stream(seed: int) -> Stream:
    return Stream(seed, ChuckALuck.game)
