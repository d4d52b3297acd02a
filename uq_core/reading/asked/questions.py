"""Works out what sort of answer a question asks for."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from uq_core.reading.amounts.values import Value, find_values
from uq_core.reading.asked.choices import Choices, parse_choices
from uq_core.reading.language.languages import guess_language
from uq_core.reading.language.markup import plain_text
from uq_core.reading.language.vocabulary import LANGUAGES, leaning, listed, lowered, pattern
from uq_core.reading.language.words import Word, split_words

Kind = Literal["person", "time", "place", "amount", "explanation", "thing", "yes or no"]
_KINDS: tuple[Kind, ...] = ("time", "amount", "person", "place", "explanation", "thing")
_AUXILIARY = re.compile(
    r"(?:^|[,:] )(?:so |and |but )?(?:(?:is|are|was|were|am|do|does|did|has|have|had|could|should|would"
    r"|must|might"
    r"|may|shall)(?:n't)?|can(?:'t|not)?|will|won't) "
)
_POLITE = re.compile(
    r"^(?:please )?(?:(?:can|could|would|will) you (?:please )?(?:(?:tell|remind) me |(?:say"
    r"|explain) (?=wh|how|if)"
    r"|(?=name|list|give|explain|describe|calculate|solve|find))"
    r"|(?:do you know|does anyone know|tell me|i wonder|i want to know),? )"
)
_TRUE_OR_FALSE = re.compile(
    r"\b(?:true or false|yes or no|true/false|yes/no)\b|, (?:right|correct|\w{2,6}n't \w{2,4})\?"
)
_PLURAL = re.compile(
    r"\b(?:are|were|list|two|three|four|five|six|seven|all|sind|sont|son|sono|sao|zijn|quel(?:le)?s"
    r"|cuales|quais|quali|какие)\b"
    r"|\b(?:which|what|name the) (?:[a-z]{1,12} )?[a-z]{2,14}(?<![sui])(?<!doe)(?<![hw]a)s\b|哪些"
)
_ORDERED = re.compile(
    r"\b(?:in (?:\w{1,15} )?order|order of|rank|sort|arrange|sequence|from \w{1,12}est to|respectively)\b"
)
_COMPARED = re.compile(
    r"(?i)(?:who|which|what)\b.{0,40}\b(?:(?:is|was|'s) (?:the )?\w{2,12}(?:er|est)|first"
    r"|more \w{3,15}) ((?:\S{1,30} ?){1,4})$"
)
_PERSON_NOUN = re.compile(
    r"\b(?:which|what)(?: [\w.-]{1,15}){0,4}? (?:\w{2,14}(?:ist|ian)|person|man|woman|author|writer|poet"
    r"|actor|actress"
    r"|singer|composer|painter|president|king|queen|monarch|emperor|leader|player|director|philosopher"
    r"|inventor"
    r"|explorer|minister|astronaut|astronomer|footballer|athlete|general|ruler|coach|founder|character)\b"
)


_PLACE_NOUN = re.compile(
    r"(?:which|what)(?: (?!is |was |are |does |did |do )[\w.-]{1,15}){0,2}? "
    r"(?:(?P<country>country|nation)|city|town|state(?! of)|county|province|continent|island)"
    r"(?= (?:is|was|has|had|do|does|did|in|would|will|can|\w{2,14}(?:ed|s))\b| ?\?)"
)


@dataclass(frozen=True)
class Question:
    text: str
    language: str
    kinds: tuple[Kind, ...]  # two for "Who built it, and when?"
    words: tuple[Word, ...]
    values: tuple[Value, ...]
    choices: Choices | None
    alternatives: tuple[str, ...]  # of an either-or question
    asking: str  # the sentence that asks
    wants_country: bool
    wants_year: bool
    wants_day: bool
    wants_several: bool
    wants_order: bool

    @property
    def kind(self) -> Kind:
        return self.kinds[0]


@lru_cache(maxsize=256)
def analyse_question(question: str) -> Question:
    choices = parse_choices(question)
    text = plain_text(choices.stem if choices else question).text
    language = _language(text)
    sentences = re.findall(r".{1,600}?(?:[?？؟]|(?<=[a-z\d\"]{2})\.(?= )|。|$)", text, re.M)
    asking = next((part for part in reversed(sentences) if part.endswith(("?", "؟"))), text[-600:]).strip()
    low = lowered(asking)
    low = low[polite.end() :] if language == "en" and (polite := _POLITE.match(low)) else low
    kinds = ("yes or no",) if _TRUE_OR_FALSE.search(lowered(text)) else _kinds(low, language)
    return Question(
        text,
        language,
        kinds,
        tuple(split_words(text, language)),
        tuple(find_values(text, language)),
        choices,
        () if _TRUE_OR_FALSE.search(low) else _alternatives(asking, language, kinds[0]),
        asking,
        wants_country=bool((place := _PLACE_NOUN.search(low)) and place["country"]),
        wants_year=bool(pattern("year", language).search(low)),
        wants_day=bool(pattern("date", language).search(low)),
        wants_several=bool(_PLURAL.search(low)),
        wants_order=bool(_ORDERED.search(lowered(text))),
    )


def _language(text: str) -> str:
    if language := guess_language(text):
        return language
    low = lowered(text)
    if _AUXILIARY.match(low):
        return "en"
    for language in ("en", "es", "pt", "it", "fr", "de", "nl"):
        if any(pattern(kind, language).match(low.lstrip("¿")) for kind in _KINDS):
            return language
    return "en"


def _kinds(low: str, language: str) -> tuple[Kind, ...]:
    low = re.sub(r'"[^"]{1,200}"', '""', low)
    asked = sorted(
        (match.start(), index)
        for index, kind in enumerate(_KINDS)
        for match in pattern(kind, language).finditer(low)
    )
    if language != "en":
        asks = language in LANGUAGES and low.endswith(("?", "吗", "か", "か。"))
        return (_KINDS[asked[0][1]],) if asked else ("yes or no",) if asks else ("thing",)
    auxiliary = _AUXILIARY.search(low)
    opens_clause = asked and asked[0][0] == 0 and low.startswith(("when ", "where ")) and "," in low
    if low.startswith(("if ", "whether ")) and "," not in low:
        return ("yes or no",)
    if auxiliary and (not asked or auxiliary.start() == 0 or (opens_clause and len(asked) == 1)):
        return ("yes or no",)
    # In "the man who wrote it was born in what year?", "who" asks nothing.
    direct = [
        (start, index)
        for start, index in asked
        if start < 12
        or not re.match(r"(?:who|whom|whose|when|where|which|name|list)\b", low[start:])
        or "," in low[start - 2 : start]
    ]
    if (
        opens_clause
        and len({start for start, _ in direct}) > 1
        and not _AUXILIARY.match(low.partition(" ")[2])
    ):
        direct = [(start, index) for start, index in direct if start]
    start, index = direct[0] if direct else asked[-1] if asked else (0, -1)
    kind = _KINDS[min(other for at, other in asked if at == start)] if asked else _KINDS[index]
    person = _PERSON_NOUN.match(low, start)
    if kind == "thing" and person and not re.search(r"\b(?:is|was|did|does)\b", person[0]):
        kind = "person"
    elif kind == "thing" and _PLACE_NOUN.match(low, start):
        kind = "place"
    more = [_KINDS[other] for at, other in asked if at > start and re.search(r"\band (?:in )?$", low[:at])]
    return (kind, more[0]) if more and more[0] != kind and "explanation" not in (kind, more[0]) else (kind,)


def _alternatives(asking: str, language: str, kind: Kind) -> tuple[str, ...]:
    """The things to pick from, each perhaps with more words than it needs."""
    if between := re.match(
        r"(?i)(?:between|of|out of) ([^,]{1,80}) (?:and|or) ([^,]{1,80}), (?:who|which)", asking
    ):
        return between.groups()
    words = split_words(asking, language)
    joins = [word for word in words[1:-1] if word.lower in listed("or", language)]
    if not joins:
        return ()
    join = joins[-1]
    right = re.split(r"[,:?؟]", asking[join.end :])[0].strip(" .")
    before = asking[: join.start].rstrip(" ,")
    head, *listing = re.split(r"[,:;] ?| [-–—] |—", before)
    if not right or re.match(r"(?:not|no|nicht|pas|more|less|so)$", right):
        return ()
    if (
        listing
        and not _AUXILIARY.match(lowered(listing[-1]))
        and all(len(item.split()) <= 8 for item in listing)
    ):
        leftmost = [_last_phrase(head, right, language)] if kind == "yes or no" else []
        return tuple(item.strip() for item in (*leftmost, *listing, right) if item.strip())
    if compared := _COMPARED.match(before):  # "Who is older Ann or Bob"
        return compared[1], right
    return (_last_phrase(before, right, language), right) if kind == "yes or no" or language == "zh" else ()


def _last_phrase(text: str, model: str, language: str) -> str:
    """The end of a text that is built like the model: "a fruit" for "a vegetable"."""
    words, like = split_words(text, language), split_words(model, language)
    while words and words[-1].is_function and not leaning(words[-1].plain):
        words.pop()
    if not words:
        return ""
    first = len(words) - 1
    is_name = words[-1].is_capital and language != "de"
    length = (
        4
        if is_name
        else next(
            (i for i, word in enumerate(like) if i and word.is_function and not like[i - 1].is_function),
            len(like),
        )
    )
    length -= 0 if is_name else sum(word.is_function for word in like[:length])
    while first > 1 and len(words) - first < length and not words[first - 1].is_function:
        if is_name and not words[first - 1].is_capital:
            break
        first -= 1
    return text[words[first].start :]
