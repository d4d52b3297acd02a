"""Finds a slip in a sum that the question sets: "$1,260" where the replies reach $1,620.

One reply has such a figure in a line of working and another in a sentence, so its role is no guide.
"""

from collections.abc import Iterator, Mapping, Sequence

from rapidfuzz.distance import OSA

from uq_core.answers.amounts.values import Quantity, Value
from uq_core.facts.details import Detail
from uq_core.facts.likeness import is_among
from uq_core.facts.roles import Text, mentions_of
from uq_core.facts.statuses import FEWEST, Finding, evidence_against
from uq_core.facts.workings import sets_a_sum

_ROUNDING = 0.03  # two methods may end this far apart
_FEWEST_DIGITS = 3  # shorter figures look alike by chance


def slipped_figures(
    facts: Sequence[Detail], answer: Text, replies: Mapping[int, Text], given: Sequence[Detail]
) -> Iterator[Finding]:
    """Each is in no reply, and one digit away from a figure that half of them have and the answer lacks."""
    for ours in filter(_quantity, facts) if sets_a_sum(given) else ():
        if any(mentions_of(ours, reply.claims) for reply in replies.values()):
            continue
        alike = (each for reply in replies.values() for each in reply.details if _is_a_slip(ours, each))
        for rival in sorted(alike, key=lambda each: (-len(each.text), each.text)):
            if is_among(rival, given) or mentions_of(rival, answer.claims):
                continue
            places = {index: mentions_of(rival, reply.claims) for index, reply in replies.items()}
            said = {index: found[0].passage.text for index, found in places.items() if found}
            if len(said) >= max(FEWEST, len(replies) / 2):
                yield ours, evidence_against(said, replies, rival.text)
                break


def _is_a_slip(fact: Detail, other: Detail) -> bool:
    """Of one digit, of two that have changed places, or of the decimal point."""
    ours, theirs = _quantity(fact), _quantity(other)
    if not (ours and theirs) or len({ours.unit, theirs.unit} - {""}) > 1:
        return False
    small, large = sorted((abs(ours.value), abs(theirs.value)))
    own, its = (f"{each:.8e}".partition("e")[0].replace(".", "").rstrip("0") for each in (small, large))
    if large - small <= _ROUNDING * large:
        return False
    if own == its:
        return len(own) > 1 and bool(ours.unit and theirs.unit)
    return len(own) == len(its) >= _FEWEST_DIGITS and OSA.distance(own, its) == 1 and large < 10 * small


def _quantity(detail: Detail) -> Quantity | None:
    match detail.item:
        case Value(points=(Quantity() as point,)) as value if not (value.is_time or value.is_spelled):
            return point
    return None
