"""Games with choices, and playing them as a page does."""

from pathlib import Path

from fairgames.files.rules_file import load_rules, read_rules

CHOICES = Path(__file__).parents[2] / "files/choices"


def choice_game(name, *edits):
    """`edits` are pairs of a text in its file and another."""
    if not edits:
        return load_rules(CHOICES / f"{name}.toml")
    text = (CHOICES / f"{name}.toml").read_text()
    for old, new in edits:
        assert old in text
        text = text.replace(old, new)
    return read_rules(text)


def short_pig():
    return choice_game("pig", ("100", "12"), ("20", "6"))


def seated(fairground, rules, *seats):
    fairground.open_rules(choice_game(rules) if isinstance(rules, str) else rules)
    for player, seat in enumerate(seats):
        fairground.custom.set_seat(player, seat)
    return fairground.custom


def choose(model, *names):
    for name in names:
        assert name in model.offer.open
        model.choose(name)
        model.land()


def step(model):
    model.throw()
    model.land()


def finish_go(model):
    step(model)
    while not model.go.finished:
        step(model)
    return model.go
