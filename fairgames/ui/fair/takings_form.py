"""The part of a stall's form that says how many come, and what they pay."""

from fractions import Fraction

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from fairgames.common.hours import hours_in_words, read_hours, write_hours
from fairgames.common.numbers import read_count, write_number
from fairgames.fair.coins import coin_for, in_coins, price_text, scale_of
from fairgames.fair.settings import MOST_GOES, MOST_IN_AN_OFFER, MOST_MINUTES, MOST_PRICE, MOST_SECONDS, Offer
from fairgames.fair.sizing import fitted, fitting_size, with_goes, with_pace
from fairgames.fair.stall import Stall, custom_rules_of
from fairgames.fair.sums import read_guess
from fairgames.fair.visitors import per_visitor_for
from fairgames.games.custom.game import CustomGame
from fairgames.ui.fair.costs import costs_field
from fairgames.ui.fair.fields import FairField, StallFields, amount_text, captioned, messages, read_amount
from fairgames.ui.fair.following import following_tick
from fairgames.ui.kit.flow import flow
from fairgames.ui.kit.layout import bare, button, column, row
from fairgames.ui.kit.stepper import count_step, money_step
from fairgames.ui.kit.text import label, named, show_if_any
from fairgames.ui.odds.strategy import StrategyBoxes

USUAL_SECONDS = 25


