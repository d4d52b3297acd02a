"""Long answers with an error planted in them. A model chose those that no function here makes."""

import html
import re
from collections.abc import Iterator
from itertools import pairwise

from markdown_it import MarkdownIt

from benchmarks.measuring import CASES, Data, Row
from uq_core.answers.replies.claims import claims_in
from uq_core.facts.details import details_of
from uq_core.facts.likeness import could_replace
from uq_core.facts.roles import mentions_of

Twins = tuple[Row, list[Row]]  # an answer as it was, and the same with each of its errors
LAYOUTS = {  # what comes first, and then each entry with its number, name and notes
    "a table with ranks": ("\n| # | Name | Notes |\n| - | - | - |", "\n| {0} | {1} | {2} |"),
    "a table without": ("\n| Name | Notes |\n| - | - |", "\n| {1} | {2} |"),
    "headings": ("", "\n### {0}. {1}\n{2}\n"),
}
_NEGATION = re.compile(r"\b(?:can't|cannot|won't)|n't\b|(?<!,) (?:not|never)\b(?! just| only)")
_AFFIRMED = {"can't": "can", "cannot": "can", "won't": "will"}
_LABEL = re.compile(r"(?m)^(?P<mark>#+ |[-*|] )?(?:\d+\. )?(?:(?<=# )|\*\*)(?P<label>[A-Z][\w -]*\w)")
_ITEM = re.compile(r"(\d+)\. (\*\*.+?\*\*|[^–:\n]+)[ –:]*(.*)")


def real_answers(data: Data) -> Iterator[Twins]:
    rows = zip(
        data.recorded("changed-facts"), data.rows(CASES / "errors-for-real-answers.jsonl"), strict=True
    )
    for row, errors in rows:
        yield from _each_text(row | errors)


def written_answers(data: Data) -> Iterator[Twins]:
    for row in data.rows(CASES / "long-chat-answers.jsonl"):
        yield from _each_text(row)


def each_in_turn(data: Data, name: str) -> Iterator[Twins]:
    """Each of four texts is the answer once, with three replies, as a check by copy and paste has them."""
    rows = data.rows(CASES / f"{name}-answers.jsonl")
    for row in (row for row in rows if not row.get("disagreement")):
        for at, text in enumerate(texts := row["texts"]):
            whole = {"question": row["question"], "wordings": [{"replies": texts[:at] + texts[at + 1 :]}]}
            errors = [error for error in row.get("changes", ()) if error["text"] == at]
            changed = [whole | {"answer": text.replace(e["old"], e["new"]), "expect": e} for e in errors]
            yield whole | {"answer": text}, changed


def with_two_swapped(whole: Row, kind: str = "value") -> Twins:
    """The first two neighbouring details of one kind that it gives once, and that two replies have too."""
    text = whole["answer"]
    replies = [claims_in(reply, "en") for wording in whole["wordings"] for reply in wording["replies"]]
    values = [each for each in details_of(claims_in(text, "en")) if each.kind == kind]
    for one, other in pairwise(each for each in values if text.count(each.text) == 1):
        having = sum(bool(mentions_of(one, reply) and mentions_of(other, reply)) for reply in replies)
        if having > 1 and could_replace(one, other):
            swapped = other.text.join(part.replace(other.text, one.text) for part in text.split(one.text))
            return whole, [whole | {"answer": swapped, "expect": {"kind": "swap", "fact": one.text}}]
    return whole, []


def with_two_labels_swapped(whole: Row) -> Twins:
    """The first two neighbouring headings or bold labels whose words all replies have."""
    text, replies = whole["answer"], [reply.lower() for reply in whole["wordings"][0]["replies"]]
    for one, other in pairwise(_LABEL.finditer(text)):
        labels = one["label"], other["label"]
        is_shared = all(label.lower() in reply for label in labels for reply in replies)
        if is_shared and one["mark"] == other["mark"] and labels[0] != labels[1]:
            (a, b), (c, d) = one.span("label"), other.span("label")
            swapped = text[:a] + labels[1] + text[b:c] + labels[0] + text[d:]
            return whole, [whole | {"answer": swapped, "expect": {"kind": "labels", "fact": labels[0]}}]
    return whole, []


def with_a_negation_dropped(whole: Row) -> Twins:
    """The first one after its opening paragraph."""
    opening, gap, rest = whole["answer"].partition("\n\n")
    changed, count = _NEGATION.subn(
        lambda found: _AFFIRMED.get(found[0], ""), rest.replace("’", "'"), count=1
    )
    error = whole | {"answer": opening + gap + changed, "expect": {"kind": "negation"}}
    return whole, [error] * count


def laid_out(text: str, layout: str) -> str:
    """With its numbered list in one of LAYOUTS."""
    head, row = LAYOUTS[layout]

    def anew(items: re.Match[str]) -> str:
        return head + "".join(row.format(*parts) for parts in _ITEM.findall(items[0])) + "\n"

    return re.sub(rf"(?m)(?:{_ITEM.pattern}\n?){{4,}}", anew, text, count=1)


def as_selected(markdown: str) -> str:
    """As a browser copies what the mouse has selected: no bold, no marks before items, and tabs in tables."""
    page = re.sub(r"</t[dh]>\n(?=<t[dh])", "\t", MarkdownIt("js-default").render(markdown))
    page = re.sub(r"</(?:p|h\d|pre|[uo]l|table)>\n", "\n\n", page)
    page = re.sub(r"(?m)^<[^>]+>\n", "", page)
    return html.unescape(re.sub(r"<[^>]+>", "", page)).strip()


def _each_text(row: Row) -> Iterator[Twins]:
    """Each text that has errors takes its turn as the answer, with the other four as the replies."""
    texts = [row["answer"], *row["replies"]]
    for at, text in enumerate(texts):
        whole = {"question": row["question"], "wordings": [{"replies": texts[:at] + texts[at + 1 :]}]}
        errors = [error for error in row["errors"] if error["text"] == at]
        if changed := [whole | {"answer": _edited(text, error), "expect": error} for error in errors]:
            yield whole | {"answer": text}, changed


def _edited(text: str, error: Row) -> str:
    for start, end, words in reversed(error["edits"]):
        text = text[:start] + words + text[end:]
    return text
