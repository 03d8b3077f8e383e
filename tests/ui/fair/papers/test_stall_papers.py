import re
import subprocess

import pytest
from msgspec.structs import replace

from fairgames.common.errors import InputError
from fairgames.common.money import Currency
from fairgames.fair.draws import with_another, with_tickets
from fairgames.fair.fair import Fair
from fairgames.fair.files.ready_stalls import READY_SALES, READY_STALLS, ready_stall
from fairgames.fair.kinds import stall_of
from fairgames.fair.prizes import with_prizes
from fairgames.fair.rota_text import with_pasted
from fairgames.fair.settings import Offer, Sign
from fairgames.files.presets import preset
from fairgames.files.rules_file import load_rules
from fairgames.games.devices import Wheel
from fairgames.games.sweepstakes import Prize, Stage
from fairgames.ui.fair.papers import plan
from fairgames.ui.fair.papers.pack import fair_papers
from fairgames.ui.kit.answers import answers
from fairgames.ui.lesson.report_paper import project_paper
from fairgames.ui.paper.paper import AnswersHiddenError
from tests.fair.planning.stalls import SAMPLES, game, sample

POUNDS = Currency("GBP")


@pytest.fixture
def printed(fairground, saved, qtbot):
    def print_(name, *stalls):
        fair = Fair("Summer fair", stalls[0].currency, stalls)
        fairground.fairs.open(fair)
        qtbot.waitUntil(lambda: fairground.fairs.fair.stalls == stalls, timeout=30_000)
        return saved(next(offer for offer in fair_papers(fairground.fairs) if offer.name == name).make())

    return print_


def test_the_sweepstakes_sign_shows_no_cost_and_chances_only_if_wanted(fairground, saved):
    (page,) = saved(plan.sign(fairground.sweepstakes, fairground.stall))
    assert "$1 for 1, $2 for 2, $3 for 3, $4 for 4" in page
    assert "9.99" not in page
    fairground.sweepstakes.set_rules(preset("duck-pond"))
    fairground.stall.decide("price", 1_25)
    sign = plan.sign(fairground.sweepstakes, fairground.stall)
    (page,) = saved(sign)
    assert re.findall(r"\$[\d.]+|\d in \d", page) == ["$1.25"]
    sign.options[-1].keep(True)
    (page,) = saved(plan.sign(fairground.sweepstakes, fairground.stall))
    for told in ("Duck pond", "Plush duck", "1 in 10", "Ride token", "1 in 18"):
        assert told in page


def test_hidden_answers_are_on_no_paper(fairground, saved):
    plan.sign(fairground.sweepstakes, fairground.stall).options[-1].keep(True)
    answers().set_hidden(True)
    try:
        assert "1 in 2" not in saved(plan.sign(fairground.sweepstakes, fairground.stall))[0]
        with pytest.raises(AnswersHiddenError):
            plan.paper(fairground.sweepstakes, fairground.stall)
    finally:
        answers().reveal()


def test_a_sign_with_many_prizes_runs_on_and_loses_none(fairground, saved):
    prizes = tuple(Prize((str(number),), f"Toy{number}", number) for number in range(1, 61))
    fairground.sweepstakes.set_rules(game(Stage(Wheel(1_000), prizes)))
    text = " ".join(saved(plan.sign(fairground.sweepstakes, fairground.stall)))
    assert re.findall(r"Toy\d+", text) == [prize.name for prize in prizes]


def test_papers_have_the_suggested_price_before_the_page_is_opened(fairground, saved):
    for make in (plan.paper, plan.sign):
        assert "$25" in " ".join(saved(make(fairground.sweepstakes, fairground.stall)))
    assert "$25" in " ".join(saved(project_paper(fairground, fairground.sweepstakes)))


def test_the_plan_has_the_known_answers(fairground, saved):
    fairground.stall.decide("price", 22_00)
    fairground.stall.decide("reuse", True)
    text = " ".join(saved(plan.paper(fairground.sweepstakes, fairground.stall)))
    for told in ("$222.44", "5.22%", "$22.02", "Smartphone charger 100.00 112", "each item alone", "are returned"):
        assert told in text


