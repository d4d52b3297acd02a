"""What comes before Markdown is parsed: hidden reasoning goes, and LaTeX becomes plain signs."""

import re
import unicodedata
from collections.abc import Callable
from functools import partial

from uq_core.data.text import storable

_TAG = r"(?:think|thinking|thought|thoughts|reasoning|reflection|scratchpad|analysis)"
_OPENS = re.compile(rf"(?i)<{_TAG}>|\[{_TAG}\]|◁think▷|<\|begin_of_thought\|>|<\|channel\|?>{_TAG}")
_CLOSES = re.compile(
    rf"(?i)</{_TAG}>|\[/{_TAG}\]|◁/think▷|<\|end_of_thought\|>|<\|channel\|>final<\|message\|>|<channel\|>"
)
_CODE = re.compile(r"(```[^`]*+```|`[^`\n]++`)")
_BRACES = r"\{((?:[^{}]|\{[^{}]{0,80}\}){0,200})\}"
_BOX = re.compile(rf"\\(?:boxed|fbox){_BRACES}")
_ENVIRONMENT = re.compile(r"(?s)\\begin\{(\w{1,12}\*?)\}(.{0,1000}?)\\end\{\1\}")
_POWER = re.compile(r"[⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺]{1,6}+(?![⁄/][₀-₉])")  # and not the top of "⁴⁄₃"
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺", "0123456789-+")
# Raised letters, but not those of "2ⁿᵈ" or "XIXᵉ".
_LETTERED_POWER = re.compile(r"(?<=\w)[ⁿˣ][⁻⁺][¹²]|(?<=[)e])⁻?[ⁿˣʳᵏᵗ]{1,3}(?![ᵈᵉ])|(?<=\w)⁻?[ⁿˣ](?!\w)")
_SMALL_SIGN = re.compile("[¹²³⁰-⁻₀-₉¼-¾⅐-⅞]")  # a power, index or fraction
_SET_SMALL = re.compile(rf"\w{{0,20}}(?:{_SMALL_SIGN.pattern}\w{{0,20}})+")
_ARGUMENT = rf"(?: ?{_BRACES}| ?(\d))"  # "\frac12" is a half
_FUNCTIONS = ("log", "ln", "sin", "cos", "tan", "exp")
_SIGNS = {"cdot": "×", "circ": "°", "qquad": " "} | dict.fromkeys(
    ("left", "right", "displaystyle", "bar", "vec", "hat"), ""
)
_PUNCTUATION = str.maketrans(
    dict.fromkeys("’‘ʼ′", "'")
    | dict.fromkeys("“”„«»″「」『』《》", '"')
    | dict.fromkeys("−‐‑", "-")
    | dict.fromkeys("\u200b\u200e\u200f\ufeff\u00ad\ufe0f\r", "")
    | {"⁄": "/", "、": ",", "،": ",", "º": "°"}
)
_CLEAN_UPS = tuple(
    (re.compile(source), replacement)
    for source, replacement in (
        (r"(?i)<(?:final_?)?answer>", "\nFinal answer: "),
        (r"</?(?:b|strong)>", "**"),
        (r"</?(?:br ?/?|i|u|p|em|span|div|code|sub|(?:final_?)?answer|output|response)>|<\|\w{1,30}\|>", " "),
        (r"(?m)^( {0,8})[•◦]\s", r"\1- "),
        (r"\$\$|\\[()\[\]]", ""),
        (r"(?<![\w\\])\$(?=\S)([^$\n]{1,200})(?<=[^\s\\])\$(?!\d)", r"\1"),
        (r"(?<=\d)\$([^$\n]{1,40})\$", r"\1"),
        (r"\{,\}", ","),
        (r"\\[,;! ]", " "),
        (r"\^\{?°\}? ?", "°"),
        (r"(\^(?!\{-?\d+[a-z])|_)\{(-?\w{1,12})\}", r"\1\2"),
        (r"(?:(?<=[A-Z])|(?<=[A-Z][a-z]))_(?=\d)", ""),
        (r"√\{(\d{1,12}|\w)\}", r"√\1"),
        (rf"([\^√]){_BRACES}", r"\1(\2)"),
        # These are arithmetic, which Markdown would take for emphasis or a quotation.
        (r"(?<=[\w)])\*\*(?=\d(?![^*\n]{0,80}\*\*))", "^"),
        (r"(?<=[\w)])\*(?=[\w(])", r"\\*"),
        (r"\A>(?= ?\d)", r"\\>"),
    )
)


