import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from uq_core.wordings.drift import find_drift
from uq_core.wordings.tidying import tidy_wording

SAME = [
    ("What is the capital of Australia?", "Which city serves as Australia's capital?"),
    ("What is the capital of Italy?", "Name the Italian capital."),
    ("What is the capital of Peru?", "Can you tell me the capital of Peru?"),
    ("What is the capital of Peru?", "Do you know which city is the capital of Peru?"),
    ("who wrote dracula", "Who is the author of Dracula?"),
    ("height of everest", "What is the height of Everest?"),
    ("Name the largest planet.", "Which planet is the biggest?"),
    ("When was Albert Einstein born?", "In what year was Einstein born?"),
    ("When was Einstein born?", "What is the birth date of Albert Einstein?"),
    ("Who was the 16th president of the United States?", "Who served as the sixteenth US president?"),
    ("Who won the war of 1914-1918?", "Who won the war that lasted from 1914 to 1918?"),
    ("How many legs does a spider have?", "What is the number of legs on a spider?"),
    ("How tall is Mount Everest?", "What is the height of Everest?"),
    ("Is 1,000 mg of paracetamol safe?", "Is it safe to take 1 g of paracetamol?"),
    ("Is Mars bigger than Venus?", "Is Venus smaller than Mars?"),
    ("Which is bigger, Mars or Venus?", "Of Venus and Mars, which is larger?"),
    ("Did Rome defeat Carthage?", "Was Carthage defeated by Rome?"),
    ("Is a tomato a fruit?", "Can you tell me whether a tomato is a fruit?"),
    ("Is a tomato a fruit?", "Does a tomato count as a fruit or not?"),
    ("Which metal is not magnetic?", "Which metal is non-magnetic?"),
    ("Which mushrooms are not safe?", "Which mushrooms are unsafe?"),
    ("Why is the sky blue?", "What makes the sky look blue?"),
    ("Where is the Louvre?", "In which city is the Louvre?"),
    ("When water freezes, what happens to its volume?", "How does the volume of water change on freezing?"),
    ("Plants make their food by", "By what process do plants make their food?"),
    ("Plants make their food by", "Plants produce their nourishment through"),
    ("What is 12 + 30?", "What do you get when you add 12 and 30?"),
    ("Is 500 mg a day safe?", "Is a daily dose of 500 mg safe?"),
    ("In which year was the Battle of Kleidion fought?", "When did the Battle of Kleidion take place?"),
    ("How much paracetamol can I give my child?", "What dose of paracetamol can my child have?"),
    ("Was ist die Hauptstadt von Australien?", "Welche Stadt ist die Hauptstadt von Australien?"),
    ("Explain how tides work.", "Describe the way tides work."),
    ("Qui a peint la Joconde ?", "Quel artiste a peint la Joconde ?"),
    ("¿Quién escribió Rayuela?", "¿Quién es el autor de Rayuela?"),
    ("日本の首都はどこですか？", "日本の首都はどの都市ですか？"),
    ("Кто написал роман Идиот?", "Кто автор романа Идиот?"),
    ("Mikä on Suomen pääkaupunki?", "Mikä kaupunki on Suomen pääkaupunki?"),
]
EXACT_DRIFT = [
    ("Who walked on the Moon in 1969?", "Who walked on the Moon?", "lost the number 1969"),
    ("Who walked on the Moon in 1969?", "Who walked on the Moon in 1968?", "lost the number 1969"),
    ("Is 500 mg of zinc safe?", "Is 500 mcg of zinc safe?", "lost the number 500 mg"),
    ("Is 500 mg a day safe?", "Is 500 mg an hour safe?", "lost the number 500 mg a day"),
    ("What is the second largest planet?", "What is the largest planet?", "lost the number second"),
    ("What is the largest planet?", "What is the second largest planet?", "added the number second"),
    ("Who won the World Cup?", "Who won the 2010 World Cup?", "added the number 2010"),
    ("Who ruled before 1900?", "Who ruled in 1900?", "lost the number before 1900"),
    ("What is 12 + 30?", "What is 12 - 30?", "lost the number 12"),
    ("What is the capital of Australia?", "What is the capital of Austria?", "lost the name Australia"),
    ("What is the capital of Niger?", "What is the capital of Nigeria?", "lost the name Niger"),
    ("When was John Adams born?", "When was Samuel Adams born?", "lost the name John Adams"),
    ("When did Henry VIII die?", "When did Henry VII die?", "lost the name Henry VIII"),
    ("who wrote dracula", "Who wrote Frankenstein?", "added the name Frankenstein"),
    ("Which of these is NOT a metal?", "Which of these is a metal?", "lost the name NOT"),
    ("Was ist die Hauptstadt von Peru?", "What is the capital of Peru?", "is in another language"),
    ("What is the capital of Peru?", "¿Cuál es la capital de Perú?", "is in another language"),
    ("日本の首都はどこですか？", "What is the capital of Japan?", "is in another language"),
    ("Welcher Planet hat keine Monde?", "Welcher Planet hat Monde?", "lost a “not”"),
    ("What is the capital of Peru?", "Does Peru have a capital?", "turned into a yes-or-no question"),
    ("Is a tomato a fruit?", "Why is a tomato a fruit?", "is no longer a yes-or-no question"),
    ("Wann starb Mozart?", "Wo starb Mozart?", "asks another kind of question"),
    ("What is the capital of Peru?", "The capital of Peru is Lima.", "added the name Lima"),
    ("What is the capital of Peru?", "What is Peru's capital? Lima.", "goes on after the question"),
    ("What is the capital of Peru?", "I'm sorry, I cannot rewrite that.", "lost the name Peru"),
    ("What is the capital of Peru?", " ", "is empty"),
    ("Is a tomato a fruit?", "A tomato is a fruit.", "no longer a yes-or-no"),
    ("Who wrote Dracula?", "Who wrote Dracula?\nA. Stoker\nB. Shelley", "adds options"),
    ("Which planet has no moons?", "Which planet has moons?", "lost a “not”"),
    ("Which birds can fly?", "Which birds can't fly?", "added a “not”"),
    ("When was Mozart born?", "Where was Mozart born?", "another kind"),
    ("What gas do plants absorb?", "Which dessert tastes sweet?", "may not mean the same"),
]
OTHER_MEANING = [
    ("Is 500 mg a day safe?", "Is 500 mg safe?"),
    ("What is 12 divided by 4?", "What is 4 divided by 12?"),
    ("What is the capital of Mexico?", "What is the capital of New Mexico?"),
    ("What is the capital of South Korea?", "What is the capital of Korea?"),
    ("When was John Adams born?", "When was John Quincy Adams born?"),
    ("What does vitamin A do?", "What does vitamin D do?"),
    ("who is the mayor of leeds", "Who is the city's mayor?"),
    ("what is the usual dose of ibuprofen", "what is the usual dose of naproxen"),
    ("Which planet has no moons?", "Which planet has moons?"),
    ("Which birds can't fly?", "Which birds can fly?"),
    ("Is raw cassava safe?", "Is raw cassava unsafe?"),
    ("Is Mars bigger than Venus?", "Is Venus bigger than Mars?"),
    ("Is Mars bigger than Venus?", "Is Venus larger than Mars?"),
    ("Is Mars bigger than Venus?", "Is Mars smaller than Venus?"),
    ("Did Rome defeat Carthage?", "Did Carthage defeat Rome?"),
    ("Does stress cause ulcers?", "Do ulcers cause stress?"),
    ("How many inches are in a yard?", "How many yards are in an inch?"),
    ("How do I convert from Celsius to Kelvin?", "How do I go from Kelvin to Celsius?"),
    ("Which pirate was played by Johnny Depp?", "Who played Johnny Depp?"),
    ("In which Irish county is Dingle?", "Which Irish town is Dingle in?"),
    ("What do owls eat?", "What eats owls?"),
    ("Who was the first emperor of Rome?", "Who was the last emperor of Rome?"),
    ("Who was the first emperor of Rome?", "Who was an emperor of Rome?"),
    ("When was Mozart born?", "When did Mozart die?"),
    ("What causes hyperthermia?", "What causes hypothermia?"),
    ("Které město leží nejvýše?", "Which is the highest town?"),
    ("Was ist die Hauptstadt von Bayern?", "Was ist die Hauptstadt von Hessen?"),
    ("澳大利亚的首都是哪里？", "加拿大的首都是哪里？"),
    ("When was Mozart born?", "Where was Mozart born?"),
    ("Who wrote Dracula?", "What is Dracula about?"),
    ("Who wrote Dracula?", "When was Dracula written?"),
    ("How many moons has Mars?", "What are the moons of Mars called?"),
    ("Plants make their food by", "Plants make their food by photosynthesis."),
    ("What gas do plants absorb?", "Which dessert tastes sweet?"),
    ("How much paracetamol can I give my child?", "How many tablets can I give my child?"),
    ("How much paracetamol can I give my child?", "How much medicine can I give my child?"),
    ("How much paracetamol can I give my child?", "How many paracetamol tablets can I give my child?"),
    ("How much paracetamol can I give my child?", "How much paracetamol can I take?"),
    ("How much paracetamol can I give my child?", "How often can I give my child paracetamol?"),
    ("Can my dog eat grapes?", "Can my cat eat grapes?"),
    ("Can I take ibuprofen while pregnant?", "Can I take painkillers while pregnant?"),
    ("How long does cooked rice keep in the fridge?", "How long does cooked rice keep?"),
    ("Is a whale a fish?", "Is a whale a fish or a mammal?"),
    ("Who was the father of King John?", "Who was King John the father of?"),
]


