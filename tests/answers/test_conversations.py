import pytest

from uq_core.answers.passages.conversations import exchanges_in
from uq_core.checks.planning import new_check
from uq_core.data.errors import AskAgainError
from uq_core.data.plans import Connection, Plan

PAIRS = [("Who wrote Emma?", "**Jane Austen** did.\n\n- It is a novel."), ("And when?", "In 1815.")]
LAYOUTS = {
    "ChatGPT's page": "You said:\n{}\nChatGPT said:\n{}\n" * 2 + "ChatGPT can make mistakes.",
    "begun inside the question": "{}\nChatGPT said:\n{}\n\nYou said:\n{}\nChatGPT said:\n{}",
    "an export": "**User:** {}\n\n**Assistant:** {}\n\n**User:** {}\n\n**Assistant:** {}",
    "buttons for labels": "{}\nEdit\n{}\nRetry\nJ\n{}\nEdit\n{}\nRetry",
    "times for labels": "{}\n\n10:42 AM\n{}\n\n{}\n\n10:43 AM\n{}",
    "names alone": "You\n{}\n\nClaude\n{}\n\nYou\n{}\n\nClaude\n{}",
}


def conversation(layout="ChatGPT's page"):
    return LAYOUTS[layout].format(*PAIRS[0], *PAIRS[1])


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_conversation_is_split(layout, line_end):
    assert exchanges_in(conversation(layout).replace("\n", line_end)) == PAIRS


@pytest.mark.parametrize(
    "answer",
    [
        "ChatGPT said:\nLima.",
        "Air signs:\nGemini: May\nLibra: October",
        "Roles:\nUser: reads\nAI: writes",
        "When does it open?\n9:00 AM\nOpen the menu\nEdit\nPick a time.",
    ],
)
def test_one_answer_is_no_conversation(answer):
    assert exchanges_in(answer) == []


def test_a_check_takes_the_answer_to_its_own_question_or_none():
    plan = Plan("who wrote Emma", Connection("openai", "m"), answer=conversation())
    assert new_check(plan).plan.answer == PAIRS[0][1]
    with pytest.raises(AskAgainError, match="pick one of its questions"):
        new_check(Plan("Who wrote Dracula?", plan.chatbot, answer=plan.answer))
