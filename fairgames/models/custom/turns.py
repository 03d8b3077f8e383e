"""What a person is offered next, and what follows from it without another click."""

from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from fairgames.common.order import natural_key
from fairgames.games.chance import Stream
from fairgames.games.custom.faces import Face
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.go import Go
from fairgames.games.custom.moves import advance, offered
from fairgames.games.custom.steps import NextStep


class Offer(NamedTuple):
    """The options of a `step` that stand before the player, and the names of those that are `open`."""

    step: int | None = None
    options: tuple[Face, ...] = ()
    open: frozenset[str] = frozenset()


def offer_at(go: Go) -> Offer:
    """Besides a choice that is due: the first of a go yet to begin, and the option that stands for a throw.

    So a door starts Monty Hall, and Roll makes the first roll of a turn of Pig.
    """
    rules = go.rules
    if go.finished or not rules.has_choice:
        return Offer()
    if options := rules.steps[go.step].options:
        on_offer = [options[place] for place in go.options]
        if go.step in rules.secrets.unsure:
            # Their order, or those left out, would tell which step this is.
            options = tuple(sorted(on_offer, key=lambda option: natural_key(option.name)))
        return Offer(go.step, options, frozenset(option.name for option in on_offer))
    if not go.begun and (first := _first_choice(rules, go.step)) is not None:
        return Offer(first, options := rules.steps[first].options, frozenset(option.name for option in options))
    return _throw_offers(rules).get(go.step, Offer())


def last_options(go: Go) -> tuple[Face, ...]:
    """Those of the latest choice, which stay in sight while what follows from it is thrown."""
    asked = next((visit.step for visit in reversed(go.visits) if visit.option is not None), None)
    return () if asked is None or asked in go.rules.secrets.unsure else go.rules.steps[asked].options


def step_in_sight(go: Go) -> int | None:
    """The step that the page speaks of: None if a player cannot tell, and a first choice for the secrets before it."""
    if go.finished:
        return next((visit.step for visit in reversed(go.visits) if not visit.automatic), go.step)
    if go.step in go.rules.secrets.unsure:
        return None
    first = None if go.begun else _first_choice(go.rules, go.step)
    return go.step if first is None else first


def throwing_option(go: Go) -> str | None:
    """The name of the one option that leads straight to a throw, for which a click on the pieces can stand."""
    offer = offer_at(go)
    names = [name for it in _throw_offers(go.rules).values() if it.step == offer.step for name in it.open & offer.open]
    return names[0] if len(names) == 1 else None


def dealt(go: Go, stream: Stream) -> Go:
    """After the secret throws that are due, in which there is nothing to see."""
    while not go.finished and go.rules.steps[go.step].secret:
        go = go.throw(stream)
    return go


def follows_on(go: Go) -> bool:
    """Whether the player has nothing to decide: there is one option, or the throw comes of their choice this turn."""
    if go.options:
        return len(go.options) == 1
    for visit in reversed(go.visits):
        if visit.player != go.state.player:
            break
        if visit.option is not None:
            return True
    return False


def _first_choice(rules: CustomGame, place: int) -> int | None:
    """The step that is sure to ask the first player for any of its options, after nothing but secret throws."""
    for _ in rules.steps:
        step = rules.steps[place]
        if step.choose and not step.only:
            return place
        thens = set(rules.thens[place] if step.falls_through else rules.thens[place][:-1])
        if not step.secret or any(rule.passes for rule in step.rules) or len(thens) > 1:
            break
        if not isinstance(then := thens.pop(), NextStep):
            break
        place = then.place
    return None


@lru_cache(maxsize=8)
def _throw_offers(rules: CustomGame) -> dict[int, Offer]:
    """By a throw's step: the option that does nothing but lead to it, where no other option of its step does so."""
    offers: dict[int, Offer] = {}
    for place, step in enumerate(() if rules.secrets else rules.steps):
        leads = {}
        before = replace(rules.start, step=place)
        for option in offered(rules, before) if step.choose and not _reads_faces(rules, place) else ():
            move = advance(rules, before, option=option)
            if not move.ending and not move.read and rules.steps[move.state.step].throw:
                leads[step.options[option].name] = move.state.step
                if len(leads) > 1:
                    break
        if len(leads) == 1:
            (thrown,) = leads.values()
            offers.setdefault(thrown, Offer(place, step.options, frozenset(leads)))
    return offers


def _reads_faces(rules: CustomGame, step: int) -> bool:
    return any(reading.reads_faces for reading in rules.readings(step))
