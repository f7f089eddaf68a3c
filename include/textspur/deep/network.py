"""A BERT encoder's weights as an ONNX graph with 8-bit products, which needs no PyTorch."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, helper, numpy_helper

INPUT = "tokens"
# With all eight bits, the sums overflow on processors that lack VNNI.
_LARGEST_WEIGHT = 63
_RUNTIME = "com.microsoft"


class Shape(Struct):
    """The part of a model's config.json that the graph depends on."""

    model_type: str
    hidden_act: str
    hidden_size: int
    num_hidden_layers: int
    num_attention_heads: int
    layer_norm_eps: float


class _Graph:
    def __init__(self, weights: Mapping[str, NDArray[Any]], shape: Shape) -> None:
        self._weights, self._shape = weights, shape
        self.nodes: list[NodeProto] = []
        self.constants: list[TensorProto] = []

    def layer(self, x: str, name: str) -> str:
        heads = (
            self._dense(x, f"{name}.attention.self.{one}") for one in ("query", "key", "value")
        )
        seen = self._node(
            "MultiHeadAttention", *heads, domain=_RUNTIME, num_heads=self._shape.num_attention_heads
        )
        x = self._output(seen, x, f"{name}.attention.output")
        wide = self._node("Gelu", self._dense(x, f"{name}.intermediate.dense"), domain=_RUNTIME)
        return self._output(wide, x, f"{name}.output")

    def normalised(self, x: str, name: str) -> str:
        scale, bias = (self._weight(f"{name}.LayerNorm.{one}") for one in ("weight", "bias"))
        return self._node("LayerNormalization", x, scale, bias, epsilon=self._shape.layer_norm_eps)

    def _output(self, x: str, residual: str, name: str) -> str:
        return self.normalised(self._node("Add", self._dense(x, f"{name}.dense"), residual), name)

    def _dense(self, x: str, name: str) -> str:
        matrix = self._weights[f"{name}.weight"].astype(np.float32).T
        scale = np.abs(matrix).max(axis=0, initial=1e-9) / _LARGEST_WEIGHT
        rounded = self._constant(np.rint(matrix / scale).astype(np.int8))
        inputs = x, rounded, self._constant(scale), "", self._weight(f"{name}.bias")
        return self._node("DynamicQuantizeMatMul", *inputs, domain=_RUNTIME)

    def _weight(self, name: str) -> str:
        return self._constant(self._weights[name].astype(np.float32))

    def _constant(self, values: NDArray[Any]) -> str:
        self.constants.append(numpy_helper.from_array(values, f"constant{len(self.constants)}"))
        return self.constants[-1].name

    def _node(self, operator: str, *inputs: str, **attributes: Any) -> str:
        output = f"value{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [output], **attributes))
        return output


def network(weights: Mapping[str, NDArray[Any]], shape: Shape) -> bytes:
    """From the embedded tokens of sentences of one length to the last layer's states."""
    graph = _Graph(weights, shape)
    x = graph.normalised(INPUT, "embeddings")
    for number in range(shape.num_hidden_layers):
        x = graph.layer(x, f"encoder.layer.{number}")
    tokens, states = (
        helper.make_tensor_value_info(name, TensorProto.FLOAT, ["n", "length", shape.hidden_size])
        for name in (INPUT, x)
    )
    model = helper.make_model(
        helper.make_graph(graph.nodes, "encoder", [tokens], [states], graph.constants),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME, 1)],
        ir_version=8,
    )
    return bytes(model.SerializeToString())
