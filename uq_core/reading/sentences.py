"""Splits text into sentences."""

import sentencex


def split_sentences(text: str) -> list[str]:
    """Each sentence is a substring of the text, and they come in its order."""
    parts = (part.strip() for line in text.splitlines() for part in sentencex.segment("en", line))
    return [part for part in parts if part]
