"""The words that carry a text's meaning, and the names among them."""

import re
import unicodedata
from functools import lru_cache

from uq_core.reading.languages import LITTLE_WORDS

# Scripts without spaces are compared by pairs of characters.
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
WORD = re.compile(rf"[{_UNSPACED}]+|(?:[^\W_{_UNSPACED}]|[\u0300-\u036f\u0900-\u0963])+")
_IS_UNSPACED = re.compile(f"[{_UNSPACED}]")
_ACCENT = re.compile("[\u0300-\u036f]")
_LONGEST_WORD = 40


def bare(word: str) -> str:
    return _ACCENT.sub("", unicodedata.normalize("NFKD", word.casefold()))


@lru_cache(maxsize=16384)
def stem(word: str) -> str:
    import snowballstemmer

    # A stemmer keeps state, so threads cannot share one.
    return str(snowballstemmer.stemmer("english").stemWord(bare(word[:_LONGEST_WORD])))


def key_words(text: str, language: str | None) -> list[str]:
    """The stems of all but the little words, in order."""
    little = LITTLE_WORDS.get(language or "en", LITTLE_WORDS["en"])
    found: list[str] = []
    for word in WORD.findall(text):
        if _IS_UNSPACED.match(word):
            found.extend(word[start : start + 2] for start in range(max(1, len(word) - 1)))
        elif word.lower() not in little:
            found.append(stem(word))
    return found
