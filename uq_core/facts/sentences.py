"""Checks each sentence as a whole, which also covers claims that have no number or name."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from uq_core.answers.language.asides import without_asides
from uq_core.answers.language.sentences import Passage, in_context, is_an_equation
from uq_core.answers.text_models import Pair, TextModels
from uq_core.data.readings import Evidence, Fact
from uq_core.facts.figures import in_the_figures_of
from uq_core.facts.roles import Text
from uq_core.facts.statuses import FEWEST, Said

BEARS_ON_IT = 0.35  # closeness from which a passage is worth showing
_SAME_POINT = 0.5  # in sentences less alike, the model takes a change of subject for a contradiction
_ENTAILED, _CONTRADICTED, _BESIDE_THE_POINT = 0.5, 0.9, 0.95
_SAME_WORDS = 0.65
MOST_READ = 6  # replies for a sentence
_WEIGHED = 0.15  # the share of the replies, the closest first
_SHORTEST_CLAIM = 2  # key words


@dataclass(frozen=True)
class Claim:
    passage: Passage
    facts: tuple[Fact, ...]
    evidence: tuple[Evidence, ...]
    closeness: tuple[float, ...]  # of each reply's nearest passage
    backing: float  # from 0 to 1: how far the closest replies lean to entailing it


def check_claims(answer: Text, replies: Mapping[int, Text], facts: Sequence[Fact]) -> list[Claim]:
    found, weighed = [], math.ceil(_WEIGHED * len(replies))
    models = answer.readers
    for row, passage in enumerate(answer.claims.passages):
        own = tuple(
            f for f in facts if f.block == passage.block and 0 <= f.start - passage.start < len(passage.text)
        )
        if own or not (_is_a_label(passage) or len(answer.words[row]) < _SHORTEST_CLAIM):
            nearest = {index: _nearest(row, answer, reply) for index, reply in replies.items()}
            pairs = _closest_pairs(passage, nearest, weighed)
            backing = _backing(pairs, models) / weighed if models and pairs else 0.0
            closeness = tuple(each for each, _ in nearest.values())
            found.append(Claim(passage, own, _evidence(passage, own, nearest, models), closeness, backing))
    return found


def few_to_read(texts: Sequence[tuple[Said, int]]) -> list[tuple[Said, int]]:
    """An even sample of (text, reply), sorted so that the order of the replies decides nothing."""
    return sorted(texts)[:: max(1, len(texts) // MOST_READ)][:MOST_READ]


def sample_of(replies: Mapping[int, Text]) -> dict[int, Text]:
    texts = [([p.text for p in reply.claims.passages], index) for index, reply in replies.items()]
    return {index: replies[index] for index in sorted(index for text, index in few_to_read(texts) if text)}


def _is_a_label(passage: Passage) -> bool:
    return passage.kind in ("heading", "code") or passage.text.endswith(":")


def _misleads_the_model(passage: Passage) -> bool:
    return _is_a_label(passage) or passage.kind == "row" or is_an_equation(passage.text)


def _nearest(row: int, answer: Text, reply: Text) -> tuple[float, Passage]:
    if not reply.claims.passages:
        return 0.0, Passage("")
    closeness = answer.closeness(row, reply)
    at = int(closeness.round(3).argmax())
    return float(closeness[at]), reply.claims.passages[at]


def _closest_pairs(passage: Passage, nearest: Mapping[int, tuple[float, Passage]], most: int) -> list[Pair]:
    ranked = sorted(nearest.values(), key=lambda each: (-round(each[0], 3), each[1].text))
    claim = in_context(passage.lead, passage.text)
    said = (in_context(p.lead, p.text) for closeness, p in ranked[:most] if closeness >= _SAME_POINT)
    return [(in_the_figures_of(claim, each), claim) for each in said]


def _backing(pairs: Sequence[Pair], models: TextModels) -> float:
    """Entailment against contradiction with "neither" left out, as SelfCheckGPT weighs them."""
    return sum(each.entailment / (each.entailment + each.contradiction) for each in models.entailment(pairs))


def _evidence(
    passage: Passage,
    facts: Sequence[Fact],
    nearest: Mapping[int, tuple[float, Passage]],
    models: TextModels | None,
) -> tuple[Evidence, ...]:
    """Exact things come first. The model can't grant a repeat that lacks one of the sentence's facts."""
    evidence: dict[int, Evidence] = {}
    unsettled = []
    for index, (closeness, theirs) in nearest.items():
        of_facts = {each.stance: each for fact in facts for each in fact.evidence if each.reply == index}
        is_copy = theirs.text.casefold().split() == passage.text.casefold().split()
        shown = Evidence(index, theirs.text * (closeness >= BEARS_ON_IT), "repeats" if is_copy else "neither")
        evidence[index] = of_facts.get("contradicts", shown)
        is_near = closeness >= (BEARS_ON_IT if of_facts else _SAME_POINT)
        if is_near and not is_copy and set(of_facts) <= {"repeats"}:
            unsettled.append((without_asides(in_context(theirs.lead, theirs.text)), index))
    claim = without_asides(in_context(passage.lead, passage.text))
    unsettled = few_to_read(unsettled)
    unsettled.sort(key=lambda each: -round(nearest[each[1]][0], 3))  # the closest is read anyway, for backing
    to_read = len(unsettled)
    may_be_denied = not (_misleads_the_model(passage) or passage.is_numbered or passage.asks)
    for done, (said, index) in enumerate(unsettled):
        stances, left = [each.stance for each in evidence.values()], to_read - done
        may_differ = stances.count("contradicts") + left * may_be_denied >= FEWEST
        is_open = may_differ or 0 < FEWEST - stances.count("repeats") <= left
        if not (models and left and is_open):
            break
        premise = in_the_figures_of(claim, said)
        (found,) = models.entailment([(premise, claim)])
        # With all its facts there, the model is only a veto: it can't tell who "she" is.
        is_close = facts and nearest[index][0] >= _SAME_WORDS and found.contradiction < 1 - _CONTRADICTED
        if found.entailment >= _ENTAILED or is_close:
            evidence[index] = Evidence(index, evidence[index].text, "repeats")
        elif (
            found.contradiction >= _CONTRADICTED
            and may_be_denied
            and not _misleads_the_model(nearest[index][1])
            and models.entailment([(claim, premise)])[0].contradiction >= _CONTRADICTED
        ):
            evidence[index] = Evidence(index, evidence[index].text, "contradicts", evidence[index].text)
        elif done == 0 and found.neutral >= _BESIDE_THE_POINT:
            to_read -= 1  # if even the closest is, the farthest isn't worth the time
    return tuple(evidence.values())
