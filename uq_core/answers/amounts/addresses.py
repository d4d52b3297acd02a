"""Web addresses and phone numbers, each of which has many spellings."""

import re
from collections.abc import Iterator

_WEB, _PHONE = "//", "tel:"  # what their codes start with
# Without "www." it takes a well-known ending, since "main.py" and "README.md" end as countries' sites do.
_ENDING = "com|org|gov|edu|int|info|(?-i:net)|uk|ie|ca|au|nz|eu|de|fr"
_WEB_ADDRESS = re.compile(
    r"(?ia)(`)?(?<![\w@./-])"
    rf"(?:https?://|(?=www\.|(?:[\w-]{{1,63}}\.){{1,5}}(?:{_ENDING})(?![\w@-]|\.\w)))(?:www\.)?"
    r"(?!(?:dx\.)?doi\.org/)(?P<site>[\w-]{1,63}+(?:\.[\w-]{1,63}+){0,8}+(?::\d{2,5})?)"
    r"(?P<page>[/?](?u:[^\s()<>\"`]|\([^\s()]{0,99}\)){0,999})?(?<![.,;:!?'])(?(1)`)"
)
_NO_PART_OF_THE_PAGE = re.compile(r"#.*|[?&]utm_\w+=[^&#]*")
_PHONE_NUMBER = re.compile(
    r"(?<![\w.,/+-])(?:"
    r"\+[1-9]\d{0,2}(?: ?\(\d{1,4}\))?(?:[ .-]?\d){7,12}"
    r"|1-8\d\d(?:-?[A-Z\d]){7,10}"  # with a word for its last digits
    r"|(?:1[ .-])?(?:\([2-9]\d\d\) ?|[2-9]\d\d[ .-])\d{3}[ .-]\d{4}|1[38]00 \d{3} \d{3}"
    r"|(?:\(0[1-9]\d{0,3}\)|(?<!\d )0[1-9]\d?)(?:(?:[ /-]?\d){7,9}|(?: ?\d){5,6})"
    r")(?!\w|[.,/-]\d)"
)


def find_addresses(text: str) -> Iterator[tuple[int, int, str]]:
    """The start and end of each, and its code."""
    for found in _WEB_ADDRESS.finditer(text):
        steps = re.findall(r"[^/?&]+", _NO_PART_OF_THE_PAGE.sub("", found["page"] or ""))
        yield *found.span(), _WEB + "/".join([found["site"], *steps]).casefold()
    for found in _PHONE_NUMBER.finditer(text):
        from phonenumbers import convert_alpha_characters_in_number  # slow to load, and seldom needed

        digits = convert_alpha_characters_in_number(found[0].replace("(0)", ""))
        yield *found.span(), _PHONE + re.sub(r"[^+\d]", "", digits)


def is_same_number(code: str, other: str) -> bool:
    """With or without the code of its country or area."""
    if not _kind(code) == _kind(other) == _PHONE:
        return False
    from phonenumbers import MatchType, is_number_match

    found = is_number_match(code.removeprefix(_PHONE), other.removeprefix(_PHONE))
    return found not in (MatchType.NOT_A_NUMBER, MatchType.NO_MATCH)


def leads_to(code: str, other: str) -> bool:
    """As a site does to a page on it."""
    if not _kind(code) == _kind(other) == _WEB:
        return False
    return other.startswith(f"{code}/") or _site(other).endswith(f".{code.removeprefix(_WEB)}")


def could_be_rivals(code: str, other: str) -> bool:
    """Pages on two sites may both be on the subject. A site, a phone number or a command has one job."""
    if _kind(code) == _kind(other) == _WEB:
        are_sites = all(each == _WEB + _site(each) for each in (code, other))
        return (are_sites or are_on_one_site(code, other)) and not (
            leads_to(code, other) or leads_to(other, code)
        )
    return _kind(code) == _kind(other)


def are_on_one_site(code: str, other: str) -> bool:
    return _kind(code) == _kind(other) == _WEB and _site(code) == _site(other)


def _kind(code: str) -> str:
    """Empty if it is no address."""
    return next((kind for kind in (_WEB, _PHONE) if code.startswith(kind)), "")


def _site(code: str) -> str:
    return code.removeprefix(_WEB).partition("/")[0]
