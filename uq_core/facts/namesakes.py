"""Finds a name that only resembles the one that the replies give, as Virginia does West Virginia.

A shorter or longer form is mostly the same name, so such a fact looks repeated.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from uq_core.answers.replies.asserting import contradict_each_other
from uq_core.answers.replies.names import Keys, Term
from uq_core.answers.text_models import TextModels
from uq_core.facts.details import Detail
from uq_core.facts.likeness import is_among
from uq_core.facts.mending import gain_from, name_one_person, saying
from uq_core.facts.offers import Search
from uq_core.facts.roles import Text, likeness
from uq_core.facts.sentences import sample_of
from uq_core.facts.statuses import FEWEST, Finding, evidence_against

# These were chosen on the development answers of benchmarks/facts.py.
_SAME_ROLE = 0.15  # a likeness
_CONFIRMED = 2.0  # log odds
_MOST_READ = 4  # names


def namesakes(facts: Sequence[Detail], search: Search) -> Iterator[Finding]:
    """The two forms must exclude each other, and replies must bear out the sentence better with theirs."""
    answer, replies = search.answer, search.replies
    if not (models := answer.readers):
        return
    names = [each for each in facts if each.kind == "name" and _is_one_name(each, models)]
    for ours, theirs in islice(_other_forms(names, answer, sample_of(replies)), _MOST_READ):
        rival = min(theirs.values(), key=lambda each: (len(each.text), each.text))
        claim, mended = (saying(ours, each.text) for each in (ours, rival))
        if is_among(rival, search.given) or not contradict_each_other(mended, claim, models):
            continue
        if gain_from(ours, theirs.values(), models) >= _CONFIRMED and not name_one_person(
            ours, rival, models
        ):
            yield ours, evidence_against({i: d.passage.text for i, d in theirs.items()}, replies, rival.text)


def _is_one_name(name: Detail, models: TextModels) -> bool:
    """Not as "Mexico's Yucatán" is two, or "Unlike Hubble" is a name and the word that opens its sentence."""
    opener = name.text.split()[0] if name.passage.opens_at(name.item.start) else ""
    return "'s " not in name.text and not (opener and models.lean_to_capitals(opener) < 0)


def _other_forms(
    facts: Sequence[Detail], answer: Text, replies: Mapping[int, Text]
) -> Iterator[tuple[Detail, dict[int, Detail]]]:
    """Where no reply has the name as it stands, and half have one with a word of it in the same role."""
    forms: dict[Keys, dict[int, list[Detail]]] = defaultdict(lambda: defaultdict(list))
    for index, reply in replies.items():
        for keys, name in _names(reply.candidates):
            forms[keys][index].append(name)
    own = {keys for keys, _ in _names(answer.details)}
    for keys, ours in (each for each in _names(facts) if each[0] not in forms):
        taken = [{*each} for each in own - {keys}]  # "Dyson" is no rival to one of several Dyson things
        alike = (each for each in forms if {*each} & {*keys} and not any(map({*each}.issubset, taken)))
        for other in sorted(alike):
            theirs = {
                index: name
                for index, names in forms[other].items()
                for name in names
                if likeness(ours, answer, name, replies[index]) >= _SAME_ROLE
            }
            if len(theirs) >= max(FEWEST, len(replies) / 2):
                yield ours, theirs


def _names(details: Sequence[Detail]) -> list[tuple[Keys, Detail]]:
    return [(each.item.keys, each) for each in details if each.kind == "name" and isinstance(each.item, Term)]
