"""How much other chatbots add: to `trust` as a ranking, and to the verdict.

python -m benchmarks.other_chatbots DATA_FOLDER {modern,panels,pasted,pasted_real} [--held-out] [--every N]
"""

from collections.abc import Iterator, Sequence

import numpy as np

from benchmarks.measuring import CASES, Data, Row, auroc, load, run, share, with_interval
from uq_core.api import score


def _record(question: str, main: str, answer: str, replies: dict[str, Sequence[str]]) -> Row:
    wordings = [{"chatbot": name, "replies": texts} for name, texts in replies.items()]
    return {"question": question, "chatbot": main, "answer": answer, "wordings": wordings}


def modern_records(data: Data) -> Iterator[tuple[Row, bool]]:
    """Each chatbot's answer, with its own replies and three of the other's."""
    for row in data.recorded("modern-replies"):
        for main, own in row["chatbots"].items():
            replies = {
                name: c["replies"][: None if name == main else 3] for name, c in row["chatbots"].items()
            }
            if own["correct"] is not None and len(replies) > 1:
                yield _record(row["question"], main, own["answer"], replies), own["correct"]


def panel_records(data: Data) -> Iterator[tuple[Row, bool]]:
    """GPT-4's answer, with one reply from each of four other systems."""
    for row in data.recorded("panels"):
        others: dict[str, Sequence[str]] = {n: [a["text"]] for n, a in row["answers"].items() if n != "gpt4"}
        own = row["answers"]["gpt4"]
        yield _record(row["question"], "gpt4", own["text"], others), own["correct"]


def _rank(name: str, results: list[tuple[Row, bool]], key: str = "trust") -> None:
    values = np.array([result["scores"].get(key) or 0 for result, _ in results])
    right = np.array([is_right for _, is_right in results])
    area = with_interval(lambda picked: auroc(values[picked], right[picked]), np.arange(len(right)))
    print(f"{name}: AUROC of {key} {area}, {len(right)} answers", flush=True)


def modern(data: Data) -> None:
    results = [(score(record).to_dict(), is_right) for record, is_right in modern_records(data)]
    for main in dict.fromkeys(result["chatbots"][0]["name"] for result, _ in results):
        for key in ("own_trust", "trust"):
            _rank(main, [each for each in results if each[0]["chatbots"][0]["name"] == main], key)
    for wanted, name in ((False, "wrong"), (True, "right")):
        verdicts = [result["verdict"] for result, is_right in results if is_right == wanted]
        share(f"{name} answers called consistent", [verdict == "consistent" for verdict in verdicts])
        share(f"{name} answers called disputed", [verdict == "disputed" for verdict in verdicts])


def panels(data: Data) -> None:
    _rank("gpt4", [(score(record).to_dict(), is_right) for record, is_right in panel_records(data)])


def pasted(_: Data) -> None:
    """Long answers, each against the longest of its replies. Every one of these pairs is held out."""
    rows = [row for name in ("fresh", "typed") for row in load(CASES / f"{name}-chat-answers.jsonl")]
    longest = (max((text for each in row["wordings"] for text in each["replies"]), key=len) for row in rows)
    _disputes(
        [(r["question"], r["answer"], t, r["expect"]["agree"]) for r, t in zip(rows, longest, strict=True)]
    )


def pasted_real(data: Data) -> None:
    """Real long answers, with and without a changed year, against each other chatbot's reply in turn."""
    _disputes(
        [
            (row["question"], row["answer"].replace(str(row["fact"]), str(year)), reply, year == row["fact"])
            for row in data.recorded("changed-facts")
            for reply in row["replies"]
            for year in (row["fact"], row["changed"])
        ]
    )


def _disputes(cases: Sequence[tuple[str, str, str, bool]]) -> None:
    """The main chatbot repeats its answer word for word, so the other's one reply decides."""
    verdicts = [
        (score(_record(question, "main", answer, {"main": [answer] * 3, "other": [reply]})).verdict, agrees)
        for question, answer, reply, agrees in cases
    ]
    for wanted, name in ((True, "unchanged"), (False, "changed")):
        share(f"{name} answers disputed", [v == "disputed" for v, agrees in verdicts if agrees == wanted])


if __name__ == "__main__":
    run(__doc__, {measure.__name__: measure for measure in (modern, panels, pasted, pasted_real)})
