"""Files as teachers bring them. All were written for this project, and are model-labelled."""

import io
import json
import sqlite3
import zipfile
from contextlib import closing
from dataclasses import replace
from datetime import datetime, time, timedelta
from pathlib import Path

import openpyxl
import pytest
import zstandard

from uq_core.data.errors import AskAgainError
from uq_core.data.runs import Question
from uq_core.evaluation.files.columns import guess_columns
from uq_core.evaluation.files.editing import edited_questions, rows_to_edit
from uq_core.evaluation.files.opening import read_table
from uq_core.evaluation.files.questions import questions_in

FOLDER = Path(__file__).parent / "quiz-files"
EXPECTED = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))
QUIZ = [
    ("Which planet is largest?", ["Mars", "Jupiter", "Venus"], 1),
    ("Who wrote Hamlet?", ["Marlowe", "Jonson", "Shakespeare"], 2),
    ("What is the capital of Peru?", ["Lima", "Quito", "Cusco"], 0),
]
OPEN = tuple(Question(asked, (options[right],)) for asked, options, right in QUIZ)
CHOICES = tuple(
    Question("{}\nA. {}\nB. {}\nC. {}".format(asked, *options), (f"{'ABC'[right]}. {options[right]}",), 3)
    for asked, options, right in QUIZ
)


def read(data, header_row=None, **columns):
    table = read_table(data.encode() if isinstance(data, str) else data, header_row)
    return questions_in(table, replace(guess_columns(table), **columns))


def written(head, each, between="\n"):
    """The quiz, with `each` filled in for each question."""
    return head + between.join(
        each.format(
            *options,
            q=asked,
            n=number,
            text=options[right],
            letter="ABC"[right],
            russian="АБВ"[right],
            place=right + 1,
            index=right,
            star=["*" * (place == right) for place in range(3)],
            flag=[str(place == right).lower() for place in range(3)],
            sign=["~="[place == right] for place in range(3)],
        )
        for number, (asked, options, right) in enumerate(QUIZ, 1)
    )


@pytest.mark.parametrize("name", EXPECTED)
def test_a_teachers_file_accepts_only_the_right_answer(name):
    found = read((FOLDER / name).read_bytes()).questions
    assert [(q.text.split("\n")[0], [gold[3 * bool(q.options) :] for gold in q.gold]) for q in found] == [
        (case["question"], [case["right"]]) for case in EXPECTED[name]
    ]


