"""Finds names where a capital shows nothing: in a heading, or at the start of a sentence, item or cell."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import dropwhile, groupby
from statistics import median

from uq_core.answers.language.words import Word, split_words
from uq_core.answers.replies.claims import Claims
from uq_core.answers.replies.names import find_names, term_of
from uq_core.answers.text_models import TextModels
from uq_core.facts.details import Detail, details_of
from uq_core.facts.likeness import is_among

# Leans to capitals: "Peru" has 5.5 and "Lastly" 1.8. "Note", which may end a list of names, has -0.9.
_CLEARLY_A_NAME, _MAYBE_A_NAME = 2.0, -0.5
TECHNICAL = 20.0  # a rarity: "naproxen" has 23 and "dehydrated" 18.5. Such a word may be a surname
_AFTER = re.compile(r"\.?\Z| ?[:;(–—]| - ")  # the words that an entry is about


def with_opening_names(claims: Claims, models: TextModels) -> tuple[Detail, ...]:
    """The details of an English text. A list's entries are judged together, since they are of one kind."""
    sure = details_of(claims)
    entries = [
        entry
        for entry in _entries_that_are_names(claims, models)
        if not any(each.kind != "name" and each.overlaps(entry) for each in sure)
    ]
    places = {(each.row, each.item.start) for each in sure}
    others = [
        each
        for each in details_of(claims, every_capital=True)
        if (each.row, each.item.start) in places
        or models.lean_to_capitals(each.text.removesuffix(" I")) >= _CLEARLY_A_NAME
        if not any(map(each.overlaps, entries))
    ]
    others += [each for each in sure if not any(map(each.overlaps, (*entries, *others)))]
    found = [*entries, *(without_its_opener(each, models) for each in others)]
    for name in _names_in_headings(claims, models):
        if not (any(map(name.overlaps, found)) or is_among(name, found)):  # a sentence shows its role better
            found.append(name)
    return tuple(sorted(found, key=lambda each: (each.row, each.item.start)))


def without_its_opener(name: Detail, models: TextModels) -> Detail:
    """In "Tutored Alexander the Great", the first capital only opens the sentence."""
    text, item = name.passage.text, name.item
    if name.kind != "name" or not (name.passage.opens_at(item.start) or text.endswith(": ", 0, item.start)):
        return name
    first, *rest = (word for word in split_words(text, "en") if item.start <= word.start < item.end)
    rest = [*dropwhile(lambda word: word.text == "the", rest)]
    is_an_opener = rest and models.lean_to_capitals(first.text) <= -_CLEARLY_A_NAME
    if is_an_opener and rest[0].is_capital and models.lean_to_capitals(rest[0].text) >= _CLEARLY_A_NAME:
        return replace(name, item=term_of(text, rest, "en"))
    return name


def _names_in_headings(claims: Claims, models: TextModels) -> Iterator[Detail]:
    """Of "Explore South Korea Today", the run of words that mostly have a capital elsewhere too."""

    def lean(word: Word) -> float:
        found = 0.0 if word.is_function else models.lean_to_capitals(word.text)
        return max(found, 0.0) if models.rarity(word.lower) >= TECHNICAL else found

    for row, passage in enumerate(claims.passages):
        for run in find_names(passage.text, "en") if passage.kind == "heading" else ():
            words = [word for word in split_words(passage.text, "en") if run.start <= word.start < run.end]
            for _, (*part,) in groupby(words, lambda word: lean(word) >= _MAYBE_A_NAME):
                if max(map(lean, part)) >= _CLEARLY_A_NAME:
                    said = [at for at, word in enumerate(part) if not word.is_function]
                    yield Detail(
                        "name", term_of(passage.text, part[said[0] : said[-1] + 1], "en"), row, passage
                    )


def _entries_that_are_names(claims: Claims, models: TextModels) -> list[Detail]:
    lists: dict[tuple[str, str], dict[Detail, float]] = defaultdict(dict)
    for row, passage in enumerate(claims.passages):
        if passage.start or passage.kind not in ("item", "row"):
            continue
        text, first = passage.text, passage.subject.start if passage.subject else 0
        name = next((name for name in find_names(text, "en") if name.start >= first), None)
        if name and not any(map(str.isalnum, text[first : name.start])) and _AFTER.match(text, name.end):
            head = Detail("name", name, row, passage, heads_an_entry=True)
            if without_its_opener(head, models) is head:
                lists[passage.kind, passage.lead][head] = models.lean_to_capitals(head.text)
    return [
        head
        for leans in lists.values()
        if median(leans.values()) >= _CLEARLY_A_NAME
        for head, lean in leans.items()
        if lean >= _MAYBE_A_NAME
    ]
