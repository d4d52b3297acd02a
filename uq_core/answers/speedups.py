"""Makes the reading models quicker, in ways that can't change their results."""

import math
import os
import platform
from functools import partial
from typing import Any


def use_one_dnn(model: Any) -> None:
    """PyTorch's default for matrix products is less than half as fast on AMD processors as its other one."""
    import torch

    # It keeps code for each length of text, which would come to 400 MB.
    os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "32")
    os.environ.setdefault("LRU_CACHE_CAPACITY", "32")

    def linear(weight: Any, bias: Any, rows: Any) -> Any:
        return torch.nn.functional.linear(rows.to_mkldnn(), weight, bias).to_dense()

    if platform.machine().lower() not in ("x86_64", "amd64") or not torch.backends.mkldnn.is_available():  # type: ignore[no-untyped-call]
        return
    layers: list[Any] = [layer for layer in model.modules() if isinstance(layer, torch.nn.Linear)]
    for layer in layers:
        layer.forward = partial(linear, layer.weight.detach().to_mkldnn(), layer.bias.detach().to_mkldnn())
        layer.weight.data = torch.empty(0)


def trim_deberta(encoder: Any) -> None:
    positions = encoder.get_rel_embedding().detach()
    for layer in encoder.layer:
        _use_only_near_positions(layer.attention.self, positions)
    # The verdict is read from the first token, so the last layer need not finish the others.
    encoder.layer[-1].attention.output.register_forward_pre_hook(
        lambda _, inputs: tuple(rows[:, :1] for rows in inputs)
    )


def _use_only_near_positions(attention: Any, positions: Any) -> None:
    """Transformers projects and scores 512 distances on every call. A short pair has only a few of them."""
    heads, farthest = attention.num_attention_heads, attention.pos_ebd_size
    as_keys, as_queries = (
        project(positions).detach().unflatten(1, (heads, -1)).permute(1, 2, 0)
        for project in (attention.key_proj, attention.query_proj)
    )

    def scores(tokens: Any, projected: Any, distances: Any) -> Any:
        reach = min(tokens.shape[1], farthest)
        every = tokens.unflatten(0, (-1, heads)) @ projected[..., farthest - reach : farthest + reach]
        return every.flatten(0, 1).gather(-1, (distances + reach).expand(len(tokens), -1, -1))

    def bias(queries: Any, keys: Any, distances: Any, _: Any, scale: int) -> Any:
        both = scores(queries, as_keys, distances) + scores(keys, as_queries, -distances).mT
        return both / math.sqrt(queries.shape[-1] * scale)

    attention.disentangled_attention_bias = bias
