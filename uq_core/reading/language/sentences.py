"""Splits text, Markdown included, into sentences."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import sentencex

from uq_core.reading.language.languages import guess_language

_LINE_START = re.compile(r"\s*(?:> ?){0,4}(?:(?P<heading>#{1,6} )|(?P<item>(?:[-*+•◦–]|\d{1,3}[.)]) ))?\s*")
_ALL_BOLD = re.compile(r"\*\*[^*]{1,80}(?<![.!。])\*\*:?")
_TABLE_RULE = re.compile(r"\|[-:| ]{3,}")
_CLOSING_MARKUP = re.compile(r"[*_]{1,3}(?=\s|$)")
# The library pairs an inch mark with the next quotation mark, and keeps all between them together.
_INCH_MARK = re.compile(r'(?<=\d)"')
_GOES_ON = re.compile(r"[a-zà-ÿ]+\b")
_ENDS_IN_ABBREVIATION = re.compile(r"(?:\b\w{1,4}\.|[!?]\W?)$")
_WINDOW = 2000
_WRAPPED_FROM = 50  # characters; a shorter line was broken on purpose


@dataclass(frozen=True)
class Piece:
    text: str
    is_prose: bool = True  # false for headings and code


def split_sentences(text: str) -> list[str]:
    """Each sentence is a substring of the text, and they come in its order, without list or heading marks."""
    return [piece.text for piece in split_pieces(text)]


def split_pieces(text: str) -> list[Piece]:
    language = guess_language(text) or "en"
    pieces: list[Piece] = []
    for block in _blocks(text):
        if block.is_prose and not block.text.startswith("|"):
            pieces.extend(map(Piece, _sentences(block.text, language)))
        else:
            pieces.append(block)
    return [
        Piece(piece.text.strip(), piece.is_prose) for piece in pieces if any(map(str.isalnum, piece.text))
    ]


def _blocks(text: str) -> Iterator[Piece]:
    """Paragraphs, list items, table rows, headings and code blocks."""
    lines = text.splitlines(keepends=True)
    index = 0
    while index < len(lines):
        line, end = lines[index], index + 1
        start = _LINE_START.match(line)
        assert start
        body = line[start.end() :]
        if body.startswith("```") and body.count("```") == 1:
            while end < len(lines) and "```" not in lines[end]:
                end += 1
            yield Piece("".join(lines[index + 1 : end]), is_prose=False)
            end += 1
        elif start["heading"] or (not start["item"] and _is_title(body, lines[end : end + 2])):
            yield Piece(body, is_prose=False)
        else:
            while end < len(lines) and _is_wrapped(lines[end - 1].rstrip(), lines[end].lstrip()):
                end += 1
            yield Piece(body + "".join(lines[index + 1 : end]))
        index = end


def _is_title(line: str, below: list[str]) -> bool:
    if not "".join(below).strip():
        return False
    is_bold_title = _ALL_BOLD.fullmatch(line.strip()) and len(line.split()) <= 6
    return bool(is_bold_title or _TABLE_RULE.fullmatch(below[0].strip()))


def _is_wrapped(line: str, following: str) -> bool:
    return len(line) >= _WRAPPED_FROM and line[-1] not in ".!?:|" and following[:1].islower()


def _segments(text: str, language: str) -> Iterator[str]:
    """A window at a time, because the library's time grows with the square of the quotation marks."""
    start = 0
    while len(text) - start > _WINDOW:
        window = text[start : start + _WINDOW]
        *whole, unfinished = sentencex.segment(language, window) or [""]
        yield from whole
        # The unfinished sentence opens the next window, unless it fills most of this one.
        start += max(window.rfind(unfinished.strip()), _WINDOW // 2)
    yield from sentencex.segment(language, text[start:])


def _sentences(block: str, language: str) -> Iterator[str]:
    # Each stand-in is as long as what it replaces, so positions hold for the block itself.
    masked = re.sub(r"[\r\n]", " ", block.encode(errors="replace").decode())
    if re.search(r'(?:^|[\s(])"', masked) is None:
        masked = _INCH_MARK.sub("″", masked)
    start = position = 0
    for part in _segments(masked, language):
        found = masked.find(part.strip(), position)
        if found < 0:
            continue
        position = end = found + len(part.strip())
        if markup := _CLOSING_MARKUP.match(masked, end):
            end = markup.end()
        goes_on = _GOES_ON.match(masked[end : end + 30].lstrip())
        if end > start and not (goes_on and _ENDS_IN_ABBREVIATION.search(masked[max(0, end - 8) : end])):
            yield block[start:end]
            start = end
    yield block[start:]
