"""Names and phrases, and what can be said of two of them by their spelling alone."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache

from uq_core.answers.amounts.numerals import find_numerals
from uq_core.answers.language.vocabulary import LANGUAGES, listed
from uq_core.answers.language.words import Word, is_unspaced, spelling, split_words

Keys = tuple[str, ...]

_ROMAN = re.compile(r"(X{0,3})(IX|IV|V?I{0,3})")
_ONES = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_LINK = re.compile(
    r" ?| (?:&|of|of the|the|upon|v[ao]n(?: de[nr]?)?|d[aeiou]s?|del|l[ae]|al|bin) |[-'.]|'s | [dl]'"
    r"|(?:(?<=\b[A-Z])|(?<=\b[A-Z][a-z]))\. "
)  # between the words of one name
_NEXT_AUTHOR = re.compile(r" & [A-Z][\w' -]{1,40},? \(?\d{4}")  # "Watson & Crick, 1953" names two
_ACCIDENTALS = str.maketrans("♭♯", "b#")
_SYMBOL = 2  # letters; so short, case tells Co from CO


@dataclass(frozen=True)
class Term:
    """A name or a phrase."""

    keys: Keys
    text: str = field(compare=False)
    is_name: bool = field(default=False, compare=False)
    start: int = field(default=0, compare=False)
    end: int = field(default=0, compare=False)
    symbol: str = ""  # as spelled, if it is one or two letters that start with a capital


def term_of(text: str, words: Sequence[Word], language: str) -> Term:
    start, end = words[0].start, words[-1].end
    is_name = words[0].is_capital and (words[-1].is_capital or words[-1].text[0].isdigit())
    is_symbol = end - start <= _SYMBOL and text[start].isupper()
    keys = tuple(key for key, _ in keyed(words, language)) or tuple(word.plain for word in words)
    return Term(
        keys, text[start:end], is_name, start, end, text[start:end].translate(_ACCIDENTALS) * is_symbol
    )


@lru_cache(maxsize=4096)
def keys_in(text: str, language: str) -> tuple[tuple[str, Word], ...]:
    return tuple(keyed(split_words(text, language), language))


def keyed(words: Sequence[Word], language: str) -> list[tuple[str, Word]]:
    """The words that count, with numbers in one spelling: "Henry the Eighth" is henry, 8."""
    keys: list[tuple[str, Word]] = []
    for index, word in enumerate(words):
        is_last = index == len(words) - 1
        if re.fullmatch(r"(?:[A-Z]\.){2,6}", word.text):
            keys += [(letter, word) for letter in word.plain]
        elif index and (is_last or len(word.text) > 1) and (numeral := roman(word.text.upper())):
            keys.append((str(numeral), word))
        elif (
            not word.is_function or (index and word.is_capital) or word.lower in listed("negations", language)
        ):
            keys.append((_number(word.plain) or _key(word, language), word))
    return keys


@lru_cache(maxsize=4096)
def find_names(text: str, language: str) -> tuple[Term, ...]:
    """Runs of capitalised words, with the little words inside them."""
    runs: list[list[Word]] = []
    words = split_words(text, language)
    for index, word in enumerate(words):
        goes_on = bool(runs and _LINK.fullmatch(text, runs[-1][-1].end, word.start))
        goes_on = goes_on and not _NEXT_AUTHOR.match(text, runs[-1][-1].end)
        if word.is_capital and (
            not word.is_function
            or (goes_on and len(word.text) > 1 and text[word.start - 2].isalpha())
            or word.text[1:].isupper()
        ):
            if goes_on:
                runs[-1] += [w for w in words[max(0, index - 3) : index + 1] if w.start >= runs[-1][-1].end]
            else:
                runs.append([word])
    return tuple(term_of(text, run, language) for run in runs)


def is_short_for(short: Term, full: Term, language: str) -> bool:
    """Whether the first is the second, or the second with initials or without a title."""
    if short.symbol and full.symbol:
        return short.symbol == full.symbol
    ours, theirs = _country(short, language), _country(full, language)
    if ours and theirs:
        return ours == theirs
    if spelling(short.keys) == spelling(full.keys) or _is_acronym(short, full) or _is_acronym(full, short):
        return True
    (bare, our_titles), (whole, their_titles) = (without_titles(t.keys, language) for t in (short, full))
    if their_titles and not our_titles <= their_titles:
        return False
    if spelling(bare) == spelling(whole):
        return True
    return short.is_name and full.is_name and _has_initials_of(bare, whole)


def are_rivals(first: Term, second: Term, language: str) -> bool:
    """Whether two terms differ in something exact, so that no likeness can make them one."""
    numbers = [{key for key in term.keys if key[0].isdigit()} for term in (first, second)]
    exact = [(numbers[0], numbers[1]), (first.symbol, second.symbol)]
    differs = any(ours and theirs and ours != theirs for ours, theirs in exact)
    return differs or are_two_countries(first, second, language)


def are_two_countries(first: Term, second: Term, language: str = "en") -> bool:
    """As Sudan and South Sudan are, though one name holds the other."""
    return len({_country(first, language), _country(second, language)} - {None}) == 2


def is_a_variant(name: Term, model: Term) -> bool:
    """The Galaxy S24 Ultra is no mention of the S24."""
    at = position_in(model.keys, name.keys) if any(map(str.isdigit, model.keys[-1])) else None
    return at is not None and at + len(model.keys) < len(name.keys)


def position_in(part: Keys, whole: Keys) -> int | None:
    return next((at for at in range(len(whole)) if whole[at : at + len(part)] == part), None)


def _has_initials_of(short: Keys, full: Keys) -> bool:
    """A missing initial is the same person. A missing middle name may not be: John (Quincy) Adams."""
    if len(short) == 2 and len(short[0]) in (2, 3) and not re.search("[aeiouy]", short[0]):
        short = (*short[0], short[1])  # JRR Tolkien
    if len(short) == 2 < len(full):
        full = (full[0], *(key for key in full[1:-1] if len(key) > 1), full[-1])
    return (
        len(short) == len(full) > 1
        and all(
            ours == theirs or (len(ours) == 1 and ours.isalpha() and theirs.startswith(ours))
            for ours, theirs in zip(short, full, strict=True)
        )
        and any(len(key) > 1 for key in short)
    )


def _is_acronym(short: Term, full: Term) -> bool:
    return (
        short.text.isupper()
        and len(full.keys) > 1
        and short.text.replace(".", "").lower() == "".join(key[0] for key in full.keys)
    )


@lru_cache(maxsize=4096)
def without_titles(keys: Keys, language: str) -> tuple[Keys, set[str]]:
    titles = _titles(language)
    if len(keys) == 1 and is_unspaced(keys[0]) and len(keys[0]) > 2 and keys[0][-1] in titles:
        return (keys[0][:-1],), {keys[0][-1]}
    kept = tuple(key for at, key in enumerate(keys) if key not in titles or 1 < at < len(keys) - 1) or keys
    return kept, set(keys) - set(kept)


@cache
def _titles(language: str) -> frozenset[str]:
    return frozenset(
        _key(word, language) for word in split_words(" ".join(listed("titles", language)), language)
    )


def _key(word: Word, language: str) -> str:
    """A stem would make one of Julian and Julia, so only a plural goes, and a case where nouns have them."""
    if language in ("de", "ru"):
        return word.stem
    return re.sub(r"(?<=...)(?:(?<=[^isu])s|(?<=o)es)$", "", re.sub(r"(?<=..)ies$", "y", word.plain))


def roman(text: str) -> int:
    match = _ROMAN.fullmatch(text)
    return 10 * len(match[1]) + _ONES.index(match[2]) if match else 0


@lru_cache(maxsize=20_000)
def _number(word: str) -> str:
    numerals = find_numerals(word, "en")
    is_whole = len(numerals) == 1 and numerals[0].end - numerals[0].start == len(word)
    return f"{numerals[0].value:g}" if is_whole and numerals[0].value < 1000 and "." not in word else ""


def _country(term: Term, language: str) -> str | None:
    return _countries(language).get(spelling(term.keys))


@cache
def _countries(language: str) -> dict[str, str]:
    from babel import Locale

    return {
        spelling(tuple(key for key, _ in keys_in(name, language))): code
        for locale in (language if language in LANGUAGES else "en", "en")
        for code, name in Locale(locale).territories.items()
        if code.isalpha()
    }
