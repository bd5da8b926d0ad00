"""Times greedy generation on the CPU, beside transformers and llama.cpp. `./dev bench generate [MODEL]` runs it.

A rate is the tokens after the first over their time, so loading and the prompt do not count. It is the median of the
rounds.
"""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial

import torch
import transformers

EVERYGRAD, LLAMA_BENCH = sys.argv[1:3]
MODEL = sys.argv[3] if len(sys.argv) > 3 else "HuggingFaceTB/SmolLM2-135M-Instruct"
PROMPT = "Once upon a time, in a small village by the sea, there"
TOKENS, ROUNDS, THREADS = 128, 3, len(os.sched_getaffinity(0))

transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()
tokenizer = transformers.AutoTokenizer.from_pretrained(MODEL)


def everygrad_rate(*flags: str) -> float:
    """The command prints the prompt with the first token, and then each token at once."""
    command = [EVERYGRAD, "generate", MODEL, "--device", "cpu", "--prompt", PROMPT, "--temperature", "0", *flags]
    with subprocess.Popen([*command, "--max-new-tokens", str(TOKENS)], stdout=subprocess.PIPE) as process:
        assert process.stdout
        output = process.stdout.fileno()
        times = [time.perf_counter() for piece in iter(partial(os.read, output, 4096), b"")]
    if process.returncode != 0 or len(times) < TOKENS // 2:
        sys.exit(f"everygrad wrote too little to time with {' '.join(flags)}")
    # The last piece is a line break.
    return (len(times) - 2) / (times[-2] - times[0])


def transformers_rate(dtype: torch.dtype) -> float:
    model = transformers.AutoModelForCausalLM.from_pretrained(MODEL, dtype=dtype)
    times: list[float] = []
    model.register_forward_hook(lambda *_: times.append(time.perf_counter()))
    prompt = tokenizer(PROMPT, return_tensors="pt")
    model.generate(**prompt, min_new_tokens=TOKENS, max_new_tokens=TOKENS, do_sample=False)
    return (len(times) - 1) / (times[-1] - times[0])


def llama_cpp_rate(file: str) -> float:
    command = [LLAMA_BENCH, "-m", file, "-p", "0", "-n", str(TOKENS), "-t", str(THREADS), "-r", "1", "-o", "json"]
    return float(json.loads(subprocess.run(command, capture_output=True, check=True).stdout)[0]["avg_ts"])


with tempfile.TemporaryDirectory() as folder:
    runs: dict[str, Callable[[], float]] = {
        "transformers float32": partial(transformers_rate, torch.float32),
        "transformers bfloat16": partial(transformers_rate, torch.bfloat16),
        "everygrad float32": everygrad_rate,
        "everygrad float16": partial(everygrad_rate, "--precision", "float16"),
        "everygrad 8 bits": partial(everygrad_rate, "--bits", "8"),
        "everygrad 4 bits": partial(everygrad_rate, "--bits", "4"),
    }
    for kind in ("F16", "Q8_0", "Q4_0"):
        file = f"{folder}/{kind}.gguf"
        subprocess.run([EVERYGRAD, "export", MODEL, "--out", file, "--type", kind], capture_output=True, check=True)
        runs[f"llama.cpp {kind}"] = partial(llama_cpp_rate, file)
    rounds = [{name: run() for name, run in runs.items()} for _ in range(ROUNDS)]

print(f"{MODEL} on {THREADS} threads, in tokens a second")
for name in runs:
    rates = [own[name] for own in rounds]
    print(f"  {name:24}{statistics.median(rates):7.1f}   from {min(rates):.1f} to {max(rates):.1f}")
