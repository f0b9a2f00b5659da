"""The work of gpu.lua in eager PyTorch."""
import torch
from harness import inference, layer, tensor, training
from models import ConvTBC, lenet, mlp, resnet, vgg
from torch import nn

tensor("add_16", lambda r, a, b, i: torch.add(a, b, out=r), 16)
tensor("add_64m", lambda r, a, b, i: torch.add(a, b, out=r), 2**26)
tensor("add_64m_half", lambda r, a, b, i: torch.add(a, b, out=r), 2**26)
tensor("add_transposed", lambda r, a, b, i: torch.add(a, b.t(), out=r), 6000, 6000)
tensor("copy_transposed", lambda r, a, b, i: r.resize_as_(a).copy_(a.t()), 6000, 6000)
tensor("tanh", lambda r, a, b, i: torch.tanh(a, out=r), 2**26)
tensor("sum_all", lambda r, a, b, i: a.sum().item(), 2**26)
tensor("sum_columns", lambda r, a, b, i: torch.sum(a, 0, out=r), 6000, 6000)
tensor("max_rows", lambda r, a, b, i: torch.max(a, 1, out=(r, i)), 6000, 6000)
tensor("cumsum", lambda r, a, b, i: torch.cumsum(a, 1, out=r), 6000, 6000)
tensor("sort", lambda r, a, b, i: torch.sort(a, out=(r, i)), 2**24)
tensor("topk", lambda r, a, b, i: torch.topk(a, 10, 1, out=(r, i)), 512, 30000)
tensor("normal", lambda r, a, b, i: r.resize_as_(a).normal_(), 2**26)
tensor("mm_4096", lambda r, a, b, i: torch.mm(a, b, out=r), 4096, 4096)
tensor("mm_4096_half", lambda r, a, b, i: torch.mm(a, b, out=r), 4096, 4096)
tensor("bmm_small", lambda r, a, b, i: torch.bmm(a, b, out=r), 4096, 64, 64)

for suffix in ("", "_half"):
    layer("conv3x3" + suffix, lambda: nn.Conv2d(256, 256, 3, 1, 1), 64, 256, 28, 28)
    layer("tbc" + suffix, ConvTBC, 100, 128, 512)
layer("conv1x1", lambda: nn.Conv2d(512, 128, 1), 64, 512, 28, 28)
layer("conv7x7_stride2", lambda: nn.Conv2d(3, 64, 7, 2, 3), 64, 3, 224, 224)
layer("deconv4x4", lambda: nn.ConvTranspose2d(256, 128, 4, 2, 1), 128, 256, 16, 16)
layer("conv3d", lambda: nn.Conv3d(64, 64, 3, 1, 1), 16, 64, 8, 28, 28)
layer("row_conv", lambda: nn.Conv1d(512, 512, 9, groups=512), 64, 512, 400)
layer("linear", lambda: nn.Linear(4096, 4096), 512, 4096)
layer("max_pool", lambda: nn.MaxPool2d(3, 2, 1), 64, 64, 112, 112)
layer("batch_norm", lambda: nn.BatchNorm2d(128), 64, 128, 56, 56)
layer("log_softmax", lambda: nn.LogSoftmax(1), 2048, 10000)
layer("relu", nn.ReLU, 64, 128, 56, 56)
layer("dropout", lambda: nn.Dropout(0.5), 4096, 4096)

training("mlp_train", mlp, 10, 256, 784)
training("lenet_train", lenet, 10, 256, 1, 28, 28)
training("vgg_train", vgg, 10, 128, 3, 32, 32)
training("resnet_train", resnet, 10, 128, 3, 32, 32)
inference("vgg_infer_1", vgg, 1, 3, 32, 32)
