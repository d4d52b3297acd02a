"""What one chatbot gives in a fact's place is looked for in the other chatbots' replies too."""

from collections.abc import Iterable
from dataclasses import replace

from uq_core.answers.asked.questions import analyse_question
from uq_core.answers.replies.claims import claims_in
from uq_core.data.readings import Evidence, Fact
from uq_core.data.transcript import Transcript
from uq_core.facts.details import details_of
from uq_core.facts.likeness import is_small
from uq_core.facts.roles import mentions_of
from uq_core.facts.statuses import status_from


def with_known_rivals(fact: Fact, disputed: Iterable[Fact], heard: Transcript) -> Fact:
    """Only where the replies seemed silent, and the rival can't be there by chance or in another role."""
    labels = [label for each in disputed if each.key == fact.key for label, _ in each.others]
    if not labels or fact.same or fact.others or fact.kind == "claim":
        return fact
    answer = claims_in(heard.answer or "", analyse_question(heard.question).language)
    given = (details_of(claims_in(label, answer.language), every_capital=True) for label in labels)
    rivals = [d for details in given for d in details[:1] if not (is_small(d.item) or mentions_of(d, answer))]

    def looked_up(each: Evidence) -> Evidence:
        said = claims_in(heard.replies[each.reply].text or "", answer.language)
        found = next((place for rival in rivals for place in mentions_of(rival, said)), None)
        return Evidence(each.reply, found.passage.text, "contradicts", found.text) if found else each

    evidence = tuple(map(looked_up, fact.evidence))
    return replace(fact, evidence=evidence, status=status_from(evidence))
