"""`write FOLDER` saves arrays with NumPy and safetensors. `check FOLDER` compares what everygrad made of each."""

import sys
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors.numpy import load_file, save_file

GRID = np.arange(24).reshape(2, 3, 4)
NUMBERS = ["f2", "f4", "f8", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8"]
PLAIN = {
    **{code: (GRID - (0 if code[0] == "u" else 7)).astype(code) for code in NUMBERS},
    "bool": GRID % 3 == 0,
    "scalar": np.array(1.5, "f4"),
    "empty": np.zeros((0, 3), "f4"),
    "größe": np.array([np.inf, -0.0, np.nan], "f4"),
}
ALL = {
    **PLAIN,
    **{f"big_{code}": GRID.astype(f">{code}") for code in NUMBERS},
    "fortran": np.asfortranarray(GRID.astype("f4")),
    "fortran_big": np.asfortranarray(GRID.astype(">i8")),
}


def narrowed(array: NDArray[np.generic]) -> NDArray[np.generic]:
    keeps = array.dtype.kind == "b" or array.dtype.str.endswith("u1")
    return array if keeps else array.astype("f4" if array.dtype.kind == "f" else "i4")


def write(folder: Path) -> None:
    np.savez(folder / "plain.npz", **ALL)
    np.savez_compressed(folder / "compressed.npz", **ALL)
    save_file(PLAIN, folder / "plain.safetensors")
    for version, (name, array) in enumerate(ALL.items()):
        with open(folder / f"{name}.npy", "wb") as file:
            np.lib.format.write_array(file, array, (1 + version % 3, 0))


def check(folder: Path) -> None:
    for source, arrays in [("plain.npz", ALL), ("compressed.npz", ALL), ("plain.safetensors", PLAIN)]:
        for ours in [dict(np.load(folder / f"{source}.npz")), load_file(folder / f"{source}.safetensors")]:
            assert ours.keys() == arrays.keys(), source
            for name, array in arrays.items():
                np.testing.assert_array_equal(ours[name], narrowed(array), f"{source}: {name}", strict=True)
    for name, array in ALL.items():
        np.testing.assert_array_equal(np.load(folder / f"{name}.npy.npy"), narrowed(array), name, strict=True)
    print("all agree")


{"write": write, "check": check}[sys.argv[1]](Path(sys.argv[2]))
