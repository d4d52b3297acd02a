"""Tells whether a new wording still asks the same question. It uses no model, and so reads only words."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from uq_core.reading.asked.questions import analyse_question
from uq_core.reading.language.key_words import key_words
from uq_core.reading.language.languages import guess_language, language_counts, script_of
from uq_core.reading.language.markup import plain_text
from uq_core.reading.language.vocabulary import listed
from uq_core.reading.language.words import Word, is_unspaced, split_words
from uq_core.reading.rewordings.asking import asks, could_ask_for, kind_asked, scale_asked
from uq_core.reading.rewordings.changed_numbers import changed_number
from uq_core.reading.rewordings.proper_names import find_names, is_kept, is_new, lost_lower_case_name, spelled
from uq_core.reading.rewordings.reversals import (
    asks_for_the_other_role,
    negations,
    opposite_words,
    swapped_words,
)
from uq_core.reading.rewordings.tidying import tidy_wording

__all__ = ["find_drift", "tidy_wording"]

_BELONGING = re.compile(r"\bthe (\w{2,20}) of (?:the )?(\w{2,20}(?: \w{2,20}){0,2}?)(?=\W*$| in |,)")
_CHATTER = re.compile(
    r"(?i)\b(?:i(?:'m| am) (?:sorry|unable|not sure|an ai)|as an ai|i (?:cannot|can't|don't know)"
    r"|the answer is|answer ?:"
    r"|re-?(?:writ|word|phras)\w+|paraphras\w+|synonyms?|how (?:can|may) i (?:help|assist)"
    r"|(?:original|new|your) question"
    r"|what do you mean|provide (?:more|the) (?:context|details|question))"
)
_MARKED = re.compile(
    r"(?i)\b(?:first|last|largest|biggest|smallest|highest|lowest|tallest|longest|shortest|oldest|youngest"
    r"|fastest|least"
    r"|maximum|minimum)\b(?! name| time (?:i|you))"
)
_STANDS_FOR_MARKED = re.compile(
    r"(?i)\b(?:\w{2,20}est|most|least|first|1st|last|final\w*|recent\w*|initial\w*|origin\w*|debut\w*"
    r"|premiere\w*|inaugura\w+|pioneer\w*|best|earlier|later|older|younger|before"
    r"|record|top|leading|maxim\w+|minim\w+|limit|than|begin|began|start\w*|introduc\w+|opening|previous\w*"
    r"|prior|past|maiden|peak|end\w*|conclu\w+)\b"
)
_UNFINISHED = re.compile(r"(?:[^\W_]|_|\.\.\.|…|:|,)$")


@dataclass(frozen=True)
class _Pair:
    question: str
    wording: str
    language: str
    old: Sequence[Word]
    new: Sequence[Word]
    may_add_context: bool
    answers: Sequence[str]


def find_drift(
    question: str, wording: str, *, may_add_context: bool, answers: Sequence[str] = ()
) -> str | None:
    """None if the wording still asks the question, or else one plain sentence on what changed."""
    question, wording = plain_text(question).text, plain_text(wording).text
    if wording == question:
        return None
    if not any(map(str.isalnum, wording)):
        return "It is empty."
    if not any(map(str.isalnum, question)):
        return "It asks about something else."
    language = guess_language(question) or guess_language(wording) or "en"
    old, new = split_words(question, language), split_words(wording, language)
    pair = _Pair(question, wording, language, old, new, may_add_context, answers)
    return next((reason for check in _CHECKS if (reason := check(pair))), None)


def _language(pair: _Pair) -> str | None:
    before, after = guess_language(pair.question), guess_language(pair.wording)
    if script_of(pair.question) != script_of(pair.wording):
        changed = len(pair.old) > 1 and any(word.text.isalpha() for word in pair.old)
    elif script_of(pair.question) != "LATIN":
        changed = before != after
    else:
        ours, theirs = language_counts(pair.question), language_counts(pair.wording)
        likely = [language for language, count in ours.items() if count == max(ours.values())]
        if not max(ours.values()):
            # Search words have no little words, and neither has a language that is not listed.
            changed = after == "en" and not pair.question.isascii() and _share_kept(pair) < 0.5
        else:
            changed = max(theirs.values()) > max(theirs[language] for language in likely) + (before is None)
    return "It is in another language." if changed else None


def _chatter(pair: _Pair) -> str | None:
    if _CHATTER.search(pair.wording) and not _CHATTER.search(pair.question):
        return "It is a remark, not the question."
    if asks(pair.question, pair.language) and not asks(pair.wording, pair.language):
        is_blank = re.search(r"(?:__|\.\.\.|:|\b(?:is|was|are|by|called|in))\W?$", pair.wording)
        if (
            not is_blank
            and (pair.language == "en" or "?" in pair.question)
            and not is_unspaced(pair.wording[-2:])
        ):
            return "It is no longer a question."
    elif _UNFINISHED.search(pair.question) and not asks(pair.question, pair.language):
        is_finished = pair.wording.endswith(".") and not _UNFINISHED.search(pair.wording)
        if is_finished and not asks(pair.wording, pair.language) and not pair.new[-1].is_function:
            return "It finishes the sentence instead of asking."
    marks = len(re.findall("[?？]", pair.wording))
    if marks > max(1, len(re.findall("[?？]", pair.question))):
        return "It asks more than one question."
    goes_on = re.compile(r"[?？]\s{1,3}\w")
    if goes_on.search(pair.wording) and not goes_on.search(pair.question) and not pair.may_add_context:
        return "It goes on after the question."
    return None


def _given_away(pair: _Pair) -> str | None:
    asked, said = (set(key_words(text, pair.language)) for text in (pair.question, pair.wording))
    vague = listed("titles", pair.language) | listed("generic", pair.language)
    for answer in pair.answers:
        answer = plain_text(answer).text
        telling = set(key_words(answer, pair.language)) - asked
        words = [word for word in split_words(answer, pair.language) if word.stem in telling]
        exact = {
            word.stem
            for word in words
            if word.lower not in vague and (word.text[0].isdigit() or (word.is_capital and word.start > 0))
        }
        if (telling and telling <= said) or (len(telling) <= 4 and pair.language != "de" and exact & said):
            return "It gives an answer away."
    return None


def _new_choice(pair: _Pair) -> str | None:
    question, joins = analyse_question(pair.question), listed("or", pair.language)
    is_plain = question.kind == "yes or no" and not any(word.lower in joins for word in pair.old)
    if is_plain and analyse_question(pair.wording).alternatives:
        return "It turns a yes-or-no question into a choice."
    return None


def _turned_belonging(pair: _Pair) -> str | None:
    """As when "the capital of Peru" becomes "what is Peru the capital of?"."""
    question, wording = pair.question.lower(), pair.wording.lower()
    for part, whole in _BELONGING.findall(question)[:5]:
        turned = re.compile(rf"\b{whole}(?: is| was| as)? the {part} of\b(?! (?:the )?{whole})")
        if turned.search(wording) and not turned.search(question):
            return "It swaps what belongs to what."
    return None


def _numbers(pair: _Pair) -> str | None:
    return changed_number(pair.question, pair.wording, pair.language, may_add=pair.may_add_context)


def _names(pair: _Pair) -> str | None:
    for name in find_names(pair.question, pair.old, pair.language):
        if not is_kept(name, pair.new, pair.language):
            return f"It lost the name {spelled(name)}."
    if lost := lost_lower_case_name(pair.old, pair.new, pair.language):
        return f"It lost the word “{lost}”."
    for name in find_names(pair.wording, pair.new, pair.language):
        is_variant = any(word.key == old.key for word in name for old in pair.old)
        if (is_variant or not pair.may_add_context) and is_new(name, pair.old, pair.language):
            return f"It added the name {spelled(name)}."
    return None


def _reversal(pair: _Pair) -> str | None:
    before = negations(pair.question, pair.old, pair.new, pair.language)
    after = negations(pair.wording, pair.new, pair.old, pair.language)
    if pair.may_add_context and after > before:
        asked = re.split(r"[.,;] (?:so )?", pair.wording)[-1]
        after = max(before, negations(asked, split_words(asked, pair.language), pair.old, pair.language))
    if before != after:
        return "It lost a “not”." if before > after else "It added a “not”."
    opposites, swapped = opposite_words(pair.old, pair.new), swapped_words(pair.old, pair.new)
    # "Is B smaller than A?" asks the same as "Is A bigger than B?".
    if opposites and swapped and any(word.lower == "than" for word in pair.new):
        return None
    if opposites:
        return f"It says “{opposites[1]}” instead of “{opposites[0]}”."
    if swapped:
        return f"It swapped {swapped[0]} and {swapped[1]}."
    if asks_for_the_other_role(pair.old, pair.new):
        return "It swapped who does what."
    if (marked := _MARKED.search(pair.question)) and not _STANDS_FOR_MARKED.search(pair.wording):
        return f"It lost the word “{marked[0]}”."
    return None


def _kind(pair: _Pair) -> str | None:
    before, after = kind_asked(pair.question, pair.language), kind_asked(pair.wording, pair.language)
    if before == after:
        return None
    if after == "yes or no":
        return (
            None
            if before is None and not pair.old[-1].is_function and pair.question[-1] not in "_:"
            else "It turned into a yes-or-no question."
        )
    if before == "yes or no":
        return (
            None
            if after is None or re.search(r"\b(?:if|whether)\b", pair.wording)
            else "It is no longer a yes-or-no question."
        )
    if after is None:
        return (
            "It turned into a yes-or-no question."
            if pair.language != "en" and before != "a thing" and "?" in pair.wording
            else None
        )
    if before is None or (before == "a thing" and could_ask_for(after, pair.question, pair.language)):
        return None
    if after == "a thing":
        return (
            None if could_ask_for(before, pair.wording, pair.language) else f"It no longer asks for {before}."
        )
    return (
        f"It asks for {after} instead of {before}."
        if before != "a thing"
        else f"It asks for {after} instead."
    )


def _scale(pair: _Pair) -> str | None:
    before, after = scale_asked(pair.question), scale_asked(pair.wording)
    return f"It asks for a {after} instead of a {before}." if before and after and before != after else None


def _subject(pair: _Pair) -> str | None:
    asked, said = (set(key_words(text, pair.language)) for text in (pair.question, pair.wording))
    kept = _share_kept(pair)
    if (len(asked) >= 3 and not kept) or (script_of(pair.question) == "CJK" and kept < 0.5):
        return "It asks about something else."
    if len(asked) >= 8 and len(said) < 0.5 * len(asked):
        return "It left out much of the question."
    if not pair.may_add_context and len(said) > 2 * len(asked) + 6:
        return "It added much to the question."
    return None


def _share_kept(pair: _Pair) -> float:
    asked = set(key_words(pair.question, pair.language))
    return len(asked.intersection(key_words(pair.wording, pair.language))) / len(asked) if asked else 1.0


_CHECKS: tuple[Callable[[_Pair], str | None], ...] = (
    _language,
    _chatter,
    _given_away,
    _new_choice,
    _turned_belonging,
    _numbers,
    _names,
    _reversal,
    _kind,
    _scale,
    _subject,
)
