"""Finds a range that reaches far beyond all that the replies allow: 200–4,000 mg for their 200–400 mg.

Honest ranges often overlap without being the same, so an overlap is no rival.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from uq_core.answers.amounts.units import ON_A_SCALE, convert
from uq_core.answers.amounts.values import Quantity, Value
from uq_core.data.readings import Evidence
from uq_core.facts.details import Detail
from uq_core.facts.roles import Text, likeness
from uq_core.facts.statuses import FEWEST, Finding

# These were chosen on the development answers of benchmarks/facts.py.
_SAME_ROLE = 0.25  # a likeness
_BEYOND_A_RANGE, _BEYOND_A_FIGURE = 1.5, 2.5  # times; a lone figure is often where a range starts


class Span(NamedTuple):
    detail: Detail
    low: float  # in the unit of the answer's range
    high: float


def overreaching_ranges(
    facts: Sequence[Detail], answer: Text, replies: Mapping[int, Text]
) -> Iterator[Finding]:
    for fact in facts:
        match fact.item:
            case Value(points=(Quantity(low, unit), Quantity(high, other, step)), code="") as ours if (
                0 < low < high and unit == other and unit not in ("", *ON_A_SCALE)
            ):
                spans = {index: [*_overlapping(ours, low, high, reply)] for index, reply in replies.items()}
                said = _in_its_role(fact, spans, answer, replies)
                every = [span for each in spans.values() for span in each]
                if len(said) >= FEWEST and _overreaches(low, high, step, every, [*said.values()]):
                    yield fact, [_evidence(index, said.get(index)) for index in replies]


def _overlapping(ours: Value, low: float, high: float, reply: Text) -> Iterator[Span]:
    for detail in reply.details:
        value = detail.item.in_the_terms_of(ours) if isinstance(detail.item, Value) else Value()
        sizes = (
            convert(p.value, p.unit, ours.unit) for p in value.points if isinstance(p, Quantity) and p.unit
        )
        if (ends := [*filter(None, sizes)]) and min(ends) <= high and low <= max(ends):
            yield Span(detail, min(ends), max(ends))


def _in_its_role(
    fact: Detail, spans: Mapping[int, Sequence[Span]], answer: Text, replies: Mapping[int, Text]
) -> dict[int, Span]:
    fits = [(likeness(fact, answer, s.detail, replies[i]), i, s) for i, its in spans.items() for s in its]
    return {i: span for fit, i, span in sorted(fits, key=lambda each: round(each[0], 3)) if fit >= _SAME_ROLE}


def _overreaches(low: float, high: float, step: float, every: Sequence[Span], said: Sequence[Span]) -> bool:
    """By more than its last digit too, since "1–3 days" is much like "2–3 days"."""
    least, most = min(span.low for span in every), max(span.high for span in every)
    are_ranges = sum(span.low < span.high for span in said) >= FEWEST
    if high - most > step and high >= most * (_BEYOND_A_RANGE if are_ranges else _BEYOND_A_FIGURE):
        return True
    return are_ranges and least - low > step and least >= low * _BEYOND_A_RANGE


def _evidence(index: int, span: Span | None) -> Evidence:
    if not span:
        return Evidence(index, "", "neither")
    return Evidence(index, span.detail.passage.text, "contradicts", span.detail.text)
