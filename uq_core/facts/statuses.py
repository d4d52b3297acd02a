"""From what each reply says of a fact to its status."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

from uq_core.data.readings import Evidence, FactStatus
from uq_core.facts.details import Detail

FEWEST = 2  # replies; one alone neither confirms nor disputes

Said = TypeVar("Said")
Finding = tuple[Detail, list[Evidence]]  # with what each reply says of it


def status_of(same: int, other: int) -> FactStatus:
    if other >= FEWEST and 3 * other >= same + other:
        return "differs"
    return "repeated" if same >= FEWEST and same > other else "not mentioned"


def status_from(evidence: Sequence[Evidence]) -> FactStatus:
    stances = Counter(each.stance for each in evidence)
    return status_of(stances["repeats"], stances["contradicts"])


def if_enough(needed: float, said: Mapping[int, Said], passes: Callable[[Said], bool]) -> dict[int, Said]:
    """By reply, what passes a slow test. It gives up with nothing once too few are left."""
    passed, spare = {}, len(said) - needed
    for index, each in said.items():
        if spare >= 0 and passes(each):
            passed[index] = each
        else:
            spare -= 1
    return passed if spare >= 0 else {}


def evidence_against(said: Mapping[int, str], replies: Iterable[int], label: str = "") -> list[Evidence]:
    """These replies contradict a fact, and the rest are silent. Without a label, their words are shown."""
    return [
        Evidence(index, said[index], "contradicts", label or said[index])
        if index in said
        else Evidence(index, "", "neither")
        for index in replies
    ]
