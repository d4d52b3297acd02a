"""Finds a word in whose place the replies have another, with the very same words around it.

Those words are its frame. "A 1 gallon-sized bag" and "one quart-sized bag" share one. A frame shows the place
even in a label, and where the answer has the replies' word somewhere else.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import islice, takewhile
from typing import NamedTuple

from uq_core.answers.amounts.values import Value
from uq_core.answers.language.asides import asides_in
from uq_core.answers.language.words import split_words
from uq_core.answers.replies.claims import Claims
from uq_core.answers.replies.names import term_of
from uq_core.facts.details import Detail, details_of, is_reference
from uq_core.facts.roles import Text
from uq_core.facts.statuses import FEWEST

_NEAREST = 3  # passages of a reply
_IN_A_ROW, _NEARBY = 4, 5  # words on each side
_LITTLE_WORD, _EDGE, _NEARBY_WORD = 0.4, 0.3, 0.5  # what each adds to a fit; a key word in the row adds 1
_LEAST_FIT = 1.5
_LONGEST_PASSAGE, _MOST_WORDS = 80, 800  # words; the work grows with their square

Row = tuple[tuple[str, float], ...]  # stems with their weights, the nearest first


class Framed(NamedTuple):
    word: Detail
    stem: str
    is_little: bool
    before: Row
    after: Row
    nearby: frozenset[str]

    def fit(self, other: "Framed") -> float:
        sides = zip(self.before, other.before, strict=False), zip(self.after, other.after, strict=False)
        in_a_row = sum(one[1] for side in sides for one, _ in takewhile(lambda two: two[0] == two[1], side))
        return in_a_row + _NEARBY_WORD * len(self.nearby & other.nearby - {self.stem, other.stem})

    def shares_a_neighbour(self, other: "Framed") -> bool:
        return self.before[0] == other.before[0] or self.after[0] == other.after[0]


class Frames(NamedTuple):
    by_row: dict[int, list[Framed]]
    by_stem: dict[str, list[Framed]]

    def best_fit(self, stem: str, frame: Framed) -> float:
        """Of the places where the text has that word."""
        return max(map(frame.fit, self.by_stem.get(stem, ())), default=0.0)


class Contrast(NamedTuple):
    ours: Framed
    theirs: dict[int, Framed]  # by reply, the best fit first
    spread: float  # the share of the replies that have our word somewhere

    @property
    def has_a_little_word(self) -> bool:
        return any(each.is_little for each in (self.ours, *self.theirs.values()))


def contrasts_in(answer: Text, replies: Mapping[int, Text]) -> Iterator[Contrast]:
    """Where a third of the replies share another word, and none has ours in a frame half as like."""
    own, others = _frames(answer.claims), {index: _frames(reply.claims) for index, reply in replies.items()}
    elsewhere = cache(lambda theirs: own.best_fit(theirs.stem, theirs))
    for row, words in own.by_row.items():
        near = {
            index: [
                each
                for at in answer.nearest(row, reply, _NEAREST)
                for each in others[index].by_row.get(at, ())
            ]
            for index, reply in replies.items()
        }
        for ours in words:
            for theirs in _in_its_frame(ours, near, elsewhere):
                if len(theirs) >= max(FEWEST, len(replies) / 3):
                    held = max(each.best_fit(ours.stem, ours) for each in others.values())
                    if ours.fit([*theirs.values()][FEWEST - 1]) > 2 * held:
                        spread = sum(ours.stem in each.by_stem for each in others.values()) / len(replies)
                        yield Contrast(ours, theirs, spread)


def _in_its_frame(
    ours: Framed, near: Mapping[int, Sequence[Framed]], elsewhere: Callable[[Framed], float]
) -> list[dict[int, Framed]]:
    """Each other word, by reply. One that fits as well where the answer has it repeats that place."""
    fits = [
        (fit, each, index)
        for index, words in near.items()
        for each in words
        if each.stem != ours.stem and each.shares_a_neighbour(ours)
        if (fit := ours.fit(each)) >= _LEAST_FIT and fit > elsewhere(each)
    ]
    found: dict[str, dict[int, Framed]] = defaultdict(dict)
    for _, each, index in sorted(fits, key=lambda each: (-each[0], each[1].word.passage.text)):
        found[each.stem].setdefault(index, each)
    return [*found.values()]


@lru_cache(maxsize=256)
def _frames(claims: Claims) -> Frames:
    found = Frames(defaultdict(list), defaultdict(list))
    for framed in islice(_framed_words(claims), _MOST_WORDS):
        found.by_row[framed.word.row].append(framed)
        found.by_stem[framed.stem].append(framed)
    return found


def _framed_words(claims: Claims) -> Iterator[Framed]:
    """Not those of code, addresses and listed works, which have their own rules."""
    details = details_of(claims)
    exact = [each for each in details if isinstance(each.item, Value) and each.item.code]
    works = {each.passage.block for each in details if is_reference(each)}
    for row, passage in enumerate(claims.passages):
        words = split_words(passage.text, "en")
        if passage.kind == "code" or passage.block in works or len(words) > _LONGEST_PASSAGE:
            continue
        apart = [*asides_in(passage.text), *((d.item.start, d.item.end) for d in exact if d.row == row)]
        stems = [(word.stem, _LITTLE_WORD if word.is_function else 1.0) for word in words]
        for at, word in enumerate(words):
            if word.text.isalpha() and not any(start <= word.start < end for start, end in apart):
                sides = stems[:at][::-1], stems[at + 1 :]
                before, after = ((*side, ("", _EDGE))[:_IN_A_ROW] for side in sides)
                nearby = (s for side in sides for s in [s for s, weight in side if weight == 1][:_NEARBY])
                detail = Detail("term", term_of(passage.text, [word], "en"), row, passage)
                yield Framed(detail, word.stem, word.is_function, before, after, frozenset(nearby))
