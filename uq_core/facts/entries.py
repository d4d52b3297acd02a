"""Finds the entries of a list or a table's column that are ordinary words, such as ingredients."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator

from uq_core.answers.asked.questions import Asked
from uq_core.answers.language.words import key_words, split_words
from uq_core.answers.replies.claims import Claims
from uq_core.answers.replies.names import term_of
from uq_core.facts.details import Detail
from uq_core.facts.roles import Text
from uq_core.facts.statuses import FEWEST

MOST_OF_A_LIST = 0.6
_ENTRY = {"item": re.compile(r".+?(?=[:,] | ?[–—]| - | \(|$)"), "row": re.compile(r"[^;(]+")}
_LONGEST_ENTRY = 4  # words
_SHORTEST_LIST = 3


def listed_terms(answer: Text, replies: Collection[Text], question: Asked) -> Iterator[Detail]:
    """Those that the replies have whole or not at all, from lists of which they have at least half.

    A reply that shares one word with "coarse salt" may mean the same or not.
    """

    def having(*stems: str) -> int:
        return sum(reply.stems.issuperset(stems) for reply in replies)

    asked = {word.stem for word in question.words}
    for entries in _lists(answer.claims, question):
        words = {entry: key_words(entry.text, answer.claims.language) for entry in entries}
        new = {entry: own for entry in entries if (own := [s for s in words[entry] if s not in asked])}
        known = sum(having(stems[-1]) >= FEWEST for stems in new.values())
        for entry, stems in new.items() if 2 * known >= len(entries) else ():
            is_missing = not having(stems[-1]) and max(map(having, stems)) < FEWEST
            if is_missing or having(*stems) >= FEWEST:
                yield entry


def _lists(claims: Claims, question: Asked) -> Iterator[list[Detail]]:
    """A few words before a colon or a full stop are a label, unless a list was asked for."""
    lists: dict[tuple[str, str], list[Detail | None]] = defaultdict(list)
    for row, passage in enumerate(claims.passages):
        text, pattern = passage.text, _ENTRY.get(passage.kind)
        for column, start, end in passage.cells or [("", 0, len(text))]:
            is_an_entry = column if passage.cells else not passage.start
            if not (found := pattern.match(text, start, end) if pattern and is_an_entry else None):
                continue
            entries = lists[passage.lead, column]
            words = [w for w in split_words(text, claims.language) if start <= w.start < found.end()]
            is_asked_for = len(lists) == 1 and question.wants_several and question.kind == "thing"
            is_label = found[0].endswith(".") or text.startswith(":", found.end())
            if 0 < len(words) <= _LONGEST_ENTRY and (is_asked_for or not is_label):
                term = term_of(text, words, claims.language)
                entries.append(Detail("term", term, row, passage, heads_an_entry=True))
            else:
                entries.append(None)
    for entries in lists.values():
        if len(short := [*filter(None, entries)]) >= max(_SHORTEST_LIST, MOST_OF_A_LIST * len(entries)):
            yield short
