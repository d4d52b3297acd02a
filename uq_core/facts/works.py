"""Finds the titles of papers, books and cases, and when a listed one came out."""

import re
from collections.abc import Iterator
from dataclasses import replace

from uq_core.answers.language.blocks import Stretch
from uq_core.answers.language.sentences import Passage
from uq_core.answers.language.words import split_words
from uq_core.answers.replies.answers import Item
from uq_core.answers.replies.names import Term, term_of

_QUOTED = re.compile(r'"([^"]{8,200}?)[.,]?"')
_CASE = re.compile(r"(?:[A-Z][\w.&']* ){1,5}vs?\.? (?:[A-Z][\w&']*\.?)(?: (?:of |the )*[A-Z][\w&']*){0,4}")
_YEAR = re.compile(r"(?<!\d[–/.:-])\b(?:1[5-9]|20)\d\d\b(?![–.-]\d)")  # and no page or part of a DOI
_LAID_OUT = [
    re.compile(r"\(\d{4}[a-z]?\)\. ([^.?]{15,200})"),  # APA
    re.compile(r"\(\d{4}[a-z]?\),? '(.{8,200}?)'[,.]"),  # Harvard
    re.compile(r"^[^.]{4,200}\. ([^.?]{15,200})[.?] [^.]{2,80}\. \d{4}[\w ]{0,8};\d"),  # Vancouver
]
_LINKED = re.compile(r"([^()]{8,200}) \(https?://\S+\)")
_AUTHOR_FOLLOWS = re.compile(r" (?:by|[–—-]) [A-Z]")  # then what comes after the year describes the work
_ENTRY = re.compile(r"[(, ](?:1[5-9]|20)\d\d(?:[).,;]|$)| by [A-Z]")
_AUTHORS = re.compile(r",? (?:by [A-Z]|\([A-Z][^()\d]{1,60}, \d{4}\))")
# A year or a dash may follow an author too, so those are weaker signs of a title.
_BYLINE = re.compile(rf"{_AUTHORS.pattern}|,? (?:\(\d{{4}}\)(?!:)|[–—-] [A-Z]\w* [A-Z])")
_LOWER_CASE_WORD = re.compile(r"\b[a-z]{4}")
_YEAR_BEFORE = re.compile(r"\((?=\d{4}[a-z]?\)\W{1,4}\Z)")


def titles_in(passage: Passage, language: str) -> Iterator[Term]:
    text = passage.text
    is_entry = passage.kind in ("item", "row") and (bool(_ENTRY.search(text)) or passage.start > 0)
    for start, end in _set_off(passage, is_entry=is_entry):
        words = [word for word in split_words(text, language) if start <= word.start < end]
        said = [word for word in words if not word.is_function and word.text not in ("v", "vs")]
        is_title = (
            said
            and not said[0].text[0].isdigit()
            and words[0].is_capital
            and (all(w.is_capital or w.text.isdigit() for w in said) or (is_entry and len(said) > 1))
        )
        if (
            is_title
            and (is_entry or len(words) > 1)
            and (len(text) > end - start + 2 or passage.kind == "item")
        ):
            yield replace(term_of(text, words, language), is_name=True)
            if is_entry:  # what follows in italics is its journal
                return


def _set_off(passage: Passage, *, is_entry: bool) -> list[Stretch]:
    """The stretches that may be titles, the likeliest first."""
    text = passage.text
    laid_out = (found for style in _LAID_OUT for found in style.finditer(text))
    titles = [each for each in laid_out if not _AUTHOR_FOLLOWS.search(text, 0, each.start())]
    stretches = [found.span() for found in _CASE.finditer(text)]
    if is_entry and (link := _LINKED.match(text)) and _BYLINE.match(text, link.end()):
        stretches.append(link.span(1))
    stretches += [(a, b) for a, b in passage.emphasis if is_entry and _AUTHORS.match(text, b)]
    stretches += sorted([*(found.span(1) for found in (*_QUOTED.finditer(text), *titles)), *passage.titles])
    return stretches + [(a, b) for a, b in passage.emphasis if is_entry and _BYLINE.match(text, b)]


def is_listed(title: Item, passage: Passage) -> bool:
    """Whether its passage is an entry in a list of works, with nothing else to check in it."""
    if passage.kind not in ("item", "row"):
        return False
    text = passage.text
    is_entry = (
        _ENTRY.search(text)
        or _CASE.match(text)
        or (passage.start and title.start <= 1)
        or len(text) < title.end - title.start + 4
    )
    return bool(is_entry) and not _LOWER_CASE_WORD.search(text, 0, title.start)


def year_of(title: Item, passage: Passage) -> re.Match[str] | None:
    text = passage.text
    before = _YEAR_BEFORE.search(text, 0, title.start)
    nearest = _YEAR.match(text, before.end()) if before else _YEAR.search(text, title.end)
    return nearest or _YEAR.search(text, 0, title.start)


def years_in(text: str) -> list[str]:
    return _YEAR.findall(text)
