"""Finds a yes or no in a table of any size where the replies' tables have the opposite."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from uq_core.answers.replies.asserting import LIKELY
from uq_core.answers.replies.names import Term
from uq_core.answers.text_models import TextModels
from uq_core.data.readings import Evidence
from uq_core.facts.details import Detail
from uq_core.facts.roles import Text
from uq_core.facts.statuses import Finding, status_from

YES_OR_NO = re.compile(r"(?i)\W*?(?:(?P<yes>yes|[✅✔✓☑])|no|none|never|[❌✖✗✘])(?:,|$)")
_ALIKE = 0.5  # the cosine of two labels
_MOST_TICKS = 150


class Tick(NamedTuple):
    labels: tuple[str, str]  # of its row and its column
    is_yes: bool
    detail: Detail


def reversed_ticks(answer: Text, replies: Mapping[int, Text]) -> Iterator[Finding]:
    if not (models := answer.readers) or not (ours := _ticks(answer)):
        return
    theirs = {index: _counterparts(ours, _ticks(reply), models) for index, reply in replies.items()}
    for tick in ours:
        found = {index: each[tick] for index, each in theirs.items() if tick in each}
        if any(each.is_yes != tick.is_yes for each in found.values()):  # else there is nothing to read
            evidence = [_evidence(index, tick, found.get(index), models) for index in replies]
            if status_from(evidence) == "differs":
                yield tick.detail, evidence


def _ticks(text: Text) -> list[Tick]:
    ticks = []
    for row, passage in enumerate(text.claims.passages):
        for header, start, end in passage.cells[passage.has_a_rank + 1 :]:
            if passage.subject and header and (closed := YES_OR_NO.match(cell := passage.text[start:end])):
                labels = passage.text[passage.subject.start : passage.subject.end], header
                detail = Detail("term", Term((cell,), cell, start=start, end=end), row, passage)
                ticks.append(Tick(labels, bool(closed["yes"]), detail))
    return ticks[:_MOST_TICKS]


def _counterparts(ours: Sequence[Tick], theirs: Sequence[Tick], models: TextModels) -> dict[Tick, Tick]:
    """Two labels go together if each is the other's likest. A reply's rows may be the answer's columns."""
    if not theirs:
        return {}
    own, other = (sorted({label for tick in ticks for label in tick.labels}) for ticks in (ours, theirs))
    alike = (models.embed(own) @ models.embed(other).T).round(3)
    partner = {
        own[at]: other[best]
        for at, best in enumerate(alike.argmax(axis=1))
        if alike[:, best].argmax() == at and alike[at, best] >= _ALIKE
    }
    by_labels = {labels: tick for tick in theirs for labels in (tick.labels, tick.labels[::-1])}
    wanted = {tick: (partner.get(tick.labels[0], ""), partner.get(tick.labels[1], "")) for tick in ours}
    return {
        tick: by_labels[labels]._replace(labels=labels)
        for tick, labels in wanted.items()
        if labels in by_labels
    }


def _evidence(index: int, ours: Tick, theirs: Tick | None, models: TextModels) -> Evidence:
    def mean_the_same(one: str, other: str) -> bool:
        """As "Ads" and "Adverts" do, and "Ads" and "Ad-free" don't."""
        if one.casefold() == other.casefold():
            return True
        pairs = (one, other), (other, one)
        return all(models.entailment([pair])[0].entailment >= LIKELY for pair in pairs)

    if not (theirs and all(map(mean_the_same, ours.labels, theirs.labels))):
        return Evidence(index, "", "neither")
    said, (row, column) = theirs.detail.passage.text, ours.labels
    if theirs.is_yes == ours.is_yes:
        return Evidence(index, said, "repeats")
    return Evidence(index, said, "contradicts", f"{row} ({column}): {'Yes' if theirs.is_yes else 'No'}")
