"""The words that carry a text's meaning."""

from functools import lru_cache

from uq_core.reading.language.words import is_unspaced, split_words


@lru_cache(maxsize=4096)
def key_words(text: str, language: str) -> tuple[str, ...]:
    """The stems of all but the function words, in order. Scripts without spaces give pairs of characters."""
    found: list[str] = []
    for word in split_words(text.replace("’", "'"), language):
        if word.is_function:
            continue
        if is_unspaced(word.text):
            found.extend(word.text[start : start + 2] for start in range(max(1, len(word.text) - 1)))
        else:
            found.append(word.stem)
    return tuple(found)
