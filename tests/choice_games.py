"""Seeded random games with counters, choices, players and secrets, small enough to solve by brute force.

`choice_game(7)` is always the same game, and `choice_game_text(7)` is its file.
"""

from contextlib import suppress
from functools import cache
from random import Random

from msgspec import toml

from fairgames.common.errors import InputError
from fairgames.files.rules_file import read_rules

FACES = [[1, 2], [1, 2], [1, 2, 3], [1, 2, 3], [0, 1, 1], [-1, 2], {"1": 1, "2": 3}, [0.5, 1], [1, 2, "red"]]
OPTIONS = [["Left", "Right"], ["Left", "Right"], [1, 2], [1, 2], [2, 1], [1, 2, 3], [0, 0.5], ["Left", 2]]
NUMBERS = ["1", "2", "2+", "3+", "odd", "even", "not 1", "at most 1", "1-2", "less than 1.5", "prime", "multiple of 2"]
NAMING = ["{}", "{}", "not {}", "more than {}", "at most {}", "{}+", "1 to {}", "{}, 3", "multiple of {}"]
FORMULAS = ["{} + {}", "{} + {}", "{} - {}", "{} * {}", "{} / {}", "{} / 2 + {}"]
OF_THROWS = ["A", "A", "total", "total", "highest", "alike", "count 1"]
MOST_THROWS = 3


def choice_game(seed, **features):
    return read_rules(choice_game_text(seed, **features))


@cache
def choice_game_text(seed, *, players=None, secrets=None, circles=False, questions=True):
    """`players` and `secrets` are random if not given. With `circles` a go may last for ever, but has few states."""
    random = Random(seed)
    players = players or random.choice([1, 1, 2, 2, 3])
    secrets = not circles and random.random() < 0.4 if secrets is None else secrets
    while True:
        with suppress(InputError):
            text = toml.encode(_Maker(random, players, secrets, circles).game(questions)).decode()
            if (rules := read_rules(text)).has_choice and len(rules.linked_steps) == len(rules.steps):
                return text