@pytest.mark.parametrize(
    "text",
    [
        written("Kysymys;Vastaus 1;Vastaus 2;Vastaus 3;Oikea\n", "{q};{0};{1};{2};{place}"),
        written("Nro;Kysymys;Vastaus 1;Vastaus 2;Vastaus 3;Oikea\n", "{n};{q};{0};{1};{2};Vastaus {place}"),
        written("Oikea;Vastaus 3;Vastaus 2;Vastaus 1;Kysymys\n", "{place};{2};{1};{0};{q}"),
        written(",,Question,Answer 1,Answer 2,Answer 3,Correct\n", ",{n},{q},{0},{1},{2},{place}"),
        written("Pytanie,Dobra,Odp. A,Odp. B,Odp. C,Punkty\n", "{q},{letter},{0},{1},{2},1"),
        written("Вопрос;Вариант А;Вариант Б;Вариант В;Верно\n", "{q};{0};{1};{2};{russian}"),
        written("题目,选项A,选项B,选项C,正确答案\n", "{q},{0},{1},{2},{letter}"),
        written("題,選択肢一,選択肢二,選択肢三,正解,解説\n", "{q},{0},{1},{2},{place},See page {n}"),
        written("Soru,Konu,Birinci,İkinci,Üçüncü,Doğru\n", "{q},General,{0},{1},{2},{letter}"),
        written("Question,Réponse 1,Réponse 2,Réponse 3,Bonne réponse,Points\n", "{q},{0},{1},{2},{place},1"),
        written("Question,Answer 1,Answer 2,Answer 3,Level,Key\n", "{q},{0},{1},{2},{n},{text}"),
        written("Question,Answer,Answer,Answer,Correct\n", "{q},{0},{1},{2},{index}"),
        written("Question,Answers,Correct\n", "{q},{0}; {1}; {2},{text}"),
        written("Question,Answer 1,Answer 2,Answer 3\n", "{q},{star[0]}{0},{star[1]}{1},{star[2]}{2}"),
        written("Q,Alt 1,OK 1,Alt 2,OK 2,Alt 3,OK 3\n", "{q},{0},{flag[0]},{1},{flag[1]},{2},{flag[2]}"),
        written(
            "Question Text,Question Type,Option 1,Option 2,Option 3,Option 4,Correct Answer,Seconds\n",
            "{q},Multiple Choice,{0},{1},{2},,{place},30",
        ),
        written(
            "Question #,Question Text,Answer 1,Answer 2,Answer 3 (Optional),Time,Correct Answer(s)\n",
            "{n},{q},{0},{1},{2},20,{place}",
        ),
        written(
            "\tVisa\n\tLiian pitkä? Lyhennä.\n\tKysymys - enintään 120 merkkiä"
            + "".join(f"\tVastaus {n} - enintään 75 merkkiä" for n in "1234")
            + "\tAika (s)\tOikea vastaus - valitse ainakin yksi\n",
            "{n}\t{q}\t{0}\t{1}\t{2}\t\t20\t{place}",
        )
        + "\n4\n5\n6\n7\n8",
        written("", "{n}\t{q}\t{0}\t{1}\t{2}\t\t{n}0\t{place}"),
        written("", "{q},{text},{0},{1},{2}"),
        written("", "{q};{0};{1};{2};{letter};Because of rule {n}"),
        written("", '{{"fråga": "{q}", "svar": ["{0}", "{1}", "{2}"], "rätt": {index}}}'),
        written("", '{{"q": "{q}", "answers": ["{0}", "{1}", "{2}"], "answer": "{text}", "points": 1}}'),
        written("", '{{"id": {n}, "text": "{q}", "options": ["{0}", "{1}", "{2}"], "correct_id": {place}}}'),
        written(
            "",
            '{{"question": "{q}", "answers": [{{"answer": "{0}", "isCorrect": {flag[0]}}}, '
            '{{"answer": "{1}", "isCorrect": {flag[1]}}}, {{"answer": "{2}", "isCorrect": {flag[2]}}}]}}',
        ).replace(', "isCorrect": false', ""),
        written(
            "",
            '{{"question": "{q}", "choices": [{{"id": 0, "text": "{0}", "ok": {flag[0]}}}, '
            '{{"id": 1, "text": "{1}", "ok": {flag[1]}}}, {{"id": 2, "text": "{2}", "ok": {flag[2]}}}]}}',
        ),
        written(
            "",
            '{{"question": "{q}", "answers": [{{"id": "xA", "text": "{0}"}}, {{"id": "xB", "text": "{1}"}}, '
            '{{"id": "xC", "text": "{2}"}}], "correctAnswerId": "x{letter}"}}',
        ),
        written(
            "", '{{"question": "{q}", "answers": {{"a": "{0}", "b": "{1}", "c": "{2}"}}, "ok": "{letter}"}}'
        ),
        written("", "{q}\nA) {0}\nB) {1}\nC) {2}\nANSWER: {letter}"),
        written("My quiz\n\n", "{n}. {q}\n\n  a. {0}\n  b. {1}\n  c. {2}\n\nLösung: {text}\nPunkte: 1\n"),
        written("", "Question {n}: {q}\nA: {0}\nB: {1}\nC: {2}\nCorrect answer: {letter}\nExplanation: So."),
        written("", "**{n}. {q}**\nA) {0}\nB) {1}\nC) {2}\n**Answer:** {letter}) {text}\n"),
        written("", "{n}) {q}\n{star[0]}a) {0}\n{star[1]}b) {1}\n{star[2]}c) {2}"),
        written("", "{n}. {q}\nA. {0}\nB. {1}\nC. {2}\n") + written("\nAnswer key\n", "{n}. {letter}"),
        written("", "{n}. {q}\nA. {0}\nB. {1}\nC. {2}") + written("\nAnswers:\n", "{n}. {letter}"),
        written("", "{q} {{{sign[0]}{0} {sign[1]}{1} #Well; so. {sign[2]}{2} ####See 1=1}}"),
        written(
            "$CATEGORY: top\n\n",
            "// question: {n}\n::Q\\:{n}::[html]<p>{q}</p>{{\n"
            "{sign[0]}<p>{0}</p>\n{sign[1]}{1}\n{sign[2]}{2}\n}}",
        ),
    ],
)
def test_the_key_is_found_in_any_layout_and_language(text):
    assert read(text).questions == CHOICES


