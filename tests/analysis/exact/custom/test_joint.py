from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from fairgames.analysis.exact.custom import joint as solver
from fairgames.analysis.exact.custom.joint import solve_joint
from fairgames.analysis.exact.custom.odds import TooLargeError
from fairgames.analysis.exact.custom.solve import solve_custom
from fairgames.analysis.kinds import simulation
from fairgames.analysis.simulate import goes
from fairgames.common.work import finish
from fairgames.files.presets import custom_names, preset
from fairgames.games.custom.expressions import Name, holds
from fairgames.games.custom.questions import Event, Question
from fairgames.games.custom.readings import Reading
from tests.analysis.exact.custom.brute_force import brute_force_joint
from tests.analysis.exact.custom.making import COIN, DECK, DIE, asked, game, numbered
from tests.analysis.exact.custom.test_against_brute_force import dealing_games, examples, lettered_games, wide_games
from tests.analysis.simulate.test_custom_simulation import agree
from tests.custom_games import custom_games, with_questions
from tests.quick_presets import quick_preset


def answers(rules):
    return list(map(finish(solve_joint(rules)).answer, rules.questions))


def check(rules):
    joint, known = finish(solve_joint(rules)), brute_force_joint(rules)
    assert joint.exact
    for question in rules.questions:
        met = {key: chance for key, chance in known.items() if not question.given or holds(question.given, key[0])}
        if question.ask:
            both = sum(chance for (happened, _), chance in met.items() if holds(question.ask, happened))
            assert joint.answer(question) == (both / sum(met.values()) if met else None)
            continue
        spread = Counter()
        for (_, values), chance in met.items():
            if (value := values[rules.means.index(question.mean)]) is not None:
                spread[value] += chance
        whole = sum(spread.values())
        mean = sum(value * chance for value, chance in spread.items()) / whole if whole else None
        variance = sum((value - mean) ** 2 * chance for value, chance in spread.items()) / whole if whole else None
        assert (joint.answer(question), joint.variance(question.mean, question.given)) == (mean, variance)
        if (listed := joint.distribution(question.mean, question.given)) is not None:
            assert {value: Fraction(weight, joint.total) for value, weight in listed.items()} == spread
    assert regions(joint) == by_happened(known)


def regions(joint):
    found = Counter()
    for outcome, weight in joint.weights.items():
        held = (name for place, name in enumerate(joint.events) if outcome.held >> place & 1)
        found[frozenset([*held, outcome.result])] += Fraction(weight, joint.total)
    return found


def by_happened(known):
    found = Counter()
    for (happened, _), chance in known.items():
        found[happened] += chance
    return found


@examples(150)
@given(with_questions(custom_games()))
def test_any_game_agrees_with_brute_force(rules):
    check(rules)


@examples(60)
@given(with_questions(st.one_of(wide_games(), lettered_games(), dealing_games())))
def test_larger_throws_and_deals_agree_with_brute_force(rules):
    check(rules)


@examples(60)
@given(with_questions(custom_games() | dealing_games()))
def test_a_score_that_is_not_listed_has_the_same_mean_and_variance(rules):
    means = (Question(mean=Reading(count), given=Name(rules.events[0].name)) for count in ("score", "throws"))
    rules = replace(rules, questions=(*rules.questions, *means))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(solver, "EFFORT_FOR_A_LIST", -(10**9))
        patch.setattr("fairgames.analysis.exact.custom.effort.PAUSE", 0)
        check(rules)


def check_simulated(rules, trials):
    exact = finish(solve_joint(rules))
    for graph in (goes.state_graph, lambda *_: None):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(goes, "state_graph", graph)
            sample = simulation(rules, trials, 1, threads=1)
        assert sample.joint.outcomes == sum(sample.endings.values()) == trials
        assert agree({key: int(share * trials) for key, share in regions(sample.joint).items()}, regions(exact), trials)
        for reading in rules.means:
            if (listed := exact.distribution(reading)) is not None:
                chances = {value: Fraction(weight, exact.total) for value, weight in listed.items()}
                assert agree(sample.joint.distribution(reading) | {None: 0}, chances, trials)
            elif seen := sample.joint.weight_read(reading):
                assert abs(sample.joint.mean(reading) - exact.mean(reading)) <= 6 * exact.deviation(reading) / seen**0.5
        yield sample


