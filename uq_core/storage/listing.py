"""What History shows of a check, and finds it by."""

import re
import unicodedata
from typing import Any

from uq_core.data.text import shorten, storable

_QUOTES = '"“”„«»'
_UNSEEN = str.maketrans("", "", f"{_QUOTES}'‘’*`")  # typed one way, and written another by a chatbot
_TERM = re.compile(f"[{_QUOTES}][^{_QUOTES}]+[{_QUOTES}]|\\S+")
_MOST_TERMS = 20


def listed_columns(body: dict[str, Any], chatbot: str) -> dict[str, object]:
    """From a check's stored JSON, so that a migration can fill them for old checks too."""
    plan, result = body["plan"], body.get("result")
    reading = result["reading"] if result else {"labels": (), "replies": ()}
    pasted, own = plan.get("answer") or "", reading.get("answer")
    short = own["short"] if own and result and result["sentences"] is None else ""
    others = [
        words
        for each in (result or {}).get("others", ())
        for words in (each["name"], *(group["label"] for group in each["groups"]))
    ]
    return {
        "own_answer": shorten(short or re.sub(r"[*#`|]+", "", pasted), 200) or None,
        "answers": sum(reply["kind"] != "unusable" for reply in reading["replies"]) if result else None,
        "planned": plan["method"]["wordings"] * plan["method"]["samples"],
        "search_text": "\n".join(
            map(_fold, (plan["question"], pasted, *reading["labels"], chatbot, *others))
        ),
    }


def search_terms(typed: str) -> list[str]:
    """Its words. Those within quotation marks stay together."""
    return [_fold(term) or term for term in _TERM.findall(storable(typed))[:_MOST_TERMS]]


def _fold(text: str) -> str:
    """Search ignores case, accents, quotation marks and emphasis."""
    letters = unicodedata.normalize("NFKD", storable(text).casefold()).translate(_UNSEEN)
    return " ".join("".join(c for c in letters if not unicodedata.combining(c)).split())
