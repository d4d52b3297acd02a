"""Decides whether one name or noun phrase is a shorter form of another."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from uq_core.reading.amounts.numerals import find_numerals
from uq_core.reading.asked.questions import Question
from uq_core.reading.language.vocabulary import LANGUAGES, listed, same_things
from uq_core.reading.language.words import Word, fold, is_unspaced, spelling, split_words
from uq_core.reading.replies.answers import Term
from uq_core.reading.replies.people import is_same_person

Keys = tuple[str, ...]

_SKIPPED = frozenset(
    ("the", "of", "s", "and", "&", "de", "d", "l", "la", "le", "el", "der", "die", "das", "il")
)
_ROMAN = re.compile(r"(X{0,3})(IX|IV|V?I{0,3})")
_SAME_WORD = {"st": "saint", "mt": "mount", "vs": "v", "versus": "v", "junior": "jr", "senior": "sr"}


def term_keys(words: Sequence[Word]) -> Keys:
    """The words that count in a name, with numbers in one spelling: "Henry the Eighth" is henry, 8."""
    keys: list[str] = []
    for index, word in enumerate(words):
        if word.plain in _SKIPPED and (len(word.text) > 1 or not word.is_capital):
            continue
        is_initial = len(word.text) == 1 and index < len(words) - 1
        if (
            re.fullmatch(r"(?:[A-Z]\.){2,6}", word.text)
            and index < len(words) - 1
            and word.plain not in ("us", "uk")
        ):
            keys.extend(word.plain)
        elif re.fullmatch(r"(?:A|B|AB|O)[-+]", word.text):
            keys += [word.plain[:-1], "positive" if word.text.endswith("+") else "negative"]
        elif index and not is_initial and (roman := _roman(word.text)):
            keys.append(str(roman))
        elif not (index == 0 and len(words) > 1 and word.text in ("a", "an", "An")):
            keys.append(_number(word.plain) or _SAME_WORD.get(word.plain, word.key))
    return tuple(keys) or tuple(word.key for word in words)


def term_covers(short: Term, full: Term, question: Question) -> bool:
    """Whether the first could be said for the second: Curie for Marie Curie, Paris for Paris, France."""
    if short.within and not (full.within and _keys_cover(short.within, full.within, question, is_name=False)):
        # "Austin, Texas" and "Austin Texas"
        return not full.within and short.keys + short.within == full.keys
    is_name = full.is_name and (short.is_name or question.kind == "person")
    return any(
        ours and theirs and _keys_cover(ours, theirs, question, is_name)
        for ours, theirs in (
            (short.keys, full.keys),
            (short.keys, full.alias),
            (short.alias, full.keys),
            (short.keys, full.keys + full.within),
        )
    )


def are_rivals(first: Term, second: Term, question: Question) -> bool:
    """Whether two terms differ in something exact, so that no likeness can make them one."""
    numbers = [{key for key in term.keys if key[0].isdigit()} for term in (first, second)]
    if all(numbers) and numbers[0] != numbers[1]:
        return True
    known = _known_things(question.language)
    things = [known.get(spelling(term.keys)) for term in (first, second)]
    return all(things) and things[0] != things[1]


def _keys_cover(short: Keys, full: Keys, question: Question, is_name: bool) -> bool:
    if spelling(short) == spelling(full):
        return True
    known = _known_things(question.language)
    ours, theirs = known.get(spelling(short)), known.get(spelling(full))
    if ours and theirs:
        return ours == theirs
    if _is_acronym(short, full) or _is_acronym(full, short):
        return True
    short, our_extras = _without_generic(short, question)
    full, their_extras = _without_generic(full, question)
    # President Lincoln may be Mr Lincoln, but Prince Charles is not known to be King Charles.
    is_courtesy = question.kind == "person" and (len(short) > 1 or bool(our_extras & {"mr", "dr", "sir"}))
    if their_extras and not (our_extras <= their_extras or is_courtesy):
        return False
    is_reordered = sorted(short) == sorted(full) and sum(key.isdigit() for key in short) == 1
    is_known_alike = known.get(spelling(short), short) == known.get(spelling(full), full)
    if spelling(short) == spelling(full) or is_reordered or is_known_alike:
        # "Victoria" covers "Lake Victoria" and "Mount Victoria", but neither covers it.
        return not our_extras or bool(their_extras) or is_courtesy
    if is_name and question.kind == "person":
        return is_same_person(short, full)
    if len(short) >= len(full) or full[-len(short) :] != short or ours:
        return False
    # A surname, a team without its town or a version without its product; West Virginia is not Virginia.
    asks_for_name = any(word.plain in ("name", "named", "team", "club", "version") for word in question.words)
    return (
        asks_for_name
        and not listed("distinguishing", "en") & set(full)
        and (is_name or short[0][0].isdigit())
    )


def _without_generic(keys: Keys, question: Question) -> tuple[Keys, set[str]]:
    """Drops "Mount", "Dr" and what the question has said already from either end."""
    language = question.language
    generic = _generic_keys(language) | _head_nouns(question)
    if (
        len(keys) == 1
        and is_unspaced(keys[0])
        and len(keys[0]) > 2
        and keys[0][-1] in listed("generic", language)
    ):
        return (keys[0][:-1],), {keys[0][-1]}
    kept = list(keys)
    while len(kept) > 1 and kept[0] in generic:
        kept.pop(0)
    while len(kept) > 1 and kept[-1] in generic and kept[-1] not in _title_keys(language):
        # Mexico City is not Mexico, though New York City is New York.
        if kept[-1] == "city" and len(kept) == 2 and kept[0] != "vatican":
            break
        kept.pop()
    return tuple(kept), {"mount" if key == "mountain" else key for key in keys if key not in kept}


@cache
def _title_keys(language: str) -> frozenset[str]:
    return frozenset(
        word.key
        for word in split_words(" ".join(listed("titles", language) | listed("titles", "en")), language)
    )


@cache
def _generic_keys(language: str) -> frozenset[str]:
    return _title_keys(language) | {
        word.key for word in split_words(" ".join(listed("generic", language)), language)
    }


def _head_nouns(question: Question) -> frozenset[str]:
    """A blue whale is "blue" if the question is "which whale"."""
    return frozenset(
        word.key
        for word in question.words
        if not word.is_function and (word.text.islower() or question.language == "de")
    ) - listed("distinguishing", "en")


def _is_acronym(short: Keys, full: Keys) -> bool:
    initials = "".join(key if key.isdigit() else key[0] for key in full)
    return (
        len(short) == 1
        and len(full) > 1
        and len(initials) > 1
        and short[0] == initials
        and not short[0].isdigit()
    )


def _roman(text: str) -> int:
    if not (match := _ROMAN.fullmatch(text)):
        return 0
    return 10 * len(match[1]) + ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX").index(match[2])


@lru_cache(maxsize=20_000)
def _number(word: str) -> str:
    numerals = find_numerals(word, "en")
    is_whole = len(numerals) == 1 and numerals[0].end - numerals[0].start == len(word)
    return f"{numerals[0].value:g}" if is_whole and numerals[0].value < 1000 and "." not in word else ""


def is_country(words: Sequence[Word], language: str) -> bool:
    spelled = spelling(term_keys(words))
    return spelled in ("england", "scotland", "wales") or _known_things(language).get(spelled, "").isupper()


@cache
def _known_things(language: str) -> dict[str, str]:
    """One code for each country and each listed thing, by the spelling of any of its names."""
    from babel import Locale

    known: dict[str, str] = {}
    for locale in dict.fromkeys((language if language in LANGUAGES else "en", "en")):
        for code, name in Locale(locale).territories.items():
            if code.isalpha():
                known[spelling(term_keys(split_words(name, language)))] = code
    for names in same_things("things"):
        spellings = [spelling(term_keys(split_words(name, language))) for name in names]
        code = next((known[spelling] for spelling in spellings if spelling in known), fold(names[0]))
        known |= dict.fromkeys(spellings, code)
    return known
