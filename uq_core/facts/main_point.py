"""Checks the words that an answer stresses as it opens, if no reply has them all.

"It sank because it **struck a rock**" has no one rival word when each reply puts the real cause its own way.
"""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from uq_core.answers.asked.questions import Asked
from uq_core.answers.language.words import split_words
from uq_core.answers.replies.asserting import SURE, as_sentence
from uq_core.answers.text_models import TextModels
from uq_core.data.readings import Evidence, Fact
from uq_core.facts.roles import Text
from uq_core.facts.sentences import few_to_read
from uq_core.facts.statuses import FEWEST

_NEAREST = 2  # passages of a reply that are read with its opening


def with_main_point(
    facts: Sequence[Fact], answer: Text, replies: Mapping[int, Text], question: Asked
) -> list[Fact]:
    """If half of the replies contradict it, it differs, and takes the place of the facts inside it."""
    row, start, end = next(_lone_stresses(answer, replies, question), (None, 0, 0))
    if row is None or not (models := answer.readers):
        return [*facts]
    passage = answer.claims.passages[row]
    first, last = passage.start, passage.start + len(passage.text)
    if any(f.status == "differs" and f.block == passage.block and first <= f.start < last for f in facts):
        return [*facts]
    texts = [([p.text for p in reply.claims.passages], index) for index, reply in replies.items()]
    read = sorted(index for text, index in few_to_read(texts) if text)
    evidence = tuple(_stance(index, replies[index], row, answer, question, models) for index in read)
    if sum(each.stance == "contradicts" for each in evidence) < max(FEWEST, len(read) / 2):
        return [*facts]
    text = passage.text[start:end].rstrip(".")
    place = passage.block, first + start, first + start + len(text)
    point = Fact(text, "differs", "claim", passage.text, *place, evidence)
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


def _stance(index: int, reply: Text, row: int, answer: Text, question: Asked, models: TextModels) -> Evidence:
    """After the question, the model sees that two causes or two cures compete."""
    nearest = np.argsort(-answer.closeness(row, reply).round(3), kind="stable")[:_NEAREST]
    rows = sorted({reply.claims.opening, *nearest})
    said = " ".join(as_sentence(reply.claims.passages[at].text) for at in rows)
    (found,) = models.entailment([(f"{question.prompt} {said}", answer.claims.passages[row].text)])
    is_against = found.contradiction >= SURE
    return Evidence(index, said, "contradicts", said) if is_against else Evidence(index, said, "neither")
