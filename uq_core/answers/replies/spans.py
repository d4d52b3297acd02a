"""Finds the words of a reply that answer the question, with the span model."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from uq_core.answers.amounts.finding import find_values
from uq_core.answers.amounts.values import Value
from uq_core.answers.asked.questions import Asked
from uq_core.answers.language.sentences import Passage
from uq_core.answers.replies.answers import Answer, Item, Place
from uq_core.answers.replies.asserting import as_sentence
from uq_core.answers.replies.claims import Claims
from uq_core.answers.replies.items import answer_at, whole_list
from uq_core.answers.replies.names import find_names
from uq_core.answers.text_models import NO_MARGIN, TextModels

_CHARACTERS = 900  # of a reply that the model reads
_SPANS = 5
_FRAGMENT, _LONGEST_BOLD = 4, 8  # words
_FOREIGN, _EXACT_ABROAD = 0.3, 3.0  # the model learned English; elsewhere names and values count for more
# Added to the model's margin. It learned on encyclopedia prose, and so sees neither layout nor arithmetic.
_BOLD, _OPENING, _WRONG_KIND, _WORKING, _GIVEN = 4.0, 3.0, -8.0, -12.0, -4.0
_HEADLINE = 4.0  # for bold words in the opening, where chatbots put their answer
_MEMBER = r"(?:[a-z] ?= ?-?\d[\d./]{0,12}(?<!\.)|[A-Z]\d{0,2}\b)"
_LISTING = re.compile(rf"\b{_MEMBER}(?:, {_MEMBER}){{0,12}},? (?:and|or) {_MEMBER}")
_OPERATOR = r"(?:[-+×x*/÷=]|of|times|plus|minus)"
_BEFORE_OPERATOR = re.compile(rf"\)? ?{_OPERATOR} ?\(?[$£€]?\d")
_AFTER_OPERATOR = re.compile(r"[\d)] ?[+×x*/÷-] ?\(?\Z")


class Spans:
    """The places in one reply, by how well they answer one question."""

    def __init__(self, claims: Claims, question: Asked, models: TextModels) -> None:
        self._claims, self._question = claims, question
        self._read = bearing_passages(claims, question, models, _CHARACTERS)
        texts = [as_sentence(claims.passages[index].text) for index in self._read]
        self._starts = list(accumulate((len(text) + 1 for text in texts), initial=0))
        (self._scores,) = models.spans([(question.prompt, " ".join(texts))])

    def ranked(self) -> list[tuple[float, Answer]]:
        """The model's best spans, and the bold words, fragments and exact things that it may pass over."""
        question, language = self._question, self._claims.language
        places = [self._place(*span) for span in self._scores.best(_SPANS)]
        for index in self._read:
            passage = self._claims.passages[index]
            values = find_values(passage.text, language, implied=question.wants_frequency)
            exact: list[Item] = [*values] * (question.kind in ("amount", "time"))
            exact += find_names(passage.text, language) if language != "en" or question.offers_sides else []
            stretches = [*_set_apart(passage), *((item.start, item.end) for item in exact)]
            places += [Place(index, *stretch) for stretch in stretches]
        places = [place for place in places if not _heads_a_section(place.passage, self._claims)]
        answers = [answer_at(_with_its_list(place, self._claims), self._claims, question) for place in places]
        scored = [(self.score(a.place, a.items[0]), a) for a in answers if a and a.place]
        return sorted(scored, key=lambda each: -round(each[0], 3))

    def score(self, place: Place, item: Item) -> float:
        if place.passage not in self._read:
            return NO_MARGIN
        passage, offset = self._claims.passages[place.passage], self._starts[self._read.index(place.passage)]
        kind, is_value = self._question.kind, isinstance(item, Value)
        is_exact = isinstance(item, Value) or item.is_name
        opening = _end_of_the_opening(self._claims)
        apart = [
            (start, end) for start, end in _set_apart(passage) if start < place.end and place.start < end
        ]
        is_apart = any(start <= place.start and place.end <= end + 1 for start, end in apart)
        margin = self._margin(place)
        if self._claims.language != "en":
            margin = margin * _FOREIGN + _EXACT_ABROAD * is_exact
        # The model can't read a fragment or a sum. Of several results, the last is the one.
        is_at_an_end = place.passage <= opening or (
            passage.kind != "item" and place.passage == self._read[-1]
        )
        if is_apart and is_at_an_end and (is_exact or passage.emphasis):
            margin = max(margin, 0)
        elif is_value and "=" in passage.text[: item.start]:
            margin = max(margin, (offset + place.start) / _CHARACTERS)
        is_given = isinstance(item, Value) and any(map(item.covers, self._question.values))
        is_wrong_kind = (
            not isinstance(item, Value) or (kind == "amount" and item.is_date)
            if kind in ("amount", "time")
            else kind == "person" and (is_value or not is_exact)
        )
        return (
            margin
            + _BOLD * bool(passage.emphasis) * (1 if is_apart else bool(apart) / 2)
            + _OPENING * (place.passage <= opening and not self._claims.declines)
            + _HEADLINE * (place.passage <= opening and is_apart and bool(passage.emphasis))
            + _WRONG_KIND * is_wrong_kind
            + _WORKING * (is_value and self._is_working(place))
            + _GIVEN * (is_given and not (is_apart or self._question.offers_sides))
        )

    def best(self) -> Place | None:
        """By the model alone."""
        return next((self._place(*span) for span in self._scores.best(1)), None)

    def lead_over(self, places: Sequence[Place]) -> float:
        """How much better than any of these the model finds its best span, if that holds none of them."""
        best = self.best()
        if not best or any(map(best.overlaps, places)):
            return 0.0
        return self._margin(best) - max(map(self._margin, places), default=NO_MARGIN)

    def _margin(self, place: Place) -> float:
        if place.passage not in self._read:
            return NO_MARGIN
        offset = self._starts[self._read.index(place.passage)]
        return self._scores.margin(offset + place.start, offset + place.end)

    def _is_working(self, place: Place) -> bool:
        """Whether a sum goes on to use this value."""
        passages = self._claims.passages[place.passage :]
        text, value = passages[0].text, passages[0].text[place.start : place.end]
        if "=" not in " ".join(passage.text for passage in passages):
            return False
        rest = " ".join([text[place.end :], *(passage.text for passage in passages[1:])])
        uses = (
            re.finditer(rf"(?<![\d.,]){re.escape(value)}(?!\d)", rest) if "=" in text[: place.start] else ()
        )
        return _is_operand(text, place.start, place.end) or any(
            _is_operand(rest, *use.span()) for use in uses
        )

    def _place(self, start: int, end: int) -> Place:
        """It ends with its passage, or with its cell of a table."""
        at = bisect_right(self._starts, start) - 1
        index, offset = self._read[at], self._starts[at]
        passage = self._claims.passages[index]
        last = cell.end if (cell := passage.cell_at(start - offset)) else len(passage.text)
        return Place(index, start - offset, min(end - offset, last))


