"""Finds a clause that advises what the replies warn against, such as water on a grease fire.

The two may share just one word, so that neither is the other's nearest.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from uq_core.answers.asked.questions import Asked
from uq_core.answers.language.sentences import in_context
from uq_core.answers.language.words import has_negation, key_words
from uq_core.answers.replies.asserting import as_sentence
from uq_core.answers.text_models import TextModels
from uq_core.data.readings import Fact
from uq_core.facts.clauses import Clause, clauses_of, contradicted
from uq_core.facts.roles import Text, are_several
from uq_core.facts.sentences import sample_of
from uq_core.facts.statuses import FEWEST, if_enough

# Log odds of a contradiction, chosen on the development rows of benchmarks/facts.py.
_OURS_AGAINST_THEIRS, _THEIRS_AGAINST_OURS = 4.0, 1.0
_MOST_READ = 4  # clauses of the answer


def unheeded_warnings(answer: Text, replies: Mapping[int, Text], question: Asked) -> Iterator[Fact]:
    """Clauses that most replies contradict."""
    if not (models := answer.readers) or not are_several(replies):
        return
    own, theirs = clauses_of(answer.claims), {i: clauses_of(r.claims) for i, r in sample_of(replies).items()}
    heeded = {word.stem for word in question.words}.union(*(each.words for each in own if _warns(each)))
    needed = max(FEWEST, len(theirs) // 2 + 1)
    suspects = {ours: _warnings(ours, ours.words - heeded, theirs) for ours in own}
    for ours in [each for each in own if len(suspects[each]) >= needed][:_MOST_READ]:
        if against := if_enough(needed, suspects[ours], partial(_contradicts, ours, models)):
            yield contradicted(ours, against, replies)


def _warns(clause: Clause) -> bool:
    lead = clause.passage.lead
    return clause.is_negated or has_negation(lead, "en") or "avoid" in {*clause.words, *key_words(lead, "en")}


def _warnings(
    ours: Clause, words: frozenset[str], theirs: Mapping[int, Sequence[Clause]]
) -> dict[int, Clause]:
    """By reply, for the word that most of them warn of. At most a third may have it in any other clause."""
    found: dict[int, Clause] = {}
    for word in sorted(words):
        having = {index: [each for each in its if word in each.words] for index, its in theirs.items()}
        warning = {index: [*filter(_warns, its)] for index, its in having.items() if any(map(_warns, its))}
        otherwise = sum(not all(map(_warns, its)) for its in having.values())
        if len(warning) > len(found) and 3 * otherwise <= len(theirs):
            found = {index: max(its, key=ours.shared_by) for index, its in warning.items()}
    return found


def _contradicts(ours: Clause, models: TextModels, theirs: Clause) -> bool:
    claim, said = (as_sentence(in_context(each.passage.lead, each.text)) for each in (ours, theirs))
    return (
        models.odds_against(claim, said) >= _OURS_AGAINST_THEIRS
        and models.odds_against(said, claim) >= _THEIRS_AGAINST_OURS
    )
