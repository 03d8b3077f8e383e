"""The part of a stall's form that says what wins, and what it wins."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import partial

from PySide6.QtWidgets import QLabel, QLayout, QMenu, QWidget

from fairgames.common.numbers import read_count, write_number
from fairgames.common.words import isolated
from fairgames.fair import draws
from fairgames.fair.fair import Fair
from fairgames.fair.prize_text import as_one_prize, write_prizes
from fairgames.fair.prizes import results_of, with_prizes
from fairgames.fair.settings import MOST_GOES
from fairgames.fair.sheets.words import chance_words, prizes_as_read, raffle_chances
from fairgames.fair.stall import Stall, custom_rules_of
from fairgames.games.custom.game import CustomGame
from fairgames.games.custom.limits import MOST_FACES
from fairgames.games.custom.results import NOTHING, Result
from fairgames.ui.fair.fields import FairField, StallFields, captioned, messages
from fairgames.ui.fair.tombola import ask_for_tombola
from fairgames.ui.kit.flow import flow
from fairgames.ui.kit.layout import bare, button, column, grid, row
from fairgames.ui.kit.stepper import count_step
from fairgames.ui.kit.text import label, named, show_if_any, show_text

MOST_ROWS = 40


def shape_of(stall: Stall) -> object:
    """The form is made again when this changes."""
    if not stall.has_results:
        return None
    rules = custom_rules_of(stall)
    numbers, faces = draws.winning_numbers(rules), draws.counted_faces(rules)
    rows = [(result.name in (numbers or {}), (faces or {}).get(result.name)) for result in results_of(rules)]
    splits = [(result.name, result.by, result.each) for result in rules.results if result.by]
    return (
        numbers is None,
        rows,
        bool(stall.tickets),
        stall.settings.raffle,
        rules.has_skill,
        bool(draws.counted_skills(rules)),
        splits,
    )


class WinsForm(QWidget):
    """A row for each result. Where a go is one draw, the rows also say which numbers win, or how many there are."""

    def __init__(self, form: StallFields) -> None:
        super().__init__()
        self._form = form
        rules = custom_rules_of(form.stall)
        self._numbers, self._faces = draws.winning_numbers(rules), draws.counted_faces(rules)
        self._chances: list[QLabel] = []
        self._grid = grid(8, 3)
        self._grid.setColumnStretch(0, 2)
        self._grid.setColumnStretch(2, 3)
        how_many = "" if self._faces is None else "How often" if rules.has_skill else "How many"
        for place, title in enumerate(("Result" if self._numbers is None else "Numbers", how_many, "Wins", "Chance")):
            self._grid.addWidget(label(title, "hint"), 0, place)
        self._results = results_of(rules)
        for place, result in enumerate(self._results[:MOST_ROWS]):
            self._add_row(place, result)
        above = [] if self._numbers is None else self._tickets()
        self.setLayout(column(*above, self._grid, *self._beneath(rules), gap=3))

    def show_chances(self, chances: Mapping[str, Fraction] | None) -> None:
        stall = self._form.stall
        rules = custom_rules_of(stall)
        piece = draws.drawn_piece(rules)
        out_of = piece.size if piece and (self._numbers is not None or stall.tickets) else 0
        if chances and stall.settings.raffle:
            out_of = stall.settings.goes
            chances = raffle_chances(rules, chances, stall.tickets, out_of)
        for shown, result in zip(self._chances, results_of(rules), strict=False):
            chance = (chances or {}).get(result.name, Fraction())
            show_text(shown, "–" if chances is None else chance_words(chance, out_of, rough=stall.tried))
        if chances and not piece and self._results[-1] == Result(NOTHING) and len(self._results) <= MOST_ROWS:
            # The rules of craps have no "otherwise", yet cover every throw.
            line = (self._grid.itemAtPosition(2 * len(self._results) - 1, place) for place in (0, 2, 3))
            for widget in filter(None, (item.widget() for item in line if item)):
                widget.setVisible(NOTHING in chances)

    def _tickets(self) -> list[QWidget]:
        form = self._form
        tickets = form.field(
            "Tickets" if form.stall.tickets else "Numbers",
            lambda it: write_number(custom_rules_of(it).thrown[0][0].size),
            lambda it, text: draws.with_tickets(it, read_count(text, 2, MOST_FACES)),
            digits=5,
            step=count_step(2, MOST_FACES, 50 if form.stall.tickets else 1),
        )
        quick = [button("Start from the prizes I have…", self._quick_start, "link")] if form.stall.tickets else []
        return [flow(captioned(tickets), *quick, gap=10), tickets.message]

    def _add_row(self, place: int, result: Result) -> None:
        form, line, number = self._form, 1 + 2 * place, place + 1

        def of(stall: Stall) -> Result:
            return results_of(custom_rules_of(stall))[place]

        def change_prizes(fair: Fair, text: str) -> Fair:
            stall, shop = fair.stalls[form.place], (item for each in fair.stalls for item in each.items)
            return fair.with_stall(
                form.place, with_prizes(stall, of(stall).name, text, shop, form.model.earlier_prizes)
            )

        first = self._what_wins(number, result, of)
        fields = [first] if isinstance(first, FairField) else []
        self._grid.addWidget(first, line, 0)
        if (face := (self._faces or {}).get(result.name)) is not None:
            count = form.field(
                f"How many {number}",
                lambda it: write_number(custom_rules_of(it).thrown[0][0].weights[face]),
                lambda it, text: draws.with_count(it, face, read_count(text, 0, MOST_GOES)),
                digits=4,
                step=count_step(0, MOST_GOES),
            )
            self._grid.addWidget(count, line, 1)
            fields.append(count)
        prizes = form.fair_field(
            f"Wins {number}", lambda it: write_prizes(of(it), it.currency), change_prizes, digits=0, hint="nothing"
        )
        self._grid.addWidget(prizes, line, 2)
        self._chances.append(named(label(), f"Chance {number}"))
        self._grid.addWidget(self._chances[-1], line, 3)
        if len(self._faces or {}) > 2 or (result.name in (self._numbers or {}) and len(self._numbers or {}) > 1):
            remove = partial(form.edit, lambda it: draws.without(it, of(it).name), "remove prize")
            self._grid.addWidget(
                named(button("×", remove, "small", tip="Remove this row"), f"Remove {number}"), line, 4
            )
        beneath = column(self._as_read(number, prizes, of), messages(*fields, prizes), gap=0)
        self._grid.addLayout(beneath, line + 1, 0, 1, 5)

    def _as_read(self, number: int, field: FairField, of: Callable[[Stall], Result]) -> QLayout:
        """How what was just typed was read, with a way to say that it is all one name."""
        typed = ""
        reading = named(label(role="hint", wrap=True), f"Wins {number}, as read")
        whole = button("No, it is one prize", lambda: field.enter(as_one_prize(typed)), "link")

        def note(text: str) -> None:
            nonlocal typed
            typed = text
            show(self._form.stall)

        def show(stall: Stall) -> None:
            result = of(stall)
            fresh = bool(typed) and not field.message.text()
            show_if_any(reading, prizes_as_read(result, stall) if fresh else "")
            whole.setVisible(fresh and sum(count for _, count in result.prizes) + bool(result.pays) > 1)

        field.accepted.connect(note)
        self._form.watch(show)
        return row((reading, 1), named(whole, f"Wins {number} is one prize"))

    def _what_wins(self, number: int, result: Result, of: Callable[[Stall], Result]) -> QWidget:
        if self._numbers is not None and result.name not in self._numbers:
            return label("any other")
        if self._numbers is None and result.by:
            each = f" ({self._form.stall.currency.write(result.each)} × {result.by.shown}, and:)" if result.each else ""
            return label(isolated(result.name) + each, wrap=True)
        if self._numbers is None:
            rename = lambda it, text: draws.with_name(it, of(it).name, text)  # noqa: E731
            return self._form.field(f"Result {number}", lambda it: of(it).name, rename, digits=0)

        def offer(menu: QMenu) -> None:
            for said in (*draws.ENDINGS, "odd", "even"):
                menu.addAction(said, partial(field.enter, said))

        field = self._form.field(
            f"Winning numbers {number}",
            lambda it: draws.write_numbers((draws.winning_numbers(custom_rules_of(it)) or {})[of(it).name]),
            lambda it, text: draws.with_numbers(it, of(it).name, text),
            digits=0,
            offer=offer,
        )
        return field

    def _beneath(self, rules: CustomGame) -> list[QWidget]:
        cash = rules.currency.short(1_00)
        hints = [f"Join prizes with a plus sign: Lolly + 2 Stickers + {cash}"]
        if len(self._numbers or {}) > 1:
            hints.append("The first row that fits a number decides.")
        if rules.has_skill:
            hints.append("It takes skill, so let some children try, and type how often each came up.")
        if self._form.stall.settings.raffle:
            hints.append("How many counts all the tickets. The chances are among those that you expect to sell.")
        if len(self._results) > MOST_ROWS:
            hints.append(f"Only the first {MOST_ROWS} results can be changed here.")
        hint: QWidget = label("\n".join(hints), "hint", wrap=True)
        if draws.counted_skills(rules):
            tried = self._form.tick(
                "The rates are counts from a real trial",
                lambda it: any(piece.tried for piece in custom_rules_of(it).pieces),
                draws.with_trial,
            )
            tried.setToolTip("Then the chances and the prizes to buy allow for how few tries there were")
            hint = bare(column(hint, tried, gap=2))
        if (self._numbers is None and self._faces is None) or len(self._results) >= draws.MOST_KINDS:
            return [hint]
        return [flow(button("Add a prize", partial(self._form.edit, draws.with_another, "add prize"), "link")), hint]

    def _quick_start(self) -> None:
        def use(made: Stall) -> None:
            self._form.edit(partial(draws.with_tickets_of, made), "tombola's quick start")

        ask_for_tombola(self, self._form.stall.currency, use)
