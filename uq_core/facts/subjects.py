"""Finds a heading or label that names the wrong thing, such as "Naproxen" above what holds for ibuprofen.

Such words have no sentence to show their role, so they are known by what stands under them.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from itertools import combinations, islice, permutations
from operator import sub
from statistics import fmean

from uq_core.answers.asked.questions import Asked
from uq_core.answers.replies.asserting import as_sentence, contradict_each_other
from uq_core.answers.text_models import TextModels
from uq_core.facts.clauses import Clause
from uq_core.facts.mending import HARDLY_KNOWN
from uq_core.facts.roles import Text
from uq_core.facts.sections import Section, Stems, levels_of, remarks_on, sections_of
from uq_core.facts.sentences import sample_of
from uq_core.facts.statuses import FEWEST, Finding, evidence_against, if_enough

_MOST_STRANGERS, _MOST_PAIRS = 6, 200
# These were chosen on the development answers of benchmarks/facts.py.
_SAME_BODY = 0.6  # closeness
_OTHER_SPELLING = 0.7  # the cosine of two subjects
_ALIKE, _CLEARLY_CLOSER = 0.3, 0.1  # closeness, for a swap; that it holds for both bodies says the most

Measure = Callable[[Clause, Clause], float]


def wrong_subjects(answer: Text, replies: Mapping[int, Text], question: Asked) -> list[Finding]:
    if not (models := answer.readers):
        return []
    asked = {word.stem for word in question.words}
    return [*_replaced(answer, replies, asked, models)] or [*_swapped(answer, replies, models)]


def _replaced(
    answer: Text, replies: Mapping[int, Text], asked: set[str], models: TextModels
) -> Iterator[Finding]:
    """Those that no reply has, where most say the same of another thing, which the answer lacks."""
    sample, closeness = sample_of(replies), partial(Clause.closeness, models=models)
    needed = max(FEWEST, len(sample) // 2 + 1)
    theirs = (each for reply in sample.values() for each in sections_of(reply.claims))
    rivals = {
        new: each.subject.text
        for each in sorted(theirs, key=lambda each: (-len(each.subject.text), each.subject.text))
        if (new := each.stems - answer.stems - asked)
        if sum(new <= reply.stems for reply in sample.values()) >= needed
    }
    for ours in islice(_strangers(answer, replies, asked), _MOST_STRANGERS):
        for new, rival in rivals.items():
            nearest = {index: _nearest(ours.body, new, reply, closeness) for index, reply in sample.items()}
            said = {index: shown for index, (fit, shown) in nearest.items() if fit >= _SAME_BODY}
            if len(said) >= needed and _are_two_things(ours.subject.text, rival, models):
                yield ours.subject, evidence_against(said, replies, rival)
                break


def _strangers(answer: Text, replies: Mapping[int, Text], asked: set[str]) -> Iterator[Section]:
    """Replies pick their own labels, so they must have half of the others that stand beside it."""
    known = asked.union(*(reply.stems for reply in replies.values()))
    for level in levels_of(answer.claims):
        shared = sum(sum(each.stems <= reply.stems for reply in replies.values()) >= FEWEST for each in level)
        if 2 * shared >= max(1, len(level) - 1):
            yield from (each for each in level if not each.stems <= known)


def _are_two_things(ours: str, theirs: str, models: TextModels) -> bool:
    """The entailment model takes two rare words for one thing, so their being unlike has to do."""
    if all(each.isalpha() and models.rarity(each.lower()) >= HARDLY_KNOWN for each in (ours, theirs)):
        one, other = models.embed([ours, theirs])
        return float(one @ other) < _OTHER_SPELLING
    return contradict_each_other(as_sentence(ours), as_sentence(theirs), models)


def _swapped(answer: Text, replies: Mapping[int, Text], models: TextModels) -> Iterator[Finding]:
    """The first two of which half the replies say of each what the answer says of the other."""
    sample, closeness = sample_of(replies), partial(Clause.closeness, models=models)
    needed = max(FEWEST, len(sample) / 2)
    pairs = (pair for level in levels_of(answer.claims) for pair in combinations(level, 2))
    for one, other in islice(filter(_are_side_by_side, pairs), _MOST_PAIRS):
        if against := if_enough(needed, sample, partial(_has_swapped, one, other, closeness)):
            for ours, theirs in permutations((one, other)):
                subject = theirs.stems - ours.stems
                said = {i: _nearest(ours.body, subject, reply, closeness)[1] for i, reply in against.items()}
                yield ours.subject, evidence_against(said, replies, theirs.subject.text)
            return


def _are_side_by_side(pair: tuple[Section, Section]) -> bool:
    """In one list, and each with a word of its own."""
    one, other = pair
    is_a_part = one.stems <= other.stems or other.stems <= one.stems
    return one.subject.passage.lead == other.subject.passage.lead and not is_a_part


def _has_swapped(one: Section, other: Section, closeness: Measure, reply: Text) -> bool:
    subjects = one.stems - other.stems, other.stems - one.stems

    def fits(measure: Measure) -> tuple[list[float], list[float]]:
        """Of the two bodies as they stand, and under each other's subject."""
        kept, swapped = (
            [_nearest(body, its, reply, measure)[0] for body, its in zip(bodies, subjects, strict=True)]
            for bodies in permutations((one.body, other.body))
        )
        return kept, swapped[::-1]

    kept, swapped = fits(Clause.shared_by)  # the words alone rule out most pairs, and need no model
    if sum(swapped) <= sum(kept) or not all(each <= reply.stems for each in subjects):
        return False
    kept, swapped = fits(closeness)
    return fmean(swapped) >= _ALIKE and min(map(sub, swapped, kept)) >= _CLEARLY_CLOSER


def _nearest(body: Clause, subject: Stems, reply: Text, measure: Measure) -> tuple[float, str]:
    """Of what the reply says of that subject: how close the closest comes to the body, and its text."""
    return max(
        ((measure(body, each), each.passage.text) for each in remarks_on(subject, reply)), default=(0.0, "")
    )
