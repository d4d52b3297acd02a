"""Tells whether two formulas are the same mathematics, and whether both could be right."""

import cmath
import re
from collections import Counter
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from uq_core.answers.amounts.sampling import BRACKETED, FUNCTION, samples_of

SYMBOL = (
    r"(?:P\([A-Z](?: ?[|∣] ?[A-Z])?\)"  # a probability
    r"|\[[A-Za-z]{1,4}(?:\^?[-+])?\]"  # a concentration
    r"|[A-Za-zα-ορ-ωΑ-ΓΕ-Ω](?:_[^\W_]{1,8}|\d(?![\d.]\d))?)"  # a letter with its index
)
_TOKEN = re.compile(rf"{FUNCTION}|pi|e(?=\^)|(?P<symbol>{SYMBOL})")
# A few words with their unit, as in "body weight (kg)".
PHRASE = r"[A-Za-z]{1,20}(?:[ '-][A-Za-z]{1,20}){0,5}\d?(?: \([a-z ]{1,12}\))?"
HAS_A_WORD = re.compile(rf"(?<![_\w])(?!{FUNCTION})(?=[A-Za-z][a-z]{{3}})[A-Za-z]{{0,2}}[aeiouAEIOU]")
_WORDY_TOKEN = re.compile(rf"{FUNCTION}(?=[ (])|(?P<symbol>{PHRASE})")
_SIGNS = str.maketrans("[]", "()", "Δ°%")
_INNER = re.compile(rf"(?:{FUNCTION} ?|\^)(?:{BRACKETED}|(?:\{{\w+\}})+)")
_MOST_RENAMED = 6  # symbols of a formula


class Formula(NamedTuple):
    """With each symbol in braces. An expression has no left side."""

    left: str
    right: str

    @property
    def symbols(self) -> set[str]:
        return symbols_in(self.left + self.right)


@lru_cache(maxsize=4096)
def parse_formula(text: str) -> Formula:
    """Case counts only where it tells two symbols apart, as in GMm."""
    tokens = _WORDY_TOKEN if HAS_A_WORD.search(text) else _TOKEN
    written = {each["symbol"] for each in tokens.finditer(text)}

    def named(token: re.Match[str]) -> str:
        if not (symbol := token["symbol"]):
            return re.sub("_?10", "", token[0]).replace("pi", "π")
        clashes = symbol != symbol.lower() and symbol.lower() in written
        return "{" + re.sub(r"[\W_]", "", symbol.lower()) + "_" * clashes + "}"

    left, _, right = tokens.sub(named, text).translate(_SIGNS).rpartition("=")
    is_calculus = re.search(r"\{d\}\{[txy]\}", left)  # the letters of "dy/dx" are no quantities
    return Formula("" if is_calculus else left.strip(), right.strip())


def symbols_in(side: str) -> set[str]:
    return {*re.findall(r"\{(\w+)\}", side)}


def constant_of(formula: Formula) -> float | None:
    samples = None if formula.symbols else samples_of(formula.right)
    return samples[0].real if samples else None


def are_the_same(ours: Formula, theirs: Formula) -> bool:
    """Also under another name, as U = mgh is PE = mgh, and rearranged, as I = V/R is V = IR."""
    ours, theirs = _aligned(ours, theirs)
    if _are_equal(ours.right, theirs.right) or renamed_symbols(ours, theirs) == set():
        has_another_name = not ours.left or symbols_in(ours.left) != symbols_in(theirs.left)
        return has_another_name or _are_equal(ours.left, theirs.left)
    if not (ours.left and theirs.left) or ours.symbols != theirs.symbols:
        return False
    ratios = (f"({top})/({bottom})" for top, bottom in permutations(theirs))
    is_in_proportion = (_are_equal(f"({ours.left})/({ours.right})", ratio) for ratio in ratios)
    return _solves(ours, theirs) or _solves(theirs, ours) or any(is_in_proportion)


def renamed_symbols(ours: Formula, theirs: Formula) -> set[str] | None:
    """If other names alone make its right side theirs, those that need another first letter."""
    ours, theirs = _aligned(ours, theirs)
    own, other = symbols_in(ours.right), symbols_in(theirs.right)
    if own == other or not len(own) == len(other) <= _MOST_RENAMED or ours.symbols == theirs.symbols:
        return None
    our_roles, their_roles = _roles(ours.right), _roles(theirs.right)
    if not our_roles or sorted(our_roles.values()) != sorted(their_roles.values()):
        return None
    free = Counter((role, symbol[0]) for symbol, role in their_roles.items())
    renamed = set()
    for symbol, role in sorted(our_roles.items()):
        free[role, symbol[0]] -= 1
        renamed |= {symbol} if free[role, symbol[0]] < 0 else set()
    return renamed


def exclude_each_other(ours: Formula, theirs: Formula) -> bool:
    """Of two that aren't the same. With other letters both may hold, as C = πd and C = 2πr do."""
    ours, theirs = _aligned(ours, theirs)
    if ours.left and theirs.left and ours.symbols == theirs.symbols:
        return True
    short, full = sorted((ours, theirs), key=lambda each: len(symbols_in(each.right)))
    few, many = symbols_in(short.right), symbols_in(full.right)
    has_moved = symbols_in(short.left) & many - few or symbols_in(full.left) & few - many
    if has_moved or bool(few) != bool(many) or not _may_name_one_thing(ours.left, theirs.left):
        return False
    if len(few) == len(many):
        return _letters(short.right) == _letters(full.right)
    # W = Fd is a special case of W = Fd cos θ.
    return few < many and not many - few <= symbols_in("".join(_INNER.findall(full.right)))


def _may_name_one_thing(first: str, second: str) -> bool:
    """As K, KE and E_k do, and a_c and F_c don't."""
    pairs = (first, second), (second, first)
    return not (first and second) or any(
        _letters(one) & {*"".join(symbols_in(other))} for one, other in pairs
    )


def _aligned(first: Formula, second: Formula) -> tuple[Formula, Formula]:
    """Typed "Ea" looks like a product, until the other formula shows it to be E_a."""
    for name in sorted(first.symbols | second.symbols, key=lambda each: (-len(each), each)):
        product = re.compile("".join(rf"\{{{letter}_?\}}" for letter in name) if len(name) > 1 else "(?!)")
        first, second = (Formula(*(product.sub(f"{{{name}}}", s) for s in each)) for each in (first, second))
    return first, second


def _letters(side: str) -> set[str]:
    return {symbol[0] for symbol in symbols_in(side)}


def _are_equal(first: str, second: str) -> bool:
    ours, theirs = samples_of(first), samples_of(second)
    return bool(ours and theirs and all(map(cmath.isclose, ours, theirs)))


def _solves(solution: Formula, equation: Formula) -> bool:
    """Whether the first gives one symbol a value that makes the second hold."""
    filled = (side.replace(solution.left, f"({solution.right})") for side in equation)
    return bool(re.fullmatch(r"\{\w+\}", solution.left)) and _are_equal(*filled)


@lru_cache(maxsize=1024)
def _roles(side: str) -> dict[str, str]:
    """For each symbol, what comes out if all the others are equal. That is the same whatever their names."""

    def role(symbol: str) -> str:
        samples = samples_of(re.sub(r"\{(\w+)\}", lambda each: "{a}" if each[1] == symbol else "{b}", side))
        return f"{samples[0]:.9g}" if samples else ""

    return {symbol: role(symbol) for symbol in symbols_in(side)} if samples_of(side) else {}
