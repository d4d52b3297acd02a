"""Splits Markdown into passages: the sentences, list items and table rows that are read one at a time."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

import sentencex

from uq_core.answers.language.asides import without_asides
from uq_core.answers.language.blocks import Block, BlockKind, Cell, Stretch, blocks_of
from uq_core.answers.language.languages import guess_language

# The library pairs an inch mark with the next quotation mark, and keeps all between them together.
_INCH_MARK = re.compile(r'(?<=\d)"')
_CODE = re.compile(r"`[^`\n]{1,200}`|\b(?:https?://|www\.)\S{1,999}\w")  # no sentence ends inside it
_LAST_KEY = re.compile(r"(?:(?<=\+)|(?<=\+ ))[A-Z](?=\.)")  # in "Ctrl+Z." it is no initial
_FACTORIAL = re.compile(r"!(?=\)| ?[/×*(=])")
_GOES_ON = re.compile(r" ?[a-zà-ÿ]+\b")
_ENDS_IN_ABBREVIATION = re.compile(r"(?:\b\w{1,4}\.|[!?]\W?)$")
# German writes "the 19th" as "im 19.", always after an article.
_GERMAN_ORDINAL = re.compile(
    r"(?i)\b(?:[aiv]m|vom|zu[mr]|beim|d(?:as|e[mnrs]|ie)|\w{0,3}ein\w{0,2}) \d{1,3}\.$"
)
_DATED = re.compile(r"[A-Z].{0,160}?\(\d{4}[a-z]?\)[.,:] ")  # in a list, its full stops end no sentence
_NAME = r"(?:(?:[A-Z][\w'.-]{0,30}|and|&|et al\.),? )"  # one word of it
_REFERENCE = re.compile(
    r"(?:\[\d{1,3}\] )?(?:"
    r"[A-Z][\w' -]{1,30}, [A-Z]\.(?:[^()]{0,200}?)\(\d{4}[a-z]?\)[.,]? ['\"A-Z]"  # APA and Harvard
    r"|[A-Z][\w' -]{1,30} [A-Z]{1,3}[,.] .{15,400}\. \d{4}[\w ]{0,8};\d"  # Vancouver
    rf"|{_NAME}{{2,20}}(?<=[.,] )\"[^\"]{{8,200}}[.,?]\" [A-Z].{{0,200}}\b\d{{4}}\b"  # MLA, Chicago and IEEE
    rf"|[A-Z][\w'-]{{1,30}}, [A-Z][\w ]{{1,30}}\. "  # a book in MLA
    rf"[A-Z].{{4,200}}\. {_NAME}{{1,6}}(?<=, )\d{{4}}\.$"
    r")"
)
_WINDOW = 2000
_LONGEST_TITLE = 6  # words
_WORDS_IN_AN_EQUATION = 2


@dataclass(frozen=True)
class Passage:
    text: str
    kind: BlockKind = "paragraph"
    block: int = 0  # an index into blocks_of
    start: int = 0  # in that block's text
    emphasis: tuple[Stretch, ...] = ()
    titles: tuple[Stretch, ...] = ()
    lead: str = ""  # the heading or lead-in above a list or table
    sequel: str = ""  # of a heading: the passage under it
    depth: int = 0  # how many lists it stands in
    is_numbered: bool = False  # as an item of a list
    has_a_rank: bool = False  # as a row, in its first cell
    cells: tuple[Cell, ...] = ()  # of a row, without the empty ones

    @property
    def asks(self) -> bool:
        return bool(re.search(r"[?？؟]\W{0,6}$", self.text))

    @property
    def with_its_sequel(self) -> str:
        return f"{self.text.rstrip(':')}: {self.sequel}"

    @property
    def subject(self) -> Cell | None:
        """The cell that says what a row is about."""
        return self.cells[self.has_a_rank] if self.cells else None

    def cell_at(self, place: int) -> Cell | None:
        """The one that holds that place, or whose header does."""
        return next((cell for cell in self.cells if place < cell.end), None)

    def opens_at(self, place: int) -> bool:
        """Whether no word stands before that place, though an emoji may."""
        return not any(map(str.isalnum, self.text[:place]))

    @property
    def stresses(self) -> list[Stretch]:
        """Its bold stretches, without those that end in a colon and only label what follows."""
        return [(start, end) for start, end in self.emphasis if ":" not in self.text[end - 1 : end + 1]]


def in_context(lead: str, text: str) -> str:
    """A short list item means little without what stands above it."""
    return f"{without_asides(lead).rstrip(':')}: {text}" if lead and len(text.split()) < 10 else text


def is_an_equation(text: str) -> bool:
    """With hardly a word in it. The entailment model often takes two steps of a sum to contradict."""
    return "=" in text and len(re.findall(r"[^\W\d]{4,}", text)) <= _WORDS_IN_AN_EQUATION


@lru_cache(maxsize=1024)
def passages_of(markdown: str) -> tuple[Passage, ...]:
    language = guess_language(markdown) or "en"
    blocks = blocks_of(markdown)
    passages: list[Passage] = []
    leads: dict[int, str] = {}  # by the depth of the list that each stands in
    for index, block in enumerate(blocks):
        is_whole = block.kind in ("row", "code") or (block.kind == "item" and _DATED.match(block.text))
        is_whole = is_whole or (block.kind == "heading" and len(block.text) < _WINDOW)  # "1. Title" is one
        for start, end in [(0, len(block.text))] if is_whole else _sentences(block.text, language):
            passage = _passage(block, index, start, end)
            if _is_title(passage) and (index + 1 < len(blocks) or end < len(block.text)):
                passage = replace(passage, kind="heading")
            elif passage.kind == "paragraph" and _REFERENCE.match(passage.text):  # such lists have no bullets
                passage = replace(passage, kind="item")
            if any(map(str.isalnum, passage.text)):
                above = [leads.get(depth, "") for depth in range(block.depth + (block.kind == "row"))]
                if passages and passages[-1].kind == "heading" != passage.kind:
                    passages[-1] = replace(passages[-1], sequel=passage.text)
                passages.append(replace(passage, lead=next(filter(None, reversed(above)), "")))
                if block.kind not in ("row", "code"):
                    leads[block.depth] = passage.text * (
                        passage.kind == "heading" or passage.text.endswith(":")
                    )
    return tuple(passages)


def _passage(block: Block, index: int, start: int, end: int) -> Passage:
    def within(stretches: tuple[Stretch, ...]) -> tuple[Stretch, ...]:
        return tuple(
            (max(a, start) - start, min(b, end) - start) for a, b in stretches if a < end and b > start
        )

    return Passage(
        block.text[start:end],
        block.kind,
        index,
        start,
        within(block.emphasis),
        within(block.titles),
        depth=block.depth,
        is_numbered=block.marker[:1].isdigit() and not block.cells,
        has_a_rank=bool(block.marker and block.cells),
        cells=tuple(cell for cell in block.cells if cell.start < cell.end),
    )


def _is_title(passage: Passage) -> bool:
    """A short line all in bold heads what follows."""
    is_bold = passage.kind == "paragraph" and passage.emphasis[:1] == ((0, len(passage.text)),)
    return is_bold and len(passage.text.split()) <= _LONGEST_TITLE and not passage.text.endswith((".", "!"))


def _sentences(text: str, language: str) -> Iterator[Stretch]:
    # Each stand-in is as long as what it replaces, so positions hold for the text itself.
    masked = text if re.search(r'(?:^|[\s(])"', text) else _INCH_MARK.sub("″", text)
    masked = _CODE.sub(lambda code: re.sub(r"[.!?]", "_", code[0]), masked)
    masked = _FACTORIAL.sub("_", _LAST_KEY.sub("0", masked))
    for line in re.finditer(r"\S(?:.*\S)?", masked):
        start = end = line.start()
        parts = [line[0]] if _REFERENCE.match(line[0]) else _segments(line[0], language)
        for part in filter(None, map(str.strip, parts)):
            if (found := masked.find(part, end, line.end())) < 0:
                continue
            start, end = found if start == end else start, found + len(part)
            tail = masked[max(start, end - 16) : end]
            goes_on = _GOES_ON.match(masked, end) and _ENDS_IN_ABBREVIATION.search(tail)
            if not goes_on and not (language == "de" and _GERMAN_ORDINAL.search(tail)):
                yield start, end
                start = end
        if start < line.end():
            yield start, line.end()


def _segments(text: str, language: str) -> Iterator[str]:
    """A window at a time, because the library's time grows with the square of the quotation marks."""
    start = 0
    while len(text) - start > _WINDOW:
        window = text[start : start + _WINDOW]
        *whole, unfinished = sentencex.segment(language, window) or [""]
        # The unfinished sentence opens the next window. If it fills most of this one, it is cut at a space.
        if (end := window.rfind(unfinished.strip())) < _WINDOW // 2:
            cut = max(window.rfind(" "), _WINDOW // 2)
            whole, end = [*whole, window[end:cut]], cut
        yield from whole
        start += end
    yield from sentencex.segment(language, text[start:])
