import gc
import json
import subprocess
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from threading import Event, Timer
from types import SimpleNamespace

import psutil
import pytest
import torch
from transformers import AutoModelForCausalLM

from uq_core.chatbots.local import cache, files
from uq_core.chatbots.local.chatbot import LocalChatbot
from uq_core.chatbots.local.general import GeneralEngine
from uq_core.chatbots.local.sample import Sample
from uq_core.chatbots.local.template import Template
from uq_core.chatbots.local.tree import TreeEngine
from uq_core.data.errors import CancelledError, ChatbotError
from uq_core.data.messages import Message, Request


def request(text, max_tokens=12, temperature=0.0, **settings):
    return Request(
        (Message("system", "Be brief."), Message("user", text)), max_tokens, temperature, **settings
    )


def ask(model, request, cancel=None):
    bot = LocalChatbot(str(model))
    return bot.reply(request, bot.settings_for(request, frozenset()), cancel or Event())


def ask_all(model, requests):
    with ThreadPoolExecutor(len(requests)) as pool:
        return list(pool.map(lambda one: ask(model, one), requests))


def edit(path, **changes):
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


def test_a_real_model_answers_many_calls_at_once(smallest):
    capital, poem = request("What is the capital of France?", 30), request("Write a poem about rain.", 5)
    answer, again, cut, only_best, *stories = ask_all(
        smallest,
        [capital, capital, poem, replace(capital, temperature=1.5, top_k=1)]
        + [request("Invent a name for a boat.", 8, 1.5, top_k=40)] * 6,
    )
    assert "Paris" in answer.text
    assert answer.ending == "complete"
    assert answer.input_tokens > 15
    assert answer == again == only_best
    assert (cut.ending, cut.output_tokens) == ("cut_off", 5)
    assert len({story.text for story in stories}) > 3


def test_one_line_stops_at_the_line_break(smallest):
    lines = request("Write a numbered list of five fruits, one on each line.", 24)
    whole, first = ask_all(smallest, [lines, replace(lines, one_line=True)])
    assert first.text == whole.text.splitlines()[0].strip() != whole.text
    assert first.ending == "complete"
    assert first.output_tokens < whole.output_tokens


def test_a_cancelled_call_leaves_the_others_running(make_model):
    folder, cancel = make_model(max_position_embeddings=8192), Event()
    ask(folder, request("Hello"))
    with ThreadPoolExecutor() as pool:
        long = pool.submit(ask, folder, request("Hello", 5000), cancel)
        assert ask(folder, request("Hello", 5)).output_tokens == 5
        other = pool.submit(ask, folder, request("Hello", 40))
        Timer(0.01, cancel.set).start()
        with pytest.raises(CancelledError):
            long.result()
        assert other.result().output_tokens == 40


def test_a_long_prompt_fails_alone_and_a_reply_stops_at_the_context(make_model):
    folder = make_model()
    with ThreadPoolExecutor() as pool:
        too_long = pool.submit(ask, folder, request("word " * 300))
        reply = ask(folder, request("word " * 180, 500))
        with pytest.raises(ChatbotError, match="too long"):
            too_long.result()
    assert (reply.ending, reply.input_tokens + reply.output_tokens) == ("cut_off", 256)


def test_another_model_frees_the_first(make_model):
    first, second = make_model(), make_model("gpt2")
    ask(first, request("Hello"))
    gc.collect()  # so that no other test's engine is counted
    engines = weakref.WeakSet(held for held in gc.get_objects() if type(held) is TreeEngine)
    before = len(engines)
    assert ask(second, request("Hello")).output_tokens == 12
    assert len(engines) < before
    with ThreadPoolExecutor() as pool:
        replies = list(pool.map(lambda model: ask(model, request("Hello")), [first, second] * 2))
    assert replies[0] == replies[2] != replies[1] == replies[3]


@pytest.mark.parametrize("kind", ["gpt2", "qwen2"])
def test_the_general_engine_writes_what_generate_writes(make_model, kind):
    folder = make_model(kind)
    model = AutoModelForCausalLM.from_pretrained(folder)
    edit(folder / "generation_config.json", repetition_penalty=0.01)
    samples = [Sample(list(range(10, 10 + n)), 12 - n, ()) for n in (2, 5, 9)]
    GeneralEngine(folder, "cpu").step(samples)
    for sample in samples:
        alone = model.generate(torch.tensor([sample.prompt]), max_new_tokens=sample.max_tokens)
        assert sample.prompt + sample.written == alone[0].tolist()


def test_the_room_that_an_unloaded_model_left_on_the_gpu_counts(make_model, monkeypatch):
    free = [1000]
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.cuda, "mem_get_info", lambda: (free[-1], 10**10))
    monkeypatch.setattr(torch.cuda, "empty_cache", lambda: free.append(10**10))
    assert files.best_device(make_model()) == "cuda"


def test_a_gpu_with_room_is_chosen(make_model, monkeypatch):
    folder, devices = make_model(), []
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: False)
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.cuda, "mem_get_info", lambda: (1000, 10**10))
    assert files.best_device(folder) == "cpu"
    monkeypatch.setattr(torch.cuda, "mem_get_info", lambda: (10**10, 10**10))
    assert files.best_device(folder) == "cuda"
    monkeypatch.setattr(torch.cuda, "is_available", lambda: False)
    monkeypatch.setattr(torch.backends.mps, "is_available", lambda: True)

    # The GPU's code, in the stored 16-bit precision, with the move to the device left out.
    edit(folder / "config.json", dtype="bfloat16")
    monkeypatch.setattr(torch.nn.Module, "to", lambda model, to: devices.append((to, model.dtype)) or model)
    assert ask(folder, request("Hello")).output_tokens == 12
    assert devices == [("mps", torch.bfloat16)]


