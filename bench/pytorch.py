"""usage: pytorch.py JOB

Times one workload on PyTorch, and prints a line of JSON. The job is as in js/timing.mjs.
PyTorch gets its fused Adam, and the faster of its two layouts for images. The job's precision is strict float32, or
bfloat16 for autocast, for the factors of the matrix product and for the Llama's frozen weights.
"""

import json
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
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
    """Causal attention over concatenated queries, keys and values."""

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


class LastState(nn.Module):  # type: ignore[misc, unused-ignore]
    """A GRU's state after a whole sequence."""

    def __init__(self, inputs: int, hidden: int) -> None:
        super().__init__()
        self.gru = nn.GRU(inputs, hidden)

    def forward(self, x: Tensor) -> Tensor:
        state: Tensor = self.gru(x)[1]
        return state[0]


class Adapted(nn.Module):  # type: ignore[misc, unused-ignore]
    """A frozen Linear layer with a LoRA update of rank 16 and alpha 32, which is trained in float32."""

    def __init__(self, inputs: int, outputs: int, dtype: torch.dtype) -> None:
        super().__init__()
        self.base = nn.Linear(inputs, outputs, bias=False, dtype=dtype).requires_grad_(False)
        self.down = nn.Linear(inputs, 16, bias=False)
        self.up = nn.Linear(16, outputs, bias=False)
        nn.init.zeros_(self.up.weight)

    def forward(self, x: Tensor) -> Tensor:
        return torch.add(self.base(x), self.up(self.down(x)), alpha=32 / 16)


class LlamaLayer(nn.Module):  # type: ignore[misc, unused-ignore]
    """Grouped-query attention with rotary positions, and then a gated MLP."""

    def __init__(self, sizes: Workload, dtype: torch.dtype) -> None:
        super().__init__()
        width, hidden = sizes["width"], sizes["hidden"]
        self.head_size = width // sizes["heads"]
        kv_width = sizes["kv_heads"] * self.head_size
        self.attention_norm, self.mlp_norm = (nn.RMSNorm(width, dtype=dtype).requires_grad_(False) for _ in range(2))
        self.q_proj, self.o_proj = (Adapted(width, width, dtype) for _ in range(2))
        self.k_proj, self.v_proj = (Adapted(width, kv_width, dtype) for _ in range(2))
        self.gate_proj, self.up_proj = (Adapted(width, hidden, dtype) for _ in range(2))
        self.down_proj = Adapted(hidden, width, dtype)

    def forward(self, x: Tensor, cosines: Tensor, sines: Tensor) -> Tensor:
        def rotate(heads: Tensor) -> Tensor:
            first, second = heads.chunk(2, dim=-1)
            return heads * cosines + torch.cat([-second, first], dim=-1) * sines

        normed = self.attention_norm(x)
        query, key, value = (
            layer(normed).unflatten(2, (-1, self.head_size)).transpose(1, 2)
            for layer in (self.q_proj, self.k_proj, self.v_proj)
        )
        mixed = functional.scaled_dot_product_attention(
            rotate(query), rotate(key), value, is_causal=True, enable_gqa=True
        )
        attended = x + self.o_proj(mixed.transpose(1, 2).flatten(2))
        features = self.mlp_norm(attended)
        return torch.add(attended, self.down_proj(functional.silu(self.gate_proj(features)) * self.up_proj(features)))


class Llama(nn.Module):  # type: ignore[misc, unused-ignore]
    """The model of llama.h, with its adapters. The output layer shares the embedding's weight."""

    def __init__(self, sizes: Workload, dtype: torch.dtype) -> None:
        super().__init__()
        width, head_size = sizes["width"], sizes["width"] // sizes["heads"]
        self.embedding = nn.Embedding(sizes["vocab"], width, dtype=dtype).requires_grad_(False)
        nn.init.normal_(self.embedding.weight, std=0.02)
        self.layers = nn.ModuleList(LlamaLayer(sizes, dtype) for _ in range(sizes["layers"]))
        self.norm = nn.RMSNorm(width, dtype=dtype).requires_grad_(False)
        frequencies = torch.pow(10000, -torch.arange(0, head_size, 2) / head_size)
        angles = torch.outer(torch.arange(sizes["context"]), frequencies).repeat(1, 2)
        self.cosines, self.sines = nn.Buffer(angles.cos().to(dtype)), nn.Buffer(angles.sin().to(dtype))

    def forward(self, tokens: Tensor) -> Tensor:
        x = self.embedding(tokens)
        for layer in self.layers:
            x = layer(x, self.cosines, self.sines)
        return functional.linear(self.norm(x).flatten(0, 1), self.embedding.weight)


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
    return layers, torch.randn(sizes["batch"], 3, sizes["side"], sizes["side"])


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


