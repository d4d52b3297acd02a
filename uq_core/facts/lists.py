"""Finds a text's main list, and where another text has each of its entries."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from uq_core.answers.language.sentences import Passage
from uq_core.answers.language.words import Word, key_words, split_words
from uq_core.answers.replies.claims import Claims
from uq_core.answers.replies.names import term_of
from uq_core.facts.details import Detail
from uq_core.facts.roles import Text

SHORTEST_LIST = 4
_LONGEST_LIST = 30
_LONGEST_HEAD = 8  # words
_ALIKE = 0.5  # the closeness of two passages that give one entry in other words
_HEADS = {
    "item": re.compile(r"(?:#?\d{1,2}\.? )?(.+?)(?=[:,.] | ?[–—]| - | \(|\.?$)"),
    "heading": re.compile(r"\W*(?:\w+ )?\d{1,2}[.:)] (.+?)(?=: | ?[–—]| - | \(|$)"),
    "row": re.compile(r"(?:[^:;]*: [\W\d]+; )?[^:;]*: ([^;(]+)"),  # the first cell that is no number
}


class Place(NamedTuple):
    row: int
    start: int
    is_by_words: bool = True


@lru_cache(maxsize=256)
def main_list(claims: Claims) -> tuple[Detail, ...]:
    """The head of each entry of its first list, table or run of numbered headings."""
    heads = [head for row, passage in enumerate(claims.passages) if (head := _head(row, passage))]
    headings = [head for head in heads if head.passage.kind == "heading"]
    outermost = [head for head in heads if head.passage.kind != "heading" and head.passage.depth <= 1]
    lists = [[*its] for _, its in groupby(outermost, lambda head: (head.passage.kind, head.passage.lead))]
    return next(
        (tuple(each) for each in (headings, *lists) if SHORTEST_LIST <= len(each) <= _LONGEST_LIST), ()
    )


def _head(row: int, passage: Passage) -> Detail | None:
    pattern = _HEADS.get(passage.kind)
    if not (found := pattern.match(passage.text) if pattern and not passage.start else None):
        return None
    bold = (end for start, end in (*passage.emphasis, *passage.titles) if start <= found.start(1) < end)
    end = (
        found.end()
        if passage.kind != "item"
        else min(next(bold, found.end()), f"{passage.text} (".find(" ("))
    )
    words = [word for word in split_words(passage.text, "en") if found.start(1) <= word.start < end]
    if not key_words(passage.text[found.start(1) : end], "en"):
        return None
    return Detail(
        "term", term_of(passage.text, words[:_LONGEST_HEAD], "en"), row, passage, heads_an_entry=True
    )


@lru_cache(maxsize=256)
def places_in(entries: tuple[Detail, ...], own: Text, other: Text) -> dict[Detail, Place]:
    """By an entry's words, and else by its meaning. One place stands for one entry."""
    words = [
        (row, word)
        for row, passage in enumerate(other.claims.passages)
        for word in split_words(passage.text, "en")
        if not word.is_function
    ]
    heads = main_list(other.claims)
    stems = {entry: key_words(entry.text, "en") for entry in entries}
    found: dict[Detail, Place] = {}
    taken: set[int] = set()

    def rank(run: range) -> tuple[bool, bool]:
        row, word = words[run.start]
        listed = [head for head in heads if head.row == row]
        return not any(head.item.start <= word.start < head.item.end for head in listed), not listed

    # The longest first, so that "flush" is not found in "straight flush".
    for entry in sorted(entries, key=lambda each: -len(stems[each])):
        if runs := [run for run in _runs(stems[entry], words) if taken.isdisjoint(run)]:
            taken.update(*runs)
            row, word = words[min(runs, key=rank).start]
            found[entry] = Place(row, word.start)
    for entry in (each for each in entries if each not in found):
        telling = {*stems[entry]}.difference(*(stems[each] for each in entries if each is not entry))
        parts = [
            range(at, at + 1)
            for at, (_, word) in enumerate(words)
            if word.stem in telling and at not in taken
        ]
        had = {words[run.start][1].stem for run in parts}
        if had and (2 * len(had) > len(telling) or max(telling, key=stems[entry].index) in had):
            row, word = words[min(parts, key=rank).start]
            found[entry] = Place(row, word.start)
        elif other.claims.passages:
            closeness = own.closeness(entry.row, other).round(3)
            if closeness.max() >= _ALIKE and (row := int(closeness.argmax())) not in {
                p.row for p in found.values()
            }:
                found[entry] = Place(row, 0, is_by_words=False)
    return found


def rows_on_other_entries(detail: Detail, own: Text, other: Text) -> set[int]:
    """If both texts list the entry that the detail stands under, the other's passages under the rest."""
    entries, theirs = main_list(own.claims), main_list(other.claims)
    entry = _under(detail.row, entries, own.claims)
    if not (entry and theirs) or entry.overlaps(detail):
        return set()
    matched = {
        ours: _under(place.row, theirs, other.claims)
        for ours, place in places_in(entries, own, other).items()
        if place.is_by_words
    }
    others = {head for head in matched.values() if head} - {matched.get(entry)}
    rows = range(len(other.claims.passages)) if matched.get(entry) else ()
    return {row for row in rows if _under(row, theirs, other.claims) in others}


def _under(row: int, heads: Sequence[Detail], claims: Claims) -> Detail | None:
    """The entry that this passage belongs to."""
    if not (head := next((each for each in reversed(heads) if each.row <= row), None)):
        return None
    own, since = head.passage, claims.passages[head.row + 1 : row + 1]
    if own.kind == "heading":
        return head if all(each.kind != "heading" for each in since) else None
    return head if all(each.block == own.block or each.depth > own.depth for each in since) else None


def _runs(stems: Sequence[str], words: Sequence[tuple[int, Word]]) -> Iterator[range]:
    for at in (at for at, (_, word) in enumerate(words) if stems and word.stem == stems[0]):
        if [word.stem for _, word in words[at : at + len(stems)]] == [*stems]:
            yield range(at, at + len(stems))
