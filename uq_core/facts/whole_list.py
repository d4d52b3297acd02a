"""Holds an answer's list as a whole against the replies: its order, an entry of its own, and a gap in it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, islice
from statistics import fmean
from typing import NamedTuple

from uq_core.answers.asked.questions import Asked
from uq_core.answers.replies.asserting import as_sentence
from uq_core.answers.text_models import TextModels
from uq_core.data.readings import Evidence
from uq_core.facts.details import Detail
from uq_core.facts.lists import SECTIONS, SHORTEST_LIST, Place, main_list, places_in
from uq_core.facts.roles import Text, are_several
from uq_core.facts.running_lists import ARROW, running_list
from uq_core.facts.sentences import few_to_read
from uq_core.facts.statuses import FEWEST, Finding

# How lists of the two kinds are introduced. The embedding model says which the texts are nearer to.
_SEQUENCES = (
    "in this order, from first to last",
    "ranked from largest to smallest",
    "follow these steps in sequence",
    "the stages, levels or layers in order",
    "chronological order",
    "from the lowest rank to the highest",
    "how the process goes, step by step",
)
_COLLECTIONS = (
    "here are some common tips",
    "common causes, signs and symptoms include",
    "good options and examples",
    "the members are",
    "things that you need",
    "some popular picks that I recommend",
    "the group consists of these",
)
# Chosen on the development rows of benchmarks/facts.py.
_LEANS_TO_ORDER = 0.04
_IF_NUMBERED = -0.025  # for a numbered list that is nearly in the order that several replies share
_PLAINLY = 0.09  # for a list to look things up in, and for one reply, which can't show the usual order
_ONE_ORDER = 0.85  # the share of the pairs of entries that all replies put the same way round
_NEARLY_ALL = 0.8  # of the replies
_ANOTHER_THING = 7.0  # log odds of a contradiction over those of entailment


class Lacked(NamedTuple):
    """An entry of the replies that the answer has nowhere."""

    entry: Detail
    places: dict[int, Place]  # by reply


def list_findings(answer: Text, replies: Mapping[int, Text], question: Asked) -> list[Finding]:
    """Its first fault; or else, if it is a sequence that the replies give too, each entry as repeated."""
    entries = main_list(answer.claims) or running_list(answer.claims)
    if not (answer.readers and entries and len(replies) >= FEWEST):
        return []
    places = {index: places_in(entries, answer, reply) for index, reply in replies.items()}
    held = _Held(entries, answer, replies, places, question, answer.readers)
    if not entries[0].heads_an_entry:  # a sentence may well name only some
        return [*islice(held.out_of_order(), 1)]
    faults = (fault for find in (held.strangers, held.out_of_order, held.gaps) for fault in find())
    return [fault] if (fault := next(faults, None)) else held.repeats()


def _is_numbered(entries: Sequence[Detail]) -> bool:
    """Or joined by arrows."""
    return any(
        each.passage.is_numbered or each.passage.has_a_rank or each.passage.kind in SECTIONS
        if each.heads_an_entry
        else ARROW.search(each.passage.text)
        for each in entries[:1]
    )


@dataclass(frozen=True)
class _Held:
    entries: tuple[Detail, ...]
    answer: Text
    replies: Mapping[int, Text]
    places: Mapping[int, Mapping[Detail, Place]]  # by reply
    question: Asked
    models: TextModels

    def strangers(self) -> Iterator[Finding]:
        """The one entry that is in no reply, where they give all the others and share one in its place."""
        if len(self._unknown) != 1 or any(
            place.is_by_words for found in self.places.values() if (place := found.get(self._unknown[0]))
        ):
            return
        # One chatbot's picks are not another's, and a short list of tips may have any fourth.
        is_settled = len(self.entries) > SHORTEST_LIST and are_several(self.replies)
        if (is_settled or self._is_a_sequence) and self._lacked:
            ours = self._unknown[0]
            pairs = [(as_sentence(each.entry.text), as_sentence(ours.text)) for each in self._lacked]
            if all(-found.lead >= _ANOTHER_THING for found in self.models.entailment(pairs)):
                yield self._fault(ours, self._lacked[0].entry.text, self._lacked[0].places)

    def out_of_order(self) -> Iterator[Finding]:
        for (first, second), keeping in self._orders.items():
            against = {index: self.places[index][second] for index, keeps in keeping.items() if not keeps}
            if len(against) >= _NEARLY_ALL * len(keeping) and self._has_a_strict_order:
                yield self._fault(first, f"{second.text} before {first.text}", against)

    def gaps(self) -> Iterator[Finding]:
        """One entry that is left out of the middle. A list may stop early, or give only the main ones."""
        if self._unknown or not self._has_a_strict_order or len(self._lacked) != 1:
            return
        entry, places = self._lacked[0]
        for before, after in zip(self.entries, self.entries[1:], strict=False):
            between = {
                index: place
                for index, place in places.items()
                if len(ends := [*filter(None, map(self.places[index].get, (before, after)))]) > 1
                and min(ends) < place < max(ends)
            }
            if len(between) >= _NEARLY_ALL * len(self.replies):
                yield self._fault(after, f"{entry.text} before {after.text}", between)

    def repeats(self) -> list[Finding]:
        said = {entry: [self._said(index, entry) for index in self.replies] for entry in self.entries}
        are_all_given = all(
            2 * sum(e.stance == "repeats" for e in each) > len(each) for each in said.values()
        )
        return [*said.items()] if are_all_given and self._is_a_sequence else []

    def _said(self, index: int, entry: Detail) -> Evidence:
        place = self.places[index].get(entry)
        text = self.replies[index].claims.passages[place.row].text if place else ""
        return Evidence(index, text, "repeats" if place and place.is_by_words else "neither")

    def _fault(self, entry: Detail, label: str, against: Mapping[int, Place]) -> Finding:
        return entry, [
            Evidence(index, reply.claims.passages[against[index].row].text, "contradicts", label)
            if index in against
            else replace(self._said(index, entry), stance="neither")
            for index, reply in self.replies.items()
        ]

    @cached_property
    def _unknown(self) -> list[Detail]:
        """The entries that at most half of the replies have."""
        return [
            e
            for e in self.entries
            if 2 * sum(e in found for found in self.places.values()) <= len(self.replies)
        ]

    @cached_property
    def _lacked(self) -> list[Lacked]:
        """Those that most replies give, the commonest first."""
        lists = [([e.text for e in main_list(reply.claims)], index) for index, reply in self.replies.items()]
        found: dict[object, Lacked] = {}
        for own in (self.replies[index] for _, index in few_to_read([each for each in lists if each[0]])):
            theirs = main_list(own.claims)
            ours = places_in(theirs, own, self.answer)
            each_reply = {index: places_in(theirs, own, reply) for index, reply in self.replies.items()}
            for entry in (each for each in theirs if not (each in ours and ours[each].is_by_words)):
                places = {
                    i: at[entry] for i, at in each_reply.items() if entry in at and at[entry].is_by_words
                }
                if 2 * len(places) > len(self.replies):
                    # The same entry in other words stands in the same places.
                    found.setdefault(tuple(place.row for place in places.values()), Lacked(entry, places))
        return sorted(found.values(), key=lambda each: (-len(each.places), each.entry.text))

    @cached_property
    def _orders(self) -> dict[tuple[Detail, Detail], dict[int, bool]]:
        """Whether each reply has two entries in the answer's order. A countdown is read from its end."""
        found: dict[tuple[Detail, Detail], dict[int, bool]] = defaultdict(dict)
        for index, places in self.places.items():
            pairs = combinations([entry for entry in self.entries if entry in places], 2)
            keeps = {pair: places[pair[0]] < places[pair[1]] for pair in pairs}
            runs_forward = 2 * sum(keeps.values()) >= len(keeps)
            for pair in keeps if len(places) >= SHORTEST_LIST else ():
                found[pair][index] = keeps[pair] == runs_forward
        return {pair: keeping for pair, keeping in found.items() if len(keeping) >= FEWEST}

    @cached_property
    def _is_a_sequence(self) -> bool:
        """Replies often give tips in one order too, so their words must also suggest that it matters."""
        shares = [fmean(keeping.values()) for keeping in self._orders.values()]
        if not shares or fmean(max(share, 1 - share) >= _NEARLY_ALL for share in shares) < _ONE_ORDER:
            return False
        least = (
            _IF_NUMBERED if _is_numbered(self.entries) and fmean(shares) >= _NEARLY_ALL else _LEANS_TO_ORDER
        )
        return self._lean_to_order >= (least if are_several(self.replies) else _PLAINLY)

    @property
    def _has_a_strict_order(self) -> bool:
        """Unnumbered labels, each with its own figure or text, hold in any order. So do most sentences.

        But a table that a reply gives as a numbered list is a ranking.
        """
        first, theirs = self.entries[0].passage, (main_list(reply.claims) for reply in self.replies.values())
        is_ranked = _is_numbered(self.entries) or (first.kind == "row" and any(map(_is_numbered, theirs)))
        is_in_any_order = (": " in first.text or not self.entries[0].heads_an_entry) and not is_ranked
        is_asked_for = self.question.wants_order and not self.entries[0].heads_an_entry
        return self._is_a_sequence and (
            is_asked_for or not is_in_any_order or self._lean_to_order >= _PLAINLY
        )

    @cached_property
    def _lean_to_order(self) -> float:
        texts = (text.claims for text in (self.answer, *self.replies.values()) if text.claims.passages)
        leads = (next((e.passage.lead for e in main_list(c)), "") or c.passages[0].text for c in texts)
        said = self.models.embed(sorted(f"{self.question.prompt} {lead}" for lead in leads)).mean(axis=0)
        ordered, unordered = (self.models.embed(each).mean(axis=0) for each in (_SEQUENCES, _COLLECTIONS))
        return float(said @ (ordered - unordered))
