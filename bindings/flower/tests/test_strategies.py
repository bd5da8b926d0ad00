"""Tests Flower's own strategies on native workers, each with its own table."""

import subprocess
import time
from contextlib import ExitStack
from pathlib import Path

import numpy as np
import pytest
from everygrad_flower import EverygradGrid
from flwr.app import Array, ArrayRecord, ConfigRecord, Message, RecordDict
from flwr.serverapp.strategy import (
    DifferentialPrivacyClientSideAdaptiveClipping,
    DifferentialPrivacyClientSideFixedClipping,
    FedAdam,
    FedAvg,
    FedMedian,
    FedProx,
)

ROWS = [100, 200, 400]
CONFIG = {"lr": 0.01, "local-epochs": 1, "batch-size": 32}


def write_points(path, rows):
    points = np.random.default_rng(rows).normal(size=(rows, 2))
    path.write_text("x,y,side\n" + "".join(f"{x},{y},{'above' if x + y > 0 else 'below'}\n" for x, y in points))
    return str(path)


@pytest.fixture
def grid(tmp_path):
    recipe = ["--table", write_points(tmp_path / "public.csv", 50), "--target", "side", "--port", "0"]
    with ExitStack() as stack:
        grid = stack.enter_context(EverygradGrid(recipe, token="secret"))
        grid.processes = []
        for rows in ROWS:
            table = write_points(tmp_path / f"{rows}.csv", rows)
            command = ["everygrad", "work", grid.link, "--table", table, "--device", "cpu", "--threads", "1"]
            grid.processes.append(subprocess.Popen(command))
            stack.callback(grid.processes[-1].wait)
            stack.callback(grid.processes[-1].kill)
        for _ in range(600):
            if len(list(grid.get_node_ids())) < len(ROWS):
                time.sleep(0.05)
        yield grid


def ask(grid, content, kind):
    return list(grid.send_and_receive([Message(content, node, kind) for node in grid.get_node_ids()], timeout=60))


@pytest.mark.parametrize("strategy", [FedAvg, FedAdam, FedMedian])
def test_a_strategy_trains_the_workers(grid, strategy):
    result = strategy(min_available_nodes=3).start(grid, grid.initial_arrays(), 5, train_config=ConfigRecord(CONFIG))
    assert result.evaluate_metrics_clientapp[5]["accuracy"] > 0.9
    assert result.train_metrics_clientapp[5]["loss"] < result.train_metrics_clientapp[1]["loss"]
    grid.close()
    assert [process.wait(30) for process in grid.processes] == [0, 0, 0]


@pytest.mark.parametrize(
    ("strategy", "combine"),
    [
        (FedAvg, lambda values, counts: np.average(values, axis=0, weights=counts)),
        (FedMedian, lambda values, _: np.median(values, axis=0)),
    ],
)
def test_a_strategy_sees_each_workers_own_weights(grid, strategy, combine):
    arrays, config = grid.initial_arrays(), CONFIG | {"seed": 1}
    replies = ask(grid, RecordDict({"arrays": arrays, "config": ConfigRecord(config)}), "train")
    counts = [reply.content["metrics"]["num-examples"] for reply in replies]
    assert sorted(counts) == ROWS
    each = {name: [reply.content["arrays"][name].numpy() for reply in replies] for name in arrays}
    combined, _ = strategy().aggregate_train(1, replies)
    for name, values in each.items():
        assert not np.array_equal(values[0], values[1])
        np.testing.assert_allclose(combined[name].numpy(), combine(values, counts), atol=1e-6)


def test_a_round_outlives_a_worker_that_is_killed(grid):
    def kill_one(round_number, _arrays):
        if round_number == 1:
            grid.processes[0].kill()

    result = FedAvg().start(grid, grid.initial_arrays(), 3, train_config=ConfigRecord(CONFIG), evaluate_fn=kill_one)
    assert result.evaluate_metrics_clientapp[3]["accuracy"] > 0.9
    assert len(list(grid.get_node_ids())) == 2


def test_a_worker_that_was_too_slow_is_not_left_with_old_work(grid):
    content = RecordDict({"arrays": grid.initial_arrays(), "config": ConfigRecord({"local-steps": 10**9})})
    endless = [Message(content, node, "train") for node in grid.get_node_ids()]
    assert list(grid.send_and_receive(endless, timeout=0.5)) == []
    assert [reply.has_content() for reply in ask(grid, RecordDict(), "evaluate")] == [True] * 3


