"""Works out what sort of answer a question asks for."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from uq_core.answers.amounts.finding import find_values
from uq_core.answers.amounts.values import Value
from uq_core.answers.asked.choices import Choices, parse_choices
from uq_core.answers.asked.question_notes import split_at_and
from uq_core.answers.language.blocks import plain_text
from uq_core.answers.language.languages import guess_language, language_counts
from uq_core.answers.language.sentences import passages_of
from uq_core.answers.language.vocabulary import LANGUAGES, listed, lowered, pattern
from uq_core.answers.language.words import Word, split_words

Kind = Literal["person", "time", "place", "amount", "explanation", "thing", "yes or no"]
_KINDS: tuple[Kind, ...] = ("time", "amount", "person", "place", "explanation", "thing")
_ONE_FACT = ("time", "amount", "person", "place")
_VERB = (
    r"(?:(?:is|are|was|were|am|do|does|did|has|have|had|could|should|would|must|might|may|shall)(?:n'?t)?"
    r"|can(?:'?t|not)?|will|won'?t)"
)
_AUXILIARY = re.compile(rf"(?:^|[,:] )(?:so |and |but )?{_VERB} ")
# A hasty question has no comma before it: "dropped my phone should i dry it".
_INVERTED = re.compile(
    rf"\b{_VERB} (?=(?:i|you|we|they|he|she|it|there|(?:some|any)one|that(?!.*\.$))\b)|\bright(?:\?|$)"
)
ACCOUNT_VERBS = (
    r"explain(?! your)|describe|discuss|compare|contrast|summari[sz]e|outline|elaborate|write|analy[sz]e"
)
_POLITE = re.compile(
    r"^(?:please )?(?:(?:can|could|would|will) (?:you|someone|anyone) (?:please )?(?:(?:tell|remind) me "
    r"|(?:say|explain) (?=wh|how|if)"
    rf"|(?=name|list|give|calculate|solve|find|recommend|suggest|{ACCOUNT_VERBS}))"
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
    r"\b(?:in (?:\w{1,15} )?order|(?:what|which) order|order of|rank|sort|arrange|sequence"
    r"|from \w{1,12}est to|respectively)\b"
)
_RELATIVE = re.compile(r"[^,] (?:who|whom|whose|when|where|which|name|list)\b")
_SENTENCE_END = re.compile(r"(?:(?<=[?!])|(?<=\w{3}\.)) (?=[a-z])")
_SIDE, _AFTERTHOUGHT = 5, 3  # words, as in "Do you know?"
_LONGEST_PROMPT = 300  # characters


@dataclass(frozen=True, eq=False)
class Asked:
    text: str  # without its options
    language: str
    kind: Kind
    words: tuple[Word, ...]
    values: tuple[Value, ...]
    choices: Choices | None
    asking: str  # the sentence that asks
    prompt: str  # the question as the models read it
    sides: frozenset[str]  # the stems around the "or" of "gold or silver?"
    wants_year: bool
    wants_day: bool
    wants_frequency: bool
    wants_several: bool
    wants_order: bool

    @property
    def offers_sides(self) -> bool:
        return bool(self.sides)

    @property
    def claim(self) -> str:
        """What a yes would affirm. The entailment model reads a clumsy statement better than a question."""
        asking = self.asking.rstrip("?!. ")
        if not (verb := _AUXILIARY.search(asking.lower()) or _INVERTED.search(asking.lower())):
            return f"{asking}."
        before, after = asking[: verb.start()], asking[verb.end() :].strip()
        is_a_tag = len(after.split()) < _AFTERTHOUGHT < len(before.split())
        return f"{before if is_a_tag else after}."


@lru_cache(maxsize=256)
def analyse_question(question: str) -> Asked:
    choices = parse_choices(question)
    text = plain_text(choices.stem if choices else question)
    language = _language(text)
    asking = _asking(text, language)[-600:]
    low = lowered(asking)
    low = low[polite.end() :] if language == "en" and (polite := _POLITE.match(low)) else low
    is_closed = bool(_TRUE_OR_FALSE.search(lowered(text)))
    kind = "yes or no" if is_closed else _kind(low, language)
    prompt = text if len(text) <= _LONGEST_PROMPT else asking[-_LONGEST_PROMPT:]
    first = split_at_and(asking)[0]
    if kind in _ONE_FACT and " or " in asking[len(first) :]:  # "Who wrote it, and was it a man or a woman?"
        prompt, asking = prompt.replace(asking, first), first
    if kind == "yes or no" and not is_closed:  # "Yes" must follow it, and not an afterthought
        prompt = "".join(prompt.partition(asking)[:2])
    sides = [] if is_closed else _sides(asking, language)
    return Asked(
        text,
        language,
        kind,
        split_words(text, language),
        find_values(text, language),
        choices,
        asking,
        " ".join(prompt.split()),
        sides=frozenset(word.stem for side in sides for word in side),
        wants_year=bool(pattern("year", language).search(low)),
        wants_day=bool(pattern("date", language).search(low)),
        wants_frequency=bool(pattern("frequency", language).search(low)),
        wants_several=bool(_PLURAL.search(low)),
        wants_order=bool(_ORDERED.search(lowered(text))),
    )


def _asking(text: str, language: str) -> str:
    """The last full question. People who type in haste leave out capitals and question marks."""
    sentences = [passage.text for passage in passages_of(text)] or [text]
    if text[:1].islower():
        sentences = [part for sentence in sentences for part in _SENTENCE_END.split(sentence)]
    if marked := [part for part in reversed(sentences) if part.endswith(("?", "؟"))]:
        return max(marked, key=lambda part: len(part.split()) > _AFTERTHOUGHT)
    openings = [_AUXILIARY, *(pattern(kind, language) for kind in _KINDS)]
    asking = [part for part in sentences if any(opening.match(lowered(part)) for opening in openings)]
    return max(asking, key=len, default=sentences[-1])


def _sides(asking: str, language: str) -> list[tuple[Word, ...]]:
    """The words before and after each "or", the nearest first."""
    words = split_words(asking, language)
    joins = [at for at, word in enumerate(words) if at and word.lower in listed("or", language)]
    return [side for at in joins for side in (words[at::-1][: _SIDE + 1], words[at : at + _SIDE + 1])]


def _language(text: str) -> str:
    if language := guess_language(text):
        return language
    low = lowered(text)
    if _AUXILIARY.match(low):
        return "en"
    for language in ("en", "es", "pt", "it", "fr", "de", "nl"):
        if any(pattern(kind, language).match(low.lstrip("¿")) for kind in _KINDS):
            return language
    counts = language_counts(text)
    return max(counts, key=counts.__getitem__)  # English, if nothing tells


def _kind(low: str, language: str) -> Kind:
    """By the question word. It only tilts the choice among the spans that the model finds."""
    low = re.sub(r'"[^"]{1,200}"', '""', low)
    asked = sorted(
        (match.start(), index)
        for index, kind in enumerate(_KINDS)
        for match in pattern(kind, language).finditer(low)
    )
    if language != "en":
        asks = language in LANGUAGES and low.endswith(("?", "吗", "か", "か。"))
        return _KINDS[asked[0][1]] if asked else "yes or no" if asks else "thing"
    if (auxiliary := _AUXILIARY.search(low)) and (not asked or auxiliary.start() == 0):
        return "yes or no"
    if not asked and _INVERTED.search(low) and not re.search(ACCOUNT_VERBS, low):
        return "yes or no"
    # In "the man who wrote it was born in what year?", "who" asks nothing.
    direct = [(start, index) for start, index in asked if start < 12 or not _RELATIVE.match(low, start - 2)]
    return _KINDS[(direct or asked[::-1] or [(0, -1)])[0][1]]
