"""The words around a detail, which give it its role."""

import re
from functools import lru_cache
from typing import NamedTuple

from uq_core.answers.language.words import split_words
from uq_core.facts.details import Detail

_CLAUSE_BREAK = re.compile(r"[,;] |[()]| (?:and|but|while|und|et|y|en) | ?— ?")
_OUTSIDE_ITS_CLAUSE = 0.35
_NEAREST = 3  # key words on each side
_ENDING = re.compile(r"(?:ed|ing|ly|s)?\Z")

Stems = dict[str, float]  # a unit vector


class Surroundings(NamedTuple):
    clause: Stems  # all of the passage's key words; those of its own clause count most
    frame: Stems  # the nearest few, numbers too
    neighbours: tuple[str, str]  # the very word or sign before it, and the one after
    form: tuple[bool, str]  # its own capital and its ending


def overlap(first: Stems, second: Stems) -> float:
    return sum(weight * second[stem] for stem, weight in first.items() if stem in second)


@lru_cache(maxsize=8192)
def surroundings(detail: Detail, language: str) -> Surroundings:
    """In a table, those of its cell."""
    passage, item = detail.alone.passage, detail.alone.item
    text, words = passage.text, split_words(passage.text, language)
    before = [word for word in reversed(words) if word.start < item.start]
    after = [word for word in words if word.start >= item.end]

    breaks = [m.start() for m in _CLAUSE_BREAK.finditer(text) if not item.start - 1 <= m.start() < item.end]
    left = max((at for at in breaks if at < item.start), default=0)
    right = min((at for at in breaks if at >= item.end), default=len(text))
    clause: Stems = {}
    placed = [(word, left <= word.start < right) for word in (*before, *after)]
    for word, is_near in placed + [(word, False) for word in split_words(passage.lead, language)]:
        if not word.is_function and not word.text[0].isdigit():
            clause[word.stem] = max(clause.get(word.stem, 0), 1 if is_near else _OUTSIDE_ITS_CLAUSE)

    key_words = ([word.stem for word in side if not word.is_function] for side in (before, after))
    frame = {stem: 1.0 for side in key_words for stem in side[:_NEAREST]}
    opener = text[before[0].end : item.start].strip(' -"')[-1:] or before[0].stem if before else ""
    closer = text[item.end : after[0].start].strip(' -"')[:1] or after[0].stem if after else "."
    ending = _ENDING.search(detail.text)
    form = detail.text[:1].isupper(), ending[0] if ending else ""
    return Surroundings(_unit(clause), _unit(frame), (opener, closer), form)


def _unit(weights: Stems) -> Stems:
    length = sum(weight**2 for weight in weights.values()) ** 0.5
    return {stem: weight / length for stem, weight in weights.items()}
