"""A Hypothesis strategy for custom games, small enough to solve by brute force."""

from hypothesis import strategies as st
from msgspec.structs import replace

from fairgames.common.money import DOLLARS, POINTS, Currency
from fairgames.files.rules_file import read_rules
from fairgames.games.custom.expressions import And, Name, Not, Or
from fairgames.games.custom.formulas import LETTERS
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.pieces import EACH_DRAW, EACH_GO, PIECE_KINDS, Piece
from fairgames.games.custom.questions import Event, Question
from fairgames.games.custom.readings import KEEPING, READINGS, Reading
from fairgames.games.custom.results import NOTHING, Result
from fairgames.games.custom.steps import Condition, Rule, Step
from fairgames.games.custom.values import Values
from tests.rule_sets import AWKWARD, names

FACES = ["-2", "0", "1", "2", "3", "4", "6", "00", "red", "Blue", "odd", "1-2"]
DECIMAL_FACES = ["-1.5", "-0.25", "0", "0.1", "0.2", "0.5", "1", "2", "2.50", "3", "007", "0.000001", "red"]
CARDS = ["ace of spades", "king of spades", "king of hearts", "queen of clubs", "2 of hearts", "3 of diamonds"]
NUMBERS = [
    "0",
    "1",
    "2",
    "3",
    "1, 4",
    "2-5",
    "-4 to -1",
    "2+",
    "5+",
    "1 or less",
    "odd",
    "even",
    "prime",
    "multiple of 3",
    "0.3",
    "-0.25 to 1.25",
    "2.5+",
    "more than 1",
    "less than 0.5",
    "multiple of 0.75",
    "-0.25 to 6 by 0.75",
    "1-7 by 2",
]
FORMULAS = ["{} + {}", "{} - {}", "{} * ({} - 1)", "-{} + 2 * {}", "0.5 * {} - {} + 0.1"]
OPERANDS = ["total", "highest", "lowest", "difference", "top 1", "alike", "run", "(count odd)", "throws"]
COMPARISONS = [
    "{}",
    "not {}",
    "more than {}",
    "at most {}",
    "2 to {}",
    "multiple of {}",
    "{}+, 1",
    "not {} or less, odd",
]
MOST_THROWS = 4

currencies = st.sampled_from([DOLLARS, POINTS, Currency("GBP"), Currency("JPY")])
pays = st.sampled_from([0, 0, 100, 250, -75, 10_000_000_00])


@st.composite
def pieces(draw, name):
    kind = draw(st.sampled_from(list(PIECE_KINDS)))
    if kind == "pegs":
        return Piece.of_pegs(name, draw(st.integers(1, 3)), draw(st.booleans()))
    faces = st.sampled_from(CARDS if PIECE_KINDS[kind].cards else draw(st.sampled_from([FACES, DECIMAL_FACES])))
    if kind == "coin":
        contents = ()
    elif draw(st.booleans()):
        contents = tuple((face, 1) for face in draw(st.lists(faces, min_size=1, max_size=4)))
    else:
        weights = st.dictionaries(faces, st.sampled_from([0, 1, 1, 2, 3, 999_999_937]), min_size=1, max_size=4)
        contents = tuple(draw(weights.filter(lambda table: any(table.values()))).items())
    put_back = draw(st.sampled_from([EACH_DRAW, EACH_GO, EACH_GO])) if PIECE_KINDS[kind].drawn_from else EACH_DRAW
    secret, form = draw(st.booleans()), draw(st.sampled_from(["counts", "counts", "counts", "table", "chances"]))
    chances = form != "counts" and put_back == EACH_DRAW and draw(st.booleans())
    if form == "table":
        axes = draw(st.permutations([("green", "Blue"), draw(st.sampled_from([("1", "2"), ("0.5", "big")]))]))
        cells = draw(st.permutations(["0.1", "1/4", 0, "rest"] if chances else [0, 1, 1, 2]))
        return Piece.of_table(name, kind, tuple(axes), cells, put_back, secret)
    if chances:
        names = draw(st.permutations(["1", "2", "red"]))
        return Piece.of(name, kind, list(zip(names, ["1/3", "12.5%", "rest"], strict=True)), put_back, secret)
    return Piece(name, kind, contents, put_back, secret)


@st.composite
def values(draw, thrown=()):
    """For a number, or for what one of `thrown` shows."""
    choices = sorted({word for piece in thrown for word in piece.words})
    if not thrown or any(piece.numbers for piece in thrown):
        choices += NUMBERS
    listed = ", ".join(draw(st.lists(st.sampled_from(choices), min_size=1, max_size=2, unique=True)))
    return Values(draw(st.sampled_from(["", "", "", "not "])) + listed)


@st.composite
def readings(draw, thrown, *, number=False):
    numbered = [LETTERS[place] for place, piece in enumerate(thrown) if piece.numbers]
    kinds = [kind for kind, traits in READINGS.items() if numbered or not traits.numeric]
    unwanted = {"comparison", "counter", "choice", "player", *(["piece"] if number and not numbered else [])}
    kind = draw(st.sampled_from([kind for kind in kinds if kind not in unwanted]))
    if kind == "count":
        return Reading(f"count {draw(values(thrown)).text}")
    if kind == "piece":
        return Reading(draw(st.sampled_from(numbered if number else LETTERS[: len(thrown)])))
    if kind in KEEPING:
        return Reading(f"{kind} {draw(st.integers(1, len(thrown)))}")
    if kind == "formula":
        operands = st.sampled_from(numbered) | st.sampled_from(OPERANDS)
        divisors = st.sampled_from([*numbered, "alike", "(different - 1)", "run", "3", "-0.7"])
        if draw(st.booleans()):
            return Reading(f"{draw(operands)} / {draw(divisors)}")
        return Reading(draw(st.sampled_from(FORMULAS)).format(draw(operands), draw(operands)))
    return Reading(kind)