def test_what_cannot_be_done_is_an_error_that_says_why(grid):
    wrong = RecordDict({"arrays": ArrayRecord([np.zeros(3, np.float32)])})
    assert all("layers.0.weight" in reply.error.reason for reply in ask(grid, wrong, "train"))
    assert all('no task "census"' in reply.error.reason for reply in ask(grid, RecordDict(), "query.census"))
    with pytest.raises(ValueError, match="FedProx"):
        FedProx(proximal_mu=0.1).start(grid, grid.initial_arrays(), 1)
    with pytest.raises(RuntimeError, match="--table"):
        EverygradGrid(["--table", "absent.csv"])


def test_arrays_in_any_memory_order_and_key_order_come_back_as_they_went(grid):
    first = grid.initial_arrays()
    sent = ArrayRecord({name: Array(np.asfortranarray(first[name].numpy())) for name in reversed(list(first))})
    assert any(not array.numpy().flags.c_contiguous for array in sent.values())
    replies = ask(grid, RecordDict({"arrays": sent, "config": ConfigRecord({"lr": 0.0})}), "train")
    assert len(replies) == 3
    for reply in replies:
        assert list(reply.content["arrays"]) == list(sent)
        for name, array in reply.content["arrays"].items():
            np.testing.assert_array_equal(array.numpy(), first[name].numpy())


def change(after, before):
    return np.concatenate([(after[name].numpy() - before[name].numpy()).ravel() for name in before])


def test_an_update_is_clipped_for_client_side_privacy(grid):
    arrays, node = grid.initial_arrays(), next(iter(grid.get_node_ids()))
    for norm, bit in [(0.01, 1), (1000.0, 0)]:
        content = RecordDict({"arrays": arrays, "config": ConfigRecord(CONFIG | {"clipping_norm": norm})})
        [reply] = grid.send_and_receive([Message(content, node, "train")], timeout=60)
        length = np.linalg.norm(change(reply.content["arrays"], arrays))
        assert reply.content["metrics"]["norm_bit"] == bit
        assert length == pytest.approx(norm, rel=1e-3) if bit else 0.1 < length < 100

    fixed = DifferentialPrivacyClientSideFixedClipping(FedAvg(), 0.0, 0.01, 3)
    result = fixed.start(grid, arrays, 1, train_config=ConfigRecord(CONFIG))
    assert 0 < np.linalg.norm(change(result.arrays, arrays)) <= 0.01001
    adaptive = DifferentialPrivacyClientSideAdaptiveClipping(FedAvg(), 0.0, 3, initial_clipping_norm=0.01)
    adaptive.start(grid, arrays, 1, train_config=ConfigRecord(CONFIG))
    # This is Flower's step for a round in which every update was clipped, at its default rate and quantile.
    assert adaptive.clipping_norm == pytest.approx(0.01 * np.exp(-0.2 * (1 - 0.5)))


def test_what_nobody_would_obey_is_refused(grid):
    for config, kind in [({"momentum": 0.9}, "train"), ({"lr": "0.1"}, "train"), ({"sizes": [1, 2]}, "query.census")]:
        with pytest.raises(ValueError, match=next(iter(config))):
            ask(grid, RecordDict({"config": ConfigRecord(config)}), kind)
    spoilt = ArrayRecord({"bn1.running_var": Array(np.array([1, -0.1], np.float32))})
    with pytest.raises(ValueError, match="negative"):
        ask(grid, RecordDict({"arrays": spoilt}), "evaluate")


def test_the_sample_in_the_docs(tmp_path, monkeypatch):
    sample = (Path(__file__).parents[3] / "docs/flower.md").read_text().split("```python\n")[1].split("```")[0]
    monkeypatch.chdir(tmp_path)
    table = Path(write_points(tmp_path / "sample.csv", 100))
    table.write_text(table.read_text().replace("side", "kind"))
    with ExitStack() as stack:

        def join_three(link):
            for _ in range(3):
                worker = stack.enter_context(subprocess.Popen(["everygrad", "work", link, "--table", table]))
                stack.callback(worker.kill)

        variables = {"print": join_three}
        exec(sample.replace('"kind"]', '"kind", "--port", "0"]'), variables)
    assert variables["result"].evaluate_metrics_clientapp[10]["accuracy"] > 0.9
