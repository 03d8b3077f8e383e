"""What one pupil has typed and chosen for a project report."""

from msgspec import Struct

NO_EARLIER = "none"


class WriteUp(Struct, frozen=True):
    """The pupil's own part of a project report. `reasoning` is why the game was changed.

    `tally` is the ID of the tally that it was begun on. The other choices are empty until the pupil makes them: the
    `plays` that it is about, the `earlier` ones that they are compared with, and the `strategy` of its theory.
    """

    name: str = ""
    conclusion: str = ""
    prediction: str = ""
    reasoning: str = ""
    tally: str = ""
    plays: str = ""
    earlier: str = ""
    strategy: tuple[str, ...] = ()

    @property
    def is_blank(self) -> bool:
        return not (self.name + self.conclusion + self.prediction + self.reasoning).strip()

    @property
    def title(self) -> str:
        return self.name.strip() or "Report with no name"
