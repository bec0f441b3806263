"""Write the encoders' ONNX graph. It holds no weights, and offline/encoder.py supplies those that it names.

python -m training.graph
"""

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from firsthand.judges.offline.encoder import HEADS, LAYERS, MAX_TOKENS, TURN, UNIT_LAYERS, WIDTH
from firsthand.judges.offline.parameters import GRAPH

SHAPES = {
    "attend": (WIDTH, 3 * WIDTH),
    "mix": (WIDTH, WIDTH),
    "up": (WIDTH, 4 * WIDTH),
    "down": (4 * WIDTH, WIDTH),
}


class Graph:
    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.tensors: list[TensorProto] = []

    def add(self, operator: str, *inputs: str, **attributes: object) -> str:
        output = f"step{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [output], **attributes))
        return output

    def constant(self, value: object, dtype: type = np.int64) -> str:
        self.tensors.append(numpy_helper.from_array(np.asarray(value, dtype), f"value{len(self.tensors)}"))
        return self.tensors[-1].name

    def supplied(self, name: str, *shape: int, kind: int = TensorProto.FLOAT) -> str:
        tensor = TensorProto(name=name, data_type=kind, dims=shape, data_location="EXTERNAL")
        tensor.external_data.add(key="location", value="model.safetensors")
        self.tensors.append(tensor)
        return name


class Deberta(Graph):
    """Reads one passage."""

    def __init__(self) -> None:
        super().__init__()
        self.turn = self.constant(TURN, np.float32)
        self.length = self.add("Shape", "words", end=1)
        self.last = self.add("Sub", self.length, self.constant([1]))
        # Where the distances that this passage has lie in a table of all distances.
        self.distances = (
            self.add("Sub", self.constant([MAX_TOKENS]), self.length),
            self.add("Add", self.constant([MAX_TOKENS]), self.last),
        )
        self.rows = self.add("Concat", self.constant([HEADS]), self.length, self.constant([-1]), axis=0)

    def reshape(self, states: str, *shape: int) -> str:
        return self.add("Reshape", states, self.constant(shape))

    def project(self, states: str, layer: int, part: str) -> str:
        """Each token is rounded to 8 bits with a step of its own."""
        inward, outward = SHAPES[part]
        turned = self.reshape(self.add("MatMul", self.reshape(states, -1, len(TURN)), self.turn), -1, inward)
        largest = self.add("ReduceMax", self.add("Abs", turned), self.constant([1]))
        steps = self.add("Div", largest, self.constant(127, np.float32))
        steps = self.add("Max", steps, self.constant(1e-12, np.float32))
        one, zero = self.constant(1, np.float32), self.constant(128, np.uint8)
        whole = self.add("QuantizeLinear", self.add("Mul", turned, self.add("Reciprocal", steps)), one, zero)
        weight = self.supplied(f"{layer}.{part}.weight", inward, outward, kind=TensorProto.INT8)
        own_steps = self.supplied(f"{layer}.{part}.steps", outward)
        sums = self.add("MatMulIntegerToFloat", whole, weight, one, own_steps, zero, domain="com.microsoft")
        return self.add("Add", self.add("Mul", sums, steps), self.supplied(f"{layer}.{part}.bias", outward))

    def norm(self, states: str, name: str) -> str:
        scale = (self.supplied(f"{name}.LayerNorm.{part}", WIDTH) for part in ("weight", "bias"))
        return self.add("LayerNormalization", states, *scale, epsilon=1e-7)

    def by_distance(self, states: str, table: str) -> str:
        """Each token's score for every distance, then shifted row by row into its score for every token."""
        places = self.supplied(table, HEADS, WIDTH // HEADS, 2 * MAX_TOKENS - 1)
        scores = self.add("MatMul", states, self.add("Slice", places, *self.distances, self.constant([2])))
        flat = self.reshape(scores, HEADS, -1)
        shifted = self.add("Slice", flat, self.last, self.constant([-1]), self.constant([1]))
        rows = self.add("Reshape", shifted, self.rows)
        return self.add("Slice", rows, self.constant([0]), self.length, self.constant([2]))

    def attend(self, states: str, layer: int) -> str:
        joined = self.reshape(self.project(states, layer, "attend"), -1, 3 * HEADS, WIDTH // HEADS)
        by_head = self.add("Transpose", joined, perm=[1, 0, 2])
        query, key, value = (
            self.add("Slice", by_head, self.constant([at * HEADS]), self.constant([(at + 1) * HEADS]))
            for at in range(3)
        )
        scores = self.add("MatMul", query, self.add("Transpose", key, perm=[0, 2, 1]))
        scores = self.add("Add", scores, self.by_distance(query, f"{layer}.key.places"))
        back = self.add("Transpose", self.by_distance(key, f"{layer}.query.places"), perm=[0, 2, 1])
        mixed = self.add("MatMul", self.add("Softmax", self.add("Add", scores, back)), value)
        return self.reshape(self.add("Transpose", mixed, perm=[1, 0, 2]), -1, WIDTH)

    def outputs(self) -> list[str]:
        states, units = self.norm("words", "embeddings"), []
        for layer in range(LAYERS):
            name = f"encoder.layer.{layer}"
            attended = self.project(self.attend(states, layer), layer, "mix")
            states = self.norm(self.add("Add", states, attended), f"{name}.attention.output")
            raised = self.add("Gelu", self.project(states, layer, "up"))
            states = self.norm(self.add("Add", states, self.project(raised, layer, "down")), f"{name}.output")
            if layer in UNIT_LAYERS:
                units.append(raised)
        return [states, *units]


def main() -> None:
    graph = Deberta()
    outputs = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in graph.outputs()]
    words = helper.make_tensor_value_info("words", TensorProto.FLOAT, ["tokens", WIDTH])
    whole = helper.make_graph(graph.nodes, "deberta", [words], outputs, graph.tensors)
    versions = [helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)]
    GRAPH.write_bytes(helper.make_model(whole, opset_imports=versions, ir_version=9).SerializeToString())


if __name__ == "__main__":
    main()