@pytest.mark.parametrize(
    "text",
    [
        written("", "Q{n}. {q}\nA{n}. {text}"),
        written("", "Q: {q} A: {text}"),
        written("", "Kysymys: {q}\nVastaus: {text}\n"),
        written("", "F: {q}\nA: {text}"),
        written("", "Question:\n{q}\nAnswer:\n{text}\n"),
        written("Week 3\n", "{n}. {q}\n   Answer: {text}"),
        written("", "{q}\n{text}\n"),
        written("", "{q}{{={text} =%50%Half}}\n"),
        written("", "{q}\t{text}", ";"),
        written("", "{q},{text};", ""),
        written("", "{q} - {text}", "\n\n"),
        written(
            "#separator:Semicolon\n#html:true\n#guid column:1\n", "g{n};<b>{q}</b>;{text}[sound:a.mp3];x"
        ),
        written("Question,Answer,Hint 1,Hint 2,Level\n", "{q},{text},Think,Again,1"),
        written("Question,Correct answer,Wrong 1,Wrong 2\n", "{q},{text},No,Never"),
        written("Kysymys,Vastaus,Aihe\n", "{q},{text},General"),
        written("", '{{"question": "{q}", "answer": {{"value": "{text}", "all_aliases": ["{text}", "x"]}}}}'),
    ],
)
def test_open_questions_in_any_layout(text):
    assert read(text).questions == OPEN


@pytest.mark.parametrize("header", ["", "Term{}Definition\n"])
@pytest.mark.parametrize("between", ["\t", ",", " - "])
def test_cards_are_read_front_to_back_and_say_so(header, between):
    cards = {
        "CO": "a gas, and a poison",
        "Co": "cobalt",
        "osmosis": "the passage of water, through a membrane",
    }
    found = read(header.format(between) + "\n".join(map(between.join, cards.items())))
    assert found.questions == tuple(Question(front, (back,)) for front, back in cards.items())
    assert any("questions were taken from" in note for note in found.notes)


def test_a_column_before_the_questions_is_named_when_no_answers_were_read():
    found = read("Lima\tWhat is the capital of Peru?\nPicasso\tWho painted Guernica?\n")
    assert [question.gold for question in found.questions] == [(), ()]
    assert any("No answers were read from “Column 1”" in note for note in found.notes)


def test_moodle_xml():
    found = read((FOLDER / "moodle.xml").read_bytes())
    assert found.questions == (
        CHOICES[0],
        Question("São Paulo is in Peru.\nA. True\nB. False", ("B. False",), 2),
        Question("Which tag is <b>?", ("bold; strong", "<b>")),
        Question("What is 10^2 + 1?", ("101",)),
    )
    for note, (cause, number) in zip(
        found.notes, {"tolerance": 4, "matching": 5, "picture": 6}.items(), strict=True
    ):
        assert cause in note and note.endswith(f"question {number}.")


def test_the_other_kinds_of_gift_question():
    found = read(
        "Lima is in Peru.{T#No#Yes}\n\n"
        "The {~Nile =Seine} runs through Paris.\n\n"
        "::Sum::What is \\{1\\} + 1 \\= ? {#2:0.1}\n\n"
        "Match. {=a -> 1 =b -> 2}\n\n"
        "Pick primes. {~%50%2 ~%50%3 ~%-100%4}\n\n"
        "Discuss rain. {}\n"
    )
    assert found.questions == (
        Question("Lima is in Peru.\nA. True\nB. False", ("A. True",), 2),
        Question("The _____ runs through Paris.\nA. Nile\nB. Seine", ("B. Seine",), 2),
        Question("What is {1} + 1 = ?", ("2",)),
        Question("Pick primes.\nA. 2\nB. 3\nC. 4", ("A. 2", "B. 3"), 3),
        Question("Discuss rain."),
    )
    assert [note.rpartition(": ")[2] for note in found.notes] == ["line 5.", "line 7.", "line 11.", "line 9."]


