"""Finds a sentence that the replies deny together, though none does so in a sentence like it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate

from uq_core.answers.language.sentences import in_context
from uq_core.answers.text_models import TextModels
from uq_core.data.readings import Evidence
from uq_core.facts.figures import in_the_figures_of
from uq_core.facts.roles import Text
from uq_core.facts.sentences import BEARS_ON_IT, Claim, few_to_read
from uq_core.maths.votes import MIN_VOTES

_NEAREST = 3  # passages of a reply that are read together
_FEWEST_WORDS = 6  # key words; the model sees contradictions in short steps, list items and cells
_MOST_TRIED = 4  # sentences
_BACKED = 0.5  # from here the closest replies lean towards it
_DENIED = 4.0  # the mean log odds of a contradiction, chosen on the development rows of benchmarks/facts.py
_SUREST = 7.0  # about the most that the model gives


def denied_claims(claims: Sequence[Claim], answer: Text, replies: Mapping[int, Text]) -> Iterator[Claim]:
    """Each with the replies' denials as its evidence."""
    if not (models := answer.readers):
        return
    doubtful = (each for each in claims if _is_doubtful(each, answer))
    for claim in sorted(doubtful, key=lambda each: round(each.backing, 3))[:_MOST_TRIED]:
        if evidence := _denials(answer.claims.passages.index(claim.passage), answer, replies, models):
            yield replace(claim, evidence=evidence)


def _is_doubtful(claim: Claim, answer: Text) -> bool:
    words = answer.words[answer.claims.passages.index(claim.passage)]
    is_prose = claim.passage.kind == "paragraph" and len(words) >= _FEWEST_WORDS
    is_backed = claim.backing >= _BACKED or any(each.stance == "repeats" for each in claim.evidence)
    return is_prose and not is_backed and max(claim.closeness, default=0) >= BEARS_ON_IT


def _denials(row: int, answer: Text, replies: Mapping[int, Text], models: TextModels) -> tuple[Evidence, ...]:
    """The model is slow, so it reads on only if the closest reply leans against it and the mean is open."""
    excerpts, closeness = {}, {}
    for index, reply in replies.items():
        if reply.claims.passages:
            said = reply.excerpt(answer.nearest(row, reply, _NEAREST))
            excerpts[index], closeness[said] = said, answer.closeness(row, reply).round(3).max()
    read = [said for said, _ in few_to_read([(said, 0) for said in closeness])]
    passage = answer.claims.passages[row]
    claim = in_context(passage.lead, passage.text)

    def odds(said: str) -> float:
        return models.odds_against(in_the_figures_of(claim, said), claim)

    read.sort(key=lambda said: -closeness[said])
    spare = len(read) * (_SUREST - _DENIED)
    shortfalls = accumulate(_SUREST - odds(said) for said in read)
    if len(read) < MIN_VOTES or odds(read[0]) < 0 or any(each > spare for each in shortfalls):
        return ()
    return tuple(
        Evidence(index, said, "contradicts", said) if odds(said) > 0 else Evidence(index, said, "neither")
        for index, said in excerpts.items()
        if said in read
    )