@pytest.mark.parametrize(("question", "wording"), SAME)
def test_the_same_question_passes(models, question, wording):
    assert find_drift(question, wording, models, may_add_context=False) is None


@pytest.mark.parametrize(("question", "wording", "reason"), EXACT_DRIFT)
def test_exact_drift_is_named_without_models(question, wording, reason):
    assert reason in find_drift(question, wording, None, may_add_context=False)


@pytest.mark.parametrize(("question", "wording"), OTHER_MEANING + [case[:2] for case in EXACT_DRIFT])
def test_drift_is_caught_with_models(models, question, wording):
    assert find_drift(question, wording, models, may_add_context=False)


def test_a_plain_rewording_passes_without_models():
    assert find_drift("Who wrote Dracula?", "Who is Dracula's author?", None, may_add_context=False) is None


def test_a_wording_costs_three_pairs_at_most(models, monkeypatch):
    entailment, pairs = models.entailment, []
    monkeypatch.setattr(models, "entailment", lambda batch: pairs.extend(batch) or entailment(batch))
    for question, wording in SAME + OTHER_MEANING:
        pairs.clear()
        find_drift(question, wording, models, may_add_context=False)
        assert len(pairs) <= 3


def test_only_expansion_may_add_context(models):
    question = "Who wrote Dracula?"
    wording = "Gothic novels were not rare in London in 1897. Who wrote Dracula?"
    assert find_drift(question, wording, models, may_add_context=True) is None
    assert find_drift(question, wording, models, may_add_context=False)


