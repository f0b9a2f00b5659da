"""Calls TH through ctypes on NumPy's arrays, which DLPack shares without copying. PyTorch's tensors work the same way.

    . "$PREFIX/bin/torch-activate" && python3 share_arrays.py
"""

import ctypes
from ctypes import c_char_p, c_int, c_void_p, py_object, pythonapi
from typing import Any

import numpy as np

TH = ctypes.CDLL("libTH.so.0")
TH.THTakeError.restype = c_char_p

# A capsule keeps the address of its name, so these must live for ever.
FRESH, USED = b"dltensor", b"used_dltensor"
Callback = ctypes.CFUNCTYPE(None, c_void_p)
new_capsule = ctypes.PYFUNCTYPE(py_object, c_void_p, c_char_p, Callback)(("PyCapsule_New", pythonapi))
is_capsule = ctypes.PYFUNCTYPE(c_int, c_void_p, c_char_p)(("PyCapsule_IsValid", pythonapi))
open_capsule = ctypes.PYFUNCTYPE(c_void_p, c_void_p, c_char_p)(("PyCapsule_GetPointer", pythonapi))
rename_capsule = ctypes.PYFUNCTYPE(c_int, py_object, c_char_p)(("PyCapsule_SetName", pythonapi))


class DLManagedTensor(ctypes.Structure):
    _fields_ = (("dl_tensor", ctypes.c_byte * 48), ("manager_ctx", c_void_p), ("deleter", Callback))


@Callback
def drop_unused(capsule: int) -> None:
    if is_capsule(capsule, FRESH):
        managed = open_capsule(capsule, FRESH)
        DLManagedTensor.from_address(managed).deleter(managed)


def call(name: str, *arguments: Any, returns: Any = None) -> Any:
    """Calls a function of TH, and turns its failure into an exception."""
    function = TH[name]
    function.restype = returns
    TH.THSetErrorsReturn(1)  # for this thread, whichever it is
    result = function(*arguments)
    if message := TH.THTakeError():
        raise RuntimeError(message.decode(errors="replace"))
    return result


class Tensor:
    """A TH tensor of the given element type: empty, or on the memory of any array that speaks DLPack."""

    def __init__(self, array: Any = None, element: str = "Float") -> None:
        self.prefix = f"TH{element}Tensor_"
        self._as_parameter_ = c_void_p()  # what ctypes passes for this object
        if array is None:
            self._as_parameter_.value = call(self.prefix + "new", returns=c_void_p)
            return
        capsule = array.__dlpack__()
        managed = c_void_p(open_capsule(id(capsule), FRESH))
        self._as_parameter_.value = call(self.prefix + "fromDLPack", managed, returns=c_void_p)
        rename_capsule(capsule, USED)

    def __del__(self) -> None:
        if self._as_parameter_:
            call(self.prefix + "free", self)

    def __dlpack__(self, **_options: Any) -> Any:
        return new_capsule(call(self.prefix + "toDLPack", self, returns=c_void_p), FRESH, drop_unused)

    def __dlpack_device__(self) -> tuple[int, int]:
        return 1, 0  # the CPU


def main() -> None:
    array = np.arange(6, dtype=np.float32).reshape(2, 3)
    column = Tensor(array[:, 1])
    call("THFloatTensor_mul", column, column, ctypes.c_float(10))
    print("changed in place:", array.tolist())

    sums = Tensor()
    call("THFloatTensor_sum", sums, Tensor(array), 1, 1)
    print("row sums:", np.from_dlpack(sums).tolist())

    try:
        call("THFloatTensor_cmul", sums, column, Tensor(array))
    except RuntimeError as error:
        print("caught:", error)


if __name__ == "__main__":
    main()
