"""The built-in model as a chatbot: one worker thread serves all callers."""

import atexit
import gc
import time
from dataclasses import dataclass
from threading import Event, Lock, Thread

from uq_core.chatbots.local import cache, files
from uq_core.chatbots.local.general import GeneralEngine
from uq_core.chatbots.local.network import Network
from uq_core.chatbots.local.sample import Engine, Sample
from uq_core.chatbots.local.template import Template
from uq_core.chatbots.local.tree import TreeEngine
from uq_core.chatbots.protocol import Sent
from uq_core.data.errors import CancelledError, ChatbotError
from uq_core.data.messages import Reply, Request

_SHORTEST_REPLY = 32  # a prompt must leave room for this many tokens


@dataclass(frozen=True)
class _Model:
    name: str
    template: Template
    engine: Engine


@dataclass(eq=False)
class _Call:
    model: str
    request: Request
    sample: Sample
    template: Template | None = None  # set once the sample has its prompt


class LocalChatbot:
    """A chatbot on a Hugging Face name or a folder. A process holds one model, loaded on first use."""

    concurrency = 256  # calls share their tokens only if they are under way together

    def __init__(self, model: str) -> None:
        self.model = model

    def settings_for(self, request: Request, refused: frozenset[str]) -> Sent:
        settings: dict[str, str | float] = {"temperature": request.temperature}
        if request.top_k is not None and request.temperature > 0:
            settings["top_k"] = request.top_k
        return {name: value for name, value in settings.items() if name not in refused}

    def reply(self, request: Request, settings: Sent, cancel: Event) -> Reply:
        if cancel.is_set():
            raise CancelledError
        temperature, top_k = float(settings.get("temperature", 1.0)), int(settings.get("top_k", 0))
        sample = Sample([], request.max_tokens, (), temperature, top_k)
        call = _Call(self.model, request, sample)
        _WORKER.submit(call)
        try:
            while not sample.done.wait(0.2):
                if cancel.is_set() or sample.cancel.is_set():
                    raise CancelledError
        finally:
            sample.cancel.set()
        if sample.error:
            # A new one, because the calls that failed together are in different threads.
            raise ChatbotError(_explain(self.model, sample.error)) from sample.error
        assert call.template is not None
        text = call.template.decode(sample.written).strip()
        return Reply(
            text.partition("\n")[0].strip() if request.one_line else text,
            sample.ending,
            input_tokens=len(sample.prompt),
            output_tokens=len(sample.written),
            log_probability=sample.log_probability,
            watched_logits=sample.watched_logits,
        )


class _Worker:
    """Owns the model. Its thread lives only while there are calls."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._calls: list[_Call] = []
        self._thread: Thread | None = None
        self._closing = Event()
        self._model: _Model | None = None

    def submit(self, call: _Call) -> None:
        with self._lock:
            if self._closing.is_set():
                raise CancelledError
            self._calls.append(call)
            if not self._thread:
                self._thread = Thread(target=self._run, name="built-in model", daemon=True)
                self._thread.start()

    def close(self) -> None:
        """Stop before Python does, which would crash a thread that is inside native code."""
        with self._lock:
            self._closing.set()
            for call in self._calls:
                call.sample.cancel.set()
            thread = self._thread
        if thread:
            thread.join()

    def _run(self) -> None:
        time.sleep(0.01)  # so that calls made together start together
        while calls := self._next_calls():
            try:
                self._step(calls)
            except Exception as error:
                self._unload()
                with self._lock:
                    for call in self._calls:
                        if call.model == calls[0].model:
                            call.sample.fail(error)

    def _next_calls(self) -> list[_Call]:
        """The oldest call's model is served until it has no calls left."""
        with self._lock:
            self._calls = [call for call in self._calls if call.sample.is_active]
            if not self._calls:
                self._thread = None
                return []
            loaded = [call for call in self._calls if self._model and call.model == self._model.name]
            return loaded or self._calls[:1]

    def _step(self, calls: list[_Call]) -> None:
        if not self._model or self._model.name != calls[0].model:
            self._unload()
            self._model = _load(calls[0].model, self._closing)
            return
        for call in calls:
            if not call.template:
                try:
                    _prepare(call, self._model)
                except Exception as error:
                    call.sample.fail(error)
        self._model.engine.step([call.sample for call in calls if call.sample.is_active])

    def _unload(self) -> None:
        if self._model:
            self._model = None
            files.in_memory.clear()
            gc.collect()


def _load(name: str, cancel: Event) -> _Model:
    if not (folder := cache.find_folder(name)):
        raise cache.absent(name)
    if problem := files.memory_problem(name):
        raise ChatbotError(problem)
    template = Template(folder)
    device = files.best_device(folder)
    if device == "cpu" and (shape := files.fast_shape(folder)):
        graph = files.convert(folder, shape, lambda _: None, cancel)
        engine: Engine = TreeEngine(Network(graph, shape))
    else:
        engine = GeneralEngine(folder, device)
    files.in_memory[name] = files.loaded_bytes(folder) if device == "cpu" else 0
    return _Model(name, template, engine)


def _prepare(call: _Call, model: _Model) -> None:
    sample, template = call.sample, model.template
    sample.prompt, sample.preamble = template.encode(call.request.messages)
    room = model.engine.context - len(sample.prompt)
    if room < min(_SHORTEST_REPLY, sample.max_tokens):
        raise ChatbotError(
            f"The question is too long for this model, which reads {model.engine.context} tokens; shorten it."
        )
    sample.max_tokens = max(1, min(sample.max_tokens, room))
    sample.end_tokens = template.end_tokens
    sample.watched = [template.first_token(text) for text in call.request.watched]
    if call.request.one_line:
        sample.is_enough = lambda tokens: "\n" in template.decode(tokens).lstrip()
    call.template = template


def _explain(model: str, error: Exception) -> str:
    if isinstance(error, ChatbotError):
        return str(error)
    cause = str(error).strip().partition("\n")[0][:160].rstrip(". ") or type(error).__name__
    if isinstance(error, MemoryError) or any(
        sign in cause for sign in ("out of memory", "allocate", "bad_alloc")
    ):
        return f"The model ran out of memory; {files.memory_advice(model)}."
    if "custom code" in str(error):
        cause = "it needs code of its own, which Ask Again never runs"
    return f"The model {model} cannot run here ({cause}); choose another model in Settings."


_WORKER = _Worker()
atexit.register(_WORKER.close)
