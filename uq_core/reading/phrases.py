"""Cuts a clause into the phrases that could be its answer: names, noun phrases and values."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from uq_core.reading.questions import Question
from uq_core.reading.values import Value, find_values
from uq_core.reading.vocabulary import listed
from uq_core.reading.words import Word, is_unspaced, split_words

PARTICLES = frozenset("van von der den de del della di da do dos du la le el al bin ibn ter y".split())  # noqa: SIM905
_QUOTED = re.compile(r"(?<![\w\"])\"([^\"]{1,80})\"|(?<![\w'])'([^'\s][^']{0,60})'(?!\w)")
_BRACKETS = re.compile(r"\([^()]{0,200}\)")
_CONTRAST = re.compile(r"(?i)\b(?:rather than|instead of|as opposed to|unlike|(?:and|but) not)\b")
_NOT_A_DENIAL = re.compile(
    r"(?i)not (?:only|just|mistaken)|no (?:doubt|more than|less than|other than)|no\. ?\d|none other"
)
_PERIOD_WORD = re.compile(r"[A-Z]|Mr|Mrs|Ms|Dr|St|Mt|Jr|Sr|Prof|vs?|No|Gen|Lt|Rev|[А-Я]")


@dataclass(frozen=True)
class Phrase:
    start: int
    end: int
    kind: Literal["name", "quote", "noun", "value"]
    words: tuple[Word, ...]
    value: Value | None = None
    before: str = ""  # the function word or mark before it, articles aside
    novelty: float = 1.0  # 0 if it only repeats the question, 0.5 if it rearranges the question's words
    in_brackets: bool = False
    is_denied: bool = False


@dataclass(frozen=True)
class Echo:
    """The words of the question and of its wording, which a reply repeats without answering."""

    stems: frozenset[str]
    keys: str
    values: tuple[Value, ...]

    @classmethod
    def of(cls, *questions: Question) -> "Echo":
        words = [word for question in questions for word in question.words]
        return cls(
            frozenset(word.stem for word in words),
            f" {' '.join(word.key for word in words if not word.is_function or len(word.text) == 1)} ",
            tuple(value for question in questions for value in question.values),
        )

    def has(self, word: Word) -> bool:
        return word.stem in self.stems or (is_unspaced(word.text) and word.key in self.keys.replace(" ", ""))


def find_phrases(text: str, question: Question, echo: Echo, language: str) -> list[Phrase]:
    words = _without_echoed_edges(split_words(text, language), echo, language)
    if not words:
        return []
    phrases = _quotes(text, words)
    phrases += _values(text, words, phrases, question, language)
    words = _marked(text, words, phrases, echo, language)
    phrases = _with_numbers(
        text, sorted(phrases + _runs(text, words, phrases, echo, language), key=lambda p: p.start), question
    )
    brackets = [match.span() for match in _BRACKETS.finditer(text) if match.start()]
    denied = _denied_spans(text, words, phrases, language)
    return [
        replace(
            phrase,
            before=_before(text, words, phrase),
            novelty=_novelty(phrase, echo),
            in_brackets=any(start < phrase.start < end for start, end in brackets),
            is_denied=any(start <= phrase.start < end for start, end in denied),
        )
        for phrase in phrases
    ]


def is_negation(word: Word, text: str, language: str) -> bool:
    if word.lower not in listed("negations", language) or _NOT_A_DENIAL.match(text, word.start):
        return False
    return not (text.startswith("-", word.end) or (word.start > 0 and word.text.istitle()))


def _inside(start: int, end: int, phrases: list[Phrase]) -> bool:
    return any(start < phrase.end and phrase.start < end for phrase in phrases)


def _between(words: list[Word], start: int, end: int) -> tuple[Word, ...]:
    return tuple(word for word in words if word.start < end and start < word.end)


def _without_echoed_edges(words: list[Word], echo: Echo, language: str) -> list[Word]:
    """Where no space parts them, cuts the question's words off the answer: 首都東京 leaves 東京."""
    asked, trimmed = echo.keys.replace(" ", ""), []
    for word in words:
        if is_unspaced(word.text) and not word.is_function and word.key not in asked:
            size = len(word.text)
            head = next((n for n in range(size - 2, 1, -1) if word.text[:n] in asked), 0)
            tail = next((n for n in range(size - head - 2, 1, -1) if word.text[-n:] in asked), 0)
            kept = word.text[head : size - tail]
            word = replace(
                word, text=kept, start=word.start + head, end=word.end - tail, plain=kept, key=kept, stem=kept
            )
        trimmed.append(word)
    return trimmed


