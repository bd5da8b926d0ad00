"""Writes the onnx package's tests of each operator to a folder, as NAME.onnx, NAME.in.npz and NAME.out.npz.

It leaves out those that draw random numbers, and those whose values are no tensors of our dtypes.
"""

import re
import sys
import warnings
from pathlib import Path

import numpy as np
from onnx.backend.test.case.node import collect_testcases

DTYPES = {"float32", "float16", "bool", "uint8", "int32", "int64"}


def is_ours(value: object) -> bool:
    if not isinstance(value, np.ndarray | np.generic) or value.dtype.name not in DTYPES:
        return False
    return value.dtype.name != "int64" or bool(np.all(np.asarray(value).astype("int32") == value))


def main() -> None:
    warnings.simplefilter("ignore")
    folder = Path(sys.argv[1])
    for case in collect_testcases(""):
        inputs, outputs = case.data_sets[0]
        if re.search("bernoulli|random|training_dropout", case.name) or not all(map(is_ours, [*inputs, *outputs])):
            continue
        (folder / f"{case.name}.onnx").write_bytes(case.model.SerializeToString())
        np.savez(folder / f"{case.name}.in.npz", *inputs)
        np.savez(folder / f"{case.name}.out.npz", *outputs)


main()