def zipped(**members):
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as archive:
        for suffix, data in members.items():
            archive.writestr(f"collection.{suffix}", data)
    return saved.getvalue()


def collection(*notes, schema="CREATE TABLE notes (id INTEGER PRIMARY KEY, flds)"):
    with closing(sqlite3.connect(":memory:")) as database:
        database.execute(schema)
        for note in notes:
            database.execute("INSERT INTO notes (flds) VALUES (?)", [note])
        return database.serialize()


def test_an_anki_package_of_either_age():
    notes = collection(
        "Who wrote <i>Hamlet</i>?\x1fShakespeare", "{{c1::Lima::city}} is in {{c2::Peru}}.\x1f"
    )
    for package in (
        zipped(anki2=notes),
        zipped(anki2=collection("Update"), anki21b=zstandard.compress(notes)),
    ):
        assert read(package).questions == (
            OPEN[1],
            Question("_____ is in Peru.", ("Lima",)),
            Question("Lima is in _____.", ("Peru",)),
        )


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (501, "00000", "00501"),
        (1 / 3, "# ?/?", "1/3"),
        (2.5, "0", "3"),
        (1234.5, '#,##0.00" km"', "1,234.50 km"),
        (0.1 + 0.2, "General", "0.3"),
        (123456789012, "General", "123456789012"),
        (datetime(1969, 7, 20), "d mmmm yyyy", "20 July 1969"),
        (datetime(1969, 7, 2), "mm-dd-yy", "1969-07-02"),
        (datetime(1969, 7, 2, 9), "mm-dd-yy", "1969-07-02"),
        (time(13, 30), "h:mm", "13:30"),
        (timedelta(hours=30), "[h]:mm", "30:00"),
    ],
)
def test_a_cell_is_read_as_excel_shows_it(value, code, shown):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    for row in (["Question", "Answer"], ["What?", value]):
        book.active.append(row)
    book.active["B2"].number_format = code
    book.save(saved)
    assert read(saved.getvalue()).questions[0].gold == (shown,)


@pytest.mark.parametrize(
    "answer", ["|x|", "[0, 1]", "[0; 1)", "P(A|B)", "y = |x - 1| + |y|", "2|x|", "ln|x| + C"]
)
def test_an_answers_own_marks_do_not_split_it(answer):
    assert read(f"Question\tAnswer\nWhat?\t{answer}\nWhich?\t{answer}; no").questions == (
        Question("What?", (answer,)),
        Question("Which?", (answer, "no")),
    )


def test_case_tells_questions_and_options_apart():
    found = read("Question,A,B,Answer\nWhat is CO?,Co,CO,CO\nWhat is Co?,Co,CO,Co")
    assert [question.gold for question in found.questions] == [("B. CO",), ("A. Co",)]


def test_numbered_options_settle_the_counting_and_several_may_be_right():
    found = read('Question,Answer 1,Answer 2,Answer 3,Correct\nWhich?,Cat,Cod,Eel,2\nWhich one?,X,Y,Z,"1,2"')
    assert [question.gold for question in found.questions] == [("B. Cod",), ("A. X", "B. Y")]
    assert "any one of them counts: row 3" in found.notes[0]


