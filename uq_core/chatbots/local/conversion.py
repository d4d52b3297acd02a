"""Turn a Llama-style model into an 8-bit ONNX graph."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from uq_core.answers.engine.graphs import CONTRIB, Checkpoint, Graph
from uq_core.chatbots.local.shape import Shape

_EMBEDDING = "model.embed_tokens.weight"


def _norm(graph: Graph, x: str, name: str, epsilon: float) -> str:
    gain = graph.constant(graph.checkpoint.whole(name))
    return graph.op("SimplifiedLayerNormalization", x, gain, epsilon=epsilon)


def _add_layer(graph: Graph, shape: Shape, x: str, layer: int, rotary: Sequence[str]) -> str:
    def names(*parts: str) -> list[str]:
        return [f"model.layers.{layer}.{part}.weight" for part in parts]

    y = _norm(graph, x, names("input_layernorm")[0], shape.epsilon)
    y = graph.linear(y, shape.width, *names("self_attn.q_proj", "self_attn.k_proj", "self_attn.v_proj"))
    y = graph.op(
        "GroupQueryAttention",
        *(y, "", "", f"keys{layer}", f"values{layer}", "last_slot", "slots", *rotary, "positions", "mask"),
        outputs=[f"attended{layer}", f"new_keys{layer}", f"new_values{layer}"],
        domain=CONTRIB,
        num_heads=shape.heads,
        kv_num_heads=shape.key_heads,
        do_rotary=int(layer not in shape.unrotated),
    )
    x = graph.op("Add", x, graph.linear(y, shape.heads * shape.head_width, *names("self_attn.o_proj")))

    y = _norm(graph, x, names("post_attention_layernorm")[0], shape.epsilon)
    y = graph.linear(y, shape.width, *names("mlp.gate_proj", "mlp.up_proj"))
    gate = graph.op("Split", y, outputs=[f"gate{layer}", f"up{layer}"], axis=-1, num_outputs=2)
    y = graph.op("Mul", graph.op("QuickGelu", gate, alpha=1.0, domain=CONTRIB), f"up{layer}")  # SiLU
    return graph.op("Add", x, graph.linear(y, shape.inner_width, *names("mlp.down_proj")))


def _add_model(graph: Graph, shape: Shape, on_progress: Callable[[float], None]) -> None:
    speeds = shape.rope_theta ** -(np.arange(0, shape.head_width, 2) / shape.head_width)
    angles = np.outer(np.arange(1 + shape.slots), speeds)
    rotary = [graph.constant(wave(angles), np.float32) for wave in (np.cos, np.sin)]
    table = np.vstack([block.astype(np.float16) for block in graph.checkpoint.blocks(_EMBEDDING)])
    x = graph.op("Cast", graph.op("Gather", graph.constant(table), "tokens"), to=1)
    del table
    for layer in range(shape.layers):
        on_progress(layer / (shape.layers + 1))
        x = _add_layer(graph, shape, x, layer, rotary)
    x = _norm(graph, graph.op("Gather", x, "wanted", axis=1), "model.norm.weight", shape.epsilon)
    head = _EMBEDDING if shape.tied else "lm_head.weight"
    # What all rows share moves every logit alike, so it would only use up precision.
    mean = np.mean([block.mean(axis=0) for block in graph.checkpoint.blocks(head)], axis=0)
    graph.op("Identity", graph.linear(x, shape.width, head, less=mean), outputs=["logits"])


def write_graph(
    weight_files: Sequence[Path], shape: Shape, target: Path, on_progress: Callable[[float], None]
) -> None:
    """Write the graph to `target` and its weights beside it."""
    with target.with_suffix(".weights").open("wb") as data:
        graph = Graph(Checkpoint(weight_files), data)
        _add_model(graph, shape, on_progress)
        data.flush()
        os.fsync(data.fileno())

    caches = [f"{kind}{layer}" for layer in range(shape.layers) for kind in ("keys", "values")]
    inputs = [
        ("tokens", np.int64, [1, "rows"]),
        ("positions", np.int64, [1, "rows"]),
        ("mask", np.float32, [1, 1, "rows", "used"]),
        ("wanted", np.int64, ["answers"]),
        ("last_slot", np.int32, [1]),
        ("slots", np.int32, []),
        *((name, np.float32, [1, shape.key_heads, "room", shape.head_width]) for name in caches),
    ]
    target.write_bytes(graph.serialized(inputs, ["logits", *(f"new_{name}" for name in caches)]))
