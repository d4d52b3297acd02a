"""The built-in model as a chatbot."""

from functools import lru_cache
from threading import Event, Lock
from typing import Any

from uq_core.chatbots.local.files import is_ready
from uq_core.chatbots.protocol import Sent
from uq_core.data.errors import CancelledError, ChatbotError
from uq_core.data.messages import Reply, Request


class LocalChatbot:
    concurrency = 64

    def __init__(self, model: str) -> None:
        self.model = model
        self._lock = Lock()
        self._loaded: Any = None

    def settings_for(self, request: Request, refused: frozenset[str]) -> Sent:
        settings: dict[str, str | float] = {"temperature": request.temperature}
        if request.top_k is not None and request.temperature > 0:
            settings["top_k"] = request.top_k
        return {name: value for name, value in settings.items() if name not in refused}

    def reply(self, request: Request, settings: Sent, cancel: Event) -> Reply:
        with self._lock:
            if cancel.is_set():
                raise CancelledError
            if not is_ready(self.model):
                raise ChatbotError(
                    f"The model {self.model} is not on this computer; download it in Settings."
                )
            from transformers import AutoModelForCausalLM, AutoTokenizer

            self._loaded = self._loaded or (
                AutoTokenizer.from_pretrained(self.model, local_files_only=True),
                AutoModelForCausalLM.from_pretrained(self.model, local_files_only=True, dtype="float32"),
            )
            tokenizer, network = self._loaded
            chat = [{"role": message.role, "content": message.text} for message in request.messages]
            prompt = tokenizer.apply_chat_template(chat, add_generation_prompt=True, return_tensors="pt")
            sampling = {"do_sample": True, "temperature": request.temperature, "top_k": request.top_k or 0}
            length = prompt["input_ids"].shape[1]
            tokens = network.generate(
                **prompt, max_new_tokens=request.max_tokens, **(sampling if request.temperature else {})
            )[0, length:]
            text = tokenizer.decode(tokens, skip_special_tokens=True).strip()
            return Reply(
                text.partition("\n")[0] if request.one_line else text,
                "complete" if tokens[-1] == tokenizer.eos_token_id else "cut_off",
                input_tokens=length,
                output_tokens=len(tokens),
            )


@lru_cache(maxsize=1)
def local_chatbot(model: str) -> LocalChatbot:
    return LocalChatbot(model)
