"""The chance of being right, in words. It is never called confidence, which is agreement."""

from uq_core.data.calibrations import MIN_QUESTIONS, Calibration, Chance
from uq_core.evaluation.calibrating import Fitted, TrackRecord
from uq_core.maths.calibration import CERTAINTY, ERROR_RATE, fewest_for_a_threshold
from uq_core.reports.checks.verdict import counted, percent

_PROMISE = f"wrong at most 1 time in {round(1 / ERROR_RATE)}"
_SETTINGS = {
    "chatbot": "the chatbot",
    "rephraser": "the chatbot that writes the wordings",
    "models": "whether the reading models were used",
    "rule": "the rule for the wordings",
    "wordings": "the number of wordings",
    "samples": "the number of answers to each wording",
    "stop_when_clear": "whether it stops when clear",
}


def times_in_ten(chance: float) -> str:
    if chance >= 0.95:
        return "more than 9 times in 10"
    return (
        "less than 1 time in 10" if chance <= 0.05 else f"about {counted(round(10 * chance), 'time')} in 10"
    )


def chance_text(chance: Chance) -> str:
    calibration = chance.calibration
    basis = _basis(calibration)
    if chance.misfits:
        return f"No chance of being right is shown: your calibration on {basis} {_misfit(chance.misfits)}."
    if chance.value is None:
        return f"Of {basis}, too few had answers like this to give a chance of being right."
    text = (
        f"Chance of being right: we estimate that answers like this are right {times_in_ten(chance.value)}. "
        f"That rests on {basis}, of which {chance.alike:,} had answers like this"
    )
    right = chance.alike_and_right
    text += (
        "." if right is None else f", and {right or 'none'} of those {'was' if right < 2 else 'were'} right."
    )
    if threshold := calibration.threshold:
        side = "reaches" if chance.confidence >= threshold.confidence - 1e-9 else "is below"
        level = percent(threshold.confidence)
        text += f" This one {side} the confidence of {level} from which they are {_PROMISE}."
    return f"{text} It holds only for questions like those."


def calibration_sentences(track_record: TrackRecord, fitted: Fitted | None) -> list[str]:
    if fitted is None:
        return [
            f"A chance of being right needs at least {MIN_QUESTIONS} graded questions with one top answer. "
            f"The count so far is {len(track_record.points)}."
        ]
    held_out, raw = fitted.held_out, fitted.raw
    within = "within" if held_out.ece.value <= fitted.chance_ece else "more than"
    return [
        f"From {counted(held_out.questions, 'question')}, agreement can be turned into a chance of being "
        "right. On questions that it was not fitted on, that chance missed by "
        f"{round(100 * held_out.ece.value)} points on average, {within} the {round(100 * fitted.chance_ece)} "
        f"that luck allows. Plain confidence missed by {round(100 * raw.ece.value)}. The two-outcome Brier "
        f"score went from {raw.brier.value:.2f} to {held_out.brier.value:.2f} "
        f"(likely {held_out.brier.low:.2f} to {held_out.brier.high:.2f}).",
        _threshold_text(fitted.calibration),
    ]


def _threshold_text(calibration: Calibration) -> str:
    if threshold := calibration.threshold:
        return (
            f"Accept answers with a confidence of at least {percent(threshold.confidence)} to be {_PROMISE}. "
            f"Here {threshold.accepted:,} reached that, and {threshold.wrong or 'none'} of them "
            f"{'was' if threshold.wrong == 1 else 'were'} wrong. "
            f"You can be {percent(CERTAINTY)} sure of this promise, for questions like these."
        )
    return (
        f"No level of confidence can promise being {_PROMISE}. That takes about {fewest_for_a_threshold()} "
        "confident answers with none wrong, or many more with a few wrong."
    )


def _misfit(misfits: tuple[str, ...]) -> str:
    if misfits == ("kind",):
        return "applies only to a finished check of a short top answer that is not disputed or regrouped"
    names = dict.fromkeys(_SETTINGS.get(name, "an advanced setting") for name in misfits)
    return f"doesn't apply, because this check differs in {' and '.join(names)}"


def _basis(calibration: Calibration) -> str:
    count = len(calibration.scores)
    if calibration.run_id is None:
        return f"{count:,} questions that you marked in History"
    return f"{count:,} test questions (“{calibration.title}”)"
