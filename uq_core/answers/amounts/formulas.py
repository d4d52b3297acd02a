"""Finds formulas in plain text: an expression such as "πr^2", or an equation such as "V = IR"."""

import re
from collections.abc import Iterator

from uq_core.answers.amounts.algebra import HAS_A_WORD, PHRASE, SYMBOL, parse_formula
from uq_core.answers.amounts.sampling import FUNCTION
from uq_core.answers.amounts.units import unit_after
from uq_core.answers.language.vocabulary import function_words

_NUMBER = r"\d{1,20}(?:\.\d{1,20})?"


def _expression(letters: str, gap: str) -> str:
    atom = rf"(?:{_NUMBER}|π|pi(?![a-z])|{letters})"
    factor = rf"(?:(?:{FUNCTION}(?:\^\d)? ?|√|-?\(|(?!{SYMBOL})\[){{0,6}}-?{atom}[)\]!]{{0,4}})"
    join = rf"(?:[-+*/^×÷·]| [-+*/×÷·±] | (?={FUNCTION})|{gap}|(?!\d))"
    return rf"[-±]?(?>{factor}(?:{join}{factor}){{0,30}})"


_LETTER = r"[a-zA-Z](?![^\W\dπ])|[a-z](?=[a-z]{1,2}[\^)])|(?<=π)[a-z](?=[a-z]\b)"  # alone, or in a product
_ALONE = re.compile(rf"(?<![\w.^'/]){_expression(_LETTER, r'(?<=π) (?=[a-z])')}(?!\w)")
# Without one of these it is an amount, a date, a code or a sum of plain numbers.
_IS_ALGEBRA = re.compile(
    rf"[π√]|pi[/*]|[\d*]pi|{FUNCTION}[ (]|[a-zA-Z)]\^|\d[xy]\b(?! \d)|\b[a-z] ?[+*/] ?\d|\d/[a-z(]\b"
    rf"|[a-z] [-+] \w|\d[A-Z] \+|\+ \d[A-Z]"
)

# Beside "=", a few letters in a row are a product, unless they can be read aloud as "age" can.
_WORD = r"(?=[A-Za-z][a-z]{2})[A-Za-z]{0,2}[aeiouAEIOU]"
_PRODUCT = rf"(?!{_WORD})(?:(?:%?Δ ?|°)?{SYMBOL}°?){{1,4}}+(?![A-Za-z])"
_GROUP = r"\([^()]{0,20}(?:\(| [-+] |\)[/^])"  # and no remark in brackets
# LaTeX leaves spaces in a product, as in "1/2 m v^2" and "G (m1 m2)/(r^2)".
_SPACE = (
    r"(?<![a-z]{2})"
    rf" (?=[^\W\d_aAI](?![A-Za-z.'-])|[aAI](?![ \w.'-])|d[tuvxy]\b|[A-Za-z]{{1,3}}[\d_^]|{_GROUP}|√)"
    r"|(?:(?<=\d/\d)|(?<=π)) (?![a-z]+ [a-z])"
)
_SIDE = _expression(_PRODUCT, _SPACE)
_OPENER = r"(?:[A-Za-z][a-z]|a) (?![-+=×*/·])|\w\) "  # a little word before it, or the end of "P(n, r)"
_EQUATION = re.compile(
    rf"(?:(?<![\w.^'/])(?<![\w']\()(?!{_OPENER})(?P<left>{_SIDE}) ?= ?|(?<=[\w)] = ))"
    rf"(?P<right>{_SIDE})(?![\w/^(']| [+*/×÷·] | {_GROUP})"
)
_PART = rf"\({{0,3}}(?:{PHRASE}|\d|100)\){{0,3}}"
# It fills its line, since nothing else shows where its last phrase ends.
_IN_WORDS = re.compile(
    rf"(?:^|(?<=: )){PHRASE} = {_PART}(?:(?:[/^]| [-+*/×÷·] |(?=\()){_PART}){{1,12}}(?=\.?$|, where )"
)
_IS_A_SUM = re.compile(r"[)\d]/|[×÷^]| [+*/] |[A-Za-z] - [A-Za-z]")  # and not "input/output"
_SIGN = re.compile(r"[+*/^×÷·√]")


def find_formulas(text: str) -> Iterator[tuple[int, int]]:
    """They may overlap, as an equation does with its sides."""
    equations = (each for each in (_EQUATION.finditer(text) if "=" in text else ()) if _is_in_letters(each))
    yield from (_without_outer_brackets(text, *each.span()) for each in equations)
    in_words = _IN_WORDS.search(text) if "=" in text else None
    if in_words and HAS_A_WORD.search(in_words[0].partition("=")[2]) and _IS_A_SUM.search(in_words[0]):
        yield in_words.span()
    for match in _ALONE.finditer(text):
        start, end = _without_outer_brackets(text, *match.span())
        if _IS_ALGEBRA.search(text[start:end]):
            yield start, end


def _is_in_letters(equation: re.Match[str]) -> bool:
    """Not as "t = 2s" gives an amount, or "gold = Au" a name."""
    left, right = equation["left"] or "", equation["right"]
    number = re.match(f"-?{_NUMBER}", right)
    is_bare = len(right) == 1 and not _SIGN.search(left)
    if not parse_formula(right).symbols or right in function_words("en") or is_bare:
        return False
    is_an_amount = number and unit_after(equation.string, equation.start("right") + number.end(), "en")
    return not is_an_amount and (bool(parse_formula(left).symbols) if left else bool(_SIGN.search(right)))


def _without_outer_brackets(text: str, start: int, end: int) -> tuple[int, int]:
    """Those belong to the sentence around it."""

    def unclosed() -> int:
        return sum((sign in "([") - (sign in ")]") for sign in text[start:end])

    while unclosed() > 0 and text[start] in "([":
        start += 1
    while (text[end - 1] == "!" and text.count("!", start, end) == 1) or unclosed() < 0:
        end -= 1
    return start, end
