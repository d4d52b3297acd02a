"""Finds a heading or label that names the wrong thing, such as "Naproxen" above what holds for ibuprofen.

Such words have no sentence to show their role, so they are known by what stands under them.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache, partial
from itertools import islice, takewhile
from typing import NamedTuple

from uq_core.answers.asked.questions import Asked
from uq_core.answers.language.sentences import Passage
from uq_core.answers.language.words import key_words, split_words
from uq_core.answers.replies.asserting import as_sentence, contradict_each_other
from uq_core.answers.replies.claims import Claims
from uq_core.answers.replies.names import term_of
from uq_core.answers.text_models import TextModels
from uq_core.data.readings import Evidence
from uq_core.facts.details import Detail
from uq_core.facts.mending import HARDLY_KNOWN
from uq_core.facts.roles import Text
from uq_core.facts.sentences import sample_of
from uq_core.facts.statuses import FEWEST, evidence_against

_SUBJECT = re.compile(r"\W*(?:(?:\w+ )?\d{1,2}[.:)] )?(.+?)(?=[:;] | ?[–—]| - | \(|:?$)")
_LONGEST_SUBJECT = 4  # words
_LONGEST_BODY = 2  # passages below it
_MOST_TRIED = 6  # subjects
# These two were chosen on the development answers of benchmarks/facts.py.
_SAME_BODY = 0.6  # closeness
_OTHER_SPELLING = 0.7  # the cosine of two subjects


class Section(NamedTuple):
    subject: Detail
    stems: frozenset[str]  # of the subject
    body: str


def wrong_subjects(
    answer: Text, replies: Mapping[int, Text], question: Asked
) -> Iterator[tuple[Detail, list[Evidence]]]:
    """Those that no reply has, where most say the same of another thing, which the answer lacks."""
    if not (models := answer.readers):
        return
    sample, asked = sample_of(replies), {word.stem for word in question.words}
    needed = max(FEWEST, len(sample) // 2 + 1)
    theirs = (each for reply in sample.values() for each in _sections(reply.claims))
    rivals = {
        new: each.subject
        for each in sorted(theirs, key=lambda each: (-len(each.subject.text), each.subject.text))
        if (new := each.stems - answer.stems - asked)
        if sum(new <= reply.stems for reply in sample.values()) >= needed
    }
    for ours in islice(_strangers(answer, replies, asked), _MOST_TRIED):
        for new, rival in rivals.items():
            said = {
                i: text for i, reply in sample.items() if (text := _said_of(new, ours.body, reply, models))
            }
            if len(said) >= needed and _are_two_things(ours.subject.text, rival.text, models):
                yield ours.subject, evidence_against(said, replies, rival.text)
                break


def _strangers(answer: Text, replies: Mapping[int, Text], asked: set[str]) -> Iterator[Section]:
    """Replies pick their own labels, so they must have half of the others that stand beside it."""
    known = asked.union(*(reply.stems for reply in replies.values()))
    levels: dict[tuple[str, int], list[Section]] = defaultdict(list)
    for each in _sections(answer.claims):
        levels[each.subject.passage.kind, each.subject.passage.depth].append(each)
    for level in levels.values():
        shared = sum(sum(each.stems <= reply.stems for reply in replies.values()) >= FEWEST for each in level)
        if 2 * shared >= max(1, len(level) - 1):
            yield from (each for each in level if not each.stems <= known)


def _said_of(stems: frozenset[str], body: str, reply: Text, models: TextModels) -> str | None:
    """What the reply says under those words, or in a sentence with them, if it is close to this body."""
    wanted = {*key_words(body, "en")}

    def closeness(text: str) -> float:
        ours, theirs = models.embed([body, text])
        shared = len(wanted.intersection(key_words(text, "en"))) / max(1, len(wanted))
        return round((shared + float(ours @ theirs)) / 2, 3)

    shown = {
        each.body: f"{each.subject.text}: {each.body}"
        for each in _sections(reply.claims)
        if stems <= each.stems
    }
    shown |= {
        p.text: p.text for p, words in zip(reply.claims.passages, reply.words, strict=True) if stems <= words
    }
    nearest = max(shown, key=closeness, default=None)
    return shown[nearest] if nearest and closeness(nearest) >= _SAME_BODY else None


def _are_two_things(ours: str, theirs: str, models: TextModels) -> bool:
    """The entailment model takes two rare words for one thing, so their being unlike has to do."""
    if all(each.isalpha() and models.rarity(each.lower()) >= HARDLY_KNOWN for each in (ours, theirs)):
        one, other = models.embed([ours, theirs])
        return float(one @ other) < _OTHER_SPELLING
    return contradict_each_other(as_sentence(ours), as_sentence(theirs), models)


@lru_cache(maxsize=256)
def _sections(claims: Claims) -> list[Section]:
    """A heading, a label or a row's first cell, with what follows it."""
    found = []
    for row, passage in enumerate(claims.passages):
        text, cell = passage.text, passage.subject
        if (
            passage.kind == "code"
            or passage.start
            or not (head := _SUBJECT.match(text, cell.start if cell else 0))
        ):
            continue
        words = [word for word in split_words(text, "en") if head.start(1) <= word.start < head.end()]
        following = claims.passages[row + 1 : row + 1 + _LONGEST_BODY]
        below = (each.text for each in takewhile(partial(_is_under, passage), following))
        body = " ".join((text[head.end() :].lstrip(":;–—- "), *below)).strip()
        stems = frozenset(word.stem for word in words if word.text.isalpha() and not word.is_function)
        if body and stems and len(words) <= _LONGEST_SUBJECT:
            subject = Detail("term", term_of(text, words, "en"), row, passage, heads_an_entry=True)
            found.append(Section(subject, stems, body))
    return found


def _is_under(head: Passage, passage: Passage) -> bool:
    """Text that was selected with the mouse has a short line where the heading was."""
    if head.kind == "heading" or (head.kind == "paragraph" and len(head.text.split()) <= _LONGEST_SUBJECT):
        return passage.kind != "heading"
    return passage.block == head.block or passage.depth > head.depth
