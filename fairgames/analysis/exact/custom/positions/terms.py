"""What is worked out from a position, as a graph of terms; and a frame of positions in which to work it out."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import partial

import numpy as np

from fairgames.analysis.exact.custom.effort import Effort
from fairgames.analysis.exact.custom.positions.codes import Array, Domain, Memo
from fairgames.common.work import Work


class Term:
    """A value that each position or move has. Without a `memo` it is a variable, and is its own one of `variables`.

    One that is `new` depends on what is thrown or chosen in the move.
    """

    def __init__(
        self, domain: Domain, memo: Memo | None = None, operands: Sequence["Term"] = (), *, new: bool = False
    ) -> None:
        self.domain, self.memo, self.operands = domain, memo, operands
        self.new: bool = new or any(operand.new for operand in operands)
        self.variables: frozenset[Term] = frozenset([] if memo else [self]).union(*(it.variables for it in operands))


class Terms:
    """The maker of terms, which makes each only once. The codes of `truth` are 0 and 1."""

    def __init__(self, effort: Effort) -> None:
        self.effort = effort
        self.truth = Domain([False, True])
        self._made: dict[Hashable, Term] = {}

    def of(
        self,
        function: Callable[..., Hashable],
        *operands: Term,
        given: tuple[Hashable, ...] = (),
        domain: Domain | None = None,
        cost: int = 1,
    ) -> Term:
        """The function of what is `given`, and then of the operands' values."""
        key = function, given, operands, domain
        if key not in self._made:
            domain = domain or Domain()
            memo = Memo(partial(function, *given), [it.domain for it in operands], domain, self.effort, cost)
            self._made[key] = Term(domain, memo, operands)
        return self._made[key]

    def constant(self, value: Hashable, domain: Domain | None = None) -> Term:
        return self.of(_same, given=(value,), domain=domain)

    def into(self, domain: Domain, term: Term) -> Term:
        return term if term.domain is domain else self.of(_same, term, domain=domain)


def _same(value: Hashable) -> Hashable:
    return value


class Frame:
    """Some positions or moves, a row each, with a column of codes for each term that has been asked for."""

    def __init__(self, size: int, columns: Mapping[Term, Array], effort: Effort) -> None:
        self.size, self._columns, self._effort = size, dict(columns), effort
        self._parent: tuple[Frame, Array, bool] | None = None

    def only(self, rows: Array) -> "Frame":
        """The rows at these rising places."""
        return self if len(rows) == self.size else self._child(rows, {}, fanned=False)

    def fanned(self, owners: Array, new: Mapping[Term, Array]) -> "Frame":
        """A row for each move, from the position that owns it."""
        return self._child(owners, new, fanned=True)

    def _child(self, rows: Array, columns: Mapping[Term, Array], *, fanned: bool) -> "Frame":
        child = Frame(len(rows), columns, self._effort)
        child._parent = self, rows, fanned
        return child

    def _has(self, term: Term) -> bool:
        return term in self._columns or (self._parent is not None and self._parent[0]._has(term))

    def column(self, term: Term) -> Work[Array]:
        if term in self._columns:
            return self._columns[term]
        if self._parent and ((self._parent[2] and not term.new) or self._parent[0]._has(term)):
            column = (yield from self._parent[0].column(term)).take(self._parent[1])
        else:
            assert term.memo
            column = yield from term.memo((yield from self.columns(term.operands)), self.size)
        self._columns[term] = column
        if self._effort.spend(6 + self.size // 300):
            yield
        return column

    def columns(self, terms: Sequence[Term]) -> Work[list[Array]]:
        found = []
        for term in terms:
            found.append((yield from self.column(term)))
        return found

    def holding(self, tests: Sequence[Term], among: Array | None = None) -> Work[Array]:
        """Which rows pass every test."""
        held = np.ones(self.size, bool) if among is None else among
        for test in tests:
            held = held & ((yield from self.column(test)) > 0)
        return held
