"""Reads which of a question's alternatives each reply picks, by two fitted logistic regressions.

The first tells "Which is older, Rome or York?" from "Where are Rome and York?". The second reads a reply.
"""

import re
from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

import numpy as np

from uq_core.answers.amounts.finding import find_values
from uq_core.answers.asked.accounts import is_long
from uq_core.answers.asked.alternatives import Alternatives, alternatives_in
from uq_core.answers.asked.questions import Asked
from uq_core.answers.language.words import key_words, split_words
from uq_core.answers.replies.answers import Answer, Place
from uq_core.answers.replies.asserting import as_sentence
from uq_core.answers.replies.claims import Claims
from uq_core.answers.replies.items import mentions
from uq_core.answers.replies.spans import Spans, bearing_passages
from uq_core.answers.replies.yes_no import opening_word
from uq_core.answers.text_models import TextModels

_PAUSE = re.compile(r"[,.!:;—–]| - ")
_CHARACTERS = 600  # of a reply that the entailment model reads
_A_CHOICE = 0.5  # log odds; to read any other question as one would hide its real answer
# Chances. A side is more often misread if the reply doesn't name it, or if no other reply takes it.
_CLEAR, _CLEARER = 0.6, 0.8
_MOST_LEAD = 10.0


class Offer(NamedTuple):
    """Signs that the question asks to pick one."""

    margin: float
    is_and: float
    ends_a_clause: float
    asks_which: float
    asks_for_more: float  # an amount, a time or an explanation
    lead: float  # in the replies, of another span over the alternatives
    yes_or_no: float  # the share of them that open so
    wants_an_account: float  # these three show a comparison, which picks neither
    is_versus: float
    tables: float  # the share of the replies that have one
    constant: float = 1.0


class Stand(NamedTuple):
    """Signs that a reply picks this one rather than none. The first four are log odds."""

    states: float  # the question's claim, with this alternative
    denies: float
    advises: float
    advises_against: float
    is_alone_in_bold: float
    is_alone_in_the_opening: float
    is_alone_in_the_close: float
    is_named_first: float
    is_the_first_clause: float  # as in "Libel, since it was printed."
    constant: float = 1.0


# From `python -m benchmarks.sides DATA fit`, which sees the development rows only.
_OFFER = Offer(
    margin=0.27,
    is_and=-1.52,
    ends_a_clause=1.29,
    asks_which=0.79,
    asks_for_more=-0.37,
    lead=-0.48,
    yes_or_no=-4.08,
    wants_an_account=-3.12,
    is_versus=-2.22,
    tables=-2.74,
    constant=4.18,
)
_STAND = Stand(
    states=0.17,
    denies=-0.21,
    advises=0.31,
    advises_against=-0.15,
    is_alone_in_bold=2.22,
    is_alone_in_the_opening=0.99,
    is_alone_in_the_close=0.57,
    is_named_first=-1.04,
    is_the_first_clause=0.93,
    constant=1.71,
)


def with_sides_taken(
    answers: Sequence[Answer | None], question: Asked, models: TextModels
) -> dict[Answer, Answer]:
    """Each answer as read anew, or nothing if the question is no choice."""
    read = [each for each in answers if each and each.form != "decline" and each.claims.passages]
    offered = alternatives_in(question, models) if read else None
    if (
        not offered
        or np.dot(offer_of(offered, [a.claims for a in read], question, models), _OFFER) < _A_CHOICE
    ):
        return {}
    chances = {each: _chances(stands_of(each.claims, offered, question, models)) for each in read}
    if fmean(none for none, *_ in chances.values()) > 0.5:  # they mostly say "both" or "it depends"
        return {}
    taken = Counter(np.argmax(each) for each in chances.values())
    return {
        a: _as_read(a, each, offered, is_alone=taken[np.argmax(each)] == 1) for a, each in chances.items()
    }


