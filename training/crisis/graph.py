"""Write the screen's ONNX graph. It holds no weights, and crisis/encoder.py supplies those that it names.

python -m training.crisis.graph
"""

import numpy as np
from onnx import TensorProto, helper

from firsthand.judges.crisis.encoder import GRAPH, LAYERS, weights_with
from firsthand.judges.crisis.screen import ADAPTER, FOLDER
from firsthand.judges.rounding import TURN
from training.crisis.network import HEADS, WIDTH
from training.graph import Graph

CONTRIBUTED = "com.microsoft"


class Screen(Graph):
    def __init__(self) -> None:
        super().__init__()
        self.turn = self.constant(TURN, np.float32)

    def project(self, states: str, layer: int, part: str) -> str:
        """The states are turned as the weights were, and rounded to 8 bits."""
        blocks = self.add("Reshape", states, self.constant([-1, len(TURN)]))
        shape = self.constant([1, -1, 4 * WIDTH if part == "down" else WIDTH])
        turned = self.add("Reshape", self.add("MatMul", blocks, self.turn), shape)
        weight, steps, bias = (f"{layer}.{part}.{each}" for each in ("weight", "steps", "bias"))
        return self.add("DynamicQuantizeMatMul", turned, weight, steps, "", bias, domain=CONTRIBUTED)

    def norm(self, states: str, added: str, name: str) -> str:
        scale = (f"{name}.LayerNorm.weight", f"{name}.LayerNorm.bias")
        return self.add("LayerNormalization", self.add("Add", states, added), *scale, epsilon=1e-12)

    def attend(self, states: str, layer: int) -> str:
        joined = self.project(states, layer, "attend")
        parts = [f"{joined}.{part}" for part in ("query", "key", "value")]
        self.nodes.append(helper.make_node("Split", [joined], parts, axis=2, num_outputs=3))
        return self.add("MultiHeadAttention", *parts, num_heads=HEADS, domain=CONTRIBUTED)

    def score(self, words: str) -> str:
        places = self.add("Slice", "places", self.constant([0]), self.add("Shape", words, start=1, end=2))
        states = self.norm(words, places, "embeddings")
        for layer in range(LAYERS):
            name = f"encoder.layer.{layer}"
            attended = self.project(self.attend(states, layer), layer, "mix")
            states = self.norm(states, attended, f"{name}.attention.output")
            raised = self.add("Gelu", self.project(states, layer, "up"))
            states = self.norm(states, self.project(raised, layer, "down"), f"{name}.output")
        each = self.add("Exp", self.add("MatMul", states, "top.weight"))
        pooled = self.add("Log", self.add("ReduceMean", each, self.constant([1]), keepdims=0))
        return self.add("Add", pooled, "top.bias")


def main() -> None:
    graph = Screen()
    score = helper.make_tensor_value_info(graph.score("words"), TensorProto.FLOAT, [1])
    for name, weight in weights_with(np.load(FOLDER / ADAPTER)):
        graph.supplied(name, *weight.shape, kind=helper.np_dtype_to_tensor_dtype(weight.dtype))
    words = helper.make_tensor_value_info("words", TensorProto.FLOAT, [1, "tokens", WIDTH])
    whole = helper.make_graph(graph.nodes, "crisis", [words], [score], graph.tensors)
    versions = [helper.make_opsetid("", 20), helper.make_opsetid(CONTRIBUTED, 1)]
    GRAPH.write_bytes(helper.make_model(whole, opset_imports=versions, ir_version=9).SerializeToString())


if __name__ == "__main__":
    main()
