"""Strips a reply of its hidden reasoning, Markdown and LaTeX."""

import html
import re
import unicodedata
from dataclasses import dataclass

_TAG = r"(?:think|thinking|thought|thoughts|reasoning|reflection|scratchpad|analysis)"
_OPENS = re.compile(rf"<{_TAG}>|\[{_TAG}\]|◁think▷|<\|begin_of_thought\|>|<\|channel\|>analysis", re.I)
_CLOSES = re.compile(
    rf"</{_TAG}>|\[/{_TAG}\]|◁/think▷|<\|end_of_thought\|>|<\|channel\|>final<\|message\|>", re.I
)
_HEAD, _TAIL = 3000, 1500  # characters; an answer stands at the start or at the end
_BRACES = r"\{((?:[^{}]|\{[^{}]{0,80}\}){0,200})\}"
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺", "0123456789-+")
_SYMBOLS = {
    "times": "×",
    "cdot": "×",
    "div": "÷",
    "pi": "π",
    "approx": "≈",
    "pm": "±",
    "mu": "μ",
    "circ": "°",
    "degree": "°",
    "le": "≤",
    "leq": "≤",
    "ge": "≥",
    "geq": "≥",
    "infty": "∞",
    "sqrt": "√",
    **{name: name for name in ("log", "ln", "sin", "cos", "tan", "exp")},
    "left": "",
    "right": "",
    "quad": " ",
    "displaystyle": "",
}
_PUNCTUATION = str.maketrans(
    dict.fromkeys("’‘ʼ′", "'")
    | dict.fromkeys("“”„«»″「」『』《》", '"')
    | dict.fromkeys("−‐‑", "-")
    | dict.fromkeys("\u200b\u200e\u200f\ufeff\u00ad\ufe0f\r", "")
    | {"⁄": "/", "、": ",", "،": ",", "\t": " ", "º": "°"}
)
_BOLD = re.compile(r"\*\*([^*\n]{1,120})\*\*|__([^_\n]{1,120})__(?!\()|<(?:b|strong)>([^<\n]{1,120})</")
_CLEAN_UPS = tuple(
    (re.compile(source), replacement)
    for source, replacement in (
        (r"(?i)<(?:final_?)?answer>", "\nFinal answer: "),
        (r"(?i)<br ?/?>", "\n"),
        (r"(?m)^```\w{0,12}$", ""),
        (
            r"</?(?:b|i|u|p|em|strong|span|div|code|sub|(?:final_?)?answer|output|response|s)>"
            r"|<\|\w{1,30}\|>",
            "",
        ),
        (r"!?\[([^\[\]\n]{1,200})\]\([^()\s]{1,500}\)", r"\1"),
        (r"(?<=[\w.\"])\[\^?\d{1,2}\](?=[\s.,\[]|$)(?<!\b\w\[\d\])", ""),
        (r"~~[^~\n]{1,200}~~", ""),
        (r"(?m)^( {0,8})\* ", r"\1- "),
        (r"(?<!\d)\*{2,3}|\*{2,3}(?!\d)|(?<![\w)])\*(?=\w)|(?<=[\w.!])\*(?![\w(])", ""),
        (r"(?<!\w)_{1,2}([^_\n]{1,120})_{1,2}(?![\w(`])", r"\1"),
        (r"\$\$|\\[()\[\]]", ""),
        (r"(?<![\w\\])\$(?=\S)([^$\n]{1,200})(?<=[^\s\\])\$(?!\d)", r"\1"),
        (r"\\([%$&#_])", r"\1"),
        (r"\{,\}", ","),
        (r"\\[,;! ]", " "),
        (r"\^\{?°\}? ?", "°"),
        (r"([\^_])\{(-?\w{1,12})\}", r"\1\2"),
        (r"(?<=[A-Z])_(?=\d)", ""),
        (r"√\{(\w{1,12})\}", r"√\1"),
        (r"\b([Aa]rt)\. ?(?=\d)", r"\1icle "),
        (r"(?<!\d )\b([Ss]ec)t?\. ?(?=\d)", r"\1tion "),
        (r"\b([Cc]h)(?:ap)?\. ?(?=\d)", r"\1apter "),
        (r" {2,}", " "),
    )
)


@dataclass(frozen=True)
class PlainText:
    text: str
    bold: tuple[str, ...] = ()
    boxed: str | None = None


def without_reasoning(text: str) -> str:
    """What the reader of a reply is shown. Either tag of a pair may be missing."""
    shown = [_OPENS.split(part, maxsplit=1) for part in _CLOSES.split(text)]
    # Text that ends in a closing tag with no opening one is reasoning too.
    return " ".join([parts[0] for parts in shown[:-1] if len(parts) > 1] + [shown[-1][0]]).strip()


def plain_text(text: str) -> PlainText:
    if len(text) > _HEAD + _TAIL:
        text = f"{text[:_HEAD]}\n{text[-_TAIL:]}"
    text = re.sub(r"[⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺]{1,6}", lambda raised: "^" + raised[0].translate(_RAISED), text)
    text = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", html.unescape(text.encode(errors="replace").decode()))
    text = unicodedata.normalize("NFKC", text.translate(_PUNCTUATION)).translate(_PUNCTUATION)
    for _ in range(2):
        text = re.sub(rf"\\(?:text|textbf|textit|mathrm|mathbf|operatorname){_BRACES}", r"\1", text)
        text = re.sub(rf"\\[dt]?frac{_BRACES}{_BRACES}", _fraction, text)
    text = re.sub(r"\\([a-z]{2,12})", lambda command: _SYMBOLS.get(command[1], command[0]), text)
    boxed = re.findall(rf"\\(?:boxed|fbox){_BRACES}", text)
    bold = tuple(_cleaned("".join(groups)) for groups in _BOLD.findall(text))
    text = re.sub(rf"\\(?:boxed|fbox){_BRACES}", r"\1", text)
    return PlainText(_cleaned(text), bold, _cleaned(boxed[-1]) if boxed else None)


def _fraction(match: re.Match[str]) -> str:
    return "/".join(part if part.lstrip("-").isalnum() else f"({part})" for part in match.groups())


def _cleaned(text: str) -> str:
    for markup, replacement in _CLEAN_UPS:
        text = markup.sub(replacement, text)
    return text.strip()
