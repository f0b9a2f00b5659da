"""The modules of models.lua, and the time-first convolution, in PyTorch."""
import torch
from torch import nn


class ConvTBC(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.weight, self.bias = nn.Parameter(torch.randn(3, 512, 512) / 40), nn.Parameter(torch.zeros(512))

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        return torch.conv_tbc(x, self.weight, self.bias, 1)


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


def mlp() -> nn.Module:
    return nn.Sequential(nn.Linear(784, 512), nn.Tanh(), nn.Linear(512, 512), nn.Tanh(), nn.Linear(512, 10))


def resnet() -> nn.Module:
    return nn.Sequential(
        unit(3, 16), Residual(16), Residual(16), pool(), unit(16, 32), Residual(32), Residual(32), pool(),
        unit(32, 64), Residual(64), Residual(64), nn.AvgPool2d(8), nn.Flatten(), nn.Linear(64, 10))
