"""How alike the roles of two details are, and where a reply repeats a fact."""

import re
import threading
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray
from rapidfuzz.fuzz import partial_ratio, ratio

from uq_core.answers.amounts.values import Value
from uq_core.answers.language.sentences import Passage, in_context
from uq_core.answers.language.vocabulary import lowered
from uq_core.answers.language.words import has_negation, key_words, split_words
from uq_core.answers.replies.asserting import as_sentence
from uq_core.answers.replies.claims import Claims
from uq_core.answers.replies.items import term_mentions
from uq_core.answers.replies.names import Term, are_two_countries, is_a_variant, term_of
from uq_core.answers.text_models import Rows, TextModels
from uq_core.facts.details import Detail, details_of
from uq_core.facts.likeness import bears_out, is_same, is_small, is_the_day_of_a_rate
from uq_core.facts.openings import with_opening_names, without_its_opener
from uq_core.facts.surroundings import overlap, surroundings

# A role's likeness runs from 0 to 1.
_COINCIDENCE = 0.15  # below this, an equal number is about something else
_DENIED = 0.9  # a chance of contradiction
_SAME_TITLE, _SAME_COMMAND = 90, 75
_TITLE_WORDS = 3  # so that a subtitle makes no other title
_CROWD = 20  # details in one passage

Words = dict[str, list[Detail]]  # by stem


@dataclass(frozen=True, eq=False)
class Text:
    """An answer or a reply, ready to be compared."""

    claims: Claims
    models: TextModels | None

    @property
    def readers(self) -> TextModels | None:
        """The models, if they know its language. The embedding alone is of use in any."""
        return self.models if self.claims.language == "en" else None

    @cached_property
    def details(self) -> tuple[Detail, ...]:
        return with_opening_names(self.claims, self.readers) if self.readers else details_of(self.claims)

    @cached_property
    def candidates(self) -> tuple[Detail, ...]:
        """For a rival. If the models can judge them, any word with a capital will do."""
        if not (models := self.readers):
            return details_of(self.claims)
        in_headings = (
            each for each in self.details if each.kind == "name" and each.passage.kind == "heading"
        )
        every = details_of(self.claims, every_capital=True)
        return *(without_its_opener(each, models) for each in every), *in_headings

    @cached_property
    def crowded_rows(self) -> set[int]:
        """Long runs of names or figures. None has a role of its own, and there are too many pairs."""
        return {row for row, count in Counter(each.row for each in self.details).items() if count > _CROWD}

    @cached_property
    def words(self) -> list[set[str]]:
        return [set(key_words(passage.text, self.claims.language)) for passage in self.claims.passages]

    @cached_property
    def stems(self) -> set[str]:
        return set().union(*self.words)

    @cached_property
    def places(self) -> list[Words]:
        """The English words of each passage. A title is one, and so is a name, under its last part."""
        return [
            _words_in(passage, row, [detail for detail in self.details if detail.row == row])
            for row, passage in enumerate(self.claims.passages)
        ]

    @cached_property
    def vectors(self) -> Rows | None:
        """One row a passage."""
        texts = [in_context(p.lead, p.text) for p in self.claims.passages]
        return self.models.embed(texts) if self.models else None

    def closeness(self, row: int, other: "Text") -> NDArray[np.float64]:
        """Of each of the other's passages to this one, by words and by embedding."""
        wanted = self.words[row]
        shared = np.array([len(wanted & words) / max(1, len(wanted)) for words in other.words])
        if self.vectors is None or other.vectors is None:
            return shared
        return np.asarray((shared + other.vectors @ self.vectors[row]) / 2)

    def nearest(self, row: int, other: "Text", count: int) -> list[int]:
        """The rows of the other's passages that are closest to this one."""
        return [*np.argsort(-self.closeness(row, other).round(3), kind="stable")[:count]]

    def whole(self, word: Detail) -> Detail:
        """The name or value that a word is part of, or else the word."""
        return next(filter(word.overlaps, self.details), word)

    def excerpt(self, rows: Iterable[int]) -> str:
        return " ".join(as_sentence(self.claims.passages[row].text) for row in sorted(set(rows)))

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


def are_several(replies: Mapping[int, Text]) -> bool:
    """And not copies of one, which is how another chatbot's only reply is given."""
    return len({reply.claims for reply in replies.values()}) > 1


