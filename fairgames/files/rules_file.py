"""Reads rules files of every format, and writes the newest."""

import re
from os import PathLike

from msgspec import to_builtins
from msgspec.structs import replace

from fairgames.common.errors import RulesError, at
from fairgames.common.money import DOLLARS
from fairgames.files.format import NEWEST_FORMAT, with_checked_format
from fairgames.files.rules.kinds import KINDS
from fairgames.files.tables import Table, load_table, read_table, shaped, write_table
from fairgames.games.rules import Rules
from fairgames.games.worksheet import AS_USUAL, WorksheetChoices


def load_rules(path: str | PathLike[str]) -> Rules:
    """Read a rules file, or raise `InputError` with the place and the cause."""
    return rules_from_table(load_table(path))


def read_rules(text: str) -> Rules:
    return rules_from_table(read_table(text))


def rules_from_table(table: Table, *, as_counted: bool = False) -> Rules:
    """`as_counted` is for the rules of plays or a tally, which keep the chances that their own release gave them."""
    table = dict(with_checked_format(table))
    if "stall" in table:
        # A stall's file is a game's too, but for what only its fair reads.
        table = {key: value for key, value in table.items() if key not in ("ran", "rota")}
    with at("worksheet"):
        choices = shaped(table.pop("worksheet", {}), WorksheetChoices)
        choices.check()
    rules = _game_from_table(table, as_counted=as_counted)
    return rules if choices == AS_USUAL else replace(rules, worksheet=choices)


def _game_from_table(table: Table, *, as_counted: bool) -> Rules:
    spelt = re.sub(r"[\W_]", "", str(table.get("game", ""))).lower()
    for kind in KINDS.values():
        if spelt == kind.game.replace("-", ""):
            if table.get("format") in (1, 2) and _has_names(table):
                from fairgames.files.released import read_released

                return read_released(table, kind.read, as_counted=as_counted)
            return kind.read(table)
    games = ", ".join(kind.game for kind in KINDS.values())
    raise RulesError(f"Name the game at the top of the file, as one of {games}.", "game")


def _has_names(table: Table) -> bool:
    """Whether it names faces of its own, which are all that formats 1 and 2 read differently."""
    stages = stages if isinstance(stages := table.get("stages"), list) else []
    return "pieces" in table or any(isinstance(stage, dict) and "contents" in stage for stage in stages)


def write_rules(rules: Rules) -> str:
    return write_table(rules_to_table(rules))


def rules_to_table(rules: Rules) -> Table:
    table: Table = {"format": NEWEST_FORMAT, "game": rules.game, "title": rules.title}
    if rules.currency != DOLLARS:
        table["currency"] = rules.currency.code
    table |= KINDS.of(rules).write(rules)
    return table if rules.worksheet == AS_USUAL else table | {"worksheet": to_builtins(rules.worksheet)}
