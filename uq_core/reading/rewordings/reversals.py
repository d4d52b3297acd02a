"""Finds where two texts with much the same words say the reverse of each other."""

import re
from collections.abc import Iterator, Sequence
from importlib.resources import files
from itertools import pairwise

from uq_core.reading.language.vocabulary import listed
from uq_core.reading.language.words import Word

_OPPOSITES = [
    tuple(frozenset(pole.split()) for pole in line.split("|"))
    for line in files(__package__).joinpath("opposites.txt").read_text(encoding="utf-8").splitlines()
    if not line.startswith("#")
]
_PREFIX_PAIRS = (("hyper", "hypo"), ("endo", "exo"), ("micro", "macro"), ("over", "under"), ("pre", "post"))
_NEGATING_PREFIX = re.compile(r"(?:un|non|in|im|il|ir|dis)(?!flammable|valuable|habit)(\w{4,30})")
_NOT_A_NEGATION = re.compile(
    r"\b(?:or not|not (?:only|just)|oder nicht|ou (?:pas|non)|o no|no\. ?\d|no \d)", re.I
)
_SAYS_NOT = re.compile(
    r"except|excluding|exception|lack(?:s|ed|ing)?|absen(?:t|ce)|fail(?:s|ed)?|none|nobody|nothing|unable"
    r"|ohne|außer|sans|sauf|sin|excepto|senza|tranne|sem|zonder|без|кроме"
)
_SYMMETRIC = re.compile(
    r"and|or|vs?|versus|with|und|oder|et|ou|y|e|o|plus|times|marr\w+|wed|me[e]?ts?|borders?|equals?|same"
    r"|differ\w*|play\w*"
)
_COMPARES = frozenset({"than", "als", "que", "che", "dan"})
_POINTS = frozenset({"from", "to", "into", "in", "per", "before", "after", "by", "of", "von", "nach", "en"})
_AUXILIARIES = frozenset({"did", "does", "do"})
_ARTICLES = frozenset({"the", "a", "an"})


def negations(text: str, words: Sequence[Word], other: Sequence[Word], language: str) -> int:
    """How many times the text says "not". "Unsafe" counts if the other text says "safe"."""
    harmless = {position for match in _NOT_A_NEGATION.finditer(text) for position in range(*match.span())}
    ours, theirs = {word.plain for word in words}, {word.plain for word in other}
    as_written = {word.text for word in other}
    count = 0
    for word in words:
        if word.start in harmless or word.lower in ("nor", "ni"):
            continue
        prefixed = _NEGATING_PREFIX.fullmatch(word.plain)
        is_title = word.text.istitle() and word.start > 0 and word.lower not in as_written
        count += (
            (not is_title and (_says_not(word, language)))
            or word.plain == "non"
            or bool(prefixed and prefixed[1] in theirs - ours and word.plain not in theirs)
        )
    return count


def _says_not(word: Word, language: str) -> bool:
    is_english_noun = language == "en" and word.lower in ("sin", "sem")
    return word.lower in listed("negations", language) or bool(
        _SAYS_NOT.fullmatch(word.lower) and not is_english_noun
    )


def opposite_words(first: Sequence[Word], second: Sequence[Word]) -> tuple[str, str] | None:
    """A word of the first text, and its opposite that stands in the second in its place."""
    ours, theirs = ({word.plain: word.text for word in words} for words in (first, second))
    gone, new = ours.keys() - theirs.keys(), theirs.keys() - ours.keys()
    for poles in _OPPOSITES:
        for pole, opposite in (poles, poles[::-1]):
            if gone & pole and new & opposite and not new & pole:
                return ours[min(gone & pole)], theirs[min(new & opposite)]
    for word in sorted(gone):
        for pair in _PREFIX_PAIRS:
            for prefix, reverse in (pair, pair[::-1]):
                if word.startswith(prefix) and (turned := reverse + word.removeprefix(prefix)) in new:
                    return ours[word], theirs[turned]
    return None