def likeness(ours: Detail, answer: Text, theirs: Detail, reply: Text) -> float:
    """Of two roles, by the words around them and by the meaning of their sentences."""
    are_signs = ours.is_code_or_formula and theirs.is_code_or_formula
    if are_signs and (alike := ratio(ours.text, theirs.text)) >= _SAME_COMMAND:
        return alike / 100  # the role of a command or a formula lies in its own signs
    first, second = surroundings(ours, answer.claims.language), surroundings(theirs, reply.claims.language)
    words = overlap(first.clause, second.clause)
    one, other = answer.vector_of(ours), reply.vector_of(theirs)
    return words if one is None or other is None else (words + float(one @ other)) / 2


def repeat_of(fact: Detail, answer: Text, reply: Text) -> Detail | None:
    """The reply's likest mention of it."""
    fits = {each: round(likeness(fact, answer, each, reply), 3) for each in mentions_of(fact, reply.claims)}
    same = max(fits, key=fits.__getitem__, default=None)
    if same is None or _is_rejected(fact, same, answer):
        return None
    are_ranges = all(isinstance(d.item, Value) and len(d.item.points) > 1 for d in (fact, same))
    return None if is_small(fact.item) and not are_ranges and fits[same] < _COINCIDENCE else same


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
    pair = mention.passage.text, fact.passage.text
    return not answer.models or answer.models.entailment([pair])[0].contradiction >= _DENIED


def _words_in(passage: Passage, row: int, details: Sequence[Detail]) -> Words:
    found: Words = defaultdict(list)
    for title in (detail for detail in details if detail.kind == "citation"):
        assert isinstance(title.item, Term)
        found[" ".join(title.item.keys[:_TITLE_WORDS])].append(title)
    for word in split_words(passage.text, "en") if passage.kind not in ("heading", "code") else ():
        own = Detail("term", term_of(passage.text, [word], "en"), row, passage)
        whole = next(filter(own.overlaps, details), own)
        is_last = whole.item.end == word.end and whole.kind in ("name", "term")
        is_header = (cell := passage.cell_at(word.start)) and word.start < cell.start
        if word.text.isalpha() and is_last and not (word.is_function or is_header):
            found[word.stem].append(whole)
    return dict(found)


def _wherever_it_stands(fact: Detail, reply: Claims) -> Hashable:
    item = fact.item
    sense = isinstance(item, Value) and (item.is_rough, item.reach, item.recurs, item.is_an_age)
    return fact.kind, item, fact.text, sense, fact.is_code_or_formula, is_the_day_of_a_rate(fact), reply


@cached(LRUCache(4096), _wherever_it_stands, threading.Lock())
def mentions_of(fact: Detail, reply: Claims) -> list[Detail]:
    if isinstance(fact.item, Value):
        return [each for each in details_of(reply) if bears_out(each, fact)] or [*_in_a_program(fact, reply)]
    if fact.kind == "term":
        return [*_in_any_form(fact, reply)]
    details = details_of(reply, every_capital=True)
    found = [detail for detail in details if is_same(fact, detail)]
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
    names = [(detail, detail.item) for detail in details if isinstance(detail.item, Term)]
    others = [d for d, name in names if are_two_countries(fact.item, name) or is_a_variant(name, fact.item)]
    return [each for each in found if not any(map(each.overlaps, others))]


def _in_a_program(fact: Detail, reply: Claims) -> Iterator[Detail]:
    """A longer block of code has no facts of its own, but it may use one."""
    used = re.compile(rf"(?<![\w-]){re.escape(fact.text.removesuffix('()'))}(?![\w-])")
    for row, passage in enumerate(reply.passages if fact.is_code_or_formula else ()):
        if passage.kind == "code" and (found := used.search(passage.text)):
            yield Detail("value", replace(fact.item, start=found.start(), end=found.end()), row, passage)


def _in_any_form(term: Detail, reply: Claims) -> Iterator[Detail]:
    """A phrase is known by its stems, so "tidal locking" repeats "tidally locked". One stem is too little."""
    wanted = [word.stem for word in split_words(term.text, reply.language) if not word.is_function]
    for row, passage in enumerate(reply.passages if wanted else ()):
        words = [word for word in split_words(passage.text, reply.language) if not word.is_function]
        for at in (at for at, word in enumerate(words) if word.stem == wanted[0]):
            if [word.stem for word in words[at : at + len(wanted)]] == wanted:
                found = term_of(passage.text, words[at : at + len(wanted)], reply.language)
                if is_same(term, mention := Detail("term", found, row, passage)) or " " in term.text:
                    yield mention
