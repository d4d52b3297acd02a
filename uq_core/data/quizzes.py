"""A quiz: questions that a chatbot has answered, and a person's guesses at them."""

from dataclasses import dataclass

from uq_core.data.runs import Question


@dataclass(frozen=True)
class Guess:
    answer: str
    confidence: float
    right: bool


@dataclass(frozen=True)
class Quiz:
    title: str
    chatbot: str
    questions: tuple[Question, ...]
    chatbots_guesses: tuple[Guess, ...]  # its top answers, and how much its answers agreed
