"""Renaming counters wherever a reading or some values name them."""

import re
from collections.abc import Mapping

from fairgames.common.names import same_name
from fairgames.games.lists import outside_quotes


def rename_counters(text: str, names: Mapping[str, str]) -> str:
    """`names` has the new name of every counter by its key, the unchanged too, as one name may be part of another."""
    if not names:
        return text
    listed = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    pattern = re.compile(rf"(?<![^\W\d])(?<!\bat )(?:{listed})(?!\w| than\b)", re.IGNORECASE)
    return outside_quotes(text, lambda part: pattern.sub(lambda it: names.get(same_name(it[0]), it[0]), part))
