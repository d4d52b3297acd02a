"""Finds numbers, whether written in digits or in words."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from text_to_num import find_numbers

from uq_core.answers.amounts.units import unit_after
from uq_core.answers.language.vocabulary import function_words, lowered

_SPELLED_LANGUAGES = ("en", "de", "fr", "es", "it", "pt", "nl")
_DECIMAL_COMMA = ("de", "fr", "es", "it", "pt", "nl", "ru", "pl", "sv", "tr", "el")
_DIGITS = re.compile(
    r"(?<![\dA-Za-z_^.])(?:(?P<whole>\d{1,3}) (?:and )?(?=\d/\d))?"
    r"(?P<digits>\d{1,3}(?:[ ']\d{3}){1,6}(?!\d)(?:[.,]\d{1,9})?|\d{1,30}(?:[.,]\d{1,20}){0,7}"
    r"|(?<![\w.])\.\d{1,20})"
    r"(?:/(?P<under>[1-9]\d{0,5})(?![\d/]|[.,]\d)|[eE](?P<e>[-+]?\d{1,2})\b"
    r"| ?[x×*·] ?10\^\(?(?P<ten>[-+]?\d{1,2})\)?|\^(?P<power>-?\d{1,2})\b"
    r"|(?P<ordinal>st|nd|rd|th|er|ème|e)\b)?"
)
_SCALES = {
    "hundred": 1e2,
    "thousand|tausend|mille|mil|тыс(?:яч[аи]?|\\.)?|千": 1e3,
    "万|萬|만": 1e4,
    "lakhs?": 1e5,
    "millions?|million?en|millon(?:es)?|milion[ei]|milh(?:ao|oes)|miljoen|mio\\.?|mn|млн|миллион(?:а"
    "|ов)?": 1e6,
    "crores?": 1e7,
    "亿|億|억": 1e8,
    "billions?|bn|milliarden?|milliards?|miliard[oi]|miljard|bilh(?:ao|oes)|mil millones|mrd\\.?|млрд"
    "|миллиард(?:а|ов)?": 1e9,
    "trillions?|tn|billionen|billon(?:es)?": 1e12,
    "dozen": 12.0,
}
_SCALE = re.compile(
    " ?(?:" + "|".join(f"({names})" for names in reversed(_SCALES)) + r")(?![a-zа-я])",
)
_LETTER_SCALES = {"k": 1e3, "M": 1e6, "B": 1e9}
_NEXT_WORD = re.compile(r" ([a-z]+)")
_MONEY_SCALES = _LETTER_SCALES | {"K": 1e3, "m": 1e6, "b": 1e9, "T": 1e12}
_MINUS = re.compile(
    r"(?:(?<![\w)%°])(?<!\d )(?<!\.m\.)[-–]|\b(?<!\d )(?<!\ba[lu] )(?<!lo )(?:minus|negative|moins|menos|meno"
    r"|минус) )[$€£]?\Z"
)
_OTHER_WORDS = {
    word: float(value)
    for value, words in {
        0: "ноль",
        0.5: "half",
        1: "один одна одно",
        2: "два две",
        3: "три",
        4: "четыре",
        5: "пять",
        6: "шесть",
        7: "семь",
        8: "восемь",
        9: "девять",
        10: "десять",
        11: "одиннадцать",
        12: "двенадцать dozen",
        100: "сто",
    }.items()
    for word in words.split()
}
_FRACTION = re.compile(
    r"\b([a-z]{1,9})[ -](half|halve|quarter|third|[a-z]{3,9}th)(?:s\b|\b(?! (?!of\b|an?\b|cup|mile"
    r"|inch)[a-z]))"
)
_TOKEN = re.compile(r"[^\W\d]+(?:-[^\W\d]+){0,4}|\d+|\W")
_PARTS = {"a": 1, "half": 2, "halve": 2, "quarter": 4}
_HAN_DIGITS = dict(zip("零〇一二两三四五六七八九", (0, 0, 1, 2, 2, 3, 4, 5, 6, 7, 8, 9), strict=True))
_HAN_PLACES = {"十": 10, "百": 100, "千": 1000}
_HAN = re.compile("(?<!\\d)[零〇一二两三四五六七八九十百千]{1,12}(?![共种些般定])")
_NO_NUMBERS = ("o", "oh", "unos", "unas", "umas")  # text2num reads them as 0 and 1
_ARTICLES = frozenset("ein eine einen einem einer eines un une una uno um uma een".split())  # noqa: SIM905


@dataclass(frozen=True)
class Numeral:
    start: int
    end: int
    value: float
    step: float = 1.0  # the place of its last digit
    scale: float = 1.0  # the "million" that is already in the value
    is_spelled: bool = False
    is_ordinal: bool = False


@dataclass(frozen=True)
class _Token:
    match: re.Match[str]
    language: str

    def text(self) -> str:
        return self.match[0]

    def nt_separated(self, _previous: "_Token") -> bool:
        return False

    def not_a_number_part(self) -> bool:
        word = self.match[0].lower()
        text = self.match.string
        is_article = word in _ARTICLES and text.count(" ") > 1
        return word in _NO_NUMBERS or (is_article and not unit_after(text, self.match.end(), self.language))


def find_numerals(text: str, language: str) -> list[Numeral]:
    low = lowered(text)
    found = [*_in_digits(text, language), *_fractions(low), *_in_words(text, language)]
    numerals: list[Numeral] = []
    for numeral in sorted(found, key=lambda numeral: (numeral.start, -numeral.end)):
        if numerals and numeral.start < numerals[-1].end:
            continue
        numeral = _completed(numeral, text, low)
        if numerals and (joined := _joined(numerals[-1], numeral, low)):
            numerals[-1] = joined
        else:
            numerals.append(numeral)
    return numerals


def _in_digits(text: str, language: str) -> Iterator[Numeral]:
    for match in _DIGITS.finditer(text):
        if (read := _decimal(match["digits"], language)) is None:
            yield from (
                Numeral(*part.span(), float(part[0]))
                for part in re.compile(r"\d+").finditer(text, *match.span("digits"))
            )
            continue
        value, step = read
        if match["under"]:
            value, step = int(match["whole"] or 0) + value / int(match["under"]), 0.0
        elif exponent := match["e"] or match["ten"]:
            value, step = value * 10.0 ** int(exponent), step * 10.0 ** int(exponent)
        elif match["power"] and 0 < value < 1000:
            value, step = value ** int(match["power"]), 0.0
        yield Numeral(*match.span(), value, step, is_ordinal=bool(match["ordinal"]))


def _decimal(digits: str, language: str) -> tuple[float, float] | None:
    """The value and the place of its last digit. "1.000" depends on the language; "1.000,5" does not."""
    parts = re.split(r"[.,]", re.sub(r"[ ']", "", digits))
    marks = re.findall(r"[.,]", digits)
    decimals = ""
    if marks:
        usual = "," if language in _DECIMAL_COMMA else "."
        could_group = len(parts[-1]) == 3 and 0 < len(parts[0]) <= 3 and int(parts[0]) > 0
        if marks.count(marks[-1]) == 1 and (len(marks) > 1 or marks[-1] == usual or not could_group):
            decimals = parts.pop()
    if len(parts) > 1 and (len(parts[-1]) != 3 or any(len(part) not in (2, 3) for part in parts[1:])):
        return None
    return float(f"{''.join(parts) or 0}.{decimals or 0}"), 10.0 ** -len(decimals)


def _fractions(low: str) -> Iterator[Numeral]:
    for match in _FRACTION.finditer(low):
        count, part = (
            _PARTS.get(word) or next((found.value for found in _in_words(word, "en")), 0)
            for word in match.groups()
        )
        # "Twenty-fifth" is an ordinal.
        if 0 < count < part and (count == 1 or match[0].endswith("s")):
            yield Numeral(*match.span(), count / part, 0.0, is_spelled=True)


def _in_words(text: str, language: str) -> Iterator[Numeral]:
    tokens = [part for token in _TOKEN.finditer(text) for part in _without_its_unit(token, language)]
    if language in _SPELLED_LANGUAGES:
        for found in find_numbers([_Token(token, language) for token in tokens], language, 0):
            start, end = tokens[found.start].start(), tokens[found.end - 1].end()
            yield Numeral(start, end, found.value, is_spelled=True, is_ordinal=found.is_ordinal)
    for token in tokens:
        if (value := _OTHER_WORDS.get(token[0].lower())) is not None:
            yield Numeral(*token.span(), value, is_spelled=True)
    for match in _HAN.finditer(text):
        yield Numeral(*match.span(), _han_value(match[0]), is_spelled=True)


def _without_its_unit(token: re.Match[str], language: str) -> Iterator[re.Match[str]]:
    """Takes "four-day" apart, but not "twenty-second"."""
    text, hyphen = token.string, token.string.rfind("-", *token.span())
    has_unit = (
        hyphen > token.start() and not token[0].endswith("second") and unit_after(text, hyphen, language)
    )
    for start, end in [(token.start(), hyphen), (hyphen, token.end())] if has_unit else [token.span()]:
        yield from _TOKEN.finditer(text, start, end)


def _han_value(characters: str) -> float:
    total = digits = 0
    for character in characters:
        if character in _HAN_PLACES:
            total, digits = total + (digits or 1) * _HAN_PLACES[character], 0
        else:
            digits = digits * 10 + _HAN_DIGITS[character]
    return total + digits


def _completed(numeral: Numeral, text: str, low: str) -> Numeral:
    """With the sign before it and the scale after it."""
    if low.startswith(" and a half", numeral.end):
        numeral = replace(numeral, end=numeral.end + len(" and a half"), value=numeral.value + 0.5, step=0.1)
    scale, end = 1.0, numeral.end
    if word := _SCALE.match(low, end):
        scale, end = list(_SCALES.values())[-(word.lastindex or 1)], word.end()
    elif not numeral.is_spelled and not text[end + 1 : end + 2].isalnum():
        letter = text[end : end + 1]
        is_money = text[max(0, numeral.start - 1) : numeral.start] in ("$", "€", "£")
        # "10K steps" counts thousands. "77K" alone and a bulb's "2700K" are in kelvin.
        noun = _NEXT_WORD.match(text, end + 1)
        if letter == "K" and numeral.value < 1000 and noun and noun[1] not in function_words("en"):
            letter = "k"
        if size := (_MONEY_SCALES if is_money else _LETTER_SCALES).get(letter):
            scale, end = size, end + 1
    minus = _MINUS.search(low, max(0, numeral.start - 12), numeral.start)
    return replace(
        numeral,
        start=minus.start() if minus else numeral.start,
        end=end,
        value=numeral.value * scale * (-1 if minus else 1),
        step=numeral.step * scale,
        scale=scale,
    )


def _joined(first: Numeral, second: Numeral, low: str) -> Numeral | None:
    """Two numerals that are one number: "nineteen sixty-nine", "half a million", "1億2000万"."""
    between = low[first.end : second.start]
    if first.is_spelled and second.is_spelled and not (first.is_ordinal or second.is_ordinal):
        if between == " " and 11 <= first.value <= 20 and 10 <= second.value <= 99:
            return replace(first, end=second.end, value=first.value * 100 + second.value)
        if between in (" a ", " of a ") and 0 < first.value < 1 < second.value:
            return replace(first, end=second.end, value=second.value * first.value)
    if not between and first.scale > abs(second.value):
        return replace(second, start=first.start, value=first.value + second.value)
    return None
