"""How well changed facts are found, and how often agreeing answers raise an alarm.

python -m benchmarks.facts DATA_FOLDER MEASURE ... [--held-out] [--every N]
"""

from benchmarks.measuring import CASES, Data, Row, load, run, scored, share
from benchmarks.reading import sets_that_state_gold, states_gold
from uq_core.api import score


def _has(result: Row, text: str, status: str) -> bool:
    """A sentence that holds the fact doesn't count as naming it."""
    facts = result.get("facts") or []
    return any(text in f["text"] and len(f["text"]) < len(text) + 40 and f["status"] == status for f in facts)


def chat(data: Data) -> None:
    _pairs(data.rows(CASES / "chat-answers.jsonl", by="kind"))


def fresh(_: Data) -> None:
    """Written and labelled by a model that had not seen the code, so every row is held out."""
    _pairs(load(CASES / "fresh-chat-answers.jsonl"))


def typed(_: Data) -> None:
    """Held out too. The questions are hasty, and the replies as long as a chat app's."""
    _pairs(load(CASES / "typed-chat-answers.jsonl"))


def many(_: Data) -> None:
    """Held out too. Each has 15 replies, as a check with a connected chatbot does."""
    _pairs(load(CASES / "many-chat-answers.jsonl"))


def _pairs(rows: list[Row]) -> None:
    results = [(row["expect"], score(row).to_dict()) for row in rows]
    agreeing = [result for expect, result in results if expect["agree"]]
    changed = [(expect, result) for expect, result in results if not expect["agree"]]
    share(
        "agreeing chat answers called consistent", [result["verdict"] == "consistent" for result in agreeing]
    )
    share(
        "with a fact changed, still consistent", [result["verdict"] == "consistent" for _, result in changed]
    )
    share("  that fact differs", [_has(result, e["fact"], "differs") for e, result in changed if "fact" in e])


def years(data: Data) -> None:
    rows = data.recorded("changed-facts")
    whole = [scored(row["question"], row["replies"], row["answer"]) for row in rows]
    changed = [
        scored(r["question"], r["replies"], r["answer"].replace(str(r["fact"]), str(r["changed"])))
        for r in rows
    ]
    share(
        "a changed year differs",
        [_has(c, str(r["changed"]), "differs") for c, r in zip(changed, rows, strict=True)],
    )
    share(
        "unchanged, it is repeated",
        [_has(w, str(r["fact"]), "repeated") for w, r in zip(whole, rows, strict=True)],
    )
    share("the unchanged answer is consistent", [result["verdict"] == "consistent" for result in whole])
    share("the changed answer is consistent", [result["verdict"] == "consistent" for result in changed])


def short(data: Data) -> None:
    verdicts = [
        scored(row["question"], chatbot["replies"], chatbot["answer"])["verdict"]
        for row, chatbot in sets_that_state_gold(data)
        if chatbot["correct"] is not False and states_gold(chatbot["answer"], row)
    ]
    share("right short answers that all replies state, not consistent", [v != "consistent" for v in verdicts])


if __name__ == "__main__":
    run(__doc__, {measure.__name__: measure for measure in (chat, fresh, typed, many, years, short)})