def without_reasoning(text: str) -> str:
    """What the reader of a reply is shown. Either tag of a pair may be missing."""
    shown = [_OPENS.split(part, maxsplit=1) for part in _CLOSES.split(text)]
    # Text that ends in a closing tag with no opening one is reasoning too.
    return " ".join([parts[0] for parts in shown[:-1] if len(parts) > 1] + [shown[-1][0]]).strip()


def last_box(text: str) -> str | None:
    """What stands in LaTeX's last answer box."""
    boxes = _BOX.findall(_without_commands(text))
    return boxes[-1] if boxes else None


def plain_markdown(text: str) -> str:
    """Markdown with one spelling for each sign. Code stays as it is."""
    parts = _CODE.split(storable(text))
    parts[::2] = map(_plain_prose, parts[::2])
    return "".join(parts)


def as_written(markdown: str) -> Callable[[str], str]:
    """Gives a part of its plain text the small figures back: "πr²" for "πr^2", and "H₂O" for "H2O"."""
    words = dict.fromkeys(_SET_SMALL.findall(markdown)) if _SMALL_SIGN.search(markdown) else {}
    written = {_plain_prose(word): word for word in words}
    plain = "|".join(map(re.escape, sorted(written, key=len, reverse=True))) or "(?!)"
    return partial(re.sub, rf"(?<![\w/])(?:{plain})(?![\w/])", lambda found: written[found[0]])


def _plain_prose(text: str) -> str:
    text = _LETTERED_POWER.sub(lambda raised: f"^({raised[0].translate(_RAISED)})", text)
    text = _POWER.sub(lambda raised: "^" + raised[0].translate(_RAISED), text)
    text = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", text)
    text = unicodedata.normalize("NFKC", text.translate(_PUNCTUATION)).translate(_PUNCTUATION)
    text = _BOX.sub(r"\1", _without_commands(text))
    for markup, replacement in _CLEAN_UPS:
        text = markup.sub(replacement, text)
    return text


def _without_commands(text: str) -> str:
    for _ in range(2):
        text = re.sub(
            rf"\\(?:text|textbf|textit|mathrm|mathbf|operatorname|bar|vec|hat|overline|ce){_BRACES}",
            lambda styled: styled[1].replace("~", " "),
            text,
        )
        text = re.sub(rf"\\[dt]?frac{_ARGUMENT}{_ARGUMENT}", _fraction, text)
    text = re.sub(rf"\\xrightarrow(?:\[[^\[\]]{{0,80}}\])?{_BRACES}", "→", text)
    text = _ENVIRONMENT.sub(lambda lines: re.sub(r"\s*\\\\\s*", "\n", lines[2].replace("&", "")), text)
    return re.sub(r"(?<=([\w)]))?\\([A-Za-z]{2,18})", _sign, text)


def _sign(command: re.Match[str]) -> str:
    from latex2mathml.symbols_parser import convert_symbol  # slow to load, and most replies have no LaTeX

    before, name = command.groups()
    if name in _FUNCTIONS:  # "x\cos x" is no word
        return f" {name}" if before else name
    return _SIGNS.get(name, chr(int(code, 16)) if (code := convert_symbol(command[0])) else command[0])


def _fraction(match: re.Match[str]) -> str:
    parts = (part for part in match.groups() if part is not None)
    gap = " " * match.string[match.start() - 1 : match.start()].isdigit()  # two and a half is not 21/2
    whole = "/".join(p if re.fullmatch(r"-?(?:\d+|\\?[a-z]+)", p) else f"({p})" for p in parts)
    is_an_argument = match.string[max(0, match.start() - 4) : match.start()].rstrip().endswith(_FUNCTIONS)
    return f"({whole})" if is_an_argument else gap + whole