class TakingsForm(QWidget):
    """A stall's price, offer, goes and other costs."""

    def __init__(self, form: StallFields) -> None:
        super().__init__()
        self._form = form
        goes = form.field(
            "Goes",
            lambda it: write_number(it.settings.expected),
            self._typed_goes,
            digits=5,
            step=count_step(1, MOST_GOES, 10),
        )
        price = form.field(
            "Price",
            lambda it: amount_text(it.price, it),
            lambda it, text: replace(it, price=it.currency.read(text, 0, MOST_PRICE)),
            step=self._step_price,
        )
        costs = costs_field(form)
        target = form.field(
            "Stall target",
            lambda it: amount_text(it.settings.target or None, it),
            lambda it, text: it.set(target=read_amount(text, it) or 0),
            hint="any",
        )
        self._advice = named(label(wrap=True), "Price for the target")
        self._charge = named(button("", self._use_price, "small"), "Charge this price")
        self._reached = bare(row((self._advice, 1), self._charge))
        self._reached.hide()
        fields = captioned(goes), captioned(price), captioned(costs), captioned(target, "Aim to raise")
        estimating = form.tick("Estimate the goes", lambda it: bool(it.settings.seconds), _estimating)
        offering = form.tick("Special offer", lambda it: bool(it.settings.offer), _offering)
        offering.setToolTip("Such as three goes for the price of two")
        self.setLayout(
            column(
                flow(*fields, gap=10),
                messages(goes, price, costs, target),
                self._fit(),
                self._reached,
                flow(estimating, offering, following_tick(form)),
                self._strategy(),
                self._pace(),
                self._offer(),
                gap=4,
            )
        )

    def _strategy(self) -> QWidget:
        boxes = StrategyBoxes()
        boxes.setToolTip("How the plan takes players to choose")
        shown = bare(row(boxes, None))
        boxes.chosen.connect(self._plan_against)

        def follow(stall: Stall) -> None:
            shown.setVisible(isinstance(stall.rules, CustomGame) and stall.rules.has_choice)
            if isinstance(stall.rules, CustomGame):
                boxes.show_choice(stall.rules, stall.rules.played_by)

        self._form.watch(follow)
        return shown

    def _plan_against(self, names: tuple[str, ...]) -> None:
        self._form.edit(lambda it: it.set(strategy=custom_rules_of(it).under(names).playing), "change to Strategy")

    def show_target(self, advice: str, charge: tuple[int, Offer | None] | None) -> None:
        show_if_any(self._advice, advice)
        self._reached.setVisible(bool(advice))
        self._charge.setVisible(bool(charge))
        if charge:
            self._charge.setText(f"Charge {price_text(charge[0], self._form.stall.currency)}")

    def _fit(self) -> QWidget:
        """Shown while a stall has more or fewer to draw than its goes need."""
        told = named(label(wrap=True), "Tickets and goes")
        fit = named(button("", lambda: self._form.edit(fitted, "fit to the goes"), "small"), "Fit to the goes")
        part = bare(row((told, 1), fit))

        def show(stall: Stall) -> None:
            there, goes, size = stall.tickets, stall.settings.expected, fitting_size(stall)
            spare = there > size and not stall.settings.raffle
            part.setVisible(0 < there < goes or spare)
            said = (
                "There are {} to draw, so some prizes will be left."
                if spare
                else "There are only {} to draw, so the plan is for that many."
            )
            told.setText(said.format(write_number(there)))
            fit.setText(f"Make it {write_number(size)}")
            fit.setVisible(size != there)

        self._form.watch(show)
        return part

    def _typed_goes(self, stall: Stall, text: str) -> Stall:
        goes = read_guess(text, 1, MOST_GOES)
        each = per_visitor_for(goes, stall.settings.per_visitor, self._form.model.fair)
        return with_goes(with_pace(stall, 0) if stall.settings.seconds else stall, goes).set(per_visitor=each)

    def _pace(self) -> QWidget:
        hours = self._form.field("Hours open", lambda it: write_hours(it.settings.minutes), _hours, digits=4)
        hours.textChanged.connect(lambda: self._show_hours(hours))
        seconds = self._form.field(
            "Seconds a go",
            lambda it: str(it.settings.seconds or USUAL_SECONDS),
            lambda it, text: with_pace(it, read_count(text, 1, MOST_SECONDS)),
            digits=4,
        )
        hint = label("if there is always a queue", "hint")
        line = flow(bare(row(captioned(hours), hours.reading, gap=5)), captioned(seconds), hint, gap=10)
        part = bare(column(line, messages(hours, seconds), gap=0))
        self._form.watch(lambda it: part.setVisible(bool(it.settings.seconds)))
        self._form.watch(lambda _: self._show_hours(hours))
        return part

    def _show_hours(self, field: FairField) -> None:
        is_plain = field.message.text() or field.text().strip().isdecimal()
        field.show_reading("" if is_plain else hours_in_words(self._form.stall.settings.minutes))

    def _offer(self) -> QWidget:
        def changed(stall: Stall, **changes: int) -> Stall:
            return stall.set(offer=replace(_offer_of(stall), **changes))

        goes = self._form.field(
            "Goes in the offer",
            lambda it: str(_offer_of(it).goes),
            lambda it, text: changed(it, goes=read_count(text, 2, MOST_IN_AN_OFFER)),
            digits=3,
        )
        price = self._form.field(
            "Price of the offer",
            lambda it: amount_text(_offer_of(it).price, it),
            lambda it, text: changed(it, price=it.currency.read(text, 0, MOST_PRICE)),
        )
        share = self._form.field(
            "Share of goes sold by the offer",
            lambda it: f"{_offer_of(it).share}%",
            lambda it, text: changed(it, share=read_count(text.strip().removesuffix("%"), 0, 100)),
            digits=4,
        )
        brings = named(label(role="hint"), "What a go brings")
        parts = captioned(goes, "Offer"), captioned(price, "for"), captioned(share, "taken for", "of goes"), brings
        part = bare(column(flow(*parts), messages(goes, price, share), gap=0))
        self._form.watch(lambda it: part.setVisible(bool(it.settings.offer)))
        self._form.watch(lambda it: show_if_any(brings, f"A go brings {it.currency.write(it.a_go)} on average."))
        return part

    def _step_price(self, text: str, way: int) -> str:
        stall = self._form.stall
        coin = coin_for(stall.price + max(0, way), stall.currency)
        return money_step(0, MOST_PRICE, coin, currency=lambda: stall.currency)(text, way)

    def _use_price(self) -> None:
        report = self._form.model.report
        if report and not isinstance(report, str) and (charge := report.charge):
            self._form.edit(lambda it: replace(it, price=charge[0]).set(offer=charge[1]), "change to Price")


def _hours(stall: Stall, text: str) -> Stall:
    return with_pace(stall, stall.settings.seconds or USUAL_SECONDS, read_hours(text, MOST_MINUTES))


def _estimating(stall: Stall, on: bool) -> Stall:
    return with_pace(stall, USUAL_SECONDS if on else 0)


def _offer_of(stall: Stall) -> Offer:
    """Three for the price of two, to begin from."""
    price = Fraction(2 * stall.price or 100 * scale_of(stall.currency))
    return stall.settings.offer or Offer(3, min(MOST_PRICE, in_coins(price, stall.currency)))


def _offering(stall: Stall, on: bool) -> Stall:
    return stall.set(offer=_offer_of(stall) if on else None)
