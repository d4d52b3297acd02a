"""Tells claims from the rest of a text, and finds the exact facts in them."""

import re
from dataclasses import dataclass
from functools import lru_cache

from uq_core.reading.amounts.values import Value, find_values
from uq_core.reading.language.key_words import key_words
from uq_core.reading.language.markup import plain_text
from uq_core.reading.language.vocabulary import lowered, pattern
from uq_core.reading.language.words import Word, split_words
from uq_core.reading.rewordings.proper_names import Name, find_names

_HEADING = re.compile(r"#{1,6} .*|\*\*[^*.!\d]{1,60}\*\*:?")
_MANNERS = re.compile(
    r"(?:(?:hello|hi|hey|good (?:morning|evening|luck)|welcome|thanks?(?: you)?|sure|certainly|of course"
    r"|okay|enjoy"
    r"|stay safe|take care|hallo|danke|gerne?|bonjour|merci|bien sur|hola|gracias|claro|ciao|grazie|ola)"
    r"(?:[ ,]{1,2}\w{1,12}){0,2}|(?:thanks|thank you) for .{0,60}|(?:in )?(?:summary|short|conclusion)"
    r"|overview|tl;dr"
    r"|(?:here(?:'s| is| are)|below (?:is|are)|voici|hier (?:ist|sind)"
    r"|aqui (?:tienes|esta)) [^:\d]{0,120})\W{0,4}"
)
_OWN_IGNORANCE = re.compile(
    r"\b(?:i|my|as an ai|information|question)\b|^\W{0,3}(?:no idea|not sure|unknown|unsure|sorry"
    r"|(?:do not|don't) know)"
)
_GOES_ON_ANYWAY = re.compile(r"(?i)[,;] (?:but|however,?|aber|mais|pero|ma|mas|maar) ")
_SHORT_LEAD_IN = 8  # key words
_ASIDE_WORDS = 12


@dataclass(frozen=True)
class Statement:
    text: str
    words: tuple[Word, ...]
    keys: frozenset[str]
    names: tuple[Name, ...]
    values: tuple[Value, ...]


@lru_cache(maxsize=2048)
def read_statement(text: str, language: str) -> Statement:
    words = tuple(split_words(text, language))
    return Statement(
        text,
        words,
        frozenset(key_words(text, language)),
        tuple(find_names(text, words, language)),
        tuple(value for value in find_values(text, language) if not is_figure_of_speech(value)),
    )


def is_figure_of_speech(value: Value) -> bool:
    """A spelled "one" or "first" is seldom a count."""
    is_one = [getattr(point, "value", None) for point in value.points] == [1]
    return is_one and value.is_spelled and not value.unit and not value.rates


def claim_in(sentence: str, language: str) -> str | None:
    """The sentence as plain text, or None for a heading, a question, manners or a decline."""
    if _HEADING.fullmatch(sentence.strip()):
        return None
    text = plain_text(sentence).text
    first, *rest = _GOES_ON_ANYWAY.split(text, maxsplit=1)
    if _declines(first, language):
        text = rest[0] if rest and not _declines(rest[0], language) else ""
    low, keys = lowered(text), key_words(text, language)
    has_figures = any(map(str.isdigit, text))
    is_question = low.rstrip("*) ").endswith(("?", "؟"))
    is_lead_in = low.endswith(":") and len(keys) <= _SHORT_LEAD_IN and not has_figures
    aside = pattern("asides", language).search(low)
    is_aside = (
        aside
        and aside.start() < 25
        and len(keys) <= _ASIDE_WORDS
        and not has_figures
        and _speaks_to_you(low, language)
    )
    return None if not keys or is_question or is_lead_in or is_aside or _MANNERS.fullmatch(low) else text


def _declines(text: str, language: str) -> bool:
    """ "The cause is unknown" is a claim, and "I do not know the cause" is not."""
    low = lowered(text)
    if language == "en":
        return bool(pattern("declines", "en").search(low) and _OWN_IGNORANCE.search(low))
    return bool(pattern("declines", language).search(low))


def _speaks_to_you(low: str, language: str) -> bool:
    return language != "en" or bool(
        re.search(r"\b(?:i|me|you|your|us|let's|please|question|hope|feel free|sorry)\b", low)
    )
