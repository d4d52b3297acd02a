"""Chemical equations, which are the same in any order, with or without spaces and states."""

import re
from collections.abc import Iterator

_ELEMENT = r"(?:[A-Z][a-z]|[BCFHIKNOPSUVWY])\d{0,2}"
_SUBSTANCE = re.compile(
    rf"(?:(?P<count>\d{{1,2}}(?:[./]\d)?) ?)?(?P<formula>(?:{_ELEMENT}|\((?:{_ELEMENT}){{1,4}}\)\d?){{1,8}}+)"
    r"(?P<charge>\^\d?[-+])?(?: ?\((?:aq|[slg])\))?(?!\w)"
)
_PART = re.sub(r"\?P<\w+>", "?:", _SUBSTANCE.pattern)
_IN_WORDS = r"[A-Za-z]{3,12}(?: [a-z]{3,12})?(?= [→⟶⇌+])"  # such as "light energy", which doesn't count
_SIDE = rf"{_PART}(?: \+ (?:{_PART}|{_IN_WORDS})){{0,6}}"
_REACTION = re.compile(rf"(?<![\w.])(?P<before>{_SIDE}) ?(?:[→⟶⇌]|->) ?(?P<after>{_SIDE})")


def find_reactions(text: str) -> Iterator[tuple[int, int, str]]:
    """The start and end of each, and its substances in one order."""
    for found in _REACTION.finditer(text):
        if " + " in found[0]:  # "US → UK" is a journey
            yield *found.span(), "→".join(_substances(side) for side in found.group("before", "after"))


def _substances(side: str) -> str:
    parts = filter(None, map(_SUBSTANCE.fullmatch, side.split(" + ")))
    return "+".join(sorted(f"{each['count'] or 1}{each['formula']}{each['charge'] or ''}" for each in parts))
