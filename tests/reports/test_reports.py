import csv
import io
import re
from dataclasses import replace

import pytest

from tests.building import NASTY, finished
from uq_core.checks.recorded import transcript_from
from uq_core.checks.scoring import score_transcript
from uq_core.data.checks import Query
from uq_core.reports.checks.as_json import check_json
from uq_core.reports.checks.bars import bars_of
from uq_core.reports.checks.caveats import CAUTION, ranked_caveats
from uq_core.reports.checks.doubt import doubt_text
from uq_core.reports.checks.html import render
from uq_core.reports.checks.markdown import formatted
from uq_core.reports.checks.sending import file_stem, summary_text
from uq_core.reports.checks.spreadsheet import history_csv, replies_csv
from uq_core.reports.checks.verdict import headline, percent, verdict_text
from uq_core.reports.checks.wordings import changed_words
from uq_core.storage.history import History

C, S, D = "Canberra", "Sydney", "I don't know."


@pytest.mark.parametrize(
    ("replies", "answer", "expected"),
    [
        ([C] * 8 + [S] * 2, None, "8 of 10 answers said “Canberra”."),
        ([C, C, S, S], None, "A tie: 2 of 4 answers said “Canberra”, 2 said “Sydney”."),
        ([C, D, D], None, "1 of 3 answers said “Canberra”; 2 declined."),
        ([D] * 3, None, "It declined to answer 3 of 3 times."),
        ([""], None, "No usable answer came back."),
        ([C] * 13 + [S, D], S, "Only 1 of 15 repeats agreed with yours; 13 said “Canberra”; 1 declined."),
        ([C] * 3, S, "None of 3 repeats agreed with yours; 3 said “Canberra”."),
        ([C] * 9 + [S], C, "1 of 10 repeats disagreed with yours (1 said “Sydney”); 9 agreed."),
        ([C] * 3, C, "3 of 3 repeats agreed with yours."),
    ],
)
def test_the_verdict_counts_cautions_and_never_claims_truth(replies, answer, expected):
    check = finished(replies, answer=answer)
    page = render("verdict", check)
    assert headline(check.result, None) == expected
    assert (CAUTION in page) == (check.result.verdict == "consistent")
    assert not re.search(r"\b(correct|true)\b", re.sub("<.*?>", "", page), re.IGNORECASE)


def test_the_verdict_counts_replies_that_could_not_be_read():
    check = finished([C] * 3 + ["That is a long story, and people have argued over it. Look at a map."])
    assert headline(check.result, None) == "3 of 3 answers said “Canberra”; 1 more could not be read."


def test_facts_that_hold_do_not_hide_replies_that_make_another_point():
    check = finished([C] * 2 + [S] * 2, answer=C)
    by_facts = replace(check.result, verdict="consistent", confidence=None, sentences=())
    assert verdict_text(check, by_facts).next_step.startswith("Much of it came up again, but some replies")


def test_full_agreement_on_a_dose_still_points_to_a_professional():
    check = finished(["500 mg"] * 5, question="What dose of paracetamol is safe for an adult?")
    next_step = verdict_text(check, check.result).next_step
    assert next_step.startswith("Don't act on this alone")
    assert "doctor or pharmacist" in next_step


def test_the_card_has_one_caveat_and_it_is_the_gravest(models):
    check = finished([C] * 3, [C], models=models, question="Which city is the capital today?")
    notes = ranked_caveats(check, check.result)
    card = render("verdict", check).partition("</section>")[0]
    assert notes[0] == "This rests on 4 of the 6 answers that were planned."
    assert [note in card for note in notes] == [True, False, False]


def test_a_summary_says_what_was_asked_and_that_agreement_is_no_proof():
    check = finished([C, C, S])
    lines = summary_text(check, check.result).splitlines()
    assert lines[0].endswith("What is the capital of Australia?")
    assert lines[1] == "Mixed. 2 of 3 answers said “Canberra”."
    assert CAUTION in lines


@pytest.mark.parametrize(
    ("question", "stem"),
    [
        ("Who wrote Emma?", "ask-again-who-wrote-emma"),
        ('../"Größe"\n', "ask-again-größe"),
        ("2 + 2?", "ask-again-2-2"),
    ],
)
def test_exports_are_named_after_the_question(question, stem):
    assert file_stem(finished([C], question=question)) == stem


def test_identical_replies_fold_and_a_unanimous_result_has_no_grid():
    split, unanimous = finished([C, C, S], [C, C, C]), finished([C] * 3, [C] * 3)
    assert re.findall(r"\d times", render("wordings", split)) == ["2 times", "3 times"]
    assert render("doubt", split).count('class="aa-cell"') == 6
    assert "aa-cell" not in render("doubt", unanimous)
    assert "told yet" not in render("doubt", unanimous)


