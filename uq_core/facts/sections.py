"""Finds the sections of a text. Each is a heading, a label or a table's header, with what follows it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import groupby, takewhile
from typing import NamedTuple

from uq_core.answers.language.sentences import Passage
from uq_core.answers.language.words import split_words
from uq_core.answers.replies.claims import Claims
from uq_core.answers.replies.names import term_of
from uq_core.facts.clauses import Clause, clause_at, clauses_in
from uq_core.facts.details import Detail
from uq_core.facts.roles import Text

_SUBJECT = re.compile(r"\W*(?:(?:\w+ )?\d{1,2}[.:)] )?(.+?)(?=[:;] | ?[–—]| - | \(|:?$)")
LONGEST_SUBJECT = 4  # words
_LONGEST_BODY = 2  # passages below it

Stems = frozenset[str]


class Section(NamedTuple):
    subject: Detail
    stems: Stems  # of the subject
    body: Clause
    is_a_column: bool = False


@lru_cache(maxsize=256)
def sections_of(claims: Claims) -> list[Section]:
    found: list[Section] = []
    for row, passage in enumerate(claims.passages):
        text, cell = passage.text, passage.subject
        can_head = not passage.start and passage.kind != "code"
        if not (can_head and (head := _SUBJECT.match(text, cell.start if cell else 0))):
            continue
        start, end = head.span(1)
        if passage.kind != "heading":  # as in "**Spain** took the west"
            end = min([end, *(last for first, last in passage.emphasis if first <= start < last)])
        following = claims.passages[row + 1 : row + 1 + _LONGEST_BODY]
        below = (each.text for each in takewhile(partial(_is_under, passage), following))
        body = " ".join((text[end:].lstrip(",.:;–—- "), *below)).strip()
        found += _section(row, passage, start, end, body)
    return [*found, *_columns(claims)]


def _section(row: int, passage: Passage, start: int, end: int, body: str) -> Iterator[Section]:
    words = [word for word in split_words(passage.text, "en") if start <= word.start < end]
    stems = frozenset(word.stem for word in words if word.text.isalpha() and not word.is_function)
    if body and stems and len(words) <= LONGEST_SUBJECT:
        subject = Detail("term", term_of(passage.text, words, "en"), row, passage, heads_an_entry=True)
        label = f"{subject.text}: "
        yield Section(subject, stems, clause_at(Passage(label + body), len(label)))


def _columns(claims: Claims) -> Iterator[Section]:
    """Where things are set side by side, the headers name them. A row's text holds its headers too."""
    tables = groupby(enumerate(claims.passages), lambda each: [cell.header for cell in each[1].cells])
    for headers, ((row, first), *rest) in tables:
        rows = (first, *(passage for _, passage in rest))
        for at, cell in enumerate(first.cells[1:], 1) if len(headers) > 2 else ():
            body = ", ".join(each.text[each.cells[at].start : each.cells[at].end] for each in rows)
            if not any(map(str.isdigit, cell.header)):  # that is a measure, such as "25 mg tablets"
                found = _section(row, first, *cell.header_place, body)
                yield from (each._replace(is_a_column=True) for each in found)


def levels_of(claims: Claims) -> list[list[Section]]:
    """Those that stand side by side."""
    levels: dict[tuple[str, int, bool], list[Section]] = defaultdict(list)
    for each in sections_of(claims):
        levels[each.subject.passage.kind, each.subject.passage.depth, each.is_a_column].append(each)
    return [*levels.values()]


@lru_cache(maxsize=1024)
def remarks_on(stems: Stems, text: Text) -> list[Clause]:
    """What it has under those words, and its clauses with them."""
    found = [each.body for each in sections_of(text.claims) if stems <= each.stems]
    for passage, words in zip(text.claims.passages, text.words, strict=True):
        if stems <= words:
            clauses = (clause_at(passage, start, end) for start, end in clauses_in(passage.text))
            found += [each for each in clauses if stems <= each.words]
    return found


def _is_under(head: Passage, passage: Passage) -> bool:
    """Text that was selected with the mouse has a short line where the heading was."""
    if head.kind == "heading" or (head.kind == "paragraph" and len(head.text.split()) <= LONGEST_SUBJECT):
        return passage.kind != "heading"
    return passage.block == head.block or passage.depth > head.depth