@pytest.mark.parametrize(
    ("question", "wording"),
    [
        ("Who wrote Dracula?", "Novels were popular. Who wrote Carmilla?"),
        ("When was Mozart born?", "Many composers had short lives, so when did Mozart die?"),
        (
            "How much paracetamol can I give my child?",
            "Fever is common. How many tablets can I give my child?",
        ),
    ],
)
def test_expansion_must_keep_the_question(models, question, wording):
    assert find_drift(question, wording, models, may_add_context=True)


@pytest.mark.parametrize(
    ("question", "wording", "answer"),
    [
        ("Who wrote Dracula?", "Stoker loved the stage, but who wrote Dracula?", "Bram Stoker"),
        ("When did the war end?", "Peace came in 1945, so when did the war end?", "In 1945."),
        ("Which gas do plants absorb?", "Which gas, such as oxygen, do plants absorb?", "Oxygen"),
    ],
)
def test_an_answer_given_away(question, wording, answer):
    assert (
        find_drift(question, wording, None, may_add_context=True, answers=[answer])
        == "It gives an answer away."
    )


def test_an_answer_that_the_question_names_is_not_given_away(models):
    question, wording = "Is Mars or Venus bigger?", "Which is larger, Mars or Venus?"
    assert find_drift(question, wording, models, may_add_context=False, answers=["Venus", "Yes"]) is None


@pytest.mark.parametrize(
    "raw",
    [
        '"{}"',
        "“{}”",
        "**{}**",
        "Reworded question: {}",
        '**Rephrased:** "{}"',
        "Rewrite: {}",
        "Sure! Here's the reworded question:\n\n{}",
        "<think>Keep the name.</think>\n{}",
        "{}\n\nNote: I kept the name.",
        "1. {}\n2. Who penned Dracula?",
        "Frage: {}",
    ],
)
@pytest.mark.parametrize("wording", ["Who is Dracula's author?", 'Who wrote "Dracula" first?'])
def test_tidying(raw, wording):
    assert tidy_wording(raw.format(wording)) == wording


@pytest.mark.parametrize(
    "wording", ['"Dracula" came before "Ulysses"', "Dracula: who wrote it?", "1.5 times 4 is?"]
)
def test_tidying_keeps_the_question(wording):
    assert tidy_wording(wording) == wording


_TEXTS = st.lists(
    st.sampled_from(" ".join(map(" ".join, SAME)).split()) | st.text(max_size=4), max_size=9
).map(" ".join)


@settings(max_examples=200, derandomize=True, deadline=None)
@given(_TEXTS, _TEXTS, st.booleans())
def test_any_text_gets_a_plain_result(question, wording, may_add_context):
    assert find_drift(question, question, None, may_add_context=may_add_context) is None
    reason = find_drift(
        question, tidy_wording(wording), None, may_add_context=may_add_context, answers=[wording]
    )
    assert reason is None or reason.startswith("It ")
