"""Splits text into words, in scripts with and without spaces."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

from anyascii import anyascii

from uq_core.answers.language.vocabulary import function_words, listed, lowered, stemmer_name

_HAN = "\u3400-\u9fff々"
_HIRAGANA = "\u3041-\u309f"
_KATAKANA = "\u30a1-\u30fa\u30fc"
_UNSPACED = _HAN + _HIRAGANA + _KATAKANA
_LETTER = rf"(?:[^\W_{_UNSPACED}]|[\u0300-\u036f\u064b-\u065f\u0900-\u0963\u0980-\u0e7f])"
_WORD = re.compile(
    rf"[{_HAN}]+|[{_HIRAGANA}]+|[{_KATAKANA}]+|&"
    r"|(?:[A-Z]\.){2,6}|\d{1,12}(?:[.,]\d{1,12}){1,6}"
    r"|(?<![A-Za-z])(?:[A-G]|O|AB)(?:\+\+|[+#♯♭-])(?!\w)"
    r"|(?i:\b[a-z]{2,6}(?=n't\b)|n't\b)"
    rf"|(?:\bO')?{_LETTER}+"
)
_KOREAN_ENDING = re.compile(r"(?<=..)(?:입니다|이에요|예요|이다|에서|은|는|이|가|을|를|의|에)$|(?<=.)입니다$")
_LETTER_OF_A_KIND = re.compile(r"[a-z]{2} [A-HJ-Z] [a-z]")  # "vitamin D helps"
_CONTRACTED = {"n't": "nt", "ca": "can", "wo": "will"}


@dataclass(frozen=True)
class Word:
    text: str
    start: int
    end: int
    plain: str  # without case and accents
    stem: str  # equal stems are related words
    is_function: bool

    @property
    def lower(self) -> str:
        return (
            _CONTRACTED.get(self.text.lower(), self.text.lower()) if self.is_function else self.text.lower()
        )

    @property
    def is_capital(self) -> bool:
        return self.text[0].isupper() or self.text[1:2].isupper()


@lru_cache(maxsize=4096)
def split_words(text: str, language: str) -> tuple[Word, ...]:
    spans: list[tuple[int, int]] = []
    for match in _WORD.finditer(text):
        if language in ("zh", "ja") and is_unspaced(match[0]):
            spans += [part.span() for part in _parts(language).finditer(text, *match.span())]
        elif language == "ko" and (ending := _KOREAN_ENDING.search(match[0][-12:])):
            spans.append((match.start(), match.end() - len(ending[0])))
        else:
            spans.append(match.span())
    words = []
    for start, end in spans:
        plain, stem, is_function = _forms(text[start:end][:60], language)
        # "WHO" and the end of "vitamin A" are no little words.
        is_code = text[start:end].isupper() and (
            (end - start > 1 and (len(spans) == 1 or not text.isupper()))
            or (
                start > 1
                and (text[start - 2].isalpha() or text[start] not in "AI")
                and not re.match(r"'| [a-z]", text[end : end + 2])
            )
            or bool(start > 2 and _LETTER_OF_A_KIND.match(text, start - 3))
        )
        is_function = (is_function and not is_code) or text.startswith("n't", end)
        words.append(Word(text[start:end], start, end, plain, stem, is_function))
    return tuple(words)


@lru_cache(maxsize=4096)
def key_words(text: str, language: str) -> tuple[str, ...]:
    """The stems of all but the function words, in order. Scripts without spaces give pairs of characters."""
    found: list[str] = []
    for word in split_words(text, language):
        if is_unspaced(word.text) and not word.is_function:
            found.extend(word.text[start : start + 2] for start in range(max(1, len(word.text) - 1)))
        elif not word.is_function:
            found.append(word.stem)
    return tuple(found)


def has_negation(text: str, language: str) -> bool:
    return any(word.lower in listed("negations", language) for word in split_words(text, language))


def is_unspaced(text: str) -> bool:
    return bool(re.match(f"[{_UNSPACED}]", text))


def fold(text: str) -> str:
    """Without case and accents. Only Latin letters are respelled, since other scripts would lose words."""
    return "".join(
        anyascii(letter) if letter < "\u0250" or letter in "♭♯" else letter for letter in lowered(text)
    )


@lru_cache(maxsize=20_000)
def spelling(keys: tuple[str, ...]) -> str:
    """Without spaces, and with ü and ue alike. Numbers stay apart, since 1 13 is not 11 3."""
    joined = "".join(f"{key}." if key[-1:].isdigit() else key for key in keys)
    return re.sub(r"(?<=[aou])e(?=[a-z]{2})", "", joined)


@cache
def _parts(language: str) -> re.Pattern[str]:
    """Cuts a run of characters at the function words in it."""
    if language == "ja":
        known = "|".join(sorted(listed("negations", "ja"), key=len, reverse=True))
    else:
        known = "|".join(sorted(function_words(language), key=len, reverse=True))
    return re.compile(f"{known}|(?:(?!{known}).)+")


@lru_cache(maxsize=20_000)
def _forms(text: str, language: str) -> tuple[str, str, bool]:
    lower = text.lower()
    plain = fold(text).replace("'", "")
    if not text[0].isdigit():
        plain = plain.replace(".", "")
    stem = _stem(lower, language) if text.isalpha() else plain
    is_function = (
        lower in function_words(language) or lower == "n't" or bool(re.match(f"[{_HIRAGANA}]", text))
    )
    return plain, stem, is_function


def _stem(word: str, language: str) -> str:
    import snowballstemmer

    name = stemmer_name(language)
    # A stemmer holds the word it works on, so threads can't share one.
    return fold(snowballstemmer.stemmer(name).stemWord(word) if name else word)
