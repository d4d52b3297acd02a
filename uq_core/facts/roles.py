"""What one reply says in the role of one fact: the same, another value, or nothing."""

import math
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from rapidfuzz.fuzz import partial_ratio, ratio

from uq_core.answers.amounts.values import Value
from uq_core.answers.language.vocabulary import lowered
from uq_core.answers.language.words import has_negation, key_words
from uq_core.answers.replies.asserting import as_sentence
from uq_core.answers.replies.claims import Claims
from uq_core.answers.replies.items import term_mentions
from uq_core.answers.replies.names import Term
from uq_core.answers.text_models import Rows, TextModels
from uq_core.facts.details import Detail, details_of, surroundings
from uq_core.facts.likeness import could_replace, is_same, is_small
from uq_core.facts.openings import with_opening_names
from uq_core.facts.statuses import FEWEST

# A role's likeness runs from 0 to 1. These were chosen on the working two thirds of the fact benchmarks.
_SAME_VALUE = 0.12  # what an equal value adds, when it competes with another
_COINCIDENCE = 0.15  # below this, an equal number is about something else
_RIVAL, _SURE_RIVAL = 0.15, 0.3  # to be considered, and to be put to the models
_SAME_PLACE = 0.6  # needs no span model, which can't read a fragment such as "Sweden: Stockholm"
# The span model's margin that confirms a rival: a value that other replies give too, a lone value, a name.
_BACKED_MARGIN, _LONE_MARGIN, _NAME_MARGIN = -6.0, 3.0, 0.0
_DENIED, _AT_ODDS, _CAN_BOTH_HOLD = 0.9, 0.3, 0.02  # chances of contradiction
WELL_BACKED = 3  # replies
_SAME_TITLE, _SAME_COMMAND = 90, 75


@dataclass(frozen=True, eq=False)
class Text:
    """An answer or a reply, ready to be compared."""

    claims: Claims
    models: TextModels | None

    @cached_property
    def details(self) -> tuple[Detail, ...]:
        if self.models and self.claims.language == "en":
            return with_opening_names(self.claims, self.models)
        return details_of(self.claims)

    @cached_property
    def words(self) -> list[set[str]]:
        return [set(key_words(passage.text, self.claims.language)) for passage in self.claims.passages]

    @cached_property
    def stems(self) -> set[str]:
        return set().union(*self.words)

    @cached_property
    def vectors(self) -> Rows | None:
        """One row a passage."""
        texts = [in_context(p.lead, p.text) for p in self.claims.passages]
        return self.models.embed(texts) if self.models else None

    def vector_of(self, detail: Detail) -> Rows | None:
        """That of its passage, or of its cell."""
        if self.models is None or self.vectors is None:
            return None
        cell = detail.alone.passage
        vector: Rows = (
            self.vectors[detail.row]
            if detail.alone is detail
            else self.models.embed([in_context(cell.lead, cell.text)])[0]
        )
        return vector


@dataclass(frozen=True)
class Sighting:
    same: Detail | None = None
    rival: Detail | None = None  # fits the role better than `same` does, but is not confirmed yet
    likeness: float = 0.0  # of the rival's role


def in_context(lead: str, text: str) -> str:
    """A short list item means little without what stands above it."""
    return f"{lead.rstrip(':')}: {text}" if lead and len(text.split()) < 10 else text


def likeness(ours: Detail, answer: Text, theirs: Detail, reply: Text) -> float:
    """Of two roles, by the words around them and by the meaning of their sentences."""
    are_signs = ours.is_code_or_formula and theirs.is_code_or_formula
    if are_signs and (alike := ratio(ours.text, theirs.text)) >= _SAME_COMMAND:
        return alike / 100  # the role of a command or a formula lies in its own signs
    first = surroundings(ours.alone, answer.claims.language)
    second = surroundings(theirs.alone, reply.claims.language)
    words = sum(weight * second.get(stem, 0) for stem, weight in first.items())
    one, other = answer.vector_of(ours), reply.vector_of(theirs)
    return words if one is None or other is None else (words + float(one @ other)) / 2


def sightings(fact: Detail, answer: Text, reply: Text, given: Sequence[Detail]) -> list[Sighting]:
    """One for each likely rival, the likeliest first. The question's details, `given`, are none."""

    def pull(ours: Detail, theirs: Detail) -> float:
        equality = _SAME_VALUE * is_same(ours, theirs) * (1 if ours.kind == "value" else 9)
        return round(likeness(ours, answer, theirs, reply) + equality, 3)

    same = max(mentions_of(fact, reply.claims), key=lambda found: pull(fact, found), default=None)
    is_coincidence = same and is_small(fact.item) and likeness(fact, answer, same, reply) < _COINCIDENCE
    if same and (is_coincidence or _is_rejected(fact, same, answer)):
        same = None
    offered = details_of(reply.claims, every_capital=reply.claims.language == "en")
    rivals = [d for d in offered if could_replace(fact, d) and not any(is_same(g, d) for g in given)]
    seen = []
    for rival in sorted(rivals, key=lambda found: -pull(fact, found))[:3]:
        if pull(fact, rival) < max(_RIVAL, pull(fact, same) if same else 0) or (
            same and fact.kind != "value"
        ):
            break
        # It is no rival if it answers to another of the answer's details better than to this one.
        others = (
            d
            for d in answer.details
            if d.kind == fact.kind and not is_same(d, fact)
            if is_same(d, rival)
            or (d.kind == "value" and not mentions_of(d, reply.claims) and could_replace(d, rival))
        )
        if all(pull(other, rival) < pull(fact, rival) for other in others):
            seen.append(Sighting(same, rival, likeness(fact, answer, rival, reply)))
    return seen or [Sighting(same)]


