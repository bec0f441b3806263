"""The fitted network as an ONNX graph. It holds the adapter and the head, and names the published weights."""

from collections.abc import Mapping

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open

from firsthand.judges.crisis.encoder import LAYERS, WEIGHTS, fetch, is_layer
from training.crisis.network import HEADS, PROJECTIONS, WIDTH
from training.graph import Graph


class Screen(Graph):
    def __init__(self, fitted: Mapping[str, np.ndarray]) -> None:
        super().__init__()
        self.fitted = fitted

    def parameter(self, name: str) -> str:
        self.tensors.append(numpy_helper.from_array(self.fitted[name].astype(np.float16), name))
        return self.add("Cast", name, to=TensorProto.FLOAT)

    def project(self, states: str, layer: int, part: str) -> str:
        """ONNX Runtime folds the adapter into the weight once, as it loads the graph."""
        name = f"encoder.layer.{layer}.{PROJECTIONS[part]}"
        weight = f"{name}.weight"
        if f"{layer}.{part}.in" in self.fitted:
            ends = (self.parameter(f"{layer}.{part}.{end}") for end in ("out", "in"))
            weight = self.add("Gemm", *ends, weight)
        return self.add("Add", self.add("MatMul", states, self.add("Transpose", weight)), f"{name}.bias")

    def norm(self, states: str, added: str, name: str) -> str:
        scale = (f"{name}.LayerNorm.weight", f"{name}.LayerNorm.bias")
        return self.add("LayerNormalization", self.add("Add", states, added), *scale, epsilon=1e-12)

    def attend(self, states: str, layer: int) -> str:
        def by_head(part: str, order: list[int]) -> str:
            shape = self.constant([1, -1, HEADS, WIDTH // HEADS])
            return self.add(
                "Transpose", self.add("Reshape", self.project(states, layer, part), shape), perm=order
            )

        scores = self.add("MatMul", by_head("query", [0, 2, 1, 3]), by_head("key", [0, 2, 3, 1]))
        shares = self.add(
            "Softmax", self.add("Mul", scores, self.constant((WIDTH // HEADS) ** -0.5, np.float32))
        )
        mixed = self.add(
            "Transpose", self.add("MatMul", shares, by_head("value", [0, 2, 1, 3])), perm=[0, 2, 1, 3]
        )
        return self.add("Reshape", mixed, self.constant([1, -1, WIDTH]))

    def score(self, words: str) -> str:
        first = self.constant([0])
        places = self.add(
            "Slice", "embeddings.position_embeddings.weight", first, self.add("Shape", words, start=1, end=2)
        )
        kind = self.add("Gather", "embeddings.token_type_embeddings.weight", first)
        states = self.norm(words, self.add("Add", places, kind), "embeddings")
        for layer in range(LAYERS):
            name = f"encoder.layer.{layer}"
            attended = self.project(self.attend(states, layer), layer, "mix")
            states = self.norm(states, attended, f"{name}.attention.output")
            raised = self.add("Gelu", self.project(states, layer, "up"))
            states = self.norm(states, self.project(raised, layer, "down"), f"{name}.output")
        each = self.add("Exp", self.add("MatMul", states, self.parameter("top.weight")))
        pooled = self.add("Log", self.add("ReduceMean", each, self.constant([1]), keepdims=0))
        return self.add("Add", pooled, self.parameter("top.bias"))


def graph_of(fitted: Mapping[str, np.ndarray]) -> bytes:
    graph = Screen(fitted)
    score = graph.score("words")
    stored = safe_open(fetch(WEIGHTS), framework="numpy")
    for name in filter(is_layer, stored.keys()):
        graph.supplied(name, *stored.get_slice(name).get_shape())
    whole = helper.make_graph(
        graph.nodes,
        "crisis",
        [helper.make_tensor_value_info("words", TensorProto.FLOAT, [1, "tokens", WIDTH])],
        [helper.make_tensor_value_info(score, TensorProto.FLOAT, [1])],
        graph.tensors,
    )
    return helper.make_model(
        whole, opset_imports=[helper.make_opsetid("", 20)], ir_version=9
    ).SerializeToString()


def fitted_in(graph: bytes) -> dict[str, np.ndarray]:
    """The adapter and the head, which are a graph's only 16-bit tensors."""
    tensors = onnx.load_from_string(graph).graph.initializer
    return {
        each.name: numpy_helper.to_array(each) for each in tensors if each.data_type == TensorProto.FLOAT16
    }