def test_each_ready_made_sign_is_one_page_of_large_letters_with_no_costs(printed, tmp_path):
    signs = printed("Signs", *(ready_stall(name, POUNDS) for name in READY_STALLS))
    assert [re.findall(r"£[\d.]+|\d+p|\d in \d", sign) for sign in signs] == [["50p"], ["£1"], *[["50p"]] * 8]
    boxes = subprocess.run(["pdftotext", "-bbox", tmp_path / "paper.pdf", "-"], capture_output=True, text=True).stdout
    heights = [float(foot) - float(top) for top, foot in re.findall(r'yMin="([\d.]+)".*yMax="([\d.]+)"', boxes)]
    assert min(heights) >= 20


def test_a_sign_has_the_users_words_the_offer_and_never_calls_skill_luck(printed):
    stall = sample("beanbag-toss").set(offer=Offer(5, 1_00), sign=Sign("<b>Aim</b> & throw", odds=True))
    text = " ".join(printed("Whole pack", stall))
    for told in ("<b>Aim</b> & throw", "25¢ a go", "5 for $1", "1 in 5", "A game of skill", "estimates"):
        assert told in text
    assert "luck" not in text.lower()


def test_a_tombola_has_every_ticket_once_and_a_label_for_each_prize(printed):
    made = printed("Tickets and labels", sample("tombola"))
    made = [page.rpartition("Summer fair")[0] for page in made]
    tickets, labels = ([page.partition(".")[2] for page in made if kind in page] for kind in ("tickets 1", "labels."))
    assert re.findall(r"\d+", " ".join(tickets)) == list(map(str, range(1, 501)))
    assert re.findall(r"\d+", " ".join(labels)) == list(map(str, range(5, 501, 5)))
    assert [" ".join(labels).count(prize) for prize in ("Jar of sweets", "Hamper")] == [99, 1]


def test_one_label_does_not_get_a_page_of_its_own(printed):
    made = printed("Tickets and labels", with_tickets(sample("tombola"), 405))
    assert len([page for page in made if "labels." in page]) == 2


def test_a_selling_stall_has_a_price_list_and_a_sheet_of_its_own(printed):
    stalls = [ready_stall(name, POUNDS) for name in READY_SALES]
    signs, sheets = printed("Signs", *stalls), printed("Helpers' sheets", *stalls)
    assert len(signs) == len(sheets) == len(stalls)
    assert re.findall(r"£[\d.]+", signs[0]) == ["£3.50", "£2.50", "£3.50"]
    for told in ("Cook it right through", "Hot dog, £2.50", "Sausage + Bun", "Bun left (168 at the start)"):
        assert told in sheets[0]
    assert not re.search("prize|drawn|a go", " ".join([*signs, *sheets]), re.I)
    assert "Charcoal Barbecue £14.00" in " ".join(printed("Shopping list", *stalls))


def test_the_floats_and_a_blank_count_up_are_printed(printed):
    stalls = ready_stall("barbecue", POUNDS), ready_stall("hook-a-duck", POUNDS)
    (order,), (blank,) = printed("Floats", *stalls), printed("Blank count-up sheet", *stalls)
    assert "Order £90 from the bank" in order
    assert "50p 50 £25.00" in order
    assert "Barbecue £70.00 Hook-a-duck £20.00 Total £90.00" in blank


def test_a_helpers_sheet_is_one_page_with_the_float_and_the_count_up(printed):
    (page,) = printed("Helpers' sheets", sample("hook-a-duck"))
    for told in ("5 × Star duck", "Put back", "Tally", "Less the float £20.00", "Lolly left (260 at the start)"):
        assert told in page


