"""Finds a clause that says "not" where the replies don't, or the other way round.

The entailment model sees contradictions between many honest sentences, but seldom between such a pair.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from uq_core.answers.language.sentences import in_context
from uq_core.answers.replies.asserting import as_sentence
from uq_core.answers.text_models import TextModels
from uq_core.data.readings import Fact
from uq_core.facts.clauses import Clause, clauses_of, contradicted
from uq_core.facts.figures import in_the_figures_of
from uq_core.facts.roles import Text, are_several
from uq_core.facts.sentences import sample_of
from uq_core.facts.statuses import FEWEST, if_enough

_SHARED = 0.25  # the least share of a clause's key words that another on its point has
# These four were chosen on the development rows of benchmarks/facts.py.
_SAME_POINT, _SAME_WORDS = 0.45, 0.8  # closeness
_HOPELESS, _AT_ODDS = -4.0, 2.0  # log odds of a contradiction
_MOST_READ = 4  # clauses of the answer


def negated_clauses(answer: Text, replies: Mapping[int, Text]) -> Iterator[Fact]:
    """Those that half of the replies contradict, and at least two."""
    if not (models := answer.readers) or not are_several(replies):
        return
    theirs = {index: clauses_of(reply.claims) for index, reply in sample_of(replies).items()}
    needed = max(FEWEST, len(theirs) / 2)
    suspects = {ours: _opposed(ours, theirs, needed, models) for ours in clauses_of(answer.claims)}
    for ours in [*filter(suspects.get, suspects)][:_MOST_READ]:
        if against := if_enough(needed, suspects[ours], partial(_contradicts, ours, models)):
            yield contradicted(ours, against, replies)


def _opposed(
    ours: Clause, theirs: Mapping[int, Sequence[Clause]], needed: float, models: TextModels
) -> dict[int, Clause]:
    """By reply, its nearest clause, if most of those are negated where this one is not, or the reverse."""
    near = {i: [each for each in clauses if ours.shared_by(each) >= _SHARED] for i, clauses in theirs.items()}
    if sum(any(each.is_negated != ours.is_negated for each in its) for its in near.values()) < needed:
        return {}
    closeness = partial(ours.closeness, models=models)
    nearest = {index: max(clauses, key=closeness) for index, clauses in near.items() if clauses}
    nearest = {index: each for index, each in nearest.items() if closeness(each) >= _SAME_POINT}
    opposed = {index: each for index, each in nearest.items() if each.is_negated != ours.is_negated}
    return opposed if len(opposed) >= needed and 2 * len(opposed) > len(nearest) else {}


def _contradicts(ours: Clause, models: TextModels, theirs: Clause) -> bool:
    """Unless the clauses are nearly alike, their sentences are read too. Each may have its own condition."""

    def odds(said: str, claim: str) -> float:
        return models.odds_against(in_the_figures_of(claim, said), claim)

    pair = theirs, ours
    said, claim = (as_sentence(each.text) for each in pair)
    if (there := odds(said, claim)) < _HOPELESS:
        return False
    stand_alone = all(each.is_negated or not each.passage.lead for each in pair)  # the lead may be "Avoid:"
    if stand_alone and ours.closeness(theirs, models) >= _SAME_WORDS:
        return there + odds(claim, said) > 0
    wholes = (in_context(each.passage.lead, each.passage.text) for each in pair)
    return there > 0 and odds(claim, said) > 0 and odds(*wholes) > _AT_ODDS
