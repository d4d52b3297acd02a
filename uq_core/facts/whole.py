"""The odds that an explanation, taken whole, says what the replies say.

A wrong one names the same things as a right one, and two right ones may share no fact at all.
"""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np

from uq_core.answers.asked.questions import Asked
from uq_core.answers.language.words import split_words
from uq_core.answers.replies.claims import Claims
from uq_core.answers.replies.explanations import POINTS, as_statement, lean_of
from uq_core.data.readings import Fact, Sentence
from uq_core.facts.roles import Text
from uq_core.facts.statuses import FEWEST
from uq_core.facts.support import Signals

_READ = 3  # replies
_USUAL_CLOSENESS = 0.35  # an answer gains nothing by straying further


class WholeSigns(NamedTuple):
    gist_entailed: float  # these five are mean log odds, with each text's point put to the other
    gist_contradicted: float
    span_entailed: float
    second_entailed: float
    second_contradicted: float
    leading_words: float  # how much it has of the words that the replies open with or stress
    support: float  # the mean of its sentences
    closeness: float  # shared words alone raise all of the above, so this counts against it
    repeated_values: float  # these two are counts, on a log scale
    lone_terms: float
    repeated_share: float  # of its facts
    constant: float = 1.0


# From `python -m benchmarks.explanations DATA fit_whole`, which sees the development rows only.
_WEIGHTS = WholeSigns(
    gist_entailed=0.41,
    gist_contradicted=-0.28,
    span_entailed=0.29,
    second_entailed=0.16,
    second_contradicted=-0.26,
    leading_words=1.83,
    support=4.43,
    closeness=-10.07,
    repeated_values=0.5,
    lone_terms=-0.54,
    repeated_share=1.44,
    constant=3.71,
)


def odds_of_agreeing(signs: WholeSigns) -> float:
    return round(float(np.dot(signs, _WEIGHTS)), 2)


def whole_signs(
    answer: Text,
    replies: Collection[Text],
    question: Asked,
    facts: Sequence[Fact],
    sentences: Sequence[Sentence],
    signals: Sequence[Signals],
) -> WholeSigns | None:
    """None if the models can't read it and two of the replies."""
    if not (models := answer.readers) or not signals:
        return None
    # Sorted, so that the order of the replies decides nothing.
    claims = sorted((reply.claims for reply in replies), key=lambda each: [p.text for p in each.passages])
    sample = claims[:: max(1, len(claims) // _READ)]
    ours, *theirs = (as_statement(each, question, models) for each in (answer.claims, *sample))
    if not ours or len(read := [*filter(None, theirs)][:_READ]) < FEWEST:
        return None
    gist, span, second = (
        np.mean([lean_of(ours, other, point, question, models) for other in read], axis=0) for point in POINTS
    )
    repeated = [fact for fact in facts if fact.status == "repeated"]
    return WholeSigns(
        gist_entailed=gist[0],
        gist_contradicted=gist[1],
        span_entailed=span[0],
        second_entailed=second[0],
        second_contradicted=second[1],
        leading_words=math.log1p(_leading_words(answer, replies, question)),
        support=fmean(sentence.support for sentence in sentences),
        closeness=max(fmean(each.closeness for each in signals), _USUAL_CLOSENESS),
        repeated_values=math.log1p(sum(fact.kind == "value" for fact in repeated)),
        lone_terms=math.log1p(sum(fact.kind == "term" and not fact.same for fact in facts)),
        repeated_share=(len(repeated) + 0.5) / (len(facts) + 1),
    )


def _leading_words(answer: Text, replies: Collection[Text], question: Asked) -> float:
    """A word counts 1 if every reply leads with it, and little unless most of them have it."""
    having = Counter(stem for reply in replies for stem in reply.stems)
    leading = Counter(stem for reply in replies for stem in _leading_stems(reply.claims))
    shared = sorted(answer.stems - {word.stem for word in question.words})
    return sum(leading[s] * having[s] ** 2 for s in shared if having[s] >= FEWEST) / len(replies) ** 3


def _leading_stems(claims: Claims) -> set[str]:
    return {
        word.stem
        for passage in claims.passages
        for word in split_words(passage.text, claims.language)
        if passage.block <= claims.passages[claims.opening].block
        or any(start <= word.start < end for start, end in passage.emphasis)
    }
