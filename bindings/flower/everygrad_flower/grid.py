"""A Flower Grid whose nodes are everygrad's workers."""

import logging
import math
from collections.abc import Iterable, Sequence
from typing import Self

import numpy as np
from flwr.app import Array, ArrayRecord, ConfigRecord, Error, Message, MetricRecord, RecordDict
from flwr.common.constant import ErrorCode
from flwr.serverapp import Grid
from flwr.supercore.run import Run
from flwr.supercore.task_identity import TaskIdentity

from .relay import Answer, Arrays, Relay
from .request import BUILT_IN, Request

# The numbers in a built-in task's result that are not metrics.
BOOKKEEPING = {"round", "step", "parameters", "samples"}


def _record(arrays: Arrays) -> ArrayRecord:
    return ArrayRecord({name: Array(np.asarray(values)) for name, values in arrays.items()})


def _name_this_process() -> None:
    """Sets the ids that creating a Message requires. Normally only Flower's own runtime sets them."""
    for name in ("run_id", "node_id", "task_id"):
        try:
            getattr(TaskIdentity, name)
        except RuntimeError:
            setattr(TaskIdentity, name, 0)


class EverygradGrid(Grid):
    """Starts a coordinator, and passes a strategy's messages to the workers that join it.

    `arguments` are passed to `everygrad serve`: `--no-model` if workers supply the model, or else a recipe's flags.
    """

    def __init__(
        self, arguments: Sequence[str] = ("--no-model",), *, program: str = "everygrad", token: str | None = None
    ) -> None:
        _name_this_process()
        self._run = Run.create_empty(TaskIdentity.run_id)
        self._has_model = "--no-model" not in arguments
        self._pushed: dict[str, Request] = {}
        self._relay = Relay(program, arguments, token)
        self.link = self._relay.link
        self.dashboard = self._relay.dashboard

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Ends the run, and disconnects the workers."""
        self._relay.close()

    def initial_arrays(self, timeout: float | None = None) -> ArrayRecord:
        """Waits for a worker. Returns the recipe's trainable parameters and buffers, or else the first worker's."""
        task = self._relay.submit("everygrad.weights", {}, send_weights=self._has_model)
        self._relay.wait(lambda: self._relay.is_answered(task), timeout)
        answer = self._relay.take(task)
        if answer is None:
            raise TimeoutError(f"no worker sent its weights within {timeout} s")
        if answer.failure is not None:
            raise RuntimeError(answer.failure)
        return _record(answer.arrays)

    def set_run(self, run: Run) -> None:
        self._run = run

    @property
    def run(self) -> Run:
        return self._run

    def create_message(
        self, content: RecordDict, message_type: str, dst_node_id: int, group_id: str, ttl: float | None = None
    ) -> Message:
        return Message(content, dst_node_id, message_type, ttl=ttl, group_id=group_id)

    def get_node_ids(self) -> Iterable[int]:
        return list(self._relay.workers())

    def push_messages(self, messages: Iterable[Message]) -> Iterable[str]:
        return [self._push(message) for message in messages]

    def _push(self, message: Message) -> str:
        request = Request(message)
        task = self._relay.submit(
            request.name,
            {name: array.numpy() for name, array in request.arrays.items()},
            worker=message.metadata.dst_node_id,
            numbers=request.numbers,
            text=request.text,
        )
        # The id has no setter. Flower's own grids set it the same way.
        message.metadata.__dict__["_message_id"] = str(task)
        self._pushed[str(task)] = request
        return str(task)

    def pull_messages(self, message_ids: Iterable[str]) -> Iterable[Message]:
        return self._collect([key for key in message_ids if self._relay.is_answered(int(key))])

    def send_and_receive(self, messages: Iterable[Message], *, timeout: float | None = None) -> Iterable[Message]:
        keys = list(self.push_messages(messages))
        self._relay.wait(lambda: all(self._relay.is_answered(int(key)) for key in keys), timeout)
        return self._collect(keys)

    def _collect(self, keys: list[str]) -> list[Message]:
        """Stops tracking these messages, and returns the replies that have arrived."""
        pairs = [(self._pushed.pop(key), self._relay.take(int(key))) for key in keys]
        replies = [self._reply(request, answer) for request, answer in pairs if answer is not None]
        # A strategy raises if the replies' metrics differ. Keep only shared ones, so one worker cannot cause that.
        for kind in BUILT_IN:
            same_kind = [reply for reply in replies if reply.metadata.message_type == kind and reply.has_content()]
            records = [reply.content.metric_records["metrics"] for reply in same_kind]
            unshared = {key for record in records for key in record if not all(key in other for other in records)}
            for record in records:
                for key in unshared & set(record):
                    del record[key]
        return replies

    def _reply(self, request: Request, answer: Answer) -> Message:
        numbers = {key: math.nan if value is None else value for key, value in answer.numbers.items()}
        message, is_built_in = request.message, request.is_built_in
        failure = answer.failure
        if failure is None and is_built_in and not numbers.get("samples", 0) > 0:
            failure = "the worker counted no samples"
        if failure is not None:
            return Message(Error(ErrorCode.CLIENT_APP_RAISED_EXCEPTION, failure), reply_to=message)
        metrics = MetricRecord({key: v for key, v in numbers.items() if not (is_built_in and key in BOOKKEEPING)})
        if is_built_in:
            metrics["num-examples"] = int(numbers["samples"])
        arrays = request.in_order(answer.arrays)
        if request.clipping_norm is not None:
            arrays, was_clipped = request.clip(arrays, request.clipping_norm)
            # Flower's adaptive clipping adjusts the norm according to how many updates exceeded it.
            metrics["norm_bit"] = int(was_clipped)
        content = RecordDict({"metrics": metrics})
        if arrays:
            content["arrays"] = _record(arrays)
        if answer.text:
            content["config"] = ConfigRecord(dict(answer.text))
        return Message(content, reply_to=message)

    def summary(self) -> None:
        logging.getLogger("flwr").info("everygrad has %d workers", len(self._relay.workers()))
