"""The PyTorch twin of harness.lua."""
import os
import re
import statistics
import sys
import time
from collections.abc import Callable

import torch
from torch import nn

ON_GPU = os.environ.get("BENCH_DEVICE") == "cuda"
PRECISIONS = {"double": torch.float64, "half": torch.float16}

seconds = 0.3  # spent on each workload

torch.manual_seed(1)
if ON_GPU:
    torch.set_default_device("cuda")
    torch.backends.cudnn.allow_tf32 = False  # float is true float on both sides
    torch.backends.cudnn.benchmark = True

Step = Callable[[], object]
Make = Callable[[], nn.Module]


def measure(step: Step) -> float:
    """Median time of one call, over batches long enough for the clock."""

    def batch(calls: int) -> float:
        start = time.perf_counter()
        for _ in range(calls):
            step()
        if ON_GPU:
            torch.cuda.synchronize()
        return time.perf_counter() - start

    calls = 1
    times: list[float] = []
    batch(1)
    while batch(calls) < seconds / 30:
        calls *= 4
    while len(times) < 3 or sum(times) < seconds:
        times.append(batch(calls))
    return statistics.median(times) / calls


def workload(name: str, setup: Callable[[], Step]) -> None:
    if re.search("".join(sys.argv[1:2]), name):
        torch.set_default_dtype(PRECISIONS.get(name.rpartition("_")[2], torch.float32))
        print(f"{name}\t{measure(setup()):.9f}", flush=True)


def tensor(name: str, op: Callable[..., object], *shape: int) -> None:
    def setup() -> Step:
        a, b = torch.rand(shape) + 0.5, torch.rand(shape) + 0.5
        result, index = torch.empty(0), torch.empty(0, dtype=torch.long)
        return lambda: op(result, a, b, index)

    workload("tensor/" + name, setup)


def layer(name: str, make: Make, *shape: int) -> None:
    def setup() -> Step:
        module, x = make(), torch.randn(shape, requires_grad=True)
        grad = torch.randn_like(module(x))

        def step() -> None:
            x.grad = None
            module(x).backward(grad)

        return step

    workload("layer/" + name, setup)


def training(name: str, make: Make, classes: int, *shape: int) -> None:
    def setup() -> Step:
        net, x = make(), torch.randn(shape, requires_grad=True)
        target = torch.randint(classes, net(x).shape[:1])
        sgd = torch.optim.SGD(net.parameters(), lr=1e-4)

        def step() -> None:
            x.grad = None
            sgd.zero_grad()
            nn.functional.cross_entropy(net(x), target).backward()
            sgd.step()

        return step

    workload("model/" + name, setup)


def inference(name: str, make: Make, *shape: int) -> None:
    def setup() -> Step:
        net, x = make().eval(), torch.randn(shape)
        return torch.inference_mode()(lambda: net(x))

    workload("model/" + name, setup)
