"""How long reading takes, and how much memory it needs. Run it on a quiet machine.

python -m benchmarks.reading_speed DATA_FOLDER MEASURE ... [--held-out] [--every N]

`uqlm` needs UQLM_PYTHON, the Python of an environment with uqlm. `facts` also runs on commit 16db637, where
it times the sentence check.
"""

import json
import os
import subprocess
import time
from itertools import count
from pathlib import Path

import numpy as np
import psutil

from benchmarks.measuring import Data, Row, run, scored, with_interval
from benchmarks.reading import short_answer_record
from uq_core.api import score

_REPLY_EVERY = 1.5  # seconds, so that the last of 15 replies comes after 23


def _words(text: str, most: int) -> str:
    """Whole lines, up to about this many words."""
    lines = text.split("\n")
    lengths = np.cumsum([len(line.split()) for line in lines])
    return "\n".join(lines[: int(np.searchsorted(lengths, most)) + 1])


def _warm_up() -> None:
    scored("Why is it far?", ["It is 1 km, I think.", "3281 feet", "A long walk. It takes an hour."], "π/4")


def uqlm(data: Data) -> None:
    rows = data.recorded("short-answers")
    command = [os.environ["UQLM_PYTHON"], str(Path(__file__).with_name("reading_uqlm.py"))]
    given = "\n".join(map(json.dumps, rows))
    output = subprocess.run(command, input=given, check=True, stdout=subprocess.PIPE, text=True).stdout
    theirs = np.array([json.loads(line)["seconds"] for line in output.splitlines() if line.startswith("{")])
    _warm_up()

    def seconds(row: Row) -> float:
        start = time.process_time()
        score(short_answer_record(row))
        return time.process_time() - start

    ours = np.array([seconds(row) for row in rows])
    print(f"processor seconds a question: {ours.mean():.1f} for 20 replies, uqlm {theirs.mean():.1f} for 10")
    print(
        "ratio:",
        with_interval(lambda picked: ours[picked].sum() / theirs[picked].sum(), np.arange(len(rows))),
    )


def facts(data: Data) -> None:
    rows = list(
        {
            row["question"]: row for row in data.recorded("changed-facts") if len(row["answer"].split()) > 250
        }.values()
    )
    _warm_up()

    def seconds(texts: list[str]) -> float:
        start = time.process_time()
        scored("Tell me about it.", texts[1:], texts[0])
        return time.process_time() - start

    cut = [[_words(text, 300) for text in (row["answer"], *row["replies"])] for row in rows]
    # Other words each time, since the models remember.
    once = np.mean([seconds(texts) for texts in cut])
    longer = [
        "\n\n".join(
            cut[n % len(cut)][side]
            .replace(". ", f" {'x' * (n + 1)}. ")
            .replace(".\n", f" {'x' * (n + 1)}.\n")
            for n in range(10)
        )
        for side in range(5)
    ]
    tenfold = seconds(longer)
    print(f"300 words against four replies: {once:.1f} processor seconds ({len(cut)} answers)")
    print(f"ten times the text: {tenfold:.1f} s, {tenfold / once:.1f} times as long")


def arriving(data: Data) -> None:
    # Imported here, so that `facts` runs on the older commit.
    from tests.building import checked
    from tests.stand_in import StandIn
    from uq_core.answers.text_models import TextModels
    from uq_core.checks.assessing import assessed

    """Real long answers to one question, from a stand-in that spaces them out."""
    rows = data.recorded("changed-facts")
    question = max(
        (row["question"] for row in rows),
        key=lambda asked: sum(len(r["answer"]) for r in rows if r["question"] == asked),
    )
    texts = list(
        dict.fromkeys(
            text for row in rows if row["question"] == question for text in (row["answer"], *row["replies"])
        )
    )
    answer, *replies = (_words(text, 200) for text in texts)
    ahead, afresh, turns, waits = TextModels(), TextModels(), count(), count()
    ahead.load()
    with StandIn(lambda seen: _REPLY_EVERY * next(waits)) as server:
        server.answer = lambda seen: replies[next(turns) % len(replies)]
        check = checked(server, ahead, question, rule="none", plan={"answer": answer, "long": True})
        after = time.monotonic() - max(seen.answered for seen in server.seen)
    print(f"memory: {psutil.Process().memory_info().rss / 1e9:.2f} GB")
    afresh.load()
    start = time.monotonic()
    assessed(check, afresh)
    whole = time.monotonic() - start
    print(f"{min(15, len(replies))} replies: verdict {after:.1f} s after the last; all at once {whole:.1f} s")


if __name__ == "__main__":
    run(__doc__, {measure.__name__: measure for measure in (uqlm, facts, arriving)})
