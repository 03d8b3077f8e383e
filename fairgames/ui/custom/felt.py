"""The felt of a custom game: its pieces, board and counters, what has just happened, and what can be done next."""

from PySide6.QtCore import Qt, Slot
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QAbstractButton, QFrame, QLabel, QSizePolicy

from fairgames.games.custom.go import Go
from fairgames.models.custom.model import CustomModel
from fairgames.models.custom.turns import follows_on, last_options, offer_at, step_in_sight
from fairgames.sheets.words.custom_play import Standing, progress, standing
from fairgames.sheets.words.moves import choice_words
from fairgames.sheets.words.turns import has_turns, player_names, race_standing, turn_standing
from fairgames.ui.custom import boards, scenes
from fairgames.ui.custom.choices import Choices
from fairgames.ui.custom.keys import DIGITS, OptionKeys
from fairgames.ui.kit.answers import answers
from fairgames.ui.kit.layout import column, row
from fairgames.ui.kit.text import label, named, set_tone, show_text
from fairgames.ui.pieces.board import BoardScene
from fairgames.ui.pieces.boards import BoardsScene
from fairgames.ui.pieces.picking import PickScene
from fairgames.ui.pieces.piece import THROW_MS, Pieces
from fairgames.ui.pieces.scene import Scene
from fairgames.ui.pieces.scene_view import SceneView

# A go of many throws would drag at the usual pace, and a race that runs by itself still more.
QUICK_THROW_MS, RACING_MS = 500, 180
# No option has an empty name, so this one can be the button that throws.
THROW = ""
LEAST_HEIGHT = 56


