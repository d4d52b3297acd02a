"""Tells two examples apart. A $12 tip on $60 doesn't contradict a $10 tip on $50.

An example is a worked sum that a text makes up, or a row of a table that goes by a measure, such as weight.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile

from uq_core.answers.amounts.values import Value
from uq_core.answers.language.sentences import Passage
from uq_core.answers.replies.claims import Claims
from uq_core.facts.amounts import times_apart
from uq_core.facts.details import Detail, details_of
from uq_core.facts.likeness import could_replace, is_among, is_same

OPENS_AN_EXAMPLE = re.compile(r"(?i)\b(?:examples?|for instance|suppose|imagine|let's say)\b|^say\b|\be\.g\.")
_LEEWAY = 1.25  # for rounding; a result may grow with the square of its start

Figures = tuple[Detail, ...]


def are_of_two_examples(
    ours: Detail, answer: Claims, rival: Detail, reply: Claims, given: Sequence[Detail]
) -> bool:
    """The answer's example starts from figures that the reply's has others for, and that no question set."""
    own, other = _examples(answer).get(ours.row), _examples(reply).get(rival.row)
    if not (own or other) or not _is_a_figure(ours):
        return False
    own, other = own or figures_at(answer, ours.row), other or figures_at(reply, rival.row)
    start = [each for each in own if each.row == own[0].row]
    shared = [each for each in start if any(is_same(each, theirs) for theirs in other)]
    return (
        min(len(own), len(other)) > 1
        and not is_among(start[0], [*shared, *given])
        and 2 * len(shared) < len(start)
        and any(could_replace(start[0], theirs) for theirs in other)
        and not (ours.overlaps(own[1]) and rival.overlaps(other[1]) and _is_out_of_step(own, other))
    )


def _is_out_of_step(own: Figures, other: Figures) -> bool:
    """Whether two results lie much further apart than their starts: 90 mg for 30 lb, and 25 mg for 25 lb."""
    starts, results = map(times_apart, own[:2], other[:2])
    return len(own) == len(other) == 2 and bool(starts and results and results > _LEEWAY * starts**2)


def is_an_examples_measure(figure: Detail, claims: Claims) -> bool:
    return _is_a_measure(figure) and figure.row in _examples(claims)


@lru_cache(maxsize=256)
def _examples(claims: Claims) -> dict[int, Figures]:
    """By passage, the figures of the example that it belongs to."""
    found: dict[int, Figures] = {}
    for row, passage in enumerate(claims.passages):
        figures, key = figures_at(claims, row), passage.subject
        if key and figures and figures[0].item.start < key.end and _is_a_measure(figures[0]):
            found[row] = figures
        elif row not in found and (OPENS_AN_EXAMPLE.search(passage.text) or _supposes(passage, figures)):
            rows = range(row, row + 1 + _length_after(passage, claims.passages[row + 1 :]))
            found |= dict.fromkeys(rows, tuple(each for at in rows for each in figures_at(claims, at)))
    return found


def _supposes(passage: Passage, figures: Figures) -> bool:
    """As "If you weigh 80 kg" does. With "over 80 kg" or a range, it gives a rule."""
    first = figures[0] if figures and passage.text.startswith("If ") else None
    if not (first and isinstance(first.item, Value)) or "," in passage.text[: first.item.start]:
        return False
    return len(first.item.points) == 1 and not any(each.bound for each in first.wholes)


def _length_after(opener: Passage, rest: Sequence[Passage]) -> int:
    """A heading opens a section, and a lead-in a list or a table. A sentence stands alone."""
    if opener.kind == "heading" and not opener.text.endswith(":"):
        return len([*takewhile(lambda each: each.kind != "heading", rest)])
    led_into = takewhile(
        lambda each: each.kind not in ("heading", "paragraph") or each.block == opener.block + 1, rest
    )
    return len([*led_into]) if opener.text.endswith(":") else 0


def figures_at(claims: Claims, row: int) -> Figures:
    return tuple(each for each in details_of(claims) if each.row == row and _is_a_figure(each))


def _is_a_figure(detail: Detail) -> bool:
    """Nobody makes up a date for an example."""
    item = detail.item
    return isinstance(item, Value) and not (item.is_time or "=" in item.formula or detail.is_no_claim)


def _is_a_measure(detail: Detail) -> bool:
    return isinstance(detail.item, Value) and bool(detail.item.unit)
