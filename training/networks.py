"""The finder and reader networks. Both take uint8 input, as batch x rows x columns x BGR."""

import copy
from pathlib import Path

import torch
from torch import Tensor, nn

from scanner.detection.labels import POSE_DELTA
from scanner.detection.pyramid import CROP_HEIGHT, CROP_WIDTH


def _add_activation(convolution: nn.Conv2d) -> nn.Sequential:
    return nn.Sequential(convolution, nn.BatchNorm2d(convolution.out_channels), nn.ReLU(inplace=True))


def _create_layer(inputs: int, outputs: int, stride: int = 1, size: int = 3) -> nn.Sequential:
    return _add_activation(nn.Conv2d(inputs, outputs, size, stride, (size - 1) // 2, bias=False))


def _create_layers(*arguments: tuple[int, ...]) -> list[nn.Sequential]:
    return [_create_layer(*row) for row in arguments]


def _create_dense_layer(inputs: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(nn.Linear(inputs, outputs, bias=False), nn.BatchNorm1d(outputs), nn.ReLU())


def _pack_pixels(pixels: Tensor) -> Tensor:
    """Join 4 adjacent pixels into 12 channels, on which onnxruntime convolves faster."""
    return pixels.reshape(pixels.shape[0], pixels.shape[1], -1, 12)


class Finder(nn.Module):
    """Outputs the planes for `decode_proposals`. Rows and columns must be multiples of 16."""

    example_shape = (1, 64, 64, 3)

    def __init__(self) -> None:
        super().__init__()
        # A 4 x 4 convolution of stride 4.
        stem = _add_activation(nn.Conv2d(12, 32, (4, 1), (4, 1), bias=False))
        self.fine = nn.Sequential(stem, *_create_layers((32, 32, 2), (32, 32)))
        layers = _create_layers((32, 64, 2), (64, 64), (64, 32, 1, 1))
        self.coarse = nn.Sequential(*layers, nn.Upsample(scale_factor=2))
        self.merged = _create_layer(32, 32)
        self.head = nn.Conv2d(32, 9, 1)
        nn.init.constant_(self.head.bias[:2], -4)

    def forward(self, pixels: Tensor) -> Tensor:
        fine = self.fine(_pack_pixels(pixels).permute(0, 3, 1, 2).float() - 128)
        return self.head(self.merged(fine + self.coarse(fine)))


class _CropNormalization(nn.Module):
    """Removes the colour of the light and the exposure from each crop."""

    def forward(self, pixels: Tensor) -> Tensor:
        # The reshapes keep onnxruntime from moving the channels last, where these operators are slow.
        planes = pixels.permute(0, 3, 1, 2).reshape(-1, 3, CROP_HEIGHT * CROP_WIDTH).float()
        rows = (planes - planes.mean(2, keepdim=True)).reshape(-1, 3 * CROP_HEIGHT, CROP_WIDTH)
        # Every sum is of integers and below 2 ** 24, so it is exact in any build of onnxruntime.
        row_variances = (rows * rows).floor().mean(2, keepdim=True).floor()
        deviation = (row_variances.mean(1, keepdim=True) + 17).sqrt()
        return (rows / deviation).reshape(-1, 3, CROP_HEIGHT, CROP_WIDTH)


class Reader(nn.Module):
    """Outputs the values that `scanner.detection.labels` lists."""

    example_shape = (2, CROP_HEIGHT, CROP_WIDTH, 3)

    def __init__(self) -> None:
        super().__init__()
        self.normalization = _CropNormalization()
        stem = _create_layer(3, 24, 2, 4)
        layers = _create_layers((24, 48, 2), (48, 48), (48, 80, 2), (80, 80), (80, 128, 2))
        dense = _create_dense_layer(128 * 3 * 2, 256), _create_dense_layer(256, 256)
        self.body = nn.Sequential(stem, *layers, nn.Flatten(), *dense)
        self.head = nn.Linear(256, POSE_DELTA.stop)

    def forward(self, pixels: Tensor) -> Tensor:
        return self.head(self.body(self.normalization(pixels)))


def _fuse_dense_layers(network: nn.Module) -> nn.Module:
    """Return a copy with each dense layer's normalization in its weights, so that all of it is quantized."""
    fused = copy.deepcopy(network).cpu().eval()
    for layer in list(fused.modules()):
        if isinstance(layer, nn.Sequential) and isinstance(layer[0], nn.Linear):
            layer[0], layer[1] = nn.utils.fuse_linear_bn_eval(layer[0], layer[1]), nn.Identity()
    return fused


def export_onnx(network: Finder | Reader, path: Path) -> None:
    axes = {"pixels": {0: "batch"} | ({1: "rows", 2: "columns"} if isinstance(network, Finder) else {})}
    inputs = (torch.zeros(network.example_shape, dtype=torch.uint8),)
    torch.onnx.export(
        _fuse_dense_layers(network), inputs, path, input_names=["pixels"], dynamic_axes=axes, dynamo=False
    )
