"""Which option a key means."""

from fairgames.models.custom.turns import Offer

DIGITS = tuple("123456789")


class OptionKeys:
    """A reader of keys. One that could begin several options, as 1 does 1 and 10, waits for the next."""

    def __init__(self) -> None:
        self._waiting = Offer(), ""

    def meant(self, offer: Offer, key: str) -> list[str]:
        """The names of the options that begin so; or, where none is a number, of the one in a digit's place."""
        if key in DIGITS[: len(offer.options)] and all(it.number is None for it in offer.options):
            return [offer.options[int(key) - 1].name]
        earlier = self._waiting[1] if self._waiting[0] == offer else ""
        for typed in (earlier + key.casefold(), key.casefold()):
            if names := [it.name for it in offer.options if it.label.casefold().startswith(typed)]:
                break
        self._waiting = offer, typed if len(names) > 1 else ""
        return names
