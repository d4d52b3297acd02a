"""Finds a word that stands where the replies have another: "releases nitrogen" for "releases oxygen"."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean
from typing import NamedTuple

import numpy as np

from uq_core.answers.amounts.values import Value
from uq_core.answers.language.words import split_words
from uq_core.answers.replies.names import term_of
from uq_core.answers.text_models import TextModels
from uq_core.data.readings import Evidence, Fact
from uq_core.facts.details import Detail
from uq_core.facts.likeness import could_replace, is_same
from uq_core.facts.roles import WELL_BACKED, Text, in_context, likeness, mentions_of
from uq_core.facts.statuses import FEWEST, status_of

# These were chosen on the development pairs of benchmarks/facts.py.
_NEAREST = 3  # passages of a reply in which the other word may stand
_IN_PLACE, _OF_A_KIND, _WORTH_ASKING = 0.15, 0.15, 0.06  # likeness of the places, of the words, and of both
_WELL_PLACED = 0.25  # the likeness of every place, if few replies have the other word
_KINSHIP_OF_EXACT_THINGS = 0.5
_MOST_TRIED = 5
_TITLE_WORDS = 3  # so that a subtitle makes no other title
_MOST_REPLIES = 0.6  # the share from which the other word is well backed
_EXCLUDES = 0.5  # the chance that the sentence contradicts itself with the other word put in
_EASED, _EASED_FOR_FEW = 0.15, 0.5  # by how much that word must lower a reply's chance of contradicting it

Words = dict[str, list[Detail]]  # by stem


class _Seen(NamedTuple):
    detail: Detail
    fit: float  # how like the word's place its own is


@dataclass(frozen=True)
class _Swap:
    word: Detail
    rivals: dict[int, _Seen]  # by reply, the best fit first
    same: dict[int, _Seen]

    @property
    def rival(self) -> Detail:
        return next(iter(self.rivals.values())).detail

    @cached_property
    def label(self) -> str:
        return label_of([each.detail for each in self.rivals.values()], self.word)


def swapped_words(
    answer: Text, replies: Mapping[int, Text], asked: Collection[str], settled: Sequence[tuple[Detail, Fact]]
) -> Iterator[tuple[Detail, list[Evidence]]]:
    """`asked` holds the stems of the question, and `settled` the facts already known to differ."""
    if not answer.models or answer.claims.language != "en":
        return
    taken = [detail for detail, _ in settled]
    placed = [label.lower() for _, fact in settled for label, _ in fact.others]  # a rival has one place
    swaps = _likeliest_first([*_candidates(answer, replies, asked)], answer, replies, answer.models)
    for swap in swaps[:_MOST_TRIED]:
        rival = swap.rival.text.lower()
        is_settled = any(map(swap.word.overlaps, taken)) or any(
            rival in each or each in rival for each in placed
        )
        is_prefix = swap.word.passage.text.startswith("-", swap.word.item.end)  # as in "non-toxic"
        if is_settled or is_prefix or not _is_confirmed(swap, len(replies), answer.models):
            continue
        placed.append(swap.label.lower())
        taken += [other.word for other in swaps if other.word.text.lower() == swap.word.text.lower()]
        yield swap.word, [_evidence(swap, index, reply) for index, reply in replies.items()]


def _evidence(swap: _Swap, index: int, reply: Text) -> Evidence:
    """Once the other word is confirmed, it counts anywhere in a reply that lacks the answer's word."""
    if index in swap.same:
        return Evidence(index, swap.same[index].detail.passage.text, "repeats")
    places = [swap.rivals[index].detail] if index in swap.rivals else []
    if not places and not mentions_of(swap.word, reply.claims):
        places = mentions_of(swap.rival, reply.claims)
    if not places:
        return Evidence(index, "", "neither")
    return Evidence(index, places[0].passage.text, "contradicts", swap.label)


def _candidates(answer: Text, replies: Mapping[int, Text], asked: Collection[str]) -> Iterator[_Swap]:
    """Each word of the answer, with each that most replies have near its place and the answer has nowhere."""
    own = words_of(answer)
    known = {*asked, *(stem for stems in (*answer.words, *own) for stem in stems)}
    theirs = {index: words_of(reply) for index, reply in replies.items()}
    fewest = max(FEWEST, len(replies) / 2)
    for row, ours in enumerate(own):
        near = {i: _near(answer, row, reply, theirs[i]) for i, reply in replies.items()}
        counts = Counter(stem for words in near.values() for stem in words if stem not in known)
        missing = sorted(stem for stem, count in counts.items() if count >= fewest)
        for stem in (stem for stem in ours if missing and stem not in asked):
            word = ours[stem][0]
            if word.kind == "term" and word.is_in_a_label:
                continue
            same = _likest(word, answer, replies, near, stem)
            for other in missing:
                found = _likest(word, answer, replies, near, other)
                rivals = {i: each for i, each in found.items() if i not in same or each.fit > same[i].fit}
                kept = {index: each for index, each in same.items() if index not in rivals}
                if len(rivals) >= fewest and status_of(len(kept), len(rivals)) == "differs":
                    yield _Swap(word, rivals, kept)


