"""The sweepstakes: each stage of an entry is played once, and may win a prize."""

from typing import ClassVar, Self

from msgspec import Struct

from fairgames.common.errors import Nth, RulesError, at
from fairgames.common.money import DOLLARS, Currency
from fairgames.common.names import LONGEST_DETAIL, LONGEST_NAME, LONGEST_TITLE, check_text
from fairgames.common.numbers import write_number
from fairgames.games.chance import Stream
from fairgames.games.devices import Device, Outcome
from fairgames.games.size import check_sweepstakes_size
from fairgames.games.worksheet import AS_USUAL, WorksheetChoices

MOST_STAGES = 8
MOST_VALUE = 10_000_00


class Prize(Struct, frozen=True):
    """What the faces in `on` win. A multiplier is a quantity of it."""

    on: tuple[str, ...]
    name: str
    value: int
    detail: str = ""
    booby: bool = False
    cash: bool = False

    def __post_init__(self) -> None:
        with at("name"):
            check_text(self.name, LONGEST_NAME, advice="Longer wording goes in the detail.")
        with at("detail"):
            check_text(self.detail, LONGEST_DETAIL, needed=False)


class Stage(Struct, frozen=True):
    """A device and its prizes. A face that no prize names wins nothing."""

    device: Device
    prizes: tuple[Prize, ...]

    def __post_init__(self) -> None:
        faces = self.device.faces()
        taken: dict[str, int] = {}
        for number, prize in enumerate(self.prizes, 1):
            for face in prize.on:
                if face not in faces:
                    raise RulesError(f"“{face}” is not an outcome of this stage.", Nth("prize", number), "on")
                if taken.setdefault(face, number) != number:
                    cause = f"“{face}” already wins prize {taken[face]}. An outcome can win only one prize."
                    raise RulesError(cause, Nth("prize", number), "on")

    def win(self, outcome: Outcome) -> "Win":
        prize = next((prize for prize in self.prizes if outcome.face in prize.on), None)
        return Win(outcome, prize, self.device.kinds()[outcome.kind])


class Win(Struct, frozen=True):
    """What an outcome won: `quantity` of `prize`, or nothing."""

    outcome: Outcome
    prize: Prize | None
    quantity: int

    @property
    def value(self) -> int:
        return self.prize.value * self.quantity if self.prize else 0

    @property
    def booby(self) -> bool:
        return self.prize is not None and self.prize.booby


class Sweepstakes(Struct, frozen=True):
    """A sweepstakes' rules. `consolation` is the cash for 1, 2, 3… booby prizes."""

    game: ClassVar[str] = "sweepstakes"

    title: str
    stages: tuple[Stage, ...]
    consolation: tuple[int, ...] = ()
    currency: Currency = DOLLARS
    worksheet: WorksheetChoices = AS_USUAL

    def __post_init__(self) -> None:
        with at("title"):
            check_text(self.title, LONGEST_TITLE)
        if not 1 <= len(self.stages) <= MOST_STAGES:
            raise RulesError(
                f"A sweepstakes has 1 to {MOST_STAGES} stages, not {write_number(len(self.stages))}.", "stages"
            )
        for number, stage in enumerate(self.stages, 1):
            for place, prize in enumerate(stage.prizes, 1):
                # Rules are rebuilt at each keystroke, and naming the place costs more than the check.
                if not 0 <= prize.value <= MOST_VALUE:
                    with at(Nth("stage", number), Nth("prize", place), "value"):
                        self.currency.check(prize.value, 0, MOST_VALUE)
        with at("consolation"):
            if len(self.consolation) > MOST_STAGES:
                raise RulesError(f"An entry wins at most {MOST_STAGES} booby prizes, so list no more amounts.")
            for amount in self.consolation:
                self.currency.check(amount, 0, MOST_VALUE)
        check_sweepstakes_size(
            [
                {
                    (prize.value * times, prize.booby)
                    for prize in stage.prizes
                    for times in stage.device.kinds().values()
                }
                for stage in self.stages
            ]
        )

    def consolation_for(self, boobies: int) -> int:
        """A list that is too short repeats its last entry."""
        return self.consolation[min(boobies, len(self.consolation)) - 1] if boobies and self.consolation else 0


class Entry(Struct, frozen=True, gc=False):
    """One go at the sweepstakes, under the rules it was begun with. A stage not yet played has no outcome."""

    rules: Sweepstakes
    outcomes: tuple[Outcome | None, ...]

    @classmethod
    def new(cls, rules: Sweepstakes) -> Self:
        return cls(rules, (None,) * len(rules.stages))

    def play(self, stage: int, stream: Stream) -> "Entry":
        if self.outcomes[stage] is not None:
            raise ValueError(f"Stage {stage + 1} of this entry has been played.")
        outcome = self.rules.stages[stage].device.draw(stream)
        return Entry(self.rules, (*self.outcomes[:stage], outcome, *self.outcomes[stage + 1 :]))

    @property
    def wins(self) -> list[Win | None]:
        stages = zip(self.rules.stages, self.outcomes, strict=True)
        return [None if outcome is None else stage.win(outcome) for stage, outcome in stages]

    @property
    def played(self) -> int:
        return len(self.outcomes) - self.outcomes.count(None)

    @property
    def finished(self) -> bool:
        return None not in self.outcomes

    @property
    def total(self) -> int:
        """The Total Value, which leaves the consolation out."""
        return sum(win.value for win in self.wins if win)

    @property
    def boobies(self) -> int:
        return sum(win.booby for win in self.wins if win)

    @property
    def consolation(self) -> int:
        return self.rules.consolation_for(self.boobies) if self.finished else 0


def stage_streams(seed: int) -> list[Stream]:
    """A stream for each stage, so that the order of play makes no difference."""
    return [Stream(seed, f"{Sweepstakes.game}/{stage}") for stage in range(1, MOST_STAGES + 1)]
