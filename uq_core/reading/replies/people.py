"""Decides whether two names are those of one person."""

import re
from functools import cache

from uq_core.reading.language.vocabulary import listed, same_things
from uq_core.reading.language.words import spelling, split_words

Keys = tuple[str, ...]

_PATRONYMIC = re.compile(r"(?:[oe]vich|[iy]ich|[oe]vna|ович|евич|овн|евн)$")
_SHORTEST_RESPELLED = 7  # letters; Monet is not Manet
_TRANSLITERATIONS = (
    (r"t?s?ch", "ch"),
    (r"kh", "h"),
    (r"w|ff$", "v"),
    (r"[yj]", "i"),
    (r"ie", "e"),
    (r"ou|u", "o"),
    (r"e(?=d$)", "a"),
    (r"(.)\1", r"\1"),
)


def is_same_person(short: Keys, full: Keys) -> bool:
    """Whether the first name is the second, or a usual way to shorten it."""
    if full[-1] in ("jr", "sr") and len(full) > 1:
        has_it_too = short[-1] == full[-1] and len(short) > 1
        return is_same_person(short[:-1] if has_it_too else short, full[:-1])
    if any(key.isdigit() for key in short + full):  # "Henry VIII of England"
        return any(key.isdigit() for key in short) and len(short) > 1 and full[: len(short)] == short
    if len(short) == 1:
        return _is_same_word(short[0], full[-1]) or (short[0] == full[0] and len(short[0]) > 1)
    if (short == full[-len(short) :] and len(short[0]) > 1) or (len(short) == 2 and short == full[::-1]):
        return True
    if not _is_same_word(short[-1], full[-1]):
        return False
    ours, theirs = _given_names(short), _given_names(full)
    if len(ours) == len(theirs):
        return all(map(_is_same_given_name, ours, theirs))
    # A missing initial is the same person. A missing middle name may not be: John Adams, John Quincy Adams.
    is_optional = all(len(name) == 1 or _PATRONYMIC.search(name) for name in theirs[1:])
    return len(ours) == 1 and bool(theirs) and is_optional and _is_same_given_name(ours[0], theirs[0])


def _given_names(keys: Keys) -> list[str]:
    names = [key for key in keys[:-1] if key not in listed("name_particles")]
    are_initials = len(names) == 1 and len(names[0]) <= 3 and not re.search("[aeiouy]|[^a-z]", names[0])
    return list(names[0]) if are_initials else names


def _is_same_given_name(short: str, full: str) -> bool:
    if len(short) == 1:
        return full.startswith(short)
    return _is_same_word(short, full) or any({short, full} <= names for names in _nicknames())


def _is_same_word(first: str, second: str) -> bool:
    if min(len(first), len(second)) >= _SHORTEST_RESPELLED:
        for source, replacement in _TRANSLITERATIONS:
            first, second = re.sub(source, replacement, first), re.sub(source, replacement, second)
    return spelling((first,)) == spelling((second,))


@cache
def _nicknames() -> list[set[str]]:
    return [{split_words(name, "en")[0].key for name in names} for names in same_things("given_names")]
