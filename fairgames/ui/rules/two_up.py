"""The TwoUP Rules page."""

from collections.abc import Callable

from PySide6.QtWidgets import QBoxLayout, QLabel, QWidget

from fairgames.analysis.exact.edge import wager_edge, win_chance
from fairgames.common.errors import Nth
from fairgames.common.numbers import write_number
from fairgames.games.devices import Outcome
from fairgames.games.two_up import MOST_GAMES, MOST_MONEY, MOST_ODDS, MOST_STAKE, MOST_STAKES, STRATEGIES, TwoUp
from fairgames.models.rules.draft import Binding, NumberDraft
from fairgames.models.rules.two_up import TwoUpDraft
from fairgames.models.two_up.model import TwoUpModel
from fairgames.sheets.numbers import full_percent, percent
from fairgames.ui.kit.flow import flow
from fairgames.ui.kit.layout import STRETCH, column, frame, row
from fairgames.ui.kit.stepper import Step, count_step, money_step
from fairgames.ui.kit.text import label
from fairgames.ui.pieces.coin import CoinArt
from fairgames.ui.pieces.picture import PiecePicture
from fairgames.ui.rules.cell import DraftField
from fairgames.ui.rules.form import Form
from fairgames.ui.rules.page import RulesPage
from fairgames.ui.rules.rows import Rows

_TOSSES = (
    ((1, 1), "Heads", "wins the amount bet."),
    ((0, 0), "Tails", "loses it."),
    ((1, 0), "Odds", "freezes the bet, and the coins are tossed again."),
)
_STRATEGIES = {
    "random": "Each bet is an even chance among the stakes that the punter can afford.",
    "double": "Start with the smallest stake and double it after each loss, or bet all that is left if that is less. "
    "A win goes back to the smallest stake. This needs a target.",
    "bold": "Bet all that is left, or just what reaches the target. This needs a target.",
}


class TwoUpRules(RulesPage[TwoUp, TwoUpDraft]):
    """The Rules page of TwoUP."""

    def __init__(self, model: TwoUpModel) -> None:
        super().__init__(model, TwoUpDraft.of)

    def figures(self, rules: TwoUp) -> dict[str, str]:
        return {"House edge": full_percent(wager_edge(rules)), "Probability of a win": percent(win_chance(rules))}

    def make_form(self, draft: TwoUpDraft) -> Form:
        return _Form(draft)


class _Form(Form):
    """The game, the punter and the stakes, side by side."""

    def __init__(self, draft: TwoUpDraft) -> None:
        super().__init__()
        self._draft, self._chosen = draft, Binding(draft, lambda draft: draft.strategy)
        faults = {key: self.message() for key in ("odds_limit", "bankroll", "target")}

        def cell(name: str, field: Callable[[TwoUpDraft], str], digits: int, step: Step) -> DraftField:
            binding = Binding(draft, field)
            return self.cell(name, binding, (binding.name,), faults[binding.name], digits, step=step)

        amount = money_step(100, MOST_MONEY, 10_00, currency=lambda: draft.currency)
        self._limit = cell("Limit on odds", lambda draft: draft.odds_limit, 3, count_step(1, MOST_ODDS))
        bankroll = cell("Bankroll", lambda draft: draft.bankroll, 11, amount)
        self._target = cell("Target", lambda draft: draft.target, 11, amount)
        self._aiming = self.tick("Leave at a target", Binding(draft, lambda draft: draft.aiming))
        self._strategy = label(wrap=True)
        listed = Rows("stake", draft.stakes, (), self._stake_row, draft.add_stake, (1, MOST_STAKES))
        endless = (
            "The limit is the whole of the house's edge. With none the game is fair, but a run can be enormously long: "
            f"it stops at {write_number(MOST_GAMES)} games."
        )
        game = column(
            label("The game", "heading"),
            self.naming(draft),
            flow(self.tick("Odds in a row lose the bet", Binding(draft, lambda draft: draft.limited)), self._limit),
            faults["odds_limit"],
            self.answer(label(endless, "hint", wrap=True)),
            STRETCH,
        )
        punter = column(
            label("The punter", "heading"),
            flow(bankroll.caption, bankroll),
            faults["bankroll"],
            flow(self._aiming, self._target),
            faults["target"],
            flow(label("Strategy"), self.drop_down("Strategy", self._chosen, STRATEGIES)),
            self._strategy,
            self.answer(label("No strategy changes the edge. The Odds page compares them.", "hint", wrap=True)),
            STRETCH,
        )
        stakes = column(label("Stakes", "heading"), self.adopt("stakes", listed), self.message("stakes"), STRETCH)
        tosses = row(*((_toss_row(*toss), share) for toss, share in zip(_TOSSES, (3, 3, 4), strict=True)))
        self.setLayout(column(frame(tosses), (row((frame(game), 4), (frame(punter), 4), (frame(stakes), 2)), 1)))
        self.follow()

    def follow(self, written: object = None) -> None:
        draft = self._draft
        if written is self._chosen and draft.strategy != "random":
            draft.aiming = True
            self._aiming.setChecked(True)
        self._limit.setEnabled(draft.limited)
        self._target.setEnabled(draft.aiming)
        self._strategy.setText(_STRATEGIES[draft.strategy])

    def _stake_row(self, rows: Form, stake: NumberDraft, number: int, message: QLabel) -> list[QWidget]:
        step = money_step(100, MOST_STAKE, 100, currency=lambda: self._draft.currency)
        return [
            rows.cell(f"Stake {number}", stake.binding(), ("stakes", Nth("stake", number)), message, -10, step=step)
        ]


def _toss_row(heads_up: tuple[int, int], call: str, meaning: str) -> QBoxLayout:
    picture = PiecePicture(f"Coins showing {call.lower()}", CoinArt(2), Outcome("", dice=heads_up), lines=3)
    return row(picture, (column(STRETCH, label(call, "strong"), label(meaning, wrap=True), STRETCH, gap=0), 1))