class _Maker:
    """One try at a game's file, which the rules may refuse."""

    def __init__(self, random, players, secrets, circles):
        self.random, self.pick, self.players, self.secrets, self.circles = (
            random,
            random.choice,
            players,
            secrets,
            circles,
        )
        self.counters = {name: self.counter() for name in ["pot", "mark", "lap"][: self.pick([1, 2, 2, 3 - circles])]}
        self.names = [*self.counters, *(f"other {name}" for name, it in self.counters.items() if it.get("each"))]
        # Most rules that read a secret give it away.
        self.hidden, self.discreet = [], self.maybe(0.75)
        self.options = self.pick(OPTIONS)

    def maybe(self, chance):
        return self.random.random() < chance

    def counter(self):
        counter = {"start": self.pick([0, 0, 1, 1, 2, 0.5]), "each": self.players > 1 and self.maybe(0.5)}
        return counter | ({"track": 5, "jumps": {"2": 4, "3": 0}} if self.maybe(0.2) else {})

    def game(self, questions):
        kinds = [
            self.pick(["throw", "throw", "choose", "choose", "rethrow", "rules"]) for _ in range(self.pick([2, 3, 4]))
        ]
        kinds = (["secret"] if self.secrets else ["throw"] if self.maybe(0.7) else []) + kinds[: 4 - self.circles]
        if self.secrets and self.maybe(0.8):
            kinds[-1] = "choose"
            self.options = self.pick([[1, 2], [2, 1], [1, 2, 3], [1, 2, 3]])
        self.steps = [f"Step {place + 1}" for place in range(len(kinds))]
        self.kinds, self.results = kinds, self.some_results()
        game = {"format": 3, "game": "custom", "title": "A random game", "players": self.players}
        game |= {"price": self.pick([0, 1]) if self.money else 0, "counters": self.counters, "results": self.results}
        game |= {"pieces": {"one": self.piece(), "two": self.piece()}, "steps": list(map(self.step, range(len(kinds))))}
        if self.players == 1 and self.maybe(0.2):
            game["aim"] = self.pick(list(self.results))
        asking = [place for place, kind in enumerate(kinds) if kind in ("choose", "rethrow")]
        if asking:
            game["strategies"] = {name: [self.line(game, self.pick(asking)) for _ in "12"] for name in ("Bold", "Shy")}
        return game | (self.questions() if questions else {})

    def some_results(self):
        self.money = self.players == 1 and self.maybe(0.5)
        if self.players > 1:
            results = {"Winner": {"wins": "player"}, "Gift": {"wins": "other"}, "Draw": {}}
        else:
            results = {
                name: {"pays": self.pick([0, 1, 2, 3, -1])} if self.money else {} for name in ("Win", "Lose", "Draw")
            }
        if self.maybe(0.4):
            by = self.pick([*self.names, "choice", "A", "pot / 3", "pot + score"][: -1 if self.circles else None])
            results["Part"] = {"by": by} | ({"each": self.pick([1, 0.25, -1])} if self.money else {})
        return results

    def piece(self):
        if self.maybe(0.25) and not self.circles:
            return {"kind": "bag", "faces": self.pick([[1, 2, 3], [1, 1, 2], {"1": 2, "2": 2}])}
        return {"kind": self.pick(["die", "spinner"]), "faces": self.pick(FACES)}

    def step(self, place):
        kind, step = self.kinds[place], {"name": self.steps[place]}
        if kind in ("throw", "secret"):
            step["throw"] = (
                {"one": 1}
                if self.circles and self.maybe(0.5)
                else self.pick([{"one": 1}, {"one": 1}, {"two": 1}, {"one": 2}, {"one": 1, "two": 1}])
            )
            if self.maybe(0.5 if self.hidden else 0.25):
                step["only"] = {self.pick(["A", "total"]): self.values(self.names)}
        elif kind == "choose":
            step["choose"] = self.options if self.maybe(0.8) else self.pick(OPTIONS)
            if self.maybe(0.25):
                step["only"] = {
                    "choice": self.pick(["not {}", "at most {}", "{}+"]).format(self.pick(self.known(place)))
                }
        step |= {"secret": True} if kind == "secret" or (kind == "throw" and self.secrets and self.maybe(0.15)) else {}
        step |= {"rethrow": True} if kind == "rethrow" else {}
        if self.maybe(0.15) and not self.circles:
            step["add"] = self.number(place)
        guess = self.secrets and kind == "choose" and place == len(self.steps) - 1
        step = {"name": step["name"], "choose": self.options} if guess else step
        whens = [self.when(place, step) for _ in range(self.pick([0, 1, 1, 2] if kind != "choose" else [1, 1, 2]))]
        step["rules"] = [self.rule(place, when) for when in whens + [{}] * (not whens or self.maybe(0.9))]
        if self.circles and kind == "choose" and self.maybe(0.6):
            step["rules"][0]["then"] = self.pick(list(self.results))
        if place == len(self.steps) - 1 and len(step["rules"]) > 1:
            # So that choices matter.
            first, second = self.random.sample(list(self.results)[:2], 2)
            step["rules"][0]["then"], step["rules"][-1]["then"] = (
                first,
                self.pick(self.steps) if self.circles else second,
            )
        if step.get("secret"):
            for rule in step["rules"]:
                rule["set"] = rule.get("set", {}) | {"pot": self.pick(["A", "A", "A", "highest", "total"])}
            self.hidden += [*(name for rule in step["rules"] for name in rule["set"]), "pot"]
        if not self.circles and any(rule["then"] in self.steps[: place + 1] for rule in step["rules"]):
            step["rules"].insert(0, {"when": {"throws": f"{MOST_THROWS}+"}, "then": self.pick(list(self.results))})
        return step

    def rule(self, place, when):
        """The last goes on to the next step. Without `circles`, only a step that throws leads back."""
        following, back = self.steps[place + 1 : place + 3], self.steps[: place + 1]
        if not self.circles and self.kinds[place] in ("choose", "rules"):
            back = []
        if following and (not when or self.maybe(0.4 if self.circles else 0.75)):
            then = self.pick(following if when else following[:1])
        else:
            then = self.pick(back if back and self.maybe(0.4 if self.circles else 0.2) else list(self.results))
        sets = {self.pick(self.names): self.number(place) for _ in range(self.pick([0, 1, 1, 2]))}
        if "pot" in sets and self.hidden and self.maybe(0.8):
            del sets["pot"]
        rule = {"when": when, "set": sets, "next": self.players > 1 and self.maybe(0.5), "then": then}
        return {key: value for key, value in rule.items() if value}

    def known(self, place):
        """What can be read at a step."""
        before = self.kinds[: place + 1]
        chosen = ["choice"] * 2 if "choose" in before and not isinstance(self.options[-1], str) else []
        if self.hidden and place and self.discreet:
            open_names = [name for name in self.names if name.removeprefix("other ") not in self.hidden]
            return open_names + chosen + ["A"] * 2 * ("throw" in before) or ["throws"]
        return self.names * 2 + chosen + ["A"] * 2 * any(kind in ("throw", "secret") for kind in before)

    def reading(self, place):
        known = self.known(place)
        thrown = [*OF_THROWS, f"count {self.pick(self.names)}"] if "A" in known else []
        return self.pick(known + thrown + ["player"] * (self.players > 1) + ["score", "throws"] * (not self.circles))

    def number(self, place):
        if self.circles:
            return self.pick([self.reading(place), self.pick(self.known(place)), "0", "1"])
        return self.formula(place) if self.maybe(0.4) else self.pick([self.reading(place)] * 4 + ["1", "0"])

    def formula(self, place):
        return self.pick(FORMULAS).format(self.pick(self.known(place)), self.pick([*self.known(place), "1"]))

    def values(self, names):
        return self.pick(NAMING).format(self.pick(names)) if names and self.maybe(0.5) else self.pick(NUMBERS)

    def when(self, place, step):
        if "choose" in step and self.maybe(0.8):
            numbered = not isinstance(step["choose"][0], str) and self.maybe(0.9 if self.hidden else 0.6)
            named = self.pick(NAMING[: 3 if self.hidden else 5]).format(self.pick(self.hidden[-1:] or self.names))
            return {"choice": named if numbered else str(self.pick(step["choose"]))}
        readings = [
            self.formula(place) if self.maybe(0.2) else self.reading(place) for _ in range(self.pick([1, 1, 2]))
        ]
        return {reading: self.values(self.known(place)) for reading in readings}

    def line(self, game, place):
        step = game["steps"][place]
        seen = [name for name in self.names if name.removeprefix("other ") not in self.hidden]
        listed = str(self.pick(step["choose"])) if "choose" in step else self.pick(["2+", "1", "odd"])
        line = {"choose": self.pick(NAMING[:5]).format(self.pick(seen)) if seen and self.maybe(0.3) else listed}
        if self.maybe(0.6) and (readings := seen + ["total"] * ("A" in self.known(place) and not self.secrets)):
            line["when"] = {self.pick(readings): self.values(seen)}
        return line | ({"step": step["name"]} if self.maybe(0.4) else {})

    def questions(self):
        last, place = len(self.steps) - 1, self.random.randrange(len(self.steps))
        events = {
            "Late": {"when": self.when(last, {})},
            "Early": {"step": self.steps[place], "when": self.when(place, {})},
        }
        asked = [{"ask": "Late", "given": "Early"}, {"ask": "Early and not Draw"}, {"mean": self.number(last)}]
        return {"events": events, "questions": asked}
