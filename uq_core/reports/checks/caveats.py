"""What a reader should know before leaning on a result."""

from collections.abc import Iterator

from uq_core.answers.passages.paste import identical_long_replies
from uq_core.checks.assessing import notes_on, transcript_of
from uq_core.checks.planning import missing_answers
from uq_core.data.checks import Check
from uq_core.data.plans import BUILT_IN
from uq_core.data.results import Scored
from uq_core.reports.checks.facts import named
from uq_core.reports.checks.verdict import counted

CAUTION = "A chatbot can be consistently wrong: agreement is no proof."
SMALL_MODEL_WARNING = (
    "The built-in model is small and knows far less than ChatGPT, Claude or Gemini, "
    "so whether it agrees says little about their answers."
)
_SETTING_NAMES = {"temperature": "temperature", "top_k": "top-k"}


def caveats(check: Check, result: Scored) -> list[str]:
    stakes = [note.text for note in notes_on(check) if note.kind == "high_stakes"]
    return [*stakes, *_undercutting(check, result), *_lesser(check, result)]


def ranked_caveats(check: Check, result: Scored) -> list[str]:
    """The one that matters most comes first. Whom to ask about high stakes is the verdict's next step."""
    may_comfort = result.verdict in ("consistent", "second opinion")
    return [*_undercutting(check, result), *[CAUTION] * may_comfort, *_lesser(check, result)]


def _changes_made(check: Check, result: Scored) -> list[str]:
    """By the person, to what the app read."""
    corrected = [fact for fact in result.facts or () if fact.is_corrected]
    changes = {
        "whether another chatbot gave the same answer": check.stances,
        "how the answers are grouped": check.regrouping,
        f"the status of {named(corrected)}": corrected,
    }
    return [what for what, is_changed in changes.items() if is_changed]


def _undercutting(check: Check, result: Scored) -> Iterator[str]:
    """Reasons why the verdict may not mean what it seems to."""
    plan = check.plan
    own = result.reading.answer if result.sentences is None else None
    if changes := _changes_made(check, result):
        yield f"Changed by hand: {'; '.join(changes)}."
    if result.reading.rejects_the_question and result.verdict != "consistent":
        yield "Several replies seem to deny something that the question takes for granted, so read them."
    if own and own.kind == "unread":
        yield "The main point of your answer could not be read, so only its facts were compared."
    elif own and own.kind != "answer":
        yield "The text that you pasted does not seem to give an answer, so nothing can agree with it."
    if plan.by_hand and identical_long_replies([reply.text or "" for reply in transcript_of(check).replies]):
        yield (
            "Some long replies are identical, word for word. Fresh chats rarely do that: "
            "check that none was pasted twice, and that each came from a new temporary chat."
        )
    if missing_answers(check) and not plan.by_hand and check.status != "stopped early":
        used = result.votes + (result.unread if result.confidence is None else 0)
        yield f"This rests on {used} of the {_planned(check)} answers that were planned."
    if not result.used_text_models:
        yield "Without the reading models, only exact answers were compared."
    if plan.answer and plan.chatbot.service == BUILT_IN:
        yield SMALL_MODEL_WARNING
    yield from (note.text for note in notes_on(check) if note.kind != "high_stakes")


def _lesser(check: Check, result: Scored) -> Iterator[str]:
    plan = check.plan
    if result.unread and result.confidence is not None:
        yield f"Not counted: {counted(result.unread, 'answer')} that could not be read."
    if failed := result.unusable - result.unread:
        yield f"Not counted: {counted(failed, 'answer')} that failed, came empty or got cut off."
    if blocked := sum(reply.ending == "filtered" for reply in transcript_of(check).replies):
        yield f"Counted as declined: {counted(blocked, 'answer')} that the service blocked."
    if check.status == "stopped early":
        yield (
            f"Stopped early, after {len(result.reading.replies)} of {_planned(check)} answers, as more were "
            "unlikely to change the verdict. The range is wider to allow for that."
        )
    if not plan.by_hand and (fallbacks := sum(wording.fallback for wording in check.wordings.values())):
        yield (
            f"The chatbot wrote too few usable wordings, so {fallbacks} came from a fixed pattern. "
            "Those stay close to your words, which makes agreement easier."
        )
    yield from _on_the_settings(check)


def _on_the_settings(check: Check) -> Iterator[str]:
    plan = check.plan
    if plan.answer and plan.answer_source and not plan.by_hand and plan.chatbot.service != BUILT_IN:
        yield f"The {plan.answer_source} app may use another model, its memory or the web, and so differ."
    for purpose in ("answer", "wording"):
        if dropped := sorted(
            {name for call in check.calls() if call.purpose == purpose for name in call.dropped}
        ):
            names = " or ".join(_SETTING_NAMES[name] for name in dropped)
            effect = (
                " These answers are therefore not greedy."
                if purpose == "answer" and "temperature" in dropped
                else ""
            )
            yield f"This model takes no {names} setting, so that was dropped for the {purpose}s.{effect}"
    if plan.method.decoding == "greedy" and plan.method.samples > 1:
        yield "Greedy decoding repeats itself, so only different wordings can show any doubt here."


def _planned(check: Check) -> int:
    return check.plan.method.wordings * check.plan.method.samples
