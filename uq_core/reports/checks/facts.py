"""The facts of an answer, in words."""

import re
from collections.abc import Callable

from uq_core.answers.language.markup import as_written
from uq_core.data.readings import DIRECT, Fact
from uq_core.data.results import Scored
from uq_core.data.text import shorten
from uq_core.data.transcript import Transcript

_MOST_NAMED = 4
_FULL_STOP = re.compile(r"(?<=\w{3})\.\Z")  # the sentence around a quotation has its own


def replies(count: int) -> str:
    return f"{count:,} {'reply' if count == 1 else 'replies'}"


def shows_facts(result: Scored) -> bool:
    """Not for a bare answer, whose one fact the votes already show."""
    return result.facts is not None and (
        result.sentences is not None or any(len(f.sentence) > len(f.text) + 1 for f in result.facts)
    )


def facts_title(result: Scored) -> str:
    return "Your answer, fact by fact" if result.examined is None else "One of its answers, fact by fact"


def tally(fact: Fact) -> str:
    """What the replies say of it, as in "9 replies said “20 mL”, 6 the same"."""
    others = fact.others
    if not others:
        direct = sum(each.reply == DIRECT for each in fact.evidence)
        said = f"in {fact.same} of {replies(len(fact.evidence))}"
        said += f", {direct} of them asked directly" * bool(direct)
        rival = fact.possible_rival
        return f"{said}; {rival.count} have {quoted(rival.label)} in a similar place" if rival else said
    against = [each for each in fact.evidence if each.stance == "contradicts"]
    if fact.kind == "claim":
        said = f"{replies(len(against))} said otherwise"
    elif fact.kind == "term" and len(others) > 1 and all(each.label == each.text for each in against):
        said = f"{replies(len(against))} said otherwise, such as {quoted(others[0][0])}"
    else:
        (label, count), rest = others[0], sum(count for _, count in others[1:])
        said = f"{replies(count)} said {quoted(label)}" + f", {rest} something else" * bool(rest)
    return said + f", {fact.same} the same" * bool(fact.same)


def named(facts: list[Fact]) -> str:
    """The first few. Names come last, and before them bare numbers, which say little out of their place."""
    sentences = [fact for fact in facts if fact.kind == "claim"]
    shown = [fact for fact in facts if fact not in sentences[1:]]  # one is long enough
    shown = sorted(shown, key=lambda fact: (fact.kind == "name", fact.text.isdigit()))[:_MOST_NAMED]
    more = f" and {len(facts) - len(shown)} more" if len(facts) > len(shown) else ""
    texts = (shorten(fact.text.rstrip("."), 70) if fact in sentences else fact.text for fact in shown)
    return ", ".join(map(quoted, texts)) + more


def written_in(transcript: Transcript) -> Callable[[str], str]:
    """Words taken from its texts are held in plain signs. This gives them their ², ₂ and ½ back."""
    theirs = (reply for _, wordings in transcript.others for each in wordings for reply in each.replies)
    texts = [transcript.answer, *(reply.text for reply in (*transcript.replies, *theirs))]
    return as_written("\n".join(filter(None, texts)))


def quoted(text: str) -> str:
    return f"“{shorten(_FULL_STOP.sub('', text), 120)}”"
