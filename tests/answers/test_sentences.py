import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from uq_core.answers.language.blocks import blocks_of, plain_text
from uq_core.answers.language.languages import guess_language
from uq_core.answers.language.sentences import passages_of


def split_sentences(text):
    return [passage.text for passage in passages_of(text)]


@pytest.mark.parametrize(
    "sentences",
    [
        ["Roe v. Wade, 410 U.S. 113, was decided in 1973.", "Dr. Lee takes 2.5 mg, e.g. at night."],
        ["Das gilt z. B. für Obst.", "Am 3. Oktober war es so weit."],
        ["El Sr. García vive en EE. UU. con su hijo.", "Tiene un perro."],
        ["J. R. R. Tolkien wrote it.", "He died in 1973."],
        ["Die Stadt wuchs im 19. Jahrhundert stark.", "Sie ist die 3. Station."],
        ['The pipe is 6" wide.', 'The rod is 2" wide.'],
        ["東京は首都です。", "人口は多い。"],
        ["Это Москва.", "Она большая."],
    ],
)
def test_sentences_end_where_a_reader_ends_them(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


def test_markdown_is_split_by_its_layout():
    text = "## Uses\n1. It eases pain. It cools.\n2. **Dose:** 2.5 mg\n\n---\n"
    text += "```\nx = 1. Y\nz\n```\n| a | b |\n|--|--|\n| 1 | **2** |"
    assert [(p.text, p.kind, p.lead, p.emphasis) for p in passages_of(text)] == [
        ("Uses", "heading", "", ()),
        ("It eases pain.", "item", "Uses", ()),
        ("It cools.", "item", "Uses", ()),
        ("Dose: 2.5 mg", "item", "Uses", ((0, 5),)),
        ("x = 1. Y\nz", "code", "", ()),
        ("a: 1; b: 2", "row", "Uses", ((9, 10),)),
    ]


def test_arithmetic_is_not_taken_for_markdown():
    assert [plain_text(text) for text in ("2*3*4", "1969.", "> 5", "**2**")] == ["2*3*4", "1969.", "> 5", "2"]


def test_a_wrapped_line_is_one_sentence():
    sentence = "The bridge over the harbour was opened to traffic after\neight years of work."
    assert split_sentences(f"{sentence} It stands.") == [sentence.replace("\n", " "), "It stands."]


@settings(max_examples=200, derandomize=True, deadline=None)
@given(
    st.lists(
        st.sampled_from(["It is. ", "\n", "- ", "**", '"', "é。", "```", "z. B. "]) | st.text(max_size=6)
    )
)
def test_sentences_can_be_marked_in_place(parts):
    text = "".join(parts)
    for passage in passages_of(text):
        assert blocks_of(text)[passage.block].text.startswith(passage.text, passage.start)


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


def test_an_empty_cell_is_left_out_of_its_row():
    assert plain_text("| Part | Note | Length |\n|---|---|---|\n| Span | | 1,280 m |") == (
        "Part: Span; Length: 1,280 m"
    )


def test_no_sentence_ends_inside_code():
    sentences = ["Start it with `./run.sh`.", "Its first line is `#!/bin/bash`."]
    assert split_sentences(" ".join(sentences)) == sentences


@pytest.mark.parametrize("count", [220, 500])
def test_a_very_long_sentence_loses_no_word(count):
    text = "Here they are. " + ", ".join(f"Town{number}" for number in range(count)) + ". That is all."
    assert " ".join(split_sentences(text)) == text


def test_a_table_that_was_selected_with_the_mouse_is_read_as_one():
    copied = "The highest:\n\n|Peak|Height|\n|-|-|\n|Everest|8,849 m|\n|K2|8,611 m|\n\nBoth are in Asia."
    selected = "The highest:\nPeak\tHeight\nEverest\t8,849 m\nK2\t8,611 m\nBoth are in Asia."
    assert passages_of(selected) == passages_of(copied)


@pytest.mark.parametrize(
    "text",
    ["1.\tRinse\n2.\tBoil\n3.\tRest", "Height\t330 m\nBuilt\t1889\nCity\tParis", "a\tb\nc\td\te\nf\tg"],
)
def test_other_lines_with_tabs_lose_nothing(text):
    passages = passages_of(text)
    assert not any(passage.cells for passage in passages)
    assert text.split()[-1] in passages[-1].text


def test_bold_german_dates_are_no_list():
    assert split_sentences("**1. Mai** ist frei.\n\n**3. Oktober** auch.")[-1].endswith("Oktober auch.")
    assert not any(block.marker for block in blocks_of("**1. Mai** ist frei.\n\n**3. Oktober** auch."))
