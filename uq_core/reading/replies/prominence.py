"""Ranks the phrases of a reply by how likely each is to be its answer."""

import re
from dataclasses import dataclass

from uq_core.reading.asked.questions import Kind
from uq_core.reading.language.vocabulary import listed
from uq_core.reading.language.words import split_words
from uq_core.reading.replies.clauses import Clause
from uq_core.reading.replies.names import is_country
from uq_core.reading.replies.phrases import Context, Phrase

GOOD_FIT = 3.0  # a phrase of the sort that the question asks for
_NATIONALITY = re.compile(
    r"[A-Z][a-z]{2,14}(?:ese|ish|[ie]an|can)|French|Dutch|Greek|Swiss|German|Roman|Czech|Welsh|Thai"
    r"|Soviet|Israeli"
)

ReadClause = tuple[Clause, list[Phrase]]


@dataclass(frozen=True)
class Candidate:
    score: float
    fit: float  # how well its sort suits the question
    overlap: float  # how squarely its clause addresses the question, from 0 to 1
    clause: Clause
    phrases: list[Phrase]
    phrase: Phrase


def best_candidate(
    read: list[ReadClause], kind: Kind, context: Context, taken: Phrase | None = None
) -> Candidate | None:
    candidates = []
    answer_is_last = kind == "amount" and _shows_working(read, context)
    for order, (clause, phrases) in enumerate(read):
        overlap = _overlap(clause, phrases, context)
        lateness = 0.8 * min(clause.sentence - read[0][0].sentence, 3) + 0.1 * order
        standing = (4.0 * order if answer_is_last else -lateness) + 2 * overlap
        standing += 3 * clause.concludes - 2.5 * clause.is_aside + 0.5 * clause.is_hedged
        for index, phrase in enumerate(phrases):
            fit = _fit(phrase, kind, context)
            # A number from the question may be the answer too, as when five apples stay five.
            is_result = (kind == "amount" and fit >= GOOD_FIT) or (
                phrase.before in ("is", "=") and phrase is phrases[-1]
            )
            may_repeat = (phrase.value and is_result) or len(phrases) == len(read) == 1
            may_repeat = may_repeat or _ends_on_its_own_subject(phrase, phrases)
            if phrase is not taken and (phrase.novelty or may_repeat):
                score = standing + fit + _prominence(clause.text, phrases, index, kind, context)
                candidates.append(Candidate(score, fit, overlap, clause, phrases, phrase))
    return max(candidates, key=lambda candidate: candidate.score, default=None)


def _ends_on_its_own_subject(phrase: Phrase, phrases: list[Phrase]) -> bool:
    """As in "Brazil nuts come from Brazil", where a word of the question is the answer."""
    earlier = {word.key for other in phrases[:-1] for word in other.words}
    is_last_name = phrase is phrases[-1] and phrase.kind in ("name", "quote")
    return is_last_name and any(word.key in earlier for word in phrase.words)


def _shows_working(read: list[ReadClause], context: Context) -> bool:
    """Whether the reply works towards its answer, and doesn't give it first."""
    if not read or any(bold[:1].isdigit() and bold in read[0][0].text for bold in context.bold):
        return False
    first, phrases = read[0]
    new = [phrase for phrase in phrases if phrase.value and phrase.novelty]
    leads_with_it = len(new) == 1 and not re.search(r"[=+×*]|(?i:first|after|step|start)", first.text)
    has_sums = any(re.search(r"\d[a-z)]? ?[=≈]", clause.text) for clause, _ in read)
    return not leads_with_it and (has_sums or len(context.echo.values) > 1)


def _overlap(clause: Clause, phrases: list[Phrase], context: Context) -> float:
    words = split_words(clause.text, context.language)
    if phrases and all(phrase.novelty for phrase in phrases):
        outside = [
            word for word in words if not any(phrase.start <= word.start < phrase.end for phrase in phrases)
        ]
        if len(phrases) == 1 and (clause.is_hedged or not any(word.is_verb for word in outside)):
            return 1.0  # nothing but an answer
        if not any(word.is_verb or word.lower in listed("auxiliaries", "en") for word in outside):
            return 0.7
    asked = {word.stem for word in context.question.words if not word.is_function}
    return min(1.0, len(asked & {word.stem for word in words}) / max(1, min(len(asked), 6)))


