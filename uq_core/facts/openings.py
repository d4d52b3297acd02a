"""Finds the names that open a sentence, a list item or a table cell, where a capital shows nothing."""

import re
from collections import defaultdict
from statistics import median

from uq_core.answers.replies.claims import Claims
from uq_core.answers.replies.names import find_names
from uq_core.answers.text_models import TextModels
from uq_core.facts.details import Detail, details_of

# Leans to capitals: "Peru" has 5.5 and "Lastly" 1.8. "Note", which may end a list of names, has -0.9.
_CLEARLY_A_NAME, _MAYBE_A_NAME = 2.0, -0.5
# What stands around the words that an entry is about. A row reads "Header: cell; Header: cell".
_BEFORE = {"item": re.compile(r"\W*"), "row": re.compile(r"(?:[^:;]*:)?\W*")}
_AFTER = re.compile(r"\.?\Z| ?[:;(–—]| - ")


def with_opening_names(claims: Claims, models: TextModels) -> tuple[Detail, ...]:
    """The details of an English text. A list's entries are judged together, since they are of one kind."""
    sure = details_of(claims)
    entries = [
        entry
        for entry in _entries_that_are_names(claims, models)
        if not any(each.kind != "name" and each.overlaps(entry) for each in sure)
    ]
    places = {(each.row, each.item.start) for each in sure}
    others = [
        each
        for each in details_of(claims, every_capital=True)
        if (each.row, each.item.start) in places or models.lean_to_capitals(each.text) >= _CLEARLY_A_NAME
        if not any(map(each.overlaps, entries))
    ]
    others += [each for each in sure if not any(map(each.overlaps, (*entries, *others)))]
    return tuple(sorted((*entries, *others), key=lambda each: (each.row, each.item.start)))


def _entries_that_are_names(claims: Claims, models: TextModels) -> list[Detail]:
    lists: dict[tuple[str, str], dict[Detail, float]] = defaultdict(dict)
    for row, passage in enumerate(claims.passages):
        if passage.start or passage.kind not in _BEFORE:
            continue
        heads = [
            Detail("name", name, row, passage, heads_an_entry=True)
            for name in find_names(passage.text, "en")[:3]
            if _BEFORE[passage.kind].fullmatch(passage.text, 0, name.start)
            and _AFTER.match(passage.text, name.end)
        ]
        for head in heads[-1:]:  # an earlier one is the header of its column
            lists[passage.kind, passage.lead][head] = models.lean_to_capitals(head.text)
    return [
        head
        for leans in lists.values()
        if median(leans.values()) >= _CLEARLY_A_NAME
        for head, lean in leans.items()
        if lean >= _MAYBE_A_NAME
    ]