@examples(70)
@given(with_questions(custom_games()))
def test_any_game_agrees_with_the_simulator(rules):
    odds = finish(solve_custom(rules))
    assert replace(odds, rules=None) == replace(finish(solve_custom(rules.without_questions)), rules=None)
    for sample in check_simulated(rules, 8_000):
        assert agree(sample.endings, odds.endings, 8_000)
        assert sample.total == pytest.approx(sum(gain * count for gain, count in sample.gains.items()))


UNTIL_SIX = game(DIE, 1, "A = 6 -> Win", "Again", add="A")
ONE = 'One = { step = "Again", when = { A = 1 } }'
# A third of its goes are caught in the step Trap for ever.
TRAP = game(
    DIE,
    1,
    'A = "1-2" -> Trap',
    "Win",
    more='[[steps]]\nname = "Trap"\nthrow.it = 1\nrules = [{ then = "Deep" }]\n'
    '[[steps]]\nname = "Deep"\nthrow.it = 2\nrules = [{ then = "Deep" }]',
)
ENDLESS = {
    "an event at any visit": (asked(UNTIL_SIX, ONE, "One", "One | Win", "mean throws"), ["1/2", "1/2", 6]),
    "a mean given an event": (
        asked(UNTIL_SIX, ONE, "mean throws | not One", "mean throws | One", "mean score", "mean A"),
        [3, 9, 21, 6],
    ),
    "a six given that every throw was even": (
        asked(UNTIL_SIX, 'Odd = { step = "Again", when = { A = "odd" } }', "mean throws | not Odd"),
        ["3/2"],
    ),
    "read only at the end": (
        asked(UNTIL_SIX, 'One.when.A = 1\nLong.when.throws = "3+"', "One", "Long", "Long | One"),
        [0, "25/36", None],
    ),
    "craps": (asked(preset("craps"), "", "mean throws", "mean throws | Win"), ["557/165", "9858/3355"]),
    "a trap": (
        asked(
            TRAP,
            'Twelve = { step = "Deep", when.total = 12 }\nSix = { step = "Trap", when.A = 6 }\nEven.when.A = "even"',
            *("Twelve", "Six | Not finished", "Even", "mean A", "mean throws | Twelve"),
        ),
        ["1/3", "1/6", "1/3", "9/2", None],
    ),
    "a bag that runs out": (
        asked(
            game(numbered(3, "bag"), 2, "total = 3 -> Win", "Again"),
            'Five = { step = "Again", when.total = 5 }\nLast.when.total = 5',
            *("Five | Not finished", "Last"),
        ),
        ["1/2", 0],
    ),
}


@pytest.mark.parametrize(("rules", "known"), ENDLESS.values(), ids=ENDLESS)
def test_games_that_loop_or_never_end(rules, known):
    assert answers(rules) == [None if each is None else Fraction(each) for each in known]
    assert len(list(check_simulated(rules, 20_000))) == 2


def test_the_variance_of_an_endless_wait_is_exact():
    joint, throws = finish(solve_joint(asked(UNTIL_SIX, "", "mean throws"))), Reading("throws")
    assert (joint.variance(throws), joint.distribution(throws), joint.exact) == (30, None, True)


def test_a_score_that_drifts_away_still_meets_its_events():
    rules = game('kind = "spinner", faces = { 1 = 17, 0 = 1, -1 = 2 }', 1, "score = -1 -> Lose", "Again", add="A")
    rules = asked(rules, 'Rest = { step = "Again", when.A = 0 }', "Not finished", "Rest | Not finished")
    assert not finish(solve_joint(rules)).exact
    assert answers(rules) == [pytest.approx(15 / 17, abs=1e-8), pytest.approx(1, abs=1e-8)]