def bearing_passages(claims: Claims, question: Asked, models: TextModels, characters: int) -> list[int]:
    """As many as fit, in order: the opening, the close, and then those nearest to the question."""
    passages = claims.passages
    order = list(range(len(passages)))
    if sum(len(passage.text) for passage in passages) > characters:
        nearness = models.embed([passage.text for passage in passages]) @ models.embed([question.prompt])[0]
        order.sort(
            key=lambda i: (
                i > 0,
                1 < i < len(passages) - 1,
                -round(nearness[i] + 0.2 * bool(passages[i].emphasis), 3),
            )
        )
    lengths = accumulate(len(passages[index].text) for index in order)
    return sorted(
        index for index, length in zip(order, lengths, strict=True) if length <= characters or not index
    )


def list_answer(answer: Answer, question: Asked) -> Answer:
    """The whole list, if several things are asked for and this answer is in a list or leads into one."""
    passages = answer.claims.passages
    at = answer.place.passage if answer.place else 0
    at += passages[at].text.endswith(":") and passages[at].kind != "item"
    if at == len(passages) or passages[at].kind != "item":
        return answer
    rows = [
        i for i, p in enumerate(passages) if p.kind == "item" and p.lead == passages[at].lead and not p.start
    ]
    return whole_list(rows, answer.claims, question) or answer


def _end_of_the_opening(claims: Claims) -> int:
    """The first sentence, or what it leads into, as "Use this:" does. Of a list, no item comes first."""
    passages, at = claims.passages, claims.opening
    follows = at + 1 < len(passages) and passages[at + 1].kind not in ("item", "row")
    return at + (follows and passages[at].text.endswith(":"))


def _heads_a_section(index: int, claims: Claims) -> bool:
    """A title or a lone heading may be the answer. One of several only names a topic, such as "Vaccines"."""
    headings = [row for row, passage in enumerate(claims.passages) if passage.kind == "heading"]
    return index > 0 and index in headings and len(headings) > 1


def _set_apart(passage: Passage) -> list[tuple[int, int]]:
    """Bold words, unless they label what follows, or else the whole of a fragment."""
    text = passage.text
    if passage.emphasis:
        return [(a, b) for a, b in passage.stresses if len(text[a:b].split()) <= _LONGEST_BOLD]
    is_fragment = len(text.split()) <= _FRAGMENT and ":" not in text and passage.kind != "heading"
    return [(0, len(text))] * is_fragment


def _with_its_list(place: Place, claims: Claims) -> Place:
    """The model often takes only a part of "x = 1 or x = 3" and of "D, E, K and A"."""
    for listing in _LISTING.finditer(claims.passages[place.passage].text):
        if listing.start() < place.end and place.start < listing.end():
            return Place(place.passage, min(place.start, listing.start()), max(place.end, listing.end()))
    return place


def _is_operand(text: str, start: int, end: int) -> bool:
    return bool(_BEFORE_OPERATOR.match(text, end) or _AFTER_OPERATOR.search(text, max(0, start - 6), start))
