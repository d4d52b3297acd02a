"""Run a converted model in ONNX Runtime."""

import mmap
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from uq_core.chatbots.local.shape import Shape


class Network:
    """The model, with the keys and values of the tokens computed so far, one token to a slot."""

    def __init__(self, graph: Path, shape: Shape) -> None:
        import torch

        from uq_core.answers.engine.graphs import open_session

        self._session = open_session(graph, torch.get_num_threads())  # real cores, or OMP_NUM_THREADS
        self.slots = shape.slots

        sizes = (shape.layers, 2, 1, shape.key_heads, 1 + shape.slots, shape.head_width)
        # Mapped memory costs nothing until it is used; numpy's own would take huge pages at once.
        self._cache = np.frombuffer(mmap.mmap(-1, 4 * int(np.prod(sizes))), np.float32).reshape(sizes)
        self._binding = self._session.io_binding()
        for layer, pair in enumerate(self._cache):
            for kind, array in zip(("keys", "values"), pair, strict=True):
                # The same memory in and out, so that new tokens are written in place.
                place = ("cpu", 0, np.float32, array.shape, array.ctypes.data)
                self._binding.bind_input(f"{kind}{layer}", *place)
                self._binding.bind_output(f"new_{kind}{layer}", *place)
        self._vocabulary = shape.vocabulary

    def compute(
        self, tokens: Sequence[int], sees: NDArray[np.bool_], wanted: Sequence[int]
    ) -> NDArray[np.float32]:
        """Put tokens in the last slots that `sees` covers, and give the logits after the wanted ones.

        `sees[i, slot]` says whether token i follows, or is, the token in that slot.
        """
        # With nothing cached, the attention operator ignores our positions, so a blank slot comes first.
        sees = np.pad(sees, ((0, 0), (1, 0)))
        used = sees.shape[1]
        rows = list(wanted) or [0]
        inputs = {
            "tokens": np.array([tokens], np.int64),
            "positions": sees.sum(axis=1, dtype=np.int64)[None] - 1,
            "mask": np.where(sees, np.float32(0), np.float32(-1e30))[None, None],
            "wanted": np.array(rows, np.int64),
            "last_slot": np.array([used - 1], np.int32),
            "slots": np.array(used, np.int32),
        }
        for name, array in inputs.items():
            self._binding.bind_cpu_input(name, array)
        logits = np.empty((1, len(rows), self._vocabulary), np.float32)
        self._binding.bind_output("logits", "cpu", 0, np.float32, logits.shape, logits.ctypes.data)
        self._session.run_with_iobinding(self._binding)
        return logits[0, : len(wanted)]

    def move(self, source: int, target: int) -> None:
        self._cache[..., 1 + target, :] = self._cache[..., 1 + source, :]
