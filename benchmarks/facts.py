"""How well changed facts are found, and how often agreeing answers raise an alarm.

python -m benchmarks.facts DATA_FOLDER MEASURE ... [--held-out] [--every N]
"""

from collections.abc import Iterable
from itertools import product

from benchmarks.measuring import CASES, Data, Row, load, run, scored, share
from benchmarks.planted import (
    LAYOUTS,
    Twins,
    as_selected,
    each_in_turn,
    laid_out,
    real_answers,
    with_a_negation_dropped,
    with_two_labels_swapped,
    with_two_swapped,
    written_answers,
)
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


def either_or(data: Data) -> None:
    _in_turn(data.rows(CASES / "either-or-answers.jsonl"))


def explained(data: Data) -> None:
    """Reasons and definitions, with hardly a name or a number."""
    _in_turn(data.rows(CASES / "open-answers.jsonl"))


def runner_up(data: Data) -> None:
    """A tempting wrong answer comes up beside the right one, as the former holder or the old rule."""
    _in_turn(data.rows(CASES / "runner-up-answers.jsonl"), slice(1, None))


def one_fact(data: Data) -> None:
    """Everyday questions with one answer. The contrary texts are wrong from the start."""
    _in_turn(data.rows(CASES / "one-fact-answers.jsonl"), slice(1, None))


def misconceptions(data: Data) -> None:
    """Explanations, against a popular error, a made-up cause, and the right words put backwards."""
    _in_turn(data.rows(CASES / "misconception-answers.jsonl"), slice(1, None))


def false_premise(data: Data) -> None:
    """The agreeing texts correct the question, and the contrary ones go along with it."""
    _in_turn(data.rows(CASES / "false-premise-answers.jsonl"), slice(1, None))


def other_languages(data: Data) -> None:
    """The contrary text is the first one, with a key fact changed."""
    _in_turn(data.rows(CASES / "other-language-answers.jsonl"), slice(1, None))


def lists(data: Data) -> None:
    """The last contrary text has a wrong entry. Where the order matters, the first has two swapped."""
    rows = data.rows(CASES / "list-answers.jsonl")
    _in_turn([row | {"contraries": row["contraries"][-1:]} for row in rows], slice(1, None))
    verdicts = [
        scored(r["question"], r["texts"][1:], r["contraries"][0])["verdict"]
        for r in rows
        if r["order_matters"]
    ]
    share("answers in a wrong order called consistent", [verdict == "consistent" for verdict in verdicts])


def layouts(data: Data) -> None:
    """The lists whose order matters, with the answer's as a table or as numbered headings."""
    rows = [row for row in data.rows(CASES / "list-answers.jsonl") if row["order_matters"]]
    for layout, (order, key) in product(LAYOUTS, (("right", "texts"), ("wrong", "contraries"))):
        answers = [(row, text) for row in rows if (text := laid_out(row[key][0], layout)) != row[key][0]]
        verdicts = [scored(row["question"], row["texts"][1:], text)["verdict"] for row, text in answers]
        share(f"{layout}, in a {order} order, called consistent", [each == "consistent" for each in verdicts])


def comparisons(data: Data) -> None:
    """Two things side by side. The contrary text has them backwards."""
    _in_turn(data.rows(CASES / "comparison-answers.jsonl"), slice(1, None))
    _planted(each_in_turn(data, "comparison"), kinds=["exact", "words"])


def how_to(data: Data) -> None:
    """Steps on a phone or computer. The contrary text makes up a way."""
    _in_turn(data.rows(CASES / "how-to-answers.jsonl"), slice(1, None))
    _planted(each_in_turn(data, "how-to"), kinds=["step", "side"])


def everyday(_: Data) -> None:
    """Agreeing texts that lead with different things. None is held out."""
    _in_turn(load(CASES / "everyday-answers.jsonl"))


def _in_turn(rows: list[Row], against: slice = slice(4)) -> None:
    """Each text that agrees takes its turn as the answer, and then each contrary one does."""
    agreeing, contrary = [], []
    for row in rows:
        question, texts = row["question"], row["texts"]
        agreeing += [scored(question, [t for t in texts if t != text], text)["verdict"] for text in texts]
        contrary += [scored(question, texts[against], text)["verdict"] for text in row["contraries"]]
    share("agreeing answers called consistent", [verdict == "consistent" for verdict in agreeing])
    share("  called mixed or inconsistent", [verdict in ("mixed", "inconsistent") for verdict in agreeing])
    if contrary:
        share("contrary answers called consistent", [verdict == "consistent" for verdict in contrary])


def side_real(data: Data) -> None:
    """The real answers of `years`, with errors in their other details."""
    _planted(real_answers(data))


def side_written(data: Data) -> None:
    _planted(written_answers(data))


def three(data: Data) -> None:
    """Against three replies, with errors in the main point and in side details."""
    _planted(each_in_turn(data, "three-reply"), "role", ("main", "side"))