def _likeliest_first(
    swaps: Sequence[_Swap], answer: Text, replies: Mapping[int, Text], models: TextModels
) -> list[_Swap]:
    """Two words must be of one kind, as "oxygen" and "nitrogen" are, and stand in like places."""
    vectors = models.embed([each.text.lower() for swap in swaps for each in (swap.word, swap.rival)])
    promises = []
    for swap, one, other in zip(swaps, vectors[::2], vectors[1::2], strict=True):
        if "value" in (swap.word.kind, swap.rival.kind):
            kinship = _KINSHIP_OF_EXACT_THINGS * _are_rival_values(swap, answer, replies)
        else:  # the embedding knows few names
            are_named = swap.word.kind == swap.rival.kind != "term"
            kinship = _KINSHIP_OF_EXACT_THINGS if are_named else float(one @ other)
        fit = fmean([each.fit for each in swap.rivals.values()][:FEWEST])
        promise = round(kinship * fit * len(swap.rivals) / len(replies), 3)
        promises += [(promise, swap)] * bool(kinship >= _OF_A_KIND and promise >= _WORTH_ASKING)
    return [swap for _, swap in sorted(promises, key=lambda each: -each[0])]


def _are_rival_values(swap: _Swap, answer: Text, replies: Mapping[int, Text]) -> bool:
    """Not if either side has the other's value in some other unit."""
    return (
        could_replace(swap.word, swap.rival)
        and not any(is_same(swap.rival, each) for each in answer.details)
        and not any(is_same(swap.word, each) for reply in replies.values() for each in reply.details)
    )


def words_of(text: Text) -> list[Words]:
    """Of each passage. A name is one word, under the stem of its last part, and so is a value or title."""
    found: list[Words] = []
    for row, passage in enumerate(text.claims.passages):
        found.append(defaultdict(list))
        details = [detail for detail in text.details if detail.row == row]
        for detail in details:
            if detail.kind != "name" and not detail.is_incidental:
                found[row][_key(detail)].append(detail)
        for word in split_words(passage.text, "en") if passage.kind not in ("heading", "code") else ():
            own = Detail("term", term_of(passage.text, [word], "en"), row, passage)
            whole = next(filter(own.overlaps, details), own)
            is_last = whole.item.end == word.end and whole.kind in ("name", "term")
            is_header = passage.kind == "row" and ":" in passage.text[word.end :].partition(";")[0]
            if word.text.isalpha() and is_last and not (word.is_function or is_header):
                found[row][word.stem].append(whole)
    return found


def _key(detail: Detail) -> str:
    item = detail.item
    return repr((item.code, item.points) if isinstance(item, Value) else item.keys[:_TITLE_WORDS])


def _near(answer: Text, row: int, reply: Text, words: list[Words]) -> Words:
    assert answer.vectors is not None and reply.vectors is not None
    near: Words = defaultdict(list)
    for at in np.argsort(-(reply.vectors @ answer.vectors[row]).round(3), kind="stable")[:_NEAREST]:
        for stem, places in words[at].items():
            near[stem] += places
    return near


def _likest(
    word: Detail, answer: Text, replies: Mapping[int, Text], near: Mapping[int, Words], stem: str
) -> dict[int, _Seen]:
    """Where each reply has this stem in a place most like the word's, the likest first."""
    found = [
        (round(likeness(word, answer, place, replies[index]), 3), index, place)
        for index, words in near.items()
        for place in words.get(stem, ())
    ]
    best: dict[int, _Seen] = {}
    for fit, index, place in sorted(found, key=lambda each: (-each[0], each[2].passage.text)):
        if fit >= _IN_PLACE:
            best.setdefault(index, _Seen(place, fit))
    return best


def _is_confirmed(swap: _Swap, replies: int, models: TextModels) -> bool:
    """The model finds many sentences at odds, so it counts only if the other word is what mends that."""
    is_of_few = len(swap.rivals) < max(WELL_BACKED, _MOST_REPLIES * replies)
    is_ill_placed = is_of_few and min(each.fit for each in swap.rivals.values()) < _WELL_PLACED
    if is_ill_placed or excludes(swap.word, swap.label, models) < _EXCLUDES:
        return False
    claim, mended = _saying(swap.word, swap.word.text), _saying(swap.word, swap.label)
    said = [_saying(rival, rival.text) for rival, _ in swap.rivals.values()][:WELL_BACKED]

    def is_eased(premises: Sequence[str], least: float) -> bool:
        def at_odds(sentence: str) -> float:
            return fmean(each.contradiction for each in models.entailment([(p, sentence) for p in premises]))

        return at_odds(claim) >= least and at_odds(claim) - at_odds(mended) >= least

    if is_of_few:
        return all(is_eased([premise], _EASED_FOR_FEW) for premise in said)
    # To the model both may hold, as two illnesses can. But a word that the answer stresses is its point.
    is_stressed = swap.word.is_stressed and not swap.same
    return is_eased(said, 0 if is_stressed else _EASED)


def excludes(word: Detail, other: str, models: TextModels) -> float:
    """The chance that its sentence, with the other word put in, contradicts the sentence as it is."""
    return models.entailment([(_saying(word, other), _saying(word, word.text))])[0].contradiction


def _saying(detail: Detail, words: str) -> str:
    """Its sentence, with these words in its place."""
    passage, item = detail.alone.passage, detail.alone.item
    return in_context(passage.lead, passage.text[: item.start] + words + passage.text[item.end :])


def label_of(rivals: Sequence[Detail], ours: Detail) -> str:
    """The first, with the word before or after it if every reply has that too: "baking soda"."""
    first, *others = rivals
    item, known = first.item, ours.passage.text.lower()
    for word in split_words(first.passage.text, "en"):
        is_beside = word.end == item.start - 1 or word.start == item.end + 1
        if is_beside and not word.is_function and word.lower not in known:
            whole = first.passage.text[min(word.start, item.start) : max(word.end, item.end)]
            if all(whole.lower() in each.passage.text.lower() for each in others):
                return whole
    return first.text
