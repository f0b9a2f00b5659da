"""The work of wide.lua in eager PyTorch."""
from collections.abc import Callable
from functools import partial

import harness
import torch
from torch import nn

harness.seconds = 0.02


def unary(name: str) -> Callable[..., object]:
    function = getattr(torch, name)
    return lambda r, a, b, i: function(a, out=r)


FUNCTIONS: dict[str, Callable[..., object]] = {
    "fill": lambda r, a, b, i: r.resize_as_(a).fill_(2),
    "copy": lambda r, a, b, i: r.resize_as_(a).copy_(a),
    "copy_strided": lambda r, a, b, i: r.resize_(a.size(0), a.size(1) - 2).copy_(a[:, 1:-1]),
    "add": lambda r, a, b, i: torch.add(a, b, alpha=2, out=r),
    "add_row": lambda r, a, b, i: torch.add(a, b[:1], out=r),
    "add_column": lambda r, a, b, i: torch.add(a, b[:, :1], out=r),
    "addcmul": lambda r, a, b, i: torch.addcmul(a, a, b, value=2, out=r),
    "mul": lambda r, a, b, i: torch.mul(a, 3, out=r),
    "cdiv": lambda r, a, b, i: torch.div(a, b, out=r),
    "cpow": lambda r, a, b, i: torch.pow(a, b, out=r),
    "pow": lambda r, a, b, i: torch.pow(a, 1.7, out=r),
    "fmod": lambda r, a, b, i: torch.fmod(a, 0.3, out=r),
    "clamp": lambda r, a, b, i: torch.clamp(a, 0.7, 1.2, out=r),
    "gt": lambda r, a, b, i: torch.gt(a, b, out=r),
    "atan2": lambda r, a, b, i: torch.atan2(a, b, out=r),
    "sum": lambda r, a, b, i: a.sum(),
    "sum_rows": lambda r, a, b, i: torch.sum(a, 1, out=r),
    "mean_columns": lambda r, a, b, i: torch.mean(a, 0, out=r),
    "std": lambda r, a, b, i: a.std(),
    "var_rows": lambda r, a, b, i: torch.var(a, 1, out=r),
    "norm": lambda r, a, b, i: torch.linalg.vector_norm(a),
    "dot": lambda r, a, b, i: a.view(-1).dot(b.view(-1)),
    "dist": lambda r, a, b, i: a.dist(b),
    "max": lambda r, a, b, i: a.max(),
    "min_columns": lambda r, a, b, i: torch.min(a, 0, out=(r, i)),
    "cumsum_rows": lambda r, a, b, i: torch.cumsum(a, 1, out=r),
    "cumsum_columns": lambda r, a, b, i: torch.cumsum(a, 0, out=r),
    "sort_rows": lambda r, a, b, i: torch.sort(a, 1, out=(r, i)),
    "sort_columns": lambda r, a, b, i: torch.sort(a, 0, out=(r, i)),
    "median": lambda r, a, b, i: torch.median(a, 1, out=(r, i)),
    "topk": lambda r, a, b, i: torch.topk(a, 5, 1, out=(r, i)),
    "cat": lambda r, a, b, i: torch.cat((a, b), 1, out=r),
    "tril": lambda r, a, b, i: torch.tril(a, out=r),
    "renorm": lambda r, a, b, i: torch.renorm(a, 2, 0, 1, out=r),
    "uniform": lambda r, a, b, i: r.resize_as_(a).uniform_(),
    "gemv": lambda r, a, b, i: torch.mv(a, b[0], out=r),
    "gemv_transposed": lambda r, a, b, i: torch.mv(a.t(), b[:, 0], out=r),
    "gemm_transposed": lambda r, a, b, i: torch.mm(a, b.t(), out=r),
    "outer": lambda r, a, b, i: torch.addr(a, b[:, 0], b[0], out=r),
    **{name: unary(name) for name in ("abs", "sqrt", "rsqrt", "log", "log1p", "sin", "atan", "floor", "round", "sign")},
}

LAYERS: dict[str, Callable[[int], nn.Module]] = {
    "conv3x3": lambda c: nn.Conv2d(c, c + 5, 3, 1, 1),
    "conv3x3_stride2": lambda c: nn.Conv2d(c, 2 * c, 3, 2, 1),
    "conv5x5": lambda c: nn.Conv2d(c, c, 5, 1, 2),
    "conv1x1": lambda c: nn.Conv2d(c, 3 * c, 1),
    "conv_dilated": lambda c: nn.Conv2d(c, c, 3, 1, 2, 2),
    "deconv3x3": lambda c: nn.ConvTranspose2d(c, c, 3, 2, 1, 1),
    "max_pool": lambda c: nn.MaxPool2d(2),
    "average_pool": lambda c: nn.AvgPool2d(3, 2, 1),
    "adaptive_pool": lambda c: nn.AdaptiveMaxPool2d(3),
    "upsample_nearest": lambda c: nn.UpsamplingNearest2d(scale_factor=2),
    "upsample_bilinear": lambda c: nn.UpsamplingBilinear2d(scale_factor=2),
    "reflection_pad": lambda c: nn.ReflectionPad2d(2),
    "batch_norm": nn.BatchNorm2d,
    "cross_map_lrn": lambda c: nn.CrossMapLRN2d(5),
    "spatial_softmax": lambda c: nn.Softmax2d(),
    "prelu": nn.PReLU,
    "tanh": lambda c: nn.Tanh(),
    "sigmoid": lambda c: nn.Sigmoid(),
    "elu": lambda c: nn.ELU(),
    "leakyrelu": lambda c: nn.LeakyReLU(),
    "softplus": lambda c: nn.Softplus(),
    "logsigmoid": lambda c: nn.LogSigmoid(),
    "hardtanh": lambda c: nn.Hardtanh(),
}

SIZES = {"tiny": (7, 9, (1, 5, 7, 9)), "medium": (131, 259, (3, 21, 19, 23)), "large": (773, 1301, (6, 72, 37, 41))}

for suffix in ("_float", "_double", "_half"):
    for size, (rows, columns, images) in SIZES.items():
        ending = f"_{size}{suffix}"
        for name, function in FUNCTIONS.items():
            harness.tensor(name + ending, function, rows, columns)
        for name, make in LAYERS.items():
            harness.layer(name + ending, partial(make, images[1]), *images)
        harness.layer("linear" + ending, partial(nn.Linear, columns, rows), images[1], columns)
        harness.layer("linear_one" + ending, partial(nn.Linear, columns, rows), columns)
        harness.layer("softmax" + ending, partial(nn.Softmax, 1), rows, columns)
