"""Pairs the words of two sentences by their embeddings in context.

A word that stands in another's place has no counterpart but that one, and the words around both are alike.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from uq_core.answers.text_models import Rows, TextModels
from uq_core.facts.details import Detail
from uq_core.facts.roles import placed_in_context

_REACH = 3  # tokens, over which a neighbour's weight falls to about a third


class _Placed(NamedTuple):
    own: Rows
    neighbours: Rows
    others: Rows  # a row for each other token of its sentence


def pairing(fact: Detail, rival: Detail, models: TextModels | None) -> dict[str, float]:
    """Signs for names and words. They told nothing more of values."""
    if fact.kind == "value" or not models:
        return {}
    ours, theirs = _placed(fact, models), _placed(rival, models)
    return {
        "kinship_in_place": float(ours.own @ theirs.own),
        "company": float(ours.neighbours @ theirs.neighbours),
        "counterpart": float((theirs.others @ ours.own).max(initial=0)),
        "rivals_counterpart": float((ours.others @ theirs.own).max(initial=0)),
    }


@lru_cache(maxsize=512)
def _placed(detail: Detail, models: TextModels) -> _Placed:
    text, start, end = placed_in_context(detail)
    offsets, rows = models.tokens(text)
    before, after = offsets[:, 1] <= start, offsets[:, 0] >= end
    is_own = ~(before | after)
    apart = np.cumsum(before[::-1])[::-1] + np.cumsum(after)
    return _Placed(_unit(is_own @ rows), _unit((np.exp(-apart / _REACH) * ~is_own) @ rows), rows[~is_own])


def _unit(vector: Rows) -> Rows:
    return vector / (np.linalg.norm(vector) or 1)
