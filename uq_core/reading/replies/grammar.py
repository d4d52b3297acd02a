"""A little grammar, without a parser: which words are verbs, and what a negation bears on."""

import re
from dataclasses import dataclass, replace

from uq_core.reading.amounts.values import Value, find_values
from uq_core.reading.asked.questions import Question
from uq_core.reading.language.vocabulary import listed
from uq_core.reading.language.words import Word, is_unspaced

_CONTRAST = re.compile(r"(?i)\b(?:rather than|instead of|as opposed to|unlike|(?:and|but) not)\b")
_NOT_A_DENIAL = re.compile(
    r"(?i)not (?:only|just|mistaken|exceed)|no (?:doubt|more than|less than|other than)|no\. ?\d"
    r"|non[ -]\w{4,20}ic"
)
_STRETCH_ENDS = re.compile(r",(?!\d)|[():]| (?=that |who |and (?:is|it|does|has))")


@dataclass(frozen=True)
class Echo:
    """The words of the question and of its wording, which a reply repeats without answering."""

    stems: frozenset[str]
    keys: str
    values: tuple[Value, ...]

    @classmethod
    def of(cls, *questions: Question) -> "Echo":
        words = [word for question in questions for word in question.words]
        values = [value for question in questions for value in question.values]
        operands = " ; ".join(re.findall(r"(?<![\d^])\d+", " ".join(value.code for value in values)))
        return cls(
            frozenset(word.stem for word in words),
            f" {' '.join(word.key for word in words if not word.is_function or word.text in 'AI')} ",
            (*values, *find_values(operands, "en")),
        )

    def has(self, word: Word) -> bool:
        return word.stem in self.stems or (is_unspaced(word.text) and word.key in self.keys.replace(" ", ""))

    def trim(self, word: Word) -> Word:
        """Where no space parts them, cuts the question's words off the answer: 首都東京 leaves 東京."""
        if not is_unspaced(word.text) or word.is_function or self.has(word):
            return word
        asked, size = self.keys.replace(" ", ""), len(word.text)
        head = next((n for n in range(min(size - 2, 20), 1, -1) if word.text[:n] in asked), 0)
        tail = next((n for n in range(min(size - head - 2, 20), 1, -1) if word.text[-n:] in asked), 0)
        kept = word.text[head : size - tail]
        return Word(kept, word.start + head, word.end - tail, kept, kept, kept, False, False)


def in_context(text: str, words: list[Word], echo: Echo, language: str) -> list[Word]:
    """Settles which words are grammar here: "A" in "vitamin A" is not, and an unlisted verb is."""
    if len(words) <= 2 and all(word.is_function or word.is_verb for word in words):
        return [
            replace(word, is_function=word.is_function and word is not words[-1], is_verb=False)
            for word in words
        ]
    marked: list[Word] = []
    for word, after in zip(words, [*words[1:], None], strict=True):
        previous = marked[-1] if marked and text[marked[-1].end : word.start] == " " else None
        following = after if after and text[word.end : after.start] in (" ", "-") else None
        if _is_part_of_name(word, previous, following, text, opens=not marked):
            word = replace(word, is_function=False, is_verb=False)
        elif language == "en" and not word.is_function and (word.text.islower() or not marked):
            word = replace(word, is_verb=_is_verb(word, previous, following, marked, echo, text))
        marked.append(word)
    return marked


def is_negation(word: Word, text: str, language: str) -> bool:
    if word.lower not in listed("negations", language) or _NOT_A_DENIAL.match(text, word.start):
        return False
    return not (text.startswith("-", word.end) or (word.start > 0 and word.text.istitle()))


def denied_spans(text: str, grammar: list[Word], language: str, words: list[Word]) -> list[tuple[int, int]]:
    """What a negation bears on: its stretch between commas, or only what follows "rather than"."""
    marks = [0, *(match.end() for match in _STRETCH_ENDS.finditer(text)), len(text)]
    spans = [
        (contrast.start(), next(mark for mark in marks if mark >= contrast.end()))
        for contrast in _CONTRAST.finditer(text)
    ]
    for word in grammar:
        if is_negation(word, text, language) and not any(start <= word.start < end for start, end in spans):
            start = max(mark for mark in marks if mark <= word.start)
            # "Canberra not Sydney"
            only_after = word.lower == "without" or _contrasts_names(word, words)
            spans.append(
                (word.start if only_after else start, next(mark for mark in marks if mark >= word.end))
            )
    return spans


def _contrasts_names(negation: Word, words: list[Word]) -> bool:
    at = words.index(negation)
    around = words[max(0, at - 1) : at + 2 : 2]
    return at > 0 and len(around) == 2 and all(word.is_capital and not word.is_function for word in around)


def _is_part_of_name(
    word: Word, previous: Word | None, following: Word | None, text: str, opens: bool
) -> bool:
    if not word.is_capital or (text.isupper() and len(word.text) > 2):
        return False
    after_name = previous is not None and previous.is_capital and not previous.is_function
    if word.text == "I":
        return after_name and not text.startswith("'", word.end)
    if not opens and not text[: word.start].endswith(": "):
        return word.text != "The" or after_name
    if word.text.isupper():
        is_blood_group = following is not None and following.plain in ("positive", "negative")
        return len(word.text) > 1 or is_blood_group or text.startswith((".", "-"), word.end)
    could_be_name = word.is_verb or word.lower in ("will", "may", "la", "el", "los", "las", "no")
    return (
        could_be_name and following is not None and following.is_capital and word.lower not in ("use", "take")
    )


def _is_verb(
    word: Word, previous: Word | None, following: Word | None, earlier: list[Word], echo: Echo, text: str
) -> bool:
    """Adverbs count as verbs here: neither is ever the answer."""
    before = previous.lower if previous else ""
    if before in ("a", "an", "the", "of"):
        return False
    is_adverb = (
        word.text.endswith("ly") and len(word.text) > 6 and not word.text.endswith(("fly", "ply", "bly"))
    )
    if not earlier:
        is_subject = following is not None and following.lower in listed("auxiliaries", "en")
        return (word.is_verb and not is_subject) or (is_adverb and text.startswith(",", word.end))
    if word.is_verb:
        # "The answer is lead."
        is_last = following is None and (not previous or before in listed("copulas", "en"))
        return not is_last or echo.has(word) or text.endswith(":")
    if previous is None and following and following.is_function and word.text.endswith(("ed", "ing")):
        return True  # ", shared by"
    if following is None or previous is None:
        return is_adverb and following is not None
    if is_adverb or before in listed("before_verbs", "en"):
        return True
    if word.text.endswith("ed") and (previous.is_capital or following.is_function):
        return True
    if previous.is_function or any(
        other.is_verb or other.lower in listed("auxiliaries", "en") for other in earlier
    ):
        return False
    after_name = (
        previous.is_capital and word.text.endswith("s") and (following.is_function or echo.has(following))
    )
    return (after_name and following.lower not in listed("auxiliaries", "en")) or (
        echo.has(previous) and not echo.has(word) and following.lower not in listed("auxiliaries", "en")
    )
