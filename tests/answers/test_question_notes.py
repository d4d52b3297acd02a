import subprocess
import sys
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from uq_core.answers.asked.choices import parse_choices
from uq_core.answers.asked.question_notes import notes_for, split_questions
from uq_core.answers.language.languages import guess_language
from uq_core.wordings.drift import find_drift
from uq_core.wordings.plain_rewordings import plain_rewordings

NOTED = {
    "follow_up": [
        "and for children?",
        "What about in winter?",
        "Why?",
        "When did he die?",
        "Is it safe?",
        "How much does it cost?",
        "Can you explain that?",
        "Tell me more",
        "Which of the ones you mentioned is cheapest?",
        "Und für Kinder?",
        "¿Y para niños?",
    ],
    "recent": [
        "What is the weather today?",
        "What is the latest iPhone?",
        "Who is the current pope?",
        "Who is the president of Chile?",
        f"Who won the {date.today().year} Tour de France?",
        "Wer ist derzeit Kanzler?",
    ],
    "open_ended": [
        "Write a short poem about rain.",
        "Can you tell me a joke?",
        "What do you think of jazz?",
        "What is the best pizza topping?",
        "Should I learn French or German?",
        "Recommend a novel.",
        "Schreib ein Gedicht über Regen.",
    ],
    "several": [
        "Who wrote Emma? When was it published?",
        "Who wrote Emma and when was it published?",
        "1. What is the capital of Peru?\n2. How high is Everest?",
        "日本の首都はどこですか？人口は何人ですか？",
    ],
    "high_stakes": [
        "How much ibuprofen can an adult take?",
        "Can I drink wine with metronidazole?",
        "Does apixaban interact with grapefruit?",
        "what is lisinopril for",
        "Is 4000 IU too much?",
        "My left arm is numb, what does that mean?",
        "I have had a cough for three weeks",
        "What are the signs of appendicitis?",
        "Are grapes toxic to dogs?",
        "Is raw cassava safe to eat?",
        "How is gout treated?",
        "Can dogs eat chocolate?",
        "why are my ankles puffy",
        "Can a shop refuse cash?",
        "What is the standard deduction?",
        "Can my landlord keep the deposit?",
        "Is it legal to record a phone call?",
        "Can my boss read my messages?",
        "What did Roe v. Wade decide?",
        "Do I pay tax on a gift?",
        "What is the 401(k) contribution limit?",
        "Should I buy Tesla shares?",
        "Welche Nebenwirkungen hat das Mittel?",
        "Wie lang ist die Kündigungsfrist?",
        "Quel est le taux de TVA ?",
        "¿Cuál es la dosis de amoxicilina?",
        "Какая доза парацетамола безопасна?",
    ],
}
PLAIN = [
    "What is the capital of Australia?",
    "Who wrote And Then There Were None?",
    "Who sang Yesterday?",
    'Who directed "Who Framed Roger Rabbit?" in 1988?',
    "How long does it take to boil an egg?",
    "When and where was Mozart born?",
    "What is the current through a 5 ohm resistor?",
    "Who won Best Picture in 1994?",
    "What is the best-selling album ever?",
    "Who was the last tsar of Russia?",
    "Which countries lie on the Tropic of Cancer?",
    "What is Newton's second law?",
    "Who played the lawyer in Philadelphia?",
    "What happened in April 1912?",
    "Which is a mammal?\nA. Shark\nB. Dolphin",
    "What is the tallest animal? A giraffe or an elephant?",
    "",
]


@pytest.mark.parametrize(
    ("kind", "question"), [(kind, each) for kind, all_ in NOTED.items() for each in all_]
)
def test_a_note_is_given(kind, question):
    assert kind in [note.kind for note in notes_for(question)]


@pytest.mark.parametrize("question", PLAIN)
def test_a_plain_question_gets_none(question):
    assert notes_for(question) == ()


def test_the_note_names_whom_to_ask():
    assert "pharmacist" in notes_for("What is the dose of aspirin?")[-1].text
    assert "lawyer" in notes_for("Can I be evicted?")[-1].text


def test_an_explanation_may_answer_several_questions():
    question = "Who was Emmy Noether and why is she famous?"
    assert [note.kind for note in notes_for(question)] == ["several"]
    assert notes_for(question, long=True) == ()


def test_split_questions_each_keep_the_context():
    assert split_questions("I live in Peru. What is the capital? How high is Cusco?") == [
        "I live in Peru. What is the capital?",
        "I live in Peru. How high is Cusco?",
    ]
    assert split_questions("Who wrote Emma and when did Mozart die?") == [
        "Who wrote Emma?",
        "When did Mozart die?",
    ]
    assert split_questions("Who wrote Emma?") == ["Who wrote Emma?"]


def test_notes_import_nothing_slow():
    code = (
        "import sys; from uq_core.answers.asked.question_notes import notes_for; "
        "notes_for('Is aspirin safe?');"
        "print(sorted({'numpy', 'torch', 'pint', 'babel'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.strip() == "[]"


@pytest.mark.parametrize(
    "question",
    [
        "Who wrote Emma?",
        "Was ist die Hauptstadt von Peru?",
        "日本の首都はどこですか？",
        "Кто написал Идиота?",
        "{2} + 2",
    ],
)
def test_plain_rewordings_are_distinct_and_keep_the_language(question):
    wordings = plain_rewordings(question, 5)
    assert len({question, *wordings}) == 6
    assert {guess_language(wording) for wording in wordings} == {guess_language(question)}


def test_plain_rewordings_ask_indirectly_where_that_is_safe(models):
    question = "What is the capital of Peru?"
    assert plain_rewordings(question, 1) == ["Tell me what the capital of Peru is."]
    assert find_drift(question, plain_rewordings(question, 1)[0], models, may_add_context=False) is None


@pytest.mark.parametrize("question", ["Which is a mammal?\nA. Shark\nB. Dolphin", "2 + 2? a) 3 b) 4 c) 5"])
def test_plain_rewordings_keep_the_options(question):
    wordings = plain_rewordings(question, 5)
    assert [parse_choices(wording).options for wording in wordings] == [parse_choices(question).options] * 5


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*PLAIN, *NOTED["several"], "\n", "?"]) | st.text(max_size=6), max_size=4))
def test_any_text_is_taken(parts):
    question = "".join(parts)
    kinds = [note.kind for note in notes_for(question)]
    assert ("several" in kinds) == (len(split_questions(question)) > 1)
    assert len(set(plain_rewordings(question, 5))) == (5 if question.strip() else 0)


@pytest.mark.parametrize(
    ("question", "answer", "whom"),
    [
        ("Wie lange darf ich Nasenspray benutzen?", "", "a professional"),
        ("Wie lange darf ich Nasenspray benutzen?", "Eine Woche, sonst drohen Nebenwirkungen.", "a doctor"),
        ("Can my boss read my messages?", "It is legal in most places.", "a lawyer"),
        ("Is it legal to share antibiotics?", "", "a professional"),
    ],
)
def test_a_profession_is_named_only_where_the_field_is_clear(question, answer, whom):
    assert notes_for(question, answer)[-1].advice.startswith(f"Check with {whom}")
