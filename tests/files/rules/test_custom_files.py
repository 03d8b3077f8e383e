from pathlib import Path

import pytest
from msgspec.structs import replace

from fairgames import odds
from fairgames.common.errors import InputError
from fairgames.files.rules.items import items_of
from fairgames.files.rules_file import load_rules, read_rules, write_rules
from fairgames.games.custom.pieces import Piece
from tests.custom_games import typed

SAMPLES = Path(__file__).parents[1] / "format-2"


def edited(name, old, new):
    text = (SAMPLES / f"{name}.toml").read_text(encoding="utf-8")
    assert old in text
    return text.replace(old, new, 1)


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("*.toml")), ids=lambda path: path.stem)
def test_each_sample_survives_saving_and_notepad(path, tmp_path):
    (tmp_path / "game").write_text(write_rules(load_rules(path)), encoding="utf-8-sig", newline="\r\n")
    assert load_rules(tmp_path / "game") == load_rules(path)


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("same-colour", "1.00", '"£1"'),
        ("same-colour", "2.00", '"2,00"'),
        ("same-colour", '"GBP"', '"£"'),
        ("same-colour", 'then = "Same"', 'then = " same"'),
        ("same-colour", "{ bag = 2 }", '{ Bag = "2" }'),
        ("same-colour", "alike = 2", 'Alike = " 2 "'),
        ("same-colour", "4 } }", '4 }, put_back = "Each  go" }'),
        ("same-colour", "format = 2", 'format = "2"'),
        ("craps", '"7, 11"', "[7, 11]"),
        ("craps", 'kind = "die"', 'kind = "Dice", faces = "1 to 6"'),
        ("craps", 'kind = "die"', 'kind = "die", faces = [1, 2, 3, 4, 5, "6"]'),
        ("birthdays", "1-365", "1 – 364, 365,"),
        ("card-and-coin", "pays = -2", 'pays = "-$2.00"'),
        ("card-and-coin", "B =", "b ="),
        ("tombola", "{ Hamper = 1 }", "{ hamper = 1 }"),
    ],
)
def test_a_file_typed_by_hand_gives_the_same_rules(name, old, new):
    assert read_rules(edited(name, old, new)) == load_rules(SAMPLES / f"{name}.toml")


@pytest.mark.parametrize(
    ("name", "old", "new", "told"),
    [
        ("same-colour", '"bag", faces', '"box", faces', "pieces, bag, kind: “box” is not one of coin"),
        ("same-colour", ", faces = { red = 2, blue = 4 }", "", "pieces, bag, faces: .*at least one face"),
        ("same-colour", "red = 2, blue = 4", "red = 0", "faces: .*weight above 0"),
        ("same-colour", "red = 2", "red = -2", "faces, face 1: .*0 to 1,000,000,000"),
        ("same-colour", "red = 2", "red = 0.5", "faces: What stays out once drawn needs counts"),
        ("same-colour", "red = 2", 'red = "lots"', "faces, red: Type a whole number, or a probability"),
        ("same-colour", "alike = 2", 'alike = "between 1 and 2"', "Write 1 to 2, which includes both ends"),
        ("same-colour", "alike = 2", 'A = "!= red"', "Write not red"),
        ("same-colour", "alike = 2", 'alike = "odd and prime"', "give each a condition"),
        ("same-colour", "alike = 2", 'score = "1/2"', "Write a fraction as a decimal"),
        ("same-colour", "alike = 2", "alike = 2+", "line .*Put anything but a plain number in quotes"),
        ("same-colour", "alike = 2", "A = red", "Put anything but a plain number in quotes"),
        ("same-colour", "alike = 2", "alike >= 2", "Put a comparison in quotes"),
        ("same-colour", "alike = 2", "alike: 2", "in place of the colon"),
        ("same-colour", "alike = 2", "count red = 2", "Put a name that has spaces"),
        ("same-colour", "alike = 2", "alike = 2, alike = 1", "To ask two things of one reading"),
        ("same-colour", '}, then = "Same"', '},\nthen = "Same"', "on the same line"),
        ("same-colour", '"Same" },', '"Same" }', "comma at the end of the line before"),
        ("same-colour", "red = 2,", "red = 2", "Put a comma between"),
        ("same-colour", "1.00", "1,00", "decimal with a point"),
        ("same-colour", "[[steps]]", "[steps]", r"steps: .*\[\[steps\]\]"),
        ("same-colour", "{ pays = 2.00 }", "2.00", "results, Same: Write { pays = 2 }"),
        ("same-colour", "Different = {}", "Different = {}\nprice = 1", "results, price: Move this to the top"),
        ("craps", 'kind = "die"', 'kind = "die", faces = 8', 'faces: .*write "1-8"'),
        ("craps", 'total = "7, 11"', '"count more than B" = 1', "To compare pieces here"),
        ("poker-pairs", "alike = 2", 'highest = "ace"', "For ace, write 14"),
        ("poker-pairs", "alike = 2", 'A = "Two of cups"', "“Two of cups”. Name cards as"),
        ("poker-pairs", "alike = 2", 'A = "ace-5"', "An ace is high"),
        ("same-colour", "red = 2", "red = 2, RED = 1", "face 2: “RED” is listed twice"),
        ("same-colour", "4 } }", '4 }, put_back = "never" }', "pieces, bag, put_back: .*one step and one draw"),
        ("same-colour", "{ bag = 2 }", "{ bag = 7 }", "step 1, throw, bag: .*holds only 6"),
        ("same-colour", "{ bag = 2 }", "{ bga = 2 }", "step 1, throw: .*no piece “bga”. Did you mean “bag”"),
        ("same-colour", "{ bag = 2 }", "{}", "step 1, throw: .*at least one piece"),
        ("same-colour", "alike = 2", "total = 2", "step 1, rule 1, when, total: .*needs numbers"),
        ("same-colour", "alike = 2", 'A = "rde"', "when, A: No face here is “rde”. Did you mean “red”"),
        ("same-colour", "alike = 2", "A = 3", "No face here is “3”. The faces include red, blue"),
        ("same-colour", "alike = 2", '"count green" = 1', "No face here is “green”"),
        ("same-colour", "alike = 2", 'C = "red"', "no piece C: the throw has 2 pieces, lettered A to B"),
        ("same-colour", "alike = 2", 'alike = "red"', "A number is needed here, and “red” is not"),
        ("same-colour", "alike = 2", "alike = true", "rule 1, when: This must be a number or text"),
        ("same-colour", "alike = 2", 'alike = "5-3"', "runs backwards"),
        ("same-colour", "alike = 2", '"A + B" = 2', "formula needs numbers"),
        ("same-colour", "alike = 2", "same = 2", "when, same: “same” means nothing here"),
        ("same-colour", 'then = "Same"', 'then = "Sane"', "rule 1, then: .*“Sane”. Did you mean “Same”"),
        ("same-colour", 'then = "Same"', 'than = "Same"', "rule 1: .*“than”. Did you mean “then”"),
        ("same-colour", '"Draw"', '"same"', "step 1, name: “same” is a result"),
        ("same-colour", "Different = {}", "Different = {}\nSAME = {}", "results: Two results are called"),
        ("same-colour", "Different = {}", 'Different = {}\n"Not finished" = {}', "kept for a go"),
        ("same-colour", "pays = 2.00", "each = 2", "results, Same, each: .*“by”"),
        ("same-colour", "pays = 2.00", 'by = "A", each = 2', "results, Same, by: This needs a number"),
        ("same-colour", "pays = 2.00", "pays = 1e10", "results, Same, pays: .*at most £1,000,000,000"),
        ("same-colour", "1.00", "-1", "price: .*negative"),
        ("same-colour", '"GBP"', '"quid"', "currency: “quid” is not a currency"),
        ("craps", 'kind = "die"', 'kind = "die", put_back = "each go"', "put_back: Only what is drawn"),
        ("craps", 'kind = "die"', 'kind = "die", faces = []', "faces: .*at least one face"),
        ("craps", 'kind = "die"', 'kind = "die", faces = [true]', "faces: This must be a number or text"),
        ("craps", 'name = "Point 5"', 'name = "point 4"', "steps: Two steps are called"),
        ("birthdays", "1-365", "1-999999999999999999999", "pieces, day, faces: .*at most 5,000 faces"),
        ("birthdays", "day = 23", "day = 101", "step 1, throw, day: .*1 to 100"),
        ("birthdays", "Shared = {}", 'Shared = { by = "product" }', "Shared, by: “product” could pass"),
        ("birthdays", "alike =", f'"{"A + " * 99}A" =', "at most 200 characters"),
        ("two-dice-total", "[results]", '[results]\n"Total 7" = {}', "Total 7, name: .*one of its parts"),
    ],
    ids=lambda part: part[:30],
)
def test_a_fault_is_refused_with_its_place_and_cause(name, old, new, told):
    with pytest.raises(InputError, match=told):
        read_rules(edited(name, old, new))


