"""Runs `everygrad serve --mode tasks` as a child process, which handles the wire protocol."""

import itertools
import json
import os
import subprocess
import tempfile
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
from safetensors.numpy import load_file, save_file

Arrays = Mapping[str, Any]


@dataclass
class Answer:
    """A task's result, or the reason that it failed."""

    arrays: Arrays = field(default_factory=dict)
    numbers: Mapping[str, float | None] = field(default_factory=dict)
    text: Mapping[str, str] = field(default_factory=dict)
    failure: str | None = None


class Relay:
    """Submits tasks, and tracks their answers and the connected workers. Use it from one thread at a time."""

    def __init__(self, program: str, arguments: Sequence[str], token: str | None) -> None:
        self._folder = tempfile.TemporaryDirectory(prefix="everygrad-flower-")
        self._changed = threading.Condition()
        self._numbers = itertools.count(1)
        self._workers: dict[int, str] = {}
        # None for a task that has not been answered.
        self._answers: dict[int, dict[str, Any] | None] = {}
        self._listening: dict[str, Any] | None = None
        self._error = "it gave no reason"
        self._has_ended = False
        # Any user of the machine can read a process's arguments, but not its environment.
        environment = os.environ | ({"EVERYGRAD_TOKEN": token} if token else {})
        command = [program, "serve", "--mode", "tasks", "--json", *arguments]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment)
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()
        try:
            self.wait(lambda: self._listening is not None)
        except BaseException:
            self.close()
            raise
        assert self._listening is not None
        self.link: str = self._listening["link"]
        self.dashboard: str = self._listening["dashboard"]

    def _read(self) -> None:
        try:
            for line in self._process.stdout or ():
                with self._changed:
                    self._note(json.loads(line))
                    self._changed.notify_all()
        finally:
            with self._changed:
                self._has_ended = True
                self._changed.notify_all()

    def _note(self, event: dict[str, Any]) -> None:
        match event["type"]:
            case "listening":
                self._listening = event
            case "joined":
                self._workers[event["worker"]] = event.get("name", "")
            case "left":
                self._workers.pop(event["worker"], None)
            case "error":
                self._error = event["message"]
            case "result" | "failed" if event.get("id") in self._answers:
                self._answers[event["id"]] = event
            case "withdrawn":
                self._remove_files(event["id"])

    def _path(self, task: int, side: str) -> Path:
        return Path(self._folder.name) / f"{task}.{side}.safetensors"

    def _remove_files(self, task: int) -> None:
        for side in ("in", "out"):
            self._path(task, side).unlink(missing_ok=True)

    def wait(self, condition: Callable[[], bool], timeout: float | None = None) -> None:
        """Waits until `condition` is true or the timeout expires. Raises if the coordinator has exited."""
        with self._changed:
            self._changed.wait_for(lambda: condition() or self._has_ended, timeout)
            if self._has_ended and not condition():
                raise RuntimeError(f"everygrad serve has ended: {self._error}")

    def workers(self) -> dict[int, str]:
        """Returns the workers' names by id."""
        self.wait(lambda: False, 0)
        with self._changed:
            return dict(self._workers)

    def submit(self, name: str, arrays: Arrays, **fields: object) -> int:
        """Submits a task and returns its id. `fields` are added to the JSON line that the coordinator receives."""
        task = next(self._numbers)
        request = {"id": task, "name": name, "out": str(self._path(task, "out")), **fields}
        if arrays:
            # safetensors writes raw memory, and Flower keeps a transposed array in Fortran order.
            row_major = {key: np.asarray(values, order="C") for key, values in arrays.items()}
            save_file(row_major, self._path(task, "in"))
            request["tensors"] = str(self._path(task, "in"))
        with self._changed:
            self._answers[task] = None
        self._write(request)
        return task

    def _write(self, line: Mapping[str, object]) -> None:
        assert self._process.stdin is not None
        self._process.stdin.write(json.dumps(line, allow_nan=False).encode() + b"\n")
        self._process.stdin.flush()

    def is_answered(self, task: int) -> bool:
        with self._changed:
            return self._answers.get(task) is not None

    def take(self, task: int) -> Answer | None:
        """Stops tracking a task, and returns its answer. If there is none yet, withdraws the task and returns None."""
        with self._changed:
            event = self._answers.pop(task)
        if event is None:
            self._write({"withdraw": task})
            return None
        try:
            if event["type"] == "failed":
                return Answer(failure=event["reason"])
            return Answer(load_file(self._path(task, "out")), event["numbers"], event["text"])
        finally:
            self._remove_files(task)

    def close(self) -> None:
        """Closes the coordinator's standard input, which tells it to disconnect its workers and exit."""
        with self._process:
            assert self._process.stdin is not None
            self._process.stdin.close()
            self._reader.join()
        self._folder.cleanup()