@st.composite
def conditions(draw, thrown):
    reading = draw(readings(thrown))
    # Among cards, A is an ace.
    letters = [letter for letter, piece in zip(LETTERS, thrown, strict=False) if piece.numbers and letter != "A"]
    wordy = reading.kind == "piece" and not thrown[reading.places[0]].numbers
    if letters and not wordy and draw(st.integers(0, 3)) == 0:
        return Condition(reading, Values(draw(st.sampled_from(COMPARISONS)).format(draw(st.sampled_from(letters)))))
    if reading.kind == "formula" and draw(st.integers(0, 3)) == 0:
        reading = Reading(f"score - ({reading.text})")
    return Condition(reading, draw(values([thrown[reading.places[0]]] if reading.kind == "piece" else ())))


@st.composite
def custom_games(draw, *, loops=True, most_steps=3):
    """A go has at most MOST_THROWS throws, and may find its bag empty. Without `loops`, no step is thrown twice."""
    kit = [draw(pieces(name)) for name in ("one", "two")[: draw(st.integers(1, 2))]]
    step_names = [f"Step {number}" for number in range(1, draw(st.integers(1, most_steps)) + 1)]
    plain = draw(st.lists(st.sampled_from(["Win", "Lose", *AWKWARD]), min_size=1, max_size=3, unique=True))
    results = [Result(name, draw(pays)) for name in plain + [NOTHING] * draw(st.booleans())]
    steps = []
    for place, name in enumerate(step_names):
        chosen = draw(st.lists(st.sampled_from(kit), min_size=1, max_size=2, unique=True))
        counts = [draw(st.integers(1, 3 if len(chosen) == len(step_names) == 1 else 3 - len(chosen))) for _ in chosen]
        counts = [min(n, piece.size) if piece.stays_out else n for piece, n in zip(chosen, counts, strict=True)]
        thrown = [piece for piece, count in zip(chosen, counts, strict=True) for _ in range(count)]
        targets = plain + (step_names if loops else step_names[place + 1 :]) * 2
        if draw(st.booleans()):
            each = draw(st.sampled_from([0, 100, -5, 33]))
            results.append(Result(f"By {name[-1]}x", draw(pays), draw(readings(thrown, number=bool(each))), each))
            targets += [results[-1].name] * 2
        whens = draw(st.lists(st.lists(conditions(thrown), min_size=1, max_size=2).map(tuple), max_size=3))
        rules = [Rule(when, draw(st.sampled_from(targets))) for when in whens + [()] * draw(st.booleans())]
        if loops and any(rule.then in step_names for rule in rules):
            last = Condition(Reading("throws"), Values(f"{MOST_THROWS}+"))
            rules.insert(0, Rule((last,), plain[0]))
        add = draw(st.none() | readings(thrown, number=True))
        throw = tuple((piece.name, count) for piece, count in zip(chosen, counts, strict=True))
        steps.append(Step(name, throw, tuple(rules), add))
    price, about = draw(st.sampled_from([0, 30, 100])), draw(st.just("") | names)
    return CustomGame(
        draw(names), tuple(kit), tuple(steps), tuple(results), price, draw(currencies), about, draw(st.booleans())
    )


def expressions(names):
    def joined(parts):
        some = st.lists(parts, min_size=2, max_size=3).map(tuple)
        return st.builds(Not, parts) | st.builds(And, some) | st.builds(Or, some)

    return st.recursive(st.sampled_from(names).map(Name), joined, max_leaves=5)


@st.composite
def with_questions(draw, games):
    """Events with and without a step, and questions of every sort."""
    rules = draw(games)
    last = st.sampled_from([rules.thrown[step] for step in rules.last_steps] or rules.thrown)
    events = []
    for name in ["Red", "Red and Even", "Even", "not Red"][: draw(st.integers(1, 4))]:
        step = draw(st.none() | st.integers(0, len(rules.steps) - 1))
        thrown = draw(last) if step is None else rules.thrown[step]
        when = tuple(draw(st.lists(conditions(thrown), min_size=int(step is None), max_size=2)))
        events.append(Event(name, when, None if step is None else rules.steps[step].name))
    rules = replace(rules, events=tuple(events))
    asks = expressions(rules.askable + [event.name for event in events] * 2)
    means = last.flatmap(lambda thrown: readings(thrown, number=True))
    questions = [Question(draw(asks), draw(st.none() | asks)) for _ in range(2)]
    questions += [Question(None, draw(st.none() | asks), mean) for mean in draw(st.lists(means, max_size=2))]
    return replace(rules, questions=tuple(questions))


def typed(piece, count, rules, *, add="", results="Win = {}", head=""):
    """A game of one piece and one step, called Go, from the parts of its file."""
    return read_rules(
        f'format = 3\ngame = "custom"\n{head}\npieces.it = {{ {piece} }}\n'
        f'[[steps]]\nname = "Go"\nthrow.it = {count}\nrules = [{rules}]\n'
        + (f'add = "{add}"\n' if add else "")
        + f"[results]\n{results}"
    )
