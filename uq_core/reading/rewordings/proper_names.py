"""Finds the names in a text, and tells whether another text still has them."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from uq_core.reading.asked.high_stakes import is_drug
from uq_core.reading.language.vocabulary import listed
from uq_core.reading.language.words import Word, fold, is_unspaced

Name = tuple[Word, ...]

_STARTS_A_SENTENCE = re.compile(r"(?:^|[.?!:\n](?<!\b[A-Z]\.)(?<!\b(?:Dr|Mr|St|Mt)\.))[\s\"“'*(¿¡#-]{0,6}\Z")
_BEFORE_A_GERMAN_NOUN = re.compile(r"\w{0,30}e[mnrs]?|das|ein|kein|[ai]m|vom|zu[mr]|beim|viel|pro|für|mit")
_NOT_NAMES = frozenset({"TV", "CEO", "OK", "ID", "AD", "BC", "CE", "BCE"})
_ROMAN = re.compile(r"[IVX]{1,5}")
# With one of these in front, it is another place.
_QUALIFIERS = frozenset({"new", "north", "south", "east", "west", "northern", "southern", "upper", "lower"})
_SAME = (
    "us usa u america american states united",
    "uk britain british kingdom united great",
    "france french",
    "netherlands holland dutch",
    "spain spanish",
    "greece greek",
    "wales welsh",
    "ireland irish",
    "denmark danish",
    "switzerland swiss",
    "poland polish",
    "finland finnish",
    "norway norwegian",
    "ussr soviet",
    "st saint",
    "mt mount",
)
_ALIASES = {
    word: frozenset(" ".join(g for g in _SAME if word in g.split()).split())
    for word in " ".join(_SAME).split()
}
_ENDING = re.compile(r"(?:[aeoy]|ia|and|ain|en|um|ey|al)?")
_ADJECTIVE_ENDING = re.compile(r"i?an?|ians?|ans?|ns?|ese|uese|ish|i|ic|e?s|ean")


def find_names(text: str, words: Sequence[Word], language: str) -> list[Name]:
    """Runs of name words. Where capitals do not tell, lists of places and drugs do."""
    letters = [word for word in words if word.text.isalpha() and not word.is_function]
    shouts = len(letters) > 2 and all(word.is_capital for word in words if word.text.isalpha())
    names: list[list[Word]] = []
    for index, word in enumerate(words):
        before = words[index - 1] if index else None
        is_known = not word.is_function and word.plain in _places(language)
        if (
            is_known
            or is_drug(word.plain)
            or (not shouts and _is_written_as_name(text, words, index, language))
        ):
            if (
                names
                and before
                and names[-1][-1] is before
                and text[before.end : word.start] in (" ", "-", ". ")
            ):
                names[-1].append(word)
            else:
                names.append([word])
    return [tuple(name) for name in names]


def spelled(name: Name) -> str:
    return " ".join(word.text for word in name)


def is_kept(name: Name, words: Sequence[Word], language: str) -> bool:
    """ "Einstein" keeps "Albert Einstein", and "NBA" keeps the name that it stands for."""
    if _is_abbreviated(name, words):
        return True
    optional = listed("titles", language) | listed("generic", language)
    needed = [word for word in name if word.lower not in optional] or list(name)
    missing = [word for word in needed if not _has(word, words)]
    if not missing or all(word.lower in optional for word in name):
        return True
    is_first_name = missing == needed[: len(missing)] and len(missing) < len(needed)
    return is_first_name and missing[-1].lower not in _QUALIFIERS and not _ROMAN.fullmatch(needed[-1].text)


def is_new(name: Name, words: Sequence[Word], language: str) -> bool:
    """Whether the name brings in somebody or something that the words do not mention."""
    if _is_abbreviated(name, words):
        return False
    optional = listed("titles", language) | listed("generic", language)
    known = [_has(word, words) for word in name if word.lower not in optional]
    if all(known):
        return False
    added = [word for word in name if word.lower not in optional and not _has(word, words)]
    if not any(known) or any(word.lower in _QUALIFIERS or _ROMAN.fullmatch(word.text) for word in added):
        return True
    if known == sorted(known, reverse=True):
        # Lower case does not show where a name ends, so a wording may complete it.
        return any(word.is_capital for word in words[1:])
    return known != sorted(known) or _replaces_a_first_name(name[-1], words, name)


def lost_lower_case_name(old: Sequence[Word], new: Sequence[Word], language: str) -> str | None:
    """Without capitals, a name shows as a bare word after a preposition: "the mayor of leeds"."""
    if language != "en" or any(word.is_capital for word in old[1:]):
        return None
    for before, word, after in zip(old, old[1:], [*old[2:], None], strict=False):
        stands_alone = after is None or after.is_function or after.text.isdigit()
        is_noun = (
            word.text.isalpha()
            and not word.is_function
            and not word.lower.endswith(("ing", "ion", "y", "time"))
        )
        is_there = any(other.plain[:4] == word.plain[:4] for other in new) or _is_abbreviated((word,), new)
        if (
            before.lower in ("of", "in", "from", "at")
            and is_noun
            and stands_alone
            and not is_there
            and not _has(word, new)
        ):
            return word.text
    return None


def _replaces_a_first_name(last: Word, words: Sequence[Word], name: Name) -> bool:
    return any(
        word.plain == last.plain and before.is_capital and not before.is_function and not _has(before, name)
        for before, word in pairwise(words[1:])
    )


def _is_written_as_name(text: str, words: Sequence[Word], index: int, language: str) -> bool:
    word = words[index]
    if is_unspaced(word.text):
        return "\u30a1" <= word.text[0] <= "\u30fa"  # Japanese spells foreign names in katakana
    if not word.is_capital or word.text[0].isdigit() or word.text in _NOT_NAMES:
        return False
    if _STARTS_A_SENTENCE.search(text[max(0, word.start - 12) : word.start]):
        following = words[index + 1] if index + 1 < len(words) else None
        goes_on = following and (
            following.text == "s" or (following.is_capital and following.start == word.end + 1)
        )
        is_ordinary = word.is_function or word.is_verb or word.lower in _COMMANDS or language == "de"
        return not is_ordinary and (bool(goes_on) or (word.text.isupper() and len(word.text) > 1))
    if word.is_function:
        follows_a_name = words[index - 1].is_capital and not words[index - 1].is_function
        return word.text in ("US", "WHO") or (len(word.text) == 1 and (follows_a_name or word.text != "I"))
    return (
        language != "de"
        or not _BEFORE_A_GERMAN_NOUN.fullmatch(words[index - 1].text.lower())
        or (words[index - 1].is_capital and not words[index - 1].is_function)
    )


_COMMANDS = frozenset(
    {"explain", "identify", "list", "compare", "convert", "summarize", "summarise", "state"}
)


@cache
def _places(language: str) -> frozenset[str]:
    """Countries and continents of one word, which people often type in lower case."""
    from babel import Locale

    names = [name for code, name in Locale(language).territories.items() if code != "001"]
    return frozenset(
        fold(name) for name in [*names, "england", "scotland", "wales", "uk", "usa"] if name.isalpha()
    )


def _has(word: Word, words: Sequence[Word]) -> bool:
    aliases = _ALIASES.get(word.plain, frozenset())
    return any(
        word.key == other.key
        or (other.plain in aliases and (other.plain != "us" or other.is_capital or word.plain != "united"))
        or _is_adjective_of(word.plain, other.plain)
        or _is_adjective_of(other.plain, word.plain)
        or (word.stem == other.stem and not (word.is_capital and other.is_capital and word.text.isascii()))
        for other in words
    )


def _is_adjective_of(adjective: str, noun: str) -> bool:
    """ "Italian" goes with "Italy", but "Australian" not with "Austria" nor "Nigeria" with "Niger"."""
    shared = next(size for size in range(len(noun), -1, -1) if adjective.startswith(noun[:size]))
    rest = adjective[shared:]
    is_adjective = rest not in ("a", "ia") and _ADJECTIVE_ENDING.fullmatch(rest)
    return shared >= 4 and bool(
        _ENDING.fullmatch(noun[shared:]) and (is_adjective or (not rest and noun[shared:] == "y"))
    )


def _is_abbreviated(name: Name, words: Sequence[Word]) -> bool:
    """Whether one is the initials of the other."""
    if len(name) > 1:
        initials = "".join(word.plain[:1] for word in name)
        return any(
            initials in word.plain
            and (word.text.isupper() or word.plain == initials)
            and not word.is_function
            for word in words
        )
    initials = "".join(word.plain[:1] for word in words if not word.is_function)
    return (
        (name[0].text.isupper() or not any(map(str.isupper, name[0].text)))
        and len(name[0].plain) > 2
        and not _ROMAN.fullmatch(name[0].text)
        and name[0].plain in initials
    )
