"""Checks the point with which an answer opens.

"It sank because it struck a rock" has no one rival word when each reply puts the real cause its own way.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from statistics import median

from uq_core.answers.asked.questions import Asked
from uq_core.answers.language.words import split_words
from uq_core.answers.replies.asserting import LIKELY, SURE
from uq_core.answers.replies.explanations import gists_of
from uq_core.answers.text_models import Entailment, TextModels
from uq_core.data.readings import Evidence, Fact
from uq_core.facts.figures import in_the_figures_of
from uq_core.facts.roles import Text
from uq_core.facts.sentences import Claim, sample_of
from uq_core.facts.statuses import FEWEST, status_from
from uq_core.maths.votes import MIN_VOTES

_NEAREST = 2  # passages of a reply that are read with its opening
_BOTH_WAYS = 3.0  # summed log odds of a contradiction, chosen on the development rows of benchmarks/facts.py


def with_stressed_point(
    facts: Sequence[Fact], answer: Text, replies: Mapping[int, Text], question: Asked
) -> list[Fact]:
    """A bold phrase that differs takes the place of the facts inside it."""
    row, start, end = next(_lone_stresses(answer, replies, question), (None, 0, 0))
    if row is None or not (models := answer.readers):
        return [*facts]
    passage = answer.claims.passages[row]
    first, last = passage.start, passage.start + len(passage.text)
    if any(f.status == "differs" and f.block == passage.block and first <= f.start < last for f in facts):
        return [*facts]
    text = passage.text[start:end].rstrip(".")
    if any(f.kind == "name" and f.status == "repeated" and f.text == text for f in facts):  # in another form
        return [*facts]
    evidence = _contradictions(row, answer, sample_of(replies), question, models)
    place = passage.block, first + start, first + start + len(text)
    point = Fact(text, "differs", "claim", passage.text, *place, evidence)
    return [*(fact for fact in facts if not fact.overlaps(point)), point] if evidence else [*facts]


def opposed_opening(
    claims: Sequence[Claim], answer: Text, replies: Mapping[int, Text], question: Asked
) -> Iterator[Claim]:
    """With no bold phrase to go by, the answer must also contradict the sentence that sums up each reply."""
    passages, read = answer.claims.passages, sample_of(replies)
    if not (models := answer.readers) or min(len(read), len(passages)) < MIN_VOTES:
        return

    def odds_against(claiming: Text, other: Text) -> float:
        gist = gists_of(claiming.claims, question, models)[0]
        return _held_against(claiming, gist, other, question, models)[1].log_odds[1]

    row = gists_of(answer.claims, question, models)[0]
    claim = next((each for each in claims if each.passage == passages[row]), None)
    if not claim or claim.passage.block != passages[answer.claims.opening].block:
        return
    if status_from(claim.evidence) == "repeated":
        return
    if evidence := _contradictions(row, answer, read, question, models):
        there = median(odds_against(answer, reply) for reply in read.values())
        if there + median(odds_against(reply, answer) for reply in read.values()) >= _BOTH_WAYS:
            yield replace(claim, evidence=evidence)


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


def _contradictions(
    row: int, answer: Text, replies: Mapping[int, Text], question: Asked, models: TextModels
) -> tuple[Evidence, ...]:
    """What each reply says of a sentence, if half of them contradict it."""
    evidence, spare = [], len(replies) - max(FEWEST, len(replies) / 2)
    for index, reply in replies.items():
        said, found = _held_against(answer, row, reply, question, models)
        if found.contradiction >= SURE:
            evidence.append(Evidence(index, said, "contradicts", said))
        else:
            evidence.append(Evidence(index, said, "neither"))
            spare -= 1
        if spare < 0:
            return ()
    return tuple(evidence)


def _held_against(
    claiming: Text, row: int, other: Text, question: Asked, models: TextModels
) -> tuple[str, Entailment]:
    """After the question, the model sees that two causes or two cures compete."""
    said = other.excerpt([other.claims.opening, *claiming.nearest(row, other, _NEAREST)])
    claim = claiming.claims.passages[row].text
    premise = in_the_figures_of(claim, said)
    (found,) = models.entailment([(f"{question.prompt} {premise}", claim)])
    # A sentence that rejects the question is at odds with that, whatever the reply says.
    if (
        found.contradiction >= SURE
        and models.entailment([(question.prompt, claim)])[0].contradiction >= LIKELY
    ):
        (found,) = models.entailment([(premise, claim)])
    return said, found
