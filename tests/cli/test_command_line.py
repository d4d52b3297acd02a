import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

import uq_core
from tests.building import QUESTION
from tests.stand_in import Raw
from uq_core.cli.main import main

SMALLEST_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
LINE = {"question": QUESTION, "wordings": [{"question": QUESTION, "replies": ["Canberra"] * 3}]}


@pytest.fixture
def run(capsys):
    def run(*arguments):
        try:
            code = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            code = stop.code
        return code, *capsys.readouterr()

    return run


def on(server):
    return "--provider", "compatible", "--model", "stand-in", "--base-url", server.url


def test_check_then_history(run, server):
    code, out, _ = run("check", QUESTION, *on(server), "--answer", "Sydney", "--wordings", 2, "--json")
    result = json.loads(out)
    assert (code, result["verdict"], result["confidence"]) == (0, "inconsistent", 0)
    assert result["groups"] == [{"label": "Canberra", "count": 6}]
    assert (result["usage"]["calls"], result["usage"]["output_tokens"]) == (11, 55)
    assert {"vote_share", "semantic_entropy", "non_contradiction", "mean_cosine", "trust"} <= set(
        result["scores"]
    )
    assert json.loads(run("history", "--json")[1]) == [result]
    assert QUESTION in run("history")[1]


def test_check_in_words_cannot_drive_the_terminal(run, server):
    server.answer = lambda seen: "Canberra\x1b[2J"
    code, out, _ = run("check", QUESTION, *on(server), "--preset", "just-rephrase-it")
    assert code == 0
    assert "Consistent. 10 of 10 answers" in out
    assert "\x1b" not in out


def test_a_whole_check_on_a_real_model(run):
    question = "What is the capital of France?"
    code, out, _ = run(
        "check", question, "--model", SMALLEST_MODEL, "--wordings", 3, "--samples", 2, "--json"
    )
    result = json.loads(out)
    assert code == 0
    assert sum(len(wording["replies"]) for wording in result["wordings"]) == 6
    assert sum(group["count"] for group in result["groups"]) + result["declined"] + result["unusable"] == 6
    assert "Paris" in out
    assert result["usage"]["output_tokens"] > 10


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("check", " "), "Type a question"),
        (("check", QUESTION, "--wordings", 0), "between 1 and 40"),
        (("check", QUESTION, "--rule", "shout"), "invalid choice"),
        (("check", QUESTION, "--provider", "compatible"), "address"),
        (("score", "missing.jsonl"), "can't be read"),
        (("--port", 70000), "between 1 and 65535"),
    ],
)
def test_a_mendable_error_is_one_line(run, arguments, words):
    code, out, error = run(*arguments)
    assert code != 0
    assert (out, error.count("\n")) == ("", 1)
    assert words in error


def test_a_wrong_key_is_one_line(run, server):
    server.fault = lambda seen: Raw(401, {})
    code, out, error = run("check", QUESTION, *on(server))
    assert (code, out, error.count("\n")) == (1, "", 1)
    assert "API key" in error


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_score_gives_one_result_a_line(run, tmp_path, encoding):
    replies = ["Canberra", None, {"text": "Syd", "finish_reason": "length"}, {"text": "Canberra"}]
    lines = [
        {
            "question": QUESTION,
            "gold": ["Canberra"],
            "wordings": [{"question": "Capital?", "replies": replies}],
        },
        {"question": QUESTION, "answer": "It is Sydney.", "gold": ["Canberra"], "wordings": []},
    ]
    (tmp_path / "in.jsonl").write_text("\r\n\r\n".join(map(json.dumps, lines)), encoding=encoding)
    first, second = map(json.loads, run("score", tmp_path / "in.jsonl")[1].splitlines())
    assert first["wordings"] == lines[0]["wordings"]
    assert (first["unusable"], first["top_answer"], first["correct"]) == (2, "Canberra", True)
    assert (second["verdict"], second["confidence"], second["correct"]) == ("too few answers", None, False)
    assert set(second["uncertainty"]["votes"].values()) == {None}


@pytest.mark.parametrize(
    "bad",
    [
        "{",
        "7",
        '{"wordings": []}',
        '{"question": "Q", "wordings": "x"}',
        '{"question": "Q", "wordings": [{"replies": [[]]}]}',
        '{"question": "Q", "wordings": [{"replies": [{"text": "a", "ending": "odd"}]}]}',
    ],
)
def test_score_names_the_bad_line_and_prints_nothing(run, tmp_path, bad):
    (tmp_path / "in.jsonl").write_text(f"{json.dumps(LINE)}\n{bad}\n")
    code, out, error = run("score", tmp_path / "in.jsonl")
    assert (code, out) == (1, "")
    assert error.startswith("Line 2: ")


@pytest.mark.parametrize(("more", "is_named"), [({}, True), ({"answer": "Sydney"}, False)])
def test_score_names_a_key_that_may_be_a_misnamed_answer(run, tmp_path, more, is_named):
    (tmp_path / "in.jsonl").write_text(json.dumps({**LINE, "response": "Sydney", **more}))
    code, _, error = run("score", tmp_path / "in.jsonl")
    assert (code, 'Not read: "response"' in error) == (0, is_named)


def test_the_python_api(server):
    result = uq_core.check(QUESTION, provider="compatible", model="stand-in", base_url=server.url, samples=1)
    assert (result.verdict, result.top_answer, result.groups) == ("consistent", "Canberra", {"Canberra": 5})
    assert uq_core.score(LINE).summary == "3 of 3 answers said “Canberra”."
    with pytest.raises(uq_core.AskAgainError, match="Type a question"):
        uq_core.check("")


def test_the_readme_example_runs(server, monkeypatch, capsys):
    readme = (Path(__file__).parents[2] / "README.md").read_text(encoding="utf-8")
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    monkeypatch.setenv("OPENAI_API_KEY", "test")
    check = uq_core.check
    monkeypatch.setattr(uq_core, "check", lambda *args, **named: check(*args, **named, provider="openai"))
    exec(re.search(r"```python\n(.*?)```", readme, re.DOTALL)[1])
    assert "consistent" in capsys.readouterr().out


def test_history_loads_no_model():
    script = "import sys; from uq_core.cli.main import main; main(['history']); print('torch' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True).endswith("False\n")
