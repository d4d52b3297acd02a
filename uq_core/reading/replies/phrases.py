"""Cuts a clause into the phrases that could be its answer: names, noun phrases and values."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from uq_core.reading.amounts.values import Value, find_values
from uq_core.reading.asked.questions import Question
from uq_core.reading.language.vocabulary import LANGUAGES, listed
from uq_core.reading.language.words import Word, is_unspaced, split_words
from uq_core.reading.replies.grammar import Echo, denied_spans, in_context

_QUOTED = re.compile(r"(?<![\w\"])\"([^\"]{1,80})\"|(?<![\w'])'([^'\s][^']{0,60})'(?!\w)")
_BRACKETS = re.compile(r"\([^()]{0,200}\)")
_ABBREVIATED = re.compile(r"[A-ZА-Я]|Mr|Mrs|Ms|Dr|St|Mt|Jr|Sr|Prof|vs?|No|Gen|Lt|Rev")


@dataclass(frozen=True)
class Context:
    """What a reply is read in the light of."""

    question: Question
    echo: Echo
    language: str
    bold: tuple[str, ...] = ()


@dataclass(frozen=True)
class Phrase:
    start: int
    end: int
    kind: Literal["name", "quote", "noun", "value"]
    words: tuple[Word, ...]
    value: Value | None = None
    before: str = ""  # the word or mark before it, articles aside; empty at the start of the clause
    follows_echo: bool = False  # the last word before it that is not grammar is one of the question's
    novelty: float = 1.0  # 0 if it only repeats the question, 0.5 if it rearranges the question's words
    in_brackets: bool = False
    is_denied: bool = False


def find_phrases(text: str, context: Context) -> list[Phrase]:
    words = [context.echo.trim(word) for word in split_words(text, context.language)]
    phrases = _quotes(text, words)
    phrases += _values(text, words, phrases, context)
    words = in_context(text, words, context.echo, context.language)
    free = [word for word in words if not _overlaps(word.start, word.end, phrases)]
    phrases = sorted(phrases + _runs(text, free, context), key=lambda phrase: phrase.start)
    brackets = [match.span() for match in _BRACKETS.finditer(text) if match.start()]
    denied = denied_spans(text, [word for word in free if word.is_function], context.language, words)
    return [
        replace(
            phrase,
            before=_before(text, words, phrase),
            follows_echo=_follows_echo(text, words, phrase, context.echo),
            novelty=_novelty(phrase, context.echo),
            in_brackets=any(start < phrase.start < end for start, end in brackets),
            is_denied=any(start <= phrase.start < end for start, end in denied),
        )
        for phrase in _with_numbers(text, phrases, context.question)
    ]


def _overlaps(start: int, end: int, phrases: list[Phrase]) -> bool:
    return any(start < phrase.end and phrase.start < end for phrase in phrases)


def _between(words: list[Word], start: int, end: int) -> tuple[Word, ...]:
    return tuple(word for word in words if word.start < end and start < word.end)


def _quotes(text: str, words: list[Word]) -> list[Phrase]:
    quoted = [_between(words, *match.span(match.lastindex or 1)) for match in _QUOTED.finditer(text)]
    return [
        Phrase(inner[0].start, inner[-1].end, "quote", inner)
        for inner in quoted
        if (inner and not inner[0].text[0].isdigit()) or any(word.is_capital for word in inner[2:])
    ]


def _values(text: str, words: list[Word], quotes: list[Phrase], context: Context) -> list[Phrase]:
    found = []
    for value in find_values(text, context.language):
        inner = _between(words, value.start, value.end)
        is_glued = inner and inner[-1].end > value.end and inner[-1].text.isascii()
        if is_glued or _overlaps(value.start, value.end, quotes):
            continue
        if not (value.is_spelled and _is_only_a_word(text, value, context.question)):
            found.append(Phrase(value.start, value.end, "value", inner, value))
    return found


def _is_only_a_word(text: str, value: Value, question: Question) -> bool:
    """There is no amount in "One Direction", "the Second World War" or "one of them"."""
    spelled, after = text[value.start : value.end], text[value.end : value.end + 4]
    if spelled.lower() == "one" and after.startswith(" of"):
        return True
    if value.unit or {"amount", "time"} & set(question.kinds):
        return False
    if is_unspaced(spelled):
        return is_unspaced(after) or is_unspaced(text[value.start - 1 : value.start])
    before_word = bool(re.match(r"[ -]\w", after))
    in_name = (value.start > 0 and spelled[0].isupper()) or (before_word and after[1].isupper())
    return in_name or (before_word and (value.is_ordinal or spelled.lower() == "one"))


def _runs(text: str, words: list[Word], context: Context) -> list[Phrase]:
    runs: list[list[Word]] = []
    links: list[Word] = []  # the grammar since the last run
    is_broken = True
    for previous, word in zip([None, *words], words, strict=False):
        is_broken = is_broken or previous is None or not _touches(text, previous, word)
        if word.is_function or word.is_verb or word.text in listed("name_particles"):
            links.append(word)
            continue
        if not is_broken and _continues(runs[-1] if runs else [], links, word, context):
            runs[-1] += [*links, word]
        else:
            runs.append([word])
        links, is_broken = [], False
    return [
        Phrase(run[0].start, run[-1].end, "name" if _is_name(run[-1]) else "noun", tuple(run)) for run in runs
    ]


def _touches(text: str, left: Word, right: Word) -> bool:
    gap = text[left.end : right.start]
    if gap in (". ", "."):
        return bool(_ABBREVIATED.fullmatch(left.text))
    is_suffix = gap == ", " and right.plain in ("jr", "sr", "inc", "dc")
    return is_suffix or gap in ("", " ", "-", "–", "'", "' ", "・", "·", "/")


def _is_name(word: Word) -> bool:
    return word.is_capital or word.text[0].lower() == word.text[0].upper()


def _continues(run: list[Word], links: list[Word], word: Word, context: Context) -> bool:
    if not run:
        return False
    last, echo = run[-1], context.echo
    if links:
        return _are_linked(run, [link.lower for link in links], word, context)
    if context.language not in LANGUAGES:  # its grammar is unknown, so only the question tells what is new
        return echo.has(last) == echo.has(word)
    if last.is_capital == word.is_capital or is_unspaced(word.text):
        return True
    if word.is_capital:  # "vitamin C" and "northern Italy", but not "explorer Dias"
        is_label = (len(word.text) == 1 and len(last.text) > 2 and echo.has(last)) or any(
            map(str.isdigit, word.text)
        )
        return (
            is_label or last.plain in listed("distinguishing", "en") or last.plain in listed("labels", "en")
        )
    is_opening_word = last.start == 0 and len(run) == 1
    return is_opening_word or len(last.text) == 1 or (last.text.isupper() and not echo.has(word))


def _are_linked(run: list[Word], links: list[str], word: Word, context: Context) -> bool:
    last, language = run[-1], context.language
    repeats_question = all(map(context.echo.has, run))
    if not (last.is_capital and word.is_capital):
        is_container = last.key in listed("containers", language)
        belongs = links in (["of"], ["of", "the"], ["s"], ["de"], ["di"])
        return belongs and not (is_container or repeats_question or context.echo.has(word))
    if links == ["s"]:
        return not repeats_question
    # "Neil Armstrong of the United States" is a name and a place; "Joan of Arc" is one name.
    if "of" in links and len(run) > 1 and context.question.kind == "person" and last.key != "state":
        return False
    return len(links) <= 2 and set(links) <= listed("name_particles") | listed("name_links", language)


def _with_numbers(text: str, phrases: list[Phrase], question: Question) -> list[Phrase]:
    """Joins a number to the name that it is part of: "Apollo 11", "type 2 diabetes", "14th Amendment"."""
    if {"amount", "time"} & set(question.kinds):
        return phrases
    joined: list[Phrase] = []
    for phrase in phrases:
        last = joined[-1] if joined else None
        if last and text[last.end : phrase.start] in (" ", "-") and _are_one(text, last, phrase, question):
            is_name = "name" in (last.kind, phrase.kind)
            joined[-1] = Phrase(
                last.start, phrase.end, "name" if is_name else "noun", last.words + phrase.words
            )
        else:
            joined.append(phrase)
    return joined


def _are_one(text: str, left: Phrase, right: Phrase, question: Question) -> bool:
    if "quote" in (left.kind, right.kind) or not (left.words and right.words):
        return False
    if right.value and not left.value:
        is_label = (
            left.kind == "name" or left.words[-1].key in listed("labels", "en") or text[left.end] == "-"
        )
        is_date = right.value.is_date and ":" not in text[right.start : right.end]
        return is_label and not (right.value.unit or right.value.is_spelled or is_date)
    if left.value and not right.value:
        is_plain = not (left.value.unit or left.value.could_be_year or left.value.is_date or left.value.code)
        return left.value.is_ordinal or (is_plain and right.kind == "name" and question.language == "en")
    return not left.value and right.kind == "noun" and left.words[0].key in ("type", "stage")


def _before(text: str, words: list[Word], phrase: Phrase) -> str:
    position = phrase.start
    for word in reversed([word for word in words if word.end <= phrase.start]):
        if marks := re.findall(r"[,:=(≈]", text[word.end : position]):
            return str(marks[-1])
        if word.lower not in listed("skipped") and not (word.lower.endswith("ly") and len(word.lower) > 5):
            return word.lower
        position = word.start
    return ""


def _follows_echo(text: str, words: list[Word], phrase: Phrase, echo: Echo) -> bool:
    earlier = [word for word in words if word.end <= phrase.start and not word.is_function]
    return bool(earlier) and echo.has(earlier[-1]) and "," not in text[earlier[-1].end : phrase.start]


def _novelty(phrase: Phrase, echo: Echo) -> float:
    if phrase.value:
        return 0.0 if any(phrase.value.covers(value) for value in echo.values) else 1.0
    content = [word for word in phrase.words if not word.is_function] or list(phrase.words)
    if not all(map(echo.has, content)):
        return 1.0
    # Mexico City is the capital city of Mexico.
    is_new_name = phrase.kind == "name" and f" {' '.join(word.key for word in content)} " not in echo.keys
    return 0.5 if is_new_name and not is_unspaced(content[0].text) else 0.0
