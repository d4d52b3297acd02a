"""Whether a reply gives one of the accepted answers.

Grading is more lenient than grouping. A person who marks a quiz looks for the accepted answer anywhere in the
reply and takes "Dave Lind" for "David Karl Lind", but not where it is denied, and not "Anna Lind".
"""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher

from uq_core.reading.amounts.values import Value, find_values
from uq_core.reading.asked.questions import Question, analyse_question
from uq_core.reading.language.markup import plain_text, without_reasoning
from uq_core.reading.language.vocabulary import leaning, listed, opposites
from uq_core.reading.language.words import Word, is_unspaced, split_words
from uq_core.reading.replies.answers import DECLINE, Answer, Term
from uq_core.reading.replies.clauses import stated_answer
from uq_core.reading.replies.comparing import could_be_same, covers
from uq_core.reading.replies.names import are_rivals, term_keys
from uq_core.reading.replies.paraphrases import find_paraphrases, settle_yes_or_no
from uq_core.reading.replies.short_answers import short_answer
from uq_core.reading.text_models import TextModels

_MAX_READ_IN_FULL = 12  # accepted answers; the rest are only looked for word by word
_ENOUGH_WORDS = 0.5
_SAME_SPELLING = 0.84
_DENIED = re.compile(
    r"(?i)(?:\bnot|n't|rather than|instead of|\bnicht|\bpas) (?:(?:the|an?|in|by) )?(?!only|just)"
    r"(?:(?-i:[A-Z\d][\w'-]{0,20} ?){1,4}|\w{1,20}(?=[,.;]|$))"
)
# Text copied from a page loses the spaces around its links, and keeps its footnote numbers.
_GLUED = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z]|\d)|(?<=\d)(?=[A-Za-z]{3})")
_FOOTNOTED_YEAR = re.compile(r"\b((?:1\d|20)\d\d)[1-5]{1,3}(?=[.,] |\.$)")


def matches_gold(question: str, answer: str, gold: Sequence[str], models: TextModels | None) -> bool:
    """`answer` is a whole reply. For multiple choice, `gold` holds a letter or an option's text."""
    asked = analyse_question(question)
    if (given := short_answer(answer, asked)) is None:
        return False
    golds = list({text.casefold(): plain_text(text).text for text in gold}.values())
    is_closed = bool(asked.choices or asked.alternatives or asked.kind == "yes or no")
    if not is_closed and _Reply(answer, asked, given).gives_any(golds):
        return True
    wanted = [found for text in golds[:_MAX_READ_IN_FULL] if (found := short_answer(text, asked))]
    if models:
        given, *wanted = settle_yes_or_no([given, *wanted], asked, models)
    if any(covers(one, given, asked) or covers(given, one, asked) for one in wanted):
        return True
    if given == DECLINE or (given.form == "pick" and any(one.form == "pick" for one in wanted)):
        return False
    if is_closed and not asked.choices and _Reply(answer, asked, given).gives_any(golds):
        return True
    sentences = [
        (one, given) for one in wanted if one.form == "statement" and could_be_same(one, given, asked)
    ]
    return bool(models and any(find_paraphrases(sentences, asked, models)))


