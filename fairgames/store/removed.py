"""The saved notes of what is in Recently removed."""

from typing import Literal

from msgspec import Struct

from fairgames.store.records import Records

Kind = Literal["game", "tally", "report", "fair", "list"]


class Removal(Struct, frozen=True):
    """A thing that was removed `when`, in seconds since 1970. `key` is its ID among those of its `kind`.

    `kept` is whatever its model needs to bring it back. A tally or report has the ID and kind of its `game`.
    """

    kind: Kind
    key: str
    name: str
    when: float = 0
    kept: str = ""
    game: str = ""
    game_kind: str = ""

    @property
    def id(self) -> str:
        return f"{self.kind}/{self.game}/{self.key}"


REMOVALS: Records[Removal] = Records("removed", Removal, "thing in Recently removed")