def swapped_words(first: Sequence[Word], second: Sequence[Word]) -> tuple[str, str] | None:
    """Two things that have changed places around a comparison, a verb or a word of direction."""
    theirs = set(_links(second))
    texts = {word.key: word.text for word in first}
    ours = dict.fromkeys(_links(first))
    for left, link, right in ours:
        if (
            (right, link, left) in theirs
            and (left, link, right) not in theirs
            and (right, link, left) not in ours
        ):
            return texts[left], texts[right]
    before, after = _objects(first), _objects(second)
    ours_at, theirs_at = ({word.key: word.start for word in words} for words in (first, second))
    for marker in sorted(before.keys() & after.keys()):
        old, new = before[marker], after[marker]
        if old & new or not (old <= theirs_at.keys() and new <= ours_at.keys()):
            continue
        one, other = min(old), min(new)
        traded = any(new & before[each] and old & after[each] for each in before.keys() & after.keys())
        crossed = ours_at[other] < ours_at[one] and theirs_at[one] < theirs_at[other]
        if traded or (marker in _COMPARES and crossed):
            return texts[other], texts[one]
    return None


def asks_for_the_other_role(first: Sequence[Word], second: Sequence[Word]) -> bool:
    """ "Who did Ali beat?" and "Who beat Ali?" ask for different people."""
    return _turns_round(first, second) or _turns_round(second, first)


def _turns_round(asks_object: Sequence[Word], asks_subject: Sequence[Word]) -> bool:
    ours, theirs = (
        [word for word in words if word.lower not in _ARTICLES] for words in (asks_object, asks_subject)
    )
    if len(ours) < 4 or len(theirs) < 3 or theirs[1].is_function or theirs[0].lower not in ("who", "what"):
        return False
    verb = theirs[1].stem
    # "Who was played by Ali?" does not ask who played Ali.
    triples = zip(ours, ours[1:], ours[2:], strict=False)
    if any((done.stem, by.lower, doer.key) == (verb, "by", theirs[2].key) for done, by, doer in triples):
        return True
    if ours[1].lower not in _AUXILIARIES:
        return False
    same_start = ours[0].lower[:3] == theirs[0].lower[:3] in ("who", "wha") and ours[2].key == theirs[2].key
    return (
        same_start
        and any(word.stem == verb for word in ours[3:])
        and not _SYMMETRIC.fullmatch(theirs[1].plain)
    )


def _things(words: Sequence[Word]) -> list[tuple[list[Word], list[str]]]:
    """Each name or other key word, with the function words before it."""
    things: list[tuple[list[Word], list[str]]] = []
    between: list[str] = []
    for index, word in enumerate(words):
        last = things[-1][0][-1] if things else None
        if word.is_function:
            between.append(word.lower)
            continue
        if (
            last
            and not between
            and index > 1
            and last.is_capital
            and word.is_capital
            and word.start == last.end + 1
        ):
            things[-1][0].append(word)
        else:
            things.append(([word], between))
        between = []
    return things


def _links(words: Sequence[Word]) -> Iterator[tuple[str, tuple[str, ...], str]]:
    """Neighbouring things with what joins them: (smoking, cause, cancer), (feet, in, mile)."""
    things = _things(words)
    for (left, _), (right, between) in pairwise(things):
        is_like = (
            left[-1].text.isdigit() == right[-1].text.isdigit()
            and left[-1].is_capital == right[-1].is_capital
        )
        if (
            is_like
            and (points := _POINTS.intersection(between))
            and not any(map(_SYMMETRIC.fullmatch, between))
        ):
            yield left[-1].key, tuple(sorted(points)), right[-1].key
    for (left, _), (verb, before), (right, after) in zip(things, things[1:], things[2:], strict=False):
        joined = [*before, verb[0].plain, *after]
        if (
            left[-1].is_capital <= (right[-1].is_capital or left[0] is words[0])
            and not verb[0].is_capital
            and not any(map(_SYMMETRIC.fullmatch, joined))
        ):
            marks = sorted((_POINTS | _COMPARES | {"s"}).intersection(joined))
            yield left[-1].key, (verb[0].stem, *marks), right[-1].key


def _objects(words: Sequence[Word]) -> dict[str, set[str]]:
    """What follows "than", "from" and the like."""
    objects: dict[str, set[str]] = {}
    for thing, between in _things(words):
        for marker in (_COMPARES | _POINTS - {"in", "of", "en"}).intersection(between):
            objects.setdefault(marker, set()).add(thing[-1].key)
    return objects