def _quotes(text: str, words: list[Word]) -> list[Phrase]:
    quotes = []
    for match in _QUOTED.finditer(text):
        inner = _between(words, *match.span(match.lastindex or 1))
        if inner and not all(word.text.isdigit() for word in inner):
            quotes.append(Phrase(inner[0].start, inner[-1].end, "quote", inner))
    return quotes


def _values(
    text: str, words: list[Word], quotes: list[Phrase], question: Question, language: str
) -> list[Phrase]:
    found = []
    for value in find_values(text, language):
        inner = _between(words, value.start, value.end)
        glued = inner and inner[-1].end > value.end and not is_unspaced(inner[-1].text)
        if glued or _inside(value.start, value.end, quotes):
            continue
        following = next((word for word in words if word.start >= value.end), None)
        next_to_word = following is not None and text[value.end : following.start] in ("", " ", "-")
        if value.is_spelled and not value.unit and not {"amount", "time"} & set(question.kinds):
            # "One Direction", "the Second World War" and "one of them" hold no amounts.
            in_name = value.start > 0 and text[value.start].isupper()
            if in_name or (
                next_to_word
                and following
                and (following.is_capital or value.is_ordinal or inner[0].plain == "one")
            ):
                continue
        if value.is_spelled and text[value.start : value.end + 3].lower() == "one of":
            continue
        found.append(Phrase(value.start, value.end, "value", inner, value))
    return found


def _marked(text: str, words: list[Word], taken: list[Phrase], echo: Echo, language: str) -> list[Word]:
    """Settles which words are grammar here: "A" in "vitamin A" is not, and an unlisted verb is."""
    if all(word.is_function or word.is_verb for word in words) and len(words) <= 2:
        return [
            replace(word, is_function=word.is_function and len(words) > 1 and word is words[0], is_verb=False)
            for word in words
        ]
    marked: list[Word] = []
    has_verb = any(word.is_verb or word.lower in listed("copulas", language) for word in words)
    for index, word in enumerate(words):
        previous = marked[-1] if marked and text[marked[-1].end : word.start] == " " else None
        following = (
            words[index + 1]
            if index + 1 < len(words) and text[word.end : words[index + 1].start] in (" ", "-")
            else None
        )
        if _is_part_of_name(word, previous, following, index, text):
            word = replace(word, is_function=False, is_verb=False)
        elif language == "en" and word.text.islower() and not word.is_function:
            after_article = previous is not None and previous.lower in ("a", "an", "the", "of")
            ends_clause = following is None and (
                previous is None or previous.lower in listed("copulas", "en")
            )
            if word.is_verb and (
                after_article or (ends_clause and not echo.has(word) and not text.endswith(":"))
            ):
                word = replace(word, is_verb=False)
            elif (
                following
                and not after_article
                and _looks_like_verb(word, previous, following, echo, has_verb)
            ):
                word, has_verb = replace(word, is_verb=True), True
        marked.append(word)
    return marked


