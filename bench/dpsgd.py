"""Trains the CNN on Fashion-MNIST by DP-SGD, beside Opacus with the same model, budget and settings.

usage: dpsgd.py EVERYGRAD [EPSILON [EPOCHS]]

The two run at once, with one thread each.
"""

import gzip
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import opacus
import torch
from torch import nn

BATCH, LR, DELTA = 512, 4e-3, 1e-5


def read_split(folder: str, split: str) -> tuple[torch.Tensor, torch.Tensor]:
    def values(name: str, header: int) -> torch.Tensor:
        packed = Path(folder, f"{split}-{name}-ubyte.gz").read_bytes()
        return torch.tensor(np.frombuffer(gzip.decompress(packed), np.uint8, offset=header))

    return values("images-idx3", 16).reshape(-1, 1, 28, 28) / 255, values("labels-idx1", 8).long()


def run_opacus(folder: str, epsilon: float, epochs: int) -> float:
    """Returns the accuracy on the test set."""
    torch.set_num_threads(1)
    model = nn.Sequential(
        *(nn.Conv2d(1, 32, 3, padding=1), nn.ReLU(), nn.MaxPool2d(2)),
        *(nn.Conv2d(32, 64, 3, padding=1), nn.ReLU(), nn.MaxPool2d(2)),
        *(nn.Flatten(), nn.Linear(64 * 7 * 7, 128), nn.ReLU(), nn.Linear(128, 10)),
    )
    private, optimizer, criterion, loader = opacus.PrivacyEngine(accountant="rdp").make_private_with_epsilon(
        module=model,
        optimizer=torch.optim.Adam(model.parameters()),
        criterion=nn.CrossEntropyLoss(),
        data_loader=torch.utils.data.DataLoader(torch.utils.data.TensorDataset(*read_split(folder, "train")), BATCH),
        target_epsilon=epsilon,
        target_delta=DELTA,
        epochs=epochs,
        max_grad_norm=1,
        grad_sample_mode="ghost",
    )
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, LR, epochs * len(loader), cycle_momentum=False)
    for _ in range(epochs):
        for images, labels in loader:
            optimizer.zero_grad()
            criterion(private(images), labels).backward()
            optimizer.step()
            schedule.step()
    images, labels = read_split(folder, "t10k")
    with torch.no_grad():
        return float((torch.cat([model(part) for part in images.split(BATCH)]).argmax(1) == labels).float().mean())


def main(program: str, epsilon: str = "3", epochs: str = "2") -> None:
    folder = subprocess.check_output([program, "fetch", "fashion-mnist"], text=True).strip()
    with tempfile.TemporaryDirectory() as scratch, Path(scratch, "out").open("w+") as out:
        start = time.time()
        flags = [f"--epsilon={epsilon}", f"--epochs={epochs}", "--device=cpu", "--threads=1", "--json"]
        with subprocess.Popen([program, "train", *flags], cwd=scratch, stdout=out):
            accuracy = run_opacus(folder, float(epsilon), int(epochs))
            print(f"Opacus: {accuracy:.2%} in {time.time() - start:.0f} s", flush=True)
        result = json.loads(Path(out.name).read_text().splitlines()[-1])
        print(f"everygrad: {result['metrics']['val_accuracy']:.2%} in {Path(out.name).stat().st_mtime - start:.0f} s")


if __name__ == "__main__":
    main(*sys.argv[1:])
