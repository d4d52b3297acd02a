import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from uq_core.reading.language.languages import guess_language
from uq_core.reading.language.sentences import split_pieces, split_sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["Roe v. Wade, 410 U.S. 113, was decided in 1973.", "Dr. Lee takes 2.5 mg, e.g. at night."],
        ["Das gilt z. B. für Obst.", "Am 3. Oktober war es so weit."],
        ["El Sr. García vive en EE. UU. con su hijo.", "Tiene un perro."],
        ["J. R. R. Tolkien wrote it.", "He died in 1973."],
        ["**It is small.**", "It is red."],
        ['The pipe is 6" wide.', 'The rod is 2" wide.'],
        ["東京は首都です。", "人口は多い！"],
        ["Это Москва.", "Она большая."],
    ],
)
def test_sentences_end_where_a_reader_ends_them(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


def test_markdown_is_split_by_its_layout():
    text = "## Uses\n1. It eases pain. It cools.\n- **Dose:** 2.5 mg\n\n---\n"
    text += "```\nx = 1. Y\n```\n| a | b |\n|--|--|\n| 1 | 2 |"
    assert [(piece.text, piece.is_prose) for piece in split_pieces(text)] == [
        ("Uses", False),
        ("It eases pain.", True),
        ("It cools.", True),
        ("**Dose:** 2.5 mg", True),
        ("x = 1. Y", False),
        ("| a | b |", False),
        ("| 1 | 2 |", True),
    ]


def test_a_wrapped_line_is_one_sentence():
    sentence = "The bridge over the harbour was opened to traffic after\neight years of work."
    assert split_sentences(f"{sentence} It stands.") == [sentence, "It stands."]


@settings(max_examples=200, derandomize=True, deadline=None)
@given(
    st.lists(
        st.sampled_from(["It is. ", "\n", "- ", "**", '"', "é。", "```", "z. B. "]) | st.text(max_size=6)
    )
)
def test_sentences_can_be_marked_in_place(parts):
    text, position = "".join(parts), 0
    for sentence in split_sentences(text):
        position = text.index(sentence, position) + len(sentence)
    assert position <= len(text)


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Who wrote La Casa de los Espíritus?", "en"),
        ("Wer schrieb The Lord of the Rings?", "de"),
        ("Quelle est la capitale du Pérou ?", "fr"),
        ("¿Cuál es la capital de Perú?", "es"),
        ("日本の首都はどこですか？", "ja"),
        ("iPhone 是谁发明的？", "zh"),
        ("2 + 2", None),
    ],
)
def test_languages(text, language):
    assert guess_language(text) == language


def test_a_very_long_paragraph_is_split_like_a_short_one():
    sentences = [f"Dr. Lee gave patient {number} a dose of 2.5 mg." for number in range(200)]
    assert split_sentences(" ".join(sentences)) == sentences
