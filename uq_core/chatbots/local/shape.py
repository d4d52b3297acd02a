"""The sizes of a model that the fast engine can run."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

_MOST_SLOTS = 4096


@dataclass(frozen=True)
class Shape:
    layers: int
    width: int
    inner_width: int
    heads: int
    key_heads: int
    head_width: int
    vocabulary: int
    context: int
    epsilon: float
    rope_theta: float
    tied: bool

    @property
    def slots(self) -> int:
        """How many tokens can be held at once, over all replies."""
        return min(self.context, _MOST_SLOTS)

    @property
    def weights(self) -> int:
        attention = 2 * (self.heads + self.key_heads) * self.head_width
        return self.width * (self.layers * (attention + 3 * self.inner_width) + self.vocabulary)


def plain_llama(config: Mapping[str, Any]) -> Shape | None:
    """The shape in a config.json, or None unless it is a Llama with no variation."""
    try:
        rope = config.get("rope_parameters") or {}
        variations = ("rope_scaling", "attention_bias", "mlp_bias", "quantization_config")
        kind = config["model_type"], config.get("hidden_act", "silu"), rope.get("rope_type", "default")
        if kind != ("llama", "silu", "default") or any(config.get(name) for name in variations):
            return None
        width, heads = int(config["hidden_size"]), int(config["num_attention_heads"])
        shape = Shape(
            layers=int(config["num_hidden_layers"]),
            width=width,
            inner_width=int(config["intermediate_size"]),
            heads=heads,
            key_heads=int(config.get("num_key_value_heads") or heads),
            head_width=int(config.get("head_dim") or width // heads),
            vocabulary=int(config["vocab_size"]),
            context=int(config["max_position_embeddings"]),
            epsilon=float(config.get("rms_norm_eps", 1e-6)),
            rope_theta=float(rope.get("rope_theta") or config.get("rope_theta", 10000)),
            tied=bool(config.get("tie_word_embeddings")),
        )
    except (AttributeError, KeyError, TypeError, ValueError, ZeroDivisionError):
        return None
    return shape if shape.head_width % 16 == 0 else None  # ONNX Runtime's rotary code needs that
