"""Build an 8-bit ONNX graph from a model's weights, a few rows of one tensor at a time.

Whole-row 8-bit products are the quickest that processors have, but a few huge activations drown
the rest of a row. So activations and weights are both turned by one orthogonal matrix, which leaves
their product as it was and spreads those outliers evenly (as in QuaRot, Ashkboos et al. 2024).
"""

import math
import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open

Floats = NDArray[np.float32]

# Without VNNI, x86 adds two 8-bit products in 16 bits. Weights up to 64 cannot overflow that.
_WEIGHT_LIMIT = 64
_ROWS_AT_ONCE = 256
_ALIGNMENT = 65536  # Windows maps a file only from multiples of this
CONTRIB = "com.microsoft"


def _rotation(width: int) -> tuple[Floats, Floats]:
    """Two small Hartley matrices with random signs, whose Kronecker product is the rotation."""

    def factor(size: int) -> Floats:
        angles = 2 * np.pi * np.outer(np.arange(size), np.arange(size)) / size
        signs = np.random.default_rng(size).choice([-1, 1], size)
        return np.asarray((np.cos(angles) + np.sin(angles)) * signs / math.sqrt(size), np.float32)

    inner = math.gcd(width, 64)
    return factor(width // inner), np.ascontiguousarray(factor(inner).T)


class Checkpoint:
    def __init__(self, weight_files: Sequence[Path]) -> None:
        self._places: dict[str, tuple[Path, int]] = {}
        for path in weight_files:
            with safe_open(path, "np") as file:
                for name in file.keys():  # noqa: SIM118
                    self._places[name] = path, file.get_slice(name).get_shape()[0]

    def blocks(self, *names: str) -> Iterator[Floats]:
        for name in names:
            path, rows = self._places[name]
            # Opened afresh for each tensor, because pages once read stay in memory until it closes.
            with safe_open(path, "np") as file:
                for start in range(0, rows, _ROWS_AT_ONCE):
                    yield file.get_slice(name)[start : min(rows, start + _ROWS_AT_ONCE)].astype(np.float32)

    def whole(self, *names: str) -> Floats:
        return np.concatenate(list(self.blocks(*names)))


class Graph:
    def __init__(self, checkpoint: Checkpoint, data: BinaryIO | None = None) -> None:
        """Large constants are written to `data`, or else kept in `arrays`. The graph only names them."""
        self.checkpoint = checkpoint
        self.data = data
        self.nodes: list[Any] = []
        self.constants: list[Any] = []
        self.arrays: dict[str, NDArray[Any]] = {}

    def constant(self, value: Any, dtype: Any = None) -> str:
        array, name = np.asarray(value, dtype), f"constant{len(self.constants)}"
        if array.nbytes < _ALIGNMENT:
            tensor = numpy_helper.from_array(array, name)
        else:
            kind = helper.np_dtype_to_tensor_dtype(array.dtype)
            tensor = TensorProto(name=name, data_type=kind, dims=array.shape, data_location="EXTERNAL")
            for key, entry in self._stored(name, np.ascontiguousarray(array)).items():
                tensor.external_data.add(key=key, value=str(entry))
        self.constants.append(tensor)
        return name

    def _stored(self, name: str, array: NDArray[Any]) -> dict[str, object]:
        if self.data is None:
            self.arrays[name] = array
            return {"location": name}
        self.data.write(bytes(-self.data.tell() % _ALIGNMENT))
        place = {"location": Path(self.data.name).name, "offset": self.data.tell(), "length": array.nbytes}
        self.data.write(array.data)
        return place

    def op(self, kind: str, *inputs: str, outputs: Sequence[str] = (), **attributes: Any) -> str:
        outputs = outputs or [f"value{len(self.nodes)}"]
        self.nodes.append(helper.make_node(kind, inputs, outputs, **attributes))
        return outputs[0]

    def reshape(self, x: str, *shape: int) -> str:
        return self.op("Reshape", x, self.constant(shape, np.int64))

    def linear(self, x: str, width: int, *names: str, less: Floats | float = 0.0) -> str:
        """Multiply x by the named weights side by side, each row of both in 8 bits with its own scale."""
        left, right = _rotation(width)
        weights, scales = [], []
        for block in self.checkpoint.blocks(*names):
            turned = (block - less).reshape(-1, len(right)) @ right
            turned = (left @ turned.reshape(len(block), len(left), -1)).reshape(len(block), width)
            scales.append(np.abs(turned).max(axis=1).clip(1e-12) / _WEIGHT_LIMIT)
            weights.append(np.rint(turned / scales[-1][:, None]).astype(np.int8).T.copy())

        x = self.op("MatMul", self.reshape(x, -1, len(left), len(right)), self.constant(right))
        x = self.reshape(self.op("MatMul", self.constant(left), x), 1, -1, width)
        largest = self.op("ReduceMax", self.op("Abs", x), self.constant([-1], np.int64))
        largest = self.op("Max", largest, self.constant(1e-12, np.float32))
        step, zero = self.constant(1 / 127, np.float32), self.constant(128, np.uint8)
        x = self.op("QuantizeLinear", self.op("Div", x, largest), step, zero)
        weight, scale = self.constant(np.hstack(weights)), self.constant(np.hstack(scales), np.float32)
        product = self.op("MatMulIntegerToFloat", x, weight, step, scale, zero, domain=CONTRIB)
        return self.op("Mul", product, largest)

    def serialized(self, inputs: Sequence[Any], outputs: Sequence[str]) -> bytes:
        """Each input is a name, a NumPy type and a shape."""
        value, kind = helper.make_tensor_value_info, helper.np_dtype_to_tensor_dtype
        graph = helper.make_graph(
            self.nodes,
            "model",
            [value(name, kind(np.dtype(dtype)), shape) for name, dtype, shape in inputs],
            [value(name, TensorProto.FLOAT, None) for name in outputs],
            self.constants,
        )
        versions = [helper.make_opsetid("", 21), helper.make_opsetid(CONTRIB, 1)]
        return bytes(helper.make_model(graph, opset_imports=versions, ir_version=10).SerializeToString())


def open_session(graph: Path | bytes, threads: int, arrays: Mapping[str, NDArray[Any]] | None = None) -> Any:
    # ONNX Runtime reports to its makers unless this is set before it is imported.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.log_severity_level = 3
    options.enable_mem_pattern = False
    # Spinning threads would take a core from the page and the other models.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    if arrays:
        values = [*map(onnxruntime.OrtValue.ortvalue_from_numpy, arrays.values())]
        options.add_external_initializers([*arrays], values)
    return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
