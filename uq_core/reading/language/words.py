"""Splits text into words, in scripts with and without spaces."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache

from anyascii import anyascii

from uq_core.reading.language.vocabulary import function_words, listed, lowered, stemmer_name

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
_CONTRACTED = {"n't": "nt", "ca": "can", "wo": "will"}
_BRITISH = (
    (re.compile(r"(?<=...)our$"), "or"),
    (re.compile(r"(?<=..[tb])re$"), "er"),
    (re.compile(r"(?<=...)is(e|ation)$"), r"iz\1"),
    (re.compile(r"^sulph"), "sulf"),
    (re.compile(r"^(h|an|leuk|p|c)ae(?=[mds])"), r"\1e"),
    (re.compile(r"^oe"), "e"),
    (re.compile(r"^grey$"), "gray"),
)


@dataclass(frozen=True)
class Word:
    text: str
    start: int
    end: int
    plain: str  # without case and accents
    key: str  # and without a plural ending: equal keys are the same word
    stem: str  # equal stems are related words
    is_function: bool
    is_verb: bool

    @property
    def lower(self) -> str:
        return (
            _CONTRACTED.get(self.text.lower(), self.text.lower()) if self.is_function else self.text.lower()
        )

    @property
    def is_capital(self) -> bool:
        return self.text[0].isupper() or self.text[1:2].isupper()


def split_words(text: str, language: str) -> list[Word]:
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
        plain, key, stem, is_function, is_verb = _forms(text[start:end][:60], language)
        is_function = is_function or text.startswith("n't", end)
        words.append(Word(text[start:end], start, end, plain, key, stem, is_function, is_verb))
    return words


def is_unspaced(text: str) -> bool:
    return bool(re.match(f"[{_UNSPACED}]", text))


def fold(text: str) -> str:
    """Without case and accents. Only Latin letters are respelled, since other scripts would lose words."""
    return "".join(anyascii(letter) if letter < "\u0250" else letter for letter in lowered(text))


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
def _forms(text: str, language: str) -> tuple[str, str, str, bool, bool]:
    lower = text.lower()
    plain = fold(text).replace("'", "")
    if not text[0].isdigit():
        plain = plain.replace(".", "")
    stem = _stem(lower, language) if text.isalpha() else plain
    is_function = (
        lower in function_words(language) or lower == "n't" or bool(re.match(f"[{_HIRAGANA}]", text))
    )
    is_verb = lower in listed("verbs", language) or (
        language == "en" and lower.endswith(("s", "ed", "ing")) and stem in _english_verbs()
    )
    key = stem if language in ("ru", "de") else _singular(plain, language)
    return plain, key, stem, is_function, is_verb


@cache
def _english_verbs() -> frozenset[str]:
    return frozenset(_stem(verb, "en") for verb in listed("verbs", "en"))


def _stem(word: str, language: str) -> str:
    import snowballstemmer

    name = stemmer_name(language)
    # A stemmer holds the word it works on, so threads can't share one.
    return fold(snowballstemmer.stemmer(name).stemWord(word) if name else word)


def _singular(word: str, language: str) -> str:
    if len(word) > 3 and word.isalpha() and not word.endswith(("ss", "us", "is")):
        if language == "en":
            word = re.sub(r"(?<=..)ies$", "y", word)
            word = re.sub(r"(?:(?<=ch|sh|ss|to)|(?<=x)|(?<=^gas)|(?<=rus))es$", "", word)
        word = word if word.endswith(("gas", "ss", "us")) else word.removesuffix("s")
    if language == "en":
        for british, american in _BRITISH:
            word = british.sub(american, word)
    return word
