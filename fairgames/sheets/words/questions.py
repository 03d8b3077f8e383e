"""A question in a textbook's notation, and in words."""

from collections.abc import Sequence

from fairgames.common.words import isolated, other_than
from fairgames.games.custom.expressions import And, Expression, Name, Not
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.questions import Question
from fairgames.games.custom.readings import Reading
from fairgames.sheets.words.readings import formula_symbols, reading_words
from fairgames.sheets.words.values import values_words


def symbols(expression: Expression, *, inside: bool = False) -> str:
    """`Ill ∩ Even′`."""
    if isinstance(expression, Name):
        return isolated(expression.name)
    if isinstance(expression, Not):
        operand = expression.operand
        one_word = isinstance(operand, Name) and " " not in operand.name
        return (symbols(operand) if one_word else f"({symbols(operand)})") + "\N{PRIME}"
    sign = " \N{INTERSECTION} " if isinstance(expression, And) else " \N{UNION} "
    text = sign.join(symbols(operand, inside=True) for operand in expression.operands)
    return f"({text})" if inside else text


def p_of(ask: Expression, given: Expression | None = None) -> str:
    """`P(Ill | Positive)`."""
    return f"P({symbols(ask)}{given_symbols(given)})"


def given_symbols(given: Expression | None) -> str:
    return f" | {symbols(given, inside=True)}" if given else ""


def notation(question: Question) -> str:
    """`P(Ill | Positive)`, or `E(total)`."""
    if question.mean:
        return f"E({_reading_symbols(question.mean)}{given_symbols(question.given)})"
    assert question.ask
    return p_of(question.ask, question.given)


def expression_words(expression: Expression, *, inside: bool = False) -> str:
    """`“Ill” and not “Even”`, `neither “Tea” nor “Coffee”`."""
    if isinstance(expression, Name):
        return f"“{isolated(expression.name)}”"
    if isinstance(expression, Not):
        operand = expression.operand
        if isinstance(operand, Name):
            return other_than(operand.name, expression_words(operand))
        if isinstance(operand, Not):
            return expression_words(operand.operand, inside=inside)
        parts = _operand_words(operand.operands)
        if isinstance(operand, And):
            text = f"not {'both' if len(parts) == 2 else 'all of'} {' and '.join(parts)}"
        else:
            text = f"neither {' nor '.join(parts)}"
    else:
        word = " and " if isinstance(expression, And) else " or "
        text = word.join(_operand_words(expression.operands))
    return f"({text})" if inside else text


def _operand_words(operands: Sequence[Expression]) -> list[str]:
    """A "not" before the last is bracketed, or it would seem to cover all that follows."""
    *earlier, last = operands
    return [*(_bracketed(each) for each in earlier), expression_words(last, inside=True)]


def _bracketed(expression: Expression) -> str:
    words = expression_words(expression)
    return words if isinstance(expression, Name) else f"({words})"


def in_words(question: Question, rules: CustomGame) -> str:
    """`the probability of “Ill” given “Positive”`, `the expected value of the total`."""
    given = f" given {expression_words(question.given)}" if question.given else ""
    if question.mean:
        return f"the expected value of {mean_words(question.mean, rules)}{given}"
    assert question.ask
    return f"the probability of {expression_words(question.ask)}{given}"


def mean_words(reading: Reading, rules: CustomGame) -> str:
    """For a reading at the end of a go."""
    words = reading_words(reading, max((rules.steps[step].size for step in rules.last_steps), default=1))
    return words if rules.one_throw or reading.traits.of_go else f"{words} on the last throw"


def _reading_symbols(reading: Reading) -> str:
    if reading.counted:
        return f"number showing {values_words(reading.counted)}"
    if reading.kind == "piece":
        return "number shown" if reading.places == (0,) else f"number on {reading.text}"
    return formula_symbols(reading) if reading.kind == "formula" else reading.shown
