"""What a chatbot says of its own knowledge or layout is no fact."""

import pytest

from tests.facts.test_facts import checked, statuses
from tests.facts.test_words import differing

HOLDS = ["**Guterres** holds the post", "it is **Guterres**", "the Secretary-General is **Guterres**"]
KEYS = "\n\n- **Whole screen:** Cmd + Shift + 3\n- **Selection:** Cmd + Shift + 4"


@pytest.mark.parametrize(
    ("ours", "theirs", "found"),
    [
        ("2024", "2025", []),
        ("October 2023", "June 2024", []),
        ("1 July 2016", "1 January 2017", ["1 July 2016"]),
    ],
)
def test_a_date_of_knowledge_may_differ_but_not_the_day_on_which_something_starts(
    models, ours, theirs, found
):
    replies = [f"As of {theirs}, {said}. He is from Portugal." for said in HOLDS]
    result = checked(models, "Who leads the UN?", f"As of {ours}, {HOLDS[0]}. He is Portuguese.", replies)
    assert [text for text, _ in differing(result)] == found


def test_replies_that_give_one_more_way_raise_no_alarm(models):
    leads = "There are 3 ways:", "You have 3 options:", "It can be done in 3 easy ways:"
    replies = [f"{lead}{KEYS}\n- **Toolbar:** Cmd + Shift + 5" for lead in leads]
    assert (
        differing(checked(models, "How do I take a screenshot?", f"There are 2 ways:{KEYS}", replies)) == []
    )


def test_a_count_of_ways_that_was_asked_for_still_differs(models):
    replies = ["There are 6 ways.", "In 6 ways.", "You can do it in 6 different ways."]
    result = checked(models, "How many ways can three books be arranged?", "There are 9 ways.", replies)
    assert statuses(result) == {"9": "differs"}


def test_a_date_that_heads_an_entry_is_a_fact(models):
    days = "- July 16: Launch\n- July 20: Landing"
    assert statuses(checked(models, "How did it go?", days, [days] * 3))["July 20"] == "repeated"


def test_a_dated_sentence_is_still_checked_for_a_contradiction(models):
    said = "It is a quiet park. As of {}, dogs are {} on the beach."
    replies = [said.format(2025, words) for words in ("banned", "not allowed", "forbidden")]
    assert differing(checked(models, "What is the park like?", said.format(2024, "allowed"), replies))
    assert not differing(checked(models, "What is the park like?", said.format(2024, "banned"), replies))
