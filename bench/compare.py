"""usage: compare.py EVERYGRAD_BENCH [ARGS]

Runs everygrad-bench, then times each workload that it reports on PyTorch, with the same sizes and threads.
PyTorch gets its fused Adam, and the faster of its two layouts for images.
"""

import json
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

Workload = dict[str, Any]


class Skip(nn.Module):  # type: ignore[misc, unused-ignore]
    """The sum of a branch and a shortcut."""

    def __init__(self, *branch: nn.Module, shortcut: nn.Module | None = None) -> None:
        super().__init__()
        self.branch = nn.Sequential(*branch)
        self.shortcut = nn.Identity() if shortcut is None else shortcut

    def forward(self, x: Tensor) -> Tensor:
        return torch.add(self.branch(x), self.shortcut(x))


class Attention(nn.Module):  # type: ignore[misc, unused-ignore]
    """Causal attention over queries, keys and values that lie side by side."""

    def __init__(self, heads: int) -> None:
        super().__init__()
        self.heads = heads

    def forward(self, x: Tensor) -> Tensor:
        batch, length, _ = x.shape
        query, key, value = (part.view(batch, length, self.heads, -1).transpose(1, 2) for part in x.chunk(3, dim=-1))
        mixed = functional.scaled_dot_product_attention(query, key, value, is_causal=True)
        return mixed.transpose(1, 2).reshape(batch, length, -1)


class Positions(nn.Module):  # type: ignore[misc, unused-ignore]
    """Adds a learned vector to each position."""

    def __init__(self, context: int, width: int) -> None:
        super().__init__()
        self.table = nn.Parameter(torch.empty(context, width).normal_(std=0.02))

    def forward(self, x: Tensor) -> Tensor:
        return x + self.table


def mlp(sizes: Workload) -> tuple[list[nn.Module], Tensor]:
    width = sizes["width"]
    layers: list[nn.Module] = []
    for inputs in (784, width):
        layers += [nn.Linear(inputs, width), nn.ReLU()]
    return [*layers, nn.Linear(width, 10)], torch.randn(sizes["batch"], 784)


def cnn(sizes: Workload) -> tuple[list[nn.Module], Tensor]:
    layers: list[nn.Module] = [nn.Conv2d(1, 32, 3, padding=1), nn.ReLU(), nn.MaxPool2d(2)]
    layers += [nn.Conv2d(32, 64, 3, padding=1), nn.ReLU(), nn.MaxPool2d(2)]
    layers += [nn.Flatten(), nn.Linear(64 * 7 * 7, 128), nn.ReLU(), nn.Linear(128, 10)]
    return layers, torch.randn(sizes["batch"], 1, 28, 28)


def resnet18(sizes: Workload) -> tuple[list[nn.Module], Tensor]:
    def normed(inputs: int, outputs: int, kernel: int = 3, stride: int = 1) -> list[nn.Module]:
        conv = nn.Conv2d(inputs, outputs, kernel, stride=stride, padding=kernel // 2, bias=False)
        return [conv, nn.BatchNorm2d(outputs)]

    layers = [*normed(3, 64), nn.ReLU()]
    width = 64
    for stride in (1, 1, 2, 1, 2, 1, 2, 1):
        inputs, width = width, width * stride
        shortcut = nn.Sequential(*normed(inputs, width, 1, stride)) if stride > 1 else None
        branch = [*normed(inputs, width, 3, stride), nn.ReLU(), *normed(width, width)]
        layers += [Skip(*branch, shortcut=shortcut), nn.ReLU()]
    layers += [nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(width, 10)]
    return layers, torch.randn(sizes["batch"], 3, 32, 32)


def gpt(sizes: Workload) -> tuple[list[nn.Module], Tensor]:
    width, vocab, context = sizes["width"], sizes["vocab"], sizes["context"]
    layers: list[nn.Module] = [nn.Embedding(vocab, width), Positions(context, width)]
    for _ in range(sizes["layers"]):
        for inner, middle, outer in (
            (3 * width, Attention(sizes["heads"]), width),
            (4 * width, nn.GELU("tanh"), 4 * width),
        ):
            layers.append(Skip(nn.LayerNorm(width), nn.Linear(width, inner), middle, nn.Linear(outer, width)))
    layers += [nn.LayerNorm(width), nn.Linear(width, vocab), nn.Flatten(0, 1)]
    return layers, torch.randint(vocab, (sizes["batch"], context))


def median_ms(step: Callable[[], object], seconds: float) -> float:
    """As everygrad-bench does: one step, a warm-up, then the median."""

    def median_over(budget: float) -> float:
        times: list[float] = []
        spent = 0.0
        while spent < budget or len(times) < 3:
            start = time.perf_counter()
            step()
            times.append(time.perf_counter() - start)
            spent += times[-1]
        return 1000 * statistics.median(times)

    step()
    median_over(seconds / 4)
    return median_over(seconds)


def training_ms(model: nn.Module, inputs: Tensor, seconds: float) -> float:
    rows, classes = model(inputs).shape
    labels = torch.randint(classes, (rows,))
    adam = torch.optim.Adam(model.parameters(), lr=1e-3, fused=True)

    def step() -> float:
        adam.zero_grad()
        loss = functional.cross_entropy(model(inputs), labels)
        torch.autograd.backward(loss)
        adam.step()
        return float(loss.item())

    return median_ms(step, seconds)


def pytorch_ms(workload: Workload, seconds: float) -> float:
    if workload["name"] == "matmul":
        left, right = (torch.randn(workload["size"], workload["size"]) for _ in range(2))
        return median_ms(lambda: torch.mm(left, right)[0, 0].item(), seconds)
    build = {"mlp": mlp, "cnn": cnn, "resnet18": resnet18, "gpt": gpt}[workload["name"]]
    layers, inputs = build(workload)
    best = training_ms(nn.Sequential(*layers), inputs, seconds)
    if inputs.dim() == 4:
        model = nn.Sequential(*build(workload)[0])
        for parameter in model.parameters():
            if parameter.dim() == 4:
                parameter.data = parameter.data.to(memory_format=torch.channels_last)
        best = min(best, training_ms(model, inputs.to(memory_format=torch.channels_last), seconds))
    return best


def main() -> int:
    ours = subprocess.run([*sys.argv[1:], "--json"], stdout=subprocess.PIPE, text=True, check=False)
    if ours.returncode != 0 or not ours.stdout.startswith("{"):
        print(ours.stdout, end="")
        return ours.returncode
    results = [json.loads(line) for line in ours.stdout.splitlines()]
    if results[0]["threads"] > 0:
        torch.set_num_threads(results[0]["threads"])
    print(f"everygrad on {results[0]['device']}; PyTorch {torch.__version__} on {torch.get_num_threads()} threads")
    print(f"{'ms a step':<10} {'everygrad':>10} {'PyTorch':>10} {'speed':>8}")
    for result in results:
        theirs = pytorch_ms(result["workload"], result["seconds"])
        name, ms = result["workload"]["name"], result["ms"]
        print(f"{name:<10} {ms:>10.2f} {theirs:>10.2f} {theirs / ms:>7.2f}x", flush=True)
    return 0


if __name__ == "__main__":
    sys.exit(main())
