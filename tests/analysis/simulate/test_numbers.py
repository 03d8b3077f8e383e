import operator
from fractions import Fraction

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from fairgames.analysis.simulate.numbers import Numbers, distinct, narrowed, work_out
from fairgames.games.custom.values import Values
from tests.custom_games import NUMBERS

OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": lambda a, b: Fraction(a, b) if b else None}
wholes = st.integers(-4, 4) | st.sampled_from([2**31, 2**62 - 1, -(2**62) + 1, 2**63, 10**15, -(10**30)])
numbers = wholes | st.builds(Fraction, wholes, wholes.filter(bool)) | st.none()
columns = st.lists(numbers, min_size=3, max_size=3)


@settings(max_examples=150, deadline=None, derandomize=True)
@given(columns, columns, st.sampled_from(list(OPERATIONS)), st.sampled_from(NUMBERS), wholes.filter(bool))
def test_arithmetic_is_exact_at_any_size(left, right, sign, values, divisor):
    found = work_out("/", work_out(sign, Numbers.of(left), Numbers.of(right)), Numbers.all(divisor, 3))
    wanted = [None if None in pair else OPERATIONS[sign](*pair) for pair in zip(left, right, strict=True)]
    wanted = [None if number is None else Fraction(number, divisor) for number in wanted]
    assert found.tolist() == found.lowest().tolist() == wanted
    for term in Values(values).terms:
        assert found.has(term).tolist() == [term.has(number or 0) for number in wanted]


@settings(max_examples=50, deadline=None, derandomize=True)
@given(st.lists(st.tuples(wholes, wholes, wholes), min_size=1, max_size=30))
def test_rows_are_told_apart_and_put_in_order(rows):
    firsts, codes = distinct([narrowed(column) for column in np.array(rows, object).T])
    assert [rows[first] for first in firsts] == sorted(set(rows))
    assert [rows[firsts[code]] for code in codes] == rows
