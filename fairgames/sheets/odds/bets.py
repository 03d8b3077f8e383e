"""What the sheets of both betting games say of one bet."""

from fractions import Fraction

from fairgames.common.money import Currency
from fairgames.sheets.numbers import Number, exact_money, full_percent, with_fraction
from fairgames.sheets.sheet import Fact

BET = 1_00


def house_edge_fact(edge: Number) -> Fact:
    return Fact("House edge", with_fraction(edge, full_percent(edge), 9))


def expected_value_fact(edge: Fraction, currency: Currency) -> Fact:
    text = exact_money(currency, -BET * edge, signed=True)
    return Fact("Expected value", text, f"Expected value of a bet of {currency.short(BET)}")


def sum_note(currency: Currency) -> str:
    return f"The sum is the expected value of a bet of {currency.short(BET)}. A fair game’s is zero."
