"""transformers' own float32 model behind the tree engine: the reference for the 8-bit one."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from transformers import AutoModelForCausalLM, DynamicCache


class Float32Network:
    def __init__(self, folder: Path, slots: int = 2048) -> None:
        self.slots = slots
        self.model: Any = AutoModelForCausalLM.from_pretrained(folder, dtype=torch.float32)
        self._cache: Any = DynamicCache()

    @torch.no_grad()
    def compute(
        self, tokens: Sequence[int], sees: NDArray[np.bool_], wanted: Sequence[int]
    ) -> NDArray[np.float32]:
        earlier = sees.shape[1] - len(tokens)
        for layer in self._cache.layers:
            layer.keys, layer.values = layer.keys[..., :earlier, :], layer.values[..., :earlier, :]
        mask = torch.from_numpy(sees)
        output = self.model(
            input_ids=torch.tensor([tokens]),
            position_ids=mask.sum(dim=1)[None] - 1,
            attention_mask=mask[None, None],
            cache=self._cache,
            logits_to_keep=torch.tensor(wanted, dtype=torch.long),
        )
        return np.asarray(output.logits[0].numpy())

    def move(self, source: int, target: int) -> None:
        for layer in self._cache.layers:
            for tensor in (layer.keys, layer.values):
                tensor[..., target, :] = tensor[..., source, :]
