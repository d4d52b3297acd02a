"""How the entailment model is asked what a text answers."""

import re
from collections.abc import Sequence

from uq_core.answers.asked.questions import Asked
from uq_core.answers.text_models import Entailment, TextModels

LIKELY, SURE = 0.5, 0.8
# "Which is longer, the Nile or the Amazon?" is read far better as "The Nile is longer."
_COMPARISON = re.compile(
    r"(?i)(?:which|who|what)\b[^,:]{0,30}? ((?:is|was|are|has|came) [^,:]{1,60})[,:] .* or "
)
_ASKS_FOR_THE_SUBJECT = re.compile(
    r"(?i)(?:who|what|which \w+) ((?:is the|was the|\w+ed|wrote|won) [^?,]+)\??"
)


def asserts(question: Asked, pairs: Sequence[tuple[str, str]], models: TextModels) -> list[Entailment]:
    """For each (text, answer): whether the text, said in reply to the question, gives that answer."""
    if comparison := _COMPARISON.match(question.asking):
        claim = f"{{}} {comparison[1].replace('{', '').replace('}', '')}."
        return models.entailment(
            [
                (claim.format(text) if len(text.split()) <= 2 else text, claim.format(answer))
                for text, answer in pairs
            ]
        )
    return models.entailment(
        [
            (f"{question.prompt} {as_sentence(text)}", f"{question.prompt} {as_sentence(answer)}")
            for text, answer in pairs
        ]
    )


def contradict_each_other(one: str, other: str, models: TextModels) -> bool:
    """Whether each contradicts the other. The model sees that one way round in many harmless pairs."""
    return all(models.entailment([pair])[0].contradiction >= SURE for pair in ((one, other), (other, one)))


def as_claim(question: Asked, answer: str) -> str | None:
    """ "Sydney is the capital", for the questions whose first word an answer can simply replace."""
    subject = _ASKS_FOR_THE_SUBJECT.fullmatch(question.asking)
    return subject and f"{answer} {subject[1]}."


def as_sentence(text: str) -> str:
    return text if text.endswith((*".!?:;。", '."')) else f"{text}."