def test_right_to_left_names_do_not_move_the_figures(printed):
    stall = replace(stall_of(load_rules(SAMPLES / "rtl.toml")), price=1_50)
    text = re.sub("[\u200e\u202a-\u202e\u2066-\u2069]", "", " ".join(printed("Shopping list", stall, stall)))
    assert "$732.00 $300.00 -$432.00" in text
    assert "488 0 488 $3.00 $1,464.00" in text


def test_an_empty_fair_has_nothing_to_print(fairground):
    with pytest.raises(InputError, match="Add a stall first"):
        fair_papers(fairground.fairs)[0].make()


def test_a_sign_too_long_for_a_page_is_split_between_stages_and_named_on_each(printed):
    first, second = printed("Signs", replace(stall_of(preset("sweepstakes")), price=25_00))
    assert all("County fair sweepstakes" in page for page in (first, second))
    assert [re.findall(r"(\d)\. (?:Flip|Roll|Spin|Draw)", page) for page in (first, second)] == [["1", "2"], ["3", "4"]]


def test_a_crowded_sign_stays_on_one_page_in_smaller_type(printed):
    (page,) = printed("Signs", replace(stall_of(preset("flip-and-draw")), price=1_00))
    assert all(prize in page for prize in ("Balloon", "Cupcake"))


def test_a_raffles_prizes_are_in_order_on_its_sign_its_sheet_and_its_list_of_winners(printed):
    raffle = ready_stall("raffle", POUNDS)
    more = with_prizes(with_another(raffle), "Fourth prize", "Kite")
    assert more.tickets == raffle.tickets
    sign, helpers, budget, winners = printed("Whole pack", more)
    for page in (sign, helpers, winners):
        assert re.findall(r"(\w+th|First|Second|Third) prize", page) == ["First", "Second", "Third", "Fourth"]
    assert "cross it off" not in helpers
    assert "leaves out Kite" in re.sub("[\u2066-\u2069]", "", budget)
    assert "type" not in budget.lower()


def test_what_is_drawn_from_a_tree_or_a_dip_is_not_given_twice(printed):
    tree, dip = printed("Helpers' sheets", ready_stall("lolly-tree", POUNDS), ready_stall("lucky-dip", POUNDS))
    assert "Red tip Chocolate bar Plain tip Nothing more" in tree
    assert "give nothing more" in dip


def test_the_pack_has_the_papers_that_are_ticked_with_numbers_the_school_and_the_rota(fairground, saved, qtbot):
    stalls = ready_stall("hook-a-duck", POUNDS), ready_stall("barbecue", POUNDS)
    fair = Fair("Fair", POUNDS, stalls, school="Hill School", hours=(840, 960))
    fairground.fairs.open(with_pasted(fair, 1, (840, 900), "Quixote"))
    qtbot.waitUntil(lambda: fairground.fairs.fair.stalls != (), timeout=30_000)
    whole = fair_papers(fairground.fairs)[0]
    pack = saved(whole.make())
    assert len(pack) == 8
    assert all("Hill School" in page for page in pack)
    assert [f"Page {at} of 8" in page for at, page in enumerate(pack, 1)] == [False] * 2 + [True] * 6
    assert [at for at, page in enumerate(pack) if "Quixote" in page] == [3, 4]
    for tick in whole.make().options[0].ticks:
        tick.keep(tick.name == "Price lists")
    (page,) = saved(whole.make())
    assert "Veggie burger" in page


def test_signs_can_be_twice_the_size_and_none_is_a_slab_of_ink(fairground, printed, saved, tmp_path):
    def picture():
        subprocess.run(["pdftoppm", "-r", "20", "-gray", "-singlefile", tmp_path / "paper.pdf", tmp_path / "sign"])
        return (tmp_path / "sign.pgm").read_bytes()

    printed("Signs", ready_stall("prize-wheel", POUNDS))
    usual, signs = picture(), fair_papers(fairground.fairs)[1]
    assert sum(grey < 128 for grey in usual) < 0.13 * len(usual)
    signs.make().options[0].keep(True)
    saved(signs.make())
    assert len(picture()) == pytest.approx(2 * len(usual), rel=0.03)
