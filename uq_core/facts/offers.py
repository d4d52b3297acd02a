"""Finds all that the replies might give in the place of a fact or a word. Most of it is no rival."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from uq_core.answers.language.words import key_words
from uq_core.facts.alignment import Alignment, Slots, alignment
from uq_core.facts.amounts import is_on_its_scale, leaves_room_for
from uq_core.facts.details import Detail, details_of
from uq_core.facts.examples import are_of_two_examples
from uq_core.facts.likeness import could_replace, is_among, is_an_alias, is_same
from uq_core.facts.lists import rows_on_other_entries
from uq_core.facts.odds import Signs, resemblance
from uq_core.facts.roles import Text, Words, likeness, mentions_of
from uq_core.facts.statuses import FEWEST, status_of
from uq_core.facts.workings import are_of_two_workings

_NEAREST = 3  # passages of a reply in which another word may stand
_IN_PLACE = 0.1  # the least likeness of two roles
_SAME_VALUE = 0.12  # what an equal value adds to that, when it competes with another
_MOST_DETAILS = 4  # of one reply, for one fact
_MOST_WORDINGS, _FEWEST_DETAILS = 4, 6  # few of the pairs that the odds are fitted on lie beyond these

Repeats = Mapping[int, Detail | None]  # by reply: where it has the fact


class Offer(NamedTuple):
    reply: int
    rival: Detail
    fit: float  # the likeness of its role and the fact's
    has_both: bool = False  # the reply has the fact too
    fit_elsewhere: float | None = None  # for another role that the answer gives the rival


def would_differ(repeats: Repeats, offers: Collection[Offer]) -> bool:
    against = {offer.reply for offer in offers}
    return status_of(sum(bool(s) for i, s in repeats.items() if i not in against), len(against)) == "differs"


@dataclass(frozen=True)
class Search:
    answer: Text
    replies: Mapping[int, Text]
    given: Sequence[Detail]  # the question's details, and the main value if the votes bear it out
    asked: set[str]  # and its stems, with those of answers that have outvoted this one
    entries: Sequence[Detail]  # of the answer's lists

    def plain_words(self, facts: Sequence[Detail]) -> dict[Detail, Repeats]:
        """The answer's other words, wherever the replies share one that it lacks."""
        found: dict[Detail, Repeats] = {}
        taken = {(fact.row, fact.item.start, fact.item.end) for fact in facts}
        for row in (row for row, lacked in enumerate(self._lacked) if any(lacked.values())):
            for stem, (word, *_) in self.answer.places[row].items():
                is_prefix = word.passage.text.startswith("-", word.item.end)  # as in "non-toxic"
                is_a_fact = word.kind != "term" or (row, word.item.start, word.item.end) in taken
                if not (is_prefix or is_a_fact or stem in self.asked or word.is_in_a_label):
                    found[word] = {i: self._likest(word, stem, reply) for i, reply in self.replies.items()}
        return found

    def offers(self, ours: Detail, repeats: Repeats) -> dict[Offer, Signs]:
        """None if the question says it, or if even all of them together would not make it differ."""
        if ours.kind == "term" and self._is_asked(ours):
            return {}
        offers = [offer for index, same in repeats.items() for offer in self._of_reply(ours, index, same)]
        offers = [offer for offer in offers if not is_an_alias(offer.rival, filter(None, repeats.values()))]
        if not would_differ(repeats, offers):
            return {}
        forms = {offer.rival.text: offer.rival for offer in offers}
        backers = {}
        for text, rival in forms.items():
            alike = {form for form, other in forms.items() if form == text or is_same(rival, other)}
            backers[text] = {each.reply: each for each in reversed(offers) if each.rival.text in alike}
        return {each: self._signs(ours, each, backers[each.rival.text].values(), repeats) for each in offers}

    def having(self, word: Detail) -> dict[int, Detail]:
        """By reply, a place that has this word or name."""
        stem = key_words(word.text, self.answer.claims.language)[-1:]
        return {
            index: places[0]
            for index, reply in self.replies.items()
            if reply.stems.issuperset(stem) and (places := mentions_of(word, reply.claims))
        }

    def is_an_entry(self, detail: Detail) -> bool:
        return detail.heads_an_entry or any(map(detail.overlaps, self.entries))

    def _holds(self, span: Detail, ours: Detail) -> bool:
        """The season that was asked about holds its peak, but says nothing of when that is."""
        return leaves_room_for(span, ours) and (is_same(span, ours) or not is_among(span, self.given))

    def _is_asked(self, detail: Detail) -> bool:
        return self.asked.issuperset(key_words(detail.text, self.answer.claims.language))

    def _signs(self, ours: Detail, offer: Offer, backers: Collection[Offer], repeats: Repeats) -> Signs:
        rival, answer = offer.rival, self.answer
        having, aligned = {each.reply for each in backers}, Alignment()
        if ours.kind != "value":
            aligned = alignment(ours, self._slots[answer], rival, self._slots[self.replies[offer.reply]])
            having = {offer.reply, *(index for index in self.having(rival) if index in repeats)}
        elsewhere = offer.fit_elsewhere
        is_swapped = repeats[offer.reply] and not offer.has_both
        return Signs(
            **resemblance(ours, rival, answer),
            **aligned._asdict(),
            fit=offer.fit,
            wordings=math.log(min(len({each.rival.passage.text for each in backers}), _MOST_WORDINGS)),
            share=len(having) / sum(index in having or not repeats[index] for index in repeats),
            repeated=0 if is_swapped else sum(map(bool, repeats.values())) / len(repeats),
            is_in_the_answer=elsewhere is not None and not is_swapped,
            lead=0 if elsewhere is None or is_swapped else offer.fit - elsewhere,
            is_stressed=ours.is_stressed,
            is_an_entry=self.is_an_entry(ours),
            details=math.log(max(len(answer.details), _FEWEST_DETAILS)),
        )

    def _of_reply(self, ours: Detail, index: int, same: Detail | None) -> list[Offer]:
        """If the reply has the fact too, or a range that holds it, a rival must fit its role better."""
        answer, reply = self.answer, self.replies[index]
        holders = [same] if same else [d for d in details_of(reply.claims) if self._holds(d, ours)]
        lead = _SAME_VALUE if same and ours.kind == "value" else 0
        held = max((likeness(ours, answer, each, reply) + lead for each in holders), default=0)

        def in_place(rivals: Sequence[Detail]) -> Iterator[Offer]:
            apart = rows_on_other_entries(ours, answer, reply) if rivals and answer.readers else ()
            fits = [
                (each, round(likeness(ours, answer, each, reply), 3))
                for each in rivals
                if each.row not in apart
            ]
            for rival, fit in sorted(fits, key=lambda each: -each[1]):
                if fit > max(_IN_PLACE, held):
                    places = self._elsewhere(ours, rival)
                    has_both = bool(same and not self._has_swapped(ours, same, places, reply))
                    elsewhere = max((likeness(each, answer, rival, reply) for each in places), default=None)
                    yield Offer(index, rival, fit, has_both, elsewhere)

        is_exact = ours.kind == "value" or (ours.kind != "term" and answer.models and not same)
        details = [
            each
            for each in (reply.candidates if is_exact else ())
            if could_replace(ours, each) and is_on_its_scale(ours, each)
            if not is_among(each, self.given)
            if each.kind == "value" or not self._is_asked(each)
            if not are_of_two_examples(ours, answer.claims, each, reply.claims, self.given)
            if not are_of_two_workings(ours, answer.claims, each, reply.claims, self.given)
        ]
        words = self._lacked[ours.row][index] if self._lacked and ours.kind != "value" else []
        words = [word for word in words if not (any(map(word.overlaps, details)) or is_same(ours, word))]
        # One that answers as well to another of the answer's details repeats that.
        free = (
            o for o in in_place(details) if o.fit_elsewhere is None or o.fit_elsewhere + _SAME_VALUE <= o.fit
        )
        return [*islice(free, _MOST_DETAILS), *in_place(words)]

    def _has_swapped(self, ours: Detail, same: Detail, places: Sequence[Detail], reply: Text) -> bool:
        """If two values have swapped places, each is on both sides, and that shows no agreement."""
        return any(
            likeness(each, self.answer, same, reply) > likeness(ours, self.answer, same, reply)
            for each in places
        )

    def _elsewhere(self, ours: Detail, rival: Detail) -> list[Detail]:
        """Where the answer has the rival, and not just the year or surname that the two share."""
        mentions = mentions_of(rival, self.answer.claims) if rival.kind != "term" else []
        return [each for each in mentions if not is_same(each, ours)]

    @cached_property
    def _slots(self) -> dict[Text, Slots]:
        texts = (self.answer, *self.replies.values())
        return {text: Slots(text.claims, text.models) for text in texts if text.models}

    @cached_property
    def _lacked(self) -> list[dict[int, list[Detail]]]:
        """By passage and reply: words that a third of the replies have near it, and the answer nowhere."""
        if not self.answer.readers:
            return []
        known = {*self.asked, *self.answer.stems, *(stem for words in self.answer.places for stem in words)}
        found = []
        for row in range(len(self.answer.places)):
            near = {index: self._near(row, reply) for index, reply in self.replies.items()}
            counts = Counter(stem for words in near.values() for stem in words if stem not in known)
            shared = sorted(stem for stem, count in counts.items() if count >= max(FEWEST, len(near) / 3))
            found.append({i: [place for stem in shared for place in near[i].get(stem, ())] for i in near})
        return found

    def _near(self, row: int, reply: Text) -> Words:
        near: Words = defaultdict(list)
        for at in self.answer.nearest(row, reply, _NEAREST):
            for stem, places in reply.places[at].items():
                near[stem] += places
        return near

    def _likest(self, word: Detail, stem: str, reply: Text) -> Detail | None:
        places = (place for words in reply.places for place in words.get(stem, ()))
        return max(places, key=lambda each: round(likeness(word, self.answer, each, reply), 3), default=None)
