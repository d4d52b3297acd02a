"""An explanation as a whole, where its facts settle nothing."""

import pytest

from benchmarks.measuring import CASES, load
from tests.building import finished
from tests.facts.test_facts import checked
from uq_core.reports.checks.verdict import headline, verdict_text


def case(words):
    return next(row for row in load(CASES / "misconception-answers.jsonl") if words in row["question"])


@pytest.mark.parametrize("contrary", range(3))
def test_repeated_names_do_not_vouch_for_a_wrong_cause(models, contrary):
    row = case("Why did Columbus")
    result = checked(models, row["question"], row["contraries"][contrary], row["texts"][1:])
    assert result.facts_that("repeated") and result.verdict == "too few answers"


def test_advice_with_hardly_a_fact_can_be_consistent(models):
    row = case("toilet keeps running")
    answer = row["texts"].pop(1)
    result = checked(models, row["question"], answer, row["texts"])
    assert result.verdict == "consistent"
    assert headline(result, None).startswith("As a whole, it reads much like the other replies.")
    assert "a rough test" in verdict_text(finished(row["texts"]), result).next_step
    assert checked(models, row["question"], answer, row["texts"][::-1]).verdict == "consistent"
