"""What twenty questions cost, beside the same game's own odds. Times are of the processor."""

from itertools import islice, pairwise, permutations
from statistics import median
from time import process_time

from msgspec.structs import replace

from fairgames.analysis.exact.custom.joint import solve_joint
from fairgames.analysis.exact.custom.solve import solve_custom
from fairgames.common.work import finish
from fairgames.files.presets import custom_names, preset
from fairgames.games.custom.expressions import And, Name, Not, Or
from fairgames.games.custom.questions import Event, Question
from fairgames.games.custom.readings import Reading
from fairgames.games.custom.steps import Condition
from fairgames.games.custom.values import Values
from tests.benchmarks.custom_odds import edited

ROUNDS = 15


def own_readings(rules):
    """Up to three of its rules as events, and the mean number of throws. Events that reach a step make up three."""
    whens = [(rule.when, step.name) for step in rules.steps for rule in step.rules if rule.when]
    return [*whens, *[((), rules.steps[-1].name)] * 3][:3], Reading("throws")


def new_readings(rules):
    """Three events and a mean that its rules do not ask about, so that more outcomes have to be told apart."""
    first, last = rules.thrown[0], rules.thrown[rules.last_steps[0]]
    names = [face.name for face in last[-1].distinct if not face.name.startswith("not ")]
    count = Reading(f"count {names[-1]}")
    return [
        ((Condition(Reading("A"), Values(first[0].distinct[0].name)),), rules.steps[0].name),
        ((Condition(count, Values("1+")),), None),
        ((Condition(Reading("throws"), Values("2+")),), None),
    ], count


def with_twenty(rules, whens, mean):
    """The mean, and nineteen probabilities, ten of them with a given."""
    events = tuple(Event(f"Event {number}", *when) for number, when in enumerate(whens))
    names = [Name(each.name) for each in (*events, rules.results[0])]
    questions = [
        Question(Or((a, Not(b))), c) if number % 2 == 0 else Question(And((a, b, Not(c))))
        for number, (a, b, c) in enumerate(islice(permutations(names, 3), 19))
    ]
    return replace(rules, events=events, questions=(*questions, Question(mean=mean)))


def costs(rules, asking):
    """In milliseconds: its odds with no events, its twenty answers from nothing, and those again with no new solve."""
    plain, asked = edited(rules.without_questions), edited(with_twenty(rules, *asking(rules)))
    times = [process_time()]
    finish(solve_custom(plain))
    times.append(process_time())
    joint = finish(solve_joint(asked))
    list(map(joint.answer, asked.questions))
    times.append(process_time())
    list(map(joint.answer, asked.questions))
    times.append(process_time())
    return [1_000 * (end - start) for start, end in pairwise(times)]


def main():
    # Games with choices or counters are timed by `choices`.
    names = [name for name in custom_names() if not (preset(name).has_choice or preset(name).counters)]
    for asking in (own_readings, new_readings):
        rounds = {name: [costs(preset(name), asking) for _ in range(ROUNDS)] for name in names}
        best = {name: list(map(min, zip(*times, strict=True))) for name, times in rounds.items()}
        ratios = {name: asked / own for name, (own, asked, _) in best.items()}
        _, asked, again = map(max, zip(*best.values(), strict=True))
        worst, over = max(ratios, key=ratios.get), sum(ratio > 2 for ratio in ratios.values())
        print(f"{asking.__name__}: median {median(ratios.values()):.1f}×, worst {ratios[worst]:.1f}× ({worst})")
        print(f"  {over} of {len(best)} games over 2×; at most {asked:.1f} ms, or {again:.2f} ms with no new solve")


if __name__ == "__main__":
    main()
