"""Where new stalls come from: the ready-made ones, and the games in the Library."""

from msgspec.structs import replace

from fairgames.fair.fair import Fair
from fairgames.fair.files.ready_stalls import ready_stall
from fairgames.fair.files.stall_figures import StallFigures
from fairgames.fair.kinds import STALLS, stall_of
from fairgames.fair.settings import CountUp
from fairgames.fair.stall import STALL_GAMES, Stall
from fairgames.games.sweepstakes import Sweepstakes
from fairgames.models.fair.sweepstakes_stall import StallModel
from fairgames.models.library.model import Game, Library


def ready_for(fair: Fair, name: str) -> Stall:
    """Its prizes cost what the fair already pays for them, so that they share packs."""
    stall = ready_stall(name, fair.currency)
    bought = {item.key: item for each in fair.stalls for item in each.items if item.cost is not None}
    items = (
        replace(item, cost=same.cost, pack=same.pack) if item.cost and (same := bought.get(item.key)) else item
        for item in stall.items
    )
    return replace(stall, items=tuple(items))


def stall_games(library: Library) -> list[Game]:
    return [game for game in library.games() if game.kind in STALL_GAMES]


def library_stall(library: Library, page: StallModel, game: Game) -> Stall:
    """In the game's own currency, and free unless a price was chosen. A sweepstakes brings its Stall page's figures."""
    rules = library.rules(game.id)
    if isinstance(rules, Sweepstakes):
        return (page.figures_of(game.id) or StallFigures()).stall(rules)
    # A stall that was played from its fair took its count-up along.
    return stall_of(rules).set(count=CountUp())


def has_amounts(stall: Stall) -> bool:
    """If not, its currency means nothing."""
    pays = STALLS.of(stall.rules).has_amounts(stall.rules)
    return bool(pays or stall.price or stall.settings.fixed_costs or any(item.cost for item in stall.items))