def offer_of(offered: Alternatives, replies: Sequence[Claims], question: Asked, models: TextModels) -> Offer:
    def lead(claims: Claims) -> float:
        places = [place for each in places_naming(offered.texts, claims) for place in each]
        return min(_MOST_LEAD, Spans(claims, question, models).lead_over(places))

    return Offer(
        margin=offered.margin,
        is_and=offered.join == "and",
        ends_a_clause=not offered.after.startswith(" "),
        asks_which="which" in question.asking.lower(),
        asks_for_more=question.kind in ("amount", "time", "explanation"),
        lead=fmean(map(lead, replies)),
        yes_or_no=fmean(bool(opening_word(claims)) for claims in replies),
        wants_an_account=is_long(question.text, None),
        is_versus=offered.join.startswith("v"),
        tables=fmean(any(passage.kind == "row" for passage in claims.passages) for claims in replies),
    )


def stands_of(claims: Claims, offered: Alternatives, question: Asked, models: TextModels) -> list[Stand]:
    rows = bearing_passages(claims, question, models, _CHARACTERS)
    said = " ".join(as_sentence(claims.passages[row].text) for row in rows)
    places = places_naming(offered.texts, claims)
    named = sorted((place, side) for side, each in enumerate(places) for place in each)
    bold = {side for place, side in named if _is_stressed(place, claims)}
    opening, close = ({s for p, s in named if p.passage == row} for row in (claims.opening, rows[-1]))
    clause = {*key_words(_PAUSE.split(claims.passages[claims.opening].text)[0], "en")}
    stands = []
    for side, text in enumerate(offered.texts):
        advice = f"{question.prompt} {said}", f"You should go with {text}."
        stated, advised = models.entailment([(said, offered.claim_for(text)), advice])
        is_first = bool(named) and named[0][1] == side
        stands.append(
            Stand(
                *stated.log_odds,
                *advised.log_odds,
                is_alone_in_bold=bold == {side},
                is_alone_in_the_opening=opening == {side},
                is_alone_in_the_close=close == {side},
                is_named_first=is_first,
                is_the_first_clause=is_first and clause <= {*key_words(text, "en")},
            )
        )
    return stands


def places_naming(texts: Sequence[str], claims: Claims) -> list[list[Place]]:
    """For each alternative, the reply's words and values that belong to it and to no other."""
    return [_places_of(text, " ; ".join(other for other in texts if other != text), claims) for text in texts]


def _places_of(text: str, others: str, claims: Claims) -> list[Place]:
    shared = {word.stem for word in split_words(others, "en")}
    marks = [word for word in split_words(text, "en") if word.stem not in shared]
    stems = {word.stem for word in marks if not word.is_function} or {word.stem for word in marks}
    values = [
        value for value in find_values(text, "en") if not any(map(value.matches, find_values(others, "en")))
    ]
    return [place for value in values for place in mentions(value, claims)] + [
        Place(row, word.start, word.end)
        for row, passage in enumerate(claims.passages)
        for word in split_words(passage.text, "en")
        if word.stem in stems
    ]


def _is_stressed(place: Place, claims: Claims) -> bool:
    return any(start <= place.start < end for start, end in claims.passages[place.passage].stresses)


def _chances(stands: Sequence[Stand]) -> list[float]:
    """That it picks none, and then that it picks each."""
    odds = np.exp([0, *np.dot(stands, _STAND).round(2)])
    return [*odds / odds.sum()]


def _as_read(answer: Answer, chances: Sequence[float], offered: Alternatives, *, is_alone: bool) -> Answer:
    """A single sentence that picks none keeps its own words, as "They weigh the same" does."""
    claims, (none, *sides) = answer.claims, chances
    naming, side = places_naming(offered.texts, claims), int(np.argmax(sides))
    is_bare = answer.short == answer.sentence.strip(" .")
    # The alternatives may have been cut short, as "white" for "warm white".
    beside = {*key_words(offered.before + offered.after, "en")}
    is_named = naming[side] or (is_bare and beside.intersection(key_words(answer.short, "en")))
    if sides[side] >= (_CLEAR if is_named and not is_alone else _CLEARER):
        return Answer("pick", claims, offered.texts[side])
    names_one = answer.place and any(answer.place.overlaps(place) for each in naming for place in each)
    is_another = (none >= _CLEAR or is_bare) and len(claims.passages) == 1 and not names_one
    return answer if is_another else Answer("unread", claims)
