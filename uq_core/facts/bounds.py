"""Finds a limit that points the wrong way: "at least 12 hours", where the replies say "up to 12 hours"."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from uq_core.data.readings import Evidence
from uq_core.facts.details import Detail
from uq_core.facts.mending import gain_from
from uq_core.facts.roles import Text, mentions_of
from uq_core.facts.statuses import status_of

_WAYS = {"least": 1, "above": 1, "most": -1, "below": -1}
_CONFIRMED = 1.5  # log odds, chosen on the development answers of benchmarks/facts.py


def reversed_bounds(
    facts: Sequence[Detail], answer: Text, replies: Mapping[int, Text]
) -> Iterator[tuple[Detail, dict[int, Evidence]]]:
    """Each such value with its bound, and the replies that give it the other way."""
    for ours, way in map(_with_its_bound, facts):
        if not (way and answer.readers):
            continue
        places = {index: mentions_of(ours, reply.claims) for index, reply in replies.items()}
        having = {index: dict(map(_with_its_bound, its)) for index, its in places.items() if its}
        opposed = {
            index: next(place for place in ways if ways[place])
            for index, ways in having.items()
            if -way in ways.values() and way not in ways.values()
        }
        is_opposed = status_of(len(having) - len(opposed), len(opposed)) == "differs"
        # One limit may be named from both sides: "it needs at least 2 mm", "under 2 mm is illegal".
        if is_opposed and gain_from(ours, opposed.values(), answer.readers) >= _CONFIRMED:
            yield ours, {i: Evidence(i, d.passage.text, "contradicts", d.text) for i, d in opposed.items()}


def _with_its_bound(detail: Detail) -> tuple[Detail, int]:
    """And its way: 1 for a least value, -1 for a greatest, and 0 if it has none."""
    item = detail.item
    whole = next((value for value in detail.wholes if value.bound), None)
    if not whole:
        return detail, 0
    end = whole.end if whole.start == item.start else item.end  # as in "65 or older"
    return replace(detail, item=replace(item, start=whole.start, end=end)), _WAYS[whole.bound]
