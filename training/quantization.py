"""Quantizes an exported network to 8 bits, for speed."""

import math
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import onnx
from onnxruntime.quantization import CalibrationDataReader, QuantFormat, QuantType, quantize_static

from scanner.backend import Pixels
from scanner.detection.pyramid import Pyramid
from training.scenes import Scene

UNIT_SCALE_NAME = "unit_scale"


class _CalibrationData(CalibrationDataReader):
    def __init__(self, batches: Iterator[Pixels]) -> None:
        self._batches = batches

    def get_next(self) -> dict[str, Pixels] | None:
        return next(({"pixels": batch} for batch in self._batches), None)


def sample_finder_inputs(scenes: list[Scene]) -> Iterator[Pixels]:
    pyramids = (Pyramid(scene.decode_image()) for scene in scenes)
    return (pyramid.resize(scale)[None] for pyramid in pyramids for scale in (1, 0.5))


def sample_reader_inputs(scenes: list[Scene]) -> Iterator[Pixels]:
    return (Pyramid(scene.decode_image()).extract_crops(scene.poses) for scene in scenes if len(scene.poses))


def _replace_cast(graph: onnx.GraphProto) -> None:
    """Chromium takes 100 MB to compile the Cast of onnxruntime-web. DequantizeLinear has the same result."""
    for node in graph.node:
        if node.op_type == "Cast":
            node.CopyFrom(
                onnx.helper.make_node("DequantizeLinear", [*node.input, UNIT_SCALE_NAME], node.output)
            )


def _remove_input_conversion(graph: onnx.GraphProto) -> None:
    """Remove the finder's Cast, Sub and QuantizeLinear, which turn each input byte into the same byte."""
    consumers = {name: node for node in reversed(graph.node) for name in node.input}
    cast = next(node for node in graph.node if node.op_type == "Cast")
    subtraction = consumers[cast.output[0]]
    # The reader normalizes its input first.
    if subtraction.op_type != "Sub":
        return
    quantization = consumers[subtraction.output[0]]
    constants = {tensor.name: onnx.numpy_helper.to_array(tensor) for tensor in graph.initializer}
    if [constants[name].item() for name in quantization.input[1:]] != [1, 128]:
        raise ValueError("the calibration samples must contain the levels 0 and 255")
    consumers[quantization.output[0]].input[0] = cast.input[0]
    subtrahend = next(node for node in graph.node if subtraction.input[1] in node.output)
    for node in (cast, subtrahend, subtraction, quantization):
        graph.node.remove(node)


def _make_head_exact(graph: onnx.GraphProto) -> None:
    """Round the last layer's weights so that its sums are exact in 32-bit floats, in any order of addition.

    The layer takes its input's integer levels, and their scale moves into its weights.
    """
    tensors = {tensor.name: tensor for tensor in graph.initializer}
    head = next(node for node in graph.node if node.name.startswith("/head"))
    dequantization = next(node for node in graph.node if head.input[0] in node.output)
    names = dequantization.input[1], *head.input[1:]
    scale, weights, biases = (onnx.numpy_helper.to_array(tensors[name]) for name in names)
    dequantization.input[1], weights = UNIT_SCALE_NAME, weights * scale
    max_sum = (255 * np.abs(weights).reshape(len(weights), -1).sum(1) + np.abs(biases)).max()
    step = np.float32(2 ** (math.ceil(math.log2(max_sum)) - 24))
    for name, values in zip(head.input[1:], (weights, biases), strict=True):
        tensors[name].CopyFrom(onnx.numpy_helper.from_array(np.round(values / step) * step, name))


def quantize_model(input_path: Path, output_path: Path, samples: Iterator[Pixels]) -> None:
    """`samples` calibrate the range of each layer's activations."""
    nodes = onnx.load(input_path).graph.node
    # These need the precision of floating point.
    excluded = [node.name for node in nodes if node.name.startswith(("/head", "/normalization"))]
    quantize_static(
        input_path,
        quantized_path := input_path.with_suffix(".quantized"),
        _CalibrationData(samples),
        quant_format=QuantFormat.QOperator,
        op_types_to_quantize=["Conv", "Relu", "Add", "Resize", "Gemm"],
        nodes_to_exclude=excluded,
        per_channel=True,
        activation_type=QuantType.QUInt8,
        weight_type=QuantType.QInt8,
        # With all eight bits in the weights, sums overflow on x86 processors that lack VNNI.
        reduce_range=True,
    )
    model = onnx.load(quantized_path)
    _remove_input_conversion(model.graph)
    model.graph.initializer.append(onnx.numpy_helper.from_array(np.ones((), np.float32), UNIT_SCALE_NAME))
    _replace_cast(model.graph)
    _make_head_exact(model.graph)
    onnx.save(model, output_path)
