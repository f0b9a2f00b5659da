"""The work of workloads.lua in eager PyTorch on the CPU, written as a PyTorch user would."""
import torch
from harness import inference, layer, tensor, training
from torch import nn


class ConvTBC(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.weight, self.bias = nn.Parameter(torch.randn(3, 512, 512) / 40), nn.Parameter(torch.zeros(512))

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        return torch.conv_tbc(x, self.weight, self.bias, 1)


tensor("add_16", lambda r, a, b, i: torch.add(a, b, out=r), 16)
tensor("add_64k", lambda r, a, b, i: torch.add(a, b, out=r), 65536)
tensor("add_16m", lambda r, a, b, i: torch.add(a, b, out=r), 2**24)
tensor("add_transposed", lambda r, a, b, i: torch.add(a, b.t(), out=r), 1000, 1000)
tensor("copy_transposed", lambda r, a, b, i: r.resize_as_(a).copy_(a.t()), 2000, 2000)
tensor("exp", lambda r, a, b, i: torch.exp(a, out=r), 2**20)
tensor("tanh", lambda r, a, b, i: torch.tanh(a, out=r), 2**20)
tensor("sigmoid", lambda r, a, b, i: torch.sigmoid(a, out=r), 2**20)
tensor("sum_all", lambda r, a, b, i: a.sum(), 2**22)
tensor("sum_columns", lambda r, a, b, i: torch.sum(a, 0, out=r), 2000, 2000)
tensor("max_rows", lambda r, a, b, i: torch.max(a, 1, out=(r, i)), 2000, 2000)
tensor("sort", lambda r, a, b, i: torch.sort(a, out=(r, i)), 2**20)
tensor("topk", lambda r, a, b, i: torch.topk(a, 10, 1, out=(r, i)), 64, 30000)
tensor("normal", lambda r, a, b, i: r.resize_as_(a).normal_(), 2**20)
tensor("bernoulli", lambda r, a, b, i: r.resize_as_(a).bernoulli_(0.5), 2**20)
tensor("mm_1024", lambda r, a, b, i: torch.mm(a, b, out=r), 1024, 1024)
tensor("bmm_small", lambda r, a, b, i: torch.bmm(a, b, out=r), 256, 32, 32)

layer("conv3x3", lambda: nn.Conv2d(128, 128, 3, 1, 1), 16, 128, 28, 28)
layer("conv1x1", lambda: nn.Conv2d(256, 64, 1), 16, 256, 28, 28)
layer("conv7x7_stride2", lambda: nn.Conv2d(3, 64, 7, 2, 3), 8, 3, 224, 224)
layer("deconv4x4", lambda: nn.ConvTranspose2d(128, 64, 4, 2, 1), 16, 128, 16, 16)
layer("conv3d", lambda: nn.Conv3d(32, 32, 3, 1, 1), 4, 32, 8, 28, 28)
layer("temporal_conv", lambda: nn.Conv1d(512, 512, 3), 64, 512, 25)
layer("tbc", ConvTBC, 25, 64, 512)
layer("row_conv", lambda: nn.Conv1d(256, 256, 9, groups=256), 16, 256, 200)
layer("linear", lambda: nn.Linear(1024, 1024), 64, 1024)
layer("max_pool", lambda: nn.MaxPool2d(3, 2, 1), 16, 64, 56, 56)
layer("batch_norm", lambda: nn.BatchNorm2d(64), 16, 64, 56, 56)
layer("log_softmax", lambda: nn.LogSoftmax(1), 128, 10000)
layer("relu", nn.ReLU, 16, 64, 56, 56)
layer("dropout", lambda: nn.Dropout(0.5), 256, 4096)


def unit(source: int, width: int) -> nn.Module:
    return nn.Sequential(nn.Conv2d(source, width, 3, 1, 1), nn.BatchNorm2d(width), nn.ReLU(True))


class Residual(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.branch = nn.Sequential(unit(width, width), nn.Conv2d(width, width, 3, 1, 1), nn.BatchNorm2d(width))

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        return (self.branch(x) + x).relu_()


def pool() -> nn.Module:
    return nn.MaxPool2d(2)


def vgg() -> nn.Module:
    return nn.Sequential(unit(3, 64), unit(64, 64), pool(), unit(64, 128), unit(128, 128), pool(),
                         unit(128, 256), unit(256, 256), pool(), nn.Flatten(), nn.Linear(4096, 10))


def lenet() -> nn.Module:
    return nn.Sequential(nn.Conv2d(1, 20, 5), nn.ReLU(), pool(), nn.Conv2d(20, 50, 5), nn.ReLU(), pool(),
                         nn.Flatten(), nn.Linear(800, 500), nn.ReLU(), nn.Linear(500, 10))


training("mlp_train", lambda: nn.Sequential(
    nn.Linear(784, 512), nn.Tanh(), nn.Linear(512, 512), nn.Tanh(), nn.Linear(512, 10)), 10, 64, 784)
training("lenet_train", lenet, 10, 64, 1, 28, 28)
training("lenet_train_double", lenet, 10, 64, 1, 28, 28)
training("vgg_train", vgg, 10, 32, 3, 32, 32)
training("resnet_train", lambda: nn.Sequential(
    unit(3, 16), Residual(16), Residual(16), pool(), unit(16, 32), Residual(32), Residual(32), pool(),
    unit(32, 64), Residual(64), Residual(64), nn.AvgPool2d(8), nn.Flatten(), nn.Linear(64, 10)), 10, 64, 3, 32, 32)
inference("vgg_infer_1", vgg, 1, 3, 32, 32)
