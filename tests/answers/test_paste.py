import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from uq_core.answers.passages.paste import clean_paste

ANSWER = "Mars has two moons."
AROUND = [
    "ChatGPT said:\n{}",
    "**ChatGPT said:** {}",
    "Claude: {}",
    "Gemini said\n{}",
    "Gemini\n{}",
    "Copilot said\n\n{}\nEdit in a page",
    "You said:\nHow many moons has Mars?\nChatGPT said:\n{}",
    "Chat history\nYou said:\nHi\nChatGPT said:\nHello!\nYou said:\nMars?\nChatGPT said:\n{}",
    "You said:\nHow many moons has Mars?\n\n{}",
    "ChatGPT said:\n{}\nYou said:\nthanks",
    "User: How many moons has Mars?\nAssistant: {}",
    "How many moons has Mars?\nChatGPT said:\n{}",
    "Thought for 5s\n{}",
    "Thought for a couple of seconds\n\n{}",
    "Show thinking\n{}",
    "Searched 4 sites\n{}",
    "{} :contentReference[oaicite:3]{{index=3}}",
    "{} \ue200cite\ue202turn0search1\ue202turn0search4\ue201",
    "{} citeturn0search1turn0news3",
    "{}【4:0†source】",
    "[cite_start]{} [cite: 3, 14]",
    "{}[1][2]",
    "{} [1]",
    "{}[^1^][2]",
    "{}[web:3]",
    "{}¹²",
    '{} ([Example][3])\n\n[3]: https://example.org/mars "Mars"',
    "{} ([example.org](https://example.org/Mars_(planet)?utm_source=chatgpt.com))",
    "{} [oai_citation:1‡Example](https://example.org)",
    "{} [1](https://example.org)",
    "{}\nExample\n+2\nexample.org\n+2\n",
    "{} Wikipedia+2NASA Science+2",
    "{}\n\nSources:\n1. Moons of Mars - https://example.org\n2. A book on planets",
    "{}\n\nSource: Wikipedia, 2023.",
    "{}\n\nReferences:\n- Planetary Society (2023)\n- NASA fact sheet on the moons of Mars, 2021.",
    "{}\n\n**Sources**\n- Wikipedia\n- NASA",
    "{}\n\nCitations:\n[1] https://example.org\n\n---\nAnswer from Perplexity: pplx.ai/share",
    "{}\n\nSource: Conversation with Copilot, 1/2/2025\n(1) Mars. https://example.org.",
    "{}\n\nRelated\nHow big is Phobos\nWho found Deimos",
    "{}\nChatGPT can make mistakes. Check important info.",
    "{} ChatGPT can make mistakes.",
    "{}\nRetry\nClaude can make mistakes. Please double-check responses.\nSonnet 4.5",
    "{}\nGemini can make mistakes, so double-check it",
    "{}\nAI-generated content may be incorrect",
    "{}\nCopy\nShare\nSources",
    "Great question! {}",
    "That’s a really interesting question — {}",
    "Gute Frage! {}",
    "You said:\nmoons of mars\n{}",
    "{}example+1",
    "{}\n\n*Disclaimer: I am not an astronomer.*",
    "{}\nCopy  Good response  Bad response",
    "{} I can name them if you'd like.",
    "{} Would you like to know their names?",
    "{}\n\nLet me know if you want more! 😊",
    "{}\n\n---\n\nIf you’d like, I can also:\n- name them\n- compare them",
    "{}\n\nI hope this helps! Feel free to ask more.",
    "{}\r\n\r\nWant me to draw their orbits?",
]
KEPT = [
    "a[3]",
    "The value is a[3].",
    "Use `items[1]` here.",
    "The second element of the array is prices[1].",
    "The function returns [1, 2, 3].",
    "[1, 2]",
    "He wrote that it was there [sic] fault.",
    "The case is Miller [2019] UKSC 41.",
    "The area is 5 m². It holds 10³ litres.",
    "Would you like the year or the day?",
    "Which Springfield do you mean?",
    "I'm sorry, but I don't know.",
    "Gemini",
    "Claude",
    "Copy",
    "Claude Monet",
    "Gemini: May to June\nCancer: June to July",
    "Absolutely! Tomatoes are fruit.",
    "Certainly not.",
    "Disclaimer: I am no doctor, but the dose is 400 mg.",
    "Great question!",
    "Vitamin C is common.\n\nSources:\n- Oranges\n- Peppers",
    "It is a court case.\n\n### Citation\nRoe v. Wade, 410 U.S. 113 (1973).",
    "It is risky. If you want to stop, ask your doctor.",
    "It is risky. Feel free to ask your pharmacist.",
    "Thought for the Day is a radio slot.",
    "You: the second person pronoun.",
    "Press these in turn:\nCopy\nEdit",
    "The sum is shown below.\nx\n+2",
    "AI can make mistakes, because it predicts likely words.",
    "```\nrow[1] = cell[2]\n```",
    "The address is https://example.org/mars.",
]


@pytest.mark.parametrize("around", AROUND)
def test_debris_goes(around):
    assert clean_paste(around.format(ANSWER)) == ANSWER


@pytest.mark.parametrize("answer", KEPT)
def test_the_answer_stays(answer):
    assert clean_paste(answer) == answer


@pytest.mark.parametrize(
    ("pasted", "answer"),
    [
        ("Mars has two moons[1][3], both small[2].", "Mars has two moons, both small."),
        ("It weighs 2 kg[2].", "It weighs 2 kg."),
        ("It opened in 1932[4].", "It opened in 1932."),
        ("It is [Canberra](https://example.org).", "It is Canberra (https://example.org)."),
        ('It is \ue200entity\ue202["city","Canberra",0]\ue201.', "It is Canberra."),
        ("Gemini\nChatGPT can make mistakes.", "Gemini"),
        ("ChatGPT said:\nGemini", "Gemini"),
        ("I don't know. Would you like me to search?", "I don't know."),
        ("ChatGPT said:\nThought for 3s", ""),
    ],
)
def test_debris_inside_an_answer(pasted, answer):
    assert clean_paste(pasted) == answer


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*AROUND, *KEPT, "\n", " ", "[", "]"]) | st.text(max_size=8), max_size=6))
def test_cleaning_twice_changes_nothing(parts):
    cleaned = clean_paste("".join(parts))
    assert clean_paste(cleaned) == cleaned
