"""Finds the sums with which a text shows how to use an equation. Each reply makes up its own figures."""

from collections.abc import Sequence
from functools import lru_cache

from uq_core.answers.amounts.values import Value
from uq_core.answers.replies.claims import Claims
from uq_core.facts.details import Detail, details_of
from uq_core.facts.examples import OPENS_AN_EXAMPLE, Figures, figures_at
from uq_core.facts.likeness import is_among

_FEWEST_FIGURES = 3  # two may be one constant in two units


def sets_a_sum(given: Sequence[Detail]) -> bool:
    """If the question has figures, all replies work on those, each by its own method."""
    return any(isinstance(each.item, Value) and each.item.points for each in given)


def working_of(figure: Detail, claims: Claims, given: Sequence[Detail]) -> Figures:
    """Those of the sum that it stands in, unless the question sets one."""
    working = () if sets_a_sum(given) else _workings(claims).get(figure.row, ())
    return working if any(map(figure.overlaps, working)) else ()


def are_of_two_workings(
    ours: Detail, answer: Claims, rival: Detail, reply: Claims, given: Sequence[Detail]
) -> bool:
    own, other = working_of(ours, answer, given), working_of(rival, reply, given)
    if len(own) + len(other) < _FEWEST_FIGURES:
        return False
    own, other = own or figures_at(answer, ours.row), other or figures_at(reply, rival.row)
    return 3 * sum(is_among(each, other) for each in own) < len(own)


@lru_cache(maxsize=256)
def _workings(claims: Claims) -> dict[int, Figures]:
    """By passage. One starts after an equation, and goes on while steps follow or its figures come again."""
    equations = (d.row for d in details_of(claims) if isinstance(d.item, Value) and "=" in d.item.formula)
    sums: list[list[Detail]] = []
    for row in range(next(equations, len(claims.passages)) + 1, len(claims.passages)):
        passage, figures = claims.passages[row], figures_at(claims, row)
        last = sums[-1] if sums and sums[-1][-1].row == row - 1 else []
        is_a_step = passage.is_numbered or "=" in passage.text
        if last and (is_a_step or any(is_among(each, last) for each in figures)):
            last += figures
        elif len(figures) > 1 or (figures and OPENS_AN_EXAMPLE.search(passage.text)):
            sums.append([*figures])
    return {figure.row: (*figures,) for figures in sums for figure in figures}
