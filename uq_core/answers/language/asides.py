"""What a chatbot says of its own knowledge and layout. Two replies may differ there and still agree."""

import re
from functools import lru_cache

_COUNT = r"(?:1?\d|two|three|four|five|six|seven|eight|nine|ten)"
_ASIDES = [
    re.compile(f"(?i){source}")
    for source in (
        r"\b(as of (?:my [^,;:]{0,35}?|[a-z]+[ -])?\b\d{4})\b",  # with a day, it says when a rule starts
        rf"\b(?:here|below) are ({_COUNT}) ",
        rf"\b(?:top|these) ({_COUNT})(?=(?: .{{0,80}})?:$)",
        rf"(?<![\w.,])(?<!the )({_COUNT}) (?:[a-z]+ )?(?:ways|reasons|steps|options|tips|things)\b",
    )
]


@lru_cache(maxsize=4096)
def asides_in(text: str) -> list[tuple[int, int]]:
    """Where "as of May 2024" stands, and the number of "here are 5 tips"."""
    return sorted({found.span(1) for pattern in _ASIDES for found in pattern.finditer(text)})


def without_asides(text: str) -> str:
    for start, end in reversed(asides_in(text)):
        text = text[:start] + text[end:].lstrip(", ")
    return text
