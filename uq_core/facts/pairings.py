"""Finds a few words that stand beside the wrong subject, as in the row "Flu | Bacteria".

The replies have both the subject and the words, so each looks repeated. But they pair them differently.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import islice

from uq_core.answers.language.words import key_words, split_words
from uq_core.answers.replies.asserting import SURE, as_sentence
from uq_core.answers.replies.names import term_of
from uq_core.answers.text_models import TextModels
from uq_core.facts.details import Detail
from uq_core.facts.roles import Text
from uq_core.facts.sections import Section, Stems, levels_of, remarks_on
from uq_core.facts.sentences import sample_of
from uq_core.facts.statuses import FEWEST, Finding, evidence_against, if_enough

_LONGEST_BODY = 4  # key words
_MOST_READ = 4  # subjects
_PAUSE = re.compile(r", |; (?!\w[^:;]*: )")  # not between the cells of a row


def wrong_pairings(answer: Text, replies: Mapping[int, Text]) -> Iterator[Finding]:
    if not (models := answer.readers):
        return
    sample = sample_of(replies)
    needed = max(FEWEST, len(sample) / 2)
    suspects = (
        (section, body, apart)
        for level in levels_of(answer.claims)
        for section, body in _short_bodies(level, answer)
        if len(apart := _kept_apart(section, body, level, sample)) >= needed
    )
    for section, body, apart in islice(suspects, _MOST_READ):
        claim = f"{section.subject.text}: {body.text}"
        if against := if_enough(needed, apart, partial(_contradicts, claim, models)):
            yield body, evidence_against(against, replies)


def _short_bodies(level: Sequence[Section], answer: Text) -> Iterator[tuple[Section, Detail]]:
    """Those with no figure, since figures are looked up in their roles anyway."""
    for section in level if len(level) > FEWEST and not level[0].is_a_column else ():
        head = section.subject
        row = head.row + bool(head.passage.sequel)
        passage = answer.claims.passages[row]
        start = passage.cells[-1].start if passage.cells else head.item.end * (row == head.row)
        words = [word for word in split_words(passage.text, "en") if word.start >= start]
        said = [word.text for word in words if not word.is_function]
        is_one_cell = len(passage.cells) in (0, 2 + passage.has_a_rank)
        if is_one_cell and 0 < len(said) <= _LONGEST_BODY and all(map(str.isalpha, said)):
            yield section, Detail("term", term_of(passage.text, words, "en"), row, passage)


def _kept_apart(
    section: Section, body: Detail, level: Sequence[Section], replies: Mapping[int, Text]
) -> dict[int, str]:
    """By reply: what it says of the subject, if it has those words only for another one."""
    words, found = frozenset(key_words(body.text, "en")), {}
    for index, reply in replies.items():
        if words <= reply.stems and (said := _phrases_on(section.stems, reply)):
            others = (
                phrase for each in level if each is not section for phrase in _phrases_on(each.stems, reply)
            )
            if not any(_has(words, each) for each in said) and any(_has(words, each) for each in others):
                found[index] = said[0]
    return found


def _phrases_on(subject: Stems, reply: Text) -> list[str]:
    """Its section, or the part of a sentence that names it: "Wash towels hot, and wool cold" has two."""
    found = []
    for remark in remarks_on(subject, reply):
        parts = _PAUSE.split(remark.text) if subject <= remark.words else ()
        found += [part for part in parts if _has(subject, part)] or [remark.passage.text]
    return found


def _has(stems: Stems, text: str) -> bool:
    return stems.issubset(key_words(text, "en"))


def _contradicts(claim: str, models: TextModels, said: str) -> bool:
    return models.entailment([(as_sentence(said), as_sentence(claim))])[0].contradiction >= SURE