class _Reply:
    """The words and values that a reply asserts."""

    def __init__(self, reply: str, question: Question, given: Answer) -> None:
        plain = plain_text(without_reasoning(reply))
        is_final = plain.boxed or "final answer" in plain.text.lower()
        text = (stated_answer(plain) if is_final else None) or plain.text
        self._question = question
        self._asked = {word.stem for word in question.words}
        self._is_negated = given.is_negated
        self._terms = [item for item in given.items if isinstance(item, Term)]
        self._whole = _GLUED.sub(" ", _FOOTNOTED_YEAR.sub(r"\1", text) if question.kind == "time" else text)
        self._text = _DENIED.sub(";", self._whole)
        self._words = split_words(self._text, question.language)
        # After working, only the result counts.
        results = [item for item in given.items if isinstance(item, Value)]
        shows_working = results and ((question.kind == "amount" and "=" in text) or len(question.values) > 1)
        self._values = results if shows_working else find_values(self._text, question.language)

    def gives_any(self, golds: Sequence[str]) -> bool:
        return any(map(self._gives, golds))

    def _gives(self, gold: str) -> bool:
        language, wants_value = self._question.language, self._question.kind in ("amount", "time")
        every = split_words(gold, language)
        if any(word.lower in listed("negations", language) for word in every):
            if re.search(rf"(?i)(?<!\w){re.escape(gold.rstrip('.'))}(?!\w)", self._whole):
                return True
            if not self._is_negated and not gold.istitle():
                return False
        words = [word for word in every if not word.is_function or word.text.isupper()] or every
        values = [
            value
            for value in find_values(gold, language)
            if wants_value or not value.is_spelled or value.end - value.start >= len(gold) - 1
        ]
        is_only_values = all(any(value.start <= word.start < value.end for value in values) for word in words)
        if values and (wants_value or is_only_values):
            return any(self._has_value(value) for value in values)
        joined = "".join(word.plain for word in every)
        if self._spells(joined) or (is_unspaced(gold) and gold in self._text):
            return True
        new = [word for word in words if word.stem not in self._asked] or words
        missing = [word for word in new if not self._places(word)]
        if not new or len(missing) > len(new) * (1 - _ENOUGH_WORDS):
            return False
        wanted = Term(term_keys(every))
        if missing and any(are_rivals(term, wanted, self._question) for term in self._terms):
            return False
        return not any(self._is_replaced(word, words) for word in missing)

    def _has_value(self, wanted: Value) -> bool:
        """A year will do for a whole date, unless the question asks for the day."""
        plain = [
            Value(value.points, value.code, is_rough=value.is_rough) for value in (wanted, *self._values)
        ]
        lenient = not self._question.wants_day
        return any(
            (plain[0].covers(other) or (lenient and other.covers(plain[0])))
            and not (wanted.rates and full.rates and wanted.rates != full.rates)
            for other, full in zip(plain[1:], self._values, strict=True)
        )

    def _spells(self, joined: str) -> bool:
        """Whether whole words in a row spell it, as "Wal Mart" spells "walmart"."""
        plains = [word.plain for word in self._words]
        return len(joined) > 3 and any(
            "".join(plains[start : start + size]) == joined
            for start, plain in enumerate(plains)
            if joined.startswith(plain)
            for size in range(1, 9)
        )

    def _places(self, wanted: Word) -> list[int]:
        return [
            index
            for index, word in enumerate(self._words)
            if (
                word.text == wanted.text
                if len(wanted.text) == 1
                else word.stem == wanted.stem or word.key == wanted.key
            )
            or _is_respelled(word.plain, wanted.plain)
        ]

    def _is_replaced(self, missing: Word, words: list[Word]) -> bool:
        """Whether the reply has a rival in this word's place: "South Korea" for "North Korea"."""
        at = words.index(missing)
        own = {place for word in words for place in self._places(word)}
        for side in (-1, 1):
            places = self._places(words[at + side]) if 0 <= at + side < len(words) else []
            rivals = [
                self._rival(place, place - side, missing) and place - side not in own for place in places
            ]
            if rivals and all(rivals):
                return True
        return False

    def _rival(self, place: int, beside: int, missing: Word) -> bool:
        if not 0 <= beside < len(self._words):
            return False
        other, (left, right) = self._words[beside], sorted((place, beside))
        if other.is_function or self._text[self._words[left].end : self._words[right].start] != " ":
            return False
        if leaning(missing.plain) and other.plain in opposites()[missing.plain]:
            return True
        if missing.text.isdigit() or re.fullmatch("[IVX]{1,4}", missing.text):
            return other.text.isdigit() == missing.text.isdigit() and bool(
                re.fullmatch(r"\d+|[IVX]{1,4}", other.text)
            )
        is_title = other.plain in listed("titles", "en") or missing.plain in listed("titles", "en")
        are_names = self._question.kind == "person" and other.is_capital and missing.is_capital
        return are_names and not is_title and other.plain[0] != missing.plain[0]


def _is_respelled(word: str, wanted: str) -> bool:
    """Lists of accepted answers are full of variant spellings. Austria is two letters short of Australia."""
    if len(wanted) < 6 or word[:2] != wanted[:2] or abs(len(word) - len(wanted)) > 1 or not wanted.isalpha():
        return False
    return SequenceMatcher(None, word, wanted).ratio() >= _SAME_SPELLING