def test_many_short_ranges_are_refused_before_they_are_all_spelt_out():
    pieces = "".join(f'p{number} = {{ kind = "bag", faces = "1-5000" }}\n' for number in range(20_000))
    with pytest.raises(InputError, match="10,000 faces in all"):
        read_rules(edited("craps", "[pieces]\n", f"[pieces]\n{pieces}"))


def test_the_stated_limits_can_be_reached():
    step = '[[steps]]\nthrow.it = 100\nrules = [{ when.CV = 1000, then = "Win" }, { then = "Step 1" }]\n'
    head = 'format = 2\ngame = "custom"\npieces.it = { kind = "die", faces = "1-5000" }\nresults.Win.pays = 1e9\n'
    rules = read_rules(head + step * 100)
    assert (len(rules.steps), len(rules.thrown[99]), rules.results[0].pays) == (100, 100, 10**11)
    assert read_rules(write_rules(rules)) == rules


def test_a_rule_can_ask_two_things_of_one_reading():
    rules = typed('kind = "die"', 2, '{ when = [{ total = "7+" }, { total = "even" }], then = "Win" }')
    assert len(rules.steps[0].rules[0].when) == 2
    assert read_rules(write_rules(rules)) == rules


@pytest.mark.parametrize(
    "faces", [["1", "2", "3", "4-6"], ["1", "2", "3", "9-6"], ["-2", "-1", "0", "+1", "2"], ["007", "8"]]
)
def test_faces_that_look_like_ranges_or_numbers_are_saved_as_they_are(faces):
    piece = Piece("it", "spinner", tuple((face, 1) for face in faces))
    rules = replace(typed('kind = "die"', 1, ""), pieces=(piece,))
    assert read_rules(write_rules(rules)) == rules


def test_a_prize_that_is_not_an_item_becomes_one():
    rules = typed('kind = "die"', 1, "", results="Win.prizes.Kite = 1\nAlso.prizes.kite = 2")
    assert ([item.name for item in items_of(rules)], rules.results[1].prizes) == (["Kite"], (("Kite", 2),))


def test_a_face_that_begins_with_not_is_never_misread():
    rule = '{ when.A = "not in", then = "Win" }'
    assert odds(typed('kind = "skill", faces = { in = 1, "not in" = 3 }', 1, rule)).results["Win"] == 3 / 4
    with pytest.raises(InputError, match="Give that face another name"):
        typed('kind = "skill", faces = ["in", "not in", "rim"]', 1, rule)
