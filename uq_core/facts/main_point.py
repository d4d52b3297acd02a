"""Checks the point with which an answer opens.

"It sank because it struck a rock" has no one rival word when each reply puts the real cause its own way.
"""

from collections.abc import Iterator, Mapping, Sequence
from statistics import median

import numpy as np

from uq_core.answers.asked.questions import Asked
from uq_core.answers.language.words import split_words
from uq_core.answers.replies.asserting import SURE, as_sentence
from uq_core.answers.replies.explanations import gists_of
from uq_core.answers.text_models import Entailment, TextModels
from uq_core.data.readings import Evidence, Fact
from uq_core.facts.roles import Text
from uq_core.facts.sentences import few_to_read
from uq_core.facts.statuses import FEWEST
from uq_core.maths.votes import MIN_VOTES

_NEAREST = 2  # passages of a reply that are read with its opening
_BOTH_WAYS = 3.0  # summed log odds of a contradiction, chosen on the development rows of benchmarks/facts.py


def with_main_point(
    facts: Sequence[Fact], answer: Text, replies: Mapping[int, Text], question: Asked
) -> list[Fact]:
    """If half of the replies contradict it, it differs, and takes the place of the facts inside it."""
    texts = [([p.text for p in reply.claims.passages], index) for index, reply in replies.items()]
    read = {index: replies[index] for index in sorted(index for text, index in few_to_read(texts) if text)}
    if not ((models := answer.readers) and answer.claims.passages):
        return [*facts]
    differing = [fact for fact in facts if fact.status == "differs"]
    place = next(_lone_stresses(answer, replies, question), None)
    if not (place or differing):
        place = _opposed_gist(answer, [*read.values()], question, models)
    if not place:
        return [*facts]
    row, start, end = place
    passage = answer.claims.passages[row]
    first, last = passage.start, passage.start + len(passage.text)
    if any(fact.block == passage.block and first <= fact.start < last for fact in differing):
        return [*facts]
    evidence = tuple(_stance(index, reply, row, answer, question, models) for index, reply in read.items())
    if sum(each.stance == "contradicts" for each in evidence) < max(FEWEST, len(read) / 2):
        return [*facts]
    text = passage.text[start:end].rstrip(".")
    at = passage.block, first + start, first + start + len(text)
    point = Fact(text, "differs", "claim", passage.text, *at, evidence)
    return [*(fact for fact in facts if not fact.overlaps(point)), point]


def _lone_stresses(
    answer: Text, replies: Mapping[int, Text], question: Asked
) -> Iterator[tuple[int, int, int]]:
    """The row, start and end of each bold phrase of the opening paragraph that has a word of its own."""
    known = {word.stem for word in question.words}.union(*(reply.stems for reply in replies.values()))
    passages = answer.claims.passages
    for row, passage in enumerate(passages):
        if passage.kind == "paragraph" and passage.block == passages[answer.claims.opening].block:
            words = [w for w in split_words(passage.text, "en") if w.text.isalpha() and not w.is_function]
            for start, end in passage.stresses:
                if any(start <= w.start < end and w.stem not in known for w in words):
                    yield row, start, end


def _opposed_gist(
    answer: Text, replies: Sequence[Text], question: Asked, models: TextModels
) -> tuple[int, int, int] | None:
    """With no such phrase to go by, the answer must also contradict the sentence that sums up each reply."""

    def against(claiming: Text, other: Text) -> float:
        row = gists_of(claiming.claims, question, models)[0]
        return _held_against(claiming, row, other, question, models)[1].log_odds[1]

    if len(replies) < MIN_VOTES or len(answer.claims.passages) < MIN_VOTES:
        return None
    ours: list[float] = []
    for reply in replies:
        ours.append(against(answer, reply))
        if 2 * sum(odds < 0 for odds in ours) > len(replies):
            return None
    if median(ours) + median(against(reply, answer) for reply in replies) < _BOTH_WAYS:
        return None
    row = gists_of(answer.claims, question, models)[0]
    return row, 0, len(answer.claims.passages[row].text)


def _stance(index: int, reply: Text, row: int, answer: Text, question: Asked, models: TextModels) -> Evidence:
    said, found = _held_against(answer, row, reply, question, models)
    is_against = found.contradiction >= SURE
    return Evidence(index, said, "contradicts", said) if is_against else Evidence(index, said, "neither")


def _held_against(
    claiming: Text, row: int, other: Text, question: Asked, models: TextModels
) -> tuple[str, Entailment]:
    """After the question, the model sees that two causes or two cures compete."""
    nearest = np.argsort(-claiming.closeness(row, other).round(3), kind="stable")[:_NEAREST]
    rows = sorted({other.claims.opening, *nearest})
    said = " ".join(as_sentence(other.claims.passages[at].text) for at in rows)
    return said, models.entailment([(f"{question.prompt} {said}", claiming.claims.passages[row].text)])[0]