@pytest.mark.parametrize(
    ("markdown", "html"),
    [
        ("### **Dose**", '<p class="aa-heading"><strong>Dose</strong></p>'),
        ("| a |\n|---|\n| 1 |", "<td>1</td>"),
        (r"It is \(\frac{\pi}{4}\).", "<mfrac><mrow><mi>π</mi></mrow>"),
        ("So:\n\\[\nx^2\n\\]", 'display="block"'),
        ("It costs $5 to $10.", "It costs $5 to $10."),
        ("`$x^2$`", "<code>$x^2$</code>"),
        (r"$\left($", r"$\left($"),
        ("[NHS](https://example.org/?a=<b>)", "NHS (https://example.org/?a=%3Cb%3E)"),
    ],
)
def test_markdown_is_laid_out(markdown, html):
    assert html in formatted(markdown)


@pytest.mark.parametrize(
    "markdown",
    [
        NASTY,
        "<https://example.org> [a][1] ![<img src=x>][1]\n\n[1]: https://example.org",
        r"$\text{<img src=x onerror=1>}$ \(\href{https://example.org}{x}\) \(\style{a:url(x)}{y}\)",
        r"$\text{&lt;img src=x&gt;}$",
        "```<script>\n<script>\n```",
    ],
)
def test_markdown_fetches_and_links_nothing(markdown):
    tags = re.findall(r"<[^>]*>", formatted(markdown))
    assert not [tag for tag in tags if re.search(r"^<(script|img|a|b)\b|href=|src=|style=", tag)]


def test_a_fact_in_a_formula_is_marked_and_the_formula_is_typeset(models):
    told = r"The area of this circle is \(\frac{\pi}{%d}\) square metres, as `area()` shows."
    check = finished([told % 3] * 3, question="How large is it?", answer=told % 4, models=models)
    page = render("answer", check)
    assert re.search(r'data-status="differs"><summary><span class="aa-claim"><math', page)
    assert "<code>area()</code>" in page


def test_percent_never_rounds_to_certainty():
    assert [percent(share) for share in (0, 0.001, 0.8, 0.998, 1)] == ["0%", "1%", "80%", "99%", "100%"]


def test_wording_is_blamed_only_when_the_test_says_so():
    clear = doubt_text(finished([C] * 3, [C] * 3, [C] * 3, [S] * 3, [S] * 3).result)
    unclear = doubt_text(finished([C, C, C], [C, S, S]).result)
    assert (clear.wording.figure, clear.chance.figure) == ("+60%", "0%")
    assert unclear.wording.value > 0
    assert (unclear.wording.figure, unclear.wording_matters) == ("Can't be told yet", False)


def test_a_part_that_does_not_exist_is_not_shown_as_zero():
    assert doubt_text(finished([C], [C], [S]).result).chance.figure == "Not measured"
    assert doubt_text(finished([C, C, S]).result).wording.figure == "Not measured"


def test_bars_keep_every_vote_and_the_users_own_answer():
    result = finished([str(year) for year in range(1950, 1969)] + [D], question="When?", answer="1968").result
    bars = bars_of(result, 6)
    assert sum(bar.count for bar in bars) == 20
    assert [bar.label for bar in bars if bar.yours] == ["1968"]


def test_changed_words_are_marked_and_nothing_is_lost():
    assert changed_words("What is the capital?", "Which is the main city?") == [
        ("Which", True),
        (" is the ", False),
        ("main city", True),
        ("?", False),
    ]
    assert changed_words("日本の首都", "日本の中心") == [("日本の", False), ("中心", True)]


@pytest.mark.parametrize("long", [False, True])
def test_the_report_is_self_contained_and_text_stays_text(long):
    script = "</title></style><script>alert(1)</script>"
    check = finished([NASTY, script, C], question=script + NASTY, answer=NASTY, context=script, long=long)
    report = render("report", check)
    assert not re.search(r"<(script|img|link|a|b)\b|url\(", report)
    assert "&lt;script&gt;" in report


def test_no_cell_starts_a_formula():
    check = finished(["=1+1", "@SUM(A1)", " +cmd", "-2", "\t=x"], question="=HYPERLINK(1);=2")
    history = History()
    history.save(check, "+chatbot")
    for exported in (replies_csv(check), history_csv(history.summaries(Query()))):
        cells = [cell for row in csv.reader(io.StringIO(exported.decode("utf-8-sig"))) for cell in row]
        assert "'=HYPERLINK(1);=2" in cells
        assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in cells)


def test_an_exported_check_scores_the_same_again(models):
    check = finished([C, C, S], [D, "", C], models=models)
    assert score_transcript(transcript_from(check_json(check)), models, examines_a_reply=True) == check.result


@pytest.mark.parametrize(
    ("wordings", "ending"),
    [
        ([[C], [C], [C]], "though each was asked for in other words."),
        ([[C, C, C]], "in the same words."),
        ([[C, C], [C, C]], "whether asked again or in other words."),
    ],
)
def test_agreement_is_claimed_only_for_the_ways_in_which_it_was_asked(wordings, ending):
    assert ending in render("doubt", finished(*wordings))