@pytest.mark.parametrize(
    ("text", "asked"),
    [
        (written("Question,Answer 1,Answer 2,Answer 3\n", "{q},{0},{1},{2}"), "options, or answers that"),
        (written("Question,Answer 1,Answer 2,Correct\n", "{q},{0},{1},7"), "options, or answers that"),
        (written("Kysymys,V 1,V 2,V 3,Taso,Oikea\n", "{q},{0},{1},{2},{n},{place}"), "“Oikea” or “Taso”"),
        (written("Kysymys,V 1,V 2,V 3,Pisteet\n", "{q},{0},{1},{2},1"), "Does “Pisteet” pick"),
        (written("", "{q},{0},{1},{2}"), "Which of “Column 2” to “Column 4”"),
        (written("", '{{"question": "{q}", "answer": "{0}", "forms": ["{0}", "x"]}}'), "Does “answer” pick"),
        (
            written("Question,Correct answer,Other answer 1,Other answer 2\n", "{q},{0},{1},{2}"),
            "options, or",
        ),
        ("Question,Answer,Correct\nWhich fish?,Cat,FALSE\nWhich fish?,Cod,TRUE", "options, or answers that"),
        ("Question,Option 1,Option 2,Answer\nWhich blood group?,B,A,A", "its letter or by its text"),
    ],
)
def test_what_stays_ambiguous_is_asked(text, asked):
    with pytest.raises(AskAgainError, match=asked):
        read(text)


def test_a_guess_at_the_key_or_at_accepted_answers_is_noted():
    assert "“Column 5” was taken for the key" in read(written("", "{q},{0},{1},{2},{place}")).notes[0]
    lists = written("", '{{"question": "{q}", "answers": ["{0}", "{1}", "{2}"]}}')
    assert "Every answer in “answers” counts as right" in read(lists).notes[0]


def test_a_lone_option_that_is_right_is_an_open_answer():
    cells = "Question,Answer 1,Answer 2,Correct\nWhich fish?,Cat,Cod,2\nWhat is the capital of Peru?,Lima,,1"
    assert read(cells).questions[1] == OPEN[2]


def test_a_typed_option_may_wrap_and_a_question_open_with_an_initial():
    found = read(
        "Who?\nA. Me\nB. You and\nyours\nC. Us\nANSWER: B\nA. Lincoln was?\nA. Tall\nB. Small\nANSWER: A"
    )
    assert [question.gold for question in found.questions] == [("B. You and yours",), ("A. Tall",)]


@pytest.mark.parametrize(
    "text",
    [
        "Of input, context, which?\nA. Input, key\nB. No\nANSWER: A",
        "Of input, context, which? {\n=Input, key\n~No\n}",
    ],
)
def test_a_typed_line_that_reads_like_a_header_is_not_one(text):
    assert read(text).questions[0].gold == ("A. Input, key",)


@pytest.mark.parametrize("options", ["A) {0}   B) {1}   C) {2}", "A) {0}\tB) {1}\nC) {2}"])
@pytest.mark.parametrize("key", ["1-B 2-C 3-A", "1.B, 2.C, 3.A", "1-B\n2-C\n3-A"])
def test_options_and_a_key_may_share_their_lines(options, key):
    assert read(written("", "{n}) {q}\n" + options, "\n\n") + f"\n\nKey\n{key}").questions == CHOICES


def test_a_key_follows_rounds_whose_numbers_start_again():
    first, second, third = (question.text for question in OPEN)
    typed = (
        f"1. {first}\n2. {second}\n\nRound 2\n\n1. {third}\n\nAnswers\n1. Jupiter\n2. Shakespeare\n\n1. Lima"
    )
    assert read(typed).questions == OPEN


def test_answers_may_have_more_than_one_label():
    typed = written("", "{n}. {q}\nLösung: {text}", "\n\n").replace("Lösung", "Antwort", 1)
    assert read(typed).questions == OPEN


def test_an_answer_with_a_slash_stays_whole_and_is_noted():
    found = read("Question,Answer\nWhich gas?,Oxygen / Dioxygen\nWhat is half?,1 / 2\n")
    assert [question.gold for question in found.questions] == [("Oxygen / Dioxygen",), ("1 / 2",)]
    assert ["write | between" in note and "2" in note and "3" not in note for note in found.notes] == [True]


def test_the_header_row_can_be_chosen():
    cells = "Land\tHauptstadt\nPeru\tLima\nChile\tSantiago"
    assert [len(read(cells, row).questions) for row in (None, 0, 1, 2)] == [3, 3, 2, 1]
    with pytest.raises(AskAgainError, match="Row 9 is empty"):
        read(cells, 9)


