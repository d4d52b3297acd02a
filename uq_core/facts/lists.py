"""Finds a text's main list, and where another text has each of its entries."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import groupby, takewhile
from typing import NamedTuple

from uq_core.answers.language.sentences import Passage
from uq_core.answers.language.words import Word, key_words, split_words
from uq_core.answers.replies.claims import Claims
from uq_core.answers.replies.names import term_of
from uq_core.facts.details import Detail, is_reference
from uq_core.facts.roles import Text, mentions_of

SHORTEST_LIST = 4
LONGEST_LIST = 30
_LONGEST_HEAD = 8  # words
_ALIKE = 0.5  # the closeness of two passages that give one entry in other words
_HEADS = {
    "item": re.compile(r"(?:#?\d{1,2}\.? )?(.+?)(?=[:,.] | ?[–—]| - | \(|\.?$)"),
    "heading": re.compile(r"\W*(?:\w+ )?\d{1,2}[.:)] (.+?)(?=: | ?[–—]| - | \(|$)"),
    "paragraph": re.compile(r"\W*[A-Z]\w+ \d{1,2}: (.+?)(?=[:,.] | ?[–—]| - | \(|\.?$)"),  # "Step 2: Stir"
    "row": re.compile(r"([^;(]+)"),
}
SECTIONS = ("heading", "paragraph")


class Place(NamedTuple):
    row: int
    start: int
    is_by_words: bool = True


@lru_cache(maxsize=256)
def main_list(claims: Claims) -> tuple[Detail, ...]:
    """The head of each entry of its first list, table or run of numbered headings or paragraphs."""
    heads = [head for row, passage in enumerate(claims.passages) if (head := _head(row, passage))]
    headings = [head for head in heads if head.passage.kind in SECTIONS]
    outermost = [head for head in heads if head.passage.kind not in SECTIONS and head.passage.depth <= 1]
    lists = [[*its] for _, its in groupby(outermost, lambda head: (head.passage.kind, head.passage.lead))]
    return next(
        (tuple(each) for each in (headings, *lists) if SHORTEST_LIST <= len(each) <= LONGEST_LIST), ()
    )


def _head(row: int, passage: Passage) -> Detail | None:
    pattern, text = _HEADS.get(passage.kind), passage.text
    cell = next((each for each in passage.cells if any(map(str.isalpha, text[each.start : each.end]))), None)
    is_a_label = passage.cells and not (cell and cell.header)  # of a row that compares its columns
    if (
        not pattern
        or passage.start
        or is_a_label
        or not (found := pattern.match(text, cell.start if cell else 0))
    ):
        return None
    start, end = found.start(1), found.end()
    if passage.kind == "item":  # a title in bold or italics may hold a comma or a colon
        end = next((b for a, b in (*passage.emphasis, *passage.titles) if a <= start < b), end)
        end = min(end, f"{text} (".find(" ("))
    words = [word for word in split_words(text, "en") if start <= word.start < end][:_LONGEST_HEAD]
    has_a_key_word = bool(key_words(text[start:end], "en"))
    return (
        Detail("term", term_of(text, words, "en"), row, passage, heads_an_entry=True)
        if has_a_key_word
        else None
    )


@lru_cache(maxsize=256)
def places_in(entries: tuple[Detail, ...], own: Text, other: Text) -> dict[Detail, Place]:
    """By an entry's words, and else by its meaning. One place stands for one entry."""
    found = places_by_words(entries, other.claims)
    for entry in (
        each for each in entries if each not in found and each.heads_an_entry and other.claims.passages
    ):
        closeness = own.closeness(entry.row, other).round(3)
        row = int(closeness.argmax())
        if closeness[row] >= _ALIKE and all(place.row != row for place in found.values()):
            found[entry] = Place(row, 0, is_by_words=False)
    return found


def places_by_words(entries: Sequence[Detail], claims: Claims) -> dict[Detail, Place]:
    words = [
        (row, word)
        for row, passage in enumerate(claims.passages)
        for word in split_words(passage.text, "en")
        if not word.is_function
    ]
    heads = {head.row: head.item for head in main_list(claims)}
    stems = {entry: key_words(entry.text, "en") for entry in entries}
    starts: dict[Detail, list[int]] = {}
    taken: set[int] = set()
    # The longest first, so that "flush" is not found in "straight flush".
    for entry in sorted(entries, key=lambda each: -len(stems[each])):
        runs = [run for run in _runs(stems[entry], words) if taken.isdisjoint(run)]
        taken.update(*runs)
        starts[entry] = [run.start for run in runs]
    for entry in (each for each in entries if not starts[each]):
        # Most of the words that no other entry has will do, and so will the last of them, such as a surname.
        telling = {*stems[entry]}.difference(*(stems[each] for each in entries if each is not entry))
        parts = [at for at, (_, word) in enumerate(words) if word.stem in telling and at not in taken]
        had = {words[at][1].stem for at in parts}
        if had and (2 * len(had) > len(telling) or max(telling, key=stems[entry].index) in had):
            starts[entry] = parts

    def rank(place: Place) -> tuple[bool, bool]:
        head = heads.get(place.row)
        return not (head and head.start <= place.start < head.end), not head

    places = {entry: [Place(words[at][0], words[at][1].start) for at in starts[entry]] for entry in entries}
    return {entry: min(its, key=rank) for entry, its in places.items() if its}


def rows_on_other_entries(detail: Detail, own: Text, other: Text) -> frozenset[int]:
    """If both texts list the entry that the detail stands under, the other's passages under the rest.

    What is said of a listed work is never held against another work, whether or not both list it.
    """
    if (work := _works_by_block(own).get(detail.passage.block)) and not work.overlaps(detail):
        others = _works_by_block(other).keys() - {
            each.passage.block for each in mentions_of(work, other.claims)
        }
        return frozenset(row for row, each in enumerate(other.claims.passages) if each.block in others)
    entry = _entries_by_row(own.claims).get(detail.row)
    return _rows_apart_from(entry, own, other) if entry and not entry.overlaps(detail) else frozenset()


@lru_cache(maxsize=256)
def _works_by_block(text: Text) -> dict[int, Detail]:
    return {detail.passage.block: detail for detail in reversed(text.details) if is_reference(detail)}


@lru_cache(maxsize=256)
def _rows_apart_from(entry: Detail, own: Text, other: Text) -> frozenset[int]:
    theirs, places = _entries_by_row(other.claims), places_in(main_list(own.claims), own, other)
    matched = {ours: theirs.get(place.row) for ours, place in places.items() if place.is_by_words}
    others = {*matched.values()} - {matched[entry]} if matched.get(entry) else ()
    return frozenset(row for row, head in theirs.items() if head in others)


@lru_cache(maxsize=256)
def _entries_by_row(claims: Claims) -> dict[int, Detail]:
    """The entry of its main list that each passage belongs to."""

    def is_under(head: Passage, passage: Passage) -> bool:
        is_inside = passage.block == head.block or passage.depth > head.depth
        return passage.kind != "heading" if head.kind in SECTIONS else is_inside

    found: dict[int, Detail] = {}
    for head in main_list(claims):
        below = takewhile(partial(is_under, head.passage), claims.passages[head.row + 1 :])
        found |= dict.fromkeys(range(head.row, head.row + 1 + len([*below])), head)
    return found


def _runs(stems: Sequence[str], words: Sequence[tuple[int, Word]]) -> Iterator[range]:
    for at in (at for at, (_, word) in enumerate(words) if stems and word.stem == stems[0]):
        if [word.stem for _, word in words[at : at + len(stems)]] == [*stems]:
            yield range(at, at + len(stems))
