"""Finds where a clause names one of the answers on offer, and whether it rules that answer out."""

import re
from collections.abc import Sequence

from uq_core.reading.amounts.values import find_values
from uq_core.reading.language.vocabulary import leaning, listed, lowered
from uq_core.reading.language.words import Word, is_unspaced, split_words

REJECTS = re.compile(
    r"\b(?:incorrect|wrong|false|ruled? out|eliminated?|excluded?|distractor|falsch|faux|incorrecta"
    r"|errada)\b|[✗✘❌]"
)
_SETS_ASIDE = re.compile(
    r"\b(?:than|instead of|unlike|as opposed to|compared (?:to|with)|als|que|che|dan|чем)\b[^,]{0,24}\Z|比\Z"
)
_STRETCH = re.compile(r",(?! ?\(?[A-Za-z]\)?(?:,| or| and| nor))(?!\d)|[;(]\s?(?=not)| and (?=\w{2})")


def find_mentions(
    text: str, offered: Sequence[str], language: str, partly: bool = False
) -> list[tuple[int, int, int]]:
    """The index of what is offered, the start and the end of each. Longer mentions hide shorter ones."""
    words = split_words(text, language)
    values = find_values(text, language)
    contents = [_content(split_words(answer, language), language) for answer in offered]
    said = _content(words, language)
    found = []
    for index, (answer, content) in enumerate(zip(offered, contents, strict=True)):
        own = find_values(answer, language)
        if (
            len(own) == 1
            and (len(content) <= 2 or own[0].end - own[0].start >= len(answer) - 3)
            and not re.search(r"[^\W\d]", answer[: own[0].start])
        ):
            found += [
                (index, value.start, value.end)
                for value in values
                if value.covers(own[0]) or own[0].covers(value)
            ]
            continue
        stems = [word.stem for word in content]
        if len(answer) > 1 and is_unspaced(answer) and answer in text:
            found.append((index, text.index(answer), text.index(answer) + len(answer)))
        spans = [
            (index, said[at].start, said[at + len(stems) - 1].end)
            for at in range(len(said))
            if stems and [word.stem for word in said[at : at + len(stems)]] == stems
        ]
        if not spans and partly:
            others = {word.stem for other in contents if other is not content for word in other}
            spans = [(index, word.start, word.end) for word in said if word.stem in set(stems) - others][:1]
        found += spans
    return sorted(
        {
            (index, start, end)
            for index, start, end in found
            if not any(
                left <= start and end <= right and right - left > end - start for _, left, right in found
            )
        },
        key=lambda mention: (mention[1], mention[0]),
    )


def is_ruled_out(text: str, start: int, end: int, language: str) -> bool:
    """Whether the stretch around a mention denies or rejects it. The mention's own words don't count."""
    cuts = [match.start() for match in _STRETCH.finditer(text)]
    left = max((cut for cut in cuts if cut < start), default=0)
    right = min((cut for cut in cuts if cut >= end), default=len(text))
    before, after = (
        text[left:start],
        re.split(r"\b(?:that|which|who|because|not only)\b|\bnot (?=\(?[A-Z]\b)", text[end:right])[0],
    )
    if _SETS_ASIDE.search(lowered(before)) and not re.search(
        r"\b(?:creo|pense|crois|acho|credo|penso) (?:que|che)\b", lowered(before)
    ):
        return True
    parts = re.split(r"\b(?:is|are|was|ist|est|es) (?=(?:the |an? |option |\()?$)", before)
    around = f"{parts[0] if len(parts) == 1 else ''} {after}"
    denies = any(word.lower in listed("negations", language) for word in split_words(around, language))
    return denies != bool(REJECTS.search(lowered(around)))


def _content(words: list[Word], language: str) -> list[Word]:
    kept = [
        word
        for word in words
        if not word.is_function
        or word.lower in listed("negations", language)
        or word.lower in _TELLING
        or leaning(word.plain)
        or (word.text.isupper() and word.start > 0)
    ]
    return kept or words


_TELLING = frozenset(
    (
        "all",
        "both",
        "only",
        "above",
        "below",
        "before",
        "after",
        "more",
        "most",
        "up",
        "down",
        "yes",
        "same",
        "correct",
        "over",
        "under",
    )
)
