"""Short ways to write and solve a game with counters or choices."""

from pathlib import Path

from fairgames.analysis.exact.custom.policies import best_policy
from fairgames.analysis.exact.custom.solve import solve_custom
from fairgames.common.work import finish
from fairgames.files.rules_file import read_rules

FILES = Path(__file__).parents[4] / "files" / "choices"
PIECES = 'coin = { kind = "coin" }, die = { kind = "die" }'


def from_file(name, *changes):
    """`changes` are pairs of old and new text."""
    text = (FILES / f"{name}.toml").read_text(encoding="utf-8")
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return read_rules(text)


def game(*steps, top="", counters="", pieces=PIECES, results="Win = {}, Lose = {}"):
    """A step is `Name: what it does; when -> then; when -> then with what it sets`."""
    tables = []
    for step in steps:
        name, _, rest = step.partition(":")
        does, *lines = rest.split(";")
        rules = []
        for when, _, after in (line.rpartition("->") for line in lines):
            then, _, more = after.partition(" with ")
            rules.append(f'{{ when = {{ {when} }}, then = "{then.strip()}" {more and f", {more}"} }}')
        tables.append(f'{{ name = "{name}", {does.strip() and f"{does},"} rules = [{", ".join(rules)}] }}')
    return read_rules(f"""
format = 3
game = "custom"
title = "Test"
counters = {{ {counters} }}
pieces = {{ {pieces} }}
steps = [{", ".join(tables)}]
results = {{ {results} }}
{top}
""")


def betting(start, goal, heads, tails, most):
    """Bet up to `most` on a coin, until the purse is empty or holds the goal."""
    return game(
        f'Bet: choose = "1-{most}", only = {{ choice = "at most purse" }}; Flip',
        'Flip: throw = { coin = 1 }; A = "heads" -> Check with set = { purse = "purse + choice" };'
        ' Check with set = { purse = "purse - choice" }',
        f'Check: ; purse = "{goal}+" -> Win; purse = 0 -> Lose; Bet',
        counters=f"purse = {{ start = {start} }}",
        pieces=f'coin = {{ kind = "coin", faces = {{ heads = {heads}, tails = {tails} }} }}',
    )


def odds(rules):
    return finish(solve_custom(rules))


def best(rules):
    return finish(best_policy(rules))
