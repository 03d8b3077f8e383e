"""Handing a stall's rules to a Rules page, and taking them back."""

from msgspec.structs import replace

from fairgames.common.names import same_name
from fairgames.fair.currencies import stall_in
from fairgames.fair.kinds import game_of, stall_of
from fairgames.fair.settings import MOST_GOES
from fairgames.fair.stall import Stall, StallGame
from fairgames.games.custom.game import CustomGame


def with_game(stall: Stall, game: StallGame) -> Stall:
    """With rules that began as its `game_of`. Its own figures stay, and so does each prize that is still given."""
    if game == game_of(stall):
        return stall
    new = stall_in(stall_of(game), stall.currency)
    if isinstance(game, CustomGame):
        given = {same_name(name) for result in game.results for name, _ in result.prizes}
        price, items = new.price, tuple(item for item in new.items if item.key in given)
    else:
        # A sweepstakes knows only a prize's value, so what the stall pays for it stands until that is changed.
        own, before = {item.key: item for item in stall.items}, stall_of(stall.rules).items
        price, items = stall.price, tuple(own[item.key] if item in before else item for item in new.items)
    settings = replace(stall.settings, raffle=stall.settings.raffle and bool(new.tickets))
    if new.tickets != stall.tickets:
        settings = settings.within(new.tickets or MOST_GOES)
    return replace(stall, rules=new.rules, price=price, items=items, settings=settings)
