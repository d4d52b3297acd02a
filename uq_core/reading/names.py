"""Decides whether one name or noun phrase is a shorter form of another."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from uq_core.reading.answers import Term
from uq_core.reading.numerals import find_numerals
from uq_core.reading.questions import Question
from uq_core.reading.vocabulary import LANGUAGES, listed, same_things
from uq_core.reading.words import Word, fold, is_unspaced, split_words

Keys = tuple[str, ...]

_SKIPPED = frozenset(
    ("the", "of", "s", "and", "&", "de", "d", "l", "la", "le", "el", "der", "die", "das", "il")
)
_ROMAN = re.compile(r"(X{0,3})(IX|IV|V?I{0,3})")
_SAME_WORD = {"st": "saint", "mt": "mount", "vs": "v", "versus": "v", "junior": "jr", "senior": "sr"}
_NATIONALITY = re.compile(
    r"[A-Z][a-z]{2,14}(?:ese|ish|[ie]an|can)|French|Dutch|Greek|Swiss|German|Roman|Czech|Welsh|Thai|Soviet|Israeli|Polish"
)
# These make another thing of a name: West Virginia is not Virginia.
_DISTINGUISHING = frozenset(
    "new north south east west northern southern eastern western central upper lower great greater little "  # noqa: SIM905
    "equatorial papua democratic holy saint san santa vice deputy non anti black white red blue green old".split()
)
_TRANSLITERATIONS = tuple(
    (re.compile(source), replacement)
    for source, replacement in (
        (r"t?s?ch", "ch"),
        (r"kh", "h"),
        (r"w|ff$", "v"),
        (r"[yj]", "i"),
        (r"ie", "e"),
        (r"ou|u", "o"),
        (r"e(?=d$)", "a"),
        (r"(.)\1", r"\1"),
    )
)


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
        elif index and not is_initial and (roman := _roman(word.text)):
            keys.append(str(roman))
        elif not (index == 0 and len(words) > 1 and word.text in ("a", "an", "An")):
            keys.append(_number(word.plain) or _SAME_WORD.get(word.plain, word.key))
    return tuple(keys) or tuple(word.key for word in words)


def is_nationality(text: str) -> bool:
    return bool(_NATIONALITY.fullmatch(text))


def term_covers(short: Term, full: Term, question: Question) -> bool:
    """Whether the first could be said for the second: "Curie" for "Marie Curie", "Paris" for "Paris, France"."""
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
    things = [known.get(_spelling(term.keys)) for term in (first, second)]
    return all(things) and things[0] != things[1]


@lru_cache(maxsize=20_000)
def _spelling(keys: Keys) -> str:
    """Without spaces, and with ü and ue alike. Numbers stay apart, since 1 13 is not 11 3."""
    joined = "".join(f"{key}." if key[-1].isdigit() else key for key in keys)
    return re.sub(r"(?<=[aou])e(?=[a-z]{2})", "", joined)


def _keys_cover(short: Keys, full: Keys, question: Question, is_name: bool) -> bool:
    if _spelling(short) == _spelling(full):
        return True
    known = _known_things(question.language)
    ours, theirs = known.get(_spelling(short)), known.get(_spelling(full))
    if ours and theirs:
        return ours == theirs
    if _is_acronym(short, full) or (len(short) > len(full) and _is_acronym(full, short)):
        return True
    (short, our_extras), (full, their_extras) = (
        _without_generic(short, question),
        _without_generic(full, question),
    )
    if (
        our_extras
        and their_extras
        and not (
            our_extras <= their_extras
            or question.kind == "person"
            and _titles_agree(our_extras, their_extras, short)
        )
    ):
        return False
    if (
        _spelling(short) == _spelling(full)
        or sorted(short) == sorted(full)
        and any(key.isdigit() for key in short)
    ):
        # "Victoria" covers "Lake Victoria" and "Mount Victoria", but neither covers it.
        return not our_extras or bool(their_extras)
    if is_name and question.kind == "person":
        return _is_same_person(short, full)
    if is_unspaced(short[0]):
        return False
    extra = full[: len(full) - len(short)]
    is_surname = is_name and len(short) == 1 and full[-1:] == short and not ours and not short[0].isdigit()
    return (
        is_surname
        and question.kind == "thing"
        and not _DISTINGUISHING & set(extra)
        and _asks_for_name(question)
    )


def _asks_for_name(question: Question) -> bool:
    return any(word.plain in ("name", "named", "ship", "author") for word in question.words)


def _titles_agree(ours: set[str], theirs: set[str], name: Keys) -> bool:
    """President Lincoln may be Mr Lincoln, but Prince Charles is not known to be King Charles."""
    return len(name) > 1 or bool((ours | theirs) & {"mr", "dr", "sir"})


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
    return (
        frozenset(
            word.key
            for word in question.words
            if not word.is_function and (word.text.islower() or question.language == "de")
        )
        - _DISTINGUISHING
    )


def _is_acronym(short: Keys, full: Keys) -> bool:
    initials = "".join(key if key.isdigit() else key[0] for key in full)
    return (
        len(short) == 1
        and len(full) > 1
        and len(initials) > 1
        and short[0] == initials
        and not short[0].isdigit()
    )


def _is_same_person(short: Keys, full: Keys) -> bool:
    if short[-1] in ("jr", "sr"):
        return (
            full[-1] == short[-1]
            and min(len(short), len(full)) > 1
            and _is_same_person(short[:-1], full[:-1])
        )
    if full[-1] in ("jr", "sr") and len(full) > 1:
        return _is_same_person(short, full[:-1])
    if [key for key in short if key.isdigit()] != [key for key in full if key.isdigit()]:
        return False
    if any(key.isdigit() for key in short):  # "Henry VIII of England"
        return len(short) > 1 and full[: len(short)] == short
    if len(short) == 1:
        return _is_same_word(short[0], full[-1]) or (short[0] == full[0] and len(short[0]) > 1)
    if len(short) == 2 and short == full[::-1]:
        return True
    if short == full[-len(short) :] and short[0] in ("da", "van", "von", "di", "del", "du", "bin", "al"):
        return True
    if not _is_same_word(short[-1], full[-1]):
        return False
    ours, theirs = _given_names(short), _given_names(full)
    if len(ours) == len(theirs):
        return all(map(_is_same_given_name, ours, theirs))
    # A missing initial is the same person. A missing middle name may not be: John Adams, John Quincy Adams.
    if len(ours) == 1 and theirs and all(len(name) == 1 for name in theirs[1:]):
        return _is_same_given_name(ours[0], theirs[0])
    return (
        len(theirs) == 2
        and ours == theirs[1:]
        and len(ours[0]) > 1
        and len(full) > len(short)
        and len(theirs[0]) == 1
    )


def _given_names(keys: Keys) -> list[str]:
    names = [key for key in keys[:-1] if key not in ("da", "van", "von", "di", "del", "du")]
    # "JK Rowling"
    return (
        list(names[0])
        if len(names) == 1 and len(names[0]) <= 3 and not re.search("[aeiouy]|[^a-z]", names[0])
        else names
    )


def _is_same_given_name(short: str, full: str) -> bool:
    if len(short) == 1:
        return full.startswith(short)
    return _is_same_word(short, full) or any(short in names and full in names for names in _nicknames())


def _is_same_word(first: str, second: str) -> bool:
    if _spelling((first,)) == _spelling((second,)):
        return True
    if min(len(first), len(second)) < 7:
        return False
    for source, replacement in _TRANSLITERATIONS:
        first, second = source.sub(replacement, first), source.sub(replacement, second)
    return first == second


def _roman(text: str) -> int:
    if not (match := _ROMAN.fullmatch(text)):
        return 0
    return 10 * len(match[1]) + ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX").index(match[2])


@lru_cache(maxsize=20_000)
def _number(word: str) -> str:
    numerals = find_numerals(word, "en")
    is_whole = len(numerals) == 1 and numerals[0].end - numerals[0].start == len(word)
    return f"{numerals[0].value:g}" if is_whole and numerals[0].value < 1000 and "." not in word else ""


@cache
def _nicknames() -> list[set[str]]:
    return [{split_words(name, "en")[0].key for name in names} for names in same_things("given_names")]


@cache
def _known_things(language: str) -> dict[str, str]:
    """One code for each country and each listed thing, by the spelling of any of its names."""
    from babel import Locale

    known: dict[str, str] = {}
    for locale in dict.fromkeys((language if language in LANGUAGES else "en", "en")):
        for code, name in Locale(locale).territories.items():
            if code.isalpha():
                known[_spelling(term_keys(split_words(name, language)))] = code
    for names in same_things("things"):
        spellings = [_spelling(term_keys(split_words(name, language))) for name in names]
        code = next((known[spelling] for spelling in spellings if spelling in known), fold(names[0]))
        known |= dict.fromkeys(spellings, code)
    return known
