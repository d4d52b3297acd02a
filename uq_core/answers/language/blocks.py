"""Markdown as blocks of plain text: paragraphs, headings, list items, table rows and code."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from uq_core.answers.language.markup import plain_markdown

BlockKind = Literal["paragraph", "heading", "item", "row", "code"]
Stretch = tuple[int, int]

# Indented text and a line above dashes are seldom meant as code and a heading.
_MARKDOWN = MarkdownIt("js-default").disable(["code", "lheading"])
_NUMBERED = re.compile(r"(?m)^( {0,3}\d{1,9})(?=[.)](?:\s|$))")
_FENCED = re.compile(r"(?s)(```.*?```)")
# As "**1. Title**", "**1.**", "1\.", "#1" and a keycap are, which Markdown takes for no list.
_OTHERWISE_NUMBERED = re.compile(
    r"(?m)^(?P<level>#{1,6} )?(?:(?P<bold>\*\*)(?=\d))?(?:#(?=\d))?(?P<number>\d{1,2})"
    r"(?:\u20e3|\\\.|(?(bold)[.)]|(?:(?<=#\d)|(?<=#\d\d))))(?P<closed>\*\*)? +(?P<rest>.+)"
)
# A table that was selected with the mouse. A word processor also puts a tab after a list's marks.
_WITH_TABS = re.compile(r"(?m)^(?!\w{1,3}[.)]\t|\W\t)[^\t\n]*(?:\t[^\W\d][^\t\n]*)+(?:\n[^\t\n]+\t.*){2,}")
_ONE_COMMAND = re.compile(r"(?=.*[-+(=/|<*])[^`\n]{1,200}")
_WRAPPED = re.compile(r"(?<=[^\n]{49}[^\n.!?:|])\n(?=[a-zà-ÿ])")


class Cell(NamedTuple):
    header: str
    start: int  # in the text of its row
    end: int

    @property
    def header_place(self) -> Stretch:
        """In the text of its row, which has it only if the cell is not empty."""
        end = self.start - len(": ")
        return end - len(self.header), end


@dataclass(frozen=True)
class Block:
    kind: BlockKind
    text: str  # inline code keeps its backticks; a row reads "Header: cell; Header: cell"
    emphasis: tuple[Stretch, ...] = ()  # in bold
    titles: tuple[Stretch, ...] = ()  # in italics
    marker: str = ""  # "•" or "1.", on the first block of a list item, or on a row with a rank
    depth: int = 0  # how many lists it stands in
    cells: tuple[Cell, ...] = ()


@lru_cache(maxsize=1024)
def blocks_of(markdown: str) -> tuple[Block, ...]:
    parts = _FENCED.split(plain_markdown(markdown))
    numbers = [line["number"] for line in _OTHERWISE_NUMBERED.finditer("".join(parts[::2]))]
    is_a_list = numbers[:2] == ["1", "2"]  # "**3. Oktober**" is a date
    parts[::2] = (_WITH_TABS.sub(_as_a_table, part) for part in parts[::2])
    parts[::2] = (_OTHERWISE_NUMBERED.sub(_as_an_item, part) if is_a_list else part for part in parts[::2])
    source = "".join(parts)
    if len(_NUMBERED.findall(source)) == 1:  # "1969." is an answer, not a list of one
        source = _NUMBERED.sub(r"\1\\", source)
    found = _blocks(SyntaxTreeNode(_MARKDOWN.parse(source)), 0, "")
    return tuple(block for block in found if block.text.strip())


def plain_text(markdown: str) -> str:
    """One line a block. Numbered items keep their numbers, which may name options."""
    lines = (
        each.text if each.cells else f"{each.marker.strip('•')} {each.text}" for each in blocks_of(markdown)
    )
    return "\n".join(map(str.strip, lines))


def _as_an_item(line: re.Match[str]) -> str:
    """Or as a heading, if it is one or is all in bold."""
    text = "**" * bool(line["bold"] and not line["closed"]) + line["rest"]
    is_a_title = line["level"] or re.fullmatch(r"\*\*[^*]+[^*.!]\*\*:?", text.strip())
    return f"{'### ' * bool(is_a_title)}{line['number']}. {text}"


def _as_a_table(lines: re.Match[str]) -> str:
    head, *rows = (line.replace("|", r"\|").split("\t") for line in lines[0].split("\n"))
    if any(len(cells) > len(head) for cells in rows):  # Markdown would drop the rest
        return lines[0]
    return "".join(f"\n|{'|'.join(cells)}|" for cells in (head, "-" * len(head), *rows)) + "\n"


def _blocks(parent: SyntaxTreeNode, depth: int, marker: str) -> Iterator[Block]:
    for node in parent.children:
        if node.type == "list_item":
            yield from _blocks(node, depth + 1, f"{node.info}." if node.info else "•")
        elif node.type == "table":
            head, *rows = (row.children for part in node.children for row in part.children)
            headers = [_Text(cell).text for cell in head]
            is_ranked = _has_ranks(rows)
            yield from (
                _row(headers, cells, f"{n}." * is_ranked) for n, cells in enumerate(rows or [head], 1)
            )
        elif node.type == "fence":
            code = node.content.strip("\n")
            yield Block("code", f"`{code}`" if _ONE_COMMAND.fullmatch(code) else code)
        elif node.type in ("paragraph", "heading"):
            inline = _Text(node)
            kind: BlockKind = "heading" if node.type == "heading" else "item" if depth else "paragraph"
            text = _WRAPPED.sub(" ", inline.text)
            yield Block(kind, text, tuple(inline.emphasis), tuple(inline.titles), marker, depth)
        else:
            yield from _blocks(node, depth, marker)
        marker = ""


def _has_ranks(rows: Sequence[Sequence[SyntaxTreeNode]]) -> bool:
    """Whether the first column only counts the things that the second one names, as a list's numbers do."""
    texts = [[_Text(cell).text for cell in cells[:2]] for cells in rows]
    return len(rows) > 1 and all(
        re.findall(r"\d+", row[0]) == [str(place)] and len(row) > 1 and re.match(r"\W*[^\W\d]", row[1])
        for place, row in enumerate(texts, 1)
    )


def _row(headers: Sequence[str], cells: Sequence[SyntaxTreeNode], rank: str) -> Block:
    row, places = _Text(), []
    for header, cell in zip(headers, cells, strict=True):
        if _Text(cell).text:
            row.text += ("; " if row.text else "") + (f"{header}: " if header else "")
        start = len(row.text)
        row.add(cell)
        places.append(Cell(header, start, len(row.text)))
    return Block("row", row.text, tuple(row.emphasis), tuple(row.titles), rank, cells=tuple(places))


class _Text:
    """Inline Markdown as plain text, with where its bold and italic stretches stand."""

    def __init__(self, *nodes: SyntaxTreeNode) -> None:
        self.text = ""
        self.emphasis: list[Stretch] = []
        self.titles: list[Stretch] = []
        for node in nodes:
            self.add(node)

    def add(self, node: SyntaxTreeNode) -> None:
        start = len(self.text)
        if node.type == "text":
            self.text += re.sub(r"\s+", " ", node.content)
        elif node.type == "code_inline":
            self.text += f"`{node.content}`"
        elif node.type in ("softbreak", "hardbreak"):
            self.text += "\n"
        elif node.type not in ("s", "image"):
            for child in node.children:
                self.add(child)
        if node.type in ("strong", "em"):
            (self.emphasis if node.type == "strong" else self.titles).append((start, len(self.text)))
