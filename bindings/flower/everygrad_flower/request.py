"""Converts a strategy's message to a worker's task, and post-processes the weights that come back."""

import math
import random
from collections.abc import Mapping

import numpy as np
from flwr.app import Array, Message, MessageType

from .relay import Arrays

BUILT_IN = {MessageType.TRAIN: "everygrad.train", MessageType.EVALUATE: "everygrad.evaluate"}
# The names that Flower's examples use for a built-in task's settings.
ALIASES = {"local-epochs": "epochs", "local-steps": "steps", "batch-size": "batch_size", "server-round": "round"}
# Sent by Flower's wrappers for client-side differential privacy. The grid applies it, not the worker.
CLIPPING_NORM = "clipping_norm"
NUMBERS = {"lr", "last_lr", "max_grad_norm", "seed", CLIPPING_NORM, *ALIASES.values()}
TEXTS = {"metrics"}


def _built_in_settings(given: Mapping[str, object]) -> dict[str, object]:
    """Translates settings to the workers' names. Raises for a setting that would be ignored."""
    settings: dict[str, object] = {"seed": random.getrandbits(53)}
    for key, value in given.items():
        if key == "proximal-mu":
            if value:
                raise ValueError("FedProx needs a term in the loss that everygrad's workers do not add")
            continue
        name = ALIASES.get(key, key)
        if name not in NUMBERS | TEXTS:
            known = ", ".join(sorted(NUMBERS | TEXTS | set(ALIASES)))
            raise ValueError(f"everygrad's workers would ignore the setting {key!r}; remove it, or use one of {known}")
        if isinstance(value, str) != (name in TEXTS):
            raise ValueError(f"the setting {key!r} must be {'a text' if name in TEXTS else 'a number'}, not {value!r}")
        settings[name] = value
    return settings


def _check_variances(arrays: Mapping[str, Array]) -> None:
    for name, array in arrays.items():
        if name.endswith("running_var") and (array.numpy() < 0).any():
            raise ValueError(
                f"the strategy has made the variance {name!r} negative, so the model would answer NaN; "
                "a model with batch norms needs a strategy that only averages, such as FedAvg"
            )


class Request:
    """A message converted to a task. Raises ValueError if the message is not supported."""

    def __init__(self, message: Message) -> None:
        content, kind = message.content, message.metadata.message_type
        self.message = message
        self.is_built_in = kind in BUILT_IN
        self.name = BUILT_IN.get(kind, kind.removeprefix("query."))
        self.arrays = {name: array for record in content.array_records.values() for name, array in record.items()}
        given = {key: value for record in content.config_records.values() for key, value in record.items()}
        self.numbers: dict[str, float] = {}
        self.text: dict[str, str] = {}
        for key, value in (_built_in_settings(given) if self.is_built_in else given).items():
            if isinstance(value, str):
                self.text[key] = value
            elif isinstance(value, int | float):
                self.numbers[key] = float(value)
            else:
                raise ValueError(f"the setting {key!r} is a {type(value).__name__}, and only numbers and texts travel")
        if self.is_built_in:
            _check_variances(self.arrays)
        self.clipping_norm = self.numbers.pop(CLIPPING_NORM, None) if kind == MessageType.TRAIN else None
        if self.clipping_norm is not None and not (self.arrays and self.clipping_norm > 0):
            raise ValueError(f"{CLIPPING_NORM} must be positive, and needs the arrays that the update starts from")

    def in_order(self, arrays: Arrays) -> Arrays:
        """Puts a reply's arrays in the order of the request's, since strategies pair the two by position."""
        return {name: arrays[name] for name in [*self.arrays, *arrays] if name in arrays}

    def clip(self, trained: Arrays, max_norm: float) -> tuple[Arrays, bool]:
        """Scales the update down to a total norm of `max_norm`. Also returns whether it was clipped."""
        before = {name: array.numpy().astype(np.float64) for name, array in self.arrays.items()}
        # Treat an unchanged infinity, as in a mask, as a change of zero.
        changes = {
            name: np.subtract(trained[name], old, out=np.zeros_like(old), where=trained[name] != old)
            for name, old in before.items()
        }
        norm = math.sqrt(sum(float(np.square(change).sum()) for change in changes.values()))
        if norm <= max_norm:
            return trained, False
        clipped = {}
        for name, change in changes.items():
            dtype, scaled = trained[name].dtype, change * (max_norm / norm)
            # Round an integer counter's change towards zero, so that the norm stays within the limit.
            clipped[name] = (before[name] + (scaled if dtype.kind == "f" else np.trunc(scaled))).astype(dtype)
        return clipped, True
