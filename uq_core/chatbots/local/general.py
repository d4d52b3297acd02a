"""The general engine: any causal model that transformers knows, on a GPU or the processor."""

from pathlib import Path
from typing import Any

from uq_core.chatbots.local.sample import Sample

_ROWS = 16
_TOKENS_PER_BATCH = 6144


class GeneralEngine:
    """Runs the waiting samples as one padded batch. Later ones wait for the next batch."""

    def __init__(self, folder: Path, device: str) -> None:
        import torch
        from transformers import AutoModelForCausalLM, GenerationConfig

        loaded: Any = AutoModelForCausalLM.from_pretrained(
            folder,
            dtype=torch.float32 if device == "cpu" else "auto",
            local_files_only=True,
            trust_remote_code=False,
            use_safetensors=True,
            output_loading_info=True,
        )
        model, report = loaded
        if report["missing_keys"]:  # transformers would fill them with random numbers
            raise ValueError("its weights are not those of a whole chat model")
        self._model = model.to(device)
        # cuDNN makes a plan for each new length, and so for each token, which takes longer than the token.
        torch.backends.cuda.enable_cudnn_sdp(False)
        # The makers' own settings, such as a repetition penalty, would change what is sampled.
        self._model.generation_config = GenerationConfig()  # type: ignore[no-untyped-call]
        self.context: int = getattr(model.config.get_text_config(), "max_position_embeddings", None) or 4096

    def step(self, samples: list[Sample]) -> None:
        import torch

        batch = samples[:1]
        for sample in samples[1:_ROWS]:
            rows = [*batch, sample]
            length = max(len(row.prompt) for row in rows) + max(row.max_tokens for row in rows)
            if length <= min(self.context, _TOKENS_PER_BATCH // len(rows)):
                batch = rows
        if not batch:
            return

        def draw(_: torch.Tensor, scores: torch.Tensor) -> torch.Tensor:
            forced = torch.zeros_like(scores)
            for row, (sample, logits) in enumerate(zip(batch, scores.float().cpu().numpy(), strict=True)):
                if sample.is_active:
                    sample.advance(logits)
                    forced[row, sample.written[-1]] = 1
            return forced

        def is_over(tokens: torch.Tensor, *_: Any, **__: Any) -> torch.Tensor:
            return torch.tensor([not sample.is_active for sample in batch], device=tokens.device)

        width = max(len(sample.prompt) for sample in batch)

        def padded(rows: list[list[int]]) -> torch.Tensor:
            return torch.tensor([[0] * (width - len(row)) + row for row in rows], device=self._model.device)

        self._model.generate(
            input_ids=padded([sample.prompt for sample in batch]),
            attention_mask=padded([[1] * len(sample.prompt) for sample in batch]),
            max_new_tokens=max(sample.max_tokens for sample in batch),
            do_sample=False,
            pad_token_id=0,
            logits_processor=[draw],
            stopping_criteria=[is_over],
        )