def _fit(phrase: Phrase, kind: Kind, context: Context) -> float:
    if phrase.value:
        return _value_fit(phrase, kind)
    if context.question.wants_country and is_country(phrase.words, context.language):
        return 5.0
    if kind in ("person", "place"):
        return {"name": 3.5, "quote": 2.5, "noun": 1.0}[phrase.kind]
    if kind in ("time", "amount"):
        return 1.0
    # German capitals, and those that open a sentence, mark no name.
    is_marked = (
        phrase.kind == "name" and context.language != "de" and (phrase.start > 0 or len(phrase.words) > 1)
    )
    return 2.5 if phrase.kind == "quote" else 2.0 if is_marked else 1.2


def _value_fit(phrase: Phrase, kind: Kind) -> float:
    value = phrase.value
    assert value
    is_year = value.could_be_year and (kind == "time" or phrase.before in ("in", "since", "of", "from", "("))
    is_time = value.is_date or is_year or value.unit in ("CENTURY", "DECADE")
    if kind == "time":
        if is_time or value.is_spelled:
            return 5.0 if is_time else 0.0
        is_duration = value.unit in ("year", "month", "week", "day", "hour", "minute")
        return GOOD_FIT if is_duration or (phrase.before == "in" and not value.unit) else 1.5
    if kind == "amount":
        return 0.5 if is_time or value.is_ordinal else 5.0
    if kind in ("person", "place"):
        return -1.0
    return 0.5 if is_time else 2.5 if value.code else 1.5


def _prominence(text: str, phrases: list[Phrase], index: int, kind: Kind, context: Context) -> float:
    """How much the phrase's place in its clause marks it as the answer."""
    phrase = phrases[index]
    following = phrases[index + 1] if index + 1 < len(phrases) else None
    first = index
    while first and text[phrases[first - 1].end : phrases[first].start] in (" ", ' "'):
        first -= 1  # "by Portuguese explorer Dias" puts Dias after "by"
    score = _role(phrases[first], phrases[index + 1 :], kind, context)
    score += 0.6 * phrases[first].follows_echo - 0.15 * sum(other.novelty > 0 for other in phrases[:index])
    score -= 2.0 * phrase.in_brackets + 4.0 * phrase.is_denied + 2.5 * (1 - phrase.novelty)
    score += 2.0 * any(text[phrase.start : phrase.end] in bold and len(bold) < 60 for bold in context.bold)
    gap = text[phrase.end : following.start] if following else None
    touches_next = gap in (" ", "-", "", ' "')
    if phrase.value:
        return score + (1.0 if following and touches_next and not following.novelty else 0.0)
    is_nationality = phrase.kind == "name" and bool(_NATIONALITY.fullmatch(phrase.words[-1].text))
    if following and following.novelty and not following.value:
        describes_next = touches_next and (following.kind != "noun" or is_nationality)
        score -= 1.5 * (
            describes_next or gap in ("'s ", "的", "の") or phrase.words[-1].key in listed("containers", "en")
        )
    elif len(phrase.words) == 1 and phrase.words[0].key in listed("containers", "en"):
        score -= 1.5 * any(other.novelty and not other.is_denied for other in phrases[index + 1 :])
    return score - 1.5 * (is_nationality and len(phrase.words) == 1 and kind in ("person", "place"))


def _role(phrase: Phrase, later: list[Phrase], kind: Kind, context: Context) -> float:
    """A result, a complement and a subject are likelier answers than what follows a preposition."""
    before, language = phrase.before, context.language
    if before in ("=", "≈"):
        return 1.0 if any(other.before in ("=", "≈") and not other.in_brackets for other in later) else 4.0
    if before in ("called", "named"):
        return 1.8
    if before in listed("copulas", language) or before == ":":
        return 1.2
    if not before:
        rest = [word for other in later for word in other.words]
        is_name = phrase.kind == "name" and not phrase.words[-1].text.endswith("ians")
        return 1.5 if not rest or is_name or any(map(context.echo.has, rest)) else 0.3
    if before not in listed("prepositions", language) or kind == "amount":
        return 0.0
    if kind in ("place", "time"):
        return -0.6 if before in ("of", "for", "with", "than", "like", "after", "before") else 0.8
    is_asked_for = any(
        word.lower == before for word in context.question.words[-1:] + context.question.words[:1]
    )
    return 0.8 if is_asked_for else -0.6