class Felt(QFrame):
    """The table on which a go is played. A part shows only if the game uses it."""

    def __init__(self, model: CustomModel) -> None:
        super().__init__()
        self.setProperty("role", "felt")
        self._model = model
        self._marked: dict[str, tuple[Go, int]] = {}
        """By game: the go at which pieces were last marked to be kept, and which."""
        self._before: Go | None = None
        self._keys = OptionKeys()
        self.pieces = Pieces("Pieces")
        self.table = SceneView("Table", lines=8)
        """In place of `pieces`: doors, dice to keep, or pegs."""
        self.board, self.choices = SceneView("Board", lines=5), Choices()
        self._players, self._figures = SceneView("Players", lines=3.5), SceneView("Counters", lines=4)
        self._players.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._progress = _on_felt("Step and score", "answer")
        self._result = _on_felt("Result", "giant")
        self._detail = _on_felt("What happened", "sentence")
        self._coach = _on_felt("Coach’s advice", "strong")
        set_tone(self._coach, "gold")
        self._thrown = row((self.pieces, 3), (self.table, 5), (self._figures, 2))
        self._middle = row(self.board, (self._thrown, 4))
        parts = self._progress, self._players, (self._middle, 1), self._result, self._detail, self.choices, self._coach
        layout = column(*parts, gap=0)
        layout.setContentsMargins(14, 8, 14, 8)
        self.setLayout(layout)
        self.pieces.clicked.connect(self.press)
        self.choices.chosen.connect(self._choose)
        self.table.chosen.connect(self._touch)
        for first in (self.pieces, self.table):
            first.landed.connect(self._walk)
        self.board.landed.connect(model.land)
        self.board.chosen.connect(self._back)

    @property
    def told(self) -> str:
        """The last move, for a screen reader."""
        won = self._result.text() if self._model.race.winner else ""
        return " ".join(filter(None, (self._model.sentence, won, self._coach.text().strip())))

    @property
    def controls(self) -> list[QAbstractButton]:
        """What can be pressed now, the likeliest first."""
        every = [*self.choices.buttons, *self.table.buttons, self.pieces]
        return [each for each in every if each.isVisibleTo(self) and each.isEnabled()]

    @property
    def is_keeping(self) -> bool:
        """Whether a person is to say which pieces to keep."""
        go = self._model.go
        return bool(go.options) and go.rules.steps[go.step].rethrow and self._model.computer.is_persons(go)

    @property
    def _kept(self) -> int:
        go = self._model.go
        marked_at, kept = self._marked.get(self._model.game_id, (None, 0))
        return kept if marked_at == go else _last_kept(go)

    @property
    def _names(self) -> list[str]:
        return player_names(self._model.seats)

    @Slot()
    def press(self) -> None:
        """Throw. Dice that are still rolling are let land, as they could not have been chosen among."""
        flying = self._model.in_air
        self._model.land()
        if not self.is_keeping:
            if not (flying and flying.finished and flying.rules.players > 1):
                self._model.throw()
        elif not flying:
            self._model.keep(self._kept)

    def press_key(self, key: str) -> bool:
        """A digit is the option of that name, or else the option or die in that place; a letter is an initial."""
        model, offer = self._model, self._model.offer
        if self.is_keeping and key in DIGITS[: len(model.rules.thrown[model.go.step])]:
            self._touch(int(key) - 1)
            return True
        names = self._keys.meant(offer, key)
        if len(names) == 1:
            model.choose(names[0])
        elif names := [name for name in names if name in offer.open]:
            self.choices.focus_on(names[0])
        return bool(names)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        pegs = boards.pegs_of(self._model.rules)
        if event.button() == Qt.MouseButton.LeftButton and self.childAt(event.position()) is self.table and pegs:
            self.press()

    def redraw(self) -> None:
        model, go, rules = self._model, self._model.go, self._model.rules
        if self._marked.get(model.game_id, (go,))[0] != go:
            del self._marked[model.game_id]
        told = self._standing(go)
        for shown, text in zip((self._progress, self._result, self._detail), told, strict=True):
            show_text(shown, text or " ")
        self._progress.setVisible(bool(told.progress))
        set_tone(self._result, "gold" if (model.race.winner if rules.race else go.finished) else "felt")
        table = self._table_scene(go)
        _show(self.table, table)
        self.pieces.setVisible(not table)
        self.pieces.rest_all([] if table else scenes.spread_at(go, self._names), model.sentence)
        _show(self._players, scenes.players_scene(self._model))
        _show(self._figures, scenes.figures_scene(go))
        self.board.rest(board := self._board_scene(go))
        self.board.setVisible(bool(board or rules.race))
        self._share_room(board)
        self._show_choices()
        self._show_coach()

    @Slot(object)
    def throw(self, go: Go) -> None:
        """Show the move that has been decided. The model is told when it has landed."""
        model, rules, names = self._model, go.rules, player_names(self._model.computer.seats)
        self._before = model.upcoming
        if not has_turns(rules):
            show_text(self._progress, progress(go, len(go.throws) - 1))
        # Spaces keep the lines, so that the pieces do not jump.
        for waiting in (self._detail, self._coach, *([] if rules.players > 1 and model.go.begun else [self._result])):
            show_text(waiting, " ")
        if has_turns(rules):
            show_text(self._detail, choice_words(go, names, doors=bool(scenes.doors_of(rules))) or " ")
        pace = RACING_MS if model.pacer.racing else THROW_MS if rules.one_throw and not rules.race else QUICK_THROW_MS
        table = self._table_scene(go, self._before)
        self.table.setVisible(bool(table))
        self.pieces.setVisible(not table)
        if table:
            self.table.play(table)
        elif len(go.throws) > len(self._before.throws):
            self.pieces.throw_all(scenes.spread_at(go, names), pace)
        else:
            self._walk()

    def flip_figures(self) -> None:
        """Draw the eye to the counters that the move which has just landed changed."""
        go, before = self._model.go, self._before
        if before and before.rules is go.rules and before.state.counters != go.state.counters:
            if figures := scenes.figures_scene(go, before):
                self._figures.play(figures)
            if players := scenes.players_scene(self._model, before):
                self._players.play(players)

    @Slot()
    def _walk(self) -> None:
        go, before = self._model.in_air, self._before
        board = self._board_scene(go, before) if go and before else None
        if go and board and (go.rules.race or boards.has_walked(go, before)):
            self.board.play(board, RACING_MS if self._model.pacer.racing else None)
        else:
            self._model.land()

    @Slot(str)
    def _choose(self, name: str) -> None:
        if name == THROW:
            self.press()
        else:
            self._model.choose(name)

    @Slot(int)
    def _touch(self, place: int) -> None:
        model, doors = self._model, scenes.doors_of(self._model.rules)
        if doors and model.offer.open and scenes.is_on_doors(model.rules, model.offer):
            model.choose(doors.distinct[place].name)
            return
        if isinstance(self.table.scene, PickScene):
            model.choose(list(scenes.pieces_to_pick(model.go, model.offer))[place])
            return
        if not doors:
            model.land()
        if self.is_keeping:
            self._marked[model.game_id] = model.go, self._kept ^ 1 << place
            self.redraw()
        else:
            self.press()

    @Slot(int)
    def _back(self, place: int) -> None:
        self._model.back(boards.lanes_of(self._model, self._model.race.moves)[place])

    def _share_room(self, board: Scene | None) -> None:
        rules = self._model.rules
        beside = bool(rules.race or (isinstance(board, BoardScene | BoardsScene) and board.is_grid))
        self._middle.setDirection(self._middle.Direction.LeftToRight if beside else self._middle.Direction.TopToBottom)
        self._thrown.setDirection(self._middle.Direction.TopToBottom if beside else self._middle.Direction.LeftToRight)
        lanes = len(board.tokens) if isinstance(board, BoardScene | BoardsScene) else 0
        self._middle.setStretch(0, 14 if beside else min(6, 2 * lanes))
        # Large text must not push the choices out of sight, so here the drawings give way.
        gives_way = QSizePolicy.Policy.Ignored if board or rules.has_choice else QSizePolicy.Policy.Expanding
        for drawing in (self.pieces, self.table, self.board, self._figures):
            drawing.setSizePolicy(QSizePolicy.Policy.Expanding, gives_way)
            drawing.setMinimumHeight(LEAST_HEIGHT if gives_way is QSizePolicy.Policy.Ignored else 0)

    def _standing(self, go: Go) -> Standing:
        model = self._model
        if has_turns(go.rules):
            told = turn_standing(go, model.seats, step_in_sight(go), doors=bool(scenes.doors_of(go.rules)))
        else:
            told = standing(go)
        if model.pacer.paused:
            return told._replace(detail="Press Go to play on.")
        if model.computer.is_thinking(go):
            return told._replace(detail="The computer is working out its best strategy…")
        if go.rules.race:
            return race_standing(told, model.race.winner, model.race.goes, model.backed, begun=go.begun or go.finished)
        return told

    def _table_scene(self, go: Go, before: Go | None = None) -> Scene | None:
        """With `before`, it is the move from there that is shown."""
        model, rules = self._model, go.rules
        if doors := scenes.doors_of(rules):
            return scenes.doors_scene(go, doors, model.offer, before)
        if pegs := boards.pegs_of(rules):
            return boards.galton_scene(model, pegs)
        if before and go.throws and (kept := go.throws[-1].option) is not None and len(go.throws) > len(before.throws):
            return scenes.keep_scene(go, kept, offered=False)
        if go.options and rules.steps[go.step].rethrow:
            return scenes.keep_scene(go, 0 if before else self._kept, offered=model.computer.is_persons(go))
        return scenes.pick_scene(go, offer_at(go)._replace(open=frozenset()) if before else model.offer, self._names)

    def _board_scene(self, go: Go, before: Go | None = None) -> Scene | None:
        if go.rules.race:
            return boards.race_scene(self._model, go if before else None)
        return boards.board_scene(go, self._names, before)

    def _show_choices(self) -> None:
        model, go, rules = self._model, self._model.go, self._model.rules
        asked = {visit.step for visit in go.visits if visit.option is not None}
        offer, again = model.offer, go.finished and (rules.players > 1 or len(asked) > 1)
        if scenes.is_on_doors(rules, offer) or not rules.has_choice:
            self.choices.show_options({}, ())
        elif self.is_keeping:
            self.choices.show_options({THROW: _keeping_text(go, self._kept)}, [THROW])
        elif offer.options and not again:
            self.choices.show_options({option.name: option.label for option in offer.options}, offer.open)
        elif go.finished or not go.begun:
            self.choices.show_options({THROW: "Play again" if go.finished else "Start"}, [THROW])
        elif model.computer.is_persons(go) and not follows_on(go):
            self.choices.show_options({THROW: "Throw"}, [THROW])
        else:
            self.choices.show_options({it.name: it.label for it in last_options(go)} or {THROW: "Throw"}, ())

    def _show_coach(self) -> None:
        computer = self._model.computer
        wanted = computer.coaching and computer.can_coach and not answers().hidden
        show_text(self._coach, (computer.advice(self._model.go, self._kept) if wanted else "") or " ")
        self._coach.setVisible(wanted)


def _last_kept(go: Go) -> int:
    """What was kept at one rethrow stays kept for the next."""
    return (go.throws[-1].option or 0) if go.throws and not go.finished else 0


def _keeping_text(go: Go, kept: int) -> str:
    if kept == go.options[-1]:
        return "Keep all"
    return "Throw the rest" if kept else "Throw all again"


def _show(view: SceneView, scene: Scene | None) -> None:
    view.rest(scene)
    view.setVisible(scene is not None)


def _on_felt(name: str, role: str) -> QLabel:
    shown = named(label(role=role, tone="felt", wrap=True, centred=True), name)
    # A long name must not widen the page.
    policy = shown.sizePolicy()
    policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
    shown.setSizePolicy(policy)
    return shown
