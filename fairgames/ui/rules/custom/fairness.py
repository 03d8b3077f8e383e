"""Make it fair: works out the price, or one result's pay, for the house edge that is wanted."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial

from PySide6.QtCore import Slot

from fairgames.analysis.exact.custom.fair import FairAmount, exactly_fair, mean_with_prizes, pay_against_best
from fairgames.analysis.exact.custom.odds import CustomOdds
from fairgames.common.errors import InputError
from fairgames.common.words import isolated
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.strategies import BEST
from fairgames.models.kit.jobs import Runner
from fairgames.models.rules.draft import read_edge
from fairgames.sheets.numbers import FINEST_MONEY
from fairgames.sheets.words.made_fair import amounts_words, made_fair
from fairgames.ui.kit.answers import answers
from fairgames.ui.kit.flow import flow
from fairgames.ui.kit.layout import Item, bare, button, row
from fairgames.ui.kit.stepper import AidedField, count_step
from fairgames.ui.kit.text import announce, label, set_tone
from fairgames.ui.rules.custom.part import BuilderState, Part
from fairgames.ui.rules.custom.results import MONEY

_PRICE = -1
_CHOSEN_ANEW = "The choices that are made have changed, and so have the odds. Press Make it fair again."


class FairnessPart(Part):
    """The Make it fair button, with what it is to change."""

    def __init__(self, state: BuilderState) -> None:
        super().__init__(state)
        self._chosen: int | None = None
        """The place of a result, or `_PRICE`. At first, the first result that pays; with only prizes, the price."""
        self._told_of: object = None
        self._said = ""
        self._expected: FairAmount | None = None
        self._exact: list[CustomGame] = []
        self._runner = Runner(self)
        self._runner.failed.connect(self._refuse)

    def shape(self) -> object:
        return MONEY in self.state.opened and not answers().hidden

    def set_out(self) -> Sequence[Item]:
        if not self.shape():
            return ()
        chosen = self.pick("Amount to solve", self._options, self._current, self._choose, "")
        self._edge = AidedField("Edge wanted", read_edge, "0", digits=4, step=count_step(-100, 100))
        self._edge.setToolTip("The share of the price that the house keeps, on average. 0 is fair.")
        self._edge.message.hide()
        self._told = label(wrap=True)
        self._button = button("Make it fair", self._solve, "primary")
        self._offers = [button("", partial(self._take_offer, place), "small") for place in range(2)]
        self._offering = flow(label("To be exactly fair:"), *self._offers)
        self.keep_up(self._show_told)
        pairs = (label("by changing"), chosen), (label("with a house edge of"), self._edge, label("%"))
        return flow(self._button, *(bare(row(*pair, gap=6)) for pair in pairs)), self._told, self._offering

    def _options(self) -> dict[int, str]:
        pays = (f"what {isolated(result.name)} pays" for result in self.draft.listed_results)
        return dict(enumerate(["the price", *pays], _PRICE))

    def _current(self) -> int:
        results = self.draft.listed_results
        unpaid = _PRICE if any(result.prizes for result in results) else 0
        paying = next((place for place, result in enumerate(results) if result.pays or result.each), unpaid)
        return min(paying if self._chosen is None else self._chosen, len(results) - 1)

    def _choose(self, place: int) -> None:
        self._chosen = place

    @Slot()
    def _solve(self) -> None:
        checks, place = self.state.checks, self._current()
        odds = checks.odds
        try:
            edge = read_edge(self._edge.text())
            fair = checks.solve(None if place == _PRICE else place, edge)
        except InputError as error:
            self._refuse(str(error))
            return
        assert odds
        chosen = None if place == _PRICE else odds.rules.results[place].name
        if chosen and odds.rules.has_choice and odds.rules.played_by == (BEST,):
            self._exact, self._expected = [], None
            self._tell("Working out how Best answers each pay…", "")
            self._runner.start(self._against_best(odds, chosen, edge))
        else:
            self._apply(odds.rules, fair, edge, exactly_fair(odds, chosen) if fair.mean and not edge else [])

    def _against_best(self, odds: CustomOdds, result: str, edge: Fraction) -> Iterator[object]:
        yield partial(self._apply_if_unchanged, odds, (yield from pay_against_best(odds, result, edge)), edge)

    def _apply_if_unchanged(self, odds: CustomOdds, fair: FairAmount, edge: Fraction) -> None:
        if self.state.checks.odds is odds and self.shape():
            self._apply(odds.rules, fair, edge, [])

    @Slot(str)
    def _refuse(self, why: str) -> None:
        if self.shape():
            self._exact, self._expected = [], None
            self._tell(why, "loss")

    def _take_offer(self, place: int) -> None:
        assert self._expected
        self._apply(self._expected.rules, FairAmount(0, self._exact[place], Fraction()), Fraction(), [])
        self._button.setFocus()

    def _apply(self, before: CustomGame, fair: FairAmount, edge: Fraction, exact: list[CustomGame]) -> None:
        """All the amounts change in one step of Undo."""
        rules, write = fair.rules, self.draft.currency.write

        def edit() -> None:
            if rules.price != before.price:
                self.draft.price = write(rules.price)
            for typed, old, new in zip(self.draft.listed_results, before.results, rules.results, strict=False):
                if new.pays != old.pays:
                    typed.pays = write(new.pays)

        self.act(edit)
        self._exact, self._expected = exact, fair
        for offer, game in zip(self._offers, exact, strict=False):
            offer.setText(amounts_words(rules, game).replace("&", "&&"))
        self._tell(made_fair(before, fair, edge), "" if fair.mean and not edge else "win")

    def _tell(self, told: str, tone: str) -> None:
        self._told_of, self._said = self.state.checks.rules, told
        set_tone(self._told, tone)
        self._show_told()
        announce(self, told)

    def _show_told(self) -> None:
        checks, expected = self.state.checks, self._expected
        current, odds = self._told_of == checks.rules, checks.odds
        # Other pays can make other choices the best, and another strategy may have been picked.
        moved = bool(odds and expected and abs(mean_with_prizes(odds) - expected.mean) > FINEST_MONEY)
        self._told.setText(_CHOSEN_ANEW if moved else self._said)
        self._told.setVisible(current)
        self._offering.setVisible(current and not moved and bool(self._exact))
        for place, offer in enumerate(self._offers):
            offer.setVisible(place < len(self._exact))
