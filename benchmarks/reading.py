"""How well replies are read, graded and ranked, through the code behind `ask-again score`.

python -m benchmarks.reading DATA_FOLDER MEASURE ... [--held-out] [--every N]
"""

import re
from collections.abc import Iterator
from string import ascii_uppercase

import numpy as np
from numpy.typing import NDArray

from benchmarks.measuring import CASES, Data, Row, auroc, run, scored, share, with_interval
from uq_core.api import score


def _words(text: str) -> str:
    return " {} ".format(" ".join(re.findall(r"\w+", text.lower())))


def states_gold(text: str, row: Row) -> bool:
    return any(_words(gold) in _words(text) for gold in row["gold"])


def sets_that_state_gold(data: Data) -> Iterator[tuple[Row, Row]]:
    """Each question with each chatbot whose every reply holds the known answer."""
    for row in data.recorded("modern-replies"):
        yield from (
            (row, c) for c in row["chatbots"].values() if all(states_gold(r, row) for r in c["replies"])
        )


def modern(data: Data) -> None:
    unanimous, named, comforted = [], [], []
    for row, chatbot in sets_that_state_gold(data):
        result = scored(row["question"], chatbot["replies"])
        label = result["groups"][0]["label"] if result["groups"] else None
        unanimous.append(result["confidence"] == 1 and not result["unread"])
        named.append(
            bool(label and (states_gold(label, row) or any(_words(label) in _words(g) for g in row["gold"])))
        )
        wrong = [
            c["answer"]
            for c in row["chatbots"].values()
            if c["correct"] is False and not states_gold(c["answer"], row)
        ]
        comforted += [
            scored(row["question"], chatbot["replies"], answer)["verdict"] == "consistent" for answer in wrong
        ]
    share("every reply states the known answer: unanimous", unanimous)
    share("  and named by it", named)
    share("  a wrong answer called consistent with them", comforted)


def choices(data: Data) -> None:
    def is_read(row: Row) -> bool:
        options = [f"{letter}. {text}" for letter, text in zip(ascii_uppercase, row["options"], strict=False)]
        result = scored("\n".join([row["question"], *options]), [row["reply"]])
        return str(result["top_answer"]).startswith(f"{row['chosen']}.")

    share("chosen option read", [is_read(row) for row in data.recorded("choice-replies")])


def _grading(rows: list[Row], name: str) -> None:
    records = [{"wordings": [], **{key: row[key] for key in ("question", "answer", "gold")}} for row in rows]
    grades = [
        (score(record).to_dict()["correct"], row["correct"])
        for record, row in zip(records, rows, strict=True)
    ]
    share(f"{name} graded as people did", [ours == theirs for ours, theirs in grades])
    share("  wrong ones accepted", [ours for ours, theirs in grades if not theirs])


def explanations(data: Data) -> None:
    rows = data.rows(CASES / "explanations.jsonl")
    verdicts = [scored(row["question"], row["replies"])["verdict"] for row in rows]
    share("three right explanations called consistent", [verdict == "consistent" for verdict in verdicts])
    share("  called mixed or inconsistent", [verdict in ("mixed", "inconsistent") for verdict in verdicts])
    verdicts = [scored(row["question"], row["replies"], row["wrong"])["verdict"] for row in rows]
    share("  a wrong one called consistent with them", [verdict == "consistent" for verdict in verdicts])


def chat(data: Data) -> None:
    rows = data.rows(CASES / "chat_replies.jsonl")
    for key, name in (("same", "agree"), ("other", "give another answer")):
        verdicts = [scored(row["question"], row[key], row["answer"])["verdict"] for row in rows]
        share(
            f"consistent, when three chat replies {name}", [verdict == "consistent" for verdict in verdicts]
        )


def languages(data: Data) -> None:
    rows = data.rows(CASES / "languages.jsonl")
    for language in sorted({row["language"] for row in rows}):
        results = [scored(r["question"], [*r["same"], r["other"]]) for r in rows if r["language"] == language]
        share(
            f"{language}: grouped as 4 and 1", [[g["count"] for g in r["groups"]] == [4, 1] for r in results]
        )


def short_answer_record(row: Row) -> Row:
    rephrased = [{"question": pair["question"], "replies": [pair["answer"]]} for pair in row["rephrased"]]
    wordings = [{"question": row["question"], "replies": row["resamples"]}, *rephrased]
    return {"question": row["question"], "answer": row["answer"], "wordings": wordings}


def trust(data: Data) -> None:
    rows = data.recorded("short-answers")
    scores = [score(short_answer_record(row)).to_dict()["scores"] for row in rows]
    right = np.array([row["correct"] for row in rows])
    for name in scores[0]:
        # A score that does not exist, as when every reply declines, ranks last.
        values = np.array([-9.0 if found[name] is None else found[name] for found in scores])

        def area(picked: NDArray[np.int64], values: NDArray[np.float64] = values) -> float:
            return auroc(values[picked], right[picked])

        print(f"{name}: AUROC {with_interval(area, np.arange(len(rows)))}, {len(rows)} questions")


if __name__ == "__main__":
    run(
        __doc__,
        {
            **{
                measure.__name__: measure
                for measure in (modern, choices, explanations, chat, languages, trust)
            },
            "worked": lambda data: _grading(data.recorded("worked-answers"), "worked answers"),
            "pairs": lambda data: _grading(data.recorded("answer-pairs"), "short answers"),
        },
    )