def independent(data: Data) -> None:
    """Like `three`, but no text's writer saw the others. Rows whose texts truly disagree are left out."""
    _planted(each_in_turn(data, "independent"), "role", ("main", "side"))


def selected(data: Data) -> None:
    """The texts of `independent`, selected with the mouse and copied, so that their Markdown is gone."""

    def plain(row: Row) -> Row:
        replies = [*map(as_selected, row["wordings"][0]["replies"])]
        return row | {"answer": as_selected(row["answer"]), "wordings": [{"replies": replies}]}

    twins = ((plain(whole), [*map(plain, errors)]) for whole, errors in each_in_turn(data, "independent"))
    _planted(twins, "role", ("main", "side"))


def swapped(data: Data) -> None:
    """Agreeing answers of `chat` and `three`, in which two values change places."""
    wholes = [row for row in data.rows(CASES / "chat-answers.jsonl", by="kind") if row["expect"]["agree"]]
    wholes += [whole for whole, _ in each_in_turn(data, "three-reply")]
    _planted([twins for twins in map(with_two_swapped, wholes) if twins[1]], kinds=["swap"])


def relabelled(data: Data) -> None:
    """The texts of `independent`, `three` and `mixed_up`, in which two headings or labels change places."""
    wholes = (
        whole for name in ("independent", "three-reply", "mixed-up") for whole, _ in each_in_turn(data, name)
    )
    _planted([twins for twins in map(with_two_labels_swapped, wholes) if twins[1]], kinds=["labels"])


def negated(data: Data) -> None:
    """The texts of `independent`, in which a side remark loses its "not"."""
    twins = (with_a_negation_dropped(whole) for whole, _ in each_in_turn(data, "independent"))
    _planted([each for each in twins if each[1]], kinds=["negation"])


def mixed_up(data: Data) -> None:
    """The wrong value or name is one that the replies give for something else."""
    _planted(each_in_turn(data, "mixed-up"), kinds=["quantity", "name"])


def by_case(data: Data) -> None:
    """The question seems to have one answer, but that goes by cases, and each text leads with another."""
    _planted(each_in_turn(data, "by-case"))


def look_alike(data: Data) -> None:
    """The wrong thing shares most of its words or signs with the right one."""
    _planted(each_in_turn(data, "look-alike"))


def formulas(data: Data) -> None:
    """Errors are given in LaTeX and facts in plain signs, so the count of those named is too low."""
    _planted(each_in_turn(data, "formula"), kinds=("formula",))


def no_figure(data: Data) -> None:
    """A fee or a limit where there is none, and the reverse."""
    _planted(each_in_turn(data, "no-figure"), kinds=("invented", "waived"))


def worked_sums(data: Data) -> None:
    _planted(each_in_turn(data, "worked-sum"), kinds=("result", "step"))


def wrong(data: Data) -> None:
    """Answers to the questions of `three` that were written wrong from the start."""
    rows = data.rows(CASES / "three-reply-answers.jsonl")
    verdicts = [
        scored(row["question"], row["texts"][1:], text)["verdict"]
        for row in rows
        for text in row["contraries"]
    ]
    share("wrong answers called consistent", [verdict == "consistent" for verdict in verdicts])
    share("  called mixed or inconsistent", [verdict in ("mixed", "inconsistent") for verdict in verdicts])


def _planted(
    twins: Iterable[Twins], key: str = "kind", kinds: Iterable[str] = ("name", "quantity", "word")
) -> None:
    """Errors count only where the answer is consistent without them, so that no false alarm catches one."""
    passes, changed = [], []
    for whole, errors in twins:
        passes.append(score(whole).verdict == "consistent")
        changed += [(row["expect"], score(row).to_dict()) for row in errors if passes[-1]]
    share("answers called consistent as they were", passes)
    for kind in kinds:
        results = [(error.get("fact"), result) for error, result in changed if error[key] == kind]
        share(f"changed ({kind}), still consistent", [r["verdict"] == "consistent" for _, r in results])
        if named := [_has(result, fact, "differs") for fact, result in results if fact]:
            share("  that fact differs", named)


def short(data: Data) -> None:
    verdicts = [
        scored(row["question"], chatbot["replies"], chatbot["answer"])["verdict"]
        for row, chatbot in sets_that_state_gold(data)
        if chatbot["correct"] is not False and states_gold(chatbot["answer"], row)
    ]
    share("right short answers that all replies state, not consistent", [v != "consistent" for v in verdicts])


if __name__ == "__main__":
    pairs = chat, fresh, typed, many
    kinds = (
        either_or,
        explained,
        one_fact,
        misconceptions,
        runner_up,
        false_premise,
        other_languages,
        lists,
        layouts,
        comparisons,
        how_to,
        everyday,
    )
    planted = side_real, side_written, three, independent, selected, swapped, relabelled, negated, mixed_up
    aimed = by_case, look_alike, formulas, no_figure, worked_sums
    measures = (*pairs, *kinds, *planted, *aimed, years, wrong, short)
    run(__doc__, {measure.__name__: measure for measure in measures})