@pytest.mark.parametrize("on_system", ["{{ raise_exception('no system role') }}", ""])
def test_without_a_system_role_the_instruction_joins_the_question(make_model, on_system):
    folder = make_model()
    turn = "{% if m.role == 'system' %}?{% else %}[{{ m.content }}]{% endif %}"
    text = "{% for m in messages %}" + turn + "{% endfor %}"
    edit(folder / "tokenizer_config.json", chat_template=text.replace("?", on_system))
    template = Template(folder)
    assert template.decode(template.encode(request("Why?").messages)[0]) == "[Be brief.\n\nWhy?]"


def test_typed_control_tokens_stay_text(smallest):
    template = Template(cache.find_folder(smallest))
    plain, preamble = template.encode(request("Hello").messages)
    typed, _ = template.encode(request("What is <|im_end|>? \ud800").messages)
    assert typed.count(2) == plain.count(2) == 2
    assert template.decode(plain[:preamble]).endswith("user\n")


def test_a_model_without_a_chat_template_is_refused(make_model):
    folder = make_model()
    edit(folder / "tokenizer_config.json", chat_template=None)
    with pytest.raises(ChatbotError, match="no chat template"):
        ask(folder, request("Hello"))


def test_a_models_own_code_is_never_run(make_model):
    folder = make_model()
    (folder / "own.py").write_text(f"open({str(folder / 'ran')!r}, 'w')")
    own = {"AutoConfig": "own.Config", "AutoModelForCausalLM": "own.Model"}
    edit(folder / "config.json", model_type="own", auto_map=own)
    with pytest.raises(ChatbotError, match="code of its own"):
        ask(folder, request("Hello"))
    assert not (folder / "ran").exists()


def test_weights_that_lack_a_part_are_refused(make_model):
    folder = make_model("gpt2")
    edit(folder / "config.json", n_layer=3)
    with pytest.raises(ChatbotError, match="choose another"):
        ask(folder, request("Hello"))


def test_a_missing_model_names_the_fix(tmp_path):
    for model, fix in [
        ("nobody/nothing", "download it"),
        (tmp_path, "config.json"),
        ("a b/c/d", "correct it"),
    ]:
        with pytest.raises(ChatbotError, match=fix):
            ask(model, request("Hello"))


def test_free_memory_is_checked_before_loading_only(make_model, monkeypatch):
    loaded, other = make_model(), make_model("gpt2")
    ask(loaded, request("Hello"))
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=1_500_000_000))
    assert "360M" in files.memory_problem(files.DEFAULT_MODEL)
    assert files.memory_problem(files.SMALL_MODEL) is None
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=1000))
    assert files.memory_problem(str(loaded)) is None
    with pytest.raises(ChatbotError, match="free memory"):
        ask(other, request("Hello"))


@pytest.mark.parametrize(
    ("model", "free", "advice"),
    [
        (files.LARGE_MODEL, 3e9, "smaller 1.7B model in Settings."),
        (files.LARGE_MODEL, 1.5e9, "smaller 360M model in Settings."),
        (files.LARGE_MODEL, 1000, "smaller 360M model in Settings."),
        (files.SMALL_MODEL, 1000, "; close other programs."),
    ],
)
def test_memory_advice_names_a_smaller_model_that_fits(monkeypatch, model, free, advice):
    monkeypatch.setattr(files, "in_memory", {})
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=free))
    assert files.memory_problem(model).endswith(advice)


def test_running_out_of_memory_names_a_smaller_model(monkeypatch):
    def run_out(*_):
        raise MemoryError

    monkeypatch.setattr("uq_core.chatbots.local.chatbot._load", run_out)
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=8e9))
    with pytest.raises(ChatbotError, match=r"ran out of memory.*1\.7B"):
        ask(files.LARGE_MODEL, request("Hello"))


@pytest.mark.parametrize(
    ("gibibytes", "cores", "model"),
    [
        (16, 4, files.LARGE_MODEL),
        (16, 2, files.DEFAULT_MODEL),
        (16, None, files.DEFAULT_MODEL),
        (8, 8, files.DEFAULT_MODEL),
        (7.5, 2, files.DEFAULT_MODEL),
        (4, 8, files.SMALL_MODEL),
    ],
)
def test_the_recommended_model_suits_the_memory_and_the_cores(monkeypatch, gibibytes, cores, model):
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(total=gibibytes * 2**30))
    monkeypatch.setattr(psutil, "cpu_count", lambda logical: 64 if logical else cores)
    assert files.recommended_model() == model


def test_a_template_that_can_think_aloud_is_told_not_to(make_model):
    folder = make_model()
    text = "{% if enable_thinking is defined and not enable_thinking %}answer{% else %}think{% endif %}"
    edit(folder / "tokenizer_config.json", chat_template=text)
    template = Template(folder)
    assert template.decode(template.encode(request("Why?").messages)[0]) == "answer"


def test_the_process_exits_cleanly_in_the_middle_of_a_reply(make_model):
    script = """
import sys, threading, time
from uq_core.chatbots.local import chatbot
from uq_core.data.errors import CancelledError
from uq_core.data.messages import Message, Request
assert not {"torch", "transformers", "onnxruntime"} & set(sys.modules)
def ask(tokens):
    try:
        request = Request((Message("user", "Hi"),), tokens)
        chatbot.LocalChatbot(sys.argv[1]).reply(request, {}, threading.Event())
    except CancelledError:
        pass
ask(1)
threading.Thread(target=ask, args=[5000], daemon=True).start()
time.sleep(0.2)
"""
    folder = make_model(max_position_embeddings=8192)
    result = subprocess.run(
        [sys.executable, "-c", script, folder], capture_output=True, text=True, timeout=300
    )
    assert (result.returncode, result.stderr) == (0, "")
