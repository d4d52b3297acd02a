"""What turns agreement into a chance of being right, for one chatbot under one set of settings."""

from dataclasses import dataclass

from uq_core.data.plans import Connection, Method

MIN_QUESTIONS = 30


@dataclass(frozen=True)
class Scope:
    """A calibration says nothing about a check that differs in any of these."""

    chatbot: Connection
    rephraser: Connection | None
    method: Method
    scorer_version: int
    used_text_models: bool


@dataclass(frozen=True)
class Curve:
    """Chances at rising scores, joined by straight lines."""

    kind: str
    scores: tuple[float, ...]
    chances: tuple[float, ...]


@dataclass(frozen=True)
class Threshold:
    confidence: float
    accepted: int  # how many of the questions reached it
    wrong: int  # and how many of those were wrong


@dataclass(frozen=True)
class Calibration:
    scope: Scope
    title: str
    run_id: str | None  # None: from the marks in History
    curve: Curve
    scores: tuple[float, ...]  # of the questions that it rests on
    threshold: Threshold | None


@dataclass(frozen=True)
class Chance:
    """What a calibration says about one check."""

    calibration: Calibration
    value: float | None  # None if too few of its questions scored anything like this one
    confidence: float
