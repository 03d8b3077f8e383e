"""The plan that a stall was run with, which is kept once it has been counted up, so that later edits raise nothing."""

from msgspec.structs import replace

from fairgames.fair.rota import Rota
from fairgames.fair.settings import CountUp, Sign
from fairgames.fair.stall import Stall


def as_run(stall: Stall) -> Stall:
    """The stall that its count-up is set against."""
    if not stall.ran:
        return stall
    return replace(stall.ran, rules=replace(stall.ran.rules, title=stall.title)).set(count=stall.settings.count)


def keeping_the_day(before: Stall, after: Stall) -> Stall:
    """`after` an edit, with the plan from `before` it if the stall had been counted up by then."""
    if after.settings.count == CountUp():
        return replace(after, ran=None) if after.ran else after
    if before == after or (before.settings.count.takings is None and not before.ran) or _plan(before) == _plan(after):
        return after
    ran = after.ran or before.ran or _plan(before)
    return replace(after, ran=None if _plan(ran) == _plan(after) else ran)


def _plan(stall: Stall) -> Stall:
    """Only what bears on the money."""
    bare = replace(stall, rules=replace(stall.rules, title="As run"), ran=None, rota=Rota())
    return bare.set(sign=Sign(), count=CountUp(), target=0, float_coins=None)
