"""Finds a cell of a comparison that the replies reverse: a yes for a no, or the other column's words."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from uq_core.answers.language.sentences import Passage
from uq_core.answers.language.words import key_words, split_words
from uq_core.answers.replies.asserting import as_sentence
from uq_core.answers.replies.names import Term
from uq_core.answers.text_models import TextModels
from uq_core.data.readings import Evidence
from uq_core.facts.details import Detail
from uq_core.facts.roles import Text
from uq_core.facts.sentences import few_to_read
from uq_core.facts.statuses import FEWEST, Finding, status_from
from uq_core.facts.ticks import YES_OR_NO

_CLAUSE_END = re.compile(r"; |, (?:while|whereas|but|and) ")
_LONGEST_CELL = 5  # words
_COLUMNS, _MOST_ROWS = 3, 12
_ON_THE_FEATURE = 0.3  # a cosine
_CONFIRMED = 8.0  # log odds, chosen on the development rows of the measure `comparisons`


class Cell(NamedTuple):
    subject: str  # its column's header
    feature: str  # its row's first cell
    text: str
    start: int

    def saying(self, text: str) -> str:
        """As a sentence, since the entailment model can't read a table."""
        if found := YES_OR_NO.match(text):
            return f'For {self.subject}, "{self.feature}" is {"true" if found["yes"] else "false"}.'
        return f"For {self.subject}, the {self.feature.lower()} is: {text}."


class Remark(NamedTuple):
    """What a reply says of one subject, in a cell or a clause."""

    words: str
    sentence: str
    passage: Passage


def reversed_cells(answer: Text, replies: Mapping[int, Text], asked: set[str]) -> Iterator[Finding]:
    """The first such cell. Its column and the other must be things that the question names."""
    rows = [(row, cells) for row, each in enumerate(answer.claims.passages) if (cells := _cells(each))]
    rows = [(row, cells) for row, cells in rows if all(_is_open(cell, asked) for cell in cells)][:_MOST_ROWS]
    for row, cells in rows if answer.readers else ():
        for cell, other in (cells, cells[::-1]):
            if status_from(evidence := _evidence(cell, other, answer, replies)) == "differs":
                term = Term((cell.text,), cell.text, start=cell.start, end=cell.start + len(cell.text))
                yield Detail("term", term, row, answer.claims.passages[row]), evidence
                return


def _cells(passage: Passage) -> list[Cell]:
    """The two that follow a row's label."""
    if len(passage.cells) != _COLUMNS:
        return []
    text, (label, *compared) = passage.text, passage.cells
    feature = text[label.start : label.end].removesuffix("?")
    return [Cell(header, feature, text[start:end], start) for header, start, end in compared]


def _is_open(cell: Cell, asked: set[str]) -> bool:
    """Those with figures are facts already."""
    is_in_words = 0 < len(split_words(cell.text, "en")) <= _LONGEST_CELL and not re.search(r"\d", cell.text)
    return bool(is_in_words or YES_OR_NO.match(cell.text)) and not asked.isdisjoint(
        key_words(cell.subject, "en")
    )


def _evidence(cell: Cell, other: Cell, answer: Text, replies: Mapping[int, Text]) -> list[Evidence]:
    """Each reply's nearest remark is held against the cell, and its reverse. Half must favour that."""
    assert answer.readers
    models, closed = answer.readers, YES_OR_NO.match(cell.text)
    opposite = ("No" if closed["yes"] else "Yes") if closed else other.text
    nearest = {i: each for i, reply in replies.items() if (each := _nearest(cell, other, reply, models))}
    to_read = few_to_read([(each.sentence, index) for index, each in nearest.items()])
    spare = len(to_read) - max(FEWEST, len(to_read) / 2)
    evidence = {index: Evidence(index, "", "neither") for index in replies}
    for said, index in to_read:
        if spare < 0 or opposite == cell.text:
            return []
        read = models.entailment([(said, cell.saying(text)) for text in (cell.text, opposite)])
        before, after = (each.lead for each in read)
        text, label = nearest[index].passage.text, f"{cell.feature} ({cell.subject}): {opposite}"
        if after - before > _CONFIRMED:
            evidence[index] = Evidence(index, text, "contradicts", label)
        else:
            evidence[index] = Evidence(index, text, "repeats" if before - after > _CONFIRMED else "neither")
            spare -= 1
    return [*evidence.values()] if spare >= 0 else []


def _nearest(cell: Cell, other: Cell, reply: Text, models: TextModels) -> Remark | None:
    """Both cells give the topic, so that the search favours neither."""
    if not (remarks := [*_remarks_on(cell.subject, other.subject, reply.claims.passages)]):
        return None
    (topic,) = models.embed([f"{cell.feature}: {', '.join(sorted((cell.text, other.text)))}"])
    nearness = (models.embed([each.words for each in remarks]) @ topic).round(3)
    return remarks[int(nearness.argmax())] if nearness.max() >= _ON_THE_FEATURE else None


def _remarks_on(subject: str, other: str, passages: Sequence[Passage]) -> Iterator[Remark]:
    """Not those that name the other subject too, since the model then confuses them."""
    ours, theirs = ({*key_words(each, "en")} for each in (subject, other))

    def named_in(text: str) -> tuple[bool, bool]:
        stems = {*key_words(text, "en")}
        return not stems.isdisjoint(ours - theirs), not stems.isdisjoint(theirs - ours)

    for passage in passages:
        for cell in (each for each in _cells(passage) if named_in(each.subject) == (True, False)):
            said = cell._replace(subject=subject).saying(cell.text)
            yield Remark(f"{cell.feature}: {cell.text}", said, passage)
        for clause in _CLAUSE_END.split(passage.text) if passage.kind in ("paragraph", "item") else ():
            if named_in(clause) == (True, False):
                yield Remark(clause, as_sentence(clause), passage)
            elif named_in(f"{passage.lead} {clause}") == (True, False):
                yield Remark(clause, as_sentence(f"{subject}: {clause}"), passage)