def test_a_vocabulary_card_is_not_taken_for_the_header():
    assert len(read("Hund\tdog\nKatze\tcat\nFrage\tquestion\nMaus\tmouse").questions) == 4


ENDLESS = (
    "CREATE VIEW notes AS WITH RECURSIVE n(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM n) "
    "SELECT id, 'a' AS flds FROM n"
)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (
            lambda: "Timestamp,Name,Who won?,Who lost?\n1/5/2026 9:00:01,Ann,Spain,no idea?\n,Bo,Peru,Italy",
            "form",
        ),
        (lambda: "Zeit;Wer gewann?\n05.01.2026 09:00;Spanien\n05.01.2026 09:01;Peru", "form's responses"),
        (lambda: "Name,Who won?\nAnn,Spain\nBo,Peru\nCy,Spain", "form's responses"),
        (lambda: "Name,Email,Mark\nAnn Lee,a@example.org,7\nBo Wu,b@example.org,9", "No column seems"),
        (
            lambda: written("Topic,A,B,C,Answer\n", "All about part {n},{0},{1},{2},{letter}"),
            "No column seems",
        ),
        (lambda: written("Question,A,B,C,Answer\n", "{n},{0},{1},{2},{letter}"), "No column seems"),
        (lambda: written("", "{0},{1},{2},{letter}"), "No column seems"),
        (lambda: written("", '{{"id": "a{q[3]}", "choices": ["{0}", "{1}"], "answer": "A"}}'), "No column"),
        (lambda: "Name,Mark\nAnn,7\nBo,9", "No column seems"),
        (lambda: "Dear parents,\n\nThe trip is on Monday.", "No column seems"),
        (
            lambda: "Pupil,Question,Answer\nAnn,Who?,Me\nBo,Who?,You\nCy,Who?,Us",
            "come again with other answers",
        ),
        (lambda: "Who won?\nA. Spain\nC. Peru\nANSWER: C", "Line 3: This option should be B"),
        (lambda: "Who won? {=Spain\n\nWho lost? {=Italy}", "Line 1: .* not closed"),
        (lambda: "Who won?\nA. Spain\nB. Italy\nANSWER: D", "In line 1, .* none of the 2"),
        (lambda: "Who won? {=Spain}\n\n" * 10_001, "more than 10,000"),
        (lambda: "<quiz><question>", "not valid Moodle XML"),
        (lambda: "<?xml version='1.0'?><svg/>", "not Moodle's"),
        (lambda: "<quiz><question type='cloze'/></quiz>", "No question here can be used"),
        (
            lambda: '<!DOCTYPE quiz [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]><quiz>&b;</quiz>',
            "defines entities",
        ),
        (lambda: zipped(anki21b=zstandard.compress(bytes(61_000_000))), "too large once unpacked"),
        (lambda: zipped(anki2=collection(schema=ENDLESS)), "damaged"),
    ],
)
def test_a_file_with_no_questions_to_use_is_refused(make, message):
    with pytest.raises(AskAgainError, match=message):
        read(make())


def test_rows_that_are_not_edited_keep_their_questions():
    before = (
        *CHOICES,
        Question("Which tag?", ("bold; strong",)),
        Question("Is it (a) red or (b) blue?", (), 2),
    )
    rows = rows_to_edit(before)
    assert (rows[0]["Question"], rows[0]["Right answer"], rows[0]["C"]) == (QUIZ[0][0], "B. Jupiter", "Venus")
    assert edited_questions(rows, before).questions == before


def test_a_key_is_corrected_and_questions_are_typed_in():
    rows = rows_to_edit(CHOICES[:1])
    rows[0]["Right answer"] = "c"
    rows += [{"Question": "Who?", "Right answer": "Me | I", "A": None}, {"Question": None}, {"A": "Tea"}]
    found = edited_questions(rows, CHOICES[:1])
    assert found.questions == (replace(CHOICES[0], gold=("C. Venus",)), Question("Who?", ("Me", "I")))
    assert found.notes == ("Left out of the table, for having no question: row 4.",)
    rows[0]["Right answer"] = "Pluto"
    with pytest.raises(AskAgainError, match=r"Correct “Which planet.*none of the 3"):
        edited_questions(rows, CHOICES[:1])