def _is_part_of_name(
    word: Word, previous: Word | None, following: Word | None, index: int, text: str
) -> bool:
    if not word.is_capital or (text.isupper() and len(word.text) > 2) or text[: word.start].endswith(": "):
        return False
    if word.text == "I":
        return (
            previous is not None
            and previous.is_capital
            and not previous.is_function
            and not text.startswith("'", word.end)
        )
    if index == 0:
        return (
            (word.text.isupper() and len(word.text) > 1)
            or (
                word.lower in ("will", "may", "la", "el", "los", "las", "no") + (word.lower,) * word.is_verb
                and following is not None
                and following.is_capital
            )
            or text.startswith((".", "-"), word.end)
            and len(word.text) == 1
        )
    return word.text != "The" or (previous is not None and previous.is_capital)


def _looks_like_verb(word: Word, previous: Word | None, following: Word, echo: Echo, has_verb: bool) -> bool:
    if word.text.endswith("ly") and len(word.text) > 6 and not word.text.endswith(("fly", "ply", "bly")):
        return True
    if previous is None:
        return False
    if previous.lower in (
        "it",
        "they",
        "he",
        "she",
        "we",
        "you",
        "can",
        "will",
        "would",
        "should",
        "must",
        "who",
        "which",
    ):
        return True
    if word.text.endswith("ed") and (previous.is_capital or following.is_function):
        return True
    after_subject = not previous.is_function and (
        echo.has(previous) or (previous.is_capital and following.is_function)
    )
    return after_subject and not has_verb and not echo.has(word)


def _runs(text: str, words: list[Word], taken: list[Phrase], echo: Echo, language: str) -> list[Phrase]:
    free = [word for word in words if not _inside(word.start, word.end, taken)]
    runs: list[list[Word]] = []
    pending: list[Word] = []
    for word in free:
        last = (pending or (runs[-1] if runs else [None]))[-1]
        touches = last is not None and _touches(text, last, word)
        if word.is_function or word.is_verb or word.text in PARTICLES:
            pending = [*pending, word] if touches else [word, word, word]
            continue
        if runs and touches and _continues(runs[-1], pending, word, echo, language):
            runs[-1] += [*pending, word]
        else:
            runs.append([word])
        pending = []
    return [
        Phrase(run[0].start, run[-1].end, "name" if _is_name(run, language) else "noun", tuple(run))
        for run in runs
    ]


def _touches(text: str, left: Word, right: Word) -> bool:
    gap = text[left.end : right.start]
    if gap in (". ", "."):
        return bool(_PERIOD_WORD.fullmatch(left.text))
    return gap in ("", " ", "-", "–", "'", "' ", "・", "·", "/") or (
        gap == ", " and right.plain in ("jr", "sr", "inc")
    )


def _is_name(run: list[Word], language: str) -> bool:
    return (
        run[-1].is_capital or is_unspaced(run[-1].text) or run[-1].text[0].lower() == run[-1].text[0].upper()
    )


def _continues(run: list[Word], links: list[Word], word: Word, echo: Echo, language: str) -> bool:
    last, spelled = run[-1], [link.lower for link in links]
    if links:
        if last.is_capital and word.is_capital:
            if spelled == ["s"]:
                return not all(map(echo.has, run))
            joins = (
                set(spelled) <= PARTICLES | listed("name_links", language) | {"d", "l"} and len(links) <= 2
            )
            # "Neil Armstrong of the United States" is a name and a place; "Joan of Arc" is one name.
            return joins and not (
                "of" in spelled
                and len(run) > 1
                and not word.key.startswith("americ")
                and last.key not in ("republic", "kingdom")
            )
        is_container = last.key in listed("containers", language)
        return (
            spelled in (["of"], ["of", "the"], ["s"], ["de"], ["di"])
            and not is_container
            and not echo.has(word)
            and not all(map(echo.has, run))
        )
    if last.is_capital == word.is_capital or is_unspaced(word.text):
        return True
    if word.is_capital:  # "vitamin C", but not "explorer Dias"
        return len(word.text) == 1 or not word.text.isalpha() or last.text in ("pH", "de")
    return (
        last.start == 0 and len(run) == 1 or len(last.text) == 1 or last.text.isupper() and not echo.has(word)
    )


