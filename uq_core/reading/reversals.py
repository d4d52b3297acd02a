"""Finds where two texts with much the same words say the reverse of each other."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from uq_core.reading.vocabulary import listed
from uq_core.reading.words import Word

# Each line is two poles. A text that trades a word of one pole for a word of the other says the reverse.
_POLES = """
first earliest initial inaugural oldest erste ersten erster premier premiere primer primero primera primo prima primeiro eerste | last latest final newest youngest letzte letzten letzter dernier derniere ultimo ultima laatste
before prior earlier preceding preceded precedes predecessor previous vor avant antes | after later following followed follows succeeded successor next nach apres despues dopo depois
largest biggest greatest highest tallest longest most maximum max heaviest widest deepest grosste grossten hochste langste grand grande haut mayor maior grootste | smallest tiniest lowest shortest least fewest minimum min lightest narrowest shallowest kleinste kleinsten niedrigste kurzeste petit petite pequeno piccolo menor
larger bigger greater higher taller longer more heavier above over grosser mehr plus mas piu mais | smaller lower shorter less fewer lighter below under kleiner weniger moins menos meno
increase increases increased increasing rise rises raise raises gain gains | decrease decreases decreased decreasing fall falls reduce reduces reduced lowers drop drops
older old | younger young newer
faster fastest quickest | slower slowest
hot hotter hottest warm warmer warmest heated heating | cold colder coldest cool cooler coolest cooled cooling
nearest closest nearer closer | farthest furthest farther further
best better good | worst worse bad
strongest stronger hardest | weakest weaker softest
richest wealthiest | poorest
north northern northernmost | south southern southernmost
east eastern easternmost | west western westernmost
left | right
top upper | bottom
inside inner internal indoors | outside outer external outdoors
win wins won winner winning gewann gagne gano | lose loses lost loser losing verlor perdu perdio
born birth geboren nacio nato nasceu | die died dies death starb gestorben mort murio morto morreu
start starts started begin begins began beginning begann | end ends ended finish finished ending stop stopped endete
open opens opened | close closes closed
buy buys bought buyer | sell sells sold seller
import imports | export exports
boil boils boiling | freeze freezes freezing melt melts melting
absorb absorbs inhale | release releases emit emits exhale
safe safest harmless sicher | dangerous harmful risky toxic gefahrlich
legal lawful allowed permitted erlaubt | banned forbidden prohibited verboten
true correct | false wrong
cause causes caused | prevent prevents prevented
advantage advantages benefit benefits pros | disadvantage disadvantages drawback drawbacks cons
same similar alike similarity | different differ difference
man men male boy boys | woman women female girl girls
father dad | mother mom mum
son sons | daughter daughters
brother | sister
husband | wife
king | queen
adult adults erwachsene | child children kid kids infant infants baby babies kinder
summer | winter
positive | negative
always | sometimes rarely
plus add sum | minus subtract
multiplied times | divided
"""
_OPPOSITES = [
    tuple(frozenset(pole.split()) for pole in line.split("|")) for line in _POLES.strip().splitlines()
]
_PREFIX_PAIRS = (("hyper", "hypo"), ("endo", "exo"), ("micro", "macro"), ("over", "under"), ("pre", "post"))
_NEGATING_PREFIX = re.compile(r"(?:un|non|in|im|il|ir|dis)(?!flammable|valuable|habit)(\w{4,30})")
_NOT_A_NEGATION = re.compile(
    r"\b(?:or not|not (?:only|just)|oder nicht|ou (?:pas|non)|o no|no\. ?\d|no \d)", re.I
)
_SAYS_NOT = frozenset(
    "except excluding exception lack lacks lacking lacked absent absence fail fails failed none nobody nothing "
    "unable ohne außer sans sauf sin excepto senza tranne sem zonder без кроме".split()
)
_SYMMETRIC = re.compile(
    r"and|or|vs?|versus|with|und|oder|et|ou|y|e|o|plus|times|marr\w+|wed|me[e]?ts?|borders?|equals?|same|differ\w*|play\w*"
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
            (not is_title and (word.lower in listed("negations", language) or word.lower in _SAYS_NOT))
            or word.plain == "non"
            or bool(prefixed and prefixed[1] in theirs - ours and word.plain not in theirs)
        )
    return count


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
    if len(ours) < 4 or len(theirs) < 3 or ours[1].lower not in _AUXILIARIES or theirs[1].is_function:
        return False
    verb = theirs[1].stem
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
