"""What a column's name says about its contents."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Literal

Role = Literal["question", "answer", "option"]

# Likeliest first: a "context" is the question only where nothing else is.
QUESTION_NAMES = (
    *("question", "questions", "questiontext", "questionstem", "stem", "query", "prompt", "problem", "q"),
    *("frage", "fragen", "pregunta", "preguntas", "pergunta", "domanda", "vraag", "вопрос", "问题", "質問"),
    *("input", "context"),
)
_RIGHT = "correct|right|best|accepted|acceptable|expected|true|gold|reference|richtige"
_ANSWER = re.compile(
    rf"(?:{_RIGHT}|other|alternative)?"
    r"(?:answers?|antwort(?:en)?|respuestas?|reponses?|resposta|risposta|antwoord|ответ|答案|答え"
    r"|solution|losung(?:en)?|solucion|solucao|soluzione|oplossing)"
    r"(?:key|text|index|idx|letter|correcta|\d{1,2})?"
    r"|gold|alias(?:es)?|correct(?:option|choice|letter|index)?|key|target|label|ideal|expected|groundtruth|ans"
)
_SAYS_RIGHT = re.compile(rf"(?:{_RIGHT}|alternativeanswer).*|.*(?:alias|correcta).*")
_OPTION = re.compile(r"(?:answer)?(?:options?|choices?)(?:[a-z]|\d{1,2})?|(?:answer|op)?[a-j]")
_REMARK = re.compile(r"\(|\s[-–]\s")
_INNER_NAMES = ("text", "value", "")
# A number, a letter that stands alone, or a capital that ends the name.
_SERIAL = re.compile(r"\d+|(?<![^\W_])[^\W\d_](?=[\s.):]*\Z)|(?<![A-Z])[A-Z]\Z")


def role_of(name: str) -> Role | None:
    """A name may be a path into JSON, such as question.choices.text."""
    if len(name) > 120 or "?" in name:
        return None
    key = key_of(name)
    if key in QUESTION_NAMES:
        return "question"
    if _ANSWER.fullmatch(key):
        return None if key == "label" and "." in name else "answer"
    return "option" if _OPTION.fullmatch(key) else None


def says_right(name: str) -> bool:
    """A plain "Answers" does not: in many quizzes those are the options."""
    return bool(_SAYS_RIGHT.fullmatch(key_of(name)))


def key_of(name: str) -> str:
    """The telling part of a name, without case, accents, spaces or a remark."""
    plain = unicodedata.normalize("NFKD", _REMARK.split(name)[0].casefold())
    parts = ["".join(filter(str.isalnum, part)) for part in plain.split(".")]
    return next((part for part in reversed(parts) if part not in _INNER_NAMES), "")


def serial_of(name: str) -> str:
    """The 2 of "Vastaus 2", or the Б of "Вариант Б"."""
    found = _SERIAL.search(_REMARK.split(name)[0].strip())
    return found[0] if found else ""


def families_in(names: Iterable[str]) -> list[tuple[str, ...]]:
    """Names that differ only in their number or letter, whatever the language, in that order."""
    families: dict[str, list[str]] = {}
    for name in names:
        stem = _SERIAL.sub("", _REMARK.split(name)[0].strip(), count=1)
        families.setdefault("".join(filter(str.isalnum, stem.casefold())), []).append(name)
    return [tuple(sorted(family, key=_rank)) for family in families.values() if len(family) > 1]


def _rank(name: str) -> tuple[int, str]:
    return len(serial := serial_of(name)), serial
