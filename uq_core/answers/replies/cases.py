"""Tells two replies that lead with different cases from two that disagree.

Asked how hot meat must be, one opens with "Poultry needs 165°F" and another with "Ground beef needs 160°F".
"""

from collections.abc import Iterable
from dataclasses import replace

from uq_core.answers.language.sentences import in_context
from uq_core.answers.language.words import key_words
from uq_core.answers.replies.answers import Answer
from uq_core.answers.replies.asserting import LIKELY, as_sentence
from uq_core.answers.replies.claims import Claims
from uq_core.answers.replies.comparing import Comparer
from uq_core.answers.replies.groups import MEMBERS_ASKED, Cluster
from uq_core.answers.replies.items import mentions


def is_another_case(answer: Answer, group: Cluster, comparer: Comparer) -> bool:
    return any(_are_two_cases(answer, member, comparer) for member in group.own[:MEMBERS_ASKED])


def name_their_cases(groups: Iterable[Cluster], comparer: Comparer) -> None:
    """Such a group is named by a whole sentence, since "euro" is not what they say of all Scandinavia."""
    for group in groups:
        if any(is_another_case(member, group, comparer) for member in group.joined):
            plainest = group.plainest()
            row = plainest.place.passage if plainest.place else 0
            group.named_by = replace(plainest, short=_sentence(plainest.claims, row))


def _are_two_cases(first: Answer, second: Answer, comparer: Comparer) -> bool:
    """Whether each gives the other's answer too, for the same case.

    A case shows in a word that the question lacks. Without one, the other's answer may be the runner-up.
    """
    question, models = comparer.question, comparer.models
    if not models or not all(each.is_one_of_many and len(each.items) == 1 for each in (first, second)):
        return False
    known = {*(word.stem for word in question.words), *key_words(f"{first.short} {second.short}", "en")}

    def case_in(text: str) -> set[str]:
        return {stem for stem in key_words(text, "en") if stem.isalpha()} - known

    pairs = []
    for one, other in ((first, second), (second, first)):
        rows = sorted({place.passage for place in mentions(one.items[0], other.claims)})
        if not (one.place and one.claims.language == "en"):
            return False
        ours = _sentence(one.claims, one.place.passage)
        theirs = (_sentence(other.claims, row) for row in rows)
        likest = max(theirs, key=lambda text: len(case_in(text) & case_in(ours)), default="")
        if case_in(ours).isdisjoint(case_in(likest)):
            return False
        pairs.append((ours, likest))
    return all(models.entailment([pair])[0].contradiction < LIKELY for pair in pairs)


def _sentence(claims: Claims, row: int) -> str:
    passage, above = claims.passages[row], claims.passages[max(0, row - 1)]
    heading = above.text if row and above.kind == "heading" else ""
    return as_sentence(in_context(passage.lead or heading, passage.text))
