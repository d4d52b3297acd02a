"""Finds a value or name that the replies have too, but in another role: the freezer's time for the fridge's.

Such a fact looks repeated, and so do two that have changed places.
"""

from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np

from uq_core.answers.replies.asserting import as_sentence
from uq_core.answers.text_models import TextModels
from uq_core.data.readings import Evidence
from uq_core.facts.crossings import Crossing, Signs, Suspect, suspects_among
from uq_core.facts.details import Detail
from uq_core.facts.likeness import is_same
from uq_core.facts.mending import saying
from uq_core.facts.roles import Text, are_several
from uq_core.facts.statuses import FEWEST

_MOST_READ = 3  # suspects

Rivals = Mapping[Detail, Mapping[int, Evidence]]  # by fact and reply


class Read(NamedTuple):
    unread: float  # the log odds by the signs
    relief: float  # how much less the replies contradict the sentence with the rival in it
    partner: float  # how far the signs say that the rival, too, stands in the wrong place: the fact's
    constant: float = 1.0


# Log odds, from `python -m benchmarks.mixups DATA fit`, which sees the development answers only.
_WEIGHTS = {
    "value": (
        Signs(
            rival=4.95,
            own=-1.91,
            own_overall=-2.55,
            rival_elsewhere=-4.16,
            own_elsewhere=3.65,
            is_in_the_answer=0.71,
            is_given_twice=-2.18,
            share=1.03,
            details=-0.57,
            constant=-1.29,
        ),
        Read(unread=0.59, relief=0.73, partner=0.45, constant=-1.09),
    ),
    "name": (
        Signs(
            rival=4.07,
            own=-0.22,
            own_overall=-3.15,
            rival_elsewhere=-2.85,
            own_elsewhere=2.58,
            is_in_the_answer=0.53,
            is_given_twice=-1.68,
            share=0.91,
            details=-1.15,
            constant=0.03,
        ),
        Read(unread=0.49, relief=1.13, partner=0.44, constant=-0.81),
    ),
}
WORTH_READING = -1.0
_NO_PARTNER = -3.0
_CONFIRMED = 3.5  # chosen on the same answers; the fit sees far more mix-ups than real answers hold
_HOPELESS = 0.0  # below this on its first reply, the second is not read


def mixups_among(
    facts: Sequence[Detail], answer: Text, replies: Mapping[int, Text], known: Rivals
) -> dict[Detail, dict[int, Evidence]]:
    """For each such fact, the replies that give another in its place."""
    kinds = ("value", "name") if answer.readers and are_several(replies) else ("value",)
    every = suspects_among([fact for fact in facts if fact.kind in kinds], answer, replies)
    odds = {each: round(float(np.dot(each.signs, _WEIGHTS[each.fact.kind][0])), 2) for each in every}
    likely = sorted((each for each in odds if odds[each] >= WORTH_READING), key=lambda each: -odds[each])
    likely = [each for each in likely if not _is_placed(each, known)]
    confirmed = [
        each
        for each in likely[:_MOST_READ]
        if all(
            np.dot(read(each, odds, answer.readers, count), _WEIGHTS[each.fact.kind][1]) >= least
            for count, least in ((1, _HOPELESS), (FEWEST, _CONFIRMED))
        )
    ]
    partners = [each for each in likely if any(_have_changed_places(each, other) for other in confirmed)]
    return {each.fact: _evidence(each) for each in reversed([*confirmed, *partners])}


def _is_placed(suspect: Suspect, known: Rivals) -> bool:
    """A rival stands in for one thing only, though it would seem to mend other places too."""
    rival = suspect.crossings[0].rival.text
    return any(
        each.stance == "contradicts"
        and (each.label == rival or (fact.kind == "name" and (each.label in rival or rival in each.label)))
        for fact, by_reply in known.items()
        if suspect.fact.kind == "name" or not is_same(fact, suspect.fact)
        for each in by_reply.values()
    )


def _evidence(suspect: Suspect) -> dict[int, Evidence]:
    label = suspect.crossings[0].rival.text
    found = [
        Evidence(each.reply, each.rival.passage.text, "contradicts", label) for each in suspect.crossings
    ]
    found += [Evidence(each.reply, each.rival.passage.text, "neither") for each in suspect.unclear]
    return {each.reply: each for each in found}


def read(
    suspect: Suspect, odds: Mapping[Suspect, float], models: TextModels | None, replies: int = FEWEST
) -> Read:
    partner = max(
        (odds[each] - _NO_PARTNER for each in odds if _have_changed_places(suspect, each)), default=0
    )
    return Read(odds[suspect], _relief(suspect, models, replies) if models else 0.0, max(partner, 0))


def _have_changed_places(one: Suspect, other: Suspect) -> bool:
    return is_same(one.fact, other.crossings[0].rival) and is_same(other.fact, one.crossings[0].rival)


def _relief(suspect: Suspect, models: TextModels, replies: int) -> float:
    def of_reply(crossing: Crossing) -> float:
        places = sorted(filter(None, (crossing.same, crossing.rival)), key=lambda place: place.row)
        said = " ".join(dict.fromkeys(as_sentence(saying(place, place.text)) for place in places))
        claims = saying(fact, fact.text), saying(fact, crossing.rival.text, swaps=True)
        before, after = models.entailment([(said, claim) for claim in claims])
        return before.log_odds[1] - after.log_odds[1]

    fact = suspect.fact
    return fmean(map(of_reply, suspect.crossings[:replies]))
