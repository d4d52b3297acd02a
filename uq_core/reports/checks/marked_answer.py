"""An answer as its chat app laid it out, with each fact marked."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby, pairwise

from markupsafe import Markup, escape

from uq_core.answers.language.blocks import Block, Stretch, blocks_of, plain_text
from uq_core.answers.language.markup import as_written
from uq_core.answers.replies.claims import shown_text
from uq_core.checks.assessing import transcript_of
from uq_core.data.checks import Check
from uq_core.data.readings import Fact
from uq_core.data.results import Scored
from uq_core.reports.checks.markdown import FORMULA, typeset
from uq_core.reports.checks.others import shown_facts

_CODE = re.compile(r"`([^`]+)`")
_ONE_WORD = re.compile(r"[\w.,]*")  # as a formula it looks the same, and could be found in the wrong place

Marked = list[tuple[Fact | None, Markup]]  # a stretch of text, in pieces


@dataclass(frozen=True)
class DrawnBlock:
    block: Block
    cells: list[Marked]  # one cell, unless the block is a table's row
    headers: list[Marked]


def drawn_answer(check: Check, result: Scored) -> list[list[DrawnBlock]]:
    """Its blocks, with the rows of each table together."""
    markdown = shown_text(transcript_of(check).examined_text(result.examined) or "")
    formulas = {" ".join(plain_text(found[0]).split()): found for found in FORMULA.finditer(markdown)}
    all_facts = [
        replace(fact, block=block, start=start, end=end)
        for fact in shown_facts(result)
        for block, start, end in fact.places
    ]
    drawn, written = [], as_written(markdown)
    for index, block in enumerate(blocks_of(markdown)):
        # A stored fact is marked only where its words still stand.
        facts = [f for f in all_facts if f.block == index and f.text in block.text[f.start : f.end]]
        stretches = [(start, end) for _, start, end in block.cells] or [(0, len(block.text))]
        wholes = _wholes(block, formulas)
        marked = partial(_marked, block, facts=facts, wholes=wholes, written=written)
        headers: list[Marked] = [
            marked(cell.header_place)
            if cell.header and cell.start < cell.end
            else [(None, escape(cell.header))]
            for cell in block.cells
        ]
        drawn.append(DrawnBlock(block, [*map(marked, stretches)], headers))
    return [
        list(run) for _, run in groupby(drawn, key=lambda each: [cell.header for cell in each.block.cells])
    ]


def quoted_place(fact: Fact, drawn: list[list[DrawnBlock]]) -> str:
    """Its sentence, or its row of a table as that is drawn."""
    blocks = [each.block for run in drawn for each in run][fact.block : fact.block + 1]
    cells = [block.text[start:end] for block in blocks for _, start, end in block.cells if start < end]
    headers = [cell for block in blocks for cell in block.cells if cell.header]
    if any(cell.header_place[0] <= fact.start < cell.start for cell in headers if cell.start < cell.end):
        cells = [cell.header for cell in headers]
    return " · ".join(cells) or fact.sentence


def _wholes(block: Block, formulas: dict[str, re.Match[str]]) -> dict[Stretch, Markup]:
    """Code and formulas, which are drawn in one piece. Blocks hold formulas in plain signs."""
    wholes = {code.span(): Markup("<code>%s</code>") % code[1] for code in _CODE.finditer(block.text)}
    for signs in sorted(formulas, key=len, reverse=True) if block.kind != "code" else ():
        source = r"(?<!\w)" + r"\s+".join(map(re.escape, signs.split())) + r"(?!\w)"
        for found in () if _ONE_WORD.fullmatch(signs) else re.finditer(source, block.text):
            if not any(start < found.end() and found.start() < end for start, end in wholes):
                wholes[found.span()] = typeset(formulas[signs])
    return wholes


def _marked(
    block: Block,
    stretch: Stretch,
    facts: list[Fact],
    wholes: dict[Stretch, Markup],
    written: Callable[[str], str],
) -> Marked:
    def drawn(start: int, end: int) -> Markup:
        text = block.text[start:end]
        html = wholes.get((start, end)) or escape(text if block.kind == "code" else written(text))
        for tag, stretches in (("strong", block.emphasis), ("em", block.titles)):
            if any(first <= start < last for first, last in stretches):
                html = Markup(f"<{tag}>%s</{tag}>") % html
        return html

    def fact_at(start: int, end: int) -> Fact | None:
        there = (fact for fact in facts if fact.start < end and start < fact.end)
        return min(there, key=lambda fact: (fact.status != "differs", fact.start - fact.end), default=None)

    stretches = (*block.emphasis, *block.titles, *wholes, *((fact.start, fact.end) for fact in facts))
    edges = {edge for each in stretches for edge in each if not any(a < edge < b for a, b in wholes)}
    cuts = sorted({*stretch, *(edge for edge in edges if stretch[0] < edge < stretch[1])})
    return [
        (fact, Markup().join(drawn(*piece) for piece in pieces))
        for fact, pieces in groupby(pairwise(cuts), key=lambda piece: fact_at(*piece))
    ]