def test_an_event_is_read_from_whichever_step_ends_the_go():
    more = '[[steps]]\nname = "Two"\nthrow.it = 2\nrules = [{ then = "Lose" }]'
    rules = asked(game(DIE, 1, "A = 6 -> Two", "Win", more=more), 'Odd.when.B = "not even"', "Odd", "mean B", "mean A")
    assert answers(rules) == [Fraction(1, 12), Fraction(7, 2), Fraction(37, 12)]
    assert len(list(check_simulated(rules, 5_000))) == 2


@pytest.mark.parametrize(
    ("rules", "outcomes"),
    [
        (preset("horse-race"), 36),
        (preset("same-colour"), preset("same-colour").pieces[0].size * (preset("same-colour").pieces[0].size - 1)),
        (game(COIN, 1, "throws = 3 -> Win", "Again"), 8),
        (game(COIN, 1, 'A = "heads" -> Win', "throws = 3 -> Lose", "Again"), None),
        (UNTIL_SIX, None),
        (game('kind = "skill", faces = { hit = 1, miss = 3 }', 1, "Win"), None),
    ],
)
def test_outcomes_are_counted_only_if_equally_likely(rules, outcomes):
    assert finish(solve_joint(rules)).outcomes == outcomes


@pytest.mark.parametrize("name", custom_names())
def test_every_ready_made_game_can_be_asked_about(name):
    rules = quick_preset(name).without_questions
    rules = replace(rules, events=(Event("Began", step=rules.steps[0].name),))
    joint = finish(solve_joint(replace(rules, questions=(Question(mean=Reading("throws")),))))
    odds = finish(solve_custom(rules))
    found = [
        *(joint.probability(Name(result), Name("Began")) for result in odds.results),
        joint.mean(Reading("throws")),
    ]
    known = [*odds.results.values(), odds.mean_throws]
    assert found == (known if odds.exact else pytest.approx(known, rel=1e-9))


def test_a_long_game_has_a_mean_score_with_no_list_of_scores():
    rules = asked(game(DIE, 1, "throws = 400 -> Win", "Again", add="A"), "", "mean score")
    joint = finish(solve_joint(rules))
    assert (joint.mean(Reading("score")), joint.variance(Reading("score"))) == (1_400, Fraction(400 * 35, 12))


def test_a_game_too_large_for_its_events_keeps_its_odds_and_can_be_simulated():
    events = 'Big.when.product = "1000000000000+"\nRun.when.run = 5\nHigh.when.total = "170+"\nPair.when.alike = 2'
    rules = asked(game(DECK, 20, "Win"), events, "Big | High", "mean total")
    with pytest.raises(TooLargeError, match=r"With its events and questions.* Simulate it"):
        finish(solve_joint(rules))
    assert finish(solve_custom(rules)).results["Win"] == 1
    joint = simulation(rules, 5_000, 1).joint
    assert list(map(joint.answer, rules.questions)) == [1, pytest.approx(160, abs=1)]


def test_a_mean_that_may_be_infinite_is_refused():
    more = '[[steps]]\nname = "Double"\nthrow.it = 1\nadd = "score"\n'
    more += 'rules = [{ when.A = "heads", then = "Win" }, { then = "Double" }]'
    with pytest.raises(TooLargeError):
        finish(solve_joint(asked(game(COIN, 1, "Double", add="1", more=more), "", "mean score")))


def test_many_large_means_are_simulated_in_full():
    means = [f"mean A * {10**12 + number}" for number in range(3)]
    rules = asked(game(DIE, 1, "Split", by="A"), "Six.when.A = 6", *(f"{mean} | Six" for mean in means))
    for sample in check_simulated(rules, 2_000):
        assert list(map(sample.joint.answer, rules.questions)) == [6 * (10**12 + number) for number in range(3)]
        assert len(sample.endings) == 6


def test_a_simulation_keeps_its_counts_along_the_way():
    sample = simulation(asked(UNTIL_SIX, ONE, "One"), 50_000, 1)
    assert [trials for trials, _ in sample.shares] == [joint.total for _, joint in sample.joints]
    assert sample.joints[-1][1].probability(Name("One")) == pytest.approx(0.5, abs=0.02)
