"""Write the ONNX graph of an encoder's layer. offline/encoder.py supplies the weights that it names.

python -m training.graph
"""

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from firsthand.judges.offline.encoder import HEADS, MAX_TOKENS, WIDTH
from firsthand.judges.offline.parameters import GRAPH
from firsthand.judges.rounding import TURN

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


class Layer(Graph):
    """One layer of DeBERTa, which reads one passage."""

    def __init__(self) -> None:
        super().__init__()
        self.turn = self.constant(TURN, np.float32)
        self.length = self.add("Shape", "states", end=1)
        self.last = self.add("Sub", self.length, self.constant([1]))
        # Where the distances that this passage has lie in a table of all distances.
        self.distances = (
            self.add("Sub", self.constant([MAX_TOKENS]), self.length),
            self.add("Add", self.constant([MAX_TOKENS]), self.last),
            self.constant([2]),
        )
        self.rows = self.add("Concat", self.constant([HEADS]), self.length, self.constant([-1]), axis=0)

    def reshape(self, states: str, *shape: int) -> str:
        return self.add("Reshape", states, self.constant(shape))

    def weights(self, part: str) -> tuple[str, str, str]:
        inward, outward = SHAPES[part]
        weight = self.supplied(f"{part}.weight", inward, outward, kind=TensorProto.INT8)
        return weight, self.supplied(f"{part}.steps", outward), self.supplied(f"{part}.bias", outward)

    def project_turned(self, turned: str, part: str) -> str:
        """The whole passage is rounded to 8 bits with one step, which is quick."""
        weight, steps, bias = self.weights(part)
        return self.add("DynamicQuantizeMatMul", turned, weight, steps, "", bias, domain="com.microsoft")

    def project(self, states: str, part: str) -> str:
        """Each token is rounded to 8 bits with a step of its own, since some are far larger than the rest."""
        blocks = self.add("MatMul", self.reshape(states, -1, len(TURN)), self.turn)
        turned = self.reshape(blocks, -1, SHAPES[part][0])
        highest, lowest = (self.add(end, turned, self.constant([1])) for end in ("ReduceMax", "ReduceMin"))
        largest = self.add("Max", highest, self.add("Neg", lowest), self.constant(1e-10, np.float32))
        steps = self.add("Div", largest, self.constant(127, np.float32))
        one, zero = self.constant(1, np.float32), self.constant(128, np.uint8)
        zeros = self.add("Expand", zero, self.length)
        whole = self.add("QuantizeLinear", turned, self.reshape(steps, -1), zeros, axis=0)
        weight, own_steps, bias = self.weights(part)
        sums = self.add("MatMulIntegerToFloat", whole, weight, one, own_steps, zero, domain="com.microsoft")
        return self.add("Add", self.add("Mul", sums, steps), bias)

    def norm(self, states: str, change: str, name: str) -> str:
        scale = (self.supplied(f"{name}.LayerNorm.{part}", WIDTH) for part in ("weight", "bias"))
        return self.add("LayerNormalization", self.add("Add", states, change), *scale, epsilon=1e-7)

    def by_distance(self, states: str, table: str) -> str:
        """Each token's score for every distance, then shifted row by row into its score for every token."""
        shape = HEADS, WIDTH // HEADS, 2 * MAX_TOKENS - 1
        whole = self.supplied(f"{table}.places", *shape, kind=TensorProto.INT8)
        steps = self.supplied(f"{table}.steps", HEADS, 1, shape[2])
        places = (self.add("Slice", each, *self.distances) for each in (whole, steps))
        scores = self.add("DynamicQuantizeMatMul", states, *places, domain="com.microsoft")
        flat = self.reshape(scores, HEADS, -1)
        shifted = self.add("Slice", flat, self.last, self.constant([-1]), self.constant([1]))
        rows = self.add("Reshape", shifted, self.rows)
        return self.add("Slice", rows, self.constant([0]), self.length, self.constant([2]))

    def attend(self, states: str) -> str:
        joined = self.project(states, "attend")
        by_head = self.add("Transpose", self.reshape(joined, -1, 3 * HEADS, WIDTH // HEADS), perm=[1, 0, 2])
        query, key, value = (
            self.add("Slice", by_head, self.constant([at * HEADS]), self.constant([(at + 1) * HEADS]))
            for at in range(3)
        )
        scores = self.add("MatMul", query, self.add("Transpose", key, perm=[0, 2, 1]))
        scores = self.add("Add", scores, self.by_distance(query, "key"))
        back = self.add("Transpose", self.by_distance(key, "query"), perm=[0, 2, 1])
        mixed = self.add("MatMul", self.add("Softmax", self.add("Add", scores, back)), value)
        joined = self.add("Transpose", mixed, perm=[1, 0, 2])
        # The values were turned with their weights, so this is turned already.
        return self.project_turned(self.reshape(joined, -1, WIDTH), "mix")

    def outputs(self) -> list[str]:
        states = self.norm("states", self.attend("states"), "attention.output")
        units = self.add("Gelu", self.project(states, "up"))
        return [self.norm(states, self.project(units, "down"), "output"), units]


def main() -> None:
    graph = Layer()
    outputs = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in graph.outputs()]
    states = helper.make_tensor_value_info("states", TensorProto.FLOAT, ["tokens", WIDTH])
    whole = helper.make_graph(graph.nodes, "layer", [states], outputs, graph.tensors)
    versions = [helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)]
    GRAPH.write_bytes(helper.make_model(whole, opset_imports=versions, ir_version=9).SerializeToString())


if __name__ == "__main__":
    main()