def _with_numbers(text: str, phrases: list[Phrase], question: Question) -> list[Phrase]:
    """Joins a number to the name that it is part of: "Apollo 11", "type 2 diabetes", "14th Amendment"."""
    joined: list[Phrase] = []
    for phrase in phrases:
        last = joined[-1] if joined else None
        if last and text[last.end : phrase.start] in (" ", "-") and _are_one(text, last, phrase, question):
            kind: Literal["name", "noun"] = "name" if "name" in (last.kind, phrase.kind) else "noun"
            joined[-1] = Phrase(last.start, phrase.end, kind, last.words + phrase.words)
        else:
            joined.append(phrase)
    return joined


def _are_one(text: str, left: Phrase, right: Phrase, question: Question) -> bool:
    if {"amount", "time"} & set(question.kinds) or "quote" in (left.kind, right.kind):
        return False
    if right.value and not left.value:
        is_label = left.kind == "name" or left.words[-1].key in (
            "type",
            "chapter",
            "section",
            "article",
            "group",
            "stage",
            "version",
            "chromosome",
            "carbon",
            "uranium",
        )
        return (
            (is_label or text[left.end] == "-")
            and not right.value.unit
            and not right.value.is_spelled
            and not (right.value.is_date and ":" not in text[right.start : right.end])
        )
    if left.value and not right.value:
        return left.value.is_ordinal or (
            right.kind == "name"
            and not left.value.unit
            and not left.value.could_be_year
            and not left.value.is_date
            and question.language != "de"
            and not left.value.code
        )
    return (
        not left.value
        and left.words[-1].text.isdigit()
        and right.kind == "noun"
        and left.words[0].key == "type"
    )


def _denied_spans(
    text: str, words: list[Word], phrases: list[Phrase], language: str
) -> list[tuple[int, int]]:
    """What a negation bears on: its stretch between commas, or only what follows "rather than"."""
    spans = []
    marks = [
        0,
        *(
            match.end()
            for match in re.finditer(r",(?!\d)|[():]| (?=that |who |and (?:is|it|does|has))", text)
        ),
        len(text),
    ]
    for contrast in _CONTRAST.finditer(text):
        spans.append((contrast.start(), next(mark for mark in marks if mark >= contrast.end())))
    for word in words:
        if (
            is_negation(word, text, language)
            and not _inside(word.start, word.end, phrases)
            and not any(start <= word.start < end for start, end in spans)
        ):
            start = max(mark for mark in marks if mark <= word.start)
            spans.append(
                (
                    word.start if word.lower == "without" else start,
                    next(mark for mark in marks if mark >= word.end),
                )
            )
    return spans


def _before(text: str, words: list[Word], phrase: Phrase) -> str:
    position = phrase.start
    for word in reversed([word for word in words if word.end <= phrase.start]):
        if mark := re.search(r"[,:=(≈]", text[word.end : position]):
            return mark[0]
        is_skipped = word.lower in (
            "a",
            "an",
            "the",
            "about",
            "around",
            "approximately",
            "probably",
            "likely",
            "der",
            "die",
            "das",
            "le",
            "la",
            "el",
            "il",
        )
        if not is_skipped and not word.lower.endswith("ly"):
            return word.lower if word.is_function or word.is_verb else "…"
        position = word.start
    return ""


def _novelty(phrase: Phrase, echo: Echo) -> float:
    if phrase.value:
        return 0.0 if any(phrase.value.covers(value) for value in echo.values) else 1.0
    content = [word for word in phrase.words if not word.is_function] or list(phrase.words)
    if not all(map(echo.has, content)):
        return 1.0
    keys = " ".join(
        word.key
        for word in phrase.words
        if word.lower not in ("of", "the") and not (word.is_function and len(word.text) > 1)
    )
    return 0.5 if phrase.kind == "name" and len(content) > 1 and f" {keys} " not in echo.keys else 0.0
