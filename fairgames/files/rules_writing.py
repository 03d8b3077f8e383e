"""Writes rules in the format that `rules_file` reads."""

import msgspec

from fairgames.files.rules_file import FORMAT
from fairgames.games.chuck_a_luck import ChuckALuck
from fairgames.games.devices import Bag, Card, Dice, Wheel
from fairgames.games.faces import write_faces
from fairgames.games.rules import Rules
from fairgames.games.sweepstakes import Stage, Sweepstakes

Table = dict[str, object]


def write_rules(rules: Rules) -> str:
    table: Table = {"format": FORMAT, "game": rules.game, "title": rules.title}
    if isinstance(rules, Sweepstakes):
        table |= _given(consolation=list(map(_amount, rules.consolation)), stages=list(map(_stage, rules.stages)))
    elif isinstance(rules, ChuckALuck):
        table["pays"] = [int(pay) if pay.denominator == 1 else str(pay) for pay in rules.pays]
    else:
        table |= _given(
            bankroll=_amount(rules.bankroll),
            stakes=list(map(_amount, rules.stakes)),
            odds_limit=rules.odds_limit,
            strategy=rules.strategy,
            target=rules.target and _amount(rules.target),
        )
    return msgspec.toml.encode(table).decode()


def _stage(stage: Stage) -> Table:
    device = stage.device
    table: Table = {"device": device.key}
    if isinstance(device, Dice):
        table |= {"count": device.count, "sides": device.sides}
    elif isinstance(device, Wheel):
        table |= _given(numbers=device.numbers, multipliers=dict(device.multipliers))
    elif isinstance(device, Card):
        table["multipliers"] = device.kinds()
    elif isinstance(device, Bag):
        table["contents"] = device.faces()
    table["prizes"] = [
        {"on": write_faces(device, prize.on), "name": prize.name, "value": _amount(prize.value)}
        | _given(detail=prize.detail, booby=prize.booby, cash=prize.cash)
        for prize in stage.prizes
    ]
    return table


def _amount(cents: int) -> int | float:
    return cents / 100 if cents % 100 else cents // 100


def _given(**values: object) -> Table:
    return {key: value for key, value in values.items() if value}
