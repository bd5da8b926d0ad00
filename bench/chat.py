"""Times 100 LoRA steps of two chats on the CPU, beside transformers with PEFT.

usage: chat.py EVERYGRAD CHATS [MODEL]

CHATS is JSON Lines of `messages`. Both sides train on all but the last 40, and are measured on those 40 answers.
"""

import json
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import peft
import torch
import transformers

STEPS, BATCH, HELD_OUT = 100, 2, 40
Result = tuple[float, float, float]


def run_everygrad(program: str, model: str, lines: list[str]) -> Result:
    """Returns the loss before and after, and the seconds of the whole `train` command."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "train.jsonl").write_text("".join(lines[:-HELD_OUT]))
        Path(folder, "test.jsonl").write_text("".join(lines[-HELD_OUT:]))

        def result_of(*arguments: str) -> Any:
            command = [program, *arguments, "--device", "cpu", "--json"]
            return json.loads(subprocess.check_output(command, cwd=folder).splitlines()[-1])

        before = result_of("evaluate", model, "--chat", "test.jsonl")["metrics"]["loss"]
        start = time.perf_counter()
        result_of("train", "--chat", "train.jsonl", "--from", model, f"--steps={STEPS}", f"--batch-size={BATCH}")
        seconds = time.perf_counter() - start
        return before, result_of("evaluate", "model-lora", "--chat", "test.jsonl")["metrics"]["loss"], seconds


def run_peft(name: str, lines: list[str]) -> Result:
    """Returns the same. Its seconds have the loading and the two evaluations, but no answers and no saving."""
    start = time.perf_counter()
    tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    base = transformers.AutoModelForCausalLM.from_pretrained(name, dtype=torch.float32)
    model = peft.get_peft_model(base, peft.LoraConfig(r=8, lora_alpha=16, target_modules="all-linear"))

    def encode(line: str) -> tuple[torch.Tensor, torch.Tensor]:
        messages = json.loads(line)["messages"]
        prompt = tokenizer.apply_chat_template(messages[:-1], add_generation_prompt=True, tokenize=False)
        whole = tokenizer.apply_chat_template(messages, tokenize=False).rstrip("\n")
        tokens = torch.tensor(tokenizer(whole, add_special_tokens=False).input_ids)
        labels = tokens.clone()
        labels[: len(tokenizer(prompt, add_special_tokens=False).input_ids)] = -100
        return tokens, labels

    def loss_of(chats: list[tuple[torch.Tensor, torch.Tensor]]) -> Any:
        pad = torch.nn.utils.rnn.pad_sequence
        tokens, labels = pad([own for own, _ in chats], True), pad([own for _, own in chats], True, -100)
        return model(input_ids=tokens, labels=labels).loss

    def measure() -> float:
        counts = [int((labels != -100).sum()) for _, labels in test]
        with torch.no_grad():
            return sum(float(loss_of([chat])) * count for chat, count in zip(test, counts, strict=True)) / sum(counts)

    train, test = [encode(line) for line in lines[:-HELD_OUT]], [encode(line) for line in lines[-HELD_OUT:]]
    before = measure()
    random.Random(0).shuffle(train)
    optimizer = torch.optim.AdamW([own for own in model.parameters() if own.requires_grad], lr=1e-3)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimizer, STEPS)
    for step in range(STEPS):
        loss_of([train[(step * BATCH + i) % len(train)] for i in range(BATCH)]).backward()
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
    return before, measure(), time.perf_counter() - start


def main() -> None:
    program, chats, *rest = sys.argv[1:]
    model = rest[0] if rest else "HuggingFaceTB/SmolLM2-135M-Instruct"
    lines = Path(chats).read_text().splitlines(keepends=True)
    print("| Library | Loss before | Loss after | Seconds |\n|---|---|---|---|")
    print("| everygrad | {:.3f} | {:.3f} | {:.0f} |".format(*run_everygrad(program, model, lines)), flush=True)
    print("| transformers with PEFT | {:.3f} | {:.3f} | {:.0f} |".format(*run_peft(model, lines)))


if __name__ == "__main__":
    main()
