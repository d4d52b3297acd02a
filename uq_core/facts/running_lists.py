"""Finds a list that runs inside a sentence: "egg → larva → pupa → adult", or "egg, larva, pupa and adult"."""

import re
from collections.abc import Iterator
from itertools import pairwise

from uq_core.answers.language.sentences import Passage
from uq_core.answers.language.words import Word, split_words
from uq_core.answers.replies.claims import Claims
from uq_core.answers.replies.names import term_of
from uq_core.facts.details import Detail
from uq_core.facts.lists import LONGEST_LIST, SHORTEST_LIST

ARROW = re.compile(r" (?:[→>›]|->) ")
_NEXT = re.compile(rf"(?:,|,? and)(?: then| finally)? (?:the |an? )?|{ARROW.pattern}")
_LONGEST_ENTRY = 3  # words


def running_list(claims: Claims) -> tuple[Detail, ...]:
    """The entries of the first."""
    for row, passage in enumerate(claims.passages):
        for run in _runs(passage) if passage.kind in ("paragraph", "item") else ():
            if SHORTEST_LIST <= len(run) <= LONGEST_LIST:
                # The first and the last have no mark between them and the rest of the sentence.
                size = max(map(len, run[1:-1]))
                entries = [run[0][-size:], *run[1:-1], run[-1][:size]]
                return tuple(
                    Detail("term", term_of(passage.text, each, "en"), row, passage) for each in entries
                )
    return ()


def _runs(passage: Passage) -> Iterator[list[list[Word]]]:
    """Of short phrases with only a comma, an "and" or an arrow between them."""
    words = [word for word in split_words(passage.text, "en") if not word.is_function]
    run = [words[:1]]
    for before, word in pairwise(words):
        between = passage.text[before.end : word.start]
        if between in (" ", "-", " of "):
            run[-1].append(word)
        elif not _NEXT.fullmatch(between):
            yield run
            run = [[word]]
        elif len(run[-1]) > _LONGEST_ENTRY:
            yield run
            run = [run[-1], [word]]
        else:
            run.append([word])
    yield run
