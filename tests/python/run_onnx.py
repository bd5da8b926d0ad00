"""Checks each NAME.onnx in a folder, and runs it on each NAME.*.npz, which holds its inputs and outputs by name.

Prints a JSON object: for each model, its operators, and what is wrong with it.
"""

import json
import sys
from pathlib import Path

import numpy as np
import onnx
import onnxruntime


def compare(path: Path, cases: list[Path], tolerance: float) -> None:
    onnx.checker.check_model(str(path), full_check=True)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.log_severity_level = 4
    session = onnxruntime.InferenceSession(str(path), options)
    for case in cases:
        with np.load(case) as arrays:
            results = session.run(None, {given.name: arrays[given.name] for given in session.get_inputs()})
            for output, result in zip(session.get_outputs(), results, strict=True):
                np.testing.assert_allclose(result, arrays[output.name], rtol=tolerance, atol=tolerance, strict=True)


def main() -> None:
    folder, tolerance = Path(sys.argv[1]), float(sys.argv[2])
    cases: dict[str, list[Path]] = {}
    for case in folder.glob("*.npz"):
        cases.setdefault(case.name.split(".")[0], []).append(case)
    report = {}
    for path in sorted(folder.glob("*.onnx")):
        failure = ""
        try:
            compare(path, cases[path.stem], tolerance)
        except Exception as error:  # Each of the three libraries has errors of its own.
            failure = " ".join(str(error).split())[:400]
        operators = sorted({node.op_type for node in onnx.load(str(path)).graph.node})
        report[path.stem] = {"operators": operators, "failure": failure}
    print(json.dumps(report))


main()