def gru(sizes: Workload) -> tuple[list[nn.Module], Tensor]:
    layers = [LastState(sizes["inputs"], sizes["hidden"]), nn.Linear(sizes["hidden"], 10)]
    return layers, torch.randn(sizes["steps"], sizes["batch"], sizes["inputs"])


def build(workload: Workload, dtype: torch.dtype) -> tuple[list[nn.Module], Tensor]:
    """Returns a model's layers, and a batch for it."""
    if workload["name"] == "llama":
        return [Llama(workload, dtype)], torch.randint(workload["vocab"], (workload["batch"], workload["context"]))
    return {"mlp": mlp, "cnn": cnn, "resnet18": resnet18, "gpt": gpt, "gru": gru}[workload["name"]](workload)


def median_ms(step: Callable[[], object], seconds: float) -> float:
    """Times `step` as everygrad-bench does: one step, a warm-up, then the median."""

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


def training_step(
    workload: Workload, device: str, dtype: torch.dtype, layout: torch.memory_format
) -> Callable[[], float]:
    layers, inputs = build(workload, dtype)
    model = nn.Sequential(*layers).to(device)
    for parameter in model.parameters():
        if parameter.dim() == 4:
            parameter.data = parameter.data.to(memory_format=layout)
    if inputs.dim() == 4:
        inputs = inputs.to(memory_format=layout)
    autocast = torch.autocast(device, torch.bfloat16, enabled=dtype == torch.bfloat16)
    with autocast:
        rows, classes = model(inputs.to(device)).shape
    labels = torch.randint(classes, (rows,))
    adam = torch.optim.Adam([each for each in model.parameters() if each.requires_grad], lr=1e-3, fused=True)

    def step() -> float:
        adam.zero_grad()
        with autocast:
            loss = functional.cross_entropy(model(inputs.to(device)), labels.to(device))
        torch.autograd.backward(loss)
        adam.step()
        return float(loss.item())

    return step


def step_of(workload: Workload, device: str, dtype: torch.dtype, layout: torch.memory_format) -> Callable[[], float]:
    if workload["name"] != "matmul":
        return training_step(workload, device, dtype, layout)
    left, right = (torch.randn(workload["size"], workload["size"], device=device, dtype=dtype) for _ in range(2))
    return lambda: float(torch.mm(left, right)[0, 0].item())


def peak_bytes(make_step: Callable[[], Callable[[], float]], device: str) -> int:
    """Returns the peak memory allocated by PyTorch, from creating the model to the end of the second step."""

    def two_steps() -> None:
        step = make_step()
        step()
        step()

    if device == "cuda":
        torch.cuda.reset_peak_memory_stats()
        two_steps()
        return int(torch.cuda.max_memory_allocated())
    with torch.profiler.profile(profile_memory=True) as profile:
        two_steps()
    with tempfile.TemporaryDirectory() as folder:
        trace = Path(folder) / "trace.json"
        profile.export_chrome_trace(str(trace))
        events = json.loads(trace.read_text())["traceEvents"]
    return max(int(event["args"]["Total Allocated"]) for event in events if event["name"] == "[memory]")


def main() -> None:
    job = json.loads(sys.argv[1])
    workload, device = job["workload"], "cpu" if job["device"] == "cpu" else "cuda"
    dtype = torch.bfloat16 if job["precision"] == "bfloat16" else torch.float32
    if job["threads"] > 0:
        torch.set_num_threads(job["threads"])
    torch.backends.cudnn.allow_tf32 = False
    torch.backends.cudnn.benchmark = True
    layouts = [torch.contiguous_format, *([torch.channels_last] if workload["name"] in ("cnn", "resnet18") else [])]
    times = [median_ms(step_of(workload, device, dtype, layout), job["seconds"]) for layout in layouts]
    fastest = layouts[times.index(min(times))]
    where = torch.cuda.get_device_name() if device == "cuda" else f"{torch.get_num_threads()} threads"
    peak = peak_bytes(lambda: step_of(workload, device, dtype, fastest), device)
    print(json.dumps({"ms": min(times), "peak_bytes": peak, "device": f"{torch.__version__} on {where}"}))


if __name__ == "__main__":
    main()
