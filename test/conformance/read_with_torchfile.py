"""usage: read_with_torchfile.py FOLDER   Reads the binary samples of files.lua with the torchfile package."""

import importlib
import importlib.util
import sys
from typing import Any


def main(folder: str) -> int:
    if importlib.util.find_spec("torchfile") is None:
        print("files: torchfile is not installed, so it is skipped; set PYTHON to a Python that has it")
        return 0
    torchfile = importlib.import_module("torchfile")

    def load(name: str) -> Any:
        return torchfile.load(f"{folder}/{name}.binary", use_list_heuristic=False)

    counted = [[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]]
    checks = {
        name: load(name).tolist() == counted for name in ("Byte", "Char", "Short", "Int", "Long", "Float", "Double")
    }
    checks["values"] = load("values")[8] == b"two\nlines\0"
    checks["views"] = load("views")[2][0].tolist() == [13, 17, 21]
    checks["instance"] = load("instance").second.tolist() == [1, 2]
    checks["closure"] = load("closure")[1].upvalues[1].value == 40
    checks["model"] = load("model").modules[6].weight.shape == (3, 8)
    failed = [name for name, passed in checks.items() if not passed]
    print(f"torchfile/files/written-by-{folder}: {len(checks) - len(failed)} passed, {len(failed)} failed", *failed)
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
