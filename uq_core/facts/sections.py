"""Finds the sections of a text. Each is a heading, a label or a row's first cell, with what follows it."""

import re
from collections import defaultdict
from functools import lru_cache, partial
from itertools import takewhile
from typing import NamedTuple

from uq_core.answers.language.sentences import Passage
from uq_core.answers.language.words import key_words, split_words
from uq_core.answers.replies.claims import Claims
from uq_core.answers.replies.names import term_of
from uq_core.answers.text_models import TextModels
from uq_core.facts.clauses import clauses_in
from uq_core.facts.details import Detail
from uq_core.facts.roles import Text

_SUBJECT = re.compile(r"\W*(?:(?:\w+ )?\d{1,2}[.:)] )?(.+?)(?=[:;] | ?[–—]| - | \(|:?$)")
LONGEST_SUBJECT = 4  # words
_LONGEST_BODY = 2  # passages below it

Stems = frozenset[str]


class Remark(NamedTuple):
    """What is said of a subject."""

    text: str
    stems: Stems
    shown: str  # with the subject

    def shared_by(self, other: "Remark") -> float:
        return len(self.stems & other.stems) / max(1, len(self.stems))

    def closeness(self, other: "Remark", models: TextModels) -> float:
        ours, theirs = models.embed([self.text, other.text])
        return round((self.shared_by(other) + float(ours @ theirs)) / 2, 3)


class Section(NamedTuple):
    subject: Detail
    stems: Stems  # of the subject
    body: Remark


@lru_cache(maxsize=256)
def sections_of(claims: Claims) -> list[Section]:
    found = []
    for row, passage in enumerate(claims.passages):
        text, cell = passage.text, passage.subject
        head = _SUBJECT.match(text, cell.start if cell else 0)
        if not head or passage.start or passage.kind == "code":
            continue
        start, end = head.span(1)
        if passage.kind != "heading":  # as in "**Spain** took the west"
            end = min([end, *(last for first, last in passage.emphasis if first <= start < last)])
        words = [word for word in split_words(text, "en") if start <= word.start < end]
        following = claims.passages[row + 1 : row + 1 + _LONGEST_BODY]
        below = (each.text for each in takewhile(partial(_is_under, passage), following))
        body = " ".join((text[end:].lstrip(",.:;–—- "), *below)).strip()
        stems = frozenset(word.stem for word in words if word.text.isalpha() and not word.is_function)
        if body and stems and len(words) <= LONGEST_SUBJECT:
            subject = Detail("term", term_of(text, words, "en"), row, passage, heads_an_entry=True)
            remark = Remark(body, frozenset(key_words(body, "en")), f"{subject.text}: {body}")
            found.append(Section(subject, stems, remark))
    return found


def levels_of(claims: Claims) -> list[list[Section]]:
    """Those that stand side by side."""
    levels: dict[tuple[str, int], list[Section]] = defaultdict(list)
    for each in sections_of(claims):
        levels[each.subject.passage.kind, each.subject.passage.depth].append(each)
    return [*levels.values()]


@lru_cache(maxsize=1024)
def remarks_on(stems: Stems, text: Text) -> list[Remark]:
    """What it has under those words, and its clauses with them."""
    found = [each.body for each in sections_of(text.claims) if stems <= each.stems]
    for passage, words in zip(text.claims.passages, text.words, strict=True):
        clauses = (
            (passage.text[start:end] for start, end in clauses_in(passage.text)) if stems <= words else ()
        )
        remarks = (Remark(each, frozenset(key_words(each, "en")), passage.text) for each in clauses)
        found += [each for each in remarks if stems <= each.stems]
    return found


def _is_under(head: Passage, passage: Passage) -> bool:
    """Text that was selected with the mouse has a short line where the heading was."""
    if head.kind == "heading" or (head.kind == "paragraph" and len(head.text.split()) <= LONGEST_SUBJECT):
        return passage.kind != "heading"
    return passage.block == head.block or passage.depth > head.depth
