"""Decides whether another word in the same frame says something else. Most are synonyms."""

import math
from collections.abc import Iterator, Mapping
from statistics import fmean
from typing import NamedTuple

import numpy as np

from uq_core.answers.text_models import TextModels
from uq_core.facts.alignment import coarse_usage, finer_usage
from uq_core.facts.clauses import clauses_in
from uq_core.facts.details import Detail
from uq_core.facts.frames import Contrast, contrasts_in
from uq_core.facts.mending import name_one_person
from uq_core.facts.odds import RAREST
from uq_core.facts.roles import Text
from uq_core.facts.sections import LONGEST_SUBJECT
from uq_core.facts.sentences import sample_of
from uq_core.facts.statuses import FEWEST, Finding, evidence_against

# These were chosen on the development answers of benchmarks/facts.py.
_WORTH_READING = 0.7  # the fit of two frames times the cosine of their words
_LITTLE_USAGE = 0.3  # the least such cosine if one is a little word, since those fit many frames
_HOPELESS = -2.5  # log odds of a contradiction
_CONFIRMED, _LEAST_RELIEF = 2.0, 2.0  # log odds
_MOST_READ = 6
_AS_IF_RARE = 11.0  # little words are common, but have few synonyms


class Read(NamedTuple):
    fit: float  # the log of that of the frames
    usage: float  # the cosine of the two words, by the larger model
    rarity: float  # of the commoner one; common words have many synonyms
    spread: float
    exclusion: float  # log odds that the clause with their word contradicts the clause as it is
    relief: float  # how much less both of two replies contradict it with their word
    constant: float = 1.0


# From `python -m benchmarks.contrasts DATA fit`, which sees the development answers only.
_WEIGHTS = Read(fit=0.69, usage=5.99, rarity=0.29, spread=-1.62, exclusion=0.18, relief=0.21, constant=-7.42)


def contrasting_words(answer: Text, replies: Mapping[int, Text]) -> Iterator[Finding]:
    """The likeliest one that differs."""
    if not (models := answer.readers):
        return
    for contrast in worth_reading(answer, replies, models):
        found = read(contrast, models)
        if found and found.relief >= _LEAST_RELIEF and np.dot(found, _WEIGHTS) >= _CONFIRMED:
            theirs = {index: replies[index].whole(each.word) for index, each in contrast.theirs.items()}
            ours = answer.whole(contrast.ours.word)
            if any(name_one_person(ours, each, models) for each in theirs.values()):
                continue
            label = min((word.text for word in theirs.values()), key=lambda text: (len(text), text))
            yield ours, evidence_against({i: word.passage.text for i, word in theirs.items()}, replies, label)
            return


def worth_reading(answer: Text, replies: Mapping[int, Text], models: TextModels) -> list[Contrast]:
    """Each reply picks its own headings, and mostly its own labels. But a longer one makes a claim."""
    sample = sample_of(replies)

    def promise(contrast: Contrast) -> float:
        ours, (first, second, *_) = contrast.ours, contrast.theirs.values()
        text, is_a_heading = ours.word.passage.text, ours.word.passage.kind == "heading"
        is_its_own = is_a_heading or (ours.word.is_in_a_label and len(contrast.theirs) < len(sample))
        if is_its_own and len((text if is_a_heading else text.partition(":")[0]).split()) <= LONGEST_SUBJECT:
            return 0.0
        usage = round(coarse_usage(ours.word, first.word, models), 3)
        return 0.0 if contrast.has_a_little_word and usage < _LITTLE_USAGE else ours.fit(second) * usage

    kept = [each for each in contrasts_in(answer, sample) if promise(each) >= _WORTH_READING]
    return sorted(kept, key=promise, reverse=True)[:_MOST_READ]


def read(contrast: Contrast, models: TextModels) -> Read | None:
    """None if both words could hold."""
    odds = models.odds_against
    ours, frames = contrast.ours.word, [*contrast.theirs.values()][:FEWEST]
    theirs = [each.word for each in frames]
    claim, mended = (_clause(ours, each.text) for each in (ours, theirs[0]))
    said = [_clause(each, each.text) for each in theirs]
    if (exclusion := odds(mended, claim)) < 0 or odds(said[0], claim) < _HOPELESS:
        return None
    rarities = (models.rarity(each.text.lower()) for each in (ours, theirs[0]))
    return Read(
        fit=math.log(contrast.ours.fit(frames[0])),
        usage=fmean(finer_usage(ours, each, models) for each in theirs),
        rarity=_AS_IF_RARE if contrast.has_a_little_word else min(RAREST, *rarities),
        spread=contrast.spread,
        exclusion=exclusion,
        relief=min(odds(each, claim) - odds(each, mended) for each in said),
    )


def _clause(word: Detail, in_its_place: str) -> str:
    text, item = word.passage.text, word.item
    clauses = clauses_in(text) if word.passage.kind != "row" else ()
    start, end = next((each for each in clauses if each[0] <= item.start < each[1]), (0, len(text)))
    return text[start : item.start] + in_its_place + text[item.end : end]