def best_backed(by_reply: Mapping[int, Sequence[Sighting]]) -> dict[int, Sighting]:
    """The replies are read together: a rival that several offer is taken over a reply's likeliest."""

    def backing(ours: Sighting) -> int:
        return sum(
            any(ours.rival and each.rival and is_same(ours.rival, each.rival) for each in seen)
            for seen in by_reply.values()
        )

    return {
        index: next((each for each in seen if backing(each) >= WELL_BACKED), seen[0])
        for index, seen in by_reply.items()
    }


def is_in_role(fact: Detail, found: Sighting, every: Collection[Sighting], answer: Text) -> bool:
    """Whether the models confirm a rival. `every` holds what was found in each reply."""
    assert found.rival
    fact, rival, models = fact.alone, found.rival.alone, answer.models
    backing = sum(bool(each.rival and is_same(rival, each.rival)) for each in every)
    is_shared = backing >= max(FEWEST, len(every) / 5)  # among many replies, some two share a stray value
    is_backed = is_shared and not found.same
    is_well_backed = is_backed and backing >= WELL_BACKED
    if found.likeness < (_RIVAL if is_well_backed else _SURE_RIVAL) or not (
        is_backed or fact.kind == "value"
    ):
        return False
    if not models or answer.claims.language != "en":
        return is_backed and fact.kind == "value"
    said, margin = rival.passage.text, margin_in_role(fact, found, models)
    is_in_the_answer = bool(mentions_of(rival, answer.claims))
    if fact.kind == "value":
        # Replies that lack a side amount often give the main one, in a like sentence.
        is_of_most = backing >= max(WELL_BACKED, len(every) / 2)
        if _is_the_main_amount(rival, answer) and not (found.same or is_of_most):
            return False
        # Both may hold, as for a law drafted in one year and passed in the next.
        least = _CAN_BOTH_HOLD if is_backed and margin > _BACKED_MARGIN else _DENIED
        is_worth_asking = is_backed or (is_shared and is_in_the_answer)
        return margin > _LONE_MARGIN or (
            is_worth_asking and _contradicts(said, fact.passage.text, models, least)
        )
    # Texts are full of names, so these must also contradict each other: Hollywood is no rival of Los Angeles.
    is_in_place = margin > _NAME_MARGIN or found.likeness >= _SAME_PLACE
    if not (is_in_place or is_well_backed) or not _contradicts(
        said, said.replace(rival.text, fact.text), models
    ):
        return False
    is_exchange = is_well_backed and not is_in_the_answer and not any(each.same for each in every)
    return (is_exchange and found.likeness >= _SURE_RIVAL) or _contradicts(
        said, fact.passage.text, models, _AT_ODDS if is_in_place else _DENIED
    )


def _is_the_main_amount(rival: Detail, answer: Text) -> bool:
    has_unit = isinstance(rival.item, Value) and bool(rival.item.unit)
    return has_unit and any(each.row == answer.claims.opening for each in mentions_of(rival, answer.claims))


def _is_rejected(fact: Detail, mention: Detail, answer: Text) -> bool:
    """Whether the reply names it only to deny it, as "not 10 mL" does."""
    ours, theirs = (
        has_negation(
            detail.passage.text[max(0, detail.item.start - 25) : detail.item.end + 15], answer.claims.language
        )
        for detail in (fact, mention)
    )
    if ours or not theirs:
        return False
    return not answer.models or _contradicts(mention.passage.text, fact.passage.text, answer.models)


def _contradicts(premise: str, hypothesis: str, models: TextModels, least: float = _DENIED) -> bool:
    return models.entailment([(premise, hypothesis)])[0].contradiction >= least


def margin_in_role(fact: Detail, found: Sighting, models: TextModels) -> float:
    """The fact's sentence is put to the span model as a question. This is how well the rival answers it."""
    assert found.rival
    item, text = fact.item, fact.passage.text
    word = (
        "what"
        if isinstance(item, Term) or item.code
        else "when"
        if item.is_time
        else "how much"
        if item.unit
        else "how many"
    )
    question = in_context(
        fact.passage.lead,
        f"{text[max(0, item.start - 150) : item.start]}{word}{text[item.end : item.end + 100]}",
    )
    context, places = "", {}
    for whole in filter(None, (found.rival, found.same)):
        detail = whole.alone
        sentence = as_sentence(in_context(detail.passage.lead, detail.passage.text))
        context += "" if sentence in context else f"{sentence} "
        offset = context.index(sentence) + sentence.rindex(detail.passage.text)
        places[whole] = offset + detail.item.start, offset + detail.item.end
    (scores,) = models.spans([(f"{question.rstrip('.')}?", context)])
    margin = scores.margin(*places[found.rival])
    return -math.inf if found.same and scores.margin(*places[found.same]) >= margin else margin


@lru_cache(maxsize=4096)
def mentions_of(fact: Detail, reply: Claims) -> list[Detail]:
    if isinstance(fact.item, Value):
        return [detail for detail in details_of(reply) if is_same(fact, detail)]
    found = [detail for detail in details_of(reply, every_capital=True) if is_same(fact, detail)]
    title = lowered(re.split(r": | - ", fact.text)[0])
    for row, passage in enumerate(reply.passages):
        terms = term_mentions(fact.item, passage.text, reply.language)
        if (
            not terms
            and fact.kind == "citation"
            and len(passage.text) >= len(title) > 10
            and partial_ratio(title, lowered(passage.text)) >= _SAME_TITLE
        ):
            terms = [replace(fact.item, start=0, end=len(passage.text))]
        found += [Detail(fact.kind, term, row, passage) for term in terms]
    return found
